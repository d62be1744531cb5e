//! Brings what workers write, and the passing of time, into the snapshot.

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Result, bail};
use sprague_contest::store::now;
use tokio::time::{sleep, timeout};

use super::background::QUEUED_FOR_EACH_WORKER;
use super::{Audience, Change, ServerState, Snapshot, To, Topic};
use crate::queue::QueueEntry;
use crate::store::{Hold, JudgementRow};

/// How often the database is asked for news of workers on other machines.
const POLL: Duration = Duration::from_millis(50);
const TICK: Duration = Duration::from_millis(250);
/// Nobody can submit while they are stored.
const RETRIES_PER_SECOND: usize = 20;

/// Ends only if another server has taken the contest over.
pub async fn watch(state: &ServerState, mut hold: Hold) -> Result<Infallible> {
    let mut failing = false;
    let follow = async {
        loop {
            match follow_database(state, &mut hold, &mut failing).await {
                Ok(()) => bail!("another server has taken over this contest's database"),
                Err(error) if !failing => tracing::warn!("waiting for the database: {error:#}"),
                Err(error) => tracing::debug!("still waiting for the database: {error:#}"),
            }
            failing = true;
            state.mark_stale();
            sleep(Duration::from_millis(500)).await;
        }
    };
    tokio::select! {
        ended = follow => ended,
        never = feed_queue(state) => Ok(never),
        never = follow_clock(state) => Ok(never),
    }
}

/// Returns when the contest is no longer this run's.
async fn follow_database(state: &ServerState, hold: &mut Hold, failing: &mut bool) -> Result<()> {
    let mut looked_around = 0;
    loop {
        if state.stale.swap(false, Ordering::Relaxed) {
            state.change().await.reload().await?;
        }
        if now().abs_diff(looked_around) > 1000 {
            looked_around = now();
            if !hold.renew().await? {
                return Ok(());
            }
            let workers = Snapshot::recent_workers(&state.store).await?;
            state.change().await.apply(|snapshot| snapshot.workers = workers);
            retry_failures(state).await?;
            add_matches(state).await?;
        }
        read_news(state).await?;
        read_background_news(state).await?;
        if std::mem::take(failing) {
            tracing::info!("the database is back");
        }
        let _ = timeout(POLL, state.news.notified()).await;
    }
}

async fn retry_failures(state: &ServerState) -> Result<()> {
    let mut change = state.change().await;
    for failed in change.due_retries(now()).iter().take(RETRIES_PER_SECOND) {
        retry(state, &mut change, failed).await?;
    }
    Ok(())
}

async fn retry(state: &ServerState, change: &mut Change<'_>, failed: &JudgementRow) -> Result<()> {
    let fresh = state.store.retry(failed).await?;
    tracing::info!("trying submission {} again", failed.submission_id);
    change.apply(|snapshot| snapshot.record_retry(failed.id, fresh));
    state.jobs_changed.notify_one();
    Ok(())
}

async fn add_matches(state: &ServerState) -> Result<()> {
    let (snapshot, now) = (state.snapshot(), now());
    let room = QUEUED_FOR_EACH_WORKER * snapshot.live_workers(now).count();
    let matches = snapshot.matches_to_add(room, now);
    drop(snapshot);
    if matches.is_empty() {
        Ok(())
    } else {
        state.change().await.add_background_jobs(matches).await
    }
}

async fn read_background_news(state: &ServerState) -> Result<()> {
    if state.snapshot().background.waiting().next().is_none() {
        return Ok(());
    }
    let contest = state.snapshot().served.id;
    let news = state.store.take_unread_background_jobs(contest).await?;
    if news.is_empty() {
        return Ok(());
    }
    state.change().await.record_background_jobs(news);
    add_matches(state).await
}

/// Queues each job once it is due. What was queued before a restart is queued again, harmlessly.
async fn feed_queue(state: &ServerState) -> Infallible {
    let (mut queued, mut refused) = (HashSet::new(), HashSet::new());
    loop {
        let mut jobs = state.snapshot().jobs(now());
        jobs.extend(
            state.snapshot().due_background_jobs(now()).into_iter().map(QueueEntry::background),
        );
        let before = std::mem::take(&mut queued);
        for job in jobs {
            let key = job.key();
            let pushed = if before.contains(&key) { Ok(()) } else { state.queue.push(&job).await };
            match pushed {
                Ok(()) => drop(queued.insert(key)),
                Err(error) if refused.insert(key.clone()) => {
                    tracing::warn!("cannot queue job {key} yet: {error:#}")
                }
                Err(error) => tracing::debug!("still cannot queue job {key}: {error:#}"),
            }
        }
        let _ = timeout(Duration::from_secs(1), state.jobs_changed.notified()).await;
    }
}

async fn read_news(state: &ServerState) -> Result<()> {
    let contest = state.snapshot().served.id;
    let news = state.store.unread(contest).await?;
    if news.is_empty() {
        return Ok(());
    }
    let finished: Vec<i64> =
        news.iter().filter(|it| it.summary.is_some()).map(|it| it.id).collect();
    let mut change = state.change().await;
    for judgement in news {
        // Nobody is shown a failure that is retried at once.
        if change.is_due_retry(&judgement, now()) {
            retry(state, &mut change, &judgement).await?;
        } else if let Some(account) = change.apply(|snapshot| snapshot.record_judgement(judgement))
        {
            state.signals.send(To::Account(account), Topic::Submissions);
        }
    }
    drop(change);
    if !finished.is_empty() {
        state.jobs_changed.notify_one();
    }
    if finished.is_empty() { Ok(()) } else { state.store.mark_read(&finished).await }
}

async fn follow_clock(state: &ServerState) -> Infallible {
    let look = || {
        let (snapshot, now) = (state.snapshot(), now());
        (
            (snapshot.phase(now), snapshot.is_in_extra_time(now), snapshot.is_frozen(now)),
            snapshot.version(Audience::Public, now),
        )
    };
    let (mut stage, mut version) = look();
    let (mut announced, mut ticks, mut looked) = (0, 0u64, now());
    loop {
        sleep(TICK).await;
        let (new_stage, new_version) = look();
        if std::mem::replace(&mut stage, new_stage) != new_stage {
            state.signals.send(To::Everyone, Topic::Contest);
        }
        // The more pages are open, the less often they are all sent for the board.
        let pause = 500 + 4 * state.signals.listeners() as u64;
        if new_version != version && now().abs_diff(announced) >= pause {
            (version, announced) = (new_version, now());
            state.signals.send(To::Everyone, Topic::Board);
        }
        ticks += 1;
        if ticks.is_multiple_of(4) {
            state.signals.send(To::Organiser, Topic::Organiser);
            let since = std::mem::replace(&mut looked, now());
            tell_whose_time_is_up(state, since..looked);
        }
    }
}

fn tell_whose_time_is_up(state: &ServerState, during: std::ops::Range<i64>) {
    let snapshot = state.snapshot();
    if snapshot.terms().personal_ms.is_none() && !snapshot.is_in_extra_time(during.end) {
        return;
    }
    for team in snapshot.all_teams() {
        if snapshot.time_of(team).is_some_and(|own| during.contains(&own.end)) {
            state.signals.send(To::Account(team.id), Topic::Contest);
        }
    }
}
