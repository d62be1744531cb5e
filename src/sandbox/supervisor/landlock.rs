//! The `landlock` mode: the host's own file system, with everything but the view forbidden.
//! Each program restricts itself as it starts, which also shuts it out of the supervisor.

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd, RawFd};
use std::path::PathBuf;

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd,
    Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, Scope,
};

use crate::failed_to;
use crate::view::{self, Shown};

/// The newest rights that we ask for. The filter stands in for those that a kernel lacks.
const RIGHTS: ABI = ABI::V6;
/// Each run adds a rule, and every rule slows the start of the next.
const RUNS_PER_RULESET: usize = 32;

pub struct Landlock {
    rules: Vec<(PathBuf, BitFlags<AccessFs>)>,
    ruleset: RulesetCreated,
    descriptor: OwnedFd,
    runs: usize,
    /// Held open, or the kernel could forget the folder and make another that has no rule.
    own_proc: Option<PathFd>,
}

impl Landlock {
    pub fn new(shown: Vec<Shown>, write: &[PathBuf], pipes: &[OsString]) -> io::Result<Self> {
        let writing = AccessFs::from_all(RIGHTS) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
        let mut rules: Vec<_> = write.iter().map(|path| (path.clone(), writing)).collect();
        let whole = shown.into_iter().filter_map(|shown| match shown {
            Shown::Whole(path) => Some(PathBuf::from(path)),
            Shown::Folder(_) | Shown::Link(_) => None,
        });
        let read = whole.chain(view::MACHINE_FACTS.iter().map(Into::into));
        rules.extend(read.map(|path| (path, AccessFs::from_read(RIGHTS))));
        let device = AccessFs::ReadFile | AccessFs::WriteFile;
        rules.extend(view::DEVICES.iter().map(|path| (path.into(), device)));
        rules.extend(pipes.iter().map(|folder| (folder.into(), device)));
        let (ruleset, descriptor) = compile(&rules).map_err(failed_to("use Landlock"))?;
        Ok(Self { rules, ruleset, descriptor, runs: 0, own_proc: None })
    }

    /// The ruleset for the next run.
    pub fn ruleset(&mut self) -> io::Result<RawFd> {
        self.runs += 1;
        if self.runs.is_multiple_of(RUNS_PER_RULESET) {
            (self.ruleset, self.descriptor) = compile(&self.rules)?;
        }
        Ok(self.descriptor.as_raw_fd())
    }

    /// Lets a process that has yet to restrict itself read `/proc/self`, as runtimes do.
    pub fn show_own_proc(&mut self, process: i32) -> io::Result<()> {
        let folder = PathFd::new(format!("/proc/{process}")).map_err(io::Error::other)?;
        let rule = PathBeneath::new(folder.as_fd(), AccessFs::ReadFile | AccessFs::ReadDir);
        (&mut self.ruleset).add_rule(rule).map_err(io::Error::other)?;
        self.own_proc = Some(folder);
        Ok(())
    }
}

/// Landlock does from Linux 6.12.
pub fn confines_signals() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
}

fn compile(rules: &[(PathBuf, BitFlags<AccessFs>)]) -> io::Result<(RulesetCreated, OwnedFd)> {
    let build = || -> Result<RulesetCreated, RulesetError> {
        let mut ruleset = Ruleset::default()
            .handle_access(AccessFs::from_all(RIGHTS))?
            .handle_access(AccessNet::from_all(RIGHTS))?
            .scope(Scope::from_all(RIGHTS))?
            .create()?;
        for (path, access) in rules {
            if let Ok(file) = PathFd::new(path) {
                ruleset = ruleset.add_rule(PathBeneath::new(file, *access))?;
            }
        }
        Ok(ruleset)
    };
    let ruleset = build().map_err(io::Error::other)?;
    let descriptor = Option::<OwnedFd>::from(ruleset.try_clone()?);
    let absent = || io::Error::other("it needs Linux 5.13 or later, with Landlock enabled");
    Ok((ruleset, descriptor.ok_or_else(absent)?))
}
