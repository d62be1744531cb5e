//! JUnit XML: a suite per student, and a case per problem.

use anyhow::Result;
use serde::Serialize;
use sprague_base::printable::printable_line;

use crate::{AttemptStatus, Grades, Mark, Marks, Skipped};

#[derive(Serialize)]
struct Suite {
    #[serde(rename = "@name")]
    name: String,
    #[serde(rename = "@tests")]
    tests: usize,
    #[serde(rename = "@failures")]
    failures: usize,
    #[serde(rename = "@errors")]
    errors: usize,
    testsuite: Vec<Suite>,
    testcase: Vec<JunitCase>,
}

#[derive(Default, Serialize)]
struct JunitCase {
    #[serde(rename = "@classname")]
    class: String,
    #[serde(rename = "@name")]
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<Reason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Reason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped: Option<Reason>,
}

#[derive(Serialize)]
struct Reason {
    #[serde(rename = "@message")]
    message: String,
}

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

pub fn is_junit(path: &std::path::Path) -> bool {
    sprague_base::output::starts_with(path, format!("{DECLARATION}<testsuites name="))
}

pub fn render(grades: &Grades) -> Result<Vec<u8>> {
    const SKIPPED: &str = "files not graded";
    let student = |marks: &Marks| {
        let results = marks.results.iter().zip(&grades.problems);
        suite(&marks.name, results.map(|(mark, it)| case(marks, mark, mark.passes(it))).collect())
    };
    let skipped = |Skipped { file, reason, .. }: &Skipped| JunitCase {
        class: SKIPPED.into(),
        name: text(file),
        skipped: Some(Reason { message: text(reason) }),
        ..JunitCase::default()
    };
    let mut suites: Vec<Suite> = grades.students.iter().map(student).collect();
    if !grades.skipped.is_empty() {
        suites.push(suite(SKIPPED, grades.skipped.iter().map(skipped).collect()));
    }
    let all = Suite {
        name: text(&grades.name),
        tests: suites.iter().map(|it| it.tests).sum(),
        failures: suites.iter().map(|it| it.failures).sum(),
        errors: suites.iter().map(|it| it.errors).sum(),
        testsuite: suites,
        testcase: Vec::new(),
    };
    let mut xml = String::from(DECLARATION);
    let mut serializer = quick_xml::se::Serializer::with_root(&mut xml, Some("testsuites"))?;
    serializer.indent(' ', 2);
    all.serialize(serializer)?;
    Ok((xml + "\n").into_bytes())
}

fn suite(name: &str, cases: Vec<JunitCase>) -> Suite {
    Suite {
        name: text(name),
        tests: cases.len(),
        failures: cases.iter().filter(|case| case.failure.is_some()).count(),
        errors: cases.iter().filter(|case| case.error.is_some()).count(),
        testsuite: Vec::new(),
        testcase: cases,
    }
}

fn case(marks: &Marks, mark: &Mark, passes: bool) -> JunitCase {
    let Mark { problem, attempt, .. } = mark;
    let message = match attempt.score {
        Some(score) if mark.overruled => {
            format!("score {score}, from the teacher: {}", mark.comment)
        }
        Some(score) => {
            let (outcome, passed, tests) = (attempt.outcome(), attempt.passed, attempt.tests);
            format!(
                "{outcome}, score {score}, {passed} of {tests} tests passed: {}",
                attempt.message
            )
        }
        None => attempt.message.clone(),
    };
    let reason = Some(Reason { message: text(&message) });
    let case = JunitCase { class: text(&marks.name), name: text(problem), ..JunitCase::default() };
    match attempt.status {
        AttemptStatus::Unjudged if !mark.overruled => JunitCase { error: reason, ..case },
        _ if passes => case,
        _ => JunitCase { failure: reason, ..case },
    }
}

/// XML has no way to write control characters, or these two.
fn text(text: &str) -> String {
    printable_line(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
