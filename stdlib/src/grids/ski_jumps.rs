//! Ski Jumps (*Winning Ways*, chapter 1): skiers slide along their rows, or jump down over opponents.

use cgt_runtime::ruleset::Ruleset;
use cgt_runtime::ruleset::clicks::{Clicks, Spot, Ways};
use cgt_runtime::{Form, Host, Player, Result, Store};

use super::bitboard::{Bits, Board, Direction};
use super::rules::{Boards, GridGame, List, OnBits, on_bitboards, position, ways};
use crate::board::Grid;

pub fn ski_jumps(store: &mut Store, board: &Grid) -> Result<Form> {
    position::<SkiJumps, 5>(store, board)
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct SkiJumps;

const JUMPERS: [usize; 2] = [0, 1];
const SLIPPERS: [usize; 2] = [2, 3];
const EMPTY: usize = 4;
const FORWARD: [Direction; 2] = [Direction::EAST, Direction::WEST];

impl GridGame<5> for SkiJumps {
    const NAME: &str = "ski_jumps";
    const LETTERS: &str = "xoyp.#";
}

impl<B: Bits> Ruleset for OnBits<SkiJumps, B, 5> {
    on_bitboards!(SkiJumps, 5);

    fn moves(
        &self,
        host: &mut dyn Host,
        board: &Board<B, 5>,
        player: Player,
        to: &mut Boards<B, 5>,
    ) -> Result<()> {
        let options = &mut List::new(host.budget(), to);
        slides(board, JUMPERS[player], FORWARD[player], options)?;
        slides(board, SLIPPERS[player], FORWARD[player], options)?;
        let (Board { frame, layers }, opponent) = (board, player.opponent());
        let opponents = layers[JUMPERS[opponent]].or(&layers[SLIPPERS[opponent]]);
        for jumper in layers[JUMPERS[player]].clone().cells() {
            let victim = frame.step(&jumper, Direction::SOUTH).and(&opponents);
            let landing = frame.step(&victim, Direction::SOUTH).and(&layers[EMPTY]);
            if !landing.is_empty() {
                let jumped = board.with(&jumper, EMPTY).with(&landing, JUMPERS[player]);
                options.add(jumped.with(&victim, SLIPPERS[opponent]))?;
            }
        }
        Ok(())
    }

    /// A skier who leaves has no target.
    fn clicks(
        &self,
        _: &mut dyn Host,
        board: &Board<B, 5>,
        _: Player,
        options: &[Board<B, 5>],
    ) -> Result<Option<Ways>> {
        Ok(Some(ways(SkiJumps::LETTERS, board, options, |changes| {
            Clicks::of_cells(changes)
                .then((changes.len() == 1).then_some(Spot::Button("off the board")))
        })))
    }
}

fn slides<B: Bits>(
    board: &Board<B, 5>,
    layer: usize,
    forward: Direction,
    options: &mut List<B, 5>,
) -> Result<()> {
    let all: B = board.frame.cells();
    let brink = all.without(&board.frame.step(&all, forward.opposite()));
    for skier in board.layers[layer].clone().cells() {
        let run = board.frame.ray(&skier, forward, &board.layers[EMPTY]);
        let gone = board.with(&skier, EMPTY);
        run.clone().cells().try_for_each(|stop| options.add(gone.with(&stop, layer)))?;
        if run.or(&skier).meets(&brink) {
            options.add(gone)?;
        }
    }
    Ok(())
}
