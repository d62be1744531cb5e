//! Taking a contest up where its database left it, whatever has become of its files since.

use anyhow::Result;
use sprague_base::terminal::style::warn;
use sprague_contest::Contest;
use sprague_contest::store::now;

use super::http::secrets;
use super::sign_in::ORGANISER;
use super::state::{Differences, Edition, Snapshot};
use crate::store::{Account, AccountRole, ServedContest, ServedSettings, ServerStore};

/// Whether only the organiser may change its terms, since teams have something at stake.
pub async fn keeps_its_terms(stored: Option<&ServedContest>, store: &ServerStore) -> Result<bool> {
    let Some(served) = stored else { return Ok(false) };
    let has_started = served.start_at.is_some_and(|start| start <= now());
    Ok(served.settings.finalised_at.is_some()
        || has_started && !store.teams_that_began(served.id).await?.is_empty())
}

/// Creates the contest or puts `edition` in force, and gives the contest as it is stored.
pub async fn resume(
    contest: &Contest,
    stored: Option<ServedContest>,
    edition: Option<&Edition>,
    with_code: bool,
    store: &ServerStore,
) -> Result<ServedContest> {
    let join_code = with_code.then(secrets::join_code);
    let settings = ServedSettings { join_code, ..ServedSettings::default() };
    let mut served = stored.unwrap_or(ServedContest { settings, ..ServedContest::default() });
    if let Some(edition) = edition {
        served = served.under(&edition.terms);
    }
    served.name.clone_from(&contest.name);
    served.id = store.save_served(&contest.id, &served).await?;
    if !store
        .accounts(served.id)
        .await?
        .iter()
        .any(|account| account.role == AccountRole::Organiser)
    {
        let organiser = Account::new(AccountRole::Organiser, ORGANISER.into(), "Organiser".into());
        store.add_account(served.id, &organiser).await?;
    }
    Ok(served)
}

/// Says what in the files is not in force, and why.
pub fn warn_of_proposal(contest: &Contest, snapshot: &Snapshot) {
    let Some(proposal) = &snapshot.proposal else { return };
    let mut text = format!("{} or its problems have changed, ", contest.path.display());
    text += match snapshot.is_final() {
        true => "but the results are final, so the contest stays as it was",
        false => "and the contest stays as it was until you accept that on the Control page",
    };
    for it in Differences::between(snapshot, &snapshot.under(proposal, now())).0 {
        text += &format!("\n  {}: {} → {}", it.subject, it.now, it.then);
    }
    warn(text);
}
