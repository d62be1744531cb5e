//! Answers the editor's messages, and starts and ends actions.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context, Result};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};
use sprague_judge::language::Languages;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use url::Url;

use crate::actions::Action;
use crate::client::{self, Client};
use crate::document::Document;
use crate::findings::Severity;

struct Server {
    /// `None` until the editor has said what it can do.
    client: Option<Rc<Client>>,
    flags: Vec<String>,
    languages: Languages,
    /// By URI.
    documents: HashMap<String, Rc<Document>>,
    /// Each document's latest action, and the token of its progress.
    running: HashMap<String, (i32, JoinHandle<()>)>,
    is_shut_down: bool,
}

type Refusal = (ErrorCode, String);

pub async fn run(flags: Vec<String>) -> Result<bool> {
    let (sender, mut messages) = mpsc::unbounded_channel();
    std::thread::spawn(move || {
        let mut input = std::io::stdin().lock();
        while let Some(message) = Message::read(&mut input).transpose()
            && sender.send(message).is_ok()
        {}
    });
    let (languages, documents, running) = (Languages::load()?, HashMap::new(), HashMap::new());
    let mut server =
        Server { client: None, flags, languages, documents, running, is_shut_down: false };
    while let Some(message) = messages.recv().await {
        match message
            .context("this command is for an editor to start, and that is not its protocol")?
        {
            Message::Request(request) => client::send(match server.answer(&request).await {
                Ok(result) => Response::new_ok(request.id, result),
                Err((code, message)) => Response::new_err(request.id, code as i32, message),
            }),
            Message::Notification(it) if it.method == "exit" => break,
            Message::Notification(notification) => server.hear(&notification),
            Message::Response(_) => {}
        }
    }
    Ok(server.is_shut_down)
}

impl Server {
    async fn answer(&mut self, Request { method, params, .. }: &Request) -> Result<Value, Refusal> {
        Ok(match &**method {
            "initialize" => {
                self.client = Some(Rc::new(Client::new(&params["capabilities"])));
                json!({
                    "serverInfo": {"name": "sprague", "version": env!("CARGO_PKG_VERSION")},
                    "capabilities": {
                        "textDocumentSync": {"openClose": true, "change": 1, "save": true},
                        "codeLensProvider": {},
                        "codeActionProvider": true,
                        "executeCommandProvider": {"commands": Action::OFFERED.map(Action::command)},
                    },
                })
            }
            _ if self.client.is_none() => {
                return Err((ErrorCode::ServerNotInitialized, "send `initialize` first".into()));
            }
            _ if self.is_shut_down => {
                return Err((ErrorCode::InvalidRequest, "it has shut down".into()));
            }
            "shutdown" => {
                self.running.drain().for_each(|(_, (_, task))| task.abort());
                self.is_shut_down = true;
                Value::Null
            }
            "textDocument/codeLens" => {
                self.solution(params).await.map_or(json!([]), |it| lenses(&it))
            }
            "textDocument/codeAction" => {
                let wanted = &params["context"]["only"];
                self.solution(params).await.map_or(json!([]), |it| code_actions(&it, wanted))
            }
            "workspace/executeCommand" => {
                let action =
                    Action::OFFERED.into_iter().find(|it| params["command"] == it.command());
                // Only a file that the user has open is ever run.
                let document =
                    params["arguments"][0].as_str().and_then(|uri| self.documents.get(uri));
                let wrong =
                    || (ErrorCode::InvalidParams, "name a command and an open file's URI".into());
                let (action, document) = action.zip(document.cloned()).ok_or_else(wrong)?;
                match document.is_saved() {
                    true => self.start(action, document),
                    false => document
                        .client
                        .show(Severity::Warning, &format!("save {} first", document.name())),
                }
                Value::Null
            }
            _ => return Err((ErrorCode::MethodNotFound, format!("{method} is not supported"))),
        })
    }

    fn hear(&mut self, Notification { method, params }: &Notification) {
        let uri = params["textDocument"]["uri"].as_str().unwrap_or_default();
        match (&**method, self.documents.get(uri).cloned()) {
            _ if self.is_shut_down => {}
            ("textDocument/didOpen", _) => {
                let opened =
                    self.open(uri, params["textDocument"]["text"].as_str().unwrap_or_default());
                self.documents.extend(opened.map(|it| (uri.to_owned(), Rc::new(it))));
            }
            ("textDocument/didChange", Some(document)) => {
                let last = params["contentChanges"].as_array().and_then(|it| it.last());
                if let Some(text) = last.and_then(|it| it["text"].as_str()) {
                    document.state.borrow_mut().text = text.into();
                }
            }
            ("textDocument/didSave", Some(document)) => {
                // They were of other code. A counterexample is still worth keeping.
                document.state.borrow_mut().findings.clear();
                self.start(Action::Samples, document);
            }
            ("textDocument/didClose", Some(document)) => {
                self.running.remove(uri).inspect(|(_, task)| task.abort());
                self.documents.remove(uri);
                if !document.state.borrow().status.is_empty() {
                    document.publish(Vec::new());
                }
            }
            ("window/workDoneProgress/cancel", _) => {
                let named = self.running.values().filter(|(token, _)| params["token"] == *token);
                named.for_each(|(_, task)| task.abort());
            }
            _ => {}
        }
    }

    /// Only a source file on this machine is followed.
    fn open(&self, uri: &str, text: &str) -> Option<Document> {
        let path = Url::parse(uri).ok().filter(|it| it.scheme() == "file")?.to_file_path().ok()?;
        self.languages.of_file(&path).ok()?;
        let (client, flags) = (self.client.clone()?, self.flags.clone());
        let document = Document { uri: uri.into(), path, client, flags, state: Default::default() };
        document.state.borrow_mut().text = text.into();
        Some(document)
    }

    /// The document that a request is about, if its name tells a problem.
    async fn solution(&self, params: &Value) -> Option<Rc<Document>> {
        let document = self.documents.get(params["textDocument"]["uri"].as_str()?)?;
        document.problem().await.ok()?.map(|_| document.clone())
    }

    fn start(&mut self, action: Action, document: Rc<Document>) {
        let (uri, token) = (document.uri.clone(), document.client.new_id());
        let task = tokio::task::spawn_local(action.run(document, token));
        if let Some((_, earlier)) = self.running.insert(uri, (token, task)) {
            earlier.abort();
        }
    }
}

fn lenses(document: &Document) -> Value {
    let status = document.state.borrow().status.clone();
    let status = (!status.is_empty()).then(|| json!({"title": status, "command": ""}));
    let start = json!({"line": 0, "character": 0});
    let lens = |command| json!({"range": {"start": start, "end": start}, "command": command});
    document.commands().into_iter().map(|(_, command)| command).chain(status).map(lens).collect()
}

/// An editor that asks for some kinds, as it may on each save, gets only those.
fn code_actions(document: &Document, wanted: &Value) -> Value {
    let offer = |(action, command): (Action, Value)| {
        let kind = if action == Action::Keep { "quickfix" } else { "" };
        let title = format!("Sprague: {}", action.title());
        let is_wanted = wanted.as_array().is_none_or(|kinds| kinds.contains(&kind.into()));
        is_wanted.then(|| json!({"title": title, "kind": kind, "command": command}))
    };
    document.commands().into_iter().filter_map(offer).collect()
}
