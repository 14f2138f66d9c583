//! A candidate for a misère quotient, and its verification.
//!
//! By induction, a monoid with a map Φ gives every outcome rightly if no move leads from P to P, and every
//! other position but 0 has a move to P. Call z *unsettled* for G if Φ(G)z is not in P, and no Φ(G′)z is. Then
//! z is unsettled for G + H just when Φ(H)z is for G and Φ(G)z is for H, and G fails when 1 is unsettled.
//!
//! If z is unsettled for two positions with the same element, the earlier can stand for the later wherever the rest of
//! a failure has the element z. So in the search for the least failure, each pair of elements is followed only once.

use std::rc::Rc;

use az::StrictAs;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::monoid::{Monoid, Position, any_option, charge};
use crate::store::budget::descend;
use crate::{Budget, Result};

#[derive(Clone, Default)]
pub struct Candidate {
    pub monoid: Rc<Monoid>,
    /// The element of each generator.
    pub images: Vec<usize>,
    /// The first generator with each set of elements for its options, and each element of its own.
    kinds: IndexMap<(Vec<usize>, usize), u32, FxBuildHasher>,
    /// The generators that a least failure may hold.
    suspects: Vec<Suspect>,
    /// The least position with a move from P to P.
    false_p: Option<Position>,
    seen: Seen,
}

#[derive(Clone)]
struct Suspect {
    generator: u32,
    image: usize,
    span: usize,
    unsettled: Set,
}

impl Candidate {
    pub fn new(monoid: Monoid) -> Self {
        Self { monoid: Rc::new(monoid), ..Self::default() }
    }

    /// The element that a new generator with these options gets, if the quotient stays as it is.
    pub fn likely_image(&self, options: &[usize]) -> usize {
        let monoid = &self.monoid;
        let options_of = |generator| {
            let place = self.kinds.binary_search_by(|_, first| first.cmp(&generator));
            &self.kinds.get_index(place.expect("it is the first of its kind")).expect("it is").0.0[..]
        };
        // Whether the new generator beside the least position of each element is a P-position.
        let mut is_p = Vec::new();
        for (z, position) in monoid.least.iter().enumerate() {
            let times = |x, y| monoid.times(x, y);
            let wins = options.iter().any(|&option| monoid.is_p[times(option, z)])
                || any_option(position, &self.images, options_of, times, |it| is_p[it]);
            is_p.push(!wins);
        }
        let agreement = |&x: &usize| {
            let row = monoid.row(x).iter().map(|&product| &monoid.is_p[usize::from(product)]);
            row.zip(&is_p).take_while(|(a, b)| a == b).count()
        };
        (0..monoid.order()).rev().max_by_key(agreement).unwrap_or(0)
    }

    /// Whether a generator with these options and this element is like an earlier one, and so needs no check.
    pub fn has_kind(&self, options: &[usize], image: usize) -> bool {
        self.kinds.contains_key(&(options.to_vec(), image))
    }

    pub fn push(&mut self, options: Vec<usize>, image: usize) {
        let (monoid, generator) = (&self.monoid, self.images.len().strict_as::<u32>());
        self.images.push(image);
        if options.is_empty() || self.has_kind(&options, image) {
            return;
        }
        let is_p = |x, z| monoid.is_p[monoid.times(x, z)];
        let wins = |z| options.iter().any(|&option| is_p(option, z));
        if let Some(z) = (0..monoid.order()).find(|&z| is_p(image, z) && wins(z)) {
            let mut position = monoid.least[z].clone();
            position.insert(position.partition_point(|&it| it > generator), generator);
            self.false_p = self.false_p.take().into_iter().chain([position]).min();
        }
        let unsettled = self.seen.fresh(image, monoid.order(), |z| !is_p(image, z) && !wins(z));
        if !unsettled.is_empty() {
            let span = monoid.span(generator);
            self.suspects.push(Suspect { generator, image, span, unsettled });
        }
        self.kinds.insert((options, image), generator);
    }

    /// The least position whose outcome is given wrongly, when none is without the last generator.
    pub fn least_failure(&mut self, budget: &Budget) -> Result<Option<Position>> {
        let is_last = |it: &&Suspect| it.generator as usize + 1 == self.images.len();
        let Some(last) = self.suspects.last().filter(is_last) else {
            return Ok(self.false_p.clone());
        };
        let mut search = Search {
            monoid: &self.monoid,
            false_p: self.false_p.as_ref(),
            position: Position::from_slice(&[last.generator]),
            seen: &mut self.seen,
        };
        let has_stopped = search.visit(budget, last.image, &last.unsettled, &self.suspects)?;
        Ok(has_stopped.then_some(search.position).into_iter().chain(self.false_p.clone()).min())
    }
}

/// A walk through positions in their order.
struct Search<'a> {
    monoid: &'a Monoid,
    false_p: Option<&'a Position>,
    position: Position,
    seen: &'a mut Seen,
}

impl Search<'_> {
    /// Whether it stops at this position, or at its sum with some of the suspects.
    fn visit(
        &mut self,
        mut budget: &Budget,
        element: usize,
        unsettled: &Set,
        suspects: &[Suspect],
    ) -> Result<bool> {
        let monoid = self.monoid;
        if unsettled.has(0) || self.false_p.is_some_and(|it| *it < self.position) {
            return Ok(true);
        }
        for (index, other) in suspects.iter().enumerate() {
            charge(budget, other.span)?;
            let (own, others) = (monoid.row(element), monoid.row(other.image));
            let element = own[other.image].into();
            let unsettled = self.seen.fresh(element, other.span, |z| {
                unsettled.has(others[z].into()) && other.unsettled.has(own[z].into())
            });
            if unsettled.is_empty() {
                continue;
            }
            self.position.push(other.generator);
            let suspects = &suspects[..=index];
            if descend(&mut budget, |budget| self.visit(budget, element, &unsettled, suspects))? {
                return Ok(true);
            }
            self.position.pop();
        }
        Ok(false)
    }
}

/// For each element, what is unsettled for some position so far that has it.
#[derive(Clone, Default)]
struct Seen(Vec<Set>);

impl Seen {
    /// What is unsettled for the next position, below `bound`, and for no earlier one with its element.
    fn fresh(&mut self, element: usize, bound: usize, is_unsettled: impl Fn(usize) -> bool) -> Set {
        self.0.resize(self.0.len().max(element + 1), Set::default());
        let seen = &mut self.0[element];
        let fresh = Set::new(bound, |z| is_unsettled(z) && !seen.has(z));
        seen.add(&fresh);
        fresh
    }
}

/// A set of elements, with no word of zeros at its end.
#[derive(Clone, Default)]
struct Set(Vec<u64>);

impl Set {
    fn new(bound: usize, test: impl Fn(usize) -> bool) -> Self {
        let word = |start: usize| {
            (start..bound.min(start + 64)).fold(0, |word, z| word | u64::from(test(z)) << (z % 64))
        };
        let mut words = Vec::from_iter((0..bound).step_by(64).map(word));
        words.truncate(words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
        Self(words)
    }

    fn has(&self, z: usize) -> bool {
        self.0.get(z / 64).is_some_and(|word| word >> (z % 64) & 1 == 1)
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, more)| *word |= more);
    }
}
