//! The self-contained page.

use sudoku_chart::Chart;

use super::overview::Notation;
use super::row::Row;
use super::summary::Summary;
use super::table::{Table, plain};
use super::{Report, charts, comparison, notes, overview, tables};
use crate::study::file_stem;

/// The scatter plots pair this many of the fastest backends with each other, and the rest with the fastest.
const FULLY_PAIRED: usize = 4;

/// Widths and heights in pixels. A wide chart is also drawn narrow, since on a phone its text would shrink.
const WIDE: (u32, u32) = (900, 420);
const NARROW: (u32, u32) = (360, 320);

pub(crate) fn page(report: &Report) -> String {
    let mut body = String::new();
    if report.summaries.len() > 1 {
        let table = table(&overview::table(report, Notation::Terse));
        body += &format!(
            "<h2>{}</h2><div class=\"overview\">{table}</div><p>{}</p>",
            overview::HEADING,
            Notation::Terse.reading()
        );
    }
    body += &list(&notes::method(report));
    if let Some(changes) = &report.comparison {
        body += &format!("<h2>{}</h2>{}", comparison::HEADING, table(&verdict_first(changes)));
    }
    let scaling: String =
        charts::scaling(&report.summaries).into_iter().map(|chart| figure(chart, &[WIDE, NARROW])).collect();
    if !scaling.is_empty() {
        body += &format!("<h2>Scaling</h2>{scaling}");
    }
    body.extend(report.summaries.iter().map(|summary| section(report, summary)));
    let (start, end) =
        include_str!("page.html").split_once("<!--report-->").expect("the template has its slot");
    [start, &body, end].concat()
}

fn section(report: &Report, summary: &Summary) -> String {
    let mut html = format!("<h2>{}</h2>", escape(&tables::heading(report, summary)));
    for (_, figures, explanation) in tables::of(summary) {
        html += &format!("<p>{explanation}</p>{}", table(&verdict_first(&figures)));
    }
    html += &list(&notes::of_set(summary));
    let work = tables::work(summary);
    if !work.rows.is_empty() {
        html += &table(&work);
    }
    let plotted = charts::plotted(summary);
    // A point of a scaling study is one of many, and its curves are above.
    if plotted.is_empty() || summary.set.scale.is_some() {
        return html;
    }
    html += &figure(charts::cactus(summary), &[WIDE, NARROW]);
    let timed: Vec<&Row> =
        plotted.into_iter().filter(|row| row.has_latencies() && row.solved() > 0).collect();
    if !timed.is_empty() {
        html += &figure(charts::distribution(summary, &timed), &[WIDE, NARROW]);
    }
    if timed.len() > 1 {
        html += "<h3>Backend against backend: a scatter of single puzzles</h3><div class=\"pairs\">";
        for (place, up) in timed.iter().enumerate() {
            for across in &timed[..if place < FULLY_PAIRED { place } else { 1 }] {
                html += &figure(charts::scatter(across, up), &[NARROW]);
            }
        }
        html += "</div>";
    }
    html
}

/// A phone shows only a table's first few columns, so those that rank the entrants come right after the names.
fn verdict_first(table: &Table) -> Table {
    const FIRST: [&str; 6] = ["backend", "time/puzzle", "ratio", "95% interval", "median PAR-2", "PAR-2"];
    let is_first = |&column: &usize| column == 0 || FIRST.contains(&table.headers[column].as_str());
    let (first, rest): (Vec<usize>, Vec<usize>) = (0..table.headers.len()).partition(is_first);
    table.select(&[first, rest].concat())
}

fn escape(text: &str) -> String {
    html_escape::encode_safe(&plain(text)).into()
}

fn list(items: &[String]) -> String {
    format!(
        "<ul>{}</ul>\n",
        items.iter().map(|item| format!("<li>{}</li>", escape(item))).collect::<String>()
    )
}

fn table(table: &Table) -> String {
    let mut html = String::from("<div class=\"scroll\"><table><thead><tr>");
    for (column, name) in table.headers.iter().enumerate() {
        let class = if table.is_numeric(column) { "number" } else { "name" };
        html += &format!("<th class=\"{class}\" scope=\"col\"><button>{}</button></th>", escape(name));
    }
    html += "</tr></thead><tbody>";
    for row in &table.rows {
        html += "<tr>";
        for cell in row {
            let class = if cell.is_winner { "number winner" } else { "number" };
            html += &match cell.key {
                Some(key) => {
                    format!("<td class=\"{class}\" data-key=\"{key:e}\">{}</td>", escape(&cell.text))
                }
                // A sweep's label may break between its options.
                None => format!("<td>{}</td>", escape(&cell.text).replace(',', ",<wbr>")),
            };
        }
        html += "</tr>\n";
    }
    html + "</tbody></table></div>\n"
}

/// The chart in each of these sizes. The page shows the one that fits, and saves the first.
fn figure(chart: Chart, sizes: &[(u32, u32)]) -> String {
    let name = file_stem(&chart.title);
    let class = if sizes.len() > 1 { "both" } else { "one" };
    let charts = [chart];
    let drawings: String =
        sizes.iter().map(|&(width, height)| sudoku_chart::svg(&charts, width, height)).collect();
    format!(
        "<figure class=\"{class}\">{drawings}<figcaption><a download=\"{name}.svg\">Save as SVG</a></figcaption></figure>\n"
    )
}
