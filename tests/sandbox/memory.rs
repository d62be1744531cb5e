//! The limit is on memory that is used, by all of a solution's processes together.

use std::fs::File;
use std::io::Write;

use serde_json::{Value, json};

use super::fixture;

const MIB: f64 = 1024.0;

fn limits() -> Value {
    json!({"memory": "64MiB", "time": "10s"})
}

#[test]
fn a_program_that_does_nothing_uses_next_to_nothing() {
    for fixture in fixture::confined() {
        fixture.load(limits(), &["nothing"]).is("AC").measures("memory_kib", 1.0..MIB);
    }
}

#[test]
fn the_peak_is_measured_however_it_is_reached_and_counted_once() {
    let orders = [
        "touch 40",
        "spike 40 3",
        "reserve 65536 40",
        "reserve-shared 4096 40",
        "hold-threads 10 4",
        "hold-children 10 4",
        "hold-headless 40",
        "share-by-fork 40 4",
        "share-by-vfork 40",
        "share-by-spawning 40 4",
    ];
    for fixture in fixture::confined() {
        fixture.load(limits(), &orders).is("AC").measures("memory_kib", 38.0 * MIB..46.0 * MIB);
    }
}

#[test]
fn going_over_is_mle_however_it_is_done() {
    let orders = [
        "touch 66",
        "spike 66",
        "reserve-shared 4096 80",
        "hoard-shared 2 50",
        "hold-threads 20 4",
        "hold-children 20 4",
        "hold-headless 80",
    ];
    for fixture in fixture::confined() {
        fixture.load(limits(), &orders).is("MLE");
    }
}

#[test]
fn huge_pages_and_a_shared_mapping_of_the_input_change_nothing() {
    for fixture in fixture::confined() {
        fixture
            .load(limits(), &["huge-pages 200", "share-input"])
            .is("AC")
            .measures("memory_kib", 1.0..4.0 * MIB);
    }
}

#[test]
fn a_runaway_is_stopped_long_before_it_has_what_it_asked_for() {
    for fixture in fixture::confined() {
        fixture
            .load(limits(), &["touch 1024"])
            .is("MLE")
            .measures("memory_kib", 64.0 * MIB..512.0 * MIB);
    }
}

#[test]
fn a_crash_for_want_of_memory_is_mle() {
    // It touches one page of what it asks for, in case this machine grants anything.
    let source = "#include <stdlib.h>\nint main() { *(volatile char *)malloc(1L << 46) = 1; }";
    let overcommits = std::fs::read("/proc/sys/vm/overcommit_memory").unwrap() == b"1\n";
    for fixture in fixture::confined() {
        fixture.write("a.c", source);
        fixture.problem(limits(), &["1"], "").judge("a.c").is(if overcommits {
            "AC"
        } else {
            "MLE"
        });
    }
}

#[test]
fn a_large_input_is_not_the_solutions_memory() {
    for fixture in fixture::confined() {
        for order in ["read-input", "map-input"] {
            let mut input = File::create(fixture.path(&format!("problem/{order}.in"))).unwrap();
            writeln!(input, "{order} 0 0").unwrap();
            input.set_len(200_000_000).unwrap();
            fixture.write(&format!("problem/{order}.ans"), "done");
        }
        let spec = json!({"title": "Large", "limits": limits(), "tests": [{"files": "*.in"}]});
        fixture.write("problem/spec.yaml", spec.to_string());
        fixture
            .judge(fixture.program("load.c"))
            .are(&["AC", "AC"])
            .measures("memory_kib", 1.0..4.0 * MIB);
    }
}
