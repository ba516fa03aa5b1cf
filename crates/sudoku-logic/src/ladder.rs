//! The order in which techniques are tried. It is that of the Sudoku Explainer scale, which is not quite the
//! order of their ratings, with the techniques that the scale lacks set between.

use crate::Technique::{self, *};
use crate::scan::{Flow, Scan};
use crate::techniques::*;
use crate::{Position, Rating};

/// One search, and the techniques that it finds.
pub(crate) struct Rung {
    pub(crate) techniques: &'static [Technique],
    pub(crate) find: fn(&Position, &mut Scan) -> Flow,
    /// Whether its finds come in no order of difficulty, so that all must be seen to know the easiest.
    pub(crate) varies: bool,
}

impl Rung {
    /// The lowest rating that it can yield.
    pub(crate) fn floor(&self) -> Option<Rating> {
        self.techniques[0].rating()
    }
}

const fn first(techniques: &'static [Technique], find: fn(&Position, &mut Scan) -> Flow) -> Rung {
    Rung { techniques, find, varies: false }
}

const fn easiest(techniques: &'static [Technique], find: fn(&Position, &mut Scan) -> Flow) -> Rung {
    Rung { techniques, find, varies: true }
}

const TWO_LINKS: &[Technique] = &[
    Skyscraper,
    TwoStringKite,
    TurbotFish,
    GroupedSkyscraper,
    GroupedTwoStringKite,
    GroupedTurbotFish,
    EmptyRectangle,
];

pub(crate) const LADDER: &[Rung] = &[
    first(&[FullHouse], singles::full_house),
    first(&[HiddenSingle], singles::hidden),
    first(&[DirectPointing], |at, scan| locked::direct(at, scan, DirectPointing)),
    first(&[DirectClaiming], |at, scan| locked::direct(at, scan, DirectClaiming)),
    first(&[DirectHiddenPair], |at, scan| subsets::direct(at, scan, DirectHiddenPair, 2)),
    first(&[NakedSingle], singles::naked),
    first(&[NonConsecutiveCell], neighbours::of_cell),
    first(&[NonConsecutivePlaces], neighbours::of_places),
    first(&[DirectHiddenTriple], |at, scan| subsets::direct(at, scan, DirectHiddenTriple, 3)),
    first(&[Pointing], |at, scan| locked::plain(at, scan, Pointing)),
    first(&[Claiming], |at, scan| locked::plain(at, scan, Claiming)),
    first(&[GeneralizedIntersection], locked::generalized),
    first(&[NakedPair], |at, scan| subsets::naked(at, scan, NakedPair, 2)),
    first(&[XWing], |at, scan| fish::plain(at, scan, XWing, 2)),
    first(&[HiddenPair], |at, scan| subsets::hidden(at, scan, HiddenPair, 2)),
    first(&[NakedTriple], |at, scan| subsets::naked(at, scan, NakedTriple, 3)),
    first(&[Swordfish], |at, scan| fish::plain(at, scan, Swordfish, 3)),
    first(&[HiddenTriple], |at, scan| subsets::hidden(at, scan, HiddenTriple, 3)),
    easiest(TWO_LINKS, |at, scan| links::strong_links(at, scan, 2)),
    first(&[XyWing], |at, scan| wings::pivoted(at, scan, XyWing, 2)),
    first(&[XyzWing], |at, scan| wings::pivoted(at, scan, XyzWing, 3)),
    first(&[WWing], wings::w_wing),
    first(&[FinnedXWing], |at, scan| fish::finned(at, scan, FinnedXWing, 2)),
    first(&[SimpleColoring], coloring::simple),
    easiest(&[UniqueRectangle, UniqueLoop], uniqueness::loops),
    first(&[NakedQuad], |at, scan| subsets::naked(at, scan, NakedQuad, 4)),
    first(&[Jellyfish], |at, scan| fish::plain(at, scan, Jellyfish, 4)),
    first(&[HiddenQuad], |at, scan| subsets::hidden(at, scan, HiddenQuad, 4)),
    first(&[FinnedSwordfish], |at, scan| fish::finned(at, scan, FinnedSwordfish, 3)),
    easiest(&[ThreeStrongLinks], |at, scan| links::strong_links(at, scan, 3)),
    easiest(&[WxyzWing], |at, scan| wings::large(at, scan, WxyzWing, 4)),
    easiest(&[Bug], uniqueness::grave),
    first(&[FinnedJellyfish], |at, scan| fish::finned(at, scan, FinnedJellyfish, 4)),
    easiest(&[FourStrongLinks], |at, scan| links::strong_links(at, scan, 4)),
    easiest(&[VwxyzWing], |at, scan| wings::large(at, scan, VwxyzWing, 5)),
    first(&[AlignedPairExclusion], wings::aligned_pair),
    easiest(&[UvwxyzWing], |at, scan| wings::large(at, scan, UvwxyzWing, 6)),
    first(&[PhistomefelRing], ring::phistomefel),
    easiest(&[XCycle, XyCycle, XChain, XyChain, ContinuousLoop, Aic], chains::alternating),
    easiest(&[TuvwxyzWing], |at, scan| wings::large(at, scan, TuvwxyzWing, 7)),
    easiest(&[Nishio], forcing::nishio),
    easiest(&[CellForcingChain, RegionForcingChain], forcing::multiple),
    easiest(&[DynamicForcingChain], forcing::dynamic),
];

#[test]
fn the_ladder_has_every_technique_once_and_in_order() {
    let techniques = LADDER.iter().flat_map(|rung| rung.techniques).copied();
    let (classic, others): (Vec<_>, Vec<_>) =
        techniques.partition(|it| Technique::all().any(|own| own == *it));
    assert!(Technique::all().eq(classic));
    assert!(Technique::of_variants().filter(|it| it.rating().is_some()).eq(others));
}
