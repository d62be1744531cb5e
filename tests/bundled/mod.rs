//! The bundled problems: their own programs against brute force, and every solution's verdict.

mod duel;
mod grab_bag;
mod heaps;
mod library;
mod references;

use std::path::PathBuf;
use std::process::Command;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Builds one of a problem's Rust programs, with overflow checks.
fn compile(problem: &str, program: &str) -> PathBuf {
    let built = crate::harness::build_folder().join(format!("{problem}-{program}"));
    let status = Command::new("rustc")
        .args(["--edition=2021", "-O", "-Coverflow-checks", "-o"])
        .arg(&built)
        .arg(crate::harness::repo(&format!("problems/{problem}/{program}.rs")))
        .status();
    assert!(status.unwrap().success());
    built
}

struct SeededRng(ChaCha8Rng);

impl SeededRng {
    fn new() -> Self {
        Self(ChaCha8Rng::seed_from_u64(1))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len().max(1))).copied()
    }
}
