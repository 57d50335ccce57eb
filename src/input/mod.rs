//! What is read: profiles, levels, experiments and maps.
