//! The playground's WebAssembly module: `sudoku-kit`, behind requests and answers in JSON.
//!
//! Each of the page's workers holds one [`Session`]. `page/protocol.d.ts` gives the page the same types.

mod analysis;
mod film;
mod generate;
mod hints;
mod model;
mod race;
mod sheet;

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use sudoku_kit::{Budget, Kit, read};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::film::Reel;

/// Whatever goes wrong becomes a message on the page.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn warn(message: &str);
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Request {
    Catalogue,
    Open { text: String },
    Empty { side: usize },
    Generate { kind: String, side: usize, seed: u64 },
    Edit { text: String, cell: usize, digit: usize, mark: Option<Vec<usize>> },
    Count { text: String, spec: String, limit: u64 },
    Rate { text: String },
    Solution { text: String },
    Candidates { text: String },
    Diagnose { text: String },
    Model { text: String, kind: model::Kind, number: usize },
    Race { text: String, spec: String, seconds: u64 },
    Film { text: String, spec: String },
    Hints { text: String },
    Frame { index: usize },
}

/// A worker's state: the last film or hints, whose frames are drawn only when they are shown.
#[wasm_bindgen]
#[derive(Default)]
pub struct Session {
    reel: Option<Box<dyn Reel>>,
}

#[wasm_bindgen]
impl Session {
    /// A session with nothing to show yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Session {
        // A panic ends the worker, and would otherwise leave no word of its cause.
        std::panic::set_hook(Box::new(|panic| warn(&panic.to_string())));
        Session::default()
    }

    /// Answers a request with `{"value": ...}`, or with `{"error": "..."}`.
    pub fn answer(&mut self, request: &str) -> String {
        match self.value(request) {
            Ok(value) => json!({ "value": value }).to_string(),
            Err(error) => json!({ "error": error.to_string() }).to_string(),
        }
    }
}

impl Session {
    fn value(&mut self, request: &str) -> Result<Value> {
        match serde_json::from_str(request)? {
            Request::Catalogue => Ok(
                json!({ "kinds": generate::kinds(), "sides": generate::SIDES, "backends": sudoku_kit::backends() }),
            ),
            Request::Open { text } => sheet::open(&text),
            Request::Empty { side } => sheet::empty(side),
            Request::Generate { kind, side, seed } => sheet::of(&generate::puzzle(&kind, side, seed)?, &[]),
            Request::Edit { text, cell, digit, mark } => {
                sheet::edit(&read(&text)?, cell, digit, mark.as_deref())
            }
            Request::Count { text, spec, limit } => analysis::count(&read(&text)?, &spec, limit),
            Request::Rate { text } => analysis::rate(&read(&text)?),
            Request::Solution { text } => analysis::solution(&read(&text)?),
            Request::Candidates { text } => analysis::candidates(&read(&text)?),
            Request::Diagnose { text } => Ok(json!(analysis::diagnose(&read(&text)?)?)),
            Request::Model { text, kind, number } => model::describe(&read(&text)?, kind, number),
            Request::Race { text, spec, seconds } => race::run(&read(&text)?, &spec, seconds),
            Request::Film { text, spec } => Ok(self.load(film::record(read(&text)?, &spec)?)),
            Request::Hints { text } => Ok(self.load(hints::explain(read(&text)?)?)),
            Request::Frame { index } => {
                let svg = self.reel.as_ref().and_then(|reel| reel.draw(index));
                Ok(svg.ok_or("there is no such frame")?.into())
            }
        }
    }

    fn load(&mut self, reel: impl Reel + 'static) -> Value {
        self.reel.insert(Box::new(reel)).describe()
    }
}

/// The kit of a backend, with so many seconds for each request.
fn kit(spec: &str, seconds: u64) -> Result<Kit> {
    Ok(Kit::of(spec)?.with_budget(Budget::unlimited().with_time(Duration::from_secs(seconds))))
}
