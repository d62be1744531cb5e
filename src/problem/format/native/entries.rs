//! Expands a spec's samples and test entries into tests.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use sprague_base::diagnostic::Diagnostic;
use sprague_base::files;
use sprague_grammar::Grammar;

use super::Reader;
use super::groups::Groups;
use super::spec::{Spec, TestEntry, Text};
use crate::format::loose;
use crate::{Data, Draw, Input, Problem, Shown, Signature, Test};

const MAX_TESTS: usize = 100_000;

pub fn read(
    reader: &Reader,
    spec: &Spec,
    problem: &Problem,
    groups: &mut Groups,
) -> Result<Vec<Test>> {
    let mut list = List {
        reader,
        problem,
        tests: Vec::new(),
        names: HashSet::new(),
        counters: HashMap::new(),
        files: None,
    };
    for (position, sample) in spec.samples.iter().flatten().enumerate() {
        let name = list.numbered("sample");
        let test = Test {
            sample: true,
            note: sample.note.clone().map(|note| note.0),
            shown: sample.dialogue.as_ref().map(|dialogue| Shown::Dialogue(lines(dialogue))),
            ..Test::new(name, Input::Given(lines(&sample.input)), sample.output.as_ref().map(lines))
        };
        list.push(&["samples", &position.to_string()], test)?;
    }
    for (position, entry) in spec.tests.iter().flatten().enumerate() {
        let position = position.to_string();
        let key = |field| ["tests", &position, field];
        let group = entry.group.as_ref().map(|name| groups.find(reader, &key("group"), &name.0));
        let group = group.transpose()?;
        let wider = group.and_then(|group| groups.grammar(group)).or(problem.grammar.as_ref());
        let grammar = reader.narrow(&key("where"), wider, &entry.condition)?.or(wider.cloned());
        let start = list.tests.len();
        for test in list.expand(&position, entry, grammar.as_ref())? {
            list.push(
                &["tests", &position],
                Test {
                    grammar: grammar.clone(),
                    group: entry.group.clone().map(|name| name.0),
                    ..test
                },
            )?;
        }
        if let Some(group) = group {
            groups.add(group, start..list.tests.len());
        }
    }
    if list.tests.is_empty() {
        let error = reader.error(&["tests"], "the problem has no samples and no tests");
        return Err(error.help("add one, as in `samples: [{input: 4, output: false}]`").into());
    }
    Ok(list.tests)
}

/// A scalar as the lines of a file.
fn lines(Text(text): &Text) -> Data {
    let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    Data::inline(format!("{text}{end}"))
}

/// Rewrites a test that the spec holds as drivers read it, or says how its values are mistyped.
fn fit(signature: &Signature, test: &mut Test) -> Result<(), String> {
    let Input::Given(given @ Data::Inline(_)) = &mut test.input else { return Ok(()) };
    *given = signature.in_lines(given).map_err(|error| error.to_string())??;
    let input = given.read().map_err(|error| error.to_string())?;
    signature.check_input(&input)?;
    let Some(Data::Inline(answer)) = &mut test.answer else { return Ok(()) };
    *answer = Signature::in_one_line(&String::from_utf8_lossy(answer)).as_bytes().into();
    signature.check_answer(&input, answer)
}

struct List<'a> {
    reader: &'a Reader,
    problem: &'a Problem,
    tests: Vec<Test>,
    names: HashSet<String>,
    /// For numbering names, and for giving entries that are alike different seeds.
    counters: HashMap<String, u64>,
    /// All files of the problem, found once.
    files: Option<Vec<PathBuf>>,
}

