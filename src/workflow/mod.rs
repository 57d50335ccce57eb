//! Whole jobs, where the core meets the disk.
