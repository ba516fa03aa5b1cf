//! A *shard* is a set of cells that joined links tie together, and so is part of one region.
//!
//! Its cells differ, and it is no larger than a region. Two shards stay apart if together they would break that, or
//! if some link already parts them.

use super::{APART, JOINED, Links, Tie};
use crate::mask::{MOST_DIGITS, Mask, is_single, positions};
use crate::{Cell, Domains, Fact, Pruned};

#[derive(Clone, Default)]
pub(super) struct Shards {
    shards: Vec<Shard>,
    /// All places, shard by shard.
    members: Vec<usize>,
    /// For each place, how it came into a shard.
    entries: Vec<Option<Entry>>,
}

#[derive(Clone)]
struct Shard {
    members: std::ops::Range<usize>,
    placed: Mask,
    /// For each digit that is placed, where.
    holders: [u16; MOST_DIGITS],
    /// The last shard that was found to be parted from this one, and by which link from which place.
    parted_from: Option<(usize, usize, Tie)>,
}

#[derive(Clone, Copy)]
struct Entry {
    shard: usize,
    depth: usize,
    /// The link towards the shard's first place, and the place at its other end.
    parent: Option<(Cell, usize)>,
}

impl Shards {
    pub(super) fn prune(&mut self, links: &Links, domains: &mut impl Domains) -> Pruned {
        self.gather(links, domains);
        for shard in 0..self.shards.len() {
            self.check(shard, links, domains)?;
        }
        for shard in 0..self.shards.len() {
            self.settle_links(shard, links, domains)?;
        }
        Ok(())
    }

    fn gather(&mut self, links: &Links, domains: &impl Domains) {
        self.shards.clear();
        self.members.clear();
        self.entries.clear();
        self.entries.resize(links.cells.len(), None);
        for start in 0..links.cells.len() {
            if self.entries[start].is_some() {
                continue;
            }
            let (shard, first) = (self.shards.len(), self.members.len());
            self.entries[start] = Some(Entry { shard, depth: 0, parent: None });
            self.members.push(start);
            let mut next = first;
            while let Some(&place) = self.members.get(next) {
                next += 1;
                for tie in &links.ties[place] {
                    if domains.digits(tie.link) == JOINED && self.entries[tie.other].is_none() {
                        let depth = self.entry(place).depth + 1;
                        self.entries[tie.other] =
                            Some(Entry { shard, depth, parent: Some((tie.link, place)) });
                        self.members.push(tie.other);
                    }
                }
            }
            self.shards.push(Shard {
                members: first..next,
                placed: 0,
                holders: [0; MOST_DIGITS],
                parted_from: None,
            });
        }
    }

    /// A shard fits into a region, and a digit that is placed in it leaves its other cells.
    fn check(&mut self, shard: usize, links: &Links, domains: &mut impl Domains) -> Pruned {
        let members = self.shards[shard].members.clone();
        if members.len() > links.size {
            return domains.fail_because(|facts| self.tie_together(shard, links.size + 1, facts));
        }
        for &place in &self.members[members.clone()] {
            let digits = domains.digits(links.cells[place]);
            if is_single(digits) {
                self.shards[shard].placed |= digits;
                self.shards[shard].holders[digits.trailing_zeros() as usize] = place as u16;
            }
        }
        let Shard { placed, holders, .. } = self.shards[shard];
        for &place in &self.members[members] {
            let cell = links.cells[place];
            for digit in
                positions(domains.digits(cell) & placed).filter(|&digit| usize::from(holders[digit]) != place)
            {
                domains
                    .keep_because(cell, !(1 << digit), |facts| self.has_digit(place, digit, links, facts))?;
            }
        }
        Ok(())
    }

    fn settle_links(&mut self, shard: usize, links: &Links, domains: &mut impl Domains) -> Pruned {
        let members = self.shards[shard].members.clone();
        for &place in &self.members[members.clone()] {
            for &tie in links.ties[place].iter().filter(|tie| domains.digits(tie.link) & JOINED == 0) {
                let other = self.entry(tie.other).shard;
                self.shards[other].parted_from = Some((shard, place, tie));
            }
        }
        for &place in &self.members[members] {
            for &tie in links.ties[place].iter().filter(|tie| tie.other > place) {
                self.settle_link(place, tie, links, domains)?;
            }
        }
        Ok(())
    }

    fn settle_link(&self, place: usize, tie: Tie, links: &Links, domains: &mut impl Domains) -> Pruned {
        let [near, far] = [place, tie.other].map(|end| self.entry(end).shard);
        if near == far {
            return domains.keep_because(tie.link, JOINED, |facts| self.path(place, tie.other, facts));
        }
        if domains.digits(tie.link) & JOINED == 0 {
            return Ok(());
        }
        let [near_size, far_size] = [near, far].map(|shard| self.shards[shard].members.len());
        if let Some(digit) = positions(self.shards[near].placed & self.shards[far].placed).next() {
            domains.keep_because(tie.link, APART, |facts| {
                self.has_digit(place, digit, links, facts);
                self.has_digit(tie.other, digit, links, facts);
            })
        } else if let Some((_, from, parting)) =
            self.shards[far].parted_from.filter(|parted| parted.0 == near)
        {
            domains.keep_because(tie.link, APART, |facts| {
                facts.push((parting.link, APART));
                self.path(place, from, facts);
                self.path(tie.other, parting.other, facts);
            })
        } else if near_size + far_size > links.size {
            domains.keep_because(tie.link, APART, |facts| {
                self.tie_together(near, near_size, facts);
                self.tie_together(far, far_size, facts);
            })
        } else {
            Ok(())
        }
    }

    fn entry(&self, place: usize) -> Entry {
        self.entries[place].expect("it has been gathered")
    }

    /// Why the shard of a place has a digit.
    fn has_digit(&self, place: usize, digit: usize, links: &Links, facts: &mut Vec<Fact>) {
        let holder = usize::from(self.shards[self.entry(place).shard].holders[digit]);
        facts.push((links.cells[holder], 1 << digit));
        self.path(place, holder, facts);
    }

    /// Why two places are in one shard.
    fn path(&self, mut first: usize, mut second: usize, facts: &mut Vec<Fact>) {
        while first != second {
            let deeper =
                if self.entry(first).depth > self.entry(second).depth { &mut first } else { &mut second };
            let (link, parent) = self.entry(*deeper).parent.expect("only the first place has none");
            facts.push((link, JOINED));
            *deeper = parent;
        }
    }

    /// Why the first so many places of a shard are in it.
    fn tie_together(&self, shard: usize, count: usize, facts: &mut Vec<Fact>) {
        let members = &self.members[self.shards[shard].members.clone()][..count];
        facts.extend(
            members.iter().filter_map(|&place| self.entry(place).parent).map(|(link, _)| (link, JOINED)),
        );
    }
}
