//! Alternating inference chains.
//!
//! A candidate that is on turns off the others of its cell and houses: a *weak* link. One that is off turns
//! on its partner in a choice of two: a *strong* link. If a fact leads to its own opposite, it is false. If
//! it leads back to itself, each weak link of the cycle has one true end. A breadth-first search from each
//! fact finds its shortest chain.

use sudoku_core::{Candidate, Digits};

use super::fact::{Fact, chain, cost};
use crate::deduction::Proof;
use crate::position::Choice;
use crate::scan::{Flow, Scan, Stop};
use crate::{Position, Technique};

/// The facts of a cycle with two strong links and two weak ones.
const SHORTEST_CYCLE: usize = 4;

/// Which links a chain may use, and what it is then called.
#[derive(Clone, Copy)]
struct Kind {
    open: Technique,
    closed: Technique,
    strong_in_cells: bool,
    strong_in_houses: bool,
}

const KINDS: [Kind; 3] = [
    Kind {
        open: Technique::XChain,
        closed: Technique::XCycle,
        strong_in_cells: false,
        strong_in_houses: true,
    },
    Kind {
        open: Technique::XyChain,
        closed: Technique::XyCycle,
        strong_in_cells: true,
        strong_in_houses: false,
    },
    Kind {
        open: Technique::Aic,
        closed: Technique::ContinuousLoop,
        strong_in_cells: true,
        strong_in_houses: true,
    },
];

pub(crate) fn alternating(position: &Position, scan: &mut Scan) -> Flow {
    let candidates = position.all_candidates();
    for kind in KINDS {
        if !(scan.allows(kind.open) || scan.allows(kind.closed))
            || !scan.wants(cost(kind.closed, SHORTEST_CYCLE))
        {
            continue;
        }
        let mut graph = Graph::new(position, kind, &candidates, scan)?;
        for &candidate in &candidates {
            graph.search(scan, Fact::on(candidate))?;
            if kind.strong_in_houses {
                graph.search(scan, Fact::off(candidate))?;
            }
        }
    }
    Ok(())
}

impl Kind {
    /// Visits the partners that a candidate being off turns on.
    fn strong_links(self, position: &Position, candidate: Candidate, mut visit: impl FnMut(Fact)) {
        for (choice, own) in position.choices_of(candidate) {
            let in_cell = matches!(choice, Choice::Cell(_));
            if (if in_cell { self.strong_in_cells } else { self.strong_in_houses })
                && let Some(other) = (position.open(choice) - Digits::only(own)).single()
            {
                visit(Fact::on(position.member(choice, other)));
            }
        }
    }

    /// Visits the rivals that a candidate being on turns off.
    fn weak_links(self, position: &Position, candidate: Candidate, mut visit: impl FnMut(Fact)) {
        for (choice, own) in position.choices_of(candidate) {
            if !matches!(choice, Choice::Cell(_)) || self.open == Technique::Aic {
                for other in (position.open(choice) - Digits::only(own)).iter() {
                    visit(Fact::off(position.member(choice, other)));
                }
            }
        }
        for rival in position.stray_rivals(candidate) {
            visit(Fact::off(rival));
        }
    }
}

struct Graph<'a> {
    position: &'a Position,
    kind: Kind,
    /// The facts that follow from each in a single link, one list after another.
    consequences: Vec<Fact>,
    /// For each fact, where its list starts and ends.
    lists: Vec<(u32, u32)>,
    /// The facts that the current search has reached, each with the index of the one that led to it.
    reached: Vec<(Fact, usize)>,
    seen: Vec<bool>,
}

impl<'a> Graph<'a> {
    fn new(position: &'a Position, kind: Kind, all: &[Candidate], scan: &mut Scan) -> Result<Self, Stop> {
        let mut consequences = Vec::new();
        let mut lists = Fact::table(position, (0, 0));
        // Only the candidates that have a strong link, since no chain passes through others.
        let mut linked = position.clone();
        for &candidate in all {
            scan.tick()?;
            let start = consequences.len();
            kind.strong_links(position, candidate, |fact| consequences.push(fact));
            lists[Fact::off(candidate).index()] = (start as u32, consequences.len() as u32);
            if consequences.len() == start {
                linked.remove(candidate);
            }
        }
        for &candidate in all {
            scan.tick()?;
            let start = consequences.len();
            kind.weak_links(&linked, candidate, |fact| consequences.push(fact));
            lists[Fact::on(candidate).index()] = (start as u32, consequences.len() as u32);
        }
        let seen = Fact::table(position, false);
        Ok(Graph { position, kind, consequences, lists, reached: Vec::new(), seen })
    }

    /// The facts that follow from one in a single link.
    #[inline]
    fn after(&self, fact: Fact) -> &[Fact] {
        let (start, end) = self.lists[fact.index()];
        &self.consequences[start as usize..end as usize]
    }

