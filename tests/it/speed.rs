//! What the fast paths must leave unchanged.
