//! What nobody but the organiser may see, and text that must stay text.

use std::collections::BTreeMap;

use super::support::*;
use crate::harness::have;

/// Everything that `person` can read without knowing an id, by address.
pub fn everything(person: &Person) -> BTreeMap<String, String> {
    let pages = ["/", "/scoreboard", "/scoreboard/projector", "/submissions", "/clarifications"];
    let mut paths: Vec<String> = pages.map(str::to_owned).into();
    paths.extend(["/problems/double".to_owned(), API.to_owned()]);
    let access = person.json(&format!("{API}/access"));
    let kinds =
        access["endpoints"].as_array().unwrap().iter().map(|it| it["type"].as_str().unwrap());
    paths.extend(kinds.map(|kind| format!("{API}/{kind}?stream=false")));
    paths.into_iter().map(|path| (path.clone(), person.get(&path).text)).collect()
}

#[track_caller]
pub fn assert_unseen(seen: &BTreeMap<String, String>, secrets: &[&str]) {
    for (path, text) in seen {
        for secret in secrets {
            assert!(!text.contains(secret), "{secret:?} is in {path}:\n{text}");
        }
    }
}

#[test]
fn problems_are_secret_until_the_start() {
    let contest = TestContest::at(workspace_with(PLAIN), &["--no-worker"]);
    let (organiser, ada) = (contest.organiser(), contest.join("Ada"));
    organiser.get("/problems/double").is(200).says("statement-marker");
    organiser.submit("double", RIGHT);
    organiser.act("/organiser/clarifications", &[("text", "Soon."), ("problem", "double")]);
    for person in [&ada, &contest.stranger()] {
        assert_unseen(&everything(person), &["double", "Twice", "statement-marker"]);
    }
    ada.offer("nothing", "a.py", RIGHT).is(409).lacks("double");
    ada.upload("double", &[("language", "python"), ("source", RIGHT)]).is(404);
    organiser.act("/organiser/start", &[]);
    ada.get("/problems/double").says("statement-marker");
    assert_unseen(&everything(&contest.stranger()), &["statement-marker"]);
    assert_eq!(organiser.json(&format!("{API}/submissions")), serde_json::json!([]));
}

#[test]
fn hidden_tests_judge_messages_sources_and_questions_stay_with_their_owners() {
    if !have("python3") {
        return;
    }
    let workspace = workspace_with(PLAIN);
    let checker = "import sys\nopen(sys.argv[3] + '/judgemessage.txt', 'w').write('jury-marker')\n\
                   open(sys.argv[3] + '/teammessage.txt', 'w').write('team-marker')\nsys.exit(43)\n";
    workspace.write("problems/again/check.py", checker);
    workspace
        .write("problems/again/spec.yaml", format!("{DOUBLE}checker: {{program: check.py}}\n"));
    let contest = TestContest::at(workspace, &["--languages", "python"]);
    let (organiser, ada, bob) = (contest.start(), contest.join("Ada"), contest.join("Bob"));
    let crash = "n = int(input())\nassert n == 2, n\nprint(4)  # source-marker\n";
    let ids = [
        ada.judged("double", WRONG_WHEN_HIDDEN, "WA"),
        ada.judged("double", crash, "RTE"),
        ada.judged("again", RIGHT, "WA"),
    ];
    ada.act("/clarifications", &[("text", "question-marker")]);
    organiser.act("/organiser/clarifications", &[("reply_to", "1"), ("text", "answer-marker")]);

    let own = |person: &Person| {
        let paths =
            ids.iter().flat_map(|id| ["", "/client"].map(|it| format!("{it}/submissions/{id}")));
        let mut seen = everything(person);
        seen.extend(paths.map(|path| (path.clone(), person.get(&path).text)));
        seen
    };
    let of_the_jury = ["7654321", "15308642", "name-marker", "jury-marker"];
    let of_ada = ["source-marker", "team-marker", "question-marker", "answer-marker"];
    let all_of = |person| own(person).into_values().collect::<String>();
    let (by_organiser, by_ada) = (all_of(&organiser), all_of(&ada));
    assert!(of_the_jury.iter().all(|secret| by_organiser.contains(secret)));
    assert!(of_ada.iter().all(|secret| by_ada.contains(secret)));
    assert_unseen(&own(&ada), &of_the_jury);
    assert_eq!(ada.result(ids[0])["tests"][1]["memory_kib"], 0);
    for other in [&bob, &contest.stranger()] {
        assert_unseen(&own(other), &[of_the_jury, of_ada].concat());
    }
}

