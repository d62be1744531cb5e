//! Compiles the bundled problems' Rust programs. Each is a library, so that a new one compiles
//! alone, and all are linked into one program, so that they share one standard library.
//! `src/judge/build/prebuilt.rs` says which of them to run.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use crate::files;

/// A link to the judge's own, which `cargo package` follows.
const DRIVER: &str = include_str!("rust-driver");

/// A reference, checker, interactor or generator.
#[derive(Hash)]
struct Program {
    problem: String,
    file: String,
    is_function: bool,
    /// The files of its crate, by name.
    sources: Vec<(String, String)>,
}

pub fn write(problems: &[PathBuf], out: &Path) -> io::Result<()> {
    let (mut rows, mut libraries) = (String::new(), Vec::new());
    for problem in problems {
        for program in programs_of(problem)? {
            let Program { problem, file, is_function, .. } = &program;
            // A problem that is half written must not keep the judge from being built.
            let Ok(library) = compile(&program, out) else {
                println!("cargo::warning=problems/{problem}/{file} is bundled unbuilt");
                continue;
            };
            libraries.push(library);
            rows += &format!(
                "Prebuilt {{ problem: {problem:?}, file: {file:?}, is_function: {is_function} }},\n"
            );
        }
    }
    fs::write(out.join("prebuilt.rs"), format!("&[{rows}]"))?;
    link(&libraries, out)
}

fn programs_of(problem: &Path) -> io::Result<Vec<Program>> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let text =
        |path: &Path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let mut rust = Vec::new();
    for path in files(problem)? {
        if path.parent() == Some(problem) && path.extension().is_some_and(|it| it == "rs") {
            rust.push((name(&path), text(&path)?));
        }
    }
    let spec = text(&problem.join("spec.yaml"))?;
    let signature = spec.lines().find_map(|line| line.strip_prefix("function:"));
    let programs = rust.iter().filter_map(|(file, source)| {
        let driver = signature.and_then(|signature| driver(signature, source));
        let start = match driver {
            Some(_) => "mod sprague_driver; use sprague_driver::{main, prelude::*};",
            None if source.contains("fn main(") => "",
            None => return None,
        };
        let entry = format!(
            "{source}\n{start} pub fn start() -> std::process::ExitCode {{ std::process::Termination::report(main()) }}"
        );
        let is_function = driver.is_some();
        let mut sources = rust.clone();
        sources.push(("lib.rs".into(), entry));
        sources.extend(driver.map(|driver| ("sprague_driver.rs".into(), driver)));
        Some(Program { problem: name(problem), file: file.clone(), is_function, sources })
    });
    Ok(programs.collect())
}

/// What calls the function, if `source` defines it outside any `impl`, and it has a result and no nodes.
fn driver(signature: &str, source: &str) -> Option<String> {
    let plain = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
    let (wanted, parameters) = signature.split_once('(')?;
    let mut defined = source.lines().filter_map(|line| line.strip_prefix("fn ")?.split('(').next());
    let name = defined.find(|name| plain(name) == plain(wanted))?;
    let arguments = vec!["input.read()"; parameters.matches(':').count()].join(", ");
    let call = format!("ToJson::write(&crate::{name}({arguments}), json)");
    let is_plain = !parameters.contains("Node") && !parameters.contains("void");
    is_plain.then(|| format!("{DRIVER}pub fn main() {{ run(|input, json| {call}) }}"))
}

/// Gives the name of the program's library, which is its own and changes with its sources.
fn compile(program: &Program, out: &Path) -> io::Result<String> {
    let mut hasher = DefaultHasher::new();
    (program, include_str!("prebuild.rs")).hash(&mut hasher);
    let name = format!("program_{:016x}", hasher.finish());
    if !out.join(format!("lib{name}.rlib")).exists() {
        fs::create_dir_all(out.join(&name))?;
        for (file, text) in &program.sources {
            fs::write(out.join(&name).join(file), text)?;
        }
        let entry = format!("{name}/lib.rs");
        rustc(out, &[&entry, "--crate-type=rlib", "--crate-name", &name, "-Ccodegen-units=1"])?;
    }
    Ok(name)
}

fn link(libraries: &[String], out: &Path) -> io::Result<()> {
    let starts: String = libraries.iter().map(|name| format!("{name}::start, ")).collect();
    let crates: String = libraries.iter().map(|name| format!("extern crate {name};\n")).collect();
    let main = format!(
        "{crates}fn main() -> std::process::ExitCode {{
            let starts: &[fn() -> std::process::ExitCode] = &[{starts}];
            starts[std::env::var(\"SPRAGUE_PROGRAM\").unwrap().parse::<usize>().unwrap()]()
        }}"
    );
    // This script runs after any change to `src`, and these programs seldom change.
    let linked = out.join("linked.rs");
    if fs::read_to_string(&linked).is_ok_and(|linked| linked == main) {
        return Ok(());
    }
    fs::write(out.join("main.rs"), main)?;
    let link = |linking| rustc(out, &["main.rs", "-oprebuilt", "-L.", "-Cstrip=symbols", linking]);
    // With the C library inside it, it starts sooner. Not every system has that library.
    link("-Ctarget-feature=+crt-static").or_else(|_| link("-Ctarget-feature=-crt-static"))?;
    fs::rename(out.join("main.rs"), linked)
}

fn rustc(out: &Path, args: &[&str]) -> io::Result<()> {
    let variable = |name| env::var(name).expect("Cargo sets it");
    let output = Command::new(variable("RUSTC"))
        .current_dir(out)
        .args(["--edition=2021", "-O", "-Awarnings", "--cfg=ONLINE_JUDGE"])
        .args(["--target", &variable("TARGET")])
        .args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .args(args)
        .output()?;
    match output.status.success() {
        true => Ok(()),
        false => Err(io::Error::other(String::from_utf8_lossy(&output.stderr))),
    }
}
