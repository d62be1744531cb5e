//! A contestant's pages in real browsers: the editor, its drafts, and the news.

use super::support::*;
use crate::harness::have;

const TAB: &str = "\u{e004}";
const SHIFT: &str = "\u{e008}";
const ESCAPE: &str = "\u{e00c}";
const BACKSPACE: &str = "\u{e003}";
const SELECTED: &str = "typed.value.slice(typed.selectionStart, typed.selectionEnd)";

/// From joining to the scoreboard, by the keyboard.
fn solve_a_problem(ada: &Window) {
    let contest = TestContest::open(PLAIN);
    let organiser = contest.organiser();
    ada.join(contest.told("url"), &contest, "Ada").sees("main", "You're in");
    organiser.act("/organiser/start", &[]);
    ada.click("ATwice").click_on("#typed");

    // Tab and then Enter must not press Submit.
    ada.press(&format!("def twice(n):{ENTER}{TAB}m = n{ENTER}return m / 0{ENTER}{BACKSPACE}"));
    let source = "def twice(n):\n    m = n\n    return m / 0\nprint(twice(int(input())))";
    ada.press("print(twice(int(input())))").has_typed(source).sees("#editor .numbers", "1 2 3 4");
    ada.press(&format!("{CONTROL}a"))
        .press(TAB)
        .has_typed(&format!("    {}", source.replace('\n', "\n    ")));
    ada.press(&format!("{CONTROL}z")).has_typed(source);
    ada.press(&format!("{CONTROL}a"))
        .press(&format!("{SHIFT}{TAB}"))
        .has_typed(&source.replace("    ", ""));
    ada.press(&format!("{CONTROL}z")).has_typed(source);
    ada.press(&format!("{ESCAPE}{TAB}")).holds("document.activeElement.value === 'score'");
    assert_eq!(ada.text("#result"), "");

    ada.click("Try the samples").sees("#result", "ZeroDivisionError").click_on("[data-line='3']");
    assert_eq!(ada.eval(SELECTED), "    return m / 0");
    ada.press(&format!("{TAB}{BACKSPACE}{TAB}return 2 * m")).reopen();
    ada.has_typed(&source.replace("m / 0", "2 * m")).sees("#editor .numbers", "1 2 3 4");
    ada.double_click("[value=score]").sees("#result h2", "Accepted");
    ada.click("Scoreboard").sees(".marked", "1 Ada 1").sees(".marked", "1 try");

    // The caret stays in sight, and the numbers beside their lines.
    ada.click("Problems")
        .click("BTwice")
        .click_on("#typed")
        .press(&format!("{TAB}x{}", ENTER.repeat(40)));
    ada.holds("typed.scrollHeight - typed.scrollTop - typed.clientHeight < 30");
    ada.holds("document.querySelector('#editor .numbers').scrollTop === typed.scrollTop");

    // A file does not wipe what was typed, and a long one is indented in a step or two.
    let long = "print(1 < 2 & 3, '&amp;')\n".repeat(400);
    let path = contest.workspace.write("long.py", &long).path("long.py");
    ada.fill("#typed", "mine").fill("[type=file]", path.to_str().unwrap()).has_typed(&long);
    ada.eval("(window.steps = 0, typed.addEventListener('input', () => steps++))");
    ada.press(&format!("{CONTROL}a")).press(TAB).has_typed(&long.replace("print", "    print"));
    ada.holds("steps < 5").press(&format!("{CONTROL}z")).has_typed(&long);
    ada.click("Undo").has_typed("mine");

    (0..40).for_each(|number| drop(contest.join(&format!("Team {number}"))));
    ada.click("Scoreboard").sees(".board", "Team 39").eval("scrollTo(0, 9999)");
    ada.holds("scrollY > 500").shows(".marked bdi").shows("thead th:last-child");

    ada.click("Clarifications")
        .fill("#write [name=text]", "Why?")
        .click("Ask")
        .sees("#threads", "Waiting");
    organiser.act("/organiser/clarifications", &[("reply_to", "1"), ("text", "Because.")]);
    ada.sees("#threads", "Because.");
}

#[test]
fn a_team_solves_a_problem_in_chromium() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    solve_a_problem(&chrome.window());
}

#[test]
fn a_team_solves_a_problem_in_firefox() {
    let Some(firefox) = have("python3").then(Firefox::start).flatten() else { return };
    solve_a_problem(&firefox.window());
}

#[test]
fn a_pasted_source_finds_its_language_and_its_errors_find_their_lines() {
    let tools = ["python3", "gcc", "javac", "tsc"];
    let Some(chrome) = tools.into_iter().all(have).then(Chrome::start).flatten() else { return };
    let contest =
        TestContest::at(workspace_with(PLAIN), &["--languages", "c,java,python,typescript"]);
    let (_, ada) = (contest.start(), chrome.window());
    ada.join(contest.told("url"), &contest, "Ada").click("ATwice");
    for (language, source) in [
        ("C ·", "#include <stdio.h>\nint main(void) {\nreturn fault;\n}\n"),
        (
            "Java",
            "import java.util.*;\npublic class Main { public static void main(String[] a) {\nthrow new Error(\"fault\");\n} }\n",
        ),
        (
            "TypeScript",
            "interface Pair {\na: number;\n}\n\nconst n: number = 1;\n\nthrow new Error(\"fault\");\n",
        ),
    ] {
        ada.fill("#typed", source).click("Try the samples");
        ada.sees(".result", language).click_on("[data-line]");
        assert_eq!(ada.eval(SELECTED), source.lines().find(|line| line.contains("fault")).unwrap());
    }
    // The name of a file that is no longer in the editor tells nothing.
    let path = contest.workspace.write("old.c", "int main() {}").path("old.c");
    ada.fill("[type=file]", path.to_str().unwrap()).has_typed("int main() {}");
    ada.choose("[name=language]", "").fill("#typed", &format!("{RIGHT}\n\n\n\n\nprint(1 / 0)"));
    ada.click("Try the samples").sees(".result", "ZeroDivisionError");

    // With no such line in the editor, the link shows the stored source.
    ada.fill("#typed", "x").click_on("[data-line]").sees("#source :target", "7");
}

