//! Reads the YAML that users write, with errors that name the file, the line and the nearest
//! valid name.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{
    self, Deserialize, DeserializeOwned, Deserializer, IntoDeserializer, SeqAccess, Visitor,
};
use serde_saphyr::{Error, UserMessageFormatter};

/// A mistake in a configuration or rule file.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {problem}")]
pub(crate) struct YamlError {
    place: String,
    problem: String,
}

impl YamlError {
    pub(crate) fn new(file: &str, line: Option<u64>, problem: String) -> Self {
        Self {
            place: line.map_or_else(|| file.to_owned(), |line| format!("{file}:{line}")),
            problem,
        }
    }
}

/// A file with nothing but comments gives the default.
pub(crate) fn parse<T: DeserializeOwned + Default>(
    bytes: &[u8],
    file: &str,
) -> Result<T, YamlError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        return Err(YamlError::new(
            file,
            None,
            "this is not UTF-8; save it again as UTF-8".to_owned(),
        ));
    }
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
    let parsed: Option<T> =
        serde_saphyr::from_str_with_options(&text, options).map_err(|error| {
            let problem = match error.original_error() {
                Error::SerdeUnknownField {
                    field, expected, ..
                } => unknown_name("key", field, expected.iter().copied()),
                Error::SerdeUnknownVariant {
                    variant, expected, ..
                } => unknown_name("word", variant, expected.iter().copied()),
                other => other.render_with_formatter(&UserMessageFormatter),
            };
            YamlError::new(
                file,
                error.location().map(|location| location.line()),
                problem,
            )
        })?;
    Ok(parsed.unwrap_or_default())
}

/// Says that `name` is none of `valid`, and which of them is nearest.
pub(crate) fn unknown_name<'a>(
    kind: &str,
    name: &str,
    valid: impl IntoIterator<Item = &'a str>,
) -> String {
    let name: String = name.chars().take(100).collect();
    let likeness = |other: &&str| {
        strsim::normalized_damerau_levenshtein(&name, other) + strsim::jaro_winkler(&name, other)
    };
    match valid
        .into_iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    {
        Some(nearest) => format!("unknown {kind} `{name}`; did you mean `{nearest}`?"),
        None => format!("unknown {kind} `{name}`"),
    }
}

/// The schema of a key that [`one_or_many`] reads: `#[schemars(with = "OneOrMany<String>")]`.
#[derive(schemars::JsonSchema)]
#[schemars(untagged, inline, description = "")]
#[expect(dead_code, reason = "only its schema is used")]
pub(crate) enum OneOrMany<T> {
    One(T),
    Many(Vec<T>),
    Blank,
}

/// Takes a single string where a list of them may stand.
pub(crate) fn one_or_many<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    struct OneOrMany<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for OneOrMany<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a string or a list of strings")
        }

        fn visit_unit<E: de::Error>(self) -> Result<Vec<T>, E> {
            Ok(Vec::new())
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
            Ok(vec![T::deserialize(text.into_deserializer())?])
        }

        fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(items))
        }
    }

    deserializer.deserialize_any(OneOrMany(PhantomData))
}
