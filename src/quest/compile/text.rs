//! A quest's own words: headings, names, glyphs, keys and messages.

use unicode_width::UnicodeWidthChar;

use super::Compiler;
use super::expression::Term;
use super::value::Value;
use super::words::Words;
use crate::quest::diagnostic::{Checked, Origin};
use crate::quest::document::{Entry, Node, check_length};
use crate::quest::model::{Message, Number, Phrase};
use crate::quest::syntax::Form;
use crate::quest::{limits, syntax, tidy};

/// Whether this only says how the character before it is drawn, as emoji keyboards add unseen.
pub(in crate::quest) fn is_style_mark(character: char) -> bool {
    matches!(character, '\u{FE0E}' | '\u{FE0F}')
}

impl Compiler<'_> {
    pub fn headings(&mut self) {
        self.rules.title = self.line_or(self.file, "title", "");
        let title = self.file.get("title").filter(|title| !title.is_broken());
        if let Some(title) = title.filter(|_| self.rules.title.is_empty()) {
            self.complain(&title.origin, "the title cannot be empty");
        }
        self.rules.about = self.line_or(self.file, "about", "");
        self.rules.story = tidy(self.file.text_of("story").unwrap_or_default());
        self.rules.farewell = tidy(self.file.text_of("farewell").unwrap_or_default());
    }

    /// Text that is shown on one line.
    pub fn line(&self, node: &Node) -> Checked<String> {
        Ok(tidy(node.text()?).replace('\n', " "))
    }

    pub fn line_or(&self, table: &Node, key: &str, default: &str) -> String {
        let line = table.get(key).and_then(|node| self.line(node).ok());
        line.unwrap_or_else(|| default.into())
    }

    /// What players see a kind, terrain or region called.
    pub fn display_name(&self, entry: &Entry) -> String {
        self.line_or(&entry.node, "name", &entry.key.replace('_', " "))
    }

    /// A name that people type and programs read, such as an action's or an ending's.
    pub fn handle(&self, node: &Node) -> Checked<String> {
        let name = self.line(node)?;
        check_length(&name, "a name", limits::NAME, &node.origin, self.reporter)?;
        if name.is_empty() || name.contains('#') {
            return self.fail(&node.origin, "a name cannot be empty, or hold a #");
        }
        Ok(name)
    }

    /// One character that can be seen.
    pub fn glyph(&self, node: &Node) -> Checked<char> {
        match self.glyph_or_blank(node)? {
            ' ' => {
                let problem = node.origin.problem("a glyph cannot be a space");
                let help =
                    "to draw a terrain blank, give it a glyph such as \".\" and shown = \" \"";
                self.reporter.fail(problem.help(help))
            }
            glyph => Ok(glyph),
        }
    }

    pub fn glyph_or_blank(&self, node: &Node) -> Checked<char> {
        let characters: Vec<char> = node
            .text()?
            .chars()
            .filter(|&c| !is_style_mark(c))
            .collect();
        match characters[..] {
            ['\t' | '\n'] => self.fail(&node.origin, "a glyph cannot be a tab or a line break"),
            [blank] if blank.is_whitespace() => Ok(' '),
            [glyph] if matches!(glyph.width(), Some(1 | 2)) => Ok(glyph),
            [_] => self.fail(&node.origin, "this character has no width of its own"),
            _ => {
                let count = characters.len();
                let message = format!("a glyph is one character, but this is {count}");
                let mut problem = node.origin.problem(message);
                if characters.iter().any(|c| !c.is_ascii()) {
                    problem = problem.help(
                        "flags, skin tones and joined emoji are several characters, \
                         and terminals disagree on their width",
                    );
                }
                self.reporter.fail(problem)
            }
        }
    }

    /// A letter, in upper case, that is neither `reserved` nor `taken`.
    pub fn key(&self, node: &Node, reserved: &[(char, &str)], taken: &[char]) -> Checked<char> {
        let upper: Vec<char> = node.text()?.to_uppercase().chars().collect();
        let key = match upper[..] {
            [key] if key.is_alphabetic() => key,
            _ => return self.fail(&node.origin, "a key is one letter: all others are reserved"),
        };
        if let Some((_, purpose)) = reserved.iter().find(|(letter, _)| *letter == key) {
            return self.fail(
                &node.origin,
                format!("the key {key} is reserved for {purpose}"),
            );
        }
        if taken.contains(&key) {
            return self.fail(&node.origin, format!("the key {key} is already in use"));
        }
        Ok(key)
    }

    /// Long text counts toward the size of a quest, since a routine repeats it.
    pub fn spend_on_text(&mut self, text: &str) -> Checked<()> {
        self.spend(1 + text.len() / 8)
    }

    /// The message under `key`, or an empty one.
    pub fn optional_message(&mut self, table: &Node, key: &str) -> Checked<Message> {
        table.get(key).map_or(Ok(Vec::new()), |n| self.message(n))
    }

    pub fn message(&mut self, node: &Node) -> Checked<Message> {
        self.spend_on_text(node.text()?)?;
        let outer = self.scope.no_dice_in.replace("a message");
        let phrases = self.phrases(node.text()?, &node.origin);
        self.scope.no_dice_in = outer;
        self.spend(phrases.len())?;
        phrases.into_iter().collect()
    }

    fn phrases(&mut self, text: &str, origin: &Origin) -> Vec<Checked<Phrase>> {
        let mut phrases = Vec::new();
        let mut rest = text;
        while let Some(brace) = rest.find(['{', '}']) {
            phrases.push(Ok(Phrase::Words(rest[..brace].into())));
            rest = &rest[brace..];
            let at = text.len() - rest.len();
            if rest.starts_with("{{") || rest.starts_with("}}") {
                phrases.push(Ok(Phrase::Words(rest[..1].into())));
                rest = &rest[2..];
            } else if let Some(end) = rest.find('}').filter(|&end| end > 0) {
                phrases.push(self.filled_in(&rest[1..end], &origin.part(at + 1..at + end)));
                rest = &rest[end + 1..];
            } else {
                let message = "this brace has no partner; to show a brace, write it twice";
                phrases.push(self.fail(&origin.part(at..at + 1), message));
                return phrases;
            }
        }
        phrases.push(Ok(Phrase::Words(rest.into())));
        phrases
    }

    fn filled_in(&mut self, text: &str, string: &Origin) -> Checked<Phrase> {
        let expr = &self.parsed(syntax::parse_expression(text), string)?;
        if let Form::Field(owner, field) = &expr.form
            && field.text == "word"
            && let Value::Worded(number, words) = self.value(Term {
                expr: owner,
                string,
            })?
        {
            return self.as_word(number, words, string);
        }
        match self.value(Term { expr, string })? {
            Value::Worded(card, deck @ Words::Deck(_)) if !self.word_list(deck).is_empty() => {
                self.as_word(card, deck, string)
            }
            Value::Creature(who, _) => Ok(Phrase::Name(who)),
            Value::Square(point) => Ok(Phrase::Square(point)),
            value => self.as_number(value, string).map(Phrase::Number),
        }
    }

    fn as_word(&mut self, number: Number, words: Words, origin: &Origin) -> Checked<Phrase> {
        let list = self.word_list(words).to_vec();
        if list.is_empty() {
            return self.fail(origin, "this number has no `words`");
        }
        list.iter().try_for_each(|word| self.spend_on_text(word))?;
        Ok(Phrase::Word(number, list))
    }
}
