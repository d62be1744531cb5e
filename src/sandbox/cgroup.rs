//! A cgroup v2 for each instance, where the judge was delegated one.
//!
//! It is a backstop that the kernel enforces between two of the supervisor's readings. It sits
//! above the limits and measures nothing, so a verdict is the same with it and without.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, io};

use sprague_base::units::Size;

use super::ResourceLimits;
use super::supervisor::MAX_TASKS;

const HIERARCHY: &str = "/sys/fs/cgroup";
/// For the supervisor, and for the kernel's own records of the program.
const HEADROOM: Size = Size::mib(128);

static DELEGATED: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let membership = fs::read_to_string("/proc/self/cgroup").ok()?;
    let own = membership.lines().find_map(|line| line.strip_prefix("0::/"))?;
    take_over(&Path::new(HIERARCHY).join(own), is_delegated)
});

/// systemd marks the cgroups that it has handed over. Any other has a manager, even if writable.
fn is_delegated(cgroup: &Path) -> bool {
    let mut value = [0];
    rustix::fs::getxattr(cgroup, "user.delegate", &mut value).is_ok() && value == *b"1"
}

/// Finds the delegated cgroup, which is `own` or its parent, and readies it for children.
fn take_over(own: &Path, is_delegated: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    let root = own.ancestors().take(2).find(|cgroup| is_delegated(cgroup))?;
    if root == own {
        // A cgroup that hands out controllers may hold no process, and we move only ourselves.
        let us = std::process::id().to_string();
        if fs::read_to_string(own.join("cgroup.procs")).ok()?.trim() != us {
            return None;
        }
        fs::create_dir_all(own.join("judge")).ok()?;
        fs::write(own.join("judge/cgroup.procs"), us).ok()?;
    }
    fs::write(root.join("cgroup.subtree_control"), "+memory +pids").ok()?;
    Some(root.to_owned())
}

pub struct Cgroup {
    path: PathBuf,
    ceiling: u64,
}

impl Cgroup {
    pub fn create() -> Option<Self> {
        Self::create_in(DELEGATED.as_deref()?).ok()
    }

    fn create_in(root: &Path) -> io::Result<Self> {
        static INSTANCES: AtomicU64 = AtomicU64::new(0);
        let number = INSTANCES.fetch_add(1, Ordering::Relaxed);
        let path = root.join(format!("sprague-{}-{number}", std::process::id()));
        fs::create_dir(&path)?;
        let cgroup = Self { path, ceiling: 0 };
        fs::write(cgroup.path.join("pids.max"), (2 * MAX_TASKS).to_string())?;
        // A kernel without swap has no such file.
        let _ = fs::write(cgroup.path.join("memory.swap.max"), "0");
        Ok(cgroup)
    }

    pub fn admit(&self, process: u32) -> io::Result<()> {
        fs::write(self.path.join("cgroup.procs"), process.to_string())
    }

    pub fn limit(&mut self, limits: &ResourceLimits) -> io::Result<()> {
        // The scratch folder may be in memory.
        let ceiling = limits.memory.0.saturating_add(limits.disk.0).saturating_add(HEADROOM.0);
        if ceiling != self.ceiling {
            fs::write(self.path.join("memory.max"), ceiling.to_string())?;
            self.ceiling = ceiling;
        }
        Ok(())
    }
}

impl Drop for Cgroup {
    fn drop(&mut self) {
        let _ = fs::remove_dir(&self.path);
    }
}

/// A plain folder stands in for the cgroup file system.
#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn read(path: PathBuf) -> String {
        fs::read_to_string(path).unwrap()
    }

    #[test]
    fn the_judge_steps_aside_and_each_instance_gets_a_ceiling() {
        let own = tempfile::tempdir().unwrap();
        let us = std::process::id().to_string();
        fs::write(own.path().join("cgroup.procs"), format!("{us}\n")).unwrap();
        let root = take_over(own.path(), |cgroup| cgroup == own.path()).unwrap();
        assert_eq!(read(root.join("judge/cgroup.procs")), us);
        assert_eq!(read(root.join("cgroup.subtree_control")), "+memory +pids");

        let mut cgroup = Cgroup::create_in(&root).unwrap();
        let (cpu, wall) = (Duration::ZERO, Duration::ZERO);
        cgroup
            .limit(&ResourceLimits { cpu, wall, memory: Size::mib(256), disk: Size::mib(64) })
            .unwrap();
        assert_eq!(read(cgroup.path.join("memory.max")), Size::mib(448).0.to_string());
        assert_eq!(read(cgroup.path.join("memory.swap.max")), "0");
    }

    #[test]
    fn a_cgroup_that_is_shared_or_not_delegated_is_left_alone() {
        let own = tempfile::tempdir().unwrap();
        fs::write(own.path().join("cgroup.procs"), format!("1\n{}\n", std::process::id())).unwrap();
        assert_eq!(take_over(own.path(), |cgroup| cgroup == own.path()), None);
        assert_eq!(take_over(own.path(), is_delegated), None);
        assert_eq!(fs::read_dir(own.path()).unwrap().count(), 1);
    }
}
