//! Holds an action to the state of the contest that its preview was made from.

use axum::response::Redirect;
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::json;
use sprague_contest::store::now;

use crate::http::RequestContext;
use crate::pages::parts::escaped;
use crate::state::Snapshot;

/// In the address of an action, and of the fresh preview that a stale one leads back to.
#[derive(Deserialize)]
pub struct Previewed {
    /// Without one, as from a program, the action is taken as the contest stands.
    previewed: Option<String>,
}

/// Of all that decides what an action does. Submissions are left out, or a busy contest could
/// never be changed.
fn fingerprint(snapshot: &Snapshot, now: i64) -> String {
    let extra: Vec<_> = snapshot.teams_with_extra_time().map(|it| (it.id, it.extra_ms)).collect();
    let state = json!([
        snapshot.served.clock(),
        snapshot.served.settings.undo,
        snapshot.terms(),
        snapshot.proposal.as_ref().map(|it| &it.terms),
        snapshot.rejudge.as_ref().map(|it| it.round),
        snapshot.phase(now) as u8,
        snapshot.is_frozen(now),
        extra,
    ]);
    blake3::hash(state.to_string().as_bytes()).to_hex()[..16].to_owned()
}

fn marked(address: &str, fingerprint: &str) -> String {
    let separator = if address.contains('?') { '&' } else { '?' };
    format!("{address}{separator}previewed={fingerprint}")
}

/// `address`, for use from a preview of `snapshot`.
pub fn as_previewed(address: &str, snapshot: &Snapshot, now: i64) -> String {
    marked(address, &fingerprint(snapshot, now))
}

impl Previewed {
    fn stale(&self, snapshot: &Snapshot, now: i64) -> Option<&str> {
        self.previewed.as_deref().filter(|seen| *seen != fingerprint(snapshot, now))
    }

    /// The way back to `page`, if the contest has changed since that was shown.
    pub fn again(&self, snapshot: &Snapshot, page: &str) -> Option<Redirect> {
        Some(Redirect::to(&marked(page, &escaped(self.stale(snapshot, now())?))))
    }

    pub fn notice(&self, context: &RequestContext) -> Markup {
        html! {
            @if self.stale(&context.snapshot, context.now).is_some() {
                p #stale .notice.bad { "Nothing was done, as the contest had changed since you looked. Here is how it stands now." }
            }
        }
    }
}
