//! Rows and columns ranked as numbers.

use std::cmp::Ordering;

use super::prelude::*;

/// What a hidden cell's three digits say of a lane, against that of the clue.
const ORDERS: [Ordering; 3] = [Ordering::Less, Ordering::Equal, Ordering::Greater];
const LESS: usize = 1;
const EQUAL: usize = 2;

pub(super) const READERS: Readers = &[
    ("FullRank", |item| {
        let may_tie = item.has_item("FullRankTies~any");
        item.clues(|rank, lane| Rule::FullRank { rank, lane, may_tie })
    }),
    ("FullRankTies", |item| {
        item.choice(&[("none", vec![Rule::NoRankTies]), ("only-unclued", vec![]), ("any", vec![])])
    }),
];

fn all_lanes(shape: Shape) -> impl Iterator<Item = Lane> {
    Edge::ALL.into_iter().flat_map(move |edge| Lane::along(edge, shape))
}

fn has_full_lanes(board: &Board) -> Checked {
    board.is_square()?;
    let shape = board.shape();
    require(
        shape.side() == shape.rows() && shape.side() >= ORDERS.len(),
        "each row must hold each of three or more digits",
    )
}

pub(super) fn full_rank(rank: usize, lane: Lane, may_tie: bool) -> Declaration<'static> {
    declare(
        "full rank",
        move |board| {
            has_full_lanes(board)?;
            within("the rank", rank, 1..=Edge::ALL.len() * board.shape().side())
        },
        move |grid| {
            let own = grid.read_lane(lane);
            let count = |order| {
                all_lanes(grid.board.shape())
                    .filter(|&other| grid.read_lane(other).cmp(&own) == order)
                    .count()
            };
            count(Ordering::Less) == rank - 1 && (may_tie || count(Ordering::Equal) == 1)
        },
        move |to| {
            // Each digit starts one lane from each edge. So the rank gives the first digit, and how many of the three
            // other lanes that start with it are lower.
            let (first, lower) = ((rank - 1) / Edge::ALL.len() + 1, (rank - 1) % Edge::ALL.len());
            to.within(lane.cells(to.shape)[0], Digits::only(first));
            let other_edges = Edge::ALL.into_iter().filter(|&edge| edge != lane.edge());
            let orders: Vec<usize> = other_edges.map(|edge| order_of_rival(to, lane, edge, first)).collect();
            to.tally(orders.iter().map(|&order| (order, Digits::only(LESS), 1)), lower as i32..=lower as i32);
            for &order in orders.iter().filter(|_| !may_tie) {
                to.within(order, Digits::up_to(ORDERS.len()) - Digits::only(EQUAL));
            }
        },
        move |iss| {
            iss.clue("FullRank", rank, lane);
            // ISS lets all clues tie, or none.
            let lets_tie = |rule: &Rule| matches!(rule, Rule::FullRank { may_tie: true, .. });
            if iss.board.has_rule(lets_tie) && !iss.board.rules().contains(&Rule::NoRankTies) {
                iss.at_end("FullRankTies~any");
                if !may_tie {
                    iss.lowered(|to| all_lanes(to.shape).for_each(|other| keep_apart(to, lane, other)));
                }
            }
        },
    )
    .about(Scope::Lane(lane))
}

/// A hidden cell that says how the lane from `edge` that starts with the digit `first` compares with `own`, after
/// their first cells.
fn order_of_rival(to: &mut Lowering, own: Lane, edge: Edge, first: usize) -> usize {
    let shape = to.shape;
    to.hidden(Digits::up_to(ORDERS.len()), |to, order| {
        let rival = copy_of_lane(to, edge, first);
        let pairs: Vec<[usize; 2]> =
            rival.into_iter().zip(&own.cells(shape)[1..]).map(|(theirs, &ours)| [theirs, ours]).collect();
        // The first place at which they differ decides, if there is one.
        let differences =
            (0..pairs.len()).flat_map(|place| [(place, Ordering::Less), (place, Ordering::Greater)]);
        to.either(differences.chain([(pairs.len(), Ordering::Equal)]), |to, (place, outcome)| {
            to.within(order, (1..=ORDERS.len()).filter(|&digit| ORDERS[digit - 1] == outcome).collect());
            to.relate(pairs.get(place).copied(), |theirs, ours| theirs.cmp(&ours) == outcome);
            to.relate(pairs[..place].iter().copied(), |theirs, ours| theirs == ours);
        });
    })
}

/// Hidden cells that hold the rest of the lane from `edge` that starts with the digit `first`.
fn copy_of_lane(to: &mut Lowering, edge: Edge, first: usize) -> Vec<usize> {
    let shape = to.shape;
    let others = shape.digits() - Digits::only(first);
    let copy: Vec<usize> = (1..shape.side()).map(|_| to.hidden(others, |_, _| {})).collect();
    to.either(Lane::along(edge, shape), |to, chosen| {
        for lane in Lane::along(edge, shape) {
            to.within(lane.cells(shape)[0], if lane == chosen { Digits::only(first) } else { others });
        }
        to.relate(chosen.cells(shape)[1..].iter().zip(&copy).map(|(&cell, &twin)| [cell, twin]), |a, b| {
            a == b
        });
    });
    copy
}

pub(super) fn no_ties() -> Declaration<'static> {
    declare(
        "no rank ties",
        has_full_lanes,
        |grid| {
            let mut numbers: Vec<Vec<usize>> =
                all_lanes(grid.board.shape()).map(|lane| grid.read_lane(lane)).collect();
            numbers.sort();
            numbers.windows(2).all(|pair| pair[0] != pair[1])
        },
        |to| {
            let lanes: Vec<Lane> = all_lanes(to.shape).collect();
            for (place, &lane) in lanes.iter().enumerate() {
                for &other in &lanes[..place] {
                    keep_apart(to, lane, other);
                }
            }
        },
        |iss| iss.item("FullRankTies~none", &[]),
    )
    .about(Scope::Puzzle)
}

/// Two lanes differ somewhere. Most need no condition, since two of their cells at one place share a row or a column.
fn keep_apart(to: &mut Lowering, lane: Lane, other: Lane) {
    let side = to.shape.side();
    let pairs = lane.cells(to.shape).into_iter().zip(other.cells(to.shape)).filter(|(a, b)| a != b);
    if lane != other && !pairs.clone().any(|(a, b)| a / side == b / side || a % side == b % side) {
        to.either(pairs, |to, (a, b)| to.distinct(vec![a, b]));
    }
}
