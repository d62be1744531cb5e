//! task-maker's `gen/cases.gen`, which names its generators and validators.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, bail};
use sprague_base::diagnostic::Document;

use super::plan::{Case, INPUT, Plan, Recipe};
use crate::format::foreign::task::Task;

/// A generator with the names of its parameters, or a validator with its arguments.
type Named = (PathBuf, Vec<String>);

/// The generators or the validators.
#[derive(Default)]
struct Programs {
    named: HashMap<String, Named>,
    /// In place of `default`, until the subtask ends.
    chosen: Option<String>,
}

#[derive(Default)]
struct Reader {
    generators: Programs,
    validators: Programs,
    /// Each with how many subtasks had started. One that precedes them all holds for all.
    constraints: Vec<(usize, String)>,
    warnings: Vec<String>,
}

pub fn parse(task: &Task, document: Document, warnings: &mut Vec<String>) -> Result<Plan> {
    let (mut plan, mut reader) = (Plan::new(document.clone()), Reader::default());
    for (line, text) in (1..).zip(document.text.lines()) {
        let text = text.split('#').next().unwrap_or_default().trim();
        let Some(command) = text.strip_prefix(':') else {
            if !text.is_empty() {
                reader.add_case(&mut plan, line, None, text)?;
            }
            continue;
        };
        match first_word(command) {
            ("GEN", rest) => {
                reader.generators.declare(task, rest).map_err(|it| plan.error(line, it))?
            }
            ("VAL", rest) => {
                reader.validators.declare(task, rest).map_err(|it| plan.error(line, it))?
            }
            ("CONSTRAINT", rest) => reader.constraints.push((plan.subtasks.len(), rest.into())),
            ("SUBTASK", rest) => {
                let (points, name) = first_word(rest);
                let name = Some(name.replace(' ', "")).filter(|name| !name.is_empty());
                plan.start_subtask(line, points, name)?;
                (reader.generators.chosen, reader.validators.chosen) = (None, None);
            }
            ("STDEP", names) => plan.include(line, names)?,
            ("COPY", path) => {
                let validator = reader.validator(&plan, line, HashMap::new())?;
                plan.cases.push(Case { line, recipe: Some(Recipe::Copy(path.into())), validator });
            }
            ("RUN", rest) => {
                let (generator, args) = first_word(rest);
                reader.add_case(&mut plan, line, Some(generator), args)?;
            }
            (other, _) => {
                let help = "the commands are GEN, VAL, CONSTRAINT, SUBTASK, STDEP, COPY and RUN";
                bail!(plan.error(line, format!("`{other}` is not a command")).help(help));
            }
        }
    }
    warnings.append(&mut reader.warnings);
    Ok(plan)
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim())
}

impl Programs {
    fn declare(&mut self, task: &Task, text: &str) -> Result<(), String> {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [name] if self.named.contains_key(name) => self.chosen = Some(name.into()),
            [name, path, ref words @ ..] => {
                let words = words.iter().map(|&word| word.into()).collect();
                self.named.insert(name.into(), (task.root.join(path), words));
            }
            _ => return Err(format!("`{text}` is not declared: give its name and then its path")),
        }
        Ok(())
    }

    fn get(&self, name: Option<&str>) -> Option<&Named> {
        self.named.get(name.or(self.chosen.as_deref()).unwrap_or("default"))
    }
}

impl Reader {
    fn add_case(
        &mut self,
        plan: &mut Plan,
        line: usize,
        name: Option<&str>,
        args: &str,
    ) -> Result<()> {
        let Some((path, parameters)) = self.generators.get(name) else {
            let name = name.unwrap_or("default");
            let help = format!("declare it above, as in `: GEN {name} gen/generator.py`");
            bail!(plan.error(line, format!("there is no generator `{name}`")).help(help));
        };
        let args = shlex::split(args).ok_or_else(|| plan.error(line, "a quote is not closed"))?;
        let values: HashMap<_, _> = parameters.iter().cloned().zip(args.clone()).collect();
        for (scope, constraint) in &self.constraints {
            if [0, plan.subtasks.len()].contains(scope) && holds(constraint, &values) == Some(false)
            {
                let path = plan.document.path.display();
                self.warnings
                    .push(format!("{path}:{line}: this test breaks the constraint {constraint}"));
            }
        }
        let (recipe, validator) =
            (Recipe::Run(path.clone(), args), self.validator(plan, line, values)?);
        plan.cases.push(Case { line, recipe: Some(recipe), validator });
        Ok(())
    }

    fn validator(
        &self,
        plan: &Plan,
        line: usize,
        mut values: HashMap<String, String>,
    ) -> Result<Option<Named>> {
        let Some((path, args)) = self.validators.get(None) else { return Ok(None) };
        values.insert("INPUT".into(), INPUT.into());
        values.insert("ST_NUM".into(), plan.subtasks.len().saturating_sub(1).to_string());
        values
            .extend(plan.subtasks.last().and_then(|it| Some(("ST_NAME".into(), it.name.clone()?))));
        let fill = |arg: &String| match arg.strip_prefix('$') {
            Some(name) => values.get(name).cloned().ok_or_else(|| {
                plan.error(
                    line,
                    format!("the validator takes {arg}, which this test does not have"),
                )
            }),
            None => Ok(arg.clone()),
        };
        let usual = ["$INPUT".to_owned(), "$ST_NUM".to_owned()];
        let args = if args.is_empty() { &usual[..] } else { args };
        Ok(Some((path.clone(), args.iter().map(fill).collect::<Result<_, _>>()?)))
    }
}

/// For a chain such as `1 <= $N < 100`. `None` means that it is not about these values.
fn holds(constraint: &str, values: &HashMap<String, String>) -> Option<bool> {
    let is_sign = |it: char| "<=>".contains(it);
    let value = |term: &str| match term.trim().strip_prefix('$') {
        Some(name) => values.get(name)?.parse::<i64>().ok(),
        None => term.trim().parse().ok(),
    };
    let terms = constraint.split(is_sign).filter(|it| !it.is_empty());
    let terms: Vec<i64> = terms.map(value).collect::<Option<_>>()?;
    let signs = constraint.split(|it| !is_sign(it)).filter(|it| !it.is_empty());
    Some(terms.windows(2).zip(signs).all(|(pair, sign)| {
        sign.contains(match pair[0].cmp(&pair[1]) {
            std::cmp::Ordering::Less => '<',
            std::cmp::Ordering::Equal => '=',
            std::cmp::Ordering::Greater => '>',
        })
    }))
}
