//! What a player calls the rules and houses of a puzzle, and what each rule asks.

use std::collections::BTreeSet;

use sudoku_core::{Board, Equation, Group, Origin, Puzzle, Rule, Shape};

use crate::wording::list;

/// Such as `r1c2`. The number of its region in a chaos construction is `region(r1c2)`.
pub(super) fn cell(board: &Board, cell: usize) -> String {
    match board.group(Group::REGIONS).filter(|group| group.cells().contains(&cell)) {
        Some(group) => format!("region({})", board.cell_name(cell - group.cells().start)),
        None => board.cell_name(cell),
    }
}

/// Such as `row 3`, or `the region at r1c4`.
pub(super) fn house(puzzle: &Puzzle, origin: Origin, cells: &[usize]) -> String {
    let [first, last] = [cells[0], cells[cells.len() - 1]].map(|cell| puzzle.board().cell_name(cell));
    let rule = match origin {
        Origin::House(house) => return house.to_string(),
        Origin::Rule(rule) => &puzzle.rules()[rule],
        _ => return format!("the house at {first}"),
    };
    let columns = puzzle.shape().columns();
    let is_row = cells.iter().all(|cell| cell / columns == cells[0] / columns);
    let is_column = cells.iter().all(|cell| cell % columns == cells[0] % columns);
    match rule {
        Rule::RisingDiagonal | Rule::FallingDiagonal => format!("the diagonal from {first} to {last}"),
        Rule::Grid(_) if is_row => format!("the row from {first} to {last}"),
        Rule::Grid(_) if is_column => format!("the column from {first} to {last}"),
        Rule::Grid(_) => format!("the box at {first}"),
        Rule::Region(_) => format!("the region at {first}"),
        Rule::Windoku => format!("the window at {first}"),
        Rule::Disjoint => format!("the disjoint group of {first}"),
        _ => format!("the {} from {first} to {last}", noun(rule)),
    }
}

/// Such as `the cage of 3 at r4c1`.
pub(super) fn rule(puzzle: &Puzzle, rule: &Rule) -> String {
    let noun = match rule {
        Rule::Cage { sum: Some(sum), .. }
        | Rule::LittleKiller { sum, .. }
        | Rule::Sandwich { sum, .. }
        | Rule::Lunchbox { sum, .. }
        | Rule::XSum { sum, .. } => format!("{} of {sum}", rule.name()),
        Rule::Skyscraper { visible, .. } => format!("skyscraper clue {visible}"),
        _ => noun(rule),
    };
    if let Some(lane) = rule.lane() {
        return format!("the {noun} {lane}");
    }
    let (cells, board) = (rule.cells(), puzzle.board());
    let name = |cell: usize| board.cell_name(cell);
    match (rule, &cells[..]) {
        (_, []) => format!("the {noun}"),
        (Rule::Cage { .. }, _) => format!("the {noun} at {}", name(*cells.iter().min().unwrap_or(&cells[0]))),
        (_, &[only]) => format!("the {noun} at {}", name(only)),
        (_, &[first, second]) => format!("the {noun} on {} and {}", name(first), name(second)),
        (_, &[first, .., last]) => format!("the {noun} from {} to {}", name(first), name(last)),
    }
}

/// Several rules at once. Cages go by their first cells.
pub(super) fn rules(puzzle: &Puzzle, rules: &[&Rule]) -> String {
    if rules.len() > 1 && rules.iter().all(|rule| matches!(rule, Rule::Cage { .. })) {
        let firsts = rules.iter().filter_map(|rule| rule.cells().into_iter().min());
        return format!("the cages at {}", list(firsts.map(|cell| puzzle.board().cell_name(cell)), "and"));
    }
    list(rules.iter().map(|own| rule(puzzle, own)), "and")
}

/// A rule of the whole grid, as it bears on some cells.
pub(super) fn part(puzzle: &Puzzle, rule: &Rule, cells: &[usize]) -> String {
    let name = |cell: usize| puzzle.board().cell_name(cell);
    let rule = if rule.inner().is_empty() { format!("the {} rule", rule.title()) } else { "the rule".into() };
    match *cells {
        [] => rule,
        [only] => format!("{rule} around {}", name(only)),
        [first, .., last] if cells.len() > 4 => format!("{rule} from {} to {}", name(first), name(last)),
        _ => format!("{rule} on {}", list(cells.iter().map(|&cell| name(cell)), "and")),
    }
}

