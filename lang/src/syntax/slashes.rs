//! Slash notation: in `{a || b | c}` the longest run of bars splits first, giving `{a | {b | c}}`.

use cgt_runtime::Player;
use num_traits::Zero;

use super::ast::{Argument, Expr, ExprKind};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// A run of bars.
#[derive(Clone, Copy)]
pub struct Slash {
    pub bars: usize,
    pub span: Span,
}

/// Nests the lists of items that slashes separate. With no slash, the result is `first` itself, and
/// otherwise it is one pair of braces.
pub fn nest(first: Vec<Expr>, rest: Vec<(Slash, Vec<Expr>)>) -> Result<Vec<Expr>, Diagnostic> {
    // Left sides that wait for their right sides, with ever shorter slashes.
    let mut waiting: Vec<(Vec<Expr>, Slash)> = Vec::new();
    let mut side = first;
    for (slash, next) in rest {
        while let Some((left, earlier)) = waiting.pop_if(|(_, earlier)| earlier.bars <= slash.bars)
        {
            if earlier.bars == slash.bars {
                return Err(ambiguous(earlier, slash));
            }
            side = join(left, earlier, side)?;
        }
        waiting.push((side, slash));
        side = next;
    }
    waiting.into_iter().rev().try_fold(side, |right, (left, slash)| join(left, slash, right))
}

/// Braces with no bar are an impartial game, if each option is plainly one. So `{1, 3}` is not mistaken for a game.
pub fn impartial(options: Vec<Expr>, span: Span) -> Result<Expr, Diagnostic> {
    let argument = |option: Expr| match &option.kind {
        // As an option, ∅ is the game with no options.
        ExprKind::List(items) if items.is_empty() => {
            Some(Expr::new(ExprKind::Number(Box::default()), option.span))
        }
        _ => is_impartial(&option).then_some(option),
    };
    let arguments = options.into_iter().map(argument).collect::<Option<_>>().ok_or_else(|| {
        Diagnostic::error(span, "these braces have no `|`").with_help(
            "a game is `{left options | right options}` or `impartial(options)`; a list is `[a, b]`, \
             a set `set([a, b])`, and a block `(a; b)`",
        )
    })?;
    Ok(call("impartial", arguments, span))
}

fn call(function: &'static str, arguments: Vec<Expr>, span: Span) -> Expr {
    let arguments = arguments.into_iter().map(|value| Argument { name: None, value }).collect();
    Expr::new(
        ExprKind::Call(Box::new(Expr::new(ExprKind::Library(function), span)), arguments),
        span,
    )
}

/// The items of braces that have no bar.
fn barless(expr: &Expr) -> Option<&[Argument]> {
    match &expr.kind {
        ExprKind::Call(callee, items) if matches!(callee.kind, ExprKind::Library("impartial")) => {
            Some(items)
        }
        _ => None,
    }
}

fn is_impartial(option: &Expr) -> bool {
    match &option.kind {
        ExprKind::Number(number) => number.is_zero(),
        ExprKind::Generator(options) => options.item.is_nimber(),
        _ => option.is_nimber() || barless(option).is_some(),
    }
}

fn join(left: Vec<Expr>, slash: Slash, right: Vec<Expr>) -> Result<Vec<Expr>, Diagnostic> {
    let start = left.first().map_or(slash.span, |item| item.span);
    let span = start.to(right.last().map_or(slash.span, |item| item.span));
    let sides = [left, right];
    if let Some(owner) = Player::BOTH.into_iter().find(|&it| sides[it].iter().any(is_power_of_zero))
    {
        return corridor(sides, owner, span).map(|game| vec![game]);
    }
    // Some books write each side as a set, in braces of its own.
    let sets =
        sides.each_ref().map(|side| if let [only] = &side[..] { barless(only) } else { None });
    let sides = match sets {
        [Some([]), Some([])] => Default::default(),
        [Some([]), _] | [_, Some([])] | [Some(_), Some(_)] => {
            return Err(Diagnostic::error(span, "these inner braces are ambiguous: a set of options, or one impartial game?")
                .with_help("leave them out for a set, as in `{0 | }`; for a game write `0`, `*2` or `impartial(...)`"));
        }
        _ => sides,
    };
    Ok(vec![Expr::new(ExprKind::Braces(Box::new(sides)), span)])
}

fn is_power_of_zero(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Power(base, _) if matches!(&base.kind, ExprKind::Number(it) if it.is_zero()))
}

/// `{0² | G}` is `{0 || 0 | G}`, as in *Mathematical Go*.
fn corridor(mut sides: [Vec<Expr>; 2], owner: Player, span: Span) -> Result<Expr, Diagnostic> {
    let is_plain =
        sides.iter().all(|side| side.len() == 1) && !is_power_of_zero(&sides[owner.opponent()][0]);
    let power = sides[owner].pop().filter(|_| is_plain).map(Expr::into_kind);
    let Some(ExprKind::Power(_, length)) = power else {
        return Err(Diagnostic::error(
            span,
            "a corridor has a power of 0 alone on one side, and one game on the other",
        )
        .with_help("`{0^2 | g}` is `{0 || 0 | g}`"));
    };
    let player = Expr::new(ExprKind::Library(["Left", "Right"][owner]), span);
    Ok(call("corridor", vec![*length, sides[owner.opponent()].remove(0), player], span))
}

fn ambiguous(earlier: Slash, later: Slash) -> Diagnostic {
    Diagnostic::error(later.span, "these bars are ambiguous: neither run is the longer")
        .with_caption("or here?")
        .with_label(earlier.span, "do the sides part here,")
        .with_help("`{a || b | c}` is `{a | {b | c}}`, and `{a | b || c}` is `{{a | b} | c}`")
}
