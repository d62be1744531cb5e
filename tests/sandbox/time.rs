//! The limit is on CPU time, of all of a solution's processes together.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde_json::json;

use super::fixture;

#[test]
fn the_time_of_every_thread_and_child_is_counted_once() {
    let orders = [
        "spin 120",
        "spin-threads 30 4",
        "spin-children 30 4",
        "spin-orphans 30 4",
        "spin-unwaited 3 40",
    ];
    for fixture in fixture::confined() {
        fixture.load(json!({"time": "5s"}), &orders).is("AC").measures("cpu_ms", 120.0..220.0);
    }
}

#[test]
fn work_that_is_spread_out_is_still_tle() {
    let orders = ["spin 20000", "spin-threads 50 6", "spin-orphans 50 6", "spin-unwaited 3 100"];
    for fixture in fixture::confined() {
        fixture.load(json!({"time": "100ms"}), &orders).is("TLE").measures("cpu_ms", 100.0..2000.0);
    }
}

#[test]
fn a_solution_that_waits_is_told_that_it_was_idle() {
    for fixture in fixture::confined() {
        let judged =
            fixture.load(json!({"time": "100ms"}), &["sleep 60000", "await-input", "suspend"]);
        judged.is("TLE").says("idle").measures("cpu_ms", 0.0..50.0);
    }
}

#[test]
fn half_the_limit_is_accepted_on_a_busy_machine() {
    let (finished, start) = (AtomicBool::new(false), Instant::now());
    let busy = || !finished.load(Ordering::Relaxed) && start.elapsed() < Duration::from_secs(60);
    let fixtures = fixture::confined();
    for fixture in &fixtures {
        fixture.load(json!({"time": "200ms"}), &["nothing"]).is("AC");
    }
    let judged: Vec<_> = std::thread::scope(|scope| {
        for _ in 0..3 * std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| while busy() {});
        }
        let judged = fixtures
            .iter()
            .map(|fixture| fixture.load(json!({"time": "200ms"}), &["spin 100"; 2]))
            .collect();
        finished.store(true, Ordering::Relaxed);
        judged
    });
    for judged in judged {
        judged.is("AC");
    }
}

#[test]
fn a_compiler_that_swells_is_a_compile_error() {
    for fixture in fixture::confined() {
        fixture.problem(json!({}), &["1"], "");
        // Asks for an object file of just under 1 GiB.
        fixture.write("swell.c", r#"asm(".data\n.fill 1000000000, 1, 1\n.text"); int main() {}"#);
        fixture.judge("swell.c").is("CE");
    }
}

#[test]
#[ignore = "spends the build's whole time limit in each mode, as each user"]
fn a_compiler_that_loops_is_a_compile_error() {
    // Each call is within the limits that the compiler sets itself, and there are 400 of them.
    let source = "constexpr long spin(long sum) { for (int i = 0; i < 2000; i++) for (int j = 0; j < 500; j++) sum += j; return sum; }\n\
        template <int N> constexpr long all = spin(N) + all<N - 1>;\n\
        template <> constexpr long all<0> = 0;\n\
        int main() { return all<400> == 0; }";
    for fixture in fixture::confined().into_iter().filter(|fixture| fixture.has("g++")) {
        fixture.write("loop.cpp", source);
        fixture.problem(json!({}), &["1"], "").judge("loop.cpp").is("CE").says("30 s");
    }
}

#[test]
fn one_job_runs_one_program_at_a_time_and_a_wait_for_its_turn_is_not_its_time() {
    const CLOCK: &str = r#"#include <stdio.h>
        #include <time.h>
        #include <unistd.h>
        void now(void) {
            struct timespec t;
            clock_gettime(CLOCK_MONOTONIC, &t);
            printf("%f ", t.tv_sec * 1e3 + t.tv_nsec / 1e6);
        }
        int main(void) { now(), usleep(20000), now(); }"#;
    for fixture in fixture::confined() {
        fixture.problem(json!({}), &["1"; 30], "never").write("clock.c", CLOCK);
        let judged = fixture.judged(fixture.judging(&[], &["clock.c", "--jobs", "1"]));
        let tests = judged.is("WA").result["tests"].as_array().unwrap();
        let printed = |test: &serde_json::Value| -> Vec<f64> {
            let line = &test["evidence"]["mismatch"]["got"];
            let text =
                format!("{}{}", line["token"].as_str().unwrap(), line["after"].as_str().unwrap());
            text.split_whitespace().map(|time| time.parse().unwrap()).collect()
        };
        let mut runs: Vec<_> = tests.iter().map(printed).collect();
        runs.sort_by(|a, b| a[0].total_cmp(&b[0]));
        assert!(runs.windows(2).all(|pair| pair[0][1] <= pair[1][0]), "{fixture}: {runs:?}");
        let wall: f64 = tests.iter().map(|test| test["wall_ms"].as_f64().unwrap()).sum();
        assert!(wall < 1.6 * (runs[29][1] - runs[0][0]), "{fixture}: {wall} ms for {runs:?}");
    }
}
