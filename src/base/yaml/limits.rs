//! Refuses a document that is too deep, or too large once its aliases are expanded.

use std::cell::Cell;
use std::fmt;

use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, IgnoredAny, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};
use yaml_rust2::scanner::Scanner;

use crate::diagnostic::{Diagnostic, Document};
use crate::units::Size;

const MAX_VALUES: usize = 1_000_000;
const MAX_TEXT: Size = Size::mib(32);
const MAX_DEPTH: usize = 32;

/// `serde_yaml` takes quadratic time over nested brackets, before any visitor can stop it.
/// Only a YAML scanner can tell them from brackets in a test's text.
pub fn refuse_deep_brackets(document: &Document) -> Result<(), Diagnostic> {
    const HARMLESS: usize = 500;
    if memchr::memchr2_iter(b'[', b'{', document.text.as_bytes()).nth(HARMLESS).is_none() {
        return Ok(());
    }
    let mut scanner = Scanner::new(document.text.chars());
    scanner.by_ref().for_each(drop);
    match scanner.get_error().filter(|error| error.info().contains("recursion limit")) {
        Some(error) => Err(document.error_at(error.marker().line(), 1, too_deep())),
        None => Ok(()),
    }
}

fn too_deep() -> String {
    format!("nesting is over the limit of {MAX_DEPTH} levels")
}

#[derive(Default)]
struct Totals {
    values: Cell<usize>,
    text: Cell<u64>,
}

/// Walks a document with its aliases expanded, keeping nothing, and stops at the first limit.
#[derive(Clone, Copy)]
pub struct SizeCounter<'a> {
    spent: &'a Totals,
    depth: usize,
}

impl SizeCounter<'_> {
    pub fn run<'de, D: Deserializer<'de>>(document: D) -> Result<(), D::Error> {
        SizeCounter { spent: &Totals::default(), depth: 0 }.deserialize(document)
    }

    fn charge<E: de::Error>(self, text: usize) -> Result<Self, E> {
        let Totals { values, text: bytes } = self.spent;
        values.set(values.get() + 1);
        bytes.set(bytes.get() + text as u64);
        if values.get() > MAX_VALUES || bytes.get() > MAX_TEXT.0 {
            return Err(E::custom(format!(
                "with its aliases expanded, the file is over the limit of {MAX_VALUES} values \
                 or {MAX_TEXT}: use fewer aliases"
            )));
        }
        if self.depth > MAX_DEPTH {
            return Err(E::custom(too_deep()));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for SizeCounter<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! charge_scalars {
    ($($context:ident($($kind:ty)?)),*) => {$(
        fn $context<E: de::Error>(self $(, _: $kind)?) -> Result<(), E> {
            self.charge(0).map(drop)
        }
    )*};
}

impl<'de> Visitor<'de> for SizeCounter<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("any YAML")
    }

    charge_scalars! {
        visit_unit(), visit_none(), visit_bool(bool), visit_f64(f64),
        visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.charge(text.len()).map(drop)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let inner = self.charge(0)?;
        while items.next_element_seed(inner)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let inner = self.charge(0)?;
        while entries.next_entry_seed(inner, inner)?.is_some() {}
        Ok(())
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        tagged.variant::<IgnoredAny>()?.1.newtype_variant_seed(self)
    }
}
