//! Sprague, a competitive-programming judge. `docs/architecture.md` is the map of its parts.

#![deny(clippy::disallowed_methods)]

mod cli;

use sprague_judge::build::prebuilt::{self, Prebuilt};
use sprague_problem::format::bundled::{self, Bundled};

fn main() -> std::process::ExitCode {
    sprague_sandbox::enter_helper_mode();
    // What the build script makes is held here, so that a new problem rebuilds no other crate.
    sprague_base::cache::set_build(env!("SPRAGUE_BUILD"));
    bundled::register(include!(concat!(env!("OUT_DIR"), "/bundled.rs")));
    prebuilt::register(
        include!(concat!(env!("OUT_DIR"), "/prebuilt.rs")),
        include_bytes!(concat!(env!("OUT_DIR"), "/prebuilt")),
    );
    sprague_problem::format::script::register(sprague_judge::script::output);
    cli::main()
}
