//! An axis whose ticks are the corners of a thermograph.

use az::SaturatingAs;
use cgt_runtime::number::{Number, Rational};

use crate::output::picture::label::{Artist, Label};
use crate::output::picture::layout::spread;
use crate::output::picture::plane::Point;
use crate::output::picture::plane::approximate;
use crate::output::picture::scene::{Pen, Scene};
use crate::vm::Result;

pub struct Axis {
    ticks: Vec<Number>,
    /// How far along the axis each tick is, from 0 to 1.
    pub places: Vec<f64>,
    /// The ticks that are marked.
    pub labels: Vec<(usize, Label)>,
}

impl Axis {
    /// Ticks that are not to scale are spaced evenly.
    pub fn new(
        artist: &mut Artist,
        ticks: Vec<Number>,
        marked: &[&Number],
        is_to_scale: bool,
    ) -> Result<Self> {
        let marks = ticks.iter().enumerate().filter(|(_, tick)| marked.contains(tick));
        let labels =
            marks.map(|(index, tick)| Ok((index, artist.number(tick)?))).collect::<Result<_>>()?;
        let (offsets, last) = (offsets(&ticks).filter(|_| is_to_scale), ticks.len() - 1);
        let place = |index: usize| match &offsets {
            _ if index == 0 => 0.0,
            Some(offsets) => approximate(&offsets[index] / &offsets[last]),
            None => index as f64 / last as f64,
        };
        Ok(Self { places: (0..=last).map(place).collect(), labels, ticks })
    }

    pub fn index(&self, tick: &Number) -> usize {
        self.ticks.iter().take_while(|it| *it != tick).count()
    }

    /// Whether, on an axis of this length, the ticks fall on whole places that are `gap` apart.
    pub fn fits(&self, length: f64, gap: f64) -> bool {
        let is_whole = |place: &f64| ((place * length).round() - place * length).abs() < 1e-4;
        let is_apart = |pair: &[f64]| ((pair[1] - pair[0]) * length).round() >= gap;
        self.places.iter().all(is_whole) && self.places.windows(2).all(is_apart)
    }

    /// Whole places on an axis of about this length, which keep the ticks apart.
    pub fn rounded(&self, length: f64) -> Vec<usize> {
        let next = |least: &mut usize, place: &f64| {
            let whole = (place * length).round().saturating_as::<usize>().max(*least);
            *least = whole + 1;
            Some(whole)
        };
        self.places.iter().scan(0, next).collect()
    }
}

/// How far each tick is from the first, if those are all fractions.
pub fn offsets(ticks: &[Number]) -> Option<Vec<Rational>> {
    ticks.iter().map(|tick| (tick - &ticks[0]).abs().to_rational()).collect()
}

/// Marks an axis, and gives the places for its labels. Those that would collide move apart, and a
/// line leads to each from its tick. `at` takes distances along the axis and away from it.
pub fn mark(
    scene: &mut Scene,
    labels: Vec<(f64, f64)>,
    gap: f64,
    at: impl Fn(f64, f64) -> Point,
) -> Vec<Point> {
    let places = spread(&labels, gap);
    let moved = labels
        .iter()
        .zip(&places)
        .map(|(label, place)| (label.0 - place).abs())
        .fold(0.0, f64::max);
    let reach = if moved > 2.0 { 14.0 + moved / 6.0 } else { 4.0 };
    for (&(tick, _), &place) in labels.iter().zip(&places) {
        scene.line([at(tick, 0.0), at(tick, 4.0)], Pen::THIN);
        if reach > 4.0 {
            scene.line([at(tick, 4.0), at(place, reach)], Pen::GUIDE);
        }
    }
    places.into_iter().map(|place| at(place, reach + 3.0)).collect()
}
