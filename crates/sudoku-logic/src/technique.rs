use std::fmt;
use std::str::FromStr;

use sudoku_core::{Error, ErrorKind};

use crate::Rating;

/// The groups that the backend switches on and off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Singles,
    Locked,
    Subsets,
    Fish,
    Links,
    Wings,
    Uniqueness,
    Ring,
    Chains,
    Forcing,
    /// Only variants have these.
    Variant,
}

macro_rules! techniques {
    ($($variant:ident, $name:literal, $title:literal, $family:ident, $tenths:expr;)*) => {
        /// A way to deduce something. It reads and prints as its [name](Technique::name).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!($title, ".")] $variant,)*
        }

        const TABLE: &[(Technique, &str, &str, Family, Option<u8>)] =
            &[$((Technique::$variant, $name, $title, Family::$family, $tenths),)*];
    };
}

techniques! {
    FullHouse, "full-house", "Full house", Singles, Some(10);
    HiddenSingle, "hidden-single", "Hidden single", Singles, Some(12);
    DirectPointing, "direct-pointing", "Direct pointing", Locked, Some(17);
    DirectClaiming, "direct-claiming", "Direct claiming", Locked, Some(19);
    DirectHiddenPair, "direct-hidden-pair", "Direct hidden pair", Subsets, Some(20);
    NakedSingle, "naked-single", "Naked single", Singles, Some(23);
    DirectHiddenTriple, "direct-hidden-triple", "Direct hidden triple", Subsets, Some(25);
    Pointing, "pointing", "Pointing", Locked, Some(26);
    Claiming, "claiming", "Claiming", Locked, Some(28);
    NakedPair, "naked-pair", "Naked pair", Subsets, Some(30);
    XWing, "x-wing", "X-wing", Fish, Some(32);
    HiddenPair, "hidden-pair", "Hidden pair", Subsets, Some(34);
    NakedTriple, "naked-triple", "Naked triple", Subsets, Some(36);
    Swordfish, "swordfish", "Swordfish", Fish, Some(38);
    HiddenTriple, "hidden-triple", "Hidden triple", Subsets, Some(40);
    Skyscraper, "skyscraper", "Skyscraper", Links, Some(40);
    TwoStringKite, "two-string-kite", "Two-string kite", Links, Some(41);
    TurbotFish, "turbot-fish", "Turbot fish", Links, Some(41);
    GroupedSkyscraper, "grouped-skyscraper", "Grouped skyscraper", Links, Some(43);
    GroupedTwoStringKite, "grouped-two-string-kite", "Grouped two-string kite", Links, Some(43);
    GroupedTurbotFish, "grouped-turbot-fish", "Grouped turbot fish", Links, Some(43);
    EmptyRectangle, "empty-rectangle", "Empty rectangle", Links, Some(43);
    XyWing, "xy-wing", "XY-wing", Wings, Some(42);
    XyzWing, "xyz-wing", "XYZ-wing", Wings, Some(44);
    WWing, "w-wing", "W-wing", Wings, None;
    FinnedXWing, "finned-x-wing", "Finned X-wing", Fish, None;
    SimpleColoring, "simple-coloring", "Simple colouring", Links, None;
    UniqueRectangle, "unique-rectangle", "Unique rectangle", Uniqueness, Some(45);
    UniqueLoop, "unique-loop", "Unique loop", Uniqueness, Some(46);
    NakedQuad, "naked-quad", "Naked quad", Subsets, Some(50);
    Jellyfish, "jellyfish", "Jellyfish", Fish, Some(52);
    HiddenQuad, "hidden-quad", "Hidden quad", Subsets, Some(54);
    FinnedSwordfish, "finned-swordfish", "Finned swordfish", Fish, None;
    ThreeStrongLinks, "three-strong-links", "Three strong links", Links, Some(54);
    WxyzWing, "wxyz-wing", "WXYZ-wing", Wings, Some(55);
    Bug, "bug", "Bivalue universal grave", Uniqueness, Some(56);
    FinnedJellyfish, "finned-jellyfish", "Finned jellyfish", Fish, None;
    FourStrongLinks, "four-strong-links", "Four strong links", Links, Some(58);
    VwxyzWing, "vwxyz-wing", "VWXYZ-wing", Wings, Some(62);
    AlignedPairExclusion, "aligned-pair-exclusion", "Aligned pair exclusion", Wings, Some(62);
    UvwxyzWing, "uvwxyz-wing", "UVWXYZ-wing", Wings, Some(66);
    PhistomefelRing, "phistomefel-ring", "Phistomefel ring", Ring, None;
    XCycle, "x-cycle", "X-cycle", Chains, Some(65);
    XyCycle, "xy-cycle", "XY-cycle", Chains, Some(65);
    XChain, "x-chain", "X-chain", Chains, Some(66);
    XyChain, "xy-chain", "XY-chain", Chains, Some(70);
    ContinuousLoop, "continuous-loop", "Continuous loop", Chains, Some(70);
    Aic, "aic", "Alternating inference chain", Chains, Some(70);
    TuvwxyzWing, "tuvwxyz-wing", "TUVWXYZ-wing", Wings, Some(75);
    Nishio, "nishio", "Nishio", Forcing, Some(75);
    CellForcingChain, "cell-forcing-chain", "Cell forcing chain", Forcing, Some(80);
    RegionForcingChain, "region-forcing-chain", "Region forcing chain", Forcing, Some(80);
    DynamicForcingChain, "dynamic-forcing-chain", "Dynamic forcing chain", Forcing, Some(85);
    Rule, "rule", "One rule", Variant, None;
    NeededDigit, "needed-digit", "Needed digit", Variant, None;
    InniesAndOuties, "innies-and-outies", "Innies and outies", Variant, None;
    RuleCases, "rule-cases", "Cases of one rule", Variant, None;
    Contradiction, "contradiction", "Contradiction", Variant, None;
    NonConsecutiveCell, "non-consecutive-cell", "Non-consecutive cell", Variant, Some(24);
    NonConsecutivePlaces, "non-consecutive-places", "Non-consecutive places", Variant, Some(25);
    GeneralizedIntersection, "generalized-intersection", "Generalised intersection", Variant, Some(29);
}

