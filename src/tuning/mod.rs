//! Scoring profiles against targets, and the search for better ones.
