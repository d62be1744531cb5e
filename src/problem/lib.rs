//! The one model of a problem, and a reader for each format that yields it.
//!
//! A [`Problem`] has a [`Mode`], [`Limits`], a [`Checker`], [`Scoring`] and [`Test`]s. It only
//! describes: each of its programs is a [`Source`] on disk, and nothing here runs one.
//! [`format::load`] reads a problem, and [`statement`] shows it.

mod catalog;
mod checker;
mod checker_choice;
mod data;
mod difficulty;
pub mod drawing;
mod expectation;
pub mod format;
pub mod game;
mod grader;
mod limits;
mod mode;
mod objective;
mod scoring;
pub mod signature;
mod source;
pub mod statement;
mod test;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sprague_base::diagnostic::nearest;
use sprague_grammar::Grammar;

pub use self::catalog::{Catalog, CatalogEntry};
pub use self::checker::{Checker, Comparison, ProblemProgram, Protocol, Spacing};
pub use self::checker_choice::CheckerChoice;
pub use self::data::Data;
pub use self::difficulty::Difficulty;
pub use self::expectation::*;
pub use self::game::Game;
pub use self::grader::Grader;
pub use self::limits::{Inference, LanguageList, Limits};
pub use self::mode::{Communication, Mode, NamedFiles};
pub use self::objective::Objective;
pub use self::scoring::*;
pub use self::signature::Signature;
pub use self::source::{Neighbours, Source, SourceTree};
pub use self::test::{Draw, Input, SelfTest, Shown, Test};

/// All that is known of a problem, whatever format it came in.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// The short name, as in `nim`.
    pub name: String,
    pub title: String,
    /// Markdown with `$maths$`.
    pub statement: String,
    pub tags: Vec<String>,
    pub difficulty: Option<Difficulty>,
    /// How to solve it, in Markdown. Contestants never see it.
    pub editorial: Option<String>,
    pub origin: Origin,
    /// The folder that holds the problem's files.
    pub root: PathBuf,
    /// A folder of headers that it shares with other problems. It may also be copied into `root`.
    pub shared: Option<PathBuf>,
    /// The native spec that it was read from, unless that is bundled.
    pub spec: Option<PathBuf>,
    pub mode: Mode,
    pub limits: Limits,
    /// In judging order, samples first.
    pub tests: Vec<Test>,
    /// The positions of the tests that its spec does not list, or that are named unlike the others.
    pub unlisted: Range<usize>,
    /// Inputs that a contestant added with no answer. They get no verdict, so they are not in `tests`.
    pub unanswered: Vec<Test>,
    /// What comes before and after all that a generator prints.
    pub input_frame: Option<[Data; 2]>,
    /// What the script that lists its tests printed.
    pub test_list: Option<Data>,
    pub scoring: Scoring,
    pub checker: Checker,

    pub reference: Option<Source>,
    pub game: Option<Game>,
    /// The samples were typed by hand, so they are held against the reference before any judging.
    pub check_samples: bool,
    pub grammar: Option<Arc<Grammar>>,

    pub validators: Vec<ProblemProgram>,
    pub self_tests: Vec<SelfTest>,
    pub included: Included,
    /// If there are any, only their languages are taken.
    pub graders: Vec<Grader>,
    /// A solution's language must be in every one of these: the problem's own, and a contest's.
    pub languages: Vec<LanguageList>,
    /// For a language, by any name that `--lang` takes, what is added to a solution's build.
    pub flags: Vec<(String, Vec<String>)>,
    /// What a solution may not call or import.
    pub forbidden: Vec<String>,
    /// For a language id, the id of the one that the time limit was set for.
    pub preferred_languages: &'static [(&'static str, &'static str)],
    /// The authors' own solutions, with what must happen to each.
    pub solutions: Vec<JurySolution>,
    /// Folders of solutions whose names say nothing of what must happen to them.
    pub unfiled: Vec<PathBuf>,
    /// Parts of the problem that are not used, and that decide no verdict.
    pub warnings: Vec<String>,
    /// Parts that would decide verdicts and are not obeyed. Only [`format::load_stored`] leaves any.
    pub refusals: Vec<String>,
    /// Keeps an unpacked archive on disk for as long as the problem is in use.
    pub unpacked: Option<Arc<sprague_base::temporary::TempDir>>,
    /// The same for other files that its reader wrote.
    pub temporary: Vec<Arc<sprague_base::temporary::TempDir>>,
    /// The archive that it was unpacked from.
    pub archive: Option<PathBuf>,
}

