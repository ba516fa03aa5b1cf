//! Clues outside the grid that read along a row or a column, and the lunchbox, which is a sandwich on any line.

use super::prelude::*;

pub(super) const READERS: Readers = &[
    ("Sandwich", |item| one(Rule::Sandwich { sum: item.number()?, lane: item.lanes()?[0] })),
    ("Lunchbox", |item| one(Rule::Lunchbox { sum: item.number()?, line: item.cells()? })),
    ("XSum", |item| item.clues(|sum, lane| Rule::XSum { sum, lane })),
    ("Skyscraper", |item| item.clues(|visible, lane| Rule::Skyscraper { visible, lane })),
    ("HiddenSkyscraper", |item| item.clues(|digit, lane| Rule::HiddenSkyscraper { digit, lane })),
];

pub(super) fn sandwich(sum: usize, lane: Lane) -> Declaration<'static> {
    declare(
        "sandwich",
        move |board| is_sum(sum).and_then(|()| at_least(2, &lane.cells(board.shape()))),
        move |grid| filling(&grid.read_lane(lane)) == sum,
        move |to| lower_sandwich(to, sum, &lane.cells(to.shape)),
        move |iss| {
            // ISS misses some sandwiches whose crust is 0.
            let is_house = lane.cells(iss.shape).len() == iss.shape.side();
            if iss.shape.value(1) == 0 && is_house { iss.as_primitives() } else { iss.sandwich(sum, lane) }
        },
    )
    .in_class(RuleClass::All)
    .about(Scope::Lane(lane))
}

pub(super) fn lunchbox(sum: usize, line: &[usize]) -> Declaration<'_> {
    declare(
        "lunchbox",
        move |_| {
            is_sum(sum)?;
            require(!has_repeats(line), "it lists a cell twice")?;
            at_least(2, line)
        },
        move |grid| filling(&grid.read(line)) == sum,
        move |to| lower_sandwich(to, sum, line),
        move |iss| iss.item(format_args!("Lunchbox~{sum}"), line),
    )
    .with_distinct(|_| vec![each_once(line)])
}

/// The sum between the lowest and the highest of two or more different values.
fn filling(values: &[usize]) -> usize {
    let crusts = [values.iter().min(), values.iter().max()];
    values.split(|value| crusts.contains(&Some(value))).nth(1).map_or(0, |filling| filling.iter().sum())
}

/// A longer house has too many places for its crusts, each with too many combinations.
const LONGEST_BY_PLACES: usize = 12;

/// How far a sandwich has been read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Bite {
    Before,
    /// With the sum since the first crust.
    Within(usize),
    After,
}

fn lower_sandwich(to: &mut Lowering, sum: usize, line: &[usize]) {
    let bite = |so_far, is_crust, value| match (so_far, is_crust) {
        (Bite::Before, true) => Some(Bite::Within(0)),
        (Bite::Within(filling), true) => (filling == sum).then_some(Bite::After),
        (Bite::After, true) => None,
        (Bite::Within(filling), false) => (filling + value <= sum).then_some(Bite::Within(filling + value)),
        (outside, false) => Some(outside),
    };
    if line.len() == to.shape.side() && line.len() <= LONGEST_BY_PLACES && !to.is_for_model() {
        return sandwich_by_places(to, sum, line);
    }
    if line.len() == to.shape.side() {
        let crusts: [usize; 2] = to.shape.values().into_inner().into();
        let next = |so_far, _, value| bite(so_far, crusts.contains(&value), value);
        return to.automaton(line.into(), Bite::Before, next, |end| end == Bite::After);
    }
    // A shorter line has crusts of its own, which are read first.
    let crust_cells = [extreme(to, line, usize::min), extreme(to, line, usize::max)];
    let next = |(mut crusts, so_far): ([usize; 2], Bite), place: usize, value| {
        if place < crusts.len() {
            crusts[place] = value;
            return Some((crusts, so_far));
        }
        let fits = (crusts[0]..=crusts[1]).contains(&value);
        Some((crusts, bite(so_far, crusts.contains(&value), value).filter(|_| fits)?))
    };
    to.automaton([&crust_cells, line].concat(), ([0; 2], Bite::Before), next, |(_, end)| end == Bite::After);
}

/// A house as a choice of places for its crusts. The filling and the rest are then cages, which know that their digits
/// differ, as an automaton does not.
fn sandwich_by_places(to: &mut Lowering, sum: usize, line: &[usize]) {
    let (lowest, highest) = to.shape.values().into_inner();
    let others = lowest + 1..highest;
    let can_have_sum =
        |count| (others.clone().take(count).sum()..=others.clone().rev().take(count).sum()).contains(&sum);
    let places = (0..line.len()).flat_map(|last| (0..last).map(move |first| (first, last)));
    to.either(places.filter(|(first, last)| can_have_sum(last - first - 1)), |to, (first, last)| {
        for (place, &cell) in line.iter().enumerate() {
            to.restrict(cell, |value| others.contains(&value) != (place == first || place == last));
        }
        to.equation(times(1, &line[first + 1..last]), sum as i32);
        let rest = others.clone().sum::<usize>() - sum;
        to.equation(times(1, &line[..first]).chain(times(1, &line[last + 1..])), rest as i32);
    });
}

