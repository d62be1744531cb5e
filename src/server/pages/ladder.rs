//! A tournament's ladder, and the games of one match.

use axum::extract::{Path, Query};
use maud::{Markup, html};
use serde::Deserialize;
use sprague_base::terminal::count;
use sprague_game::replay;
use sprague_judge::game::{GameRecord, Outcome};

use super::layout::page;
use super::parts::problem_link;
use super::scoreboard::freeze_notice;
use crate::http::{Refusal, Reply, RequestContext};
use crate::state::{Ladder, Phase, Tally};
use crate::store::Task;
use crate::worker::{PLAYERS, match_starts};

const COLUMNS: [Outcome; 3] = [Outcome::Win, Outcome::Draw, Outcome::Loss];

#[derive(Deserialize)]
pub struct Opened {
    /// The account whose bot's matches are listed. By default, one's own.
    team: Option<i64>,
}

pub async fn show(context: RequestContext, Query(Opened { team }): Query<Opened>) -> Reply {
    let board = context.app.state.board(context.page_audience());
    let rated = board.clone();
    let rate = move || rated.ladders.iter().for_each(|ladder| _ = ladder.ratings());
    tokio::task::spawn_blocking(rate).await.map_err(anyhow::Error::from)?;
    let content = html! {
        div #ladders .stack data-live="contest board" {
            h1 { "Ladder" }
            (freeze_notice(&context))
            @if board.ladders.is_empty() { p.card.empty { "No games are being played." } }
            @for ladder in &board.ladders {
                div.row {
                    h2.grow { @if context.account.is_some() { (problem_link(&context, &ladder.problem.id)) } @else { (ladder.problem.title) } }
                    @if ladder.unplayed > 0 { span.quiet { "Matches still to play: " (ladder.unplayed) } }
                }
                @if ladder.bots.is_empty() { p.card.empty { "No bot has been submitted." } } @else {
                    div.split { (ranks(&context, ladder)) (matches(&context, ladder, team.or(context.account_id()))) }
                }
            }
        }
    };
    Ok(page(&context, "Ladder", "/ladder", content))
}

fn ranks(context: &RequestContext, ladder: &Ladder) -> Markup {
    let mut bots: Vec<_> = ladder.bots.iter().zip(ladder.ratings()).collect();
    bots.sort_by(|(a, _), (b, _)| b.tally.share().total_cmp(&a.tally.share()));
    html! {
        div.card.scroll { table.ladder {
            thead { tr {
                th { "#" } th { "Team" } th.number { "Share" } (headings()) th.number.roomy { "Rating" }
            } }
            tbody { @for (bot, rating) in &bots { tr {
                td { (1 + bots.partition_point(|(other, _)| other.tally.share() > bot.tally.share())) }
                td { bdi { a href={ "?team=" (bot.account) } { (context.snapshot.name_of(bot.account)) } } }
                td.number { (format!("{:.1}%", 100.0 * bot.tally.share())) }
                (cells(bot.tally))
                td.number.roomy { (format!("{:.0} ± {:.0}", rating.rating, rating.margin)) }
            } } }
        } }
    }
}

fn headings() -> Markup {
    html! { th.number { "Won" } th.number { "Drawn" } th.number { "Lost" } }
}

fn cells(tally: Tally) -> Markup {
    html! { @for outcome in COLUMNS { td.number { (tally.of(outcome)) } } }
}

fn matches(context: &RequestContext, ladder: &Ladder, team: Option<i64>) -> Markup {
    let Some(own) = ladder.bots.iter().find(|bot| Some(bot.account) == team) else {
        return html! {};
    };
    let played = ladder.bots.iter().filter_map(|other| {
        let (mut pair, mut tally) = ([own.submission, other.submission], Tally::default());
        pair.sort_unstable();
        for (first, outcome) in context.snapshot.games_of(pair)? {
            tally.add(if pair[first] == own.submission { outcome } else { outcome.opposite() });
        }
        Some((other.account, pair, tally))
    });
    html! {
        div.card.scroll { table.matches {
            thead { tr { td { bdi { (context.snapshot.name_of(own.account)) " against" } } (headings()) td {} } }
            tbody { @for (other, [one, two], tally) in played { tr {
                td { bdi { (context.snapshot.name_of(other)) } }
                (cells(tally))
                td { @if context.account.is_some() { a href={ "/ladder/" (one) "/" (two) } { "Replay" } } }
            } } }
        } }
    }
}

/// Of two bots that are both on the viewer's ladder.
pub async fn replays(context: RequestContext, Path(pair): Path<[i64; 2]>) -> Reply {
    let (snapshot, board) = (&context.snapshot, context.app.state.board(context.page_audience()));
    let team_of = |id| {
        let bot = board.ladders.iter().flat_map(|it| &it.bots).find(|bot| bot.submission == id);
        Some(snapshot.name_of(bot?.account))
    };
    let job = snapshot.background_job(Task::Match(pair));
    let ([Some(one), Some(other)], Some(job)) = (pair.map(team_of), job) else {
        return Err(Refusal::not_found());
    };
    let problem = context.problem(&snapshot.submissions[&pair[0]].submission.problem)?;
    let games: Option<Vec<GameRecord>> = context.app.state.store.background_details(job.id).await?;
    let games = games.ok_or_else(Refusal::not_found)?;
    let sees_all = context.is_organiser() || snapshot.phase(context.now) == Phase::Over;
    let is_shown = match_starts(&problem.model).flat_map(|test| [sees_all || test.sample; 2]);
    let teams = [[one, other], [other, one]].into_iter().cycle();
    let (total, games) = (games.len(), games.into_iter().zip(teams).zip(is_shown));
    let shown: Vec<_> =
        games.filter(|it| it.1).map(|((game, teams), _)| named(game, teams)).collect();
    let content = html! {
        div #replays .stack.column {
            h1 { bdi { (one) } " against " bdi { (other) } }
            @if shown.len() < total {
                p.notice { "The end of the contest brings out " (count(total - shown.len(), "game")) " from hidden tests." }
            }
            @for game in &shown {
                section.card { h2 { bdi { (game.players[0]) } " moves first" } (replay::viewer(game)) }
            }
        }
    };
    Ok(page(&context, "Replays", "/ladder", content))
}

/// A bot that crashed may have printed its source, so only the first line of the reason stays.
fn named(game: GameRecord, teams: [&str; 2]) -> GameRecord {
    let reason = game.reason.lines().next().unwrap_or_default();
    let parts: Vec<_> =
        reason.split(PLAYERS[0]).map(|it| it.replace(PLAYERS[1], teams[1])).collect();
    GameRecord { players: teams.map(Into::into), reason: parts.join(teams[0]), ..game }
}
