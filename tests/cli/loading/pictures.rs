//! `init` on a PNG picture.

use guardtune::input;

use crate::support::folder::Folder;
use crate::support::png::{OBJECTIVES, drawn, load, painted};

#[test]
fn init_guesses_the_legend_and_the_scale_and_keeps_pointing_at_the_picture() {
    let folder = Folder::new();
    let plan = "############\n#S...#.....#\n#....#,,...#\n#..........#\n#....#....G#\n############\n";
    folder.write("내 지도.png", drawn(plan, 16));
    let ran = folder.run(&["init", "game", "--map", "내 지도.png"]);
    assert!(ran.stdout.contains("#808080 shadow") && ran.stdout.contains("16 pixels"), "{}{}", ran.stdout, ran.stderr);
    let level = || input::load_level(&folder.path("game/level.yaml")).unwrap().value;
    assert_eq!(level().grid.drawing(), plan.replace(['S', 'G'], "."));
    assert_eq!((level().starts, level().goals), (vec![[1.0, 1.0]], vec![[10.0, 4.0]]));
    assert!(!level().guards.is_empty());

    folder.write("내 지도.png", drawn(&plan.replace("#S.", "#.S"), 16));
    assert_eq!(level().starts, [[2.0, 1.0]]);
}

#[test]
fn init_lists_colours_that_suggest_nothing_and_takes_the_line_that_it_asks_for() {
    let folder = Folder::new();
    folder.write("plan.png", drawn("######\n#..??#\n#..??#\n######\n", 1));
    let ran = folder.run(&["init", "game", "--map", "plan.png"]);
    assert!(
        ran.code == 2 && ran.stderr.contains("#ff00ff: 4 pixels") && ran.stderr.contains("--with"),
        "{}",
        ran.stderr
    );
    assert!(!folder.path("game").exists());

    let line = "png: {legend: {wall: '#000', floor: '#fff', slow: '#f0f'}}";
    assert_eq!(folder.run(&["init", "game", "--map", "plan.png", "--with", line]).code, 0);
    let level = input::load_level(&folder.path("game/level.yaml")).unwrap().value;
    assert_eq!(level.grid.drawing(), "######\n#..~~#\n#..~~#\n######\n");
}

#[test]
fn however_many_colours_there_are_they_are_listed_and_the_line_that_is_offered_works() {
    // Odd colours as single pixels in a white room, at two scales, up to more than a legend holds.
    for (count, scale) in [(1, 1), (11, 1), (11, 4), (40, 1), (200, 1)] {
        let odd = |number: usize| [100 + number as u8 / 2, 150 - 100 * (number as u8 % 2), 255];
        let picture = painted(40 * scale, 40 * scale, |x, y| match (x / scale, y / scale) {
            (0 | 39, _) | (_, 0 | 39) => [0, 0, 0],
            (x, y) if x % 2 == 0 && y % 2 == 0 && (y / 2 - 1) * 19 + x / 2 <= count => odd((y / 2 - 1) * 19 + x / 2),
            _ => [255, 255, 255],
        });
        let folder = Folder::new();
        folder.write("plan.png", &picture);
        let said = folder.run(&["init", "game", "--map", "plan.png"]).stderr;
        for [red, green, blue] in (1..=count).map(odd).filter(|_| count <= 62) {
            assert!(said.contains(&format!("\n#{red:02x}{green:02x}{blue:02x}: ")), "{said}");
        }
        let ran = folder.run(&["init", "game", "--map", "plan.png", "--with", said.split('"').nth(1).unwrap()]);
        assert_eq!(ran.code, 0, "{said}{}", ran.stderr);
        assert_eq!(input::load_level(&folder.path("game/level.yaml")).unwrap().value.grid.walkable(), 38 * 38);

        let help = load(&picture, OBJECTIVES).unwrap_err().help.unwrap();
        let level = load(&picture, &format!("{}\n{OBJECTIVES}", help.split('`').nth(1).unwrap())).unwrap().value;
        assert_eq!(level.grid.walkable(), 38 * 38);
    }
}
