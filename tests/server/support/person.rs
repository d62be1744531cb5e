//! Someone who talks HTTP to a server under test.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

use super::{TestContest, WAIT_LIMIT, eventually};

#[derive(Clone)]
pub struct Person {
    pub url: String,
    pub headers: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub text: String,
    pub headers: HeaderMap,
}

impl Person {
    pub fn new(url: &str) -> Self {
        Self { url: url.to_owned(), headers: Vec::new() }
    }

    /// The same person, after a restart has moved the server.
    pub fn at(self, contest: &TestContest) -> Self {
        Self { url: contest.told("url").to_owned(), ..self }
    }

    pub fn with(&self, header: &str, value: &str) -> Self {
        let mut person = self.clone();
        person.headers.push((header.to_owned(), value.to_owned()));
        person
    }

    pub fn with_password(&self, name: &str, password: &str) -> Self {
        self.with(
            "Authorization",
            &format!("Basic {}", STANDARD.encode(format!("{name}:{password}"))),
        )
    }

    /// Gives the response as soon as its headers are in.
    pub fn open(&self, method: &str, path: &str, body: &[u8]) -> ureq::http::Response<ureq::Body> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        for (name, value) in &self.headers {
            request = request.header(name, value);
        }
        let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0);
        let agent = config.proxy(None).timeout_global(Some(WAIT_LIMIT)).build().new_agent();
        match method {
            "GET" => agent.run(request.body(()).unwrap()).unwrap(),
            _ => agent.run(request.body(body).unwrap()).unwrap(),
        }
    }

    pub fn send(&self, method: &str, path: &str, body: &[u8]) -> Answer {
        let (parts, mut body) = self.open(method, path, body).into_parts();
        let text = String::from_utf8_lossy(&body.read_to_vec().unwrap()).into_owned();
        Answer { status: parts.status.as_u16(), text, headers: parts.headers }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path, &[])
    }

    #[track_caller]
    pub fn page(&self, path: &str) -> String {
        self.get(path).is(200).text
    }

    #[track_caller]
    pub fn json(&self, path: &str) -> Value {
        self.get(path).is(200).json()
    }

    /// The text of each file in the zip at `path`, by its name.
    #[track_caller]
    pub fn unzip(&self, path: &str) -> BTreeMap<String, String> {
        let bytes = self.open("GET", path, &[]).into_body().read_to_vec().unwrap();
        let mut zip = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
        let entries = 0..zip.len();
        let read = |at| {
            let file = zip.by_index(at).unwrap();
            (
                file.enclosed_name().unwrap().display().to_string(),
                std::io::read_to_string(file).unwrap(),
            )
        };
        entries.map(read).collect()
    }

    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Answer {
        let escape = |text: &str| text.bytes().map(|it| format!("%{it:02X}")).collect::<String>();
        let fields: Vec<_> =
            fields.iter().map(|(key, it)| format!("{key}={}", escape(it))).collect();
        let form = self.with("Content-Type", "application/x-www-form-urlencoded");
        form.send("POST", path, fields.join("&").as_bytes())
    }

    /// Posts a form that must be accepted.
    #[track_caller]
    pub fn act(&self, path: &str, fields: &[(&str, &str)]) -> Answer {
        self.post(path, fields).is(303)
    }

    #[track_caller]
    pub fn enter(&self, path: &str, fields: &[(&str, &str)]) -> Self {
        let answer = self.act(path, fields);
        self.with("Cookie", answer.header("set-cookie").split(';').next().unwrap())
    }

    /// The editor's form, as a browser without script sends it. A name may end in `"; filename="…`.
    pub fn upload(&self, problem: &str, fields: &[(&str, &str)]) -> Answer {
        let part = |(name, value): &(&str, &str)| {
            format!("--cut\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{value}\r\n")
        };
        let body = fields.iter().map(part).collect::<String>() + "--cut--\r\n";
        let form = self.with("Content-Type", "multipart/form-data; boundary=cut");
        form.send("POST", &format!("/problems/{problem}/submissions"), body.as_bytes())
    }

    pub fn offer(&self, problem: &str, file_name: &str, source: &str) -> Answer {
        let body =
            json!({"problem": problem, "file_name": file_name, "source": STANDARD.encode(source)});
        let client = self.with("Content-Type", "application/json");
        client.send("POST", "/client/submissions", body.to_string().as_bytes())
    }

    /// Gives the submission's id, without waiting for its verdict.
    #[track_caller]
    pub fn submit(&self, problem: &str, source: &str) -> i64 {
        self.offer(problem, "a.py", source).is(200).json()["id"].as_i64().unwrap()
    }

    #[track_caller]
    pub fn result(&self, id: i64) -> Value {
        let mut result = Value::Null;
        eventually(&format!("submission {id} is judged"), || {
            result = self.json(&format!("/client/submissions/{id}"))["result"].take();
            !result.is_null()
        });
        result
    }

    #[track_caller]
    pub fn judged(&self, problem: &str, source: &str, verdict: &str) -> i64 {
        let id = self.submit(problem, source);
        let result = self.result(id);
        assert_eq!(result["verdict"], verdict, "{result}");
        id
    }

    #[track_caller]
    pub fn awaits(&self, path: &str, text: &str) {
        eventually(&format!("{path} says {text:?}"), || self.page(path).contains(text));
    }
}

impl Answer {
    #[track_caller]
    pub fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.text.contains(text), "no {text:?} in:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn lacks(self, text: &str) -> Self {
        assert!(!self.text.contains(text), "{text:?} is in:\n{}", self.text);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}
