//! Resource addresses.

use compact_str::CompactString;
use serde::Deserialize;

/// The kind of block that declares an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    #[default]
    Managed,
    Data,
    Ephemeral,
    #[serde(other)]
    Other,
}

/// The key of one instance of a resource or module.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum InstanceKey {
    Count(usize),
    Each(CompactString),
}

/// One resource instance. A deposed object shares the address of the current one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Address {
    /// The whole address as Terraform prints it.
    pub(crate) text: String,
    /// The module instance, such as `module.site["a"]`; empty in the root module.
    pub(crate) module: String,
    pub(crate) mode: Mode,
    pub(crate) resource_type: CompactString,
    pub(crate) name: CompactString,
    pub(crate) key: Option<InstanceKey>,
}

/// One module call on the way to a resource.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ModuleStep {
    pub(crate) name: CompactString,
    pub(crate) key: Option<InstanceKey>,
}

/// The calls in a module address, or `None` when it is malformed.
pub(crate) fn module_steps(mut address: &str) -> Option<Vec<ModuleStep>> {
    let mut steps = Vec::new();
    while !address.is_empty() {
        let call = address.strip_prefix("module.")?;
        let end = call.bytes().position(|byte| matches!(byte, b'.' | b'['));
        let (name, mut rest) = call.split_at(end.unwrap_or(call.len()));
        let mut key = None;
        if let Some(bracketed) = rest.strip_prefix('[') {
            let (parsed, after) = instance_key(bracketed)?;
            (key, rest) = (Some(parsed), after.strip_prefix(']')?);
        }
        steps.push(ModuleStep {
            name: name.into(),
            key,
        });
        address = if rest.is_empty() {
            rest
        } else {
            rest.strip_prefix('.')?
        };
    }
    Some(steps)
}

/// The key at the start of `text`, and what follows it.
fn instance_key(text: &str) -> Option<(InstanceKey, &str)> {
    if !text.starts_with('"') {
        let (digits, rest) = text.split_at(text.find(']')?);
        return Some((InstanceKey::Count(digits.parse().ok()?), rest));
    }
    let is_special = |byte: u8| matches!(byte, b'"' | b'\\' | b'{') || byte.is_ascii_control();
    let (plain, rest) = text[1..].split_at(text[1..].bytes().position(is_special)?);
    if let Some(rest) = rest.strip_prefix('"') {
        return Some((InstanceKey::Each(plain.into()), rest));
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    // Terraform escapes a key as JSON does, and also doubles the sign that would open a template.
    let key = strings
        .next()?
        .ok()?
        .replace("$${", "${")
        .replace("%%{", "%{");
    Some((
        InstanceKey::Each(key.into()),
        &text[strings.byte_offset()..],
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_may_hold_dots_brackets_and_quotes() {
        let steps = module_steps(r#"module.a["x.y\"].module.z$${"].module.b[3].module.c"#).unwrap();
        let parts: Vec<_> = steps
            .iter()
            .map(|s| (s.name.as_str(), s.key.clone()))
            .collect();
        let each = InstanceKey::Each("x.y\"].module.z${".into());
        assert_eq!(
            parts,
            [
                ("a", Some(each)),
                ("b", Some(InstanceKey::Count(3))),
                ("c", None)
            ]
        );
    }

    #[test]
    fn a_malformed_address_has_no_steps() {
        assert_eq!(module_steps(""), Some(vec![]));
        for address in [
            "a.b",
            "module.a[",
            "module.a[x]",
            "module.a[\"x]",
            "module.a[0]b",
        ] {
            assert_eq!(module_steps(address), None, "{address}");
        }
    }
}
