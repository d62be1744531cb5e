//! The teacher's own word on whose a file is, and for which problem.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use anyhow::Result;
use sprague_base::diagnostic::{Diagnostic, nearest};
use sprague_base::printable::printable_line;
use sprague_base::sheet::{self, Headings, Row, Sheet};
use sprague_base::terminal::style::warn;
use sprague_judge::language::Languages;
use unicode_normalization::UnicodeNormalization;

use super::gather::{GatheredFiles, StudentFiles};
use super::outline::{self, Outline};
use super::{
    FileRules, Identity, OwnerRule, ProblemNames, Role, Skipped, StudentFile, StudentIndex, sources,
};
use crate::{DateOrder, WrittenTime};

const EXAMPLE: &str = "file,student,problem";
const COLUMNS: [Headings; 6] =
    [&["file"], &["student"], &["problem"], &["language"], &["submitted"], &["note", "notes"]];

/// The rows of `--map`.
pub struct Map {
    sheet: Sheet,
    file_column: usize,
    student_column: Option<usize>,
    entries: Vec<Entry>,
}

struct Entry {
    row: Row,
    file: String,
    student: Option<String>,
    is_left_out: bool,
    submitted: Option<WrittenTime>,
    choice: MapEntry,
}

/// What the map says of one file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapEntry {
    pub problem: Option<usize>,
    /// That of the language which the map gives.
    pub extension: Option<String>,
    /// The row names the file itself, and not a folder above it.
    pub is_own_row: bool,
}

impl Map {
    /// In the `problem` column, for a file that is not to be graded.
    pub const NONE: &str = "-";

    pub fn read(
        path: &Path,
        problems: &[ProblemNames],
        languages: &Languages,
        order: Option<DateOrder>,
    ) -> Result<Self> {
        let sheet = Sheet::read(path, &COLUMNS, EXAMPLE)?;
        let file_column = sheet.needed(COLUMNS[0], EXAMPLE)?;
        let found = COLUMNS.iter().map(|it| sheet.column(it)).collect::<Result<Vec<_>, _>>()?;
        let (student, problem, language, submitted) = (found[1], found[2], found[3], found[4]);
        sheet.ignored(|column| found.contains(&Some(column))).iter().for_each(warn);
        let entry = |row: &Row| {
            let cell = |column: Option<usize>| {
                Some(sheet::unescaped(row.get(column))).filter(|it| !it.is_empty())
            };
            let error =
                |column: Option<usize>, why: String| sheet.error(row, column.unwrap_or(0), why);
            let file = cell(Some(file_column))
                .ok_or_else(|| error(Some(file_column), "this row names no file".into()))?;
            let is_left_out = cell(problem).as_deref() == Some(Self::NONE);
            let chosen = cell(problem).filter(|_| !is_left_out).map(|name| {
                ProblemNames::position(&name, problems).map_err(|(message, help)| {
                    error(problem, message).help(help + ", or `-` to leave the file out")
                })
            });
            let named = cell(language).map(|id| languages.named(&id.to_lowercase()));
            let named = named.transpose().map_err(|why| error(language, format!("{why:#}")))?;
            let time = cell(submitted).map(|text| WrittenTime::parse(&text, order)).transpose();
            Ok(Entry {
                row: row.clone(),
                file: key(&file),
                student: cell(student),
                is_left_out,
                submitted: time.map_err(|why| error(submitted, why))?,
                choice: MapEntry {
                    problem: chosen.transpose()?,
                    extension: named.and_then(|it| it.extensions.first().cloned()),
                    is_own_row: false,
                },
            })
        };
        let entries = sheet.rows.iter().map(entry).collect::<Result<_, Diagnostic>>()?;
        Ok(Self { sheet, file_column, student_column: student, entries })
    }

    /// Whether the file has the columns of a map.
    pub fn is_at(path: &Path) -> bool {
        let has = |sheet: &Sheet, column: usize| !sheet.columns(COLUMNS[column]).is_empty();
        Sheet::read_unchecked(path, &COLUMNS)
            .is_some_and(|sheet| has(&sheet, 0) && (has(&sheet, 1) || has(&sheet, 2)))
    }

