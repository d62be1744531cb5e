//! The set-ups in `editors/`, in Neovim and in VS Code.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::json;

use super::{NEARLY, round};
use crate::harness::{BINARY, Finished, Workspace, have, repo, skip};
use crate::server::support::{CONTROL, Chrome};

/// With this build as `sprague`, and none of the user's settings.
fn editor(workspace: &Workspace, program: &str, args: &[&str]) -> Command {
    // code-server finds its files and its Node.js beside itself.
    let program = which::which(program).unwrap().canonicalize().unwrap();
    let mut command = workspace.command_of(&program, args);
    let [ours, theirs] =
        [BINARY.as_ref(), &*program].map(|it: &Path| it.parent().unwrap().display());
    command.env("PATH", format!("{ours}:{theirs}:{}", std::env::var("PATH").unwrap()));
    command.env("XDG_STATE_HOME", workspace.path("../state"));
    command
}

#[test]
fn a_round_in_neovim() {
    if !have("nvim") {
        return;
    }
    let workspace = round();
    let mut command = editor(workspace.write("b.py", NEARLY), "nvim", &["--headless", "-n", "-u"]);
    command.arg(repo("editors/neovim.lua")).arg("-l").arg(repo("tests/editor/neovim.lua"));
    Finished::of(command, "").exits(0);
    assert_eq!(workspace.read("problems/b-double/mine-1.in"), "5\n");
}

/// Ends with all that it started.
struct CodeServer(Child);

impl Drop for CodeServer {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.wait();
    }
}

#[test]
fn a_round_in_vs_code() {
    if !repo("editors/vscode/node_modules").exists() {
        return skip("the extension is not built: run `npm install` in editors/vscode");
    }
    let Some(chrome) = have("code-server").then(Chrome::start).flatten() else { return };
    let workspace = round();
    let settings = json!({
        "sprague.path": BINARY,
        "files.autoSave": "off",
        "workbench.startupEditor": "none",
        "workbench.secondarySideBar.defaultVisibility": "hidden",
        "chat.disableAIFeatures": true,
        "editor.quickSuggestions": {"other": "off"},
        "extensions.autoCheckUpdates": false,
        "git.enabled": false,
        "remote.autoForwardPorts": false,
    });
    workspace
        .write("b.py", NEARLY)
        .write("../data/code-server/User/settings.json", settings.to_string());
    let extensions = workspace.path("../data/code-server/extensions");
    std::fs::create_dir(&extensions).unwrap();
    std::os::unix::fs::symlink(repo("editors/vscode"), extensions.join("sprague")).unwrap();

    // It gives a terminal to whoever connects, so it gets a password that no one else knows.
    let password = format!("{:x}", getrandom::u64().unwrap());
    let flags = [
        "--bind-addr=127.0.0.1:0",
        "--disable-telemetry",
        "--disable-update-check",
        "--disable-workspace-trust",
        "--disable-proxy",
    ];
    let mut command = editor(&workspace, "code-server", &flags);
    command.arg("--extensions-dir").arg(extensions);
    command
        .env("PASSWORD", &password)
        .env("EXTENSIONS_GALLERY", "{}")
        .env("TMPDIR", workspace.path(".."));
    let mut server = CodeServer(command.process_group(0).stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines().map_while(Result::ok);
    let url = lines
        .find_map(|line| Some(line.split_once("HTTP server listening on ")?.1.to_owned()))
        .unwrap();
    std::thread::spawn(|| lines.for_each(drop));

    let window = chrome.window();
    window.go(&format!("{url}?folder={}", workspace.path("").canonicalize().unwrap().display()));
    window.fill("[name=password]", &password).click_on("[type=submit]");
    window.click_on(".explorer-item[aria-label$='/b.py']").sees(".codelens-decoration", "Stress");
    window.click_on("[id='status.problems']").click_on(".view-line");
    let (problems, lenses) = (".markers-panel", ".codelens-decoration");
    window.press(&format!("{CONTROL}s")).sees(lenses, "AC on b-double");
    window.click("Stress").sees(problems, "stress found WA on 5");
    window.click("Keep as a test").sees(problems, "WA on mine-1");
    assert_eq!(workspace.read("problems/b-double/mine-1.in"), "5\n");
}
