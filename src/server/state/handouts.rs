//! The only files of a problem that contestants can fetch.

use std::path::Path;

use anyhow::{Result, ensure};
use axum::body::Bytes;
use indexmap::IndexMap;
use maud::{Markup, html};
use sprague_base::terminal::style::warn;
use sprague_base::units::Size;
use sprague_contest::outputs::zipped;
use sprague_contest::{hands_out_inputs, package};
use sprague_judge::language::{Language, Languages};
use sprague_judge::stub::Stub;
use sprague_problem::statement::figures;
use sprague_problem::{Data, Input, Problem, Shown, Test};

const LARGEST_FILE: Size = Size::mib(32);

/// A picture in the statement, or a file to download.
pub struct Handout {
    pub name: String,
    pub bytes: Bytes,
}

pub struct Handouts<'a> {
    problem: &'a Problem,
    /// Of the problem's page.
    address: String,
    files: Vec<Handout>,
}

impl<'a> Handouts<'a> {
    pub fn new(problem: &'a Problem, address: String) -> Self {
        Self { problem, address, files: Vec::new() }
    }

    pub fn into_files(self) -> Vec<Handout> {
        self.files
    }

    /// Gives the address at which it is served.
    fn add(&mut self, handout: Handout) -> String {
        self.files.push(handout);
        format!("{}/files/{}", self.address, self.files.len() - 1)
    }

    fn link(&mut self, handout: Handout) -> Markup {
        let name = handout.name.clone();
        html! { a href=(self.add(handout)) { (name) } }
    }

    pub fn picture(&mut self, name: &str) -> Option<String> {
        let path = figures::find(&self.problem.root, name)?;
        Some(self.add(read(&path).inspect_err(|error| warn(format!("{error:#}"))).ok()?))
    }

    /// Links to a package's statements in PDF and its attachments, to what goes with each grader,
    /// and to the inputs of an output-only problem.
    pub fn downloads(
        &mut self,
        stubs: &IndexMap<String, Stub>,
        table: &Languages,
    ) -> Result<Markup> {
        let (problem, mut items) = (self.problem, Vec::new());
        for path in package::downloads(&problem.root)? {
            items.push(self.link(read(&path)?));
        }
        for language in problem.graders.iter().flat_map(|grader| table.named(&grader.language)) {
            let Some(Stub { start, handouts }) = stubs.get(&language.id) else { continue };
            let files = [start].into_iter().chain(handouts);
            let files =
                files.map(|it| Handout { name: it.name.clone(), bytes: it.text.clone().into() });
            items.push(html! { (language.name) ":" @for file in files { " " (self.link(file)) } });
        }
        if hands_out_inputs(problem) {
            let tests = problem.tests.iter().filter(|test| !test.sample);
            let inputs =
                tests.filter_map(|it| Some((format!("{}.in", it.file_stem()), input_of(it)?)));
            let name = format!("{}-inputs.zip", problem.name);
            items.push(self.link(Handout { name, bytes: zipped(inputs)?.into() }));
        }
        Ok(html! {
            @if !items.is_empty() { h2 { "Files" } ul #files { @for item in items { li { (item) } } } }
        })
    }
}

fn read(path: &Path) -> Result<Handout> {
    let fits = path.metadata()?.len() <= LARGEST_FILE.0;
    ensure!(fits, "{} is over {LARGEST_FILE}: hand it out some other way", path.display());
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Handout { name, bytes: std::fs::read(path)?.into() })
}

/// Every test of a served problem is finished, and so has one.
fn input_of(test: &Test) -> Option<Data> {
    if let Input::Given(input) = &test.input { Some(input.clone()) } else { None }
}

/// By the id of each language that has a grader.
pub fn stubs(problem: &Problem, table: &Languages) -> IndexMap<String, Stub> {
    let of = |language: &Language| {
        let stub = Stub::of(problem, table, language);
        Some((language.id.clone(), stub.inspect_err(|error| warn(format!("{error:#}"))).ok()??))
    };
    table.for_solutions().filter_map(of).collect()
}

/// What the statement shows of each sample, in whole, as `1.in` and `1.ans`.
pub fn zipped_samples(problem: &Problem) -> Result<Vec<u8>> {
    let files = |(test, number): (&Test, usize)| {
        let (input, answer, dialogue) = match test.shown.clone() {
            Some(Shown::Pair { input, output }) => (Some(input), Some(output), None),
            Some(Shown::Dialogue(lines)) => (None, None, Some(lines)),
            None if problem.mode.is_interactive() => (input_of(test), None, None),
            None => (input_of(test), test.answer.clone(), None),
        };
        let parts = [("in", input), ("ans", answer), ("interaction", dialogue)].into_iter();
        parts.filter_map(move |(end, data)| Some((format!("{number}.{end}"), data?)))
    };
    zipped(problem.samples().zip(1..).flat_map(files))
}
