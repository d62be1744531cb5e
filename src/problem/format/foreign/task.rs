//! The folder of an olympiad task. Such tasks lie together in a repository, and link to headers and
//! modules that they share. Any other link that leaves the task is not followed.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sprague_base::files;

use super::{file_name, latex, optional, prose};
use crate::format::extension;
use crate::{Data, Neighbours, Problem, Source};

pub const HEADERS: [&str; 4] = ["h", "hh", "hpp", "inl"];
/// In the order in which one is likely to build here.
pub const SOURCES: [&str; 13] =
    ["cpp", "cc", "c", "py", "java", "rs", "go", "cs", "pas", "js", "kt", "hs", "php"];
/// How far above a task a download of its repository may start.
const DEPTH: usize = 4;

pub struct Task {
    pub root: PathBuf,
    repository: Option<PathBuf>,
}

impl Task {
    pub fn at(root: &Path) -> Result<Self> {
        Ok(Self { root: root.to_owned(), repository: repository(&root.canonicalize()?) })
    }

    /// What is in one of its folders, with links that may lead anywhere.
    pub fn children(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let Some(folder) = optional(&self.root, folder)?.filter(|it| it.is_dir()) else {
            return Ok(Vec::new());
        };
        let entries =
            folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| !file_name(path).starts_with('.'));
        paths.sort();
        Ok(paths)
    }

    /// The sources and scripts that have one of these names, as in `gen/generator`, the likeliest to
    /// build first.
    pub fn programs(&self, names: &[&str]) -> Result<Vec<PathBuf>> {
        let mut found = Vec::new();
        for name in names.iter().map(Path::new) {
            let paths = self.children(name.with_file_name(""))?.into_iter();
            found.extend(paths.filter(|it| it.file_stem() == name.file_name()));
        }
        let rank =
            |path: &PathBuf| SOURCES.iter().chain(&["sh"]).position(|it| *it == extension(path));
        found.retain(|path| rank(path).is_some());
        found.sort_by_key(rank);
        Ok(found)
    }

    /// The one program that has one of these names.
    pub fn program(&self, names: &[&str]) -> Result<Option<PathBuf>> {
        let mut found = self.programs(names)?;
        if let [first, second, ..] = &found[..] {
            bail!(
                "{} and {} are two programs for one job: keep one",
                first.display(),
                second.display()
            );
        }
        Ok(found.pop())
    }

    /// `path`, if it is a file of the task, or code that it shares.
    pub fn code(&self, path: PathBuf) -> Result<PathBuf> {
        let Ok(real) = path.canonicalize() else {
            let Ok(target) = path.read_link() else { bail!("{} is missing", path.display()) };
            bail!(
                "{} links to {}, which is missing: put a copy of the file there, or if it is in a \
                 submodule, run `git submodule update --init`",
                path.display(),
                target.display()
            );
        };
        let kind = extension(&real);
        let is_shared = self.repository.as_ref().is_some_and(|it| real.starts_with(it))
            && (SOURCES.contains(&&*kind) || HEADERS.contains(&&*kind))
            && kind == extension(&path);
        if !is_shared {
            files::inside(&self.root, self.relative(&path))?;
        }
        ensure!(real.is_file(), "{} is not a file", path.display());
        Ok(path)
    }

    /// A generator, a validator, a checker or a manager.
    pub fn problem_program(&self, path: PathBuf) -> Result<Source> {
        self.source(path, Neighbours::Modules)
    }

    pub fn solution(&self, path: PathBuf) -> Result<Source> {
        self.source(path, Neighbours::Headers)
    }

    fn source(&self, path: PathBuf, neighbours: Neighbours) -> Result<Source> {
        let path = self.code(path)?;
        let (text, is_python) = (prose(&path)?, extension(&path) == "py");
        let mut extra = Vec::new();
        for other in self.children(self.relative(&path).with_file_name(""))? {
            let (kind, stem) = (extension(&other), other.file_stem().unwrap_or_default());
            let may_need = match is_python {
                true => kind == "py" && neighbours == Neighbours::Modules,
                false => HEADERS.contains(&&*kind),
            };
            if !may_need
                || other == path
                || files::inside(&self.root, self.relative(&other)).is_ok()
            {
                continue;
            }
            let is_named = sprague_source::words(&text).any(|word| stem == word);
            match self.code(other) {
                Ok(shared) => extra.push(shared),
                Err(error) if is_named => return Err(error),
                Err(_) => {}
            }
        }
        let language = is_python.then(|| python(&text)).flatten().map(Into::into);
        Ok(Source {
            language,
            neighbours,
            extra,
            package: Some(self.root.clone()),
            ..Source::submission(path)
        })
    }

    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.root).unwrap_or(path)
    }

    /// From the first of these files that is there. A problem can be judged without it.
    pub fn read_statement(&self, names: &[String], problem: &mut Problem) {
        let find = |name| files::inside(&self.root, Path::new(name)).ok().filter(|it| it.is_file());
        let Some(path) = names.iter().find_map(find) else { return };
        let name = self.relative(&path);
        let folder = name.with_file_name("");
        let text = match &*extension(&path) {
            "md" => prose(&path),
            "tex" => prose(&path).map(|source| {
                latex::convert(&source, &|_, name| latex::included(&self.root, &folder, name))
                    .markdown
            }),
            _ => Ok(format!("The statement is the PDF file `{}`.", name.display())),
        };
        match text {
            Ok(text) => problem.statement = text,
            Err(error) => problem.warnings.push(format!("the statement is not shown: {error:#}")),
        }
    }

    /// Its files by their names, such that a copy of them needs no repository.
    pub fn copy(&self, test_list: Option<&Data>) -> Result<Vec<(PathBuf, Data)>> {
        // Their tools leave what they have built here.
        const BUILT: [&str; 4] = ["bin", "logs", "sandbox", "tests"];
        let (mut found, mut unread) = (Vec::new(), self.children("")?);
        unread.retain(|path| !BUILT.contains(&&*file_name(path)));
        let mut count = 0;
        while let Some(path) = unread.pop() {
            count += 1;
            ensure!(count <= files::MAX_ENTRIES, "{} has too many files", self.root.display());
            let name = self.relative(&path).to_owned();
            if let Some(command) = system_command(&path) {
                found.push((name, Data::inline(format!("#!/bin/sh\n{command} \"$@\"\n"))));
            } else if path.is_dir() {
                unread.extend(self.children(&name).unwrap_or_default());
            } else if let Ok(path) = self.code(path) {
                found.push((name, Data::Raw(path)));
            }
        }
        if let Some(list) = test_list {
            found.retain(|(name, _)| name.with_extension("") != Path::new("gen/data"));
            found.push(("gen/data".into(), list.clone()));
        }
        found.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(found)
    }
}

