//! The policy as it stands on disk, for every command but the action.

use std::path::{Path, PathBuf};

use super::location::Remote;
use crate::config::{self, Config};
use crate::file::File;
use crate::rules::RuleSet;

/// The top of the repository that holds `directory`.
pub(crate) fn repository_of(directory: &Path) -> Option<&Path> {
    directory
        .ancestors()
        .find(|above| above.join(".git").exists())
}

/// The file `named`, or else the repository's own, if it has one. `here` is the working directory.
pub(crate) fn config(named: Option<&Path>, here: &Path) -> anyhow::Result<Config> {
    let default = || {
        let tops = [Some(Path::new("")), repository_of(here)];
        let mut paths = tops
            .into_iter()
            .flatten()
            .map(|top| top.join(config::DEFAULT_PATH));
        paths.find(|path| path.exists())
    };
    let Some(path) = named.map(Path::to_owned).or_else(default) else {
        return Ok(Config::default());
    };
    let file = File::read(&path)?;
    let mut config = Config::parse(&file.bytes, &file.name)?;
    let top = top_for(&path, here);
    if top != here {
        config.paths_mut().for_each(|path| start_at(&top, path));
    }
    Ok(config)
}

/// Where the paths in a configuration file start. A copy that lies in no repository is taken to be
/// about the one at hand.
fn top_for(file: &Path, here: &Path) -> PathBuf {
    let directory = here.join(file.parent().unwrap_or(file));
    let directory = directory.canonicalize().unwrap_or(directory);
    let above_default = directory
        .parent()
        .filter(|_| directory.ends_with(".github"));
    above_default
        .or_else(|| repository_of(&directory))
        .or_else(|| repository_of(here))
        .unwrap_or(&directory)
        .to_owned()
}

fn start_at(top: &Path, path: &mut String) {
    let whole = top.join(&*path);
    if whole.exists() || !(Path::new(path).exists() || is_remote(path)) {
        *path = whole.display().to_string();
    } else if Path::new(path).exists() {
        tracing::warn!(
            "the configuration's `{path}` is found only from this working directory; write it from {}",
            top.display()
        );
    }
}

fn is_remote(path: &str) -> bool {
    Remote::parse(path).is_some() && !Path::new(path).exists()
}

/// The rules in force, without those in other repositories.
pub(crate) fn rules(config: &Config) -> anyhow::Result<RuleSet> {
    let (remote, local): (Vec<String>, Vec<String>) = config
        .rules
        .iter()
        .cloned()
        .partition(|path| is_remote(path));
    for path in &remote {
        tracing::warn!(
            "{path}: only the action loads rules from another repository, so what they explain counts as real here"
        );
    }
    let files = File::read_all(&local, File::RULES)?;
    let mut disable = config.disable.clone();
    if !remote.is_empty() {
        // An id that is unknown here may be that of a rule in one of those files.
        let all = RuleSet::new(&files, &[])?;
        disable.retain(|glob| all.ids().any(|id| glob.matches(id)));
    }
    Ok(RuleSet::new(&files, &disable)?)
}
