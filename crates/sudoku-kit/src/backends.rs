//! What each backend is and takes.

use std::fmt;

use serde_json::{Value, json};
use sudoku_core::{Error, Factory, PrimitiveKind, RuleClass};

/// Every backend that is compiled in, and `auto`.
pub fn backends() -> Vec<BackendInfo> {
    sudoku_solvers::registry().factories().cloned().map(|factory| BackendInfo { factory }).collect()
}

/// A backend's summary, capabilities and options. It prints as a paragraph.
#[derive(Clone)]
pub struct BackendInfo {
    factory: Factory,
}

impl BackendInfo {
    /// The backend of this name.
    pub fn named(name: &str) -> Result<BackendInfo, Error> {
        Ok(BackendInfo { factory: sudoku_solvers::registry().factory(name)?.clone() })
    }

    /// The source of all that it tells.
    pub fn factory(&self) -> &Factory {
        &self.factory
    }

    /// The serde form, as one line of JSON.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }

    fn json(&self) -> Value {
        let capabilities = self.factory.capabilities();
        let options = self.factory.options().into_iter().map(|option| {
            json!({ "name": option.name(), "values": option.values(), "default": option.default(), "help": option.help() })
        });
        json!({
            "name": self.factory.name(),
            "summary": self.factory.summary(),
            "min_side": capabilities.sides().start(),
            "max_side": capabilities.sides().end(),
            "pencilmarks": capabilities.takes_pencilmarks(),
            "rules": capabilities.rules().to_string(),
            "complete": capabilities.is_complete(),
            "counts": capabilities.can_count(),
            "step": capabilities.step(),
            "options": Value::from_iter(options),
        })
    }
}

crate::answer::serialize_as_json!(BackendInfo);

impl fmt::Debug for BackendInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BackendInfo").field(&self.factory.name()).finish()
    }
}

impl fmt::Display for BackendInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let capabilities = self.factory.capabilities();
        let (least, most) = capabilities.sides().into_inner();
        let traits = [
            if least == most { format!("side {most}") } else { format!("sides {least} to {most}") },
            if capabilities.takes_pencilmarks() { "pencilmarks" } else { "no pencilmarks" }.into(),
            if capabilities.is_complete() { "complete" } else { "incomplete" }.into(),
            if capabilities.can_count() { "counts" } else { "does not count" }.into(),
            capabilities.step().map_or("reports no steps".into(), |step| format!("a step is {step}")),
        ];
        let rules = match capabilities.rules() {
            RuleClass::Classic => "classic only",
            RuleClass::Distinct => "those that only make cells differ, such as diagonals and jigsaw regions",
            RuleClass::Cages if capabilities.primitives().contains(&PrimitiveKind::Equation) => {
                "sums, such as cages and arrows, and those that only make cells differ"
            }
            RuleClass::Cages => "cages, and those that only make cells differ",
            _ => "all",
        };
        writeln!(f, "{}: {}", self.factory.name(), self.factory.summary())?;
        writeln!(f, "  {}", traits.join("; "))?;
        writeln!(f, "  rules: {rules}")?;
        for option in self.factory.options() {
            writeln!(f, "  {}={} (default {})", option.name(), option.values(), option.default())?;
            writeln!(f, "      {}", option.help())?;
        }
        Ok(())
    }
}
