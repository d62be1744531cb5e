//! Runs: the result of a judgement on each test. They are in the database, and not in memory.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use axum::body::Body;
use futures_util::{StreamExt, TryStreamExt, future, stream};
use serde_json::{Value, json};
use sprague_base::verdict::Verdict;

use super::fits;
use super::objects::ApiView;
use crate::App;
use crate::state::Audience;
use crate::store::ServerStore;

/// Of the judgement `id`, whose object is `judgement`. A test's own end is not stored, so each run
/// has its judgement's. A judge error has none, as it may be deleted when it is tried again.
pub async fn of(
    store: &ServerStore,
    audience: Audience,
    id: &str,
    judgement: &Value,
) -> Result<Vec<Value>> {
    if !audience.viewer().sees_details() {
        return Ok(Vec::new());
    }
    let result = store.result(id.parse()?).await?.filter(|it| it.verdict != Verdict::JudgeError);
    let tests = result.iter().flat_map(|result| &result.tests).zip(1..);
    let runs = tests.filter(|(test, _)| test.verdict != Verdict::Skipped).map(|(test, ordinal)| {
        json!({
            "id": format!("{id}-{ordinal}"),
            "judgement_id": id,
            "ordinal": ordinal,
            "judgement_type_id": test.verdict,
            "time": judgement["end_time"],
            "contest_time": judgement["end_contest_time"],
            "run_time": test.cpu_ms.round() / 1000.0,
        })
    });
    Ok(runs.collect())
}

/// Those that `view` lists, or of those only the one that is `wanted`.
async fn judgements(view: ApiView, wanted: Option<String>) -> Result<Vec<Value>> {
    let list = move |view: &ApiView| {
        let listed =
            view.collection("judgements").filter(|_| view.audience.viewer().sees_details());
        listed
            .into_iter()
            .flatten()
            .filter(|it| wanted.as_ref().is_none_or(|id| it["id"] == *id))
            .collect()
    };
    view.run_limited(list).await
}

/// A JSON array that is sent as it is read, since a large contest has a million runs.
pub async fn collection(
    app: Arc<App>,
    view: ApiView,
    filters: HashMap<String, String>,
) -> Result<Body> {
    let audience = view.audience;
    let judgements = judgements(view, filters.get("judgement_id").cloned()).await?;
    let runs = stream::iter(judgements).then(move |judgement| {
        let store = app.state.store.clone();
        async move {
            of(&store, audience, judgement["id"].as_str().unwrap_or_default(), &judgement).await
        }
    });
    let mut separator = "";
    let items = runs.map_ok(move |runs| {
        let item = |run| format!("{}{run}", std::mem::replace(&mut separator, ","));
        runs.iter().filter(|run| fits(run, &filters)).map(item).collect::<String>()
    });
    let [open, close] = ["[", "]"].map(|it| stream::once(future::ok(it.to_owned())));
    Ok(Body::from_stream(open.chain(items).chain(close)))
}

pub async fn object(store: &ServerStore, view: ApiView, id: &str) -> Result<Option<Value>> {
    let (audience, judgement_id) = (view.audience, id.split('-').next().unwrap_or_default());
    let Some(judgement) = judgements(view, Some(judgement_id.to_owned())).await?.pop() else {
        return Ok(None);
    };
    Ok(of(store, audience, judgement_id, &judgement).await?.into_iter().find(|run| run["id"] == id))
}
