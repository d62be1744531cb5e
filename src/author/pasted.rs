//! Makes a function-style problem from what is copied off LeetCode: the page's text and the stub.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use regex_lite::Regex;
use serde::Serialize;
use sprague_base::output::Batch;
use sprague_base::yaml;
use sprague_judge::driver;
use sprague_judge::language::{Language, Languages};
use sprague_problem::format::native;
use sprague_problem::signature::stub_language;
use sprague_problem::{Data, Signature};

use crate::scaffold;

/// What [`write`] made of a paste.
#[derive(Serialize)]
pub struct Written {
    pub files: Vec<PathBuf>,
    /// The file to write the solution in.
    pub solution: PathBuf,
    pub function: String,
    pub samples: usize,
    /// What was chosen for the user, or is left to them.
    pub notes: Vec<&'static str>,
}

#[derive(Serialize)]
struct Spec {
    title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    statement: String,
    function: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    checker: Option<&'static str>,
    samples: Vec<Sample>,
}

#[derive(Default, Serialize)]
struct Sample {
    #[serde(skip)]
    line: usize,
    input: String,
    output: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    note: String,
}

/// Writes `problems/<name>/spec.yaml`, and starts a solution in `language`, or else in the stub's.
pub fn write(name: &str, paste: &str, language: Option<&Language>) -> Result<Written> {
    scaffold::ensure_plain(name)?;
    let folder = Path::new("problems").join(name);
    let taken = folder.display();
    ensure!(folder.symlink_metadata().is_err(), "{taken} is already there: choose another name");
    ensure!(paste.len() <= 1 << 20, "the pasted text is over the limit of 1 MiB");
    let paste = paste.replace('\u{a0}', " ").replace(['\u{200b}', '\u{feff}'], "");
    let mut lines: Vec<&str> = paste.lines().map(str::trim_end).collect();
    let stub = take_stub(&mut lines).context(
        "the pasted text has no stub: add the code that the site's editor starts with, before or \
         after the examples",
    )?;
    let (statement, mut samples) = sections(&lines);
    ensure!(
        !samples.is_empty(),
        "the pasted text has no example: add one, as in `Input: n = 4` and then `Output: false`"
    );
    let examples: Vec<_> = samples.iter().map(|it| (&*it.input, &*it.output)).collect();
    let signature = Signature::read(&stub, &examples).map_err(|fault| anyhow!(fault))?;
    for sample in &mut samples {
        let at = format!("the example on line {} of the pasted text", sample.line);
        settle(&signature, sample).context(at)?;
    }
    let (checker, notes) = checker(&signature, &lines.join("\n"));
    let (function, count) = (signature.to_string(), samples.len());
    let title = scaffold::title(name);
    let text = yaml::to_string(&Spec { title, statement, function, checker, samples })?;
    let mut files = vec![folder.join("spec.yaml")];

    let (languages, own) = (Languages::load()?, stub_language(&stub));
    let language = language.map_or_else(|| languages.named(own.unwrap_or("python")), Ok)?;
    let start = match own == Some(&*language.id) {
        true => stub,
        false => driver::template(&signature, &language.id)
            .with_context(|| driver::no_driver(&signature, &language.name))?,
    };
    let solution = PathBuf::from(format!("{name}.{}", language.extensions[0]));
    let mut batch = Batch::default();
    batch.create(&files[0], text.as_bytes())?;
    if solution.symlink_metadata().is_err() {
        batch.create(&solution, start.as_bytes())?;
        files.push(solution.clone());
    }
    batch.commit_then(|| native::read(&files[0]))?;
    Ok(Written { files, solution, function: signature.to_string(), samples: count, notes })
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// Blanks the last run of lines that is code and has a function, and gives it. A statement may show code too.
fn take_stub(lines: &mut [&str]) -> Option<String> {
    let function = pattern(
        r"(?x) ^\s*( def\ \w+\( | (pub\ )?fn\ [\w\#]+\( | func\ [\w(] | function\ \w+\( | (var|const|let)\ \w+\ =\ function
        | constructor\( | (class\ )?\w+\((\w+:\ .*)?\)\ ->\ \w | [\w<>\[\]*&:,\ ]*[\w>\]*]\ +\**\w+\([^;]*\)\s*\{ )",
    );
    let other = pattern(
        r"(?x) ^( \s*$ | \s*(/\*|\*|//) | \#(\ |$|include) | [{}] | public: | (public\ )?class\ \w+\s*([:{(]|$) | impl\ \w+
        | (typedef\ )?struct\ .*\{ | type\ \w+\ struct | use\ std | (from|import)\ [a-z.]+(\ import\ .*)?;?$ | \w+\.prototype\. )",
    );
    let heading = pattern(HEADING);
    let (mut found, mut at) = (None, 0);
    while at < lines.len() {
        let is_code = |line: &str| {
            (function.is_match(line) || other.is_match(line)) && !heading.is_match(line)
        };
        let is_start =
            is_code(lines[at]) && !lines[at].trim_start().starts_with('*') && !lines[at].is_empty();
        let goes_on = |line: &&&str| {
            is_code(line) || line.starts_with([' ', '\t']) && !heading.is_match(line)
        };
        let end = at + lines[at..].iter().take_while(|line| is_start && goes_on(line)).count();
        if lines[at..end].iter().any(|line| function.is_match(line)) {
            found = Some(at..end);
        }
        at = end.max(at + 1);
    }
    let stub = lines[found.clone()?].join("\n").trim_end().to_owned() + "\n";
    lines[found?].fill("");
    Some(stub)
}

const HEADING: &str =
    r"^[\s*#]*(Input|Output|Explanation|Example ?\d*|Constraints|Follow[- ]?up|Note)\**( ?:\**|$)";

/// The statement in Markdown, and the examples.
fn sections(lines: &[&str]) -> (String, Vec<Sample>) {
    let heading = pattern(HEADING);
    let (mut statement, mut samples, mut section) = (String::new(), Vec::<Sample>::new(), "");
    for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.starts_with("```")) {
        let mut text = line.trim();
        if let Some(found) = heading.captures(line) {
            section = found.get(1).map_or("", |it| it.as_str());
            match section {
                "Input" => samples.push(Sample { line: number, ..Sample::default() }),
                "Constraints" => statement += "## Constraints\n\n",
                "Note" => {}
                _ if section.starts_with("Follow") => statement += "\n## Follow-up\n\n",
                _ => {}
            }
            text = if section == "Note" { text } else { line[found[0].len()..].trim() };
        }
        if text.is_empty() {
            continue;
        }
        match (section, samples.last_mut()) {
            ("Input", Some(sample)) => add_line(&mut sample.input, text),
            ("Output", Some(sample)) if is_unfinished(&sample.output) => {
                add_line(&mut sample.output, text)
            }
            ("Output" | "Explanation", Some(sample)) => add_line(&mut sample.note, text),
            ("Constraints", _) => {
                let item = ["- ", "* ", "• "].iter().find_map(|mark| text.strip_prefix(mark));
                statement += &format!("- {}\n", item.unwrap_or(text));
            }
            _ => {
                statement +=
                    &format!("{}{text}\n\n", if statement.ends_with("\n\n") { "" } else { "\n" })
            }
        }
    }
    (statement.trim().to_owned() + if statement.is_empty() { "" } else { "\n" }, samples)
}

