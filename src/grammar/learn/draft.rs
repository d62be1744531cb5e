//! A learned grammar, with the choices that the inputs left open.

/// Stands on both sides of a guess's number in a template.
const MARK: char = '\u{1}';

/// The text of a learned grammar.
#[derive(Clone, Default, PartialEq)]
pub struct GrammarDraft {
    pub(super) template: String,
    guesses: Vec<Guess>,
}

#[derive(Clone, PartialEq)]
struct Guess {
    /// From the narrowest to the widest. Each admits all the inputs that were seen.
    options: Vec<String>,
    chosen: usize,
    /// What the evidence alone would choose.
    likeliest: usize,
}

impl GrammarDraft {
    /// What stands in the template for one of `options`.
    pub(super) fn guess(&mut self, mut options: Vec<String>, chosen: usize) -> String {
        let chosen = options[chosen].clone();
        options.dedup();
        let chosen = options.iter().position(|option| *option == chosen).unwrap_or(0);
        if options.len() == 1 {
            return options.remove(0);
        }
        self.guesses.push(Guess { options, chosen, likeliest: chosen });
        format!("{MARK}{}{MARK}", self.guesses.len() - 1)
    }

    /// For a property that every input has. It is stated only on enough evidence.
    pub(super) fn claim(&mut self, text: String, bits: f64, enough: f64) -> String {
        self.guess(vec![text, String::new()], (bits < enough).into())
    }

    pub fn text(&self) -> String {
        let piece = |(at, piece): (usize, &str)| match piece.parse::<usize>() {
            Ok(guess) if at % 2 == 1 => {
                self.guesses[guess].options[self.guesses[guess].chosen].clone()
            }
            _ => piece.to_owned(),
        };
        self.template.split(MARK).enumerate().map(piece).collect()
    }

    pub fn guesses(&self) -> usize {
        self.guesses.len()
    }

    /// With every property that the inputs have, and no bound beyond what they reach.
    pub fn narrowest(mut self) -> Self {
        self.guesses.iter_mut().for_each(|guess| guess.chosen = 0);
        self
    }

    pub(super) fn widest(mut self) -> Self {
        self.guesses.iter_mut().for_each(|guess| guess.chosen = guess.options.len() - 1);
        self
    }

    /// With one guess a step wider, unless that would go beyond the evidence.
    pub fn widened(&self, guess: usize) -> Option<Self> {
        let mut wider = self.clone();
        let Guess { chosen, likeliest, .. } = &mut wider.guesses[guess];
        *chosen += 1;
        (chosen <= likeliest).then_some(wider)
    }
}
