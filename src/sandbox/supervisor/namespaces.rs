//! The `namespaces` mode: a private machine whose file system holds only the view.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::fs::symlink;
use std::path::{Component, Path, PathBuf};

use rustix::fs::CWD;
use rustix::mount::{
    MountFlags, MountPropagationFlags, MoveMountFlags, OpenTreeFlags, UnmountFlags, mount,
};
use rustix::process::{Signal, WaitOptions};
use rustix::thread::UnshareFlags;

use super::inheritance;
use crate::failed_to;
use crate::view::{self, Shown};

/// Not 0, so that `execve` leaves a program no capability.
const USER: u32 = 1000;
/// A name that no path of a view is likely to start with.
const SCRATCH: &str = "/sprague-scratch";
/// The new root is assembled over this folder, which every host has.
const STAGE: &str = "/dev";
const MAX_LINKS: usize = 40;

const READ_ONLY: u64 = libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID | libc::MOUNT_ATTR_NODEV;
const WRITABLE: u64 = libc::MOUNT_ATTR_NOSUID | libc::MOUNT_ATTR_NODEV;
/// A device on a read-only mount can be written, but its owner cannot change its permissions.
const DEVICE: u64 = libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID;

/// Returns the scratch folder, in a new process that is the first of its PID namespace.
pub fn enter(shown: &[Shown], write: Option<&Path>) -> io::Result<&'static Path> {
    let mut layout = Layout::default();
    for shown in shown {
        let _missing = match shown {
            Shown::Whole(path) => layout.add(path.as_ref(), READ_ONLY),
            Shown::Folder(path) => layout.resolve("/".into(), path.as_ref(), MAX_LINKS).map(drop),
            Shown::Link(path) => fs::read_link(path)
                .map(|target| drop(layout.0.insert(path.into(), RootItem::Link(target)))),
        };
    }
    for device in view::DEVICES {
        let _missing = layout.add(Path::new(device), DEVICE);
    }
    if let Some(path) = write {
        layout.add(path, WRITABLE).map_err(failed_to(format_args!("find {}", path.display())))?;
    }
    unshare().map_err(failed_to("create namespaces"))?;
    become_init()?;
    build_root(&layout).map_err(failed_to("mount in a user namespace"))?;
    rustix::system::sethostname(b"sprague")?;
    inheritance::empty_bounding_set();
    Ok(Path::new(SCRATCH))
}

fn unshare() -> io::Result<()> {
    let (user, group) = (rustix::process::geteuid().as_raw(), rustix::process::getegid().as_raw());
    inheritance::leave_groups();
    let kinds = UnshareFlags::NEWUSER
        | UnshareFlags::NEWPID
        | UnshareFlags::NEWNS
        | UnshareFlags::NEWNET
        | UnshareFlags::NEWIPC
        | UnshareFlags::NEWUTS;
    // SAFETY: the danger of `unshare` is a split descriptor table, which is not asked for.
    unsafe { rustix::thread::unshare_unsafe(kinds) }?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{USER} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{USER} {group} 1"))
}

/// Only children enter a new PID namespace. When its first process dies, so does all the rest.
fn become_init() -> io::Result<()> {
    // SAFETY: the supervisor has one thread, so the child is a consistent copy of it.
    match unsafe { libc::fork() } {
        -1 => Err(io::Error::last_os_error()),
        0 => Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?),
        _ => {
            let waited = rustix::io::retry_on_intr(|| rustix::process::wait(WaitOptions::empty()));
            let code = waited.ok().flatten().and_then(|(_, status)| status.exit_status());
            std::process::exit(code.unwrap_or(1))
        }
    }
}

enum RootItem {
    Folder,
    Link(PathBuf),
    Mount(u64),
}

/// What the new root holds, by real path. A parent sorts before what is in it.
#[derive(Default)]
struct Layout(BTreeMap<PathBuf, RootItem>);

impl Layout {
    /// Adds `path`, and every folder and link on the way, so that it resolves as on the host.
    fn add(&mut self, path: &Path, attributes: u64) -> io::Result<()> {
        fs::metadata(path)?;
        let real = self.resolve(PathBuf::from("/"), path, MAX_LINKS)?;
        self.0.insert(real, RootItem::Mount(attributes));
        Ok(())
    }

    fn resolve(
        &mut self,
        mut real: PathBuf,
        path: &Path,
        links_left: usize,
    ) -> io::Result<PathBuf> {
        for component in path.components() {
            match component {
                Component::RootDir => real = PathBuf::from("/"),
                Component::ParentDir => drop(real.pop()),
                Component::CurDir | Component::Prefix(_) => {}
                Component::Normal(name) => {
                    let next = real.join(name);
                    if let Ok(target) = fs::read_link(&next) {
                        let left = links_left.checked_sub(1).ok_or(rustix::io::Errno::LOOP)?;
                        real = self.resolve(real, &target, left)?;
                        self.0.insert(next, RootItem::Link(target));
                    } else {
                        self.0.entry(next.clone()).or_insert(RootItem::Folder);
                        real = next;
                    }
                }
            }
        }
        Ok(real)
    }

