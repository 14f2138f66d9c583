//! Parts of a graph. The vertices that remain keep their order, their names and their labels.

use super::{Components, Graph, Label};

impl Graph {
    #[must_use]
    pub fn without_vertices(&self, vertices: &[usize]) -> Self {
        let mut numbers = vec![Some(0); self.order];
        vertices.iter().for_each(|&vertex| numbers[vertex] = None);
        let mut order = 0;
        for number in numbers.iter_mut().flatten() {
            (*number, order) = (order, order + 1);
        }
        self.dealt(&[order], |vertex| numbers[vertex].map(|number| (0, number))).remove(0)
    }

    /// The connected components, whichever way the edges point, in the order of their least vertices.
    pub fn components(&self) -> Vec<Self> {
        let found = Components::new(self.order, self.edges.iter().copied());
        self.dealt(&found.sizes, |vertex| Some(found.homes[vertex]))
    }

    /// Graphs of these orders. `home` gives the graph that a vertex goes to and its number there. An
    /// edge whose ends are parted is dropped.
    pub(super) fn dealt(
        &self,
        orders: &[usize],
        home: impl Fn(usize) -> Option<(usize, usize)>,
    ) -> Vec<Self> {
        let blank =
            |all: &[Label], order| vec![Label::None; if all.is_empty() { 0 } else { order }];
        let part = |&order: &usize| Self {
            order,
            is_directed: self.is_directed,
            names: blank(&self.names, order),
            labels: blank(&self.labels, order),
            ..Self::default()
        };
        let mut parts = Vec::from_iter(orders.iter().map(part));
        for (vertex, (part, number)) in (0..self.order).filter_map(|it| Some((it, home(it)?))) {
            let Self { names, labels, .. } = &mut parts[part];
            for (new, old) in [(names, &self.names), (labels, &self.labels)] {
                old.get(vertex).into_iter().for_each(|label| new[number] = label.clone());
            }
        }
        for (edge, &(a, b)) in self.edges.iter().enumerate() {
            if let (Some((part, a)), Some((other, b))) = (home(a), home(b))
                && part == other
            {
                parts[part].edges.push((a, b));
                parts[part].edge_labels.extend(self.edge_labels.get(edge).cloned());
            }
        }
        parts
    }
}
