//! `sprague schema`, `completions` and `man`: what editors, shells and `man` need to know.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;

use super::{Cli, Status};

#[derive(clap::Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub struct Man {
    /// Write the pages of all commands into this folder, such as ~/.local/share/man/man1
    folder: Option<PathBuf>,
}

pub fn schema() -> Result<Status> {
    anstream::print!("{}", sprague_problem::format::native::schema());
    Ok(Status::Success)
}

pub fn completions(args: &Completions) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "sprague", &mut script);
    anstream::print!("{}", String::from_utf8(script)?);
    Ok(Status::Success)
}

pub fn man(args: &Man) -> Result<Status> {
    if let Some(folder) = &args.folder {
        std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
            .with_context(|| format!("cannot write in {}", folder.display()))?;
    } else {
        let mut page = Vec::new();
        clap_mangen::Man::new(Cli::command()).render(&mut page)?;
        anstream::print!("{}", String::from_utf8(page)?);
    }
    Ok(Status::Success)
}
