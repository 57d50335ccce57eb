//! What is written: run folders, reports and replays.
