//! Rulesets that are written in the language. A position is plain data, and each rule is a function
//! that the runtime calls back.

mod audit;
mod clicks;
mod data;
mod followers;
mod grids;
mod heaps;
mod impartial;
mod payoff;

use std::any::Any;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use az::StrictAs;
use cgt_runtime::automatic::Tuple;
use cgt_runtime::form::{Aspect, Diagram};
use cgt_runtime::ruleset::clicks::Ways;
use cgt_runtime::ruleset::{Ruleset, data, position};
use cgt_runtime::short::{Game, Page};
use cgt_runtime::store::budget::Budgeted;
use cgt_runtime::theorem::OnHeaps;
use cgt_runtime::{Cause, Error, Form, Host, Player, Store};
use cgt_stdlib::grids::pictured::Pictured;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

pub use self::data::Data;
pub use self::grids::OnGrids;
pub use self::heaps::HeapRules;
pub use self::impartial::{ImpartialHeaps, Positive, own_rules};
pub use self::payoff::{Earning, End, Points, WithPayoff};
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::sequence::Reach;
use crate::signature::Signature;
use crate::source::Span;
use crate::theorem::{Readings, Shaped};
use crate::tree::CallSite;
use crate::value::{Function, Items, Value};
use crate::vm::Reader;
use crate::vm::native::FromValue;
use crate::vm::refuse_names;
use crate::vm::{Machine, Result};

/// Two of these are the same only if one call of `ruleset` made both.
#[derive(Clone)]
pub struct Rules(pub Rc<Definition>);

pub struct Definition {
    pub name: String,
    pub signature: Signature,
    pub is_impartial: bool,
    pub moves: Rule,
    pub split: Option<Rule>,
    pub key: Option<Rule>,
    pub negative: Option<Rule>,
    pub show: Option<Rule>,
    pub value: Option<Rule>,
    pub clicks: Option<Rule>,
    pub size: Option<Rule>,
    pub end: Option<End>,
    pub audit: audit::Audit,
    pub readings: Readings,
}

/// One of the functions that make up a ruleset.
pub struct Rule {
    pub ruleset: Rc<str>,
    pub name: &'static str,
    pub function: Value,
    /// What is blamed for a wrong result.
    pub span: Option<Span>,
}

/// A ruleset as a function, which makes its positions.
pub trait Maker: Any {
    fn signature(&self) -> &Signature;

    /// What two share just when one call made both.
    fn address(&self) -> *const ();

    /// A builtin and its arguments, which make the same rules again.
    fn call(&self) -> (&'static str, Vec<Value>);

    fn position(&self, machine: &mut Machine, arguments: &[Value]) -> Result<Form>;
}

#[inline(never)]
pub fn make(
    machine: &mut Machine,
    rules: &dyn Maker,
    slots: &[Value],
    site: Option<&CallSite>,
) -> Result<Value> {
    refuse_names(site, || rules.signature())?;
    if slots.iter().any(Value::is_term)
        && let Some(rules) = (rules as &dyn std::any::Any).downcast_ref::<HeapRules>()
        && rules.is_impartial()
    {
        return ImpartialHeaps::Own(rules.clone()).member(machine, slots.to_vec());
    }
    let form = rules.position(machine, slots);
    form.map(Value::game).map_err(|error| placed(error, site.map(|it| it.span)))
}

impl Maker for Rules {
    fn signature(&self) -> &Signature {
        &self.0.signature
    }

    fn address(&self) -> *const () {
        Rc::as_ptr(&self.0).cast()
    }

