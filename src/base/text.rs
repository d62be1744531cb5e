//! The one place where bytes become text: UTF-8, or what a byte-order mark says, without the mark.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Some bytes were not text, and became U+FFFD.
    pub is_malformed: bool,
}

pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    Decoded { text, is_malformed }
}

/// How a file's text became its bytes.
#[derive(Clone, Copy)]
pub struct SavedAs {
    pub encoding: &'static Encoding,
    pub has_mark: bool,
}

impl SavedAs {
    /// As [`decode`] reads it.
    pub fn of(bytes: &[u8]) -> Self {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        Self { encoding: marked.unwrap_or(UTF_8), has_mark: marked.is_some() }
    }

    /// The likeliest code page, for text that is not UTF-8.
    pub fn legacy(bytes: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        Self { encoding: detector.guess(None, Utf8Detection::Deny), has_mark: false }
    }

    /// What a code page lacks is written as in HTML.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = format!("{}{text}", if self.has_mark { "\u{feff}" } else { "" });
        if self.encoding.output_encoding() == self.encoding {
            return self.encoding.encode(&text).0.into_owned();
        }
        let bytes = if self.encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        text.encode_utf16().flat_map(bytes).collect()
    }
}

/// Decodes a stream, with LF for CRLF. Bytes that are not UTF-8 pass as they are.
pub fn reader(stream: impl Read) -> impl Read {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream);
    UnixText(BufReader::with_capacity(4096, decoded))
}

/// All that [`reader`] makes of `bytes`.
pub fn to_unix(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    reader(bytes).read_to_end(&mut text).expect("memory can be read");
    text
}

struct UnixText<R>(BufReader<R>);

impl<R: Read> Read for UnixText<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let Some(first) = memchr::memchr(b'\r', &buffer[..count]) else { return Ok(count) };
        let following = self.0.fill_buf()?.first().copied();
        let mut kept = first;
        for at in first..count {
            let next = if at + 1 < count { Some(buffer[at + 1]) } else { following };
            if buffer[at] != b'\r' || next != Some(b'\n') {
                buffer[kept] = buffer[at];
                kept += 1;
            }
        }
        if kept == 0 { self.read(buffer) } else { Ok(kept) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_mark_names_the_encoding_and_is_dropped() {
        for saved in
            [&b"\xc3\xa9"[..], b"\xef\xbb\xbf\xc3\xa9", b"\xff\xfe\xe9\0", b"\xfe\xff\0\xe9"]
        {
            assert_eq!((&*decode(saved).text, decode(saved).is_malformed), ("é", false));
            assert_eq!(to_unix(saved), "é".as_bytes());
        }
        assert!(decode(b"\xe9").is_malformed);
        assert_eq!(to_unix(b"\xe9\r\n"), b"\xe9\n");
    }

    proptest! {
        #[test]
        fn windows_text_reads_as_unix_text(text in "[a\r\n]{0,40}", mark in "\u{feff}?", step in 1usize..6) {
            let saved = mark + &text;
            let mut reader = reader(saved.as_bytes());
            let (mut read, mut buffer) = (Vec::<u8>::new(), vec![0; step]);
            while let count @ 1.. = reader.read(&mut buffer).unwrap() {
                read.extend(&buffer[..count]);
            }
            prop_assert_eq!(read, text.replace("\r\n", "\n").into_bytes());
        }
    }
}