/// Solutions and graders tell by this macro that they are in CMS.
pub fn define_eval(problem: &mut Problem) {
    if !problem.mode.is_submit_answer() {
        problem.flags.extend(["c", "cpp"].map(|language| (language.into(), vec!["-DEVAL".into()])));
    }
}

/// A task that needs no real generator or validator links to `echo` or `true`.
pub fn system_command(path: &Path) -> Option<&'static str> {
    let target = path.read_link().ok()?;
    let is_it =
        |name: &&str| ["/bin", "/usr/bin"].iter().any(|bin| target == Path::new(bin).join(name));
    ["echo", "true"].into_iter().find(is_it)
}

/// A clone has `.git`, and a download only Git's other files. Someone's home may be a clone too.
fn repository(root: &Path) -> Option<PathBuf> {
    let home = std::env::home_dir().unwrap_or_default();
    let above: Vec<&Path> =
        root.ancestors().take_while(|it| !home.starts_with(it) && it.parent().is_some()).collect();
    let has = |folder: &Path, names: &[&str]| names.iter().any(|name| folder.join(name).exists());
    let clone = above.iter().find(|folder| has(folder, &[".git"]));
    let download =
        || above.iter().take(DEPTH + 1).skip(1).rfind(|it| has(it, &[".gitignore", ".gitmodules"]));
    let tools = || Some(root.with_file_name("tps")).filter(|it| !it.is_symlink());
    clone.or_else(download).map(|folder| folder.to_path_buf()).or_else(tools)
}

/// These tools start a script by its first line, and many tasks date from Python 2.
fn python(text: &str) -> Option<&'static str> {
    let shebang = text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
    let has = |name| shebang.contains(name);
    if has("pypy3") {
        Some("pypy")
    } else if has("python3") {
        None
    } else {
        (has("python2") || has("pypy") || sprague_source::is_python2(text)).then_some("python2")
    }
}
