//! The standings and the list of submissions, for a spreadsheet.

use anyhow::Result;
use jiff::Timestamp;
use sprague_base::sheet::{as_text, to_csv};
use sprague_contest::clics::{abstime, clock};
use sprague_contest::store::{Purpose, now};
use sprague_contest::{AttemptOutcome, Style};

use super::source_path;
use crate::state::{Audience, Bests, ServedBoard, Snapshot, length};
use crate::store::TeamStatus;

pub fn standings(snapshot: &Snapshot) -> Result<Vec<u8>> {
    let board = ServedBoard::new(snapshot, Audience::Organiser, now());
    let (totals, of_problem): (&[&str], &[&str]) = match board.rules.scoring {
        Style::Icpc => (&["solved", "time"], &["tries", "minute"]),
        Style::Ioi => (&["score"], &["tries", "score"]),
    };
    let mut header: Vec<String> =
        ["rank", "team", "username"].iter().chain(totals).map(|&name| name.into()).collect();
    for problem in &board.problems {
        header.extend(of_problem.iter().map(|what| as_text(&format!("{} {what}", problem.label))));
    }
    let mut rows = vec![header];
    for row in &board.rows {
        let team = &snapshot.accounts[&board.accounts[row.team]];
        let mut cells = vec![row.rank.to_string(), as_text(&team.name), as_text(&team.login)];
        match board.rules.scoring {
            Style::Icpc => cells.extend([row.solved.to_string(), row.total_time.to_string()]),
            Style::Ioi => cells.push(row.score.to_string()),
        }
        for cell in &row.cells {
            cells.push(cell.judged.to_string());
            cells.push(match board.rules.scoring {
                Style::Icpc => cell.minute.map(|minute| minute.to_string()).unwrap_or_default(),
                Style::Ioi => cell.score.to_string(),
            });
        }
        rows.push(cells);
    }
    to_csv(rows)
}

pub fn submissions(snapshot: &Snapshot) -> Result<Vec<u8>> {
    let header = "id,team,username,problem,language,time,contest time,verdict,score,counts,file";
    let mut rows = vec![header.split(',').map(str::to_owned).collect()];
    let bests = Bests::seen_by(snapshot, Audience::Organiser);
    for entry in snapshot.all_submissions() {
        let (it, summary) = (&entry.submission, entry.judgement.summary.as_ref());
        let Some(account) = snapshot.accounts.get(&it.account_id) else { continue };
        let counts = snapshot.is_scored(it) && account.status == TeamStatus::Active;
        let score = match snapshot.attempt(entry, &bests).outcome {
            AttemptOutcome::Judged { score, .. } if it.purpose == Purpose::Score => Some(score),
            _ => summary.map(|it| it.score),
        };
        rows.push(vec![
            it.id.to_string(),
            as_text(&account.name),
            as_text(&account.login),
            as_text(&it.problem),
            as_text(&it.language),
            abstime(Timestamp::from_millisecond(it.submitted_at)?),
            clock(length(snapshot.team_ms(it))),
            summary.map(|it| it.verdict.code().to_owned()).unwrap_or_default(),
            score.map(|score| score.to_string()).unwrap_or_default(),
            if counts { "yes" } else { "no" }.to_owned(),
            source_path(snapshot, it).display().to_string(),
        ]);
    }
    to_csv(rows)
}
