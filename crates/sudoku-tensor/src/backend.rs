//! The contraction from start to end.

use sudoku_core::{
    Backend, Capabilities, Cover, Digits, End, Factory, Halt, Marking, PrimitiveKind, Problem, Puzzle,
    RuleClass, Search,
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
        self.run(&Cover::reduced(puzzle), None, search)
    }

    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let problem = search.problem(puzzle)?;
        self.run(&Cover::of_problem(&problem), Some(&problem), search)
    }
}

impl Tensor {
    /// The problem of a variant names its constraints in a trace.
    fn run(&self, cover: &Cover, problem: Option<&Problem>, search: &mut Search) -> Result<End, Halt> {
        let mut counters = Counters::default();
        let end = self.contract(cover, problem, search, &mut counters);
        search.add("contractions", counters.contractions);
        search.peak("peak-entries", counters.peak_entries as u64);
        search.peak("peak-bytes", counters.peak_bytes as u64);
        end.map(|()| End::Exhausted)
    }

    fn contract(
        &self,
        cover: &Cover,
        problem: Option<&Problem>,
        search: &mut Search,
        counters: &mut Counters,
    ) -> Result<(), Halt> {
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
            if search.is_traced() {
                trace(constraint, boundary.len(), cover, problem, search);
            }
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

fn trace(constraint: usize, entries: usize, cover: &Cover, problem: Option<&Problem>, search: &mut Search) {
    search.show_each("contraction", &[("entries", entries as f64)], |scene, names| {
        for &option in cover.options_of(constraint) {
            let candidate = cover.options()[option];
            scene.mark(candidate.cell(), Digits::only(candidate.digit()), Marking::Either);
            scene.area.push(candidate.cell());
        }
        let constraint = names.constraint(cover.constraints()[constraint], problem);
        scene.text =
            format!("It absorbs “{constraint}”. The number of the tensor's entries is now {entries}.");
    });
}
