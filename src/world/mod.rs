//! One episode: a level, its guards and an intruder.
