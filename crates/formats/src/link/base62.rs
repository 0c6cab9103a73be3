//! Bytes as letters and digits. Base 64 is 3% shorter, but its other two characters mean something to Markdown.
//!
//! Each eight bytes are a big-endian number, written as eleven digits. A last, shorter group takes fewer.

const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

fn digits_for(bytes: usize) -> usize {
    (bytes * 11).div_ceil(8)
}

pub fn encode(bytes: &[u8]) -> String {
    let mut text = String::new();
    for group in bytes.chunks(8) {
        let number = group.iter().fold(0, |number, &byte| number << 8 | u64::from(byte));
        for place in (0..digits_for(group.len()) as u32).rev() {
            text.push(char::from(DIGITS[(number / 62u64.pow(place) % 62) as usize]));
        }
    }
    text
}

pub fn decode(digits: &mut dyn Iterator<Item = u8>) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    loop {
        let (mut number, mut count) = (0u64, 0);
        for digit in (&mut *digits).take(11) {
            let value = DIGITS.iter().position(|&known| known == digit)?;
            (number, count) = (number.checked_mul(62)?.checked_add(value as u64)?, count + 1);
        }
        let (length, group) = (count * 8 / 11, number.to_be_bytes());
        if digits_for(length) != count || group[..8 - length].iter().any(|&byte| byte != 0) {
            return None;
        }
        bytes.try_reserve(length).ok()?;
        bytes.extend_from_slice(&group[8 - length..]);
        if count < 11 {
            return Some(bytes);
        }
    }
}
