/// What a setter wrote about a puzzle. No solver reads it, and it has no part in a puzzle's equality or hash.
///
/// ```
/// use sudoku_core::{Caption, Puzzle};
///
/// let plain: Puzzle = "1.....2..3.....4".parse()?;
/// let puzzle = plain.clone().with_caption(Caption::default().with_title("Corners").with_rules("No 1 is even."));
/// assert_eq!(puzzle.caption().title(), Some("Corners"));
/// assert_eq!(puzzle.caption().warning().unwrap(), "the written rules are not enforced");
/// assert_eq!(puzzle, plain);
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Caption {
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "String::is_empty"))]
    title: String,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "String::is_empty"))]
    author: String,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "String::is_empty"))]
    rules: String,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    drawings: Vec<String>,
}

impl Caption {
    pub(crate) const NONE: &Caption =
        &Caption { title: String::new(), author: String::new(), rules: String::new(), drawings: Vec::new() };

    /// The caption with this title. An empty text is none, here and below.
    pub fn with_title(self, title: impl Into<String>) -> Caption {
        Caption { title: title.into(), ..self }
    }

    /// The caption with this author.
    pub fn with_author(self, author: impl Into<String>) -> Caption {
        Caption { author: author.into(), ..self }
    }

    /// The caption with these rules in words.
    pub fn with_rules(self, rules: impl Into<String>) -> Caption {
        Caption { rules: rules.into(), ..self }
    }

    /// The caption of a puzzle whose source had drawings of these kinds, which stated no rule.
    pub fn with_drawings(self, kinds: impl IntoIterator<Item = impl Into<String>>) -> Caption {
        Caption { drawings: kinds.into_iter().map(Into::into).collect(), ..self }
    }

    /// The title.
    pub fn title(&self) -> Option<&str> {
        unless_empty(&self.title)
    }

    /// The author.
    pub fn author(&self) -> Option<&str> {
        unless_empty(&self.author)
    }

    /// The rules in words, which may say more than [`Puzzle::rules`](crate::Puzzle::rules).
    pub fn rules(&self) -> Option<&str> {
        unless_empty(&self.rules)
    }

    /// The kinds of drawing that were left out, such as `line` or `text`.
    pub fn drawings(&self) -> &[String] {
        &self.drawings
    }

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        self == Caption::NONE
    }

    /// What the setter may have meant as a rule and no solver enforces, for a person to read.
    pub fn warning(&self) -> Option<String> {
        let mut unenforced = Vec::new();
        if !self.drawings.is_empty() {
            unenforced
                .push(format!("the drawings ({})", self.drawings.join(", ").replace(char::is_control, "?")));
        }
        if !self.rules.is_empty() {
            unenforced.push("the written rules".into());
        }
        (!unenforced.is_empty()).then(|| format!("{} are not enforced", unenforced.join(" and ")))
    }
}

fn unless_empty(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}
