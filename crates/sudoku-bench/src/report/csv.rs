//! The figures for a spreadsheet or a script.

use super::Report;
use super::table::plain;
use crate::measurement::Verdict;
use crate::statistics::percentile;

pub(crate) fn summary(report: &Report) -> String {
    let header = "set,backend,task,covered,solved,timed_out,gave_up,faults,unsupported,batch_ns,puzzles_per_s,steps,\
        ratio,ratio_low,ratio_high,median_ns,p90_ns,p99_ns,worst_ns,par2_ns,setup_ns";
    let rows = report.summaries.iter().flat_map(|summary| summary.rows.iter().map(move |row| (summary, row)));
    write(
        header,
        rows.map(|(summary, row)| {
            let names = [&summary.set.name, &row.entrant.name, &report.runs[0].plan.task.to_string()]
                .map(|text| name(text));
            let counts = [
                row.samples.len(),
                row.count(Verdict::is_answer),
                row.count(|verdict| verdict == Verdict::Timeout),
                row.count(|verdict| verdict == Verdict::GaveUp),
                row.count(Verdict::is_fault),
                row.unsupported,
            ];
            let (latencies, interval) = (row.latencies(), row.ratio.and_then(|ratio| ratio.interval).unzip());
            let figures = [
                row.time(),
                row.rate(),
                row.steps(),
                row.ratio.map(|ratio| ratio.value),
                interval.0,
                interval.1,
            ]
            .into_iter()
            .chain([0.5, 0.9, 0.99, 1.0].map(|share| percentile(&latencies, share)))
            .chain([row.par2(), row.setup]);
            names
                .into_iter()
                .chain(counts.map(|count| count.to_string()))
                .chain(figures.map(figure))
                .collect()
        }),
    )
}

pub(crate) fn puzzles(report: &Report) -> String {
    let mut rows = Vec::new();
    for summary in &report.summaries {
        let mut in_plan_order: Vec<_> = summary.rows.iter().collect();
        in_plan_order.sort_by_key(|row| row.index);
        for row in in_plan_order {
            rows.extend(row.samples.iter().map(|(puzzle, sample)| {
                let (set, backend) = (name(&summary.set.name), name(&row.entrant.name));
                vec![
                    set,
                    backend,
                    (puzzle + 1).to_string(),
                    sample.verdict.to_string(),
                    figure(sample.latency()),
                ]
            }));
        }
    }
    write("set,backend,puzzle,outcome,latency_ns", rows.into_iter())
}

/// A name that a spreadsheet will not take for a formula.
fn name(text: &str) -> String {
    let text = plain(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

fn figure(value: Option<f64>) -> String {
    value.map_or(String::new(), |value| ((value * 1000.0).round() / 1000.0).to_string())
}

fn write(header: &str, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    let header = header.split(',').map(Into::into).collect();
    std::iter::once(header)
        .chain(rows)
        .try_for_each(|row: Vec<String>| writer.write_record(row))
        .expect("writing to memory succeeds");
    drop(writer);
    String::from_utf8_lossy(&bytes).into()
}
