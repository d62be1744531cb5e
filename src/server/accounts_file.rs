//! Accounts from a spreadsheet's file, or from DOMjudge's `accounts.tsv`.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use futures_util::{StreamExt, stream};
use sprague_base::diagnostic::Diagnostic;
use sprague_base::sheet::{Headings, Row, Sheet, SheetText};
use sprague_base::terminal::style::warn;
use sprague_contest::team_name::{self, TeamNames};

use super::http::{limits, secrets};
use super::sign_in::ORGANISER;
use crate::store::{Account, AccountRole, ServerStore};

const EXAMPLE: &str = "username,password,name";
const USERNAME: Headings = &["username", "login", "user"];
const PASSWORD: Headings = &["password"];
const NAME: Headings = &["name", "team name", "display name", "full name", "team"];
const GROUP: Headings = &["group", "category"];
const TYPE: Headings = &["type"];
/// The types of account in CLICS and DOMjudge that do not compete.
const STAFF: [&str; 6] = ["judge", "jury", "admin", "analyst", "staff", "balloon"];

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

    /// Adds the accounts that the contest lacks. Those that it has take only their groups.
    pub(super) async fn enrol(mut self, store: &ServerStore, contest: i64) -> Result<()> {
        let (mut known, mut names) = (HashMap::new(), TeamNames::default());
        let listed: HashMap<&str, &ListedTeam> =
            self.teams.iter().map(|it| (&*it.login, it)).collect();
        for account in store.accounts(contest).await? {
            if let Some(team) = listed.get(&*account.login) {
                self.update(&account, team, store).await?;
            }
            names.insert(&account.name, account.login.clone());
            known.insert(account.login, account.name);
        }
        self.teams.retain(|team| !known.contains_key(&team.login));
        for ListedTeam { row, login, name, .. } in &self.teams {
            if let Some(other) = names.like(name) {
                let message =
                    format!("`{name}` looks like `{}`, the name of `{other}`", known[other]);
                let error = self.sheet.error(row, self.sheet.column(NAME)?.unwrap_or(0), message);
                return Err(error.help("give each team a name of its own").into());
            }
            names.insert(name, login.clone());
            known.insert(login.clone(), name.clone());
        }
        let mut accounts = stream::iter(self.teams)
            .map(|ListedTeam { login, name, password, group, .. }| async {
                let password_hash = Some(secrets::hash_password(password).await?);
                anyhow::Ok(Account {
                    password_hash,
                    group,
                    ..Account::new(AccountRole::Team, login, name)
                })
            })
            .buffered(2);
        while let Some(account) = accounts.next().await {
            store.add_account(contest, &account?).await?;
        }
        Ok(())
    }

    /// The organiser may have changed a name or a password since, so the file does not.
    async fn update(
        &self,
        account: &Account,
        team: &ListedTeam,
        store: &ServerStore,
    ) -> Result<()> {
        let Account { login, name, .. } = account;
        let skip = |why: String| warn(self.sheet.warning(&team.row, &why));
        if account.password_hash.is_none() {
            skip(format!("`{login}` is skipped: a team has joined under that name"));
            return Ok(());
        } else if *name != team.name {
            skip(format!("`{login}` keeps the name `{name}`: change it on the Teams page"));
        }
        match team.group.as_ref().filter(|_| team.group != account.group) {
            Some(group) => store.set_group(account.id, group).await,
            None => Ok(()),
        }
    }
}

fn teams(sheet: &Sheet) -> Result<Vec<ListedTeam>, Diagnostic> {
    let (username, password) = (sheet.needed(USERNAME, EXAMPLE)?, sheet.needed(PASSWORD, EXAMPLE)?);
    let (name, group, kind) = (sheet.column(NAME)?, sheet.column(GROUP)?, sheet.column(TYPE)?);
    let used = [Some(username), Some(password), name, group, kind];
    sheet.ignored(|column| used.contains(&Some(column))).iter().for_each(warn);

    let (mut teams, mut rows) = (Vec::new(), HashMap::new());
    for row in &sheet.rows {
        if STAFF.contains(&&*row.get(kind).to_lowercase()) {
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
