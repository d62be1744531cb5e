//! Reads one word of an input as a value.

use crate::model::range::Number;
use crate::model::{Kind, Var};

/// The value as it is held, and as a number. `Err` says what the word should have been.
pub fn parse(var: &Var, word: &[u8]) -> Result<(i128, Number), String> {
    let stored = match &var.kind {
        Kind::Int | Kind::Count { .. } => match integer(word)? {
            0 if word[0] == b'-' => return Err("written without a sign".into()),
            stored => stored,
        },
        Kind::Choice { options, .. } => {
            options.iter().position(|option| option.text.as_bytes() == word).ok_or_else(|| {
                let all: Vec<_> = options.iter().map(|option| option.text.as_str()).collect();
                format!("one of {}", all.join(", "))
            })? as i128
        }
        Kind::Real { digits, capped, fixed, shortest } => {
            if *shortest && word.contains(&b'.') && word.ends_with(b"0") {
                return Err("written without a zero at its end".into());
            }
            let given = word
                .iter()
                .position(|&byte| byte == b'.')
                .map_or(0, |point| word.len() - point - 1);
            if *fixed && given != *digits as usize {
                return Err(format!("written with exactly {digits} digits after the point"));
            }
            return real(var, word, *digits as usize, *capped);
        }
        Kind::Time { parts } => time(word, *parts)
            .ok_or_else(|| format!("a time, as in {}", &"23:59:59"[..*parts as usize * 3 - 1]))?,
    };
    Ok((stored, var.number(stored)))
}

pub fn time(word: &[u8], parts: u32) -> Option<i128> {
    let add = |stored: i128, part: &[u8]| match part {
        [tens @ b'0'..=b'5', ones @ b'0'..=b'9'] => {
            Some(stored * 60 + i128::from((tens - b'0') * 10 + ones - b'0'))
        }
        _ => None,
    };
    let stored = (word.len() as u32 == parts * 3 - 1)
        .then(|| word.split(|&byte| byte == b':').try_fold(0, add))??;
    (stored < 24 * 60i128.pow(parts - 1)).then_some(stored)
}

fn integer(word: &[u8]) -> Result<i128, &'static str> {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    match digits {
        _ if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) => Err("an integer"),
        [b'0', _, ..] => Err("written without leading zeros"),
        _ if digits.len() > 38 => Err("within its bounds"),
        _ => {
            let value = digits.iter().fold(0, |value, digit| value * 10 + i128::from(digit - b'0'));
            Ok(if digits.len() < word.len() { -value } else { value })
        }
    }
}

fn real(var: &Var, word: &[u8], digits: usize, capped: bool) -> Result<(i128, Number), String> {
    let wanted = "a decimal number, as in 0.25";
    let text = str::from_utf8(word).map_err(|_| wanted)?;
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let whole = integer(whole.as_bytes()).map_err(|_| wanted)?;
    if text.ends_with('.') || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(wanted.into());
    }
    if capped && fraction.len() > digits {
        return Err(format!("written with at most {digits} digits after the point"));
    }
    let mut kept = fraction.bytes().chain(std::iter::repeat(b'0')).take(digits);
    let append =
        |stored: i128, digit: u8| stored.checked_mul(10)?.checked_add((digit - b'0').into());
    let stored = kept.try_fold(whole.abs(), append).ok_or("within its bounds")?;
    let stored = if text.starts_with('-') { -stored } else { stored };
    if fraction.len() > digits {
        return Ok((stored, Number::Real(text.parse().map_err(|_| wanted)?)));
    }
    Ok((stored, var.number(stored)))
}
