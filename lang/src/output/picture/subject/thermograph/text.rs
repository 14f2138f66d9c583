//! A thermograph in the characters of a terminal.

use std::cmp::Ordering;

use az::{SaturatingAs, StrictAs};
use cgt_runtime::number::Style;

use super::axis::Axis;
use super::{Corners, Thermograph};
use crate::output::picture::canvas::Canvas;

pub fn draw(graph: &Thermograph, style: Style) -> String {
    let mut sheet = Sheet::new(graph, style);
    sheet.axes(graph);
    graph.scaffolds.iter().for_each(|(_, corners)| sheet.wall(corners, false));
    let mut key = String::new();
    for (index, figure) in graph.figures.iter().enumerate().rev() {
        let (heat, value) = figure.foot();
        let (foot, column) = (sheet.rows[heat], sheet.columns[value]);
        (0..=foot).for_each(|row| sheet.canvas.write(row, column, "│"));
        figure.walls.iter().for_each(|wall| sheet.wall(wall, true));
        if let Some(name) = &figure.name {
            let letter = char::from(b'A' + index.strict_as::<u8>()).to_string();
            sheet.canvas.write(foot, column, &letter);
            key.insert_str(0, &format!("\n{letter} is the foot of the mast of {}", name.text));
        }
    }
    sheet.canvas.finish() + &key + if graph.aspect.is_none() { "\n(not to scale)" } else { "" }
}

struct Sheet {
    canvas: Canvas,
    /// The row of each temperature, and the column of each value.
    rows: Vec<usize>,
    columns: Vec<usize>,
    /// The width of the temperatures' labels.
    margin: usize,
}

impl Sheet {
    /// It is as small as will keep the ticks apart.
    fn new(Thermograph { temperatures, values, aspect, .. }: &Thermograph, style: Style) -> Self {
        let aspect = aspect.unwrap_or(2.0);
        let fitting = |gap: f64| {
            let fits =
                |&rows: &f64| temperatures.fits(rows, gap) && values.fits(rows * aspect, gap);
            (4..=16).map(f64::from).find(fits)
        };
        let rows = fitting(2.0).or_else(|| fitting(1.0)).unwrap_or(16.0);
        let (heights, offsets) = (temperatures.rounded(rows), values.rounded(rows * aspect));
        let widest = |axis: &Axis| axis.labels.iter().map(|it| it.1.columns()).max().unwrap_or(0);
        let margin = widest(temperatures);
        let (left, base) = (margin + 4 + widest(values) / 2, heights[heights.len() - 1] + 2);
        Self {
            canvas: Canvas::new(style),
            rows: heights.iter().map(|height| base - height).collect(),
            columns: offsets.iter().map(|offset| left + offset).collect(),
            margin,
        }
    }

    fn axes(&mut self, graph: &Thermograph) {
        let Self { canvas, rows, columns, margin } = self;
        let (margin, floor) = (*margin, rows[0] + 1);
        let width = columns[columns.len() - 1] + 1 - margin;
        (0..floor).for_each(|row| canvas.write(row, margin + 1, "│"));
        canvas.write(floor, margin + 1, &format!("└{}", "─".repeat(width)));
        for (tick, label) in &graph.temperatures.labels {
            let rule = "┄".repeat(if label.text == "0" { width } else { 0 });
            canvas.write(rows[*tick], 0, &format!("{:>margin$} ├{rule}", label.text));
        }
        for (tick, label) in &graph.values.labels {
            canvas.write(floor, columns[*tick], "┬");
            canvas.hang(floor + 1, columns[*tick], &label.text);
        }
    }

    fn wall(&mut self, corners: &Corners, is_solid: bool) {
        for ends in corners.windows(2) {
            let [(low, from), (high, to)] =
                [ends[0], ends[1]].map(|(t, x)| (self.rows[t], self.columns[x] as f64));
            let stroke = match from.total_cmp(&to) {
                Ordering::Less => "╱",
                Ordering::Equal => "│",
                Ordering::Greater => "╲",
            };
            for rise in usize::from(ends[0] != corners[0])..=low - high {
                let column = from + (to - from) * rise as f64 / (low - high) as f64;
                let mark = match (is_solid, rise == low - high) {
                    (false, _) => ".",
                    (true, true) => "+",
                    (true, false) => stroke,
                };
                self.canvas.write(low - rise, column.round().saturating_as::<usize>(), mark);
            }
        }
    }
}
