//! A whole run on one thread and on two.

use std::path::Path;

use crate::best_of;
use crate::reference::Reference;

pub fn run(corpus: &Path) {
    let reference = Reference::new(corpus);
    let [one, two] = ["1", "2"].map(|threads| best_of(2, || reference.guardtune("tune", &["--threads", threads])).0);
    println!("  tune takes {one:.1} s on one thread and {two:.1} s on two, {:.2}x", one / two);
    // Whatever two cores share, such as a cache, counts as serial here too. Noise can make the ratio exceed 2.
    println!("  by Amdahl's law, at most {:.1}% of it is serial", 100.0 * (2.0 * two / one - 1.0).max(0.0));
}
