//! Values under their usual names, in text that reads back as the same value.

mod page;

use std::cmp::Ordering;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Game, Games, Leaf};
use crate::number::{Number, Style};
use crate::store::budget::{descend, with_stack};
use crate::{Player, Result};
pub use page::Page;

/// What a game that is not a leaf is called.
enum Name {
    /// x + ⧾g or x + ⧿g, where ⧾g = {0 || 0 | −g} favours Left.
    Tiny {
        favours: Player,
        number: Number,
        subscript: Game,
    },
    /// ±(Left's options).
    Switch,
    Braces,
}

/// The options of games that are not leaves, in printing order.
#[derive(Default)]
struct Sorted(FxHashMap<Game, Rc<[Vec<Game>; 2]>>);
crate::cache!(Sorted);

impl Games {
    pub fn text(&mut self, game: Game) -> Result<String> {
        let mut page = Page::new(Style::Ascii);
        self.write(game, &mut page)?;
        Ok(page.text)
    }

    pub(crate) fn write(&mut self, game: Game, page: &mut Page) -> Result<()> {
        if page.is_full() {
            return Ok(());
        }
        if let Some(leaf) = self.as_leaf(game) {
            write_leaf(leaf, page);
            return Ok(());
        }
        descend(self, |games| {
            match games.name(game)? {
                Name::Tiny { favours, number, subscript } => {
                    if !number.is_zero() {
                        page.number(&number);
                        page.either("+", "");
                    }
                    page.either(["tiny(", "miny("][favours], ["+_{", "-_{"][favours]);
                    games.write(subscript, page)?;
                    page.either(")", "}");
                }
                Name::Switch => games.write_switch(game, page)?,
                Name::Braces => {
                    page.delimiter("{");
                    games.write_sides(game, true, page)?;
                    page.delimiter("}");
                }
            }
            Ok(())
        })
    }

    fn name(&mut self, game: Game) -> Result<Name> {
        for favours in Player::BOTH {
            let options = |game| {
                favours.arrange(Player::Left, Player::Right).map(|player| {
                    let mut side = self.nodes.side(game, player);
                    side.next().filter(|_| side.len() == 0)
                })
            };
            if let [Some(base), Some(threat)] = options(game)
                && let Some(number) = self.as_number(base).cloned()
                && self.as_leaf(threat).is_none()
                && let [Some(answer), Some(follow_up)] = options(threat)
                && answer == base
                && favours.view(self.stop(follow_up, favours).cmp(&number)).is_lt()
            {
                let loss = self.subtract(base, follow_up)?;
                return Ok(Name::Tiny { favours, number, subscript: self.signed(favours, loss)? });
            }
        }
        let balanced = self.stop(game, Player::Left) == -self.stop(game, Player::Right);
        Ok(if balanced && self.negate(game)? == game { Name::Switch } else { Name::Braces })
    }

    fn write_switch(&mut self, game: Game, page: &mut Page) -> Result<()> {
        let options = &self.sorted_options(game)?[Player::Left];
        let [open, close] = match options[..] {
            [option] => match self.as_leaf(option).map(is_one_token) {
                Some(true) => ["", ""],
                None if self.is_plain_braces(option)? => ["", ""],
                _ => ["(", ")"],
            },
            _ => ["{", "}"],
        };
        page.symbol(["+-", "±", r"\pm "]);
        page.delimiter(open);
        self.write_list(options, page)?;
        page.delimiter(close);
        Ok(())
    }

    fn is_plain_braces(&mut self, game: Game) -> Result<bool> {
        Ok(self.as_leaf(game).is_none() && matches!(self.name(game)?, Name::Braces))
    }

    /// What goes between the braces. As in the books, {a | {b | c}} is written {a || b | c}.
    fn write_sides(&mut self, game: Game, may_slash: bool, page: &mut Page) -> Result<()> {
        let sides = self.sorted_options(game)?;
        let inlined = Player::try_both(|player| match sides[player][..] {
            [only] if may_slash && self.has_only_leaves(only) => self.is_plain_braces(only),
            _ => Ok(false),
        })?;
        for player in Player::BOTH {
            if inlined[player] {
                self.write_sides(sides[player][0], false, page)?;
            } else {
                self.write_list(&sides[player], page)?;
            }
            if player == Player::Left {
                page.delimiter(if inlined.contains(&true) { "||" } else { "|" });
            }
        }
        Ok(())
    }

    fn has_only_leaves(&self, game: Game) -> bool {
        self.as_leaf(game).is_none()
            && self.sides(game).into_iter().flatten().all(|option| self.as_leaf(option).is_some())
    }

    fn write_list(&mut self, games: &[Game], page: &mut Page) -> Result<()> {
        for (index, &game) in games.iter().enumerate() {
            page.math(if index == 0 { "" } else { "," });
            self.write(game, page)?;
        }
        Ok(())
    }

