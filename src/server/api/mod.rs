//! The read side of the CLICS Contest API, version 2023-06. The organiser sees everything through
//! it, and everyone else what the public may.

mod feed;
mod groups;
mod judgements;
mod objects;
mod runs;

use std::collections::HashMap;

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, Query};
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use jiff::SignedDuration;
use serde::Deserialize;
use serde_json::{Value, json};
use sprague_contest::StandingsRow;
use sprague_contest::clics::Scoreboard;
use sprague_contest::outputs::zipped;
use sprague_problem::Data;

pub use self::feed::{Feeds, event_feed, whole_feed};
pub use self::judgements::VERDICTS;
use self::objects::{ApiView, COLLECTIONS, timestamp};
use super::http::{Refusal, Reply, RequestContext};

pub async fn information() -> Json<Value> {
    Json(json!({
        "version": "2023-06",
        "version_url": "https://ccs-specs.icpc.io/2023-06/contest_api",
        "provider": {"name": "Sprague", "version": env!("CARGO_PKG_VERSION")},
    }))
}

fn view(context: &RequestContext, contest: &str) -> Reply<ApiView> {
    let view = ApiView::new(&context.app, context.audience());
    if contest == context.app.state.contest.id { Ok(view) } else { Err(Refusal::not_found()) }
}

pub async fn contests(context: RequestContext) -> Json<Value> {
    Json(json!([ApiView::new(&context.app, context.audience()).contest()]))
}

pub async fn contest(context: RequestContext, Path(contest): Path<String>) -> Reply<Json<Value>> {
    Ok(Json(view(&context, &contest)?.contest()))
}

pub async fn state(context: RequestContext, Path(contest): Path<String>) -> Reply<Json<Value>> {
    Ok(Json(json!(view(&context, &contest)?.state())))
}

pub async fn access(context: RequestContext, Path(contest): Path<String>) -> Reply<Json<Value>> {
    let sees_runs = view(&context, &contest)?.audience.viewer().sees_details();
    let singles = [
        (
            "contest",
            "id name formal_name start_time duration scoreboard_freeze_duration scoreboard_type penalty_time",
        ),
        ("state", "started frozen ended thawed finalized end_of_updates"),
        ("scoreboard", "time contest_time state rows"),
        ("event-feed", "type id data token"),
    ];
    let describe = |(kind, properties): &(&str, &str)| json!({"type": kind, "properties": properties.split_whitespace().collect::<Vec<_>>()});
    let endpoints: Vec<Value> = singles
        .iter()
        .chain(COLLECTIONS.iter().filter(|it| it.0 != "runs" || sees_runs))
        .map(describe)
        .collect();
    Ok(Json(json!({"capabilities": [], "endpoints": endpoints})))
}

#[derive(Deserialize)]
pub struct GroupQuery {
    group_id: Option<String>,
}

pub async fn scoreboard(
    context: RequestContext,
    Path(contest): Path<String>,
    Query(GroupQuery { group_id }): Query<GroupQuery>,
) -> Reply<Response> {
    let view = view(&context, &contest)?;
    let board = context.app.state.board(context.audience());
    let json = |rows: &[StandingsRow]| {
        let problems: Vec<&str> = board.problems.iter().map(|problem| &*problem.id).collect();
        let elapsed = SignedDuration::from_millis(view.snapshot.contest_ms(board.made_at));
        let (style, time) = (board.rules.scoring, timestamp(board.made_at));
        let object =
            Scoreboard::new(style, &board.teams, &problems, rows, view.state(), time, elapsed);
        serde_json::to_vec(&object).unwrap_or_default()
    };
    Ok(match group_id {
        Some(id) => {
            as_json(json(&groups::rows(&view, &board, &id).ok_or_else(Refusal::not_found)?))
        }
        None => as_json(board.json.get_or_init(|| json(&board.rows).into()).clone()),
    })
}

pub async fn collection(
    context: RequestContext,
    Path((contest, kind)): Path<(String, String)>,
    Query(mut filters): Query<HashMap<String, String>>,
) -> Reply<Response> {
    filters.retain(|property, _| property.ends_with("_id"));
    let view = view(&context, &contest)?;
    if kind == "runs" {
        return Ok(as_json(runs::collection(context.app, view, filters).await?));
    }
    let json = view.run_limited(move |view| {
        let objects = view.collection(&kind)?.filter(|object| fits(object, &filters));
        Some(format!("[{}]", objects.map(|it| it.to_string()).collect::<Vec<_>>().join(",")))
    });
    Ok(as_json(json.await?.ok_or_else(Refusal::not_found)?))
}

/// A parameter such as `team_id=7` filters, and an empty one stands for null.
fn fits(object: &Value, filters: &HashMap<String, String>) -> bool {
    filters.iter().all(|(key, wanted)| object[key].as_str().unwrap_or_default() == wanted)
}

pub async fn object(
    context: RequestContext,
    Path((contest, kind, id)): Path<(String, String, String)>,
) -> Reply<Json<Value>> {
    let view = view(&context, &contest)?;
    let found = match &*kind {
        "runs" => runs::object(&context.app.state.store, view, &id).await?,
        _ => {
            view.run_limited(move |view| view.collection(&kind)?.find(|it| it["id"] == id)).await?
        }
    };
    found.map(Json).ok_or_else(Refusal::not_found)
}

pub async fn files(
    context: RequestContext,
    Path((contest, id)): Path<(String, i64)>,
) -> Reply<Response> {
    view(&context, &contest)?;
    let name = &context.submission(id)?.submission.file_name;
    let file = (name.clone(), Data::inline(context.app.state.store.files(id).await?.source));
    let zipping = tokio::task::spawn_blocking(|| zipped([file]));
    let archive = zipping.await.map_err(anyhow::Error::from)??;
    Ok(([(CONTENT_TYPE, "application/zip")], archive).into_response())
}

fn as_json(json: impl Into<Body>) -> Response {
    ([(CONTENT_TYPE, "application/json")], json.into()).into_response()
}
