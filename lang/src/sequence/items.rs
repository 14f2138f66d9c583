//! A sequence as the runtime sees it, when it asks for one term of a series.

use std::any::Any;

use cgt_runtime::infinite::series::Items;
use cgt_runtime::{Error, Form, Host};
use num_bigint::BigInt;

use crate::diagnostic::Diagnostic;
use crate::value::Value;
use crate::vm::Machine;

pub struct SequenceItems(pub Value);

impl Items for SequenceItems {
    fn item(&self, host: &mut dyn Host, index: &BigInt) -> cgt_runtime::Result<Option<Form>> {
        let machine: &mut Machine =
            (host as &mut dyn Any).downcast_mut().expect("the machine owns the store");
        let item = machine.item_at(&self.0, &index.clone().into());
        let form = item.and_then(|item| item.map(|item| machine.form(&item)).transpose());
        form.map_err(|fault: Diagnostic| Error::host(fault.message.clone(), fault))
    }
}
