//! A problem as the server has it: checked, stored for the workers, and rendered.

use std::ops::Deref;
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::body::Bytes;
use indexmap::IndexMap;
use maud::{Markup, html};
use sprague_base::terminal::style::warn;
use sprague_base::verdict::Score;
use sprague_contest::ContestProblem;
use sprague_contest::package::{Manifest, fetch_package, open_package};
use sprague_judge::stub::Stub;
use sprague_judge::{Judge, JudgeContext, driver};
use sprague_problem::statement::html::markdown;
use sprague_problem::statement::page::Page;
use sprague_problem::{Mode, Problem};

use super::handouts::{Handout, Handouts, stubs, zipped_samples};
use crate::pages::parts::escaped;
use crate::store::{ProblemTerms, ServerStore};

const BALLOON_COLOURS: [&str; 10] = [
    "#e5484d", "#2b9be8", "#30a46c", "#f5a50b", "#8e4ec6", "#12a5a0", "#e8590c", "#db3d8d",
    "#78a312", "#8b8d98",
];

#[derive(Default)]
pub struct ServedProblem {
    pub terms: ProblemTerms,
    /// As its model says, which reads files to tell.
    pub gives_shares: bool,
    pub model: Problem,
    pub statement: Markup,
    pub samples: Vec<RenderedSample>,
    pub handouts: Vec<Handout>,
    pub zipped_samples: Bytes,
    /// By the id of each language that has a grader.
    pub stubs: IndexMap<String, Stub>,
    pub manifest: Manifest,
    /// Of a game, whose rules the server runs for a person who plays it.
    pub judge: Option<Judge>,
}

pub struct RenderedSample {
    /// Each text with its title.
    pub blocks: Vec<(&'static str, String)>,
    pub note: Markup,
}

/// Whether a problem may still be refused.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    New,
    /// A stored contest has it already, though no copy of it.
    Taken,
}

impl ServedProblem {
    pub async fn prepare(
        written: &ContestProblem,
        standing: Standing,
        position: usize,
        judge_context: &Arc<JudgeContext>,
        store: &ServerStore,
    ) -> Result<Self> {
        let prepare = async {
            let listed = written.clone();
            let load = move || match standing {
                Standing::New => listed.load(),
                Standing::Taken => listed.load_taken(),
            };
            // Reading may unpack a large zip.
            let problem = tokio::task::spawn_blocking(load).await??;
            problem.warnings.iter().for_each(warn);
            let mut judge = Judge::prepare(judge_context.clone(), problem).await?;
            judge.problem.limits.is_time_guessed &= standing == Standing::New;
            let mut manifest = Manifest::of(&judge, store).await?;
            manifest.finish_tests((0..judge.problem.tests.len()).collect(), &judge, store).await?;
            let usual = BALLOON_COLOURS[position % BALLOON_COLOURS.len()];
            let terms = ProblemTerms {
                id: written.id.clone(),
                label: written.label.clone(),
                title: judge.problem.title.clone(),
                balloon: written.rgb.clone().unwrap_or(usual.to_owned()),
                color: written.color.clone(),
                languages: judge.languages()?.unwrap_or_default(),
                package: manifest.save(store).await?,
            };
            let stored = stored_problem(&terms, judge_context, store).await??;
            Self::new(terms, stored, judge_context, store).await
        };
        prepare.await.with_context(|| format!("in problem {} ({})", written.label, written.id))
    }

    /// From its stored package, whatever has become of its files. If this release refuses the
    /// problem, its results are still served.
    pub async fn restore(
        terms: &ProblemTerms,
        judge_context: &Arc<JudgeContext>,
        store: &ServerStore,
    ) -> Result<Self> {
        let restore = async {
            let problem = match stored_problem(terms, judge_context, store).await? {
                Ok(problem) => problem,
                Err(refusal) => {
                    let advice = "cannot be judged until you mend its files and rejudge it";
                    warn(format!("{} {advice}: {refusal:#}", terms.id));
                    let root = fetch_package(store, &terms.package, judge_context.cache()).await?;
                    let mut bare = Problem { root, ..Problem::default() };
                    Manifest::fetch(store, &terms.package).await?.settle(&mut bare);
                    bare
                }
            };
            Self::new(terms.clone(), problem, judge_context, store).await
        };
        restore.await.with_context(|| format!("in problem {} as the database has it", terms.id))
    }

