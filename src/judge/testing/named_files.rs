//! Runs a program that may read and write named files in place of its standard streams.

use std::fs;
use std::path::PathBuf;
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
    _folder: Arc<TempDir>,
}

/// Keeps its sandbox from one run of a program to the next, since a new one costs more than a small test.
#[derive(Default)]
pub struct FileRunner(Option<Prepared>);

struct Prepared {
    runner: Runner,
    folder: Arc<TempDir>,
    /// In `folder`: the one that the program may write in, and its permissions when it was new.
    written: (PathBuf, fs::Permissions),
}

impl FileRunner {
    /// The input is on standard input too. The output is the file's, unless nothing was written there.
    pub async fn run(
        &mut self,
        judge: &Judge,
        program: &Arc<Program>,
        options: &RunOptions,
        input: &Data,
        names: &NamedFiles,
    ) -> Result<(FinishedRun, OutputFile)> {
        let is_its = |used: &Prepared| Arc::ptr_eq(&used.runner.program, program);
        let mut prepared = match self.0.take().filter(is_its).and_then(Prepared::emptied) {
            Some(prepared) => prepared,
            None => Prepared::new(judge, program).await?,
        };
        let Prepared { runner, folder, written: (written, _) } = &mut prepared;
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

        options.disk.0 += input.size().0;
        let printed = folder.path().join("printed");
        let mut run = runner.spool(&options, input, printed.clone()).await?;
        // A link that the program left could point at any file of the user's.
        let is_written = |file: fs::Metadata| file.is_file() && file.len() > 0;
        let named = output_file.filter(|path| path.symlink_metadata().is_ok_and(is_written));
        let (is_named, data) = (named.is_some(), Data::Raw(named.unwrap_or(printed)));
        run.overflowed |= data.size() > options.output;
        let output = OutputFile { data, is_named, _folder: folder.clone() };
        self.0 = Some(prepared);
        Ok((run, output))
    }
}

impl Prepared {
    async fn new(judge: &Judge, program: &Arc<Program>) -> Result<Self> {
        let folder = TempDir::with_prefix("sprague-").context("cannot make a temporary folder")?;
        let written = folder.path().join("files");
        fs::create_dir(&written)?;
        let permissions = written.metadata()?.permissions();
        let view = View { write: Some(written.clone()), ..View::default() };
        let runner = Runner::seeing(judge.context.sandbox(), program.clone(), view).await?;
        Ok(Self { runner, folder: folder.into(), written: (written, permissions) })
    }

    /// `None` if its last output is still in use, or the program has left more than files behind.
    fn emptied(self) -> Option<Self> {
        let (written, permissions) = &self.written;
        if Arc::strong_count(&self.folder) > 1
            || written.metadata().ok()?.permissions() != *permissions
        {
            return None;
        }
        for entry in written.read_dir().ok()? {
            fs::remove_file(entry.ok()?.path()).ok()?;
        }
        fs::remove_file(self.folder.path().join("printed")).ok()?;
        Some(self)
    }
}
