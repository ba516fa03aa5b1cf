//! What a drawing shows.

use sudoku_core::{Grid, Puzzle, Rule, Shape};
use sudoku_draw::{Drawing, Link, Role, Theme};

fn count(svg: &str, class: &str) -> usize {
    svg.matches(&format!("class=\"{class}\"")).count()
}

#[test]
fn each_rule_leaves_its_mark_and_has_a_style() {
    for (rule, class) in [
        ("Cage~3~R1C1~R1C2", "cage"),
        ("Sum~3_=_2_1~R1C1~R2C2", "sum"),
        ("Diagonal~1", "diagonal"),
        ("Windoku", "shade"),
        ("AllDifferent~R1C1~R5C5", "tint-0"),
        ("Thermo~R1C1~R1C2", "bulb"),
        ("PillArrow~2~R1C1~R1C2~R2C3~R3C3", "arrow"),
        ("DoubleArrow~R1C1~R1C2~R1C3", "double-arrow"),
        ("Lockout~4~R1C1~R1C2~R1C3", "lockout"),
        ("Whisper~R1C1~R1C2", "whisper"),
        ("WhiteDot~R1C1~R1C2", "white"),
        ("BlackDot~R1C1~R1C2", "black"),
        ("GreaterThan~R1C1~R1C2", "sign"),
        ("Quad~R1C1~1~2~3", "ring"),
        ("Indexing~C~R1C1", "column-indexer"),
        ("LittleKiller~5~R9C1", "sign"),
        ("XSum~C1~10~", "ring"),
        ("Sandwich~10~R3", "clue"),
        ("AntiKnight", "legend"),
        ("CountingCircles~R1C1~R2C2", "counting"),
        ("SumLine~10~R1C1~R1C2~R2C2~LOOP", "sum-line"),
        ("Lunchbox~3~R1C1~R1C2~R1C3", "lunchbox"),
        ("ValueIndexing~R1C1~R1C2~R1C3", "value-indexer"),
        ("HiddenSkyscraper~R1~3~", "cage"),
        ("Var~A~~3", "extra"),
        ("NoBoxes.ChaosConstruction.ChaosArrow~R5C5", "sign"),
    ] {
        let svg = Drawing::new(&Puzzle::from_iss(&format!(".{rule}")).unwrap()).to_string();
        assert!(count(&svg, class) > 0 && svg.contains(&format!(" .{class}{{")), "{rule}\n{svg}");
    }
}

#[test]
fn a_cage_is_one_outline_inside_its_cells() {
    let svg = Drawing::new(&Puzzle::from_iss(".Cage~6~R1C1~R1C2~R2C1").unwrap()).to_string();
    let outline = "M107.2 4.8L107.2 51.2L51.2 51.2L51.2 107.2L4.8 107.2L4.8 4.8Z";
    assert!(svg.contains(&format!("class=\"cage\" d=\"{outline}\"")), "{svg}");
}

#[test]
fn overlays_show_what_they_are_given_and_nothing_outside_the_grid() {
    let puzzle: Puzzle = "1.....2..3.....4".parse().unwrap();
    let entered: Grid = "12....2..3.....4".parse().unwrap();
    let svg = Drawing::new(&puzzle)
        .with_digits(&entered)
        .with_cell(2, Role::Pattern)
        .with_cell(16, Role::Pattern)
        .with_candidate(2, 3, Role::Eliminated)
        .with_candidate(2, 0, Role::Eliminated)
        .with_link((2, 3), (3, 3), Link::Weak)
        .with_link((2, 3), (3, 5), Link::Strong)
        .to_string();
    let counts =
        ["given", "entered", "pattern", "eliminated spot", "weak", "strong"].map(|class| count(&svg, class));
    assert_eq!(counts, [4, 1, 1, 1, 1, 0]);
    assert!(svg.contains("prefers-color-scheme"));
    assert!(!Drawing::new(&puzzle).with_theme(Theme::Dark).to_string().contains("prefers-color-scheme"));
}

