//! What is read, what is refused, and the commands `init` and `inspect`.
#![cfg(feature = "cli")]

mod brains;
mod corpus;
mod editors;
mod experiments;
mod folder;
mod init;
mod inspect;
mod levels;
mod maps;
mod profiles;
mod saved_files;
mod warnings;
mod ways;
