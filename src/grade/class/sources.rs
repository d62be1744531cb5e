//! Keeps the source code and the outputs among a student's files, and takes code out of
//! `main.py.txt` and notebooks.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use regex_lite::Regex;
use sprague_base::temporary::TempDir;
use sprague_base::units::Size;
use sprague_judge::OUTPUT_EXTENSIONS;

use super::{
    Doubt, FileRules, Skipped, StudentFile, extension, name, names, notebook, outline, placement,
    stem,
};

pub const MAX_SOURCE: Size = Size::mib(1);
/// It holds its pictures too.
const MAX_NOTEBOOK: Size = Size::mib(32);
const MAX_SOURCES: usize = 200;
pub const NOT_SOURCE: &str = "not source code in a known language";

/// Whether it is source code or an output.
pub fn is_work(path: &Path, search: &FileRules) -> bool {
    is_code(path, search) || is_output(path, search)
}

fn is_code(path: &Path, search: &FileRules) -> bool {
    search.languages.of_file(path).is_ok()
        || is_notebook(path)
        || without_txt(path, search).is_some()
}

pub fn is_output(path: &Path, search: &FileRules) -> bool {
    search.problems.iter().any(|problem| problem.takes_outputs())
        && OUTPUT_EXTENSIONS.contains(&&*extension(path))
        && !is_code(path, search)
}

fn is_notebook(path: &Path) -> bool {
    extension(path) == "ipynb"
}

/// `main.py.txt` as `main.py`. A number that was added to it, as in `main.py-1.txt`, is kept.
pub fn without_txt(path: &Path, search: &FileRules) -> Option<PathBuf> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(.+)\.([\w+]+)(-\d+| ?\(\d+\))?\.(?i:txt)$").expect("a valid pattern")
    });
    let name = name(path);
    let renamed =
        path.with_file_name(&*NAME.is_match(&name).then(|| NAME.replace(&name, "$1$3.$2"))?);
    (search.languages.of_file(&renamed).is_ok() || outline::is_header(&renamed)).then_some(renamed)
}

/// Source files that had to be written out.
#[derive(Default)]
pub struct ConvertedSource {
    pub folder: Option<TempDir>,
    count: usize,
}

impl ConvertedSource {
    /// Adds each of the other files to `skipped`.
    pub fn sources(
        &mut self,
        mut files: Vec<StudentFile>,
        author: &str,
        search: &FileRules,
        skipped: &mut Vec<Skipped>,
    ) -> Vec<StudentFile> {
        let problem = |file: &StudentFile| placement::place(file, author, search.problems);
        if files.len() > MAX_SOURCES {
            // Those most likely to be the solution are kept.
            files.sort_by_cached_key(|file| {
                let is_usual = names::names_no_student(&stem(&file.own), search.problems);
                (!file.choice.is_own_row, !is_usual, file.own.iter().count())
            });
        }
        let (mut sources, mut outputs, mut dropped) = (Vec::new(), Vec::new(), Vec::new());
        for file in files {
            let is_known = is_code(&file.own, search) || outline::is_header(&file.own);
            let doubt = || problem(&file).map_or(Doubt::Every, |(at, _)| Doubt::Problem(at));
            let most = if is_notebook(&file.own) { MAX_NOTEBOOK } else { MAX_SOURCE };
            let unused = |reason: String| Skipped::of(&file, reason);
            let is_answer = match file.choice.problem {
                Some(at) if file.choice.is_own_row => search.problems[at].takes_outputs(),
                _ => is_output(&file.own, search) && file.choice.extension.is_none(),
            };
            let is_given = |at: usize| search.problems[at].gives(&file.name);
            if is_answer {
                outputs.push(StudentFile { is_output: true, ..file });
            } else if (0..search.problems.len()).any(is_given)
                && problem(&file).is_none_or(|(at, _)| is_given(at))
                && !file.choice.is_own_row
            {
                skipped.push(unused("the problem has its own copy of it".into()));
            } else if !is_known && file.choice.extension.is_none() {
                skipped.push(match file.choice.is_own_row && file.choice.problem.is_some() {
                    true => unused(format!("{NOT_SOURCE}: give it a `language` in the map"))
                        .with_doubt(doubt()),
                    false => unused(NOT_SOURCE.into()),
                });
            } else if file.size > most.0 {
                skipped.push(
                    unused(format!("over the limit of {most} for a source file"))
                        .with_doubt(doubt()),
                );
            } else if sources.len() == MAX_SOURCES {
                dropped.push(file.shown);
            } else {
                match self.source(&file, search) {
                    Ok(source) => sources.push(source),
                    Err(error) => skipped.push(unused(format!("{error:#}")).with_doubt(doubt())),
                }
            }
        }
        let reason = format!(
            "over the limit of {MAX_SOURCES} source files for a student: remove those that are not needed"
        );
        skipped.extend(
            dropped.iter().map(|file| Skipped::new(file, &reason).with_doubt(Doubt::Every)),
        );
        sources.append(&mut outputs);
        sources
    }

    fn source(&mut self, file: &StudentFile, search: &FileRules) -> Result<StudentFile> {
        let read = || fs::read(&file.path);
        let (own, bytes) = if is_notebook(&file.own) {
            let (code, extension) = notebook::code(&read()?, search.languages)?;
            (file.own.with_extension(extension), Some(code.into_bytes()))
        } else {
            (without_txt(&file.own, search).unwrap_or(file.own.clone()), None)
        };
        let own = file.choice.extension.as_ref().map_or(own.clone(), |it| own.with_extension(it));
        if own == file.own {
            return Ok(file.clone());
        }
        let bytes = bytes.map_or_else(read, Ok)?;
        anyhow::ensure!(
            bytes.len() as u64 <= MAX_SOURCE.0,
            "its code is over the limit of {MAX_SOURCE}"
        );
        let folder = match &self.folder {
            Some(folder) => folder,
            None => self.folder.insert(TempDir::with_prefix("sprague-class-")?),
        };
        self.count += 1;
        let folder = folder.path().join(self.count.to_string());
        fs::create_dir(&folder)?;
        let path = folder.join(name(&own));
        fs::write(&path, bytes)?;
        Ok(StudentFile { path, name: name(&own), own, ..file.clone() })
    }
}
