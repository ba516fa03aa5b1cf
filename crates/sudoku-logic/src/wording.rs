//! The deductions of the ladder in plain sentences. Each gives its reason, and ends in "so" and its conclusion.

use std::fmt;

use sudoku_core::{Candidate, Digits, Shape};

use crate::deduction::{Escape, Proof};
use crate::position::Choice;
use crate::techniques::Fact;
use crate::{Deduction, Technique};

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.proof {
            Proof::Told(account) => f.write_str(&account.text),
            _ => f.write_str(&Words::Classic(self.shape).sentence(self)),
        }
    }
}

/// `a, b and c`, with any last word.
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_word} {last}", items.join(", ")) }
}

/// The cells of a deduction's pattern, in ascending order.
fn pattern_cells(deduction: &Deduction) -> Vec<usize> {
    let mut cells: Vec<usize> = deduction.pattern().iter().map(|candidate| candidate.cell()).collect();
    cells.sort();
    cells.dedup();
    cells
}

/// What the cells, houses and digits of a board are called.
pub(crate) enum Words<'a> {
    Classic(Shape),
    Variant { shape: Shape, cells: &'a [String], houses: Vec<&'a str> },
}

impl Words<'_> {
    fn sentence(&self, deduction: &Deduction) -> String {
        let placed = deduction.placements().iter().map(|&candidate| Fact::on(candidate));
        let eliminated = deduction.eliminations().iter().map(|&candidate| Fact::off(candidate));
        format!("{}, so {}.", self.reason(deduction), self.facts(placed.chain(eliminated)))
    }

    pub(crate) fn reason(&self, deduction: &Deduction) -> String {
        let placed_cell = || self.cell(deduction.placements()[0].cell());
        let placed_digit = || self.digit(deduction.placements()[0].digit());
        match &deduction.proof {
            Proof::LastBlank { house } => {
                format!("The last blank of {} is {}", self.house(*house), placed_cell())
            }
            Proof::LastPlace { house } => {
                format!("In {}, {} fits only in {}", self.house(*house), placed_digit(), placed_cell())
            }
            Proof::LastDigit => format!("The only candidate left in {} is {}", placed_cell(), placed_digit()),
            Proof::Locked { digit, base, cover, single_in } => self.locked(*digit, *base, *cover, *single_in),
            Proof::Places { house, digit } => {
                let places = self.any(&pattern_cells(deduction));
                format!("In {}, {} fits only in {places}", self.house(*house), self.digit(*digit))
            }
            Proof::Neighbour { cell } => {
                let digits = deduction.pattern().iter().map(|candidate| candidate.digit()).collect();
                format!(
                    "{} is {}, and no neighbour is consecutive with it",
                    self.cell(*cell),
                    self.digits(digits, "or")
                )
            }
            Proof::Naked { house, digits } => self.naked_set(deduction, *house, *digits),
            Proof::Hidden { house, digits } => self.hidden_set(deduction, *house, *digits),
            Proof::Fish { digit, bases, covers, fins } => self.fish(*digit, bases, covers, fins),
            Proof::Links { digit, links } => self.strong_links(*digit, links),
            Proof::Coloring { digit, colors, first_clashes } => self.coloring(*digit, colors, *first_clashes),
            Proof::Wing { pivot, pincers, digit } => self.wing(deduction, *pivot, *pincers, *digit),
            Proof::WWing { pincers, house, bridge, digit } => self.w_wing(pincers, *house, *bridge, *digit),
            Proof::AlmostLocked { cells, digits, pair, links } => {
                self.large_wing(deduction, cells, *digits, *pair, *links)
            }
            Proof::AlignedPair { cells, witnesses } => self.aligned_pair(deduction, *cells, witnesses),
            Proof::Deadly { guards, escape } => self.deadly(deduction, guards, escape),
            Proof::Ring { digit, corners, ring } => self.ring(deduction, *digit, corners, ring),
            Proof::Chain { facts, closed: false } => self.chain(facts),
            Proof::Chain { facts, closed: true } => self.cycle(facts),
            Proof::Contradiction { facts, clash } => self.contradiction(facts, *clash),
            Proof::Branches { choice, branches } => self.branches(*choice, branches),
            Proof::Told(account) => account.text.clone(),
        }
    }
}

