//! Where the server listens, and how others reach it.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

use axum::Router;
use axum::extract::ConnectInfo;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::net::{TcpListener, TcpSocket};

use super::http::limits;

const PORT: u16 = 8080;

/// Takes `host:port`, a host, a port, or `:port` for every interface.
pub fn parse_address(text: &str) -> Result<SocketAddr, String> {
    let found = match (text.parse(), text.strip_prefix(':').map(str::parse), text.parse::<IpAddr>())
    {
        (Ok(port), ..) => Some((Ipv4Addr::LOCALHOST, port).into()),
        (_, Some(Ok(port)), _) => Some((Ipv4Addr::UNSPECIFIED, port).into()),
        (.., Ok(host)) => Some((host, PORT).into()),
        _ => text.to_socket_addrs().ok().and_then(|mut found| found.next()),
    };
    found.ok_or_else(|| "write an address and a port, as in 0.0.0.0:8080".to_owned())
}

pub(super) fn bind(address: SocketAddr) -> std::io::Result<TcpListener> {
    // Each open page holds a connection, and the usual limit on open files is 1024.
    let files = getrlimit(Resource::Nofile);
    let wanted = files.maximum.unwrap_or(u64::MAX).min(65_536).max(files.current.unwrap_or(0));
    let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..files });
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(4096)
}

/// In place of `axum::serve`, which waits for a request's headers for ever.
pub(super) async fn serve(mut listener: TcpListener, routes: Router) -> Infallible {
    let routes = TowerToHyperService::new(routes.with_state::<()>(()));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits::HEADER_TIME);
    loop {
        // This one waits and tries again when there are too many open files.
        let (stream, peer) = Listener::accept(&mut listener).await;
        let _ = stream.set_nodelay(true);
        let routes = routes.clone();
        let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            routes.call(request)
        });
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
    }
}

/// The addresses to give people, likeliest first. "Every interface" is not one.
pub fn reachable(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let listed = std::process::Command::new("hostname").arg("-I").output();
    let listed = listed.map(|listed| listed.stdout).unwrap_or_default();
    let listed = String::from_utf8_lossy(&listed);
    let mut hosts: Vec<Ipv4Addr> = listed.split_whitespace().flat_map(str::parse).collect();
    if hosts.is_empty() {
        hosts.push(Ipv4Addr::LOCALHOST);
    }
    hosts.into_iter().map(|host| (host, bound.port()).into()).collect()
}
