//! The tables and plots as LaTeX floats, which need no package but `graphicx`.

use sudoku_chart::Chart;

use super::overview::Notation;
use super::table::{Cell, Table, in_full, plain};
use super::{Report, charts, comparison, notes, overview, tables};
use crate::study::file_stem;

/// `\@nodocument` is `\relax` once a document has begun, which tells an `\input` from a file by itself.
const OPENING: &str = r"% Compile this file by itself, or \input it into a document that uses graphicx (and booktabs, if you like).
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\sudokuend{}
\else
  \documentclass{article}
  \usepackage{graphicx}
  \usepackage[margin=2cm]{geometry}
  \def\sudokuend{\end{document}}
  \begin{document}
\fi
\providecommand{\toprule}{\hline\noalign{\vskip 2pt}}
\providecommand{\midrule}{\noalign{\vskip 1pt}\hline\noalign{\vskip 2pt}}
\providecommand{\bottomrule}{\noalign{\vskip 1pt}\hline}
\providecommand{\sudokufit}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}
";

/// An overview with more sets than this goes on in another table, rather than shrink past reading.
const MOST_SETS: usize = 4;
/// LaTeX holds only so many floats back, so the page is cleared after this many.
const MOST_FLOATS: usize = 12;
/// A note may quote a whole puzzle, which no line could hold.
const LONGEST_WORD: usize = 40;

/// A table or a figure.
struct Float {
    is_table: bool,
    /// What its label is made of.
    name: String,
    caption: String,
    body: String,
}

fn floats(report: &Report) -> Vec<Float> {
    let table = |name: &str, caption: String, table: &Table, notes: &[String]| Float {
        is_table: true,
        name: name.into(),
        caption,
        body: tabular(table, notes),
    };
    let figure = |chart: Chart| Float {
        is_table: false,
        body: sudoku_chart::latex(&chart, escape),
        name: chart.title.clone(),
        caption: chart.title + ".",
    };
    let mut floats = Vec::new();
    if report.summaries.len() > 1 {
        let whole = overview::table(report, Notation::Print);
        let sets: Vec<usize> = (1..whole.headers.len()).collect();
        for part in sets.chunks(MOST_SETS) {
            let caption = format!("{}. {}", overview::HEADING, Notation::Print.reading());
            floats.push(table("overview", caption, &whole.select(&[&[0], part].concat()), &[]));
        }
    }
    floats.extend(charts::scaling(&report.summaries).into_iter().map(figure));
    for summary in &report.summaries {
        let mut notes = notes::of_set(summary);
        for (name, figures, explanation) in tables::of(summary) {
            let caption = format!("{}. {explanation}", tables::heading(report, summary));
            floats.push(table(
                &format!("{name} {}", summary.title),
                caption,
                &figures,
                &std::mem::take(&mut notes),
            ));
        }
        if summary.set.scale.is_none() && !charts::plotted(summary).is_empty() {
            floats.push(figure(charts::cactus(summary)));
        }
    }
    floats.extend(
        report.comparison.iter().map(|changes| table("baseline", comparison::HEADING.into(), changes, &[])),
    );
    floats
}

impl Float {
    /// `labels` are those that earlier floats have taken.
    fn set(&self, labels: &mut Vec<String>) -> String {
        let label = format!("{}:{}", if self.is_table { "tab" } else { "fig" }, file_stem(&self.name));
        let namesakes = labels.iter().filter(|&taken| *taken == label).count();
        let suffix = if namesakes > 0 { format!(":{}", namesakes + 1) } else { String::new() };
        let caption = format!("\\caption{{{}}}\\label{{{label}{suffix}}}\n", escape(&self.caption));
        labels.push(label);
        if self.is_table {
            format!(
                "\n\\begin{{table}}[htbp]\n\\centering\n{caption}\\smallskip\n{}\\end{{table}}\n",
                self.body
            )
        } else {
            format!("\n\\begin{{figure}}[htbp]\n\\centering\n{}{caption}\\end{{figure}}\n", self.body)
        }
    }
}

