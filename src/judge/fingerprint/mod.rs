//! Hashes under which a judgement can be cached. They cover values, never the names of our types
//! or fields, nor where a problem lies on disk: an unpacked zip is somewhere new each time.

pub mod digest;

use std::path::Path;

use indexmap::IndexSet;
use sprague_base::cache::Key;
use sprague_base::files;
use sprague_problem::{Checker, Data, Draw, Game, Input, Node, Problem, SelfTest, Source, Test};

use crate::Judge;
use crate::error::Result;
use crate::fingerprint::digest::digest;

impl Judge {
    /// A hash of all in the problem that decides a judgement.
    pub async fn problem_key(&self) -> Result<Key> {
        let Problem { mode, limits, scoring, checker, tests, included, root, .. } = &self.problem;
        let mut keys = vec![Key::of(&(mode, limits, scoring, checker, self.languages()?))];
        keys.extend(self.problem.flags.iter().map(Key::of));
        keys.extend(self.problem.forbidden.iter().map(Key::of));
        if let Some(game) = &self.problem.game {
            keys.push(Key::of(&(&game.answers, game.may_draw, game.limit, game.max_moves)));
        }
        for test in tests {
            keys.push(self.test_key(test).await?);
        }
        for source in programs(&self.problem) {
            keys.push(self.program_key(source).await?);
        }
        let included = included.folders.iter().map(|(_, folder)| folder);
        for folder in included.chain(tests.iter().flat_map(|test| &test.files)) {
            for file in files::walk(root, folder)? {
                let hash = digest(&Data::Raw(file.clone()), self.context.cache()).await?;
                keys.push(Key::of(&(self.relative(&file), hash.as_bytes())));
            }
        }
        for grader in &self.problem.graders {
            for file in &grader.files {
                let hash = digest(&Data::Raw(file.clone()), self.context.cache()).await?;
                keys.push(Key::of(&(&grader.language, self.relative(file), hash.as_bytes())));
            }
        }
        Ok(Key::of(&keys))
    }

    /// As [`Self::problem_key`], with all that checks the problem itself.
    pub async fn soundness_key(&self) -> Result<Key> {
        let problem = &self.problem;
        let mut keys = vec![self.problem_key().await?];
        for SelfTest { test, output, must_pass } in &problem.self_tests {
            let output = output.as_ref().map(Data::read).transpose()?;
            keys.push(Key::of(&(self.test_key(test).await?, output, must_pass)));
        }
        for test in problem.tests.iter().chain(problem.self_tests.iter().map(|it| &it.test)) {
            for validator in test.validators.as_deref().unwrap_or(&problem.validators) {
                keys.push(Key::of(&(
                    &test.name,
                    self.program_key(&validator.source).await?,
                    validator,
                )));
            }
            keys.push(Key::of(&test.sha256));
        }
        Ok(Key::of(&keys))
    }

    /// A hash of all in a solution and its toolchain that decides a judgement.
    pub async fn solution_key(&self, source: &Source) -> Result<Key> {
        if self.takes_as_outputs(source) {
            let mut keys = Vec::new();
            for file in files::walk(&source.path, &source.path)? {
                let hash = digest(&Data::Raw(file.clone()), self.context.cache()).await?;
                // Its folder may tell its test, as in `big/2.out`.
                let place = file.strip_prefix(&source.path).ok().map(Path::as_os_str);
                keys.push(Key::of(&(file.file_name(), place, hash.as_bytes())));
            }
            return Ok(Key::of(&keys));
        }
        let sources = self.context.builder.settle_language(self.sources(source)?).await?;
        let toolchains = self.context.builder.toolchains_for(&sources).await?;
        let is_confined = self.context.sandbox().confines();
        Ok(Key::of(&(sources.key(), toolchains[0].key(), sources.is_refused(), is_confined)))
    }

    /// Changes with a test's input, which need not have been made.
    pub(super) async fn input_key(&self, test: &Test) -> Result<Key> {
        Ok(match &test.input {
            Input::Given(data) => Key::of(digest(data, self.context.cache()).await?.as_bytes()),
            Input::Generated { generator, args } => {
                let mut key =
                    Key::of(&(self.program_key(generator).await?, args, &test.generated_file));
                for part in self.problem.input_frame.iter().flatten() {
                    key = Key::of(&(key, digest(part, self.context.cache()).await?.as_bytes()));
                }
                if test.retries.is_empty() { key } else { Key::of(&(key, test.retries.len())) }
            }
            Input::Drawn(Draw { grammar, seed, index, count, answer }) => {
                let mut key = Key::of(&(grammar.fingerprint(), seed, index, count, answer));
                for validator in &self.problem.validators {
                    key = Key::of(&(
                        key,
                        self.program_key(&validator.source).await?,
                        &validator.args,
                        &test.group,
                    ));
                }
                if answer.is_some() {
                    key = Key::of(&(key, self.answers_key().await?));
                }
                key
            }
        })
    }

    /// Changes with whatever answers the tests: the reference, or else a game's solver.
    pub(super) async fn answers_key(&self) -> Result<Option<Key>> {
        Ok(match (&self.problem.reference, &self.problem.game) {
            (Some(reference), _) => Some(self.program_key(reference).await?),
            (None, Some(game)) => {
                Some(Key::of(&(self.program_key(&game.rules).await?, &game.answers)))
            }
            (None, None) => None,
        })
    }

    async fn test_key(&self, test: &Test) -> Result<Key> {
        let answer = match &test.answer {
            Some(answer) => Some(*digest(answer, self.context.cache()).await?.as_bytes()),
            None => None,
        };
        let files = test.files.as_deref().map(|folder| self.relative(folder));
        let settings = (&test.checker, &test.interactor_args, &test.args, files);
        Ok(Key::of(&(&test.name, self.input_key(test).await?, answer, settings)))
    }

    fn relative<'a>(&self, path: &'a Path) -> &'a std::ffi::OsStr {
        path.strip_prefix(&self.problem.root).unwrap_or(path).as_os_str()
    }
}

/// The programs that take part in a judgement, but for generators.
fn programs(problem: &Problem) -> IndexSet<&Source> {
    let checkers = problem.tests.iter().filter_map(|test| match problem.checker_of(test) {
        Checker::Program(checker) => Some(checker),
        _ => None,
    });
    let graders = problem.scoring.tree().into_iter().flat_map(Node::graders);
    let programs = checkers.chain(problem.mode.interactor()).chain(graders);
    let game = problem.game.iter().flat_map(Game::programs);
    let references =
        problem.reference.iter().chain(problem.tests.iter().flat_map(|it| &it.reference));
    programs.map(|program| &program.source).chain(references).chain(game).collect()
}
