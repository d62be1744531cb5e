//! The tests that BAPCtools' `generators.yaml` declares, under the names that `bt generate` gives them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, bail, ensure};
use regex_lite::Regex;
use sha2::{Digest, Sha512};
use sprague_base::files;

use super::{Package, programs};
use crate::format::foreign::prose;
use crate::format::foreign::table::{Setting, Table};
use crate::{Data, Input, Source, Test};

/// A test's files, by their extensions.
const PARTS: [&str; 8] = [
    "in",
    "ans",
    "out",
    "in.statement",
    "ans.statement",
    "in.download",
    "ans.download",
    "interaction",
];
const MOST_COUNT: usize = 1000;

/// A folder that is to be under `data/`.
#[derive(Clone)]
pub struct Group {
    pub name: String,
    pub settings: Option<Table>,
    pub groups: Vec<Group>,
    pub cases: Vec<Case>,
}

#[derive(Clone)]
pub struct Case {
    pub stem: String,
    pub settings: Option<Table>,
    pub files: BTreeMap<&'static str, Data>,
    /// How its input and its answer are made, unless `files` has them.
    pub made: Test,
}

impl Group {
    fn all_cases(&self) -> Vec<Case> {
        self.cases.iter().cloned().chain(self.groups.iter().flat_map(Group::all_cases)).collect()
    }
}

/// Whether an entry is a test, and not a group.
pub fn is_case(entry: &Setting) -> bool {
    let keys = PARTS.iter().chain(&["generate", "copy", "input", "count"]);
    !entry.is_map() || keys.into_iter().any(|key| entry.get(key).given().is_some())
}

/// The values of `{count}`, from `3`, `[7, -3]` or `10..=12`.
pub fn counts(entry: &Setting) -> Result<Vec<i64>> {
    let text =
        if entry.items().is_some() { String::new() } else { entry.text()?.unwrap_or("1".into()) };
    let (first, last) = text.split_once("..=").unwrap_or(("1", &text));
    let counts: Option<Vec<i64>> = match (first.trim().parse::<i64>(), last.trim().parse()) {
        (Ok(first), Ok(last)) => Some((first..=last).take(MOST_COUNT + 1).collect()),
        _ => entry.words()?.iter().map(|word| word.parse().ok()).collect(),
    };
    let counts = counts.filter(|it| (1..=MOST_COUNT).contains(&it.len()));
    counts.ok_or_else(|| {
        entry
            .expected(&format!("a number up to {MOST_COUNT}, a list, or a range such as 1..=3"))
            .into()
    })
}

/// A group's entries by their keys, and whether they are numbered.
pub fn members<'a>(group: &Setting<'a>) -> Result<(Vec<(&'a str, Setting<'a>)>, bool)> {
    let (mut members, items) = (Vec::new(), group.get("data").items());
    let is_numbered = items.is_some();
    for item in items.unwrap_or_else(|| vec![group.get("data")]) {
        let mut entries = item.entries()?;
        entries.sort_by_key(|(key, _)| *key);
        members.extend(
            entries.into_iter().map(|(key, entry)| (if key == "~" { "" } else { key }, entry)),
        );
    }
    Ok((members, is_numbered))
}

/// What a group or a test takes from the groups above it.
#[derive(Clone, Default)]
struct Inherited {
    solution: Option<Source>,
    salt: String,
    retries: usize,
}

struct Reader<'a> {
    package: &'a Package,
    table: &'a Table,
    /// What each key stands for in an `include`, once for each time that it is used.
    keys: HashMap<String, Vec<Vec<Case>>>,
    /// Each generator, and whether it may write an answer too.
    generators: HashMap<String, (Arc<Source>, bool)>,
    numbered: usize,
    width: usize,
    total: usize,
}

/// Gives what is to be `data/`.
pub fn read(package: &Package, table: &Table) -> Result<Group> {
    let width = numbered_cases(&table.top())?.to_string().len();
    let (keys, generators) = Default::default();
    let mut reader = Reader { package, table, keys, generators, numbered: 0, width, total: 0 };
    reader.group(String::new(), &table.top(), Path::new("data"), &Inherited::default())
}

fn numbered_cases(group: &Setting) -> Result<usize> {
    let (members, is_numbered) = members(group)?;
    let within = |(_, entry): &(&str, Setting)| match is_case(entry) {
        true => Ok(counts(&entry.get("count"))?.len() * usize::from(is_numbered)),
        false => numbered_cases(entry),
    };
    members.iter().map(within).sum()
}

fn with_number(number: usize, width: usize, key: &str) -> String {
    format!("{number:0width$}{}{key}", if key.is_empty() { "" } else { "-" })
}

