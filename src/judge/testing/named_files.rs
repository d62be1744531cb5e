//! Runs a program that may read and write named files in place of its standard streams.

use std::sync::Arc;

use anyhow::{Context, Result};
use sprague_base::temporary::TempDir;
use sprague_problem::{Data, NamedFiles};
use sprague_sandbox::View;

use crate::Judge;
use crate::program::{FinishedRun, Program, RunOptions, Runner};

/// An output, on disk for as long as this lives.
pub struct OutputFile {
    pub data: Data,
    /// It is what was written to the file, and not what was printed.
    pub is_named: bool,
    _folder: TempDir,
}

/// The input is on standard input too. The output is the file's, unless nothing was written there.
pub async fn run(
    judge: &Judge,
    program: &Arc<Program>,
    options: &RunOptions,
    input: &Data,
    names: &NamedFiles,
) -> Result<(FinishedRun, OutputFile)> {
    let folder = TempDir::with_prefix("sprague-").context("cannot make a temporary folder")?;
    let written = folder.path().join("files");
    std::fs::create_dir(&written)?;
    // `fstream` opens a file for writing too, even to read it.
    let input_file = names.input.as_ref().map(|name| written.join(name));
    let output_file = names.output.as_ref().map(|name| written.join(name));
    let mut options = options.clone();
    for (path, data) in [(&input_file, input), (&output_file, &Data::inline(""))] {
        if let Some(path) = path {
            data.save(path)?;
            options.links.push(path.clone());
        }
    }

    let view = View { write: Some(written), ..View::default() };
    options.disk.0 += input.size().0;
    let mut runner = Runner::seeing(judge.context.sandbox(), program.clone(), view).await?;
    let printed = folder.path().join("printed");
    let mut run = runner.spool(&options, input, printed.clone()).await?;
    // A link that the program left could point at any file of the user's.
    let is_written = |file: std::fs::Metadata| file.is_file() && file.len() > 0;
    let named = output_file.filter(|path| path.symlink_metadata().is_ok_and(is_written));
    let (is_named, data) = (named.is_some(), Data::Raw(named.unwrap_or(printed)));
    run.overflowed |= data.size() > options.output;
    Ok((run, OutputFile { data, is_named, _folder: folder }))
}
