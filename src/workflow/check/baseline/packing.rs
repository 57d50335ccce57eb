//! Lists of whole numbers as short text: LEB128, then zlib, whose checksum finds damage, then base64.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};

use crate::world::Ending;

/// In the order of their two-bit codes.
const ENDINGS: [Ending; 4] = [Ending::Caught, Ending::Ghost, Ending::Getaway, Ending::Timeout];

pub fn pack_numbers(numbers: impl IntoIterator<Item = u64>) -> String {
    let mut bytes = Vec::new();
    for mut number in numbers {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    pack(&bytes)
}

/// `room` is how many more bytes the file may unpack to.
pub fn unpack_numbers(text: &str, room: &mut u64) -> Option<Vec<u64>> {
    let read = |bytes: &[u8]| {
        let is_whole = bytes.len() <= 9 && bytes[bytes.len() - 1] < 0x80;
        is_whole.then(|| bytes.iter().rfold(0, |number, byte| number << 7 | u64::from(byte & 0x7f)))
    };
    unpack(text, room)?.split_inclusive(|byte| *byte < 0x80).map(read).collect()
}

/// Four to a byte, from its low end. Their number must be a multiple of four.
pub fn pack_endings(endings: &[Ending]) -> String {
    let code = |ending: &Ending| ENDINGS.iter().take_while(|known| *known != ending).count() as u8;
    pack(&endings.chunks(4).map(|four| four.iter().rfold(0, |byte, one| byte << 2 | code(one))).collect::<Vec<_>>())
}

pub fn unpack_endings(text: &str, room: &mut u64) -> Option<Vec<Ending>> {
    let four = |byte: u8| [0, 2, 4, 6].map(|shift| ENDINGS[usize::from(byte >> shift & 3)]);
    Some(unpack(text, room)?.into_iter().flat_map(four).collect())
}

fn pack(bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    ZlibEncoder::new(bytes, Compression::best()).read_to_end(&mut packed).expect("reading from memory cannot fail");
    STANDARD.encode(packed)
}

fn unpack(text: &str, room: &mut u64) -> Option<Vec<u8>> {
    let (packed, mut bytes) = (STANDARD.decode(text).ok()?, Vec::new());
    let size = ZlibDecoder::new(&packed[..]).take(*room + 1).read_to_end(&mut bytes).ok()?;
    *room = room.checked_sub(size as u64)?;
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bytes_are_those_of_the_format() {
        let bytes = |text: String| unpack(&text, &mut 100).unwrap();
        assert_eq!(bytes(pack_numbers([0, 127, 300])), [0, 0x7f, 0xac, 0x02]);
        assert_eq!(bytes(pack_endings(&ENDINGS)), [0b11_10_01_00]);
    }

    #[test]
    fn a_cut_number_or_too_much_data_is_refused() {
        assert_eq!(unpack_numbers(&pack(&[0xac, 0x02]), &mut 2), Some(vec![300]));
        assert_eq!(unpack_numbers(&pack(&[0xac, 0x02]), &mut 1), None);
        assert_eq!(unpack_numbers(&pack(&[0xac]), &mut 2), None);
    }
}
