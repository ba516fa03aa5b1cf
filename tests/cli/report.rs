//! `report`: stored formats, comparisons, and the page in a browser.

use serde_json::Value;

use crate::bench::row;
use crate::support::*;

fn fixture() -> String {
    std::fs::read_to_string(path("tests/fixtures/results-v1.json")).unwrap()
}

#[test]
fn version_1_opens_whole() {
    let folder = Folder::new();
    folder.write("run", fixture());
    folder.run("sudoku report run --csv figures --markdown tables");
    assert_eq!(
        folder.read("figures"),
        std::fs::read_to_string(path("tests/fixtures/results-v1.csv")).unwrap()
    );
    assert!(folder.read("tables").contains("| backend | covered |"));
    let mut saved = Vec::new();
    sudoku_bench::Results::parse(fixture().as_bytes()).unwrap().write(&mut saved).unwrap();
    assert_eq!(
        serde_json::from_slice::<Value>(&saved).unwrap(),
        serde_json::from_str::<Value>(&fixture()).unwrap()
    );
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
        assert!(status == 2 && messages.contains(expected) && row(&table, "dlx")[1] == "4", "{messages}");
    }
}

#[test]
fn a_comparison_shows_the_regression_alone() {
    let (folder, mut slower) = (Folder::new(), serde_json::from_str::<Value>(&fixture()).unwrap());
    for measurement in slower["measurements"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .filter(|measurement| measurement["entrant"] == 0)
    {
        measurement["ns"] =
            measurement["ns"].as_array().unwrap().iter().map(|ns| 10 * ns.as_u64().unwrap()).collect();
    }
    folder.write("old", fixture());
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
    folder.run("sudoku bench @* --backend dlx --backend csp --backend sat --external '+</td><script>x()</script>=sudoku solve' --html page --csv figures");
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
        for (const _ of [1, 2]) table.tHead.rows[0].cells[5].click();
        const times = column(5).map(cell => +cell.dataset.key);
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
        assert_eq!(browse(&page, probe, is_dark), format!("csp,dlx,sat|true|5|svg|true|0|0|{colours}"));
    }
}
