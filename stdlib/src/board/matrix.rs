//! Adjacency matrices.

use cgt_runtime::{Error, Result};

use super::{Graph, Label};

impl Graph {
    /// The graph of which these rows are the adjacency matrix, unless they are edges. It is directed if the matrix is not symmetric.
    ///
    /// Two or three rows could be either. They are a matrix if it is symmetric with zeros on its diagonal, or if three
    /// rows hold only 0 and 1: as edges, those would all lie between the same two vertices. Two other rows of 0 and 1 are refused.
    pub fn from_matrix(rows: &[impl AsRef<[Label]>]) -> Result<Option<Self>> {
        let order = rows.len();
        let is_row = |row: &[Label]| {
            row.len() == order && row.iter().all(|it| matches!(it, Label::Integer(_)))
        };
        if order == 0 || !rows.iter().all(|row| is_row(row.as_ref())) {
            return Ok(None);
        }
        let entry = |(a, b): (usize, usize)| &rows[a].as_ref()[b];
        let places = || (0..order).flat_map(|a| (0..order).map(move |b| (a, b)));
        let is_symmetric = places().all(|(a, b)| entry((a, b)) == entry((b, a)));
        let is_simple = is_symmetric && (0..order).all(|a| *entry((a, a)) == Label::Integer(0));
        let other = places().map(entry).find(|it| !matches!(it, Label::Integer(0 | 1)));
        match (order, other) {
            (2, None) if !is_simple => return Err(Self::two_readings()),
            (3, Some(_)) if !is_simple => return Ok(None),
            (1 | 2, Some(_)) => return Ok(None),
            (_, Some(entry)) => {
                return Err(Error::domain(format!(
                    "an adjacency matrix holds 0 and 1, not {entry}"
                ))
                .with_note("an edge with a weight is a tuple, such as (0, 1, 5)"));
            }
            _ => {}
        }
        let edges = places()
            .filter(|&(a, b)| *entry((a, b)) == Label::Integer(1) && (a <= b || !is_symmetric));
        Ok(Some(Self { is_directed: !is_symmetric, ..Self::new(order, edges.collect()) }))
    }

    pub fn two_readings() -> Error {
        Error::domain("these two rows could be an adjacency matrix, or two edges")
            .with_note("edges as tuples have one reading, as in `[(0, 1), (1, 0)]`")
    }
}
