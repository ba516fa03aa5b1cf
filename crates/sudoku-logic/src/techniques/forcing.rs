//! Forcing chains: assume a fact and follow its [`Trail`]. An assumption that ends in a contradiction is
//! false, and a fact that follows from every member of a choice is true.

use std::collections::HashMap;
use std::rc::Rc;

use super::fact::{Fact, cost};
use super::trail::{Rules, Tracker, Trail};
use crate::deduction::Proof;
use crate::position::Choice;
use crate::scan::{Flow, Scan, Stop};
use crate::{Position, Technique};

/// Trails are kept for reuse until they hold this many facts in all, which only large grids reach.
const CACHED_FACTS: usize = 1 << 22;

/// A contradiction on one digit.
pub(crate) fn nishio(position: &Position, scan: &mut Scan) -> Flow {
    let mut forcing = Forcing::new(position, Rules { cells: false, dynamic: true });
    for fact in position.all_candidates().into_iter().flat_map(|it| [Fact::on(it), Fact::off(it)]) {
        let trail = forcing.tracker.assume(fact, scan)?;
        forcing.contradiction(scan, Technique::Nishio, fact, &trail)?;
    }
    Ok(())
}

/// Plain chains from every digit of a cell, or from every place of a digit in a house, that agree.
pub(crate) fn multiple(position: &Position, scan: &mut Scan) -> Flow {
    let mut forcing = Forcing::new(position, Rules { cells: true, dynamic: false });
    for choice in choices(position) {
        let in_cell = matches!(choice, Choice::Cell(_));
        let technique = if in_cell { Technique::CellForcingChain } else { Technique::RegionForcingChain };
        if scan.allows(technique) {
            forcing.branch(scan, technique, choice)?;
        }
    }
    Ok(())
}

/// Both kinds of argument, where each step may rest on several before it.
pub(crate) fn dynamic(position: &Position, scan: &mut Scan) -> Flow {
    let technique = Technique::DynamicForcingChain;
    let mut forcing = Forcing::new(position, Rules { cells: true, dynamic: true });
    for candidate in position.all_candidates() {
        let (on, off) = (Fact::on(candidate), Fact::off(candidate));
        let trails = [forcing.trail(scan, on)?, Rc::new(forcing.tracker.assume(off, scan)?)];
        forcing.contradiction(scan, technique, on, &trails[0])?;
        forcing.contradiction(scan, technique, off, &trails[1])?;
        forcing.agreement(scan, technique, None, &trails)?;
    }
    for choice in choices(position) {
        forcing.branch(scan, technique, choice)?;
    }
    Ok(())
}

fn choices(position: &Position) -> impl Iterator<Item = Choice> {
    let houses = position.house_digits().map(|(house, digit)| Choice::House { house, digit });
    position.cells().map(Choice::Cell).chain(houses).filter(|&choice| position.open(choice).len() > 1)
}

/// How many trails have a fact, and the sum of its depths there, which no proof of it is shorter than.
#[derive(Clone, Copy, Default)]
struct Votes {
    trails: u32,
    depths: u32,
}

struct Forcing<'a> {
    position: &'a Position,
    tracker: Tracker<'a>,
    trails: HashMap<usize, Rc<Trail>>,
    cached: usize,
    /// For each fact, how it fares in the trails of one choice.
    votes: Vec<Votes>,
    /// For each fact, the length of its shortest proof so far.
    shortest: Vec<Option<u32>>,
}

impl<'a> Forcing<'a> {
    fn new(position: &'a Position, rules: Rules) -> Forcing<'a> {
        Forcing {
            position,
            tracker: Tracker::new(position, rules),
            trails: HashMap::new(),
            cached: 0,
            votes: Fact::table(position, Votes::default()),
            shortest: Fact::table(position, None),
        }
    }

    fn trail(&mut self, scan: &mut Scan, assumption: Fact) -> Result<Rc<Trail>, Stop> {
        if let Some(trail) = self.trails.get(&assumption.index()) {
            return Ok(Rc::clone(trail));
        }
        let trail = Rc::new(self.tracker.assume(assumption, scan)?);
        if self.cached < CACHED_FACTS {
            self.cached += trail.len();
            self.trails.insert(assumption.index(), Rc::clone(&trail));
        }
        Ok(trail)
    }

    /// Whether a proof of this length would be of interest.
    fn wants(&self, scan: &Scan, technique: Technique, fact: Fact, length: usize) -> bool {
        self.shortest[fact.index()].is_none_or(|shortest| length < shortest as usize)
            && scan.wants(cost(technique, length))
    }

    fn offer(
        &mut self,
        scan: &mut Scan,
        technique: Technique,
        fact: Fact,
        length: usize,
        proof: Proof,
    ) -> Flow {
        self.shortest[fact.index()] = Some(length as u32);
        scan.offer(fact.proved(self.position, technique, length, proof))
    }

    fn contradiction(
        &mut self,
        scan: &mut Scan,
        technique: Technique,
        assumption: Fact,
        trail: &Trail,
    ) -> Flow {
        let Some(clash) = trail.clash else { return Ok(()) };
        let length = trail.proof(clash).len() + trail.proof(clash.opposite()).len();
        if !self.wants(scan, technique, assumption.opposite(), length) {
            return Ok(());
        }
        let facts = trail.proof_of_all(&[clash, clash.opposite()]);
        self.offer(
            scan,
            technique,
            assumption.opposite(),
            length,
            Proof::Contradiction { facts, clash: clash.candidate() },
        )
    }

    fn branch(&mut self, scan: &mut Scan, technique: Technique, choice: Choice) -> Flow {
        let position = self.position;
        let members = position.open(choice).iter().map(|member| Fact::on(position.member(choice, member)));
        let trails = members.map(|fact| self.trail(scan, fact)).collect::<Result<Vec<_>, _>>()?;
        self.agreement(scan, technique, Some(choice), &trails)
    }

    /// Offers the facts that are in all the trails, of which one must hold.
    fn agreement(
        &mut self,
        scan: &mut Scan,
        technique: Technique,
        choice: Option<Choice>,
        trails: &[Rc<Trail>],
    ) -> Flow {
        let mut agreed = Vec::new();
        for (round, trail) in (0..).zip(trails) {
            scan.tick()?;
            for (fact, depth) in trail.facts() {
                let votes = &mut self.votes[fact.index()];
                let is_in_all_before = votes.trails == round;
                if is_in_all_before {
                    votes.trails += 1;
                    votes.depths += depth as u32;
                    if votes.trails as usize == trails.len() {
                        agreed.push((fact, votes.depths as usize));
                    }
                }
            }
        }
        for (fact, _) in trails[0].facts() {
            self.votes[fact.index()] = Votes::default();
        }
        for (fact, least) in agreed {
            if self.wants(scan, technique, fact, least) {
                scan.poll()?;
                let branches: Vec<Vec<Fact>> = trails.iter().map(|trail| trail.proof(fact)).collect();
                let length = branches.iter().map(Vec::len).sum();
                if self.wants(scan, technique, fact, length) {
                    self.offer(scan, technique, fact, length, Proof::Branches { choice, branches })?;
                }
            }
        }
        Ok(())
    }
}
