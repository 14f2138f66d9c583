//! Seeded random games, and translation between naive trees and a store.

use az::SaturatingAs;
use cgt_runtime::number::Number;
use cgt_runtime::short::{Game, Games, Leaf};
use cgt_runtime::{Form, Player, Result, Store};
use rustc_hash::FxHashMap;

use crate::naive::{Dyadic, Tree};

/// A linear congruential generator, so that every run plays the same games.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Any tree of at most this height.
    pub fn tree(&mut self, height: u32) -> Tree {
        if height == 0 || self.below(8) == 0 {
            return Tree::ZERO;
        }
        Tree::new(|_| (0..self.below(3)).map(|_| self.tree(height - 1)).collect())
    }

    /// A tree in which both players can move until one of the tips is reached.
    pub fn over(&mut self, tips: &[Tree], height: u32) -> Tree {
        if height == 0 || self.below(6) == 0 {
            return self.pick(tips);
        }
        Tree::new(|_| (0..=self.below(2)).map(|_| self.over(tips, height - 1)).collect())
    }

    pub fn dicotic(&mut self, height: u32) -> Tree {
        let tips =
            [(0, 0), (0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (-1, 0), (1, 1), (-2, 0), (3, 1)];
        self.over(&tips.map(|(ups, n)| Tree::up().times(ups).plus(Tree::nimber(n))), height)
    }

    /// A game that is likely to be hot. Its stops are multiples of 1/2.
    pub fn hot(&mut self, height: u32) -> Tree {
        let mut tips = [-3.0, -2.0, -1.0, -0.5, 0.0, 0.0, 1.0, 1.5, 2.0].map(Tree::number).to_vec();
        tips.extend([Tree::nimber(1), Tree::up(), Tree::number(1.0).plus(Tree::nimber(1))]);
        self.over(&tips, height)
    }

    pub fn game(&mut self, height: u32) -> Tree {
        match self.below(3) {
            0 => self.tree(height + 1),
            1 => self.dicotic(height),
            _ => self.hot(height),
        }
    }
}

pub fn dyadic(x: Dyadic) -> Number {
    Number::dyadic((x * 65536.0).saturating_as::<i128>(), 16)
}

pub fn leaf(games: &mut Games, ups: i64, nimber: impl Into<Number>) -> Result<Game> {
    games.leaf(Leaf { number: Number::ZERO, ups: ups.into(), nimber: nimber.into() })
}

pub fn braces(games: &mut Games, left: &[Game], right: &[Game]) -> Result<Game> {
    games.braces([left.into(), right.into()])
}

/// Rebuilds a graph from its tips upward, visiting each node once.
fn rebuild<C, A: Copy + Eq + std::hash::Hash, B: Copy>(
    context: &mut C,
    node: A,
    known: &mut FxHashMap<A, B>,
    options: &impl Fn(&mut C, A, Player) -> Result<Vec<A>>,
    join: &impl Fn(&mut C, [Vec<B>; 2]) -> Result<B>,
) -> Result<B> {
    if let Some(&image) = known.get(&node) {
        return Ok(image);
    }
    let sides = Player::try_both(|player| {
        let side = options(context, node, player)?.into_iter();
        side.map(|option| rebuild(context, option, known, options, join)).collect()
    })?;
    let image = join(context, sides)?;
    known.insert(node, image);
    Ok(image)
}

fn plant<C, A: Copy + Eq + std::hash::Hash>(
    context: &mut C,
    root: A,
    options: &impl Fn(&mut C, A, Player) -> Result<Vec<A>>,
) -> Result<Tree> {
    let join = |_: &mut C, [left, right]: [Vec<Tree>; 2]| Ok(Tree::of(&left, &right));
    rebuild(context, root, &mut FxHashMap::default(), options, &join)
}

impl Tree {
    pub fn value(self, games: &mut Games) -> Result<Game> {
        self.value_with(games, &[])
    }

    /// The value, with other games in place of some followers.
    pub fn value_with(self, games: &mut Games, substitutes: &[(Self, Game)]) -> Result<Game> {
        let mut known = substitutes.iter().copied().collect();
        let join = |games: &mut Games, sides: [Vec<Game>; 2]| games.braces(sides.map(Into::into));
        rebuild(games, self, &mut known, &|_, tree, player| Ok(tree.options(player)), &join)
    }

    pub fn form(self, store: &mut Store) -> Result<Form> {
        let mut known = FxHashMap::default();
        rebuild(store, self, &mut known, &|_, tree, player| Ok(tree.options(player)), &Form::braces)
    }

    pub fn of_value(games: &mut Games, game: Game) -> Result<Self> {
        plant(games, game, &|games, game, player| Ok(games.options(game, player)?.to_vec()))
    }

    pub fn of_form(store: &mut Store, form: Form) -> Result<Self> {
        plant(store, form, &|store, form, player| form.moves(store, player))
    }
}