impl Technique {
    /// Every technique of classic puzzles, in the order that they are tried.
    pub fn all() -> impl Iterator<Item = Technique> + Clone {
        Technique::listed().filter(|technique| technique.family() != Family::Variant)
    }

    /// The techniques that only variants have. Those with a rating serve [`rate`](crate::rate), and the others hints.
    pub fn of_variants() -> impl Iterator<Item = Technique> + Clone {
        Technique::listed().filter(|technique| technique.family() == Family::Variant)
    }

    pub(crate) fn listed() -> impl Iterator<Item = Technique> + Clone {
        TABLE.iter().map(|row| row.0)
    }

    /// Its name in kebab case, such as `x-wing`.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// Its name for a heading, such as `Alternating inference chain`.
    pub fn title(self) -> &'static str {
        TABLE[self as usize].2
    }

    /// The lowest rating that it can have, or `None` if it is not on the scale.
    pub fn rating(self) -> Option<Rating> {
        TABLE[self as usize].4.map(Rating)
    }

    /// Whether it holds only for a puzzle with exactly one solution.
    pub fn needs_uniqueness(self) -> bool {
        self.family() == Family::Uniqueness
    }

    pub(crate) fn family(self) -> Family {
        TABLE[self as usize].3
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name or a title, whatever its case, spaces and hyphens.
impl FromStr for Technique {
    type Err = Error;

    fn from_str(text: &str) -> Result<Technique, Error> {
        let letters = |text: &str| text.to_lowercase().replace([' ', '-', '_'], "");
        let wanted = letters(text);
        let is_meant = |it: &Technique| letters(it.name()) == wanted || letters(it.title()) == wanted;
        Technique::listed().find(is_meant).ok_or_else(|| {
            let names = Technique::listed().map(Technique::name).collect::<Vec<_>>().join(", ");
            Error::new(ErrorKind::Invalid, format!("there is no technique `{text}`; choose from: {names}"))
        })
    }
}

/// A set of techniques.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Techniques(u128);

impl Techniques {
    pub(crate) fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as usize & 1 == 1
    }
}

impl FromIterator<Technique> for Techniques {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Techniques {
        Techniques(techniques.into_iter().fold(0, |bits, technique| bits | 1 << technique as usize))
    }
}
