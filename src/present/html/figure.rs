//! A drawing between two axes, with a caption and a legend.
//!
//! Labels are HTML and the drawing is SVG, so the drawing can shrink while the labels stay legible.

use askama::Template;

use super::axis::Axis;
use super::drawing::Drawing;

/// A chart or a heat map.
#[derive(Template)]
#[template(path = "figure.html")]
pub struct Figure {
    pub title: String,
    pub note: String,
    pub x: Axis,
    pub y: Axis,
    pub drawing: Drawing,
    /// The unit of the legend, if it has one.
    pub unit: String,
    pub legend: Vec<Key>,
}

/// One entry of a legend.
pub struct Key {
    /// The CSS class that gives its colour.
    pub class: String,
    pub is_line: bool,
    pub label: String,
}

impl Key {
    pub fn swatch(class: String, label: String) -> Self {
        let is_line = false;
        Self {
            class,
            is_line,
            label,
        }
    }
}

impl Figure {
    pub fn new(title: &str, x: Axis, y: Axis, drawing: Drawing, legend: Vec<Key>) -> Self {
        Self {
            title: title.into(),
            note: String::new(),
            x,
            y,
            drawing,
            unit: String::new(),
            legend,
        }
    }

    pub fn noting(self, note: impl Into<String>) -> Self {
        let note = note.into();
        Self { note, ..self }
    }
}
