// The solution's own types say how each argument is read.
#![allow(unused)]

use std::io::Write;
use std::os::fd::AsFd;

pub mod prelude {
    pub use std::cell::RefCell;
    pub use std::cmp::{self, Ordering, Reverse, max, min};
    pub use std::collections::*;
    pub use std::rc::Rc;
}

unsafe extern "C" {
    fn dup2(from: i32, to: i32) -> i32;
}

fn run(call: impl FnOnce(&mut Input, &mut String)) {
    let mut out = std::fs::File::from(std::io::stdout().as_fd().try_clone_to_owned().unwrap());
    unsafe { dup2(2, 1) };
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut json = String::new();
    call(&mut Input(&text), &mut json);
    writeln!(out, "{}", json).unwrap();
}

struct Input<'a>(&'a str);

impl<'a> Input<'a> {
    fn read<T: FromJson>(&mut self) -> T {
        self.skip();
        T::read(self)
    }

    fn skip(&mut self) {
        self.0 = self.0.trim_start_matches(|c: char| c == ',' || c.is_ascii_whitespace());
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest;
        taken
    }

    fn open(&mut self) {
        self.skip();
        self.take(1);
    }

    /// If there is none, the list is closed.
    fn has_item(&mut self) -> bool {
        self.skip();
        self.0.strip_prefix(']').map(|rest| self.0 = rest).is_none()
    }

    fn hex(&mut self) -> u32 {
        u32::from_str_radix(self.take(4), 16).unwrap()
    }
}

trait FromJson {
    fn read(input: &mut Input) -> Self;
}

trait ToJson {
    fn write(&self, json: &mut String);
}

macro_rules! scalars {
    ($($scalar:ty)*) => {$(
        impl FromJson for $scalar {
            fn read(input: &mut Input) -> Self {
                let end = input.0.find(|c: char| c == ',' || c == ']' || c.is_ascii_whitespace());
                let word = input.take(end.unwrap_or(input.0.len()));
                word.parse().unwrap_or_else(|_| panic!("{} is no {}", word, stringify!($scalar)))
            }
        }

        impl ToJson for $scalar {
            fn write(&self, json: &mut String) {
                std::fmt::Write::write_fmt(json, format_args!("{:?}", self)).unwrap();
            }
        }
    )*};
}

scalars!(i32 u32 i64 u64 isize usize f64 bool);

impl FromJson for String {
    fn read(input: &mut Input) -> Self {
        let mut text = String::new();
        input.take(1);
        loop {
            text += input.take(input.0.find(['"', '\\']).unwrap());
            if input.take(1) == "\"" {
                return text;
            }
            let letter = input.take(1);
            if letter != "u" {
                text += "bfnrt".find(letter).map_or(letter, |at| &"\x08\x0c\n\r\t"[at..=at]);
                continue;
            }
            let mut point = input.hex();
            if (0xd800..0xdc00).contains(&point) {
                input.take(2);
                point = 0x10000 + ((point & 0x3ff) << 10) + (input.hex() & 0x3ff);
            }
            text.push(char::from_u32(point).unwrap());
        }
    }
}

impl<T: FromJson> FromJson for Vec<T> {
    fn read(input: &mut Input) -> Self {
        let mut items = Vec::new();
        input.open();
        while input.has_item() {
            items.push(T::read(input));
        }
        items
    }
}

impl FromJson for char {
    fn read(input: &mut Input) -> Self {
        input.read::<String>().remove(0)
    }
}

impl FromJson for &str {
    fn read(input: &mut Input) -> Self {
        input.read::<String>().leak()
    }
}

impl<T: FromJson> FromJson for &[T] {
    fn read(input: &mut Input) -> Self {
        input.read::<Vec<T>>().leak()
    }
}

impl<T: FromJson> FromJson for &T {
    fn read(input: &mut Input) -> Self {
        Box::leak(Box::new(input.read()))
    }
}

impl<T: FromJson> FromJson for &mut T {
    fn read(input: &mut Input) -> Self {
        Box::leak(Box::new(input.read()))
    }
}

/// How a function with no result may take the argument that it changes.
trait Lend<'a, T> {
    fn lend(first: &'a mut T) -> Self;
}

impl<'a, T> Lend<'a, T> for &'a mut T {
    fn lend(first: &'a mut T) -> Self {
        first
    }
}

impl<'a, T> Lend<'a, Vec<T>> for &'a mut [T] {
    fn lend(first: &'a mut Vec<T>) -> Self {
        first
    }
}

impl ToJson for char {
    fn write(&self, json: &mut String) {
        ToJson::write(&self.to_string(), json);
    }
}

impl ToJson for &str {
    fn write(&self, json: &mut String) {
        json.push('"');
        for c in self.chars() {
            match c {
                '"' | '\\' => json.extend(['\\', c]),
                '\0'..='\x1f' => *json += &format!("\\u{:04x}", c as u32),
                _ => json.push(c),
            }
        }
        json.push('"');
    }
}

impl ToJson for String {
    fn write(&self, json: &mut String) {
        ToJson::write(&self.as_str(), json);
    }
}

impl<T: ToJson> ToJson for Vec<T> {
    fn write(&self, json: &mut String) {
        json.push('[');
        for (index, item) in self.iter().enumerate() {
            json.extend((index > 0).then_some(','));
            item.write(json);
        }
        json.push(']');
    }
}
