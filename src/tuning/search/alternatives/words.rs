//! Saying how an alternative differs from the result.

use crate::tuning::analysis::listed;
use crate::tuning::genes::Genome;
use crate::tuning::search::generation::StepContext;

/// A difference is mentioned from this share of the gene's range, but no more than `MOST` of them are.
const NOTABLE: f64 = 0.1;
const MOST: usize = 4;

/// What a guard does with a higher value of a key, and with a lower one.
const PHRASES: &[(&str, [&str; 2])] = &[
    ("sight.fov", ["has a wider view", "has a narrower view"]),
    ("sight.near_radius", ["senses more around itself", "senses less around itself"]),
    ("sight.chase_radius", ["gives chase from further off", "gives chase only from closer"]),
    ("sight.detection_radius", ["sees further", "sees less far"]),
    ("sight.lose_interest_radius", ["sees further in a chase", "sees less far in a chase"]),
    ("hearing.radius", ["hears better", "hears worse"]),
    ("awareness.gain", ["notices faster", "notices more slowly"]),
    ("awareness.decay", ["forgets faster", "forgets more slowly"]),
    ("awareness.lose_interest", ["gives up sooner", "gives up later"]),
    ("awareness.suspicious", ["turns wary later", "turns wary sooner"]),
    ("awareness.chase", ["waits longer before a chase", "starts a chase sooner"]),
    ("move.patrol_speed", ["patrols faster", "patrols more slowly"]),
    ("move.chase_speed", ["runs faster", "runs more slowly"]),
    ("move.turn_rate", ["turns faster", "turns more slowly"]),
    ("patrol.wait", ["waits longer at stops", "waits less at stops"]),
    ("patrol.sweep", ["looks around more", "looks around less"]),
    ("search.duration", ["searches for longer", "searches more briefly"]),
    ("call_out.radius", ["calls further for help", "calls less far for help"]),
    ("attack.range", ["has a longer reach", "has a shorter reach"]),
    ("attack.wind_up", ["strikes more slowly", "strikes faster"]),
];

/// The greatest differences as a sentence, those in the genes that `matter` first.
pub fn describe(context: StepContext, result: &Genome, other: &Genome, matter: &[usize]) -> String {
    let StepContext { experiment, space, .. } = context;
    let (offset, [from, to]) = (space.offset(result, other), [result, other].map(|genome| space.values(genome)));
    let size = |gene: usize| offset[gene].abs() + f64::from(matter.contains(&gene));
    let mut genes: Vec<usize> = (0..offset.len()).filter(|&gene| offset[gene].abs() >= NOTABLE).collect();
    genes.sort_by(|&left, &right| size(right).total_cmp(&size(left)));
    let phrase = |&gene: &usize| {
        let (key, is_lower) = (&experiment.genes[gene].key, usize::from(offset[gene] < 0.0));
        let info = experiment.profile.describe(key).expect("a gene's key was checked when the space was made");
        let values = format!("{} against {}", info.show(to[gene]), info.show(from[gene]));
        match PHRASES.iter().find(|(known, _)| known == key) {
            Some((_, phrases)) => format!("{} (`{key}` {values})", phrases[is_lower]),
            None => format!("has a {} `{key}` ({values})", ["higher", "lower"][is_lower]),
        }
    };
    format!("This guard {}.", listed(genes.iter().take(MOST).map(phrase)))
}
