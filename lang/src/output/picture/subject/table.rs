//! A table in which each position is drawn as its board.

use cgt_runtime::Budget;
use cgt_runtime::number::Style;

use super::{Boards, Picture};
use crate::output::picture::label::{Artist, Label};
use crate::output::picture::limit::admit;
use crate::output::picture::plane::point;
use crate::output::picture::scene::{Pen, Scene};
use crate::print::Layout;
use crate::ruleset::diagram;
use crate::value::Value;
use crate::vm::Result;

const MOST_CELLS: usize = 1000;
const GAP: f64 = 18.0;
const BOARD_SCALE: f64 = 0.62;

pub struct Table {
    lines: Vec<Vec<Cell>>,
    /// Whether a rule follows the first row, and the first column.
    rules: [bool; 2],
    text: String,
}

enum Cell {
    Board(Boards),
    Text(Label),
}

impl Table {
    pub fn new(artist: &mut Artist, table: &Layout) -> Result<Self> {
        admit(table.lines.iter().map(Vec::len).sum(), MOST_CELLS, "cells")?;
        let mut cell = |value: &Value| {
            let board = match value {
                cell if let Some(game) = cell.as_form() => Boards::of_game(artist, game)?,
                _ => diagram(value).map(|it| Boards::new(artist, it)).transpose()?,
            };
            board.map_or_else(|| artist.label(value).map(Cell::Text), |it| Ok(Cell::Board(it)))
        };
        let lines = table.lines.iter().map(|line| line.iter().map(&mut cell).collect());
        let lines: Vec<Vec<_>> = lines.collect::<Result<_>>()?;
        // An empty line keeps one board apart from the next.
        let text = |(cell, value): (&Cell, &Value)| match cell {
            Cell::Board(board) => (board.lines().join("\n") + "\n ").into(),
            Cell::Text(_) => value.clone(),
        };
        let texts = lines
            .iter()
            .zip(&table.lines)
            .map(|(cells, values)| cells.iter().zip(values).map(text).collect());
        let text = Layout { lines: texts.collect(), ..*table }.text(artist.machine)?;
        Ok(Self { lines, rules: [table.has_header, table.has_labels], text })
    }
}

impl Picture for Table {
    fn text(&self, _: Style) -> Result<String> {
        Ok(self.text.trim_end().into())
    }

    fn scene(&self, budget: &Budget) -> Result<Scene> {
        let cell = |cell: &Cell| match cell {
            Cell::Board(board) => board.scaled(BOARD_SCALE, budget),
            Cell::Text(label) => Ok(Scene::of_label(label)),
        };
        let cells: Vec<Vec<_>> =
            self.lines.iter().map(|line| line.iter().map(cell).collect()).collect::<Result<_>>()?;
        let (mut xs, mut ys) = (vec![0.0], vec![0.0]);
        for column in 0..cells.first().map_or(0, Vec::len) {
            xs.push(
                xs[column]
                    + GAP
                    + cells.iter().map(|line| line[column].size().x).fold(0.0, f64::max),
            );
        }
        let mut scene = Scene::default();
        for (row, line) in cells.iter().enumerate() {
            ys.push(ys[row] + GAP / 2.0 + line.iter().map(|it| it.size().y).fold(0.0, f64::max));
            for (cell, ends) in line.iter().zip(xs.windows(2)) {
                scene.place(cell, point(ends[0] + ends[1], ys[row] + ys[row + 1]) * 0.5);
            }
        }
        if let ([_, x, ..], [_, y, ..]) = (&xs[..], &ys[..]) {
            let rules = [
                [point(0.0, *y), point(xs[xs.len() - 1], *y)],
                [point(*x, 0.0), point(*x, ys[ys.len() - 1])],
            ];
            rules
                .into_iter()
                .zip(self.rules)
                .filter(|it| it.1)
                .for_each(|(rule, _)| scene.line(rule, Pen::THIN));
        }
        Ok(scene)
    }
}
