//! Lists the files that `src/problem/format/bundled.rs` includes.

use std::path::{Path, PathBuf};
use std::{fs, io, path};

use crate::files;

const FOLDERS: [&str; 2] = ["problems", "solutions"];

/// Each folder of `problems/` that has a spec.
pub fn problems() -> io::Result<Vec<PathBuf>> {
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
    }
    let specs = files(Path::new("problems"))?.into_iter();
    let specs = specs.filter(|file| file.ends_with("spec.yaml") && file.iter().count() == 3);
    Ok(specs.filter_map(|spec| spec.parent().map(Path::to_owned)).collect())
}

pub fn write(problems: &[PathBuf], out: &Path) -> io::Result<()> {
    let mut table = String::new();
    for name in problems.iter().filter_map(|problem| problem.file_name()) {
        table += &format!("Bundled {{ name: {name:?}, files: &[\n");
        for folder in FOLDERS {
            for file in files(&Path::new(folder).join(name))? {
                table += &format!("({file:?}, include_bytes!({:?})),\n", path::absolute(&file)?);
            }
        }
        table += "] },\n";
    }
    fs::write(out.join("bundled.rs"), format!("&[{table}]"))
}
