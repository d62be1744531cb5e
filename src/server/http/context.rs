//! Who is asking, and the contest as it stood when they asked.

use std::net::{IpAddr, SocketAddr};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};
use sprague_contest::Viewer;
use sprague_contest::store::now;
use sprague_judge::language::Language;

use super::{Refusal, Reply, limits, secrets};
use crate::App;
use crate::state::{Audience, Bests, Phase, ServedProblem, Snapshot, SubmissionState};
use crate::store::{Account, AccountRole, TeamStatus};

/// What every route is given.
#[derive(Clone)]
pub struct RequestContext {
    pub app: Arc<App>,
    pub snapshot: Arc<Snapshot>,
    pub now: i64,
    pub account: Option<Arc<Account>>,
    /// The hash of the token that was shown, if any.
    pub session: String,
    pub address: IpAddr,
    /// Of a request that has an id, and so is carried out only once.
    pub(super) fingerprint: Option<String>,
    /// Whether a proxy says that the browser used HTTPS.
    pub secure: bool,
    bests: OnceLock<Bests>,
}

impl RequestContext {
    pub(super) fn new(app: Arc<App>, peer: SocketAddr, headers: &HeaderMap) -> Self {
        let header = |name| headers.get_all(name).iter().next_back()?.to_str().ok();
        let jar = CookieJar::from_headers(headers);
        let bearer = header(AUTHORIZATION.as_str()).and_then(|it| it.strip_prefix("Bearer "));
        let token = bearer.or_else(|| Some(jar.get(&cookie_name(&app))?.value()));
        let session = token.map(secrets::token_hash).unwrap_or_default();

        let (snapshot, now) = (app.state.snapshot(), now());
        let known = snapshot.sessions.get(&session).filter(|it| it.expires_at > now);
        let account = known.and_then(|it| snapshot.accounts.get(&it.account_id));
        // Its sessions are kept, so a team that is restored finds itself signed in.
        let account = account.filter(|account| account.status != TeamStatus::Removed).cloned();

        // Only a proxy on this machine is believed, and only for what it added itself.
        let forwarded = header("x-forwarded-for")
            .filter(|_| peer.ip().to_canonical().is_loopback())
            .and_then(|list| list.rsplit(',').next()?.trim().parse().ok());
        let (address, secure) =
            (forwarded.unwrap_or(peer.ip()), header("x-forwarded-proto") == Some("https"));
        let bests = OnceLock::new();
        Self { app, snapshot, now, account, session, address, fingerprint: None, secure, bests }
    }

    pub fn refreshed(self) -> Self {
        Self { snapshot: self.app.state.snapshot(), now: now(), bests: OnceLock::new(), ..self }
    }

    /// The same request, of a contest that is as `then`.
    pub fn supposing(&self, then: Snapshot) -> Self {
        Self { snapshot: Arc::new(then), bests: OnceLock::new(), ..self.clone() }
    }

    pub fn me(&self) -> Reply<&Arc<Account>> {
        self.account.as_ref().ok_or_else(|| Refusal::unknown("Please sign in first."))
    }

    pub fn account_id(&self) -> Option<i64> {
        self.account.as_ref().map(|account| account.id)
    }

    pub fn is_organiser(&self) -> bool {
        self.account.as_ref().is_some_and(|account| account.role == AccountRole::Organiser)
    }

    pub fn audience(&self) -> Audience {
        if self.is_organiser() { Audience::Organiser } else { Audience::Public }
    }

    /// Whose scoreboard and announcements the pages show.
    pub fn page_audience(&self) -> Audience {
        self.snapshot.audience_of(self.account.as_deref(), self.now)
    }

    /// Of all the attempts that this viewer may see: the scoreboard's, and its own.
    pub fn bests(&self) -> &Bests {
        self.bests.get_or_init(|| {
            let own = self.account_id().into_iter().flat_map(|me| self.snapshot.submissions_of(me));
            let own = own.filter(|entry| self.snapshot.is_scored(&entry.submission));
            Bests::seen_by(&self.snapshot, self.audience()).with(own)
        })
    }

    pub fn viewer_of(&self, entry: &SubmissionState) -> Viewer {
        match self.audience().viewer() {
            Viewer::Public if Some(entry.submission.account_id) == self.account_id() => {
                Viewer::Contestant
            }
            viewer => viewer,
        }
    }

    /// By the team's own clock, if it has one.
    pub fn phase(&self) -> Phase {
        self.snapshot.phase_for(self.account.as_deref(), self.now)
    }

    /// The team's own if it has started its clock, and else the contest's.
    pub fn start_and_end(&self) -> Option<Range<i64>> {
        let own = self.account.as_ref().and_then(|account| self.snapshot.time_of(account));
        own.or_else(|| Some(self.snapshot.served.start_at?..self.snapshot.end_at()?))
    }

    /// None before the start, but for the organiser.
    pub fn problems(&self) -> &[Arc<ServedProblem>] {
        let audience = if self.is_organiser() { Audience::Organiser } else { self.page_audience() };
        self.snapshot.problems_for(audience, self.now)
    }

    pub fn problem(&self, id: &str) -> Reply<&Arc<ServedProblem>> {
        self.problems().iter().find(|problem| problem.id == id).ok_or_else(Refusal::not_found)
    }

    pub fn languages_for(&self, problem: &ServedProblem) -> impl Iterator<Item = &Language> {
        let is_taken = |it: &&Language| problem.allows(&it.id) && self.snapshot.is_on_offer(&it.id);
        self.app.languages().iter().filter(is_taken).collect::<Vec<_>>().into_iter()
    }

    /// One's own submission, or for the organiser anyone's.
    pub fn submission(&self, id: i64) -> Reply<&Arc<SubmissionState>> {
        let is_allowed = |entry: &&Arc<SubmissionState>| self.viewer_of(entry).sees_details();
        self.snapshot.submissions.get(&id).filter(is_allowed).ok_or_else(Refusal::not_found)
    }

    /// The cookie that holds `token`. An empty token removes it.
    pub fn cookie(&self, token: String) -> CookieJar {
        let age = if token.is_empty() { Default::default() } else { limits::SESSION };
        let cookie = Cookie::build((cookie_name(&self.app), token))
            .path("/")
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(self.secure)
            .max_age(age.try_into().unwrap_or_default());
        CookieJar::new().add(cookie)
    }
}

/// Cookies ignore ports, so two contests on one machine need two names.
fn cookie_name(app: &App) -> String {
    format!("sprague-{}", app.state.contest.id)
}

impl<S: Sync> FromRequestParts<S> for RequestContext {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Self> {
        parts.extensions.get().cloned().ok_or_else(Refusal::not_found)
    }
}
