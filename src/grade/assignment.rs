//! The problems that a class was set.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use sprague_base::printable::printable_line;
use sprague_base::terminal::style::warn;
use sprague_base::verdict::Score;
use sprague_contest::{Contest, ProblemSet};
use sprague_judge::language::Languages;
use sprague_judge::{Judge, JudgeContext};
use sprague_problem::{Problem, format};

use super::class::{Class, FileRules, Guide, ProblemNames};
use super::task::GradedProblem;

/// One problem, or those of a contest file.
pub struct Assignment {
    pub name: String,
    pub problems: Vec<Problem>,
    /// What students may call each problem.
    pub names: Vec<ProblemNames>,
    /// What a full score on each is worth.
    pub max_scores: Vec<Score>,
    /// The teacher gave each problem its points, so their sum is meant.
    pub has_points: bool,
    /// The contest files that list them.
    pub files: Vec<PathBuf>,
}

impl Assignment {
    pub fn read(path: &Path) -> Result<Self> {
        if !Contest::is_at(path) {
            let problem = format::load(path)?;
            problem.warnings.iter().for_each(warn);
            return Ok(Self::of(problem));
        }
        let set = ProblemSet::read(path)?;
        set.warnings.iter().for_each(warn);
        let mut assignment = Self {
            name: set.name,
            problems: Vec::new(),
            names: Vec::new(),
            max_scores: Vec::new(),
            has_points: set.problems.iter().all(|it| it.points.is_some()),
            files: set.files,
        };
        for mut listed in set.problems {
            let points = listed.points.take();
            let problem = listed.load()?;
            problem.warnings.iter().for_each(warn);
            let own = problem.scoring.max_score();
            if let (Some(points), Score::ZERO) = (points, own) {
                warn(format!(
                    "{} has no full score, so it is not scaled to {points}",
                    problem.name
                ));
            }
            assignment.max_scores.push(points.filter(|_| own != Score::ZERO).unwrap_or(own));
            assignment.names.push(ProblemNames::of(&problem, Some(listed.label)));
            assignment.problems.push(problem);
        }
        Ok(assignment)
    }

    pub fn of(problem: Problem) -> Self {
        let (name, names) = (problem.name.clone(), vec![ProblemNames::of(&problem, None)]);
        let max_scores = vec![problem.scoring.max_score()];
        Self {
            name,
            names,
            max_scores,
            has_points: false,
            problems: vec![problem],
            files: Vec::new(),
        }
    }

    pub fn max_total(&self) -> Score {
        self.max_scores.iter().copied().sum()
    }

    pub async fn tasks(&self, context: &Arc<JudgeContext>) -> Result<Vec<GradedProblem>> {
        let mut tasks = Vec::new();
        for (problem, &max_score) in self.problems.iter().zip(&self.max_scores) {
            let judge = Judge::prepare(context.clone(), problem.clone()).await?;
            tasks.push(GradedProblem::new(judge, max_score).await?);
        }
        Ok(tasks)
    }

    /// Reads the class at `path`, without the teacher's `own` files that may lie in it.
    pub fn class(
        &self,
        path: &Path,
        own: &[&PathBuf],
        guide: Guide,
        languages: &Languages,
    ) -> Result<Class> {
        let Self { problems, names, .. } = self;
        let own = own.iter().copied().chain(problems.iter().map(|problem| &problem.root));
        let excluded: Vec<PathBuf> = own.filter_map(|path| path.canonicalize().ok()).collect();
        let search = FileRules { problems: names, excluded: &excluded, languages, guide };
        let class = Class::read(path, &search)?;
        if class.students.is_empty() {
            let seen =
                class.skipped.iter().take(10).map(|it| format!("\n  {}: {}", it.file, it.reason));
            bail!(
                "{} holds no student's work: give it a source file or a folder for each student{}",
                path.display(),
                seen.collect::<String>()
            );
        }
        let mut with_work =
            class.students.iter().filter(|it| it.work.iter().any(|it| !it.is_empty()));
        if let (Some(only), None) = (with_work.next(), with_work.next())
            && only.identity.layout.is_none()
            && !guide.is_one_student
            && only.work.iter().any(|attempts| attempts.len() > 1)
        {
            warn(printable_line(&format!(
                "all the work was taken as attempts by one student, {}: if it is a class, name \
                 the folder that has a file or a folder for each student",
                only.name
            )));
        }
        Ok(class)
    }
}
