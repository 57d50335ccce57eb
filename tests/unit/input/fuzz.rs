//! A seeded mutation fuzzer: damaged files load or are refused, with no panic and no hang.
//!
//! It has no feedback from coverage. A mutant that loads joins the seeds, so that changes pile up.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::brain::{Condition, Rule};
use crate::input::{self, Diagnostic};
use crate::tests::support::folder::{Folder, moving_ai};

/// For each parser, unless `GUARDTUNE_FUZZ_SECONDS` gives a time instead.
const CASES: usize = 150;
const HANG: Duration = Duration::from_secs(120);
const MAX_SEEDS: usize = 200;
const MAX_BYTES: usize = 1 << 16;
const NUMBERS: &[&str] = &[
    "0",
    "-1",
    "1",
    "2",
    "3",
    "0.5",
    "-0",
    "1e-9",
    "1e9",
    "1e300",
    "255",
    "4096",
    "65536",
    "2147483647",
    "-2147483648",
    "4294967295",
    "18446744073709551616",
    "nan",
    "inf",
    "1,5",
    "",
];
const TOKENS: &[&str] = &[
    "\n", " ", "\t", "\r", "\\", "\0", "#", ":", ",", "-", "/", "(", ")", "[", "]", "{", "}", "<", ">", "\"", "'", "|",
    "&a ", "*a", "<<: ", "---\n", "!", "%", "null", "not ", " and ", " or ", "한", "\u{feff}", "\u{a0}",
];

type Load = fn(&Path) -> Result<(), Diagnostic>;

fn mutate(bytes: &mut Vec<u8>, other: &[u8], random: &mut Random) {
    let at = random.gen_range(0..=bytes.len());
    let end = bytes.len().min(at + random.gen_range(0..24));
    let piece = |random: &mut Random, is_part: fn(&u8) -> bool| {
        let pieces: Vec<&[u8]> = other.split(|byte| !is_part(byte)).filter(|piece| !piece.is_empty()).collect();
        pieces.choose(random).map_or(Vec::new(), |piece| piece.to_vec())
    };
    // The next whole run of such bytes.
    let run = |is_part: fn(&u8) -> bool| {
        let inside = (at..bytes.len()).find(|&at| is_part(&bytes[at])).unwrap_or(at);
        let start = inside - bytes[..inside].iter().rev().take_while(|byte| is_part(byte)).count();
        start..inside + bytes[inside..].iter().take_while(|byte| is_part(byte)).count()
    };
    let in_number: fn(&u8) -> bool = |byte| byte.is_ascii_digit() || *byte == b'.';
    let in_word: fn(&u8) -> bool = |byte| byte.is_ascii_alphabetic() || *byte == b'_';
    let in_line: fn(&u8) -> bool = |byte| *byte != b'\n';
    let (range, new) = match random.gen_range(0..12) {
        0 => (at..end, Vec::new()),
        1 => (at..bytes.len().min(at + 1), vec![random.r#gen()]),
        2 => (at..at, TOKENS.choose(random).unwrap().as_bytes().to_vec()),
        3 => (at..at, bytes[at..end].repeat(random.gen_range(1..200))),
        4 | 5 => (run(in_word), piece(random, in_word)),
        6 => (run(in_line), Vec::new()),
        7 => (run(in_line), piece(random, in_line)),
        8 => (run(in_number), piece(random, in_number)),
        _ => (run(in_number), NUMBERS.choose(random).unwrap().as_bytes().to_vec()),
    };
    bytes.splice(range, new);
    bytes.truncate(MAX_BYTES);
}

/// Writes each mutant to `name` in a copy of the fixtures, so that the files that it names are there.
fn fuzz(name: &str, mut seeds: Vec<Vec<u8>>, load: Load) {
    assert!(!seeds.is_empty(), "no seeds for {name}");
    let setting = |name| env::var(name).ok().map(|text| text.parse::<u64>().expect("a whole number"));
    let mut random = Random::seed_from_u64(setting("GUARDTUNE_FUZZ_SEED").unwrap_or(1));
    let deadline = setting("GUARDTUNE_FUZZ_SECONDS").map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let folder = Folder::new();
    for file in files("tests/fixtures/maps") {
        folder.write(
            file.strip_prefix(root().join("tests/fixtures/maps")).unwrap().to_str().unwrap(),
            fs::read(&file).unwrap(),
        );
    }
    let (path, first_seeds) = (folder.path(name), seeds.len());
    let (mut cases, mut loaded, mut slowest) = (0, 0, Duration::ZERO);
    while deadline.map_or(cases < CASES, |deadline| Instant::now() < deadline) {
        let pool = if random.r#gen() { &seeds[..first_seeds] } else { &seeds };
        let mut mutant = pool.choose(&mut random).unwrap().clone();
        for _ in 0..*[1, 1, 2, 4].choose(&mut random).unwrap() {
            mutate(&mut mutant, seeds.choose(&mut random).unwrap(), &mut random);
        }
        fs::write(&path, &mutant).unwrap();
        let ((sender, receiver), file, began) = (mpsc::channel(), path.clone(), Instant::now());
        thread::spawn(move || sender.send(catch_unwind(AssertUnwindSafe(|| load(&file))).ok()));
        let fault = match receiver.recv_timeout(HANG) {
            Ok(Some(Ok(()))) => {
                loaded += 1;
                seeds.push(mutant.clone());
                if seeds.len() > first_seeds + MAX_SEEDS {
                    seeds.swap_remove(random.gen_range(first_seeds..seeds.len()));
                }
                None
            }
            Ok(Some(Err(error))) => error.help.is_none().then(|| format!("gave no fix for: {error}")),
            Ok(None) => Some("panicked".to_owned()),
            Err(_) => Some("hung".to_owned()),
        };
        if let Some(fault) = fault {
            let kept = std::env::temp_dir().join(path.file_name().unwrap());
            fs::write(&kept, mutant).unwrap();
            panic!("case {cases}, kept as {}, {fault}", kept.display());
        }
        (cases, slowest) = (cases + 1, slowest.max(began.elapsed()));
    }
    println!("{name}: {cases} cases, {loaded} loaded, the slowest took {slowest:.1?}");
    assert!(0 < loaded && loaded < cases, "{loaded} of {cases} mutants of {name} loaded, so they test little");
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files(path) } else { vec![path] }).collect()
}

