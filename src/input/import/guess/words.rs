//! The words that games commonly use for things, and finding them in labels. A list has spaces between its words.

pub const SOLID: &str = "wall solid collision collide collider collidable colliding obstacle obstruction block blocked \
                         blocker blocking impassable unwalkable unreachable";
/// Taken for walls only on a map that names nothing as solid.
pub const BULKY: &str = "building house tree rock cliff mountain structure pillar furniture crate";
/// These block if they are among walls.
pub const MASSIVE: &str = "stone brick concrete metal table desk chair bench bed sofa counter shelf shelves bookcase \
                           bookshelf cabinet cupboard barrel box boulder column statue fountain stump log post car \
                           container border boundary bound";
pub const BARRIER: &str = "barrier water river lake lava pit hole chasm fence railing window glass lowwall";
pub const COVER: &str = "cover bush shrub hide hiding hideout hidingspot hidespot tallgrass smoke curtain locker";
pub const SHADOW: &str = "shadow shade dark darkness unlit";
pub const SLOW: &str = "slow mud swamp marsh bog shallow";
pub const SIGHT: &str = "opaque occluder occlude blocksight blockssight blockvision blocksvision blockview blocksview \
                     blocklight blockslight blocklos blockslos sightblocker visionblocker viewblocker losblocker";
pub const OPEN: &str = "floor door doorway ladder stair trigger sensor empty air";
pub const GROUND: &str = "floor ground";
pub const WALKABLE: &str = "walkable passable navigable navmesh";

pub const GUARD: &str = "guard enemy enemies sentry sentries sentinel patroller soldier watchman security cop police \
                         mob monster turret cctv securitycamera";
/// Taken for guards only on a map that names none.
pub const CREATURE: &str = "skeleton zombie goblin orc slime ghost ghoul demon troll ogre vampire mummy bandit thug \
                            pirate knight archer wizard witch robot drone alien boss dragon spider bat rat snake wolf \
                            wolves dog beast creature";
pub const PLAYER: &str = "player playerstart playerspawn hero intruder thief";
pub const START: &str = "start spawn spawner spawnpoint entry entrance";
pub const PRIZE: &str = "objective loot treasure prize target diamond artifact artefact intel";
pub const EXIT: &str = "goal exit finish end escape extraction";
/// Things that are named after someone without being them.
pub const PLACE: &str =
    "area zone region room door key trigger wall collision blocker bound vision view cone rail house tower";
pub const PICKUP: &str = "item coin gem ammo health pickup powerup weapon loot medkit medpack potion heart key keycard \
                          collectible collectable bonus grenade bottle";
/// What happens at a place, rather than what is there.
pub const EVENT: &str = "event script cutscene dialog dialogue quest story message sound music audio teleport warp";
/// These add nothing to what a label says a thing is.
const FILLER: &str = "is the a level spawn spawner start point position pos marker spot place zone area tile trigger";

/// In lower case.
fn words(label: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for c in label.chars() {
        if c.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
        previous = c;
    }
    spaced.split_whitespace().map(Into::into).collect()
}

fn is_listed(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| matches!(word.strip_prefix(known), Some("" | "s" | "es")))
}

/// Whether a label has one of the words in `list`. Words may be plural or written as two.
pub fn mentions(label: &str, list: &str) -> bool {
    let words = words(label);
    words.iter().any(|word| is_listed(word, list)) || words.windows(2).any(|pair| is_listed(&pair.concat(), list))
}

/// Whether a label says no more than that, as `player_spawn` does and `player_speed` does not.
pub fn means(label: &str, list: &str) -> bool {
    let mut words = words(label);
    words.retain(|word| word.len() > 1 && !is_listed(word, FILLER));
    mentions(label, list) && (words.iter().all(|word| is_listed(word, list)) || is_listed(&words.concat(), list))
}

/// Whether a label sounds like something that cannot be walked through.
pub fn sounds_solid(label: &str) -> bool {
    [SOLID, BULKY, MASSIVE, BARRIER].iter().any(|list| mentions(label, list))
}

#[cfg(test)]
mod tests {
    use super::{means, mentions};

    #[test]
    fn a_word_is_found_whole_in_any_style_of_name() {
        for label in ["Walls", "outer_wall2", "isWall", "WALL TOPS", "tall-grass", "TallGrass"] {
            assert!(mentions(label, "wall tallgrass"), "{label}");
        }
        for label in ["wallpaper", "drywall", "grass", ""] {
            assert!(!mentions(label, "wall tallgrass"), "{label}");
        }
    }

    #[test]
    fn a_label_means_a_word_only_if_it_adds_nothing_to_it() {
        let labels = ["isPlayer", "player_spawn_2", "Tall Grass", "player_speed", "spawn"];
        assert_eq!(labels.map(|label| means(label, "player tallgrass")), [true, true, true, false, false]);
    }
}
