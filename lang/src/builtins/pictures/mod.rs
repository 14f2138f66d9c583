//! Pictures of games, for a terminal and for a paper.

mod choice;

use self::choice::{KINDS, Kind, drawing};
use super::prelude::*;
use crate::output::picture::Format;
use crate::vm::world::Output;

#[builtins("Pictures")]
impl Builtins {
    /// Prints a picture in the terminal: the board of a position, the graph of a loopy game, the
    /// tree of any other game, what `thermograph` or `signs` gave, the Hasse diagram of a set or a
    /// list of games, the plot of a list of numbers or of pairs, a table with its boards, or the small members of a
    /// set of P-positions. `kind`
    /// chooses another: "board", "graph", "tree", "thermograph", "construction", "signs", "hasse",
    /// "plot", "heatmap", "table" or "automaton". `depth` draws a tree for only so many moves.
    /// Other words: plot, show, display, visualize, tree, game_tree, hasse, heatmap.
    ///
    /// draw(clobber("xo.")) # => x o .
    fn draw(
        machine: &mut Machine,
        x: Arg<Value>,
        kind: Option<Kind>,
        depth: Option<Arg<usize>>,
        title: Option<Text>,
    ) -> Result<()> {
        let text = picture(machine, Format::Terminal, &x, kind, depth.clone(), title.clone());
        if machine.world.shows_pictures() {
            let svg = &picture(machine, Format::Svg, &x, kind, depth, title)?;
            return machine.put_out(Output::Picture { svg, text: &text.unwrap_or_default() });
        }
        machine.print_line(&text?)
    }

    /// The picture that `draw` would choose, as the text of an SVG file.
    ///
    /// svg(thermograph({2 | -1}))[0..3] # => "<svg"
    fn svg(
        machine: &mut Machine,
        x: Arg<Value>,
        kind: Option<Kind>,
        depth: Option<Arg<usize>>,
        title: Option<Text>,
    ) -> Result<Value> {
        Ok(Value::document(picture(machine, Format::Svg, &x, kind, depth, title)?, Language::Svg))
    }

    /// The picture that `draw` would choose, as a `tikzpicture` for LaTeX. It needs the packages
    /// tikz, amsmath and amssymb.
    ///
    /// tikz({1 | *})[7..17] # => "tikzpicture"
    fn tikz(
        machine: &mut Machine,
        x: Arg<Value>,
        kind: Option<Kind>,
        depth: Option<Arg<usize>>,
        title: Option<Text>,
    ) -> Result<Value> {
        Ok(Value::document(picture(machine, Format::Tikz, &x, kind, depth, title)?, Language::Tikz))
    }

    /// A tree, the graph of a loopy game, a Hasse diagram, an automaton or a board that is a graph, as text for
    /// Graphviz. The arguments are those of `draw`, but a position on a grid gives its tree.
    ///
    /// dot(on + off)[0..6] # => "digraph"
    fn dot(
        machine: &mut Machine,
        x: Arg<Value>,
        kind: Option<Kind>,
        depth: Option<Arg<usize>>,
    ) -> Result<Value> {
        Ok(Value::document(picture(machine, Format::Dot, &x, kind, depth, None)?, Language::Dot))
    }
}

impl FromValue for Kind {
    fn from_value(machine: &mut Machine, value: Value) -> Result<Self> {
        let name = Text::from_value(machine, value.clone())?;
        let found = KINDS.iter().find(|kind| kind.0 == name.as_str()).map(|kind| kind.1);
        found.ok_or_else(|| {
            let names = KINDS.map(|kind| format!("{:?}", kind.0)).join(", ");
            let error = machine.mismatch("a kind of picture", &value);
            error.with_note(format!("the kinds are {names}"))
        })
    }
}

fn picture(
    machine: &mut Machine,
    format: Format,
    x: &Arg<Value>,
    kind: Option<Kind>,
    depth: Option<Arg<usize>>,
    title: Option<Text>,
) -> Result<String> {
    let kind = match (kind, &depth) {
        (None | Some(Kind::Tree), Some(_)) => Some(Kind::Tree),
        (_, Some(depth)) => return Err(depth.error("only a tree has a depth")),
        (kind, None) => kind,
    };
    x.blame(drawing(
        machine,
        format,
        x,
        kind,
        depth.map(|depth| *depth),
        title.as_ref().map(|it| it.as_str()),
    ))
}

/// The picture that `svg` gives.
pub fn svg(machine: &mut Machine, value: &Value) -> Result<String> {
    drawing(machine, Format::Svg, value, None, None, None)
}

pub fn board(machine: &mut Machine, position: &Value) -> Result<String> {
    drawing(machine, Format::Svg, position, Some(Kind::Board), None, None)
}

/// The picture that `draw` prints.
pub fn text(machine: &mut Machine, value: &Value) -> Result<String> {
    drawing(machine, Format::Terminal, value, None, None, None)
}
