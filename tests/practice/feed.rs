use super::*;

fn played() -> Feed {
    let mut feed = Feed::new();
    feed.submit("1", "t1", "double", "0:05:00", "CE")
        .submit("2", "t1", "double", "0:06:00", "WA")
        .submit("3", "t1", "double", "0:10:59.999", "AC")
        .submit("4", "t1", "double", "0:11:00", "WA")
        .submit("5", "t2", "double", "0:30:00", "AC")
        .submit("6", "t2", "square", "0:40:00", "JE")
        .submit("7", "t3", "square", "1:30:00", "AC")
        .submit("8", "t3", "double", "1:59:59", "AC")
        .submit("9", "t1", "square", "2:00:00", "AC")
        .submit("10", "t2", "square", "-0:01:00", "AC");
    feed
}

#[test]
fn ranks_a_feed_as_a_clics_scoreboard() {
    let board = played().rank(&[]);
    assert_eq!(ranks(&board), ["1 t3 2 209", "2 t1 1 30", "3 t2 1 30"]);
    assert_eq!(board["time"], "2024-03-01T11:00:00.000Z");
    assert_eq!(board["contest_time"], "2:00:00.000");
    let row = json!({
        "rank": 3, "team_id": "t2", "score": {"num_solved": 1, "total_time": 30, "time": 30},
        "problems": [
            {"problem_id": "double", "num_judged": 1, "num_pending": 0, "solved": true, "time": 30},
            {"problem_id": "square", "num_judged": 0, "num_pending": 1, "solved": false},
        ],
    });
    assert_eq!(board["rows"][2], row);
}

#[test]
fn the_table_keeps_names_as_text() {
    let (workspace, mut feed) = (Workspace::new(), played());
    feed.put("teams", json!({"id": "t4", "name": "x", "display_name": "東大\u{1b}[2J\n"}));
    workspace.write("feed.ndjson", feed.submit("11", "t4", "double", "0:50:00", "TLE").text());
    insta::assert_snapshot!(workspace.run(&["standings", "--feed", "feed.ndjson"]).exits(0).stdout);
}

#[test]
fn the_order_of_events_does_not_matter() {
    let mut reversed = played();
    reversed.0.reverse();
    assert_eq!(reversed.rank(&[]), played().rank(&[]));
}

#[test]
fn shows_an_earlier_moment_or_the_frozen_board() {
    assert_eq!(ranks(&played().rank(&["--at", "20m"])), ["1 t1 1 30", "2 t2 0 0", "2 t3 0 0"]);
    let frozen = played().rank(&["--frozen"]);
    assert_eq!(ranks(&frozen), ["1 t1 1 30", "2 t2 1 30", "3 t3 0 0"]);

    let mut other = played();
    other.submit("7", "t3", "square", "1:30:00", "WA").submit("8", "t3", "double", "1:59:59", "CE");
    assert_eq!(other.rank(&["--frozen"]), frozen);
}

#[test]
fn follows_updates_deletions_and_rejudgements() {
    let mut feed = played();
    feed.event("submissions", Some("2"), Value::Null).event("judgements", Some("j8"), Value::Null);
    assert_eq!(ranks(&feed.rank(&[])), ["1 t1 1 10", "2 t2 1 30", "3 t3 1 90"]);

    let mut again = json!({"id": "again", "submission_id": "3", "start_contest_time": "1:00:00"});
    assert_eq!(ranks(&feed.put("judgements", again.clone()).rank(&[]))[0], "1 t1 1 10");
    again["judgement_type_id"] = "WA".into();
    assert_eq!(ranks(&feed.put("judgements", again.clone()).rank(&[]))[2], "3 t1 0 0");
    again["current"] = false.into();
    assert_eq!(ranks(&feed.put("judgements", again).rank(&[]))[0], "1 t1 1 10");

    feed.event("teams", Some("t1"), Value::Null);
    assert_eq!(ranks(&feed.rank(&[])), ["1 t2 1 30", "2 t3 1 90"]);
    feed.event("teams", None, json!([{"id": "t3", "name": "Bees"}]));
    assert_eq!(ranks(&feed.rank(&[])), ["1 t3 1 90"]);
}

#[test]
fn obeys_judgement_types_and_leaves_out_hidden_teams() {
    let mut feed = played();
    feed.put("judgement-types", json!({"id": "CE", "penalty": true, "solved": false}))
        .put("groups", json!({"id": "staff", "hidden": true}))
        .put("teams", json!({"id": "t2", "name": "ants", "hidden": true}))
        .put("teams", json!({"id": "t3", "name": "Bees", "group_ids": ["staff"]}));
    assert_eq!(ranks(&feed.rank(&[])), ["1 t1 1 50"]);
}

#[test]
fn ranks_a_scored_feed() {
    let mut feed = played();
    feed.0[0]["data"]["scoreboard_type"] = "score".into();
    for (submission, score) in [("2", 33.33), ("3", 20.0), ("4", 0.0)] {
        let judgement = json!({
            "id": format!("j{submission}"), "submission_id": submission,
            "judgement_type_id": "AC", "score": score,
        });
        feed.put("judgements", judgement);
    }
    assert_eq!(feed.rank(&[])["rows"][2]["score"], json!({"score": 33.33, "time": 6}));
}

#[test]
fn reads_the_older_style_as_saved_on_windows() {
    let mut text = String::from("\u{feff}");
    let mut add = |kind: &str, op: &str, data: &Value| {
        let event = json!({"type": kind, "id": format!("e{}", text.len()), "op": op, "data": data});
        text += &format!("{event}\r\n\r\n");
    };
    for event in played().0 {
        let kind = event["type"].as_str().unwrap().replace("contest", "contests");
        let all = event["data"].as_array().cloned().unwrap_or(vec![event["data"].clone()]);
        all.iter().for_each(|data| add(&kind, "create", data));
    }
    add("teams", "delete", &json!({"id": "t3"}));
    let workspace = Workspace::new();
    workspace.write("feed.json", text);
    assert_eq!(
        ranks(&json(&workspace, &["standings", "--feed", "feed.json"])),
        ["1 t1 1 30", "2 t2 1 30"]
    );
}

#[test]
fn a_submission_of_an_unknown_team_is_pointed_out() {
    let workspace = Workspace::new();
    workspace.write("feed.ndjson", played().submit("77", "t9", "double", "0:01:00", "AC").text());
    let finished = workspace.run(&["standings", "--feed", "feed.ndjson", "--format", "json"]);
    assert_eq!(finished.exits(0).says("1 in all, starting with `77`").json(), played().rank(&[]));
}

#[test]
fn a_bad_feed_is_refused_with_its_line() {
    let workspace = Workspace::new();
    let refuses = |text: String, why: &str| {
        workspace
            .write("feed.ndjson", text)
            .run(&["standings", "--feed", "feed.ndjson"])
            .exits(2)
            .says(why);
    };
    refuses(Feed::new().text() + "{\"type\": \"tea", "feed.ndjson:6");
    refuses(Feed::new().submit("1", "t1", "double", "soon", "").text(), "`soon` is not a time");
    refuses(format!("{{\"type\": \"runs\", \"data\": {}", "[".repeat(100_000)), "feed.ndjson:1");
    refuses(String::new(), "no `contest` event");
}
