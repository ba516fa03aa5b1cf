//! Puzzles as arrays of numbers: printed as floats, one-hot, or in NumPy's files.

use sudoku_core::conformance::planted;
use sudoku_core::{Puzzle, Rng, Shape};
use sudoku_formats::{Hints, Reader};

fn sample(side: usize, seed: u64) -> Puzzle {
    planted(Shape::from_side(side).unwrap(), 0.45, &mut Rng::new(seed)).0
}

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Puzzle, String>> {
    let items = Reader::new(bytes.as_ref(), Hints::default());
    items.map(|item| item.map(|entry| entry.into_puzzle()).map_err(|error| error.to_string())).collect()
}

fn digits(puzzle: &Puzzle) -> Vec<usize> {
    puzzle.givens().values().collect()
}

/// The bits of a classic puzzle, with the digit as the last axis or as the first.
fn one_hot(puzzle: &Puzzle, is_digit_last: bool) -> Vec<usize> {
    let bit = |index: usize| {
        let (cell, digit) = if is_digit_last { (index / 9, index % 9) } else { (index % 81, index / 81) };
        usize::from(puzzle.givens().get(cell) == Some(digit + 1))
    };
    (0..729).map(bit).collect()
}

#[test]
fn whole_numbers_may_be_printed_as_floats() {
    for puzzle in [sample(4, 1), sample(9, 1), sample(12, 1)] {
        let rows = |cell: &dyn Fn(usize) -> String, between: &str| -> Vec<String> {
            let cells: Vec<String> = digits(&puzzle).into_iter().map(cell).collect();
            cells.chunks(puzzle.shape().side()).map(|row| row.join(between)).collect()
        };
        let scientific = |digit: usize| format!("{:.18e}", digit as f64).replace('e', "e+0");
        for text in [
            format!("array([[{}]])", rows(&|digit| format!("{digit}."), ", ").join("],\n       [")),
            format!(
                "tensor([[{}]], device='cuda:0')",
                rows(&|digit| format!("{digit}."), ", ").join("],\n [")
            ),
            format!("[[{}]]", rows(&|digit| format!("{digit:2}."), " ").join("]\n [")),
            rows(&scientific, " ").join("\n"),
            rows(&scientific, ",").join("\n"),
            rows(&|digit| format!("{digit}.00"), "\t").join("\n"),
        ] {
            assert_eq!(read(&text), [Ok(puzzle.clone())], "{text}");
        }
    }
    assert!(read("[[1.5, 0., 0., 0.], [0., 0., 2., 0.], [0., 3., 0., 0.], [0., 0., 0., 4.]]")[0].is_err());
}

#[test]
fn a_cube_of_bits_is_one_puzzle() {
    let puzzle = sample(9, 2);
    let json = |bits: &[usize]| {
        format!("{:?}", bits.chunks(81).map(|layer| layer.chunks(9).collect()).collect::<Vec<Vec<_>>>())
    };
    for is_digit_last in [true, false] {
        let text = json(&one_hot(&puzzle, is_digit_last));
        assert_eq!(read(&text), [Ok(puzzle.clone())]);
        assert_eq!(read(text.replace(',', "")), [Ok(puzzle.clone())]);
        assert_eq!(
            read(format!("{{\"puzzles\": [{text}, {text}]}}")),
            [Ok(puzzle.clone()), Ok(puzzle.clone())]
        );
    }
    assert!(matches!(read(json(&one_hot(&puzzle, true)).replacen('0', "null", 1))[..], [Err(_)]));
    assert!(matches!(&read(json(&[1; 729]))[..], [Err(message)] if message.contains("not one-hot")));
}

#[cfg(feature = "npy")]
mod npy {
    use super::*;

    fn file(kind: &str, shape: &str, data: impl IntoIterator<Item = u8>) -> Vec<u8> {
        let header = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape}), }}\n");
        [
            b"\x93NUMPY\x01\x00",
            &(header.len() as u16).to_le_bytes()[..],
            header.as_bytes(),
            &Vec::from_iter(data),
        ]
        .concat()
    }

    fn bytes(shape: &str, numbers: &[usize]) -> Vec<u8> {
        file("|u1", shape, numbers.iter().map(|&number| number as u8))
    }

    #[test]
    fn every_shape_and_type_of_number_is_read() {
        let puzzles: Vec<Puzzle> = (0..9).map(|seed| sample(9, seed)).collect();
        let expected: Vec<_> = puzzles.iter().cloned().map(Ok).collect();
        let all: Vec<usize> = puzzles.iter().flat_map(digits).collect();
        for shape in ["9, 81", "9, 9, 9", "9, 1, 9, 9"] {
            assert_eq!(read(bytes(shape, &all)), expected, "{shape}");
        }
        assert_eq!(
            read(file(">i4", "9, 81", all.iter().flat_map(|&digit| (digit as i32).to_be_bytes()))),
            expected
        );
        assert_eq!(
            read(file("<f4", "9, 81", all.iter().flat_map(|&digit| (digit as f32).to_le_bytes()))),
            expected
        );
        assert_eq!(read(bytes("81,", &all[..81])), expected[..1]);
        assert_eq!(read(bytes("9, 9", &all[..81])), expected[..1]);
        let bits: Vec<usize> = puzzles.iter().flat_map(|puzzle| one_hot(puzzle, true)).collect();
        assert_eq!(read(bytes("9, 9, 9, 9", &bits)), expected);
        assert_eq!(read(bytes("2000, 81", &all[..81].repeat(2000))).len(), 2000);
    }

    #[test]
    fn a_fault_names_its_cause_and_costs_no_other_puzzle() {
        let sound = digits(&sample(9, 1));
        let tokens: Vec<usize> = sound.iter().map(|digit| digit + 1).collect();
        for (file, cause) in [
            (bytes("2, 81", &[&sound[..], &tokens].concat()), "2:1: these look like tokens"),
            (bytes("2, 81", &[&sound[..], &[200; 81]].concat()), "200 is neither"),
            (bytes("2, 81", &sound), "cut short"),
        ] {
            let items = read(file);
            assert!(matches!(&items[..], [Ok(_), Err(message)] if message.contains(cause)), "{items:?}");
        }
        for (file, cause) in [
            (bytes("3, 27", &sound), "[3, 27]"),
            (file("|O", "81,", []), "no plain array"),
            (bytes("99999999999, 99999999999", &[]), "no plain array"),
        ] {
            let items = read(file);
            assert!(matches!(&items[..], [Err(message)] if message.contains(cause)), "{items:?}");
        }
    }
}
