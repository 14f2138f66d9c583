//! Games given by their moves.
//!
//! A [`Ruleset`] says what a position is and how the players move. Everything else is written once
//! against it: the `value`, the [search](crate::search) for a winner, and, through `position`, all
//! that can be done with any other form.

mod candidates;
pub mod clicks;
mod heaps;
mod impartial;
mod lengths;
mod period;
mod position;
mod register;
mod solver;
pub mod stack;
mod table;
mod values;

use std::hash::Hash;
use std::rc::Rc;

use crate::automatic::Tuple;
use crate::form::{Aspect, Diagram};
use crate::short::temperature::Bound;
use crate::short::{Game, Page};
use crate::store::concurrent::{Shared, shared};
use crate::theorem::OnHeaps;
use crate::{Form, Host, Outcome, Player, Result, Store};
pub use candidates::candidate_options;
use clicks::Ways;
pub use heaps::{HeapGame, Heaps, heaps};
pub use impartial::{impartial_version, original};
pub use lengths::{remoteness, suspense};
pub use period::{Period, Reach, Theorem};
pub use position::{AnyPosition, data, position};
pub use solver::value;
pub use table::table;
use values::Records;

/// The rules of a game. Equal rulesets share what has been worked out.
///
/// Only `moves` and `write` are required. The optional hooks come in groups:
///
/// | Group | Hooks | What they must keep |
/// |---|---|---|
/// | description | `may_loop`, `is_impartial`, `diagram`, `clicks` | |
/// | decomposition | `split`, `key`, `IS_KEY_COSTLY`, `is_atomic`, `has_claims`, `confirm`, `compiled` | the game tree |
/// | values | `reduce`, `useful_moves`, `shortcut` | the value |
/// | winners | `IS_ALL_SMALL`, `outcome`, `margins`, `bound`, `candidate_moves` | the outcome |
/// | heaps | `nim_heap`, `heaps`, `on_heaps` | the game tree |
/// | tuning the search | `SMALL`, `size`, `estimate`, `heuristic` | nothing: they change only the speed |
/// | storage | `PURE`, `number`, `supersedes` | which positions are equal |
pub trait Ruleset: Clone + Eq + Hash + 'static {
    type Position: Clone + Eq + Hash;

    /// Adds the player's options to `options`, in a fixed order.
    fn moves(
        &self,
        host: &mut dyn Host,
        position: &Self::Position,
        player: Player,
        options: &mut Vec<Self::Position>,
    ) -> Result<()>;

    /// Writes the call that makes the position.
    fn write(&self, host: &mut dyn Host, position: &Self::Position, page: &mut Page) -> Result<()>;

    // Description

    /// Whether a position can come back.
    fn may_loop(&self) -> bool {
        false
    }

    /// Whether the players provably have the same moves, here and in every follower.
    fn is_impartial(&self, _: &Self::Position) -> bool {
        false
    }

    /// What the position looks like, if it is played on a board.
    fn diagram(&self, _: &mut dyn Host, _: &Self::Position) -> Result<Option<Diagram>> {
        Ok(None)
    }

    /// How the options, as `moves` gave them, are made on the diagram, unless one just clicks what changes.
    fn clicks(
        &self,
        _: &mut dyn Host,
        _: &Self::Position,
        _: Player,
        _options: &[Self::Position],
    ) -> Result<Option<Ways>> {
        Ok(None)
    }

    // Decomposition

    /// Adds to `parts` positions whose disjunctive sum is this one.
    fn split(
        &self,
        _: &mut dyn Host,
        position: &Self::Position,
        parts: &mut Vec<Self::Position>,
    ) -> Result<()> {
        parts.push(position.clone());
        Ok(())
    }

    /// One representative for all the symmetric images of a part: with Left if it is the same game,
    /// and with Right if it is the negative.
    fn key(&self, _: &mut dyn Host, part: Self::Position) -> Result<(Self::Position, Player)> {
        Ok((part, Player::Left))
    }

    /// Whether a key costs far more than a look-up. Values then ask for it once for each part.
    const IS_KEY_COSTLY: bool = false;

    /// Whether each position is known to be its own only part, and its own key.
    fn is_atomic(&self) -> bool {
        false
    }

    /// Whether the parts and keys rest on the word of a user.
    fn has_claims(&self) -> bool {
        false
    }

    /// Fails if the shortcuts are found not to keep this aspect of a position. It is for rules that a
    /// user wrote, and comes before any use of them that needs more than the value.
    fn confirm(&self, _: &mut dyn Host, _: &Self::Position, _: Aspect) -> Result<()> {
        Ok(())
    }

    /// A position of other rules that has the same game tree, and is quicker to solve.
    fn compiled(&self, _: &mut Store, _: &Self::Position) -> Result<Option<Form>> {
        Ok(None)
    }

    // Values

    /// Adds to `parts` positions that add up to the same value.
    #[inline]
    fn reduce(
        &self,
        host: &mut dyn Host,
        position: &Self::Position,
        parts: &mut Vec<Self::Position>,
    ) -> Result<()> {
        self.split(host, position, parts)
    }

    /// The options, less any that theory shows to be dominated.
    #[inline]
    fn useful_moves(
        &self,
        host: &mut dyn Host,
        position: &Self::Position,
        player: Player,
        options: &mut Vec<Self::Position>,
    ) -> Result<()> {
        self.moves(host, position, player, options)
    }

    /// The value of a key, where theory gives it without play.
    fn shortcut(&self, _: &mut dyn Host, _: &Self::Position) -> Result<Option<Game>> {
        Ok(None)
    }

    // Winners

    /// Whether, in every position, both players have a move or neither has.
    const IS_ALL_SMALL: bool = false;

    /// Who wins the position alone, where theory gives that but not its value.
    fn outcome(
        &self,
        _: &mut dyn Host,
        _: &Self::Position,
        _is_misere: bool,
    ) -> Result<Option<Outcome>> {
        Ok(None)
    }

    /// Margins that a theorem gives the player. They are wanted only if they meet either of the thresholds.
    fn margins(&self, _: &Self::Position, _: Player, _thresholds: Margins) -> Option<Margins> {
        None
    }

    /// A closer bound on how good a position is for the player. It may cost as much as a node of a search.
    fn bound(&self, _: &mut dyn Host, _: &Self::Position, _: Player) -> Result<Option<Bound>> {
        Ok(None)
    }

    /// A few options, in the order of `moves`, if a theorem says that no other wins beside Nim heaps with this nim sum.
    fn candidate_moves(
        &self,
        _: &Self::Position,
        _beside: u64,
        _is_misere: bool,
    ) -> Option<Vec<Self::Position>> {
        None
    }

    // Heaps

    /// The size of the Nim heap that has the same form as a part, if one has.
    fn nim_heap(&self, _part: &Self::Position) -> Option<u64> {
        None
    }

    /// The game and the sizes of the heaps, if it is an impartial game on heaps.
    fn heaps(&self, _: &Self::Position) -> Option<Heaps> {
        None
    }

    /// The same, if it is a fixed number of heaps, for which a [theorem](crate::theorem) may say who wins.
    fn on_heaps(&self, _: &Self::Position) -> Option<(Rc<dyn OnHeaps>, Tuple)> {
        None
    }

    // Tuning the search

    /// The largest [size](Ruleset::size) of a part whose value a search works out.
    const SMALL: u32 = 8;

    /// How large a position is, for example in cells. A search works out the values of small parts.
    fn size(&self, _: &Self::Position) -> Option<u32> {
        None
    }

    /// For rules that have no size, a guess at one. In an impartial game, a search tries the smallest option first.
    fn estimate(&self, _: &mut dyn Host, _: &Self::Position) -> Result<u32> {
        Ok(0)
    }

    /// A guess at how good a position is for the player who has just moved. A search tries the best first.
    fn heuristic(&self, _: &Self::Position, _: Player) -> Option<i32> {
        None
    }

    // Storage

    /// Rules that are plain Rust data set this to [`Pure::YES`].
    const PURE: Option<Pure<Self>> = None;

    /// A number that no other position has. If the numbers are small, values are kept in an array.
    fn number(_: &Self::Position) -> Option<u64> {
        None
    }

    /// Whether these rules take the place of older ones, whose tables are then not worth their room.
    /// The store keeps every position that it has seen, so it cannot tell this for itself.
    fn supersedes(&self, _older: &Self) -> bool {
        false
    }
}

/// A declaration that rules call no evaluator, and that the `Hash` of a position writes all that tells it
/// from others, as a derived one does. Several threads can then work on a position, and a search can use those bytes as a key.
pub struct Pure<R: Ruleset> {
    rules: fn(&R) -> Shared<R>,
    position: fn(&R::Position) -> Shared<R::Position>,
    values: fn(&Records<R>) -> Shared<Records<R>>,
}

impl<R: Ruleset<Position: Send + Sync> + Send + Sync> Pure<R> {
    pub const YES: Option<Self> = Some(Self { rules: shared, position: shared, values: shared });
}

/// How many free moves a player can give her opponent and still win: if she starts, and if he does. For Left,
/// they are m and n with G ⧐ m and G ≥ n.
pub type Margins = [i32; 2];

/// A threshold that no margin meets.
pub const UNREACHABLE: i32 = 1 << 24;
/// Thresholds that all margins meet.
pub const ANY_MARGINS: Margins = [-UNREACHABLE; 2];
