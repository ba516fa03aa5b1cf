//! The options.

use sudoku_core::Options;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Restarts {
    Mixed,
    Glue,
    Luby,
    Off,
}

/// How a kind of primitive comes into the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// As clauses, unless they would be too many.
    Clauses,
    Propagator,
}

/// What is switched on for one kind of puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Techniques {
    pub(crate) restarts: Restarts,
    pub(crate) places: bool,
    pub(crate) decay: f64,
    pub(crate) names_causes: bool,
    pub(crate) minimises: bool,
    pub(crate) forgets: bool,
    pub(crate) blocked: usize,
    pub(crate) locked: bool,
    pub(crate) cages: Form,
    pub(crate) sums: Form,
    pub(crate) automata: Form,
    pub(crate) tallies: Form,
    pub(crate) derives: bool,
}

/// The techniques for each kind of puzzle, whose defaults differ.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub(crate) classic: Techniques,
    pub(crate) variants: Techniques,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings::read(&mut Options::defaults())
    }
}

impl Settings {
    pub(crate) fn read(options: &mut Options) -> Settings {
        let schedules = [
            ("mixed", Restarts::Mixed),
            ("glue", Restarts::Glue),
            ("luby", Restarts::Luby),
            ("off", Restarts::Off),
        ];
        let forms = [("clauses", Form::Clauses), ("propagator", Form::Propagator)];
        let (on, off) = (("on", [true; 2]), ("off", [false; 2]));
        let restarts = options.choice("restarts", &schedules, "when to take back every guess: when learnt clauses get loose, on the Luby schedule, or each in turn");
        let places = options.choice(
            "place",
            &[("variants", [false, true]), on, off],
            "a guess on a digit always places it; if off, it gives the variable the value that it had last",
        );
        let causes = options.choice(
            "causes",
            &[("classic", [true, false]), on, off],
            "a learnt clause names a placed digit, and not the candidates that it removed",
        );
        let classic = Techniques {
            restarts,
            places: places[0],
            names_causes: causes[0],
            decay: options.number(
                "decay",
                0.92,
                0.5..=0.999,
                "what a conflict counts for after the next, in choosing a guess",
            ),
            minimises: options.switch(
                "minimise",
                true,
                "drop each literal of a learnt clause that the others imply",
            ),
            forgets: options.switch(
                "forget",
                true,
                "now and then, forget the learnt clauses that have been of least use",
            ),
            blocked: options.number(
                "block",
                8,
                0..=1_000_000,
                "the solutions that each get a clause against them, before the rest are listed in order",
            ),
            locked: options.switch(
                "locked",
                false,
                "learn about a digit's being where a line meets a box, which also gives locked candidates",
            ),
            cages: options.choice(
                "cages",
                &forms,
                "variants: a cage as clauses, to learn about its combinations, or as a propagator",
            ),
            sums: options.choice(
                "sums",
                &forms,
                "variants: a short sum as clauses, to learn about its partial sums, or as a propagator",
            ),
            automata: options.choice(
                "automata",
                &forms,
                "variants: an automaton as clauses, to learn about its states, or as a propagator",
            ),
            tallies: options.choice(
                "tallies",
                &forms,
                "variants: a short count as clauses, to learn about its partial counts, or as a propagator",
            ),
            derives: options.switch(
                "derive",
                true,
                "variants: once the search is not short, add the sums that follow from the others",
            ),
        };
        Settings { classic, variants: Techniques { places: places[1], names_causes: causes[1], ..classic } }
    }
}