/// Two contests that differ only in verdicts behind the freeze must look the same from outside.
#[test]
fn nothing_leaks_from_behind_the_freeze() {
    if !have("python3") {
        return;
    }
    let times = r#"\d{4}-\d\d-\d\dT[\d:.]+Z|\d+:\d\d:\d\d(\.\d+)?|data-ms="\d+"|"token":"\w+-\w+"#;
    let times = regex_lite::Regex::new(&format!(r#"{times}|"request_id" value="[\w-]+""#)).unwrap();
    let play = |sources: [(&str, &str); 3]| {
        let contest = TestContest::open(FROZEN);
        let (organiser, ada, zed) = (contest.start(), contest.join("Ada"), contest.join("Zed"));
        for (source, verdict) in sources {
            zed.judged("double", source, verdict);
        }
        let look = |person: &Person| {
            let without_times =
                |(path, text): (_, String)| (path, times.replace_all(&text, "").into_owned());
            everything(person).into_iter().map(without_times).collect::<BTreeMap<_, _>>()
        };
        let during = [look(&ada), look(&contest.stranger())];
        organiser.act("/organiser/end", &[]);
        let ended = look(&ada);
        organiser.act("/organiser/unfreeze", &[]);
        (during, ended, look(&contest.stranger()))
    };
    let solved = play([(RIGHT, "AC"), (WRONG, "WA"), ("(", "CE")]);
    let failed = play([(WRONG, "WA"), (WRONG, "WA"), (WRONG, "WA")]);
    assert_eq!(solved.0, failed.0);
    assert_eq!(solved.1, failed.1);
    assert!(solved.1["/scoreboard"].contains("3 pending"));
    assert_ne!(solved.2["/scoreboard"], failed.2["/scoreboard"]);
}

#[test]
fn names_questions_sources_and_statements_stay_text() {
    if !have("python3") {
        return;
    }
    const HOSTILE: &str = "'\"><script>alert(1)</script>";
    let workspace = workspace_with(&PLAIN.replace("Club", &format!("x{HOSTILE}\nid: club")));
    let statement =
        format!("statement: |\n  {HOSTILE} [a](javascript:b) ![c](c.svg) ![d](spec.yaml)\n  Print");
    let spec = DOUBLE.replace("statement: Print", &statement).replace("as Much", HOSTILE);
    workspace.write("problems/double/spec.yaml", spec).write("problems/double/c.svg", "<svg/>");
    let contest = TestContest::at(workspace, &["--languages", "python"]);
    let (organiser, team) = (contest.start(), contest.join(HOSTILE));
    team.act("/clarifications", &[("text", HOSTILE)]);
    let source = format!("print(r'''{HOSTILE}''')");
    let id = team.offer("double", &format!("{HOSTILE}.py"), &source).json()["id"].as_i64().unwrap();
    assert_eq!(team.result(id)["verdict"], "WA");
    let id = team.judged("double", &format!("{RIGHT}# {HOSTILE}"), "AC");

    let paths = ["/", "/problems/double", "/scoreboard", "/clarifications", "/account", "/nothing"];
    let of_the_organiser =
        ["", "/teams", "/submissions", "/rejudge", "/reveal", "/undo", "/finalise", "/changes"]
            .map(|it| format!("/organiser{it}"));
    let paths = paths
        .map(str::to_owned)
        .into_iter()
        .chain([id - 1, id].map(|id| format!("/submissions/{id}")));
    for path in paths.chain(of_the_organiser) {
        for person in [&team, &organiser] {
            let page =
                person.get(&path).says("&lt;script&gt;").lacks("<script>").lacks("javascript:");
            assert!(page.header("content-security-policy").contains("script-src 'self';"));
        }
    }
    assert!(
        team.get("/problems/double/files/0").header("content-security-policy").contains("sandbox")
    );
    team.get("/problems/double/files/1").is(404);
    let download = team.get(&format!("/submissions/{id}/source"));
    assert!(download.header("content-disposition").starts_with("attachment"));
}

#[test]
fn the_database_holds_no_password_or_token() {
    // The spec lies beside the passwords and the database.
    let workspace = workspace_with("name: Club\nduration: 1h\nproblems: [double.yaml]\n");
    workspace.write("double.yaml", DOUBLE).write("last-year.csv", "ada,csv-password\n");
    workspace.write("accounts.tsv", "team\tAda\tada\tcsv-password\n");
    workspace.write("teams.txt", "username,password\nada,csv-password\n");
    let contest = TestContest::at(
        workspace,
        &["--no-worker", "--accounts", "teams.txt", "--database", "club.db"],
    );
    let entered =
        contest.stranger().act("/sign-in", &[("name", "Ada"), ("password", "csv-password")]);
    let token = entered.header("set-cookie").split([';', '=']).nth(1).unwrap();
    contest.organiser().act("/account/password", &[("password", "own-password")]);
    let files = ["", "-wal"]
        .map(|end| std::fs::read(contest.workspace.path(&format!("club.db{end}"))).unwrap());
    let stored = String::from_utf8_lossy(&files.concat()).into_owned();
    assert!(stored.contains("$argon2id$"));
    for secret in ["csv-password", "own-password", token, contest.key()] {
        assert!(!stored.contains(secret), "{secret}");
    }
}

#[test]
fn a_sample_that_the_statement_replaces_keeps_its_real_files() {
    if !have("python3") {
        return;
    }
    let workspace = workspace_with("name: Club\nduration: 1h\nproblems: [veiled]\n");
    workspace.write("veiled/problem.yaml", "name: Veiled\n").write("veiled/.timelimit", "2\n");
    for name in ["sample/1.in", "sample/1.ans", "secret/1.in", "secret/1.ans"] {
        workspace.write(&format!("veiled/data/{name}"), "real-marker\n");
    }
    workspace.write("veiled/data/sample/1.in.statement", "shown\n");
    workspace.write("veiled/data/sample/1.ans.statement", "shown\n");
    let contest = TestContest::at(workspace, &["--languages", "python"]);
    let (organiser, ada) = (contest.start(), contest.join("Ada"));
    let status = format!("/client/submissions/{}", ada.judged("veiled", WRONG, "WA"));
    organiser.get(&status).says("real-marker");
    ada.get(&status).lacks("real-marker");
}

#[test]
fn a_worker_hides_the_servers_files_where_programs_could_read_them() {
    if !have("python3") {
        return;
    }
    let workspace = workspace_with(PLAIN);
    let row = format!("python: {{read: [{}]}}", workspace.path("").display());
    workspace.write("../config/sprague/languages.yaml", row).write("module", "");
    let files = ["module", "problems/again/spec.yaml", "contest.yaml", "club.db"];
    let files = files.map(|name| workspace.path(name));
    let peek = format!(
        "import os\ndef reads(path): return os.system(f'cat {{path}} >/dev/null') == 0\n\
         assert list(map(reads, {files:?})) == [True, False, False, False]\n{RIGHT}"
    );
    let contest = TestContest::at(workspace, &["--no-worker", "--database", "club.db"]);
    let (_organiser, ada) = (contest.start(), contest.join("Ada"));
    let _worker = contest.worker(files[3].to_str().unwrap(), "python", "cache");
    ada.judged("double", &peek, "AC");
}
