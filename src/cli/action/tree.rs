//! Reads configuration, rules and templates from the place that can be trusted for them.

use std::path::{Component, Path, PathBuf};

use anyhow::anyhow;

use crate::file::File;
use crate::github::{ApiError, Client, Contents, Repository, Sha};

/// Each costs a request.
const MAX_FILES: usize = 300;

/// Why a version of the policy cannot be used.
pub(super) enum Problem {
    /// Its files are wrong or missing, which a change to them can repair.
    Invalid(anyhow::Error),
    /// Nobody knows what its files say.
    Unavailable(anyhow::Error),
}

impl Problem {
    pub(super) fn invalid(error: impl Into<anyhow::Error>) -> Self {
        Self::Invalid(error.into())
    }

    pub(super) fn into_error(self) -> anyhow::Error {
        let (Self::Invalid(error) | Self::Unavailable(error)) = self;
        error
    }
}

impl From<ApiError> for Problem {
    fn from(error: ApiError) -> Self {
        if error.is_about_the_file() {
            Self::invalid(error)
        } else {
            Self::Unavailable(error.into())
        }
    }
}

/// Where a path of the settings leads.
pub(super) enum Place {
    /// From the top of our repository.
    Repository(String),
    /// `OWNER/REPO/PATH@REF`
    Shared {
        repository: Repository,
        path: String,
        reference: String,
    },
    /// On the runner, outside the workspace.
    Outside(PathBuf),
}

impl Place {
    /// Every spelling of a path inside the workspace is the repository's, so none escapes the base.
    pub(super) fn of(text: &str, workspace: &Path) -> Self {
        if let Some(shared) = Self::shared(text) {
            return shared;
        }
        let mut whole = PathBuf::new();
        for part in workspace.join(text).components() {
            match part {
                Component::ParentDir => drop(whole.pop()),
                other => whole.push(other),
            }
        }
        // A link in the workspace is the pull request's own, so only one from outside is followed.
        let real = if whole.starts_with(workspace) {
            whole
        } else {
            whole.canonicalize().unwrap_or(whole)
        };
        match real.strip_prefix(workspace) {
            Ok(path) => Self::Repository(path.to_string_lossy().into_owned()),
            Err(_) => Self::Outside(real),
        }
    }

    fn shared(text: &str) -> Option<Self> {
        let (location, reference) = text.rsplit_once('@')?;
        let (cut, _) = location.match_indices('/').nth(1)?;
        let path = location[cut..].trim_matches('/');
        let repository = location[..cut]
            .parse()
            .ok()
            .filter(|_| !text.starts_with('.') && !reference.is_empty())?;
        let is_plain = path.split('/').all(|part| part != "..");
        is_plain.then(|| Self::Shared {
            repository,
            path: path.to_owned(),
            reference: reference.to_owned(),
        })
    }
}

/// One version of our repository.
pub(super) enum Tree<'a> {
    Checkout,
    Commit(&'a Client, Sha),
    /// A commit that cannot be read for want of a token.
    Unreachable,
}

impl Tree<'_> {
    /// The file at `path`, or the files with one of `extensions` below it. `None` if it is absent.
    pub(super) fn read(
        &self,
        path: &str,
        extensions: &[&'static str],
    ) -> Result<Option<Vec<File>>, Problem> {
        match self {
            Self::Commit(client, commit) => fetch(
                client,
                client.repository(),
                path,
                &commit.to_string(),
                extensions,
            ),
            _ if !Path::new(".").join(path).exists() => Ok(None),
            Self::Checkout => File::read_all(&[path.to_owned()], extensions)
                .map(Some)
                .map_err(Problem::invalid),
            Self::Unreachable => Err(Problem::Unavailable(anyhow!(
                "{path} is read at the base commit, which takes a token; leave the `github-token` input at its default"
            ))),
        }
    }
}

/// As [`Tree::read`], from any repository.
pub(super) fn fetch(
    client: &Client,
    repository: &Repository,
    top: &str,
    reference: &str,
    extensions: &[&'static str],
) -> Result<Option<Vec<File>>, Problem> {
    let (mut files, mut paths, mut seen) = (Vec::new(), vec![top.to_owned()], 0);
    while let Some(path) = paths.pop() {
        let contents = match client.contents(repository, &path, reference) {
            // The settings name that tag or branch, so a change to them can repair it.
            Err(error) if error.is_unknown_commit() && repository != client.repository() => None,
            other => other?,
        };
        match contents {
            None if seen == 0 => return Ok(None),
            None => {
                return Err(Problem::Unavailable(anyhow!(
                    "{path} is listed but was not found; run the job again"
                )));
            }
            Some(Contents::File(bytes)) => files.push(File { name: path, bytes }),
            Some(Contents::Directory(mut entries)) => {
                let is_wanted = |name: &str| {
                    name.rsplit_once('.')
                        .is_some_and(|(_, end)| extensions.contains(&end))
                };
                entries.retain(|entry| entry.is_directory() || is_wanted(&entry.name));
                entries.sort_by(|a, b| b.name.cmp(&a.name));
                paths.extend(entries.iter().map(|it| {
                    format!("{path}/{}", it.name)
                        .trim_start_matches('/')
                        .to_owned()
                }));
            }
        }
        seen += 1;
        if seen + paths.len() > MAX_FILES {
            return Err(Problem::Invalid(anyhow!(
                "{top} has more than {MAX_FILES} files and folders, which is the limit"
            )));
        }
    }
    if files.is_empty() {
        return Err(Problem::Invalid(anyhow!(
            "{top}: the directory has no file that ends in .{}",
            extensions.join(" or .")
        )));
    }
    Ok(Some(files))
}
