//! The CLICS Contest API and its event feed.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use super::support::*;
use crate::harness::{have, repo};

/// Each collection, with the properties that the specification requires of its objects.
const REQUIRED: [(&str, &str); 10] = [
    ("judgement-types", "id name solved penalty"),
    ("languages", "id name entry_point_required extensions"),
    ("problems", "id label name ordinal test_data_count"),
    ("groups", "id name"),
    ("teams", "id name label group_ids"),
    ("submissions", "id language_id problem_id team_id time contest_time files"),
    (
        "judgements",
        "id submission_id judgement_type_id start_time start_contest_time end_time end_contest_time",
    ),
    ("runs", "id judgement_id ordinal judgement_type_id time contest_time run_time"),
    ("clarifications", "id text time contest_time"),
    ("awards", "id citation team_ids"),
];

/// Plays a frozen contest to its end, and calls `look` with the organiser at each stage.
fn play(contest: &str, mut look: impl FnMut(&TestContest, &Person)) {
    let contest = TestContest::open(contest);
    let (organiser, ada, bob) = (contest.organiser(), contest.join("Ada"), contest.join("Bob"));
    organiser.act("/account/password", &[("password", "long enough")]);
    let tool = contest.stranger().with_password("organiser", "long enough");
    look(&contest, &tool);
    organiser.act("/organiser/start", &[]);
    ada.judged("double", WRONG, "WA");
    ada.judged("double", RIGHT, "AC");
    bob.judged("again", "(", "CE");
    bob.act("/clarifications", &[("text", "Why?"), ("problem", "again")]);
    organiser.act(
        "/organiser/clarifications",
        &[("reply_to", "1"), ("text", "So."), ("to", "everyone")],
    );
    look(&contest, &tool);
    organiser.act("/organiser/rejudge", &[("subject", "problem:double")]);
    organiser.awaits("/organiser/rejudge", "2 of 2 judged again");
    for step in ["rejudge/apply", "end", "reveal", "finalise", "reveal"] {
        organiser.act(&format!("/organiser/{step}"), &[]);
        look(&contest, &tool);
    }
    organiser.post("/organiser/rejudge", &[("subject", "all")]).is(409).says("final");
    let last = events(&tool, "").pop().unwrap();
    assert!(last["data"]["end_of_updates"].is_string(), "{last}");
}

