//! The inputs that a search may try, and the grounds for taking them as legal.

use std::sync::Arc;

use serde::Serialize;
pub use sprague_grammar::learn::WideningKind;
use sprague_grammar::{Fault, Grammar};

/// Why something is believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grounds {
    Guessed,
    /// By the problem's programs, by a full set of tests, or by the user.
    Confirmed,
    Stated,
}

impl Grounds {
    /// Whether it may blame a solution, or clear one.
    pub fn is_known(self) -> bool {
        self != Self::Guessed
    }
}

#[derive(Clone)]
pub struct InputRange {
    /// It keeps all that is stated or confirmed, and every pattern that all the samples share.
    pub narrowest: Arc<Grammar>,
    /// The narrowest, without the order and the distinctness that the samples show only weakly, where a
    /// whole input section was understood and promises neither.
    pub described: Arc<Grammar>,
    /// From the likeliest on.
    pub widenings: Vec<Widened>,
    /// The described one, with every widening of a size.
    pub scalable: Arc<Grammar>,
    /// The one best guess.
    pub likeliest: Arc<Grammar>,
    pub is_learned: bool,
    /// Which lines there are, and what counts them.
    pub layout: Grounds,
    /// The largest size.
    pub size: Grounds,
    /// That all which the narrowest admits is legal.
    pub rules: Grounds,
    /// What the statement promises, and the narrowest grammar does not keep. `--confirm rules` empties it.
    pub unmet: Vec<String>,
    /// The statement says "print any", or the like.
    pub several_answers: bool,
    /// Those that the statement mentions.
    pub words: Vec<String>,
    pub constants: Vec<i128>,
    pub warnings: Vec<String>,
}

/// The narrowest grammar with one assumption.
#[derive(Clone)]
pub struct Widened {
    /// What a user types to confirm or deny it.
    pub id: String,
    /// As in "values may reach 10^9".
    pub assumes: String,
    pub kind: WideningKind,
    pub grammar: Arc<Grammar>,
}

impl Widened {
    pub fn how_to_settle(&self) -> String {
        format!("If the statement allows that, add --confirm {0}; if not, --deny {0}", self.id)
    }
}

impl InputRange {
    pub fn stated(grammar: Arc<Grammar>) -> Self {
        Self {
            narrowest: grammar.clone(),
            described: grammar.clone(),
            widenings: Vec::new(),
            scalable: grammar.clone(),
            likeliest: grammar,
            is_learned: false,
            layout: Grounds::Stated,
            size: Grounds::Stated,
            rules: Grounds::Stated,
            unmet: Vec::new(),
            several_answers: false,
            words: Vec::new(),
            constants: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// With a `where` condition added to each grammar. One that only a widening can meet is refused.
    pub fn narrow(&self, condition: &str) -> Result<Self, Fault> {
        let narrow = |grammar: &Grammar| grammar.narrow(condition).map(Arc::new);
        let narrowest = narrow(&self.narrowest)?;
        let widened =
            |it: &Widened| Some(Widened { grammar: narrow(&it.grammar).ok()?, ..it.clone() });
        Ok(Self {
            widenings: self.widenings.iter().filter_map(widened).collect(),
            described: narrow(&self.described)?,
            scalable: narrow(&self.scalable).unwrap_or_else(|_| narrowest.clone()),
            likeliest: narrow(&self.likeliest).unwrap_or_else(|_| narrowest.clone()),
            narrowest,
            ..self.clone()
        })
    }

    /// The likeliest widening that admits `input`. `None` if the narrowest does, or if none does.
    pub fn needed_by(&self, input: &[u8]) -> Option<&Widened> {
        self.narrowest.validate(input).err()?;
        self.widenings.iter().find(|widened| widened.grammar.validate(input).is_ok())
    }

    /// What a search that found nothing has tried.
    pub fn searched(&self) -> String {
        if !self.is_learned {
            return "The inputs kept to the grammar".into();
        }
        let within = match self.size {
            Grounds::Stated => "The inputs kept to the constraints and to the samples' patterns",
            Grounds::Confirmed => "The inputs kept to the tests' sizes, values and patterns",
            Grounds::Guessed => "The inputs kept near the samples' sizes, values and patterns",
        };
        let assumed: Vec<_> = self.widenings.iter().map(|it| it.assumes.as_str()).collect();
        match assumed.is_empty() {
            true => within.into(),
            false => format!("{within}, or assumed one of these: {}", assumed.join("; ")),
        }
    }

    /// What would settle the guesses, if there are any.
    pub fn advice(&self) -> Option<String> {
        let advice = match (self.size, self.rules) {
            (Grounds::Stated, Grounds::Guessed) => {
                "The constraints leave some of the input a guess: `sprague grammar` shows it"
            }
            (Grounds::Guessed, _) | (_, Grounds::Guessed) => {
                "Some limits are a guess: paste the statement's input section after --constraints, or name a file that holds it"
            }
            _ => return None,
        };
        Some(advice.into())
    }
}