    /// Whether a mount further up brings `path` with it.
    fn covers(&self, path: &Path) -> bool {
        path.ancestors().skip(1).any(|above| matches!(self.0.get(above), Some(RootItem::Mount(_))))
    }
}

fn build_root(layout: &Layout) -> io::Result<()> {
    let private = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
    rustix::mount::mount_change("/", private)?;
    // Taken first, because the stage is about to hide some of them.
    let mut trees = Vec::new();
    for (path, entry) in &layout.0 {
        if let RootItem::Mount(attributes) = *entry
            && (attributes == WRITABLE || !layout.covers(path))
        {
            let tree = copy_tree(path, attributes);
            trees.push((
                path,
                path.is_dir(),
                tree.map_err(failed_to(format_args!("share {}", path.display())))?,
            ));
        }
    }

    let plain = MountFlags::NOSUID | MountFlags::NODEV;
    mount("tmpfs", STAGE, "tmpfs", plain, c"mode=755")?;
    rustix::process::chdir(STAGE)?;
    let staged = |path: &Path| Path::new(".").join(path.strip_prefix("/").unwrap_or(path));
    for (path, entry) in layout.0.iter().filter(|(path, _)| !layout.covers(path)) {
        match entry {
            RootItem::Folder => fs::create_dir(staged(path))?,
            RootItem::Link(target) => symlink(target, staged(path))?,
            RootItem::Mount(_) => {}
        }
    }
    for (path, is_folder, tree) in trees {
        match (layout.covers(path), is_folder) {
            (true, _) => {}
            (false, true) => fs::create_dir(staged(path))?,
            (false, false) => drop(File::create(staged(path))?),
        }
        let flags = MoveMountFlags::MOVE_MOUNT_F_EMPTY_PATH;
        rustix::mount::move_mount(tree, "", CWD, staged(path), flags)?;
    }

    let scratch = staged(Path::new(SCRATCH));
    fs::create_dir(&scratch)?;
    mount("tmpfs", &scratch, "tmpfs", plain, c"mode=700")?;
    mount_proc(plain)?;
    for (name, target) in [
        ("dev/fd", "/proc/self/fd"),
        ("dev/stdin", "/proc/self/fd/0"),
        ("dev/stdout", "/proc/self/fd/1"),
        ("dev/stderr", "/proc/self/fd/2"),
    ] {
        symlink(target, name)?;
    }
    // POSIX semaphores live here. It is a folder already if the view has something in it.
    let _ = symlink(SCRATCH, "dev/shm");

    rustix::process::pivot_root(".", ".")?;
    rustix::mount::unmount(".", UnmountFlags::DETACH)?;
    rustix::process::chdir("/")?;
    Ok(rustix::mount::mount_remount("/", plain | MountFlags::BIND | MountFlags::RDONLY, "")?)
}

/// Shows the program its own processes and the size of the machine. The rest of `/proc` is the
/// host's affairs, and to root its controls.
fn mount_proc(plain: MountFlags) -> io::Result<()> {
    const EMPTY: &str = "dev/empty";
    let plain = plain | MountFlags::RDONLY;
    fs::create_dir_all("proc")?;
    fs::create_dir(EMPTY)?;
    mount("tmpfs", EMPTY, "tmpfs", plain, None)?;
    mount("proc", "proc", "proc", plain, c"hidepid=ptraceable")?;
    for entry in fs::read_dir("proc")? {
        let entry = entry?;
        let (path, kind) = (entry.path(), entry.file_type()?);
        let is_fact = view::MACHINE_FACTS.iter().any(|fact| Path::new(fact).ends_with(&path));
        if !(is_fact || kind.is_symlink() || entry.file_name() == "1") {
            rustix::mount::mount_bind(if kind.is_dir() { EMPTY } else { "dev/null" }, &path)?;
        }
    }
    Ok(())
}

/// A detached copy of the mounts at and below `path`.
fn copy_tree(path: &Path, attributes: u64) -> io::Result<OwnedFd> {
    let flags = OpenTreeFlags::OPEN_TREE_CLONE
        | OpenTreeFlags::OPEN_TREE_CLOEXEC
        | OpenTreeFlags::AT_RECURSIVE;
    let tree = rustix::mount::open_tree(CWD, path, flags)?;
    let change =
        libc::mount_attr { attr_set: attributes, attr_clr: 0, propagation: 0, userns_fd: 0 };
    // SAFETY: the kernel only reads the empty path and `change`, whose size is given.
    let result = unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            tree.as_fd().as_raw_fd(),
            c"".as_ptr(),
            libc::AT_EMPTY_PATH | libc::AT_RECURSIVE,
            &raw const change,
            size_of_val(&change),
        )
    };
    if result == 0 { Ok(tree) } else { Err(io::Error::last_os_error()) }
}
