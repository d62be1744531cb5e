//! Whatever is sent twice counts once.

use super::support::*;
use crate::harness::{Finished, Workspace, have};

const ID: (&str, &str) = ("request_id", "one-and-the-same-request");

fn unjudged() -> TestContest {
    TestContest::at(workspace_with(PLAIN), &["--no-worker"])
}

fn count(person: &Person, kind: &str) -> usize {
    person.json(&format!("{API}/{kind}")).as_array().unwrap().len()
}

/// Sends four copies at once, and one more after a crash.
fn every_form_counts_once(mut contest: TestContest) {
    let (mut organiser, mut ada) = (contest.start(), contest.join("Ada"));
    let code = contest.told("join_code").to_owned();
    let source = [ID, ("language", "python"), ("source", WRONG)];
    let send = |organiser: &Person, ada: &Person| {
        ada.upload("double", &source).is(303);
        ada.act("/clarifications", &[ID, ("text", "Why?")]);
        organiser.act("/organiser/clarifications", &[ID, ("text", "Listen.")]);
        Person::new(&ada.url)
            .enter("/join", &[ID, ("name", "Bob"), ("code", &code)])
            .page("/account");
    };
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| send(&organiser, &ada));
        }
    });
    organiser.act("/organiser/end", &[ID]);
    contest.restart();
    [organiser.url, ada.url] = [(); 2].map(|()| contest.told("url").to_owned());
    send(&organiser, &ada);
    organiser.act("/organiser/end", &[ID]);
    let counts = ["submissions", "clarifications", "teams"].map(|kind| count(&organiser, kind));
    assert_eq!(counts, [1, 2, 2]);
}

#[test]
fn every_form_counts_once_in_sqlite() {
    every_form_counts_once(unjudged());
}

#[test]
fn every_form_counts_once_in_postgres() {
    let Some(postgres) = Postgres::start() else { return };
    let flags = ["--no-worker", "--database", &postgres.url];
    every_form_counts_once(TestContest::at(workspace_with(PLAIN), &flags));
}

#[test]
fn a_request_that_differs_or_has_no_id_is_no_repeat() {
    let contest = unjudged();
    let (organiser, ada, bob) = (contest.start(), contest.join("Ada"), contest.join("Bob"));
    let (python, other_id) = (("language", "python"), (ID.0, "another"));
    ada.upload("double", &[ID, python, ("source", WRONG)]).is(303);
    ada.upload("double", &[ID, python, ("source", RIGHT)]).is(303);
    ada.upload("again", &[ID, python, ("source", RIGHT)]).is(303);
    ada.upload("again", &[other_id, python, ("source", RIGHT)]).is(303);
    bob.upload("double", &[ID, python, ("source", WRONG)]).is(303);
    assert_ne!(bob.submit("double", WRONG), bob.submit("double", WRONG));
    assert_eq!(count(&organiser, "submissions"), 7);

    // Only the same id gets a team's session again, and only until it has signed out.
    let join = |id| {
        contest.stranger().post("/join", &[id, ("name", "Cy"), ("code", contest.told("join_code"))])
    };
    let cookie = join(ID).is(303).header("set-cookie").split(';').next().unwrap().to_owned();
    join((ID.0, "someone-else's-request")).is(409).says("taken");
    join(other_id).is(400).says("random id");
    for _ in 0..2 {
        contest.stranger().with("Cookie", &cookie).act("/sign-out", &[]);
    }
    join(ID).is(409);
}

#[test]
fn a_refused_request_may_be_sent_again() {
    let contest = unjudged();
    let enter = || contest.stranger().enter("/organiser/enter", &[ID, ("key", contest.key())]);
    let [_, organiser] = [enter(), enter()];
    organiser.post("/organiser/end", &[ID]).is(409);
    organiser.act("/organiser/start", &[ID]);
    organiser.act("/organiser/end", &[ID]);
    assert!(organiser.json(&format!("{API}/state"))["ended"].is_string());
}

