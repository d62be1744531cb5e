//! Points for tests, and groups with their policies and dependencies.

use indexmap::IndexMap;

use super::cases::ListedTest;
use super::{Package, xml};
use crate::{Node, Part, Scoring, Worth, prerequisites};

/// A test set's name and a group's. Tests in no group count as one more.
type Key<'a> = (&'a str, Option<&'a str>);

pub fn read(package: &Package, listed: &[ListedTest]) -> Scoring {
    let mut members = IndexMap::<Key, Vec<usize>>::new();
    for (index, test) in listed.iter().enumerate() {
        members.entry((&test.testset.name, test.xml.group.as_deref())).or_default().push(index);
    }
    let declared = |position: usize| {
        let ListedTest { testset, xml, .. } = &listed[members[position][0]];
        testset.groups.items.iter().find(|group| xml.group.as_ref() == Some(&group.name))
    };
    let earlier = |(position, (testset, _)): (usize, &Key)| -> Vec<usize> {
        (declared(position).iter().flat_map(|group| &group.dependencies.items))
            .filter_map(|needed| members.get_index_of(&(*testset, Some(&*needed.group))))
            .collect()
    };
    let after: Vec<Vec<usize>> = members.keys().enumerate().map(earlier).collect();

    let worth = |points| match package.xml.judging.percent {
        true => Worth::Percent(points),
        false => Worth::Usually { accepted: points, rejected: 0.0 },
    };
    let main = &package.xml.judging.testsets[0].name;
    let mut groups = Vec::new();
    for (position, ((testset, group), tests)) in members.iter().enumerate() {
        let points = |index: usize| listed[index].xml.points.unwrap_or(0.0);
        let sum: f64 = tests.iter().map(|&index| points(index)).sum();
        let complete = declared(position).filter(|g| g.policy == Some(xml::Policy::CompleteGroup));
        let mut node = match complete.and_then(|group| group.points) {
            Some(stated) if (stated - sum).abs() > 1e-6 => Node::all_or_nothing(stated),
            _ => {
                let whole = complete.is_some();
                Node { stops: whole, forfeits: whole, max: Some(sum), ..Node::default() }
            }
        };
        let part = |&index: &usize| Part::Test {
            index,
            worth: if points(index) > 0.0 { worth(points(index)) } else { Worth::Nothing },
        };
        node.parts = tests.iter().map(part).collect();
        node.name = match group {
            Some(group) if testset == main => (*group).into(),
            Some(group) => format!("{testset}/{group}"),
            None => (*testset).into(),
        };
        node.after = (prerequisites(position, |group| &after[group]).into_iter())
            .flat_map(|earlier| members[earlier].clone())
            .collect();
        groups.push(node);
    }
    let total = Node::total(groups);
    if total.max > Some(0.0) { Scoring::from_tree(total) } else { Scoring::default() }
}