fn events(person: &Person, query: &str) -> Vec<Value> {
    let feed = person.page(&format!("{API}/event-feed?{query}"));
    feed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Replays the feed, checking that each object refers only to what came before it.
fn replay(events: &[Value]) -> BTreeMap<(String, String), Value> {
    let mut objects = BTreeMap::new();
    for event in events {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        for (property, id) in
            event["data"].as_object().into_iter().flatten().filter(|it| !it.1.is_null())
        {
            let kind = match property.strip_suffix("_id") {
                Some("reply_to") => "clarifications".to_owned(),
                Some("from_team" | "to_team") => "teams".to_owned(),
                Some(kind) => kind.replace('_', "-") + "s",
                None => continue,
            };
            assert!(objects.contains_key(&(kind, text(id))), "{event} comes too soon");
        }
        objects.insert((text(&event["type"]), text(&event["id"])), event["data"].clone());
        objects.retain(|_, object| !object.is_null());
    }
    objects
}

#[test]
fn the_feed_agrees_with_the_endpoints_and_the_scoreboard_at_every_stage() {
    if !have("python3") {
        return;
    }
    play(FROZEN, |contest, organiser| {
        for person in [organiser, &contest.stranger()] {
            let fed = replay(&events(person, "stream=false"));
            let access = person.json(&format!("{API}/access"))["endpoints"].take();
            for (kind, required) in REQUIRED {
                let offered = access.as_array().unwrap().iter().find(|it| it["type"] == kind);
                let listed = person.json(&format!("{API}/{kind}"));
                let listed = listed.as_array().unwrap();
                assert_eq!(listed.len(), fed.keys().filter(|key| key.0 == kind).count(), "{kind}");
                for object in listed {
                    assert_eq!(
                        *object,
                        fed[&(kind.to_owned(), object["id"].as_str().unwrap().to_owned())]
                    );
                    assert!(required.split(' ').all(|key| !object[key].is_null()), "{object}");
                    let is_offered = |key| {
                        offered.unwrap()["properties"].as_array().unwrap().contains(&json!(key))
                    };
                    assert!(object.as_object().unwrap().keys().all(is_offered), "{object}");
                }
            }
            assert_eq!(fed[&("contest".into(), String::new())], person.json(API));
            assert_eq!(fed[&("state".into(), String::new())], person.json(&format!("{API}/state")));
        }
        if organiser.json(&format!("{API}/state"))["thawed"].is_string() {
            contest
                .workspace
                .write("feed.ndjson", contest.stranger().page(&format!("{API}/event-feed")));
            let ranked =
                contest.workspace.run(&["standings", "--feed", "feed.ndjson", "--format", "json"]);
            assert_eq!(
                ranked.exits(0).json()["rows"],
                organiser.json(&format!("{API}/scoreboard"))["rows"]
            );
        }
    });
}

#[test]
fn the_feed_streams_and_resumes_and_collections_filter() {
    let contest = TestContest::at(workspace_with(PLAIN), &["--no-worker"]);
    let (organiser, ada, stranger) = (contest.start(), contest.join("Ada"), contest.stranger());
    let token = events(&stranger, "stream=false").pop().unwrap()["token"].take();
    let resume = format!("{API}/event-feed?since_token={}", token.as_str().unwrap());
    let mut lines =
        BufReader::new(stranger.open("GET", &resume, &[]).into_body().into_reader()).lines();
    let id = ada.submit("again", RIGHT);
    let event = lines.find(|line| !line.as_ref().unwrap().is_empty()).unwrap().unwrap();
    let event: Value = serde_json::from_str(&event).unwrap();
    assert_eq!(event["data"], stranger.json(&format!("{API}/submissions/{id}")));
    assert_eq!(organiser.get(&resume).is(400).json()["code"], 400);

    let count =
        |query| stranger.json(&format!("{API}/submissions?{query}")).as_array().unwrap().len();
    assert_eq!(["problem_id=again", "problem_id=double", "team_id="].map(count), [1, 0, 0]);
    for path in ["/api/contests/other", "/api/contests/club/nothing", "/api/contests/club/teams/99"]
    {
        assert_eq!(stranger.get(path).is(404).json()["code"], 404);
    }
    let refused = stranger.with_password("organiser", "a guess").get(API).is(401);
    assert!(refused.header("www-authenticate").starts_with("Basic"));

    let href = organiser.json(&format!("{API}/submissions/{id}"))["files"][0]["href"].take();
    let mut archive = organiser.open("GET", &format!("/api/{}", href.as_str().unwrap()), &[]);
    let archive = std::io::Cursor::new(archive.body_mut().read_to_vec().unwrap());
    let source =
        std::io::read_to_string(zip::ZipArchive::new(archive).unwrap().by_name("a.py").unwrap());
    assert_eq!(source.unwrap(), RIGHT);
}

fn a_token_outlives_the_server(flags: &[&str]) {
    let mut contest =
        TestContest::at(workspace_with(PLAIN), &[&["--languages", "python"], flags].concat());
    let (mut organiser, ada) = (contest.start(), contest.join("Ada"));
    ada.judged("double", WRONG_WHEN_HIDDEN, "WA");
    let before = events(&organiser, "stream=false");
    let since =
        format!("stream=false&since_token={}", before.last().unwrap()["token"].as_str().unwrap());
    // This deletes a judgement and its runs while nobody is reading.
    organiser.act("/organiser/rejudge", &[("subject", "all")]);
    organiser.awaits("/organiser/rejudge", "1 of 1 judged again");
    organiser.act("/organiser/rejudge/apply", &[]);
    contest.restart();
    organiser.url = contest.told("url").to_owned();

    let after = events(&organiser, &since);
    let gist = |it: &Value| {
        format!("{}{}", if it["data"].is_null() { "-" } else { "" }, it["id"].as_str().unwrap())
    };
    assert_eq!(
        after.iter().map(gist).collect::<Vec<_>>(),
        ["2", "2-1", "2-2", "-1-1", "-1-2", "-1"]
    );
    assert_eq!(events(&organiser, "stream=false"), [before, after].concat());
    for token in ["", "x", "x-0", "x-1", "x-99999"] {
        organiser.get(&format!("{API}/event-feed?since_token={token}")).is(400);
    }
}

#[test]
fn a_token_outlives_the_server_in_both_databases() {
    let Some(postgres) = have("python3").then(Postgres::start).flatten() else { return };
    a_token_outlives_the_server(&[]);
    a_token_outlives_the_server(&["--database", &postgres.url]);
}

#[test]
fn runs_are_for_the_organiser_and_groups_have_scoreboards() {
    if !have("python3") {
        return;
    }
    let workspace = workspace_with(PLAIN);
    workspace
        .write("teams.csv", "username,password,group\na,1,Year 1\nb,2,北\nc,3,北\nd,4,南\ne,5,\n");
    let contest = TestContest::at(workspace, &["--languages", "python", "--accounts", "teams.csv"]);
    let (organiser, stranger) = (contest.start(), contest.stranger());
    let team = stranger.enter("/sign-in", &[("name", "a"), ("password", "1")]);
    team.judged("double", WRONG_WHEN_HIDDEN, "WA");
    team.judged("double", RIGHT, "AC");
    let column = |list: &Value, key: &str| {
        list.as_array().unwrap().iter().map(|it| it[key].clone()).collect::<Value>()
    };

    let runs = |query| organiser.json(&format!("{API}/runs{query}"));
    assert_eq!(column(&runs(""), "ordinal"), json!([1, 2, 1, 2, 3]));
    assert_eq!(column(&runs("?judgement_id=1"), "judgement_type_id"), json!(["AC", "WA"]));
    assert_eq!(runs("?judgement_type_id=WA"), json!([runs("/1-2")]));
    for person in [&team, &stranger] {
        assert_eq!(person.json(&format!("{API}/runs")), json!([]));
        person.get(&format!("{API}/runs/1-2")).is(404);
        person.get(&format!("{API}/event-feed?stream=false")).says("judgements").lacks("runs");
    }

    let groups = stranger.json(&format!("{API}/groups"));
    assert_eq!(column(&groups, "name"), json!(["Year 1", "北", "南"]));
    let (north, south) = (&groups[1]["id"], &groups[2]["id"]);
    let memberships = column(&stranger.json(&format!("{API}/teams")), "group_ids");
    assert_eq!(memberships, json!([["Year-1"], [north], [north], [south], []]));
    let board = stranger.json(&format!("{API}/scoreboard?group_id={}", north.as_str().unwrap()));
    assert_eq!(column(&board["rows"], "rank"), json!([1, 1]));
    stranger.get(&format!("{API}/scoreboard?group_id=none")).is(404);
}

#[test]
#[ignore = "set CLICS_SCHEMAS to json-schema/ of icpc/ccs-specs 2023-06, and install Python's jsonschema"]
fn every_response_fits_the_specifications_schemas() {
    let schemas = std::env::var("CLICS_SCHEMAS").expect("CLICS_SCHEMAS is not set");
    let mut documents = Vec::new();
    for contest in [FROZEN.to_owned(), format!("{FROZEN}scoring: ioi\n")] {
        play(&contest, |contest, organiser| {
            for person in [organiser, &contest.stranger()] {
                let mut add =
                    |schema: &str, path: &str| documents.push(json!([schema, person.json(path)]));
                add("api_information", "/api");
                add("contests", "/api/contests");
                add("contest", API);
                let others = ["access", "state", "scoreboard", "organizations"];
                for kind in REQUIRED.map(|it| it.0).into_iter().chain(others) {
                    add(kind, &format!("{API}/{kind}"));
                }
                documents.push(json!(["event-feed-array", events(person, "stream=false")]));
            }
        });
    }
    let mut validate = std::process::Command::new("python3");
    validate.arg(repo("tests/server/validate.py")).arg(schemas);
    let checked = format!("{} documents fit", documents.len());
    crate::harness::Finished::of(validate, &json!(documents).to_string()).exits(0).says(&checked);
}
