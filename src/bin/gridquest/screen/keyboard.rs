//! The keys, clicks and changes of size that come from the terminal.

use std::io;

use ratatui::crossterm::event::Event;

/// Tells `hear` of each event, for as long as the terminal can be read.
#[cfg(not(unix))]
pub fn listen(hear: impl Fn(Event)) -> io::Error {
    loop {
        match ratatui::crossterm::event::read() {
            Ok(event) => hear(event),
            Err(error) => return error,
        }
    }
}

/// Tells `hear` of each event, for as long as the terminal can be read.
///
/// crossterm's own reader would drop the middle key of the keypad, whose codes it does not know.
#[cfg(unix)]
pub fn listen(hear: impl Fn(Event) + Sync) -> io::Error {
    use ratatui::crossterm::terminal::size;
    use signal_hook::{consts::SIGWINCH, iterator::Signals};

    let mut resizes = match Signals::new([SIGWINCH]) {
        Ok(signals) => signals,
        Err(error) => return error,
    };
    let watch = resizes.handle();
    std::thread::scope(|scope| {
        let sizes = resizes.forever().filter_map(|_| size().ok());
        scope.spawn(|| sizes.for_each(|(cols, rows)| hear(Event::Resize(cols, rows))));
        let Err(error) = read_keys(&hear);
        watch.close();
        error
    })
}

#[cfg(unix)]
fn read_keys(hear: impl Fn(Event)) -> io::Result<std::convert::Infallible> {
    use ratatui::crossterm::event::KeyCode;
    use std::io::Read;

    const ESC: u8 = 0x1B;
    /// Keypad 5 without Num Lock: in xterm and its kin, on Linux's console, and in rxvt.
    const KEYPAD_BEGIN: [&[u8]; 4] = [b"\x1b[E", b"\x1bOE", b"\x1b[G", b"\x1bOu"];

    let (mut chunk, mut code) = ([0; 4096], Vec::new());
    loop {
        let bytes = match io::stdin().read(&mut chunk) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            length => &chunk[..length?],
        };
        for (index, &byte) in bytes.iter().enumerate() {
            code.push(byte);
            // The Esc key comes alone. With more behind it, the same byte starts a longer code.
            if code == [ESC] && bytes.get(index + 1).is_some_and(|&next| next != ESC) {
                continue;
            }
            let event = match terminput::Event::parse_from(&code) {
                _ if KEYPAD_BEGIN.contains(&&code[..]) => {
                    Some(Event::Key(KeyCode::KeypadBegin.into()))
                }
                Ok(None) => continue,
                Ok(Some(event)) => terminput_crossterm::to_crossterm(event).ok(),
                Err(_) => None,
            };
            code.clear();
            event.into_iter().for_each(&hear);
        }
    }
}
