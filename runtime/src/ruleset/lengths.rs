//! How long a game lasts. These questions read the whole game tree, so they go through the parts of positions and
//! their keys, which keep it.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::AnyPosition;
use crate::form::Shape;
use crate::number::Number;
use crate::store::Cache;
use crate::store::budget::descend;
use crate::{Cause, Error, Form, Host, Player, Result, loopy};

/// The components of a disjunctive sum.
pub type Parts = SmallVec<[Form; 4]>;

fn parts(host: &mut dyn Host, game: Form) -> Result<Parts> {
    let mut parts = Parts::new();
    for summand in game.summands(host.store())? {
        match components_after(host, summand, None)? {
            Some(own) => parts.extend(own.into_iter().flatten()),
            None => parts.extend((summand != Form::ZERO).then_some(summand)),
        }
    }
    Ok(parts)
}

/// The parts of each of the player's options from one part.
fn options(host: &mut dyn Host, part: Form, player: Player) -> Result<Vec<Parts>> {
    match components_after(host, part, Some(player))? {
        Some(options) => Ok(options),
        None => part.moves(host, player)?.into_iter().map(|option| parts(host, option)).collect(),
    }
}

/// See [`AnyPosition::parts`]. It is `None` unless the game is a position or the negative of one.
fn components_after(
    host: &mut dyn Host,
    game: Form,
    mover: Option<Player>,
) -> Result<Option<Vec<Parts>>> {
    let (form, sign) = game.unsigned(host.store());
    let Some(position) = form.request::<dyn AnyPosition>(host.store()) else { return Ok(None) };
    let mut all = position.parts(host, mover.map(|mover| mover.times(sign)))?;
    for part in all.iter_mut().flatten().filter(|_| sign == Player::Right) {
        *part = part.negate(host.store())?;
    }
    Ok(Some(all))
}

/// The height of each part, or `None` while it is being found.
#[derive(Default)]
struct Heights(FxHashMap<Form, Option<Number>>);
crate::cache!(Heights);

#[doc(hidden)]
impl Form {
    /// The height of the game tree. That of a sum is the sum of those of its parts.
    pub fn formal_birthday(self, host: &mut dyn Host) -> Result<Number> {
        if !self.has_position(host.store()) {
            self.value(host)?;
        }
        let parts = parts(host, self)?;
        let mut known = std::mem::take(host.store().games.cache::<Heights>());
        let height = known.of_sum(host, &parts);
        *host.store().games.cache() = known;
        height
    }
}

impl Heights {
    fn of_sum(&mut self, host: &mut dyn Host, parts: &[Form]) -> Result<Number> {
        parts.iter().try_fold(Number::ZERO, |sum, &part| Ok(sum + self.of_part(host, part)?))
    }

    fn of_part(&mut self, host: &mut dyn Host, part: Form) -> Result<Number> {
        if let Some(known) = self.0.get(&part) {
            return known.clone().ok_or_else(Error::loopy);
        }
        let sides = match part.shape(host.store()) {
            Shape::Canonical(game) | Shape::Reduced(game) | Shape::Signs(game) => {
                return host.store().games.birthday(game);
            }
            Shape::Negative(game) => return self.of_part(host, game),
            _ if part.is_impartial_by_rules(host.store()) => &Player::BOTH[..1],
            _ => &Player::BOTH[..],
        };
        host.budget().gauge().count_position();
        self.0.insert(part, None);
        let height = descend(host, |host| {
            let mut height = Number::ZERO;
            for &player in sides {
                for option in options(host, part, player)? {
                    height = height.max(self.of_sum(host, &option)? + Number::ONE);
                }
            }
            Ok(height)
        });
        match &height {
            Ok(height) => _ = self.0.insert(part, Some(height.clone())),
            Err(_) => _ = self.0.remove(&part),
        }
        height
    }
}

/// How many moves are made if the winner hurries and the loser delays. It is `None` for a draw.
pub fn remoteness(host: &mut dyn Host, game: Form, first: Player) -> Result<Option<u32>> {
    match game.has_position(host.store()).then(|| length::<true>(host, game, first)) {
        Some(Err(error)) if error.cause() == Cause::Loopy => loopy::remoteness(host, game, first),
        Some(length) => length,
        None => loopy::remoteness(host, game, first),
    }
}

/// How many moves are made if the winner delays and the loser hurries. Play has to end.
pub fn suspense(host: &mut dyn Host, game: Form, first: Player) -> Result<u32> {
    length::<false>(host, game, first)?.ok_or_else(Error::loopy)
}