#[test]
fn a_name_stays_text() {
    let rule = Rule::Relation {
        name: "\"><script>\0".into(),
        pairs: vec![(1, 2)],
        cells: vec![0, 1],
        binds_all: false,
    };
    let puzzle = Puzzle::new(Grid::empty(Shape::CLASSIC)).with_rules([rule]).unwrap();
    let svg = Drawing::new(&puzzle).to_string();
    assert!(svg.contains("&#60;script") && !svg.contains("<script") && !svg.contains('\0'));
}

#[test]
fn a_likelier_digit_is_larger_and_a_certain_one_looks_entered() {
    let puzzle: Puzzle = "1.....2..3.....4".parse().unwrap();
    let solved: Grid = "12....2..3.....4".parse().unwrap();
    let certain = Drawing::new(&puzzle).with_probabilities([(1, 2, 1.0), (0, 3, 1.0), (2, 5, 1.0)]);
    assert_eq!(certain.to_string(), Drawing::new(&puzzle).with_digits(&solved).to_string());
    let unlikely = Drawing::new(&puzzle).with_probabilities([(1, 2, 0.25)]).to_string();
    assert!(count(&unlikely, "candidate") == 1 && unlikely.contains("font-size=\"12.2\">2<"), "{unlikely}");
}

fn drawn(text: &str, solution: &str) -> String {
    let puzzle = Puzzle::from_iss(text).unwrap();
    let digits = Grid::from_line(puzzle.shape(), solution).unwrap_or_else(|_| puzzle.givens().clone());
    Drawing::new(&puzzle).with_digits(&digits).to_string()
}

#[test]
fn a_rule_without_a_picture_is_a_lettered_line_or_area() {
    let svg = drawn(".Pair~MO~_rises~R1C1~R1C2~~R5C5~R5C6.Or.X~R9C1~R9C2.V~R7C7~R7C8.End", "");
    // The key has a sample of each, and its letter.
    assert_eq!([count(&svg, "tag-0 tagged-line"), count(&svg, "tag-1 tagged-outline")], [2 + 1, 1]);
    assert!(svg.contains(">rises<") && svg.contains(">one of several rules<") && svg.contains(">b<"));
}

#[test]
fn clones_that_share_cells_have_one_colour() {
    let clone = |cell: usize, copy: usize| Rule::Clone { cells: vec![cell], copy: vec![copy] };
    let puzzle =
        Puzzle::new(Grid::empty(Shape::CLASSIC)).with_rules([clone(0, 12), clone(40, 52), clone(12, 24)]);
    let svg = Drawing::new(&puzzle.unwrap()).to_string();
    let areas = |line: &str| line.starts_with("<path class=\"tint").then(|| line.matches('Z').count());
    assert_eq!(svg.lines().filter_map(areas).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn a_solution_shows_its_values_its_shading_and_its_regions() {
    assert!(drawn(".Shape~1x2~0-1", "01").contains(">0</text>"));
    let shading = drawn(".Shape~1x2~~Raw.Var~S~~1x2.ConnectedValues~VS~2", "11 12");
    // The second cell is shaded on the board, and among the extra cells.
    assert!(
        shading.contains("class=\"shade\" d=\"M112 0L112 56L56 56L56 0ZM280 0L280 56L224 56L224 0Z\""),
        "{shading}"
    );
    let chaos = drawn(".Shape~4x4.NoBoxes.ChaosConstruction", "1243342143122134 1122112233443344");
    assert_eq!((count(&chaos, "entered"), chaos.matches("<path class=\"tint-").count()), (16, 4));
}

#[test]
fn a_gap_between_grids_shows_nothing() {
    let twins = Puzzle::overlapping(Shape::from_side(4).unwrap(), &[(0, 0), (2, 2)]).unwrap();
    let svg =
        Drawing::new(&twins).with_candidates(twins.candidates()).with_cell(5, Role::Pattern).to_string();
    assert_eq!((count(&svg, "candidate"), count(&svg, "pattern")), (28 * 4, 0));
}
