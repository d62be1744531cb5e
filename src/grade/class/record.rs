//! What each file is taken for, whose it is, and on what grounds.

use serde::Serialize;
use sprague_base::terminal::count;
use sprague_probe::learn::Grounds;

use super::{Class, ProblemNames, Skipped, Student, StudentProgram};

/// All that was decided about one file, or about a folder that was not searched.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FileRecord {
    pub file: String,
    pub role: Role,
    pub student: Option<String>,
    pub student_by: Option<OwnerRule>,
    /// `None` unless it starts an attempt, or is an output.
    pub problem: Option<String>,
    pub problem_by: Option<ProblemRule>,
    pub suggested: Option<String>,
    pub note: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// An attempt starts from it.
    Program,
    /// A program brings it in.
    Part,
    /// It answers a test of an output-only problem.
    Output,
    /// A program whose problem nothing tells.
    Unplaced,
    /// The map leaves it out.
    LeftOut,
    /// It may be work, and is past a limit or cannot be read.
    Unread,
    #[default]
    Unused,
}

/// What tells whose a file is. The first that applies decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum OwnerRule {
    Map,
    /// It is named for a team that the roster lists.
    Team,
    CourseSystem,
    /// The name in its path is on the roster.
    Roster,
    #[default]
    Path,
}

/// What tells a file's problem. `placement` tries them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ProblemRule {
    Map,
    /// The problem's name or title is in the path.
    Name,
    /// It is so only without what may be Canvas's counter, or only with it.
    NameWithCounter,
    LabelledFolder,
    ShortNameOrLabel,
    /// No other problem takes such a file.
    OnlyProblem,
}

impl ProblemRule {
    /// A guess marks only once the program's own results bear it out.
    pub fn grounds(self) -> Grounds {
        match self {
            Self::Map => Grounds::Stated,
            Self::Name | Self::OnlyProblem => Grounds::Confirmed,
            Self::NameWithCounter | Self::LabelledFolder | Self::ShortNameOrLabel => {
                Grounds::Guessed
            }
        }
    }
}

impl Class {
    /// Each student's, and then those that are nobody's. A file that is two students' has two.
    pub fn records(&self, problems: &[ProblemNames]) -> Vec<FileRecord> {
        let has_roster = self.students.iter().any(|it| it.identity.roster_row.is_some());
        let mut all = Vec::new();
        for student in &self.students {
            let mut own = student.records(problems);
            let is_stranger = has_roster && student.identity.roster_row.is_none();
            if let Some(first) = own.first_mut().filter(|_| is_stranger) {
                first.note =
                    format!("not on the roster; {}", first.note).trim_end_matches("; ").into();
            }
            all.append(&mut own);
        }
        all.extend(self.skipped.iter().map(Skipped::record));
        all
    }
}

impl Student {
    fn records(&self, problems: &[ProblemNames]) -> Vec<FileRecord> {
        let (mut starts, mut parts) = (Vec::new(), Vec::new());
        for (problem, programs) in problems.iter().zip(&self.work) {
            for (program, file) in programs.iter().flat_map(|it| it.files().map(move |f| (it, f))) {
                let record = FileRecord {
                    file: file.shown.clone(),
                    student: Some(self.name.clone()),
                    student_by: Some(file.owner_by),
                    ..FileRecord::default()
                };
                if file.is_output || file.shown == program.main.shown {
                    starts.push(FileRecord {
                        role: if file.is_output { Role::Output } else { Role::Program },
                        problem: Some(problem.id.clone()),
                        problem_by: program.placed_by,
                        note: program.note(),
                        ..record
                    });
                } else {
                    let note = format!("part of {}", program.main.name);
                    parts.push(FileRecord { role: Role::Part, note, ..record });
                }
            }
        }
        for part in parts {
            if starts.iter().all(|it| it.file != part.file) {
                starts.push(part);
            }
        }
        starts.extend(self.skipped.iter().map(Skipped::record));
        starts
    }
}

impl StudentProgram {
    fn note(&self) -> String {
        let guess = self.is_guess().then(|| "by a label or a shortened name".to_owned());
        let late = (self.days_late > 0).then(|| count(self.days_late as usize, "day") + " late");
        guess.into_iter().chain(late).collect::<Vec<_>>().join("; ")
    }
}

impl Skipped {
    fn record(&self) -> FileRecord {
        let note = if self.suggested.is_some() { "it passes those samples" } else { &self.reason };
        FileRecord {
            file: self.file.clone(),
            role: self.role,
            student: self.student.clone(),
            student_by: self.owner_by.filter(|_| self.student.is_some()),
            suggested: self.suggested.clone(),
            note: note.into(),
            ..FileRecord::default()
        }
    }
}
