//! Every route, as every role.

use std::collections::BTreeSet;

use super::support::*;
use crate::harness::{have, repo};

/// In order of rights. The owner made the submission that the routes name, and the rival did not.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Role {
    Stranger,
    Rival,
    Owner,
    Organiser,
}

use Role::*;

/// Each with the least role that may use it. Posts go without a body, and in an order that suits.
const ROUTES: &[(&str, &str, Role)] = &[
    ("GET", "/", Stranger),
    ("GET", "/assets/{name}", Stranger),
    ("GET", "/events", Stranger),
    ("POST", "/join", Stranger),
    ("POST", "/sign-in", Stranger),
    ("GET", "/organiser/enter", Stranger),
    ("POST", "/organiser/enter", Stranger),
    ("GET", "/scoreboard", Stranger),
    ("GET", "/scoreboard/projector", Stranger),
    ("GET", "/ladder", Stranger),
    ("POST", "/client/sessions", Stranger),
    ("GET", "/api", Stranger),
    ("GET", "/api/", Stranger),
    ("GET", "/api/contests", Stranger),
    ("GET", "/api/contests/{contest}", Stranger),
    ("GET", "/api/contests/{contest}/access", Stranger),
    ("GET", "/api/contests/{contest}/state", Stranger),
    ("GET", "/api/contests/{contest}/scoreboard", Stranger),
    ("GET", "/api/contests/{contest}/event-feed", Stranger),
    ("GET", "/api/contests/{contest}/{kind}", Stranger),
    ("GET", "/api/contests/{contest}/{kind}/{id}", Stranger),
    ("GET", "/api/contests/{contest}/submissions/{id}/files", Owner),
    ("POST", "/start", Rival),
    ("GET", "/problems/{id}", Rival),
    ("GET", "/problems/{id}/files/{number}", Rival),
    ("GET", "/problems/{id}/play", Rival),
    ("GET", "/problems/{id}/samples.zip", Rival),
    ("POST", "/problems/{id}/submissions", Rival),
    ("GET", "/submissions", Rival),
    ("GET", "/submissions/{id}", Owner),
    ("GET", "/submissions/{id}/source", Owner),
    ("POST", "/submissions/{id}/why", Owner),
    ("GET", "/ladder/{one}/{other}", Rival),
    ("GET", "/clarifications", Rival),
    ("POST", "/clarifications", Rival),
    ("GET", "/account", Rival),
    ("POST", "/account/password", Rival),
    ("POST", "/client/submissions", Rival),
    ("GET", "/client/submissions/{id}", Owner),
    ("GET", "/organiser", Organiser),
    ("POST", "/organiser/joining", Organiser),
    ("POST", "/organiser/start", Organiser),
    ("GET", "/organiser/extend", Organiser),
    ("POST", "/organiser/extend", Organiser),
    ("GET", "/organiser/move-start", Organiser),
    ("POST", "/organiser/move-start", Organiser),
    ("POST", "/organiser/end", Organiser),
    ("GET", "/organiser/undo", Organiser),
    ("POST", "/organiser/undo", Organiser),
    ("GET", "/organiser/changes", Organiser),
    ("POST", "/organiser/changes/read", Organiser),
    ("POST", "/organiser/changes/accept", Organiser),
    ("POST", "/organiser/changes/dismiss", Organiser),
    ("GET", "/organiser/archive", Organiser),
    ("GET", "/organiser/tests/{package}/{at}/{name}", Organiser),
    ("GET", "/organiser/submissions", Organiser),
    ("GET", "/organiser/scoreboard", Organiser),
    ("POST", "/organiser/clarifications", Organiser),
    ("GET", "/organiser/teams", Organiser),
    ("POST", "/organiser/teams/{id}", Organiser),
    ("POST", "/organiser/teams/{id}/status/{status}", Organiser),
    ("GET", "/organiser/teams/{id}/extra-time", Organiser),
    ("POST", "/organiser/teams/{id}/extra-time", Organiser),
    ("POST", "/organiser/teams/{id}/reset-clock", Organiser),
    ("GET", "/organiser/rejudge", Organiser),
    ("GET", "/organiser/rejudge/submissions/{id}", Organiser),
    ("POST", "/organiser/rejudge", Organiser),
    ("POST", "/organiser/rejudge/apply", Organiser),
    ("POST", "/organiser/rejudge/discard", Organiser),
    ("GET", "/organiser/stress", Organiser),
    ("POST", "/organiser/stress", Organiser),
    ("POST", "/organiser/stress/add", Organiser),
    ("GET", "/organiser/reveal", Organiser),
    ("POST", "/organiser/reveal", Organiser),
    ("POST", "/organiser/unfreeze", Organiser),
    ("GET", "/organiser/finalise", Organiser),
    ("POST", "/organiser/finalise", Organiser),
    ("POST", "/sign-out", Stranger),
];

