//! A table that is filled on first use, and takes memory only for the parts that are used.

use std::sync::OnceLock;

const PAGE: usize = 256;

#[derive(Debug)]
pub(super) struct Paged<T>(Vec<OnceLock<Box<[OnceLock<T>; PAGE]>>>);

impl<T> Paged<T> {
    pub fn new(entries: usize) -> Self {
        Self((0..entries.div_ceil(PAGE)).map(|_| OnceLock::new()).collect())
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.0[index / PAGE].get()?[index % PAGE].get()
    }

    /// Fills an entry, unless another thread has.
    pub fn fill(&self, index: usize, value: T) -> &T {
        let page = self.0[index / PAGE].get_or_init(|| Box::new([const { OnceLock::new() }; PAGE]));
        page[index % PAGE].get_or_init(|| value)
    }
}
