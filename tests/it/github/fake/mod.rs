//! A stateful GitHub on loopback, with a storage host beside it, that can be told to misbehave.
//!
//! With `PLANSIFT_TRAFFIC` set to a directory, every exchange is recorded there for `.ci/openapi`.

mod git;
mod organisation;
mod routes;
mod server;
mod shapes;
mod world;

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use server::Server;

pub use organisation::POLICY_TOKEN;
pub use routes::SIGNATURE;
pub use shapes::{comment as comment_json, pull as pull_json, repository as repository_json};
pub use world::{Artifact, BOT, Comment, REPOSITORY, Status, World, sha};

pub const TOKEN: &str = "ghs_t0kenOfTheFake";

/// One request that arrived.
#[derive(Clone, Debug)]
pub struct Call {
    pub method: String,
    /// Decoded, and without the prefix of an Enterprise Server.
    pub path: String,
    /// As it was sent.
    pub target: String,
    pub query: BTreeMap<String, String>,
    pub headers: BTreeMap<String, String>,
    pub body: Value,
    pub at: Instant,
}

impl Call {
    fn read(request: server::Request) -> Self {
        let url = reqwest::Url::parse("http://fake")
            .unwrap()
            .join(&request.target)
            .unwrap();
        let path = url.path().replacen("/api/graphql", "/graphql", 1).replacen(
            "/api/v3/repos",
            "/repos",
            1,
        );
        Self {
            method: request.method,
            path: percent_encoding::percent_decode_str(&path.replacen("/api/v3/user", "/user", 1))
                .decode_utf8_lossy()
                .into_owned(),
            target: request.target,
            query: url.query_pairs().into_owned().collect(),
            headers: request.headers,
            body: serde_json::from_slice(&request.body).unwrap_or_default(),
            at: Instant::now(),
        }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }

    /// `route` is a method or `*`, a space and a part of the path.
    fn is(&self, route: &str) -> bool {
        let (method, part) = route.split_once(' ').unwrap();
        (method == "*" || self.method == method) && self.path.contains(part)
    }
}

#[derive(Clone)]
pub struct Answer {
    status: u16,
    headers: Vec<(&'static str, String)>,
    body: Vec<u8>,
}

impl Answer {
    pub fn json(status: u16, body: Value) -> Self {
        Self {
            status,
            headers: vec![("content-type", "application/json".to_owned())],
            body: body.to_string().into(),
        }
    }

    pub fn error(status: u16, message: &str) -> Self {
        Self::json(
            status,
            json!({ "message": message, "documentation_url": "https://example.com/" }),
        )
    }

    pub fn forbidden() -> Self {
        Self::error(403, "Resource not accessible by integration")
    }

    /// A server error that asks for no wait, which keeps tests quick.
    pub fn outage() -> Self {
        Self::error(503, "Service Unavailable").header("retry-after", 0)
    }

    pub fn redirect(status: u16, location: &str) -> Self {
        Self {
            status,
            headers: vec![("location", location.to_owned())],
            body: Vec::new(),
        }
    }

    pub fn header(mut self, name: &'static str, value: impl ToString) -> Self {
        self.headers.push((name, value.to_string()));
        self
    }
}

/// A way to misbehave.
pub enum Fault {
    /// Does nothing, and answers this.
    Refuse(Answer),
    /// Does the work, and answers 502.
    LoseAnswer,
    /// Does the work, and never answers.
    Hang,
    /// Something else happens just before the request is served.
    Race(Box<dyn Fn(&mut World) + Send>),
    /// A whole job runs while the request is in flight. Then it is served, or gets this answer.
    Meanwhile(Arc<dyn Fn() + Send + Sync>, Option<Answer>),
}

struct Injection {
    route: &'static str,
    times: usize,
    fault: Fault,
}

#[derive(Default)]
struct Wire {
    calls: Vec<Call>,
    injections: Vec<Injection>,
    latency: Duration,
}

struct Shared {
    world: Mutex<World>,
    wire: Mutex<Wire>,
}

pub struct Fake {
    pub url: String,
    shared: Arc<Shared>,
    _servers: [Server; 2],
}

impl Fake {
    pub fn start() -> Self {
        let shared = Arc::new(Shared {
            world: Mutex::new(World::new()),
            wire: Mutex::default(),
        });
        let start = |storage: String| {
            let shared = shared.clone();
            Server::start(move |request| shared.serve(Call::read(request), &storage))
        };
        let storage = start(String::new());
        let api = start(storage.url());
        Self {
            url: api.url(),
            shared,
            _servers: [api, storage],
        }
    }