    /// Whether two candidates cannot both be true, by a link that this kind of chain may use.
    fn exclude(&self, a: Candidate, b: Candidate) -> bool {
        if a.digit() == b.digit() {
            self.position.sees(a.cell(), b.cell())
        } else if a.cell() == b.cell() {
            self.kind.open == Technique::Aic
        } else {
            a.digit().abs_diff(b.digit()) == 1
                && self.position.layout().neighbours[a.cell()].contains(&b.cell())
        }
    }

    fn search(&mut self, scan: &mut Scan, start: Fact) -> Flow {
        let mut reached = std::mem::take(&mut self.reached);
        let mut seen = std::mem::take(&mut self.seen);
        for (fact, _) in reached.drain(..) {
            seen[fact.index()] = false;
        }
        reached.push((start, 0));
        seen[start.index()] = true;
        // A cycle comes home by a strong link, from one of these being off.
        let partners = if start.is_on() { self.after(start.opposite()) } else { &[] };
        // The indices in `reached` of the facts at the end of a chain of this length.
        let mut level = 0..1;
        let mut length = 1;
        let mut refuted = false;
        while !level.is_empty() && !refuted && scan.wants(cost(self.kind.closed, length)) {
            for index in level.clone() {
                scan.tick()?;
                let fact = reached[index].0;
                // A chain from "off" places a digit, and one from "on" ends at a rival of its start.
                let refutes = match start.is_on() {
                    true => fact.is_on() && self.exclude(fact.candidate(), start.candidate()),
                    false => fact == start.opposite(),
                };
                if refutes && !refuted {
                    refuted = true;
                    self.open_chain(scan, path(&reached, index))?;
                }
                for &next in self.after(fact) {
                    if !std::mem::replace(&mut seen[next.index()], true) {
                        reached.push((next, index));
                    }
                }
                if fact.is_on() && length + 1 >= SHORTEST_CYCLE {
                    for partner in partners {
                        if self.exclude(fact.candidate(), partner.candidate()) {
                            self.cycle(scan, path(&reached, index), partner.opposite())?;
                        }
                    }
                }
            }
            level = level.end..reached.len();
            length += 1;
        }
        self.reached = reached;
        self.seen = seen;
        Ok(())
    }

    fn open_chain(&self, scan: &mut Scan, mut facts: Vec<Fact>) -> Flow {
        let start = facts[0];
        let technique = self.kind.open;
        // The scale counts the victim at both ends of the chain.
        let length = facts.len() + usize::from(start.is_on());
        if !scan.wants(cost(technique, length)) {
            return Ok(());
        }
        if !start.is_on() {
            let proof = Proof::Chain { facts, closed: false };
            return scan.offer(start.opposite().proved(self.position, technique, length, proof));
        }
        facts.remove(0);
        let victims = self.rivals(facts[0].candidate(), facts[facts.len() - 1].candidate());
        scan.offer(
            chain(self.position, technique, length, Proof::Chain { facts, closed: false })
                .eliminating(victims),
        )
    }

    fn cycle(&self, scan: &mut Scan, mut facts: Vec<Fact>, last: Fact) -> Flow {
        if facts.contains(&last) {
            return Ok(());
        }
        facts.push(last);
        let weak_links = facts.chunks(2).map(|link| (link[0].candidate(), link[1].candidate()));
        let mut victims: Vec<Candidate> = weak_links.flat_map(|(a, b)| self.rivals(a, b)).collect();
        // The scale credits a cycle only with what it eliminates outside its own cells.
        victims.retain(|victim| facts.iter().all(|fact| fact.candidate().cell() != victim.cell()));
        if victims.is_empty() {
            return Ok(());
        }
        let length = facts.len();
        let proof = Proof::Chain { facts, closed: true };
        scan.offer(chain(self.position, self.kind.closed, length, proof).eliminating(victims))
    }

    /// The candidates that are false whichever of two is true.
    fn rivals(&self, a: Candidate, b: Candidate) -> Vec<Candidate> {
        let members =
            |(choice, _)| self.position.open(choice).iter().map(move |it| self.position.member(choice, it));
        let near = self.position.choices_of(a).flat_map(members).chain(self.position.stray_rivals(a));
        near.filter(|&other| self.exclude(other, a) && self.exclude(other, b)).collect()
    }
}

/// The facts from the start of a search to the one at `index`.
fn path(reached: &[(Fact, usize)], index: usize) -> Vec<Fact> {
    let indices = std::iter::successors(Some(index), |&index| (index > 0).then(|| reached[index].1));
    let mut facts: Vec<Fact> = indices.map(|index| reached[index].0).collect();
    facts.reverse();
    facts
}