    /// Puts games in printing order, which depends on the games alone and never on their ids.
    pub fn sort(&mut self, games: &mut [Game]) -> Result<()> {
        let rank = |games: &Self, g, h| games.printing_order(&Sorted::default(), g, h, false);
        games.sort_by(|&g, &h| rank(self, g, h));
        // Only games with the same sections need their followers put in order.
        for index in 1..games.len() {
            if rank(self, games[index - 1], games[index]).is_eq() {
                self.sort_followers(games[index - 1])?;
                self.sort_followers(games[index])?;
            }
        }
        let sorted = std::mem::take(self.cache::<Sorted>());
        games.sort_by(|&g, &h| self.printing_order(&sorted, g, h, true));
        *self.cache() = sorted;
        Ok(())
    }

    fn sorted_options(&mut self, game: Game) -> Result<Rc<[Vec<Game>; 2]>> {
        if let Some(sides) = self.cache::<Sorted>().0.get(&game) {
            return Ok(sides.clone());
        }
        let mut sides = self.sides(game).map(|side| side.into_vec());
        descend(self, |games| sides.iter_mut().try_for_each(|side| games.sort(side)))?;
        Ok(Rc::new(sides))
    }

    fn sort_followers(&mut self, game: Game) -> Result<()> {
        if self.as_leaf(game).is_some() || self.cache::<Sorted>().0.contains_key(&game) {
            return Ok(());
        }
        self.map_options(game, |games, _, option| games.sort_followers(option).map(|()| option))?;
        let sides = self.sorted_options(game)?;
        self.cache::<Sorted>().0.insert(game, sides);
        Ok(())
    }

    /// Leaves come first, by their parts; then other games, by their sections and, if `fully`, by
    /// their sorted options.
    fn printing_order(&self, sorted: &Sorted, g: Game, h: Game, fully: bool) -> Ordering {
        let key =
            |leaf: &Leaf| (leaf.number.clone(), leaf.ups.abs(), -&leaf.ups, leaf.nimber.clone());
        match (self.as_leaf(g), self.as_leaf(h)) {
            _ if g == h => return Ordering::Equal,
            (Some(g), Some(h)) => return key(g).cmp(&key(h)),
            (None, None) => {}
            (g, h) => return h.is_some().cmp(&g.is_some()),
        }
        let [a, b] = [g, h].map(|game| self.nodes[game].sections());
        let order = self.compare_sections(a[0], b[0]).then(self.compare_sections(a[1], b[1]));
        if order.is_ne() || !fully {
            return order;
        }
        let [a, b] = [g, h].map(|game| &sorted.0[&game]);
        let lengths = |sides: &[Vec<Game>; 2]| (sides[0].len(), sides[1].len());
        lengths(a).cmp(&lengths(b)).then_with(|| {
            let differing = a.iter().flatten().zip(b.iter().flatten()).find(|(g, h)| g != h);
            differing.map_or(Ordering::Equal, |(&g, &h)| {
                with_stack(|| self.printing_order(sorted, g, h, true))
            })
        })
    }
}

/// Whether the arrows and star can be a suffix of the numeral, as in `1/2v*`. Without an arrow
/// `2*3` would be a product, and `2^3` a power.
fn takes_suffix(leaf: &Leaf) -> bool {
    let fits = match leaf.ups.to_i64() {
        Some(0) => leaf.nimber <= Number::ONE,
        Some(-2..=2) => leaf.nimber.is_integer(),
        _ => false,
    };
    fits && leaf.number.to_rational().is_some()
}

fn is_one_token(leaf: &Leaf) -> bool {
    takes_suffix(leaf) && leaf.number.sign().is_gt()
}

fn write_leaf(leaf: &Leaf, page: &mut Page) {
    if leaf.is_number() || !leaf.number.is_zero() {
        page.number(&leaf.number);
        page.math(if leaf.is_number() || takes_suffix(leaf) { "" } else { "+" });
    }
    if let Some(player) = Player::favoured_by(leaf.ups.sign()) {
        let count = leaf.ups.abs();
        if count == Number::from(2) {
            page.symbol([["^^", "⇑", r"{\Uparrow}"], ["vv", "⇓", r"{\Downarrow}"]][player]);
        } else {
            page.symbol([["^", "↑", r"{\uparrow}"], ["v", "↓", r"{\downarrow}"]][player]);
            if count != Number::ONE {
                page.number(&count);
            }
        }
        page.math(if leaf.nimber.is_integer() { "" } else { "+" });
    }
    if !leaf.nimber.is_zero() {
        page.symbol(["*", "∗", r"{\ast}"]);
        let index = leaf.nimber.text(page.style);
        if !leaf.nimber.is_integer() && leaf.nimber != Number::omega() {
            page.math(&format!("({index})"));
        } else if leaf.nimber != Number::ONE {
            page.math(&index);
        }
    }
}
