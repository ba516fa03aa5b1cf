//! The style sheet. Colours are written out, since many viewers other than browsers lack CSS variables.

use crate::Theme;
use crate::canvas::Canvas;

/// A colour on light paper, and on dark.
type Colour = [&'static str; 2];

const PAPER: Colour = ["#fff", "#181b21"];
const INK: Colour = ["#1c2027", "#e8eaee"];
const PENCIL: Colour = ["#59616e", "#aab2bf"];
const FAINT: Colour = ["#aeb4bd", "#4d5461"];
const GREY: Colour = ["#cfd2d8", "#484e5a"];
const STEEL: Colour = ["#8f96a1", "#8a93a1"];
const BLUE: Colour = ["#1a62d6", "#7db4ff"];
const RED: Colour = ["#d22d3a", "#ff7b84"];
const SKY: Colour = ["#8fd3f7", "#2a6c92"];
const GREEN: Colour = ["#8fe09a", "#2c7540"];
const PINK: Colour = ["#f0aef0", "#863f8d"];
const VIOLET: Colour = ["#c5b6f5", "#5a4a9e"];
const GOLD: Colour = ["#f5d667", "#82691a"];
const PEACH: Colour = ["#ffc3a0", "#8f5130"];
const TEAL: Colour = ["#78d9cc", "#1d736b"];
const ROSE: Colour = ["#ffabb0", "#923640"];
const SLATE: Colour = ["#a5bbec", "#3f568e"];

/// How many tints there are for areas that must be told apart: `tint-0` and so on.
pub(crate) const TINTS: usize = 5;

/// How many colours there are for rules without a picture: `tag-0` and so on.
pub(crate) const TAG_COLOURS: usize = 6;

/// A class, what it sets in any theme, and its fill and its stroke.
const CLASSES: &[(&str, &str, Option<Colour>, Option<Colour>)] = &[
    ("paper", "", Some(PAPER), None),
    ("cells", "stroke-width:1", None, Some(FAINT)),
    ("boxes", "stroke-width:2.6;stroke-linejoin:miter", None, Some(INK)),
    ("extra", "stroke-width:1.8;stroke-linejoin:miter", None, Some(PENCIL)),
    ("given", "font-weight:500", Some(INK), None),
    ("entered", "", Some(BLUE), None),
    ("candidate", "", Some(PENCIL), None),
    ("legend", "text-anchor:start", Some(PENCIL), None),
    ("clue", "font-weight:500", Some(INK), None),
    ("shade", "fill-opacity:.55", Some(GREY), None),
    ("tint-0", "fill-opacity:.4", Some(SKY), None),
    ("tint-1", "fill-opacity:.4", Some(GOLD), None),
    ("tint-2", "fill-opacity:.4", Some(GREEN), None),
    ("tint-3", "fill-opacity:.4", Some(PINK), None),
    ("tint-4", "fill-opacity:.4", Some(PEACH), None),
    ("column-indexer", "fill-opacity:.45", Some(ROSE), None),
    ("row-indexer", "fill-opacity:.45", Some(SKY), None),
    ("parity", "", Some(GREY), None),
    ("cage", "stroke-width:1.2;stroke-dasharray:4.5 3.2;stroke-linecap:butt", None, Some(INK)),
    ("sum", "stroke-width:1.6;stroke-dasharray:0 3.6", None, Some(INK)),
    ("cage-sum", "text-anchor:start;font-weight:600", Some(INK), None),
    ("halo", "stroke-width:4.5", Some(PAPER), Some(PAPER)),
    ("start", "text-anchor:start", None, None),
    ("diagonal", "stroke-width:2", None, Some(SKY)),
    ("thermometer", "stroke-width:15", None, Some(GREY)),
    ("bulb", "", Some(GREY), None),
    ("slow-thermometer", "stroke-width:15", None, Some(SLATE)),
    ("slow-bulb", "", Some(SLATE), None),
    ("palindrome", "stroke-width:9", None, Some(GREY)),
    ("renban", "stroke-width:15", None, Some(PINK)),
    ("nabner", "stroke-width:12", None, Some(GOLD)),
    ("whisper", "stroke-width:11", None, Some(GREEN)),
    ("region-sum", "stroke-width:10", None, Some(SKY)),
    ("zipper", "stroke-width:10", None, Some(VIOLET)),
    ("zipper-middle", "", Some(VIOLET), None),
    ("modular", "stroke-width:9", None, Some(TEAL)),
    ("entropic", "stroke-width:12", None, Some(PEACH)),
    ("value-indexer", "stroke-width:3;stroke-dasharray:7 6", None, Some(GOLD)),
    ("value-bulb", "", Some(GOLD), None),
    ("sum-line", "stroke-width:4", None, Some(FAINT)),
    ("sum-bead", "", Some(FAINT), None),
    ("counting", "stroke-width:2.2", None, Some(STEEL)),
    ("counter", "stroke-width:3", None, Some(PEACH)),
    ("counted", "stroke-width:2", None, Some(PEACH)),
    ("chaos-count", "stroke-width:2.2;stroke-dasharray:5 4", None, Some(STEEL)),
    ("lunchbox", "stroke-width:1.4", None, Some(STEEL)),
    ("tag-0", "", None, Some(["#ee7f88", "#c85560"])),
    ("tag-1", "", None, Some(["#5fa4ea", "#4584c8"])),
    ("tag-2", "", None, Some(["#55b96d", "#3f9a57"])),
    ("tag-3", "", None, Some(["#e6a23c", "#b07d2b"])),
    ("tag-4", "", None, Some(["#a88bee", "#8569cf"])),
    ("tag-5", "", None, Some(["#3dbdb3", "#2b988f"])),
    ("tagged-line", "stroke-width:4;stroke-opacity:.75", None, None),
    ("tagged-outline", "stroke-width:1.8", None, None),
    ("arrow", "stroke-width:2.6", None, Some(STEEL)),
    ("between", "stroke-width:4.5", None, Some(FAINT)),
    ("double-arrow", "stroke-width:2.6", None, Some(TEAL)),
    ("lockout", "stroke-width:3.5", None, Some(SLATE)),
    ("end", "stroke-width:2.6", None, None),
    ("white", "stroke-width:1.4", Some(["#fff", "#f4f5f7"]), Some(["#1c2027", "#181b21"])),
    ("black", "stroke-width:1.4", Some(["#1c2027", "#000"]), Some(INK)),
    ("on-white", "font-weight:600;fill:#1c2027", None, None),
    ("on-black", "font-weight:600;fill:#fff", None, None),
    ("ring", "stroke-width:1.3", Some(PAPER), Some(INK)),
    ("sign", "stroke-width:1.7", None, Some(INK)),
    ("area", "fill-opacity:.22", Some(SKY), None),
    ("pattern", "fill-opacity:.6", Some(SKY), None),
    ("contrast", "fill-opacity:.6", Some(GOLD), None),
    ("placed", "fill-opacity:.6", Some(GREEN), None),
    ("eliminated", "fill-opacity:.6", Some(ROSE), None),
    ("true", "fill-opacity:.6;stroke-width:1", Some(GOLD), Some(INK)),
    ("false", "fill-opacity:.6;stroke-width:1;stroke-dasharray:2 2.5", Some(VIOLET), Some(INK)),
    ("spot", "fill-opacity:1", None, None),
    ("marked", "font-weight:700", Some(INK), None),
    ("strike", "stroke-width:1.3", None, Some(RED)),
    ("strong", "stroke-width:2", None, Some(RED)),
    ("weak", "stroke-width:1.6;stroke-dasharray:5 4", None, Some(BLUE)),
    ("head", "stroke-dasharray:none", None, None),
];

pub(crate) fn class(theme: Theme) -> &'static str {
    match theme {
        Theme::Auto => "auto",
        Theme::Light => "light",
        Theme::Dark => "dark",
    }
}

