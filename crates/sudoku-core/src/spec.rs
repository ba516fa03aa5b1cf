use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A sweep of more combinations than this is surely a mistake.
const MOST_COMBINATIONS: usize = 4096;

/// A backend's name with values for its options, written `csp:var=mrv,val=lcv`.
///
/// ```
/// use sudoku_core::Spec;
///
/// let sweep = Spec::sweep("csp:var=first|mrv,val=lcv")?;
/// assert_eq!(sweep, ["csp:var=first,val=lcv".parse()?, "csp:var=mrv,val=lcv".parse()?]);
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spec {
    name: String,
    options: Vec<(String, String)>,
}

impl Spec {
    /// The backend's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Each option's name and value, as written.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Every combination of a spec whose values list alternatives with `|`.
    pub fn sweep(text: &str) -> Result<Vec<Spec>, Error> {
        let whole: Spec = text.parse()?;
        let mut specs = vec![Spec { name: whole.name.clone(), options: Vec::new() }];
        for (option, values) in whole.options() {
            if specs.len().saturating_mul(values.split('|').count()) > MOST_COMBINATIONS {
                return Err(Error::spec(format!("`{text}` has more than {MOST_COMBINATIONS} combinations")));
            }
            if values.split('|').any(|value| value.trim().is_empty()) {
                return Err(Error::spec(format!("`{text}` has an empty value for `{option}`")));
            }
            let extend = |spec: &Spec, value: &str| {
                let mut spec = spec.clone();
                spec.options.push((option.into(), value.trim().into()));
                spec
            };
            specs =
                specs.iter().flat_map(|spec| values.split('|').map(|value| extend(spec, value))).collect();
        }
        Ok(specs)
    }
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Spec, Error> {
        /// No backend has nearly so many, and it bounds the work of a sweep.
        const MOST_OPTIONS: usize = 64;
        let (name, list) = text.split_once(':').unwrap_or((text, ""));
        let mut spec = Spec { name: name.trim().into(), options: Vec::new() };
        if spec.name.is_empty() {
            return Err(Error::spec(format!(
                "`{text}` names no backend: write NAME or NAME:OPTION=VALUE,..."
            )));
        }
        for pair in list.split(',').filter(|pair| !pair.trim().is_empty()) {
            let (option, value) = pair.split_once('=').unwrap_or((pair, ""));
            let (option, value) = (option.trim(), value.trim());
            if option.is_empty() || value.is_empty() {
                return Err(Error::spec(format!("`{pair}` in `{text}` is not of the form OPTION=VALUE")));
            }
            if spec.options().any(|(known, _)| known == option) {
                return Err(Error::spec(format!("`{text}` sets `{option}` twice")));
            }
            if spec.options.len() == MOST_OPTIONS {
                return Err(Error::spec(format!("a spec sets at most {MOST_OPTIONS} options")));
            }
            spec.options.push((option.into(), value.into()));
        }
        Ok(spec)
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        for (index, (option, value)) in self.options().enumerate() {
            write!(f, "{}{option}={value}", if index == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}