    /// It leaves out `clicks`, which changes no result.
    fn call(&self) -> (&'static str, Vec<Value>) {
        let Definition { name, moves, split, key, negative, show, value, size, .. } = &*self.0;
        let optional = [split, key, negative, show]
            .map(|rule| rule.as_ref().map(|it| it.function.clone()).unwrap_or_default());
        // A checkpoint is known by this call, so a rule that is absent must not lengthen it.
        let mut last = Vec::from_iter(
            [value, &None, size].map(|rule| rule.as_ref().map(|it| it.function.clone())),
        );
        last.truncate(last.iter().rposition(Option::is_some).map_or(0, |place| place + 1));
        let first = [name.as_str().into(), moves.function.clone()];
        (
            "ruleset",
            first
                .into_iter()
                .chain(optional)
                .chain(last.into_iter().map(Option::unwrap_or_default))
                .collect(),
        )
    }

    fn position(&self, machine: &mut Machine, arguments: &[Value]) -> Result<Form> {
        let data = Data::of_call(machine, arguments)?;
        Ok(position(machine.store(), self, data)?)
    }
}

/// The ruleset and the data that made a position, if the ruleset was written in the language.
pub fn origin(store: &Store, form: Form) -> Option<(Function, Value)> {
    let (rules, data): (Box<dyn Maker>, _) = if let Some((rules, data)) = data::<Rules>(store, form)
    {
        (Box::new(rules), data.value())
    } else if let Some(own) = cgt_runtime::payoff::data::<payoff::Own>(store, form) {
        (Box::new(WithPayoff(own.rules.clone())), own.data.value())
    } else if let Some((rules, grid)) = data::<Pictured>(store, form) {
        (Box::new(OnGrids::new(rules)), grid.into())
    } else {
        let (rules, heaps) = data::<HeapRules>(store, form)?;
        let size = |&heap: &u64| Value::from(num_bigint::BigInt::from(heap));
        let data = match &heaps[..] {
            [] => Value::Int(0),
            [only] => size(only),
            _ => Value::tuple(Items::from_iter(heaps.iter().map(size))),
        };
        (Box::new(rules), data)
    };
    Some((Function::Ruleset(rules), data))
}

/// What a grid or a graph looks like.
pub fn diagram(data: &Value) -> Option<Diagram> {
    match data {
        Value::Grid(grid) => Some(grid.diagram()),
        Value::Graph(graph) => Some(graph.diagram()),
        _ => None,
    }
}

/// The latest position that a rule was asked about.
pub struct Asked {
    ruleset: Rc<str>,
    data: Data,
    steps_left: u64,
}

/// A limit that is reached within so many steps of a rule is reached in its game.
const RECENT: u64 = 1 << 16;

impl Machine {
    /// Says where the play had come to, if a limit was reached in a game of the user's.
    pub fn with_latest_position(&mut self, error: Diagnostic) -> Diagnostic {
        use ErrorKind::*;
        let is_limit = matches!(error.kind, Interrupt | TimeLimit | MemoryLimit);
        let steps_left = self.budget().steps_left_in_all();
        match self.asked.take().filter(|it| is_limit && it.steps_left.abs_diff(steps_left) < RECENT)
        {
            Some(it) => error.with_note(format!(
                "the play had reached {}",
                self.position_text(&it.ruleset, &it.data)
            )),
            None => error,
        }
    }

    fn position_text(&mut self, ruleset: &str, data: &Data) -> String {
        let data = data.value();
        ruleset.to_owned() + &as_arguments(&data, self.quoted(&data))
    }
}

/// The text of some data, in the parentheses of a call.
fn as_arguments(data: &Value, text: String) -> String {
    match data {
        Value::Tuple(parts) if parts.len() > 1 => text,
        Value::Unit => text,
        _ => format!("({text})"),
    }
}

impl Rule {
    /// Calls the function, and reads its result.
    #[inline]
    fn run<T>(
        &self,
        host: &mut dyn Host,
        data: &Data,
        read: impl FnOnce(&mut Machine, Value) -> Result<T>,
    ) -> cgt_runtime::Result<T> {
        let machine = machine(host);
        let result = machine.apply(&self.function, [data.value()]);
        result
            .and_then(|result| read(machine, result))
            .map_err(|error| self.blame(machine, data, error))
    }

    fn position(&self, host: &mut dyn Host, data: &Data) -> cgt_runtime::Result<Data> {
        self.run(host, data, Data::of_position)
    }

