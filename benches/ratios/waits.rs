//! What a designer waits for: a whole run beside another build's, and a run that is adjusted after an edit.

use std::path::Path;

use crate::best_of;
use crate::reference::Reference;

/// Each is the first and last column and row of a rectangle, and what its cells become.
const EDITS: [&[([usize; 4], u8)]; 5] = [
    &[([38, 45, 43, 44], b'.'), ([38, 45, 41, 42], b'T')],
    &[([26, 27, 33, 34], b'T')],
    &[([27, 31, 46, 49], b'.')],
    &[([48, 48, 37, 40], b'T')],
    &[([13, 18, 22, 23], b'.'), ([13, 18, 20, 21], b'T')],
];

pub fn run(corpus: &Path) {
    let (reference, other) = (Reference::new(corpus), std::env::var_os("GUARDTUNE_OTHER"));
    for seed in ["1", "2", "3", "4", "5"] {
        let (seconds, _) = best_of(1, || reference.guardtune("tune", &["--seed", seed, "--out", seed]));
        let ratio = other.as_ref().map(|other| {
            let (theirs, _) = best_of(1, || reference.run(other, "tune", &["--seed", seed]));
            format!(", {:.2} times the other build's {theirs:.1} s", seconds / theirs)
        });
        println!("  seed {seed}  {seconds:4.1} s{}; {}", ratio.unwrap_or_default(), reference.outcome(seed));
    }
    for (number, edit) in (1..).zip(EDITS) {
        reference.edit_map(edit);
        let out = format!("edit-{number}");
        let (seconds, _) = best_of(1, || reference.guardtune("tune", &["--from", "1", "--out", &out]));
        println!("  edit {number}  {seconds:4.1} s; {}", reference.outcome(&out));
    }
}
