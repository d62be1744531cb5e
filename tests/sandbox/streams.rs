//! Input, output and the way that a solution ends.

use serde_json::json;

use super::fixture;

#[test]
fn printing_much_before_reading_much_is_no_deadlock() {
    for fixture in fixture::confined() {
        fixture
            .write("problem/1.in", format!("chatter-then-read 10 1\n{}", "7\n".repeat(5_000_000)));
        fixture.write("problem/1.ans", "done");
        fixture.write("problem/spec.yaml", "title: Both ways\ntests: [{files: '*.in'}]\n");
        fixture.judge(fixture.program("load.c")).is("AC");
    }
}

#[test]
fn standard_error_has_no_effect_and_its_head_is_shown_on_failure() {
    for fixture in fixture::confined() {
        let limits = json!({"output": "1MiB"});
        fixture.load(limits, &["complain 100 1", "complain 100 0"]).are(&["AC", "RTE"]);
        let judge = ["judge", "./problem", "load.c", "--sandbox", fixture.mode];
        let report = crate::harness::Finished::of(fixture.sprague(&[], &judge), "");
        assert!(report.exits(1).says("first words").stdout.len() < 20_000, "{fixture}");
    }
}

#[test]
fn endless_output_is_ole() {
    for fixture in fixture::confined() {
        fixture.load(json!({"output": "1MiB", "time": "10s"}), &["chatter 1024"]).is("OLE");
    }
}

#[test]
fn the_right_answer_does_not_excuse_a_bad_ending() {
    for fixture in fixture::confined() {
        let judged =
            fixture.load(json!({}), &["done-then-exit 1", "done-then-exit 127", "done-then-abort"]);
        judged.is("RTE").says("SIGABRT").says("assertion");
    }
}
