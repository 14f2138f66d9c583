//! Thermographs as *Winning Ways* draws them: temperature increases upward and value to the left,
//! so that Left's wall is on the left.

mod axis;
mod scene;
mod text;
mod walls;

use std::collections::BTreeSet;

use cgt_runtime::number::{Number, Style};
use cgt_runtime::short::Game;
use cgt_runtime::{Budget, Host, Player};

use self::axis::{Axis, offsets};
use self::walls::Line;
pub use self::walls::Walls;
use super::Picture;
use crate::output::picture::label::{Artist, Label};
use crate::output::picture::limit::admit;
use crate::output::picture::plane::approximate;
use crate::output::picture::scene::Scene;
use crate::vm::Result;

const MOST_CORNERS: usize = 200;
const MOST_GAMES: usize = 12;
/// A thermograph is not drawn to scale if its width is less than this part of its height, or the other way round.
const NARROWEST: f64 = 0.125;

/// Ticks (temperature, value).
type Corners = Vec<(usize, usize)>;

pub struct Thermograph {
    /// Decreasing, as they are read from the left.
    values: Axis,
    temperatures: Axis,
    figures: Vec<Figure>,
    scaffolds: Vec<(Player, Corners)>,
    /// The width over the height, if it is drawn to scale.
    aspect: Option<f64>,
}

struct Figure {
    /// Each goes up to the foot of the mast.
    walls: [Corners; 2],
    /// It has one if it is not alone.
    name: Option<Label>,
}

impl Thermograph {
    /// Several lie one over another.
    pub fn new(artist: &mut Artist, all: &[Walls]) -> Result<Self> {
        Self::with_scaffolds(artist, all, &[])
    }

    /// A game's thermograph over those of its options, with the scaffold that each option gives.
    pub fn construction(artist: &mut Artist, game: Game) -> Result<Self> {
        let (mut all, mut owners) = (vec![Walls::of(artist.machine, game)?], Vec::new());
        for player in Player::BOTH {
            for option in artist.machine.store().games.options(game, player)? {
                admit(all.len() + 1, MOST_GAMES, "thermographs in one picture")?;
                all.push(Walls::of(artist.machine, option)?);
                owners.push(player);
            }
        }
        let highest = all.iter().map(|walls| &walls.foot().0).max().expect("the game is there");
        let top = highest + &(highest + &Number::ONE).max(Number::ONE).half().half();
        let scaffolds = owners
            .into_iter()
            .zip(&all[1..])
            .map(|(player, walls)| (player, walls.scaffold(player, &top)));
        Self::with_scaffolds(artist, &all, &Vec::from_iter(scaffolds))
    }

    fn with_scaffolds(
        artist: &mut Artist,
        all: &[Walls],
        scaffolds: &[(Player, Line)],
    ) -> Result<Self> {
        admit(all.len(), MOST_GAMES, "thermographs in one picture")?;
        let walls = || all.iter().flat_map(|it| &it.lines).flatten();
        let corners = || walls().chain(scaffolds.iter().flat_map(|it| &it.1));
        admit(corners().count(), MOST_CORNERS, "corners in a thermograph")?;
        // Where each wall crosses t = 0 is a stop. Below that, only the foot of a mast is marked.
        let stops = all
            .iter()
            .filter_map(|it| it.game)
            .flat_map(|game| Player::BOTH.map(|first| (game, first)));
        let stops = Vec::from_iter(
            stops.map(|(game, first)| artist.machine.store().games.stop(game, first)),
        );
        let marked = Vec::from_iter(
            walls().filter(|it| it.0.sign().is_ge()).chain(all.iter().map(Walls::foot)),
        );
        let heats = Vec::from_iter(BTreeSet::from_iter(
            corners().map(|it| it.0.clone()).chain([Number::ZERO]),
        ));
        let values =
            BTreeSet::from_iter(corners().map(|it| it.1.clone()).chain(stops.iter().cloned()));
        let values = Vec::from_iter(values.into_iter().rev());
        let aspect = match (offsets(&values).as_deref(), offsets(&heats).as_deref()) {
            (Some([_]), Some(_)) => Some(0.0),
            (Some([.., width]), Some([_, .., height])) => Some(approximate(width / height))
                .filter(|it| (NARROWEST..=NARROWEST.recip()).contains(it)),
            _ => None,
        };
        let (floor, zero) = (heats[0].clone(), Number::ZERO);
        let marked_heats = Vec::from_iter(marked.iter().map(|it| &it.0).chain([&floor, &zero]));
        let marked_values = Vec::from_iter(marked.iter().map(|it| &it.1).chain(&stops));
        let temperatures = Axis::new(artist, heats, &marked_heats, aspect.is_some())?;
        let values = Axis::new(artist, values, &marked_values, aspect.is_some())?;
        let ticks = |line: &mut dyn Iterator<Item = &(Number, Number)>| {
            let mut corners =
                Vec::from_iter(line.map(|(t, x)| (temperatures.index(t), values.index(x))));
            corners.dedup();
            corners
        };
        let mut figures = Vec::new();
        for (index, it) in all.iter().enumerate() {
            let walls = it.lines.each_ref().map(|wall| ticks(&mut wall.iter().chain([it.foot()])));
            let name =
                it.game.map(|game| artist.short_name(game.into(), 32)).transpose()?.flatten();
            let name = (all.len() > 1)
                .then(|| name.unwrap_or_else(|| Label::plain(&format!("game {}", index + 1))));
            figures.push(Figure { walls, name });
        }
        let scaffolds =
            scaffolds.iter().map(|(player, line)| (*player, ticks(&mut line.iter()))).collect();
        Ok(Self { values, temperatures, figures, scaffolds, aspect })
    }
}

impl Figure {
    fn foot(&self) -> (usize, usize) {
        self.walls[0][self.walls[0].len() - 1]
    }
}

impl Picture for Thermograph {
    fn text(&self, style: Style) -> Result<String> {
        Ok(text::draw(self, style))
    }

    fn scene(&self, _: &Budget) -> Result<Scene> {
        Ok(scene::draw(self))
    }
}