fn noun(rule: &Rule) -> String {
    match rule {
        Rule::Xv { sum: 5, .. } => "V".into(),
        Rule::Xv { sum: 10, .. } => "X".into(),
        Rule::Odd(_) | Rule::Even(_) | Rule::GreaterThan(_) => "mark".into(),
        Rule::ColumnIndexer(_) | Rule::RowIndexer(_) => "indexer".into(),
        Rule::Or(_) => "choice of rules".into(),
        Rule::Relation { name, .. } if !name.is_empty() => {
            format!("rule `{}`", name.replace(char::is_control, " "))
        }
        Rule::RegionSum(_)
        | Rule::Modular { .. }
        | Rule::Entropic(_)
        | Rule::Between(_)
        | Rule::Lockout { .. } => format!("{} line", rule.name()),
        _ => rule.title(),
    }
}

/// What a rule asks, as a clause to follow its name.
pub(super) fn demand(puzzle: &Puzzle, rule: &Rule) -> String {
    match rule {
        Rule::Cage { sum: Some(sum), .. } | Rule::LittleKiller { sum, .. } | Rule::Xv { sum, .. } => {
            format!("adds up to {sum}")
        }
        Rule::Sum { sum, .. } => format!("comes to {sum}"),
        Rule::Whisper { difference, .. } => format!("has neighbours that differ by {difference} or more"),
        Rule::Difference { difference, .. } => format!("joins digits that differ by {difference}"),
        Rule::Ratio { ratio, .. } => format!("joins digits in the ratio 1:{ratio}"),
        Rule::Modular { modulus: 2, .. } => "alternates odd and even digits".into(),
        Rule::Modular { modulus, .. } => {
            format!("has each remainder by {modulus} in any {modulus} cells in a row")
        }
        Rule::Quadruple { digits, .. } => format!("holds {}", list(digits, "and")),
        Rule::Sandwich { sum, .. } => sandwich(puzzle.shape(), *sum),
        Rule::Lunchbox { .. } => "adds what lies between the lowest and highest digit".into(),
        Rule::Relation { pairs, binds_all, .. } => relation(puzzle.shape(), pairs, *binds_all),
        Rule::XSum { .. } => "adds as many digits as the first says".into(),
        Rule::Skyscraper { .. } => "counts the digits that exceed all before them".into(),
        Rule::Odd(_) => "asks for an odd digit".into(),
        Rule::Even(_) => "asks for an even digit".into(),
        Rule::Arrow { .. } => "adds up to its bulb".into(),
        Rule::DoubleArrow(_) => "adds up to the sum of its ends".into(),
        Rule::RegionSum(_) => "has the same sum in each box or region".into(),
        Rule::Zipper(line) => zipper(&puzzle.board(), line),
        Rule::Thermometer(_) => "rises".into(),
        Rule::SlowThermometer(_) => "never falls".into(),
        Rule::Palindrome(_) => "reads the same both ways".into(),
        Rule::Clone { .. } => "repeats its digits".into(),
        Rule::Renban(_) => "holds a run of digits".into(),
        Rule::Nabner(_) => "has no equal or consecutive digits".into(),
        Rule::Entropic(_) => "has a low, a middle and a high digit in any three cells in a row".into(),
        Rule::Between(_) => "lies between its ends".into(),
        Rule::Lockout { .. } => "lies outside its ends, which are far apart".into(),
        Rule::GreaterThan(_) => "makes the first the greater".into(),
        Rule::Maximum(_) => "exceeds its neighbours".into(),
        Rule::Minimum(_) => "is below its neighbours".into(),
        Rule::NonConsecutive => "forbids consecutive neighbours".into(),
        Rule::AllDifferencesShown => "forbids consecutive neighbours with no dot".into(),
        Rule::AllRatiosShown => "forbids a double next to its half with no dot".into(),
        Rule::AllXvShown => "forbids unmarked neighbours that add up to 5 or 10".into(),
        Rule::ColumnIndexer(_) => "says where its row has the number of its column".into(),
        Rule::RowIndexer(_) => "says where its column has the number of its row".into(),
        Rule::Chaos => "has connected regions, numbered in reading order, in which no digit repeats".into(),
        _ => "must hold".into(),
    }
}

