//! The one migration that SQL cannot do, since it needs the contest's files.

use std::sync::Arc;

use anyhow::Result;
use sprague_contest::Contest;
use sprague_contest::store::now;
use sprague_judge::JudgeContext;

use crate::state::{Edition, Standing};
use crate::store::{ServedContest, ServerStore};

/// The stored contest, if there is one. Up to schema 2 its terms were only in its files, so those
/// are stored when it is first opened.
pub async fn load_migrated(
    contest: &Contest,
    judge_context: &Arc<JudgeContext>,
    store: &ServerStore,
) -> Result<Option<ServedContest>> {
    let Some(mut served) = store.served(&contest.id).await? else { return Ok(None) };
    if served.settings.terms.problems.is_empty() {
        served.settings.terms =
            Edition::prepare(contest, Standing::Taken, judge_context, store).await?.terms;
        if served.start_at.is_none_or(|start| start > now()) {
            served.set_clock(served.settings.terms.clock);
        }
        store.save_served(&contest.id, &served).await?;
    }
    Ok(Some(served))
}
