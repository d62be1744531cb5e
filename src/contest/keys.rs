//! Keys that a contest's file should not have.

use anyhow::Result;
use sprague_base::diagnostic::Document;
use sprague_base::printable::printable_line;
use sprague_base::yaml;

/// The keys of one kind of object, with spaces between them.
pub struct KnownKeys {
    pub own: &'static str,
    /// Older spellings of those, and keys of CLICS and of other contest systems that change nothing.
    pub others: &'static str,
}

/// Keys that would decide verdicts, and that are a problem's to state.
const PROBLEMS_OWN: &str = "checker tolerance limits time_limit memory_limit flags forbid";

pub fn is_misspelling(key: &str, known: &str) -> bool {
    let near = key.len() < 40 && strsim::damerau_levenshtein(key, known) <= known.len() / 4;
    near || (["freeze", "penalty", "start"].contains(&key) && known.contains(key))
}

impl KnownKeys {
    /// Every contest system adds keys of its own, so only a likely slip is an error, and the
    /// rest are warnings. `found` are the keys of the object at `at`.
    pub fn check<'a>(
        &self,
        document: &Document,
        at: &[&str],
        found: impl Iterator<Item = &'a String>,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        let is_known =
            |key: &str| self.own.split(' ').chain(self.others.split(' ')).any(|it| it == key);
        for key in found.filter(|key| !is_known(key)) {
            if let Some(known) = self.own.split(' ').find(|known| is_misspelling(key, known)) {
                let at = [at, &[key.as_str()]].concat();
                let error = yaml::error_at(document, &at, format!("unknown key `{key}`"));
                return Err(error.help(format!("did you mean `{known}`?")).into());
            }
            if PROBLEMS_OWN.split(' ').any(|it| it == key) {
                let at = [at, &[key.as_str()]].concat();
                let error = yaml::error_at(document, &at, format!("`{key}` is not obeyed here"));
                return Err(error
                    .help("state it in the problem's own files, and remove it")
                    .into());
            }
            let path = document.path.display();
            let warning = printable_line(&format!("{path}: the key `{key}` is ignored"));
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        Ok(())
    }
}
