//! A legend to start from, for a picture whose colours cannot all be guessed.

use super::decode::Bitmap;
use super::guess::{MAX_FLAT, is_drawn_in_cells, lightness, meanings};
use super::legend::{ColourMeaning, Legend, Meaning, Usage, listing};

/// A colour that suggests nothing is offered as a wall if its red, green and blue are all under this.
const DARK: u8 = 96;
/// Tried in turn, until the legend explains every pixel. The last does so for any legend.
const TOLERANCES: [u8; 6] = [0, 16, 32, 64, 128, 255];

/// A legend that reads the whole picture, and what to show its user.
pub struct SuggestedLegend {
    pub legend: Legend,
    /// A line for each of its colours, and one that says which were not guessed.
    pub listing: Vec<String>,
}

/// `used` holds all the colours, the most used first, and `flat` those that fill an area.
pub(super) fn suggest(picture: &Bitmap, used: &[Usage], flat: &[Usage]) -> SuggestedLegend {
    let of_all = (used.len() <= Legend::MAX_COLOURS).then(|| with_colours(picture, used));
    let mut of_main = with_colours(picture, if flat.len() > 1 { flat } else { &used[..used.len().min(MAX_FLAT)] });
    let is_smoothed = |legend: &Legend| Legend { antialiased: true, ..legend.clone() }.read(picture).is_ok();
    if let Some(offer) = of_all.filter(|_| is_drawn_in_cells(picture) || !is_smoothed(&of_main.legend)) {
        return offer;
    }
    let ways = TOLERANCES.into_iter().flat_map(|tolerance| [(tolerance, false), (tolerance, true)]);
    for way in ways {
        (of_main.legend.tolerance, of_main.legend.antialiased) = way;
        if of_main.legend.read(picture).is_ok() {
            break;
        }
    }
    if of_main.legend.entries.len() < used.len() {
        of_main.listing.push("the picture's other colours count as the nearest of these".to_owned());
    }
    of_main
}

fn with_colours(picture: &Bitmap, colours: &[Usage]) -> SuggestedLegend {
    let mut entries = meanings(colours, picture.extent.count());
    if colours.len() > MAX_FLAT {
        // Among so many, several greens or reds are decoration rather than marks.
        let all = entries.clone();
        entries.retain(|entry| {
            !entry.meaning.is_mark() || all.iter().filter(|other| other.meaning == entry.meaning).count() == 1
        });
    }
    let unknown =
        colours.iter().map(|usage| usage.colour).filter(|&colour| entries.iter().all(|own| own.colour != colour));
    let unknown: Vec<_> = unknown.collect();
    let lightest = unknown.iter().copied().max_by_key(|&colour| lightness(colour));
    let only_floor = lightest.filter(|_| entries.iter().all(|entry| entry.meaning != Meaning::Floor));
    entries.extend(unknown.iter().map(|&colour| {
        let is_dark = colour.0[..3].iter().all(|&channel| channel < DARK) && Some(colour) != only_floor;
        ColourMeaning { colour, meaning: if is_dark { Meaning::Wall } else { Meaning::Floor } }
    }));
    let mut listing = listing(picture, colours);
    if !unknown.is_empty() {
        let names: Vec<String> = unknown.iter().map(ToString::to_string).collect();
        listing.push(format!("offered as wall or floor by lightness alone: {}", names.join(", ")));
    }
    SuggestedLegend { legend: Legend { entries, ..Legend::default() }, listing }
}
