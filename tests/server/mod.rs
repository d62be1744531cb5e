//! The contest server, through the real binary, real databases and a real browser.

mod accounts;
mod api;
mod archive;
mod bots;
mod browser;
mod control;
mod editor;
mod faults;
mod games;
mod kinds;
mod limits;
mod logs;
mod network;
mod organising;
mod own_clocks;
mod recovery;
mod rejudging;
mod repeats;
mod roles;
mod scoreboard;
mod searches;
mod secrecy;
pub mod support;
mod terminal;
mod upgrade;
