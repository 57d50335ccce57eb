//! What a guard is and how it decides: the part that ships in games.
