//! `report`: stored formats, comparisons, and the page in a browser.
#![cfg(unix)]

use serde_json::Value;

use crate::bench::row;
use crate::support::*;

fn stored(name: &str) -> String {
    std::fs::read_to_string(path(&format!("tests/fixtures/results-{name}"))).unwrap()
}

fn fixture() -> String {
    stored("v1.json")
}

#[test]
fn every_version_opens_whole() {
    for version in ["v1", "v2", "v3"] {
        let folder = Folder::new();
        let json = stored(&format!("{version}.json"));
        folder.write("run", &json);
        folder.run("sudoku report run --csv figures --markdown tables");
        let (now, then) = (folder.read("figures"), stored(&format!("{version}.csv")));
        assert_eq!(now.lines().count(), then.lines().count());
        for (now, then) in now.lines().zip(then.lines()) {
            // Later releases may add columns at the end.
            assert!(format!("{now},").starts_with(&format!("{then},")), "{now}\n{then}");
        }
        assert!(folder.read("tables").contains("| backend | covered |"));
        let mut saved = Vec::new();
        sudoku_bench::Results::parse(json.as_bytes()).unwrap().write(&mut saved).unwrap();
        assert_eq!(
            serde_json::from_slice::<Value>(&saved).unwrap(),
            serde_json::from_str::<Value>(&json).unwrap()
        );
    }
}

#[test]
fn a_table_shows_only_what_was_measured() {
    let folder = Folder::new();
    folder.write("run", fixture());
    let table = folder.run("sudoku report run");
    assert_eq!(
        [row(&table, "simd"), row(&table, "dlx")],
        [["simd", "*5.5µs?", "-"], ["dlx", "9.3?", "8.4!"]]
    );
    let table = table.split_once("six.txt: ").unwrap().1;
    // Four puzzles have no interval and no tail, and this batch was all start-up.
    assert_eq!(row(table, "dlx")[9..11], ["9.26", "-"]);
    assert_eq!(row(table, "other")[6..9], ["-"; 3]);
    assert!(table.contains("other: no time, since no batch was long enough"));
    // Two of these four timed out, and count neither as latencies nor for steps.
    let large = table.split_once("16x16: ").unwrap().1;
    assert!(
        row(large, "dlx")[6].starts_with('>') && row(large, "backtrack").ends_with(&["-", "-"]),
        "{large}"
    );
    assert_eq!(
        row(large.split_once("one at a time").unwrap().1, "dlx")[1..7],
        ["8.03", "ms", "-", "-", ">30", "ms"]
    );
}

#[test]
fn a_paper_gets_cells_that_it_can_print() {
    let folder = Folder::new();
    folder.write("run", fixture());
    folder.run("sudoku report run --latex paper --markdown page");
    let paper = folder.read("paper");
    assert!(paper.contains(r"dlx & 9.3$\times$$^\ddagger$ & 8.4$\times$$^\dagger$"), "{paper}");
    assert!(paper.contains("& 182,000 &") && paper.contains("& 19,700 &"), "{paper}");
    assert!(folder.read("page").contains("| simd | **5.5 µs‡** | - |"));
}

#[test]
fn a_rank_that_the_times_do_not_explain_is_given_its_reason() {
    let mut saved: Value = serde_json::from_str(&fixture()).unwrap();
    // `simd` is the quickest on the first set, and now gives up on one puzzle.
    let is_its_single =
        |measurement: &&mut Value| measurement["entrant"] == 1 && measurement["kind"] == "single";
    saved["measurements"].as_array_mut().unwrap().iter_mut().find(is_its_single).unwrap()["outcomes"][0] =
        "gave_up".into();
    let folder = Folder::new();
    folder.write("run", saved.to_string());
    let table = folder.run("sudoku report run");
    assert!(table.contains("simd shows less time than backtrack but ranks lower: its 1 unsolved"), "{table}");
}

#[test]
fn a_damaged_journal_is_named_and_an_endless_file_refused() {
    let folder = Folder::new();
    folder.write("run", fixture().replacen("\"finished\":true", "\"finished\":false", 1));
    folder.write("run.partial", "damaged");
    assert!(folder.shell("sudoku report run").1.contains("using the older figures in run"));
    assert!(folder.shell("sudoku report /dev/zero").1.contains("not whole benchmark results"));
}

#[test]
#[ignore = "reads 260 MiB"]
fn results_past_256_mib_are_read() {
    let folder = Folder::new();
    folder.write("run", fixture());
    let table =
        folder.run("(head -c 272629760 /dev/zero | tr '\\0' ' '; cat run) | sudoku report /dev/stdin");
    assert!(table.contains("six.txt"));
}

#[test]
fn damaged_results_are_refused_with_the_cause() {
    for (text, expected) in [
        (fixture().replacen("\"version\":1", "\"version\":99", 1), "version 99"),
        (fixture()[..500].into(), "line 1"),
        (fixture().replacen("\"entrant\":0", "\"entrant\":70", 1), "does not fit the plan"),
        (String::new(), "not whole benchmark results"),
    ] {
        let folder = Folder::new();
        folder.write("bad", text);
        folder.write("good", fixture());
        let (table, messages, status) = folder.shell("sudoku report bad good");
        assert!(
            status == 2 && messages.contains(expected) && table.contains("six.txt: 4 of 6"),
            "{messages}"
        );
    }
}

