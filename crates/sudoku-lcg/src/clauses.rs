//! The clauses, and unit propagation.
//!
//! A long clause *watches* its first two literals, and is looked at only when one of those becomes false. A clause of
//! two is an implication each way. "At most one of these" is kept as a *group*, not as a clause for each pair.

use crate::literal::Lit;
use crate::trail::{Reason, Trail, Value};

/// The words before a clause's literals in the arena.
const LENGTH: usize = 0;
const GLUE: usize = 1;
/// The number of the last round of forgetting before which it took part in a conflict.
const USED: usize = 2;
const HEADER: usize = 3;

/// The glue of a clause that is never forgotten.
pub(crate) const PERMANENT: u32 = 0;

#[derive(Clone, Copy)]
struct Watcher {
    address: u32,
    /// Some other literal of the clause. If it holds, the clause need not be read.
    blocker: Lit,
}

/// What must be looked at when a literal comes to hold.
#[derive(Clone, Default)]
struct Hooks {
    implied: Vec<Lit>,
    groups: Vec<u32>,
    watchers: Vec<Watcher>,
}

/// A long clause, as forgetting sees it.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    pub(crate) address: u32,
    pub(crate) length: u32,
    /// The number of levels that its literals were on. The fewer, the more useful it tends to be.
    pub(crate) glue: u32,
    pub(crate) used: u32,
}

#[derive(Default)]
pub(crate) struct Clauses {
    arena: Vec<Lit>,
    hooks: Vec<Hooks>,
    groups: Vec<Vec<Lit>>,
    /// How much of the trail has been propagated.
    head: usize,
    /// The literals propagated and the clauses read so far.
    pub(crate) work: u64,
}

impl Clauses {
    pub(crate) fn add_variable(&mut self) {
        self.hooks.extend([Hooks::default(), Hooks::default()]);
    }

    /// Adds a clause of two or more literals, and gives the reason that its first has if the others are false.
    pub(crate) fn add(&mut self, literals: &[Lit], glue: u32, round: u32) -> Reason {
        if let [first, second] = *literals {
            self.hooks[(!first).index()].implied.push(second);
            self.hooks[(!second).index()].implied.push(first);
            return Reason::Implied(!second);
        }
        let address = self.arena.len() as u32;
        self.arena.extend([literals.len() as u32, glue, round].map(Lit));
        self.arena.extend(literals);
        self.hooks[(!literals[0]).index()].watchers.push(Watcher { address, blocker: literals[1] });
        self.hooks[(!literals[1]).index()].watchers.push(Watcher { address, blocker: literals[0] });
        Reason::Clause(address)
    }

    /// At most one of these open literals holds.
    pub(crate) fn add_group(&mut self, literals: Vec<Lit>) {
        for literal in &literals {
            self.hooks[literal.index()].groups.push(self.groups.len() as u32);
        }
        self.groups.push(literals);
    }

    #[inline(always)]
    pub(crate) fn literals(&self, address: u32) -> &[Lit] {
        let start = address as usize;
        &self.arena[start + HEADER..][..self.arena[start + LENGTH].index()]
    }

    #[inline]
    pub(crate) fn summary(&self, address: u32) -> Summary {
        let word = |field: usize| self.arena[address as usize + field].0;
        Summary { address, length: word(LENGTH), glue: word(GLUE), used: word(USED) }
    }

    pub(crate) fn summaries(&self) -> impl Iterator<Item = Summary> {
        let at = |address: u32| ((address as usize) < self.arena.len()).then(|| self.summary(address));
        std::iter::successors(at(0), move |clause| at(clause.address + HEADER as u32 + clause.length))
    }

    #[inline]
    pub(crate) fn note_use(&mut self, address: u32, glue: u32, round: u32) {
        self.arena[address as usize + GLUE] = Lit(glue);
        self.arena[address as usize + USED] = Lit(round);
    }

    pub(crate) fn back_to(&mut self, time: usize) {
        self.head = self.head.min(time);
    }

