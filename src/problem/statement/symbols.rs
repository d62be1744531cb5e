//! The Unicode for TeX's symbols.

use std::collections::HashMap;

/// Each look-up scans thousands of names, so a statement gets only so many different ones.
const MOST_LOOKUPS: usize = 300;

/// Names that are written as they are, as in `log n`.
const OPERATORS: &str = "arccos arcsin arctan arg cos cosh cot deg det dim exp gcd inf lcm lg lim \
                         ln log max min mod Pr sin sinh sup tan tanh";

/// Names that only size or place what follows them.
const SILENT: &str = "big Big bigg Bigg bigl Bigl bigr Bigr biggl biggr bf cal displaystyle hline it \
                      limits middle nolimits rm scriptstyle sf textstyle tt";

#[derive(Default)]
pub struct Symbols(HashMap<String, Option<String>>);

impl Symbols {
    /// What the command `\name` stands for, if it takes no argument.
    pub fn get(&mut self, name: &str) -> Option<String> {
        let listed = |names: &str| names.split(' ').any(|listed| listed == name);
        let common = match name {
            _ if listed(OPERATORS) => name,
            _ if listed(SILENT) => "",
            "le" | "leq" | "leqslant" => "≤",
            "ge" | "geq" | "geqslant" => "≥",
            "ne" | "neq" => "≠",
            "lt" => "<",
            "gt" => ">",
            "dots" | "ldots" | "dotsc" => "…",
            "cdot" => "·",
            "to" => "→",
            "gets" => "←",
            "implies" => "⇒",
            "iff" => "⇔",
            "land" => "∧",
            "lor" => "∨",
            "lnot" => "¬",
            "colon" => ":",
            "lbrace" => "{",
            "rbrace" => "}",
            "langle" => "⟨",
            "rangle" => "⟩",
            "vert" | "lvert" | "rvert" | "mid" => "|",
            "Vert" | "lVert" | "rVert" | "|" => "‖",
            "bmod" => " mod ",
            "quad" | "qquad" | "space" | "," | ":" | ";" | " " | "\n" => " ",
            "!" => "",
            _ if !name.starts_with(|c: char| c.is_ascii_alphabetic()) => name,
            _ => return self.look_up(name),
        };
        Some(common.to_owned())
    }

    pub fn look_up(&mut self, name: &str) -> Option<String> {
        if !self.0.contains_key(name) && self.0.len() < MOST_LOOKUPS && name.len() < 40 {
            let symbol = unicodeit::replace(&format!("\\{name}"));
            // Letters are left over where only the start of the name is known.
            let whole = !symbol.contains(|c: char| c.is_ascii_alphabetic() || c == '\\');
            self.0.insert(name.to_owned(), whole.then_some(symbol));
        }
        self.0.get(name)?.clone()
    }
}

pub fn is_relation(symbol: &str) -> bool {
    symbol.chars().count() == 1 && "=<>≤≥≠≈≡∈∉⊂⊆⊃⊇→←⇒⇔".contains(symbol)
}

pub fn superscript(text: &str) -> Option<String> {
    shifted(
        text,
        "0123456789+-−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW′∘*",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ′°*",
    )
}

pub fn subscript(text: &str) -> Option<String> {
    shifted(text, "0123456789+-−=()aehijklmnoprstuvx,", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ,")
}

fn shifted(text: &str, plain: &str, small: &str) -> Option<String> {
    let shift = |c| plain.chars().zip(small.chars()).find(|pair| pair.0 == c).map(|pair| pair.1);
    text.chars().filter(|&c| c != ' ').map(shift).collect()
}
