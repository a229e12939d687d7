//! Which changes a team wants blocked.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use crate::report::{Action, Change, Standing, Verdict};
use crate::rules::Glob;
use crate::yaml::{self, OneOrMany, one_or_many, unknown_name};

/// The `block-on` words that are in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BlockOn {
    replace: bool,
    delete: bool,
    noisy_replace: bool,
}

impl BlockOn {
    const WORDS: [&str; 4] = ["replace", "delete", "noisy-replace", "none"];
    const ALL: Self = Self {
        replace: true,
        delete: true,
        noisy_replace: true,
    };
    const NONE: Self = Self {
        replace: false,
        delete: false,
        noisy_replace: false,
    };
}

/// Words between commas or white space, also in the brackets of a list. Only the word `none` turns
/// the gate off, so that a slip cannot.
impl FromStr for BlockOn {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_separator = |c: char| c.is_whitespace() || ",[]\"'".contains(c);
        let words: Vec<&str> = text
            .split(is_separator)
            .filter(|word| !word.is_empty())
            .collect();
        if words.is_empty() {
            return Err("`block-on` is empty; write `none` to block on nothing".to_owned());
        }
        words.iter().try_fold(Self::NONE, |on, &word| match word {
            "replace" => Ok(Self {
                replace: true,
                ..on
            }),
            "delete" => Ok(Self { delete: true, ..on }),
            "noisy-replace" => Ok(Self {
                noisy_replace: true,
                ..on
            }),
            "none" if words.len() == 1 => Ok(on),
            "none" => Err("`none` cannot stand beside other `block-on` words".to_owned()),
            _ => Err(unknown_name("`block-on` word", word, Self::WORDS)),
        })
    }
}

impl<'de> Deserialize<'de> for BlockOn {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        one_or_many::<_, String>(deserializer)?
            .join(",")
            .parse()
            .map_err(serde::de::Error::custom)
    }
}

impl JsonSchema for BlockOn {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "BlockOn".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let word = Self::WORDS.join("|");
        let words = schemars::json_schema!({
            "anyOf": [
                { "enum": Self::WORDS },
                { "type": "string", "pattern": format!("^({word})([, ]+({word}))+$") },
            ],
        });
        schemars::json_schema!({
            "anyOf": [words, { "type": "array", "items": words, "minItems": 1 }],
        })
    }
}

/// An `allow` or `protect` entry. Each key that it has must match.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "SelectorKeys")]
pub(crate) struct Selector(SelectorKeys);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SelectorKeys {
    /// Names of roots, in which `*` stands for any text.
    #[serde(default, deserialize_with = "at_least_one")]
    #[schemars(with = "OneOrMany<String>")]
    root: Vec<Glob>,
    /// Addresses, in which `*` stands for any text. A resource takes in its instances, and a module
    /// all that is in it.
    #[serde(default, deserialize_with = "at_least_one")]
    #[schemars(with = "OneOrMany<String>")]
    address: Vec<Glob>,
    /// Resource types, in which `*` stands for any text.
    #[serde(default, deserialize_with = "at_least_one", rename = "type")]
    #[schemars(with = "OneOrMany<String>")]
    resource_type: Vec<Glob>,
    /// By default `replace` and `delete`.
    #[serde(default, deserialize_with = "at_least_one")]
    #[schemars(schema_with = "actions_schema")]
    action: Vec<String>,
}

fn action_words() -> [&'static str; 8] {
    use Action::{Create, CreateAndForget, Delete, Forget, Import, Move, Replace, Update};
    [
        Replace,
        Delete,
        Update,
        Create,
        Forget,
        CreateAndForget,
        Import,
        Move,
    ]
    .map(Action::word)
}

fn actions_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    let word = schemars::json_schema!({ "enum": action_words() });
    schemars::json_schema!({ "anyOf": [word, { "type": "array", "items": word }] })
}

/// A key left blank would otherwise widen its entry to everything.
fn at_least_one<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    let values = one_or_many(deserializer)?;
    if values.is_empty() {
        Err(serde::de::Error::custom("this key needs a value"))
    } else {
        Ok(values)
    }
}

impl TryFrom<SelectorKeys> for Selector {
    type Error = String;