pub(crate) fn document(report: &Report) -> String {
    let mut labels = Vec::new();
    let floats: Vec<String> = floats(report).iter().map(|float| float.set(&mut labels)).collect();
    let floats: Vec<String> = floats.chunks(MOST_FLOATS).map(<[String]>::concat).collect();
    let method: Vec<String> = notes::method(report).iter().map(|line| escape(line)).collect();
    format!(
        "{OPENING}\n{{\\sloppy\\paragraph{{Method.}}\n{}\\par}}\n{}\n\\sudokuend\n",
        method.join("\n"),
        floats.join("\\clearpage\n")
    )
}

fn tabular(table: &Table, notes: &[String]) -> String {
    let columns: String =
        (0..table.headers.len()).map(|column| if table.is_numeric(column) { 'r' } else { 'l' }).collect();
    let line = |cells: Vec<String>| format!("{} \\\\\n", cells.join(" & "));
    let cell = |cell: &Cell| match cell.text.as_str() {
        "-" => "--".into(),
        text if cell.is_winner => format!("\\textbf{{\\boldmath {}}}", escape(text)),
        text if cell.key.is_some() => escape(&without_prefixes(text)),
        text => escape(text),
    };
    let headers = line(table.headers.iter().map(|header| escape(header)).collect());
    let rows: String = table.rows.iter().map(|row| line(row.iter().map(cell).collect())).collect();
    let notes: String = notes
        .iter()
        .map(|note| format!("\\par{{\\footnotesize\\raggedright {}.\\par}}\n", escape(note)))
        .collect();
    format!(
        "\\sudokufit{{\\begin{{tabular}}{{{columns}}}\n\\toprule\n{headers}\\midrule\n{rows}\\bottomrule\n\
         \\end{{tabular}}}}\n{notes}"
    )
}

/// Figures as a paper prints them: `48,800` for `48.8k`.
fn without_prefixes(figures: &str) -> String {
    let spelt_out = |word: &str| {
        let (prefix, size) =
            [('k', 1e3), ('M', 1e6), ('G', 1e9)].into_iter().find(|it| word.ends_with(it.0))?;
        Some(in_full(word.strip_suffix(prefix)?.parse::<f64>().ok()? * size))
    };
    figures.split(' ').map(|word| spelt_out(word).unwrap_or(word.into())).collect::<Vec<_>>().join(" ")
}

/// Text that LaTeX sets as it is, in its default fonts. A character that they lack is shown by its number.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let mut word_length = 0;
    for character in plain(text).chars() {
        word_length = if character == ' ' { 0 } else { word_length + 1 };
        if word_length > LONGEST_WORD {
            escaped += "\\allowbreak{}";
        }
        match character {
            '#' | '%' | '&' | '_' => escaped += &format!("\\{character}"),
            '<' | '>' | '|' => escaped += &format!("${{{character}}}$"),
            '{' | '}' | '$' => escaped += &format!("$\\{character}$"),
            '\\' => escaped += "$\\backslash$",
            '~' | '^' => escaped += &format!("\\{character}{{}}"),
            '"' => escaped += "\\texttt{\\char34}",
            '×' => escaped += "$\\times$",
            '–' => escaped += "--",
            '†' => escaped += "$^\\dagger$",
            '‡' => escaped += "$^\\ddagger$",
            'µ' => escaped += "$\\mu$",
            // These would be read as an option of the line break before, or join their neighbours in a ligature.
            '[' | ']' | '*' | '`' => escaped += &format!("{{{character}}}"),
            '-' if escaped.ends_with('-') => escaped += "{}-",
            'Ð' | 'ð' | 'Þ' | 'þ' | '÷' | 'Ā'.. | '\u{80}'..'À' => {
                escaped += &format!("(U+{:04X})", u32::from(character));
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
