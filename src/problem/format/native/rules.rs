//! A course's rules for a solution's source: `flags` and `forbid`.

use sprague_base::diagnostic::Diagnostic;

use super::Reader;
use super::spec::{Spec, Text};
use crate::Problem;

impl Reader {
    pub(super) fn rules(&self, spec: &Spec, problem: &mut Problem) -> Result<(), Diagnostic> {
        let (has_flags, forbids) = (!spec.flags.is_empty(), !spec.forbid.is_empty());
        let clashes = [
            ("flags", has_flags && spec.output_only, "`output_only`"),
            ("forbid", forbids && spec.output_only, "`output_only`"),
            (
                "flags",
                has_flags && spec.function.is_some(),
                "`function`, whose driver is built too",
            ),
        ];
        if let Some((key, _, other)) = clashes.into_iter().find(|it| it.1) {
            let error = self.error(&[key], format!("`{key}` does not go with {other}"));
            return Err(error.help("remove one of the two"));
        }
        for (language, Text(flags)) in &spec.flags {
            let words = shlex::split(flags).ok_or_else(|| {
                self.error(&["flags", language], "these flags have a quote that is never closed")
            })?;
            problem.flags.push((language.clone(), words));
        }
        for Text(written) in &spec.forbid {
            let name = written.trim().trim_end_matches("()").trim_matches(['<', '>']);
            let is_in_name = |c: char| c.is_alphanumeric() || "_.:/".contains(c);
            if !name.chars().all(is_in_name) || !name.contains(char::is_alphabetic) {
                let error = self.error(&["forbid"], format!("`{written}` is not a name"));
                return Err(error.help(
                    "list functions, classes or modules, as in [qsort, Arrays.sort, math.h]",
                ));
            }
            if STATEMENTS.contains(&name) {
                let error =
                    self.error(&["forbid"], format!("`{name}` is neither called nor imported"));
                return Err(
                    error.help("remove it: only functions, classes and modules can be forbidden")
                );
            }
            problem.forbidden.push(name.into());
        }
        Ok(())
    }
}

/// Keywords that a course may wish to forbid.
const STATEMENTS: [&str; 10] =
    ["goto", "for", "while", "do", "if", "switch", "break", "continue", "global", "lambda"];
