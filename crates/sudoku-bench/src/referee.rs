//! Checks answers, outside the timer. A solution is its own certificate; other claims need a second opinion.

use std::collections::HashMap;

use sudoku_core::{Grid, Puzzle, Solver};

use crate::measurement::{Finding, Verdict};
use crate::{Campaign, Task};

/// A referee that has run out of time this often on a set is asked no more.
const MOST_FAILURES: u32 = 3;

struct Judge {
    name: String,
    solver: Solver,
    failures: u32,
    opinions: HashMap<usize, Verdict>,
}

pub(crate) struct Referee {
    task: Task,
    judges: Vec<Judge>,
}

impl Referee {
    pub(crate) fn new(campaign: &Campaign) -> Referee {
        let judge = |spec: &String| {
            let solver =
                campaign.registry.solver(spec).ok()?.with_budget(campaign.budget(campaign.plan.timeout()));
            Some(Judge { name: spec.clone(), solver, failures: 0, opinions: HashMap::new() })
        };
        Referee { task: campaign.plan.task, judges: campaign.referees.iter().filter_map(judge).collect() }
    }

    /// The finding as it stands, or `Wrong` with the reason.
    pub(crate) fn check(
        &mut self,
        (position, puzzle): &(usize, Puzzle),
        finding: Finding,
        solution: Option<&Grid>,
    ) -> Finding {
        let objection = match finding.verdict {
            Verdict::Solved => solution.map_or(Some("it gave no solution".into()), |grid| {
                Some(puzzle.verify(grid).err()?.to_string())
            }),
            claim if claim.is_answer() => self.objection(*position, puzzle, claim),
            _ => None,
        };
        objection.map_or(finding, |why| Finding::because(Verdict::Wrong, format_args!("{why}, on {puzzle}")))
    }

    fn objection(&mut self, position: usize, puzzle: &Puzzle, claim: Verdict) -> Option<String> {
        let mut objection = None;
        for judge in &mut self.judges {
            match judge.opinion(position, puzzle, self.task) {
                opinion if opinion == claim => return None,
                Verdict::Solved => {
                    return Some(format!("it answered {claim}, but {} found a solution", judge.name));
                }
                opinion if opinion.is_answer() => {
                    objection = Some(format!("it answered {claim}, but {} answers {opinion}", judge.name))
                }
                _ => {}
            }
        }
        objection
    }
}

impl Judge {
    fn opinion(&mut self, position: usize, puzzle: &Puzzle, task: Task) -> Verdict {
        *self.opinions.entry(position).or_insert_with(|| {
            let report =
                (self.failures < MOST_FAILURES).then(|| self.solver.run(puzzle, task.goal()).ok()).flatten();
            let sound =
                report.filter(|report| report.solution().is_none_or(|grid| puzzle.verify(grid).is_ok()));
            let opinion = sound.map_or(Verdict::GaveUp, |report| Verdict::of(report.count(), task));
            self.failures += u32::from(!opinion.is_answer());
            opinion
        })
    }
}
