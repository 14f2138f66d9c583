//! Points on the plane, such as Grundy values against the size of a heap.

use std::collections::BTreeSet;
use std::ops::Range;

use az::SaturatingAs;
use cgt_runtime::number::{Rational, Style};
use cgt_runtime::{Budget, Error};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Picture;
use crate::output::picture::canvas::Canvas;
use crate::output::picture::label::Label;
use crate::output::picture::plane::point;
use crate::output::picture::scene::{Anchor, Ink, Pen, Scene};
use crate::vm::Result;

const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 240.0;
/// The most that one unit takes, so that a short or low plot is not stretched.
const UNIT: f64 = 22.0;
const COLUMNS: i128 = 70;
/// In a terminal, a plot that fits so many strips has a column for each unit.
const MOST_STRIPS: i128 = 3;
const ROWS: i128 = 20;
/// Dots that nearly cover each other are drawn once, more and more coarsely until they are so few.
const MOST_DOTS: usize = 8000;

pub struct Plot {
    points: Vec<[i128; 2]>,
    scales: [Scale; 2],
}

/// The range of one coordinate, in units of 10^−`places`.
struct Scale {
    low: i128,
    high: i128,
    places: u32,
}

impl Scale {
    /// Fractions get a unit that is about a thousandth of their range.
    fn new<'a>(
        values: impl Iterator<Item = &'a Rational> + Clone,
        holds_zero: bool,
    ) -> Result<(Self, Vec<i128>)> {
        let zero = Rational::default();
        let all = values.clone().map(|it| it as &Rational).chain(holds_zero.then_some(&zero));
        let span = all.clone().max().unwrap_or(&zero) - all.clone().min().unwrap_or(&zero);
        let is_whole = values.clone().all(Rational::is_integer);
        let is_fine = |&places: &u32| {
            is_whole || &span * BigInt::from(10).pow(places) >= BigInt::from(300).into()
        };
        let places = (0..18).find(is_fine).unwrap_or(if span == zero { 3 } else { 18 });
        let factor = BigInt::from(10).pow(places);
        let unit =
            |value: &Rational| (value * &factor).round().to_integer().to_i64().map(i128::from);
        let units = values.map(unit).collect::<Option<Vec<_>>>();
        let units =
            units.ok_or_else(|| Error::limit("the limit for a number in a plot is 2^63 units"))?;
        let range = || units.iter().copied().chain(holds_zero.then_some(0));
        let low = range().min().unwrap_or(0);
        Ok((Self { low, high: range().fold(low + 1, i128::max), places }, units))
    }

    fn span(&self) -> i128 {
        self.high - self.low
    }

    /// So many units, as an exact decimal.
    fn text(&self, units: i128) -> String {
        let (one, places) = (10_i128.pow(self.places), self.places as usize);
        let (sign, fraction) =
            (if units < 0 { "-" } else { "" }, format!(".{:0places$}", units.abs() % one));
        format!(
            "{sign}{}{}",
            units.abs() / one,
            fraction.trim_end_matches('0').trim_end_matches('.')
        )
    }

    fn ticks(&self, step: i128) -> impl Iterator<Item = i128> {
        (-(-self.low).div_euclid(step)..=self.high.div_euclid(step)).map(move |count| count * step)
    }
}

impl Plot {
    pub fn new(points: &[[Rational; 2]]) -> Result<Self> {
        let [across, up] =
            [0, 1].map(|axis| Scale::new(points.iter().map(|it| &it[axis]), axis == 1));
        let ((across, xs), (up, ys)) = (across?, up?);
        Ok(Self { points: xs.into_iter().zip(ys).map(Into::into).collect(), scales: [across, up] })
    }

