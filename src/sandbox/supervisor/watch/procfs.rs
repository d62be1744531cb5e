//! What `/proc` says of a task. Any reading may find it gone.

use std::fs::{self, File};
use std::io::Read;
use std::time::Duration;

use rustix::fs::FileType;

use super::trace::Task;

pub struct Stat {
    pub parent: Task,
    pub page_faults: u64,
    /// Its own, and that of the children for which it has waited.
    pub cpu: Duration,
    pub threads: usize,
}

/// A file of `Name: value` lines.
pub struct Fields(String);

impl Fields {
    pub fn number(&self, name: &str) -> Option<u64> {
        let value = self.0.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
        value.split_ascii_whitespace().next()?.parse().ok()
    }

    /// The sum of fields that are in KiB.
    pub fn bytes(&self, names: &[&str]) -> Option<u64> {
        names.iter().map(|name| Some(self.number(name)? << 10)).sum()
    }
}

pub fn processes() -> impl Iterator<Item = Task> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok().map(Task))
}

impl Task {
    fn read(self, name: &str) -> Option<String> {
        let mut bytes = Vec::with_capacity(4096);
        // `take` keeps `read_to_end` from asking for a size, which these files do not have.
        let mut file = File::open(format!("/proc/{}/{name}", self.0)).ok()?.take(u64::MAX);
        file.read_to_end(&mut bytes).ok()?;
        // A program chooses its own name, and those of its files.
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    pub fn exists(self) -> bool {
        fs::exists(format!("/proc/{}", self.0)).unwrap_or(false)
    }

    pub fn status(self) -> Option<Fields> {
        self.read("status").map(Fields)
    }

    /// Slow: the kernel visits every page.
    pub fn shares(self) -> Option<Fields> {
        self.read("smaps_rollup").map(Fields)
    }

    pub fn stat(self) -> Option<Stat> {
        let text = self.read("stat")?;
        let fields: Vec<&str> = text.rsplit_once(')')?.1.split_ascii_whitespace().collect();
        // Numbered as in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
        Some(Stat {
            parent: Task(field(4)? as i32),
            page_faults: field(10)?,
            cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
            threads: field(20)? as usize,
        })
    }

    /// How long this thread has been ready to run without a core.
    pub fn starved(self) -> Option<Duration> {
        self.read("schedstat")?.split(' ').nth(1)?.parse().ok().map(Duration::from_nanos)
    }

    /// Its mappings of shared anonymous memory: the inode of each, and how far into it they reach.
    pub fn shared_mappings(self) -> Vec<(u64, u64)> {
        let parse = |line: &str| {
            let fields: Vec<&str> = line.split_ascii_whitespace().collect();
            let [range, _, offset, _, inode, "/dev/zero", "(deleted)"] = fields[..] else {
                return None;
            };
            let hex = |digits| u64::from_str_radix(digits, 16).ok();
            let (start, end) = range.split_once('-')?;
            Some((inode.parse().ok()?, hex(offset)? + hex(end)? - hex(start)?))
        };
        self.read("maps").unwrap_or_default().lines().filter_map(parse).collect()
    }

    /// The files that it has open and that no longer have a name, apart from its input.
    pub fn nameless_files(self) -> impl Iterator<Item = rustix::fs::Stat> {
        let entries = fs::read_dir(format!("/proc/{}/fd", self.0)).into_iter().flatten().flatten();
        entries.filter_map(|entry| {
            let stat = rustix::fs::stat(entry.path()).ok()?;
            let nameless = stat.st_nlink == 0 && FileType::from_raw_mode(stat.st_mode).is_file();
            let target = nameless.then(|| fs::read_link(entry.path()).ok())??;
            (!target.as_os_str().as_encoded_bytes().starts_with(b"/memfd:")).then_some(stat)
        })
    }
}