impl Problem {
    pub fn is_native(&self) -> bool {
        self.origin == Origin::Native
    }

    pub fn samples(&self) -> impl Iterator<Item = &Test> {
        self.tests.iter().filter(|test| test.sample)
    }

    /// Whether its real tests are elsewhere, as an imported problem's are.
    pub fn has_only_samples(&self) -> bool {
        self.has_only_samples_and(|_| false)
    }

    /// The same, but for the tests that are `left_out`.
    pub fn has_only_samples_and(&self, left_out: impl Fn(&Test) -> bool) -> bool {
        let is_added = |(at, test): (usize, &Test)| {
            left_out(test) || test.is_own() || self.is_native() && self.unlisted.contains(&at)
        };
        self.samples().next().is_some()
            && self.tests.iter().enumerate().filter(|(_, test)| !test.sample).all(is_added)
    }

    /// The file or folder that it was read from.
    pub fn path(&self) -> &Path {
        self.spec.as_ref().or(self.archive.as_ref()).unwrap_or(&self.root)
    }

    /// What solutions must not read. Its folder may hold a toolchain, so files are named too.
    fn private_paths(&self) -> impl Iterator<Item = &Path> {
        let tests = self.tests.iter().flat_map(|test| {
            let input = match &test.input {
                Input::Given(data) => data.path(),
                Input::Generated { generator, .. } => Some(&*generator.path),
                Input::Drawn(_) => None,
            };
            input.into_iter().chain(test.answer.as_ref().and_then(Data::path))
        });
        let checker = if let Checker::Program(it) = &self.checker { Some(it) } else { None };
        let programs = checker.into_iter().chain(self.mode.interactor()).chain(&self.validators);
        let jury = self.solutions.iter().map(|solution| &solution.source).chain(&self.reference);
        let jury = jury.chain(self.game.iter().flat_map(Game::programs));
        let sources = programs.map(|program| &program.source).chain(jury).map(|it| &it.path);
        let folders = [&self.root].into_iter().chain(&self.shared).chain(&self.unfiled);
        let graders = self.graders.iter().flat_map(Grader::paths);
        folders.chain(sources).chain(graders).map(PathBuf::as_path).chain(tests)
    }

    /// Counts its files among those that no output may replace.
    pub fn protect(&self, inputs: &mut sprague_base::output::Inputs) {
        inputs.extend(self.private_paths());
        inputs.extend(self.spec.iter().chain(&self.archive));
    }

    /// The test of this name, with an answer or without.
    pub fn test(&self, name: &str) -> anyhow::Result<&Test> {
        match self.unanswered.iter().find(|test| test.name == name) {
            Some(test) => Ok(test),
            None => Ok(&self.tests[self.position(name)?]),
        }
    }

    /// Where the test of this name is in `tests`.
    pub fn position(&self, name: &str) -> anyhow::Result<usize> {
        self.tests.iter().position(|test| test.name == name).ok_or_else(|| {
            let group = self.scoring.groups().iter().find(|group| group.name == name);
            if let Some(&first) = group.and_then(|group| group.tests.first()) {
                let first = &self.tests[first].name;
                return anyhow::anyhow!("`{name}` is a group: name a test, such as {first}");
            }
            let names = || self.tests.iter().map(|test| test.name.as_str());
            let some = names().take(12).collect::<Vec<_>>().join(", ");
            match nearest(name, names()) {
                Some(near) => {
                    anyhow::anyhow!("{} has no test `{name}`: did you mean `{near}`?", self.name)
                }
                None => anyhow::anyhow!(
                    "{} has no test `{name}`: its tests start with {some}",
                    self.name
                ),
            }
        })
    }

    /// A package's own solution as the package describes it, however the user came to name it.
    pub fn as_filed<'a>(&'a self, source: &'a Source) -> &'a Source {
        let is_same = |own: &&Source| {
            (own.package.is_some() || own.language.is_some())
                && own.path.file_name() == source.path.file_name()
                && own.path.canonicalize().ok() == source.path.canonicalize().ok()
        };
        let filed = self.solutions.iter().map(|solution| &solution.source).find(is_same);
        filed.filter(|_| source.language.is_none()).unwrap_or(source)
    }

    /// Whether it is the reference, or a solution that the authors filed.
    pub fn is_jurys(&self, source: &Source) -> bool {
        self.reference.as_ref() == Some(source)
            || self.solutions.iter().any(|solution| solution.source == *source)
    }

