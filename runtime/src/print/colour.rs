//! The colours of Hackenbush edges, and who may cut each.
//!
//! Besides blue, red and green there are the *magic* colours, whose rules look at the rest of the
//! position. An edge is a *tip* if one of its ends is neither the ground nor on any other edge.

use crate::number::Number;
use crate::{Error, Player, Result};

/// A colour, and how many edges in a row have it.
pub type Run = (Colour, Number);

/// Blue belongs to Left, and red to Right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// Only its owner cuts it.
    Plain(Player),
    /// Either player cuts it.
    Green,
    /// Only its owner cuts it, and only as a tip.
    Dark(Player),
    /// Either player cuts it, but only as a tip.
    DarkGreen,
    /// Its owner cuts it, and so does the opponent if it is a tip.
    Greenish(Player),
    /// Only its owner cuts it, and the edges that joined it to the ground then turn green.
    Super(Player),
}

impl Colour {
    /// The three ordinary colours come first.
    pub const ALL: [Self; 10] = [
        Self::Plain(Player::Left),
        Self::Plain(Player::Right),
        Self::Green,
        Self::Dark(Player::Left),
        Self::Dark(Player::Right),
        Self::DarkGreen,
        Self::Greenish(Player::Left),
        Self::Greenish(Player::Right),
        Self::Super(Player::Left),
        Self::Super(Player::Right),
    ];

    pub fn may_be_cut(self, player: Player, is_tip: bool) -> bool {
        match self {
            Self::Plain(owner) | Self::Super(owner) => player == owner,
            Self::Green => true,
            Self::Dark(owner) => player == owner && is_tip,
            Self::DarkGreen => is_tip,
            Self::Greenish(owner) => player == owner || is_tip,
        }
    }

    /// Whether cutting it turns the edges that joined it to the ground green.
    pub fn greens_its_support(self) -> bool {
        matches!(self, Self::Super(_))
    }

    /// The colour with the players exchanged.
    pub fn swapped(self) -> Self {
        match self {
            Self::Plain(owner) => Self::Plain(owner.opponent()),
            Self::Dark(owner) => Self::Dark(owner.opponent()),
            Self::Greenish(owner) => Self::Greenish(owner.opponent()),
            Self::Super(owner) => Self::Super(owner.opponent()),
            Self::Green | Self::DarkGreen => self,
        }
    }

    pub fn is_magic(self) -> bool {
        !matches!(self, Self::Plain(_) | Self::Green)
    }

    pub fn is_impartial(self) -> bool {
        matches!(self, Self::Green | Self::DarkGreen)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain(owner) => ["blue", "red"][owner],
            Self::Green => "green",
            Self::Dark(owner) => ["dark_blue", "dark_red"][owner],
            Self::DarkGreen => "dark_green",
            Self::Greenish(owner) => ["greenish_blue", "greenish_red"][owner],
            Self::Super(owner) => ["super_blue", "super_red"][owner],
        }
    }

    /// The initial that stands for an ordinary colour.
    pub(crate) fn letter(self) -> Option<&'static str> {
        (!self.is_magic()).then(|| &self.name()[..1])
    }

    /// The colour with this name or letter, in either case.
    pub fn parse(text: &str) -> Result<Self> {
        let meant = match &*text.trim().to_lowercase() {
            "l" | "x" | "+" | "left" | "black" => "blue",
            "w" | "o" | "-" | "−" | "right" | "white" => "red",
            "e" | "either" => "green",
            _ => text.trim(),
        };
        let matches = |name: &str| name.eq_ignore_ascii_case(meant);
        let is_meant =
            |colour: &Self| matches(colour.name()) || colour.letter().is_some_and(matches);
        Self::ALL.into_iter().find(is_meant).ok_or_else(|| {
            Error::domain(format!("expected a colour, found {text:?}"))
                .with_note(format!("the colours are {}", Self::ALL.map(Self::name).join(", ")))
        })
    }
}
