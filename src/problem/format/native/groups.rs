//! A spec's scored groups.

use std::sync::Arc;

use anyhow::Result;
use sprague_base::diagnostic::{Diagnostic, nearest};
use sprague_base::verdict::Score;
use sprague_grammar::Grammar;

use super::Reader;
use super::spec::{Spec, Text};
use crate::{Group, Scoring};

const MAX_GROUPS: usize = 1000;

pub struct Groups {
    groups: Vec<Group>,
    /// Each group's own grammar, where it has a condition.
    grammars: Vec<Option<Arc<Grammar>>>,
}

impl Groups {
    pub fn read(reader: &Reader, spec: &Spec, grammar: Option<&Arc<Grammar>>) -> Result<Self> {
        if spec.groups.len() > MAX_GROUPS {
            return Err(reader
                .error(&["groups"], format!("over the limit of {MAX_GROUPS} groups"))
                .into());
        }
        let mut read = Self { groups: Vec::new(), grammars: Vec::new() };
        for (name, group) in &spec.groups {
            if !(0.0..=1e9).contains(&group.points) {
                let error = reader.error(&["groups", name, "points"], "points are out of range");
                return Err(error.help("use a number from 0 to 1e9").into());
            }
            let points = Score::new(group.points);
            read.groups.push(Group {
                name: name.clone(),
                points,
                tests: Vec::new(),
                after: Vec::new(),
                condition: group.condition.clone().map(|text| text.0),
                shares: group.score,
            });
            read.grammars.push(reader.narrow(
                &["groups", name, "where"],
                grammar,
                &group.condition,
            )?);
        }
        for (at, (name, group)) in spec.groups.iter().enumerate() {
            for (position, Text(other)) in group.after.iter().enumerate() {
                let other =
                    read.find(reader, &["groups", name, "after", &position.to_string()], other)?;
                read.groups[at].after.push(other);
            }
        }
        if let Some(name) = read.in_a_circle() {
            let error =
                reader.error(&["groups", name, "after"], "these groups wait for each other");
            return Err(error.help("remove one `after` from the circle").into());
        }
        Ok(read)
    }

    pub fn find(&self, reader: &Reader, key: &[&str], name: &str) -> Result<usize, Diagnostic> {
        self.groups.iter().position(|group| group.name == name).ok_or_else(|| {
            let help = match nearest(name, self.groups.iter().map(|group| &*group.name)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("add it under `groups`, as in `{name}: {{points: 30}}`"),
            };
            reader.error(key, format!("there is no group `{name}`")).help(help)
        })
    }

    pub fn grammar(&self, group: usize) -> Option<&Arc<Grammar>> {
        self.grammars[group].as_ref()
    }

    pub fn add(&mut self, group: usize, tests: std::ops::Range<usize>) {
        self.groups[group].tests.extend(tests);
    }

    pub fn finish(self, reader: &Reader) -> Result<Scoring, Diagnostic> {
        match self.groups.iter().find(|group| group.tests.is_empty()) {
            Some(Group { name, .. }) => Err(reader
                .error(&["groups", name], format!("the group `{name}` has no tests"))
                .help(format!("add `group: {name}` to a test"))),
            None => Ok(Scoring::from_groups(self.groups)),
        }
    }

    fn in_a_circle(&self) -> Option<&str> {
        let mut waiting: Vec<&Group> = self.groups.iter().collect();
        let mut settled = std::collections::HashSet::new();
        loop {
            let before = waiting.len();
            waiting.retain(|group| {
                let ready =
                    group.after.iter().all(|&other| settled.contains(&self.groups[other].name));
                !(ready && settled.insert(&group.name))
            });
            if waiting.len() == before {
                return waiting.first().map(|group| &*group.name);
            }
        }
    }
}

impl Reader {
    /// `grammar` narrowed by a `where`, if there is one.
    pub(super) fn narrow(
        &self,
        key: &[&str],
        grammar: Option<&Arc<Grammar>>,
        condition: &Option<Text>,
    ) -> Result<Option<Arc<Grammar>>, Diagnostic> {
        let Some(Text(condition)) = condition else { return Ok(None) };
        let Some(grammar) = grammar else {
            return Err(self
                .error(key, "`where` needs a grammar")
                .help("describe the input under `input`"));
        };
        let narrowed =
            grammar.narrow(condition).map_err(|fault| self.fault(key, condition, &fault))?;
        Ok(Some(Arc::new(narrowed)))
    }
}