/// The reason of each kind of proof.
impl Words<'_> {
    fn locked(&self, digit: usize, base: usize, cover: usize, single_in: Option<usize>) -> String {
        let digit = self.digit(digit);
        let lock = format!("In {}, {digit} fits only in {}", self.house(base), self.house(cover));
        match single_in {
            Some(house) => format!("{lock}, which leaves it one place in {}", self.house(house)),
            None => lock,
        }
    }

    fn naked_set(&self, deduction: &Deduction, house: usize, digits: Digits) -> String {
        let (cells, digits, house) =
            (self.all(&pattern_cells(deduction)), self.digits(digits, "and"), self.house(house));
        format!("{cells} can hold only {digits}, which leaves none of these for the rest of {house}")
    }

    fn hidden_set(&self, deduction: &Deduction, house: usize, digits: Digits) -> String {
        let (cells, digits, house) =
            (self.all(&pattern_cells(deduction)), self.digits(digits, "and"), self.house(house));
        let rest = match deduction.placements().first() {
            Some(placed) => format!("{} one place", self.digit(placed.digit())),
            None => "no room there for another digit".into(),
        };
        format!("In {house}, {digits} fit only in {cells}, which leaves {rest}")
    }

    fn fish(&self, digit: usize, bases: &[usize], covers: &[usize], fins: &[usize]) -> String {
        let digit = self.digit(digit);
        let houses = |houses: &[usize]| list(houses.iter().map(|&house| self.house(house)), "and");
        let fish = format!("In {}, {digit} fits only in {}", houses(bases), houses(covers));
        if fins.is_empty() { fish } else { format!("{fish}, unless it is in {}", self.any(fins)) }
    }

    fn strong_links(&self, digit: usize, links: &[(usize, [Vec<usize>; 2])]) -> String {
        let digit = self.digit(digit);
        let (heads, tails): (Vec<_>, Vec<_>) =
            links.iter().map(|(_, [head, tail])| (&head[..], &tail[..])).unzip();
        let choices = links.iter().map(|(house, [head, tail])| {
            format!("in {} it is in {} or else {}", self.house(*house), self.group(head), self.group(tail))
        });
        let bridges = tails
            .iter()
            .zip(&heads[1..])
            .map(|(tail, head)| format!("{} sees {}", self.group(tail), self.group(head)));
        let ends = self.any(&[heads[0], tails[tails.len() - 1]].concat());
        format!("Follow {digit}: {}. As {}, {digit} is in {ends}", list(choices, "and"), list(bridges, "and"))
    }

    fn coloring(&self, digit: usize, [first, second]: &[Vec<usize>; 2], first_clashes: bool) -> String {
        let digit = self.digit(digit);
        let (first, second) = (self.all(first), self.all(second));
        let then = if first_clashes {
            "It is not the first set, since two of its cells see each other"
        } else {
            "A cell that sees both sets cannot hold it"
        };
        format!(
            "Follow the houses that have two places for {digit}: it is in all of {first}, or else in all of \
             {second}. {then}"
        )
    }

    fn wing(&self, deduction: &Deduction, pivot: usize, pincers: [usize; 2], digit: usize) -> String {
        let digit = self.digit(digit);
        let options = |cell: usize| {
            let own = deduction.pattern().iter().filter(|candidate| candidate.cell() == cell);
            format!(
                "{} is {}",
                self.cell(cell),
                list(own.map(|candidate| self.digit(candidate.digit())), "or")
            )
        };
        let pivot_has_digit = deduction.technique() == Technique::XyzWing;
        let holders = if pivot_has_digit { self.any(&pattern_cells(deduction)) } else { self.any(&pincers) };
        let (pivot, [first, second]) = (options(pivot), pincers.map(options));
        format!(
            "{pivot}, and it sees two cells: {first}; {second}. Whichever it takes, {digit} is in {holders}"
        )
    }

    fn w_wing(&self, pincers: &[usize], house: usize, bridge: usize, digit: usize) -> String {
        let digit = self.digit(digit);
        let bridge = self.digit(bridge);
        let (pincers, house) = (self.all(pincers), self.house(house));
        format!(
            "{pincers} are each {bridge} or {digit}. If both were {bridge}, {house} would have no place for it. \
             One of them is {digit}"
        )
    }

    /// `cells` lack just one of the `digits`, and `pair` can rule out the `links` for them.
    fn large_wing(
        &self,
        deduction: &Deduction,
        cells: &[usize],
        digits: Digits,
        pair: usize,
        links: Digits,
    ) -> String {
        let (count, pair) = (cells.len(), self.cell(pair));
        let opening = format!(
            "The {count} cells {} share the {} digits {}",
            self.all(cells),
            digits.len(),
            self.digits(digits, "and")
        );
        let link = self.digits(links, "or");
        if links.len() > 1 {
            return format!(
                "{opening}. {pair} is {link}, and whichever it is, they cannot have that digit and must use all the \
                 others. Each digit is then in one of these cells or in {pair}"
            );
        }
        let (digit, others) =
            (self.digit(deduction.eliminations()[0].digit()), self.digits(digits - links, "and"));
        format!(
            "{opening}. {pair} is {digit} or {link}. If it is {link}, none of them can be {link}, and they must use \
             all of {others}. Either way, {digit} is in one of them or in {pair}"
        )
    }

    fn aligned_pair(&self, deduction: &Deduction, cells: [usize; 2], witnesses: &[usize]) -> String {
        let ([first, second], witnesses) = (cells.map(|cell| self.cell(cell)), self.any(witnesses));
        let digits =
            list(deduction.eliminations().iter().map(|candidate| self.digit(candidate.digit())), "or");
        format!(
            "If {first} were {digits}, then whatever {second} took, the two would clash or use up both candidates \
             of {witnesses}"
        )
    }

    fn deadly(&self, deduction: &Deduction, guards: &[Candidate], escape: &Escape) -> String {
        let pattern = match deduction.technique() {
            Technique::Bug => "every blank would have two candidates, each twice in its houses".into(),
            _ => {
                let pair = deduction.pattern().iter().map(|candidate| candidate.digit()).collect();
                format!("{} could swap {}", self.all(&pattern_cells(deduction)), self.digits(pair, "and"))
            }
        };
        let then = match escape {
            Escape::Direct => String::new(),
            Escape::Subset { house, cells, digits } => {
                format!(
                    ". With {}, that uses up {} in {}",
                    self.all(cells),
                    self.digits(*digits, "and"),
                    self.house(*house)
                )
            }
            Escape::Conjugate { house, digit } => {
                format!(". The other of those two cells must be the {digit} of {}", self.house(*house))
            }
        };
        let guards = list(guards.iter().map(|&guard| self.fact(Fact::on(guard))), "or");
        format!("Unless {guards}, {pattern}, and the solution would not be unique{then}")
    }

    fn ring(&self, deduction: &Deduction, digit: usize, corners: &[usize], ring: &[usize]) -> String {
        let digit = self.digit(digit);
        let (corners, ring) = (self.joined(corners, " "), self.joined(ring, " "));
        let losers = list(deduction.eliminations().iter().map(|candidate| self.cell(candidate.cell())), "or");
        format!(
            "The corners ({corners}) hold {digit} as often as the ring ({ring}), and a {digit} in {losers} would \
             upset that balance"
        )
    }

    fn chain(&self, facts: &[Fact]) -> String {
        let [start, end] = [facts[0].opposite(), facts[facts.len() - 1]].map(|fact| self.fact(fact));
        let then = if start == end {
            "The assumption refutes itself".into()
        } else {
            format!("Hence {start} or {end}")
        };
        format!("{}. {then}", self.implies(facts))
    }

    fn cycle(&self, facts: &[Fact]) -> String {
        let chain = self.implies(facts);
        format!(
            "{chain}, which leads back to the start. Either all of these hold or all of their opposites do"
        )
    }

    fn contradiction(&self, facts: &[Fact], clash: Candidate) -> String {
        format!(
            "{}. Now {} both is and is not {}",
            self.implies(facts),
            self.cell(clash.cell()),
            clash.digit()
        )
    }

    fn branches(&self, choice: Option<Choice>, branches: &[Vec<Fact>]) -> String {
        let first = branches[0][0].candidate();
        let cases = match choice {
            Some(Choice::Cell(cell)) => format!("Try each digit of {}", self.cell(cell)),
            Some(Choice::House { house, digit }) => {
                format!("Try each place of {digit} in {}", self.house(house))
            }
            None => format!("Either {} is {} or it is not", self.cell(first.cell()), first.digit()),
        };
        let branches: Vec<String> = branches.iter().map(|facts| self.implies(facts)).collect();
        format!("{cases}. {}. Every case ends the same way", branches.join(". "))
    }
}

