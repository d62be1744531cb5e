//! The `ulimit`s that the judge inherited, which its programs inherit in turn.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use sprague_base::units::Size;

use super::{Ending, Outcome, ResourceLimits};

/// Each with its flag, and the value below which a toolchain may not work.
const ULIMITS: [(Resource, &str, u64); 6] = [
    (Resource::As, "-v", u64::MAX),
    (Resource::Data, "-d", u64::MAX),
    (Resource::Fsize, "-f", u64::MAX),
    (Resource::Cpu, "-t", u64::MAX),
    (Resource::Nproc, "-u", 1024),
    (Resource::Nofile, "-n", 256),
];

/// The problem's limits decide a verdict, and not the shell's.
pub(super) fn lift_soft_limits() {
    for (resource, ..) in ULIMITS {
        let maximum = getrlimit(resource).maximum;
        // What stays low is reported when it matters.
        let _ = setrlimit(resource, Rlimit { current: maximum, maximum });
    }
}

/// The low limits that cannot be lifted, as in `` `ulimit -v` ``.
pub fn low_ulimits() -> Option<String> {
    named(|resource, needed| hard(resource) < needed)
}

/// A low limit that may be why a run failed, since it is below what the run was to have.
pub fn ulimit_behind(outcome: &Outcome, limits: &ResourceLimits) -> Option<String> {
    named(|resource, _| match (resource, outcome.ending) {
        (Resource::Fsize, Ending::Exceeded(super::Resource::Disk)) => {
            hard(resource) < limits.disk.0
        }
        (Resource::Cpu, _) => {
            outcome.cpu < limits.cpu && outcome.cpu.as_secs_f64() + 0.1 >= hard(resource) as f64
        }
        (Resource::As | Resource::Data, _) => hard(resource) < limits.memory.0,
        _ => false,
    })
}

/// The most stack that any program can have, if the shell has limited that.
pub fn hard_stack_limit() -> Option<Size> {
    getrlimit(Resource::Stack).maximum.map(Size)
}

fn hard(resource: Resource) -> u64 {
    getrlimit(resource).maximum.unwrap_or(u64::MAX)
}

fn named(is_low: impl Fn(Resource, u64) -> bool) -> Option<String> {
    let low = ULIMITS.iter().filter(|(resource, _, needed)| is_low(*resource, *needed));
    let names: Vec<_> = low.map(|(_, flag, _)| format!("`ulimit {flag}`")).collect();
    (!names.is_empty()).then(|| names.join(" or "))
}
