//! What is read, what is refused, and the commands `init` and `inspect`.

mod brains;
mod corpus;
mod drafts;
mod editors;
mod experiments;
mod extends;
mod folder;
mod fuzz;
mod init;
mod inspect;
mod intruders;
mod levels;
mod links;
mod maps;
mod memory;
mod meshes;
mod names;
mod pictures;
mod profiles;
mod saved_files;
mod warnings;
