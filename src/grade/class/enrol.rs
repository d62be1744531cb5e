//! Holds a download's students against the roster.

use std::collections::HashMap;

use anyhow::{Result, bail};
use sprague_base::printable::printable_line;
use sprague_base::terminal::style::warn;

use super::gather::StudentFiles;
use super::{Identity, OwnerRule};
use crate::first_few;
use crate::roster::Roster;

/// Gives a team's files to each member, joins those who are one person, and adds those who sent nothing.
pub fn enrol(found: Vec<StudentFiles>, roster: &Roster) -> Result<Vec<StudentFiles>> {
    let (members, found) = split_teams(found, roster)?;
    let matches = roster.find(&found.iter().map(|it| &it.identity).collect::<Vec<_>>())?;
    let members = members.into_iter().map(|(member, row)| (member, Some(row)));
    let (mut students, mut strangers): (Vec<StudentFiles>, _) = (Vec::new(), Vec::new());
    let mut positions: HashMap<usize, usize> = HashMap::new();
    for (mut student, row) in members.chain(found.into_iter().zip(matches.rows.clone())) {
        let Some(row) = row else {
            let files = student.files.iter().map(|it| &it.shown);
            let file = files.chain(student.skipped.iter().map(|it| &it.file)).next();
            let name = student.identity.name_and_id();
            strangers.push(file.map_or(name.clone(), |file| format!("{name} with {file}")));
            students.push(student);
            continue;
        };
        for file in student.files.iter_mut().filter(|it| it.owner_by == OwnerRule::Path) {
            file.owner_by = OwnerRule::Roster;
        }
        let at = *positions.entry(row).or_insert(students.len());
        let Some(first) = students.get_mut(at) else {
            roster.complete_identity(&mut student.identity, row);
            students.push(student);
            continue;
        };
        let [one, other] = [&first.identity, &student.identity].map(|it| it.name_and_id());
        let both =
            printable_line(&format!("`{one}` and `{other}` both match {}", roster.place(row)));
        if first.identity.id.is_some() && student.identity.id.is_some() {
            bail!("{both}: give each a row with its id, or say whose their files are with --map");
        }
        warn(format!("{both}, so they are graded as one student"));
        if student.identity.layout.is_some() {
            roster.complete_identity(&mut student.identity, row);
            std::mem::swap(&mut first.identity, &mut student.identity);
        }
        first.adopt(student.files, &student.identity.name);
        first.skipped.append(&mut student.skipped);
        first.identity.aliases.push(student.identity.name);
    }
    if !strangers.is_empty() {
        warn(format!(
            "not on the roster: {}. To say whose the files are, use --map",
            first_few(&strangers)
        ));
    }
    let absent = (0..roster.people()).filter(|row| !positions.contains_key(row));
    students.extend(absent.map(|row| StudentFiles::new(roster.absent(row, &matches))));
    Ok(students)
}

/// With its row.
type Member = (StudentFiles, usize);

/// Each member of a team that handed in, and those that are no team.
fn split_teams(
    found: Vec<StudentFiles>,
    roster: &Roster,
) -> Result<(Vec<Member>, Vec<StudentFiles>)> {
    let (mut members, mut others, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
    let teams = roster.teams();
    for owner in found {
        let Some((team, rows)) = teams.find(&owner.identity) else {
            others.push(owner);
            continue;
        };
        let shown = owner.identity.name_and_id();
        if let Some(other) = seen.insert(team.clone(), shown.clone())
            && owner.identity.id.is_some()
        {
            bail!(printable_line(&format!(
                "`{other}` and `{shown}` both match the team at {}: rename one team, or say whose \
                 their files are with --map",
                roster.place(rows[0])
            )));
        }
        for row in rows {
            let Identity { layout, feedback_folder, .. } = owner.identity.clone();
            let identity = Identity {
                layout,
                feedback_folder,
                team: Some(team.clone()),
                ..roster.identity(row)
            };
            let mut member = StudentFiles::new(identity);
            (member.files, member.skipped) = (owner.files.clone(), owner.skipped.clone());
            member.files.iter_mut().for_each(|file| file.owner_by = OwnerRule::Team);
            members.push((member, row));
        }
    }
    Ok((members, others))
}
