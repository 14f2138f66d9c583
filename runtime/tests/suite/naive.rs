//! Game theory straight from the definitions, on plain trees and with no shortcuts.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;

use az::SaturatingAs;
use cgt_runtime::Player::{self, Left, Right};
use cgt_runtime::form::Compound;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

/// A finite game tree. Equal ids are identical trees.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tree(usize);

type Call = (&'static str, [Tree; 2]);

thread_local! {
    static TREES: RefCell<IndexSet<[BTreeSet<Tree>; 2]>> = RefCell::new([Default::default()].into());
    static RESULTS: RefCell<FxHashMap<Call, Tree>> = RefCell::default();
    static ORDER: RefCell<FxHashMap<[Tree; 2], bool>> = RefCell::default();
}

fn memoized(name: &'static str, arguments: [Tree; 2], work: impl FnOnce() -> Tree) -> Tree {
    RESULTS.with_borrow(|known| known.get(&(name, arguments)).copied()).unwrap_or_else(|| {
        let result = work();
        RESULTS.with_borrow_mut(|known| known.insert((name, arguments), result));
        result
    })
}

/// The dyadic numbers in these tests are exact as floats.
pub type Dyadic = f64;

impl Tree {
    pub const ZERO: Self = Self(0);

    pub fn new(side: impl FnMut(Player) -> Vec<Self>) -> Self {
        let sides = Player::BOTH.map(side).map(BTreeSet::from_iter);
        Self(TREES.with_borrow_mut(|trees| trees.insert_full(sides).0))
    }

    pub fn of(left: &[Self], right: &[Self]) -> Self {
        Self::new(|player| [left, right][player].to_vec())
    }

    pub fn nimber(n: usize) -> Self {
        let mut heaps = vec![Self::ZERO];
        for _ in 0..n {
            heaps.push(Self::of(&heaps, &heaps));
        }
        heaps[n]
    }

    pub fn up() -> Self {
        Self::of(&[Self::ZERO], &[Self::nimber(1)])
    }

    pub fn number(x: Dyadic) -> Self {
        let step = (0..).map(|k| 0.5_f64.powi(k)).find(|step| x % step == 0.0).unwrap();
        Self::new(|player| {
            let sign = player.sign() as Dyadic;
            let can_move = step < 1.0 || x * sign > 0.0;
            can_move.then(|| Self::number(x - sign * step)).into_iter().collect()
        })
    }

    pub fn options(self, player: Player) -> Vec<Self> {
        TREES.with_borrow(|trees| trees[self.0][player].iter().copied().collect())
    }

    pub fn all_options(self) -> Vec<Self> {
        Player::BOTH.map(|player| self.options(player)).concat()
    }

    fn images(self, player: Player, image: impl FnMut(Self) -> Self) -> Vec<Self> {
        self.options(player).into_iter().map(image).collect()
    }

    pub fn at_most(self, other: Self) -> bool {
        ORDER.with_borrow(|known| known.get(&[self, other]).copied()).unwrap_or_else(|| {
            let verdict = !self.options(Left).into_iter().any(|g| other.at_most(g))
                && !other.options(Right).into_iter().any(|h| h.at_most(self));
            ORDER.with_borrow_mut(|known| known.insert([self, other], verdict));
            verdict
        })
    }

    pub fn at_least(self, player: Player, other: Self) -> bool {
        let [greater, less] = player.arrange(self, other);
        less.at_most(greater)
    }

    pub fn negative(self) -> Self {
        memoized("negative", [self; 2], || {
            Self::new(|player| self.images(player.opponent(), Self::negative))
        })
    }

    pub fn signed(self, player: Player) -> Self {
        if player == Left { self } else { self.negative() }
    }

    pub fn compound(self, rule: Compound, other: Self) -> Self {
        let (g, h) = (self, other);
        let side = |player| {
            let in_g = || g.images(player, |g| g.compound(rule, h));
            let in_h = || h.images(player, |h| g.compound(rule, h));
            let in_both = || -> Vec<Self> {
                let options = g.options(player).into_iter();
                options.flat_map(|g| h.images(player, |h| g.compound(rule, h))).collect()
            };
            match rule {
                Compound::Disjunctive => [in_g(), in_h()].concat(),
                Compound::Conjunctive => in_both(),
                Compound::Selective => [in_g(), in_h(), in_both()].concat(),
                Compound::ContinuedConjunctive if g == Self::ZERO || h == Self::ZERO => {
                    [g.options(player), h.options(player)].concat()
                }
                Compound::ContinuedConjunctive => in_both(),
                Compound::Ordinal => [g.options(player), in_h()].concat(),
                Compound::Sequential if g == Self::ZERO => h.options(player),
                Compound::Sequential => in_g(),
                Compound::Side if player == Left => [in_g(), h.options(Left)].concat(),
                Compound::Side => [g.options(Right), in_h()].concat(),
            }
        };
        memoized(rule.name(), [g, h], || Self::new(side))
    }

    /// The canonical form of the sum.
    pub fn plus(self, other: Self) -> Self {
        let (g, h) = (self.canonical(), other.canonical());
        let side = |player| [g.images(player, |g| g.plus(h)), h.images(player, |h| g.plus(h))];
        memoized("plus", [g, h], || Self::new(|player| side(player).concat()).canonical())
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.negative())
    }

    pub fn times(self, count: i64) -> Self {
        let unit = if count < 0 { self.negative() } else { self };
        (0..count.abs()).fold(Self::ZERO, |total, _| total.plus(unit))
    }

    /// Removes dominated options and bypasses reversible ones, until none is left.
    pub fn canonical(self) -> Self {
        memoized("canonical", [self; 2], || {
            let simpler = Self::new(|player| {
                let bypass = |option: Self| {
                    let mut replies = option.options(player.opponent()).into_iter();
                    let reply = replies.find(|&reply| self.at_least(player, reply));
                    reply.map_or(vec![option], |reply| reply.options(player))
                };
                let options = maximal(player, self.images(player, Self::canonical));
                options.into_iter().flat_map(bypass).collect()
            });
            if simpler == self { self } else { simpler.canonical() }
        })
    }

    pub fn height(self) -> i64 {
        self.all_options().into_iter().map(|option| option.height() + 1).max().unwrap_or(0)
    }

    pub fn edges(self) -> i64 {
        self.all_options().into_iter().map(|option| option.edges() + 1).sum()
    }

    pub fn followers(self) -> BTreeSet<Self> {
        self.all_options().into_iter().flat_map(Self::followers).chain([self]).collect()
    }

    pub fn as_number(self) -> Option<Dyadic> {
        let game = self.canonical();
        match Player::BOTH.map(|player| game.options(player)).each_ref().map(Vec::as_slice) {
            [[], []] => Some(0.0),
            [[left], []] => Some(left.as_number()? + 1.0),
            [[], [right]] => Some(right.as_number()? - 1.0),
            [[left], [right]] if !right.at_most(*left) => {
                Some((left.as_number()? + right.as_number()?) / 2.0)
            }
            _ => None,
        }
    }

    pub fn as_integer(self) -> Option<i64> {
        self.as_number().filter(|x| x.fract() == 0.0).map(|x| x.saturating_as::<i64>())
    }

    pub fn stop(self, first: Player) -> Dyadic {
        let stop = memoized(["left stop", "right stop"][first], [self; 2], || {
            Self::number(self.as_number().unwrap_or_else(|| {
                let options = self.canonical().options(first).into_iter();
                let stops = options.map(|option| option.stop(first.opponent()));
                stops.reduce([Dyadic::max, Dyadic::min][first]).unwrap()
            }))
        });
        stop.as_number().unwrap()
    }

    pub fn is_numberish(self) -> bool {
        self.stop(Left) == self.stop(Right)
    }

    /// { f(Gᴸ) + s | f(Gᴿ) − s } over the shifts s, for the canonical form of G.
    fn shifted(self, shifts: &[Self], f: impl Fn(Self) -> Self) -> Self {
        let side = |player| {
            let images = self.canonical().images(player, &f);
            let shifted = |image: Self| shifts.iter().map(move |s| image.plus(s.signed(player)));
            images.into_iter().flat_map(shifted).collect()
        };
        Self::new(side).canonical()
    }

    pub fn heated(self, by: Self) -> Self {
        memoized("heated", [self, by], || match self.as_number() {
            Some(_) => self.canonical(),
            None => self.shifted(&[by], |option| option.heated(by)),
        })
    }

    pub fn overheated(self, from: Self, to: Self) -> Self {
        match self.as_integer() {
            Some(count) => from.times(count),
            None => self.shifted(&[to], |option| option.overheated(from, to)),
        }
    }

    /// Cooling, for a game whose followers all have temperatures that are multiples of `step`.
    pub fn cooled(self, by: Dyadic, step: Dyadic) -> Self {
        memoized("cooled", [self, Self::number(by)], || {
            if by == 0.0 || self.as_number().is_some() {
                return self.canonical();
            }
            let warmer = self.cooled(by - step, step);
            if warmer.is_numberish() {
                return Self::number(warmer.stop(Left));
            }
            self.shifted(&[Self::number(-by)], |option| option.cooled(by, step))
        })
    }

    /// Every Gᴸ − G, or G − Gᴿ, for the canonical form of G.
    pub fn incentives(self, player: Player) -> Vec<Self> {
        self.canonical().images(player, |option| option.minus(self).signed(player))
    }

    pub fn norton(self, unit: Self) -> Self {
        memoized("norton", [self, unit], || match self.as_integer() {
            Some(count) => unit.times(count),
            None => {
                let gains = Player::BOTH.map(|player| unit.incentives(player)).concat();
                let shifts: Vec<Self> = gains.into_iter().map(|gain| unit.plus(gain)).collect();
                self.shifted(&shifts, |option| option.norton(unit))
            }
        })
    }

    pub fn conway(self, other: Self) -> Self {
        let side = |player| {
            let mut options = Vec::new();
            for first in Player::BOTH {
                let second = if player == Left { first } else { first.opponent() };
                for g in self.options(first) {
                    let option = |h| g.conway(other).plus(self.conway(h)).minus(g.conway(h));
                    options.extend(other.images(second, option));
                }
            }
            options
        };
        memoized("conway", [self, other], || Self::new(side).canonical())
    }
}

/// The canonical games that no other is at least as good as for the player, in order of their ids.
pub fn maximal(player: Player, games: Vec<Tree>) -> Vec<Tree> {
    let games = BTreeSet::from_iter(games);
    let is_beaten = |g: Tree| games.iter().any(|&h| h != g && h.at_least(player, g));
    games.iter().copied().filter(|&game| !is_beaten(game)).collect()
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.options(Left).len();
        if *self == Self::nimber(size) {
            return write!(f, "*{size}");
        }
        let side = |player| self.options(player).iter().map(|g| format!("{g:?}")).collect();
        let [left, right]: [Vec<String>; 2] = Player::BOTH.map(side);
        write!(f, "{{{}|{}}}", left.join(","), right.join(","))
    }
}
