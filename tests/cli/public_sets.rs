//! Known answers on the public sets, which are in the folder that `SUDOKU_SHARED` names.

use std::path::PathBuf;

use sudoku_core::{Budget, Grid, Puzzle, Rng, Symmetry};
use sudoku_formats::{Format, Hints, Reader, Symbols};

use crate::support::*;

fn shared(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("SUDOKU_SHARED").expect("SUDOKU_SHARED is set")).join(name)
}

fn read(name: &str) -> String {
    std::fs::read_to_string(shared(name)).unwrap()
}

/// The counts that a file of `puzzle:count` lines states.
fn counts(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(':').nth(1).unwrap())
}

#[test]
#[ignore = "needs the public sets"]
fn the_known_counts() {
    let text = read("datasets/counts.txt") + &read("formats/awkward.txt");
    for (backend, limit) in ["simd", "csp", "dlx", "sat", "sat:presolve=probing"]
        .map(|spec| (spec, 1000))
        .into_iter()
        .chain([("milp", 10)])
    {
        let capped = |count: &str| {
            if count.parse::<u32>().is_ok_and(|count| count < limit) {
                format!("{count}\n")
            } else {
                format!("{limit}+\n")
            }
        };
        assert_eq!(
            sudoku(&format!("count --backend {backend} --limit {limit}"), &text).0,
            counts(&text).map(capped).collect::<String>(),
            "{backend}"
        );
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs the public sets"]
fn every_set_is_solved_and_counted() {
    let sets = [
        ("17-clue", 49158, "1"),
        ("top1465", 1465, "1"),
        ("hardest-11plus", 48766, "1"),
        ("hardest-1106", 375, "1"),
        ("serg", 10000, "2+"),
        ("16x16-45", 100, ""),
        ("25x25-45", 100, ""),
    ];
    for (name, size, count) in sets {
        let file = shared(&format!("datasets/{name}.txt"));
        let checked = Folder::new().run(&format!("sudoku solve {file:?} | sudoku verify {file:?} -"));
        assert!(checked == "ok\n".repeat(size), "{name}");
        assert!(
            count.is_empty()
                || Folder::new().run(&format!("sudoku count --limit 2 {file:?}"))
                    == format!("{count}\n").repeat(size),
            "{name}"
        );
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs the public sets"]
fn every_format_gives_its_expected_solutions() {
    let expectations: Vec<PathBuf> =
        std::fs::read_dir(shared("formats/expected")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(expectations.len() >= 20);
    for expectation in expectations {
        let (folder, file) = (Folder::new(), shared("formats").join(expectation.file_stem().unwrap()));
        let (solutions, expected) =
            (folder.run(&format!("sudoku solve {file:?}")), std::fs::read_to_string(expectation).unwrap());
        assert!(solutions == expected || expected == "several\n", "{file:?}");
        assert_eq!(
            folder.run(&format!("sudoku solve {file:?} | sudoku verify {file:?} -")),
            "ok\n".repeat(expected.lines().count())
        );
        assert_eq!(
            folder.run(&format!("gzip < {file:?} | sudoku convert --to grid | sudoku solve")),
            solutions,
            "{file:?}"
        );
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs the public sets"]
fn every_report_gives_its_answer_or_is_refused() {
    let files = std::fs::read_dir(shared("reports")).unwrap().map(|entry| entry.unwrap().path());
    let expectations: Vec<PathBuf> = files.filter(|file| file.extension() == Some("out".as_ref())).collect();
    assert!(expectations.len() >= 27);
    for expectation in expectations {
        let file = expectation.with_extension("");
        let (out, messages, status) = Folder::new().shell(&format!("sudoku solve {file:?}"));
        match std::fs::read_to_string(expectation).unwrap().as_str() {
            "refuse\n" => {
                assert!(
                    out.lines().all(|line| ["invalid", "unsupported"].contains(&line)),
                    "{file:?}: {out}"
                );
                assert_eq!((messages.lines().count(), status), (1, 2), "{file:?}: {messages}");
            }
            "several\n" => assert_eq!(
                Folder::new().run(&format!("sudoku solve {file:?} | sudoku verify {file:?} -")),
                "ok\n"
            ),
            expected => assert_eq!((out.as_str(), messages.as_str(), status), (expected, "", 0), "{file:?}"),
        }
    }
}

#[test]
#[ignore = "needs the public sets"]
fn every_variant_is_read_and_accepts_its_solution_in_every_format() {
    let puzzles = |text: &str| -> Vec<Puzzle> {
        Reader::new(text.as_bytes(), Hints::default().with_variants())
            .map(|entry| entry.unwrap().into_puzzle())
            .collect()
    };
    assert_eq!(puzzles(&read("variants/beyond.txt")).len(), 4);
    for name in [
        "killers.txt",
        "killers-hardest.txt",
        "hard-lines.txt",
        "mixed.txt",
        "setters.txt",
        "planted.txt",
        "planted.jsonl",
    ] {
        let (read, answers) =
            (puzzles(&read(&format!("variants/{name}"))), read(&format!("variants/{name}.out")));
        assert_eq!(read.len(), answers.lines().count(), "{name}");
        for (puzzle, answer) in read.iter().zip(answers.lines()) {
            let digits = answer
                .split_once(' ')
                .map(|(_, solution)| solution.chars().map(|digit| digit.to_digit(36).unwrap() as usize));
            for format in [Format::Json, Format::Iss, Format::FPuzzlesLink] {
                let Ok(text) = format.write(puzzle, Symbols::default()) else { continue };
                let back = puzzles(&text).remove(0);
                assert!(format != Format::Json || back == *puzzle, "{name}: {puzzle}");
                if let Some(digits) = digits.clone() {
                    assert_eq!(
                        back.verify(&Grid::from_values(back.shape(), digits).unwrap()),
                        Ok(()),
                        "{name}: {text}"
                    );
                }
            }
        }
    }
}

#[test]
#[ignore = "needs the public sets"]
fn the_tensor_network_gives_the_known_counts() {
    let text = read("datasets/counts.txt");
    let expected: String = counts(&text).map(|count| format!("{count}\n")).collect();
    let found = sudoku("count --backend tensor --limit none", &text).0;
    assert_eq!(found, expected);
    assert_eq!(found.lines().map(|count| count.parse::<u32>().unwrap()).sum::<u32>(), 5260);
}

/// Each backend's promised share of shuffled puzzles. A limit on steps stands in for a second of time.
#[test]
#[ignore = "needs the public sets"]
fn the_solve_rates() {
    for (spec, set, steps, sample, least) in [
        ("coloring", "top1465", 1_000_000, 1000, 990),
        ("anneal", "top1465", 30_000_000, 60, 57),
        ("anneal", "17-clue", 30_000_000, 40, 34),
        ("gradient", "top1465", 100_000, 100, 95),
        ("gradient", "17-clue", 100_000, 100, 95),
        ("scf", "top1465", 100_000, 100, 85),
        ("scf", "17-clue", 100_000, 100, 95),
        ("tensor", "hardest-11plus", 4_000_000, 200, 200),
        ("csp:restarts=on", "16x16-45", 100_000, 100, 100),
    ] {
        let file = std::fs::File::open(shared(&format!("datasets/{set}.txt"))).unwrap();
        let mut puzzles: Vec<Puzzle> =
            Reader::new(file, Hints::default()).map(|entry| entry.unwrap().into_puzzle()).collect();
        let mut rng = Rng::new(1);
        rng.shuffle(&mut puzzles);
        let mut solver =
            sudoku_solvers::solver(spec).unwrap().with_budget(Budget::unlimited().with_steps(steps));
        let shuffled =
            puzzles[..sample].iter().map(|puzzle| Symmetry::random(puzzle.shape(), &mut rng).apply(puzzle));
        let is_solved = |puzzle: &Puzzle| {
            solver.solve(puzzle).unwrap().solution().inspect(|grid| puzzle.verify(grid).unwrap()).is_some()
        };
        let solved = shuffled.filter(is_solved).count();
        assert!(solved >= least, "{spec} solved {solved} of {sample} in {set}");
    }
}

#[test]
#[ignore = "needs the public sets"]
fn every_sudokumaker_link_has_its_saved_grid_as_its_one_solution() {
    let file = shared("variants/sudokumaker.txt");
    assert_eq!(Folder::new().run(&format!("sudoku solve {file:?}")), read("variants/sudokumaker.txt.out"));
    assert!(Folder::new().run(&format!("sudoku count {file:?}")).lines().all(|count| count == "1"));
}

#[test]
#[ignore = "needs the public sets"]
fn the_whole_language_is_read_drawn_and_stored_exactly() {
    let puzzles = |text: &str| -> Vec<Puzzle> {
        let reader = Reader::new(text.as_bytes(), Hints::default().with_variants());
        reader.map(|entry| entry.unwrap().into_puzzle()).collect()
    };
    for name in ["variants/published.txt", "variants/slow.txt"] {
        let read_ones = puzzles(&read(name));
        assert_eq!(read_ones.len(), read(&format!("{name}.out")).lines().count(), "{name}");
        for puzzle in read_ones {
            let write = |format: Format| format.write(&puzzle, Symbols::default()).unwrap();
            assert!(write(Format::Svg).ends_with("</svg>\n"));
            assert_eq!(puzzles(&write(Format::Iss))[0].shape(), puzzle.shape());
            assert_eq!(puzzles(&write(Format::Json)), [puzzle]);
        }
    }
}

#[test]
#[ignore = "needs the public sets"]
fn each_layout_of_a_samurai_is_solved() {
    for (layout, flag) in [("picture", ""), ("dashes", " --rule samurai"), ("five-lines", " --rule samurai")]
    {
        let name = format!("variants/samurai-{layout}.txt");
        assert_eq!(sudoku(&format!("solve{flag}"), &read(&name)).0, read(&format!("{name}.out")), "{layout}");
    }
}
