//! The library, as the playground calls it.
