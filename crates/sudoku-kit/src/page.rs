//! A self-contained page that steps through an explanation.

use std::collections::HashMap;

use serde_json::{Value, json};
use sudoku_draw::Drawing;

use crate::step::draw_position;
use crate::{Answer, Status, Walkthrough};

impl Walkthrough {
    /// A page that steps through it, with each pattern marked and each chain drawn. It needs no other file.
    pub fn to_html(&self) -> String {
        let puzzle = &self.subject.puzzle;
        let mut film = Film::default();
        let mut steps = Vec::new();
        self.replay(|_, step| {
            film.add(step.drawing());
            steps.push(step.json());
        });
        let end = self.explanation.as_ref().map_or(&self.start, |explanation| explanation.position());
        film.add(draw_position(puzzle, end));

        let data = json!({
            "side": puzzle.shape().side(),
            "rows": puzzle.shape().rows(),
            "columns": puzzle.shape().columns(),
            "steps": Value::Array(steps),
            "ending": self.summary(),
            "lines": film.lines,
            "frames": film.frames,
        });
        // Inside a script element, these could start its closing tag or a comment.
        let data = data.to_string().replace("</", "<\\/").replace("<!", "\\u003c!");
        include_str!("page.html").replacen("DATA", &data, 1)
    }

    fn summary(&self) -> String {
        let count = self.deductions().len();
        let steps = format!("{count} step{}", if count == 1 { "" } else { "s" });
        match self.status() {
            Status::Solved => format!("Solved in {steps}."),
            Status::Unsolvable if count == 0 => "There is no solution.".into(),
            Status::Unsolvable => format!("After {steps} it is plain that there is no solution."),
            Status::Unknown(reason) => format!("After {steps}, {reason}."),
            _ => format!("After {steps}, no technique applies."),
        }
    }
}

/// Drawings that have most of their lines of SVG in common, with each line kept once.
#[derive(Default)]
struct Film {
    lines: Vec<String>,
    numbers: HashMap<String, usize>,
    /// Each drawing as runs of lines, from a first up to an end.
    frames: Vec<Vec<[usize; 2]>>,
}

impl Film {
    fn add(&mut self, drawing: Drawing) {
        let mut runs: Vec<[usize; 2]> = Vec::new();
        for line in drawing.to_string().lines() {
            let number = self.number(line);
            match runs.last_mut() {
                Some([_, end]) if *end == number => *end += 1,
                _ => runs.push([number, number + 1]),
            }
        }
        self.frames.push(runs);
    }

    fn number(&mut self, line: &str) -> usize {
        if let Some(&number) = self.numbers.get(line) {
            return number;
        }
        self.numbers.insert(line.into(), self.lines.len());
        self.lines.push(line.into());
        self.lines.len() - 1
    }
}

#[cfg(test)]
mod tests {
    use crate::{Kit, read};

    #[test]
    fn a_chain_has_its_links_and_its_true_and_false_nodes() {
        let marks =
            ["strong", "weak", "true spot", "false spot"].map(|class| format!(r#"class=\"{class}\""#));
        let page = |text: &str| Kit::new().explain(&read(text).unwrap()).unwrap().to_html();
        let chained =
            page("3......29..8...6......6..8...4.8.3..7......9.6.24...1.14...8..3...6....5...7.924.");
        let singles = page("1.....2..3.....4");
        for mark in marks {
            assert!(chained.contains(&mark) && !singles.contains(&mark), "{mark}");
        }
    }
}
