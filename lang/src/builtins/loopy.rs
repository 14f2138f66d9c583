//! The sides of loopy games.

use cgt_runtime::form::Aspect;
use cgt_runtime::loopy;

use super::prelude::*;

#[builtins("Loopy games")]
impl Builtins {
    /// Whether the players can never take turns for ever, from any follower of the form of `g`.
    ///
    /// map([over, dud, ^], is_stopper) # => [true, false, true]
    fn is_stopper(machine: &mut Machine, g: Form) -> Result<bool> {
        let is_stopper = loopy::is_stopper(machine, g)?;
        Ok(g.confirm(machine, Aspect::Cycles).map(|()| is_stopper)?)
    }

    /// Whether the only cycles in the onside and the offside of `g` are passes.
    ///
    /// map([upon, parse("a{0||||0|||a|*||*}")], is_plumtree) # => [true, false]
    fn is_plumtree(machine: &mut Machine, g: Arg<Form>) -> Result<bool> {
        let simplest = g.blame(g.canonical(machine))?;
        for player in Player::BOTH {
            let side = g.blame(loopy::any_side(machine, simplest, player))?;
            if !loopy::has_only_passes(machine, side)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The stopper that `g` amounts to when Left wins infinite play in it. If none is found, it is
    /// `g` under that rule, and it compares with other games under that rule.
    ///
    /// map([dud, tis], onside) # => [on, 1]
    fn onside(machine: &mut Machine, g: Arg<Form>) -> Result<Form> {
        g.blame(loopy::any_side(machine, *g, Player::Left))
    }

    /// The same when Right wins infinite play.
    ///
    /// map([dud, tis], offside) # => [off, 0]
    fn offside(machine: &mut Machine, g: Arg<Form>) -> Result<Form> {
        g.blame(loopy::any_side(machine, *g, Player::Right))
    }
}
