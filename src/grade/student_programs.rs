//! Each student's program, for a command that runs a class's work and gives no marks.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use sprague_base::cache::Stage;
use sprague_judge::{Judge, JudgeContext};
use sprague_problem::{Problem, Source};

use crate::{Assignment, Class, Guide, Skipped, task};

/// The sources can be read for as long as this is kept.
pub struct StudentPrograms {
    /// Each student's name and last attempt. A team has one, under its first member's name.
    pub programs: Vec<(String, Source)>,
    pub skipped: Vec<Skipped>,
    _files: (Class, Vec<Stage>),
}

impl StudentPrograms {
    /// `path` is anything that `grade` takes as a class.
    pub fn read(problem: &Problem, path: &Path, context: &Arc<JudgeContext>) -> Result<Self> {
        let class = Assignment::of(problem.clone()).class(
            path,
            &[],
            Guide::default(),
            context.languages(),
        )?;
        let judge = Judge::new(context.clone(), problem.clone());
        let (mut programs, mut stages, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for student in &class.students {
            if let Some(program) = student.work[0].last().filter(|it| seen.insert(&it.main.shown)) {
                let (source, stage) = task::source(&judge, program)?;
                programs.push((student.name.clone(), source));
                stages.extend(stage);
            }
        }
        let own = class.students.iter().flat_map(|it| &it.skipped);
        let skipped = own.chain(&class.skipped).cloned().collect();
        Ok(Self { programs, skipped, _files: (class, stages) })
    }
}
