//! Games defined by replacing the numbers in a canonical form: Norton products, heating, overheating,
//! and the value of an ordinal sum.

use rustc_hash::FxHashMap;

use super::{Game, Games, Leaf, Options};
use crate::number::ordinal_add;
use crate::{Player, Result};

impl Games {
    /// A map f on values, given by `base` where that answers, and elsewhere by
    /// f(G) = { f(Gᴸ) + s | f(Gᴿ) − s } for all s in `shifts`.
    pub(crate) fn transform(&mut self, game: Game, shifts: &[Game], base: Base) -> Result<Game> {
        let shifts = Player::try_both(|player| {
            shifts.iter().map(|&shift| self.signed(player, shift)).collect::<Result<Options>>()
        })?;
        let rule = Rule { base, shifts, extra: Default::default(), keeps_canonical: false };
        self.apply(game, &rule, &mut FxHashMap::default())
    }

    fn apply(
        &mut self,
        game: Game,
        rule: &Rule,
        known: &mut FxHashMap<Game, Game>,
    ) -> Result<Game> {
        if let Some(&image) = known.get(&game) {
            return Ok(image);
        }
        let image = match (rule.base)(self, game)? {
            Some(image) => image,
            None => {
                let images =
                    self.map_options(game, |games, _, option| games.apply(option, rule, known))?;
                let mut sides = rule.extra.clone();
                for player in Player::BOTH {
                    for &image in &images[player] {
                        for &shift in &rule.shifts[player] {
                            sides[player].push(self.add(image, shift)?);
                        }
                    }
                }
                if rule.keeps_canonical {
                    self.already_canonical(&mut sides)?
                } else {
                    self.braces(sides)?
                }
            }
        };
        known.insert(game, image);
        Ok(image)
    }

    /// G·U: copies of U for an integer G, and otherwise { Gᴸ·U + U + Δ | Gᴿ·U − U − Δ } over the
    /// incentives Δ of U.
    pub fn norton(&mut self, game: Game, unit: Game) -> Result<Game> {
        let mut shifts = self.all_incentives(unit)?;
        for shift in &mut shifts {
            *shift = self.add(unit, *shift)?;
        }
        self.transform(game, &shifts, &|games, game| games.integer_times(game, unit))
    }

    /// ∫ᵗ G: a number is itself, and any other game is { ∫Gᴸ + t | ∫Gᴿ − t }.
    pub fn heat(&mut self, game: Game, by: Game) -> Result<Game> {
        if by == Game::ZERO {
            return Ok(game);
        }
        self.transform(game, &[by], &|games, game| Ok(games.is_number(game).then_some(game)))
    }

    /// ∫ₛᵗ G: copies of s for an integer G, and otherwise { ∫Gᴸ + t | ∫Gᴿ − t }.
    pub fn overheat(&mut self, game: Game, from: Game, to: Game) -> Result<Game> {
        self.transform(game, &[to], &|games, game| games.integer_times(game, from))
    }

    fn integer_times(&mut self, count: Game, unit: Game) -> Result<Option<Game>> {
        let count = self.as_number(count).and_then(|count| count.to_bigint());
        count.map(|count| self.multiple(&count, unit)).transpose()
    }

    /// G : H = { Gᴸ, G : Hᴸ | Gᴿ, G : Hᴿ }, for a base G with the given options. By the colon
    /// principle only the value of H matters.
    pub(crate) fn ordinal_sum(&mut self, base: [Options; 2], top: Game) -> Result<Game> {
        self.apply(
            top,
            &Rule::ordinal_sum(&|_, _| Ok(None), base, false),
            &mut FxHashMap::default(),
        )
    }

    /// G : H for a base in canonical form. H ↦ G : H keeps the order both ways, so it makes no option of H dominated or
    /// reversible. Nor are those of a nimber G, which are confused with every G : H.
    pub fn canonical_ordinal_sum(&mut self, base: Game, top: Game) -> Result<Game> {
        match (self.as_leaf(base).cloned(), self.as_nimber(top)) {
            // On a number, signs concatenate, and any move in H dominates the moves in the base.
            (Some(base), _) if base.is_number() => {
                let of_leaf = |games: &mut Self, top| {
                    let Some(top) = games.as_leaf(top).cloned() else { return Ok(None) };
                    let number = base.number.concatenate(&top.number, &games.budget)?;
                    games.leaf(Leaf { number, ..top }).map(Some)
                };
                self.apply(
                    top,
                    &Rule::ordinal_sum(&of_leaf, Default::default(), true),
                    &mut FxHashMap::default(),
                )
            }
            (Some(base), Some(top)) if base.ups.is_zero() => {
                let nimber = ordinal_add(&base.nimber, top, &self.budget)?;
                self.leaf(Leaf { nimber, ..base })
            }
            _ => {
                let options = Player::try_both(|player| self.options(base, player))?;
                let rule =
                    Rule::ordinal_sum(&|_, _| Ok(None), options, self.as_nimber(base).is_some());
                self.apply(top, &rule, &mut FxHashMap::default())
            }
        }
    }
}

struct Rule<'a> {
    base: Base<'a>,
    shifts: [Options; 2],
    /// Options that every image has besides.
    extra: [Options; 2],
    /// Whether no option of an image can be dominated or reversible.
    keeps_canonical: bool,
}

impl<'a> Rule<'a> {
    fn ordinal_sum(base: Base<'a>, extra: [Options; 2], keeps_canonical: bool) -> Self {
        Self {
            base,
            shifts: [0; 2].map(|_| Options::from_elem(Game::ZERO, 1)),
            extra,
            keeps_canonical,
        }
    }
}

type Base<'a> = &'a dyn Fn(&mut Games, Game) -> Result<Option<Game>>;
