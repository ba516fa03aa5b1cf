//! The rules that shrink domains, cheapest first.

use sudoku_core::{Halt, Options, Search, Shape};

use crate::domains::{Domains, Pair, at_most_one, bits};
use crate::trace::{Deed, Witness};

/// The rules that are switched on.
#[derive(Clone, Copy)]
pub(crate) struct Propagation {
    forward: bool,
    pub(crate) arc: bool,
    pub(crate) hidden_singles: bool,
    locked: bool,
    pub(crate) is_locked_in_variants: bool,
    /// The largest sets to look for, or 0.
    naked_sets: usize,
    hidden_sets: usize,
}

/// What the rules have done: cells assigned by singles, and digits removed by the others.
#[derive(Default)]
pub(crate) struct Tally {
    naked_singles: u64,
    hidden_singles: u64,
    locked: u64,
    naked_sets: u64,
    hidden_sets: u64,
}

impl Propagation {
    pub(crate) fn read(options: &mut Options) -> Propagation {
        let sizes = [("off", 0), ("pairs", 2), ("triples", 3), ("quads", 4)];
        options.rename("pointing", "locked");
        let [locked, is_locked_in_variants] = options.choice(
            "locked",
            &[("variants", [false, true]), ("on", [true; 2]), ("off", [false; 2])],
            "locked candidates: a digit that a house or a cage needs leaves the cells that see all its places",
        );
        Propagation {
            forward: options.switch(
                "forward",
                true,
                "classic: forward checking, by which an assigned digit leaves its peers' domains (`arc` includes this)",
            ),
            arc: options.switch(
                "arc",
                true,
                "classic: arc consistency, by which a cell with one digit left takes it from its peers",
            ),
            hidden_singles: options.switch(
                "hidden-singles",
                true,
                "a digit with one place in a house goes there",
            ),
            locked,
            is_locked_in_variants,
            naked_sets: options.choice("naked-sets", &sizes, "classic: the largest naked sets to look for"),
            hidden_sets: options.choice("hidden-sets", &sizes, "classic: the largest hidden sets to look for"),
        }
    }

    /// Adds a counter for each rule that is on.
    pub(crate) fn report(&self, tally: &Tally, search: &mut Search) {
        let counters = [
            (self.arc, "naked-singles", tally.naked_singles),
            (self.hidden_singles, "hidden-singles", tally.hidden_singles),
            (self.locked, "locked", tally.locked),
            (self.naked_sets > 0, "naked-sets", tally.naked_sets),
            (self.hidden_sets > 0, "hidden-sets", tally.hidden_sets),
        ];
        for (is_on, name, total) in counters {
            if is_on {
                search.add(name, total);
            }
        }
    }

    pub(crate) fn suit_variants(&self) -> bool {
        self.arc && self.naked_sets == 0 && self.hidden_sets == 0
    }

    #[inline]
    pub(crate) fn prunes_peers(&self) -> bool {
        self.forward || self.arc
    }

    /// Puts a digit in a cell. It is false if a peer has been assigned that digit.
    #[inline]
    pub(crate) fn assign(&self, domains: &mut Domains, pair: Pair) -> bool {
        domains.assign(pair);
        if !self.prunes_peers() {
            let clashes = |&peer: &usize| domains.is_assigned(peer) && domains.set(peer) == 1 << pair.digit();
            return !domains.shape().peers(pair.cell()).iter().any(clashes);
        }
        domains.prune_peers(pair);
        true
    }

    /// Applies the rules until none has more to do. It is false at a contradiction.
    pub(crate) fn propagate(
        &self,
        domains: &mut Domains,
        tally: &mut Tally,
        search: &mut Search,
        witness: &mut impl Witness,
    ) -> Result<bool, Halt> {
        while self.singles(domains, tally, search, witness) {
            let rule = if self.locked && count(&mut tally.locked, locked(domains, search)?) {
                "locked candidates"
            } else if self.naked_sets > 0
                && count(&mut tally.naked_sets, naked(domains, self.naked_sets, search)?)
            {
                "naked sets"
            } else if self.hidden_sets > 0
                && count(&mut tally.hidden_sets, hidden(domains, self.hidden_sets, search)?)
            {
                "hidden sets"
            } else {
                return Ok(true);
            };
            witness.saw(Deed::Pruned(rule), domains, search);
        }
        Ok(false)
    }

