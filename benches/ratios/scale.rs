//! Time and memory on large maps, and the cost of a tick as guards are added.

use std::path::Path;
use std::process::Command;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::best_of;
use crate::brain::Profile;
use crate::input::draft_level;
use crate::world::{BakedLevel, Grid, Intruder, Level, Placement, Player, Point, Setup, Sim, Terrain};

/// Asks this program to measure one map, so that each map's peak memory is that of a process of its own.
pub const ONE_MAP: &str = "scale-of";
const MAPS: [&str; 4] = ["bg512/AR0011SR", "mazes/maze512-32-0", "rooms/32room_000", "wc3maps512/battleground"];
/// Each has a name, a side, and the chances that a cell is a wall and that it is slow.
const SCATTERED: [(&str, usize, [f64; 2]); 6] = [
    ("1% walls", 512, [0.01, 0.0]),
    ("10% walls", 512, [0.1, 0.0]),
    ("10% slow", 512, [0.0, 0.1]),
    ("50% slow", 512, [0.0, 0.5]),
    ("10% walls, 10% slow", 512, [0.1, 0.1]),
    ("empty, 4096 a side", 4096, [0.0, 0.0]),
];

pub fn run(corpus: &Path) {
    for map in MAPS.into_iter().chain(SCATTERED.map(|(name, ..)| name)) {
        let this = std::env::current_exe().expect("this program has a path");
        assert!(Command::new(this).args([ONE_MAP, map]).status().expect("it starts").success());
    }
    for guards in [4, 40, 400] {
        let level = BakedLevel::new(populate(grid(corpus, "rooms/32room_000"), guards));
        let setup = Setup::new(&level, &Profile::default(), &Player::default(), &Sim::default());
        let cautious = &Intruder::standard()[1];
        let (seconds, ticks) = best_of(3, || (0..20).map(|seed| setup.play(cautious, seed).ticks).sum::<u32>());
        println!("  {guards:3} guards: {:.0} ns a tick", seconds * 1e9 / f64::from(ticks));
    }
}

pub fn measure_one(corpus: &Path, map: &str) {
    let level = populate(grid(corpus, map), 40);
    let (baking, level) = best_of(1, || BakedLevel::new(level.clone()));
    let (compiling, setup) =
        best_of(1, || Setup::new(&level, &Profile::default(), &Player::default(), &Sim::default()));
    let play = |seed| Intruder::standard().iter().map(|intruder| setup.play(intruder, seed).ticks).sum::<u32>();
    let first = baking + compiling + best_of(1, || play(0)).0;
    let later = best_of(1, || (1..=100).map(play).sum::<u32>()).0;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok());
    let peak = peak.map_or("unknown".to_owned(), |kilobytes: u64| format!("{} MB", kilobytes / 1024));
    println!("  {map:24} each intruder's first episode in {first:.2} s; 300 more in {later:.2} s; peak memory {peak}");
}

fn grid(corpus: &Path, map: &str) -> Grid {
    let Some(&(_, side, [walls, slow])) = SCATTERED.iter().find(|(name, ..)| *name == map) else {
        return draft_level(&corpus.join(format!("{map}.map")), &[]).expect("the map loads").value.level.grid;
    };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let cells = (0..side * side).map(|_| match random.r#gen::<f64>() {
        draw if draw < walls => Terrain::Wall,
        draw if draw < walls + slow => Terrain::Slow,
        _ => Terrain::Floor,
    });
    Grid::new(side, side, cells.collect()).expect("the cells fill the grid")
}

/// Scatters patrols of three points over the largest connected floor, and sends the intruder from end to end of it.
fn populate(grid: Grid, guards: usize) -> Level {
    let regions = grid.regions();
    let mut sizes = vec![0; regions.len() + 1];
    regions.iter().filter(|&&region| region != 0).for_each(|&region| sizes[region as usize] += 1);
    let largest = (0..sizes.len()).max_by_key(|&region| sizes[region]).expect("there is floor");
    let cells = (0..regions.len()).filter(|&cell| regions[cell] as usize == largest);
    let floor: Vec<Point> = cells.map(|cell| [(cell % grid.width()) as f32, (cell / grid.width()) as f32]).collect();

    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut anywhere = std::iter::repeat_with(|| floor[random.gen_range(0..floor.len())]);
    let mut level = Level::new("large", grid);
    for _ in 0..guards {
        let home = anywhere.next().expect("it never ends");
        let nearby = anywhere.by_ref().filter(|point| (point[0] - home[0]).hypot(point[1] - home[1]) < 25.0);
        level.guards.push(Placement::new(nearby.take(3).collect()));
    }
    (level.starts, level.goals) = (vec![floor[0]], vec![floor[floor.len() - 1]]);
    level.settle().expect("every point is on the same floor");
    level
}
