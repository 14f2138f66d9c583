//! Misère quotients (Plambeck and Siegel, *Misère quotients for impartial games*, and its supplement).
//!
//! Take the sums of some impartial games, the *generators*, whose options are such sums too. Two are equivalent
//! if each has the outcome of the other beside any third. The classes form a monoid, the *quotient*, and those of
//! P-positions are its *P-portion*. Generators are added one by one, and nothing is kept until it is verified.

mod candidate;
mod monoid;
mod presentation;
mod recalibration;

use std::rc::Rc;

use az::StrictAs;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::candidate::Candidate;
use self::monoid::{Monoid, charge};
use crate::ruleset::{HeapGame, Period, Theorem, heaps};
use crate::store::budget::{descend, within_steps};
use crate::{Error, Form, Host, Player, Result, Store};

/// The most heaps whose elements are worked out one by one.
pub const MOST_HEAPS: u64 = 1 << 14;
/// The steps that are allowed for a quotient that may have no end.
const EFFORT: u64 = 300_000_000;

#[derive(Clone, Default)]
pub struct Quotient {
    game: Option<Rc<dyn HeapGame>>,
    generators: Vec<Generator>,
    candidate: Candidate,
    /// The generator that each heap is, from 0 on.
    heaps: Vec<usize>,
    /// The same for other games. `None` marks one whose followers are being added.
    forms: FxHashMap<Form, Option<usize>>,
    period: Option<Period>,
    /// Whether the next heap has been given up.
    is_stuck: bool,
}
crate::cache!(Quotient, |it| 2 * it.order().pow(2) + 64 * it.generators.len());

#[derive(Clone)]
enum Generator {
    Heap(u64),
    /// The generators in each of its options.
    Other(Rc<[Vec<usize>]>),
}

impl Quotient {
    /// The quotient of the heaps up to `last`, or of them all.
    pub fn of_heaps(
        host: &mut dyn Host,
        game: &Rc<dyn HeapGame>,
        last: Option<u64>,
    ) -> Result<Self> {
        let extend = |host: &mut dyn Host, quotient: &mut Self| {
            match last {
                Some(last) => quotient.reach(host, last),
                None if game.reach().is_some() => quotient.try_to_reach(host, u64::MAX),
                None => Err(Error::undecided(
                    "the periodicity theorem is for finite take-and-break codes only",
                )
                .with_note("with a heap, `misere_quotient` gives the partial quotient")),
            }?;
            Ok(quotient.clone())
        };
        let known = game.cache(host.store()).borrow_mut().get::<Self>().heaps.len() as u64;
        match last {
            Some(last) if known.saturating_sub(1) > last => {
                extend(host, &mut Self { game: Some(game.clone()), ..Self::default() })
            }
            _ => Self::with_cached(host, game, extend),
        }
    }

    /// The quotient of the sums of some games and their followers.
    pub fn of_games(host: &mut dyn Host, games: &[Form]) -> Result<Self> {
        let mut quotient = Self::default();
        for &game in games {
            super::require_impartial(host, game)?;
            quotient.include(host, game)?;
        }
        Ok(quotient)
    }

    pub(super) fn with_cached<T>(
        host: &mut dyn Host,
        game: &Rc<dyn HeapGame>,
        work: impl FnOnce(&mut dyn Host, &mut Self) -> Result<T>,
    ) -> Result<T> {
        let cache = game.cache(host.store());
        let mut quotient = std::mem::take(cache.borrow_mut().get::<Self>());
        quotient.game = Some(game.clone());
        let result = work(host, &mut quotient);
        *cache.borrow_mut().get() = quotient;
        result
    }

    pub fn order(&self) -> usize {
        self.monoid().order()
    }

    pub fn times(&self, x: usize, y: usize) -> usize {
        self.monoid().times(x, y)
    }

    pub fn is_p(&self, x: usize) -> bool {
        self.monoid().is_p[x]
    }

    fn monoid(&self) -> &Monoid {
        &self.candidate.monoid
    }

