//! How each rule looks. This is the only place in the crate that tells one rule from another.

use sudoku_core::{Board, Rule};

use crate::figure::{Figure, Frame, Sign, Trim};

/// A rule's picture.
pub(crate) enum Look {
    /// Figures that setters use. The first is its symbol in the key, and a rule of the whole grid has none.
    Figures(Vec<Figure>),
    /// Lists of cells, each to be drawn as a line or an area with the letter of the rule's name.
    Tagged(Vec<Vec<usize>>),
    /// It is part of the board, and has no place in the key.
    Board,
}

/// `Rule` may grow, so the match must have a last arm. The lint fails as soon as any rule would reach it.
#[deny(clippy::wildcard_enum_match_arm)]
pub(crate) fn look(rule: &Rule, board: &Board) -> Look {
    let one = |figure| Look::Figures(vec![figure]);
    let shade = |class, cells| Figure::Shade { class, cells };
    let line = |class, cells: &[usize], trim| one(Figure::Line { class, cells: cells.into(), trim });
    let cage = |class, cells: &[usize], label| Figure::Cage { class, cells: cells.into(), label };
    let edge = |&cells: &[usize; 2], sign| one(Figure::Edge { cells, sign });
    let outside = |&lane, &clue, frame| one(Figure::Outside { lane, clue, frame });
    let unless = |number: usize, usual: usize| (number != usual).then_some(number);
    match rule {
        Rule::Grid(_) | Rule::ExtraCells { .. } => Look::Board,
        Rule::Region(cells) => one(Figure::Region(cells.clone())),
        Rule::RisingDiagonal => one(Figure::Diagonal { is_rising: true }),
        Rule::FallingDiagonal => one(Figure::Diagonal { is_rising: false }),
        Rule::Windoku => {
            Look::Figures(board.distinct_sets(rule).into_iter().map(|it| shade("shade", it)).collect())
        }
        Rule::AllDifferent(cells) => one(Figure::Tint(cells.clone())),
        Rule::Clone { cells, copy } => one(Figure::Clones(vec![cells.clone(), copy.clone()])),
        Rule::SameValues(sets) => one(Figure::Clones(sets.clone())),
        Rule::Connected { group, digits, .. } => {
            one(Figure::Shading { group: group.clone(), values: digits.clone(), order: 0 })
        }

        &Rule::Odd(cell) => one(Figure::Parity { cell, is_odd: true }),
        &Rule::Even(cell) => one(Figure::Parity { cell, is_odd: false }),
        &Rule::Maximum(cell) => one(Figure::Extreme { cell, is_maximum: true }),
        &Rule::Minimum(cell) => one(Figure::Extreme { cell, is_maximum: false }),
        &Rule::ColumnIndexer(cell) => one(shade("column-indexer", vec![cell])),
        &Rule::RowIndexer(cell) => one(shade("row-indexer", vec![cell])),
        Rule::OneOf { cell, digits } => one(Figure::Note { cell: *cell, text: listed(digits) }),

        Rule::Cage { sum, cells } => {
            one(cage("cage", cells, sum.map(|sum| sum.to_string()).unwrap_or_default()))
        }
        Rule::Rellik { sum, cells } => one(cage("cage", cells, format!("≠{sum}"))),
        Rule::EqualityCage(cells) => one(cage("cage", cells, "=".into())),
        Rule::Lunchbox { sum, line } => one(cage("lunchbox", line, sum.to_string())),
        Rule::LookAndSay { pairs, cells } => {
            let clue: String = pairs.iter().map(|(count, digit)| format!("{count}{digit}")).collect();
            one(cage("sum", cells, format!("“{clue}”")))
        }
        Rule::Contains { digits, cells, is_exact } => {
            one(cage("sum", cells, format!("{{{}{}}}", listed(digits), if *is_exact { "" } else { "+" })))
        }
        Rule::Sum { sum, terms } => {
            let weighted = terms.iter().filter(|&&(_, coefficient)| coefficient != 1);
            let notes =
                weighted.map(|&(cell, coefficient)| Figure::Note { cell, text: format!("×{coefficient}") });
            Look::Figures([cage("sum", &rule.cells(), format!("Σ{sum}"))].into_iter().chain(notes).collect())
        }

        Rule::Arrow { bulb, line } => one(Figure::Arrow { bulb: bulb.clone(), line: line.clone() }),
        Rule::Thermometer(cells) => line("thermometer", cells, Trim::Bulb("bulb")),
        Rule::SlowThermometer(cells) => line("slow-thermometer", cells, Trim::Bulb("slow-bulb")),
        Rule::Renban(cells) => line("renban", cells, Trim::None),
        Rule::Nabner(cells) => line("nabner", cells, Trim::None),
        Rule::Entropic(cells) => line("entropic", cells, Trim::None),
        Rule::RegionSum(cells) => line("region-sum", cells, Trim::None),
        Rule::Palindrome(cells) => line("palindrome", cells, Trim::None),
        Rule::Whisper { line: cells, .. } => line("whisper", cells, Trim::None),
        Rule::Modular { line: cells, .. } => line("modular", cells, Trim::None),
        Rule::Zipper(cells) => line("zipper", cells, Trim::Middle("zipper-middle")),
        Rule::Between(cells) => line("between", cells, Trim::Circles),
        Rule::DoubleArrow(cells) => line("double-arrow", cells, Trim::Circles),
        Rule::Lockout { line: cells, .. } => line("lockout", cells, Trim::Diamonds),
        Rule::ValueIndexer(cells) => line("value-indexer", cells, Trim::Bulb("value-bulb")),
        Rule::SumLine { line: cells, is_loop, .. } => {
            let start = cells.iter().take(usize::from(*is_loop));
            line("sum-line", &Vec::from_iter(cells.iter().chain(start).copied()), Trim::Beads("sum-bead"))
        }

        Rule::Difference { difference, cells } => edge(cells, Sign::Dot("white", unless(*difference, 1))),
        Rule::Ratio { ratio, cells } => edge(cells, Sign::Dot("black", unless(*ratio, 2))),
        Rule::Xv { sum, cells } => edge(cells, Sign::Letter(if *sum == 10 { 'X' } else { 'V' })),
        Rule::GreaterThan(cells) => edge(cells, Sign::Greater),
        Rule::Quadruple { top_left, digits } => {
            one(Figure::Quadruple { top_left: *top_left, digits: digits.clone() })
        }

        Rule::LittleKiller { sum, cells } => one(Figure::LittleKiller { sum: *sum, cells: cells.clone() }),
        Rule::Sandwich { sum, lane } => outside(lane, sum, Frame::None),
        Rule::XSum { sum, lane } => outside(lane, sum, Frame::Circle),
        Rule::Skyscraper { visible, lane } => outside(lane, visible, Frame::Square),
        Rule::HiddenSkyscraper { digit, lane } => outside(lane, digit, Frame::DashedSquare),
        Rule::NumberedRoom { digit, lane } => outside(lane, digit, Frame::Diamond),
        Rule::FullRank { rank, lane, .. } => outside(lane, rank, Frame::Brackets),

        Rule::CountingCircles(cells) => {
            Look::Figures(cells.iter().map(|&cell| Figure::Circle { class: "counting", cell }).collect())
        }
        Rule::CountDistinct { counter, cells } => Look::Figures(vec![
            Figure::Circle { class: "counter", cell: *counter },
            cage("counted", cells, String::new()),
        ]),
        Rule::ChaosCount { counter, .. } => one(Figure::Circle { class: "chaos-count", cell: *counter }),
        Rule::ChaosArrow { counter, arms, .. } => {
            let towards = arms.iter().filter_map(|arm| arm.get(1).copied()).collect();
            one(Figure::Pointers { cell: arms.concat().first().copied().unwrap_or(*counter), towards })
        }

        Rule::Disjoint
        | Rule::AntiKnight
        | Rule::AntiKing
        | Rule::AntiTaxicab
        | Rule::NonConsecutive
        | Rule::AllDifferencesShown
        | Rule::AllRatiosShown
        | Rule::AllXvShown
        | Rule::GlobalEntropy
        | Rule::GlobalModular
        | Rule::DutchFlatmates
        | Rule::Doppelganger
        | Rule::RegionSameValues
        | Rule::NoRankTies
        | Rule::Chaos => Look::Figures(Vec::new()),

        Rule::EqualSum(parts) | Rule::Automaton { segments: parts, .. } => Look::Tagged(parts.clone()),
        // What an `And` or a `Replicate` holds is drawn in its place, unless that is inside an `Or`.
        Rule::Relation { .. } | Rule::Regex { .. } | Rule::Or(_) | Rule::And(_) | Rule::Replicate { .. } => {
            Look::Tagged(vec![rule.cells()])
        }
        _ => unreachable!("each rule has a look, and this crate is pinned to the core that lists them"),
    }
}

/// What the key calls a rule: the name of its kind, unless its maker or its number says more.
pub(crate) fn name(rule: &Rule) -> String {
    const LONGEST: usize = 28;
    let name = match rule {
        Rule::Whisper { difference: number, .. }
        | Rule::Lockout { difference: number, .. }
        | Rule::Modular { modulus: number, .. }
        | Rule::SumLine { sum: number, .. } => format!("{} {number}", rule.name()),
        Rule::Connected { digits, .. } => format!("connected {}", listed(digits)),
        Rule::Relation { name, .. } if !name.is_empty() => name.clone(),
        Rule::Regex { pattern, .. } => format!("regex {pattern}"),
        Rule::OneOf { .. } => "allowed digits".into(),
        Rule::Or(_) => "one of several rules".into(),
        Rule::ColumnIndexer(_) => "column indexing".into(),
        Rule::RowIndexer(_) => "row indexing".into(),
        Rule::Disjoint => "disjoint groups".into(),
        _ => rule.title(),
    };
    name.chars().take(LONGEST).collect()
}

fn listed(digits: &[usize]) -> String {
    digits.iter().map(usize::to_string).collect::<Vec<_>>().join(",")
}
