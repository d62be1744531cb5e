//! Reads a CLICS event feed into what scoring needs.

mod events;

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use jiff::Timestamp;
use sprague_base::printable::printable_line;
use sprague_base::text;
use sprague_base::units::Size;
use sprague_base::verdict::Score;

use self::events::{JudgementObject, Objects};
use super::{Attempt, AttemptOutcome, Rules, Style, Team, clics};

const MAX_LINE: Size = Size::mib(64);
/// Teams times problems.
const MAX_CELLS: usize = 5_000_000;

/// A contest as it stands at the end of its feed, without its hidden teams.
#[derive(Clone, Debug)]
pub struct Feed {
    pub name: String,
    pub start: Option<Timestamp>,
    pub rules: Rules,
    pub state: clics::ContestState,
    pub teams: Vec<Team>,
    pub problems: Vec<FeedProblem>,
    pub attempts: Vec<Attempt>,
    pub warning: Option<String>,
}

/// A problem as a feed names it.
#[derive(Clone, Debug)]
pub struct FeedProblem {
    pub id: String,
    pub label: String,
}

impl Feed {
    pub fn read(path: &Path) -> Result<Self> {
        let unreadable = || format!("cannot read {}", path.display());
        let mut reader = BufReader::new(text::reader(File::open(path).with_context(unreadable)?));
        let (mut objects, mut line) = (Objects::default(), Vec::new());
        for number in 1u64.. {
            line.clear();
            let mut bounded = reader.by_ref().take(MAX_LINE.0 + 1);
            if bounded.read_until(b'\n', &mut line).with_context(unreadable)? == 0 {
                break;
            }
            apply(&mut objects, &line).map_err(|error| {
                let why =
                    printable_line(&format!("{error:#}").chars().take(300).collect::<String>());
                anyhow!(
                    "{}:{number}: {why}\nA CLICS event feed has one JSON event on each line: \
                     mend this line, or remove it.",
                    path.display()
                )
            })?;
        }
        Self::of(&objects).with_context(|| format!("cannot rank {}", path.display()))
    }

    fn of(objects: &Objects) -> Result<Self> {
        let contest = (objects.contest.as_ref())
            .context("it has no `contest` event: save the feed from its beginning")?;
        let length = |time: events::RelTime| Duration::try_from(time.0).unwrap_or_default();
        let plain = Rules::lasting(length(contest.duration));
        let rules = Rules {
            scoring: contest.scoreboard_type.unwrap_or_default(),
            freeze: contest.scoreboard_freeze_duration.map_or(plain.freeze, length),
            penalty_minutes: contest.penalty_time.as_ref().map_or(plain.penalty_minutes, |it| it.0),
            ..plain
        };
        let (teams, problems) = (teams(objects, contest), problems(objects));
        ensure!(
            teams.len() * problems.len() <= MAX_CELLS,
            "its teams times its problems are over the limit of {MAX_CELLS}"
        );
        let implied_start = || {
            let mut submissions = objects.submissions.list().into_iter();
            submissions.find_map(|(_, it)| it.time?.checked_sub(it.contest_time.0).ok())
        };
        Ok(Self {
            name: contest.name.clone().unwrap_or_else(|| "Contest".into()),
            start: objects.state.started.or(contest.start_time).or_else(implied_start),
            rules,
            state: objects.state,
            attempts: attempts(objects, rules.scoring, &teams, &problems),
            warning: unmatched_warning(objects),
            teams,
            problems,
        })
    }
}

fn apply(objects: &mut Objects, line: &[u8]) -> Result<()> {
    ensure!(line.len() as u64 <= MAX_LINE.0, "the line is over the limit of {MAX_LINE}");
    // A live feed sends empty lines to keep its connection open.
    let line = line.trim_ascii();
    if line.is_empty() {
        return Ok(());
    }
    let event = serde_json::from_slice(line)
        .map_err(|error| anyhow!(error.to_string().replace("at line 1 column", "at column")))?;
    objects.apply(event)
}

