//! Sets of ASCII characters, in which bit `c` stands for the character `c`.

const fn span(first: u8, last: u8) -> u128 {
    (1 << (last + 1)) - (1 << first)
}

pub const LOWERCASE: u128 = span(b'a', b'z');
pub const UPPERCASE: u128 = span(b'A', b'Z');
pub const CLASSES: [u128; 3] = [LOWERCASE, UPPERCASE, span(b'0', b'9')];
pub const VISIBLE: u128 = span(b'!', b'~');

pub fn of(word: &[u8]) -> u128 {
    word.iter().fold(0, |all, letter| all | 1 << (letter & 127))
}

pub fn each(letters: u128) -> impl Iterator<Item = u8> {
    (0..128u8).filter(move |letter| letters >> letter & 1 == 1)
}

/// As an alphabet in a grammar. A `-` goes last, where it makes no range.
pub fn spelled(letters: u128) -> String {
    let dash = of(b"-");
    let others: Vec<_> = each(letters & !dash).collect();
    let runs = others
        .chunk_by(|a, b| a + 1 == *b && a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
    let spelled = |run: &[u8]| match run {
        [first, _, _, .., last] => format!("{}-{}", char::from(*first), char::from(*last)),
        _ => String::from_utf8_lossy(run).into(),
    };
    runs.map(spelled).collect::<String>() + if letters & dash != 0 { "-" } else { "" }
}
