//! Which solutions a problem takes at all: their languages, their size and what they use. Any other
//! gets `CE`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sprague_base::files;
use sprague_base::units::Size;
use sprague_problem::{Data, Grader, LanguageList, Source};

use crate::build::Sources;
use crate::language::Language;
use crate::{Judge, driver, stub};

impl Judge {
    /// The ids of the only languages that it takes. `None` allows all.
    pub fn languages(&self) -> Result<Option<Vec<String>>> {
        let mut allowed = self.grader_languages()?;
        for list in &self.problem.languages {
            let place = list.written_at.as_ref().unwrap_or(&self.problem.name);
            let mut ids = self.ids(list).with_context(|| place.clone())?;
            ids.retain(|id| allowed.as_ref().is_none_or(|allowed| allowed.contains(id)));
            ensure!(
                !ids.is_empty(),
                "{place}: none of the `languages` {} is both known here and taken by the problem: \
                 list another",
                list.names.join(", ")
            );
            allowed = Some(ids);
        }
        Ok(allowed)
    }

    /// The grader for solutions in `language`.
    pub fn grader_for(&self, language: &Language) -> Option<&Grader> {
        stub::grader_for(&self.problem, self.context.languages(), language)
    }

    fn grader_languages(&self) -> Result<Option<Vec<String>>> {
        let (problem, table) = (&self.problem, self.context.languages());
        for grader in problem.graders.iter().filter(|_| problem.is_native()) {
            table
                .named(&grader.language)
                .with_context(|| format!("in the `grader` of {}", problem.name))?;
        }
        let taken = table.for_solutions().filter(|language| self.grader_for(language).is_some());
        Ok((!problem.graders.is_empty()).then(|| taken.map(|it| it.id.clone()).collect()))
    }

    fn ids(&self, list: &LanguageList) -> Result<Vec<String>> {
        let mode = &self.problem.mode;
        ensure!(!mode.is_submit_answer(), "it takes an answer: remove its `languages`");
        let id_of = |name: &String| {
            let language = self.context.languages().named(name)?;
            ensure!(
                mode.signature().is_none_or(|it| driver::template(it, &language.id).is_some()),
                "it cannot be solved in {}: remove that from its `languages`",
                language.name
            );
            Ok(language.id.clone())
        };
        list.names.iter().map(id_of).filter(|id| id.is_ok() || list.written_at.is_some()).collect()
    }

    /// Where languages share an extension, as Python's do, a file is in one that is allowed.
    pub(crate) fn choose_allowed_language(&self, source: &mut Source) -> Result<()> {
        let is_open = source.language.is_none() || source.is_language_usual;
        let (true, Some(allowed)) = (is_open, self.languages()?) else { return Ok(()) };
        let table = self.context.languages();
        // The caller reports a source that cannot be read.
        let Ok(usual) = Sources::load(source, table, |_| None) else { return Ok(()) };
        let extension = usual.entry.extension().unwrap_or_default();
        let has_it = |id: &&String| {
            table.named(id).is_ok_and(|row| row.extensions.iter().any(|it| extension == &**it))
        };
        if !allowed.contains(&usual.language)
            && let Some(id) = allowed.iter().find(has_it)
        {
            (source.language, source.is_language_usual) = (Some(id.clone()), false);
        }
        Ok(())
    }

    /// What the problem adds to a build in the language `id`. It checks every language's.
    pub(crate) fn flags(&self, id: &str) -> Result<Vec<String>> {
        let mut flags = Vec::new();
        for (name, words) in &self.problem.flags {
            let place = || format!("in the `flags` of {}", self.problem.name);
            let language = self.context.languages().named(name).with_context(place)?;
            ensure!(!language.build.0.is_empty(), "{}: {} has no build", place(), language.name);
            flags.extend(words.iter().filter(|_| language.id == id).cloned());
        }
        Ok(flags)
    }

    /// Where `sources` first use what the problem forbids.
    pub(crate) fn forbidden_use(&self, sources: &Sources, language: &Language) -> Option<String> {
        let forbidden = Some(&self.problem.forbidden).filter(|it| !it.is_empty())?;
        let endings = || language.extensions.iter().chain(&language.headers);
        let is_code =
            |path: &Path| endings().any(|it| path.extension().is_some_and(|own| own == &**it));
        let texts = sources.files.iter().filter(|(path, _)| is_code(path));
        let texts: Vec<_> =
            texts.map(|(path, bytes)| (path, String::from_utf8_lossy(bytes))).collect();
        let stem =
            |at: usize| texts[at].0.file_stem().and_then(|it| it.to_str()).unwrap_or_default();
        let files: Vec<_> =
            (0..texts.len()).map(|at| (stem(at), language.code(&texts[at].1))).collect();
        let (file, line, name) = sprague_source::first_use(&files, forbidden)?;
        let within = if files.len() > 1 {
            format!(" of {}", texts[file].0.display())
        } else {
            String::new()
        };
        Some(format!("line {line}{within} uses `{name}`, which this problem forbids"))
    }

    /// Why the problem does not take a solution in the language `id`, if it does not.
    pub(crate) fn inadmissible(&self, source: &Source, id: &str) -> Result<Option<String>> {
        if let Some(allowed) = self.languages()?.filter(|ids| ids.iter().all(|it| it != id)) {
            let name = |id: &str| anyhow::Ok(self.context.languages().named(id)?.name.clone());
            let names = allowed.iter().map(|id| name(id)).collect::<Result<Vec<_>>>()?.join(", ");
            return Ok(Some(format!("this is {}, and the problem takes only {names}", name(id)?)));
        }
        let Some(limit) = self.problem.limits.code else { return Ok(None) };
        let files = files::walk(source.package.as_ref().unwrap_or(&source.path), &source.path)?;
        let size = Size(files.into_iter().map(|path| Data::Raw(path).size().0).sum());
        Ok((size > limit).then(|| format!("the source is over the problem's limit of {limit}")))
    }
}
