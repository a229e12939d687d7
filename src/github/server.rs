//! Where GitHub is.

use std::time::Duration;

use reqwest::Url;

use super::error::ConnectError;
use super::names::{Repository, Sha};

/// GitHub itself gives up on a request after ten seconds.
const TIMEOUT: Duration = Duration::from_secs(15);

/// A repository on github.com or on an enterprise's own host.
#[derive(Clone, Debug)]
pub(crate) struct Server {
    pub(super) api: Url,
    pub(super) repository: Repository,
    pub(super) timeout: Duration,
    web: String,
}

impl Server {
    /// `api` and `web` are URLs, and `timeout` is in seconds. Each has a default.
    pub(crate) fn new(
        repository: Repository,
        api: Option<&str>,
        web: Option<&str>,
        timeout: Option<&str>,
    ) -> Result<Self, ConnectError> {
        let api = Url::parse(api.unwrap_or("https://api.github.com"))
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or(ConnectError::Url)?;
        let timeout = match timeout {
            Some(text) => {
                let seconds = text
                    .parse()
                    .ok()
                    .filter(|seconds| (0.001..=86_400.0).contains(seconds));
                Duration::from_secs_f64(seconds.ok_or(ConnectError::Timeout)?)
            }
            None => TIMEOUT,
        };
        let web = web.map_or_else(|| web_beside(&api), str::to_owned);
        Ok(Self {
            api,
            repository,
            timeout,
            web: web.trim_end_matches('/').to_owned(),
        })
    }

    /// Gitea and Forgejo have their API below `/api/v1`.
    pub(super) fn is_gitea(&self) -> bool {
        self.api.path().trim_end_matches('/').ends_with("/api/v1")
    }

    pub(super) fn blob_url(&self, commit: &Sha) -> String {
        format!("{}/{}/blob/{commit}", self.web, self.repository)
    }

    pub(super) fn run_url(&self, run: u64) -> String {
        format!("{}/{}/actions/runs/{run}", self.web, self.repository)
    }
}

/// An API has a host of its own, `api.HOST`, or a path on the site's.
fn web_beside(api: &Url) -> String {
    let origin = api.origin().ascii_serialization();
    if api.path() == "/" {
        origin.replacen("://api.", "://", 1)
    } else {
        origin
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_site_is_found_from_each_form_of_api_url() {
        for (api, web) in [
            ("https://api.github.com", "https://github.com"),
            ("https://api.acme.ghe.com/", "https://acme.ghe.com"),
            (
                "https://api.example.com:8443/api/v3",
                "https://api.example.com:8443",
            ),
        ] {
            assert_eq!(web_beside(&api.parse().unwrap()), web);
        }
    }
}
