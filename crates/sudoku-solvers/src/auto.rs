//! `auto`: hands each puzzle to the fastest backend that is compiled in and takes it.

use std::ops::RangeInclusive;

use sudoku_core::{
    Backend, Batch, Capabilities, End, Factory, Halt, Primitive, PrimitiveKind, Problem, Puzzle, Registry,
    RuleClass, Search, Shape,
};

const LARGEST: usize = Shape::MAX_SIDE;

/// Specs from the fastest down, with the sides at which that holds. `docs/which-wins.md` has the figures.
const CLASSIC: [(&str, RangeInclusive<usize>); 8] = [
    ("simd", 9..=9),
    ("backtrack", 4..=4),
    ("csp", 4..=12),
    ("lcg", 13..=LARGEST),
    ("sat:presolve=singles", 13..=LARGEST),
    ("csp:restarts=on", 13..=LARGEST),
    ("dlx", 4..=LARGEST),
    ("csp", 4..=LARGEST),
];

/// The same for variants.
const VARIANT: [(&str, RangeInclusive<usize>); 4] =
    [("csp", 4..=LARGEST), ("lcg", 4..=LARGEST), ("sat", 4..=LARGEST), ("dlx", 4..=LARGEST)];

/// These two can stop and go on. Either can be a thousand times as fast as the other on a variant, so they take turns.
const PARTNERS: [&str; 2] = ["csp", "lcg"];

/// The effort of a short turn: about five milliseconds.
const SHORT_TURN: u64 = 5_000_000;

/// The length of each partner's turn, in short ones. On sums and relations `csp` is nearly always the faster, and on
/// the other primitives only if the puzzle is easy. `docs/performance.md` has the figures.
const MOSTLY_CSP: [u64; 2] = [24, 1];
const MOSTLY_LCG: [u64; 2] = [1, 6];

fn shares(problem: &Problem) -> [u64; 2] {
    let is_simple = |primitive: &Primitive| {
        matches!(primitive, Primitive::Distinct(_) | Primitive::Relation(_) | Primitive::Equation(_))
    };
    if problem.primitives().all(is_simple) { MOSTLY_CSP } else { MOSTLY_LCG }
}

/// About the effort for `lcg` to write the clauses of a primitive. `csp` first gets as much, and often needs no more.
fn effort_of_clauses(primitive: &Primitive) -> u64 {
    const OF_A_SMALL_PRIMITIVE: u64 = 8000;
    match primitive {
        Primitive::Either(lists) => lists.iter().flatten().map(effort_of_clauses).sum(),
        _ => OF_A_SMALL_PRIMITIVE,
    }
}

/// Large grids that are nearly full or nearly empty need hardly any search. So from this side on, this spec first
/// gets a guess for each blank cell.
const OPENING: (&str, RangeInclusive<usize>) = ("csp:restarts=on", 13..=LARGEST);

/// On larger grids still, a heuristic finds most solutions far sooner than the preferred backend, but not all, and it
/// proves nothing. So if one solution is wanted, the two take turns.
struct Turns {
    heuristic: &'static str,
    sides: RangeInclusive<usize>,
    /// The steps of each in its first turn, for each blank cell.
    heuristic_steps: f64,
    preferred_steps: f64,
}

const TURNS: [Turns; 2] = [
    Turns { heuristic: "gradient", sides: 21..=30, heuristic_steps: 4.0, preferred_steps: 4.0 },
    Turns {
        heuristic: "gradient:patience=3000,effort=1000000000",
        sides: 31..=LARGEST,
        heuristic_steps: 20.0,
        preferred_steps: 0.5,
    },
];

/// Each turn starts afresh, and is this many times as long as the one before. So at most a third of the work is lost.
const GROWTH: f64 = 3.0;

/// A backend that `auto` may pick.
struct Member {
    backend: Box<dyn Backend>,
    capabilities: Capabilities,
    sides: RangeInclusive<usize>,
}

struct Auto {
    opening: Option<Member>,
    heuristics: Vec<(Member, Turns)>,
    classic: Vec<Member>,
    variant: Vec<Member>,
    partners: Vec<Member>,
}

pub(crate) fn factory(others: Registry) -> Factory {
    Factory::new(
        "auto",
        "The fastest backend that is compiled in, by the puzzle's size and rules",
        move |_| {
            let heuristic =
                |turns: Turns| Some((Member::new(&others, turns.heuristic, turns.sides.clone())?, turns));
            Auto {
                opening: Member::new(&others, OPENING.0, OPENING.1),
                heuristics: TURNS.into_iter().filter_map(heuristic).collect(),
                classic: members(&others, &CLASSIC),
                variant: members(&others, &VARIANT),
                partners: PARTNERS
                    .iter()
                    .filter_map(|spec| Member::new(&others, spec, 4..=LARGEST))
                    .collect(),
            }
        },
    )
}

