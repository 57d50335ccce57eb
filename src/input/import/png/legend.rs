//! What each pixel of a picture means.

use std::collections::BTreeMap;

use super::colour::Rgba;
use super::decode::Bitmap;
use crate::brain::named_enum;
use crate::input::source::Diagnostic;
use crate::world::Terrain;

/// How many pixels from a colour of the legend a smoothed edge may lie.
const EDGE_WIDTH: isize = 2;
/// How far a smoothed pixel may be from a true mix, in any channel. Gamma and a third colour bend the line.
const MIX_SLACK: f32 = 48.0;
/// A message counts up to this many colours.
const COUNTED: usize = 4096;
const FEW: usize = 8;
/// The search for unknown pixels stops at this many.
const MAX_UNKNOWN: usize = 1_000_000;
const UNKNOWN: u8 = u8::MAX;

named_enum! {
    pub enum Meaning as "meaning" {
        Wall = "wall",
        Floor = "floor",
        Shadow = "shadow",
        Slow = "slow",
        Barrier = "barrier",
        Cover = "cover",
        Start = "start",
        Goal = "goal",
        Guard = "guard",
    }
}

impl Meaning {
    pub fn is_mark(self) -> bool {
        self.terrain().is_none()
    }

    /// `None` for a mark, which lies on whatever is around it.
    pub(super) fn terrain(self) -> Option<Terrain> {
        match self {
            Self::Wall => Some(Terrain::Wall),
            Self::Floor => Some(Terrain::Floor),
            Self::Shadow => Some(Terrain::Shadow),
            Self::Slow => Some(Terrain::Slow),
            Self::Barrier => Some(Terrain::Barrier),
            Self::Cover => Some(Terrain::Cover),
            Self::Start | Self::Goal | Self::Guard => None,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Legend {
    /// At most [`Self::MAX_COLOURS`], none twice. Goals are visited in this order.
    pub entries: Vec<ColourMeaning>,
    /// How far a pixel may be from a colour, in any channel, and still be it.
    pub tolerance: u8,
    /// Whether a mix of two colours, at the edge of one of them, is taken for the nearer.
    pub antialiased: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ColourMeaning {
    pub colour: Rgba,
    pub meaning: Meaning,
}

/// The pixels of one colour.
#[derive(Clone, Copy)]
pub(super) struct Usage {
    pub colour: Rgba,
    pub count: usize,
    pub first: usize,
}

impl Legend {
    pub const MAX_COLOURS: usize = 64;

    /// The entry of each pixel. The error lists the colours that have none, and has no origin.
    pub(super) fn read(&self, picture: &Bitmap) -> Result<Vec<u8>, Diagnostic> {
        let mut last = None;
        let plain: Vec<u8> = (0..picture.extent.count())
            .map(|pixel| picture.at(pixel))
            .map(|colour| match last {
                Some((same, entry)) if same == colour => entry,
                _ => last.insert((colour, self.entry(colour))).1,
            })
            .collect();
        let mut entries = plain.clone();
        let mut unknown = Vec::new();
        let mut are_all_mixes = true;
        for pixel in (0..plain.len()).filter(|&pixel| plain[pixel] == UNKNOWN) {
            // Once there is a colour that no edge explains, only the listing is left to do.
            let mix = if self.antialiased || are_all_mixes { self.mix(picture, &plain, pixel) } else { None };
            are_all_mixes &= mix.is_some();
            match mix.filter(|_| self.antialiased) {
                Some(entry) => entries[pixel] = entry,
                None => unknown.push(pixel as u32),
            }
            if unknown.len() == MAX_UNKNOWN {
                break;
            }
        }
        if unknown.is_empty() { Ok(entries) } else { Err(unexplained(picture, &unknown, are_all_mixes)) }
    }

    fn entry(&self, colour: Rgba) -> u8 {
        let distances = (0..).zip(&self.entries).map(|(entry, known)| (entry, colour.distance(known.colour)));
        let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.filter(|&(_, distance)| distance <= f32::from(self.tolerance)).map_or(UNKNOWN, |(entry, _)| entry)
    }

    /// The entry with the larger share in a pixel that is a mix of two.
    fn mix(&self, picture: &Bitmap, plain: &[u8], pixel: usize) -> Option<u8> {
        let (place, colour) = (picture.extent.place(pixel), picture.at(pixel));
        let steps =
            (-EDGE_WIDTH..=EDGE_WIDTH).flat_map(|down| (-EDGE_WIDTH..=EDGE_WIDTH).map(move |across| (across, down)));
        let around = steps.filter_map(|step| picture.extent.beside(place, step)).map(|other| plain[other]);
        let near = around.filter(|&entry| entry != UNKNOWN).fold(0_u64, |near, entry| near | 1 << entry);
        let among = |set: u64| (0..self.entries.len()).filter(move |entry| set >> entry & 1 == 1);
        let best = |others: u64| {
            let pairs = among(near).flat_map(|from| among(others & !(1 << from)).map(move |to| (from, to)));
            let mixes = pairs.map(|(from, to)| {
                let (share, distance) = colour.as_mix(self.entries[from].colour, self.entries[to].colour);
                (if share > 0.5 { to } else { from } as u8, distance)
            });
            mixes.filter(|mix| mix.1 <= MIX_SLACK + f32::from(self.tolerance)).min_by(|a, b| a.1.total_cmp(&b.1))
        };
        // A hairline never reaches its own colour, and is a wall or nothing.
        let walls = (0..).zip(&self.entries).filter(|(_, entry)| entry.meaning == Meaning::Wall);
        best(near).or_else(|| best(walls.fold(0, |set, (entry, _)| set | 1_u64 << entry))).map(|(entry, _)| entry)
    }
}

/// The colours of some pixels, the most used first. Past [`COUNTED`] colours, new ones are left out.
pub(super) fn usage(picture: &Bitmap, pixels: impl Iterator<Item = usize>) -> Vec<Usage> {
    let mut used = BTreeMap::<Rgba, Usage>::new();
    for (pixel, colour) in pixels.map(|pixel| (pixel, picture.at(pixel))) {
        let has_room = used.len() < COUNTED;
        match used.get_mut(&colour) {
            Some(usage) => usage.count += 1,
            None if has_room => drop(used.insert(colour, Usage { colour, count: 1, first: pixel })),
            None => {}
        }
    }
    let mut used: Vec<Usage> = used.into_values().collect();
    used.sort_by_key(|usage| std::cmp::Reverse(usage.count));
    used
}

/// A line for each of the most used colours.
pub(super) fn listing(picture: &Bitmap, used: &[Usage]) -> Vec<String> {
    let line = |usage: &Usage| {
        let (x, y) = picture.extent.place(usage.first);
        let plural = if usage.count == 1 { "" } else { "s" };
        format!("{}: {} pixel{plural}, the first at x {x}, y {y}", usage.colour, usage.count)
    };
    // Where a legend could not hold them all, a few show what they are.
    let listed = if used.len() > Legend::MAX_COLOURS { FEW } else { used.len() };
    used.iter().take(listed).map(line).chain((used.len() > listed).then(|| "and more colours".to_owned())).collect()
}

fn unexplained(picture: &Bitmap, pixels: &[u32], are_all_mixes: bool) -> Diagnostic {
    let used = usage(picture, pixels.iter().map(|&pixel| pixel as usize));
    let add = format!("add each to the legend, as in `shadow: \"{}\"`", used[0].colour);
    let help = match are_all_mixes {
        true => format!("if these are smoothed edges, write `antialiased: true` under `png`; otherwise {add}"),
        false => format!("{add}, or let colours be near to the legend's with `tolerance: 16` under `png`"),
    };
    Diagnostic::new("the picture has colours that are not in the legend").details(listing(picture, &used)).help(help)
}
