//! The lines that hold others: `repeat`, `if` and `either`.

use super::{Length, Lowerer};
use crate::model::expr::{Expr, Formula};
use crate::model::fault::{Fault, Place};
use crate::model::range::{Op, Range};
use crate::model::syntax::{self, Field, Form, Statement, Syntax};
use crate::model::word;
use crate::model::{Choice, FIRST_WORD, LoopId, Shape, Step, word_hash};

/// A line, with those that are indented under it.
pub struct Block {
    statement: Statement,
    at: Place,
    inner: Vec<Block>,
}

type Lines = std::iter::Peekable<std::vec::IntoIter<(usize, Block)>>;

pub fn nested<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<Block>, Fault> {
    let mut flat = Vec::new();
    for (line, text) in lines {
        let Some(statement) = syntax::statement(text, line)? else { continue };
        let indent = text.len() - text.trim_start().len();
        flat.push((
            indent,
            Block { statement, at: Place::within(text, line, indent), inner: Vec::new() },
        ));
    }
    let mut lines = flat.into_iter().peekable();
    let blocks = siblings(&mut lines);
    lines.next().map_or(Ok(blocks), |(_, stray)| Err(misplaced(&stray)))
}

/// The blocks that are indented as the next line is.
fn siblings(lines: &mut Lines) -> Vec<Block> {
    let (own, mut blocks) = (lines.peek().map(|(indent, _)| *indent), Vec::new());
    while let Some((indent, mut block)) = lines.next_if(|(indent, _)| Some(*indent) == own) {
        if lines.peek().is_some_and(|(next, _)| *next > indent) {
            block.inner = siblings(lines);
        }
        blocks.push(block);
    }
    blocks
}

fn misplaced(block: &Block) -> Fault {
    block.at.fault("this line's indentation matches no block above it")
}

fn words_of(field: &Field) -> Option<Vec<&str>> {
    match &field.kind.form {
        Form::Text(text) if field.name.is_empty() => Some(text.split_whitespace().collect()),
        _ => None,
    }
}

impl Block {
    /// One that no author wrote.
    pub fn new(statement: Statement, inner: Vec<Self>) -> Self {
        Self { statement, at: Place::START, inner }
    }

    /// As a grammar's text has it, with a newline at its end.
    pub fn text(&self) -> String {
        let inner: String = self.inner.iter().map(Self::text).collect();
        let indented: String = inner.lines().map(|line| format!("  {line}\n")).collect();
        format!("{}\n{indented}", self.statement)
    }

    /// The line that it stands for, if all of that is spelled out.
    fn literal_line(&self) -> Option<String> {
        let Statement::Fields(fields) = &self.statement else { return None };
        Some(fields.iter().map(words_of).collect::<Option<Vec<_>>>()?.concat().join(" "))
    }

    fn reads_input(&self) -> bool {
        !matches!(self.statement, Statement::Require(_) | Statement::AllowExtraSpaces)
    }
}

impl Lowerer {
    /// `ends_input` says that nothing can follow these blocks.
    pub fn blocks(&mut self, blocks: &[Block], ends_input: bool) -> Result<(), Fault> {
        for (position, block) in blocks.iter().enumerate() {
            let mut later =
                blocks[position + 1..].iter().filter(|later| later.reads_input()).peekable();
            match &block.statement {
                Statement::Fields(_) | Statement::Require(_) | Statement::AllowExtraSpaces
                    if !block.inner.is_empty() =>
                {
                    return Err(misplaced(&block.inner[0]));
                }
                Statement::Fields(fields) => self.line(fields)?,
                Statement::Require(all) => all.iter().try_for_each(|one| self.require(one))?,
                Statement::AllowExtraSpaces => self.model.extra_spaces = true,
                Statement::Repeat(count, inline) => {
                    let (count, next) = (self.length(count)?, later.next());
                    let terminator = next.and_then(Block::literal_line).filter(|_| count.free);
                    if count.free && terminator.is_none() && (next.is_some() || !ends_input) {
                        return Err(block.at.fault(
                            "nothing tells where this `repeat` ends: give it a count, put it last, or follow it with a line such as \"0 0\""));
                    }
                    let id = self.open_loop("", Shape::Repeat, count)?;
                    self.body(block, inline, "repeat", false)?;
                    if let Some(line) = terminator {
                        self.terminate(id, line);
                    }
                }
                Statement::If(condition, inline) => {
                    later.next_if(|next| matches!(next.statement, Statement::Else));
                    self.branch(condition)?;
                    self.body(block, inline, "if", ends_input && later.next().is_none())?;
                }
                Statement::Else => {
                    let Some(Statement::If(condition, _)) =
                        blocks[..position].last().map(|last| &last.statement)
                    else {
                        return Err(block.at.fault("this `else` follows no `if`"));
                    };
                    let (at, text) = (condition.at, format!("not ({})", condition.text));
                    let bracketed = Syntax::new(
                        Form::Brackets(condition.clone().into()),
                        at,
                        condition.text.clone(),
                    );
                    self.branch(&Syntax::new(Form::Not(bracketed.into()), at, text))?;
                    self.body(block, &[], "else", ends_input && later.next().is_none())?;
                }
                Statement::Either => self.either(block)?,
            }
        }
        Ok(())
    }

