//! Sends requests to one repository's API: time-outs, retries, redirects and pages.
//!
//! Calls block, and several threads may make them at once.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use http::{Method, StatusCode, header};
use octocrab::Octocrab;
use reqwest::Url;
use serde::de::DeserializeOwned;

use super::api::users::User;
use super::concurrent::Cache;
use super::error::{ApiError, ConnectError, Fault};
use super::names::Repository;
use super::request::{NOT_GITHUB, Request, Response, read};
use super::retry::{self, Retry};
use super::server::Server;

const DOWNLOAD_TIMEOUT: Duration = Duration::from_secs(600);
const MAX_ANSWER: usize = 64 << 20;
const MAX_REDIRECTS: usize = 5;
const MAX_PAGES: usize = 1000;

/// The API of one repository, with one token.
pub(crate) struct Client {
    /// For typed calls. It puts the API's base path before every path.
    rest: Octocrab,
    /// For whole paths: on Enterprise Server, GraphQL lies outside the base path.
    host: Octocrab,
    /// Knows no token, and so may go to the storage host.
    anonymous: reqwest::Client,
    runtime: tokio::runtime::Runtime,
    retry: Retry,
    /// A rate limit that we gave up waiting for. GitHub may ban a client that presses on.
    rate_limit: OnceLock<Duration>,
    /// By URL.
    answers: Cache<Url, Result<Arc<Response>, ApiError>>,
    /// Whom the server named as the creator of our first status.
    pub(super) status_creator: OnceLock<User>,
    token: String,
    /// The same API under the token that reads teams and other repositories.
    policy: Option<Box<Client>>,
    pub(super) server: Server,
}

