//! A repository's files at a given commit.

use base64::Engine;
use serde::Deserialize;

use crate::github::client::Client;
use crate::github::error::{ApiError, Fault, optional};
use crate::github::names::{Repository, Sha, encode, encode_path};

/// A directory's listing stops here.
const MAX_ENTRIES: usize = 1000;
/// A larger file comes without its content.
const MAX_FILE: usize = 1 << 20;

/// What a path holds.
pub(crate) enum Contents {
    File(Vec<u8>),
    Directory(Vec<DirectoryEntry>),
}

/// One item of a directory.
#[derive(Deserialize)]
pub(crate) struct DirectoryEntry {
    pub(crate) name: String,
    /// The id of its blob or tree.
    #[serde(default)]
    pub(crate) sha: String,
    #[serde(rename = "type")]
    kind: String,
}

impl DirectoryEntry {
    pub(crate) fn is_directory(&self) -> bool {
        self.kind == "dir"
    }
}

/// The JSON form, which unlike the raw one cannot be mistaken for a listing.
#[derive(Deserialize)]
struct Encoded {
    encoding: Option<String>,
    content: Option<String>,
}

impl Encoded {
    fn decode(self) -> Result<Vec<u8>, Fault> {
        match (self.encoding.as_deref(), self.content) {
            (Some("none"), _) => Err(Fault::TooLarge(MAX_FILE)),
            (Some("base64"), Some(content)) => base64::engine::general_purpose::STANDARD
                .decode(content.replace(['\n', '\r'], ""))
                .map_err(|_| Fault::Unexpected("the file's content is not base64")),
            _ => Err(Fault::NotAFile),
        }
    }
}

impl Client {
    /// `None` only when the server says that there is no such path.
    pub(crate) fn contents(
        &self,
        repository: &Repository,
        path: &str,
        reference: &str,
    ) -> Result<Option<Contents>, ApiError> {
        let path = format!("repos/{repository}/contents/{}", encode_path(path));
        let request = self.at(&path, "contents: read").query("ref", reference);
        let request = request.once();
        let Some(answer) = optional(self.fetch(&request))? else {
            return Ok(None);
        };
        let contents = match answer.json::<Vec<DirectoryEntry>>() {
            Ok(entries) if entries.len() >= MAX_ENTRIES => Err(Fault::TooManyEntries(MAX_ENTRIES)),
            Ok(entries) => Ok(Contents::Directory(entries)),
            Err(_) => answer.json().and_then(Encoded::decode).map(Contents::File),
        };
        contents.map(Some).map_err(|fault| request.failed(fault))
    }

    /// A file of our repository. `None` if the commit has none at that path.
    pub(crate) fn file(&self, path: &str, commit: &Sha) -> Result<Option<Vec<u8>>, ApiError> {
        Ok(
            match self.contents(self.repository(), path, &commit.to_string())? {
                Some(Contents::File(bytes)) => Some(bytes),
                _ => None,
            },
        )
    }

    /// What a directory of our repository holds; nothing, if the commit has none at that path.
    pub(crate) fn directory(
        &self,
        path: &str,
        commit: &Sha,
    ) -> Result<Vec<DirectoryEntry>, ApiError> {
        Ok(
            match self.contents(self.repository(), path, &commit.to_string())? {
                Some(Contents::Directory(entries)) => entries,
                _ => Vec::new(),
            },
        )
    }

    /// A file by its [id](DirectoryEntry::sha), which also works for one of more than 1 MiB.
    pub(crate) fn blob(&self, id: &str) -> Result<Vec<u8>, ApiError> {
        let request = self.in_repository(&format!("git/blobs/{}", encode(id)), "contents: read");
        let encoded: Encoded = self.send(&request)?;
        encoded.decode().map_err(|fault| request.failed(fault))
    }
}
