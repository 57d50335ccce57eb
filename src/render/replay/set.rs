//! The episodes that the replay player of one page offers.

use rayon::prelude::*;
use serde::Serialize;

use super::packed::PackedEpisode;
use crate::render::map::{Shade, terrain_style};
use crate::store::trace::{FrameSource, Replay};
use crate::world::{Door, Floor, Lamp, Level, Link, Point, Terrain};

/// Seconds that an episode which is cut short keeps before the tick at which it opens.
const LEAD_IN: u32 = 10;

/// One episode, as one or more profiles play it.
pub struct ReplayEntry<'a, S = Replay<'a>> {
    pub title: String,
    pub note: String,
    /// The command that plays it again, if that is worth giving.
    pub command: Option<String>,
    /// The tick at which the player waits.
    pub opens_at: u32,
    /// At least one, each with its label. They are shown side by side.
    pub replays: Vec<(&'a str, S)>,
}

/// The data of `web/player/player.js`.
#[derive(Serialize)]
pub struct ReplaySet<'a> {
    terrains: Vec<TerrainStyle>,
    levels: Vec<DrawnLevel<'a>>,
    entries: Vec<PackedEntry>,
}

impl<'a> ReplaySet<'a> {
    /// Records the entries in about `room` key frames, of some ten bytes each. An episode that outgrows its share is cut.
    pub fn record(entries: &'a [ReplayEntry<impl FrameSource>], room: usize) -> Self {
        let count: usize = entries.iter().map(|entry| entry.replays.len()).sum();
        let mut levels: Vec<&Level> = entries.iter().map(|entry| entry.replays[0].1.info().level).collect();
        levels.sort_by_key(|level| &level.name);
        levels.dedup_by_key(|level| &level.name);
        Self {
            terrains: TerrainStyle::all(),
            levels: levels.into_iter().map(DrawnLevel::of).collect(),
            entries: entries.par_iter().map(|entry| PackedEntry::new(entry, room / count)).collect(),
        }
    }
}

#[derive(Serialize)]
struct PackedEntry {
    title: String,
    note: String,
    command: Option<String>,
    level: String,
    tick_rate: u32,
    /// The first tick that is recorded.
    from: u32,
    opens_at: u32,
    episodes: Vec<PackedEpisode>,
}

impl PackedEntry {
    fn new(entry: &ReplayEntry<impl FrameSource>, room: usize) -> Self {
        let first = entry.replays[0].1.info();
        let (tick_rate, opens_at) = (first.tick_rate, entry.opens_at);
        let record = |from| -> Vec<PackedEpisode> {
            entry.replays.iter().map(|(label, replay)| PackedEpisode::record(label, replay, from, room)).collect()
        };
        let (mut from, mut episodes) = (0, record(0));
        if episodes.iter().any(|episode| episode.until < episode.ticks) && opens_at > LEAD_IN * tick_rate {
            from = opens_at - LEAD_IN * tick_rate;
            episodes = record(from);
        }
        let (title, note, command) = (entry.title.clone(), entry.note.clone(), entry.command.clone());
        Self { title, note, command, level: first.level.name.clone(), tick_rate, from, opens_at, episodes }
    }
}

/// As much of a level as is drawn.
#[derive(Serialize)]
pub struct DrawnLevel<'a> {
    name: &'a str,
    /// The drawing, with a count before each symbol that repeats.
    grid: String,
    cell_size: f32,
    starts: &'a [Point],
    goals: &'a [Point],
    links: &'a [Link],
    floors: &'a [Floor],
    doors: &'a [Door],
    lamps: &'a [Lamp],
    shades: Vec<Shade>,
}

impl<'a> DrawnLevel<'a> {
    pub fn of(level: &'a Level) -> Self {
        let run = |run: &[u8]| match run.len() {
            1 => char::from(run[0]).to_string(),
            count => format!("{count}{}", char::from(run[0])),
        };
        // Graded light is drawn over the terrain, and includes its shadows.
        let is_hidden = |symbol| symbol == Terrain::Shadow.symbol() && !level.light.is_plain();
        let grid = level.grid.drawing().replace(is_hidden, ".").as_bytes().chunk_by(PartialEq::eq).map(run).collect();
        let Level { name, starts, goals, links, floors, doors, light, .. } = level;
        Self {
            name,
            grid,
            cell_size: level.cell_size,
            starts,
            goals,
            links,
            floors,
            doors,
            lamps: &light.lamps,
            shades: Shade::all(level),
        }
    }
}

/// How a terrain other than plain floor is drawn.
#[derive(Serialize)]
pub struct TerrainStyle {
    symbol: char,
    label: &'static str,
    rgb: [u8; 3],
}

impl TerrainStyle {
    pub fn all() -> Vec<Self> {
        Terrain::ALL.iter().copied().filter_map(Self::of).collect()
    }

    fn of(terrain: Terrain) -> Option<Self> {
        terrain_style(terrain).map(|(label, colour)| Self { symbol: terrain.symbol(), label, rgb: colour.rgb })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::brain::Profile;
    use crate::world::{BakedLevel, Grid, Intruder, Placement, Player, Sim, Style};

    #[test]
    fn an_episode_too_long_for_its_room_is_cut_around_its_opening_moment() {
        // The intruder has 800 m to run, and twenty guards pace behind a wall.
        let rows = [".", "#", "."].map(|symbol| symbol.repeat(800));
        let mut level = Level::new("long", Grid::from_drawing(&rows.join("\n")).unwrap());
        level.guards = vec![Placement::new(vec![[0.0, 2.0], [5.0, 2.0]]); 20];
        (level.starts, level.goals) = (vec![[0.0, 0.0]], vec![[799.0, 0.0]]);
        let replay = Replay {
            level: &BakedLevel::new(level),
            profile: &Profile::default(),
            player: &Player::default(),
            sim: &Sim::default(),
            intruder: &Intruder::new("rusher", Style::Rusher),
            episode: 0,
            seed: 0,
        };
        let (title, note) = (String::new(), String::new());
        let entry = ReplayEntry { title, note, command: None, opens_at: 500, replays: vec![("", replay)] };

        let (whole, cut) = (PackedEntry::new(&entry, 1_000_000), PackedEntry::new(&entry, 2000));
        assert_eq!((whole.from, whole.episodes[0].until), (0, 1200));
        assert_eq!((cut.from, cut.episodes[0].ticks), (400, 1200));
        assert!((500..1200).contains(&cut.episodes[0].until));
        assert!(serde_json::to_string(&cut).unwrap().len() < 2000 * 10);
    }
}
