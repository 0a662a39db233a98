//! What a key, a click or a turn of the wheel comes to.

use gridquest::Direction;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::crossterm::event::{MouseButton, MouseEventKind};
use ratatui::layout::Position;

use crate::view::menu::keypad_digit;

/// One thing that the person did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A character. A letter is in upper case, since either case counts.
    Typed(char),
    Pressed(KeyCode),
    Shifted(KeyCode),
    Click(Position),
    /// The wheel, by this many lines down.
    Wheel(isize),
}

impl Input {
    pub fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Key(key) => Self::of_key(key),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    Some(Self::Click(Position::new(mouse.column, mouse.row)))
                }
                MouseEventKind::ScrollUp => Some(Self::Wheel(-1)),
                MouseEventKind::ScrollDown => Some(Self::Wheel(1)),
                _ => None,
            },
            _ => None,
        }
    }

    fn of_key(key: KeyEvent) -> Option<Self> {
        // Windows reports AltGr as Ctrl with Alt, and some keyboards need it for brackets.
        let [control, alt, shift] = [
            KeyModifiers::CONTROL,
            KeyModifiers::ALT,
            KeyModifiers::SHIFT,
        ]
        .map(|modifier| key.modifiers.contains(modifier));
        match key.code {
            _ if control != alt => None,
            KeyCode::Char(typed) => typed.to_uppercase().next().map(Self::Typed),
            KeyCode::BackTab => Some(Self::Pressed(key.code)),
            code if shift => Some(Self::Shifted(code)),
            code => Some(Self::Pressed(code)),
        }
    }

    /// No letter is a direction: they are the quest's.
    pub fn direction(self) -> Option<Direction> {
        use {Direction::*, Input::*, KeyCode::*};
        Some(match self {
            Pressed(Up) => North,
            Pressed(Right) => East,
            Pressed(Down) => South,
            Pressed(Left) => West,
            Typed(']') | Shifted(Up) | Pressed(PageUp) => NorthEast,
            Typed('\'') | Shifted(Right) | Pressed(PageDown) => SouthEast,
            Typed(';') | Shifted(Down) | Pressed(End) => SouthWest,
            Typed('[') | Shifted(Left) | Pressed(Home) => NorthWest,
            Typed(digit) => {
                let digit = digit.to_digit(10)? as i32;
                return (Direction::ALL.into_iter()).find(|&way| keypad_digit(way) == digit);
            }
            _ => return None,
        })
    }

    pub fn is_wait(self) -> bool {
        matches!(
            self,
            Self::Typed('.' | '5' | ' ') | Self::Pressed(KeyCode::KeypadBegin)
        )
    }

    /// The selection that this makes of `selected`, in a list of `count` that wraps round.
    pub fn select(self, selected: usize, count: usize) -> Option<usize> {
        use KeyCode::*;
        let step = match self {
            Self::Pressed(Up | Left | BackTab) => -1,
            Self::Pressed(Down | Right | Tab) => 1,
            Self::Wheel(lines) => lines,
            _ => return None,
        };
        let next = (selected as isize + step).checked_rem_euclid(count as isize)?;
        Some(next as usize)
    }

    /// The place in a list that a digit names, from 0.
    pub fn place(self) -> Option<usize> {
        let Self::Typed(digit) = self else {
            return None;
        };
        (digit.to_digit(10)? as usize).checked_sub(1)
    }
}
