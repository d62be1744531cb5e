//! An open source file, and what was last found in it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use serde_json::{Value, json};
use sprague_contest::lookup::{self, own_tests};
use sprague_problem::Problem;

use crate::actions::{Action, Counterexample};
use crate::client::Client;
use crate::findings::Finding;

pub struct Document {
    pub uri: String,
    pub path: PathBuf,
    pub client: Rc<Client>,
    /// What each command gets.
    pub flags: Vec<String>,
    pub state: RefCell<State>,
}

#[derive(Default)]
pub struct State {
    /// As the editor has it, saved or not.
    pub text: String,
    /// How the last action ended.
    pub status: String,
    pub findings: BTreeMap<Action, Vec<Finding>>,
    /// The first test that it last failed.
    pub failed: Option<String>,
    pub counterexample: Option<Counterexample>,
}

impl Document {
    /// `None` for a file that is no solution. It is read again each time, as it may be imported later.
    pub async fn problem(&self) -> Result<Option<Problem>> {
        let Some(mut found) = lookup::problem_for(&self.path).await? else { return Ok(None) };
        own_tests::load(&mut found.problem)?;
        Ok(Some(found.problem).filter(|it| !it.mode.is_submit_answer()))
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_saved(&self) -> bool {
        let saved = std::fs::read(&self.path).unwrap_or_default();
        let saved = String::from_utf8_lossy(&saved);
        // An editor may have read other letters in another encoding.
        saved.chars().filter(char::is_ascii_graphic).eq(self
            .state
            .borrow()
            .text
            .chars()
            .filter(char::is_ascii_graphic))
    }

    /// In place of what `action` found before.
    pub fn show(&self, action: Action, findings: Vec<Finding>) {
        let mut state = self.state.borrow_mut();
        state.findings.insert(action, findings);
        let all = state.findings.values().flatten();
        self.publish(all.map(|finding| finding.diagnostic(&state.text)).collect());
    }

    pub fn publish(&self, diagnostics: Vec<Value>) {
        let params = json!({"uri": self.uri, "diagnostics": diagnostics});
        self.client.notify("textDocument/publishDiagnostics", params);
    }

    /// What the user can do now, as the protocol's commands.
    pub fn commands(&self) -> Vec<(Action, Value)> {
        let can_keep = self.state.borrow().counterexample.is_some();
        let offered = Action::OFFERED.into_iter().filter(|&it| it != Action::Keep || can_keep);
        let command = |it: Action| json!({"title": it.title(), "command": it.command(), "arguments": [self.uri]});
        offered.map(|action| (action, command(action))).collect()
    }
}