    async fn new(
        mut terms: ProblemTerms,
        mut problem: Problem,
        judge_context: &Arc<JudgeContext>,
        store: &ServerStore,
    ) -> Result<Self> {
        let manifest = Manifest::fetch(store, &terms.package).await?;
        (problem.name, problem.title) = (terms.id.clone(), terms.title.clone());
        let judge = Judge::new(judge_context.clone(), problem);
        // Terms that were stored without the problem's own languages must not offer others.
        match terms.languages.is_empty().then(|| judge.languages()) {
            None => {}
            Some(Ok(own)) => terms.languages = own.unwrap_or_default(),
            Some(Err(error)) => {
                let id = &terms.id;
                warn(format!("{id} cannot be judged until you mend it and rejudge it: {error:#}"));
            }
        }
        let page = Page::new(&judge.problem, judge.samples().await?);
        // An output-only problem's inputs may take a while to zip.
        tokio::task::spawn_blocking(move || Self::render(terms, manifest, judge, page)).await?
    }

    fn render(terms: ProblemTerms, manifest: Manifest, judge: Judge, page: Page) -> Result<Self> {
        let (problem, languages) = (judge.problem.clone(), judge.context.languages());
        let stubs = stubs(&problem, languages);
        let mut handouts = Handouts::new(&problem, address(&terms.id));
        let downloads = handouts.downloads(&stubs, languages)?;
        let mut render = |text: &str| markdown(text, |name| handouts.picture(name));
        let statement = html! { (render(&page.statement)) (downloads) };
        let samples = page.samples.into_iter().map(|sample| {
            let blocks =
                [("Input", sample.input), ("Output", sample.output), ("Dialogue", sample.dialogue)];
            RenderedSample {
                blocks: blocks
                    .into_iter()
                    .filter_map(|(title, text)| Some((title, text?)))
                    .collect(),
                note: render(&sample.note.unwrap_or_default()),
            }
        });
        Ok(Self {
            terms,
            statement,
            samples: samples.collect(),
            handouts: handouts.into_files(),
            zipped_samples: zipped_samples(&problem)?.into(),
            stubs,
            gives_shares: problem.gives_shares() || problem.scoring.objective().is_some(),
            judge: problem.game.is_some().then_some(judge),
            model: problem,
            manifest,
        })
    }

    /// What the editor starts with in a language.
    pub fn template(&self, language: &str) -> Option<String> {
        match self.model.mode.signature() {
            Some(signature) => driver::template(signature, language),
            None => Some(self.stubs.get(language)?.start.text.clone()),
        }
    }

    /// Is the same for two versions whose scores can be combined group by group, and whose costs or
    /// values can be compared test by test.
    pub fn scale(&self) -> String {
        let scoring = &self.model.scoring;
        let groups: Vec<_> = scoring.groups().iter().map(|it| (&it.name, it.points)).collect();
        let tests = scoring.objective().map(|it| (it, Vec::from_iter(self.manifest.inputs())));
        let scale = serde_json::json!([scoring.max_score(), groups, tests]);
        blake3::hash(scale.to_string().as_bytes()).to_string()
    }

    pub fn allows(&self, language: &str) -> bool {
        self.languages.is_empty() || self.languages.iter().any(|id| id == language)
    }

    /// Of each test's input and answer, by its name.
    pub fn test_hashes(&self) -> IndexMap<String, &Option<[String; 2]>> {
        self.model.tests.iter().map(|test| test.name.clone()).zip(&self.manifest.tests).collect()
    }

    pub fn takes_bots(&self) -> bool {
        matches!(self.model.mode, Mode::Bot)
    }

    pub fn takes_own_input(&self) -> bool {
        !self.model.mode.is_interactive() && !self.model.mode.is_submit_answer()
    }

    pub fn max_score(&self) -> Score {
        self.model.scoring.max_score()
    }

    pub fn address(&self) -> String {
        address(&self.id)
    }
}

/// The inner error is the refusal of the problem's reader.
async fn stored_problem(
    terms: &ProblemTerms,
    judge_context: &JudgeContext,
    store: &ServerStore,
) -> Result<Result<Problem>> {
    let folder = fetch_package(store, &terms.package, judge_context.cache()).await?;
    Ok(tokio::task::spawn_blocking(move || open_package(&folder)).await?)
}

fn address(id: &str) -> String {
    format!("/problems/{}", escaped(id))
}

impl Deref for ServedProblem {
    type Target = ProblemTerms;

    fn deref(&self) -> &ProblemTerms {
        &self.terms
    }
}