    pub fn preferred_language(&self, id: &str) -> Option<&'static str> {
        self.preferred_languages
            .iter()
            .find(|(usual, _)| *usual == id)
            .map(|(_, preferred)| *preferred)
    }

    /// A test that the problem does not have. It is judged like the last one, which is in the widest group.
    pub fn like_last_test(&self, input: Data, answer: Option<Data>) -> Test {
        let test = Test::new("this input", Input::Given(input), answer);
        let Some(last) = self.tests.last() else { return test };
        Test {
            checker: last.checker.clone(),
            interactor_args: last.interactor_args.clone(),
            ..test
        }
    }

    /// Whether its checker or interactor may give a test a share of its worth.
    pub fn gives_shares(&self) -> bool {
        match &self.checker {
            Checker::Program(checker) => checker.gives_shares(),
            _ => self.mode.interactor().is_some_and(ProblemProgram::gives_shares),
        }
    }

    /// Whether a reference or a game's solver can answer an input that has no answer.
    pub fn can_answer(&self) -> bool {
        self.reference.is_some() || self.is_answered_by_solver()
    }

    /// Whether judging an input takes a search, for which a legal input may be too large.
    pub fn needs_solver(&self) -> bool {
        let has_opponents = self.game.as_ref().is_some_and(|game| !game.opponents.is_empty());
        self.is_answered_by_solver() || self.mode.is_bot() && !has_opponents
    }

    pub fn is_answered_by_solver(&self) -> bool {
        self.reference.is_none() && self.game.as_ref().is_some_and(Game::answers_inputs)
    }

    /// Whether an output cannot be judged without an answer.
    pub fn needs_answers(&self) -> bool {
        let has_own_judge = match &self.mode {
            Mode::Communication(communication) => !communication.prints_output,
            Mode::MultiPass { interactor: None, .. } | Mode::Bot => true,
            mode => mode.interactor().is_some_and(|it| it.protocol == Protocol::Kattis),
        };
        let checks_alone =
            matches!(&self.checker, Checker::Program(it) if it.protocol == Protocol::Terry);
        !has_own_judge && !checks_alone && self.scoring.objective().is_none()
    }

    /// Whether a solution is a folder or an archive, with an output for each test.
    pub fn takes_several_outputs(&self) -> bool {
        self.mode.is_submit_answer() && self.tests.iter().filter(|test| !test.sample).count() > 1
    }

    /// Scores a problem that has no groups by the mean share of its tests. Nobody hands in a
    /// sample's output, so there those do not count.
    pub fn score_by_mean_share(&mut self) {
        let is_free = self.mode.is_submit_answer() && self.tests.iter().any(|test| !test.sample);
        let counted = (0..self.tests.len()).filter(|&at| !(is_free && self.tests[at].sample));
        self.scoring = Scoring::from_shares(counted).with_objective(self.scoring.objective());
    }

    /// `input` within the problem's frame.
    pub fn framed(&self, input: Data) -> anyhow::Result<Data> {
        let Some([header, footer]) = &self.input_frame else { return Ok(input) };
        Ok(Data::inline([header.read()?, input.read()?, footer.read()?].concat()))
    }

    /// For a format that has no way to infer one, where `settings` states none.
    pub(crate) fn guess_time_limit(&mut self, settings: &Path) {
        self.limits.is_time_guessed = true;
        self.warnings.push(format!(
            "{} has no `time_limit`: a solution that needs over {} gets no verdict, unless you give --time-limit",
            settings.display(),
            sprague_base::units::show_duration(self.limits.time)
        ));
    }

    pub fn checker_of<'a>(&'a self, test: &'a Test) -> &'a Checker {
        test.checker.as_deref().unwrap_or(&self.checker)
    }
}

/// Files that are laid over every solution.
#[derive(Clone, Debug, Default)]
pub struct Included {
    /// By language id. `None` stands for every other language.
    pub folders: Vec<(Option<String>, PathBuf)>,
    /// Text to replace in them.
    pub substitutions: Arc<std::collections::BTreeMap<String, String>>,
}

impl Included {
    pub fn folder_for(&self, language: &str) -> Option<PathBuf> {
        let of = |key: Option<&str>| self.folders.iter().find(|(own, _)| own.as_deref() == key);
        of(Some(language)).or(of(None)).map(|(_, folder)| folder.clone())
    }
}

/// The format that a problem was read from. It matters to its author's tools, never to a verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    Native,
    Kattis,
    Polygon,
    LibraryChecker,
    Cms,
    Terry,
    Tps,
    Hydro,
    Dmoj,
    #[default]
    Loose,
}
