//! Hackenbush, on a drawing or a stalk.

mod drawing;
mod runs;

use cgt_runtime::infinite::stalk::{Stalk, Stalks};
use cgt_runtime::infinite::term::{NumberTerm, Term};
use cgt_runtime::ruleset::position;
use cgt_stdlib::board::Letters;
use cgt_stdlib::hackenbush::hackenbush;

use self::drawing::{Line, is_stalk, lines, on_ground, refuse_colour};
use self::runs::{Run, Runs};
use crate::builtins::prelude::*;

#[builtins("Hackenbush")]
impl Builtins {
    /// Hackenbush on a list of edges (vertex, vertex, colour), with vertex 0 as the ground. Left
    /// cuts a "blue" or "green" edge, and Right a "red" or "green" one. Whatever is no longer joined to
    /// the ground falls; at the start every edge has to be. Edges may be loops, and may be repeated. `colour` is for
    /// a graph, or for edges that name none. A string has a letter for each edge from the ground up, as for
    /// `stalk`, and may fork: "b(r;r)" is two red edges on a blue one, and "bb;rr" is two stalks.
    ///
    /// There are magic colours too. Call an edge a tip if it has an end, other than the ground,
    /// that touches nothing else. A "dark_blue", "dark_red" or "dark_green" edge can be cut only as
    /// a tip. A "greenish_blue" or "greenish_red" edge counts as green while it is a tip. Cutting a
    /// "super_blue" or "super_red" edge turns green every edge on a simple path from the ground to
    /// it.
    ///
    /// Board: drawing [(0, 1, "blue"), (1, 2, "red"), (1, 3, "red"), (3, 4, "blue")]
    /// Match: "b(rb;r(b;r));rb(b;br);g(r;b)"
    /// Rules: Left cuts a blue edge and Right a red one, and either cuts a green one. Whatever is no longer joined to the ground falls.
    /// canonical(hackenbush([(0, 1, "blue"), (1, 2, "red"), (1, 3, "red")])) # => 1/4
    /// grundy(hackenbush(cycle_graph(7), "green")) # => 1
    fn hackenbush(
        machine: &mut Machine,
        edges: Arg<Value>,
        colour: Option<Arg<Value>>,
    ) -> Result<Value> {
        if is_stalk(&edges) {
            refuse_colour(colour)?;
            return Self::stalk(machine, edges);
        }
        let lines = lines(machine, &edges, colour, Letters::GroundedEdges)?;
        let standing = edges.blame(on_ground(machine, lines))?;
        hackenbush(machine.store(), standing).into_value(machine)
    }

    /// The list of edges (vertex, vertex, colour) that is meant by anything that `hackenbush` takes. It is
    /// where a variant of your own can start. Without a `ground`, the parts of a text are not joined to each other.
    ///
    /// coloured_edges("br;g") # => [(0, 1, "blue"), (1, 2, "red"), (0, 3, "green")]
    /// coloured_edges("b;r", ground = false) # => [(0, 1, "blue"), (2, 3, "red")]
    fn coloured_edges(
        machine: &mut Machine,
        edges: Arg<Value>,
        colour: Option<Arg<Value>>,
        #[default(true)] ground: bool,
    ) -> Result<Value> {
        let letters = if ground { Letters::GroundedEdges } else { Letters::Edges };
        let lines = lines(machine, &edges, colour, letters)?;
        if ground {
            edges.blame(on_ground(machine, lines.clone()))?;
        }
        let triple = |([a, b], colour): Line| Value::tuple(vec![a, b, colour.name().into()]);
        list(machine, lines.into_iter().map(triple))
    }

    /// Hackenbush on edges that stand one on top of another, listed from the ground up. Left cuts a
    /// blue or green edge, Right a red or green one, and all above it falls. Give a string of the
    /// letters b, r and g, or l, r and e; or a list of colours and of runs (colour, length), whose lengths may be
    /// any ordinals. The magic colours of `hackenbush` are allowed.
    /// Other words: hackenbush_string, hackenstring, bamboo.
    ///
    /// Board: strip brg "brb"
    /// Pieces: b Left's edge, r Right's edge, g edge
    /// Match: "gbrrbrb"
    /// Rules: Left cuts a blue edge and Right a red one, and either cuts a green one. Whatever stood on it falls.
    /// canonical(stalk("brb")) # => 3/4
    /// stalk([("blue", 1), ("red", omega)]) == 1/omega # => true
    /// canonical(stalk(["blue", "super_red"])) # => ^
    fn stalk(machine: &mut Machine, edges: Arg<Value>) -> Result<Value> {
        let Runs(given) = edges.to(machine)?;
        let plain = |Run(colour, length): &Run| match length {
            OrTerm::Plain(length) => Some((*colour, length.0.clone())),
            OrTerm::Term(_) => None,
        };
        if let Some(runs) = given.iter().map(plain).collect::<Option<Vec<_>>>() {
            let stalk = Stalk::new(runs, machine.budget())?;
            return position(machine.store(), &Stalks, stalk).into_value(machine);
        }
        let runs = given.iter().map(|run| Ok((run.0, varying_length(machine, &run.1)?)));
        let runs = runs.collect::<Result<_>>()?;
        machine.term_value(Term::Stalk(runs))
    }
}

/// The length of a run, in a stalk that depends on the index of a sequence.
fn varying_length(machine: &mut Machine, length: &OrTerm<Ordinal>) -> Result<NumberTerm> {
    match length {
        OrTerm::Plain(length) => Ok(NumberTerm::constant(&length.0)?),
        OrTerm::Term(value) => match machine.term(value)? {
            Term::Number(length) if length.is_ordinal(&*machine.probe()?, machine.budget())? => {
                Ok(length)
            }
            _ => Err(machine.mismatch("an ordinal", value)),
        },
    }
}