    pub fn has_times(&self) -> bool {
        self.entries.iter().any(|entry| entry.submitted.is_some())
    }

    pub(super) fn names_a_file_in(&self, folder: &str) -> bool {
        let folder = key(folder) + "/";
        self.entries.iter().any(|entry| entry.file.contains(&folder))
    }

    pub(super) fn apply(&self, gathered: &mut GatheredFiles, search: &FileRules) -> Result<()> {
        let rows = self.rows_by_path(gathered)?;
        let rows_for = |shown: &str| {
            let path = key(shown);
            let found = ancestors(&path).find_map(|above| Some((rows.get(above)?, above == path)));
            found.map_or((&[][..], false), |(entries, is_own_row)| (&entries[..], is_own_row))
        };
        let GatheredFiles { students, strays, skipped, .. } = gathered;
        let owners = self.owners(students)?;
        // The strays go through the same steps, as the files of one more student.
        let nobody = students.len();
        students.push(StudentFiles::default());
        students[nobody].files = std::mem::take(strays);

        let (mut moves, mut emptied) = (Vec::new(), HashSet::new());
        for (at, student) in students.iter_mut().enumerate() {
            let mut moved: BTreeMap<usize, Vec<StudentFile>> = BTreeMap::new();
            let had = student.files.len();
            for file in std::mem::take(&mut student.files) {
                let (entries, is_own_row) = rows_for(&file.shown);
                if entries.is_empty() {
                    student.files.push(file.clone());
                }
                for entry in entries {
                    let mut file = file.clone();
                    file.choice = MapEntry { is_own_row, ..entry.choice.clone() };
                    if entry.student.is_some() {
                        file.owner_by = OwnerRule::Map;
                    }
                    file.upload.time = entry.submitted.or(file.upload.time);
                    match entry.student.as_deref().map_or(at, |name| owners[name]) {
                        _ if entry.is_left_out => {
                            let skipped = Skipped::of(&file, "the map leaves it out");
                            student.skipped.push(Skipped { role: Role::LeftOut, ..skipped })
                        }
                        to if to == nobody && file.choice.problem.is_some() => {
                            let message = format!("nothing tells whose {} is", file.shown);
                            let error = self.sheet.error(&entry.row, self.file_column, message);
                            return Err(error.help("write its student").into());
                        }
                        to if to == at => student.files.push(file),
                        to => moved.entry(to).or_default().push(file),
                    }
                }
            }
            for it in student.skipped.iter_mut() {
                it.doubt.take_if(|_| rows_for(&it.file).0.iter().any(|entry| entry.is_left_out));
            }
            moved.values_mut().for_each(|files| take_parts(files, &mut student.files, search));
            let has_work = student
                .files
                .iter()
                .any(|file| sources::is_work(&file.own, search) || file.choice.extension.is_some());
            // Such a student was only a guess, made from the name of a file or folder.
            if student.files.len() < had && !has_work && student.identity.layout.is_none() {
                emptied.insert(at);
            }
            moves.extend(moved.into_iter().map(|(to, files)| (at, to, files)));
        }
        emptied.retain(|at| *at != nobody && moves.iter().all(|(_, to, _)| to != at));
        for (from, to, mut files) in moves {
            if emptied.contains(&from) {
                files.append(&mut students[from].files);
                let mut unused = std::mem::take(&mut students[from].skipped);
                students[to].skipped.append(&mut unused);
            }
            // Each of a group has the same files already.
            let own = &students[to].files;
            files.retain(|new| {
                !own.iter().any(|old| old.shown == new.shown && old.choice == new.choice)
            });
            let from = students[from].identity.name.clone();
            students[to].adopt(files, &from);
        }
        for (at, mut student) in std::mem::take(students).into_iter().enumerate() {
            if at == nobody || emptied.contains(&at) {
                strays.append(&mut student.files);
                skipped.append(&mut student.skipped);
            } else {
                students.push(student);
            }
        }
        Ok(())
    }

