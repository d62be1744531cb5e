//! Everyone's submissions, with filters.

use axum::extract::Query;
use maud::{Markup, html};
use serde::Deserialize;
use sprague_base::verdict::Verdict;
use sprague_contest::store::Purpose;

use crate::api::VERDICTS;
use crate::http::RequestContext;
use crate::pages::layout::page;
use crate::pages::parts::{escaped, sentence};
use crate::pages::submissions::{NONE_YET, list};
use crate::state::SubmissionState;

/// An empty value lets everything through.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Filter {
    team: String,
    problem: String,
    verdict: String,
    trials: String,
    page: Option<usize>,
}

impl Filter {
    fn admits(&self, entry: &SubmissionState) -> bool {
        let fits = |wanted: &str, value: &str| wanted.is_empty() || wanted == value;
        let (it, verdict) = (&entry.submission, entry.verdict());
        fits(&self.problem, &it.problem)
            && fits(&self.verdict, verdict.map_or("waiting", Verdict::code))
            && (self.team.is_empty() || self.team.parse() == Ok(it.account_id))
            // A judge error needs the organiser's eye even in a trial.
            && (it.purpose == Purpose::Score
                || !self.trials.is_empty()
                || verdict == Some(Verdict::JudgeError))
    }

    fn query(&self) -> String {
        let [team, problem, verdict, trials] =
            [&self.team, &self.problem, &self.verdict, &self.trials].map(|value| escaped(value));
        format!("team={team}&problem={problem}&verdict={verdict}&trials={trials}&")
    }
}

pub async fn show(context: RequestContext, Query(filter): Query<Filter>) -> Markup {
    let snapshot = &context.snapshot;
    let entries: Vec<&SubmissionState> =
        snapshot.all_submissions().rev().filter(|it| filter.admits(it)).collect();
    let teams = snapshot.all_teams().map(|team| (team.id.to_string(), team.name.clone()));
    let problems = snapshot.problems.iter();
    let problems = problems.map(|it| (it.id.clone(), format!("{} · {}", it.label, it.title)));
    let verdicts = VERDICTS.iter().map(|it| (it.code().to_owned(), sentence(it.words())));
    let verdicts = verdicts.chain([("waiting".to_owned(), "Not judged yet".to_owned())]);
    let empty =
        if snapshot.submissions.is_empty() { NONE_YET } else { "No submission fits this filter." };
    let content = html! {
        div.row { h1.grow { "Submissions" } a href="/organiser/stress" { "Stress…" } a href="/organiser/rejudge" { "Rejudge…" } }
        form.row.filters {
            (choice("team", &filter.team, teams))
            (choice("problem", &filter.problem, problems))
            (choice("verdict", &filter.verdict, verdicts))
            label.inline { input type="checkbox" name="trials" checked[!filter.trials.is_empty()]; "With trials" }
            button { "Filter" }
        }
        div #list data-live="contest jury" { (list(&context, &entries, filter.page, &filter.query(), empty)) }
    };
    page(&context, "Submissions", "/organiser/submissions", content)
}

fn choice(name: &str, chosen: &str, options: impl Iterator<Item = (String, String)>) -> Markup {
    html! {
        select name=(name) aria-label=(name) {
            option value="" { "Any " (name) }
            @for (value, text) in options { option value=(value) selected[value == chosen] { (text) } }
        }
    }
}
