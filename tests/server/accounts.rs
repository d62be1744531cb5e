//! The file that `--accounts` names.

use super::support::*;

const SERVE: [&str; 3] = ["--no-worker", "--accounts", "teams.csv"];

#[test]
fn every_way_of_saving_gives_the_same_accounts() {
    let workspace = workspace_with(PLAIN);
    workspace.write("teams.csv", "username,password\n");
    let mut contest = TestContest::at(workspace, &SERVE);
    let utf16 = "\u{feff}username\tpassword\tname\r\nt0\tp;w\tÉquipe, 0\r\n".encode_utf16();
    let files: [Vec<u8>; 4] = [
        utf16.flat_map(u16::to_le_bytes).collect(),
        "sep=;\nTeam name;User name;Password\nÉquipe, 1;t1;\"p;w\"\n".into(),
        "Spring,,\n,,\nUsername,Password,Name\nt2,p;w,\"Équipe, 2\"".into(),
        "accounts\t1\njudge\tJo\tjo\tsecret\nteam\tÉquipe, 3\tt3\tp;w\n".into(),
    ];
    for (number, file) in files.iter().enumerate() {
        contest.workspace.write("teams.csv", file);
        contest.restart();
        let form = [("name", &*format!("t{number}")), ("password", "p;w")];
        contest
            .stranger()
            .enter("/sign-in", &form)
            .get("/account")
            .says(&format!("Équipe, {number}"));
    }
}

#[test]
fn a_restart_follows_what_was_edited_in_the_file_and_only_that() {
    let mut contest = TestContest::at(workspace_with(PLAIN), &["--no-worker"]);
    let organiser = contest.start();
    contest.flags.extend(["--accounts", "teams.csv"].map(String::from));
    let mut restart = |rows: &str| {
        contest.workspace.write("teams.csv", format!("type,username,password,group\n{rows}"));
        contest.restart();
        assert!(contest.said["join_code"].is_null());
        contest.stranger()
    };
    let admits = |stranger: &Person, name: &str, password: &str| {
        stranger.post("/sign-in", &[("name", name), ("password", password)]).status == 303
    };
    let door =
        restart("team,a,typo,x\nteam,b,2,y\nteam,c,3,x\nteam,d,4,y\ncds,e,5,\napi_reader,f,6,");
    assert_eq!(door.json(&format!("{API}/teams")).as_array().unwrap().len(), 4);
    let shown = |query: &str| door.page(&format!("/scoreboard?{query}")).matches("<bdi>").count();
    assert_eq!(["group=x", "group=x&search=C", "search=z"].map(shown), [2, 1, 0]);
    door.enter("/sign-in", &[("name", "d"), ("password", "4")]).submit("double", RIGHT);
    let organiser = Person { url: door.url.clone(), ..organiser };
    organiser.act("/organiser/teams/3", &[("name", "b"), ("password", "set on the page")]);

    let door = restart("team,a,1,x\nteam,b,2,y");
    let tries = [("a", "1"), ("a", "typo"), ("b", "set on the page"), ("c", "3"), ("d", "4")];
    assert_eq!(tries.map(|(name, it)| admits(&door, name, it)), [true, false, true, false, true]);
    assert!(admits(&restart("team,a,1,x\nteam,b,2,y\nteam,c,3,x"), "c", "3"));
}

#[test]
fn nothing_in_the_file_is_passed_over_in_silence() {
    let workspace = workspace_with(PLAIN);
    // The last row is refused, so that the server stops by itself.
    let rows = "Spring\ntype,username,password,name,room\njudge,jo,1,Jo,\nteam,a,1,Alice,12\nteam,b,2,AIice,";
    workspace.write("teams.csv", rows);
    let serve = || {
        workspace.run(&[&["serve", "contest.yaml", "--listen", "127.0.0.1:0"], &SERVE[..]].concat())
    };
    serve()
        .exits(2)
        .says("teams.csv:1: this line is above the header")
        .says("the column `room` is ignored")
        .says("teams.csv:3: `jo` is skipped")
        .says("teams.csv:5")
        .says("`AIice` looks like `Alice`");
    workspace.write("teams.csv", b"username,password,name\nt1,1,\xc9quipe\n");
    serve().exits(2).says("teams.csv:2").says("CSV UTF-8");
}