    /// The position of each student that the map names. Those that the download lacks are added.
    fn owners(&self, students: &mut Vec<StudentFiles>) -> Result<HashMap<&str, usize>> {
        let mut owners = HashMap::new();
        let mut index = StudentIndex::of(students.iter().map(|it| &it.identity));
        for entry in self.entries.iter().filter(|entry| !entry.is_left_out) {
            let Some(name) = entry.student.as_deref().filter(|it| !owners.contains_key(it)) else {
                continue;
            };
            let found = index.find(name).map_err(|why| {
                self.sheet.error(&entry.row, self.student_column.unwrap_or(0), why)
            })?;
            owners.insert(name, found.unwrap_or(students.len()));
            if found.is_none() {
                let identity = Identity::named(name);
                index.push(&identity);
                students.push(StudentFiles::new(identity));
            }
        }
        Ok(owners)
    }

    /// A row's path may start with the folders that wrap the class, or leave them out.
    fn rows_by_path(&self, gathered: &GatheredFiles) -> Result<HashMap<&str, Vec<&Entry>>> {
        let GatheredFiles { students, strays, skipped, wrappers, .. } = gathered;
        let files = students.iter().flat_map(|it| &it.files).chain(strays).map(|it| &it.shown);
        let unused = students.iter().flat_map(|it| &it.skipped).chain(skipped).map(|it| &it.file);
        let paths: Vec<String> = files.chain(unused).map(|it| key(it)).collect();
        let known: HashSet<&str> = paths.iter().flat_map(|path| ancestors(path)).collect();
        let starts: Vec<String> =
            (0..=wrappers.len()).rev().map(|at| key(&wrappers[at..].join("/"))).collect();

        let mut rows: HashMap<&str, Vec<&Entry>> = HashMap::new();
        for entry in &self.entries {
            let within = |start: &String| Path::new(&entry.file).strip_prefix(start).ok()?.to_str();
            let Some(path) = starts.iter().filter_map(within).find(|path| known.contains(path))
            else {
                let help = match nearest(&entry.file, paths.iter().map(String::as_str)) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => "--dry-run lists every file as a map names it".into(),
                };
                let message = format!("the class has no file `{}`", entry.file);
                return Err(self
                    .sheet
                    .error(&entry.row, self.file_column, message)
                    .help(help)
                    .into());
            };
            let same = rows.entry(path).or_default();
            if same.iter().all(|other| other.row.cells != entry.row.cells) {
                same.push(entry);
            }
        }
        Ok(rows)
    }
}

/// A program that goes to another student takes along the files that it brings in.
fn take_parts(moved: &mut Vec<StudentFile>, left: &mut Vec<StudentFile>, search: &FileRules) {
    let is_readable = |file: &&StudentFile| file.size <= sources::MAX_SOURCE.0;
    let starts = moved.iter().filter(is_readable).count();
    let files: Vec<&StudentFile> = moved.iter().chain(&*left).filter(is_readable).collect();
    if files.len() == starts {
        return;
    }
    let outlines = Outline::of_each(&files, search.languages);
    let parts = outline::parts(&outlines);
    let parts = parts[..starts].iter().flatten().filter(|&&at| at >= starts);
    let parts: HashSet<String> = parts.map(|&at| files[at].shown.clone()).collect();
    moved.extend(left.iter().filter(|file| parts.contains(&file.shown)).cloned());
    // What is left may be another program that needs them too.
    if left.iter().all(|file| parts.contains(&file.shown) || !sources::is_work(&file.own, search)) {
        left.retain(|file| !parts.contains(&file.shown));
    }
}

/// The same for a path as Windows, macOS and a dry run write it.
fn key(path: &str) -> String {
    let path: String = printable_line(path).nfc().collect();
    let parts = path.split(['/', '\\']).map(str::trim).filter(|part| !["", "."].contains(part));
    parts.collect::<Vec<_>>().join("/")
}

/// `a/b`, then `a`, then the empty path.
fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    Path::new(path).ancestors().filter_map(Path::to_str)
}
