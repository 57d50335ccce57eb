//! An exported guard in a game of its own: a player walks down a lit corridor towards it.
//!
//! A game needs only `ron`, and guardtune with `default-features = false`. To try it here:
//!
//! ```sh
//! cargo run -- export configs/guards/sentry.yaml --to bevy --out guards
//! cargo run --example rust_game -- guards/guard.guard.ron
//! ```

use std::error::Error;
use std::{env, fs};

use guardtune::brain::{Action, Blueprint, Memory, Percept, Role, Sighting};

/// In seconds.
const TICK: f64 = 1.0 / 60.0;
/// In metres a second.
const PLAYER_SPEED: f64 = 2.2;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("name an exported .guard.ron file")?;
    let guard: Blueprint = ron::from_str(&fs::read_to_string(path)?)?;
    let brain = guard.compile()?;
    let mut memory = Memory::default();

    let (mut time, mut distance) = (0.0, 20.0);
    while distance > 0.0 {
        let intent = brain.intent(&memory);
        let speed = match intent.action {
            Action::Chase => guard.movement.chase_speed,
            Action::Investigate => guard.movement.patrol_speed,
            _ => 0.0,
        };
        time += TICK;
        distance -= (PLAYER_SPEED + speed) * TICK;

        // A real game would also test the angle, and cast a ray.
        let is_chasing = intent.role == Role::Chasing;
        let cone = if is_chasing { guard.sight.lose_interest_radius } else { guard.sight.detection_radius };
        let mut percept = Percept::default();
        percept.seen =
            (distance <= cone).then_some(Sighting { distance, bearing: 0.0, light: 1.0, speed: PLAYER_SPEED });
        percept.in_range = distance <= guard.attack.range;

        if brain.think(&mut memory, &percept, TICK).entered {
            println!("{time:5.2} s, {distance:5.2} m away: {}", brain.state_name(&memory));
        }
    }
    Ok(())
}
