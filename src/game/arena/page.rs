//! A tournament as one HTML file: the standings, the cross-table and the replays.

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use sprague_base::terminal::{count, first_chars};

use super::Standings;
use super::standings::Game;
use crate::replay;

pub fn is_page(path: &Path) -> bool {
    sprague_base::output::starts_with(path, r#"<!DOCTYPE html><html lang="en" class="arena">"#)
}

impl Standings {
    pub fn html(&self) -> String {
        let replayed = self.games.iter().filter(|game| game.replay.is_some()).count();
        let page = html! {
            (DOCTYPE)
            html lang="en" class="arena" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.problem) ": a tournament" }
                    style { (PreEscaped(include_str!("page.css"))) (PreEscaped(replay::STYLE)) }
                }
                body {
                    h1 { (self.problem) }
                    p.quiet { (self.summary()) }
                    div.wide tabindex="0" { (self.cross_table()) }
                    @for note in self.notes() { p { (note) } }
                    @if replayed < self.games.len() {
                        p.quiet { "Here are " (replayed) " of the games: the first ones of each pair." }
                    }
                    @for (at, one) in self.bots.iter().enumerate() {
                        @for (other_at, other) in self.bots.iter().enumerate().skip(at + 1) {
                            h2 #(anchor(at, other_at)) {
                                span { (one.name) " v " (other.name) }
                                span { (one.against[other_at].points()) " – " (other.against[at].points()) }
                            }
                            @let is_theirs = |game: &&Game| game.players.contains(&one.name) && game.players.contains(&other.name);
                            @for game in self.games.iter().filter(is_theirs) { (folded(game)) }
                        }
                    }
                    script { (PreEscaped(replay::SCRIPT)) }
                }
            }
        };
        page.into_string()
    }

    fn cross_table(&self) -> Markup {
        html! {
            table {
                tr {
                    th { "#" } th.name { "Bot" } th { "Rating" } th { "Won" } th { "Drawn" } th { "Lost" }
                    @for (at, bot) in self.bots.iter().enumerate() { th title=(bot.name) { "v " (at + 1) } }
                }
                @for (at, bot) in self.bots.iter().enumerate() {
                    tr {
                        td { (at + 1) }
                        td.name { (bot.name) }
                        td { (bot.rating.rating) span.quiet { " ± " (bot.rating.margin) } }
                        td { (bot.total.wins) } td { (bot.total.draws) } td { (bot.total.losses) }
                        @for (other, tally) in bot.against.iter().enumerate() {
                            td.ahead[tally.wins > tally.losses].behind[tally.wins < tally.losses] {
                                @if other != at { a href={ "#" (anchor(at, other)) } { (tally.points()) } }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn anchor(one: usize, other: usize) -> String {
    format!("games-{}-{}", one.min(other) + 1, one.max(other) + 1)
}

fn folded(game: &Game) -> Markup {
    let winner = game.loser().and_then(|loser| game.players.iter().find(|name| *name != loser));
    html! {
        @if let Some(record) = &game.replay {
            details {
                summary {
                    @if let Some(winner) = winner { b { (winner) } " wins" } @else { "A draw" }
                    @if game.forfeit.is_some() { " by forfeit" }
                    " in " (count(game.moves, "move"))
                    span.quiet { " · " (game.players[0]) " starts from " code { (first_chars(&game.start, 12)) } }
                }
                (replay::viewer(record))
            }
        }
    }
}
