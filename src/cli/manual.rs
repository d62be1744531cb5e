//! `sprague schema`, `completions` and `man`: what editors, shells and `man` need to know.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::CommandFactory;
use sprague_base::output::Batch;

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
        let (mut pages, mut command) =
            (Batch::default(), Cli::command().disable_help_subcommand(true));
        command.build();
        add_pages(&command, folder, &mut pages)?;
        pages.commit()?;
    } else {
        let mut page = Vec::new();
        clap_mangen::Man::new(Cli::command()).render(&mut page)?;
        anstream::print!("{}", String::from_utf8(page)?);
    }
    Ok(Status::Success)
}

fn add_pages(command: &clap::Command, folder: &Path, pages: &mut Batch) -> Result<()> {
    let (manual, mut page) = (clap_mangen::Man::new(command.clone()), Vec::new());
    manual.render(&mut page)?;
    pages.write(&folder.join(manual.get_filename()), &page)?;
    command.get_subcommands().try_for_each(|inner| add_pages(inner, folder, pages))
}
