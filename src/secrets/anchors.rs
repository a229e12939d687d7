//! Finds the places in a text where a secret may be, in one pass however many secrets there are.

use foldhash::HashMap;

/// The most bytes of an anchor, which so fits one integer.
pub(super) const LONGEST: usize = 8;

/// Short pieces of secrets in lower case, each with the items that it stands for.
pub(super) struct Anchors<T> {
    items: HashMap<u64, Vec<T>>,
    /// The lengths that anchors have.
    lengths: Vec<usize>,
    /// By [`Self::slot`], whether an anchor may be there. It spares most places of a text the map.
    filter: Vec<bool>,
    /// By [`end_slot`], whether an anchor may end there. One look spares most places the filter too.
    ends: Vec<bool>,
}

/// How many of an anchor's last bytes [`Anchors::ends`] goes by.
const END: usize = 3;
const END_SLOTS: usize = 1 << 15;

/// Five bits of each of a window's last three bytes, which is all that tells letters apart.
fn end_slot(window: u64) -> usize {
    ((window & 0x1f) | ((window >> 3) & 0x3e0) | ((window >> 6) & 0x7c00)) as usize
}

impl<T> Default for Anchors<T> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

fn shifted(window: u64, byte: u8) -> u64 {
    window << 8 | u64::from(byte.to_ascii_lowercase())
}

fn packed(piece: &[u8]) -> u64 {
    piece.iter().copied().fold(0, shifted)
}

impl<T> Anchors<T> {
    pub(super) fn with_capacity(items: usize) -> Self {
        Self {
            items: HashMap::default(),
            lengths: Vec::new(),
            filter: vec![false; (items * 64).next_power_of_two()],
            ends: Vec::new(),
        }
    }

    fn slot(&self, anchor: u64) -> usize {
        (anchor.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 36) as usize & (self.filter.len() - 1)
    }

    /// Adds an item under one of `pieces`, which come with their offsets. Secrets of one kind share
    /// much, so it takes the first piece that no other item has, or else the one that fewest have.
    pub(super) fn insert<'p>(
        &mut self,
        pieces: impl Iterator<Item = (usize, &'p [u8])>,
        item: impl FnOnce(usize) -> T,
    ) {
        let mut best = None;
        for (offset, piece) in pieces {
            let uses = self.items.get(&packed(piece)).map_or(0, Vec::len);
            if best.is_none_or(|(fewest, _, _)| uses < fewest) {
                best = Some((uses, offset, piece));
            }
            if uses == 0 {
                break;
            }
        }
        let Some((_, offset, piece)) = best else {
            return;
        };
        let slot = self.slot(packed(piece));
        self.filter[slot] = true;
        self.ends.resize(END_SLOTS, false);
        // Any bytes may stand before an anchor that is shorter than the end.
        let step = 1 << (5 * piece.len().min(END));
        let first = end_slot(packed(piece));
        (first..END_SLOTS)
            .step_by(step)
            .for_each(|slot| self.ends[slot] = true);
        let items = self.items.entry(packed(piece));
        items
            .or_insert_with(|| Vec::with_capacity(1))
            .push(item(offset));
        if !self.lengths.contains(&piece.len()) {
            self.lengths.push(piece.len());
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Calls `visit` with each item whose anchor is among `bytes`, and the position of its first byte.
    pub(super) fn find<E>(
        &self,
        bytes: impl Iterator<Item = (usize, u8)>,
        mut visit: impl FnMut(&T, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.is_empty() {
            return Ok(());
        }
        let (mut window, mut positions) = (0, [0; LONGEST]);
        for (index, (position, byte)) in bytes.enumerate() {
            window = shifted(window, byte);
            positions[index % LONGEST] = position;
            if !self.ends[end_slot(window)] {
                continue;
            }
            for &length in self.lengths.iter().filter(|&&length| length <= index + 1) {
                let anchor = window & (u64::MAX >> (8 * (LONGEST - length)));
                if self.filter[self.slot(anchor)] {
                    for item in self.items.get(&anchor).into_iter().flatten() {
                        visit(item, positions[(index + 1 - length) % LONGEST])?;
                    }
                }
            }
        }
        Ok(())
    }
}
