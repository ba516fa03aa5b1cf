//! A deduction's chain as nodes and links, for drawing.

use sudoku_core::{Candidate, Digits};

use crate::deduction::Proof;
use crate::techniques::Fact;
use crate::{Deduction, Position};

/// A link of a chain: what is supposed of one candidate settles the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Implication {
    from: Candidate,
    to: Candidate,
    is_strong: bool,
}

impl Implication {
    fn new(reason: Fact, consequence: Fact) -> Implication {
        Implication { from: reason.candidate(), to: consequence.candidate(), is_strong: consequence.is_on() }
    }

    /// The candidate that the link starts at.
    pub fn from(self) -> Candidate {
        self.from
    }

    /// The candidate that it settles.
    pub fn to(self) -> Candidate {
        self.to
    }

    /// Whether the first being false makes the second true. If not, the first being true makes the second false.
    pub fn is_strong(self) -> bool {
        self.is_strong
    }
}

impl Deduction {
    /// The candidates that its chain takes to be true. Where cases differ or clash, one may also be false.
    pub fn true_nodes(&self) -> Vec<Candidate> {
        self.nodes(true)
    }

    /// The candidates that its chain takes to be false.
    pub fn false_nodes(&self) -> Vec<Candidate> {
        self.nodes(false)
    }

    /// The links of its chain, given the position where it was found. Other patterns have none.
    ///
    /// A group of cells is linked by its first. In a dynamic chain, several strong links may be needed together.
    pub fn links(&self, position: &Position) -> Vec<Implication> {
        let in_a_row =
            |facts: &[Fact]| facts.windows(2).map(|pair| Implication::new(pair[0], pair[1])).collect();
        match &self.proof {
            Proof::Chain { facts, closed: false } => in_a_row(facts),
            Proof::Chain { facts, closed: true } => in_a_row(&[&facts[..], &facts[..1]].concat()),
            Proof::Links { digit, links } => {
                let first = |cells: &[usize]| Candidate::new(cells[0], *digit);
                let ends = links
                    .iter()
                    .flat_map(|(_, [head, tail])| [Fact::off(first(head)), Fact::on(first(tail))]);
                in_a_row(&ends.collect::<Vec<_>>())
            }
            Proof::Contradiction { facts, .. } => net(position, facts),
            Proof::Branches { branches, .. } => {
                branches.iter().flat_map(|facts| net(position, facts)).collect()
            }
            Proof::Told(account) => account.links.clone(),
            _ => Vec::new(),
        }
    }

    fn nodes(&self, are_on: bool) -> Vec<Candidate> {
        let among = |facts: &[Fact]| -> Vec<Candidate> {
            facts.iter().filter(|fact| fact.is_on() == are_on).map(|fact| fact.candidate()).collect()
        };
        let mut nodes = match &self.proof {
            Proof::Chain { facts, .. } | Proof::Contradiction { facts, .. } => among(facts),
            Proof::Branches { branches, .. } => among(&branches.concat()),
            Proof::Links { digit, links } => {
                let cells = links.iter().flat_map(|(_, [head, tail])| if are_on { tail } else { head });
                cells.map(|&cell| Candidate::new(cell, *digit)).collect()
            }
            Proof::Told(account) if are_on => account.true_nodes.clone(),
            Proof::Told(account) => account.false_nodes.clone(),
            _ => Vec::new(),
        };
        nodes.sort();
        nodes.dedup();
        nodes
    }
}

/// The links among facts that each follow from some before them.
fn net(position: &Position, facts: &[Fact]) -> Vec<Implication> {
    let mut links = Vec::new();
    for (index, &fact) in facts.iter().enumerate().skip(1) {
        links.extend(
            reasons(position, fact, &facts[..index]).into_iter().map(|it| Implication::new(it, fact)),
        );
    }
    links
}

/// The fewest known facts that give this one: a rival that is on, or all the rivals of one choice being off.
fn reasons(position: &Position, fact: Fact, known: &[Fact]) -> Vec<Fact> {
    let choices = position.choices_of(fact.candidate()).map(|(choice, own)| -> Vec<Candidate> {
        let others = position.open(choice) - Digits::only(own);
        others.iter().map(|other| position.member(choice, other)).collect()
    });
    let choices: Vec<Vec<Candidate>> = choices.collect();
    if fact.is_on() {
        let all_off = choices.iter().map(|rivals| rivals.iter().copied().map(Fact::off).collect::<Vec<_>>());
        let held = all_off.filter(|facts| !facts.is_empty() && facts.iter().all(|it| known.contains(it)));
        held.min_by_key(Vec::len).unwrap_or_default()
    } else {
        let rivals = choices.concat();
        Vec::from_iter(known.iter().copied().rfind(|it| it.is_on() && rivals.contains(&it.candidate())))
    }
}
