//! `booklet`.

use crate::harness::Workspace;

#[test]
fn a_contest_becomes_one_file_with_its_figures() {
    let workspace = Workspace::new();
    let spec = "title: <b>One\nstatement: '$n^2$ ![a](a.png) ![b](gone.png) ![c](../secret.png)'\nsamples: [{input: <1>, output: 2}]";
    workspace
        .write("one/spec.yaml", spec)
        .write("one/a.png", "picture")
        .write("secret.png", "secret");
    workspace.write("contest.yaml", "name: Spring\nduration: 1:00:00\nproblems: [one, nim]");
    workspace
        .run(&["booklet", "contest.yaml", "--out", "b.html"])
        .exits(0)
        .says("2 problems")
        .says("lacks its figure gone.png");
    let page = workspace.read("b.html");
    for part in [
        "<h1>Spring</h1>",
        "A. &lt;b&gt;One",
        "B. Nim",
        "<msup>",
        "base64,cGljdHVyZQ==",
        "&lt;1&gt;",
        "Time limit: 2 s",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert_eq!(page.matches("<img").count(), 1);
}
