//! Tokens, join codes and passwords.

use anyhow::{Result, anyhow};
use argon2::password_hash::phc::PasswordHash;
use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use tokio::sync::Semaphore;

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes
}

pub fn token() -> String {
    URL_SAFE_NO_PAD.encode(random::<24>())
}

/// The same token whenever `parts` are the same. One of them must be a secret.
pub fn token_from(parts: &[&str]) -> String {
    let key = blake3::derive_key("Sprague session token", parts.join("\0").as_bytes());
    URL_SAFE_NO_PAD.encode(&key[..24])
}

/// What is stored of a token, so that a copy of the database signs nobody in.
pub fn token_hash(token: &str) -> String {
    blake3::hash(token.as_bytes()).to_string()
}

/// Forty bits that can be read off a wall: no `0`, `1`, `I` or `O`.
pub fn join_code() -> String {
    const LETTERS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
    let letters = random::<8>().map(|byte| char::from(LETTERS[usize::from(byte) % 32]));
    letters.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-")
}

/// Ignores case, spaces and dashes. Hashes compare in constant time.
pub fn same_code(a: &str, b: &str) -> bool {
    let hash = |code: &str| blake3::hash(code.replace([' ', '-'], "").to_uppercase().as_bytes());
    hash(a) == hash(b)
}

/// A hash takes 19 MiB and a core, so only a few are made at once.
static PERMITS: Semaphore = Semaphore::const_new(2);

async fn run_limited<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let permit = PERMITS.acquire().await?;
    Ok(tokio::task::spawn_blocking(move || (work(), permit).0).await?)
}

/// Argon2id, as a PHC string.
pub async fn hash_password(password: String) -> Result<String> {
    let hash = run_limited(move || Argon2::default().hash_password(password.as_bytes())).await?;
    Ok(hash.map_err(|error| anyhow!("cannot hash a password: {error}"))?.to_string())
}

pub async fn is_password(password: String, hash: String) -> Result<bool> {
    run_limited(move || {
        let verify = |hash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok();
        PasswordHash::new(&hash).is_ok_and(verify)
    })
    .await
}
