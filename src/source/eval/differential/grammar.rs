//! Draws texts from `grammar.txt`, which describes its own format.

use foldhash::HashMap;

/// From this depth on, each rule takes its way out.
const MAX_DEPTH: usize = 5;

pub(super) struct Grammar(HashMap<String, Vec<String>>);

impl Grammar {
    pub(super) fn parse(text: &str) -> Self {
        let (mut rules, mut name) = (HashMap::<String, Vec<String>>::default(), "");
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            match line.strip_prefix("  ") {
                Some(choices) => rules
                    .entry(name.to_owned())
                    .or_default()
                    .extend(choices.split(" ¦ ").map(str::to_owned)),
                None => name = line.trim_end_matches(':'),
            }
        }
        Self(rules)
    }

    pub(super) fn draw(&self, random: &mut fastrand::Rng) -> String {
        let signs = [("⏎", "\n"), ("␍", "\r"), ("␣", " "), ("⇥", "\t"), ("∅", "")];
        let text = self.expand("case", 0, random);
        signs
            .iter()
            .fold(text, |text, (sign, meant)| text.replace(sign, meant))
    }

    fn expand(&self, name: &str, depth: usize, random: &mut fastrand::Rng) -> String {
        let choices = self.0.get(name).unwrap_or_else(|| panic!("no rule {name}"));
        let (mut rest, depth) = match choices[0].strip_prefix('↓') {
            Some(way_out) if random.usize(..MAX_DEPTH) < depth * 2 => (way_out, depth + 1),
            Some(_) => (choices[random.usize(1..choices.len())].as_str(), depth + 1),
            None => (choices[random.usize(..choices.len())].as_str(), depth),
        };
        let mut text = String::new();
        while let Some((before, reference)) = rest.split_once('«') {
            let (name, after) = reference.split_once('»').unwrap();
            text.push_str(before);
            text.push_str(&self.expand(name, depth, random));
            rest = after;
        }
        text + rest
    }
}
