//! What a contestant gets of a problem that has a grader: a file to start from, and those that go with it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sprague_problem::{Data, Grader, Problem};
use sprague_source::{DefinitionKind, words};

use crate::build::{CompileError, Profile, Sources};
use crate::language::{Language, Languages};
use crate::{Judge, JudgeError};

/// A file that contestants may read.
#[derive(Clone, Debug, PartialEq)]
pub struct Handout {
    pub name: String,
    pub text: String,
}

/// For one language. It never holds a source of the real grader.
#[derive(Clone, Debug)]
pub struct Stub {
    /// What the solution starts as.
    pub start: Handout,
    /// The headers that it includes, and the sample grader.
    pub handouts: Vec<Handout>,
}

/// The grader for solutions in `language`. Languages that run the same files, as PyPy runs
/// Python's, share one.
pub fn grader_for<'a>(
    problem: &'a Problem,
    table: &Languages,
    language: &Language,
) -> Option<&'a Grader> {
    let with_rows =
        || problem.graders.iter().filter_map(|it| Some((it, table.named(&it.language).ok()?)));
    let is_alike = |row: &Language| {
        language.id != "python2" && language.extensions.contains(&row.extensions[0])
    };
    let own = with_rows().find(|(_, row)| row.id == language.id);
    Some(own.or_else(|| with_rows().find(|(_, row)| is_alike(row)))?.0)
}

impl Stub {
    /// `None` if `language` has no grader. Where the problem has no stub of its own, one is made
    /// from what the grader calls and does not define.
    pub fn of(problem: &Problem, table: &Languages, language: &Language) -> Result<Option<Self>> {
        let Some(grader) = grader_for(problem, table, language) else { return Ok(None) };
        let files = read_all(&grader.files)?;
        let is_source = |file: &Handout| {
            language
                .extensions
                .iter()
                .any(|it| Path::new(&file.name).extension() == Some(it.as_ref()))
        };
        let (sources, headers): (Vec<_>, Vec<_>) = files.into_iter().partition(is_source);
        let start = match &grader.stub {
            Some(path) => read(path)?,
            None => derive(problem, grader, language, &sources, &headers)?,
        };
        let mut handouts = read_all(&grader.sample)?;
        let mut unused = headers;
        loop {
            let texts = [&start].into_iter().chain(&handouts);
            let named: Vec<_> =
                texts.flat_map(|it| language.imports(&it.text)).flat_map(|it| it.files).collect();
            unused.retain(|header| handouts.iter().all(|it| it.name != header.name));
            let Some(at) = unused.iter().position(|it| named.contains(&it.name)) else { break };
            handouts.insert(0, unused.remove(at));
        }
        Ok(Some(Self { start, handouts }))
    }

    /// One file that can be handed in as it is: the start, and then the others in comments.
    pub fn in_one_file(&self, language: &Language) -> String {
        let mut text = self.start.text.trim_end().to_owned() + "\n";
        for Handout { name, text: own } in &self.handouts {
            let file = format!("----- {name} -----\n{own}");
            text += &format!("\n{}", language.syntax().commented(&file));
        }
        text
    }
}

impl Judge {
    /// `said` is why `sources` did not build. If it faults a line of the grader, and the stub meets
    /// the same fault, the problem is broken.
    pub(crate) async fn ensure_grader_builds(
        &self,
        sources: &Sources,
        said: &str,
    ) -> Result<(), JudgeError> {
        let (problem, table) = (&self.problem, self.context.languages());
        let language = table.named(&sources.language)?;
        let Some(grader) = self.grader_for(language) else { return Ok(()) };
        let names = || grader.files.iter().filter_map(|path| path.file_name()?.to_str());
        let in_grader = |line| names().find_map(|name| from_place(line, name));
        let first_error = said.lines().find(|line| line.contains("error"));
        let Some(fault) = first_error.and_then(in_grader) else { return Ok(()) };
        let Ok(Some(Stub { start, .. })) = Stub::of(problem, table, language) else {
            return Ok(());
        };
        let mut stub = Sources::of_text(start.name, language, start.text.into());
        stub.flags.clone_from(&sources.flags);
        stub.add_grader(problem, grader, table)?;
        match self.context.builder.build(&stub, Profile::Judging).await? {
            Err(CompileError(again)) if again.contains(fault) => Err(JudgeError::broken(format!(
                "the grader does not build, even with the stub:\n{again}"
            ))),
            _ => Ok(()),
        }
    }
}

