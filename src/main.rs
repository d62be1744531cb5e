//! Sprague, a competitive-programming judge. `docs/architecture.md` is the map of these modules.

mod author;
mod base;
mod cli;
mod contest;
mod grade;
mod grammar;
mod judge;
mod problem;
mod sandbox;
mod server;

fn main() -> std::process::ExitCode {
    sandbox::enter_helper_mode();
    cli::main()
}

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
