//! Which problem a file is for: by the first of a few rules that gives one.

use std::path::{Path, PathBuf};

use super::{ProblemNames, ProblemRule, StudentFile, names};

/// A problem's position, and the rule that gave it.
pub type Placed = (usize, ProblemRule);

/// A file, as the rules see it.
struct Question<'a> {
    file: &'a StudentFile,
    /// Its path with no extension: as it stands, and as it was before Canvas renamed it.
    paths: [PathBuf; 2],
    author: &'a str,
    problems: &'a [ProblemNames],
}

type Rule = fn(&Question) -> Option<usize>;

/// A folder that is just a label goes before a file that is: `a.c` is a name that anything may have.
const RULES: [(ProblemRule, Rule); 5] = [
    (ProblemRule::Map, |it| it.file.choice.problem),
    (ProblemRule::Name, |it| match it.paths.each_ref().map(|path| it.by_name(path)) {
        [Some(one), Some(other)] if one != other => None,
        [as_it_stands, restored] => as_it_stands.or(restored),
    }),
    (ProblemRule::NameWithCounter, |it| it.by_name(&it.paths[0])),
    (ProblemRule::LabelledFolder, |it| it.by_folder()),
    (ProblemRule::ShortNameOrLabel, |it| it.paths.iter().find_map(|path| it.by_guess(path))),
];

/// An output goes only to a problem that takes outputs, and a program only to one that does not.
pub fn place(file: &StudentFile, author: &str, problems: &[ProblemNames]) -> Option<Placed> {
    let paths = [file.own.clone(), file.own.with_file_name(&file.name)];
    let question =
        Question { file, paths: paths.map(|it| it.with_extension("")), author, problems };
    let suits = |&(problem, _): &Placed| problems[problem].takes_outputs() == file.is_output;
    RULES.iter().filter_map(|(rule, find)| Some((find(&question)?, *rule))).find(suits)
}

/// The one problem that takes outputs, or the one that takes programs.
pub fn only_problem(problems: &[ProblemNames], takes_outputs: bool) -> Option<usize> {
    let mut such = (0..problems.len()).filter(|&at| problems[at].takes_outputs() == takes_outputs);
    such.next().filter(|_| such.next().is_none())
}

impl Question<'_> {
    fn by_name(&self, path: &Path) -> Option<usize> {
        Some(steps(path).find_map(|it| names::mention(&it, self.problems))?.0)
    }

    fn by_folder(&self) -> Option<usize> {
        let folders = steps(&self.paths[0]).skip(1);
        let mut plain = folders.filter(|it| names::names_no_student(it, self.problems));
        Some(plain.find_map(|it| names::label(&it, self.problems))?.0)
    }

    fn by_guess(&self, path: &Path) -> Option<usize> {
        // The number in an output's name is its test's.
        let is_tests =
            self.file.is_output && self.problems.iter().any(|it| !it.outputs().is_empty());
        let found = steps(path).skip(is_tests.into()).find_map(|it| match self.problems {
            // With one problem, a shortened name could only push the other files aside.
            [_] => names::label(&it, self.problems),
            _ => names::guess(&it, self.problems, self.author),
        });
        Some(found?.0)
    }
}

/// The file's name and then its folders', the nearest first.
fn steps(path: &Path) -> impl Iterator<Item = String> {
    path.iter().rev().map(|step| step.to_string_lossy().into_owned())
}