#[test]
fn a_browser_presses_again_after_a_lost_reply() {
    let Some(chrome) = Chrome::start() else { return };
    let mut contest = unjudged();
    let (mut organiser, relay, ada) = (contest.start(), Relay::to(&contest), chrome.window());
    relay.replies(Replies::AreLost);
    ada.join(&relay.url, &contest, "Ada").sees("#join .alert", "did not answer");
    relay.replies(Replies::Arrive);
    ada.join(&relay.url, &contest, "ada").sees(".me", "Ada").click("ATwice").fill("#typed", WRONG);

    relay.replies(Replies::AreLost);
    ada.press(&format!("{CONTROL}{ENTER}")).sees("#editor .alert", "did not answer");
    relay.restart(&mut contest);
    organiser.url = contest.told("url").to_owned();
    relay.replies(Replies::Arrive);
    ada.reload().click("Try your own input").fill("[name=input]", "21");
    ada.click_on("[value=score]").sees("#editor .alert", "had this already");
    assert_eq!(count(&organiser, "submissions"), 1);

    // A double click, and then an impatient third.
    ada.fill("#typed", RIGHT).double_click("[value=score]").sees("#earlier", "Queued");
    ada.holds("!editor.querySelector('[aria-busy]') && editor.querySelector('.alert').hidden");
    ada.click_on("[value=score]").sees("#editor .alert", "reload the page");
    assert_eq!(count(&organiser, "submissions"), 2);
    ada.holds("!editor.querySelector('[aria-busy]')").reload().click_on("[value=score]");
    eventually("it is sent on purpose", || count(&organiser, "submissions") == 3);

    // A trial that gets no answer does not hold Submit back.
    relay.replies(Replies::Hang);
    ada.fill("#typed", WRONG_WHEN_HIDDEN).click("Try the samples");
    ada.eval("editor.querySelector('[value=score]').click()");
    eventually("the submission arrives", || count(&organiser, "submissions") == 4);

    ada.go(&format!("{}/clarifications", relay.url));
    ada.fill("#write [name=text]", "Why?");
    // The page's timers run out when the test says so.
    ada.eval(
        "void (AbortSignal.timeout = (ms) => { const timer = new AbortController();
            addEventListener(`after ${ms}`, () => timer.abort(new DOMException('', 'TimeoutError')));
            return timer.signal })",
    );
    ada.click("Ask");
    eventually("the question arrives", || count(&organiser, "clarifications") == 1);
    ada.eval("dispatchEvent(new Event('after 15000'))");
    ada.sees("#write .alert", "did not answer within 15 seconds");
    relay.replies(Replies::Arrive);
    ada.click("Ask").sees("#write .alert", "had this already");
    assert_eq!(count(&organiser, "clarifications"), 1);
}

#[test]
fn the_organiser_presses_again_after_a_lost_reply() {
    let Some(chrome) = Chrome::start() else { return };
    let contest = unjudged();
    let (relay, organiser) = (Relay::to(&contest), chrome.window());
    let press_twice = |text| {
        relay.replies(Replies::AreLost);
        organiser.click(text).sees(".alert:not([hidden])", "did not answer");
        relay.replies(Replies::Arrive);
        organiser.click(text)
    };
    organiser.go(&format!("{}/organiser/enter?key={}", relay.url, contest.key()));
    press_twice("Sign in as")
        .click("Start now")
        .confirm()
        .click("Extend by")
        .sees("h1", "Extend by 10");
    press_twice("Extend by 10").sees("#control", "1:10:00 long");
    organiser.click("Extend by").click("Extend by 10").sees("#control", "1:20:00 long");
}

#[test]
fn a_browser_without_script_sends_its_form_again() {
    let Some(chrome) = Chrome::start() else { return };
    let contest = unjudged();
    let (organiser, relay, ada) = (contest.start(), Relay::to(&contest), chrome.without_script());
    relay.replies(Replies::AreLost);
    ada.join(&relay.url, &contest, "Ada");
    eventually("the team is made", || count(&organiser, "teams") == 1);
    relay.replies(Replies::Arrive);
    ada.join(&relay.url, &contest, "Ada").click("ATwice").holds("keys.hidden");

    ada.fill("#typed", "no language that is known").click_on("[value=score]");
    ada.sees("main", "Choose one")
        .holds("document.querySelector('textarea').value.includes('is known')");
    ada.go(&format!("{}/problems/double", relay.url)).fill("#typed", WRONG);
    relay.replies(Replies::AreLost);
    ada.click_on("[value=score]").holds("!document.getElementById('editor')");
    relay.replies(Replies::Arrive);
    ada.reload().sees("#result", "Queued");
    assert_eq!(count(&organiser, "submissions"), 1);
}

#[test]
fn a_terminal_is_run_again_after_a_lost_reply() {
    if !have("python3") {
        return;
    }
    let contest = TestContest::open(PLAIN);
    let (organiser, relay, workspace) = (contest.start(), Relay::to(&contest), Workspace::new());
    workspace.write("wrong.py", WRONG);
    let submit = |replies| {
        relay.replies(replies);
        let mut command = workspace.command(&["submit", "--server", &relay.url, "A", "wrong.py"]);
        command.args(["--name", "Ada", "--code", contest.told("join_code")]).env("NO_PROXY", "*");
        Finished::of(command, "")
    };
    submit(Replies::AreLost).exits(2).says("safe to run this command again");
    submit(Replies::Arrive).exits(1).says("submission 1");
    submit(Replies::AreLost).exits(2);
    submit(Replies::Arrive).exits(1).says("submission 2");
    submit(Replies::NextIsLost).exits(1).says("submission 3");
    assert_eq!([count(&organiser, "teams"), count(&organiser, "submissions")], [1, 3]);
}
