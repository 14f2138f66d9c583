//! A table with a colour for each cell: a shade for a number, and otherwise one colour for each value.

use az::{SaturatingAs, StrictAs};
use cgt_runtime::number::{Rational, Style};
use cgt_runtime::store::budget::Budgeted;
use cgt_runtime::{Budget, Host};
use indexmap::IndexSet;

use super::Picture;
use crate::output::picture::canvas::lines;
use crate::output::picture::label::{Artist, LINE_HEIGHT, Label};
use crate::output::picture::limit::admit;
use crate::output::picture::plane::{approximate, point};
use crate::output::picture::scene::{Anchor, Ink, Pen, Scene};
use crate::print::Layout;
use crate::value::Value;
use crate::vm::{Machine, Result};

const MOST_CELLS: usize = 40_000;
const MOST_VALUES: usize = 26;
const SIDE: f64 = 560.0;
const SHADES: [char; 5] = ['.', '░', '▒', '▓', '█'];

pub struct Heatmap {
    rows: Vec<Vec<Option<Cell>>>,
    /// The headings of the rows, and of the columns.
    headings: [Vec<Label>; 2],
    /// The least and the greatest number; or else each value.
    key: Vec<Cell>,
}

#[derive(Clone)]
struct Cell {
    label: Label,
    ink: Ink,
    letter: char,
}

impl Heatmap {
    pub fn new(artist: &mut Artist, table: &Layout) -> Result<Self> {
        let (top, left) = (usize::from(table.has_header), usize::from(table.has_labels));
        let body = Vec::from_iter(table.lines[top..].iter().map(|line| &line[left..]));
        admit(body.iter().map(|row| row.len()).sum(), MOST_CELLS, "cells")?;
        let values = body.iter().copied().flatten().filter(|it| !matches!(it, Value::Unit));
        let values = values.map(|it| simplest(artist.machine, it)).collect::<Result<Vec<_>>>()?;
        let labels = values.iter().map(|it| artist.label(it)).collect::<Result<Vec<_>>>()?;
        let (cells, key) = match amounts(artist.machine, &values) {
            Some(amounts) => shaded(labels, &amounts),
            None => coloured(labels)?,
        };
        let mut cells = cells.into_iter();
        let rows = body.iter().map(|row| {
            row.iter()
                .map(|it| (!matches!(it, Value::Unit)).then(|| cells.next()).flatten())
                .collect()
        });
        let rows = rows.collect();
        let row_headings = table.lines[top..].iter().flat_map(|line| &line[..left]).collect();
        let column_headings = table.lines[..top].iter().flat_map(|line| &line[left..]).collect();
        let [down, across] = [row_headings, column_headings].map(|all: Vec<&Value>| {
            all.into_iter().map(|it| artist.label(it)).collect::<Result<_>>()
        });
        Ok(Self { rows, headings: [down?, across?], key })
    }
}

/// A position counts by its value.
fn simplest(machine: &mut Machine, value: &Value) -> Result<Value> {
    machine.budget().tick()?;
    let Some(game) = value.as_form() else { return Ok(value.clone()) };
    let game = game.value_unless_loopy(machine)?;
    Ok(game.map_or(value.clone(), |game| machine.game(game.into())))
}

/// The values as fractions, if they all are; or their Grundy values, if they are all nimbers.
fn amounts(machine: &mut Machine, values: &[Value]) -> Option<Vec<Rational>> {
    let number = |value: &Value| value.plain_number()?.to_rational();
    let nimber = |value: &Value| match value {
        Value::Game(game) => {
            machine.store().games.as_nimber(game.get().as_canonical()?)?.to_rational()
        }
        _ => number(value).filter(|it| *it == Rational::default()),
    };
    values.iter().map(number).collect::<Option<_>>().or_else(|| values.iter().map(nimber).collect())
}

fn shaded(labels: Vec<Label>, amounts: &[Rational]) -> (Vec<Cell>, Vec<Cell>) {
    let ends = [
        (0..amounts.len()).min_by_key(|&it| &amounts[it]),
        (0..amounts.len()).max_by_key(|&it| &amounts[it]),
    ];
    let [Some(low), Some(high)] = ends else { return Default::default() };
    let span = &amounts[high] - &amounts[low];
    let cell = |(label, amount): (Label, &Rational)| {
        // The least number stands apart, since a Grundy value of 0 marks a P-position.
        let share =
            (*amount != amounts[low]).then(|| approximate((amount - &amounts[low]) / &span));
        let (share, depth) = share.map_or((0.0, 0.0), |share| (share, 0.15 + 0.85 * share));
        let ink = Ink([[255.0, 8.0], [255.0, 48.0], [255.0, 125.0]]
            .map(|[pale, deep]| (pale + depth * (deep - pale)).saturating_as::<u8>()));
        Cell { label, ink, letter: SHADES[(share * 4.0).ceil().saturating_as::<usize>()] }
    };
    let cells = Vec::from_iter(labels.into_iter().zip(amounts).map(cell));
    let key = vec![cells[low].clone(), cells[high].clone()];
    (cells, key)
}

