//! The ways in: the join code, a password, and the organiser's one-time link.

use std::sync::Arc;

use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sprague_contest::team_name;

use super::http::{Refusal, Reply, RequestContext, ensure_that, limits, secrets};
use super::state::{Audience, Change, Snapshot, lock};
use crate::store::{Account, AccountRole, Session, TeamStatus};

pub const ORGANISER: &str = "organiser";

/// Counts an attempt, and gives the name tidied.
fn attempt(context: &RequestContext, name: &str) -> Reply<String> {
    let name = team_name::tidy(name).map_err(Refusal::invalid)?;
    context.app.limits.sign_ins_by_name.spend((context.address, name.to_lowercase()))?;
    context.app.limits.sign_ins_by_address.spend(context.address)?;
    Ok(name)
}

/// Joining and the link work only once, and a token is never stored. So theirs is made from the
/// request's id, and a repeat of the request can be given it again.
fn token_for(context: &RequestContext, request_id: Option<&str>, asked: &str) -> Reply<String> {
    let Some(id) = request_id else { return Ok(secrets::token()) };
    if id.len() < limits::LEAST_ID_BYTES {
        let least = limits::LEAST_ID_BYTES;
        return Err(Refusal::invalid(format!("Give a random id of at least {least} characters.")));
    }
    Ok(secrets::token_from(&[id, &context.snapshot.served.id.to_string(), asked]))
}

fn has_session(snapshot: &Snapshot, token: &str) -> bool {
    let session = snapshot.sessions.get(&secrets::token_hash(token));
    let account = session.and_then(|session| snapshot.accounts.get(&session.account_id));
    account.is_some_and(|account| account.status != TeamStatus::Removed)
}

/// Makes a team, and gives its session's token.
pub async fn join(
    context: &RequestContext,
    name: &str,
    code: &str,
    request_id: Option<&str>,
) -> Reply<String> {
    let name = attempt(context, name)?;
    let state = &context.app.state;
    let token = token_for(context, request_id, &name.to_lowercase())?;
    let mut change = state.change().await;
    if has_session(&change, &token) {
        return Ok(token);
    }
    match change.served.settings.join_code.as_ref().filter(|_| !change.is_final()) {
        None => return Err(Refusal::forbidden("Joining is closed. Ask the organiser.")),
        Some(ours) if secrets::same_code(ours, code) => {}
        Some(_) => return Err(Refusal::forbidden("That is not the join code.")),
    }
    let login = name.to_lowercase();
    ensure_that(
        change.account_by_login(&login).or(change.account_named_like(&name)).is_none(),
        "That name is taken, or looks like one that is. If it is yours, sign in with your password, or ask the organiser to set one.",
    )?;
    ensure_that(change.all_teams().count() < limits::TEAMS, "The contest is full.")?;

    let mut account = Account::new(AccountRole::Team, login, name);
    let mut session = session(context, 0, &token);
    state.store.add_signed_in(change.served.id, &mut account, &mut session).await?;
    change.apply(|snapshot| {
        snapshot.add_account(account);
        Arc::make_mut(&mut snapshot.sessions).insert(session.token_hash.clone(), session);
        snapshot.revise(Audience::Public);
    });
    Ok(token)
}

pub async fn sign_in(context: &RequestContext, name: &str, password: &str) -> Reply<String> {
    let (account, token) = (by_password(context, name, password).await?, secrets::token());
    let mut change = context.app.state.change().await;
    open_session(context, &mut change, account.id, &token).await?;
    Ok(token)
}

/// Names are on the scoreboard, so there is no need to hide which of them exist.
async fn by_password(context: &RequestContext, name: &str, password: &str) -> Reply<Arc<Account>> {
    let name = attempt(context, name)?;
    let (snapshot, login) = (&context.snapshot, name.to_lowercase());
    // One team's name may be another's username.
    let named = snapshot
        .account_named_like(&name)
        .filter(|it| it.login != login && it.name.to_lowercase() == login);
    for account in snapshot.account_by_login(&login).into_iter().chain(named) {
        if let Some(hash) = account.password_hash.clone()
            && secrets::is_password(password.to_owned(), hash).await?
        {
            if account.status == TeamStatus::Removed {
                return Err(Refusal::forbidden("The organiser has removed this team."));
            }
            return Ok(account.clone());
        }
    }
    Err(Refusal::unknown("That name and password do not match."))
}

