//! The teams, and which of them and their submissions count.

use std::sync::Arc;

use sprague_contest::store::{Purpose, Submission};
use sprague_contest::team_name::TeamNames;

use super::{Audience, Snapshot, SubmissionState};
use crate::store::{Account, AccountRole, TeamStatus};

impl Snapshot {
    pub fn account_by_login(&self, login: &str) -> Option<&Arc<Account>> {
        self.accounts.values().find(|account| account.login == login)
    }

    /// The account whose name a reader could take `name` for.
    pub fn account_named_like(&self, name: &str) -> Option<&Arc<Account>> {
        self.accounts.get(self.names.like(name)?)
    }

    pub fn name_of(&self, account: i64) -> &str {
        self.accounts.get(&account).map_or("", |account| &account.name)
    }

    pub fn add_account(&mut self, account: Account) {
        Arc::make_mut(&mut self.names).insert(&account.name, account.id);
        self.accounts.insert(account.id, Arc::new(account));
    }

    pub fn edit_account(&mut self, id: i64, edit: impl FnOnce(&mut Account)) {
        let Some(account) = self.accounts.get_mut(&id) else { return };
        let name = account.name.clone();
        edit(Arc::make_mut(account));
        match account.extra_ms {
            0 => Arc::make_mut(&mut self.extended).remove(&id),
            _ => Arc::make_mut(&mut self.extended).insert(id),
        };
        if account.name != name {
            self.names = Arc::new(names_of(self.accounts.values()));
        }
    }

    pub fn teams_with_extra_time(&self) -> impl Iterator<Item = &Arc<Account>> {
        self.extended.iter().filter_map(|id| self.accounts.get(id))
    }

    /// Whatever their status.
    pub fn all_teams(&self) -> impl Iterator<Item = &Arc<Account>> {
        self.accounts.values().filter(|account| account.role == AccountRole::Team)
    }

    /// Those that are ranked.
    pub fn teams(&self) -> impl Iterator<Item = &Arc<Account>> {
        self.teams_for(Audience::Public)
    }

    pub fn teams_for(&self, audience: Audience) -> impl Iterator<Item = &Arc<Account>> {
        self.all_teams().filter(move |team| is_listed(team, audience))
    }

    /// Whether it is a team's, made in that team's time, and not a trial.
    pub fn is_scored(&self, submission: &Submission) -> bool {
        self.scoring_team(submission).is_some()
    }

    /// The scored submissions of the teams that are ranked.
    pub fn scored(&self) -> impl Iterator<Item = &SubmissionState> {
        self.scored_of_listed(Audience::Public)
    }

    /// The scored submissions that an audience may know of.
    pub fn scored_for(
        &self,
        audience: Audience,
        now: i64,
    ) -> impl Iterator<Item = &SubmissionState> {
        let has_problems = !self.problems_for(audience, now).is_empty();
        self.scored_of_listed(audience).filter(move |_| has_problems)
    }

    fn scored_of_listed(&self, audience: Audience) -> impl Iterator<Item = &SubmissionState> {
        self.all_submissions().filter(move |entry| {
            self.scoring_team(&entry.submission).is_some_and(|team| is_listed(team, audience))
        })
    }

    fn scoring_team(&self, submission: &Submission) -> Option<&Account> {
        let account = self.accounts.get(&submission.account_id)?;
        let is_scored = submission.purpose == Purpose::Score
            && account.role == AccountRole::Team
            && self.time_of(account)?.contains(&submission.submitted_at)
            && self.problem(&submission.problem).is_some();
        is_scored.then_some(account)
    }
}

fn is_listed(team: &Account, audience: Audience) -> bool {
    team.status == TeamStatus::Active || audience == Audience::Organiser
}

pub fn names_of<'a>(accounts: impl Iterator<Item = &'a Arc<Account>>) -> TeamNames<i64> {
    let mut names = TeamNames::default();
    accounts.for_each(|account| names.insert(&account.name, account.id));
    names
}