    /// Fills the open block, and closes it.
    fn body(
        &mut self,
        block: &Block,
        inline: &[Field],
        keyword: &str,
        ends_input: bool,
    ) -> Result<(), Fault> {
        match (inline, &block.inner[..]) {
            ([], []) => {
                return Err(block
                    .at
                    .fault(format!("this `{keyword}` is empty: indent its lines under it")));
            }
            ([], inner) => self.blocks(inner, ends_input)?,
            (_, []) => self.line(inline)?,
            (_, [stray, ..]) => return Err(misplaced(stray)),
        }
        self.close_block();
        Ok(())
    }

    fn branch(&mut self, condition: &Syntax) -> Result<LoopId, Fault> {
        let condition = self.truth(condition)?;
        self.open_loop("", Shape::If, Length::fixed(condition))
    }

    /// Also tells the generator that no turn may start with the terminator.
    fn terminate(&mut self, id: LoopId, line: String) {
        let this = &self.model.loops[id];
        let mut steps = this.body.iter();
        let differs = |word: &str| {
            let &Step::Value(var) = steps.next()? else { return None };
            let (_, number) = word::parse(&self.model.vars[var], word.as_bytes()).ok()?;
            Some(Expr::Var(var).with(Op::Unequal, Expr::Const(Range::of(number))))
        };
        let differences: Option<Vec<_>> = line.split_whitespace().map(differs).collect();
        let any = differences.and_then(|all| all.into_iter().reduce(|a, b| a.with(Op::Or, b)));
        if let Some(any) = any.filter(|_| steps.next() == Some(&Step::EndLine)) {
            let at = self.model.vars[this.count].at;
            self.add_hint(
                id,
                &Syntax::new(Form::Text(line.clone()), at, format!("not \"{line}\"")),
                any,
                0,
            );
        }
        self.model.loops[id].terminator = Some(line);
    }

    /// A first word that chooses a branch, and a branch for the rest of each line.
    fn either(&mut self, either: &Block) -> Result<(), Fault> {
        let (mut lines, mut options) = (Vec::new(), Vec::<Choice>::new());
        // A rule belongs to the line above it, whether or not it is indented further.
        for group in either.inner.chunk_by(|_, next| !next.reads_input()) {
            let fields =
                if let Statement::Fields(fields) = &group[0].statement { &fields[..] } else { &[] };
            let Some(words) = fields.first().and_then(words_of).filter(|words| !words.is_empty())
            else {
                return Err(group[0].at.fault("each line of an `either` starts with its own word or number, as in `\"add\", x: int(1, 9)`"));
            };
            if options.iter().any(|option| option.text == words[0]) {
                return Err(group[0].at.fault(format!(
                    "two lines start with `{}`: make them one, and tell them apart with `if`",
                    words[0]
                )));
            }
            options.push(Choice { text: words[0].into(), value: word_hash(words[0]) });
            lines.push((group, fields, words));
        }
        let Some((_, [first, ..], _)) = lines.first() else {
            return Err(either.at.fault("this `either` is empty: indent its lines under it"));
        };
        let chooser = self.choice(FIRST_WORD.into(), options, true, &first.kind)?;
        self.push(Step::Value(chooser));
        for (group, fields, words) in lines {
            let expr =
                Expr::Var(chooser).with(Op::Equal, Expr::Const(Range::of(word_hash(words[0]))));
            let chosen = Formula { expr, syntax: fields[0].kind.clone() };
            self.open_loop("", Shape::Alternative(words[0].into()), Length::fixed(chosen))?;
            self.add_fixed_words(&words[1..], &fields[0].kind)?;
            self.line(&fields[1..])?;
            self.blocks(&group[0].inner, false)?;
            self.blocks(&group[1..], false)?;
            self.close_block();
        }
        Ok(())
    }

    pub fn literal(&mut self, words: &Syntax) -> Result<(), Fault> {
        let Form::Text(text) = &words.form else { return Ok(()) };
        self.add_fixed_words(&text.split_whitespace().collect::<Vec<_>>(), words)
    }

    fn add_fixed_words(&mut self, words: &[&str], of: &Syntax) -> Result<(), Fault> {
        for &word in words {
            let var = self.choice(
                String::new(),
                vec![Choice { text: word.into(), value: word_hash(word) }],
                true,
                of,
            )?;
            self.push(Step::Value(var));
        }
        Ok(())
    }
}
