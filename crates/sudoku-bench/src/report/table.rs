//! A table, and its forms as text and Markdown.

/// A cell's text, and the number that it sorts by. Cells without one are names, and are set flush left.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub(crate) text: String,
    pub(crate) key: Option<f64>,
}

impl Cell {
    pub(crate) fn name(text: &str) -> Cell {
        Cell { text: plain(text), key: None }
    }

    /// A figure, or a dash that sorts last.
    pub(crate) fn figure(value: Option<f64>, format: impl Fn(f64) -> String) -> Cell {
        Cell { text: value.map_or("-".into(), format), key: Some(value.unwrap_or(f64::MAX)) }
    }

    pub(crate) fn count(count: usize) -> Cell {
        Cell::figure(Some(count as f64), |_| count.to_string())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) headers: Vec<&'static str>,
    pub(crate) rows: Vec<Vec<Cell>>,
}

impl Table {
    pub(crate) fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].key.is_some())
    }

    fn lines(&self) -> impl Iterator<Item = Vec<&str>> {
        let rows = self.rows.iter().map(|row| row.iter().map(|cell| cell.text.as_str()).collect());
        std::iter::once(self.headers.clone()).chain(rows)
    }

    pub(crate) fn text(&self) -> String {
        // An absurd name must not pad every other line to its length.
        let width =
            |column: usize| self.lines().map(|line| line[column].chars().count().min(100)).max().unwrap_or(0);
        let columns: Vec<(usize, bool)> =
            (0..self.headers.len()).map(|column| (width(column), self.is_numeric(column))).collect();
        let pad = |(text, &(width, is_numeric)): (&str, &(usize, bool))| {
            if is_numeric { format!("{text:>width$}") } else { format!("{text:<width$}") }
        };
        let line = |cells: Vec<&str>| {
            format!(
                "{}\n",
                cells.into_iter().zip(&columns).map(pad).collect::<Vec<_>>().join("  ").trim_end()
            )
        };
        self.lines().map(line).collect()
    }

    pub(crate) fn markdown(&self) -> String {
        let mut lines: Vec<Vec<String>> =
            self.lines().map(|line| line.into_iter().map(markdown).collect()).collect();
        lines.insert(
            1,
            (0..self.headers.len())
                .map(|column| if self.is_numeric(column) { "--:" } else { "---" }.into())
                .collect(),
        );
        lines.iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
    }
}

/// Text from a user or another program, without what could steer a terminal or break a line.
pub(crate) fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Text that Markdown shows as it is.
pub(crate) fn markdown(text: &str) -> String {
    let escape =
        |character: char| "\\`*_[]<>|&~".contains(character).then_some('\\').into_iter().chain([character]);
    plain(text).chars().flat_map(escape).collect()
}
