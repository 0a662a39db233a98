//! The quest language: its words, its diagnostics and its limits.
