//! The part of the host that every program sees: what toolchains need, and nothing personal.

use std::io;
use std::path::{Path, PathBuf};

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

/// The system's paths, and `own`. Some may not exist.
pub fn readable(own: impl Iterator<Item = PathBuf>) -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = own.collect();
    if paths.iter().any(|path| path.canonicalize().is_ok_and(|path| path == Path::new("/"))) {
        return Err(io::Error::other("a program cannot be confined to the whole of `/`"));
    }
    for prefix in PREFIXES {
        paths.extend(INSTALLED.iter().map(|folder| Path::new(prefix).join(folder)));
    }
    paths.extend(ELSEWHERE.iter().map(PathBuf::from));
    for entry in std::fs::read_dir("/etc").into_iter().flatten().flatten() {
        let name = entry.file_name();
        if SETTINGS.iter().any(|start| name.as_encoded_bytes().starts_with(start.as_bytes())) {
            paths.push(entry.path());
        }
    }
    Ok(paths)
}
