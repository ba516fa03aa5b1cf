//! A table, apart from how it is set.

/// A cell's text, and the number that it sorts by. Cells without one are names, and are set flush left.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub(crate) text: String,
    pub(crate) key: Option<f64>,
    pub(crate) is_winner: bool,
}

impl Cell {
    pub(crate) fn name(text: &str) -> Cell {
        Cell { text: plain(text), key: None, is_winner: false }
    }

    /// A word in a column of figures, which sorts last.
    pub(crate) fn word(text: &str) -> Cell {
        Cell { key: Some(f64::MAX), ..Cell::name(text) }
    }

    /// A figure, or a dash.
    pub(crate) fn figure(value: Option<f64>, format: fn(f64) -> String) -> Cell {
        value.map_or(Cell::word("-"), |value| Cell { key: Some(value), ..Cell::name(&format(value)) })
    }

    /// Two ends, which sort by the first.
    pub(crate) fn range(ends: Option<(f64, f64)>, format: fn(f64) -> String) -> Cell {
        let Some((low, high)) = ends else { return Cell::word("-") };
        Cell { key: Some(low), ..Cell::name(&format!("{} to {}", format(low), format(high))) }
    }

    pub(crate) fn count(count: usize) -> Cell {
        Cell::figure(Some(count as f64), |count| count.to_string())
    }

    /// The same figure as a lower bound.
    pub(crate) fn bound(self) -> Cell {
        if self.key == Some(f64::MAX) { self } else { Cell { text: format!(">{}", self.text), ..self } }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) headers: Vec<String>,
    pub(crate) rows: Vec<Vec<Cell>>,
}

impl Table {
    pub(crate) fn new(headers: &[&str], rows: Vec<Vec<Cell>>) -> Table {
        Table { headers: headers.iter().map(|header| plain(header)).collect(), rows }
    }

    pub(crate) fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].key.is_some())
    }

    /// The table of only these columns.
    pub(crate) fn select(&self, columns: &[usize]) -> Table {
        Table {
            headers: columns.iter().map(|&column| self.headers[column].clone()).collect(),
            rows: self
                .rows
                .iter()
                .map(|row| columns.iter().map(|&column| row[column].clone()).collect())
                .collect(),
        }
    }
}

/// Text from a user or another program, without what could steer a terminal or break a line.
pub(crate) fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A number with all its digits, and commas between the thousands.
pub(crate) fn in_full(value: f64) -> String {
    if !(1000.0..1e18).contains(&value) {
        return value.to_string();
    }
    let whole = value.round() as u64;
    format!("{},{:03}", in_full((whole / 1000) as f64), whole % 1000)
}
