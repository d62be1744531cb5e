//! A class's grades in the terminal.

use indexmap::IndexMap;
use sprague_base::printable::{printable, printable_line};
use sprague_base::terminal::count;
use sprague_base::terminal::style::{self, BOLD, DIM, WARN, paint};
use sprague_base::terminal::table::Table;
use sprague_base::verdict::Score;

use super::new_tests::Hardened;
use crate::marks::ProblemColumn;
use crate::similarity::Pair;
use crate::{AttemptStatus, Grades, Mark, Marks};

pub fn render(grades: &Grades) -> String {
    let heading =
        format!("{} · {}", printable_line(&grades.name), count(grades.students.len(), "student"));
    let mut sections = vec![format!("{}\n{}", paint(BOLD, heading), marks(grades))];
    sections.extend(unjudged(grades));
    sections.extend(skipped(grades));
    sections.extend(extra_text(grades));
    sections.extend(
        (0..grades.problems.len()).filter_map(|at| Some(Hardened::of(grades, at)?.render())),
    );
    sections.extend(grades.similar.as_deref().map(similar));
    sections.push(summary(grades));
    sections.join("\n")
}

fn marks(grades: &Grades) -> Table {
    let problems = grades.problems.iter().map(|it| printable_line(&it.id));
    let total = format!("total of {}", grades.max_total());
    let header = ["student".into()].into_iter().chain(problems).chain([total]);
    let mut table = Table::with_header(header).align_right([grades.problems.len() + 1]);
    let scores = grades.marks().filter_map(|(_, mark)| mark.attempt.score.map(Score::rounded));
    let digits = scores.map(|score| score.to_string().len()).max().unwrap_or(0);
    let cell =
        |Mark { attempt, .. }: &Mark| match (attempt.score.map(Score::rounded), attempt.verdict) {
            (Some(score), Some(verdict)) => {
                let tests = paint(DIM, format!("{}/{}", attempt.passed, attempt.tests));
                format!(
                    "{} {tests}",
                    paint(style::of(verdict), format!("{score:>digits$} {verdict:<3}"))
                )
            }
            (Some(score), None) => format!("{score:>digits$}"),
            _ => paint(WARN, attempt.outcome()),
        };
    let mut namesakes: IndexMap<&str, usize> = IndexMap::new();
    grades.students.iter().for_each(|it| *namesakes.entry(it.shown_name()).or_default() += 1);
    let name = |marks: &Marks| match namesakes[marks.shown_name()] {
        1 => printable_line(marks.shown_name()),
        _ => printable_line(&marks.name),
    };
    for marks in &grades.students {
        let total = marks.total.map_or("-".into(), |total| paint(BOLD, total.rounded()));
        let notes = paint(DIM, printable_line(&marks.notes()));
        let notes = Some(notes).filter(|_| !marks.notes().is_empty());
        let cells = [name(marks)].into_iter().chain(marks.results.iter().map(cell));
        table.row(cells.chain([total]).chain(notes));
    }
    table
}

/// Each reason once, with the files that it held up.
fn unjudged(grades: &Grades) -> Option<String> {
    let mut files: IndexMap<&str, String> = IndexMap::new();
    let open = grades.marks().filter(|(marks, it)| !it.overruled && marks.teachers_total.is_none());
    let attempts = open.flat_map(|(_, it)| [&it.attempt].into_iter().chain(&it.other_attempts));
    for attempt in attempts.filter(|attempt| attempt.status == AttemptStatus::Unjudged) {
        let file = printable_line(attempt.file.as_deref().unwrap_or_default());
        *files.entry(&attempt.message).or_default() += &format!("  {file}\n");
    }
    let reason = |(why, files): (&&str, &String)| {
        format!("{files}{}\n", textwrap::indent(printable(why).trim_end(), "    "))
    };
    let reasons: String = files.iter().map(reason).collect();
    let heading = paint(WARN.bold(), "Not judged: mend these, and grade again");
    (!reasons.is_empty()).then(|| format!("{heading}\n{reasons}"))
}

fn skipped(grades: &Grades) -> Option<String> {
    let mut table = Table::default();
    for it in &grades.skipped {
        table.row([printable_line(&it.file), paint(DIM, printable_line(&it.reason))]);
    }
    (!grades.skipped.is_empty()).then(|| format!("{}\n{table}", paint(BOLD, "Files not graded")))
}

fn extra_text(grades: &Grades) -> Option<String> {
    let line = |(problem, students): (&ProblemColumn, usize)| {
        format!("{}: {}\n", printable_line(&problem.id), super::extra_text_note(problem, students))
    };
    Some(grades.with_extra_text().map(line).collect()).filter(|it: &String| !it.is_empty())
}

fn similar(pairs: &[Pair]) -> String {
    if pairs.is_empty() {
        return "No two solutions are suspiciously close.\n".into();
    }
    let mut table =
        Table::with_header(["rare code", "shared", "problem", "files"]).align_right([0, 1]);
    for Pair { problem, files: [a, b], percent, rare, .. } in pairs {
        let sizes = [rare.to_string(), format!("{percent}%")];
        table.row(sizes.into_iter().chain([problem, a, b].map(|it| printable_line(it))));
    }
    format!("{}\n{table}", paint(BOLD, "Similar solutions: a lead to read, not proof"))
}

fn summary(grades: &Grades) -> String {
    let with = |status| grades.marks().filter(|(_, mark)| mark.attempt.status == status).count();
    let accepted = grades.marks().filter(|(_, mark)| mark.attempt.is_accepted()).count();
    let counts = [
        (accepted, "accepted"),
        (with(AttemptStatus::Judged) - accepted, "not accepted"),
        (with(AttemptStatus::Missing), "missing"),
        (with(AttemptStatus::Unjudged), "not judged"),
    ];
    let parts = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} {what}"));
    let work = format!("({} judged now, {} from the cache)", grades.judged, grades.cached);
    format!("{} {}\n", parts.collect::<Vec<_>>().join(" · "), paint(DIM, work))
}
