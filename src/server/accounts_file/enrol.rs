//! Brings a contest's accounts in line with its file. What the file left alone since the last start
//! stays as the organiser or the team has set it.

use std::collections::HashMap;

use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};
use sprague_base::terminal::style::warn;
use sprague_contest::team_name::TeamNames;

use super::{AccountsFile, ListedTeam, NAME};
use crate::http::secrets::{hash_password, is_password};
use crate::store::{Account, AccountRole, ServedContest, ServerStore, TeamStatus};

/// As the listed password of a team that was removed because its row was.
const DELETED: &str = "deleted";
const HASHES_AT_ONCE: usize = 2;

impl AccountsFile {
    /// Changes `served`, for the caller to save.
    pub async fn enrol(&self, store: &ServerStore, served: &mut ServedContest) -> Result<()> {
        let accounts = store.accounts(served.id).await?;
        let new = self.new_teams(&accounts)?;
        // One hash for the whole file spares a restart one for each team.
        let all = serde_json::to_string(&Vec::from_iter(
            self.teams.iter().map(|it| [&it.login, &it.password]),
        ))?;
        let is_unchanged = match served.settings.accounts_hash.clone() {
            Some(hash) => is_password(all.clone(), hash).await?,
            None => {
                if served.settings.join_code.take().is_some() {
                    warn(
                        "joining by code is now closed, as there are accounts: open it on the Control page",
                    );
                }
                false
            }
        };
        let listed: HashMap<&str, _> = self.teams.iter().map(|it| (&*it.login, it)).collect();
        let began = store.teams_that_began(served.id).await?;
        let update = async |account: &Account| match listed.get(&*account.login) {
            Some(team) => self.update(account, team, is_unchanged, store).await,
            None => self.unlist(account, began.contains(&account.id), is_unchanged, store).await,
        };
        let teams = accounts.iter().filter(|account| account.role == AccountRole::Team);
        stream::iter(teams).map(update).buffered(HASHES_AT_ONCE).try_collect::<()>().await?;

        let mut new = stream::iter(new).map(ListedTeam::account).buffered(HASHES_AT_ONCE);
        while let Some(account) = new.try_next().await? {
            store.add_account(served.id, &account).await?;
        }
        if !is_unchanged {
            served.settings.accounts_hash = Some(hash_password(all).await?);
        }
        Ok(())
    }

    /// Those that have no account yet. It is an error if one's name looks like another's.
    fn new_teams(&self, accounts: &[Account]) -> Result<Vec<&ListedTeam>> {
        let mut known: HashMap<&str, &str> =
            accounts.iter().map(|it| (&*it.login, &*it.name)).collect();
        let (mut names, mut new) = (TeamNames::default(), Vec::new());
        accounts.iter().for_each(|account| names.insert(&account.name, &*account.login));
        for team @ ListedTeam { row, login, name, .. } in &self.teams {
            if known.contains_key(&**login) {
                continue;
            } else if let Some(other) = names.like(name) {
                let message =
                    format!("`{name}` looks like `{}`, the name of `{other}`", known[other]);
                let error = self.sheet.error(row, self.sheet.column(NAME)?.unwrap_or(0), message);
                return Err(error.help("give each team a name of its own").into());
            }
            names.insert(name, login);
            known.insert(login, name);
            new.push(team);
        }
        Ok(new)
    }

    async fn update(
        &self,
        account: &Account,
        team: &ListedTeam,
        is_unchanged: bool,
        store: &ServerStore,
    ) -> Result<()> {
        let Account { id, login, name, .. } = account;
        let tell = |what: &str| warn(self.sheet.warning(&team.row, &format!("`{login}` {what}")));
        let Some(in_force) = &account.password_hash else {
            tell("is skipped: a team has joined under that name");
            return Ok(());
        };
        if *name != team.name {
            tell(&format!("keeps the name `{name}`: change it on the Teams page"));
        }
        if let Some(group) = team.group.as_ref().filter(|_| team.group != account.group) {
            store.set_group(*id, group).await?;
        }
        let last = account.listed_password.as_ref();
        if is_unchanged {
            return Ok(());
        } else if is_password(team.password.clone(), last.unwrap_or(in_force).clone()).await? {
            return if last.is_none() {
                store.set_listed_password(*id, in_force).await
            } else {
                Ok(())
            };
        }
        let hash = hash_password(team.password.clone()).await?;
        match last.map(String::as_str) {
            None => {
                tell("keeps a password that differs from this one: change it on the Teams page")
            }
            Some(last) => {
                if last == DELETED && account.status == TeamStatus::Removed {
                    store.set_status(*id, TeamStatus::Active).await?;
                    tell("is restored");
                } else {
                    tell("now has this password, and is signed out");
                }
                store.set_password(*id, &hash, "").await?;
            }
        }
        store.set_listed_password(*id, &hash).await
    }

    /// A team that has something at stake is only ever removed by the organiser.
    async fn unlist(
        &self,
        account: &Account,
        has_begun: bool,
        is_unchanged: bool,
        store: &ServerStore,
    ) -> Result<()> {
        let (login, file) = (&account.login, self.sheet.path().display());
        if account.status == TeamStatus::Removed || is_unchanged {
            return Ok(());
        }
        if has_begun || account.listed_password.as_ref().is_none_or(|hash| hash == DELETED) {
            warn(format!(
                "`{login}` is not in {file}, but stays until you remove it on the Teams page"
            ));
            return Ok(());
        }
        warn(format!(
            "`{login}` is no longer in {file}, and is removed: the Teams page can restore it"
        ));
        store.set_status(account.id, TeamStatus::Removed).await?;
        store.set_listed_password(account.id, DELETED).await
    }
}

impl ListedTeam {
    async fn account(&self) -> Result<Account> {
        let hash = Some(hash_password(self.password.clone()).await?);
        Ok(Account {
            password_hash: hash.clone(),
            listed_password: hash,
            group: self.group.clone(),
            ..Account::new(AccountRole::Team, self.login.clone(), self.name.clone())
        })
    }
}
