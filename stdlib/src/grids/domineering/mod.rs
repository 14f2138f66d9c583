//! Domineering: Left places vertical dominoes on the empty cells, and Right horizontal ones.

mod bands;
mod margins;

use cgt_runtime::ruleset::{Margins, Ruleset};
use cgt_runtime::short::Game;
use cgt_runtime::short::temperature::Bound;
use cgt_runtime::{Error, Form, Host, Player, Result, Store, ruleset};

use super::bitboard::{Bits, Board, Direction, Word};
use super::rules::{Boards, GridGame, List, OnBits, on_bitboards, position, read};
use crate::board::Grid;

pub fn domineering(store: &mut Store, board: &Grid) -> Result<Form> {
    // Two words are worth their code here, where searches go past one.
    if (65..=128).contains(&board.cells.len()) {
        let board = read::<Domineering, Word<u128>, 1>(board)?;
        return ruleset::position(store, &OnBits::<Domineering, _, 1>::default(), board);
    }
    position::<Domineering, 1>(store, board)
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Domineering;

/// The way that the player's dominoes lie.
pub const AXES: [Direction; 2] = [Direction::SOUTH, Direction::EAST];

impl GridGame<1> for Domineering {
    const NAME: &str = "domineering";
    const LETTERS: &str = ".#";

    /// Right has a row to himself, and fills it.
    #[inline]
    fn shortcut<B: Bits>(store: &mut Store, key: &Board<B, 1>) -> Result<Option<Game>> {
        if key.frame.height() == 1 {
            return store.games.integer(-i64::from(key.frame.width() / 2)).map(Some);
        }
        refuse_if_hopeless(key).map(|()| None)
    }
}

impl<B: Bits> Ruleset for OnBits<Domineering, B, 1> {
    on_bitboards!(Domineering, 1);
    const SMALL: u32 = 14;

    fn moves(
        &self,
        host: &mut dyn Host,
        board: &Board<B, 1>,
        player: Player,
        to: &mut Boards<B, 1>,
    ) -> Result<()> {
        let options = &mut List::new(host.budget(), to);
        place(board, &board.layers[0], AXES[player], options)
    }

    #[inline]
    fn useful_moves(
        &self,
        host: &mut dyn Host,
        board: &Board<B, 1>,
        player: Player,
        to: &mut Boards<B, 1>,
    ) -> Result<()> {
        let options = &mut List::new(host.budget(), to);
        place(board, &best_starts(board, player), AXES[player], options)
    }

    /// A domino that is not useful stays dominated, by the same useful one, for as long as it can be
    /// played. So leaving out any such dominoes keeps the value, and only the useful ones need hold a
    /// region together.
    #[inline]
    fn reduce(
        &self,
        host: &mut dyn Host,
        board: &Board<B, 1>,
        to: &mut Boards<B, 1>,
    ) -> Result<()> {
        let parts = &mut List::new(host.budget(), to);
        let frame = board.frame;
        let (down, across) =
            (useful_starts(board, Player::Left), useful_starts(board, Player::Right));
        let usable = down.or(&down.raised(frame.stride())).or(&across).or(&across.raised(1));
        frame
            .linked_regions(usable.clone(), usable, down, across)
            .try_for_each(|region| parts.add(board.part(&region)))
    }

    #[inline]
    fn split(&self, host: &mut dyn Host, board: &Board<B, 1>, to: &mut Boards<B, 1>) -> Result<()> {
        let parts = &mut List::new(host.budget(), to);
        let Board { frame, layers: [empty] } = board;
        // A flood goes one row at a step, which on a tall strip would take quadratic time.
        if B::IS_WIDE && frame.area() > 1 && empty.count() == frame.area() {
            return parts.add(board.clone());
        }
        let usable = empty.and(&frame.neighbours(empty));
        frame.regions(usable.clone(), usable).try_for_each(|region| parts.add(board.part(&region)))
    }

    #[inline]
    fn key(&self, _: &mut dyn Host, part: Board<B, 1>) -> Result<(Board<B, 1>, Player)> {
        Ok(part.least_image(Player::Right))
    }

    #[inline]
    fn heuristic(&self, board: &Board<B, 1>, player: Player) -> Option<i32> {
        Some(margins::heuristic(board, player))
    }

    #[inline]
    fn margins(&self, board: &Board<B, 1>, player: Player, thresholds: Margins) -> Option<Margins> {
        margins::margins(board, player, thresholds)
    }

    fn bound(
        &self,
        host: &mut dyn Host,
        board: &Board<B, 1>,
        player: Player,
    ) -> Result<Option<Bound>> {
        bands::bound(host.store(), board, player)
    }
}

/// The most blocks of 2×2 cells in an empty rectangle whose value is sought. Each block about
/// doubles the number of positions, and this many would take terabytes.
const MOST_BLOCKS: u32 = 42;

#[inline]
pub fn refuse_if_hopeless<B: Bits>(board: &Board<B, 1>) -> Result<()> {
    let Board { frame, layers: [empty] } = board;
    if frame.area() <= MOST_BLOCKS || empty.count() <= MOST_BLOCKS {
        return Ok(());
    }
    let shrunk = |corners: &B, direction| corners.and(&frame.step(corners, direction));
    let mut tall = empty.clone();
    for rows in 2..=frame.height().min(MOST_BLOCKS + 2) {
        tall = shrunk(&tall, Direction::NORTH);
        let columns = MOST_BLOCKS / (rows - 1) + 2;
        if !(1..columns).fold(tall.clone(), |wide, _| shrunk(&wide, Direction::WEST)).is_empty() {
            let error = Error::limit(format!(
                "the board holds an empty {rows}x{columns} rectangle, which is past the limit for a value"
            ));
            return Err(
                error.with_note(format!("(rows - 1) * (columns - 1) may be at most {MOST_BLOCKS}"))
            );
        }
    }
    Ok(())
}

/// The first cells of the dominoes that the player has to consider.
///
/// Call a cell private if the opponent can never cover it. Losing a private cell never helps a
/// player. So if a line of cells starts `a b c` with `a` and `c` private, the domino `a b` is at
/// least as good as `b c`, which wastes `a` too.
#[inline(always)]
fn useful_starts<B: Bits>(board: &Board<B, 1>, player: Player) -> B {
    let Board { frame, layers: [empty] } = board;
    let ahead = |cells: &B| frame.step(cells, AXES[player]);
    let behind = |cells: &B| frame.step(cells, AXES[player].opposite());
    let private = empty.without(&frame.beside(empty, AXES[player.opponent()]));
    let (first, last) = (private.without(&ahead(empty)), private.without(&behind(empty)));
    let wastes_first = ahead(&first).and(&behind(&private));
    // In a line of three, one of the two dominoes has to stay.
    let wastes_last = behind(&behind(&last)).and(&private).without(&first);
    empty.and(&behind(empty)).without(&wastes_first).without(&wastes_last)
}

/// Fewer still, which are enough for the next move alone. Here `a` need not be private, since covering it only
/// hinders the opponent. And a safe domino is no better than one that spoils no other move of the player's own, as
/// [the proofs](../../../../docs/proofs/search.md#dominated-dominoes) show.
#[inline(always)]
fn best_starts<B: Bits>(board: &Board<B, 1>, player: Player) -> B {
    let Board { frame, layers: [empty] } = board;
    let ahead = |cells: &B| frame.step(cells, AXES[player]);
    let behind = |cells: &B| frame.step(cells, AXES[player].opposite());
    let exposed = empty.and(&frame.beside(empty, AXES[player.opponent()]));
    let (starts, private) = (empty.and(&behind(empty)), empty.without(&exposed));
    // The dominoes at an end of their line, whose next cell is private or missing.
    let first = starts.without(&ahead(empty)).without(&behind(&behind(&exposed)));
    let last = starts.without(&behind(&behind(empty))).without(&ahead(&exposed));
    let kept = starts.without(&ahead(&first)).without(&behind(&last).without(&first));
    let (safe, economical) = (private.and(&behind(&private)), first.or(&last).and(&kept));
    match economical.without(&safe).first().or_else(|| economical.first()) {
        Some(best) => kept.without(&safe).or(&best),
        None => kept,
    }
}

/// Places each domino that starts on one of the empty cells `starts`, and lies along `axis`.
#[inline]
pub fn place<B: Bits>(
    board: &Board<B, 1>,
    starts: &B,
    axis: Direction,
    options: &mut List<B, 1>,
) -> Result<()> {
    let Board { frame, layers: [empty] } = board;
    for start in starts.and(&frame.step(empty, axis.opposite())).cells() {
        options.add(board.without(&start.or(&frame.step(&start, axis))))?;
    }
    Ok(())
}
