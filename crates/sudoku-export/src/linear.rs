//! A program in LP and in MPS.

use std::io::{self, Write};

use crate::program::{Program, Variable};

/// Some readers of LP take no line above 255 characters. A term with a coefficient takes up to twice the room.
const NAMES_PER_LINE: usize = 16;

/// A sum as LP writes it, such as `r1c1d1 + 2 r1c1d2 - flow1`.
pub(crate) fn sum(terms: &[(usize, i32)], variables: &[Variable]) -> String {
    let is_plain = terms.iter().all(|&(_, coefficient)| coefficient == 1);
    let per_line = if is_plain { NAMES_PER_LINE } else { NAMES_PER_LINE / 2 };
    let mut text = String::new();
    for (place, &(variable, coefficient)) in terms.iter().enumerate() {
        if place > 0 && place % per_line == 0 {
            text += "\n ";
        }
        if coefficient < 0 {
            text += " - ";
        } else if place > 0 {
            text += " + ";
        }
        if coefficient.abs() != 1 {
            text += &format!("{} ", coefficient.abs());
        }
        text += &variables[variable].name;
    }
    text
}

pub(crate) fn write_lp(program: &Program, out: &mut impl Write) -> io::Result<()> {
    let Program { title, variables, rows, .. } = program;
    writeln!(out, "\\ {title}")?;
    writeln!(out, "Minimize\n nothing: 0 {}\nSubject To", variables[0].name)?;
    for (name, row) in rows {
        let relation = if row.is_equality { "=" } else { "<=" };
        writeln!(out, " {name}: {} {relation} {}", sum(&row.terms, variables), row.bound)?;
    }
    writeln!(out, "Bounds")?;
    // Some readers would reset the bounds of a fixed variable if it were listed as binary.
    let mut free = Vec::new();
    for Variable { name, is_whole, value } in variables {
        match value {
            Some(value) => writeln!(out, " {name} = {value}")?,
            None if *is_whole => free.push(name.as_str()),
            None => writeln!(out, " {name} <= 1")?,
        }
    }
    let lines: Vec<String> = free.chunks(NAMES_PER_LINE).map(|line| line.join(" ")).collect();
    writeln!(out, "Binaries\n {}\nEnd", lines.join("\n  "))
}

pub(crate) fn write_mps(program: &Program, out: &mut impl Write) -> io::Result<()> {
    let Program { title, variables, rows, .. } = program;
    writeln!(out, "* {title}\nNAME sudoku FREE\nROWS\n N nothing")?;
    let mut columns = vec![Vec::new(); variables.len()];
    for (name, row) in rows {
        writeln!(out, " {} {name}", if row.is_equality { 'E' } else { 'L' })?;
        for &(variable, coefficient) in &row.terms {
            columns[variable].push((name, coefficient));
        }
    }
    let write_columns = |out: &mut dyn Write, are_whole: bool| -> io::Result<()> {
        for (variable, column) in variables.iter().zip(&columns).filter(|(it, _)| it.is_whole == are_whole) {
            for (row, coefficient) in column {
                writeln!(out, " {} {row} {coefficient}", variable.name)?;
            }
        }
        Ok(())
    };
    writeln!(out, "COLUMNS\n start 'MARKER' 'INTORG'")?;
    write_columns(out, true)?;
    writeln!(out, " end 'MARKER' 'INTEND'")?;
    write_columns(out, false)?;
    writeln!(out, "RHS")?;
    for (name, row) in rows {
        writeln!(out, " rhs {name} {}", row.bound)?;
    }
    writeln!(out, "BOUNDS")?;
    for Variable { name, value, .. } in variables {
        match value {
            Some(value) => writeln!(out, " FX bound {name} {value}")?,
            None => writeln!(out, " UP bound {name} 1")?,
        }
    }
    writeln!(out, "ENDATA")
}
