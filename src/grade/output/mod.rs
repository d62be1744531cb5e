//! One file per way of handing grades on.

pub mod csv;
pub mod feedback;
pub mod gradescope;
pub mod junit;
pub mod new_tests;
mod page;
pub mod plan;
pub mod report;
pub mod table;

pub use self::feedback::is_feedback;
pub use self::page::is_page;

fn extra_text_note(problem: &crate::marks::ProblemColumn, students: usize) -> String {
    let who =
        if students == 1 { "1 student has".into() } else { format!("{students} students have") };
    format!(
        "{who} the right answer, with extra text such as a prompt. To accept that, write `{}` in its spec",
        problem.lenient_checker
    )
}