impl Reader<'_> {
    fn group(
        &mut self,
        name: String,
        entry: &Setting,
        place: &Path,
        outer: &Inherited,
    ) -> Result<Group> {
        let inherited = self.inherit(entry, outer)?;
        let settings =
            self.settings(entry.get("test_group.yaml").or(entry.get("testdata.yaml")))?;
        let mut group = Group { name, settings, groups: Vec::new(), cases: Vec::new() };
        let (mut members, is_numbered) = members(entry)?;
        // Samples come first, and what is invalid comes last, since it may include any other.
        let order = ["sample", "secret", "invalid_output", "invalid_answer", "invalid_input"];
        if group.name.is_empty() {
            members.sort_by_key(|(key, _)| {
                order.iter().position(|it| it == key).unwrap_or(order.len())
            });
        }
        let width = members.iter().filter(|(_, entry)| !is_case(entry)).count().to_string().len();
        for (key, entry) in members {
            let is_plain =
                !key.contains('/') && !key.starts_with('.') && (is_numbered || !key.is_empty());
            ensure!(
                is_plain,
                entry.error(format!("`{key}` cannot be the name of a test or a group"))
            );
            let mut cases = Vec::new();
            if is_case(&entry) {
                let counts = counts(&entry.get("count"))?;
                let (least, most) =
                    (counts.iter().min().unwrap_or(&0), counts.iter().max().unwrap_or(&0));
                let is_range = most.abs_diff(*least) == counts.len() as u64 - 1;
                let digits =
                    if is_range { least.to_string().len().max(most.to_string().len()) } else { 0 };
                for &count in &counts {
                    self.numbered += usize::from(is_numbered);
                    let mut stem = if is_numbered {
                        with_number(self.numbered, self.width, key)
                    } else {
                        key.into()
                    };
                    if entry.get("count").given().is_some() {
                        stem += &format!("-{count:0digits$}");
                    }
                    cases.push(self.case(stem, &entry, count, place, &inherited)?);
                }
                group.cases.extend_from_slice(&cases);
            } else {
                let name = if is_numbered {
                    with_number(group.groups.len() + 1, width, key)
                } else {
                    key.into()
                };
                let inner = self.group(name.clone(), &entry, &place.join(name), &inherited)?;
                cases = inner.all_cases();
                group.groups.push(inner);
            }
            self.count(cases.len(), &entry)?;
            self.keys.entry(key.into()).or_default().push(cases);
        }
        let include = entry.get("include");
        for key in include.words()? {
            let Some([cases]) = self.keys.get(&key).map(Vec::as_slice) else {
                bail!(
                    include.error(format!(
                        "`{key}` must be the key of just one earlier test or group"
                    ))
                );
            };
            let cases = cases.clone();
            self.count(cases.len(), &include)?;
            for case in cases {
                if group.cases.iter().all(|own| own.stem != case.stem) {
                    group.cases.push(case);
                }
            }
        }
        Ok(group)
    }

    fn count(&mut self, more: usize, entry: &Setting) -> Result<()> {
        self.total += more;
        ensure!(self.total <= files::MAX_ENTRIES, entry.error("there are too many tests"));
        Ok(())
    }

    fn inherit(&self, entry: &Setting, outer: &Inherited) -> Result<Inherited> {
        let mut own = outer.clone();
        if let Some(path) = entry.get("solution").text()? {
            let path = Path::new(path.trim().trim_start_matches('/'));
            own.solution = match path == "" {
                true => None,
                false => Some(self.source(&entry.get("solution"), path, Source::solution)?),
            };
        }
        own.salt = entry.get("random_salt").text()?.unwrap_or(own.salt);
        own.retries = entry.get("retries").count(MOST_COUNT)?.unwrap_or(own.retries);
        Ok(own)
    }

    fn source(&self, entry: &Setting, path: &Path, kind: fn(PathBuf) -> Source) -> Result<Source> {
        let source = files::inside(&self.package.root, path)
            .and_then(|it| programs::source(self.package, kind(it)));
        Ok(source.map_err(|error| entry.error(format!("{error:#}")))?)
    }

    fn settings(&self, entry: Setting) -> Result<Option<Table>> {
        entry.given().map(|entry| entry.to_table(&|text| self.package.substitute(text))).transpose()
    }

    fn case(
        &mut self,
        stem: String,
        entry: &Setting,
        count: i64,
        place: &Path,
        outer: &Inherited,
    ) -> Result<Case> {
        let inherited = self.inherit(entry, outer)?;
        let mut made = Test::new("", Input::Given(Data::inline("")), None);
        made.reference = inherited.solution.clone();
        let mut case = Case {
            stem,
            settings: self.settings(entry.get("yaml"))?,
            files: BTreeMap::new(),
            made,
        };
        let stated = if entry.is_map() {
            entry.get("generate").or(entry.get("input"))
        } else {
            entry.clone()
        };
        let mut command = stated.text()?;
        // Older files name a manual test in place of a command, or leave it where it is.
        let manual = command.take_if(|it| it.ends_with(".in") && !it.contains(' '));
        let copied =
            entry.get("copy").text()?.or(manual.map(|it| it.trim_end_matches(".in").into()));
        let is_in_place = entry.clone().given().is_none();
        let base = copied
            .map(|it| Path::new("generators").join(it))
            .or(is_in_place.then(|| place.join(&case.stem)));
        for part in PARTS {
            if let Some(base) = &base
                && let Some(path) = self.package.optional(base.with_added_extension(part))?
            {
                case.files.insert(part, Data::Text(path));
            }
            if !entry.get(part).is_map()
                && let Some(text) = entry.get(part).text()?
            {
                let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
                case.files.insert(part, Data::inline(text + end));
            }
        }
        for part in PARTS {
            let linked = entry.get(part).get("link").text()?;
            if let Some(data) = linked.and_then(|other| case.files.get(&*other).cloned()) {
                case.files.insert(part, data);
            }
        }
        if let Some(base) = base.filter(|_| case.settings.is_none()) {
            let path = self.package.optional(base.with_added_extension("yaml"))?;
            case.settings = path.map(|path| self.package.table(&path)).transpose()?;
        }
        match command {
            Some(command) => self.generate(&mut case.made, &command, &stated, count, &inherited)?,
            None => {
                let is_only_shown =
                    case.files.keys().any(|part| part.contains('.') || *part == "interaction");
                let error = || {
                    entry
                        .error(format!("the test {} has no input", case.stem))
                        .help("give it `in`, `generate`, or a `copy` of files that exist")
                };
                ensure!(case.files.contains_key("in") || is_only_shown, error());
            }
        }
        Ok(case)
    }

    fn generate(
        &mut self,
        test: &mut Test,
        command: &str,
        entry: &Setting,
        count: i64,
        inherited: &Inherited,
    ) -> Result<()> {
        static SEED: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\{seed(:[0-9]+)?\}").expect("a valid pattern"));
        let command = self.package.substitute(command).replace("{count}", &count.to_string());
        let words = shlex::split(&command.replace('#', "\0"))
            .ok_or_else(|| entry.error("a quote is not closed"))?;
        let [name, words @ ..] = &words[..] else { bail!(entry.error("this names no generator")) };
        let seed = seed(&inherited.salt, count, &command);
        let args = |retry: usize| -> Vec<String> {
            let seed = ((seed + retry as u64) % (1 << 31)).to_string();
            let fill = |word: &String| {
                SEED.replace(word, &seed).replace("{name}", "testcase").replace('\0', "#")
            };
            words.iter().map(fill).collect()
        };
        if !self.generators.contains_key(name) {
            self.generators.insert(name.clone(), self.generator(name, entry)?);
        }
        let (generator, may_answer) = self.generators[name].clone();
        test.input = Input::Generated { generator, args: args(0) };
        test.retries = (1..inherited.retries).map(args).collect();
        test.generated_file = Some("testcase.in".into());
        test.generated_answer = may_answer.then(|| "testcase.ans".into());
        Ok(())
    }

    fn generator(&self, name: &str, entry: &Setting) -> Result<(Arc<Source>, bool)> {
        let listed = self.table.get("generators").get(name).words()?;
        let in_generators = |name: &str| Path::new("generators").join(name);
        let first = in_generators(listed.first().map_or(name, String::as_str));
        let mut source = self.source(entry, &first, Source::problem_program)?;
        for other in listed.iter().skip(1) {
            source
                .extra
                .push(self.source(entry, &in_generators(other), Source::problem_program)?.path);
        }
        let mut text = String::new();
        for path in files::walk(&self.package.root, &source.path)?.iter().chain(&source.extra) {
            text += &prose(path)?;
        }
        let error = || {
            entry
                .error(format!("{name} may write a test's settings, which is not supported"))
                .help("put them under the test's `yaml` key")
        };
        ensure!(!(text.contains(".yaml") && text.contains("output_validator_args")), error());
        Ok((Arc::new(source), text.contains(".ans")))
    }
}

fn seed(salt: &str, count: i64, command: &str) -> u64 {
    let count = if count == 1 { String::new() } else { format!(":{}", i128::from(count) - 1) };
    let hash = Sha512::digest(format!("{salt}{count}{}", command.trim()));
    hash[60..].iter().fold(0, |low, &byte| low << 8 | u64::from(byte)) % (1 << 31)
}