    fn positions(
        &self,
        host: &mut dyn Host,
        data: &Data,
        player: Option<Player>,
        positions: &mut Vec<Data>,
    ) -> cgt_runtime::Result<()> {
        self.items(host, data, player, "positions", &mut |machine, item| {
            Data::add_to(positions, machine, item).map(|()| true)
        })
    }

    /// Calls a function that gives a list of `what`, and gives each item to a reader.
    fn items(
        &self,
        host: &mut dyn Host,
        data: &Data,
        player: Option<Player>,
        what: &str,
        reader: &mut Reader,
    ) -> cgt_runtime::Result<()> {
        let machine = machine(host);
        let mut arguments = [data.value(), player.map(Value::from).unwrap_or_default()];
        let arguments = &mut arguments[..1 + usize::from(player.is_some())];
        let visited = match machine.stream(&self.function, arguments, reader) {
            Ok(Some(all))
                if let Value::List(_) | Value::Set(_) | Value::Sequence(_) = all.contents() =>
            {
                machine.read(&all, Reach::Whole, reader)
            }
            Ok(Some(other)) => {
                Err(machine.mismatch(&format!("`{}` to give a list of {what}", self.name), &other))
            }
            result => result.map(drop),
        };
        let (ruleset, steps_left) = (self.ruleset.clone(), machine.budget().steps_left_in_all());
        machine.asked = Some(Asked { ruleset, data: data.clone(), steps_left });
        visited.map_err(|error| self.blame(machine, data, error))
    }

    #[cold]
    fn blame(&self, machine: &mut Machine, data: &Data, mut error: Diagnostic) -> Error {
        const FAILED: &str = "the position was ";
        machine.asked = None;
        // Rules that ask about other positions may be nested to any depth.
        if !error.notes.iter().any(|note| note.starts_with(FAILED)) {
            error =
                error.with_note(FAILED.to_owned() + &machine.position_text(&self.ruleset, data));
        }
        carried(match error.span {
            Some(_) => error,
            None => placed(error, self.span).with_caption(format!("the rule `{}`", self.name)),
        })
    }
}

impl Ruleset for Rules {
    type Position = Data;

    fn may_loop(&self) -> bool {
        true
    }

    fn moves(
        &self,
        host: &mut dyn Host,
        data: &Data,
        player: Player,
        options: &mut Vec<Data>,
    ) -> cgt_runtime::Result<()> {
        self.0.moves.positions(host, data, (!self.0.is_impartial).then_some(player), options)
    }

    fn write(&self, host: &mut dyn Host, data: &Data, page: &mut Page) -> cgt_runtime::Result<()> {
        let data = &data.value();
        let text = machine(host).form_text(data).map_err(carried)?;
        page.push(&self.0.name);
        page.push(&as_arguments(data, text));
        Ok(())
    }

    fn diagram(&self, host: &mut dyn Host, data: &Data) -> cgt_runtime::Result<Option<Diagram>> {
        let draw = |machine: &mut Machine, shown: Value| {
            if let Some(diagram) = diagram(&shown) {
                return Ok(diagram);
            }
            let mut text = String::new();
            machine.append_text(&mut text, &shown)?;
            let pictured = machine.pictured.take().filter(|it| it.text().as_ref() == Some(&text));
            Ok(pictured.unwrap_or(Diagram::Text(text)))
        };
        match &self.0.show {
            Some(show) => show.run(host, data, draw).map(Some),
            None => Ok(diagram(&data.value())),
        }
    }

    fn clicks(
        &self,
        host: &mut dyn Host,
        data: &Data,
        player: Player,
        options: &[Data],
    ) -> cgt_runtime::Result<Option<Ways>> {
        let player = (!self.0.is_impartial).then_some(player);
        let ways = |rule| self.ways(machine(host), rule, data, player, options.len());
        self.0.clicks.as_ref().map(ways).transpose()
    }

