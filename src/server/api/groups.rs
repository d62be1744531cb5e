//! Groups of teams, as the accounts file names them.

use indexmap::IndexSet;
use serde_json::{Value, json};
use sprague_contest::StandingsRow;
use sprague_contest::clics::identifier;

use super::objects::ApiView;
use crate::state::ServedBoard;
use crate::store::Account;

/// A name that an identifier cannot spell gets a hash too, so that no two share an id.
fn id(name: &str) -> String {
    let plain = identifier(name);
    if plain.replace('-', " ") == name {
        return plain;
    }
    format!("{plain:.27}-{}", &blake3::hash(name.as_bytes()).to_hex()[..8])
}

pub fn ids_of(team: &Account) -> Vec<String> {
    team.group.iter().map(|name| id(name)).collect()
}

pub fn objects(view: &ApiView) -> impl Iterator<Item = Value> {
    let teams = view.snapshot.teams_for(view.audience);
    let names: IndexSet<&String> = teams.filter_map(|team| team.group.as_ref()).collect();
    names.into_iter().map(|name| json!({"id": id(name), "name": name}))
}

/// The rows of a group's teams, ranked among themselves. `None` if there is no such group.
pub fn rows(view: &ApiView, board: &ServedBoard, group: &str) -> Option<Vec<StandingsRow>> {
    objects(view).find(|object| object["id"] == group)?;
    let is_member = |row: &&StandingsRow| {
        let team = view.snapshot.accounts.get(&board.accounts[row.team]);
        team.is_some_and(|team| ids_of(team) == [group])
    };
    let members: Vec<&StandingsRow> = board.rows.iter().filter(is_member).collect();
    let rank = |row: &StandingsRow| members.partition_point(|other| other.rank < row.rank) + 1;
    Some(members.iter().map(|&row| StandingsRow { rank: rank(row), ..row.clone() }).collect())
}
