//! Hashes that stay the same across platforms and compiler versions, which the standard library's do not promise.

/// Folds a word into a hash, with the finaliser of SplitMix64.
pub fn mix(hash: u64, word: u64) -> u64 {
    let mut bits = hash.wrapping_add(0x9e37_79b9_7f4a_7c15).rotate_left(23) ^ word;
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Folds text into a hash. Its length goes in too, so that "ab", "c" differs from "a", "bc".
pub fn hash_text(hash: u64, text: &str) -> u64 {
    text.bytes().map(u64::from).fold(mix(hash, text.len() as u64), mix)
}