impl List<'_> {
    fn expand(
        &mut self,
        position: &str,
        entry: &TestEntry,
        grammar: Option<&Arc<Grammar>>,
    ) -> Result<Vec<Test>> {
        let reader = self.reader;
        let key = |field| ["tests", position, field];
        check_keys(reader, position, entry)?;
        let own = entry.name.as_ref().map(|name| name.0.as_str());
        let count = entry.random.or(entry.count).unwrap_or(1);
        if count == 0 || count as usize > MAX_TESTS {
            let field = if entry.random.is_some() { "random" } else { "count" };
            let error = reader.error(&key(field), "the number of tests is out of range");
            return Err(error.help(format!("use 1 to the limit of {MAX_TESTS}")).into());
        }
        if let Some(Text(pattern)) = &entry.files {
            return self.matching(&key("files"), pattern, own);
        }
        let (stem, inputs): (String, Vec<Input>) = if let Some(input) = &entry.input {
            ("test".into(), vec![Input::Given(lines(input))])
        } else if let Some(Text(name)) = &entry.generator {
            let generator = Arc::new(reader.program(&key("generator"), name)?);
            let args: Vec<String> = entry.args.iter().flatten().map(|arg| arg.0.clone()).collect();
            let next = self.count(format!("{name} {args:?}"), count.into());
            let first = entry.seed.map_or(next, u64::from);
            let input = |seed: u64| Input::Generated {
                generator: generator.clone(),
                args: args.iter().cloned().chain([seed.to_string()]).collect(),
            };
            let stem = generator.path.file_stem().unwrap_or_default().to_string_lossy().into();
            (stem, (first..first + u64::from(count)).map(input).collect())
        } else {
            let Some(grammar) = grammar else {
                let error = reader.error(&key("random"), "random tests need a grammar");
                return Err(error.help("describe the input under `input`").into());
            };
            let next = self.count("\0random".to_owned(), 1);
            let seed = entry.seed.map_or(next, u64::from);
            let answer = entry.answer.clone().map(|answer| answer.0);
            if answer.is_some()
                && (!self.problem.can_answer() || self.problem.mode.is_interactive())
            {
                return Err(reader.error(&key("answer"), "only a reference can tell a test's answer").help("name one, as in `reference: solve.py`; an interactive problem has no answers").into());
            }
            let input = |index| {
                Input::Drawn(Draw {
                    grammar: grammar.clone(),
                    seed,
                    index,
                    count,
                    answer: answer.clone(),
                })
            };
            ("random".into(), (0..count).map(input).collect())
        };
        let test = |input| {
            let name = match own {
                Some(name) if count == 1 => name.to_owned(),
                _ => self.numbered(own.unwrap_or(&stem)),
            };
            Test::new(name, input, entry.output.as_ref().map(lines))
        };
        Ok(inputs.into_iter().map(test).collect())
    }

    fn matching(&mut self, key: &[&str], pattern: &str, prefix: Option<&str>) -> Result<Vec<Test>> {
        let Reader { root, .. } = self.reader;
        let glob = globset::GlobBuilder::new(pattern.trim_start_matches("./"))
            .literal_separator(true)
            .build();
        let glob =
            glob.map_err(|error| self.reader.error(key, error.to_string()))?.compile_matcher();
        let all = match &mut self.files {
            Some(all) => all,
            unread => unread.insert(files::walk(root, root)?),
        };
        let matches = |path: &&PathBuf| {
            let answer = matches!(&*crate::format::extension(path), "ans" | "out");
            !answer && path.strip_prefix(root).is_ok_and(|path| glob.is_match(path))
        };
        let inputs = loose::naturally(all.iter().filter(matches).cloned().collect());
        if inputs.is_empty() {
            let error = self.reader.error(key, format!("no input file matches `{pattern}`"));
            return Err(error
                .help("paths start from the folder of the spec, and stay inside it")
                .into());
        }
        let test = |input: PathBuf| {
            let name = match prefix {
                Some(prefix) => {
                    format!("{prefix}/{}", input.file_stem().unwrap_or_default().display())
                }
                None => loose::test_name(root, &input),
            };
            let answer = loose::answer_beside(root, &input)?;
            Ok(Test::new(name, Input::Given(Data::Text(input)), answer))
        };
        inputs.into_iter().map(test).collect()
    }

    fn push(&mut self, key: &[&str], mut test: Test) -> Result<(), Diagnostic> {
        let signature = self.problem.mode.signature();
        let mistyped = signature.and_then(|signature| fit(signature, &mut test).err());
        let Test { name, .. } = &test;
        let answerable = self.problem.can_answer() || !self.problem.needs_answers();
        let (message, help) = if let Some(fault) = mistyped {
            (fault, "write one JSON value a line, or `name = value` for each parameter")
        } else if self.tests.len() == MAX_TESTS {
            (format!("the problem is over the limit of {MAX_TESTS} tests"), "use fewer")
        } else if !self.names.insert(name.clone()) {
            (format!("two tests are named `{name}`"), "give this one another `name`")
        } else if test.answer.is_none() && !answerable {
            let help = "give it an `output` or an .ans file, or name a solver, as in `reference: solve.py`";
            (format!("the test {name} has no answer, and there is no reference"), help)
        } else {
            self.tests.push(test);
            return Ok(());
        };
        Err(self.reader.error(key, message).help(help))
    }

    fn numbered(&mut self, stem: &str) -> String {
        loop {
            let name = format!("{stem}/{}", self.count(stem.to_owned(), 1));
            if !self.names.contains(&name) {
                return name;
            }
        }
    }

    /// Takes the next `count` numbers of a counter that starts at 1, and gives the first.
    fn count(&mut self, counter: String, count: u64) -> u64 {
        let used = self.counters.entry(counter).or_default();
        *used += count;
        *used - count + 1
    }
}

/// An entry is of one kind, and has only the keys of that kind.
fn check_keys(reader: &Reader, position: &str, entry: &TestEntry) -> Result<(), Diagnostic> {
    let TestEntry { input, files, generator, random, output, args, count, seed, .. } = entry;
    let kinds = [input.is_some(), files.is_some(), generator.is_some(), random.is_some()];
    if kinds.into_iter().filter(|&given| given).count() != 1 {
        let error =
            reader.error(&["tests", position], "cannot tell where this test's input comes from");
        return Err(error.help("give it exactly one of `input`, `files`, `generator` and `random`"));
    }
    let strays = [
        ("output", output.is_some() && input.is_none(), "`input`"),
        ("answer", entry.answer.is_some() && random.is_none(), "`random`"),
        ("args", args.is_some() && generator.is_none(), "`generator`"),
        ("count", count.is_some() && generator.is_none(), "`generator`"),
        (
            "seed",
            seed.is_some() && generator.is_none() && random.is_none(),
            "`generator` or `random`",
        ),
    ];
    match strays.into_iter().find(|(_, stray, _)| *stray) {
        Some((key, _, kind)) => Err(reader
            .error(&["tests", position, key], format!("`{key}` means nothing here"))
            .help(format!("remove it: it goes with {kind}"))),
        None => Ok(()),
    }
}