#[test]
fn a_comparison_shows_the_regression_alone() {
    let (folder, mut slower) = (Folder::new(), serde_json::from_str::<Value>(&stored("v2.json")).unwrap());
    for measurement in slower["measurements"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .filter(|measurement| measurement["entrant"] == 0)
    {
        measurement["ns"] =
            measurement["ns"].as_array().unwrap().iter().map(|ns| 10 * ns.as_u64().unwrap()).collect();
    }
    folder.write("old", stored("v2.json"));
    folder.write("new", slower.to_string());
    let table = folder.run("sudoku report new --baseline old");
    let flagged: Vec<&str> = table.lines().filter(|line| line.ends_with("regression: slower")).collect();
    assert!(
        !flagged.is_empty() && flagged.iter().all(|line| line.contains(" dlx ") && line.contains(" 10 ")),
        "{table}"
    );
}

const HOSTILE: &str = "@<img src onerror=document.title='owned'>";

fn hostile_report() -> Folder {
    let folder = Folder::new();
    folder.write(HOSTILE, set("medium")[..20].join("\n"));
    folder.run("sudoku bench @* --backend dlx --backend csp --backend sat --external '+</td><script>x()</script>=sudoku solve' --timeout 60s --html page --csv figures --latex tables.tex");
    folder
}

#[test]
fn names_stay_text() {
    let folder = hostile_report();
    let (page, figures) = (folder.read("page"), folder.read("figures"));
    assert!(!page.contains("<img") && !page.contains("<script>x") && page.contains("&lt;img"));
    assert!(
        figures.lines().skip(1).all(|line| line.starts_with("'@")) && figures.contains(",'+</td>"),
        "{figures}"
    );
}

#[test]
#[ignore = "needs chromium"]
fn the_page_works_offline_in_a_browser() {
    let page = hostile_report().read("page");
    let probe = r#"(async () => {
        const table = document.querySelector("table"), column = at => [...table.tBodies[0].rows].map(row => row.cells[at]);
        table.tHead.rows[0].cells[0].querySelector("button").click();
        const names = column(0).map(cell => cell.textContent.slice(0, 3));
        for (const _ of [1, 2]) table.tHead.rows[0].cells[1].click();
        const times = column(1).map(cell => +cell.dataset.key);
        const saved = await (await fetch(document.querySelector("figure a").href)).text();
        const picture = new DOMParser().parseFromString(saved, "image/svg+xml").documentElement;
        document.title = [
            names.slice(1), times.every((time, at) => !at || time <= times[at - 1]), document.querySelectorAll("svg").length,
            picture.tagName, picture.textContent.includes("virtual best"), document.images.length,
            performance.getEntriesByType("resource").filter(entry => !entry.name.startsWith("blob:")).length,
            getComputedStyle(document.body).backgroundColor, getComputedStyle(document.querySelector("svg text")).fill,
        ].join("|");
    })()"#;
    for (is_dark, colours) in
        [(false, "rgb(255, 255, 255)|rgb(28, 33, 40)"), (true, "rgb(20, 24, 29)|rgb(221, 227, 234)")]
    {
        assert_eq!(browse(&page, probe, is_dark), format!("csp,dlx,sat|true|7|svg|true|0|0|{colours}"));
    }
}

#[test]
#[ignore = "needs chromium"]
fn sixteen_entrants_fit_a_desktop_and_a_phone() {
    let folder = Folder::new();
    let sweep = "csp:var=first|mrv-random,val=ascending|lcv,hidden-singles=on|off,naked-sets=off|triples";
    folder.run(&format!(
        "sudoku bench easy medium --scale size --sizes 4,6 --sample 3 --rounds 1 -b '{sweep}' --html page"
    ));
    // A frame has a width of its own, which a headless window cannot go down to.
    let probe = r#"
        const source = document.documentElement.outerHTML.replace(/<script>[^]*<\/script>/, ""), found = [];
        for (const width of [1200, 375]) {
            const frame = Object.assign(document.createElement("iframe"), { width, srcdoc: source });
            frame.onload = () => {
                const page = frame.contentDocument, overview = page.querySelector(".overview .scroll");
                const shown = [...page.querySelectorAll("svg text")].filter(text => text.getBoundingClientRect().width);
                const clipped = shown.filter(text => {
                    const own = text.getBoundingClientRect(), all = text.closest("svg").getBoundingClientRect();
                    return own.left < all.left || own.right > all.right || own.top < all.top || own.bottom > all.bottom;
                });
                const verdicts = [...page.querySelectorAll("th")].filter(header => /^(time.puzzle|ratio|PAR-2)$/.test(header.textContent));
                const hidden = verdicts.filter(header => header.getBoundingClientRect().right > width);
                found.push([shown.length > 500 && verdicts.length > 0, clipped.length + hidden.length, page.documentElement.scrollWidth <= width, overview.scrollWidth <= overview.clientWidth]);
                document.title = found.join("|");
            };
            document.body.append(frame);
        }"#;
    assert_eq!(browse(&folder.read("page"), probe, false), "true,0,true,true|true,0,true,true");
}

#[test]
#[ignore = "needs pdflatex"]
fn the_latex_compiles_alone_and_inside_a_paper() {
    let folder = hostile_report();
    folder.run(r#"sudoku bench easy --scale givens --size 4 --sample 2 --rounds 1 -b '[a_#$%&{\^~"é数}=dlx' -b '*=csp' --latex many.tex"#);
    folder.write("paper.tex", r"\documentclass{article}\usepackage{graphicx}\begin{document}\input{tables}\input{many}\ref{tab:overview}\ref{fig:cactus-plot-easy}\typeout{went on}\end{document}");
    for file in ["tables", "many", "paper"] {
        let log =
            folder.run(&format!("pdflatex -no-shell-escape -halt-on-error -interaction nonstopmode {file}"));
        assert!(log.contains("Output written") && log.contains("went on") == (file == "paper"), "{log}");
    }
    let labels = folder.read("paper.aux");
    assert!(labels.contains("{tab:overview}") && labels.contains("{fig:cactus-plot-easy}"), "{labels}");
}
