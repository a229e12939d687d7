//! Memories as JSON, with one line for each difference so that a commit of them reads well.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::Memory;

const FORMAT_VERSION: u64 = 1;

/// What came back after the last apply of each root, as `plansift remember` prints it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "plansift memory")]
pub(crate) struct MemoryFile {
    /// The version of this format.
    #[schemars(range(min = 1, max = FORMAT_VERSION))]
    plansift_memory: u64,
    roots: Vec<Memory>,
}

/// Why a file is no memory. It never quotes the file, which may be a plan given by mistake.
#[derive(Debug, thiserror::Error)]
pub(crate) enum MemoryError {
    #[error("it is empty")]
    Empty,
    #[error("it has format version {0}, which this plansift does not know")]
    Version(u64),
    #[error("it is damaged or no memory, at line {line}, column {column}")]
    Damaged { line: usize, column: usize },
}

pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Memory>, MemoryError> {
    #[derive(Deserialize)]
    struct Versioned {
        plansift_memory: u64,
    }
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    let error = match serde_json::from_str::<MemoryFile>(&text) {
        Ok(file) if file.plansift_memory == FORMAT_VERSION => return Ok(file.roots),
        Ok(file) => return Err(MemoryError::Version(file.plansift_memory)),
        Err(error) => error,
    };
    Err(match serde_json::from_str::<Versioned>(&text) {
        Ok(file) if file.plansift_memory != FORMAT_VERSION => {
            MemoryError::Version(file.plansift_memory)
        }
        _ if text.trim().is_empty() => MemoryError::Empty,
        _ => MemoryError::Damaged {
            line: error.line(),
            column: error.column(),
        },
    })
}

pub(super) fn timestamp<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Timestamp, D::Error> {
    String::deserialize(deserializer)?
        .parse()
        .map_err(de::Error::custom)
}

pub(crate) fn write(memories: &[Memory]) -> String {
    let roots = list(memories.iter().map(root), "  ");
    format!("{{\n  \"plansift_memory\": {FORMAT_VERSION},\n  \"roots\": {roots}\n}}\n")
}

fn root(memory: &Memory) -> String {
    const INDENT: &str = "      ";
    let members = [
        ("name", Some(line(&memory.name))),
        (
            "applied_planned_at",
            Some(line(&memory.applied_planned_at.to_string())),
        ),
        (
            "after_planned_at",
            Some(line(&memory.after_planned_at.to_string())),
        ),
        ("key_id", memory.key_id.as_ref().map(line)),
        (
            "differences",
            Some(list(memory.differences.iter().map(line), INDENT)),
        ),
        ("fights", Some(list(memory.fights.iter().map(line), INDENT))),
    ];
    let members = members
        .into_iter()
        .filter_map(|(key, value)| Some(format!("{INDENT}\"{key}\": {}", value?)));
    format!("{{\n{}\n    }}", members.collect::<Vec<_>>().join(",\n"))
}

/// A memory may be printed in a job's log, where `##[` would start a command.
fn line(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("a memory holds only JSON values");
    text.replace("##[", "#\\u0023[")
}

fn list(items: impl Iterator<Item = String>, indent: &str) -> String {
    let lines: Vec<String> = items.map(|item| format!("{indent}  {item}")).collect();
    if lines.is_empty() {
        "[]".to_owned()
    } else {
        format!("[\n{}\n{indent}]", lines.join(",\n"))
    }
}
