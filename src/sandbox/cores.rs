//! Keeps a thread of the judge, and the supervisors that it starts, on one core.
//!
//! A short run changes hands about ten times, and each is far cheaper on one core than between
//! two. Programs are never pinned: they get back all of the judge's cores before they start.

use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

/// The cores of the judge's first thread, which is never pinned. Empty if the kernel does not say.
pub(super) fn all() -> Vec<usize> {
    let Ok(set) = sched_getaffinity(Some(rustix::process::getpid())) else { return Vec::new() };
    (0..CpuSet::MAX_CPU).filter(|&core| set.is_set(core)).collect()
}

pub(super) fn set_of(cores: &[usize]) -> CpuSet {
    let mut set = CpuSet::new();
    cores.iter().for_each(|&core| set.set(core));
    set
}

/// Frees its thread when it is dropped.
pub struct Pinned(CpuSet);

/// Pins the calling thread as number `job` of `jobs`, if there is just one core for each.
/// With fewer jobs, the kernel knows better which cores are free.
pub fn pin(job: usize, jobs: usize) -> Option<Pinned> {
    let cores = Some(all()).filter(|cores| cores.len() == jobs)?;
    sched_setaffinity(None, &set_of(&cores[job..=job])).ok()?;
    Some(Pinned(set_of(&cores)))
}

impl Drop for Pinned {
    fn drop(&mut self) {
        let _ = sched_setaffinity(None, &self.0);
    }
}
