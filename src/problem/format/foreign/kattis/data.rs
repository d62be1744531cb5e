//! The tree of folders under `data/`, with each one's settings.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use sprague_base::files;

use super::keys::{self, Keys};
use super::{Package, declared, generators};
use crate::Problem;
use crate::format::foreign::file_name;
use crate::format::foreign::table::{Setting, Table};
use sprague_base::diagnostic::Document;

const MAX_DEPTH: usize = 16;

pub struct Folder {
    /// The path from `data/`, as in `secret/group1`.
    pub name: String,
    pub settings: Option<Table>,
    /// In judging order.
    pub items: Vec<Item>,
    path: PathBuf,
    names: BTreeSet<String>,
}

pub enum Item {
    Case(Case),
    Folder(Folder),
}

pub struct Case {
    /// The file's name without `.in`.
    pub stem: String,
    /// The position in the problem's tests.
    pub index: usize,
    pub settings: Option<Table>,
    /// Where it is not on disk.
    pub declared: Option<Box<declared::Case>>,
}

/// The settings that bear on a folder or a test, outermost first.
#[derive(Clone, Default)]
pub struct Inherited<'a>(Vec<&'a Table>);

impl<'a> Inherited<'a> {
    pub fn with(&self, settings: &'a Option<Table>) -> Self {
        Self(self.0.iter().copied().chain(settings).collect())
    }