    /// Keeps only these long clauses, and drops what the root has settled from all that is kept. The trail must be at
    /// the root, and propagated.
    pub(crate) fn rebuild(&mut self, kept: &[Summary], trail: &Trail) {
        let is_open = |literal: &Lit| trail.value(*literal) == Value::Open;
        for hooks in &mut self.hooks {
            hooks.implied.retain(is_open);
            hooks.watchers.clear();
        }
        for group in &mut self.groups {
            group.retain(is_open);
        }
        let old = std::mem::take(&mut self.arena);
        let mut open = Vec::new();
        for clause in kept {
            let literals = &old[clause.address as usize + HEADER..][..clause.length as usize];
            if !literals.iter().any(|&literal| trail.holds(literal)) {
                open.clear();
                open.extend(literals.iter().copied().filter(is_open));
                self.add(&open, clause.glue, clause.used);
            }
        }
    }

    /// Makes every literal hold that a clause forces. It fails with literals that hold, and cannot all.
    pub(crate) fn propagate(&mut self, trail: &mut Trail, conflict: &mut Vec<Lit>) -> bool {
        while let Some(&literal) = trail.literals.get(self.head) {
            self.head += 1;
            self.work += 1;
            if let Err(denied) = self.follow_implications(literal, trail) {
                conflict.clear();
                conflict.extend([literal, denied]);
                return false;
            }
            if let Err(address) = self.visit_watchers(literal, trail) {
                conflict.clear();
                conflict.extend(self.literals(address).iter().map(|&literal| !literal));
                return false;
            }
        }
        true
    }

    /// It fails with a literal that holds, and that this one rules out.
    #[inline(always)]
    fn follow_implications(&self, cause: Lit, trail: &mut Trail) -> Result<(), Lit> {
        let hooks = &self.hooks[cause.index()];
        for &effect in &hooks.implied {
            match trail.value(effect) {
                Value::True => {}
                Value::Open => trail.assign(effect, Reason::Implied(cause)),
                Value::False => return Err(!effect),
            }
        }
        for &group in &hooks.groups {
            for &rival in &self.groups[group as usize] {
                match trail.value(rival) {
                    Value::Open => trail.assign(!rival, Reason::Implied(cause)),
                    Value::True if rival != cause => return Err(rival),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Each clause that watches the negation of `cause` finds another literal to watch, or forces its last. It fails
    /// with a clause that has none left.
    #[inline(always)]
    fn visit_watchers(&mut self, cause: Lit, trail: &mut Trail) -> Result<(), u32> {
        if self.hooks[cause.index()].watchers.is_empty() {
            return Ok(());
        }
        let mut watchers = std::mem::take(&mut self.hooks[cause.index()].watchers);
        let mut result = Ok(());
        let (mut kept, mut next) = (0, 0);
        while let Some(&(mut watcher)) = watchers.get(next) {
            next += 1;
            if !trail.holds(watcher.blocker) {
                self.work += 1;
                let start = watcher.address as usize;
                let length = self.arena[start + LENGTH].index();
                let [first, second, rest @ ..] = &mut self.arena[start + HEADER..][..length] else {
                    unreachable!("a long clause has more than two literals")
                };
                let other = if *first == !cause { *second } else { *first };
                watcher.blocker = other;
                if !trail.holds(other) {
                    match rest.iter_mut().find(|literal| trail.value(**literal) != Value::False) {
                        Some(&mut satisfied) if trail.holds(satisfied) => watcher.blocker = satisfied,
                        Some(open) => {
                            [*first, *second, *open] = [other, *open, !cause];
                            self.hooks[(!*second).index()].watchers.push(watcher);
                            continue;
                        }
                        None if trail.value(other) == Value::Open => {
                            trail.assign(other, Reason::Clause(watcher.address))
                        }
                        None => {
                            result = Err(watcher.address);
                            next -= 1;
                            break;
                        }
                    }
                }
            }
            watchers[kept] = watcher;
            kept += 1;
        }
        watchers.drain(kept..next);
        self.hooks[cause.index()].watchers = watchers;
        result
    }
}
