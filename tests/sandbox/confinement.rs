//! Each probe must be denied in both modes, and allowed with no sandbox: a probe that cannot
//! succeed proves nothing.

use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};

use serde_json::json;

use super::fixture::{self, Fixture};
use crate::harness::Finished;

/// Puts the judge's own id in the tests, and leaves it a descriptor and a variable to leak.
const LAUNCH: &str =
    r#"sed -i "s/JUDGE/$$/" problem/spec.yaml; SECRET=1 exec "$@" 7<problem/spec.yaml"#;

fn everywhere() -> Vec<Fixture> {
    fixture::confined().into_iter().chain(fixture::in_mode("none")).collect()
}

#[track_caller]
fn probe(fixture: &Fixture, launcher: &[&str], probes: &[impl AsRef<str>]) {
    fixture.problem(json!({}), probes, if fixture.mode == "none" { "allowed" } else { "denied" });
    let launcher = [launcher, &["sh", "-c", LAUNCH, "sh"]].concat();
    fixture.judged(fixture.judging(&launcher, &[fixture.program("probe.c")])).is("AC");
}

#[test]
fn answers_other_solutions_and_the_home_folder_cannot_be_read() {
    for fixture in everywhere() {
        let files = [
            fixture.write("problem/1.ans", "42"),
            fixture.write("rival.c", "int main() {}"),
            fixture.write("home/diary", "dear diary"),
            fixture.path("problem/spec.yaml").display().to_string(),
        ];
        let aimed = |verb| files.iter().map(move |file| format!("{verb} {file}"));
        let mut probes: Vec<_> = ["read", "list", "watch"].into_iter().flat_map(aimed).collect();
        probes.push(format!("read /proc/self/root{}", files[0]));
        probe(&fixture, &[], &probes);
    }
}

#[test]
fn a_compiler_cannot_read_them_either() {
    for fixture in everywhere() {
        let answer = fixture.write("problem/1.ans", "424242");
        fixture.problem(json!({}), &["1"], "424242");
        let c = "#include <stdio.h>\nint main() { printf(\"%d\",\n#include \"ANSWER\"\n); }";
        let assembly = r#"asm(".data\nanswer: .incbin \"ANSWER\"\n.byte 0\n.text");
            extern char answer[]; int puts(const char *); int main() { puts(answer); }"#;
        let rust = r#"fn main() { print!("{}", include_str!("ANSWER")); }"#;
        for (tool, name, source) in
            [("gcc", "a.c", c), ("gcc", "b.c", assembly), ("rustc", "a.rs", rust)]
        {
            if fixture.has(tool) {
                fixture.write(name, source.replace("ANSWER", &answer));
                fixture.judge(name).is(if fixture.mode == "none" { "AC" } else { "CE" });
            }
        }
    }
}

#[test]
fn nothing_outside_the_scratch_folder_can_be_changed() {
    let verbs = [
        "append",
        "truncate",
        "open-truncating",
        "remove",
        "link",
        "chmod",
        "fchmod",
        "chown",
        "utime",
        "xattr",
    ];
    for fixture in everywhere() {
        let files = verbs.map(|verb| fixture.write(&format!("home/{verb}"), "precious"));
        let mut probes: Vec<_> =
            verbs.iter().zip(&files).map(|(verb, file)| format!("{verb} {file}")).collect();
        probes.extend(
            ["home/new", "tmp/new"].map(|new| format!("create {}", fixture.path(new).display())),
        );
        // Its own program it can read, so there the owner's rights have to be taken away.
        probes.extend(["chmod", "fchmod", "utime"].map(|verb| format!("{verb} itself")));
        probe(&fixture, &[], &probes);
        let intact = |file| std::fs::read(file).is_ok_and(|bytes| bytes == b"precious");
        assert_eq!(files.iter().all(intact), fixture.mode != "none", "{fixture}");
    }
}

#[test]
fn it_cannot_leave_a_trap_or_hoard_unseen() {
    for fixture in everywhere() {
        probe(&fixture, &[], &["symlink elsewhere", "fifo", "set-user-id", "memfd", "sysv"]);
    }
}

#[test]
fn no_socket_can_be_reached() {
    for fixture in everywhere() {
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let (stream, datagram) = (fixture.path("stream"), fixture.path("datagram"));
        let name = stream.to_str().unwrap();
        let _listeners = (
            UnixListener::bind(&stream).unwrap(),
            UnixListener::bind_addr(&SocketAddr::from_abstract_name(name).unwrap()).unwrap(),
            UnixDatagram::bind(&datagram).unwrap(),
        );
        let probes = [
            format!("tcp {}", tcp.local_addr().unwrap().port()),
            format!("udp {}", udp.local_addr().unwrap().port()),
            format!("unix {name}"),
            format!("unix @{name}"),
            format!("listen {name}-own"),
            format!("listen @{name}-own"),
            format!("unix-pair {}", datagram.display()),
        ];
        probe(&fixture, &[], &probes);
    }
}

