//! A language server, which judges a solution's samples when it is saved.
//!
//! The `Server` answers the editor. A save or a lens starts an `Action` on a `Document`, and a newer
//! one ends it. Each action runs one of the binary's own commands as a `child`, so an editor and a
//! terminal never disagree, and shows the result as a `Finding` on a line. The `Client` is the editor.

#![deny(clippy::disallowed_methods)]

mod actions;
mod child;
mod client;
mod document;
mod findings;
mod server;

use anyhow::Result;
use futures_util::future::LocalBoxFuture;

/// Serves the standard streams, and says whether the editor ended in order. Each command gets `flags`.
pub fn serve(flags: Vec<String>) -> LocalBoxFuture<'static, Result<bool>> {
    Box::pin(async { tokio::task::LocalSet::new().run_until(server::run(flags)).await })
}
