//! Pictures of games.
//!
//! Each `subject` can write itself for a terminal, and lay itself out as a `scene` of shapes and
//! labels, which `format` turns into SVG or TikZ. Floating point only places things: every label is
//! exact.

mod canvas;
mod format;
mod label;
mod layout;
mod limit;
mod plane;
mod scene;
mod subject;

use self::format::dot::Dot;
pub use self::label::{Artist, Format, Label};
pub use self::layout::springs;
pub use self::limit::admit;
use self::scene::Scene;
pub use self::subject::{
    Boards, Hackenbush, Hasse, Heatmap, Network, Picture, Plot, SignExpansion, States, Table,
    Thermograph, Tree, Walls,
};
use crate::vm::Result;

/// The picture in the format that its labels were made for, or `None` if dot cannot express it.
pub fn render(
    artist: &Artist,
    picture: &dyn Picture,
    title: Option<&Label>,
) -> Result<Option<String>> {
    let scene = || {
        let scene = picture.scene(artist.budget());
        scene.map(|scene| {
            title.iter().fold(scene, |scene, title| Scene::of_label(title).above(&scene, 8.0))
        })
    };
    Ok(match artist.format {
        Format::Terminal => Some(
            title.map_or(String::new(), |it| it.text.clone() + "\n")
                + &picture.text(artist.style())?,
        ),
        Format::Svg => Some(format::svg::write(&scene()?)),
        Format::Tikz => Some(format::tikz::write(&scene()?)?),
        Format::Dot => picture.dot().map(Dot::finish),
    })
}