fn length<const HURRIES: bool>(
    host: &mut dyn Host,
    game: Form,
    first: Player,
) -> Result<Option<u32>> {
    let mut parts = parts(host, game)?;
    parts.sort_unstable();
    let mut known = std::mem::take(host.store().games.cache::<Lengths<HURRIES>>());
    known.is_impartial = parts.iter().all(|part| part.is_impartial_by_rules(host.store()));
    let length = known.of_sum(host, &parts, first);
    *host.store().games.cache() = known;
    length
}

/// The lengths of play if the winner hurries, or else if she delays.
#[derive(Default)]
struct Lengths<const HURRIES: bool> {
    /// For each player who starts, by the sorted parts.
    sums: [FxHashMap<Box<[Form]>, Length>; 2],
    /// The options of each part that has come up in a sum.
    options: FxHashMap<(Form, Player), Rc<[Parts]>>,
    /// Whether the question at hand is about an impartial game, in which Left can make all the moves.
    is_impartial: bool,
}

#[derive(Clone, Copy)]
enum Length {
    BeingFound,
    /// It is `None` for a draw.
    Known(Option<u32>),
}

impl<const HURRIES: bool> Cache for Lengths<HURRIES> {
    fn bytes(&self) -> usize {
        self.sums[0].bytes() + self.sums[1].bytes() + 4 * self.options.bytes()
    }

    fn shed(&mut self) {
        *self = Self::default();
    }
}

impl<const HURRIES: bool> Lengths<HURRIES> {
    /// It is an error if alternating play can come back to a sum whose length is not known.
    fn of_sum(
        &mut self,
        host: &mut dyn Host,
        parts: &[Form],
        mover: Player,
    ) -> Result<Option<u32>> {
        let mover = if self.is_impartial { Player::Left } else { mover };
        match (self.sums[mover].get(parts), parts) {
            (Some(&Length::Known(length)), _) => return Ok(length),
            (Some(Length::BeingFound), _) => return Err(Error::loopy()),
            (None, &[only])
                if HURRIES && let Some(known) = loopy::known_remoteness(host.store(), only) =>
            {
                return Ok(known[mover]);
            }
            (None, _) => host.budget().gauge().count_position(),
        }
        self.sums[mover].insert(parts.into(), Length::BeingFound);
        let length = descend(host, |host| self.by_play(host, parts, mover));
        match (&length, self.sums[mover].get_mut(parts)) {
            (&Ok(length), Some(entry)) => *entry = Length::Known(length),
            _ => _ = self.sums[mover].remove(parts),
        }
        length
    }

    fn by_play(
        &mut self,
        host: &mut dyn Host,
        parts: &[Form],
        mover: Player,
    ) -> Result<Option<u32>> {
        // A move wins if an even number of others follow it.
        let (mut win, mut loss, mut can_draw) = (None, None, false);
        let mut next = SmallVec::<[Form; 16]>::new();
        for index in (0..parts.len()).filter(|&it| it == 0 || parts[it - 1] != parts[it]) {
            for option in self.options(host, parts[index], mover, parts.len() > 1)?.iter() {
                host.budget().tick()?;
                next.clear();
                [&parts[..index], &parts[index + 1..], option]
                    .into_iter()
                    .for_each(|it| next.extend_from_slice(it));
                next.sort_unstable();
                let Some(rest) = self.of_sum(host, &next, mover.opponent())? else {
                    can_draw = true;
                    continue;
                };
                let is_win = rest.is_multiple_of(2);
                let best: &mut Option<u32> = if is_win { &mut win } else { &mut loss };
                let better = if is_win == HURRIES { u32::min } else { u32::max };
                *best = Some(best.map_or(rest + 1, |best| better(best, rest + 1)));
            }
        }
        Ok(win.or((!can_draw).then(|| loss.unwrap_or(0))))
    }

    fn options(
        &mut self,
        host: &mut dyn Host,
        part: Form,
        mover: Player,
        must_keep: bool,
    ) -> Result<Rc<[Parts]>> {
        if let Some(known) = self.options.get(&(part, mover)) {
            return Ok(known.clone());
        }
        let mut options = options(host, part, mover)?;
        options.iter_mut().for_each(|parts| parts.sort_unstable());
        options.sort_unstable();
        options.dedup();
        let options = Rc::<[Parts]>::from(options);
        self.options.extend(must_keep.then(|| ((part, mover), options.clone())));
        Ok(options)
    }
}
