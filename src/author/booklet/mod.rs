//! Statements as one HTML file that prints well, and needs nothing beside it.

use anyhow::Result;
use base64::Engine;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sprague_base::units::Size;
use sprague_judge::Judge;
use sprague_problem::Data;
use sprague_problem::statement::figures;
use sprague_problem::statement::html::markdown;
use sprague_problem::statement::page::Page;

const LARGEST_FIGURE: Size = Size::mib(16);

/// The problems so far, each with its label.
#[derive(Default)]
pub struct Booklet {
    problems: Vec<(String, Page, Markup)>,
    pub warnings: Vec<String>,
}

impl Booklet {
    /// Whether the file starts as [`Self::html`] does.
    pub fn is_at(path: &std::path::Path) -> bool {
        let start = r#"<!DOCTYPE html><html><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>"#;
        sprague_base::output::starts_with(path, start)
    }

    pub async fn add(&mut self, label: String, judge: &Judge) -> Result<()> {
        let problem = &judge.problem;
        let page = Page::new(problem, judge.samples().await?);
        if problem.statement.trim().is_empty() {
            self.warnings.push(format!("{} has no statement that can be shown", problem.name));
        }
        let mut picture = |name: &str| {
            let embedded = figures::find(&problem.root, name)
                .filter(|path| Data::Raw(path.clone()).size() <= LARGEST_FIGURE)
                .and_then(|path| {
                    let bytes = base64::engine::general_purpose::STANDARD
                        .encode(std::fs::read(&path).ok()?);
                    Some(format!("data:{};base64,{bytes}", figures::image_type(path.to_str()?)?))
                });
            if embedded.is_none() {
                self.warnings.push(format!("{} lacks its figure {name}: it must be a PNG, JPEG, GIF, WebP or SVG file of up to {LARGEST_FIGURE} in the problem's folder", problem.name));
            }
            embedded
        };
        let [time, memory] = &page.summary.limits;
        let body = html! {
            article {
                h1 { (label) ". " (page.summary.title) }
                p.limits { "Time limit: " (time) " · Memory limit: " (memory) }
                (markdown(&page.statement, &mut picture))
                @for (sample, number) in page.samples.iter().zip(1..) {
                    div.sample {
                        @for (title, text) in [("input", &sample.input), ("output", &sample.output), ("dialogue", &sample.dialogue)] {
                            @if let Some(text) = text {
                                figure { figcaption { "Sample " (title) " " (number) } pre { "\n" (text) } }
                            }
                        }
                    }
                    (markdown(sample.note.as_deref().unwrap_or_default(), &mut picture))
                }
            }
        };
        self.problems.push((label, page, body));
        Ok(())
    }

    pub fn html(&self, title: &str) -> String {
        let page = html! {
            (DOCTYPE)
            html {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width";
                    title { (title) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    header.cover {
                        h1 { (title) }
                        table {
                            @for (label, page, _) in &self.problems {
                                tr { th { (label) } td { (page.summary.title) } @for limit in &page.summary.limits { td { (limit) } } }
                            }
                        }
                    }
                    @for (_, _, body) in &self.problems { (body) }
                }
            }
        };
        page.into_string()
    }
}