    /// The nearest setting under any of its names.
    pub fn get(&self, keys: &[&'a str]) -> Option<Setting<'a>> {
        self.0.iter().rev().find_map(|table| keys.iter().find_map(|key| table.get(key).given()))
    }

    pub fn words(&self, keys: &[&'a str]) -> Result<Vec<String>> {
        self.get(keys).map_or(Ok(Vec::new()), |entry| entry.words())
    }
}

impl Folder {
    pub fn file(&self, stem: &str, extension: &str) -> Option<PathBuf> {
        let name = format!("{stem}.{extension}");
        self.names.contains(&name).then(|| self.path.join(name))
    }

    /// The stems of the files with this extension that belong to no test.
    pub fn orphans<'a>(&'a self, extension: &'a str) -> impl Iterator<Item = &'a str> {
        (self.names.iter())
            .filter_map(move |name| name.strip_suffix(extension)?.strip_suffix('.'))
            .filter(|stem| self.file(stem, "in").is_none())
    }

    /// The names of its tests, and of its samples that only the statement shows.
    pub fn stems(&self) -> BTreeSet<&str> {
        let ends = [".in", ".in.statement", ".in.download", ".interaction"];
        let stem = |name| ends.iter().find_map(|end| str::strip_suffix(name, end));
        self.names.iter().filter_map(|name| stem(name)).collect()
    }

    pub fn folders(&self) -> impl Iterator<Item = &Folder> {
        self.items.iter().filter_map(|item| match item {
            Item::Folder(folder) => Some(folder),
            Item::Case(_) => None,
        })
    }

    /// This folder and all beneath it.
    pub fn all(&self) -> Vec<&Folder> {
        [self].into_iter().chain(self.folders().flat_map(Folder::all)).collect()
    }

    /// The positions of all the tests beneath it.
    pub fn tests(&self) -> Vec<usize> {
        let beneath = |item: &Item| match item {
            Item::Case(case) => vec![case.index],
            Item::Folder(folder) => folder.tests(),
        };
        self.items.iter().flat_map(beneath).collect()
    }

    pub fn get<'a>(&'a self, key: &'a str) -> Option<Setting<'a>> {
        self.settings.as_ref()?.get(key).given()
    }
}

/// What is under `data/`, or is declared to be.
pub struct Folders {
    pub data: Folder,
    /// Such as `invalid_input`.
    pub self_tests: Vec<Folder>,
}

const JUDGED: [&str; 2] = ["sample", "secret"];
const SELF_TESTS: [&str; 5] =
    ["invalid_input", "invalid_inputs", "invalid_output", "invalid_outputs", "valid_output"];

pub fn read(package: &Package, problem: &mut Problem, declared_tests: bool) -> Result<Folders> {
    let mut reader = Reader { package, problem, tests: 0, entries: 0 };
    let path = package.root.join("data");
    let data = reader.folder(String::new(), path.clone(), Vec::new())?;
    let mut folders = Folders { data, self_tests: Vec::new() };
    // A test's own text is taken as it stands, so constants are put in later.
    let table = package
        .optional(generators::FILE)?
        .filter(|_| declared_tests)
        .map(|it| Table::parse(Document::read(&it)?))
        .transpose()?;
    if let Some(top) = table.as_ref().map(Table::top)
        && let Some(entry) = top.get("test_group.yaml").or(top.get("testdata.yaml")).given()
    {
        let settings = entry.to_table(&|text| package.substitute(text))?;
        folders.data.settings = reader.checked(Some(settings), keys::GROUP)?;
    }
    let mut planned = None;
    for name in JUDGED.into_iter().chain(SELF_TESTS) {
        let before = (reader.tests, reader.problem.refusals.len(), reader.problem.warnings.len());
        let is_there = path.join(name).is_dir();
        let mut folder =
            is_there.then(|| reader.descend(name.into(), path.join(name))).transpose()?;
        if let Some(table) = &table
            && generators::lacks(&table.get("data").get(name), folder.as_ref())?
        {
            reader.tests = before.0;
            reader.problem.refusals.truncate(before.1);
            reader.problem.warnings.truncate(before.2);
            let planned: &mut declared::Group = match &mut planned {
                Some(planned) => planned,
                none => none.insert(declared::read(package, table)?),
            };
            let group = planned.groups.extract_if(.., |group| group.name == name).next();
            let made = group.map(|group| reader.declared(name.into(), group)).transpose()?;
            if let (Some(old), Some(new)) = (&folder, &made) {
                reader.warn_of_undeclared(old, new);
            }
            folder = made;
        }
        match JUDGED.contains(&name) {
            true => folders.data.items.extend(folder.map(Item::Folder)),
            false => folders.self_tests.extend(folder),
        }
    }
    Ok(folders)
}

struct Reader<'a> {
    package: &'a Package,
    problem: &'a mut Problem,
    tests: usize,
    entries: usize,
}

impl Reader<'_> {
    fn folder(&mut self, name: String, path: PathBuf, names: Vec<String>) -> Result<Folder> {
        let file = |name: &str| self.package.optional(self.package.relative(&path).join(name));
        let file = file("test_group.yaml")?.or(file("testdata.yaml")?);
        let settings = self.settings(file, keys::GROUP)?;
        Ok(Folder { name, settings, items: Vec::new(), path, names: BTreeSet::from_iter(names) })
    }

    fn declared(&mut self, name: String, group: declared::Group) -> Result<Folder> {
        let mut folder =
            self.folder(name.clone(), self.package.root.join("data").join(&name), Vec::new())?;
        if group.settings.is_some() {
            folder.settings = self.checked(group.settings, keys::GROUP)?;
        }
        let has_input = |case: &declared::Case| {
            case.files.contains_key("in") || case.made.generated_file.is_some()
        };
        let cases =
            group.cases.into_iter().filter(has_input).map(|it| (it.stem.clone(), Some(it), None));
        let mut items: Vec<_> = cases
            .chain(group.groups.into_iter().map(|it| (it.name.clone(), None, Some(it))))
            .collect();
        items.sort_by(|a, b| a.0.cmp(&b.0));
        for (stem, case, group) in items {
            if let Some(group) = group {
                folder.items.push(Item::Folder(self.declared(format!("{name}/{stem}"), group)?));
            } else if let Some(case) = case {
                ensure!(
                    folder.names.insert(format!("{stem}.in")),
                    "{} declares two tests named {name}/{stem}: rename one",
                    self.package.root.join(generators::FILE).display()
                );
                let settings = self.checked(case.settings.clone(), keys::CASE)?;
                folder.items.push(Item::Case(Case {
                    stem,
                    index: self.tests,
                    settings,
                    declared: Some(Box::new(case)),
                }));
                self.tests += 1;
            }
        }
        Ok(folder)
    }

    /// `bt generate` would remove them.
    fn warn_of_undeclared(&mut self, on_disk: &Folder, declared: &Folder) {
        let names = |top: &Folder| -> BTreeSet<String> {
            let own = |it: &Folder| {
                it.names
                    .iter()
                    .filter(|name| name.ends_with(".in"))
                    .map(|name| format!("{}/{name}", it.name))
                    .collect::<Vec<_>>()
            };
            top.all().into_iter().flat_map(own).collect()
        };
        let unused = &names(on_disk) - &names(declared);
        self.problem.warnings.extend(unused.first().map(|first| {
            format!(
                "data/{first} is not used, as generators.yaml does not declare it ({} in all)",
                unused.len()
            )
        }));
    }

    fn descend(&mut self, name: String, path: PathBuf) -> Result<Folder> {
        let children = self.package.children(&path)?;
        self.entries += children.len();
        ensure!(
            self.entries <= files::MAX_ENTRIES && name.matches('/').count() < MAX_DEPTH,
            "{} is over the limit of {} files or {MAX_DEPTH} levels: does a link lead in a circle?",
            path.display(),
            files::MAX_ENTRIES
        );
        let mut folder =
            self.folder(name, path, children.iter().map(|c| file_name(c)).collect())?;

        let mut items = Vec::new();
        for child in children {
            let name = file_name(&child);
            let of_a_test = |stem| folder.file(stem, "in").is_some();
            if child.is_dir() && !name.strip_suffix(".files").is_some_and(of_a_test) {
                items.push((name, Some(child)));
            } else if let Some(stem) = name.strip_suffix(".in") {
                items.push((stem.to_owned(), None));
            }
        }
        items.sort();
        for (stem, subfolder) in items {
            let item = match subfolder {
                Some(path) => Item::Folder(self.descend(format!("{}/{stem}", folder.name), path)?),
                None => {
                    let settings = self.settings(folder.file(&stem, "yaml"), keys::CASE)?;
                    self.tests += 1;
                    Item::Case(Case { stem, index: self.tests - 1, settings, declared: None })
                }
            };
            folder.items.push(item);
        }
        if let Some(stem) = folder.orphans("ans").next() {
            let count = folder.orphans("ans").count();
            let path = folder.path.join(format!("{stem}.ans"));
            let fault = format!("{} has no .in file ({count} in that folder)", path.display());
            // A sample may be there only for the statement.
            match folder.name.starts_with("secret") {
                true => {
                    self.problem.refusals.push(format!("{fault}: add it, or remove the answer"))
                }
                false => self.problem.warnings.push(format!("{fault}, so it is not a test")),
            }
        }
        Ok(folder)
    }

    fn settings(&mut self, file: Option<PathBuf>, known: Keys) -> Result<Option<Table>> {
        self.checked(file.map(|file| self.package.table(&file)).transpose()?, known)
    }

    fn checked(&mut self, table: Option<Table>, known: Keys) -> Result<Option<Table>> {
        let Some(table) = table else { return Ok(None) };
        if let Some(entry) = table.get("static_validation_score").given() {
            let error = entry.error("static validators are not supported");
            return Err(error.help("remove this key to judge by the tests alone").into());
        }
        keys::check(&table.top(), known, self.problem)?;
        Ok(Some(table))
    }
}