    fn singles(
        &self,
        domains: &mut Domains,
        tally: &mut Tally,
        search: &mut Search,
        witness: &mut impl Witness,
    ) -> bool {
        while let Some(number) = domains.dequeue() {
            let (set, is_naked) = (domains.set(number), domains.is_domain(number));
            // Plain `&` and `|`, since which kind comes next cannot be predicted.
            let is_on = is_naked & self.arc | !is_naked & self.hidden_singles;
            if set == 0 {
                if is_naked || is_on {
                    witness.saw(Deed::Emptied { set: number }, domains, search);
                    return false;
                }
                continue;
            }
            let pair = domains.pair(number, set.trailing_zeros() as usize);
            if is_on & !domains.is_assigned(pair.cell()) {
                tally.naked_singles += u64::from(is_naked);
                tally.hidden_singles += u64::from(!is_naked);
                let fits = self.assign(domains, pair);
                witness.saw(Deed::Single { set: number, pair }, domains, search);
                if !fits {
                    witness.saw(Deed::Clash(pair), domains, search);
                    return false;
                }
            }
        }
        true
    }
}

fn count(total: &mut u64, removed: u64) -> bool {
    *total += removed;
    removed > 0
}

/// Removes these bits of a set, and says how many it had.
fn strike(domains: &mut Domains, number: usize, unwanted: u64) -> u64 {
    let mut removed = 0;
    for bit in bits(domains.set(number) & unwanted) {
        domains.remove(domains.pair(number, bit));
        removed += 1;
    }
    removed
}

/// If all places of a digit in one house lie in a second, the digit leaves the rest of the second.
fn locked(domains: &mut Domains, search: &Search) -> Result<u64, Halt> {
    search.poll()?;
    let (shape, mut removed) = (domains.shape(), 0);
    for house in 0..shape.house_count() {
        let (cells, own) = (shape.house(house), domains.places(house, 0));
        for digit in 0..shape.side() {
            let places = domains.set(own + digit);
            if at_most_one(places) {
                continue;
            }
            // A second house must hold the first place and the last.
            let first = *domains.seats(cells[places.trailing_zeros() as usize]);
            let last = *domains.seats(cells[places.ilog2() as usize]);
            for nth in (0..3).filter(|&nth| (first[nth].sets == last[nth].sets) & (first[nth].sets != own)) {
                let second = first[nth].sets;
                let shared = bits(places)
                    .map(|place| domains.seats(cells[place])[nth])
                    .try_fold(0, |shared, seat| (seat.sets == second).then_some(shared | seat.bit));
                removed += shared.map_or(0, |shared| strike(domains, second + digit, !shared));
            }
        }
    }
    Ok(removed)
}

fn naked(domains: &mut Domains, largest: usize, search: &Search) -> Result<u64, Halt> {
    sets(domains, largest, search, |domains, house, place| domains.shape().house(house)[place])
}

fn hidden(domains: &mut Domains, largest: usize, search: &Search) -> Result<u64, Halt> {
    sets(domains, largest, search, Domains::places)
}

/// Among the domains of a house, or among its sets of places: if k of them have only k bits between them,
/// the others lose those bits. `member` numbers the sets of a house.
fn sets(
    domains: &mut Domains,
    largest: usize,
    search: &Search,
    member: impl Fn(&Domains, usize, usize) -> usize,
) -> Result<u64, Halt> {
    let (shape, mut removed) = (domains.shape(), 0);
    let (mut small, mut closed) = (Vec::with_capacity(Shape::MAX_SIDE), Vec::new());
    for house in 0..shape.house_count() {
        // A house of a small grid takes no longer than reading the clock a few times.
        if house == 0 || shape.side() > 16 {
            search.poll()?;
        }
        let members = (0..shape.side()).map(|index| (1 << index, domains.set(member(domains, house, index))));
        small.clear();
        small.extend(members.filter(|&(_, set)| !at_most_one(set) && set.count_ones() as usize <= largest));
        find_closed(&small, (0, 0), largest as u32, &mut closed);
        for (inside, union) in closed.drain(..) {
            for index in (0..shape.side()).filter(|index| inside >> index & 1 == 0) {
                removed += strike(domains, member(domains, house, index), union);
            }
        }
    }
    Ok(removed)
}

/// Extends a group, given as its members and the union of their sets, to those with as many bits as members.
fn find_closed(rest: &[(u64, u64)], group: (u64, u64), largest: u32, closed: &mut Vec<(u64, u64)>) {
    for (index, &(member, set)) in rest.iter().enumerate() {
        let (members, union) = (group.0 | member, group.1 | set);
        if union.count_ones() == members.count_ones() {
            closed.push((members, union));
        } else if union.count_ones() <= largest {
            find_closed(&rest[index + 1..], (members, union), largest, closed);
        }
    }
}
