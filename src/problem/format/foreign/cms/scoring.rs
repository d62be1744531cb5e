//! CMS's score types.

use anyhow::{Result, ensure};
use regex_lite::Regex;
use sprague_base::verdict::Score;

use crate::format::foreign::table::{Setting, Table};
use crate::{Group, Scoring, ShareRule};

/// `groups` are the subtasks of the task's plan.
pub fn read(
    table: &Table,
    mut groups: Vec<Group>,
    tests: usize,
    is_task_makers: bool,
) -> Result<Scoring> {
    let (kind, parameters) = (table.get("score_type"), table.get("score_type_parameters"));
    let stated = match kind.text()?.map(|it| it.to_lowercase()).as_deref() {
        None => None,
        Some("sum") => Some(ShareRule::Mean),
        Some("groupmin" | "min") => Some(ShareRule::Least),
        Some("groupmul") => Some(ShareRule::Product),
        Some(_) => {
            let error = kind.error("this score type is not supported");
            return Err(error.help("the types here are Sum, GroupMin and GroupMul").into());
        }
    };
    let all = |points| {
        vec![Group {
            name: "all".into(),
            points: Score::new(points),
            tests: (0..tests).collect(),
            ..Group::default()
        }]
    };
    // The two tools differ on a lone subtask.
    let is_summed = groups.len() <= usize::from(is_task_makers);
    if stated.is_some()
        && let Some(items) = parameters.items()
    {
        let listed = listed(&items, tests)?;
        ensure!(!listed.is_empty(), parameters.expected("a list of subtasks"));
        let names: Vec<_> = groups.into_iter().map(|group| group.name).collect();
        groups = listed;
        if names.len() == groups.len() {
            groups.iter_mut().zip(names).for_each(|(group, name)| group.name = name);
        }
    } else if let Some(each) = parameters.points()? {
        ensure!(
            stated == Some(ShareRule::Mean),
            parameters.error("one number needs `score_type: Sum`")
        );
        groups = all(each * tests as f64);
    } else if groups.is_empty() {
        groups = all(table.get("total_value").points()?.unwrap_or(100.0));
    }
    let shares = stated.unwrap_or(if is_summed { ShareRule::Mean } else { ShareRule::Least });
    groups.iter_mut().for_each(|group| group.shares = shares);
    Ok(Scoring::from_groups(groups))
}

/// Each item has points, and then how many tests it takes or a pattern for their names.
fn listed(items: &[Setting], tests: usize) -> Result<Vec<Group>> {
    let (mut groups, mut next) = (Vec::new(), 0);
    for (at, item) in items.iter().enumerate() {
        let pair = item.items().unwrap_or_default();
        let [points, which] = &pair[..] else {
            return Err(item.expected("a list of pairs, as in [[30, 4], [70, 6]]").into());
        };
        let members: Vec<usize> = if which.is_text() {
            let pattern = Regex::new(&format!("^(?:{})", which.text()?.unwrap_or_default()));
            let pattern = pattern.map_err(|error| which.error(error.to_string()))?;
            (0..tests).filter(|test| pattern.is_match(&format!("{test:03}"))).collect()
        } else {
            let first = next;
            next += which.count(tests)?.unwrap_or(0);
            (first..next).collect()
        };
        let fits = members.last().is_some_and(|&last| last < tests);
        ensure!(
            fits,
            item.error(format!("subtask {at} names tests that are not among the task's {tests}"))
        );
        let points = Score::new(points.points()?.unwrap_or(0.0));
        groups.push(Group {
            name: format!("subtask{at}"),
            points,
            tests: members,
            ..Group::default()
        });
    }
    Ok(groups)
}
