//! A recorded game to step through. A page that has any also needs [`STYLE`] and [`SCRIPT`].

use maud::{Markup, html};
use sprague_judge::game::GameRecord;

pub const STYLE: &str = include_str!("replay.css");
pub const SCRIPT: &str = include_str!("replay.js");

/// It opens at the mistake, if there is one.
pub fn viewer(record: &GameRecord) -> Markup {
    let mistaken = record.mistaken_step();
    let first = record.steps.iter().position(|step| Some(step) == mistaken).unwrap_or(0);
    html! {
        div.replay {
            div.replay-controls {
                button type="button" data-by="-1" aria-label="Previous move" { "‹" }
                button type="button" data-by="1" aria-label="Next move" { "›" }
                input type="range" min="0" max=(record.steps.len().saturating_sub(1)) value=(first) aria-label="Move";
            }
            div.replay-steps aria-live="polite" {
                @for (at, step) in record.steps.iter().enumerate() {
                    div hidden[at != first] {
                        p {
                            @if let Some(name) = &step.played {
                                "Move " (step.number) ": " (record.mover(step)) " plays " code { (name) }
                            } @else {
                                b { (record.ending()) }
                            }
                            @if let Some(mistake) = record.mistake.as_ref().filter(|_| Some(step) == mistaken) {
                                " " mark { "This " (mistake.describe().replace('`', "")) "." }
                            }
                        }
                        @if !step.picture.is_empty() { pre { "\n" (step.picture) } }
                        p { code { (step.position) } }
                    }
                }
            }
        }
    }
}
