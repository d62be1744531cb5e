//! A solution and the grader that calls it, as one program. The grader's source is kept from the
//! solution as far as its language allows.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sprague_problem::{Grader, Problem};
use sprague_source::words;

use super::{Sources, add, has_extension};
use crate::language::{Language, Languages};
use crate::stub::Stub;

impl Sources {
    /// The grader's files replace any copies that the solution has of them. An error is the problem's fault.
    pub(crate) fn add_grader(
        &mut self,
        problem: &Problem,
        grader: &Grader,
        table: &Languages,
    ) -> Result<()> {
        let language = table.named(&self.language)?;
        let mut theirs = Self::of_grader(grader, language)?;
        let (entry, compiled) = (theirs.entry.clone(), theirs.compiled.clone());
        let is_theirs = |name: &PathBuf| theirs.files.contains_key(name);

        // A folder may hold the sample grader too, which then has the only `main`.
        let others = || self.compiled.iter().find(|name| !is_theirs(name));
        let is_alone = self.compiled.len() < 2;
        let own = Some(&self.entry).filter(|it| is_alone || !is_theirs(it)).or_else(others);
        let own = own.unwrap_or(&self.entry).clone();
        let place = if language.classes {
            own.clone()
        } else if language.starts_from_a_file() {
            theirs.imported_file(problem, language)?
        } else {
            let spare =
                (1..).map(|count| own.with_file_name("_".repeat(count) + &own.to_string_lossy()));
            std::iter::once(own.clone()).chain(spare).find(|it| !is_theirs(it)).unwrap_or_default()
        };
        if is_theirs(&place) || self.project.is_some() {
            self.refuse(format!(
                "the grader {} is built with the solution: hand in only the file that it calls",
                entry.display()
            ));
            return Ok(());
        }
        if language.classes {
            self.class.clone_from(&theirs.class);
        }
        let text = self.files.remove(&own).unwrap_or_default();
        self.compiled.retain(|name| *name != own && *name != place && !is_theirs(name));
        self.compiled.push(place.clone());
        self.files.insert(place.clone(), text);
        self.written = Some(place.clone());

        let private = theirs.private_files(problem, grader, table)?;
        if language.object.0.is_empty() || theirs.includes_any_of(self, language) {
            self.compiled.extend(compiled);
            (self.entry, self.secret) = (entry, private);
        } else {
            let object = |name: &PathBuf| Self {
                name: name.to_string_lossy().into(),
                entry: name.clone(),
                compiled: vec![name.clone()],
                flags: self.flags.clone(),
                is_object: true,
                ..theirs.clone()
            };
            (self.entry, self.objects) = (place, compiled.iter().map(object).collect());
            for name in private {
                theirs.files.remove(&name);
                let name = name.display().to_string();
                let note = format!("{name} is a part of the grader that solutions do not get");
                self.withheld.push((name, note));
            }
        }
        self.files.append(&mut theirs.files);
        Ok(())
    }

    /// Of this grader's sources and headers, those that contestants do not get.
    fn private_files(
        &self,
        problem: &Problem,
        grader: &Grader,
        table: &Languages,
    ) -> Result<Vec<PathBuf>> {
        let language = table.named(&self.language)?;
        let is_sample = |name: &PathBuf| {
            grader.files.iter().any(|path| path.ends_with(name) && grader.sample.contains(path))
        };
        let sources = self.compiled.iter().filter(|name| !is_sample(name));
        let mut headers: Vec<&PathBuf> = self.files.keys().collect();
        headers.retain(|name| has_extension(name, &language.headers) && !grader.shares_all_headers);
        if !headers.is_empty() {
            // With no stub, nothing tells which headers a solution needs.
            let stub = Stub::of(problem, table, language).ok().flatten();
            let lacks = |stub: &Stub, name: &Path| stub.handouts.iter().all(|it| name != &*it.name);
            headers.retain(|name| stub.as_ref().is_some_and(|stub| lacks(stub, name)));
        }
        Ok(sources.chain(headers).cloned().collect())
    }

    /// Whether this grader includes a file that only `solution` has, such as the header of its class.
    fn includes_any_of(&self, solution: &Self, language: &Language) -> bool {
        let mut imports = self.files.keys().flat_map(|name| language.imports(&self.text_of(name)));
        let is_handed_in =
            |name: &Path| solution.files.contains_key(name) && !self.files.contains_key(name);
        let is_own = |name: &String, is_library: bool| match is_library {
            true => solution.written.as_deref() == Some(name.as_ref()),
            false => is_handed_in(name.as_ref()),
        };
        imports.any(|import| import.files.iter().any(|name| is_own(name, import.is_library)))
    }

    /// The name that suits a solution's file.
    pub fn solution_file(
        problem: &Problem,
        grader: &Grader,
        language: &Language,
    ) -> Result<PathBuf> {
        match language.starts_from_a_file() && !language.classes {
            true => Self::of_grader(grader, language)?.imported_file(problem, language),
            false => Ok(Path::new("solution").with_extension(&language.extensions[0])),
        }
    }

    /// The grader by itself.
    pub fn of_grader(grader: &Grader, language: &Language) -> Result<Self> {
        let mut sources = Self::of_files(String::new(), language, Default::default());
        let name_of = |path: &PathBuf| PathBuf::from(path.file_name().unwrap_or_default());
        for path in &grader.files {
            add(&mut sources.files, name_of(path), path)?;
        }
        sources.compiled = grader.files.iter().map(name_of).collect();
        sources.compiled.retain(|name| has_extension(name, &language.extensions));
        sources.entry = sources.compiled.first().cloned().with_context(|| {
            format!("the grader for `{}` has no {} source", grader.language, language.name)
        })?;
        if language.classes {
            let main = language.code(&sources.entry_text()).java_classes().main;
            sources.class = main
                .with_context(|| format!("the grader {} has no `main`", sources.entry.display()))?;
        }
        Ok(sources)
    }

    /// The file in which this grader's imports expect the solution.
    fn imported_file(&self, problem: &Problem, language: &Language) -> Result<PathBuf> {
        let names = module_names(problem);
        let text: Vec<_> = self.compiled.iter().map(|name| self.text_of(name)).collect();
        let (text, entry) = (text.join("\n"), &self.entry);
        let imported: Vec<String> =
            language.imports(&text).into_iter().flat_map(|it| it.names).collect();
        let file = |name: &String| {
            entry.with_file_name(name).with_extension(entry.extension().unwrap_or_default())
        };
        let free = || names.iter().filter(|name| !self.files.contains_key(&file(name)));
        // It may import by a string, which no syntax shows.
        let is_mentioned = |name: &&String| words(&text).any(|word| word == *name);
        match free().find(|name| imported.contains(name)).or_else(|| free().find(is_mentioned)) {
            Some(name) => Ok(file(name)),
            None => bail!(
                "the grader {} does not import the solution: import it as `solution`",
                entry.display()
            ),
        }
    }
}

/// The names under which a grader may import the solution.
fn module_names(problem: &Problem) -> Vec<String> {
    let known = problem.graders.iter().flat_map(|grader| grader.stub.iter().chain(&grader.files));
    let stems = known.filter_map(|path| path.file_stem()?.to_str());
    let modules = problem.graders.iter().filter_map(|grader| grader.module.as_deref());
    let names = modules.chain(["solution", &problem.name]).chain(stems);
    names.map(|name| name.replace('-', "_")).collect()
}
