//! The events of the classic search. A depth is the number of guesses in force, its own included.

use sudoku_core::{Digits, Marking, Names, Scene, Search};

use crate::domains::{Domains, Mark, Pair, bits};

/// Is told what the search has just done. `()` hears nothing, so an untraced search pays nothing.
pub(crate) trait Witness {
    fn saw(&mut self, _deed: Deed, _domains: &Domains, _search: &mut Search) {}
}

impl Witness for () {}

/// A `set` is numbered as in [`Domains::set`].
#[derive(Clone, Copy)]
pub(crate) enum Deed {
    Start,
    Guess {
        set: usize,
        pair: Pair,
    },
    Single {
        set: usize,
        pair: Pair,
    },
    /// The rule of this name has removed digits.
    Pruned(&'static str),
    Emptied {
        set: usize,
    },
    /// A peer has been assigned the same digit.
    Clash(Pair),
    Backtrack(Pair),
    Restart,
}

/// Puts each deed in the trace.
pub(crate) struct Narrator {
    depth: usize,
    /// The state after the deed before.
    before: Mark,
}

impl Narrator {
    pub(crate) fn new(domains: &Domains) -> Narrator {
        Narrator { depth: 0, before: domains.mark() }
    }
}

impl Witness for Narrator {
    fn saw(&mut self, deed: Deed, domains: &Domains, search: &mut Search) {
        let before = std::mem::replace(&mut self.before, domains.mark());
        let compose = |scene: &mut Scene, names: &Names| describe(deed, domains, before, scene, names);
        let depth = ("depth", self.depth as f64);
        match deed {
            Deed::Start => search.show("start", &[depth], compose),
            Deed::Guess { pair, .. } => {
                self.depth += 1;
                search.show_each("guess", &placement(self.depth, pair.cell(), pair.digit() + 1), compose);
            }
            Deed::Single { pair, .. } if !search.skips("force") => {
                search.show("force", &placement(self.depth, pair.cell(), pair.digit() + 1), compose);
            }
            Deed::Pruned(_) if !search.skips("prune") => search.show("prune", &[depth], compose),
            Deed::Emptied { .. } | Deed::Clash(_) if !search.skips("dead-end") => {
                search.show("dead-end", &[depth], compose);
            }
            Deed::Backtrack(_) => {
                self.depth -= 1;
                search.show_each("backtrack", &[depth], compose);
            }
            Deed::Restart => {
                self.depth = 0;
                search.show_each("restart", &[("depth", 0.0)], compose);
            }
            Deed::Single { .. } | Deed::Pruned(_) | Deed::Emptied { .. } | Deed::Clash(_) => {}
        }
    }
}

/// The values of an event that puts a digit in a cell.
pub(crate) fn placement(depth: usize, cell: usize, digit: usize) -> [(&'static str, f64); 3] {
    [("depth", depth as f64), ("cell", cell as f64), ("digit", digit as f64)]
}

fn describe(deed: Deed, domains: &Domains, before: Mark, scene: &mut Scene, names: &Names) {
    let shape = domains.shape();
    scene.candidates = (0..shape.cell_count()).map(|cell| Digits::from_bits(domains.set(cell))).collect();
    for cell in (0..shape.cell_count()).filter(|&cell| domains.is_assigned(cell)) {
        bits(domains.set(cell)).for_each(|digit| scene.place(cell, digit + 1));
    }
    let name = |pair: Pair| names.candidate(pair.cell(), pair.digit() + 1);
    let mut mark = |pair: Pair, marking| scene.mark(pair.cell(), Digits::only(pair.digit() + 1), marking);
    match deed {
        Deed::Guess { pair, .. } | Deed::Single { pair, .. } => {
            mark(pair, Marking::Placed);
            let of_peers = domains.removed_since(before).iter().filter(|own| own.cell() != pair.cell());
            of_peers.for_each(|&own| mark(own, Marking::RuledOut));
        }
        Deed::Pruned(_) => domains.removed_since(before).iter().for_each(|&own| mark(own, Marking::RuledOut)),
        Deed::Backtrack(pair) => mark(pair, Marking::RuledOut),
        Deed::Start | Deed::Emptied { .. } | Deed::Clash(_) | Deed::Restart => {}
    }

    // For a set of places: its house and its digit.
    let mut house = None;
    if let Deed::Guess { set, .. } | Deed::Single { set, .. } | Deed::Emptied { set } = deed {
        match domains.house_and_digit(set) {
            Some((number, digit)) => {
                scene.area = shape.house(number).to_vec();
                house = Some((shape.house_name(number), names.digit(digit + 1)));
            }
            None => scene.area = vec![set],
        }
    }
    scene.text = match (deed, house) {
        (Deed::Start, _) => "Each blank cell has the candidates that the givens leave.".into(),
        (Deed::Guess { pair, .. }, None) => format!("It guesses {}, among that cell's digits.", name(pair)),
        (Deed::Guess { pair, .. }, Some((house, digit))) => {
            format!("It guesses {}, among the places for {digit} in {house}.", name(pair))
        }
        (Deed::Single { pair, .. }, None) => {
            format!("Naked single: {} is that cell's last digit.", name(pair))
        }
        (Deed::Single { pair, .. }, Some((house, digit))) => {
            format!("Hidden single: {} is the last place for {digit} in {house}.", name(pair))
        }
        (Deed::Pruned(rule), _) => format!("The rule of {rule} {}.", scene.effect(names)),
        (Deed::Emptied { set }, None) => format!("{} has no digit left.", names.cell(set)),
        (Deed::Emptied { .. }, Some((house, digit))) => {
            format!("There is no place left for {digit} in {house}.")
        }
        (Deed::Clash(pair), _) => format!("{} repeats the digit of a peer.", name(pair)),
        (Deed::Backtrack(pair), _) => {
            format!("It takes back the guess {} with all that followed, and rules it out.", name(pair))
        }
        (Deed::Restart, _) => "It drops every guess, and starts again with random choices.".into(),
    };
}
