//! Every route, by who may use it.

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::{get, post};

use super::http::repeats::once;
use super::http::{Refusal, guard, members_only, organiser_only};
use super::organiser::{
    self, changes, clock, control, extra_time, finalise, rejudge, reveal, stress, teams, test_files,
};
use super::pages::{
    account, clarifications, editor, ladder, lobby, play, problems, scoreboard, submissions, why,
};
use super::{App, api, archive, assets, client, events};

pub fn router(app: Arc<App>) -> Router {
    anyone()
        .merge(members().route_layer(from_fn(once)).route_layer(from_fn(members_only)))
        .merge(the_organiser().route_layer(from_fn(once)).route_layer(from_fn(organiser_only)))
        .fallback(async || Refusal::not_found())
        .layer(from_fn_with_state(app, guard))
        // The guard has limits of its own.
        .layer(DefaultBodyLimit::disable())
}

fn anyone() -> Router {
    Router::new()
        .route("/", get(problems::home))
        .route("/assets/{name}", get(assets::serve))
        .route("/events", get(events::events))
        .route("/join", post(account::join))
        .route("/sign-in", post(account::sign_in))
        .route("/sign-out", post(account::sign_out))
        .route("/organiser/enter", get(account::link).post(account::use_link))
        .route("/scoreboard", get(scoreboard::public))
        .route("/scoreboard/projector", get(scoreboard::projector))
        .route("/ladder", get(ladder::show))
        .route("/client/sessions", post(client::routes::sign_in))
        .route("/api", get(api::information))
        .route("/api/", get(api::information))
        .route("/api/contests", get(api::contests))
        .route("/api/contests/{contest}", get(api::contest))
        .route("/api/contests/{contest}/access", get(api::access))
        .route("/api/contests/{contest}/state", get(api::state))
        .route("/api/contests/{contest}/scoreboard", get(api::scoreboard))
        .route("/api/contests/{contest}/event-feed", get(api::event_feed))
        .route("/api/contests/{contest}/{kind}", get(api::collection))
        .route("/api/contests/{contest}/{kind}/{id}", get(api::object))
}

fn members() -> Router {
    Router::new()
        .route("/start", post(lobby::start))
        .route("/problems/{id}", get(problems::show))
        .route("/problems/{id}/files/{number}", get(problems::handout))
        .route("/problems/{id}/play", get(play::show))
        .route("/problems/{id}/samples.zip", get(problems::samples))
        .route("/problems/{id}/submissions", post(editor::post))
        .route("/submissions", get(submissions::mine))
        .route("/submissions/{id}", get(submissions::show))
        .route("/submissions/{id}/source", get(submissions::source))
        .route("/submissions/{id}/why", post(why::ask))
        .route("/ladder/{one}/{other}", get(ladder::replays))
        .route("/clarifications", get(clarifications::show).post(clarifications::ask))
        .route("/account", get(account::show))
        .route("/account/password", post(account::set_password))
        .route("/client/submissions", post(client::routes::post))
        .route("/client/submissions/{id}", get(client::routes::status))
        .route("/api/contests/{contest}/submissions/{id}/files", get(api::files))
}

fn the_organiser() -> Router {
    Router::new()
        .route("/organiser", get(control::show))
        .route("/organiser/joining", post(control::set_joining))
        .route("/organiser/start", post(clock::start))
        .route("/organiser/extend", get(clock::ask_to_extend).post(clock::extend))
        .route("/organiser/end", post(clock::end))
        .route("/organiser/move-start", get(clock::ask_to_move_start).post(clock::move_start))
        .route("/organiser/undo", get(clock::ask_to_undo).post(clock::undo))
        .route("/organiser/finalise", get(finalise::show).post(finalise::finalise))
        .route("/organiser/archive", get(archive::download))
        .route("/organiser/changes", get(changes::show))
        .route("/organiser/changes/read", post(changes::read))
        .route("/organiser/changes/accept", post(changes::accept))
        .route("/organiser/changes/dismiss", post(changes::dismiss))
        .route("/organiser/tests/{package}/{at}/{name}", get(test_files::serve))
        .route("/organiser/submissions", get(organiser::submissions::show))
        .route("/organiser/scoreboard", get(scoreboard::unfrozen))
        .route("/organiser/clarifications", post(clarifications::answer_or_announce))
        .route("/organiser/teams", get(teams::show))
        .route("/organiser/teams/{id}", post(teams::edit))
        .route("/organiser/teams/{id}/status/{status}", post(teams::set_status))
        .route("/organiser/teams/{id}/extra-time", get(extra_time::ask).post(extra_time::give))
        .route("/organiser/teams/{id}/reset-clock", post(teams::reset_clock))
        .route("/organiser/rejudge", get(rejudge::view::show).post(rejudge::start))
        .route("/organiser/rejudge/submissions/{id}", get(rejudge::view::why))
        .route("/organiser/rejudge/apply", post(rejudge::apply))
        .route("/organiser/rejudge/discard", post(rejudge::discard))
        .route("/organiser/stress", get(stress::show).post(stress::start))
        .route("/organiser/stress/add", post(stress::add_tests))
        .route("/organiser/reveal", get(reveal::show).post(reveal::next))
        .route("/organiser/unfreeze", post(reveal::everything))
}