fn unmatched_warning(objects: &Objects) -> Option<String> {
    let mut unmatched_warning = objects.submissions.list();
    unmatched_warning.retain(|(_, it)| {
        objects.problems.get(&it.problem_id).is_none()
            || it.team_id.as_ref().is_some_and(|team| objects.teams.get(team).is_none())
    });
    let (first, count) = (printable_line(unmatched_warning.first()?.0), unmatched_warning.len());
    Some(format!(
        "submissions are left out if the feed lacks their team or problem: {count} in all, \
         starting with `{first}`"
    ))
}

fn teams(objects: &Objects, contest: &events::ContestObject) -> Vec<Team> {
    let is_hidden = |id: &String| objects.groups.get(id).is_some_and(|it| it.hidden == Some(true));
    let is_shown = |team: &events::TeamObject| {
        let groups = team.group_ids.as_deref().unwrap_or_default();
        team.hidden != Some(true)
            && (groups.is_empty() || !groups.iter().all(is_hidden))
            && contest.main_scoreboard_group_id.as_ref().is_none_or(|main| groups.contains(main))
    };
    let shown = objects.teams.list().into_iter().filter(|(_, team)| is_shown(team));
    shown
        .map(|(id, team)| Team {
            id: id.into(),
            name: team.display_name.as_deref().or(team.name.as_deref()).unwrap_or(id).into(),
        })
        .collect()
}

fn problems(objects: &Objects) -> Vec<FeedProblem> {
    let mut problems = objects.problems.list();
    problems.sort_by_key(|(_, problem)| problem.ordinal);
    let label = |id: &str, it: &events::ProblemObject| it.label.as_deref().unwrap_or(id).into();
    problems
        .into_iter()
        .map(|(id, it)| FeedProblem { id: id.into(), label: label(id, it) })
        .collect()
}

fn attempts(
    objects: &Objects,
    style: Style,
    teams: &[Team],
    problems: &[FeedProblem],
) -> Vec<Attempt> {
    let teams: HashMap<&str, usize> = teams.iter().map(|it| &*it.id).zip(0..).collect();
    let problems: HashMap<&str, usize> = problems.iter().map(|it| &*it.id).zip(0..).collect();

    // Of a submission's finished judgements, the one that started last stands.
    let mut judgements = objects.judgements.list();
    judgements.retain(|(_, it)| it.current.or(it.valid) != Some(false));
    judgements.sort_by_key(|(_, it)| it.start_contest_time.map(|time| time.0));
    let outcomes: HashMap<&str, AttemptOutcome> = judgements
        .into_iter()
        .filter_map(|(_, it)| Some((&*it.submission_id, outcome(objects, it)?)))
        .collect();

    let mut submissions = objects.submissions.list();
    submissions.sort_by(|(a_id, a), (b_id, b)| {
        (a.contest_time.0, a_id.len(), a_id).cmp(&(b.contest_time.0, b_id.len(), b_id))
    });
    let attempt = |(id, (name, submission)): (u64, (&str, &events::SubmissionObject))| {
        // Tools take a score only from a type that is `solved`, so a partial score has one too.
        let full =
            objects.problems.get(&submission.problem_id)?.max_score.filter(|_| style == Style::Ioi);
        let outcome = outcomes.get(name).cloned().unwrap_or(AttemptOutcome::Pending);
        Some(Attempt {
            id,
            team: *teams.get(submission.team_id.as_deref()?)?,
            problem: *problems.get(&*submission.problem_id)?,
            time: submission.contest_time.0.try_into().ok()?,
            outcome: outcome.solved_only_at(full.unwrap_or_default()),
            full,
        })
    };
    (0..).zip(submissions).filter_map(attempt).collect()
}

/// `None` while the judgement is under way.
fn outcome(objects: &Objects, judgement: &JudgementObject) -> Option<AttemptOutcome> {
    let id = judgement.judgement_type_id.as_deref()?;
    if id == "JE" {
        return Some(AttemptOutcome::Pending);
    }
    let declared = objects.judgement_types.get(id);
    let solved = declared.map_or(matches!(id, "AC" | "APE"), |it| it.solved);
    let is_free = matches!(id, "CE" | "CTL" | "SE" | "CS");
    let penalty = declared.and_then(|it| it.penalty).unwrap_or(!solved && !is_free);
    let score = judgement.score.unwrap_or(if solved { Score::FULL } else { Score::ZERO });
    Some(AttemptOutcome::Judged { solved, penalty, score, groups: Vec::new() })
}
