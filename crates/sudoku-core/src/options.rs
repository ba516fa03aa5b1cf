use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::error::suggest;
use crate::{Error, Spec};

/// Where a [`Factory`](crate::Factory) reads its backend's options.
///
/// Reading an option declares it: parsing, help and error messages all come from that one call. So a
/// factory reads every option every time. A bad value yields the default here, and an error to the user.
#[derive(Debug)]
pub struct Options<'a> {
    spec: Option<&'a Spec>,
    declared: Vec<OptionInfo>,
    /// Each an older name, and that of today.
    renamed: Vec<[&'static str; 2]>,
    error: Option<String>,
}

/// An option as its backend declares it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionInfo {
    name: &'static str,
    help: &'static str,
    values: String,
    default: String,
}

impl OptionInfo {
    /// Its name in a spec.
    pub fn name(&self) -> &str {
        self.name
    }

    /// What it does.
    pub fn help(&self) -> &str {
        self.help
    }

    /// The values that it takes: `first|mrv`, or a range such as `0..1`.
    pub fn values(&self) -> &str {
        &self.values
    }

    /// The value that it has when a spec does not set it.
    pub fn default(&self) -> &str {
        &self.default
    }
}

impl<'a> Options<'a> {
    pub(crate) fn new(spec: Option<&'a Spec>) -> Options<'a> {
        Options { spec, declared: Vec::new(), renamed: Vec::new(), error: None }
    }

    /// Options that all have their defaults. Not part of the public API.
    #[doc(hidden)]
    pub fn defaults() -> Options<'a> {
        Options::new(None)
    }

    /// An option with named values, of which the first is the default.
    ///
    /// # Panics
    /// If there are no values.
    pub fn choice<T: Copy>(&mut self, name: &'static str, values: &[(&str, T)], help: &'static str) -> T {
        let (default, names) = (values[0], values.iter().map(|&(name, _)| name).collect::<Vec<_>>());
        let Some(text) = self.declare(name, names.join("|"), default.0, help) else { return default.1 };
        let is_meant = |value| value == text || [("on", "true"), ("off", "false")].contains(&(value, text));
        let chosen = values.iter().find(|&&(value, _)| is_meant(value)).unwrap_or_else(|| {
            self.reject(format!("`{name}` cannot be `{text}`; {}", suggest(text, &names)));
            &default
        });
        chosen.1
    }

    /// Takes an older name for an option that is still to be declared. Not part of the public API.
    #[doc(hidden)]
    pub fn rename(&mut self, old: &'static str, new: &'static str) {
        self.renamed.push([old, new]);
    }

    /// An option that is `on` or `off`; `true` and `false` mean the same.
    pub fn switch(&mut self, name: &'static str, default: bool, help: &'static str) -> bool {
        match self.declare(name, "on|off".into(), if default { "on" } else { "off" }, help) {
            None => default,
            Some("on" | "true") => true,
            Some("off" | "false") => false,
            Some(text) => {
                self.reject(format!("`{name}` is `on` or `off`, not `{text}`"));
                default
            }
        }
    }

    /// An option that is a number in a range.
    pub fn number<T>(
        &mut self,
        name: &'static str,
        default: T,
        range: RangeInclusive<T>,
        help: &'static str,
    ) -> T
    where
        T: FromStr + Display + PartialOrd,
    {
        let (least, most) = (range.start(), range.end());
        let Some(text) = self.declare(name, format!("{least}..{most}"), &default, help) else {
            return default;
        };
        text.parse().ok().filter(|value| range.contains(value)).unwrap_or_else(|| {
            self.reject(format!("`{name}` is a number from {least} to {most}, not `{text}`"));
            default
        })
    }

    /// Refuses the spec, for values that do not go together or that this build or machine lacks.
    pub fn reject(&mut self, why: impl Into<String>) {
        self.error.get_or_insert(why.into());
    }

    /// Notes an option, and gives the text that the spec has for it.
    fn declare(
        &mut self,
        name: &'static str,
        values: String,
        default: impl Display,
        help: &'static str,
    ) -> Option<&'a str> {
        self.declared.push(OptionInfo { name, help, values, default: default.to_string() });
        self.spec?.options().find(|&(option, _)| self.current_name(option) == name).map(|(_, value)| value)
    }

    fn current_name<'n>(&self, option: &'n str) -> &'n str {
        self.renamed.iter().find(|[old, _]| *old == option).map_or(option, |[_, new]| new)
    }

    pub(crate) fn into_declared(self) -> Vec<OptionInfo> {
        self.declared
    }

    /// The first fault of the spec, once every option has been read.
    pub(crate) fn check(self, backend: &str) -> Result<(), Error> {
        let known: Vec<&str> = self.declared.iter().map(OptionInfo::name).collect();
        let mut written = self.spec.into_iter().flat_map(Spec::options).map(|(option, _)| option);
        let unknown = written.find(|option| !known.contains(&self.current_name(option)));
        let unknown =
            unknown.map(|option| format!("there is no option `{option}`; {}", suggest(option, &known)));
        unknown.or(self.error).map_or(Ok(()), |why| Err(Error::spec(format!("{backend}: {why}"))))
    }
}