/// A compiler's `line` from where it names a line of the file `name`.
fn from_place<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let place = &line[line.find(name)?..];
    place[name.len()..]
        .strip_prefix(':')?
        .starts_with(|c: char| c.is_ascii_digit())
        .then_some(place)
}

fn read(path: &Path) -> Result<Handout> {
    let bytes = Data::Text(path.into()).read();
    let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into();
    Ok(Handout { name, text: String::from_utf8_lossy(&bytes).into() })
}

fn read_all(paths: &[PathBuf]) -> Result<Vec<Handout>> {
    paths.iter().map(|path| read(path)).collect()
}

fn derive(
    problem: &Problem,
    grader: &Grader,
    language: &Language,
    sources: &[Handout],
    headers: &[Handout],
) -> Result<Handout> {
    let name = Sources::solution_file(problem, grader, language)?;
    let module = name.file_stem().unwrap_or_default().to_string_lossy();
    let text = match language.extensions.iter().any(|it| it == "py") {
        true => python_functions(&module, language, sources),
        false if language.classes => String::new(),
        false => missing_functions(language, sources, headers),
    };
    anyhow::ensure!(
        !text.is_empty(),
        "{} has no stub in {}, and its grader does not tell one: name a file under `stub` in the spec",
        problem.name,
        language.name
    );
    Ok(Handout { name: name.to_string_lossy().into(), text })
}

/// An empty body for each prototype of the grader's that none of its files defines.
fn missing_functions(language: &Language, sources: &[Handout], headers: &[Handout]) -> String {
    let all = || headers.iter().chain(sources);
    let of_kind = |file: &Handout, kind| -> Vec<(String, String)> {
        let found = language.code(&file.text).definitions().into_iter();
        let found = found.filter(|it| it.kind == kind && it.owner.is_none());
        found.map(|it| (it.name.into(), file.text[it.range].into())).collect()
    };
    let mut known: Vec<String> =
        all().flat_map(|file| of_kind(file, DefinitionKind::Function)).map(|it| it.0).collect();
    let (mut includes, mut bodies) = (String::new(), String::new());
    for file in all() {
        let prototypes = of_kind(file, DefinitionKind::Prototype);
        if headers.contains(file) && !prototypes.is_empty() {
            includes += &format!("#include \"{}\"\n", file.name);
        }
        for (name, prototype) in prototypes {
            if !known.contains(&name) {
                bodies += &format!("\n{} {{\n}}\n", prototype.trim_end_matches(';').trim_end());
                known.push(name);
            }
        }
    }
    for header in headers {
        let types = of_kind(header, DefinitionKind::Type).into_iter().map(|it| it.0);
        let mut types = types.chain(type_aliases(&header.text).map(String::from));
        let line = format!("#include \"{}\"\n", header.name);
        if !includes.contains(&line) && types.any(|name| words(&bodies).any(|word| word == name)) {
            includes.insert_str(0, &line);
        }
    }
    if bodies.is_empty() { bodies } else { (includes + &bodies).trim_start().into() }
}

/// The names that `typedef` and `using` give.
fn type_aliases(header: &str) -> impl Iterator<Item = &str> {
    header.split(';').filter_map(|statement| {
        let all: Vec<_> = words(statement).collect();
        match all.iter().position(|word| *word == "using") {
            Some(at) => all.get(at + 1).copied(),
            None if all.contains(&"typedef") && !statement.contains('{')
                || statement.trim().starts_with('}') =>
            {
                all.last().copied()
            }
            None => None,
        }
    })
}

/// One for each name that the grader takes from `module`. Its calls do not name the parameters.
fn python_functions(module: &str, language: &Language, sources: &[Handout]) -> String {
    let mut names: Vec<String> = Vec::new();
    for Handout { text, .. } in sources {
        let imports = language.imports(text).into_iter().filter(|it| it.names == [module]);
        names.extend(imports.flat_map(|it| it.members));
        let code = language.code(text);
        let is_member = |it: &&[sprague_source::Token]| it[0].text == module && it[1].text == ".";
        let members = code.tokens().windows(3).filter(is_member);
        names.extend(members.flat_map(|it| words(it[2].text)).map(Into::into));
    }
    names.sort();
    names.dedup();
    let functions: Vec<_> =
        names.iter().map(|it| format!("def {it}(*arguments):\n    pass\n")).collect();
    functions.join("\n\n")
}
