use sudoku_core::{Candidate, Digits, Shape};

use crate::position::Choice;
use crate::techniques::Fact;
use crate::{Implication, Position, Rating, Technique};

/// One step of reasoning: what it concludes, and the pattern that proves it. `Display` gives it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub(crate) shape: Shape,
    pub(crate) proof: Proof,
    pub(crate) cost: Cost,
    technique: Technique,
    placements: Vec<Candidate>,
    eliminations: Vec<Candidate>,
    pattern: Vec<Candidate>,
}

/// What makes one deduction easier than another: the rating, then the length of a chain.
pub(crate) type Cost = (Rating, usize);

/// What the wording needs to know of a pattern. Plain numbers are cells, but where they say otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    LastBlank {
        house: usize,
    },
    LastPlace {
        house: usize,
    },
    LastDigit,
    /// The places of `digit` in the house `base` all lie in the house `cover`.
    Locked {
        digit: usize,
        base: usize,
        cover: usize,
        single_in: Option<usize>,
    },
    /// The places of `digit` in `house` are the pattern, and each victim clashes with them all.
    Places {
        house: usize,
        digit: usize,
    },
    /// Each victim is consecutive with, or equal to, every candidate of the cell next to it.
    Neighbour {
        cell: usize,
    },
    Naked {
        house: usize,
        digits: Digits,
    },
    Hidden {
        house: usize,
        digits: Digits,
    },
    Fish {
        digit: usize,
        bases: Vec<usize>,
        covers: Vec<usize>,
        fins: Vec<usize>,
    },
    /// Each link is a house and the two groups of cells that share its places for `digit`.
    Links {
        digit: usize,
        links: Vec<(usize, [Vec<usize>; 2])>,
    },
    Coloring {
        digit: usize,
        colors: [Vec<usize>; 2],
        first_clashes: bool,
    },
    Wing {
        pivot: usize,
        pincers: [usize; 2],
        digit: usize,
    },
    WWing {
        pincers: [usize; 2],
        house: usize,
        bridge: usize,
        digit: usize,
    },
    /// `cells` have one more of `digits` than they can hold, and `pair` takes one of `links` from them.
    AlmostLocked {
        cells: Vec<usize>,
        digits: Digits,
        pair: usize,
        links: Digits,
    },
    AlignedPair {
        cells: [usize; 2],
        witnesses: Vec<usize>,
    },
    /// Without one of its `guards`, the pattern would give the puzzle a second solution.
    Deadly {
        guards: Vec<Candidate>,
        escape: Escape,
    },
    Ring {
        digit: usize,
        corners: Vec<usize>,
        ring: Vec<usize>,
    },
    Chain {
        facts: Vec<Fact>,
        closed: bool,
    },
    /// The first fact leads, by the others, to `clash` being both true and false.
    Contradiction {
        facts: Vec<Fact>,
        clash: Candidate,
    },
    /// The first fact of some branch holds, and every branch ends in the same fact.
    Branches {
        choice: Option<Choice>,
        branches: Vec<Vec<Fact>>,
    },
    /// A step in a variant, whose wording needs the puzzle and so is done at once.
    Told(Box<Account>),
}

/// All that is said and drawn of a step in a variant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Account {
    pub(crate) text: String,
    pub(crate) rules: Vec<usize>,
    pub(crate) area: Vec<usize>,
    pub(crate) true_nodes: Vec<Candidate>,
    pub(crate) false_nodes: Vec<Candidate>,
    pub(crate) links: Vec<Implication>,
}

fn sort_once<T: Ord>(items: &mut Vec<T>) {
    items.sort();
    items.dedup();
}

/// How the need for a guard of a deadly pattern leads to an elimination.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Escape {
    /// Straight away: the guards share a cell or a digit.
    Direct,
    /// The guards act as one cell of a naked set with `cells`.
    Subset { house: usize, cells: Vec<usize>, digits: Digits },
    /// The two guarded cells are the only places of a digit.
    Conjugate { house: usize, digit: usize },
}

impl Deduction {
    pub(crate) fn new(
        position: &Position,
        technique: Technique,
        proof: Proof,
        pattern: Vec<Candidate>,
    ) -> Self {
        let cost = (technique.rating().unwrap_or_default(), 0);
        let (placements, eliminations) = (Vec::new(), Vec::new());
        Deduction { shape: position.shape(), proof, cost, technique, placements, eliminations, pattern }
    }

    pub(crate) fn told(
        shape: Shape,
        technique: Technique,
        mut account: Account,
        mut pattern: Vec<Candidate>,
    ) -> Self {
        sort_once(&mut account.rules);
        sort_once(&mut account.area);
        sort_once(&mut pattern);
        let (proof, cost) = (Proof::Told(Box::new(account)), Cost::default());
        Deduction { shape, proof, cost, technique, placements: Vec::new(), eliminations: Vec::new(), pattern }
    }

    pub(crate) fn placing_all(self, placements: Vec<Candidate>) -> Deduction {
        Deduction { placements, ..self }
    }

    pub(crate) fn placing(self, candidate: Candidate) -> Deduction {
        Deduction { placements: vec![candidate], ..self }
    }

    pub(crate) fn eliminating(self, mut eliminations: Vec<Candidate>) -> Deduction {
        sort_once(&mut eliminations);
        Deduction { eliminations, ..self }
    }

    pub(crate) fn costing(self, cost: Cost) -> Deduction {
        Deduction { cost, ..self }
    }

    /// Rates it so many tenths above its technique's lowest.
    pub(crate) fn harder_by(self, tenths: u8) -> Deduction {
        Deduction { cost: (self.cost.0.plus(tenths), 0), ..self }
    }

    /// The technique.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// How hard it is, or `None` if its technique is not on the scale or its puzzle is a variant.
    pub fn rating(&self) -> Option<Rating> {
        self.technique.rating().filter(|_| self.account().is_none()).map(|_| self.cost.0)
    }

    /// In a variant, the rules whose clues and houses it argues from, by their places in
    /// [`Puzzle::rules`](sudoku_core::Puzzle::rules).
    pub fn rules(&self) -> &[usize] {
        self.account().map_or(&[], |account| &account.rules)
    }

    /// In a variant, the cells of the clues and houses that it argues from, for marking in a grid.
    pub fn area(&self) -> &[usize] {
        self.account().map_or(&[], |account| &account.area)
    }

    fn account(&self) -> Option<&Account> {
        if let Proof::Told(account) = &self.proof { Some(account) } else { None }
    }

    /// The digits that it places.
    pub fn placements(&self) -> &[Candidate] {
        &self.placements
    }

    /// The candidates that it eliminates, in ascending order. Those that a placement rules out are not listed.
    pub fn eliminations(&self) -> &[Candidate] {
        &self.eliminations
    }

    /// The candidates that the argument rests on, for marking in a grid.
    pub fn pattern(&self) -> &[Candidate] {
        &self.pattern
    }

    /// Those of the pattern that are set against the rest: a fish's fins, or the second set of a colouring. Not
    /// part of the public API.
    #[doc(hidden)]
    pub fn contrast(&self) -> Vec<Candidate> {
        match &self.proof {
            Proof::Fish { digit, fins: cells, .. } | Proof::Coloring { digit, colors: [_, cells], .. } => {
                cells.iter().map(|&cell| Candidate::new(cell, *digit)).collect()
            }
            _ => Vec::new(),
        }
    }
}
