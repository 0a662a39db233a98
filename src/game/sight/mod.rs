//! What a side with limited sight sees, and what it remembers. No rule reads any of it.
