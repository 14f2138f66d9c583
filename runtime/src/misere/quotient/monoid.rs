//! Finite commutative monoids with a P-portion, and the least position that has each element.

use az::StrictAs;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::{Budget, Result};

/// A sum of generators, by their numbers in decreasing order. So the order of positions is
/// lexicographic: it is kept by addition, and an option comes before its position.
pub type Position = SmallVec<[u32; 6]>;

/// The elements are numbered in the order of their least positions, so 0 is the identity.
pub struct Monoid {
    table: Vec<u16>,
    pub is_p: Vec<bool>,
    pub least: Vec<Position>,
}

impl Default for Monoid {
    fn default() -> Self {
        Self { table: vec![0], is_p: vec![false], least: vec![Position::new()] }
    }
}

impl Monoid {
    pub fn order(&self) -> usize {
        self.is_p.len()
    }

    /// The product of `x` with each element.
    pub fn row(&self, x: usize) -> &[u16] {
        &self.table[x * self.order()..][..self.order()]
    }

    pub fn times(&self, x: usize, y: usize) -> usize {
        self.table[x * self.order() + y].into()
    }

    /// How many elements are products of the generators up to this one. They come first.
    pub fn span(&self, generator: u32) -> usize {
        self.least.partition_point(|position| position.first().is_none_or(|&top| top <= generator))
    }
}

/// A monoid whose elements are numbers below some bound, and are multiplied as they are needed.
pub struct Generated {
    /// Each element with its least position, in that order.
    pub elements: Vec<(usize, Position)>,
    /// Where each number is among them.
    pub places: Vec<u32>,
    /// The images that no earlier ones generate.
    generators: Vec<usize>,
}

impl Generated {
    pub fn new(
        budget: &Budget,
        bound: usize,
        images: &[usize],
        times: impl Fn(usize, usize) -> usize,
    ) -> Result<Self> {
        let (mut elements, mut places) = (vec![(0, Position::new())], vec![u32::MAX; bound]);
        let mut generators = Vec::new();
        places[0] = 0;
        for (generator, &image) in (0..).zip(images) {
            if places[image] != u32::MAX {
                continue;
            }
            generators.push(image);
            let mut next = 0;
            while let Some((element, position)) = elements.get(next) {
                budget.tick()?;
                let product = times(*element, image);
                if places[product] == u32::MAX {
                    places[product] = elements.len().strict_as::<u32>();
                    let position = [generator].iter().chain(position).copied().collect();
                    elements.push((product, position));
                }
                next += 1;
            }
        }
        Ok(Self { elements, places, generators })
    }

    /// The reduced monoid, in which x and y are one if xz and yz are in P for the same z; and the class of
    /// each element. It is `None` if its order would be above `most`. This is Moore's way to shrink an automaton.
    pub fn reduced(
        &self,
        budget: &Budget,
        is_p: &[bool],
        most: usize,
        times: impl Fn(usize, usize) -> usize,
    ) -> Result<Option<(Monoid, Vec<u32>)>> {
        let step = |&by: &usize| {
            Vec::from_iter(self.elements.iter().map(|(x, _)| self.places[times(*x, by)]))
        };
        let steps = Vec::from_iter(self.generators.iter().map(step));
        let mut classes = Vec::from_iter(is_p.iter().map(|&is_p| u32::from(is_p)));
        let (mut count, mut idle) = (0, 0);
        for step in steps.iter().cycle() {
            let mut pairs = IndexSet::<_, FxBuildHasher>::default();
            let split = classes.iter().zip(step).map(|(&class, &next)| {
                budget.tick().map(|()| {
                    pairs.insert_full((class, classes[next as usize])).0.strict_as::<u32>()
                })
            });
            classes = split.collect::<Result<_>>()?;
            idle = if pairs.len() == count { idle + 1 } else { 0 };
            count = pairs.len();
            if count > most {
                return Ok(None);
            }
            if idle == steps.len() {
                break;
            }
        }
        let mut firsts = Vec::new();
        for (place, &class) in classes.iter().enumerate() {
            firsts.extend((class as usize == firsts.len()).then_some(place));
        }
        let least = Vec::from_iter(firsts.iter().map(|&place| self.elements[place].1.clone()));
        budget.reserve(count.pow(2) as u64, 4 * size_of::<u16>())?;
        let mut table = Vec::from_iter(0..count.strict_as::<u16>());
        for position in &least[1..] {
            charge(budget, count)?;
            // A part of a least position is least too, so its row is known.
            let [top, rest] = [&position[..1], &position[1..]]
                .map(|part| least.binary_search_by(|it| it[..].cmp(part)).expect("it is least"));
            for column in 0..count {
                table.push(if rest == 0 {
                    let [x, y] = [top, column].map(|class| self.elements[firsts[class]].0);
                    classes[self.places[times(x, y)] as usize].strict_as::<u16>()
                } else {
                    table[top * count + usize::from(table[rest * count + column])]
                });
            }
        }
        let is_p = firsts.iter().map(|&place| is_p[place]).collect();
        Ok(Some((Monoid { table, is_p, least }, classes)))
    }
}

/// Whether some option of a position has an element that passes the test.
pub fn any_option<'a>(
    position: &Position,
    images: &[usize],
    options: impl Fn(u32) -> &'a [usize],
    times: impl Fn(usize, usize) -> usize,
    test: impl Fn(usize) -> bool,
) -> bool {
    (0..position.len()).filter(|&at| position[..at].last() != Some(&position[at])).any(|at| {
        let others = position[..at].iter().chain(&position[at + 1..]);
        let rest = others.fold(0, |product, &other| times(product, images[other as usize]));
        options(position[at]).iter().any(|&option| test(times(rest, option)))
    })
}

/// Counts the steps for so many products, each of which is far less work than a step usually is.
pub fn charge(budget: &Budget, products: usize) -> Result<()> {
    (0..=products / 32).try_for_each(|_| budget.tick())
}
