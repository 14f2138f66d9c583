//! Values of kinds of their own, such as tables, thermographs and misère quotients.
//!
//! Each has *contents*: the list, map or string that it is to code that does not know its kind. So a table can be
//! indexed and looped over as the list of its rows, and a new kind changes no operator.

use std::any::Any;
use std::rc::Rc;

use cgt_runtime::Player;
use cgt_runtime::number::{Number, Style};
use cgt_runtime::short::{Game, Page};

use super::{Table, Value, ValueKey};
use crate::markup::{Markup, markup};

pub struct Dyn {
    contents: Value,
    pub(super) object: Box<dyn Object>,
}

/// What a value of a kind of its own has besides its contents.
pub trait Object: Any {
    /// What a message calls it, such as "a table".
    fn kind(&self) -> &'static str;

    /// Writes it, unless it prints as its contents, and says whether it did.
    fn write(&self, _page: &mut Page) -> bool {
        false
    }

    /// The text by which `==` compares it, unless that compares its contents.
    fn name(&self) -> Option<String> {
        None
    }

    /// A builtin and its arguments, which make it again on another thread.
    fn call(&self) -> Option<(&'static str, Vec<Value>)> {
        None
    }
}

impl Value {
    pub fn dynamic(object: impl Object, contents: Self) -> Self {
        Self::Dyn(Rc::new(Dyn { contents, object: Box::new(object) }))
    }

    pub fn object(&self) -> Option<&dyn Object> {
        if let Self::Dyn(it) = self { Some(&*it.object) } else { None }
    }

    pub fn downcast<T: Object>(&self) -> Option<&T> {
        (self.object()? as &dyn Any).downcast_ref()
    }

    /// Its contents if it has a kind of its own, and otherwise itself.
    #[inline]
    pub fn contents(&self) -> &Self {
        if let Self::Dyn(it) = self { &it.contents } else { self }
    }

    #[inline]
    pub fn into_contents(self) -> Self {
        if let Self::Dyn(it) = self { it.contents.clone() } else { self }
    }
}

/// A table. Its contents are its rows, which are lists of one length.
pub struct Headings {
    /// What stands over the columns.
    pub columns: Option<Vec<Value>>,
    /// What stands before the rows, and over those.
    pub rows: Option<(Vec<Value>, Value)>,
}

impl Object for Headings {
    fn kind(&self) -> &'static str {
        "a table"
    }
}

/// Its contents are the map from each player to the corners `(t, stop)` of that player's wall.
pub struct Thermograph(pub Game);

impl Thermograph {
    pub fn with_walls(self, walls: [Vec<(Number, Number)>; 2]) -> Value {
        let entry = |(player, wall): (Player, Vec<(Number, Number)>)| {
            let corners = wall.into_iter().map(|(t, stop)| Value::pair(t.into(), stop.into()));
            let player = Value::from(player);
            (ValueKey::exact(player.clone()), (player, Value::list(corners.collect())))
        };
        let map: Table<_> = Player::BOTH.into_iter().zip(walls).map(entry).collect();
        Value::dynamic(self, Value::Map(Rc::new(map)))
    }
}

impl Object for Thermograph {
    fn kind(&self) -> &'static str {
        "a thermograph"
    }

    fn call(&self) -> Option<(&'static str, Vec<Value>)> {
        Some(("thermograph", vec![Value::game(self.0.into())]))
    }
}

/// A misère quotient. Its contents are the names of its elements.
pub struct Quotient {
    pub monoid: Rc<cgt_runtime::misere::Quotient>,
    /// The arguments of `misere_quotient`.
    pub arguments: Vec<Value>,
}

impl Object for Quotient {
    fn kind(&self) -> &'static str {
        "a quotient"
    }

    fn write(&self, page: &mut Page) -> bool {
        self.monoid.write(page);
        true
    }

    fn name(&self) -> Option<String> {
        Some(self.monoid.text())
    }

    fn call(&self) -> Option<(&'static str, Vec<Value>)> {
        Some(("misere_quotient", self.arguments.clone()))
    }
}

/// What `explain` gives. Each step is a line, or the several lines of a proof.
pub struct Explanation {
    pub steps: Vec<Markup>,
}

impl Explanation {
    /// Its contents are its text in this style.
    pub fn into_value(self, style: Style) -> Value {
        let text = self.markup().text(style);
        Value::dynamic(self, text.into())
    }

    pub fn markup(&self) -> Markup {
        Markup::join(self.steps.iter().cloned(), &markup!("\n"))
    }
}

impl Object for Explanation {
    fn kind(&self) -> &'static str {
        "an explanation"
    }
}
