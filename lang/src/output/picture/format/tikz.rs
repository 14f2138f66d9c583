//! A scene as a `tikzpicture`, which needs only the packages tikz, amsmath and amssymb.

use az::SaturatingAs;
use cgt_runtime::Result;

use super::length;
use crate::output::picture::limit::admit;
use crate::output::picture::plane::Point;
use crate::output::picture::scene::{Ink, Mark, Scene, Shape};

/// Points to the pixel. A label then has about the size of 10 pt type.
const SCALE: f64 = 0.75;
/// TeX has no length beyond 16384 points.
const MOST_POINTS: usize = 16_000;
/// TeX keeps the whole picture in a memory of fixed size, in which a label takes about twice the room of a shape.
const MOST_MARKS: usize = 12_000;

pub fn write(scene: &Scene) -> Result<String> {
    let ([low, _], size) = (scene.bounds(), scene.size());
    admit(
        (size.x.max(size.y) * SCALE).saturating_as::<usize>(),
        MOST_POINTS,
        "points across, in TeX",
    )?;
    let labels = scene.marks.iter().filter(|it| matches!(it.shape, Shape::Text(..))).count();
    admit(scene.marks.len() + labels, MOST_MARKS, "shapes in TeX, where a label counts as two")?;
    let mut lines = vec![format!(
        r"\begin{{tikzpicture}}[x={SCALE}pt, y=-{SCALE}pt, line cap=round, line join=round, inner sep=0pt]"
    )];
    lines.extend(scene.marks.iter().map(|mark| format!("  {};", command(mark, low))));
    Ok(lines.join("\n") + "\n\\end{tikzpicture}")
}

fn command(mark: &Mark, origin: Point) -> String {
    let pair = |at: &Point| format!("({},{})", length(at.x - origin.x), length(at.y - origin.y));
    let points: Vec<String> = mark.points.iter().map(pair).collect();
    let path = match &mark.shape {
        Shape::Line => points.join(" -- "),
        Shape::Polygon => points.join(" -- ") + " -- cycle",
        Shape::Curve => points[1..].chunks(3).fold(points[0].clone(), |path, piece| {
            format!("{path} .. controls {} and {} .. {}", piece[0], piece[1], piece[2])
        }),
        Shape::Circle(radius) => format!("{} circle[radius={}]", points[0], length(*radius)),
        Shape::Text(label, anchor) => {
            let mut options = format!("anchor={}", ["west", "center", "east"][*anchor as usize]);
            if let Some(ink) = mark.fill.filter(|&ink| ink != Ink::BLACK) {
                options += &format!(", text={}", colour(ink));
            }
            let text = match label.is_monospaced {
                true => format!(r"\strut\texttt{{{}}}", label.latex()),
                false => label.latex(),
            };
            return format!(r"\node[{options}] at {} {{{text}}}", points[0]);
        }
    };
    let mut options = Vec::from_iter(mark.fill.map(|ink| format!("fill={}", colour(ink))));
    if let Some(pen) = mark.pen {
        let width = length(pen.width * SCALE);
        options.push(format!("draw={}, line width={width}pt", colour(pen.ink)));
        let dash = length((pen.width * 2.0 + 1.0) * SCALE);
        options.extend(pen.is_dashed.then(|| format!("dash pattern=on {dash}pt off {dash}pt")));
    }
    format!(r"\path[{}] {path}", options.join(", "))
}

fn colour(ink: Ink) -> String {
    match ink {
        Ink::BLACK => "black".into(),
        Ink::WHITE => "white".into(),
        Ink([red, green, blue]) => format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}"),
    }
}
