use sprague_base::verdict::Score;

use super::*;
use crate::state::ServedBoard;
use crate::store::{AccountRole, Clock, JudgementSummary, ProblemTerms, Terms};

const MINUTE: i64 = 60_000;
const TEAM: i64 = 7;

/// An hour from time 0, frozen for its last 20 minutes, with one team and one problem.
fn contest() -> Snapshot {
    let terms = ProblemTerms { id: "nim".into(), ..ProblemTerms::default() };
    let problem = ServedProblem { terms, ..ServedProblem::default() };
    let team = Account { id: TEAM, ..Account::new(AccountRole::Team, "t".into(), "T".into()) };
    let clock = Clock { start_at: Some(0), duration_ms: 60 * MINUTE, freeze_ms: 20 * MINUTE };
    let served = ServedContest::default().under(&Arc::new(Terms { clock, ..Terms::default() }));
    let mut snapshot =
        Snapshot { served, problems: vec![Arc::new(problem)], ..Snapshot::default() };
    snapshot.add_account(team);
    snapshot
}

/// Gives the judging that the new submission is owed.
fn submit(snapshot: &mut Snapshot, minute: i64, purpose: Purpose) -> JudgementRow {
    let id = snapshot.submissions.len() as i64 + 1;
    let submission = Submission {
        id,
        contest_id: 1,
        account_id: TEAM,
        problem: "nim".into(),
        language: "c".into(),
        file_name: "a.c".into(),
        submitted_at: minute * MINUTE,
        language_choice: sprague_contest::store::LanguageChoice::Named,
        purpose,
        own_freeze: None,
        entry_point: None,
    };
    let judgement = JudgementRow { id, submission_id: id, ..JudgementRow::default() };
    snapshot
        .submissions
        .insert(id, Arc::new(SubmissionState { submission, judgement: judgement.clone() }));
    judgement
}

fn finished(judgement: &JudgementRow, verdict: Verdict) -> JudgementRow {
    let summary = JudgementSummary {
        finished_at: 0,
        verdict,
        score: Score::ZERO,
        points: Vec::new(),
        values: None,
        cpu_ms: 0.0,
    };
    JudgementRow { summary: Some(summary), ..judgement.clone() }
}

fn solved(snapshot: &Snapshot, audience: Audience) -> usize {
    ServedBoard::new(snapshot, audience, 50 * MINUTE).rows[0].solved
}

#[test]
fn the_first_verdict_of_a_judging_stands() {
    let mut snapshot = contest();
    let judgement = submit(&mut snapshot, 1, Purpose::Score);
    assert_eq!(snapshot.jobs(0).len(), 1);
    assert_eq!(snapshot.record_judgement(finished(&judgement, Verdict::WrongAnswer)), Some(TEAM));
    assert_eq!(snapshot.record_judgement(finished(&judgement, Verdict::Accepted)), None);
    assert_eq!(snapshot.submissions[&1].verdict(), Some(Verdict::WrongAnswer));
    assert!(snapshot.jobs(0).is_empty());
}

#[test]
fn a_frozen_verdict_changes_nothing_public_until_it_is_revealed() {
    let mut snapshot = contest();
    let judgement = submit(&mut snapshot, 40, Purpose::Score);
    let before = snapshot.version(Audience::Public, 50 * MINUTE);
    snapshot.record_judgement(finished(&judgement, Verdict::Accepted));
    assert!(snapshot.version(Audience::Public, 50 * MINUTE) == before);
    assert_eq!([Audience::Public, Audience::Organiser].map(|it| solved(&snapshot, it)), [0, 1]);
    Arc::make_mut(&mut snapshot.reveals).insert((TEAM, "nim".into()));
    assert_eq!(solved(&snapshot, Audience::Public), 1);
}

#[test]
fn trials_and_rejudges_do_not_score_and_a_judge_error_stays_undecided() {
    let mut snapshot = contest();
    let trial = submit(&mut snapshot, 1, Purpose::Samples);
    let real = submit(&mut snapshot, 2, Purpose::Score);
    let again = JudgementRow { id: 9, ..real.clone() };
    let judgements = BTreeMap::from([(again.submission_id, Arc::new(again.clone()))]);
    snapshot.rejudge = Some(Arc::new(Rejudge { judgements, ..Rejudge::default() }));
    snapshot.record_judgement(finished(&trial, Verdict::Accepted));
    snapshot.record_judgement(finished(&real, Verdict::JudgeError));
    assert_eq!(snapshot.record_judgement(finished(&again, Verdict::Accepted)), None);
    assert_eq!((solved(&snapshot, Audience::Organiser), snapshot.undecided()), (0, 1));
    assert_eq!(snapshot.rejudge.unwrap().waiting(), 0);
}

#[test]
fn only_the_organiser_has_the_problems_before_the_start() {
    let count = |audience, now| contest().problems_for(audience, now).len();
    assert_eq!(
        [count(Audience::Public, -1), count(Audience::Organiser, -1), count(Audience::Public, 0)],
        [0, 1, 1]
    );
}

#[test]
fn no_extension_after_an_early_end_freezes_the_board_sooner_than_planned() {
    let mut snapshot = contest();
    snapshot.served.set_clock(snapshot.ending_at(5 * MINUTE, 5 * MINUTE));
    for (end, freeze) in [(15, None), (40, None), (50, Some(40)), (60, Some(40)), (90, Some(70))] {
        snapshot.served.set_clock(snapshot.ending_at(end * MINUTE, 6 * MINUTE));
        assert_eq!(snapshot.freeze_at(), freeze.map(|minute| minute * MINUTE), "{end}");
    }
}

#[test]
fn a_team_with_its_own_clock_is_timed_by_it_within_the_contest() {
    let mut snapshot = contest();
    Arc::make_mut(&mut snapshot.served.settings.terms).personal_ms = Some(15 * MINUTE);
    let phases = |snapshot: &Snapshot, minutes: [i64; 3]| {
        minutes.map(|it| snapshot.phase_for(Some(&snapshot.accounts[&TEAM]), it * MINUTE))
    };
    assert_eq!(phases(&snapshot, [-1, 30, 60]), [Phase::Before, Phase::Before, Phase::Over]);
    snapshot.edit_account(TEAM, |team| team.started_at = Some(50 * MINUTE));
    assert_eq!(phases(&snapshot, [50, 59, 60]), [Phase::Running, Phase::Running, Phase::Over]);
    snapshot.edit_account(TEAM, |team| team.started_at = Some(10 * MINUTE));
    assert_eq!(phases(&snapshot, [10, 24, 25]), [Phase::Running, Phase::Running, Phase::Over]);

    for minute in [17, 25] {
        let judgement = submit(&mut snapshot, minute, Purpose::Score);
        snapshot.record_judgement(finished(&judgement, Verdict::Accepted));
    }
    assert_eq!(snapshot.scored().count(), 1);
    let minutes =
        |audience, now| ServedBoard::new(&snapshot, audience, now * MINUTE).rows[0].total_time;
    assert_eq!([minutes(Audience::Started, 30), minutes(Audience::Public, 60)], [7, 7]);
    assert_eq!(minutes(Audience::Public, 30), 0);
}
