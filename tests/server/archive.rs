//! Taking a contest's results away, from the command line and from the browser.

use serde_json::json;

use super::support::*;
use crate::harness::have;

/// Any tidying would change it.
const AS_SENT: &str = "\u{feff}print(2 * int(input()))\r\n\t# as sent  ";

#[test]
fn the_archive_has_every_source_the_standings_and_a_feed_that_ranks_the_same() {
    if !have("python3") {
        return;
    }
    let workspace = workspace_with(FROZEN);
    workspace.run(&["archive", "contest.yaml", "kept"]).exits(2).says("was not served");
    let contest = TestContest::at(workspace, &["--languages", "python"]);
    let (organiser, workspace) = (contest.start(), &contest.workspace);
    let [ada, odd, guest] = ["Équipe, 1", "=../..", "Guest"].map(|name| contest.join(name));
    ada.judged("double", WRONG, "WA");
    ada.judged("double", AS_SENT, "AC");
    odd.judged("again", WRONG, "WA");
    guest.judged("again", RIGHT, "AC");
    ada.upload("again", &[("source", RIGHT), ("purpose", "input"), ("input", "21")]).is(303);
    ada.result(5);
    organiser.act("/organiser/teams/4/status/hidden", &[]);
    organiser.act("/organiser/end", &[]);

    // The server runs on, and the problems' files are not needed.
    std::fs::remove_dir_all(workspace.path("problems")).unwrap();
    workspace.write("disk/other.txt", "other");
    if let Some(finished) = workspace.run_with_room("disk", 6, "archive contest.yaml disk/kept") {
        finished.exits(2).says("No space left");
        assert_eq!(workspace.files("disk").len(), 1);
    }
    let done = workspace.run(&["archive", "contest.yaml", "kept", "--format", "json"]);
    let said = done.exits(0).says("behind the freeze").json();
    assert_eq!(json!([said["teams"], said["submissions"], said["trials"]]), json!([2, 4, 1]));
    workspace.run(&["archive", "contest.yaml", "kept"]).exits(2).says("not an empty folder");
    organiser.act("/organiser/unfreeze", &[]);

    assert_eq!(workspace.read("kept/submissions/équipe__1-2/double/2/a.py"), AS_SENT);
    assert_eq!(workspace.read("kept/trials/équipe__1-2/again/5/solution.py.in"), "21\n");
    let rows = contest.rows();
    let minute = rows[0]["problems"][0]["time"].as_u64().unwrap();
    assert_eq!(
        workspace.read("kept/standings.csv"),
        format!(
            "\u{feff}rank,team,username,solved,time,A tries,A minute,B tries,B minute\r\n\
             1,\"Équipe, 1\",\"équipe, 1\",1,{},2,{minute},0,\r\n2,'=../..,'=../..,0,0,0,,1,\r\n",
            minute + 20
        )
    );
    let list = workspace.read("kept/submissions.csv");
    assert!(list.contains(",WA,0,yes,submissions/______-3/again/3/a.py\r\n"), "{list}");
    assert!(list.contains(",AC,100,no,submissions/guest-4/again/4/a.py\r\n"), "{list}");
    let feed = ["standings", "--feed", "kept/event-feed.ndjson", "--format", "json"];
    assert_eq!(workspace.run(&feed).json()["rows"], rows);

    organiser.get("/organiser").says("href=\"/organiser/archive\"");
    let mut files = organiser.unzip("/organiser/archive");
    assert!(files.remove("club/event-feed.ndjson").unwrap().contains("thawed"));
    assert_eq!(files.len(), 8);
    for (path, text) in files {
        let path = path.strip_prefix("club/").unwrap();
        assert_eq!(text, workspace.read(&format!("kept/{path}")), "{path}");
    }
}
