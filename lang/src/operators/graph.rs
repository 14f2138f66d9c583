//! The vertices and edges of a graph, as values.

use cgt_stdlib::board::{Graph, Label};

use crate::value::{Items, Value};
use crate::vm::native::from_value;
use crate::vm::{Machine, Result};

from_value! {
    Label = |machine, value| {
        let simple = |value: &Value| match value {
            Value::Unit => Some(Self::None),
            Value::Int(integer) => Some(Self::Integer(*integer)),
            Value::Player(player) => Some(Self::Player(player.get())),
            Value::String(text) => Some(Self::Text(text.as_str().into())),
            _ => None,
        };
        let label = match &value {
            Value::Tuple(parts) => parts.iter().map(simple).collect::<Option<_>>().map(Self::Tuple),
            _ => simple(&value),
        };
        label.ok_or_else(|| machine.mismatch("an integer, a string, a player or a tuple of them", &value))
    };
}

impl From<&Label> for Value {
    fn from(label: &Label) -> Self {
        match label {
            Label::None => Self::Unit,
            Label::Integer(integer) => Self::Int(*integer),
            Label::Player(player) => Self::from(*player),
            Label::Text(text) => Self::from(&**text),
            Label::Tuple(parts) => Self::tuple(Items::from_iter(parts.iter().map(Self::from))),
        }
    }
}

impl Machine {
    /// The number of the vertex that has this name.
    pub fn vertex(&mut self, graph: &Graph, name: &Value) -> Result<usize> {
        let label = crate::vm::native::FromValue::from_value(self, name.clone()).ok();
        let vertex = label.and_then(|label| graph.vertex(&label));
        vertex.ok_or_else(|| self.mismatch("a vertex of the graph", name))
    }
}

/// Each edge as its two ends, and its label if the edges have labels.
pub fn edges(graph: &Graph) -> impl Iterator<Item = Value> {
    graph.edges.iter().enumerate().map(|(edge, &(a, b))| {
        let ends = [graph.name(a), graph.name(b)];
        Value::tuple(Items::from_iter(
            ends.iter().chain(graph.edge_labels.get(edge)).map(Value::from),
        ))
    })
}

/// The arguments of the call of `graph` that makes it, each with what is written before it. One that
/// can be left out is `()`.
pub fn arguments(graph: &Graph) -> [(&'static str, Value); 4] {
    let list = |labels: &[Label]| Value::list(labels.iter().map(Value::from).collect());
    let mut is_touched = vec![false; graph.order];
    graph.edges.iter().for_each(|&(a, b)| (is_touched[a], is_touched[b]) = (true, true));
    let has_word = graph.names.iter().any(|name| !matches!(name, Label::Integer(_)));
    let order = match graph.names.is_empty() {
        true => (is_touched.last() == Some(&false) || graph.has_lone_vertex_0())
            .then(|| graph.order.into()),
        false => (!has_word || is_touched.contains(&false)).then(|| list(&graph.names)),
    };
    [
        ("", Some(Value::list(edges(graph).collect()))),
        (", ", order),
        (", labels = ", (!graph.labels.is_empty()).then(|| list(&graph.labels))),
        (", directed = ", graph.is_directed.then_some(true.into())),
    ]
    .map(|(lead, value)| (lead, value.unwrap_or_default()))
}
