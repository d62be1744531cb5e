//! The limits that `docs/server-reference.md` states.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::StatusCode;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use sprague_base::units::Size;

use super::{Refusal, Reply};
use crate::state::lock;

pub const SOURCE: Size = Size::kib(256);
pub const INPUT: Size = Size::kib(256);
pub const BODY: Size = Size::mib(1);
pub const OUTPUTS: Size = sprague_contest::outputs::MAX_SIZE;
/// Of a request that may hold outputs, which a terminal sends in base64.
pub const OUTPUTS_BODY: Size = Size(OUTPUTS.0 / 3 * 4 + BODY.0);
const UPLOADS_OF_ACCOUNT: usize = 4;
/// Of a request from someone who is not signed in.
pub const STRANGERS_BODY: Size = Size::kib(16);
/// Also how long a connection may stay idle between requests.
pub const HEADER_TIME: Duration = Duration::from_secs(30);
pub const BODY_TIME: Duration = Duration::from_secs(60);
pub const WAITING_SUBMISSIONS: usize = 5;
pub const TEAMS: usize = 10_000;
pub const NAME_CHARS: usize = sprague_contest::team_name::MAX_CHARS;
pub const PASSWORD_CHARS: std::ops::RangeInclusive<usize> = 8..=200;
/// Of the id of a request to join, from which the session's token is made.
pub const LEAST_ID_BYTES: usize = 16;
pub const TEXT_CHARS: usize = 2000;
pub const SESSION: Duration = Duration::from_secs(14 * 24 * 3600);
const STREAMS_OF_ACCOUNT: usize = 20;
const STREAMS_OF_STRANGERS: usize = 1000;

pub struct RateLimits {
    /// A whole room may share one address.
    pub sign_ins_by_address: Rate<IpAddr>,
    /// By address too, or anyone could lock a rival out.
    pub sign_ins_by_name: Rate<(IpAddr, String)>,
    pub submissions: Rate<i64>,
    /// Questions, changes of password and searches for failing inputs.
    pub writes: Rate<i64>,
    /// On a game's page.
    pub moves: Rate<i64>,
    streams: Places,
    uploads: Places,
}

impl RateLimits {
    pub fn new() -> Self {
        Self {
            sign_ins_by_address: Rate::per_minute(300, "attempts to sign in from your address"),
            sign_ins_by_name: Rate::per_minute(10, "attempts to sign in"),
            submissions: Rate::per_minute(20, "submissions"),
            writes: Rate::per_minute(10, "requests"),
            moves: Rate::per_minute(120, "moves"),
            streams: Places::default(),
            uploads: Places::default(),
        }
    }

    /// A place for a response that stays open, held until it is dropped.
    pub fn stream(&self, account: Option<i64>) -> Reply<Place> {
        let most = if account.is_some() { STREAMS_OF_ACCOUNT } else { STREAMS_OF_STRANGERS };
        self.streams.take(account, most, "Too many pages are open.")
    }

    /// A place for a request that may be as large as [`OUTPUTS_BODY`].
    pub fn upload(&self, account: Option<i64>) -> Reply<Place> {
        self.uploads.take(account, UPLOADS_OF_ACCOUNT, "Wait until your other uploads are done.")
    }
}

/// How many each account holds.
#[derive(Clone, Default)]
struct Places(Arc<Mutex<HashMap<Option<i64>, usize>>>);

impl Places {
    fn take(&self, account: Option<i64>, most: usize, refusal: &str) -> Reply<Place> {
        let mut places = lock(&self.0);
        let held = places.entry(account).or_default();
        if *held >= most {
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, refusal));
        }
        *held += 1;
        Ok(Place { places: self.clone(), account })
    }
}

pub struct Place {
    places: Places,
    account: Option<i64>,
}

impl Drop for Place {
    fn drop(&mut self) {
        lock(&self.places.0).entry(self.account).and_modify(|held| *held -= 1);
    }
}

pub struct Rate<K: Hash + Eq + Clone> {
    limiter: DefaultKeyedRateLimiter<K>,
    count: u32,
    what: &'static str,
}

impl<K: Hash + Eq + Clone> Rate<K> {
    fn per_minute(count: u32, what: &'static str) -> Self {
        let quota = Quota::per_minute(NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN));
        Self { limiter: RateLimiter::keyed(quota), count, what }
    }

    pub fn spend(&self, key: K) -> Reply<()> {
        if self.limiter.len() > 20_000 {
            self.limiter.retain_recent();
        }
        self.limiter.check_key(&key).map_err(|later| {
            let wait = later.wait_time_from(self.limiter.clock().now()).as_secs() + 1;
            let Self { count, what, .. } = self;
            let message =
                format!("Too many {what}: the limit is {count} a minute. Try again in {wait} s.");
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, message)
        })
    }
}
