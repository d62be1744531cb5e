//! Compiles the bundled problems' Rust programs, as modules of one program so that they share one
//! standard library. `src/judge/build/prebuilt.rs` includes it, and says which module to run.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use crate::files;

const DRIVER: &str = include_str!("../src/judge/driver/drivers/rust/driver.rs");

/// A reference, checker, interactor or generator.
struct Program {
    problem: String,
    file: String,
    is_function: bool,
    /// The files of its module, by name.
    sources: Vec<(String, String)>,
}

pub fn write(problems: &[PathBuf], out: &Path) -> io::Result<()> {
    let mut programs = Vec::new();
    for problem in problems {
        programs.extend(programs_of(problem)?);
    }
    // This script runs after any change to `src`, and these programs seldom change.
    let sources: Vec<_> = programs.iter().map(|it| (&it.problem, &it.file, &it.sources)).collect();
    let (stamp, wanted) =
        (out.join("prebuilt.stamp"), format!("{sources:?}{}", include_str!("prebuild.rs")));
    if fs::read_to_string(&stamp).is_ok_and(|built| built == wanted) {
        return Ok(());
    }
    // With the C library inside it, it runs wherever the judge does. Not every system has that library.
    let link = |programs: &[Program]| {
        compile(programs, out, &["-Ctarget-feature=+crt-static"])
            .or_else(|_| compile(programs, out, &[]))
    };
    if link(&programs).is_err() {
        // A problem that is half written must not keep the judge from being built.
        programs.retain(|program| {
            let checked = compile(std::slice::from_ref(program), out, &["--emit=metadata"]);
            if checked.is_err() {
                println!(
                    "cargo::warning=problems/{}/{} is bundled unbuilt",
                    program.problem, program.file
                );
            }
            checked.is_ok()
        });
        link(&programs)?;
    }
    let rows = programs.iter().map(|Program { problem, file, is_function, .. }| {
        format!(
            "Prebuilt {{ problem: {problem:?}, file: {file:?}, is_function: {is_function} }},\n"
        )
    });
    fs::write(out.join("prebuilt.rs"), format!("&[{}]", rows.collect::<String>()))?;
    fs::write(stamp, wanted)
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
        sources.push(("mod.rs".into(), entry));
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

fn compile(programs: &[Program], out: &Path, flags: &[&str]) -> io::Result<()> {
    let root = out.join("programs");
    let (mut modules, mut starts) = (String::new(), String::new());
    for (number, program) in programs.iter().enumerate() {
        let module = format!("program{number}");
        fs::create_dir_all(root.join(&module))?;
        for (name, text) in &program.sources {
            fs::write(
                root.join(&module).join(name),
                text.replace("crate::", &format!("crate::{module}::")),
            )?;
        }
        modules += &format!("mod {module};\n");
        starts += &format!("{module}::start, ");
    }
    let main = format!(
        "{modules}fn main() -> std::process::ExitCode {{
            let starts: &[fn() -> std::process::ExitCode] = &[{starts}];
            starts[std::env::var(\"SPRAGUE_PROGRAM\").unwrap().parse::<usize>().unwrap()]()
        }}"
    );
    fs::write(root.join("main.rs"), main)?;
    let variable = |name| env::var(name).expect("Cargo sets it");
    let output = Command::new(variable("RUSTC"))
        .current_dir(&root)
        .args(["--edition=2021", "-O", "-Awarnings", "-Cstrip=symbols", "--cfg=ONLINE_JUDGE"])
        .args(["main.rs", "-o", "../prebuilt", "--target", &variable("TARGET")])
        .args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .args(flags)
        .output()?;
    match output.status.success() {
        true => Ok(()),
        false => Err(io::Error::other(String::from_utf8_lossy(&output.stderr))),
    }
}