/// How many cells a sandwich's sum can fill is what a player works out first.
fn sandwich(shape: Shape, sum: usize) -> String {
    let (lowest, highest) = (shape.value(1), shape.value(shape.side()));
    let fillings: Vec<usize> = (lowest + 1..highest).collect();
    let can_fill = |&count: &usize| {
        let least: usize = fillings.iter().take(count).sum();
        let most: usize = fillings.iter().rev().take(count).sum();
        (least..=most).contains(&sum)
    };
    let counts: Vec<usize> = (0..=fillings.len()).filter(can_fill).collect();
    let crusts = format!("the {lowest} and the {highest}");
    match counts[..] {
        [] => format!("adds what lies between {crusts}"),
        [0] => format!("puts {crusts} side by side"),
        [1] => format!("has just the {sum} between {crusts}"),
        _ => format!("adds up {} cells between {crusts}", list(counts, "or")),
    }
}

/// Such as `makes r5c1+r5c3 = r5c2`, since the ends of a winding line do not show its pairs.
fn zipper(board: &Board, line: &[usize]) -> String {
    let half = line.len() / 2;
    let pair = |(&first, &second)| format!("{}+{}", board.cell_name(first), board.cell_name(second));
    let mut sums: Vec<String> = line.iter().zip(line.iter().rev()).take(half).map(pair).collect();
    if line.len() % 2 == 1 {
        sums.push(board.cell_name(line[half]));
    }
    format!("makes {}", sums.join(" = "))
}

/// A relation is only a table of pairs, but most that setters write ask for a least difference.
fn relation(shape: Shape, pairs: &[(u8, u8)], binds_all: bool) -> String {
    let cells = if binds_all { "any two of its cells" } else { "neighbours on it" };
    let least = pairs.iter().map(|&(first, second)| usize::from(first.abs_diff(second))).min().unwrap_or(0);
    // So many ordered pairs of digits are at least that far apart.
    let far_pairs = shape.side().saturating_sub(least) * (shape.side() + 1).saturating_sub(least);
    if least > 0 && BTreeSet::from_iter(pairs).len() == far_pairs {
        format!("makes {cells} differ by {least} or more")
    } else {
        format!("allows only certain pairs of digits in {cells}")
    }
}

/// Such as `the anti-king and anti-knight rules`, for the rules at some places in the puzzle's list.
pub(super) fn kinds(puzzle: &Puzzle, rules: impl IntoIterator<Item = usize>) -> Option<String> {
    let title = |rule: usize| match &puzzle.rules()[rule] {
        Rule::Relation { name, .. } if !name.is_empty() => {
            format!("`{}`", name.replace(char::is_control, " "))
        }
        rule => rule.title(),
    };
    let titles: BTreeSet<String> = rules.into_iter().map(title).collect();
    let noun = if titles.len() == 1 { "rule" } else { "rules" };
    (!titles.is_empty()).then(|| format!("the {} {noun}", list(&titles, "and")))
}

/// A sum whose coefficients are 1 and -1, such as `r1c1+r1c2-r4c1=7`.
pub(super) fn equation(puzzle: &Puzzle, sum: &Equation) -> String {
    let cells = |sign: i32| -> Vec<String> {
        let own = sum.terms().iter().filter(|&&(_, coefficient)| coefficient == sign);
        own.map(|&(cell, _)| puzzle.board().cell_name(cell)).collect()
    };
    let taken: String = cells(-1).iter().flat_map(|cell| ["-", cell]).collect();
    format!("{}{taken}={}", cells(1).join("+"), total(puzzle.shape(), sum))
}

/// The total of an equation in the values that the player sees, which may start at 0.
pub(super) fn total(shape: Shape, sum: &Equation) -> i32 {
    let coefficients: i32 = sum.terms().iter().map(|&(_, coefficient)| coefficient).sum();
    sum.total() + (shape.value(1) as i32 - 1) * coefficients
}
