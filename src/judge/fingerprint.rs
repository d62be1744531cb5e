//! Hashes under which a judgement can be cached.

use anyhow::Result;

use super::Judge;
use super::digest::digest;
use crate::base::cache::Key;
use crate::base::files;
use crate::problem::{Checker, Data, Input, Problem, Source};

impl Judge {
    /// A hash of all in the problem that decides a judgement.
    pub async fn problem_key(&self) -> Result<Key> {
        let Problem { limits, scoring, checker, interactor, passes, tests, root, .. } =
            &self.problem;
        // Where the problem is on disk decides nothing, and an unpacked zip is somewhere new each time.
        let relative = |text: String| text.replace(&*root.to_string_lossy(), "");
        let rules = (
            limits,
            scoring,
            checker,
            interactor,
            passes,
            &self.problem.named_files,
            self.problem.submit_answer,
            &self.problem.function,
        );
        let cache = self.context.cache();
        let mut keys = vec![Key::of(&relative(format!("{rules:?}")))];
        let mut programs: indexmap::IndexSet<&Source> = self.problem.reference.iter().collect();
        programs.extend(interactor.iter().map(|interactor| &interactor.source));
        let mut folders: Vec<_> = self.problem.included.iter().map(|(_, folder)| folder).collect();
        for test in tests {
            let input = match &test.input {
                Input::Given(data) => digest(data, cache).await?.to_string(),
                Input::Generated { generator, args } => {
                    programs.insert(generator);
                    format!("{} {args:?} {:?}", generator.file_name(), test.generated_file)
                }
                Input::Drawn { grammar, seed, index, count } => {
                    format!("{} {seed} {index} {count}", grammar.fingerprint())
                }
            };
            if let Checker::Program(checker) = self.problem.checker_of(test) {
                programs.insert(&checker.source);
            }
            folders.extend(&test.files);
            let answer = match &test.answer {
                Some(answer) => Some(digest(answer, cache).await?),
                None => None,
            };
            let rest = (&test.name, answer, &test.checker, &test.interactor_args, &test.args);
            keys.push(Key::of(&(input, relative(format!("{rest:?}")))));
        }
        for source in programs {
            keys.push(self.program_key(source).await?);
        }
        for folder in folders {
            for file in files::walk(root, folder)? {
                let hash = digest(&Data::Raw(file.clone()), cache).await?;
                keys.push(Key::of(&(relative(format!("{file:?}")), hash.as_bytes())));
            }
        }
        Ok(Key::of(&keys))
    }

    /// A hash of all in a solution and its toolchain that decides a judgement.
    pub async fn solution_key(&self, source: &Source) -> Result<Key> {
        let sources = self.sources(source)?;
        let toolchains = self.context.builder.toolchains(&sources.language).await?;
        Ok(Key::of(&(sources.key(), toolchains[0].key())))
    }
}
