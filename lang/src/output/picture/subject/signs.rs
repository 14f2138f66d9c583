//! A sign expansion, as the path from 0 down the tree of numbers: a plus turns right, to greater
//! numbers, and a minus left.

use az::StrictAs;
use cgt_runtime::number::{Number, Signs, Style};
use cgt_runtime::{Budget, ErrorKind, Player};

use super::Picture;
use crate::output::picture::canvas::Canvas;
use crate::output::picture::label::{Artist, LINE_HEIGHT, Label};
use crate::output::picture::limit::admit;
use crate::output::picture::plane::{Point, point};
use crate::output::picture::scene::{Anchor, Ink, Pen, Scene};
use crate::vm::Result;

const MOST_STEPS: usize = 200;
/// A longer run is one dashed step, with its length.
const LONGEST_RUN: i64 = 6;

pub struct SignExpansion(Vec<Step>);

struct Step {
    /// A pattern that repeats has no one sign.
    sign: Option<Player>,
    is_single: bool,
    caption: Label,
    /// The number that the signs so far make.
    number: Label,
}

impl SignExpansion {
    pub fn new(artist: &mut Artist, signs: &[Signs]) -> Result<Self> {
        let mut stretches = Vec::new();
        for stretch in signs {
            match stretch {
                Signs::Run(sign, length) if let Some(count @ ..=LONGEST_RUN) = length.to_i64() => {
                    stretches.extend((0..count).map(|_| Signs::Run(*sign, Number::ONE)));
                }
                _ => stretches.push(stretch.clone()),
            }
            admit(stretches.len(), MOST_STEPS, "steps in a sign expansion")?;
        }
        let step = |(index, stretch): (usize, &Signs)| {
            let number = match Number::from_signs(&stretches[..=index], artist.budget()) {
                Ok(number) => artist.number(&number)?,
                Err(error) if error.kind() == ErrorKind::Unrepresentable => Label::plain("?"),
                Err(error) => return Err(error.into()),
            };
            let (sign, is_single, caption) = match stretch {
                Signs::Run(sign, length) => {
                    (Some(*sign), *length == Number::ONE, run(artist, *sign, length)?)
                }
                Signs::Repeat(runs) => (None, false, repeat(artist, runs)?),
            };
            Ok(Step { sign, is_single, caption, number })
        };
        stretches.iter().enumerate().map(step).collect::<Result<_>>().map(Self)
    }
}

fn run(artist: &mut Artist, sign: Player, length: &Number) -> Result<Label> {
    let symbol = artist.sign(sign);
    if *length == Number::ONE { Ok(symbol) } else { artist.times(symbol, length) }
}

fn repeat(artist: &mut Artist, runs: &[(Player, Number)]) -> Result<Label> {
    admit(runs.len(), MOST_STEPS, "steps in a sign expansion")?;
    let mut period = Label::plain("(");
    for (index, (sign, length)) in runs.iter().enumerate() {
        let separator = Label::plain(if index == 0 { "" } else { ", " });
        period = period.then(&separator).then(&run(artist, *sign, length)?);
    }
    artist.times(period.then(&Label::plain(")")), &Number::omega())
}

impl Step {
    fn turn(&self) -> i64 {
        self.sign.map_or(0, Player::sign)
    }
}

impl Picture for SignExpansion {
    fn text(&self, style: Style) -> Result<String> {
        let mut canvas = Canvas::new(style);
        let widest = self.0.iter().map(|step| step.number.columns()).max().unwrap_or(0);
        let mut column = 2 * self.0.len() + widest;
        canvas.hang(0, column, "0");
        for (index, step) in self.0.iter().enumerate() {
            let stroke = step.sign.map_or("│", |sign| ["╲", "╱"][sign]);
            column = column.saturating_add_signed(step.turn().strict_as::<isize>());
            canvas.write(2 * index + 1, column, &format!("{stroke}  {}", step.caption.text));
            column = column.saturating_add_signed(step.turn().strict_as::<isize>());
            canvas.hang(2 * index + 2, column, &step.number.text);
        }
        Ok(canvas.finish())
    }

    fn scene(&self, _: &Budget) -> Result<Scene> {
        let (mut scene, mut at) = (Scene::of_label(&Label::math("0")), Point::default());
        for step in &self.0 {
            let turn = step.turn() as f64;
            let next = at + point(36.0 * turn, 48.0);
            let inset = point(5.0 * turn, LINE_HEIGHT / 2.0 + 1.0);
            let pen = Pen::new(step.sign.map_or(Ink::BLACK, Ink::of), 1.4);
            scene.line([at + inset, next - inset], if step.is_single { pen } else { pen.dashed() });
            let (side, anchor) =
                if turn < 0.0 { (-1.0, Anchor::End) } else { (1.0, Anchor::Start) };
            let beside = (at + next) * 0.5 + point(9.0 * side, -4.0 * turn.abs());
            scene.inked_label(beside, &step.caption, anchor, pen.ink);
            scene.label(next, &step.number, Anchor::Middle);
            at = next;
        }
        Ok(scene)
    }
}
