//! The contest server, through the real binary, real databases and a real browser.

#[path = "../harness/mod.rs"]
mod harness;

mod accounts;
mod api;
mod browser;
mod faults;
mod limits;
mod logs;
mod organising;
mod roles;
mod secrecy;
mod support;
mod terminal;
