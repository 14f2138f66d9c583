//! The walls to draw: of one game or of several, and the scaffolds from which a game's are built.

use cgt_runtime::number::Number;
use cgt_runtime::short::Game;
use cgt_runtime::store::budget::within_steps;
use cgt_runtime::{Host, Player};

use crate::vm::{Machine, Result};

/// The steps allowed for the part below t = 0, for which a large nimber has to be spelled out.
const EFFORT: u64 = 2_000_000;

/// Corners (t, stop), from the lowest up.
pub type Line = Vec<(Number, Number)>;

pub struct Walls {
    pub game: Option<Game>,
    pub lines: [Line; 2],
}

impl Walls {
    /// They start at t = −1, unless the game is transfinite or very large.
    pub fn of(machine: &mut Machine, game: Game) -> Result<Self> {
        let games = &mut machine.store().games;
        let is_short = games.is_short(game)?;
        let deep = match is_short
            .then(|| within_steps(games, EFFORT, |games| games.deep_thermograph(game)))
        {
            Some(Err(error)) if !error.is_too_large() => return Err(error.into()),
            deep => deep.and_then(|it| it.ok().flatten()),
        };
        let thermograph = deep.map_or_else(|| games.thermograph(game), Ok)?;
        Ok(Self { game: Some(game), lines: Player::BOTH.map(|player| thermograph.wall(player)) })
    }

    /// Whether both start at t = 0, go straight up or lean inward at 45 degrees, and end at one mast.
    pub fn are_valid(&self) -> bool {
        let is_wall = |player: Player| {
            let is_piece = |ends: &[(Number, Number)]| {
                let (rise, lean) =
                    (&ends[1].0 - &ends[0].0, (&ends[0].1 - &ends[1].1).signed(player));
                rise.sign().is_gt() && (lean.is_zero() || lean == rise)
            };
            let wall = &self.lines[player];
            wall.first().is_some_and(|foot| foot.0.is_zero()) && wall.windows(2).all(is_piece)
        };
        let [left, right] = self.lines.each_ref().map(|wall| wall.last().map(|top| &top.1));
        Player::BOTH.into_iter().all(is_wall) && left == right
    }

    /// Where the walls meet.
    pub fn foot(&self) -> &(Number, Number) {
        self.lines.iter().filter_map(|wall| wall.last()).max().expect("a wall has a corner")
    }

    /// If these are the walls of the player's option, what she gets by moving there and paying t, up to some t.
    pub fn scaffold(&self, player: Player, top: &Number) -> Line {
        let mut line = self.lines[player.opponent()].clone();
        line.push((top.clone(), self.foot().1.clone()));
        line.into_iter().map(|(t, stop)| (t.clone(), stop - t.signed(player))).collect()
    }
}
