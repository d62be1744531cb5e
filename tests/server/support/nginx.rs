//! nginx with TLS in front of a server under test, set up as the docs say.

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::{Process, TestContest, eventually, free_port};
use crate::harness::{have, repo};

pub struct Nginx {
    pub url: String,
    /// The certificate of the authority that signed this proxy's.
    pub authority: PathBuf,
    _process: Process,
    _folder: TempDir,
}

impl Nginx {
    pub fn before(contest: &TestContest) -> Option<Self> {
        let program = if which::which("nginx").is_ok() { "nginx" } else { "/usr/sbin/nginx" };
        (have(program) && have("openssl")).then_some(())?;
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        for certificate in [
            "-subj /CN=Authority -keyout authority.key -out authority.pem",
            "-subj /CN=contest -keyout contest.key -out contest.pem -CA authority.pem -CAkey authority.key \
             -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
        ] {
            let flags = "req -x509 -noenc -newkey ec -pkeyopt ec_paramgen_curve:P-256".split(' ');
            let mut openssl = Command::new("openssl");
            let made = openssl
                .args(flags.chain(certificate.split(' ')))
                .current_dir(&folder)
                .output()
                .unwrap();
            assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
        }

        let docs = std::fs::read_to_string(repo("docs/server-operations.md")).unwrap();
        let server = docs.split("```").find_map(|block| block.strip_prefix("nginx")).unwrap();
        let server = server
            .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
            .replace("/etc/ssl/", "")
            .replace("http://127.0.0.1:8080", contest.told("url"));
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
        let temporary = temporary.map(|kind| format!("{kind}_temp_path {kind};")).concat();
        let settings = format!(
            "daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {temporary} {server} }}"
        );
        std::fs::write(folder.path().join("nginx.conf"), settings).unwrap();
        let mut nginx = Command::new(program);
        nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path());
        let mut process = Process(nginx.spawn().unwrap());
        // It writes this file once the port is its own.
        eventually("nginx is up", || {
            assert_eq!(process.exit_code(), None);
            folder.path().join("pid").exists()
        });
        let (url, authority) =
            (format!("https://127.0.0.1:{port}"), folder.path().join("authority.pem"));
        Some(Self { url, authority, _process: process, _folder: folder })
    }
}