    fn is_impartial(&self, _: &Data) -> bool {
        self.0.is_impartial
    }

    fn on_heaps(&self, data: &Data) -> Option<(Rc<dyn OnHeaps>, Tuple)> {
        Shaped::of(self, &data.value())
    }

    fn is_atomic(&self) -> bool {
        !self.has_claims() && self.0.value.is_none()
    }

    fn has_claims(&self) -> bool {
        [&self.0.split, &self.0.key, &self.0.negative].iter().any(|it| it.is_some())
    }

    fn estimate(&self, host: &mut dyn Host, data: &Data) -> cgt_runtime::Result<u32> {
        let size = match &self.0.size {
            Some(size) => size.run(host, data, BigUint::from_value)?.try_into().unwrap_or(u64::MAX),
            None => data.magnitude(),
        };
        Ok(size.min(1 << 24).strict_as())
    }

    #[inline(always)]
    fn number(data: &Data) -> Option<u64> {
        data.number()
    }

    fn split(
        &self,
        host: &mut dyn Host,
        position: &Data,
        parts: &mut Vec<Data>,
    ) -> cgt_runtime::Result<()> {
        self.audit(host, position, Aspect::Value)?;
        match &self.0.split {
            Some(split) => return split.positions(host, position, None, parts),
            None => parts.push(position.clone()),
        }
        Ok(())
    }

    fn confirm(&self, host: &mut dyn Host, data: &Data, aspect: Aspect) -> cgt_runtime::Result<()> {
        self.audit(host, data, aspect)
    }

    fn key(&self, host: &mut dyn Host, part: Data) -> cgt_runtime::Result<(Data, Player)> {
        self.signed_key(host, part).map(|(key, sign)| (key, sign.unwrap_or(Player::Left)))
    }

    fn shortcut(&self, host: &mut dyn Host, key: &Data) -> cgt_runtime::Result<Option<Game>> {
        let read = |machine: &mut Machine, value| match value {
            Value::Unit => Ok(None),
            _ => Game::from_value(machine, value).map(Some),
        };
        self.0.value.as_ref().map_or(Ok(None), |rule| rule.run(host, key, read))
    }

    /// A name that is defined again keeps its old value for older closures, so the function of a
    /// ruleset that is made again may never be dropped.
    fn supersedes(&self, older: &Self) -> bool {
        older.0.name == self.0.name
    }
}

impl Rules {
    /// The key of a part, with no sign if it is its own negative.
    #[inline]
    fn signed_key(
        &self,
        host: &mut dyn Host,
        part: Data,
    ) -> cgt_runtime::Result<(Data, Option<Player>)> {
        let key = |host: &mut dyn Host, data| match &self.0.key {
            Some(key) => key.position(host, &data),
            None => Ok(data),
        };
        let Some(negative) = &self.0.negative else {
            return Ok((key(host, part)?, Some(Player::Left)));
        };
        let negative = negative.position(host, &part)?;
        let (own, other) = (key(host, part)?, key(host, negative)?);
        // Either is right. Data need have no order, so the hash makes the same choice for both.
        let is_own = FxBuildHasher.hash_one(&own) <= FxBuildHasher.hash_one(&other);
        let sign = (own != other).then_some(if is_own { Player::Left } else { Player::Right });
        Ok((if is_own { own } else { other }, sign))
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Rc::as_ptr(&self.0).hash(state);
    }
}

pub fn machine(host: &mut dyn Host) -> &mut Machine {
    (host as &mut dyn Any).downcast_mut().expect("the machine owns the store")
}

pub fn placed(mut error: Diagnostic, span: Option<Span>) -> Diagnostic {
    error.span = error.span.or(span);
    error
}

pub fn carried(error: Diagnostic) -> Error {
    let is_too_large = matches!(error.kind, ErrorKind::MemoryLimit | ErrorKind::SizeLimit);
    Error::host(error.message.clone(), error).with_cause(if is_too_large {
        Cause::HostLimit
    } else {
        Cause::Host
    })
}
