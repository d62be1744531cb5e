//! Accounts from a CSV file.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use futures_util::{StreamExt, stream};

use super::http::{limits, secrets};
use super::sign_in::ORGANISER;
use crate::base::diagnostic::{Diagnostic, Document};
use crate::contest::store::{Account, Role, Store};
use crate::contest::team_name;

const HEADER: &str = "start the file with the line `username,password,name`";

/// The teams of an accounts file.
pub struct Roster(Vec<Row>);

struct Row {
    login: String,
    name: String,
    password: String,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::parse(&Document::read(path)?)?)
    }

    fn parse(document: &Document) -> Result<Self, Diagnostic> {
        let mut builder = csv::ReaderBuilder::new();
        let mut reader =
            builder.trim(csv::Trim::All).flexible(true).from_reader(document.text.as_bytes());
        let header = reader.headers().cloned().unwrap_or_default();
        let column = |name: &str| header.iter().position(|it| it.eq_ignore_ascii_case(name));
        let needed = |name| {
            let missing = || document.error_at(1, 1, format!("no column is named `{name}`"));
            column(name).ok_or_else(|| missing().help(HEADER))
        };
        let (username, password, name) = (needed("username")?, needed("password")?, column("name"));

        let (mut rows, mut logins) = (Vec::new(), HashSet::from([ORGANISER.to_owned()]));
        for record in reader.records() {
            let record = record.map_err(|error| document.error_at(1, 1, error.to_string()))?;
            if record.iter().all(str::is_empty) {
                continue;
            }
            // The reader's position is before any blank lines that it skipped.
            let from = record.position().map_or(0, |position| position.byte() as usize);
            let start = document.text.len() - document.text[from..].trim_start().len();
            let error = |message: String| document.error_at_offset(start, message);
            let field = |column: usize| record.get(column).unwrap_or_default();

            let username = team_name::tidy(field(username)).map_err(error)?;
            let shown = name.map(field).filter(|name| !name.is_empty()).unwrap_or(&username);
            let name = team_name::tidy(shown).map_err(error)?;
            let (login, password) = (username.to_lowercase(), field(password).to_owned());
            if record.iter().skip(header.len()).any(|extra| !extra.is_empty()) {
                let help = "put double quotes around a value that has a comma";
                return Err(error("this row has more values than the header".into()).help(help));
            } else if password.is_empty() {
                return Err(error(format!("`{username}` has no password")));
            } else if !logins.insert(login.clone()) {
                return Err(error(format!("the username `{username}` is taken")));
            } else if rows.len() == limits::TEAMS {
                return Err(error(format!("a contest has at most {} teams", limits::TEAMS)));
            }
            rows.push(Row { login, name, password });
        }
        Ok(Self(rows))
    }

    /// Adds the accounts that the contest lacks. Those that it has stay as they are.
    pub(super) async fn enrol(self, store: &Store, contest: i64) -> Result<()> {
        let known: HashSet<_> =
            store.accounts(contest).await?.into_iter().map(|it| it.login).collect();
        let new = self.0.into_iter().filter(|row| !known.contains(&row.login));
        let mut accounts = stream::iter(new)
            .map(|Row { login, name, password }| async {
                let password_hash = Some(secrets::hash_password(password).await?);
                anyhow::Ok(Account { password_hash, ..Account::new(Role::Team, login, name) })
            })
            .buffered(2);
        while let Some(account) = accounts.next().await {
            store.add_account(contest, &account?).await?;
        }
        Ok(())
    }
}
