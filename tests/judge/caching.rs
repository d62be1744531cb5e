use std::os::unix::fs::FileExt;
use std::process::Stdio;

use super::{SUM_C, with_sum_problem, workspace};
use crate::harness::{BINARY, Finished, Workspace, skip};

#[test]
fn judges_share_a_cache_and_may_die_in_it() {
    let workspace = with_sum_problem(Workspace::with_empty_cache());
    let spawn =
        || workspace.command(&["judge", "sum", "sum.c"]).stdout(Stdio::null()).spawn().unwrap();
    let staging = workspace.path("../cache/sprague/staging");
    // The judge is killed while this compiler sleeps.
    let table = "../config/sprague/languages.yaml";
    workspace.write(table, "c: {build: \"sh -c 'sleep 20'\"}");
    let mut doomed = spawn();
    let building = || {
        staging
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .any(|stage| stage.path().join("entry/solution.c").exists())
    };
    while !building() {
        assert!(doomed.try_wait().unwrap().is_none(), "it never began to build");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    doomed.kill().unwrap();
    doomed.wait().unwrap();
    std::fs::remove_file(workspace.path(table)).unwrap();
    for mut judge in [spawn(), spawn(), spawn()] {
        assert!(judge.wait().unwrap().success());
    }
    std::fs::remove_dir_all(workspace.path("../cache")).unwrap();
    workspace.run(&["judge", "sum", "sum.c"]).exits(0);
}

#[test]
fn the_cache_is_shown_bounded_and_cleared() {
    let workspace = with_sum_problem(Workspace::with_empty_cache());
    let programs = || {
        workspace
            .path("../cache/sprague/programs")
            .read_dir()
            .unwrap()
            .flatten()
            .collect::<Vec<_>>()
    };
    workspace.run(&["judge", "sum", "sum.c"]).exits(0);
    workspace.run(&["cache"]).exits(0).says("programs");
    let old = programs()[0].path();
    let yesterday = std::time::SystemTime::now() - std::time::Duration::from_secs(86_400);
    for path in [&old, &workspace.path("../cache/sprague/trimmed")] {
        std::fs::File::open(path).unwrap().set_modified(yesterday).unwrap();
    }
    let mut command = workspace.command(&["judge", "sum", "echo.c"]);
    command.env("SPRAGUE_CACHE_LIMIT", "1KiB");
    Finished::of(command, "").exits(1);
    assert!(!old.exists() && programs().len() == 1);
    workspace.run(&["cache", "clear"]).exits(0);
    assert_eq!(workspace.run(&["cache", "--format", "json"]).json()["bytes"], 0);
}

#[test]
fn answers_and_generated_inputs_follow_their_programs() {
    let workspace = workspace();
    workspace.write(
        "p/spec.yaml",
        "title: T\nreference: r.c\ntests: [{generator: g.c, args: [07], count: 2}]",
    );
    let generator =
        "#include <stdio.h>\nint main(int n, char **a) { printf(\"%s %s\\n\", a[1], a[2]); }";
    workspace
        .write("p/g.c", generator)
        .write("p/r.c", SUM_C)
        .run(&["judge", "p", "sum.c"])
        .exits(0);
    assert_eq!(workspace.run(&["show", "p", "--input", "g/2"]).stdout, "07 2\n");
    workspace.write("p/g.c", generator.replace("a[1], a[2]", "a[2], a[1]"));
    assert_eq!(workspace.run(&["show", "p", "--input", "g/2"]).stdout, "2 07\n");
    workspace
        .write("p/r.c", SUM_C.replace("a + b", "a * b"))
        .run(&["judge", "p", "sum.c"])
        .exits(1);
}

#[test]
fn a_large_input_is_hashed_once_until_it_changes() {
    let workspace = with_sum_problem(Workspace::with_empty_cache());
    // Asked of the kernel, so that a judge which keeps no hash fails here.
    let kind = rustix::fs::statfs(workspace.path("")).unwrap().f_type;
    let dating = [
        libc::EXT4_SUPER_MAGIC,
        libc::XFS_SUPER_MAGIC,
        libc::BTRFS_SUPER_MAGIC,
        libc::F2FS_SUPER_MAGIC,
        libc::OVERLAYFS_SUPER_MAGIC,
    ];
    if !dating.contains(&kind) {
        return skip("the temporary folder's file system does not date every write");
    }
    let section = |name| {
        let entries = workspace.path("../cache/sprague").join(name).read_dir();
        entries.into_iter().flatten().map(|entry| entry.unwrap().path()).collect::<Vec<_>>()
    };
    let answer = || workspace.run(&["show", "p", "--answer", "1"]).stdout;
    workspace.write("p/spec.yaml", "title: T\nreference: r.c\ntests: [{files: 1.in}]");
    workspace.write("p/r.c", SUM_C).write("p/1.in", format!("1 2{}\n", " ".repeat(1 << 20)));
    // A file that has only just changed is not trusted to stay as it is.
    std::thread::sleep(std::time::Duration::from_millis(2100));
    assert_eq!(answer(), "3\n");
    let [kept] = &section("hashes")[..] else { panic!("no hash was kept") };
    // Another hash names another answer, which shows that the file was not read for it.
    std::fs::write(kept, serde_json::to_vec(&[0; 32]).unwrap()).unwrap();
    assert_eq!((answer(), section("answers").len()), ("3\n".into(), 2));

    let file = std::fs::File::options().write(true).open(workspace.path("p/1.in")).unwrap();
    let modified = file.metadata().unwrap().modified().unwrap();
    for (digit, sum) in [(b"5", "7\n"), (b"6", "8\n")] {
        file.write_all_at(digit, 0).unwrap();
        file.set_modified(modified).unwrap();
        assert_eq!(answer(), sum);
    }
}

#[test]
fn another_build_of_the_judge_takes_nothing_from_the_cache() {
    let workspace = with_sum_problem(Workspace::with_empty_cache());
    let (id, mut binary) = (env!("SPRAGUE_BUILD"), std::fs::read(BINARY).unwrap());
    let places: Vec<_> = memchr::memmem::find_iter(&binary, id).collect();
    places.iter().for_each(|&at| binary[at] = b'x');
    workspace.write("class/ada.c", SUM_C).write("patched", binary);
    // A file that this process has had open for writing may not be executable yet.
    let mut install = std::process::Command::new("install");
    assert!(
        install
            .args(["patched", "other"])
            .current_dir(workspace.path(""))
            .status()
            .unwrap()
            .success()
    );
    let cached = |binary: &std::path::Path| {
        let command = workspace.command_of(binary, &["grade", "sum", "class", "--format", "json"]);
        Finished::of(command, "").exits(0).json()["cached"].take()
    };
    assert_eq!(
        [cached(BINARY.as_ref()), cached(BINARY.as_ref()), cached(&workspace.path("other"))],
        [0, 1, 0]
    );
}