    /// Every answer takes this long from now on, and the calls so far are forgotten.
    pub fn start_counting(&self, latency: Duration) {
        let mut wire = self.shared.wire.lock().unwrap();
        (wire.latency, wire.calls) = (latency, Vec::new());
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.shared.world.lock().unwrap()
    }

    /// Misbehaves on the next `times` requests to a route such as `POST /statuses`.
    pub fn inject(&self, route: &'static str, times: usize, fault: Fault) {
        self.shared.wire.lock().unwrap().injections.push(Injection {
            route,
            times,
            fault,
        });
    }

    pub fn refuse(&self, route: &'static str, answer: Answer) {
        self.inject(route, usize::MAX, Fault::Refuse(answer));
    }

    pub fn recover(&self) {
        self.shared.wire.lock().unwrap().injections.clear();
    }

    pub fn calls(&self, route: &str) -> Vec<Call> {
        self.shared
            .wire
            .lock()
            .unwrap()
            .calls
            .iter()
            .filter(|call| call.is(route))
            .cloned()
            .collect()
    }
}

impl Shared {
    /// `None` leaves the client waiting.
    fn serve(&self, call: Call, storage: &str) -> Option<Answer> {
        let work = || {
            let answer = routes::answer(&mut self.world.lock().unwrap(), &call, storage);
            record(&call, &answer);
            answer
        };
        let mut wire = self.wire.lock().unwrap();
        wire.calls.push(call.clone());
        let latency = wire.latency;
        let injection = wire
            .injections
            .iter_mut()
            .find(|injection| injection.times > 0 && call.is(injection.route));
        let fault = injection.map(|injection| {
            injection.times -= 1;
            &injection.fault
        });
        let answer = match fault {
            None => work(),
            Some(Fault::Refuse(answer)) => answer.clone(),
            Some(Fault::Race(happen)) => {
                happen(&mut self.world.lock().unwrap());
                work()
            }
            Some(Fault::Meanwhile(happen, answer)) => {
                let (happen, answer) = (happen.clone(), answer.clone());
                drop(wire);
                happen();
                return Some(answer.unwrap_or_else(work));
            }
            Some(Fault::LoseAnswer) => {
                work();
                Answer::error(502, "Bad Gateway")
            }
            Some(Fault::Hang) => {
                work();
                return None;
            }
        };
        drop(wire);
        std::thread::sleep(latency);
        Some(answer)
    }
}

fn record(call: &Call, answer: &Answer) {
    static FILE: Mutex<()> = Mutex::new(());
    let Some(directory) = std::env::var_os("PLANSIFT_TRAFFIC") else {
        return;
    };
    let line = json!({
        "method": call.method, "path": call.path, "query": call.query, "headers": call.headers, "body": call.body,
        "status": answer.status, "answer": serde_json::from_slice::<Value>(&answer.body).ok(),
    });
    let path = std::path::Path::new(&directory).join(format!("{}.jsonl", std::process::id()));
    let _alone = FILE.lock().unwrap();
    let mut file = std::fs::OpenOptions::new()
        .create(true)
        .append(true)
        .open(path)
        .unwrap();
    file.write_all(format!("{line}\n").as_bytes()).unwrap();
}