fn coloured(labels: Vec<Label>) -> Result<(Vec<Cell>, Vec<Cell>)> {
    let (mut texts, mut key, mut cells) = (IndexSet::new(), Vec::new(), Vec::new());
    for label in labels {
        let (index, is_new) = texts.insert_full(label.text.clone());
        admit(
            index + 1,
            MOST_VALUES,
            "different values, unless all are numbers or all are nimbers",
        )?;
        // Each round of the inks is paler than the last.
        let ink = Ink(Ink::nth(index)
            .0
            .map(|level| 255 - (255 - level) / (1 + index.strict_as::<u8>() / 8)));
        let letter = label
            .text
            .parse()
            .ok()
            .filter(char::is_ascii_uppercase)
            .unwrap_or(char::from(b'a' + index.strict_as::<u8>()));
        cells.push(Cell { label, ink, letter });
        key.extend(cells.last().filter(|_| is_new).cloned());
    }
    Ok((cells, key))
}

impl Picture for Heatmap {
    fn text(&self, style: Style) -> Result<String> {
        let [down, across] = &self.headings;
        let margin = down.iter().map(|it| it.columns() + 1).max().unwrap_or(0);
        let mut text = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let cells = String::from_iter(
                row.iter().flat_map(|it| [it.as_ref().map_or(' ', |it| it.letter); 2]),
            );
            let heading = down.get(index).map_or("", |it| &it.text);
            text.push(format!("{heading:margin$}{}", lines(&cells, style)));
        }
        if let [first, .., last] = &across[..] {
            let room = (2 * across.len()).saturating_sub(first.columns() + 1);
            text.insert(0, format!("{:margin$}{} {:>room$}", "", first.text, last.text));
        }
        let key = self
            .key
            .iter()
            .filter(|it| it.label.text != it.letter.to_string())
            .map(|it| format!("{} is {}", lines(&it.letter.to_string(), style), it.label.text));
        let key = Vec::from_iter(key).join(", ");
        text.extend((!key.is_empty()).then(|| format!("({key})")));
        Ok(text.join("\n"))
    }

    fn scene(&self, _: &Budget) -> Result<Scene> {
        let (height, width) =
            (self.rows.len() as f64, self.rows.first().map_or(0, Vec::len) as f64);
        let widest = self
            .rows
            .iter()
            .flatten()
            .flatten()
            .map(|it| it.label.width())
            .fold(LINE_HEIGHT, f64::max)
            + 6.0;
        let is_labelled = widest * width.max(height) <= 1.5 * SIDE && widest < 60.0;
        let side = if is_labelled { widest } else { (SIDE / width.max(height)).min(26.0).ceil() };
        let centre =
            |row: usize, column: usize| point(column as f64 + 0.5, row as f64 + 0.5) * side;
        let mut scene = Scene::default();
        for (row, cells) in self.rows.iter().enumerate() {
            for (column, Cell { label, ink, .. }) in
                cells.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref()?)))
            {
                scene.rectangle(centre(row, column), point(side, side), None, Some(*ink));
                let is_dark = ink
                    .0
                    .iter()
                    .zip([3, 6, 1])
                    .map(|(&level, weight)| u32::from(level) * weight)
                    .sum::<u32>()
                    < 1350;
                if is_labelled {
                    scene.inked_label(
                        centre(row, column),
                        label,
                        Anchor::Middle,
                        if is_dark { Ink::WHITE } else { Ink::BLACK },
                    );
                }
            }
        }
        scene.rectangle(
            point(width, height) * (side / 2.0),
            point(width, height) * side,
            Some(Pen::THIN),
            None,
        );
        let [down, across] = &self.headings;
        let every = |room: f64| {
            [1, 2, 5, 10, 20, 50].into_iter().find(|&it| it as f64 * side >= room).unwrap_or(100)
        };
        for (row, label) in down.iter().enumerate().step_by(every(LINE_HEIGHT)) {
            scene.label(point(-6.0, centre(row, 0).y), label, Anchor::End);
        }
        for (column, label) in across
            .iter()
            .enumerate()
            .step_by(every(across.iter().map(Label::width).fold(0.0, f64::max) + 4.0))
        {
            scene.label(point(centre(0, column).x, -12.0), label, Anchor::Middle);
        }
        for (index, Cell { label, ink, .. }) in self.key.iter().enumerate().filter(|_| !is_labelled)
        {
            let at = point(width * side + 24.0, (index as f64 + 0.5) * LINE_HEIGHT);
            scene.rectangle(at, point(14.0, 14.0), Some(Pen::GUIDE), Some(*ink));
            scene.label(at + point(14.0, 0.0), label, Anchor::Start);
        }
        Ok(scene)
    }
}