    fn try_from(mut keys: SelectorKeys) -> Result<Self, String> {
        let words = action_words();
        if let Some(action) = keys
            .action
            .iter()
            .find(|action| !words.contains(&action.as_str()))
        {
            return Err(unknown_name("action", action, words));
        }
        if keys.action.is_empty() {
            if keys.root.is_empty() && keys.address.is_empty() && keys.resource_type.is_empty() {
                return Err("an entry needs `root`, `address`, `type` or `action`".to_owned());
            }
            keys.action = [Action::Replace, Action::Delete]
                .map(|action| action.word().to_owned())
                .into();
        }
        Ok(Self(keys))
    }
}

impl Selector {
    pub(super) fn any(selectors: &[Self], root: &str, change: &Change) -> bool {
        let fits = |globs: &[Glob], text: &str| globs.is_empty() || Glob::any(globs, text);
        selectors.iter().any(|Self(keys)| {
            keys.action
                .iter()
                .any(|action| action == change.action.word())
                && fits(&keys.root, root)
                && fits(&keys.resource_type, &change.resource_type)
                && (fits(&keys.address, &change.address)
                    || holders(&change.address).any(|holder| fits(&keys.address, holder)))
        })
    }
}

/// As in `-target`, an address takes in its instances, and a module all that is in it.
fn holders(address: &str) -> impl Iterator<Item = &str> {
    let (mut in_key, mut escaped) = (false, false);
    address.char_indices().filter_map(move |(index, c)| {
        let is_boundary = !in_key && matches!(c, '.' | '[');
        in_key ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        is_boundary.then(|| &address[..index])
    })
}

/// A set of `allow` entries that ships with plansift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Preset {
    /// Allows the replacement of types that are immutable by design, such as task definitions.
    Routine,
}

impl Preset {
    pub(super) const ALL: [Self; 1] = [Self::Routine];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Routine => "routine",
        }
    }

    pub(super) fn selectors(self) -> Vec<Selector> {
        match self {
            Self::Routine => bundled(include_bytes!("../../presets/routine.yml")),
        }
    }
}

fn bundled<T: serde::de::DeserializeOwned + Default>(bytes: &[u8]) -> T {
    yaml::parse(bytes, "presets").expect("the tests read every bundled preset")
}

/// The gate's settings.
#[derive(Clone, Debug)]
pub(crate) struct Policy {
    block_on: BlockOn,
    disposable: Vec<Glob>,
    allow: Vec<Selector>,
    protect: Vec<Selector>,
}

impl Default for Policy {
    fn default() -> Self {
        Self::new(None, &[], &[], &[], &[])
    }
}

impl Policy {
    pub(crate) fn new(
        block_on: Option<BlockOn>,
        disposable: &[Glob],
        presets: &[Preset],
        allow: &[Selector],
        protect: &[Selector],
    ) -> Self {
        let presets = presets.iter().flat_map(|preset| preset.selectors());
        Self {
            block_on: block_on.unwrap_or(BlockOn::ALL),
            disposable: [
                bundled(include_bytes!("../../presets/disposable.yml")),
                disposable.to_vec(),
            ]
            .concat(),
            allow: allow.iter().cloned().chain(presets).collect(),
            protect: protect.to_vec(),
        }
    }

    /// Whether a change blocks, and why where the default gate would say otherwise.
    pub(super) fn rule_on(&self, root: &str, change: &Change) -> (bool, Option<Standing>) {
        let is_disposable = || Glob::any(&self.disposable, &change.resource_type);
        let blocks = match (change.action, change.verdict) {
            (Action::Unknown, _) => return (true, None),
            (Action::Replace, Verdict::Real) => Some(self.block_on.replace),
            (Action::Replace, Verdict::Noise) => {
                (!is_disposable()).then_some(self.block_on.noisy_replace)
            }
            (Action::Delete, _) => Some(self.block_on.delete),
            (_, Verdict::Noise) => return (false, None),
            (_, Verdict::Real) => None,
        };
        match blocks {
            _ if Selector::any(&self.protect, root, change) => (true, Some(Standing::Protected)),
            Some(true) if !Selector::any(&self.allow, root, change) => (true, None),
            Some(_) => (false, Some(Standing::Allowed)),
            None => (false, None),
        }
    }
}
