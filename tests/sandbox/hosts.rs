//! Hosts that lack something, played by `host.c`.

use serde_json::json;

use super::fixture::{self, Fixture};
use crate::harness::Finished;

fn on(fixture: &Fixture, lacks: &[&str], args: &[&str]) -> Finished {
    let host = fixture.host();
    Finished::of(fixture.sprague(&[&[host.as_str()], lacks, &["--"]].concat(), args), "")
}

fn forbid_reading(fixture: &Fixture) {
    let secret = fixture.write("home/secret", "42");
    fixture.problem(json!({}), &[format!("read {secret}")], "denied").program("probe.c");
}

#[test]
fn auto_still_confines_when_one_mode_is_missing() {
    for fixture in fixture::in_mode("namespaces") {
        forbid_reading(&fixture);
        // Ubuntu 24.04 grants the namespaces, and then refuses to mount.
        for (lack, broken) in [
            ("no-namespaces", "namespaces"),
            ("no-mount", "namespaces"),
            ("no-landlock", "landlock"),
        ] {
            on(&fixture, &[lack], &["judge", "./problem", "probe.c"]).exits(0);
            let asked =
                on(&fixture, &[lack], &["judge", "./problem", "probe.c", "--sandbox", broken]);
            asked.exits(2).says(&format!("the `{broken}` sandbox does not work here"));
        }
    }
}

#[test]
fn auto_warns_when_nothing_can_confine() {
    for fixture in fixture::in_mode("none") {
        forbid_reading(&fixture);
        let finished =
            on(&fixture, &["no-namespaces", "no-landlock"], &["judge", "./problem", "probe.c"]);
        assert!(finished.exits(1).stderr.contains("sandbox"), "{fixture}: {finished:?}");
        let args = ["judge", "./problem", "probe.c", "--gradescope", "results.json"];
        on(&fixture, &["no-namespaces", "no-landlock"], &args).exits(2).says("--sandbox none");
    }
}

#[test]
fn without_ptrace_programs_are_still_confined_and_limited() {
    for fixture in fixture::confined() {
        let host = fixture.host();
        let judge =
            |solution| fixture.judged(fixture.judging(&[&host, "no-ptrace", "--"], &[solution]));
        forbid_reading(&fixture);
        judge("probe.c").is("AC");
        let file = fixture.write("home/precious", "");
        fixture.problem(json!({}), &[&format!("chmod {file}"), "fchmod itself"], "denied");
        judge("probe.c").is("AC");
        let orders = [
            "everyday 1",
            "daemons 0 50",
            "spin-children 200 4",
            "hold-children 20 4",
            "done-then-abort",
        ];
        fixture.problem(json!({"time": "400ms", "memory": "64MiB"}), &orders, "done");
        judge(fixture.program("load.c")).are(&["AC", "AC", "TLE", "MLE", "RTE"]);
    }
}

#[test]
fn auto_refuses_other_peoples_code_where_it_could_send_signals() {
    for fixture in fixture::in_mode("landlock") {
        forbid_reading(&fixture);
        std::fs::create_dir(fixture.path("class")).unwrap();
        std::fs::copy(fixture.path("probe.c"), fixture.path("class/ada.c")).unwrap();
        let lacks = ["no-namespaces", "no-signal-scope", "no-ptrace"];
        let grade = ["grade", "./problem", "class"];
        for args in [&grade[..], &["judge", "./problem", "probe.c", "--gradescope", "out.json"]] {
            on(&fixture, &lacks, args).exits(2).says("can kill").says("--sandbox landlock");
        }
        on(&fixture, &lacks, &[&grade[..], &["--sandbox", "landlock"]].concat()).exits(0);
        on(&fixture, &lacks[..2], &grade).exits(0);
        on(&fixture, &lacks, &["judge", "./problem", "probe.c"]).exits(0);
    }
}
