//! `sprague lsp`: spoken to directly, and in real editors.

mod protocol;
mod real;

use crate::harness::Workspace;

/// Passes the sample, and fails from 5 on.
const NEARLY: &str = "n = int(input())\nprint(2 * n if n < 5 else 0)\n";

/// `b-double`, with a brute force for `b.py`.
fn round() -> Workspace {
    let workspace = Workspace::new();
    let spec = "title: Double\nlimits: {time: 20s}\ninput: 'n: int(1, 9)'\nsamples: [{input: 2, output: 4}]";
    workspace.write("problems/b-double/spec.yaml", spec);
    workspace.write("b_brute.py", "print(2 * int(input()))\n");
    workspace
}