/// A hidden cell that holds the lowest or the highest value of a line.
fn extreme(to: &mut Lowering, line: &[usize], pick: fn(usize, usize) -> usize) -> usize {
    to.hidden(to.shape.digits(), |to, hidden| {
        let next = |so_far, place, value| match place {
            0 => Some(value),
            _ if place < line.len() => Some(pick(so_far, value)),
            _ => (value == so_far).then_some(value),
        };
        to.automaton([line, &[hidden]].concat(), 0, next, |_| true);
    })
}

pub(super) fn x_sum(sum: usize, lane: Lane) -> Declaration<'static> {
    declare(
        "X-sum",
        move |_| is_sum(sum),
        move |grid| {
            let values = grid.read_lane(lane);
            values.get(..values[0]).is_some_and(|counted| counted.iter().sum::<usize>() == sum)
        },
        move |to| {
            let line = lane.cells(to.shape);
            if to.is_for_model() {
                return x_sum_automaton(to, sum, line);
            }
            let (lowest, highest) = to.shape.values().into_inner();
            let can_have_sum = |&count: &usize| {
                let least: usize =
                    (lowest..).filter(|&value| value != count).take(count.saturating_sub(1)).sum();
                let most: usize = (lowest..=highest)
                    .rev()
                    .filter(|&value| value != count)
                    .take(count.saturating_sub(1))
                    .sum();
                (count + least..=count + most).contains(&sum)
            };
            to.either((0..=line.len()).filter(can_have_sum), |to, count| {
                to.restrict(line[0], |first| first == count);
                to.equation(times(1, &line[..count]), sum as i32);
                // The rest of a house has the rest of its sum.
                if line.len() == to.shape.side() {
                    to.equation(
                        times(1, &line[count..]),
                        to.shape.values().sum::<usize>() as i32 - sum as i32,
                    );
                }
            });
        },
        move |iss| if sum > 0 { iss.clue("XSum", sum, lane) } else { iss.as_primitives() },
    )
    .in_class(RuleClass::All)
    .about(Scope::Lane(lane))
}

/// The state is the first value, and the sum so far.
fn x_sum_automaton(to: &mut Lowering, sum: usize, line: Vec<usize>) {
    let next = |(first, total): (usize, usize), place, value| match place {
        0 => Some((value, value)),
        _ if place < first => (value != first && total + value <= sum).then_some((first, total + value)),
        _ => Some((first, total)),
    };
    to.automaton(line, (0, 0), next, |(_, total)| total == sum);
}

pub(super) fn skyscraper(visible: usize, lane: Lane) -> Declaration<'static> {
    declare(
        "skyscraper",
        move |board| within("the clue", visible, 1..=board.shape().side()),
        move |grid| {
            let heights = grid.read_lane(lane);
            let is_visible = |&place: &usize| heights[..place].iter().all(|&height| height < heights[place]);
            // A 0 is no building.
            (0..heights.len()).filter(|&place| heights[place] > 0).filter(is_visible).count() == visible
        },
        move |to| {
            let lowest = to.shape.value(1);
            // The state is the greatest value so far, and the number that were visible.
            let next = |(tallest, seen): (usize, usize), place: usize, value: usize| {
                if value > tallest {
                    return Some((value, seen + 1));
                }
                // The values of a lane differ, so only so many fit below the tallest.
                ((value < tallest || place == 0) && lowest + place <= tallest).then_some((tallest, seen))
            };
            to.automaton(lane.cells(to.shape), (0, 0), next, |(_, seen)| seen == visible);
        },
        move |iss| iss.clue("Skyscraper", visible, lane),
    )
    .in_class(RuleClass::All)
    .about(Scope::Lane(lane))
}

pub(super) fn hidden_skyscraper(digit: usize, lane: Lane) -> Declaration<'static> {
    declare(
        "hidden skyscraper",
        move |board| board.has_values([digit]),
        move |grid| {
            grid.read_lane(lane)
                .windows(2)
                .find(|pair| pair[1] < pair[0])
                .is_some_and(|pair| pair[1] == digit)
        },
        move |to| {
            // The state is the last value while they rise, and none once the hidden one has come.
            let next = |last: Option<usize>, place, value| match last {
                None => (value != digit).then_some(None),
                Some(last) if value == digit => (value < last).then_some(None),
                Some(last) => (value > last || place == 0).then_some(Some(value)),
            };
            to.automaton(lane.cells(to.shape), Some(0), next, |last| last.is_none());
        },
        move |iss| iss.clue("HiddenSkyscraper", digit, lane),
    )
    .about(Scope::Lane(lane))
}
