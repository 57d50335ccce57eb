//! A legend and a scale for a picture that comes with neither.

use super::colour::Rgba;
use super::decode::Bitmap;
use super::legend::{ColourMeaning, Legend, Meaning, Usage, usage};
use super::suggest::{SuggestedLegend, suggest};
use crate::input::import::samples::Extent;

/// A picture with more flat colours than this is a painting, not a plan.
pub(super) const MAX_FLAT: usize = 12;
/// Up to this many pixels a side, each may well be a cell.
const SMALL: usize = 256;
/// A freehand picture is cut into about this many cells along its longer side.
const FREEHAND_CELLS: usize = 96;
/// Its rooms are, on average, wider than the picture divided by this.
const ROOMY: usize = 8;
/// A colour with no more than this share of the picture is a mark.
const MARK_SHARE: f64 = 0.05;
/// Tried in turn on colours that are slightly off, as after a JPEG or a colour profile.
const TOLERANCES: [u8; 2] = [0, 16];

/// Where it cannot tell, it offers a legend to start from.
pub fn guess_legend(picture: &Bitmap) -> Result<Legend, SuggestedLegend> {
    let used = usage(picture, 0..picture.extent.count());
    let is_crisp = used.len() <= MAX_FLAT && (used.len() <= 4 || is_drawn_in_cells(picture));
    let mut main = Vec::new();
    for tolerance in TOLERANCES.into_iter().take(if is_crisp { 1 } else { TOLERANCES.len() }) {
        let flat = if is_crisp { used.clone() } else { flat_colours(picture, &used, tolerance) };
        let entries = meanings(&flat[..flat.len().min(MAX_FLAT)], picture.extent.count());
        let legend = Legend { entries, tolerance, antialiased: false };
        let has = |meaning| legend.entries.iter().any(|entry| entry.meaning == meaning);
        if legend.entries.len() == flat.len() && has(Meaning::Wall) && has(Meaning::Floor) {
            for legend in [legend.clone(), Legend { antialiased: true, ..legend.clone() }] {
                if legend.read(picture).is_ok() {
                    return Ok(legend);
                }
            }
        }
        // Noise has many flat colours at no tolerance, or none.
        if !(2..=MAX_FLAT).contains(&main.len()) && flat.len() > 1 {
            main = flat;
        }
    }
    Err(suggest(picture, &used, &main))
}

/// Whether the marks seem to lie in what the legend calls wall, as on a plan of light lines on a dark ground.
pub fn is_inside_out(picture: &Bitmap, legend: &Legend) -> bool {
    let (extent, Ok(entries)) = (picture.extent, legend.read(picture)) else { return false };
    let meaning = |pixel: usize| legend.entries[usize::from(entries[pixel])].meaning;
    let tally = |pixels: &mut dyn Iterator<Item = usize>| {
        pixels.map(meaning).filter(|meaning| !meaning.is_mark()).fold((0, 0), |(walls, others), meaning| {
            if meaning == Meaning::Wall { (walls + 1_usize, others) } else { (walls, others + 1_usize) }
        })
    };
    let marks = (0..extent.count()).filter(|&pixel| meaning(pixel).is_mark());
    let (by_walls, by_others) = tally(&mut marks.flat_map(|pixel| extent.sides(pixel)));
    // A mark in a corner touches as much of each, and then the rim and the bulk of the picture decide.
    let is_rimmed_by_floor = || {
        let (walls, others) = tally(&mut (0..extent.count()));
        walls > others && tally(&mut (0..extent.count()).filter(|&pixel| extent.sides(pixel).count() < 4)).0 == 0
    };
    by_walls > 0 && (by_others == 0 || by_walls >= by_others && is_rimmed_by_floor())
}

/// The size of the squares that the walls are made of, or else one that gives a grid of a handy size.
pub fn guess_pixels_per_cell(picture: &Bitmap, legend: &Legend) -> usize {
    let is_wall = |colour| legend.entries.contains(&ColourMeaning { colour, meaning: Meaning::Wall });
    let block = block_size(picture, |a, b| a != b && is_wall(a) != is_wall(b));
    let longer = picture.extent.width.max(picture.extent.height);
    let is_smooth = legend.antialiased || legend.tolerance > 0;
    if is_smooth || longer / block > SMALL && is_roomy(picture, is_wall) {
        return longer.div_ceil(FREEHAND_CELLS);
    }
    block
}

/// Whether a row of pixels runs far between walls, so that larger cells would lose little.
fn is_roomy(picture: &Bitmap, is_wall: impl Fn(Rgba) -> bool) -> bool {
    let Extent { width, height } = picture.extent;
    let open = || (0..width * height).filter(|&pixel| !is_wall(picture.at(pixel)));
    let runs = open().filter(|pixel| pixel % width == 0 || is_wall(picture.at(pixel - 1))).count();
    open().count() > runs * width.max(height) / ROOMY
}

/// Whether each pixel or each square of them may well be a cell, so that no colour is a smoothed edge.
pub(super) fn is_drawn_in_cells(picture: &Bitmap) -> bool {
    picture.extent.width.max(picture.extent.height) <= SMALL || block_size(picture, |a, b| a != b) > 1
}