fn seeds(folder: &str, extension: &str) -> Vec<Vec<u8>> {
    let wanted = files(folder).into_iter().filter(|path| path.extension().is_some_and(|its| its == extension));
    wanted.map(|path| fs::read(path).unwrap()).collect()
}

fn fuzz_map(extension: &str) {
    fuzz(&format!("mutant.{extension}"), seeds("tests/fixtures/maps", extension), |path| {
        super::load_map(path).map(drop)
    });
}

#[test]
fn profiles() {
    fuzz("profile.yaml", seeds("configs/guards", "yaml"), |path| input::load_profile(path).map(drop));
}

#[test]
fn levels_and_selectors() {
    let seeds = [seeds("configs/levels", "yaml"), seeds("tests/fixtures/maps", "yaml")].concat();
    fuzz("mutant.yaml", seeds, |path| input::load_level(path).map(drop));
}

#[test]
fn experiments() {
    let local = |seed: Vec<u8>| {
        let text = String::from_utf8(seed).unwrap();
        let kept = text.lines().filter(|line| !line.contains("../")).map(|line| format!("{line}\n"));
        format!("levels: [level.yaml]\n{}", kept.collect::<String>()).into_bytes()
    };
    let seeds = seeds("experiments", "yaml").into_iter().map(local).collect();
    fuzz("experiment.yaml", seeds, |path| input::load_experiment(path, &Default::default()).map(drop));
}

#[test]
fn rules_and_conditions() {
    let seeds = [
        "distance is near or not (speed is fast and light is not dark)",
        "sees and (awareness >= chase or not in patrol) and time > 2.5",
        "hears or distance < 4",
    ];
    fuzz("condition.txt", seeds.map(Vec::from).to_vec(), |path| {
        let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
        let _ = Rule::parse("rule", "distance is near", &text, 1.0);
        let condition = text.parse::<Condition>();
        if let Ok(condition) = &condition {
            assert_eq!(condition.to_string().parse::<Condition>().unwrap().to_string(), condition.to_string());
        }
        let either = Rule::parse("rule", &text, "alarm is high", 1.0).map(drop).or(condition.map(drop));
        either.map_err(|error| Diagnostic::new(error.message).help(error.help))
    });
}

#[test]
fn moving_ai_maps() {
    fuzz("mutant.map", vec![moving_ai(&["@@@@@@", "@.GS.@", "@.WT.O"]).into()], |path| super::load_map(path).map(drop));
}

#[test]
fn moving_ai_scenarios() {
    let seed = "version 1\n0\ta.map\t3\t1\t0\t0\t2\t0\t2\n1 my maps/a.map 3 1 1 0 1 0 0.5\n";
    fuzz("mutant.scen", vec![seed.into()], |path| {
        input::load_scenario(path, &crate::world::Grid::from_drawing("...").unwrap()).map(drop)
    });
}

#[test]
fn meshes() {
    fuzz_map("obj");
}

#[test]
fn png_files() {
    fuzz_map("png");
}

/// Most damage to a PNG only fails a checksum, so here the bytes are its pixels: a width, and then a colour each.
#[test]
fn png_colours() {
    let seed = b"\x08########\x23S..#..##..,..G##..#==.#########";
    fuzz("pixels.bin", vec![seed.to_vec()], |path| {
        let bytes = fs::read(path).unwrap();
        let (width, scale) = (usize::from(bytes.first().map_or(1, |width| width % 64).max(1)), bytes.len() % 4 + 1);
        let colour = |byte: u8| match byte {
            b'#' => [0, 0, 0, 255],
            b'.' => [255; 4],
            b'S' => [0, 255, 0, 255],
            b'G' => [255, 0, 0, 255],
            b'=' => [0, 0, 255, 255],
            ..128 => [byte * 2, byte * 2, byte * 2, 255],
            _ => [byte, byte.wrapping_mul(7), byte.wrapping_mul(31), byte << 5],
        };
        let (across, down) = (width * scale, (bytes.len() / width).clamp(1, 64) * scale);
        let byte =
            |at: usize| bytes.get(1 + at / across / scale * width + at % across / scale).copied().unwrap_or(b'#');
        let picture = path.with_extension("png");
        let mut encoder = png::Encoder::new(fs::File::create(&picture).unwrap(), across as u32, down as u32);
        encoder.set_color(png::ColorType::Rgba);
        let data: Vec<u8> = (0..across * down).flat_map(|at| colour(byte(at))).collect();
        encoder.write_header().unwrap().write_image_data(&data).unwrap();
        super::load_map(&picture).map(drop)
    });
}

#[test]
fn tiled_xml() {
    fuzz_map("tmx");
}

#[test]
fn tiled_json() {
    fuzz_map("tmj");
}

#[test]
fn ldtk() {
    fuzz_map("ldtk");
}
