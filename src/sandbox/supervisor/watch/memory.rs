//! The most memory that a run's processes have held at one time.
//!
//! Memory is what a program made: its private pages, wherever they are, its page tables and its
//! shared anonymous mappings. Pages of files, such as its code or its input, are the page cache's.

use std::collections::BTreeMap;
use std::time::Instant;

use super::process_tree::ProcessTree;
use super::time_budget::TimeBudget;
use super::trace::Task;

/// Dividing shared pages walks every page table, and slows a compiler by a fifth. Below the limit,
/// a figure may be this much too high instead.
const SLACK: u64 = 8 << 20;

pub struct Memory {
    limit: u64,
    peak: u64,
    /// The most that any process has been seen to have mapped from files.
    most_from_files: u64,
    /// The size of each piece of shared anonymous memory, by inode.
    shared: BTreeMap<u64, u64>,
    /// The page faults of each process, kept only once there is shared memory.
    faults: BTreeMap<Task, u64>,
    /// Reading several processes is slow, and must leave time to serve them.
    budget: TimeBudget,
}

impl Memory {
    pub fn new(limit: u64) -> Self {
        let (shared, faults) = Default::default();
        Self { limit, peak: 0, most_from_files: 0, shared, faults, budget: TimeBudget::new() }
    }

    pub fn peak(&self) -> u64 {
        self.peak
    }

    /// Reads the memory now: on a timer, or because `shrinking` is about to give some back.
    pub fn read(&mut self, tree: &ProcessTree, shrinking: Option<Task>) {
        let spaces = tree.address_spaces();
        let alone = spaces.len() <= 1;
        if !alone && !self.budget.allows(2) {
            if let Some(task) = shrinking {
                self.read_one(task);
                self.count_faults(tree, task);
            }
            return;
        }
        let started = Instant::now();
        let sizes: Vec<u64> = spaces.iter().map(|&task| self.read_one(task)).collect();
        let mut private: u64 = sizes.iter().sum();
        // After `fork`, that sum counts a page once for each process that has it.
        let doubtful = private - sizes.iter().max().unwrap_or(&0);
        let matters = private > self.peak && (doubtful > SLACK || private > self.limit);
        if !alone && (matters || !self.shared.is_empty()) {
            let divide = || spaces.iter().zip(&sizes).map(|(&task, &size)| share(task, size)).sum();
            private = divide();
            if private > self.limit {
                // The shares shift while they are read, so a verdict takes two readings.
                private = private.min(divide());
            }
        }
        let shared = self.read_shared(tree, &spaces, private);
        self.peak = self.peak.max(private + shared);
        if !alone {
            self.budget.spend(started);
        }
    }

    /// The memory of one process, as if it shared none.
    fn read_one(&mut self, task: Task) -> u64 {
        let Some(status) = task.status() else { return 0 };
        let bytes = |names| status.bytes(names).unwrap_or(0);
        let now = bytes(&["RssAnon", "VmSwap", "VmPTE"]);
        self.most_from_files = self.most_from_files.max(bytes(&["RssFile", "RssShmem"]));
        // The kernel's high-water mark catches a peak between readings, but includes files.
        let earlier = bytes(&["VmHWM"]).saturating_sub(self.most_from_files);
        self.peak = self.peak.max(now).max(earlier);
        now
    }

    /// Notes what `task` has just mapped with `MAP_SHARED`, while the mapping is still whole.
    pub fn note_shared(&mut self, task: Task) {
        for (inode, reach) in task.shared_mappings() {
            self.shared.entry(inode).and_modify(|size| *size = reach.max(*size)).or_insert(reach);
        }
    }

    /// Shared pages stay in use when no process has them resident, and the kernel does not say
    /// how many there are. But each one took a page fault, and all of them fit in their mappings.
    fn read_shared(&mut self, tree: &ProcessTree, spaces: &[Task], private: u64) -> u64 {
        if self.shared.is_empty() {
            return 0;
        }
        let mut mapped = BTreeMap::new();
        for &task in spaces {
            self.count_faults(tree, task);
            for (inode, reach) in task.shared_mappings() {
                mapped.insert(inode, self.shared.get(&inode).copied().unwrap_or(reach));
            }
        }
        let touched = self.faults.values().sum::<u64>() * rustix::param::page_size() as u64;
        touched.saturating_sub(private).min(mapped.values().sum())
    }

    fn count_faults(&mut self, tree: &ProcessTree, task: Task) {
        if let Some(stat) = (!self.shared.is_empty()).then(|| task.stat()).flatten() {
            self.faults.insert(tree.process_of(task), stat.page_faults);
        }
    }
}

/// The part of a process's `size` that is left when each page is divided among its holders.
fn share(task: Task, size: u64) -> u64 {
    let pages = task.shares();
    // Read second, so that a process which has gone is not taken for one that hides its pages.
    let Some(tables) = task.status().and_then(|status| status.bytes(&["VmPTE"])) else { return 0 };
    let Some(pages) = pages else { return size };
    let whole = pages.bytes(&["Anonymous", "Swap"]).unwrap_or(0);
    let divided = pages.bytes(&["Pss_Anon", "SwapPss"]).unwrap_or(whole);
    size.min(divided + tables)
}
