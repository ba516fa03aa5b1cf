//! The self-contained page.

use html_escape::encode_safe as escape;
use sudoku_chart::Chart;

use super::summary::Summary;
use super::table::{Table, plain};
use super::{Report, charts, tables};

/// The scatter plots pair this many of the fastest backends with each other, and the rest with the fastest.
const FULLY_PAIRED: usize = 4;

pub(crate) fn page(report: &Report) -> String {
    let mut body = list(&tables::method(report));
    body.extend(
        report
            .comparison
            .iter()
            .map(|comparison| format!("<h2>{}</h2>{}", tables::COMPARISON, table(comparison))),
    );
    let scaling: String = charts::scaling(&report.summaries).into_iter().map(wide).collect();
    if !scaling.is_empty() {
        body += &format!("<h2>Scaling</h2>{scaling}");
    }
    body.extend(report.summaries.iter().map(|summary| section(report, summary)));
    let (start, end) =
        include_str!("page.html").split_once("<!--report-->").expect("the template has its slot");
    [start, &body, end].concat()
}

fn section(report: &Report, summary: &Summary) -> String {
    let mut html = format!("<h2>{}</h2>", escape(&plain(&tables::heading(report, summary))));
    html.extend(tables::of(summary).iter().map(table));
    html += &list(&tables::notes(summary));
    let rows: Vec<_> = charts::timed(summary).collect();
    // A point of a scaling study is one of many, and its curves are above.
    if rows.is_empty() || summary.set.scale.is_some() {
        return html;
    }
    html.extend([charts::cactus(summary), charts::distribution(summary)].map(wide));
    let pairs = (1..rows.len())
        .flat_map(|up| (0..if up < FULLY_PAIRED { up } else { 1 }).map(move |across| (across, up)));
    let scatters: String =
        pairs.map(|(across, up)| figure(charts::scatter(rows[across], rows[up]), 440, 400)).collect();
    if !scatters.is_empty() {
        html += &format!(
            "<h3>Backend against backend: a scatter of single puzzles</h3><div class=\"pairs\">{scatters}</div>"
        );
    }
    html
}

fn list(items: &[String]) -> String {
    format!(
        "<ul>{}</ul>\n",
        items.iter().map(|item| format!("<li>{}</li>", escape(&plain(item)))).collect::<String>()
    )
}

fn table(table: &Table) -> String {
    let header = |(column, name): (usize, &&str)| {
        let class = if table.is_numeric(column) { "number" } else { "name" };
        format!("<th class=\"{class}\" scope=\"col\"><button>{name}</button></th>")
    };
    let mut html = format!(
        "<div class=\"scroll\"><table><thead><tr>{}</tr></thead><tbody>",
        table.headers.iter().enumerate().map(header).collect::<String>()
    );
    for row in &table.rows {
        html += "<tr>";
        html.extend(row.iter().map(|cell| match cell.key {
            Some(key) => format!("<td class=\"number\" data-key=\"{key:e}\">{}</td>", escape(&cell.text)),
            None => format!("<td>{}</td>", escape(&cell.text)),
        }));
        html += "</tr>\n";
    }
    html + "</tbody></table></div>\n"
}

fn wide(chart: Chart) -> String {
    figure(chart, 900, 440)
}

fn figure(chart: Chart, width: u32, height: u32) -> String {
    let name = chart
        .title
        .to_lowercase()
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    format!(
        "<figure>{}<figcaption><a download=\"{name}.svg\">Save as SVG</a></figcaption></figure>\n",
        sudoku_chart::svg(&[chart], width, height)
    )
}
