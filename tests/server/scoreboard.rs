//! A scoreboard of 150 teams and 12 problems, in a real browser.

use super::support::*;
use crate::harness::have;

const LONG_NAME: &str = "A Northern Polytechnic Institute's Second Reserve Team";
/// No name is cut, and nothing is wider than the screen.
const FITS: &str = "document.documentElement.scrollWidth <= document.documentElement.clientWidth && \
    all('.board .team').every((name) => name.scrollWidth <= name.clientWidth && name.clientWidth > 180)";

/// The teams are tied, and so in order of name. Two from the middle are given back.
fn large(more: &str) -> (TestContest, [Person; 2]) {
    let problems: Vec<_> =
        (0..12).map(|it| format!("{{id: p{it}, path: problems/double}}")).collect();
    let file =
        format!("name: Club\nduration: 1:00:00\n{more}problems: [{}]\n", problems.join(", "));
    let contest = TestContest::open(&file);
    contest.join(LONG_NAME);
    (2..149).for_each(|number| drop(contest.join(&format!("Team {number:03}"))));
    let middle = ["Team 070 Yaks", "Team 071 Zebras"].map(|name| contest.join(name));
    (contest, middle)
}

#[test]
fn every_team_and_problem_can_be_seen_on_a_wall_a_desk_and_a_phone() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let (contest, _) = large("");
    let (_, url) = (contest.start(), contest.told("url"));
    let wall = chrome.projector();
    wall.go(&format!("{url}/scoreboard/projector"))
        .holds("innerWidth === 1920")
        .shows("thead th:last-child")
        .holds(FITS);
    let shown = "all('tbody bdi').filter((it) => { const box = it.getBoundingClientRect();
        return document.elementFromPoint(box.left + 2, box.top + 5) === it }).map((it) => it.innerText)";
    let mut seen = std::collections::HashSet::new();
    eventually("the tour has shown every team", || {
        seen.extend(wall.eval(shown).as_array().unwrap().iter().map(ToString::to_string));
        wall.shows("thead th:last-child").eval("void tour()");
        seen.len() == 150
    });
    wall.shows("tbody tr:first-child bdi");

    for (window, name) in
        [(chrome.window(), "Team 120 and a half"), (chrome.phone(), "Team 050 and a half")]
    {
        window.join(url, &contest, name).sees(".me", "Team").click("Scoreboard").holds(FITS);
        window.sees(".marked", name).shows(".marked bdi").eval("scrollTo(0, 2400)");
        window.holds("scrollY === 2400").shows("thead th:last-child").shows(".marked bdi");
        window.eval("scrollTo(0, 0)");
        window.click("Your place").shows("tr:has(+ .marked) bdi").shows(".marked + tr bdi");
        window.sees("tr:has(+ .marked)", &name[..8]);
        window.fill("[name=search]", "POLYTECH").press(ENTER);
        window.holds("all('tbody tr').length === 2").sees(".board", LONG_NAME);
    }
}

#[test]
fn the_reveal_keeps_what_it_has_just_shown_in_sight() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let (contest, [yaks, zebras]) = large("scoreboard_freeze_duration: 1:00:00\n");
    let (stage, wall, url) = (chrome.projector(), chrome.projector(), contest.told("url"));
    stage.go(contest.told("organiser_url")).click("Sign in as").click("Start now").confirm();
    stage.sees(".clock", "Time left");
    zebras.judged("p11", RIGHT, "AC");
    yaks.judged("p0", WRONG, "WA");
    stage.click("End now").confirm().click("Reveal the results").shows(".next div");
    wall.go(&format!("{url}/scoreboard/projector"));

    let second_click = "new MouseEvent('click', {bubbles: true, cancelable: true, detail: 2})";
    assert_eq!(
        stage.eval(&format!("next.querySelector('button').dispatchEvent({second_click})")),
        false
    );
    stage.click("Reveal the next");
    for window in [&stage, &wall] {
        window.sees(".marked", "1 Team 071 Zebras 1").sees("tr:has(.next)", "2 Team 070 Yaks");
        window.shows(".revealed div").shows(".next div");
    }
    stage.click_on("h1").press(ENTER).sees("#shown", "Yaks is in place 2");
    stage.shows(".revealed .bad").shows("tbody tr:first-child bdi");
    wall.holds("!document.querySelector('.next')").eval("tour()");
    wall.holds("scrollY === 0").shows("tbody tr:first-child bdi");
}

#[test]
fn points_gathered_over_several_attempts_solve_a_problem() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let workspace = workspace_with(&format!("{PLAIN}scoring: ioi\n"));
    workspace.write("problems/double/spec.yaml", HALVES);
    let contest = TestContest::at(workspace, &["--languages", "python"]);
    let (_, ada) = (contest.start(), chrome.window());
    ada.join(contest.told("url"), &contest, "Ada").click("ATwice");
    ada.fill("#typed", "print(2)").click_on("[value=score]").sees("#result h2", "40.125/100");
    ada.click("Scoreboard").sees(".board .odd", "40.12 1 try").click("Problems").click("ATwice");
    ada.fill("#typed", "print(4)").click_on("[value=score]").sees("#result h2", "59.875/100");
    ada.click("Scoreboard").sees(".board .first", "100 2 tries");
    ada.click("Problems").sees(".problems .good", "Solved").sees(".problems", "Solved by 1");
    ada.go(&contest.address("/scoreboard/projector"));
    ada.holds("parseFloat(getComputedStyle(document.querySelector('.board')).fontSize) > 30")
        .holds(FITS);
}

const HALVES: &str = "title: Twice in Parts
groups: {one: {points: 40.125}, two: {points: 59.875}}
tests: [{name: a, group: one, input: 1, output: 2}, {name: b, group: two, input: 2, output: 4}]
";

#[test]
fn shares_drawings_and_a_specs_languages_reach_the_workers() {
    if !have("python3") {
        return;
    }
    let workspace = workspace_with(PLAIN);
    let share =
        "import sys\nopen(sys.argv[3] + 'score_multiplier.txt', 'w').write(input())\nsys.exit(42)";
    workspace.write("problems/double/check.py", share);
    workspace.write("problems/double/spec.yaml", format!("{DOUBLE}checker: {{program: check.py}}"));
    workspace.write(
        "problems/again/spec.yaml",
        "title: A\nlanguages: [python]\nsamples: [{input: 1, output: x}]",
    );
    workspace.write("problems/again/my1.in", "2").write("problems/again/my1.out", " x\n* *\n  *");
    let contest = TestContest::at(workspace, &["--languages", "python"]);
    let (_, ada) = (contest.start(), contest.join("Ada"));
    assert_eq!(ada.result(ada.judged("double", "print(0.5)", "AC"))["score"], 50);
    ada.judged("again", "print('x' + ' * * *' * (input() == '2'))", "WA");
    ada.judged("again", r"print('x' if input() == '1' else ' x \n* *\n  *')", "AC");
    assert_eq!(contest.rows()[0]["score"]["num_solved"], 1);
    assert_eq!(ada.json(&format!("{API}/judgements/1"))["judgement_type_id"], "WA");
    assert_eq!(ada.json(&format!("{API}/submissions/1"))["entry_point"], "a.py");
}
