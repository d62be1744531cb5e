//! The server-sent events that keep open pages current.

use std::convert::Infallible;
use std::time::Duration;

use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::{StreamExt, stream};

use super::http::{Reply, RequestContext};
use super::state::To;

/// Each event is a topic, and the milliseconds over which pages should spread their requests.
pub async fn events(context: RequestContext) -> Reply<impl IntoResponse> {
    let place = context.app.limits.stream(context.account_id())?;
    let listener = context.app.state.signals.listen(context.account.as_deref());
    let (is_organiser, app) = (context.is_organiser(), context.app);
    let signals = stream::unfold((listener, app, place), move |mut held| async move {
        let (listener, app, _) = &mut held;
        let (to, topic) = listener.next().await;
        let is_crowd = to == To::Everyone && !is_organiser;
        let spread = if is_crowd { 3 * app.state.signals.listeners() } else { 0 };
        Some((Event::default().data(format!("{} {spread}", topic.name())), held))
    });
    let opening = stream::iter([Event::default().retry(Duration::from_secs(2))]);
    let events = Sse::new(opening.chain(signals).map(Ok::<_, Infallible>));
    Ok(([("x-accel-buffering", "no")], events.keep_alive(KeepAlive::default())))
}