impl Client {
    pub(crate) fn new(server: Server, token: &str) -> Result<Self, ConnectError> {
        if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(ConnectError::Token);
        }
        // An error means that a provider is installed already.
        #[allow(
            deprecated,
            reason = "ring lacks only post-quantum key exchange, and is much smaller to build"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let builder = || {
            reqwest::Client::builder()
                .user_agent(concat!("plansift/", env!("CARGO_PKG_VERSION")))
                .redirect(reqwest::redirect::Policy::none())
                .connect_timeout(server.timeout)
                .read_timeout(server.timeout)
                .timeout(server.timeout * 4)
        };
        let anonymous = match builder().build() {
            // A machine with no certificates can still speak plain http.
            Err(_) if server.api.scheme() == "http" => builder().tls_certs_only([]).build(),
            built => built,
        }?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(|error| ConnectError::Client(error.to_string()))?;
        let octocrab = |base: &str| {
            let _context = runtime.enter();
            Octocrab::builder()
                .base_uri(base)
                .and_then(|builder| {
                    builder
                        .add_header(header::ACCEPT, "application/vnd.github+json".to_owned())
                        .personal_token(token.to_owned())
                        .build_with_reqwest(anonymous.clone())
                })
                .map_err(|_| ConnectError::Url)
        };
        Ok(Self {
            rest: octocrab(server.api.as_str())?,
            host: octocrab(&server.api.origin().ascii_serialization())?,
            anonymous,
            runtime,
            retry: Retry::new(),
            rate_limit: OnceLock::new(),
            answers: Cache::default(),
            status_creator: OnceLock::new(),
            token: token.to_owned(),
            policy: None,
            server,
        })
    }

    /// A job's own token can read neither a team nor another private repository.
    pub(crate) fn with_policy_token(mut self, token: Option<&str>) -> Result<Self, ConnectError> {
        let connect = |token| Self::new(self.server.clone(), token).map(Box::new);
        self.policy = token.map(connect).transpose()?;
        Ok(self)
    }

    pub(super) fn for_policy(&self) -> &Self {
        self.policy.as_deref().unwrap_or(self)
    }

    pub(crate) fn repository(&self) -> &Repository {
        &self.server.repository
    }

    /// A GET of an encoded path below the API's root.
    pub(super) fn at(&self, path: &str, permission: &'static str) -> Request {
        let mut url = self.server.api.clone();
        url.set_path(&format!(
            "{}/{path}",
            self.server.api.path().trim_end_matches('/')
        ));
        Request {
            method: Method::GET,
            url,
            body: None,
            permission,
            is_vital: false,
            is_once: false,
        }
    }

    /// A GET of an encoded path below our repository.
    pub(super) fn in_repository(&self, path: &str, permission: &'static str) -> Request {
        self.at(&format!("repos/{}/{path}", self.repository()), permission)
    }

    pub(super) fn graphql(&self, query: &str) -> Request {
        // Enterprise Server has it beside `/api/v3`, the others below the root.
        let path = if self
            .server
            .api
            .path()
            .trim_end_matches('/')
            .ends_with("/v3")
        {
            "../graphql"
        } else {
            "graphql"
        };
        self.at(path, "metadata: read")
            .post(serde_json::json!({ "query": query }))
    }

    /// Sends a request that is safe to repeat.
    pub(super) fn send<T: DeserializeOwned>(&self, request: &Request) -> Result<T, ApiError> {
        let answer = self.fetch(request)?;
        answer.json().map_err(|fault| request.failed(fault))
    }

    pub(super) fn fetch(&self, request: &Request) -> Result<Arc<Response>, ApiError> {
        let fetch = || self.with_retries(request, || self.attempt(request).map(Arc::new));
        if request.is_once {
            self.answers.get(request.url.clone(), fetch)
        } else {
            fetch()
        }
    }

    /// Sends a write, asking `is_wanted` before each attempt: another run may come during a wait.
    pub(super) fn write_if(
        &self,
        request: &Request,
        mut is_wanted: impl FnMut() -> Result<bool, ApiError>,
    ) -> Result<Option<Response>, ApiError> {
        self.with_retries(request, || match is_wanted() {
            Ok(true) => self.attempt(request).map(|answer| Ok(Some(answer))),
            unwanted => Ok(unwanted.map(|_| None)),
        })?
    }

    /// How often a request has waited to be tried again. What was read before a wait may be stale.
    pub(super) fn waits(&self) -> u32 {
        self.retry.waits()
    }

    /// Makes one of octocrab's typed calls, which is given our repository's owner and name, with
    /// our retries and errors. `request` only names it in messages.
    pub(super) fn typed<T>(
        &self,
        request: &Request,
        call: impl AsyncFn(&Octocrab, &str, &str) -> octocrab::Result<T>,
    ) -> Result<T, ApiError> {
        let (owner, name) = self.repository().owner_and_name();
        self.with_retries(request, || {
            tracing::debug!("{}", request.name());
            let result = self.runtime.block_on(call(&self.rest, owner, name));
            result.map_err(|error| self.fault(error, request.permission))
        })
    }

    /// Every item of a paged list, which `items` takes out of each page.
    pub(super) fn pages<P: DeserializeOwned, T>(
        &self,
        request: Request,
        items: impl Fn(P) -> Vec<T>,
    ) -> Result<Vec<T>, ApiError> {
        let mut request = request.query("per_page", "100");
        let mut all = Vec::new();
        for _ in 0..MAX_PAGES {
            let answer = self.fetch(&request)?;
            all.extend(items(answer.json().map_err(|fault| request.failed(fault))?));
            match answer.next_page() {
                Some(query) => request.url.set_query(Some(query)),
                None => return Ok(all),
            }
        }
        Err(request.failed(Fault::Unexpected("the list does not end")))
    }

    pub(super) fn list<T: DeserializeOwned>(&self, request: Request) -> Result<Vec<T>, ApiError> {
        self.pages(request, |page: Vec<T>| page)
    }

    /// Bytes that the API hands over through a signed URL. Each attempt asks for a new one, since
    /// it lasts a minute.
    pub(super) fn download(&self, request: &Request, limit: usize) -> Result<Vec<u8>, ApiError> {
        self.with_retries(request, || {
            let mut url = request.url.clone();
            let mut answer = self.exchange(request, &url, limit)?;
            for _ in 0..MAX_REDIRECTS {
                let Some(next) = answer.redirect(&url) else {
                    return Ok(answer.body);
                };
                url = next;
                answer = self.fetch_from_storage(&url, limit)?;
            }
            Err(Fault::Unexpected("the redirects do not end"))
        })
    }

    fn with_retries<T>(
        &self,
        request: &Request,
        attempt: impl FnMut() -> Result<T, Fault>,
    ) -> Result<T, ApiError> {
        if let Some(&wait) = self.rate_limit.get().filter(|_| !request.is_vital) {
            return Err(request.failed(Fault::RateLimited(wait)));
        }
        let result = self.retry.run(&request.name(), attempt);
        // GraphQL has a limit of its own.
        if let Err(Fault::RateLimited(wait)) = result
            && !request.url.path().ends_with("/graphql")
        {
            self.rate_limit.get_or_init(|| wait);
        }
        result.map_err(|fault| request.failed(fault))
    }

    /// One attempt. It follows the redirect of a renamed repository, but never to another host.
    fn attempt(&self, request: &Request) -> Result<Response, Fault> {
        let mut url = request.url.clone();
        for _ in 0..MAX_REDIRECTS {
            let answer = self.exchange(request, &url, MAX_ANSWER)?;
            match answer.redirect(&url) {
                None if answer.status.is_redirection() => return Err(NOT_GITHUB),
                None => return Ok(answer),
                Some(next) if next.origin() == url.origin() => url = next,
                Some(_) => return Err(Fault::Unexpected("the answer redirects to another host")),
            }
        }
        Err(Fault::Unexpected("the redirects do not end"))
    }

    fn exchange(&self, request: &Request, url: &Url, limit: usize) -> Result<Response, Fault> {
        let target = url.query().map_or_else(
            || url.path().to_owned(),
            |query| format!("{}?{query}", url.path()),
        );
        let head = http::Request::builder().method(&request.method).uri(target);
        let transport = |error: octocrab::Error| Fault::from_transport(&error);
        let outgoing = self
            .host
            .build_request(head, request.body.as_ref())
            .map_err(transport)?;
        self.runtime.block_on(async {
            let response = self.host.execute(outgoing).await.map_err(transport)?;
            let status = response.status();
            tracing::debug!(
                "{} {} answered {}",
                request.method,
                url.path(),
                status.as_u16()
            );
            if status.is_redirection() && response.headers().contains_key(header::LOCATION) {
                return read(response, limit).await;
            }
            match octocrab::map_github_error(response).await {
                Ok(response) => read(response, limit).await,
                Err(error) => Err(self.fault(error, request.permission)),
            }
        })
    }

    fn fetch_from_storage(&self, url: &Url, limit: usize) -> Result<Response, Fault> {
        let answer = self.runtime.block_on(async {
            let sent = self
                .anonymous
                .get(url.clone())
                .timeout(DOWNLOAD_TIMEOUT)
                .send()
                .await;
            read(
                http::Response::from(sent.map_err(|error| Fault::from_transport(&error))?),
                limit,
            )
            .await
        })?;
        if answer.status.is_success() || answer.redirect(url).is_some() {
            return Ok(answer);
        }
        // Whatever the storage host says, a new URL may cure it; and its message may quote this one.
        Err(Fault::Server {
            status: answer.status,
            retry_after: retry::retry_after(&answer.headers),
        })
    }

    fn fault(&self, error: octocrab::Error, permission: &'static str) -> Fault {
        let refusal = match error {
            octocrab::Error::GitHub { source, .. } => *source,
            octocrab::Error::Json { .. } | octocrab::Error::Serde { .. } => return NOT_GITHUB,
            other => return Fault::from_transport(&other),
        };
        let details = refusal.errors.iter().flatten();
        let details = details.filter_map(|error| error.get("message").unwrap_or(error).as_str());
        let parts: Vec<&str> = std::iter::once(refusal.message.as_str())
            .chain(details)
            .collect();
        let message = parts.join(": ").replace(&self.token, "***");
        let message: String = message.chars().take(300).collect();
        let headers = refusal.headers.unwrap_or_default();
        if let Some(wait) = retry::rate_limit(refusal.status_code, &headers, &message) {
            return Fault::RateLimited(wait);
        }
        match refusal.status_code {
            StatusCode::UNAUTHORIZED => Fault::BadToken,
            StatusCode::FORBIDDEN => Fault::Forbidden {
                permission,
                message,
            },
            StatusCode::NOT_FOUND if message.starts_with("No commit found") => Fault::NoCommit,
            StatusCode::NOT_FOUND => Fault::NotFound,
            status if status.is_server_error() && status != StatusCode::NOT_IMPLEMENTED => {
                Fault::Server {
                    status,
                    retry_after: retry::retry_after(&headers),
                }
            }
            status => Fault::Rejected { status, message },
        }
    }
}
