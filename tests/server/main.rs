//! The contest server, through the real binary, real databases and a real browser.

#[path = "../harness/mod.rs"]
mod harness;

mod accounts;
mod api;
mod browser;
mod editor;
mod faults;
mod limits;
mod logs;
mod network;
mod organising;
mod repeats;
mod roles;
mod scoreboard;
mod secrecy;
mod support;
mod terminal;