/// The parts of sentences.
impl Words<'_> {
    fn cell(&self, cell: usize) -> String {
        match self {
            Words::Classic(shape) => format!("r{}c{}", cell / shape.side() + 1, cell % shape.side() + 1),
            Words::Variant { cells, .. } => cells[cell].clone(),
        }
    }

    fn house(&self, house: usize) -> String {
        match self {
            Words::Classic(shape) => shape.house_name(house).to_string(),
            Words::Variant { houses, .. } => houses[house].into(),
        }
    }

    /// The digits of a variant may start at 0.
    fn digit(&self, digit: usize) -> String {
        match self {
            Words::Classic(_) => digit.to_string(),
            Words::Variant { shape, .. } => shape.value(digit).to_string(),
        }
    }

    fn digits(&self, digits: Digits, last_word: &str) -> String {
        list(digits.iter().map(|digit| self.digit(digit)), last_word)
    }

    fn implies(&self, facts: &[Fact]) -> String {
        match facts {
            [only] => format!("If {}, nothing more is needed", self.fact(*only)),
            _ => format!("If {} then {}", self.fact(facts[0]), self.facts(facts[1..].iter().copied())),
        }
    }

    fn fact(&self, fact: Fact) -> String {
        let (candidate, sign) = (fact.candidate(), if fact.is_on() { "=" } else { "<>" });
        format!("{}{sign}{}", self.cell(candidate.cell()), self.digit(candidate.digit()))
    }

    fn facts(&self, facts: impl Iterator<Item = Fact>) -> String {
        list(facts.map(|fact| self.fact(fact)), "and")
    }

    fn all(&self, cells: &[usize]) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), "and")
    }

    fn any(&self, cells: &[usize]) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), "or")
    }

    /// Cells that act as one: `r1c1/r1c2`.
    fn group(&self, cells: &[usize]) -> String {
        self.joined(cells, "/")
    }

    fn joined(&self, cells: &[usize], separator: &str) -> String {
        cells.iter().map(|&cell| self.cell(cell)).collect::<Vec<_>>().join(separator)
    }
}
