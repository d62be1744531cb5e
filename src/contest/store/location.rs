//! Where a database is.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result};
use sqlx::postgres::PgConnectOptions;

/// Where the user's own records are kept.
pub fn data_folder() -> Result<PathBuf> {
    Ok(dirs::data_dir().context("set XDG_DATA_HOME or HOME")?.join("sprague"))
}

/// An SQLite file or a PostgreSQL server.
#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    /// The URL, which may hold a password.
    Postgres(String),
}

impl Location {
    /// The file for the contest `id`, which is read from `file`. Two contests of one name, in two
    /// folders, are two contests.
    pub fn of_contest(file: &Path, id: &str) -> Result<Self> {
        let file = file.canonicalize()?;
        let folder = if file.is_dir() { &file } else { file.parent().unwrap_or(&file) };
        let place = blake3::hash(folder.as_os_str().as_encoded_bytes()).to_hex();
        Ok(Self::Sqlite(data_folder()?.join(format!("contests/{id}-{}.db", &place[..8]))))
    }

    /// False for an SQLite file that is not there, which opening it would create.
    pub fn may_exist(&self) -> bool {
        !matches!(self, Self::Sqlite(path) if !path.exists())
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        let Self::Sqlite(path) = self else { return Vec::new() };
        let with = |suffix: &str| {
            let mut name = path.clone().into_os_string();
            name.push(suffix);
            PathBuf::from(name)
        };
        ["", "-wal", "-shm"].map(with).into()
    }

    pub(super) fn url(&self) -> Result<String> {
        match self {
            Self::Sqlite(path) => sqlite_url(path),
            Self::Postgres(url) => Ok(url.clone()),
        }
    }
}

fn sqlite_url(path: &Path) -> Result<String> {
    let escaped = |&byte: &u8| match byte {
        b'/' => "/".to_owned(),
        _ => format!("%{byte:02X}"),
    };
    let path = std::path::absolute(path)?;
    let path: String = path.as_os_str().as_encoded_bytes().iter().map(escaped).collect();
    Ok(format!("sqlite://{path}"))
}

impl FromStr for Location {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once("://") {
            Some(("postgres" | "postgresql", _)) => Ok(Self::Postgres(text.to_owned())),
            Some(("sqlite", path)) => Ok(Self::Sqlite(path.into())),
            Some(_) => Err("give a postgres:// URL, or the path of an SQLite file".to_owned()),
            None => Ok(Self::Sqlite(text.strip_prefix("sqlite:").unwrap_or(text).into())),
        }
    }
}

/// Never shows the password.
impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(out),
            Self::Postgres(url) => match url.parse::<PgConnectOptions>() {
                Ok(url) => {
                    let name = url.get_database().unwrap_or_default();
                    write!(out, "postgres://{}:{}/{name}", url.get_host(), url.get_port())
                }
                Err(_) => out.write_str("postgres://…"),
            },
        }
    }
}
