//! The contraction from start to end.

use sudoku_core::{
    Backend, Capabilities, Cover, End, Factory, Halt, PrimitiveKind, Puzzle, RuleClass, Search,
};

use crate::boundary::Boundary;
use crate::history::{self, Layer};
use crate::memory::Allowance;
use crate::order::{Agenda, Order};

/// The backend `tensor`, with the options `order=auto|greedy|cells|digits` and `memory`.
pub fn factory() -> Factory {
    Factory::new("tensor", "Contraction of a sparse tensor network", |options| Tensor {
        order: options.choice(
            "order",
            &[
                ("auto", Order::Auto),
                ("greedy", Order::Greedy),
                ("cells", Order::Cells),
                ("digits", Order::Digits),
            ],
            "what to absorb next: what grows the tensor least, cell by cell, or digit by digit; \
             auto is digits up to side 6, then greedy",
        ),
        cap: options
            .number("memory", 900_usize, 1..=1 << 20, "the cap on the memory of the tensors, in MiB")
            .saturating_mul(1 << 20),
    })
}

struct Tensor {
    order: Order,
    /// In bytes.
    cap: usize,
}

#[derive(Default)]
struct Counters {
    contractions: u64,
    peak_entries: usize,
    peak_bytes: usize,
}

impl Backend for Tensor {
    fn capabilities(&self) -> Capabilities {
        Capabilities::complete()
            .with_step("a product of two entries, or a solution read back")
            .with_rules(RuleClass::Distinct)
            .with_primitives(&[PrimitiveKind::Distinct])
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        self.run(&Cover::reduced(puzzle), search)
    }

    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        self.run(&Cover::of_problem(&search.problem(puzzle)?), search)
    }
}

impl Tensor {
    fn run(&self, cover: &Cover, search: &mut Search) -> Result<End, Halt> {
        let mut counters = Counters::default();
        let end = self.contract(cover, search, &mut counters);
        search.add("contractions", counters.contractions);
        search.peak("peak-entries", counters.peak_entries as u64);
        search.peak("peak-bytes", counters.peak_bytes as u64);
        end.map(|()| End::Exhausted)
    }

    fn contract(&self, cover: &Cover, search: &mut Search, counters: &mut Counters) -> Result<(), Halt> {
        let mut boundary = Boundary::one(cover);
        let mut agenda = Agenda::new(cover, self.order);
        let mut layers = Vec::new();
        let mut layer_bytes = 0;
        while let Some(constraint) = agenda.choose(&boundary) {
            search.poll()?;
            let mut allowance = Allowance(self.cap.saturating_sub(layer_bytes + boundary.bytes()));
            let (absorbed, layer) = boundary.absorb(cover, constraint, &mut allowance, search)?;
            boundary = absorbed;
            layer_bytes += layer.as_ref().map_or(0, Layer::bytes);
            layers.extend(layer);

            counters.contractions += 1;
            counters.peak_entries = counters.peak_entries.max(boundary.len());
            counters.peak_bytes = counters.peak_bytes.max(self.cap - allowance.0);
            search.trace("contraction", &[("entries", boundary.len() as f64)]);
            if boundary.len() == 0 {
                return Ok(());
            }
        }
        if search.wants_grids() {
            history::walk_back(&layers, cover, search)
        } else {
            search.found_many(boundary.scalar())
        }
    }
}
