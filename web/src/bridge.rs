//! Passes bytes to and from the worker's script. These three functions are the whole interface, so
//! the build needs no generator of bindings.

use std::cell::RefCell;

use serde::Serialize;

use crate::problem::Problem;
use crate::worker::Worker;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static WORKER: RefCell<Worker> = RefCell::default();
}

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// The script copies these bytes before it returns.
    safe fn post(start: *const u8, length: usize);
}

/// What the page is told. A call has any amount of news, and then one of the others.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Message<T> {
    News(T),
    Reply(T),
    Problem(Problem),
    Panic(String),
}

fn send(message: &Message<impl Serialize>) {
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

/// Where the script is to write a call of this many bytes.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        *inbox = vec![0; length];
        inbox.as_mut_ptr()
    })
}

/// Answers the call in the inbox: so many bytes of JSON, and then any file that goes with it.
#[unsafe(no_mangle)]
extern "C" fn answer(json_length: usize) {
    std::panic::set_hook(Box::new(|panic| {
        send(&Message::<()>::Panic(panic.to_string()));
    }));
    let inbox = INBOX.take();
    let (json, file) = inbox.split_at(json_length);
    let answered = serde_json::from_slice(json)
        .map_err(Problem::from)
        .and_then(|call| WORKER.with_borrow_mut(|worker| worker.answer(call, file)));
    if let Err(problem) = answered {
        send(&Message::<()>::Problem(problem));
    }
}