/// The preferred backends that are compiled in, and then all the others.
fn members(registry: &Registry, preferred: &[(&str, RangeInclusive<usize>)]) -> Vec<Member> {
    let rest = registry.factories().map(|factory| (factory.name(), 4..=LARGEST));
    let specs = preferred.iter().cloned().chain(rest);
    let mut members: Vec<Member> =
        specs.filter_map(|(spec, sides)| Member::new(registry, spec, sides)).collect();
    // `auto` must keep one promise for all puzzles, so the incomplete have the last word only when alone.
    if members.iter().any(|member| member.capabilities.can_count()) {
        members.retain(|member| member.capabilities.can_count());
    }
    members
}

impl Member {
    fn new(registry: &Registry, spec: &str, sides: RangeInclusive<usize>) -> Option<Member> {
        let backend = registry.factory(spec.split(':').next()?).ok()?.backend(spec).ok()?;
        Some(Member { capabilities: backend.capabilities(), backend, sides })
    }

    fn takes(&self, puzzle: &Puzzle) -> bool {
        self.sides.contains(&puzzle.shape().side().max(4)) && self.capabilities.takes(puzzle)
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        if !self.capabilities.detects_clashes() && puzzle.clash().is_some() {
            return Ok(End::Exhausted);
        }
        let end = if puzzle.is_classic() {
            self.backend.search(puzzle, search)?
        } else {
            self.backend.search_variant(puzzle, search)?
        };
        Ok(if self.capabilities.is_complete() { end } else { End::GaveUp })
    }

    /// Searches for so many steps for each blank cell. The answer is `None` if that did not settle it.
    fn attempt(&mut self, steps: f64, puzzle: &Puzzle, search: &mut Search) -> Option<Result<End, Halt>> {
        let blanks = puzzle.givens().values().filter(|&value| value == 0).count().max(1);
        search.attempt((steps * blanks as f64) as u64, |search| self.search(puzzle, search))
    }
}

fn first_taker<'a>(members: &'a mut [Member], puzzle: &Puzzle) -> Result<&'a mut Member, Halt> {
    let side = puzzle.shape().side();
    members.iter_mut().find(|member| member.takes(puzzle)).ok_or_else(|| {
        Halt::unsupported(format!(
            "no backend that is compiled in takes this {side}x{side} puzzle: turn on the feature `dlx`, `csp` or `sat`"
        ))
    })
}

impl Backend for Auto {
    fn capabilities(&self) -> Capabilities {
        let is_complete = self.classic.iter().all(|member| member.capabilities.can_count());
        let capabilities = if is_complete {
            Capabilities::complete().detecting_clashes()
        } else {
            Capabilities::incomplete()
        };
        let rules = self.variant.iter().map(|member| member.capabilities.rules()).max();
        // One member must take all of a puzzle, so the claim is that of the member which takes the most.
        let primitives = self
            .variant
            .iter()
            .map(|member| member.capabilities.primitives())
            .max_by_key(|kinds| kinds.len());
        let capabilities = capabilities
            .with_step("a step of a backend that it picks")
            .with_rules(rules.unwrap_or(RuleClass::Classic))
            .with_primitives(primitives.unwrap_or_default());
        if primitives == Some(PrimitiveKind::ALL) {
            capabilities
        } else {
            capabilities.with_advice("turn on the feature `csp`, `lcg` or `sat`")
        }
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let preferred = first_taker(&mut self.classic, puzzle)?;
        if let Some(opening) = self.opening.as_mut().filter(|opening| opening.takes(puzzle))
            && let Some(end) = opening.attempt(1.0, puzzle, search)
        {
            return end;
        }
        let may_take_turns = search.remaining() == 1 && preferred.capabilities.can_count();
        let heuristic =
            self.heuristics.iter_mut().find(|(heuristic, _)| may_take_turns && heuristic.takes(puzzle));
        let Some((heuristic, turns)) = heuristic else { return preferred.search(puzzle, search) };
        let mut length = 1.0;
        loop {
            let end = heuristic.attempt(length * turns.heuristic_steps, puzzle, search);
            if let Some(end) =
                end.or_else(|| preferred.attempt(length * turns.preferred_steps, puzzle, search))
            {
                return end;
            }
            length *= GROWTH;
        }
    }

    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        if self.partners.len() < PARTNERS.len() {
            return first_taker(&mut self.variant, puzzle)?.search(puzzle, search);
        }
        if puzzle.clash().is_some() {
            return Ok(End::Exhausted);
        }
        let problem = search.begin_turns(puzzle)?;
        let shares = shares(problem);
        let mut head_start: u64 = problem.primitives().map(effort_of_clauses).sum();
        loop {
            for (partner, share) in self.partners.iter_mut().zip(shares) {
                let effort = share * SHORT_TURN + std::mem::take(&mut head_start);
                if let Some(end) =
                    search.turn(effort, |search| partner.backend.search_variant(puzzle, search))?
                {
                    return Ok(end);
                }
            }
        }
    }

    fn search_batch(&mut self, batch: &mut Batch) {
        let takes_all = |member: &Member| batch.waiting().iter().all(|puzzle| member.takes(puzzle));
        match self.classic.first_mut() {
            Some(first) if first.capabilities.detects_clashes() && takes_all(first) => {
                first.backend.search_batch(batch)
            }
            _ => batch.search_each(self),
        }
    }
}