#[test]
fn a_draft_outlives_bad_files_and_its_session_but_is_not_for_the_next_team() {
    let Some(chrome) = Chrome::start() else { return };
    let contest = TestContest::at(workspace_with(PLAIN), &["--no-worker"]);
    let (organiser, browser, url) = (contest.start(), chrome.window(), contest.told("url"));
    browser.join(url, &contest, "Ada").click("ATwice").fill("#typed", RIGHT);
    for (name, bytes, words) in [
        ("large.py", vec![b'#'; 300_000], "is too large"),
        ("latin.py", b"# caf\xe9".to_vec(), "is not UTF-8"),
        ("wide.py", b"p\0r\0".to_vec(), "is not UTF-8"),
        ("empty.py", Vec::new(), "is empty"),
    ] {
        let path = contest.workspace.write(name, bytes).path(name);
        browser.fill("[type=file]", path.to_str().unwrap());
        browser.sees("#editor .alert", &format!("{name} {words}")).has_typed(RIGHT);
    }

    // A new password ends her session while the page is open.
    let team = organiser.json(&format!("{API}/teams"))[0]["id"].take();
    let team = format!("/organiser/teams/{}", team.as_str().unwrap());
    let end_session = || organiser.act(&team, &[("name", "Ada"), ("password", "long enough")]);
    let sign_in = || {
        browser.click("I have a password").fill("#sign-in [name=name]", "Ada");
        browser.fill("[name=password]", "long enough").press(ENTER).sees(".me", "Ada")
    };
    end_session();
    browser
        .click_on("[value=score]")
        .sees("#editor .alert", "Your text is kept")
        .click("Sign in again");
    sign_in().has_typed(RIGHT).click_on("[value=score]").sees("#result", "Queued");

    // As when she signs out in another tab. The page leaves by itself once it learns of that.
    browser
        .fill("#typed", WRONG)
        .eval("fetch('/sign-out', {method: 'POST'}).then(() => forgetDrafts())");
    browser.eval("void refresh()");
    sign_in().has_typed(WRONG).fill("#typed", RIGHT);

    let is_gone = "!JSON.stringify(localStorage).includes('doubles it')";
    end_session();
    browser.join(url, &contest, "Bob").click("ATwice").has_typed("").holds(is_gone);
    browser
        .fill("#typed", RIGHT)
        .click("Bob")
        .click("Sign out")
        .confirm()
        .sees("main", "Join code");
    browser.holds(is_gone);
}

#[test]
fn an_answer_is_hard_to_miss_on_a_phone_and_questions_wait_on_top() {
    let Some(chrome) = Chrome::start() else { return };
    let contest = TestContest::at(workspace_with(PLAIN), &["--no-worker"]);
    let (organiser, bob, ada) = (contest.start(), contest.join("Bob"), chrome.phone());
    (0..30).for_each(|number| drop(contest.join(&format!("Aa {number}"))));
    bob.act("/clarifications", &[("text", "First?")]);
    ada.join(contest.told("url"), &contest, "Ada").click("Clarifications");
    ada.fill("#write [name=text]", "Second?").reopen().click("Ask").sees("#threads", "Second?");
    bob.act("/clarifications", &[("text", "Third?")]);
    ada.click("Problems").click("ATwice").fill("#typed", RIGHT).eval("scrollTo(0, 9999)");

    organiser.act(
        "/organiser/clarifications",
        &[("reply_to", "2"), ("text", "Yes."), ("to", "everyone")],
    );
    organiser.act("/organiser/clarifications", &[("text", &"Lunch. ".repeat(20))]);
    ada.sees("#news", "Lunch.")
        .sees("#news", "Your question has an answer Yes.")
        .shows("#news-4 button");
    ada.holds("news.scrollWidth === news.clientWidth");
    ada.eval("scrollTo(0, 9999)");
    ada.shows("[value=score]").click_on("#news-5 button");
    ada.holds("!news.innerText.includes('Lunch')").click("Scoreboard").sees("#news", "Yes.");
    ada.eval("scrollTo(0, 0)");
    ada.sees(".board", "Aa 29").shows(".marked bdi");
    ada.click("Your question has")
        .shows("#clarification-2 blockquote")
        .holds("news.innerText === ''");
    bob.get("/").lacks("Your question has");

    let page = organiser.page("/clarifications");
    let places = ["First?", "Third?", "Lunch.", "Second?"].map(|text| page.find(text).unwrap());
    assert!(places.is_sorted(), "{places:?}");
}