/// The largest side of a square that the picture can be cut into, with every edge between two squares.
fn block_size(picture: &Bitmap, is_edge: impl Fn(Rgba, Rgba) -> bool) -> usize {
    let (extent, mut size) = (picture.extent, 0);
    for pixel in 0..extent.count() {
        let (x, y) = extent.place(pixel);
        for (at, back) in [(x, 1), (y, extent.width)] {
            if at > 0 && is_edge(picture.at(pixel), picture.at(pixel - back)) {
                size = gcd(size, at);
            }
        }
        if size == 1 {
            break;
        }
    }
    size.max(1)
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The colours that fill an area somewhere, as an edge's mixes do not. Shades of another count as it.
fn flat_colours(picture: &Bitmap, used: &[Usage], tolerance: u8) -> Vec<Usage> {
    let extent = picture.extent;
    let is_near = |a: Rgba, b: Rgba| a == b || tolerance > 0 && a.distance(b) <= f32::from(tolerance);
    let is_shade = |a: Rgba, b: Rgba| a.distance(b) <= 2.5 * f32::from(tolerance);
    let is_inner = |&pixel: &usize| {
        let same = |&other: &usize| is_near(picture.at(other), picture.at(pixel));
        extent.sides(pixel).filter(same).count() == 4
    };
    let mut flat: Vec<Usage> = Vec::new();
    let inner = usage(picture, (0..extent.count()).filter(is_inner));
    // Noise has patches within any tolerance.
    if tolerance > 0 && 4 * inner.iter().map(|usage| usage.count).sum::<usize>() < extent.count() {
        return flat;
    }
    // Thin lines fill nothing, so the darkest colour is one too if it is common.
    let common = used.iter().filter(|usage| usage.count * 500 >= extent.count() && usage.colour.0[3] == 255);
    let ink = common.min_by_key(|usage| lightness(usage.colour)).filter(|usage| lightness(usage.colour) < 100);
    for &usage in inner.iter().chain(ink) {
        if flat.len() <= MAX_FLAT && !flat.iter().any(|other| is_shade(other.colour, usage.colour)) {
            flat.push(used.iter().copied().find(|all| all.colour == usage.colour).unwrap_or(usage));
        }
    }
    flat
}

/// By the habits of map makers. A colour that suggests nothing is left out.
pub(super) fn meanings(colours: &[Usage], pixels: usize) -> Vec<ColourMeaning> {
    let is_mark = |usage: &Usage| hue(usage.colour).is_some() && usage.count as f64 <= MARK_SHARE * pixels as f64;
    let greys =
        || colours.iter().map(|usage| usage.colour).filter(|&colour| colour.0[3] == 255 && hue(colour).is_none());
    let (darkest, lightest) = (greys().map(lightness).min().unwrap_or(0), greys().map(lightness).max().unwrap_or(0));
    // A clear ground is the floor under dark ink, and the wall around light paint.
    let is_on_clear = colours.iter().any(|usage| usage.colour == Rgba::TRANSPARENT);
    let middle = if is_on_clear || lightest - darkest < 48 { 144 } else { (darkest + lightest).div_ceil(2) };
    let has_yellow_mark = colours.iter().any(|usage| is_mark(usage) && matches!(hue(usage.colour), Some(40..70)));
    let meaning = |usage: &Usage| match (hue(usage.colour), lightness(usage.colour)) {
        _ if usage.colour == Rgba::TRANSPARENT => Some(if lightest >= middle { Meaning::Wall } else { Meaning::Floor }),
        _ if usage.colour.0[3] < 255 => None,
        (None, light) if light < middle && light < darkest + 48 => Some(Meaning::Wall),
        (None, light) if light >= middle && light + 48 > lightest => Some(Meaning::Floor),
        (None, _) => Some(Meaning::Shadow),
        (Some(70..170), _) => Some(if is_mark(usage) { Meaning::Start } else { Meaning::Cover }),
        (Some(40..70), _) if is_mark(usage) => Some(Meaning::Goal),
        (Some(..20 | 340..), _) if is_mark(usage) => Some(if has_yellow_mark { Meaning::Guard } else { Meaning::Goal }),
        (Some(170..260), _) if !is_mark(usage) => Some(Meaning::Barrier),
        _ => None,
    };
    let mut entries: Vec<_> = colours
        .iter()
        .filter_map(|usage| Some(ColourMeaning { colour: usage.colour, meaning: meaning(usage)? }))
        .collect();
    entries.sort_by_key(|entry| (entry.meaning as u8, entry.colour));
    entries
}

/// From 0 to 255.
pub(super) fn lightness(Rgba([red, green, blue, _]): Rgba) -> u32 {
    (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10
}

/// In degrees from red; `None` for a grey, even a tinted one.
fn hue(Rgba([red, green, blue, _]): Rgba) -> Option<i32> {
    let [red, green, blue] = [red, green, blue].map(i32::from);
    let (most, range) = (red.max(green).max(blue), red.max(green).max(blue) - red.min(green).min(blue));
    let (sector, lean) = match most {
        _ if range < 56 => return None,
        _ if most == red => (0, green - blue),
        _ if most == green => (120, blue - red),
        _ => (240, red - green),
    };
    Some((sector + 60 * lean / range).rem_euclid(360))
}
