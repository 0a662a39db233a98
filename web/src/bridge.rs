//! Takes calls from the worker's script. These two functions and the `post` of `messages` are the
//! whole interface, so the build needs no generator of bindings.

use std::cell::RefCell;

use crate::messages::{Message, send};
use crate::problem::Problem;
use crate::worker::Worker;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static WORKER: RefCell<Worker> = RefCell::default();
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
