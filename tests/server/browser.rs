//! A whole contest, in three real browsers.

use super::support::*;
use crate::harness::have;

const HOSTILE: &str = "<img src=x onerror=\"window.ran=1\">";
const FIRST_ROW: &str = ".board tbody tr";

fn join(window: &Window, contest: &TestContest, name: &str) {
    window.go(contest.told("url")).fill("#join [name=name]", name).fill("[name=code]", "WRONG");
    window.press(ENTER).sees("#join .alert", "not the join code");
    window.fill("[name=code]", &contest.told("join_code").to_lowercase()).press(ENTER);
    window.sees("main", "You're in");
}

fn paste(window: &Window, source: &str) {
    window.choose("[name=language]", "python").fill("[name=source]", source);
}

#[test]
fn two_contestants_and_an_organiser_play_a_contest() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let workspace = workspace_with(PLAIN);
    let hostile = format!("statement: |\n  {HOSTILE} <script>window.ran=1</script>\n\n  Print");
    let broken = DOUBLE.replace("statement: Print", &hostile).replace("output: 0", "output: 1");
    workspace.write("problems/double/spec.yaml", &broken).write("right.py", RIGHT);
    let mut contest = TestContest::at(workspace, &["--languages", "python"]);
    let (organiser, ada, bob) = (chrome.window(), chrome.window(), chrome.window());

    // The lobby turns into the problems by itself.
    organiser.go(contest.told("organiser_url")).click("Sign in as the organiser");
    organiser.sees("#code", contest.told("join_code"));
    join(&ada, &contest, "Ada");
    join(&bob, &contest, HOSTILE);
    organiser.sees("#control", "2 teams").click("Start now").confirm();
    ada.sees("main", "Twice as Much").sees(".clock", "Time left 0:5").click("ATwice as Much");
    ada.sees("#statement", "<script>");
    assert!(ada.eval("document.querySelector('math').getBoundingClientRect().width > 0") == true);
    ada.click("Copy").sees(".copy", "Copied");

    // Trials cost nothing.
    paste(&ada, WRONG);
    ada.click("Try the samples")
        .sees("#result", "Wrong answer on sample/1")
        .sees("#result mark", "4");
    ada.fill("[type=file]", contest.workspace.path("right.py").to_str().unwrap());
    eventually("the file is in the editor", || ada.eval("editor.source.value") == RIGHT);
    ada.click("Try your own input").fill("[name=input]", "21").click("Run on this input");
    ada.sees("#result", "Output Copy 42");

    // A wrong test fails a right solution. Ada asks, and the organiser mends it and rejudges.
    ada.click("Submit").sees("#result", "Wrong answer on hidden test 3");
    ada.click("Clarifications").fill("#write [name=text]", HOSTILE).click("Ask");
    organiser.sees("#notices", "1 question").click("Clarifications").sees("#threads", HOSTILE);
    organiser.fill("#threads [name=text]", "We will look.").click("Show question and answer");
    ada.sees("#threads", "We will look.").click("Scoreboard").sees(".board", "– 1 try");
    bob.sees(".badge", "new");
    organiser
        .click("Submissions")
        .click("Wrong answer")
        .sees(".result", "on zero")
        .sees(".result mark", "1");
    contest
        .workspace
        .write("problems/double/spec.yaml", broken.replace("output: 1}", "output: 0}"));
    organiser
        .click("Rejudge")
        .sees("#preview", "1 verdict would change")
        .sees("#changes", "Accepted");
    assert!(ada.text(FIRST_ROW).contains(" 0 0"), "{}", ada.text(FIRST_ROW));
    organiser.click("Apply");
    ada.sees(FIRST_ROW, "1 Ada 1").sees(FIRST_ROW, "★").sees("#progress", "Ada");
    organiser
        .click("Control")
        .click("Extend by")
        .click("Extend by 10 minutes")
        .sees("#control", "1:10:00 long");
    ada.sees(".clock", "Time left 1:0");

    contest.server = None;
    ada.sees("#offline", "Reconnecting");
    contest.freeze_from_now();
    let url = contest.told("url");
    ada.go(&format!("{url}/scoreboard")).sees("#frozen", "Frozen");
    for problem in ["double", "again"] {
        paste(bob.go(&format!("{url}/problems/{problem}")), RIGHT);
        bob.press(&format!("{CONTROL}{ENTER}")).sees("#result h2", "Accepted");
    }
    bob.click("Submissions").click("Accepted").sees("#source", "doubles it");
    ada.sees(".board", "? 1 pending ? 1 pending").sees(FIRST_ROW, "Ada");

    // The end, and the reveal from the keyboard.
    organiser
        .go(&format!("{url}/organiser"))
        .click("End now")
        .confirm()
        .click("Reveal the results");
    ada.sees(".clock", "Ended");
    organiser.sees("tr:has(.next)", HOSTILE);
    // A form that is being sent takes no key, so it must look busy even after a live update.
    organiser.eval("(next.ariaBusy = 'true', refresh().then(() => window.busy = next.ariaBusy))");
    organiser.holds("window.busy === 'true'").eval("next.ariaBusy = null");
    organiser.press(ENTER);
    eventually("one cell is revealed", || ada.text(".board").matches("pending").count() == 1);
    organiser.press(ENTER);
    ada.sees(FIRST_ROW, &format!("1 {HOSTILE} 2"));
    eventually("the freeze is over", || ada.text("#frozen").is_empty());
    for window in [&organiser, &ada, &bob] {
        assert_eq!(window.eval("[window.ran, document.querySelector('img[src=x]')].join()"), ",");
    }
}
