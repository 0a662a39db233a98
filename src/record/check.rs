//! The check value of a state: FNV-1a, 64 bits wide, of its JSON as a record has it.

use std::hash::Hasher;

use fnv::FnvHasher;

use crate::game::{Hex, Snapshot};

pub(super) fn of(state: &Snapshot) -> Hex {
    Hex(fnv1a(super::format::json(state).as_bytes()))
}

fn fnv1a(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_is_fnv1a() {
        assert_eq!(fnv1a(b"a"), 0xAF63_DC4C_8601_EC8C);
        assert_eq!(fnv1a(b"foobar"), 0x8594_4171_F739_67E8);
    }
}
