//! What a value looks like: a word, a name, a pointer to a secret, or random.

/// Words that plans are full of. One that is also a secret is hidden by position only.
const COMMON: &[&str] = &[
    "admin",
    "default",
    "disabled",
    "enabled",
    "example",
    "false",
    "mysql",
    "no",
    "none",
    "null",
    "off",
    "on",
    "optional",
    "password",
    "postgres",
    "private",
    "public",
    "required",
    "root",
    "secret",
    "sensitive",
    "string",
    "test",
    "token",
    "true",
    "user",
    "value",
    "yes",
];

/// How the id of a cloud object, a public key or a template's placeholder starts.
const REFERENCES: &[&str] = &[
    "arn:",
    "alias/",
    "projects/",
    "/subscriptions/",
    "/run/",
    "/var/",
    "/etc/",
    "ssh-rsa ",
    "ssh-ed25519 ",
    "@Microsoft.KeyVault(",
    "-----BEGIN PUBLIC KEY",
    "-----BEGIN CERTIFICATE-",
    "@(",
    "${",
    "$(",
    "{{",
    "(sensitive",
];

/// A name this long is no longer a likely coincidence.
const LONG_NAME: usize = 16;

pub(super) fn is_common(text: &str) -> bool {
    COMMON.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Values that switch something on or off, or give its unit.
const SETTINGS: &[&str] = &[
    "", "0", "1", "true", "false", "yes", "no", "null", "~", "none", "on", "off", "enabled",
    "disabled", "required", "optional", "seconds", "minutes", "hours", "days",
];

/// Whether `text` is a switch or a unit, which no name makes a secret.
pub(super) fn is_setting(text: &str) -> bool {
    SETTINGS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// One of an API's fixed choices: `COGNITO_USER_POOLS`, `OAUTH2`, `SCRAM_SHA_256`.
pub(super) fn is_constant(text: &str) -> bool {
    let is_part = |part: &str| {
        let letters = part.trim_end_matches(|c: char| c.is_ascii_digit());
        let most_digits = if letters.is_empty() { 3 } else { 1 };
        let is_spoken = letters.len() <= 5 || letters.contains(['A', 'E', 'I', 'O', 'U']);
        letters.bytes().all(|b| b.is_ascii_uppercase())
            && letters.len() <= 14
            && is_spoken
            && part.len() - letters.len() <= most_digits
    };
    text.starts_with(|c: char| c.is_ascii_uppercase()) && text.split('_').all(is_part)
}

/// `orders`, `Orders` or `ORDERS`.
pub(super) fn is_word(text: &str) -> bool {
    let bytes = text.as_bytes();
    let capitalised = |(first, rest): (&u8, &[u8])| {
        first.is_ascii_alphabetic() && rest.iter().all(u8::is_ascii_lowercase)
    };
    bytes.len() <= 14
        && (bytes.iter().all(u8::is_ascii_uppercase)
            || bytes.split_first().is_some_and(capitalised))
}

/// Words and short codes, joined as in `eu-west-1a`, `db.t3.micro` or `10.0.0.0/8`.
pub(super) fn is_name(text: &str) -> bool {
    let is_code = |part: &str| part.len() <= 3 && part.bytes().all(|b| b.is_ascii_alphanumeric());
    text.split(['-', '_', '.', '/', ' '])
        .all(|part| is_word(part) || is_code(part) || is_camel_case(part))
}

fn is_camel_case(text: &str) -> bool {
    let is_syllable = |letters: &str| letters.len() >= 2 && is_word(letters);
    let mut parts = text.split(|c: char| c.is_ascii_uppercase());
    parts.next().is_some_and(is_word) && parts.all(is_syllable)
}

/// A short name, which a plan may well hold for reasons that have nothing to do with a secret.
pub(super) fn is_ordinary(text: &str) -> bool {
    text.len() < LONG_NAME && is_name(text)
}

/// Whether `text` says where a secret is kept, or is the public half of a key.
pub(super) fn is_reference(text: &str) -> bool {
    let is_variable =
        |name: &str| name.len() > 1 && name.bytes().all(|b| b.is_ascii_uppercase() || b == b'_');
    (REFERENCES.iter().any(|start| text.starts_with(start)) && !text.contains("PRIVATE KEY"))
        || text.strip_prefix('$').is_some_and(is_variable)
}

/// A URL, a file's path or a host name.
pub(super) fn is_location(text: &str) -> bool {
    let has_extension = text
        .rsplit_once('.')
        .is_some_and(|(_, end)| (2..=8).contains(&end.len()) && is_word(end));
    text.contains("://")
        || (has_extension && !text.contains(char::is_uppercase))
        || (text.contains('/') && is_name(text))
}

/// Whether `text` could be a credential, going by its form alone.
pub(super) fn is_opaque(text: &str) -> bool {
    let short_name = text.len() < 20 && is_name(text);
    text.len() >= 8
        && !text.contains(char::is_whitespace)
        && !short_name
        && !is_reference(text)
        && !is_location(text)
}

pub(super) fn has_letters_and_digits(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) && text.contains(char::is_alphabetic)
}

/// Whether `text` is like a generated password: it has digits and letters, and no word in it. Ids and
/// digests are like that too, but have one case, and are hex or have punctuation.
pub(super) fn is_generated(text: &str) -> bool {
    let bytes = text.as_bytes();
    let has = |class: fn(&u8) -> bool| bytes.iter().any(class);
    let has_both_cases = has(u8::is_ascii_uppercase) && has(u8::is_ascii_lowercase);
    let is_like_an_id = has(u8::is_ascii_punctuation) || bytes.iter().all(u8::is_ascii_hexdigit);
    bytes.len() >= 12
        && has(u8::is_ascii_digit)
        && (has_both_cases || !is_like_an_id)
        && bytes
            .split(|b| !b.is_ascii_lowercase())
            .all(|letters| letters.len() <= 6)
        && keeps_switching(bytes)
        && !is_name(text)
}

/// Whether `text` is like a generated key, in hex or base64.
pub(super) fn is_random(text: &str) -> bool {
    let bytes = text.as_bytes();
    bytes.len() >= 20
        && bytes
            .iter()
            .all(|b| b.is_ascii_alphanumeric() || b"+/=_-".contains(b))
        && bytes.iter().any(u8::is_ascii_digit)
        && keeps_switching(bytes)
}

/// Whether digits, capitals and small letters take turns, as they do in no word.
fn keeps_switching(bytes: &[u8]) -> bool {
    let class = |b: &u8| (b.is_ascii_digit(), b.is_ascii_uppercase());
    let switches = bytes
        .windows(2)
        .filter(|pair| class(&pair[0]) != class(&pair[1]));
    switches.count() * 3 >= bytes.len()
}
