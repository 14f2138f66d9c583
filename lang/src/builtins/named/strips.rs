//! Games on strips.

use cgt_stdlib::strips::{self, Turning};

use super::board;
use crate::builtins::prelude::*;

#[builtins("Games on strips")]
impl Builtins {
    /// Toads and Frogs. Left moves a toad `t` to the right, and Right a frog `f` to the left: one
    /// step into an empty cell `.`, or a jump over one opposing piece into an empty cell.
    ///
    /// Board: strip tf. "tt.ff"
    /// Pieces: t Left's toad, f Right's frog
    /// Match: "tttt...ffff"
    /// Rules: Toads go right, and frogs go left: one step, or a jump over one of the other kind, into an empty cell.
    /// canonical(toads_and_frogs("tt.ff")) # => *
    fn toads_and_frogs(machine: &mut Machine, strip: Arg<Value>) -> Result<Form> {
        let row = board(machine, &strip, true)?;
        strip.blame(strips::toads_and_frogs(machine.store(), &row))
    }

    /// Toads and Frogs in which a toad `t` or a frog `f` may also step backwards into an empty cell
    /// `.`, so that play can go on for ever. Jumps are forwards only.
    ///
    /// Board: strip tf. "t..f"
    /// Pieces: t Left's toad, f Right's frog
    /// Match: "ttt..fff"
    /// Rules: Toads go right, and frogs go left: one step, or a jump over one of the other kind, into an empty cell. Either may also step back.
    /// backsliding_toads_and_frogs("t.") == on # => true
    fn backsliding_toads_and_frogs(machine: &mut Machine, strip: Arg<Value>) -> Result<Form> {
        let row = board(machine, &strip, true)?;
        strip.blame(strips::backsliding_toads_and_frogs(machine.store(), &row))
    }

    /// Elephants and Rhinos. Left moves an elephant `t` one step to the right, and Right a rhino
    /// `f` one step to the left, into an empty cell `.`. Nothing jumps.
    ///
    /// Board: strip tf. "tttt..fff"
    /// Pieces: t Left's elephant, f Right's rhino
    /// Match: "t.t.t...f.ff"
    /// Rules: An elephant steps right, and a rhino steps left, into an empty cell. Nothing jumps.
    /// canonical(elephants_and_rhinos("tttt..fff")) # => 1
    fn elephants_and_rhinos(machine: &mut Machine, strip: Arg<Value>) -> Result<Form> {
        let row = board(machine, &strip, true)?;
        strip.blame(strips::elephants_and_rhinos(machine.store(), &row))
    }

    /// Toppling Dominoes. Left topples a domino `l`, Right a domino `r`, and either player a domino
    /// `e`. It falls to the left or to the right, and is removed with all those on that side.
    ///
    /// Board: strip lre "lrrlrrl"
    /// Pieces: l Left's domino, r Right's domino, e domino
    /// Match: "lrrlelrlrrl"
    /// Rules: Topple one of your dominoes, or a green one, to either side. It takes with it all that stand on that side.
    /// toppling_dominoes("lrrlrrl") == tiny(1/2) # => true
    fn toppling_dominoes(machine: &mut Machine, strip: Arg<Value>) -> Result<Form> {
        let row = board(machine, &strip, false)?;
        strip.blame(strips::toppling_dominoes(machine.store(), &row))
    }

    /// Turning Turtles. Turn over one or two coins, of which the rightmost goes from heads `h` to
    /// tails `t`.
    ///
    /// Board: strip ht "thht"
    /// Pieces: h heads, t tails
    /// Match: "thhtthhthh"
    /// Rules: Turn over one or two coins, of which the rightmost must go from heads to tails.
    /// grundy(turning_turtles("thht")) # => 1
    fn turning_turtles(machine: &mut Machine, strip: Arg<Value>) -> Result<Form> {
        coins(machine, &strip, Turning::Turtles)
    }

    /// Mock Turtles. Turn over up to three coins, of which the rightmost goes from heads `h` to
    /// tails `t`.
    ///
    /// Board: strip ht "ttth"
    /// Pieces: h heads, t tails
    /// Match: "thhtthhthh"
    /// Rules: Turn over up to three coins, of which the rightmost must go from heads to tails.
    /// grundy(mock_turtles("ttth")) # => 7
    fn mock_turtles(machine: &mut Machine, strip: Arg<Value>) -> Result<Form> {
        coins(machine, &strip, Turning::MockTurtles)
    }

    /// Twins. Turn over exactly two coins, of which the rightmost goes from heads `h` to tails `t`.
    ///
    /// Board: strip ht "ttth"
    /// Pieces: h heads, t tails
    /// Match: "thhtthhthh"
    /// Rules: Turn over two coins, of which the rightmost must go from heads to tails.
    /// grundy(twins("ttth")) # => 3
    fn twins(machine: &mut Machine, strip: Arg<Value>) -> Result<Form> {
        coins(machine, &strip, Turning::Twins)
    }

    /// Triplets. Turn over exactly three coins, of which the rightmost goes from heads `h` to tails
    /// `t`.
    ///
    /// Board: strip ht "tttth"
    /// Pieces: h heads, t tails
    /// Match: "thhtthhthh"
    /// Rules: Turn over three coins, of which the rightmost must go from heads to tails.
    /// grundy(triplets("tttth")) # => 4
    fn triplets(machine: &mut Machine, strip: Arg<Value>) -> Result<Form> {
        coins(machine, &strip, Turning::Triplets)
    }

    /// Ruler. Turn over any run of neighbouring coins, of which the rightmost goes from heads `h`
    /// to tails `t`.
    ///
    /// Board: strip ht "ttttth"
    /// Pieces: h heads, t tails
    /// Match: "thhtthhthh"
    /// Rules: Turn over any run of neighbouring coins, of which the rightmost must go from heads to tails.
    /// grundy(ruler("ttttth")) # => 2
    fn ruler(machine: &mut Machine, strip: Arg<Value>) -> Result<Form> {
        coins(machine, &strip, Turning::Ruler)
    }
}

fn coins(machine: &mut Machine, strip: &Arg<Value>, rules: Turning) -> Result<Form> {
    let row = board(machine, strip, false)?;
    strip.blame(rules.start(machine.store(), &row))
}
