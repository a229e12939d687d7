//! Just enough HTTP/1.1, with a thread for each connection, so that no request waits for another.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Answer;

pub struct Request {
    pub method: String,
    pub target: String,
    /// The names are in lower case.
    pub headers: BTreeMap<String, String>,
    pub body: Vec<u8>,
}

/// Listens on loopback until it is dropped.
pub struct Server {
    address: SocketAddr,
    is_stopped: Arc<AtomicBool>,
}

impl Server {
    pub fn start(serve: impl Fn(Request) -> Option<Answer> + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            address: listener.local_addr().unwrap(),
            is_stopped: Arc::default(),
        };
        let (serve, is_stopped) = (Arc::new(serve), server.is_stopped.clone());
        std::thread::spawn(move || {
            let sockets = listener.incoming().flatten();
            for socket in sockets.take_while(|_| !is_stopped.load(Ordering::SeqCst)) {
                let serve = serve.clone();
                // It ends with an error when the client hangs up.
                std::thread::spawn(move || converse(&socket, &*serve));
            }
        });
        server
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::SeqCst);
        let _ = TcpStream::connect(self.address);
    }
}

fn converse(mut socket: &TcpStream, serve: &dyn Fn(Request) -> Option<Answer>) -> io::Result<()> {
    let mut reader = BufReader::new(socket);
    loop {
        let request = read(&mut reader)?;
        let is_last = request
            .headers
            .get("connection")
            .is_some_and(|it| it == "close");
        let Some(answer) = serve(request) else {
            continue;
        };
        let mut bytes = Vec::new();
        write!(bytes, "HTTP/1.1 {} \r\n", answer.status)?;
        for (name, value) in &answer.headers {
            write!(bytes, "{name}: {value}\r\n")?;
        }
        write!(bytes, "content-length: {}\r\n\r\n", answer.body.len())?;
        socket.write_all(&[bytes, answer.body].concat())?;
        if is_last {
            return Ok(());
        }
    }
}

fn read(reader: &mut impl BufRead) -> io::Result<Request> {
    let lines = reader.by_ref().lines();
    let head: Vec<String> = lines
        .take_while(|line| !matches!(line.as_deref(), Ok("")))
        .collect::<Result<_, _>>()?;
    let (first, fields) = head.split_first().ok_or(io::ErrorKind::UnexpectedEof)?;
    let mut words = first.split(' ').map(str::to_owned);
    let headers: BTreeMap<String, String> = fields
        .iter()
        .filter_map(|field| field.split_once(':'))
        .map(|(name, value)| (name.to_lowercase(), value.trim().to_owned()))
        .collect();
    let mut body = vec![
        0;
        headers
            .get("content-length")
            .map_or(0, |it| it.parse().unwrap())
    ];
    Read::read_exact(reader, &mut body)?;
    Ok(Request {
        method: words.next().unwrap(),
        target: words.next().unwrap(),
        headers,
        body,
    })
}
