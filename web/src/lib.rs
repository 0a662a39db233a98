//! The library, as the playground's workers call it: a request in JSON, and a reply in JSON.
//!
//! `page/engine/protocol.ts` declares the same requests and replies for the page.

#![cfg(target_family = "wasm")]

mod board;
mod bridge;
mod check;
mod draft;
mod hints;
mod problem;
mod request;
mod rescue;
mod solving;
mod summary;
mod table;
mod words;
mod work;