/// `None` if the request has no such credentials.
pub async fn by_basic_auth(
    context: &RequestContext,
    headers: &HeaderMap,
) -> Reply<Option<Arc<Account>>> {
    let header = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok());
    let Some(encoded) = header.and_then(|value| value.strip_prefix("Basic ")) else {
        return Ok(None);
    };
    // Tools send the password with every request. It is checked once, until it changes.
    let key = blake3::hash(encoded.as_bytes());
    let checked = lock(&context.app.checked_passwords).get(&key).cloned();
    let stands =
        |then: &Arc<Account>| {
            context.snapshot.accounts.get(&then.id).is_some_and(|now| {
                now.password_hash == then.password_hash && now.status == then.status
            })
        };
    if let Some(account) = checked.filter(stands) {
        return Ok(Some(account));
    }
    let decoded = STANDARD.decode(encoded).unwrap_or_default();
    let decoded = String::from_utf8_lossy(&decoded);
    let (name, password) =
        decoded.split_once(':').ok_or(Refusal::unknown("Give name:password."))?;
    let account = by_password(context, name, password).await?;
    let mut checked = lock(&context.app.checked_passwords);
    checked.retain(|_, other| other.id != account.id);
    checked.insert(key, account.clone());
    Ok(Some(account))
}

pub async fn by_link(
    context: &RequestContext,
    key: &str,
    request_id: Option<&str>,
) -> Reply<String> {
    context.app.limits.sign_ins_by_address.spend(context.address)?;
    let organiser = context.snapshot.account_by_login(ORGANISER).ok_or_else(Refusal::not_found)?;
    let token = token_for(context, request_id, key)?;
    let mut change = context.app.state.change().await;
    if has_session(&change, &token) {
        return Ok(token);
    }
    if *lock(&context.app.link) != Some(blake3::hash(key.as_bytes())) {
        let spent = "This link is wrong or has been used. Restarting the server prints a new one.";
        return Err(Refusal::forbidden(spent));
    }
    open_session(context, &mut change, organiser.id, &token).await?;
    *lock(&context.app.link) = None;
    Ok(token)
}

fn session(context: &RequestContext, account_id: i64, token: &str) -> Session {
    let expires_at = context.now + limits::SESSION.as_millis() as i64;
    Session { token_hash: secrets::token_hash(token), account_id, expires_at }
}

async fn open_session(
    context: &RequestContext,
    change: &mut Change<'_>,
    account: i64,
    token: &str,
) -> Reply<()> {
    let session = session(context, account, token);
    context.app.state.store.add_session(&session).await?;
    change.apply(|it| Arc::make_mut(&mut it.sessions).insert(session.token_hash.clone(), session));
    Ok(())
}

pub async fn sign_out(context: &RequestContext) -> Reply<()> {
    let mut change = context.app.state.change().await;
    context.app.state.store.end_session(&context.session).await?;
    change.apply(|snapshot| Arc::make_mut(&mut snapshot.sessions).remove(&context.session));
    Ok(())
}

pub fn ensure_fit_password(password: &str) -> Reply<()> {
    if !limits::PASSWORD_CHARS.contains(&password.chars().count()) {
        let (least, most) = limits::PASSWORD_CHARS.into_inner();
        return Err(Refusal::invalid(format!("A password has from {least} to {most} characters.")));
    }
    Ok(())
}

/// Signs the account out everywhere but in this request.
pub async fn set_password(context: &RequestContext, account: i64, password: String) -> Reply<()> {
    ensure_fit_password(&password)?;
    let hash = secrets::hash_password(password).await?;
    let mut change = context.app.state.change().await;
    context.app.state.store.set_password(account, &hash, &context.session).await?;
    change.apply(|snapshot| {
        let stays = |it: &Session| it.account_id != account || it.token_hash == context.session;
        Arc::make_mut(&mut snapshot.sessions).retain(|_, session| stays(session));
        if let Some(account) = snapshot.accounts.get_mut(&account) {
            Arc::make_mut(account).password_hash = Some(hash);
        }
    });
    Ok(())
}