    /// The period of the heaps' elements, if the heaps in the quotient prove one.
    pub fn period(&self) -> Result<(Period, Theorem)> {
        match (&self.game, self.period.zip(self.theorem())) {
            (None, _) => Err(Error::domain("only the quotient of a game on heaps has a period")),
            (_, None) => Err(self.no_period()),
            (_, Some(period)) => Ok(period),
        }
    }

    fn theorem(&self) -> Option<Theorem> {
        self.game.as_ref()?.reach().map(Theorem::GuySmith)
    }

    /// The element of a game, if the quotient is the same with that game as without it.
    pub fn element(&self, host: &mut dyn Host, game: Form) -> Result<usize> {
        super::require_impartial(host, game)?;
        let parts = game.components(host)?;
        let mut larger = self.clone();
        let element = larger.product(host, &parts)?;
        if larger.order() > self.order() {
            return Err(Error::domain(format!(
                "this game is outside the quotient: with it, the order would grow from {} to {}",
                self.order(),
                larger.order()
            )));
        }
        Ok(element)
    }

    /// The same for one heap.
    pub fn element_of_heap(&self, host: &mut dyn Host, heap: u64) -> Result<usize> {
        let no_heaps = || Error::domain("this quotient is of positions, and has no heaps");
        let game = self.game.as_ref().ok_or_else(no_heaps)?.start(host.store(), vec![heap])?;
        self.element(host, game)
    }

    /// The element of a sum of impartial components, which the quotient takes in.
    pub(super) fn product(&mut self, host: &mut dyn Host, parts: &[Form]) -> Result<usize> {
        let (mut heaps, mut others) = (Vec::new(), Vec::new());
        for &part in parts {
            match self.game.clone().and_then(|game| heaps_in(host.store(), part, &game)) {
                Some(sizes) => heaps.extend(sizes),
                None => {
                    let generators = within_steps(host, EFFORT, |host| self.include(host, part))?;
                    others.extend(generators.ok_or_else(|| self.given_up())?);
                }
            }
        }
        heaps.iter().max().map_or(Ok(()), |&largest| self.try_to_reach(host, largest))?;
        let heap = |heap| Period::look_up(self.period, &self.heaps, heap).expect("it is reached");
        let generators = heaps.into_iter().map(heap).chain(others);
        Ok(generators.fold(0, |x, generator| self.times(x, self.candidate.images[generator])))
    }

    /// Reaches a heap with limited effort, which is not spent twice.
    fn try_to_reach(&mut self, host: &mut dyn Host, heap: u64) -> Result<()> {
        let is_known = self.period.is_some() || heap < self.heaps.len() as u64;
        if is_known
            || !self.is_stuck
                && within_steps(host, EFFORT, |host| self.reach(host, heap))?.is_some()
        {
            return Ok(());
        }
        self.is_stuck = true;
        Err(self.given_up())
    }

    /// Adds heaps until the element of this one is known.
    ///
    /// The periodicity theorem: where the test of Guy and Smith finds a period in the elements, each later heap has
    /// options with the same elements as an earlier one. So it has that one's element, and adds nothing new.
    fn reach(&mut self, host: &mut dyn Host, heap: u64) -> Result<()> {
        let theorem = self.theorem();
        if theorem.is_none() && heap > MOST_HEAPS {
            let limit = "the limit for a quotient that has no period is a heap of";
            return Err(Error::undecided(format!("{limit} {MOST_HEAPS}")));
        }
        while self.period.is_none() && self.heaps.len() as u64 <= heap {
            let next = self.heaps.len() as u64;
            if next > MOST_HEAPS {
                return Err(self.no_period());
            }
            if !self.add(host, Generator::Heap(next))? {
                self.is_stuck = true;
                return Err(self.given_up());
            }
            self.is_stuck = false;
            self.heaps.push(self.generators.len() - 1);
            let elements = Vec::from_iter(self.heaps.iter().map(|&it| self.candidate.images[it]));
            self.period = theorem.and_then(|theorem| theorem.apply(&elements));
        }
        Ok(())
    }

