//! Finds a package's validators, grader and included files.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use sprague_base::files;

use super::Package;
use crate::format::foreign::{file_name, prose};
use crate::{ProblemProgram, Protocol, Source};

/// The program at `path`, once all of it is known to be inside the package.
pub fn source(package: &Package, mut source: Source) -> Result<Source> {
    let files = files::walk(&package.root, &source.path)?;
    if files.iter().any(|file| is_python2(file, package.kind.legacy))
        && !source.path.join("run").exists()
    {
        source.language = Some("python2".into());
    }
    Ok(Source {
        substitutions: package.constants.clone(),
        package: Some(package.root.clone()),
        ..source
    })
}

/// Our id for one of the format's language codes.
pub fn language(code: &str) -> &str {
    match code {
        "python3" | "python3numpy" => "python",
        "cppgmp" => "cpp",
        "cgmp" => "c",
        code => code,
    }
}

pub fn output_validator(
    package: &Package,
    warnings: &mut Vec<String>,
) -> Result<Option<ProblemProgram>> {
    let kind = package.kind;
    let mut found = without_leftovers(package, in_folder(package, "output_validators")?, warnings);
    if !in_folder(package, "output_validator")?.is_empty() {
        let mut program = package.root.join("output_validator");
        // Drafts of the format kept the program one folder further down.
        if let [only] = &package.children(&program)?[..] {
            program = only.clone();
        }
        found = vec![program];
    } else if kind.legacy && !kind.custom {
        return Ok(None);
    }
    if found.is_empty() && kind.custom {
        let folder = if kind.legacy { "output_validators" } else { "output_validator" };
        let entry = package.metadata.get("validation").or(package.metadata.get("type"));
        let error = entry.error("this problem needs an output validator, and has none");
        return Err(error.help(format!("put it in {folder}/")).into());
    }
    single(package, found)
}

pub fn grader(package: &Package, warnings: &mut Vec<String>) -> Result<Option<ProblemProgram>> {
    single(package, without_leftovers(package, in_folder(package, "graders")?, warnings))
}

/// Each with the name that settings know it by.
pub fn input_validators(
    package: &Package,
    warnings: &mut Vec<String>,
) -> Vec<(String, ProblemProgram)> {
    let mut validators = Vec::new();
    for folder in ["input_validators", "input_format_validators"] {
        let paths = in_folder(package, folder).unwrap_or_else(|error| {
            warnings.push(format!("{folder}/ is not used: {error:#}"));
            Vec::new()
        });
        for path in without_leftovers(package, paths, warnings) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            match input_validator(package, &path) {
                Ok(program) => validators.push((name, program)),
                Err(error) => warnings
                    .push(format!("{} is not used: {error:#}", package.relative(&path).display())),
            }
        }
    }
    validators
}

fn input_validator(package: &Package, path: &Path) -> Result<ProblemProgram> {
    let files = files::walk(&package.root, path)?;
    if files.iter().any(|file| extension(file) == "viva") {
        bail!("VIVA validators are not supported");
    }
    let program = problem_program(package, path)?;
    // Checktestdata exits 0 on a legal input.
    let is_ctd = files.iter().all(|file| extension(file) == "ctd");
    Ok(if is_ctd { ProblemProgram { protocol: Protocol::Testlib, ..program } } else { program })
}

pub fn included(package: &Package) -> Result<Vec<(Option<String>, PathBuf)>> {
    let mut included = Vec::new();
    for folder in package.children(&package.root.join("include"))? {
        files::walk(&package.root, &folder)?;
        match language(&file_name(&folder)) {
            _ if !folder.is_dir() => {}
            "default" => included.push((None, folder)),
            "python" => {
                included.extend(["python", "pypy"].map(|id| (Some(id.into()), folder.clone())))
            }
            id => included.push((Some(id.into()), folder)),
        }
    }
    Ok(included)
}

/// The programs in a folder, without the headers and notes that people leave beside them.
pub fn in_folder(package: &Package, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let mut paths = package.children(&package.root.join(folder))?;
    paths.retain(|path| {
        let name = file_name(path).to_lowercase();
        let note = matches!(extension(path), "h" | "hpp" | "md" | "pyc" | "class")
            || (extension(path) == "txt" && !package.kind.submit_answer)
            || name.starts_with("readme")
            || name.ends_with('~');
        if path.is_dir() { name != "__pycache__" } else { !note }
    });
    Ok(paths)
}

/// Skeletons and editors leave files that are named so as not to run.
pub fn is_leftover(path: &Path) -> bool {
    matches!(extension(path), "template" | "disabled" | "example" | "bak" | "old" | "orig" | "swp")
}

fn without_leftovers(
    package: &Package,
    mut paths: Vec<PathBuf>,
    warnings: &mut Vec<String>,
) -> Vec<PathBuf> {
    for path in paths.extract_if(.., |path| is_leftover(path)) {
        warnings.push(format!(
            "{} is not used: its name marks it as a leftover",
            package.relative(&path).display()
        ));
    }
    paths
}

fn single(package: &Package, paths: Vec<PathBuf>) -> Result<Option<ProblemProgram>> {
    let is_script = |path: &PathBuf| matches!(&*file_name(path), "build" | "run") && path.is_file();
    match &paths[..] {
        [] => Ok(None),
        [first, ..] if paths.iter().any(is_script) => {
            problem_program(package, first.parent().unwrap_or(first)).map(Some)
        }
        [only] => problem_program(package, only).map(Some),
        [first, second, ..] => bail!(
            "{} and {} are two programs for one job, which is not supported: keep one",
            first.display(),
            second.display()
        ),
    }
}

fn problem_program(package: &Package, path: &Path) -> Result<ProblemProgram> {
    let source = source(package, Source::problem_program(path))?;
    Ok(ProblemProgram { source, protocol: Protocol::Kattis, args: Vec::new() })
}

pub fn extension(path: &Path) -> &str {
    path.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}

/// Old packages were written when `.py` meant Python 2, so its `print` statement tells too.
fn is_python2(file: &Path, legacy: bool) -> bool {
    let is_old = |text: String| {
        let shebang = text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
        shebang.contains("python2")
            || (legacy && !shebang.contains("python3") && sprague_source::is_python2(&text))
    };
    extension(file) == "py" && prose(file).is_ok_and(is_old)
}
