//! One edit of the code's structure that lies behind many changes: a shifted list, or a module
//! under a new name. Each is found from the plan alone, for any provider.

mod list_advice;
mod modules;
mod shift;

use foldhash::HashSet;

use super::build::Builder;
use super::model::Change;
use super::risk::Refactoring;

/// The refactorings of a plan.
pub(super) fn find(builder: &Builder<'_>) -> Vec<Refactoring> {
    let shifts = shift::find(builder.plan);
    let mut found = modules::renamed(builder);
    found.extend(list_advice::of(builder, shifts));
    found.extend(modules::moved(builder));
    found
}

/// A change that a refactoring covers loses its own `renamed_to`, whose `moved` block would conflict
/// with the refactoring's.
pub(super) fn supersede_renames(found: &[Refactoring], changes: &mut [Change]) {
    let covered: HashSet<&String> = found.iter().flat_map(|found| &found.changes).collect();
    for change in changes {
        let is_covered = |address: &String| covered.contains(address);
        if is_covered(&change.address) || change.renamed_to.as_ref().is_some_and(is_covered) {
            change.renamed_to = None;
        }
    }
}

/// One name in an address, with its key if it has one. Both are offsets into the address.
#[derive(Clone, Copy)]
struct Segment {
    name_end: usize,
    end: usize,
}

/// The parts of an address between its dots. A key may hold dots and brackets of its own.
fn segments(address: &str) -> Vec<Segment> {
    let (mut found, mut key_start, mut is_quoted) = (Vec::new(), None, false);
    let mut bytes = address.bytes().chain([b'.']).enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'\\' if is_quoted => _ = bytes.next(),
            b'"' => is_quoted = !is_quoted,
            b'[' if !is_quoted => key_start = Some(offset),
            b'.' if !is_quoted => found.push(Segment {
                name_end: key_start.take().unwrap_or(offset),
                end: offset,
            }),
            _ => {}
        }
    }
    found
}

fn moved_block(from: &str, to: &str) -> String {
    format!("moved {{\n  from = {from}\n  to   = {to}\n}}\n")
}