fn add_line(text: &mut String, line: &str) {
    text.push_str(if text.is_empty() { "" } else { "\n" });
    text.push_str(line);
}

/// A list may go on over several lines.
fn is_unfinished(value: &str) -> bool {
    serde_json::from_str::<serde::de::IgnoredAny>(value).is_err_and(|error| error.is_eof())
}

/// Checks an example's types. An input with no names gets a line for each value, as a spec needs.
fn settle(signature: &Signature, sample: &mut Sample) -> Result<()> {
    let pasted = Data::inline(format!("Input: {}", sample.input));
    let input = signature.in_lines(&pasted)?.map_err(|fault| anyhow!(fault))?.read()?;
    if !sample.input.starts_with(char::is_alphabetic) {
        sample.input = String::from_utf8_lossy(&input).into_owned();
    }
    let answer = Signature::in_one_line(&sample.output);
    let checked = signature.check_input(&input);
    checked
        .and_then(|()| signature.check_answer(&input, answer.as_bytes()))
        .map_err(|it| anyhow!(it))
}

/// What the text says of right answers.
fn checker(signature: &Signature, text: &str) -> (Option<&'static str>, Vec<&'static str>) {
    let says = |words: &str| pattern(&format!("(?i){words}")).is_match(text);
    let levels = signature.answer_types().map(|kind| kind.levels()).max().unwrap_or(0);
    let is_unordered = levels > 0
        && says(
            r"\breturn[^.]*\b(in|with) any order|order of (the )?(output|answer)[^.]*not matter",
        );
    let notes = [
        (is_unordered, "the text allows any order, so the spec has `checker: unordered`"),
        (
            is_unordered && levels > 1,
            "if the inner lists may be in any order too, make that `checker: {unordered: 2}`",
        ),
        (
            says(
                r"\b(return|output) any\b|any (of them|(\w+ )?answers?)[^.]* accepted|also (be )?(an? )?(accepted|(valid|correct) answer)",
            ),
            "several answers may be right, and only the example's is accepted: give --checker a program",
        ),
    ];
    let notes = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note));
    (is_unordered.then_some("unordered"), notes.collect())
}
