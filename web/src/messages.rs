//! What a worker sends to the page.

use serde::Serialize;

use crate::problem::Problem;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// The script copies these bytes before it returns.
    safe fn post(start: *const u8, length: usize);
}

/// What the page is told. A call has any amount of news, and then one of the others.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Message<T> {
    News(T),
    Reply(T),
    Problem(Problem),
    Panic(String),
}

pub fn send(message: &Message<impl Serialize>) {
    let json = serde_json::to_vec(message).expect("every key in a message is a string");
    post(json.as_ptr(), json.len());
}

/// Tells the page how the call in hand is coming on.
pub fn tell(news: impl Serialize) {
    send(&Message::News(news));
}

/// Ends the call in hand.
pub fn reply(reply: impl Serialize) {
    send(&Message::Reply(reply));
}
