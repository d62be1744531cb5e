//! The part of the host that a program sees: what toolchains need, and nothing private.
//!
//! Of a shown path and a private one, the longer decides. So a problem under `/usr/share` is
//! hidden, and a toolchain in a problem's folder is shown.

use std::ffi::OsString;
use std::io::ErrorKind::{NotFound, PermissionDenied};
use std::path::{self, Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use sprague_base::private;

use crate::{Mode, View, failed_to};

/// Under each of `PREFIXES`.
const INSTALLED: &[&str] = &["bin", "lib", "lib32", "lib64", "libexec", "include", "share"];
const PREFIXES: &[&str] = &["/", "/usr", "/usr/local"];

const ELSEWHERE: &[&str] = &[
    // Programs that link OpenSSL may not start if they find its settings and cannot read them.
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/etc/pki/tls/openssl.d",
    "/var/lib/ghc",
    "/nix/store",
    "/gnu/store",
    // Runtimes size their heaps and thread pools by these.
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
];

/// How the names of toolchains' settings in `/etc` begin.
const SETTINGS: &[&str] = &[
    "ld.so.",
    "ld-musl",
    "alternatives",
    "localtime",
    "crypto-policies",
    "clang",
    "java",
    "mono",
    "dotnet",
    "python",
    "pypy",
    "php",
    "fpc",
    "ocaml",
];

/// All that is shown of `/proc`, beyond the program itself.
pub const MACHINE_FACTS: &[&str] = &["/proc/cpuinfo", "/proc/meminfo"];

/// These may be written too.
pub const DEVICES: &[&str] =
    &["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// One absolute path of what a program can read.
#[derive(Serialize, Deserialize)]
pub enum Shown {
    /// A file, or a folder with all that is in it.
    Whole(OsString),
    /// A folder that holds something private. Each of its other entries is shown by itself.
    Folder(OsString),
    /// A link in such a folder. It shows nothing of what it leads to.
    Link(OsString),
}

/// The system's paths and the view's, less what is private.
pub fn shown(view: &View, mode: Mode) -> io::Result<Vec<Shown>> {
    let mut shown = Vec::new();
    if mode == Mode::None {
        return Ok(shown);
    }
    let system = system();
    let installed = view.read.iter().chain(&system).map(|path| (path, false));
    let given = view.given.iter().chain(&view.pipes).map(|path| (path, true));
    for (path, is_given) in installed.chain(given) {
        let Ok(real) = path.canonicalize() else { continue };
        if real == Path::new("/") {
            return Err(io::Error::other("a program cannot be confined to the whole of `/`"));
        }
        let path = path::absolute(path)?.into();
        if private::first_inside(&real).is_some() && !is_given {
            shown.push(Shown::Folder(path));
            show_entries(&real, mode, &mut shown)?;
        } else if is_given || !(private::is_hidden(&real) && real.is_file()) {
            shown.push(Shown::Whole(path));
        }
    }
    Ok(shown)
}

/// Landlock can only allow, so what is private is left out by naming all that lies beside it.
fn show_entries(folder: &Path, mode: Mode, shown: &mut Vec<Shown>) -> io::Result<()> {
    if mode == Mode::Landlock && holds_python_modules(folder) {
        let private = private::first_inside(folder).unwrap_or_default();
        return Err(io::Error::other(format!(
            "the `landlock` sandbox cannot hide {} from programs, since Python must list {}: move it \
             out of that folder",
            private.display(),
            folder.display()
        )));
    }
    let unreadable = || failed_to::<io::Error>(format!("list {}", folder.display()));
    let entries = match fs::read_dir(folder) {
        Err(error) if matches!(error.kind(), PermissionDenied | NotFound) => return Ok(()),
        entries => entries.map_err(unreadable())?,
    };
    for entry in entries {
        let entry = entry.map_err(unreadable())?;
        let (path, kind) = (entry.path(), entry.file_type()?);
        if private::is_hidden(&path) || private::HISTORIES.iter().any(|name| path.ends_with(name)) {
        } else if kind.is_symlink() {
            shown.push(Shown::Link(path.into()));
        } else if kind.is_dir() && private::first_inside(&path).is_some() {
            if !is_course(&path) {
                shown.push(Shown::Folder(path.clone().into()));
                show_entries(&path, mode, shown)?;
            }
        } else {
            shown.push(Shown::Whole(path.into()));
        }
    }
    Ok(())
}

/// A repository with something private in it has more, such as other weeks' answers. One among
/// headers is a library with its own tests.
fn is_course(folder: &Path) -> bool {
    private::is_repository(folder) && !folder.iter().any(|name| name == "include")
}

/// As `lib/python3.11` does. Under Landlock, whoever may list a folder may list all beneath it.
fn holds_python_modules(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let name = name.strip_prefix("python").or(name.strip_prefix("pypy"));
    name.is_some_and(|version| version.starts_with(['2', '3']))
        && ["os.py", "site-packages", "dist-packages"].iter().any(|it| folder.join(it).exists())
}

/// Some may not exist.
fn system() -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for prefix in PREFIXES {
        paths.extend(INSTALLED.iter().map(|folder| Path::new(prefix).join(folder)));
    }
    // Few toolchains need it, and copies of what is private may lie anywhere in it.
    let share = Path::new("/usr/local/share");
    if share.canonicalize().is_ok_and(|real| private::first_inside(&real).is_some()) {
        paths.retain(|path| path != share);
    }
    paths.extend(ELSEWHERE.iter().map(PathBuf::from));
    for entry in fs::read_dir("/etc").into_iter().flatten().flatten() {
        let name = entry.file_name();
        if SETTINGS.iter().any(|start| name.as_encoded_bytes().starts_with(start.as_bytes())) {
            paths.push(entry.path());
        }
    }
    paths
}
