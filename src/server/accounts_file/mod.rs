//! Accounts from a spreadsheet's file, or from DOMjudge's `accounts.tsv`.

mod enrol;

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use sprague_base::diagnostic::Diagnostic;
use sprague_base::sheet::{Headings, Row, Sheet, SheetText};
use sprague_base::terminal::style::warn;
use sprague_contest::team_name;

use super::http::limits;
use super::sign_in::ORGANISER;

const EXAMPLE: &str = "username,password,name";
const USERNAME: Headings = &["username", "login", "user"];
const PASSWORD: Headings = &["password"];
const NAME: Headings = &["name", "team name", "display name", "full name", "team"];
const GROUP: Headings = &["group", "category"];
const TYPE: Headings = &["type"];
/// The types of account that compete. Each contest system has others of its own, for staff and tools.
const COMPETING: [&str; 5] = ["", "team", "contestant", "participant", "student"];

/// The teams of an accounts file.
pub struct AccountsFile {
    sheet: Sheet,
    teams: Vec<ListedTeam>,
}

struct ListedTeam {
    row: Row,
    login: String,
    name: String,
    password: String,
    group: Option<String>,
}

impl AccountsFile {
    /// Warns of each line and column that makes no account.
    pub fn read(path: &Path) -> Result<Self> {
        let text = SheetText::read(path)?;
        let first: Vec<_> = text.as_str().lines().next().unwrap_or("").split_whitespace().collect();
        let sheet = match first[..] {
            [kind, "1"] if ["accounts", "file_version"].contains(&&*kind.to_lowercase()) => {
                text.with_headings(&["type", "name", "username", "password"])
            }
            _ => text.under_header(&[USERNAME, PASSWORD, NAME, GROUP, TYPE], EXAMPLE)?,
        };
        Ok(Self { teams: teams(&sheet)?, sheet })
    }
}

fn teams(sheet: &Sheet) -> Result<Vec<ListedTeam>, Diagnostic> {
    let (username, password) = (sheet.needed(USERNAME, EXAMPLE)?, sheet.needed(PASSWORD, EXAMPLE)?);
    let (name, group, kind) = (sheet.column(NAME)?, sheet.column(GROUP)?, sheet.column(TYPE)?);
    let used = [Some(username), Some(password), name, group, kind];
    sheet.ignored(|column| used.contains(&Some(column))).iter().for_each(warn);

    let (mut teams, mut rows) = (Vec::new(), HashMap::new());
    for row in &sheet.rows {
        if !COMPETING.contains(&&*row.get(kind).to_lowercase()) {
            let (who, kind) = (row.get(username), row.get(kind));
            warn(sheet.warning(row, &format!("`{who}` is skipped: its type is {kind}, not team")));
            continue;
        }
        let tidy = |column: usize| {
            team_name::tidy(row.get(column)).map_err(|why| sheet.error(row, column, why))
        };
        let optional =
            |column: Option<usize>| column.filter(|&it| !row.get(it).is_empty()).map(tidy);
        if row.get(username).is_empty() {
            return Err(sheet.error(row, username, "this row has no username"));
        }
        let written = tidy(username)?;
        let login = written.to_lowercase();
        let taken = |help| {
            sheet.error(row, username, format!("the username `{written}` is taken")).help(help)
        };
        if row.get(password).is_empty() {
            return Err(sheet.error(row, password, format!("`{written}` has no password")));
        } else if login == ORGANISER {
            return Err(taken("the organiser signs in with it".into()));
        } else if let Some(first) = rows.insert(login.clone(), row) {
            return Err(taken(format!("line {} has it too", sheet.line(first))));
        } else if teams.len() == limits::TEAMS {
            return Err(sheet.error(
                row,
                0,
                format!("a contest has at most {} teams", limits::TEAMS),
            ));
        }
        teams.push(ListedTeam {
            row: row.clone(),
            login,
            name: optional(name).unwrap_or(Ok(written))?,
            password: row.get(password).into(),
            group: optional(group).transpose()?,
        });
    }
    if teams.is_empty() {
        warn(sheet.warning(&sheet.header, "no team is listed below this header"));
    }
    Ok(teams)
}