#[test]
fn the_table_lists_every_route() {
    let source = std::fs::read_to_string(repo("src/server/routes.rs")).unwrap();
    let mut routed = BTreeSet::new();
    for route in source.split(".route(").skip(1) {
        let path = route.split('"').nth(1).unwrap();
        for method in ["GET", "POST", "PUT", "PATCH", "DELETE", "ANY"] {
            let call = regex_lite::Regex::new(&format!(r"(?i)\b{method}\(")).unwrap();
            routed.extend(call.is_match(route).then_some((method, path)));
        }
    }
    assert_eq!(routed, ROUTES.iter().map(|&(method, path, _)| (method, path)).collect());
}

#[test]
fn each_route_admits_only_its_roles() {
    if !have("python3") {
        return;
    }
    let workspace = workspace_with(PLAIN);
    workspace.write("problems/double/attachments/tool.py", "pass");
    let contest = TestContest::at(workspace, &["--languages", "python"]);
    let (organiser, owner) = (contest.start(), contest.join("Owner"));
    let id = owner.judged("double", RIGHT, "AC").to_string();
    let page = organiser.page(&format!("/submissions/{id}"));
    let test = page.split('"').find(|part| part.starts_with("/organiser/tests/")).unwrap();
    organiser.act("/organiser/rejudge", &[("subject", "all")]);
    organiser.awaits("/organiser/rejudge", "1 of 1 judged again");
    let people = [
        (Stranger, contest.stranger()),
        (Stranger, contest.stranger().with("Cookie", "sprague-club=made-up")),
        (Rival, contest.join("Rival")),
        (Owner, owner),
        (Organiser, organiser),
    ];
    for &(method, pattern, least) in ROUTES {
        let parts = [
            ("/problems/{id}", "/problems/double"),
            ("/organiser/tests/{package}/{at}/{name}", test),
            ("/teams/{id}", "/teams/2"),
            ("{status}", "active"),
            ("{id}", &id),
            ("{contest}", "club"),
            ("{kind}", "submissions"),
            ("{name}", "app.js"),
            ("{number}", "0"),
            ("{one}/{other}", "1/2"),
        ];
        let path =
            parts.iter().fold(pattern.to_owned(), |path, (part, value)| path.replace(part, value))
                + "?key=k&minutes=1&time=now";
        for (role, person) in &people {
            // With this header, a refusal is not turned into a visit to the first page.
            let status =
                person.with("X-Sprague-Form", "1").open(method, &path, &[]).status().as_u16();
            let allowed: &[u16] = match (method, role, least) {
                // This contest has no game.
                _ if *role >= least && (path.contains("/play") || path.contains("/ladder/")) => {
                    &[404]
                }
                ("GET", ..) if *role >= least => &[200],
                _ if *role >= least => &[204, 400, 409, 415],
                (_, Stranger, _) => &[401],
                (.., Owner) => &[404],
                _ => &[403],
            };
            assert!(allowed.contains(&status), "{method} {path} as {role:?} gave {status}");
        }
    }
    for (_, person) in &people {
        assert_eq!(person.get("/account").is(303).header("location"), "/");
    }
}

#[test]
fn no_form_can_be_sent_from_another_site() {
    let contest = TestContest::at(workspace_with(PLAIN), &["--no-worker"]);
    let entered = contest.stranger().with("X-Forwarded-Proto", "https");
    let entered = entered.act("/join", &[("name", "Ada"), ("code", contest.told("join_code"))]);
    for attribute in ["HttpOnly", "SameSite=Lax", "Secure"] {
        assert!(entered.header("set-cookie").contains(attribute), "{entered:?}");
    }
    let organiser = contest.organiser();
    let foreign = [
        ("Origin", "http://elsewhere.example"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
        ("Sec-Fetch-Site", "cross-site"),
        ("Sec-Fetch-Site", "same-site"),
    ];
    for &(_, path, _) in ROUTES.iter().filter(|route| route.0 == "POST") {
        for (header, value) in foreign {
            let path = path.replace("{id}", "1");
            organiser.with(header, value).post(&path, &[]).is(403).says("another site");
        }
    }
    assert!(organiser.json(API)["start_time"].is_null());
    organiser.with("Origin", contest.told("url")).act("/organiser/start", &[]);

    // A browser would repeat these credentials for any site.
    organiser.act("/account/password", &[("password", "long enough")]);
    let basic = contest.stranger().with_password("organiser", "long enough");
    basic.post("/organiser/end", &[]).is(401);
    basic.get("/organiser").is(303);
}

#[test]
fn the_organisers_link_works_once() {
    let contest = TestContest::at(workspace_with(PLAIN), &["--no-worker"]);
    let link = format!("/organiser/enter?key={}", contest.key());
    assert_eq!(contest.stranger().get(&link).is(200).header("set-cookie"), "");
    contest.stranger().post("/organiser/enter", &[("key", "guess")]).is(403);
    contest.organiser().page("/organiser");
    contest.stranger().post("/organiser/enter", &[("key", contest.key())]).is(403);
    contest
        .stranger()
        .post("/join", &[("name", "ORGANISER"), ("code", contest.told("join_code"))])
        .is(409);
    contest.stranger().post("/sign-in", &[("name", "organiser"), ("password", "")]).is(401);
}
