//! Between a server and its visitors: a reverse proxy with TLS, and clients that stall.

use std::io::{Read, Write};
use std::net::TcpStream;

use super::support::*;
use crate::harness::{Finished, Workspace, have};

#[test]
fn pages_stay_live_and_a_terminal_submits_through_nginx_with_tls() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let contest = TestContest::open(PLAIN);
    let Some(nginx) = Nginx::before(&contest) else { return };
    let ada = chrome.window();
    ada.join(&nginx.url, &contest, "Ada").sees("main", "You're in");
    ada.holds("events.readyState === EventSource.OPEN && !running");
    contest.start();
    ada.click("ATwice")
        .fill("#typed", WRONG)
        .click_on("[value=score]")
        .sees("#result", "Wrong answer");
    ada.click("Scoreboard").sees(".board", "Ada");
    assert!(ada.has_secure_cookie("sprague-club"));

    let workspace = Workspace::new();
    workspace.write("right.py", RIGHT);
    let submit = |authority: Option<&std::path::Path>| {
        let mut command = workspace.command(&["submit", "--server", &nginx.url, "A", "right.py"]);
        command.args(["--name", "Bob", "--code", contest.told("join_code")]).env("NO_PROXY", "*");
        command.envs(authority.map(|file| ("SSL_CERT_FILE", file)));
        Finished::of(command, "")
    };
    submit(None).exits(2).says("$SSL_CERT_FILE");
    submit(Some(&nginx.authority)).exits(0);
    ada.sees(".board tbody tr", "1 Bob 1");
}

#[test]
fn headers_that_never_end_are_cut_off_but_events_are_not() {
    let contest = TestContest::at(workspace_with(PLAIN), &["--no-worker"]);
    let mut events = contest.stranger().open("GET", "/events", &[]).into_body().into_reader();
    let stalled = ["", "GET / HTTP/1.1\r\nHost: a\r\nX-Slow: "].map(|begun| {
        let mut stream = TcpStream::connect(contest.told("url").replace("http://", "")).unwrap();
        stream.set_read_timeout(Some(WAIT_LIMIT)).unwrap();
        stream.write_all(begun.as_bytes()).unwrap();
        stream
    });
    for mut stream in stalled {
        stream.read_to_end(&mut Vec::new()).expect("the server hangs up");
    }
    contest.start();
    let mut lines = std::io::BufRead::lines(std::io::BufReader::new(&mut events));
    assert!(lines.any(|line| line.unwrap().starts_with("data: contest")));
}
