//! What the server writes on standard error.

use std::fs::File;

use super::support::*;
use crate::harness::have;

#[test]
fn each_judgement_gets_a_line_and_no_secret_does() {
    for (setting, is_detailed) in
        [("", false), ("trace", true)].into_iter().filter(|_| have("python3"))
    {
        let mut contest = TestContest::open(PLAIN);
        contest.server = None;
        let mut command = contest.command();
        command
            .env("SPRAGUE_LOG", setting)
            .stderr(File::create(contest.workspace.path("log")).unwrap());
        let (server, said) = Process::announced(command);
        (contest.server, contest.said) = (Some(server), said);
        let (_, ada) = (contest.start(), contest.join("Ada"));
        ada.act("/account/password", &[("password", "password-marker")]);
        let id = ada.judged("double", WRONG_WHEN_HIDDEN, "WA");
        let line = format!("INFO submission {id} to double in python: WA");
        eventually("the judgement is logged", || contest.workspace.read("log").contains(&line));
        let log = contest.workspace.read("log");
        assert_eq!(log.lines().count() > 1, is_detailed, "{log}");
        for secret in [contest.key(), contest.told("join_code"), "password-marker", "7654321"] {
            assert!(!log.contains(secret), "{secret} is in:\n{log}");
        }
    }
}
