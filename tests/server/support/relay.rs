//! A bad network between a client and a server under test.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::TestContest;

/// What becomes of the replies to posts. The posts themselves always arrive.
#[derive(Clone, Copy, PartialEq)]
pub enum Replies {
    Arrive,
    AreLost,
    NextIsLost,
    Hang,
}

pub struct Relay {
    pub url: String,
    server: Arc<Mutex<String>>,
    replies: Arc<Mutex<Replies>>,
}

impl Relay {
    pub fn to(contest: &TestContest) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let relay = Self { url, server: Arc::default(), replies: Arc::new(Replies::Arrive.into()) };
        relay.point_at(contest);
        let (address, replies) = (relay.server.clone(), relay.replies.clone());
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                if let Ok(server) = TcpStream::connect(&*address.lock().unwrap()) {
                    connect(client, server, replies.clone());
                }
            }
        });
        relay
    }

    pub fn replies(&self, replies: Replies) {
        *self.replies.lock().unwrap() = replies;
    }

    /// To its clients, the server comes back at the same address.
    pub fn restart(&self, contest: &mut TestContest) {
        self.server.lock().unwrap().clear();
        contest.restart();
        self.point_at(contest);
    }

    fn point_at(&self, contest: &TestContest) {
        *self.server.lock().unwrap() = contest.told("url").replace("http://", "");
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.server.lock().unwrap().clear();
    }
}

fn connect(client: TcpStream, server: TcpStream, replies: Arc<Mutex<Replies>>) {
    let is_post = Arc::new(AtomicBool::new(false));
    let seen = is_post.clone();
    pass(client.try_clone().unwrap(), server.try_clone().unwrap(), move |bytes| {
        if bytes.starts_with(b"GET ") || bytes.starts_with(b"POST ") {
            seen.store(bytes[0] == b'P', Ordering::SeqCst);
        }
        Replies::Arrive
    });
    pass(server, client, move |_| {
        let mut replies = replies.lock().unwrap();
        match *replies {
            _ if !is_post.load(Ordering::SeqCst) => Replies::Arrive,
            Replies::NextIsLost => std::mem::replace(&mut *replies, Replies::Arrive),
            other => other,
        }
    });
}

fn pass(mut from: TcpStream, mut to: TcpStream, fate: impl Fn(&[u8]) -> Replies + Send + 'static) {
    std::thread::spawn(move || {
        let mut buffer = [0; 1 << 16];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            match fate(&buffer[..count]) {
                Replies::Arrive if to.write_all(&buffer[..count]).is_ok() => {}
                Replies::Hang => {}
                _ => break,
            }
        }
        let _ = to.shutdown(Shutdown::Both);
    });
}
