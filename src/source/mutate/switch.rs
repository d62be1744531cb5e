//! Puts many mutations in one text, so that one build serves them all.
//!
//! Each node stays where it is, and gets its mistakes as branches before it. A run is told its
//! [`Choice`] in [`SWITCH_VARIABLE`], or in Python by its last argument.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use super::{Edit, Form, Mutations, indent_at};

pub const SWITCH_VARIABLE: &str = "SPRAGUE_MUTANT";
const MARK: &[u8] = b"@sprague:";

/// What one run of a switched text does.
#[derive(Clone, Copy)]
pub enum Choice {
    /// It makes the mistake at this position among those that were switched.
    Mutation(usize),
    /// It makes none, and marks each that could have changed its course. See [`take_marks`].
    MarksOnStderr,
    /// Only where `choice_is_argument`.
    MarksOnStdout,
}

impl fmt::Display for Choice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mutation(position) => write!(out, "{}", position + 1),
            Self::MarksOnStderr => out.write_str("-2"),
            Self::MarksOnStdout => out.write_str("-1"),
        }
    }
}

/// A text with many mutations.
pub struct Switched {
    pub text: String,
    pub choice_is_argument: bool,
    /// The lines of each branch, and of each node with all its branches, by the mutation's position.
    branches: Vec<(RangeInclusive<usize>, usize)>,
    nodes: Vec<(RangeInclusive<usize>, usize)>,
}

impl Switched {
    /// The positions of the mutations that may be why the compiler complains of this line.
    pub fn suspects_on(&self, line: usize) -> Vec<usize> {
        let length = |lines: &RangeInclusive<usize>| lines.end() - lines.start();
        let narrowest = |spans: &[(RangeInclusive<usize>, usize)]| {
            let around: Vec<_> = spans.iter().filter(|(lines, _)| lines.contains(&line)).collect();
            let least = around.iter().map(|(lines, _)| length(lines)).min()?;
            Some(around.iter().filter(|it| length(&it.0) == least).map(|it| it.1).collect())
        };
        narrowest(&self.branches).or_else(|| narrowest(&self.nodes)).unwrap_or_default()
    }
}

/// The positions that a run marked, and what it printed besides.
pub fn take_marks(printed: &[u8]) -> (BTreeSet<usize>, Vec<u8>) {
    let (mut positions, mut own, mut rest) = (BTreeSet::new(), Vec::new(), printed);
    let mark = |text: &[u8]| {
        let text = text.strip_prefix(MARK)?;
        let digits = text.iter().take(20).position(|&byte| byte == b';')?;
        let id: usize = str::from_utf8(&text[..digits]).ok()?.parse().ok()?;
        Some((id.checked_sub(1)?, MARK.len() + digits + 1))
    };
    while let Some(&byte) = rest.first() {
        let (position, length) = mark(rest).unzip();
        positions.extend(position);
        own.extend(length.is_none().then_some(byte));
        rest = &rest[length.unwrap_or(1)..];
    }
    (positions, own)
}

/// The edits of one form on one node, each with its mutation's position.
type Site<'a> = &'a [(&'a Edit, usize)];

struct Writer<'a> {
    source: &'a Mutations,
    switched: Switched,
    /// How much of the source is written, and the line that has been reached.
    copied: usize,
    line: usize,
}

impl Mutations {
    /// `numbers` are those of switchable mutations.
    pub fn switched(&self, numbers: &[usize]) -> Switched {
        let edits = numbers.iter().enumerate().flat_map(|(position, &number)| {
            self.all[number].edits.iter().map(move |edit| (edit, position))
        });
        let place = |edit: &Edit| (edit.range.start, Reverse(edit.range.end), edit.form);
        let mut edits: Vec<_> = edits.collect();
        edits.sort_by_key(|(edit, _)| place(edit));

        let switched = Switched {
            text: String::new(),
            choice_is_argument: self.dialect.is("python"),
            branches: Vec::new(),
            nodes: Vec::new(),
        };
        let mut writer = Writer { source: self, switched, copied: 0, line: 1 };
        let count = (numbers.len() + 1).to_string();
        writer.copy_to(self.top);
        writer.write(&self.dialect.head.replace("COUNT", &count));
        let mut open = Vec::<(Site, usize)>::new();
        for site in edits.chunk_by(|a, b| place(a.0) == place(b.0)) {
            let start = site[0].0.range.start;
            while let Some((ended, line)) = open.pop_if(|(outer, _)| outer[0].0.range.end <= start)
            {
                writer.close(ended, line);
            }
            writer.copy_to(start);
            open.push((site, writer.line));
            writer.open(site);
        }
        open.into_iter().rev().for_each(|(site, line)| writer.close(site, line));
        writer.copy_to(self.text.len());
        writer.write(&self.dialect.tail.replace("COUNT", &count));
        writer.switched
    }
}

impl Writer<'_> {
    fn write(&mut self, text: &str) {
        self.line += text.matches('\n').count();
        self.switched.text += text;
    }

    fn copy_to(&mut self, end: usize) {
        let source = self.source;
        self.write(&source.text[self.copied..end]);
        self.copied = end;
    }

    fn branching(&self, form: Form) -> Option<&'static super::dialect::Branching> {
        let dialect = self.source.dialect;
        match form {
            Form::Statement => Some(&dialect.statement),
            Form::Condition => Some(&dialect.condition),
            Form::Value => dialect.value.as_ref(),
            Form::Before | Form::After | Form::Fixed => None,
        }
    }

    fn new_line(&mut self, edit: &Edit) {
        let source = self.source;
        self.write("\n");
        self.write(indent_at(&source.text, edit.range.start));
    }

    fn branch(&mut self, template: &str, &(edit, position): &(&Edit, usize)) {
        let Mutations { text, dialect, .. } = self.source;
        let mut test = dialect.test.replace("ID", &(position + 1).to_string());
        if edit.is_comparable {
            let old = &text[edit.range.clone()];
            test = format!("({}) != ({old}) {} {test}", edit.text, dialect.and);
        }
        let new = if edit.text.is_empty() { dialect.empty_statement } else { &edit.text };
        let parts: Vec<_> = template.split("NEW").map(|part| part.replace("ON", &test)).collect();
        let first = self.line;
        self.write(&parts.join(new));
        self.switched.branches.push((first..=self.line, position));
    }

    /// Each branch has its own lines where the language allows, so that an error names its mutation.
    fn open(&mut self, site: Site) {
        let (edit, dialect) = (site[0].0, self.source.dialect);
        let Some(branching) = self.branching(edit.form) else {
            for one in site.iter().filter(|_| edit.form == Form::Before) {
                self.branch(dialect.extra_statement, one);
                self.new_line(edit);
            }
            return;
        };
        self.write(branching.open);
        if !branching.open.is_empty() {
            self.write("\n");
        }
        for one in site {
            self.branch(branching.each, one);
            self.new_line(edit);
            // Python's next branch is an `elif`, or the `else`.
            if edit.form == Form::Statement && dialect.is("python") {
                self.write("el");
            }
        }
        self.write(branching.otherwise);
    }

    fn close(&mut self, site: Site, first_line: usize) {
        let edit = site[0].0;
        self.copy_to(edit.range.end);
        if let Some(branching) = self.branching(edit.form) {
            self.write(branching.close);
        }
        for one in site.iter().filter(|_| edit.form == Form::After) {
            self.new_line(edit);
            self.branch(self.source.dialect.extra_statement, one);
        }
        let lines = first_line..=self.line;
        self.switched.nodes.extend(site.iter().map(|&(_, position)| (lines.clone(), position)));
    }
}
