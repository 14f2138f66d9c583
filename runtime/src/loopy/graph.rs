//! A working copy of some games, in which a loopfree follower is one vertex: an *atom*.

use az::StrictAs;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::short::{Game, Games};
use crate::{Form, Host, Player, Result};

#[derive(Default)]
pub struct Graph {
    vertices: Vec<Vertex>,
    of_form: FxHashMap<Form, usize>,
}

#[derive(Default)]
pub struct Vertex {
    pub atom: Option<Game>,
    /// The options of a vertex that is not an atom.
    pub sides: [Vec<usize>; 2],
    /// The form that it was copied from.
    pub form: Option<Form>,
}

/// What to copy in place of a loopy form, if not the form itself.
pub type Substitute<'a> = &'a dyn Fn(&mut dyn Host, Form) -> Result<Option<Form>>;

impl Graph {
    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    /// A vertex with no options yet.
    pub fn push(&mut self) -> usize {
        self.vertices.push(Vertex::default());
        self.vertices.len() - 1
    }

    pub fn atom(&mut self, game: Game) -> usize {
        *self.of_form.entry(game.into()).or_insert_with(|| {
            self.vertices.push(Vertex { atom: Some(game), ..Vertex::default() });
            self.vertices.len() - 1
        })
    }

    /// Copies a game and its followers.
    pub fn import(&mut self, host: &mut dyn Host, form: Form) -> Result<usize> {
        self.import_with(host, form, &|_, _| Ok(None))
    }

    pub fn import_with(
        &mut self,
        host: &mut dyn Host,
        form: Form,
        substitute: Substitute,
    ) -> Result<usize> {
        let mut pending = Vec::new();
        let form = form.resolved(host.store());
        let root = self.vertex_of(host, form, substitute, &mut pending)?;
        while let Some((vertex, form)) = pending.pop() {
            for player in Player::BOTH {
                for option in form.moves(host, player)? {
                    let option = self.vertex_of(host, option, substitute, &mut pending)?;
                    self[vertex].sides[player].push(option);
                }
            }
        }
        Ok(root)
    }

    fn vertex_of(
        &mut self,
        host: &mut dyn Host,
        given: Form,
        substitute: Substitute,
        pending: &mut Vec<(usize, Form)>,
    ) -> Result<usize> {
        if let Some(&vertex) = self.of_form.get(&given) {
            return Ok(vertex);
        }
        let is_loopy = given.value_unless_loopy(host)?.is_none();
        let form = if is_loopy { substitute(host, given)?.unwrap_or(given) } else { given };
        let vertex = match (form.value_unless_loopy(host)?, self.of_form.get(&form)) {
            (Some(game), _) => self.atom(game),
            (None, Some(&vertex)) => vertex,
            (None, None) => {
                let vertex = self.push();
                self[vertex].form = Some(form);
                pending.push((vertex, form));
                vertex
            }
        };
        self.of_form.extend([(given, vertex), (form, vertex)]);
        Ok(vertex)
    }

    /// The player's options, those of an atom's canonical form included.
    pub fn options(
        &mut self,
        games: &mut Games,
        vertex: usize,
        player: Player,
    ) -> Result<Vec<usize>> {
        match self[vertex].atom {
            Some(game) => Ok(games
                .options(game, player)?
                .into_iter()
                .map(|option| self.atom(option))
                .collect()),
            None => Ok(self[vertex].sides[player].clone()),
        }
    }

    pub fn is_number(&self, games: &Games, vertex: usize) -> bool {
        self[vertex].atom.is_some_and(|game| games.is_number(game))
    }

    /// The roots, and then the vertices that they reach without going inside an atom.
    pub fn reachable(&self, roots: &[usize]) -> IndexSet<usize, FxBuildHasher> {
        let mut seen: IndexSet<usize, FxBuildHasher> = roots.iter().copied().collect();
        let mut next = 0;
        while let Some(&vertex) = seen.get_index(next) {
            seen.extend(self[vertex].sides.iter().flatten());
            next += 1;
        }
        seen
    }
}

impl std::ops::Index<usize> for Graph {
    type Output = Vertex;

    fn index(&self, vertex: usize) -> &Vertex {
        &self.vertices[vertex]
    }
}

impl std::ops::IndexMut<usize> for Graph {
    fn index_mut(&mut self, vertex: usize) -> &mut Vertex {
        &mut self.vertices[vertex]
    }
}

/// The strongly connected components of a graph on 0..`size`, each after all that it reaches.
pub fn components(size: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
    let mut graph = petgraph::graph::DiGraph::<(), ()>::with_capacity(size, 0);
    (0..size).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(
        edges.into_iter().map(|(from, to)| (from.strict_as::<u32>(), to.strict_as::<u32>())),
    );
    let components = petgraph::algo::kosaraju_scc(&graph).into_iter();
    components.map(|component| component.into_iter().map(|node| node.index()).collect()).collect()
}