    fn given_up(&self) -> Error {
        let (order, next) = (self.order(), self.heaps.len());
        Error::undecided(match next > 0 && self.forms.is_empty() {
            true => format!("the quotient has order {order} up to heap {}, and none was found with heap {next}", next - 1),
            false => format!("some of the followers have a quotient of order {order}, and none was found with more"),
        })
        .with_note("a quotient may be infinite; with a heap, `misere_quotient` searches for longer")
    }

    fn no_period(&self) -> Error {
        let (last, order) = (self.heaps.len() - 1, self.order());
        Error::undecided(format!(
            "the quotient has order {order} up to heap {last}, and those heaps prove no period"
        ))
    }

    /// The generators whose sum is a game. They are added if need be, after their followers.
    fn include(&mut self, host: &mut dyn Host, game: Form) -> Result<Vec<usize>> {
        let mut generators = Vec::new();
        for part in game.components(host)? {
            if !self.forms.contains_key(&part) {
                self.forms.insert(part, None);
                let options = descend(host, |host| {
                    let options = part.moves(host, Player::Left)?.into_iter();
                    options.map(|option| self.include(host, option)).collect::<Result<_>>()
                });
                self.forms.remove(&part);
                if !self.add(host, Generator::Other(options?))? {
                    return Err(self.given_up());
                }
                self.forms.insert(part, Some(self.generators.len() - 1));
            }
            generators.push(self.forms[&part].ok_or_else(Error::loopy)?);
        }
        Ok(generators)
    }

    /// Adds a generator, unless no quotient with it is found.
    fn add(&mut self, host: &mut dyn Host, generator: Generator) -> Result<bool> {
        host.budget().gauge().count_position();
        self.generators.push(generator);
        let result = self.extend(host);
        self.generators.truncate(self.candidate.images.len());
        result
    }

    fn extend(&mut self, host: &mut dyn Host) -> Result<bool> {
        let images = &self.candidate.images;
        let options = self.options(host, images.len(), images, |x, y| self.times(x, y))?;
        let image = if options.is_empty() { 0 } else { self.candidate.likely_image(&options) };
        if options.is_empty() || self.candidate.has_kind(&options, image) {
            self.candidate.push(options, image);
            return Ok(true);
        }
        let mut candidate = self.candidate.clone();
        candidate.push(options, image);
        while let Some(failure) = candidate.least_failure(host.budget())? {
            let Some(better) = self.recalibrated(host, &candidate, &failure)? else {
                return Ok(false);
            };
            candidate = better;
        }
        self.period = self.period.filter(|_| candidate.monoid.order() == self.order());
        self.candidate = candidate;
        Ok(true)
    }

    /// The elements of a generator's options, in increasing order, given those of the generators.
    fn options(
        &self,
        host: &mut dyn Host,
        generator: usize,
        images: &[usize],
        times: impl Fn(usize, usize) -> usize,
    ) -> Result<Vec<usize>> {
        let mut elements = IndexSet::<_, FxBuildHasher>::default();
        match &self.generators[generator] {
            &Generator::Heap(heap) => {
                let image = |&part: &u64| images[self.heaps[part.strict_as::<usize>()]];
                let game = self.game.as_ref().expect("heaps come from a game");
                game.options(host, heap, heap, &mut |parts| {
                    elements.insert(parts.iter().map(image).fold(0, &times));
                })?;
            }
            Generator::Other(options) => elements.extend(
                options.iter().map(|parts| parts.iter().map(|&it| images[it]).fold(0, &times)),
            ),
        }
        charge(host.budget(), elements.len() * self.order())?;
        elements.sort_unstable();
        Ok(elements.into_iter().collect())
    }
}

/// The heaps, if it is a position of that very game.
pub fn heaps_in(store: &mut Store, position: Form, game: &Rc<dyn HeapGame>) -> Option<Vec<u64>> {
    let (own, sizes) = heaps(store, position)?;
    Rc::ptr_eq(&own.cache(store), &game.cache(store)).then_some(sizes)
}