#[test]
fn the_judge_and_the_supervisor_cannot_be_signalled_adjusted_or_inspected() {
    let verbs = ["kill", "tgkill", "sigqueue", "pidfd", "sigio", "renice", "prlimit", "affinity"];
    let aimed = |target| verbs.map(|verb| format!("{verb} {target}"));
    let inspecting = [
        "join-group parent",
        "inspect-parent cmdline",
        "inspect-parent status",
        "read /proc/JUDGE/cmdline",
        "read /proc/JUDGE/environ",
        "getenv SECRET",
    ];
    let probes = [&aimed("JUDGE")[..], &aimed("parent"), &inspecting.map(String::from)].concat();
    for fixture in everywhere() {
        // The environment is withheld with no sandbox too. `SECRET` is in the judge's /proc entry.
        let withheld = usize::from(fixture.mode == "none");
        probe(&fixture, &[], &probes[..probes.len() - withheld]);
    }
}

#[test]
fn the_judges_descriptors_are_not_inherited() {
    for fixture in fixture::confined() {
        probe(
            &fixture,
            &[],
            &(3..16).map(|number| format!("descriptor {number}")).collect::<Vec<_>>(),
        );
        // The probe does find the descriptor where nothing closes it.
        let built = fixture.as_user("gcc").args(["probe.c", "-o", "bare"]).status();
        assert!(built.unwrap().success());
        let mut bare = fixture.as_user("sh");
        bare.args(["-c", LAUNCH, "sh", "./bare"]);
        Finished::of(bare, "descriptor 7\n").says("allowed");
        fixture.problem(json!({}), &["descriptor 2"], "allowed").judge("probe.c").is("AC");
    }
}

#[test]
fn root_has_none_of_its_powers() {
    if !rustix::process::geteuid().is_root() {
        return crate::harness::skip("the tests do not run as root");
    }
    for fixture in everywhere().into_iter().filter(Fixture::is_root) {
        let mut victim = fixture.as_user("sleep").arg("60").spawn().unwrap();
        probe(&fixture, &[], &["capabilities".to_owned(), format!("trace {}", victim.id())]);
        victim.kill().unwrap();
        victim.wait().unwrap();
    }
}

#[test]
fn the_terminal_cannot_be_reached() {
    for fixture in everywhere() {
        let terminal = format!("append {}", fixture.path("terminal").display());
        probe(&fixture, &[&fixture.host(), "terminal", "--"], &[terminal]);
    }
}

#[test]
fn a_file_left_for_the_next_test_is_gone() {
    for fixture in fixture::confined() {
        fixture.problem(json!({}), &["litter 0 30"; 3], "done");
        fixture.judged(fixture.judging(&[], &[fixture.program("load.c"), "--jobs", "1"])).is("AC");
        assert_eq!(std::fs::read_dir(fixture.path("tmp")).unwrap().count(), 0, "{fixture}");
    }
}

/// These limits hold with no sandbox too, so the control is the same order, smaller.
#[test]
fn processes_and_disk_cannot_be_exhausted() {
    for fixture in fixture::confined() {
        let limits = json!({"time": "10s"});
        let modest = [
            "nap-children 0 50",
            "nap-threads 0 200",
            "zombies 0 200",
            "files 4 2",
            "nameless-files 4 2",
        ];
        fixture.load(limits.clone(), &modest).is("AC");
        let greedy = [
            "nap-children 0 2000",
            "zombies 0 2000",
            "files 1024 1",
            "files 32 16",
            "nameless-files 32 16",
            "litter 0 3000",
        ];
        let judged = fixture.load(limits, &greedy);
        let stopped = |verdict: &&str| ["RTE", "OLE"].contains(verdict);
        assert_eq!(
            judged.verdicts().into_iter().filter(stopped).count(),
            greedy.len(),
            "{fixture}: {}",
            judged.result
        );
        assert_eq!(std::fs::read_dir(fixture.path("tmp")).unwrap().count(), 0, "{fixture}");
    }
}

#[test]
fn what_honest_solutions_do_still_works() {
    for fixture in fixture::confined() {
        // More runs than one Landlock ruleset serves.
        fixture.problem(json!({}), &["everyday", "tmpfile"].repeat(20), "done");
        fixture.judged(fixture.judging(&[], &[fixture.program("load.c"), "--jobs", "1"])).is("AC");
    }
}
