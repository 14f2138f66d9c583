//! Lower bounds on the stops of a game, as one player sees it, when it is cooled by each of a few temperatures.
//! Cooling respects sums and the order, so bounds on the parts of a sum can show
//! [who wins it](../../../../docs/proofs/search.md#bounds).

use std::array::from_fn;

use crate::number::Number;
use crate::short::{Game, Games};
use crate::store::Cache;
use crate::store::concurrent::{HashSet, Hashed, Shared};
use crate::{Player, Result};

/// Stops are rounded down to so many binary places.
const PLACES: u32 = 6;
/// In units of the last of those places.
const TEMPERATURES: [i32; 4] = [0, 32, 64, 96];
/// A game has no bound if a stop is further than this from 0. So many bounds then add up without overflow.
const LARGEST: i32 = 1 << 22;
pub const MOST_SUMMANDS: usize = 256;

#[derive(Clone, Copy, Default, Debug, PartialEq)]
pub struct Bound {
    /// For each temperature, the stop if the player starts, and if her opponent does.
    starting: [i32; 4],
    waiting: [i32; 4],
}

impl Bound {
    /// The bound on a sum, in which she may start in either game.
    #[inline(always)]
    #[must_use]
    pub fn plus(&self, other: &Self) -> Self {
        Self {
            starting: from_fn(|t| {
                (self.starting[t] + other.waiting[t]).max(self.waiting[t] + other.starting[t])
            }),
            waiting: from_fn(|t| self.waiting[t] + other.waiting[t]),
        }
    }

    /// What two bounds on one game show together.
    #[inline(always)]
    #[must_use]
    pub fn best(&self, other: &Self) -> Self {
        Self {
            starting: from_fn(|t| self.starting[t].max(other.starting[t])),
            waiting: from_fn(|t| self.waiting[t].max(other.waiting[t])),
        }
    }

    /// A bound on her stop if she starts. Cooling only lowers that.
    #[inline]
    pub fn if_starting(&self) -> i32 {
        self.starting.into_iter().fold(i32::MIN, i32::max)
    }

    /// A bound on her stop if she does not. Cooling by t raises that by at most t.
    #[inline]
    pub fn if_waiting(&self) -> i32 {
        self.waiting
            .into_iter()
            .zip(TEMPERATURES)
            .fold(i32::MIN, |best, (stop, t)| best.max(stop - t))
    }
}

#[derive(Clone, Default)]
struct Bounds(HashSet<Record>);

/// A game, and its bound for each player.
struct Record(Game, Option<[Bound; 2]>);

impl Hashed for Record {
    fn hash(&self) -> u64 {
        self.0.to_bits().into()
    }
}

impl Cache for Bounds {
    fn bytes(&self) -> usize {
        self.0.bytes()
    }

    fn shed(&mut self) {
        self.0.shed();
    }

    fn share(&mut self) -> Option<Shared<Box<dyn Cache>>> {
        self.0.make_room().ok()?;
        let this = self.clone();
        Some(Box::new(move || Box::new(this.clone())))
    }
}

impl Games {
    /// The best bound that there is on a value, unless its stops are huge.
    pub fn bound(&mut self, game: Game, player: Player) -> Result<Option<Bound>> {
        if let Some(Record(_, known)) =
            self.cache::<Bounds>().0.find(game.to_bits().into(), |it| it.0 == game)
        {
            return Ok(known.map(|both| both[player]));
        }
        let walls = &self.thermograph(game)?.walls;
        let stops = |first: Player, sign: i128| {
            let stop = |t: i32| {
                let (numerator, shift) =
                    walls[first].at(&Number::dyadic(t.into(), PLACES)).as_dyadic()?;
                i32::try_from((sign * i128::from(numerator)) << PLACES >> shift)
                    .ok()
                    .filter(|it| (-LARGEST..LARGEST).contains(it))
            };
            let [a, b, c, d] = TEMPERATURES.map(stop);
            Some([a?, b?, c?, d?])
        };
        let bound = |player: Player| {
            Some(Bound { starting: stops(player, 1)?, waiting: stops(player.opponent(), -1)? })
        };
        let both = bound(Player::Left).zip(bound(Player::Right)).map(<[_; 2]>::from);
        let Bounds(known) = self.cache();
        known.reserve()?;
        known.insert(Record(game, both), |a, b| a.0 == b.0);
        Ok(both.map(|both| both[player]))
    }
}
