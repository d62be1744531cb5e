//! Whether a source can start a program, and from where.

use std::cmp::Reverse;

use crate::{Code, Definition, DefinitionKind};

/// Which class of a Java source names its file, and which one runs.
#[derive(Debug, Default, PartialEq)]
pub struct JavaClasses {
    pub public: Option<String>,
    /// The binary name of the class with `main`, as in `pack.Outer$Inner`.
    pub main: Option<String>,
}

impl<'a> Code<'a> {
    pub fn has_main(&self) -> bool {
        let is_main = |name: &str| name == "main" || name == "Main";
        let Some(all) = self.parsed_definitions() else {
            return self.tails().any(|it| {
                matches!(it, ["main", "(", ..] | ["void" | "int" | "Task", "Main", "(", ..])
            });
        };
        // A constructor of a class `Main` is no `main`.
        let constructs = |it: &Definition| it.owner.is_some_and(|owner| all[owner].name == it.name);
        all.iter()
            .any(|it| it.kind == DefinitionKind::Function && is_main(it.name) && !constructs(it))
    }

    /// Whether it mentions a `main`, or reads its input. If not, it is a module or a lone function.
    pub fn may_run(&self) -> bool {
        self.tails().any(|tail| match tail {
            ["main" | "Main" | "input" | "raw_input", "(", ..] => true,
            ["open", "(", file, ..] => *file == "0" || file.ends_with(['"', '\'']),
            ["gets" | "fgets" | "interact", ..] => true,
            [word, ..] => {
                let word = word.to_ascii_lowercase();
                word.contains("stdin")
                    || ["readline", "read_line", "readfile"].iter().any(|it| word.starts_with(it))
            }
            [] => false,
        })
    }

    pub fn java_classes(&self) -> JavaClasses {
        let all = self.definitions();
        let is_public = |it: &&Definition| {
            it.kind == DefinitionKind::Type
                && it.owner.is_none()
                && self.texts_between(it.range.start, it.name_at).any(|word| word == "public")
        };
        let public = all.iter().rfind(is_public).map(|class| class.name);
        let mains =
            all.iter().filter(|it| it.kind == DefinitionKind::Function && it.name == "main");
        let ranked = mains.filter_map(|main| {
            let path = owners(&all, main)?;
            let before: Vec<_> = self.texts_between(main.range.start, main.name_at).collect();
            let mut parameters =
                self.texts_between(main.name_at, main.range.end).take_while(|word| *word != "{");
            // A `main(String[])` beats a helper of that name, and the public class the rest.
            let rank = (
                parameters.any(|word| word == "String"),
                before.contains(&"static"),
                Some(*path.first()?) == public || path == ["Main"],
                Reverse((path.len(), main.name_at)),
            );
            (before.last() == Some(&"void")).then_some((rank, path))
        });
        let main = ranked.max().map(|(_, path)| self.java_package() + &path.join("$"));
        JavaClasses { public: public.map(Into::into), main }
    }

    /// With a dot after it, if there is one.
    fn java_package(&self) -> String {
        let name = self.tails().find_map(|tail| tail.strip_prefix(&["package"]));
        let parts = name.into_iter().flatten().take_while(|part| **part != ";");
        parts.filter(|part| **part != ".").map(|part| format!("{part}.")).collect()
    }

    fn texts_between(&self, start: usize, end: usize) -> impl Iterator<Item = &'a str> {
        let from = &self.tokens()[self.tokens().partition_point(|token| token.start < start)..];
        from.iter().take_while(move |token| token.start < end).map(|token| token.text)
    }
}

/// The classes around `inner`, from the outermost. `None` if anything else is around it.
fn owners<'a>(all: &[Definition<'a>], inner: &Definition) -> Option<Vec<&'a str>> {
    /// The name of a class's file holds them all, and has at most 255 bytes.
    const DEEPEST: usize = 128;
    let around = std::iter::successors(inner.owner, |&at| all[at].owner).take(DEEPEST);
    let names = around.map(|at| (all[at].kind == DefinitionKind::Type).then_some(all[at].name));
    let mut names: Vec<_> = names.collect::<Option<_>>()?;
    names.reverse();
    Some(names)
}