    /// Part of the plot for a terminal, with so many units to a column and to a row.
    fn strip(&self, part: Range<i128>, [across, up]: [i128; 2], style: Style) -> String {
        let ([xs, ys], mut canvas) = (&self.scales, Canvas::new(style));
        let (top, bottom) = (ys.high.div_euclid(up), ys.low.div_euclid(up));
        let margin = (bottom..=top).map(|level| ys.text(level * up).len()).max().unwrap_or(0);
        for level in bottom..=top {
            canvas.write((top - level) as usize, 0, &format!("{:>margin$} ┤", ys.text(level * up)));
        }
        let spacing = if xs.span() <= COLUMNS / 2 { 2 } else { 1 };
        let column = |x: i128| {
            margin + 3 + (x.div_euclid(across) - part.start.div_euclid(across)) as usize * spacing
        };
        for &[x, y] in self.points.iter().filter(|it| part.contains(&it[0])) {
            canvas.write((top - y.div_euclid(up)) as usize, column(x), "•");
        }
        let axis = (top - bottom + 1) as usize;
        canvas.write(axis, margin + 1, "└");
        canvas.write(axis, margin + 2, &"─".repeat(column(part.end - 1) - margin - 1));
        let marks =
            Vec::from_iter(xs.ticks(10 / spacing as i128 * across).filter(|x| part.contains(x)));
        for x in if marks.is_empty() { vec![part.start] } else { marks } {
            canvas.write(axis, column(x), "┬");
            canvas.hang(axis + 1, column(x), &xs.text(x));
        }
        canvas.finish()
    }
}

/// The least of 1, 2, 5, 10, 20, … that covers a span in at most so many steps.
fn step(span: i128, most: i128) -> i128 {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i128.pow(power)));
    steps.find(|step| step * most.max(1) >= span).expect("the steps grow without bound")
}

impl Picture for Plot {
    fn text(&self, style: Style) -> Result<String> {
        let ([xs, ys], end) = (&self.scales, self.scales[0].high + 1);
        let across =
            if xs.span() < MOST_STRIPS * COLUMNS { 1 } else { step(xs.span() + 1, COLUMNS) };
        let (up, length) = (step(ys.span(), ROWS), across * COLUMNS);
        let strip = |start: i128| self.strip(start..end.min(start + length), [across, up], style);
        let mut parts: Vec<_> =
            (0..).map(|it| xs.low + it * length).take_while(|&it| it < end).map(strip).collect();
        parts.extend((across > 1).then(|| format!("(a column is {} wide)", xs.text(across))));
        parts.extend(
            (up > 1).then(|| format!("(a row is {} high, from its own value upward)", ys.text(up))),
        );
        Ok(parts.join("\n"))
    }

    fn scene(&self, _: &Budget) -> Result<Scene> {
        let [xs, ys] = &self.scales;
        let size = point(WIDTH.min(UNIT * xs.span() as f64), HEIGHT.min(UNIT * ys.span() as f64));
        let x = |value: i128| 10.0 + size.x * (value - xs.low) as f64 / xs.span() as f64;
        let y = |value: i128| -10.0 - size.y * (value - ys.low) as f64 / ys.span() as f64;
        let (mut scene, right) = (Scene::default(), size.x + 20.0);
        for value in ys.ticks(step(ys.span(), (size.y / UNIT).saturating_as::<i128>())) {
            scene
                .line([point(0.0, y(value)), point(right, y(value))], Pen::new(Ink([225; 3]), 0.7));
            scene.line([point(-4.0, y(value)), point(0.0, y(value))], Pen::THIN);
            scene.label(point(-8.0, y(value)), &Label::math(&ys.text(value)), Anchor::End);
        }
        let room = [xs.low, xs.high]
            .map(|it| Label::math(&xs.text(it)).width())
            .into_iter()
            .fold(0.0, f64::max);
        let room = room + if xs.places > 0 { 36.0 } else { 12.0 };
        for value in xs.ticks(step(xs.span(), (size.x / room).saturating_as::<i128>())) {
            scene.line([point(x(value), 0.0), point(x(value), 4.0)], Pen::THIN);
            scene.label(point(x(value), 15.0), &Label::math(&xs.text(value)), Anchor::Middle);
        }
        scene.line([point(0.0, -size.y - 20.0), point(0.0, 0.0), point(right, 0.0)], Pen::THIN);
        let radius = (30.0 / (self.points.len() as f64).sqrt()).clamp(0.6, 2.4);
        let dots = |coarseness: i32| {
            let (mesh, mut seen) = (radius * 1.25_f64.powi(coarseness), BTreeSet::new());
            let places = self.points.iter().map(|&[a, b]| point(x(a), y(b)));
            Vec::from_iter(places.filter(|at| {
                seen.insert([at.x, at.y].map(|it| (it / mesh).saturating_as::<i64>()))
            }))
        };
        for at in (0..).map(dots).find(|dots| dots.len() <= MOST_DOTS).unwrap_or_default() {
            scene.circle(at, radius, None, Ink::BLACK);
        }
        Ok(scene)
    }
}
