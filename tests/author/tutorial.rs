//! Follows docs/tutorial.md to the letter.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::harness::{Workspace, have, repo};

#[test]
fn the_tutorial_ends_in_a_sound_problem() {
    if !have("python3") {
        return;
    }
    let page = std::fs::read_to_string(repo("docs/tutorial.md")).unwrap();
    let workspace = Workspace::new();
    let mut said = String::new();
    let mut events = Parser::new(&page);
    while let Some(event) = events.next() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { continue };
        let Some(Event::Text(block)) = events.next() else { continue };
        // A file's block is labelled with its path, after `+` to append. In a console,
        // each command is followed by some of what it prints.
        if let Some((_, path)) = info.split_once(' ') {
            match path.strip_prefix('+') {
                Some(path) => workspace.write(path, workspace.read(path) + &block),
                None => workspace.write(path, block.as_bytes()),
            };
            continue;
        }
        for line in block.lines() {
            if let Some(command) = line.strip_prefix("$ sprague ") {
                said = workspace.run(&command.split(' ').collect::<Vec<_>>()).stdout;
            } else if let Some(paths) = line.strip_prefix("$ rm ") {
                paths
                    .split(' ')
                    .for_each(|path| std::fs::remove_file(workspace.path(path)).unwrap());
            } else {
                assert!(said.contains(line.trim()), "no {line:?} in:\n{said}");
            }
        }
    }
    assert!(said.contains("wythoff is sound"), "{said}");
    assert!(workspace.read("problems/wythoff/spec.yaml").lines().count() <= 32);
}
