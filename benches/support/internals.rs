// The layers below `workflow`, compiled into a benchmark that measures what the crate does not export. Their own
// `crate::` paths need them at the benchmark's root, so this file is included rather than declared as a module.

#[allow(dead_code, unused_imports)]
#[path = "../../src/brain/mod.rs"]
mod brain;
#[allow(dead_code, unused_imports)]
#[path = "../../src/input/mod.rs"]
mod input;
#[allow(dead_code, unused_imports)]
#[path = "../../src/text.rs"]
mod text;
#[allow(dead_code, unused_imports)]
#[path = "../../src/tuning/mod.rs"]
mod tuning;
#[allow(dead_code, unused_imports)]
#[path = "../../src/world/mod.rs"]
mod world;