/// The styles of the classes that were drawn. In a page they apply to every drawing, so each selector names
/// its theme, and a modifier is doubled so that it wins whichever drawing's sheet comes last.
pub(crate) fn sheet(theme: Theme, canvas: &Canvas) -> String {
    let root = format!(".sudoku.{}", class(theme));
    let rules = |is_dark: bool| -> String {
        let paint = |property: &str, colour: Option<Colour>| {
            colour.map_or_else(String::new, |colour| format!("{property}:{};", colour[usize::from(is_dark)]))
        };
        let used = CLASSES.iter().filter(|(class, ..)| canvas.uses(class));
        let rule = |&(class, fixed, fill, stroke): &(&str, &str, _, _)| {
            let weight = if MODIFIERS.contains(&class) { 2 } else { 1 };
            format!(
                "{root} {}{{{}{}{fixed}}}",
                format!(".{class}").repeat(weight),
                paint("fill", fill),
                paint("stroke", stroke)
            )
        };
        used.map(rule).collect()
    };
    let base = ".sudoku{fill:none;stroke-linecap:round;stroke-linejoin:round;text-anchor:middle;\
        font-family:Inter,'Helvetica Neue',Helvetica,Arial,sans-serif}";
    match theme {
        Theme::Auto => format!("{base}{}@media(prefers-color-scheme:dark){{{}}}", rules(false), rules(true)),
        _ => format!("{base}{}", rules(theme == Theme::Dark)),
    }
}

/// The classes that are added to another, and overrule it.
const MODIFIERS: [&str; 5] = ["end", "start", "spot", "marked", "head"];
