//! Games on grids whose moves are pictures.

use std::rc::Rc;

use cgt_runtime::{Form, Host, Player};
use cgt_stdlib::board::Grid;
use cgt_stdlib::grids::pictured::{Move, Pictured, Rule};

use super::Maker;
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::signature::{ParameterKind, Signature};
use crate::value::{Items, Value};
use crate::vm::native::FromValue;
use crate::vm::{Machine, Result};

pub struct OnGrids {
    signature: Signature,
    pub rules: Pictured,
}

impl OnGrids {
    pub fn new(rules: Pictured) -> Self {
        Self { signature: Signature::single(rules.name(), "grid", ParameterKind::Required), rules }
    }
}

impl Maker for OnGrids {
    fn signature(&self) -> &Signature {
        &self.signature
    }

    fn address(&self) -> *const () {
        self.rules.address()
    }

    fn call(&self) -> (&'static str, Vec<Value>) {
        let step =
            |rules: &Vec<Rule>| Value::list(rules.iter().map(|it| it.to_string().into()).collect());
        let steps = |Move(steps): &Move| Value::tuple(Items::from_iter(steps.iter().map(step)));
        let [left, right] = Player::BOTH.map(|player| {
            Value::list(self.rules.kinds_of_move(player).iter().map(steps).collect())
        });
        ("grid_ruleset", vec![self.rules.name().into(), left, right])
    }

    fn position(&self, machine: &mut Machine, arguments: &[Value]) -> Result<Form> {
        let [board] = arguments else {
            let error = Diagnostic::unplaced(format!("`{}` takes one argument", self.signature));
            return Err(error.of_kind(ErrorKind::Type).with_help("`grid(3, 4)` is an empty board"));
        };
        let grid = Rc::<Grid>::from_value(machine, board.clone())?;
        Ok(self.rules.start(machine.store(), Rc::unwrap_or_clone(grid))?)
    }
}
