//! Some tasks list their tests with a script. This crate runs nothing, so it is given a way to.

use std::sync::OnceLock;

use anyhow::{Context, Result};

use crate::Source;

/// Runs a program in a sandbox, and gives what it prints.
pub type Runner = fn(&Source) -> Result<Vec<u8>>;

static RUNNER: OnceLock<Runner> = OnceLock::new();

pub fn register(runner: Runner) {
    RUNNER.get_or_init(|| runner);
}

pub(super) fn output(script: &Source) -> Result<Vec<u8>> {
    RUNNER.get().context("nothing here runs scripts")?(script)
}
