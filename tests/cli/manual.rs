//! The manual tells the truth: its worked examples print what it shows, and its links lead somewhere.

use std::path::{Path, PathBuf};

use crate::support::path;

fn pages() -> Vec<(PathBuf, String)> {
    let mut files = vec![PathBuf::from(path("README.md"))];
    for folder in ["docs", "docs/formulations"] {
        files.extend(std::fs::read_dir(path(folder)).unwrap().map(|entry| entry.unwrap().path()));
    }
    files.retain(|file| file.extension().is_some_and(|extension| extension == "md"));
    files.into_iter().map(|file| (file.clone(), std::fs::read_to_string(file).unwrap())).collect()
}

/// Whether the printed lines are the shown ones, in which `...` stands for any number of lines.
#[cfg(unix)]
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        Some((line, rest)) => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

#[cfg(unix)]
#[test]
fn each_worked_example_prints_what_is_shown() {
    let mut commands = 0;
    let is_worked = |file: &Path| {
        file.ends_with("README.md")
            || file.ends_with("glossary.md")
            || file.ends_with("setting.md")
            || file.ends_with("variants.md")
            || file.parent().unwrap().ends_with("formulations")
    };
    for (file, text) in pages().into_iter().filter(|(file, _)| is_worked(file)) {
        let folder = crate::support::Folder::new();
        for block in text.split("```console").skip(1) {
            let block = block.split("```").next().unwrap().replace("\\\n", "");
            for example in block.split("\n$ ").skip(1) {
                let lines: Vec<&str> = example.lines().collect();
                let (printed, messages, _) = folder.shell(lines[0]);
                let printed: Vec<&str> = printed.trim_end().lines().map(str::trim_end).collect();
                assert!(
                    matches(&lines[1..], &printed),
                    "{file:?}: {}\n{}\n{messages}",
                    lines[0],
                    printed.join("\n")
                );
                commands += 1;
            }
        }
    }
    assert!(commands > 20);
}

/// What a heading is called in a link.
fn anchor(heading: &str) -> String {
    let kept =
        heading.trim_start_matches('#').trim().chars().filter(|&c| c.is_alphanumeric() || "- ".contains(c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn each_link_within_the_project_leads_somewhere() {
    for (file, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.starts_with("http")) {
            let (name, heading) = target.split_once('#').unwrap_or((target, ""));
            let linked = if name.is_empty() { file.clone() } else { Path::new(&file).with_file_name(name) };
            assert!(linked.exists(), "{file:?} links to {target}");
            if !heading.is_empty() {
                let page = std::fs::read_to_string(linked).unwrap();
                assert!(
                    page.lines().any(|line| line.starts_with('#') && anchor(line) == heading),
                    "{file:?}: {target}"
                );
            }
        }
    }
}

#[test]
fn the_glossary_has_a_position_for_each_technique() {
    let glossary = std::fs::read_to_string(path("docs/glossary.md")).unwrap();
    for technique in sudoku_kit::logic::Technique::all() {
        let (_, entry) = glossary
            .split_once(&format!("- **{technique}**"))
            .unwrap_or_else(|| panic!("no entry for {technique}"));
        let position = entry.split('`').nth(1).unwrap();
        let (printed, ..) = crate::support::sudoku(&format!("hint --technique {technique} {position}"), "");
        assert!(printed.starts_with(technique.name()), "{technique}: {printed}");
    }
}

#[test]
fn the_rule_of_one_s_own_is_the_kit_s_tested_example() {
    let manual = std::fs::read_to_string(path("docs/variants.md")).unwrap();
    let front_page = std::fs::read_to_string(path("crates/sudoku-kit/src/lib.rs")).unwrap();
    let example = manual.split("```").find(|block| block.contains("Rule::from_steps(")).unwrap();
    for line in example.lines().skip(1) {
        assert!(front_page.contains(format!("//! {line}").trim_end()), "{line}");
    }
}
