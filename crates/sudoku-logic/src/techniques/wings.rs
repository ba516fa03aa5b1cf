//! Wings: a few cells with few candidates, of which one must hold a certain digit.

use sudoku_core::{Candidate, Digits};

use crate::deduction::Proof;
use crate::scan::{Flow, Scan, Stop};
use crate::{Deduction, Position, Technique};

/// A pivot with `size` candidates, xy or xyz, sees pincers xz and yz. One of the three holds z.
pub(crate) fn pivoted(position: &Position, scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    for pivot in position.cells().filter(|&cell| position.candidates(cell).len() == size) {
        let own = position.candidates(pivot);
        let peers = position.peers(pivot).iter().map(|&peer| (peer, position.candidates(peer)));
        let pincers = peers.filter(|&(_, digits)| digits.len() == 2 && (digits & own).len() == size - 1);
        scan.subsets(pincers, (2, 3), |scan, pincers, digits| {
            let common = position.candidates(pincers[0]) & position.candidates(pincers[1]);
            let Some(digit) = common.single().filter(|_| own | common == digits) else { return Ok(()) };
            let cells = [pincers[0], pincers[1], pivot];
            let victims = position.seen_by(holders(position, &cells, digit), digit);
            let proof = Proof::Wing { pivot, pincers: [pincers[0], pincers[1]], digit };
            scan.offer(
                Deduction::new(position, technique, proof, position.among(cells, digits))
                    .eliminating(victims),
            )
        })?;
    }
    Ok(())
}

/// Two cells xz cannot both be x, as that would leave some house no place for x. One of them holds z.
pub(crate) fn w_wing(position: &Position, scan: &mut Scan) -> Flow {
    let pairs = position.bivalue_cells().into_iter().map(|cell| (cell, position.candidates(cell)));
    scan.subsets(pairs, (2, 2), |scan, cells, digits| {
        let pincers = [cells[0], cells[1]];
        for digit in digits.iter() {
            let Some(bridge) = (digits - Digits::only(digit)).single() else { continue };
            let victims = position.seen_by(pincers.into_iter(), digit);
            if victims.is_empty() || position.sees(cells[0], cells[1]) {
                continue;
            }
            let seen = |spot| pincers.iter().any(|&pincer| position.sees(pincer, spot));
            let emptied = |&house: &usize| {
                position.places(house, bridge).len() > 1 && position.spots(house, bridge).all(seen)
            };
            if let Some(house) = position.houses().find(emptied) {
                let mut pattern = position.among(pincers, digits);
                pattern.extend(position.among(position.spots(house, bridge), Digits::only(bridge)));
                let proof = Proof::WWing { pincers, house, bridge, digit };
                scan.offer(Deduction::new(position, Technique::WWing, proof, pattern).eliminating(victims))?;
            }
        }
        Ok(())
    })
}

/// A wing of `size` cells and as many digits: all but one cell lie in a house and so lack just one of the
/// digits, and the last is a pair xz that sees each of their x. If the pair is x they hold z, so z is in the
/// wing. If the pair also sees each of their z, every digit is in the wing.
pub(crate) fn large(position: &Position, scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    let pairs = position.bivalue_cells();
    if pairs.is_empty() {
        return Ok(());
    }
    for house in position.houses().filter(|&house| position.missing(house).len() >= size) {
        let blanks = position.blanks_in(house).filter(|(_, digits)| digits.len() > 1);
        scan.subsets(blanks, (size - 1, size), |scan, cells, digits| {
            if digits.len() < size {
                return Ok(());
            }
            for &pair in pairs.iter().filter(|&&pair| (position.candidates(pair) - digits).is_empty()) {
                scan.tick()?;
                let own = position.candidates(pair);
                let sees_all =
                    |&digit: &usize| holders(position, cells, digit).all(|cell| position.sees(pair, cell));
                let links: Digits = own.iter().filter(sees_all).collect();
                if links.is_empty() {
                    continue;
                }
                let wing = [cells, &[pair]].concat();
                let certain = if links == own { digits } else { own - links };
                let victims =
                    certain.iter().flat_map(|digit| position.seen_by(holders(position, &wing, digit), digit));
                let victims: Vec<_> = victims.filter(|victim| !wing.contains(&victim.cell())).collect();
                if !victims.is_empty() {
                    let proof = Proof::AlmostLocked { cells: cells.to_vec(), digits, pair, links };
                    let deduction = Deduction::new(position, technique, proof, position.among(wing, digits));
                    scan.offer(deduction.harder_by(obscurity(position, cells)).eliminating(victims))?;
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// The tenths that the scale adds to a large wing: the most where its fullest cell has three candidates.
fn obscurity(position: &Position, cells: &[usize]) -> u8 {
    match (cells.len(), cells.iter().map(|&cell| position.candidates(cell).len()).max()) {
        (3, Some(3)) | (4, Some(2 | 4)) => 1,
        (4, Some(3)) => 2,
        _ => 0,
    }
}

/// Two cells cannot take the two digits of a bivalue cell that sees both. A candidate of the first that goes
/// with no candidate of the second is false.
pub(crate) fn aligned_pair(position: &Position, scan: &mut Scan) -> Flow {
    let mut watchers = vec![Vec::new(); position.cells().len()];
    for pair in position.bivalue_cells() {
        for &peer in position.peers(pair) {
            watchers[peer].push(pair);
        }
    }
    for (a, b) in watched_together(position, &watchers, scan)? {
        scan.tick()?;
        let witnesses = watchers[a].iter().copied().filter(|&pair| position.sees(pair, b));
        let partners = |digit| {
            let emptied =
                witnesses.clone().map(|pair| position.candidates(pair)).filter(|it| it.contains(digit));
            let own = position.candidates(b) & Digits::only(digit);
            let others = emptied.fold(position.candidates(b), |left, digits| left - digits);
            if position.sees(a, b) { others - own } else { others | own }
        };
        let lonely = position.candidates(a).iter().filter(|&digit| partners(digit).is_empty());
        let victims: Vec<_> = lonely.map(|digit| Candidate::new(a, digit)).collect();
        if !victims.is_empty() {
            let pattern = position.among(witnesses.clone().chain([b]), position.shape().digits());
            let proof = Proof::AlignedPair { cells: [a, b], witnesses: witnesses.collect() };
            scan.offer(
                Deduction::new(position, Technique::AlignedPairExclusion, proof, pattern)
                    .eliminating(victims),
            )?;
        }
    }
    Ok(())
}

/// The ordered pairs of undecided cells that share two or more watchers.
fn watched_together(
    position: &Position,
    watchers: &[Vec<usize>],
    scan: &mut Scan,
) -> Result<Vec<(usize, usize)>, Stop> {
    let is_watched = |&cell: &usize| watchers[cell].len() > 1 && position.candidates(cell).len() > 1;
    let cells: Vec<usize> = position.cells().filter(is_watched).collect();
    let mut shared = vec![0_u16; watchers.len()];
    let mut pairs = Vec::new();
    for &a in &cells {
        scan.tick()?;
        shared.fill(0);
        for &watcher in &watchers[a] {
            for &peer in position.peers(watcher) {
                shared[peer] += 1;
            }
        }
        pairs.extend(cells.iter().filter(|&&b| b != a && shared[b] > 1).map(|&b| (a, b)));
    }
    Ok(pairs)
}

/// Those of the cells that can take a digit.
fn holders(position: &Position, cells: &[usize], digit: usize) -> impl Iterator<Item = usize> + Clone {
    cells.iter().copied().filter(move |&cell| position.candidates(cell).contains(digit))
}
