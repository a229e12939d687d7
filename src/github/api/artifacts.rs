//! The artifacts of a workflow run.

use serde::Deserialize;

use crate::github::client::Client;
use crate::github::error::ApiError;

/// One upload of a run.
#[derive(Debug, Deserialize)]
pub(crate) struct Artifact {
    pub(crate) id: u64,
    pub(crate) name: String,
    #[serde(default)]
    pub(crate) size_in_bytes: u64,
    #[serde(default)]
    pub(crate) expired: bool,
    created_at: Option<String>,
}

impl Artifact {
    /// Sorts the newest last. Ids do not rise with time, so they only break a tie.
    pub(crate) fn order(&self) -> (Option<jiff::Timestamp>, u64) {
        (
            self.created_at.as_ref().and_then(|it| it.parse().ok()),
            self.id,
        )
    }
}

impl Client {
    /// Those of every attempt of the run.
    pub(crate) fn artifacts(&self, run: u64) -> Result<Vec<Artifact>, ApiError> {
        #[derive(Deserialize)]
        struct Page {
            artifacts: Vec<Artifact>,
        }
        let request = self.in_repository(&format!("actions/runs/{run}/artifacts"), "actions: read");
        self.pages(request, |page: Page| page.artifacts)
    }

    /// A zip archive or, despite the path, a raw file.
    pub(crate) fn artifact_bytes(
        &self,
        artifact: &Artifact,
        limit: usize,
    ) -> Result<Vec<u8>, ApiError> {
        self.download(
            &self.in_repository(
                &format!("actions/artifacts/{}/zip", artifact.id),
                "actions: read",
            ),
            limit,
        )
    }
}
