//! Finds `/plansift approve FINGERPRINT` in a comment.

const NAME: &str = "/plansift";
/// HTML that hides or quotes the lines inside it.
const ENCLOSURES: [(&str, &str); 4] = [
    ("<!--", "-->"),
    ("<blockquote", "</blockquote>"),
    ("<pre", "</pre>"),
    ("<code", "</code>"),
];

/// What a comment asks of us.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// One fingerprint for each line that approves.
    Approve(Vec<String>),
    /// The line is there, but in a quote, in code or in a sentence.
    Quoted,
    /// A line starts with our name and goes on in some other way.
    Unknown,
}

impl Command {
    /// `None` for a comment that is not meant for us.
    pub(crate) fn parse(body: &str) -> Option<Self> {
        parse(body)
    }
}

fn parse(body: &str) -> Option<Command> {
    let mut fingerprints = Vec::new();
    let mut nearest = None;
    let mut blocks = Blocks::default();
    for line in body.lines() {
        let is_plain = blocks.is_plain(line);
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            [NAME, "approve", fingerprint] if is_plain && is_hex(fingerprint) => {
                fingerprints.push(fingerprint.to_ascii_lowercase());
            }
            _ if words.windows(3).any(mentions_approval) => nearest = Some(Command::Quoted),
            [NAME, ..] if is_plain => nearest = nearest.or(Some(Command::Unknown)),
            _ => {}
        }
    }
    if fingerprints.is_empty() {
        nearest
    } else {
        Some(Command::Approve(fingerprints))
    }
}

fn is_hex(word: &str) -> bool {
    (1..=64).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn mentions_approval(words: &[&str]) -> bool {
    let [name, "approve", rest] = words else {
        return false;
    };
    name.ends_with(NAME) && rest.bytes().take_while(u8::is_ascii_hexdigit).count() >= 8
}

/// The code fence or HTML that the current line stands in.
#[derive(Default)]
struct Blocks {
    fence: Option<(char, usize)>,
    /// How deep inside each of [`ENCLOSURES`].
    depths: [usize; ENCLOSURES.len()],
}

impl Blocks {
    /// Takes in the next line, and says whether it shows as the commenter's own words.
    fn is_plain(&mut self, line: &str) -> bool {
        let text = line.trim();
        let run = |mark: char| text.chars().take_while(|&c| c == mark).count();
        if let Some((mark, length)) = self.fence {
            if run(mark) >= length && run(mark) == text.len() {
                self.fence = None;
            }
            return false;
        }
        let opens = |&(mark, length): &(char, usize)| {
            length >= 3 && (mark == '~' || !text[length..].contains('`'))
        };
        self.fence = ['`', '~']
            .into_iter()
            .map(|mark| (mark, run(mark)))
            .find(opens);
        let lowered = text.to_ascii_lowercase();
        for (depth, (open, close)) in self.depths.iter_mut().zip(ENCLOSURES) {
            *depth = (*depth + lowered.matches(open).count())
                .saturating_sub(lowered.matches(close).count());
        }
        let is_indented =
            line.starts_with("    ") || line.trim_start_matches(' ').starts_with('\t');
        self.fence.is_none() && !is_indented && self.depths.iter().all(|&depth| depth == 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: &str = "/plansift approve 9f2c41d07a3e5b18";

    #[test]
    fn a_line_of_its_own_approves() {
        for body in [
            "LINE",
            "Checked the snapshot.\r\n\r\n  LINE  \r\nThanks",
            "> LINE\n\nLINE",
            "```\nplan\n```\nLINE",
            "<!-- note -->\nLINE",
            "/plansift\u{a0}approve 9F2C41D07A3E5B18",
        ] {
            let approval = Command::Approve(vec!["9f2c41d07a3e5b18".to_owned()]);
            assert_eq!(parse(&body.replace("LINE", LINE)), Some(approval), "{body}");
        }
    }

    #[test]
    fn a_line_that_is_shown_rather_than_said_does_not() {
        for body in [
            "> LINE",
            "`LINE`",
            "Do not comment LINE yet",
            "LINE?",
            "LINE if the backup is done",
            "- LINE",
            "    LINE",
            "\tLINE",
            "```\nLINE\n```",
            "~~~text\nLINE",
            "````\n```\nLINE\n````",
            "<!--\nLINE\n-->",
            "<BLOCKQUOTE>\n<blockquote>\n</blockquote>\n\nLINE\n</BLOCKQUOTE>",
            "<pre>\nLINE\n</pre>",
        ] {
            assert_eq!(
                parse(&body.replace("LINE", LINE)),
                Some(Command::Quoted),
                "{body}"
            );
        }
    }

    #[test]
    fn talk_is_no_command_and_a_slip_is_noticed() {
        assert_eq!(parse("Does /plansift approve need write access?"), None);
        assert_eq!(parse("/plansift approve"), Some(Command::Unknown));
        assert_eq!(
            parse("/plansift aprove 9f2c41d07a3e5b18"),
            Some(Command::Unknown)
        );
    }
}
