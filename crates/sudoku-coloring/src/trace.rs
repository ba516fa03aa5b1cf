//! The colourer's events. A depth is the number of guesses in force, its own included.

use sudoku_core::{Digits, Marking, Search};

use crate::dsatur::{Deed, Frame};

/// Each vertex has one of the `lists`, and stands for one of the `cells`.
#[cold]
pub(crate) fn trace(deed: Deed, frames: &[Frame], lists: &[Digits], cells: &[usize], search: &mut Search) {
    let kind = match deed {
        Deed::Start => "start",
        Deed::Paint(frame) if frame.is_guess => "guess",
        Deed::Paint(_) => "force",
        Deed::DeadEnd(_) => "dead-end",
        Deed::Backtrack(_) => "backtrack",
    };
    if search.skips(kind) {
        return;
    }
    let depth = frames.iter().filter(|frame| frame.is_guess).count() + usize::from(kind == "backtrack");
    let mut values = vec![("depth", depth as f64)];
    if let Deed::Paint(frame) = deed {
        values.extend([("cell", cells[frame.vertex] as f64), ("digit", frame.colour as f64)]);
    }
    search.show(kind, &values, |scene, names| {
        scene.candidates = vec![Digits::NONE; scene.grid.shape().cell_count()];
        for (&cell, &list) in cells.iter().zip(lists) {
            scene.candidates[cell] = list;
        }
        for frame in frames {
            scene.place(cells[frame.vertex], frame.colour);
        }
        if let Deed::Backtrack(frame) = deed {
            scene.candidates[cells[frame.vertex]] = frame.untried;
        }
        let mut mark = |frame: Frame, marking| {
            scene.mark(cells[frame.vertex], Digits::only(frame.colour), marking);
            names.candidate(cells[frame.vertex], frame.colour)
        };
        scene.text = match deed {
            Deed::Start => "Each vertex has the colours that the givens leave.".into(),
            Deed::Paint(frame) if frame.is_guess => {
                let colours = names.digits(lists[frame.vertex]);
                format!(
                    "The most saturated vertex has the colours {colours}. It tries {}.",
                    mark(frame, Marking::Placed)
                )
            }
            Deed::Paint(frame) => {
                format!("{} is the one colour that its neighbours leave.", mark(frame, Marking::Placed))
            }
            Deed::Backtrack(frame) => {
                format!("It takes back {} with all that followed.", mark(frame, Marking::RuledOut))
            }
            Deed::DeadEnd(vertex) => {
                scene.area.push(cells[vertex]);
                format!("The neighbours of {} leave it no colour.", names.cell(cells[vertex]))
            }
        };
    });
}
