//! The library, as the playground's workers call it: a call in JSON, and a reply in JSON.
//!
//! `page/engine/protocol.ts` declares the same calls and replies for the page.

#![cfg(target_family = "wasm")]

mod board;
mod bridge;
mod check;
mod draft;
mod hints;
mod messages;
mod problem;
mod rescue;
mod solving;
mod summary;
mod table;
mod words;
mod work;
mod worker;
