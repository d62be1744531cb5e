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
    assert_eq!(contest.stranger().json(&format!("{API}/teams")).as_array().unwrap().len(), 4);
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
