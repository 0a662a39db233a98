//! Joins operations into nodes and nodes into a graph, and hands out registers. Knows nothing of
//! the model.

use std::mem::{replace, take};

use crate::game::rules::code::{Check, Code, Label, Node, Op, Register, Registers};
use crate::quest::model::Source;

/// An edge that does not lead anywhere yet.
#[derive(Clone, Copy)]
pub(super) enum Edge {
    Yes(usize),
    No(usize),
    /// The way into a routine, by how deep that lies inside others.
    Start(usize),
}

/// Where the writing of one routine has come to.
pub(super) struct Cursor {
    /// The edges that lead to the node in hand.
    open: Vec<Edge>,
    /// That node's operations so far.
    ops: Vec<(Op, Register)>,
    /// The first temporary register that is free.
    pub free: u8,
}

/// Code that is being written, from its start on.
pub(super) struct Assembler {
    code: Code,
    pub at: Cursor,
    /// Where each routine that is being written starts.
    starts: Vec<Label>,
    constants: Vec<i32>,
}

impl Assembler {
    pub fn new() -> Self {
        Self {
            code: Code {
                nodes: Vec::new(),
                registers: Registers([0; Register::COUNT]),
                sources: Vec::new(),
            },
            at: Cursor {
                open: Vec::new(),
                ops: Vec::new(),
                free: Register::FIRST_TEMPORARY,
            },
            starts: Vec::new(),
            constants: Vec::new(),
        }
    }

    pub fn finish(self) -> Code {
        self.code
    }

    /// Ends the node in hand, and gives the label that the next will have.
    pub fn next_label(&mut self) -> Label {
        if !self.at.ops.is_empty() {
            self.ask(Check::Always);
        }
        Label(self.code.nodes.len() as u32)
    }

    /// The label of the node that was ended last.
    pub fn last_label(&self) -> Label {
        Label(self.code.nodes.len() as u32 - 1)
    }

    /// The nodes that follow come from this part of the file.
    pub fn set_source(&mut self, source: &Source) {
        let first = self.next_label();
        self.code.sources.push((first, source.clone()));
    }

    /// Begins code that is run by itself. The result is for [`Self::end_routine`].
    pub fn begin_routine(&mut self) -> Cursor {
        let inner = Cursor {
            open: vec![Edge::Start(self.starts.len())],
            ops: Vec::new(),
            free: self.at.free,
        };
        self.starts.push(Label::END);
        replace(&mut self.at, inner)
    }

    /// Ends it, goes back to the code that it interrupted, and returns where it starts.
    pub fn end_routine(&mut self, outer: Cursor) -> Label {
        self.jump(Label::END);
        self.at = outer;
        self.starts.pop().unwrap_or_default()
    }

    /// Adds an operation to the node in hand.
    pub fn store(&mut self, op: Op, to: Register) {
        self.at.ops.push((op, to));
    }

    /// Ends the node in hand with `check`, and goes on if that holds. It returns the edge for when
    /// it does not.
    pub fn ask(&mut self, check: Check) -> Vec<Edge> {
        let (index, ops) = (self.code.nodes.len(), take(&mut self.at.ops).into());
        self.jump(Label(index as u32));
        let (yes, no) = (Label::END, Label::END);
        self.code.nodes.push(Node {
            ops,
            check,
            yes,
            no,
        });
        self.at.open.push(Edge::Yes(index));
        vec![Edge::No(index)]
    }

    /// Goes on at `label`.
    pub fn jump(&mut self, label: Label) {
        for edge in self.switch_to(Vec::new()) {
            *match edge {
                Edge::Yes(node) => &mut self.code.nodes[node].yes,
                Edge::No(node) => &mut self.code.nodes[node].no,
                Edge::Start(depth) => &mut self.starts[depth],
            } = label;
        }
    }

    /// Goes on as the node at `label` does when its check holds. If that edge is still open, it is
    /// for the caller to see that this place is never reached.
    pub fn jump_as(&mut self, label: Label) {
        self.next_label();
        self.jump(self.code.nodes[label.0 as usize].yes);
    }

    /// Goes on from `edges`, and returns those that led here.
    pub fn switch_to(&mut self, edges: Vec<Edge>) -> Vec<Edge> {
        self.next_label();
        replace(&mut self.at.open, edges)
    }

    /// Goes on from `edges` too.
    pub fn join(&mut self, edges: Vec<Edge>) {
        if !edges.is_empty() {
            self.next_label();
            self.at.open.extend(edges);
        }
    }

    /// A register that always holds `value`, unless they have run out.
    pub fn constant(&mut self, value: i32) -> Option<Register> {
        let known = self.constants.iter().position(|&known| known == value);
        let index = usize::from(Register::FIRST_CONSTANT) + known.unwrap_or(self.constants.len());
        *self.code.registers.0.get_mut(index)? = value;
        self.constants.extend(known.is_none().then_some(value));
        Some(Register(index as u8))
    }
}
