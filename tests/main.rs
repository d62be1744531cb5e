//! Tests through the real binary. They are one program, so that they link once and share the cores.

mod author;
mod bundled;
mod editor;
mod formats;
mod function;
mod game;
mod grade;
mod harness;
mod judge;
mod olympiad;
mod practice;
mod sandbox;
mod server;
mod stress;
