//! Joins nodes into a graph, and hands out registers. Knows nothing of the model.

use std::mem::{replace, take};

use crate::game::rules::code::{Code, Label, Node, Op, Register, Registers, Span};
use crate::quest::model::Source;

/// An edge that does not lead anywhere yet.
#[derive(Clone, Copy)]
pub(super) enum Edge {
    Yes(usize),
    No(usize),
    /// The way into a routine, by how deep that lies inside others.
    Start(usize),
}

/// Code that is being written, from its start on.
pub(super) struct Assembler {
    code: Code,
    /// The edges that lead to whatever comes next.
    open: Vec<Edge>,
    /// Where each routine that is being written starts.
    starts: Vec<Label>,
    /// The first temporary register that is free.
    pub free: u8,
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
            open: Vec::new(),
            starts: Vec::new(),
            free: Register::FIRST_TEMPORARY,
            constants: Vec::new(),
        }
    }

    pub fn finish(self) -> Code {
        self.code
    }

    /// The label that the next node will have.
    pub fn next_label(&self) -> Label {
        Label(self.code.nodes.len() as u32)
    }

    /// The nodes that follow come from this part of the file.
    pub fn set_source(&mut self, source: &Source) {
        self.code.sources.push((self.next_label(), source.clone()));
    }

    /// Begins code that is run by itself. The result is for [`Self::end_routine`].
    pub fn begin_routine(&mut self) -> (Vec<Edge>, u8) {
        self.starts.push(Label::END);
        let start = Edge::Start(self.starts.len() - 1);
        (replace(&mut self.open, vec![start]), self.free)
    }

    /// Ends it, goes back to the code that it interrupted, and returns where it starts.
    pub fn end_routine(&mut self, outer: (Vec<Edge>, u8)) -> Label {
        self.jump(Label::END);
        (self.open, self.free) = outer;
        self.starts.pop().unwrap_or_default()
    }

    /// Adds a node that only stores its value.
    pub fn store(&mut self, op: Op, to: Register) {
        self.store_and_branch(op, to, Span::ANY);
    }

    /// Adds a node, and goes on with a value in `span`. It returns the edge for any other.
    pub fn branch(&mut self, op: Op, span: Span) -> Vec<Edge> {
        self.store_and_branch(op, Register::UNUSED, span)
    }

    /// Adds a question, and goes on if it holds. It returns the edge for when it does not.
    pub fn ask(&mut self, op: Op) -> Vec<Edge> {
        self.branch(op, Span::ANY)
    }

    pub fn store_and_branch(&mut self, op: Op, to: Register, span: Span) -> Vec<Edge> {
        self.jump(self.next_label());
        let (index, yes, no) = (self.code.nodes.len(), Label::END, Label::END);
        self.code.nodes.push(Node {
            op,
            to,
            span,
            yes,
            no,
        });
        self.open.push(Edge::Yes(index));
        vec![Edge::No(index)]
    }

    /// Leads the open edges to where the node at `label` goes on to. If that is still open, it is
    /// for the caller to see that these edges are never taken.
    pub fn jump_as(&mut self, label: Label) {
        self.jump(self.code.nodes[label.0 as usize].yes);
    }

    /// Leads the open edges to `label`.
    pub fn jump(&mut self, label: Label) {
        for edge in take(&mut self.open) {
            *match edge {
                Edge::Yes(node) => &mut self.code.nodes[node].yes,
                Edge::No(node) => &mut self.code.nodes[node].no,
                Edge::Start(depth) => &mut self.starts[depth],
            } = label;
        }
    }

    /// Goes on from `edges`, and returns those that were open.
    pub fn switch_to(&mut self, edges: Vec<Edge>) -> Vec<Edge> {
        replace(&mut self.open, edges)
    }

    /// Goes on from `edges` too.
    pub fn join(&mut self, edges: Vec<Edge>) {
        self.open.extend(edges);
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
