//! What the server tells the editor.

use std::cell::Cell;
use std::rc::Rc;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::findings::Severity;

/// The editor, and what it can show.
#[derive(Default)]
pub struct Client {
    shows_progress: bool,
    refreshes_lenses: bool,
    last_id: Cell<i32>,
}

pub fn send(message: impl Into<Message>) {
    // If the editor has gone, the end of its input ends the server.
    let _ = message.into().write(&mut std::io::stdout().lock());
}

impl Client {
    pub fn new(capabilities: &Value) -> Self {
        Self {
            shows_progress: capabilities["window"]["workDoneProgress"] == true,
            refreshes_lenses: capabilities["workspace"]["codeLens"]["refreshSupport"] == true,
            last_id: Cell::new(0),
        }
    }

    pub fn notify(&self, method: &str, params: Value) {
        send(Notification::new(method.into(), params));
    }

    /// No answer matters.
    fn request(&self, method: &str, params: Value) {
        send(Request::new(self.new_id().into(), method.into(), params));
    }

    pub fn new_id(&self) -> i32 {
        self.last_id.update(|id| id + 1);
        self.last_id.get()
    }

    pub fn show(&self, severity: Severity, message: &str) {
        self.notify("window/showMessage", json!({"type": severity as u8, "message": message}));
    }

    pub fn refresh_lenses(&self) {
        if self.refreshes_lenses {
            self.request("workspace/codeLens/refresh", Value::Null);
        }
    }
}

/// Work that the editor shows until this is dropped.
pub struct Progress {
    client: Rc<Client>,
    token: i32,
    /// What the editor shows when it ends.
    pub ending: String,
}

impl Progress {
    pub fn begin(client: Rc<Client>, token: i32, title: &str) -> Self {
        if client.shows_progress {
            client.request("window/workDoneProgress/create", json!({"token": token}));
        }
        let progress = Self { client, token, ending: "stopped".into() };
        progress.send(json!({"kind": "begin", "title": title, "cancellable": true}));
        progress
    }

    pub fn report(&self, message: &str) {
        self.send(json!({"kind": "report", "message": message}));
    }

    fn send(&self, value: Value) {
        if self.client.shows_progress {
            self.client.notify("$/progress", json!({"token": self.token, "value": value}));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.send(json!({"kind": "end", "message": self.ending}));
    }
}
