//! Values as Python's objects, and back. What Python has no exact type for stays in a [`Handle`].

use std::any::Any;
use std::rc::Rc;

use cgt_lang::assist::Signature;
use cgt_lang::foreign::{Foreign, Function, Language, Machine, Result, Value};
use cgt_runtime::store::budget::descend;
use num_bigint::BigInt;
use pyo3::exceptions::PyRecursionError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

use crate::engine::{Failure, Held, lending};

/// Python compares and prints its collections by recursion, so a deeper one stays in a handle.
const DEEPEST: usize = 200;

type Object<'py> = Bound<'py, PyAny>;

#[pyclass(frozen, module = "cgt._native")]
pub struct Handle(pub Held<Value>);

/// `None` and `()` are one value. As a whole result it is `None`.
pub fn result<'py>(
    py: Python<'py>,
    machine: &mut Machine,
    value: &Value,
) -> Result<Object<'py>, Failure> {
    if let Value::Unit = value {
        Ok(py.None().into_bound(py))
    } else {
        object(py, machine, value, 0)
    }
}

pub fn objects<'py, 'a>(
    py: Python<'py>,
    machine: &mut Machine,
    values: impl IntoIterator<Item = &'a Value>,
    depth: usize,
) -> Result<Vec<Object<'py>>, Failure> {
    values
        .into_iter()
        .map(|value| descend(machine, |machine| object(py, machine, value, depth + 1)))
        .collect()
}

fn object<'py>(
    py: Python<'py>,
    machine: &mut Machine,
    value: &Value,
    depth: usize,
) -> Result<Object<'py>, Failure> {
    let is_plain = depth < DEEPEST;
    Ok(match value {
        Value::Unit => PyTuple::empty(py).into_any(),
        Value::Bool(truth) => truth.get().into_bound_py_any(py)?,
        Value::Int(integer) => integer.into_bound_py_any(py)?,
        Value::Number(number) if let Some(ratio) = number.to_rational() => match ratio.is_integer()
        {
            true => int(py, ratio.numer())?,
            false => imported!(py, "fractions", "Fraction")?
                .call1((int(py, ratio.numer())?, int(py, ratio.denom())?))?,
        },
        Value::String(text) if is_tagged(value) => {
            tagged(imported!(py, "cgt._values", "Picture")?, text.as_str(), value)?
        }
        Value::String(text) => text.as_str().into_bound_py_any(py)?,
        Value::Dyn(_) if is_tagged(value) => {
            let text = object(py, machine, value.contents(), depth)?;
            tagged(imported!(py, "cgt._values", "Explanation")?, text, value)?
        }
        Value::Player(player) => name(py, &player.get().to_string(), value.clone())?,
        Value::Outcome(it) if let (outcome, None) = it.get() => {
            name(py, &outcome.to_string(), value.clone())?
        }
        Value::Outcome(it) => {
            tagged(imported!(py, "cgt._values", "ProvedOutcome")?, it.get().0.to_string(), value)?
        }
        Value::Tuple(parts) if is_tagged(value) => {
            let parts = objects(py, machine, parts.iter(), depth)?;
            tagged(imported!(py, "cgt._values", "Period")?, parts, value)?
        }
        Value::Tuple(parts) if is_plain => {
            PyTuple::new(py, objects(py, machine, parts.iter(), depth)?)?.into_any()
        }
        Value::List(items) if is_plain => {
            PyList::new(py, objects(py, machine, items.iter(), depth)?)?.into_any()
        }
        Value::Set(set) if is_plain && !set.has_vague_key() => {
            let items = objects(py, machine, set.values(), depth)?;
            filed(py, machine, value, items, imported!(py, "builtins", "frozenset")?)?
        }
        Value::Map(map) if is_plain && !map.has_vague_key() => {
            let pairs = Vec::from_iter(
                map.values().map(|(key, value)| Value::pair(key.clone(), value.clone())),
            );
            let pairs = objects(py, machine, &pairs, depth.min(DEEPEST - 2))?;
            filed(py, machine, value, pairs, imported!(py, "builtins", "dict")?)?
        }
        Value::Function(function)
            if let Function::Foreign(function) = &**function
                && let Some(Callback(callable)) = (&**function as &dyn Any).downcast_ref() =>
        {
            callable.bind(py).clone()
        }
        _ => wrapped(py, value)?,
    })
}

/// Whether it is plain data that carries more: a proof, its mathematics, or that it is a picture.
pub fn is_tagged(value: &Value) -> bool {
    value.reason().is_some()
        || value.kind() == "an explanation"
        || matches!(value, Value::String(text) if text.format() == Some(Language::Svg))
}

/// An object that acts as the plain data does, and comes back as the whole value.
fn tagged<'py>(
    class: &Object<'py>,
    plain: impl IntoPyObject<'py>,
    value: &Value,
) -> PyResult<Object<'py>> {
    class.call_method1(intern!(class.py(), "_tagged"), (plain, Handle(Held(value.clone()))))
}

/// A set or a dict, unless Python cannot hash the keys, or would take two for one, like 1 and `True`.
fn filed<'py>(
    py: Python<'py>,
    machine: &mut Machine,
    value: &Value,
    entries: Vec<Object<'py>>,
    class: &Object<'py>,
) -> Result<Object<'py>, Failure> {
    let count = entries.len();
    lending(machine, || match class.call1((entries,)) {
        Ok(table) if table.len()? == count => Ok(table),
        Err(error) if !error.is_instance_of::<pyo3::exceptions::PyTypeError>(py) => Err(error),
        _ => wrapped(py, value),
    })
}

pub fn wrapped<'py>(py: Python<'py>, value: &Value) -> PyResult<Object<'py>> {
    let class = match value {
        _ if value.is_game() => imported!(py, "cgt._values", "Game"),
        Value::Function(function) if let Function::Ruleset(_) = **function => {
            imported!(py, "cgt._values", "Ruleset")
        }
        Value::Function(_) => imported!(py, "cgt._values", "Function"),
        Value::Grid(_) | Value::Graph(_) => imported!(py, "cgt._values", "Board"),
        _ => imported!(py, "cgt._values", "Sequence"),
    };
    class?.call_method1(intern!(py, "_around"), (Handle(Held(value.clone())),))
}

fn name<'py>(py: Python<'py>, text: &str, value: Value) -> PyResult<Object<'py>> {
    imported!(py, "cgt._values", "named")?.call1((text, Handle(Held(value))))
}

fn int<'py>(py: Python<'py>, integer: &BigInt) -> PyResult<Object<'py>> {
    if let Ok(word) = i64::try_from(integer) {
        return word.into_bound_py_any(py);
    }
    let bytes = PyBytes::new(py, &integer.magnitude().to_bytes_le());
    let size = py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))?;
    if integer.sign() == num_bigint::Sign::Minus { size.neg() } else { Ok(size) }
}

fn integer(int: &Object) -> PyResult<Value> {
    if let Ok(word) = int.extract() {
        return Ok(Value::Int(word));
    }
    let length = int.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
    let bytes: Vec<u8> = int.abs()?.call_method1("to_bytes", (length, "little"))?.extract()?;
    let sign = if int.lt(0)? { num_bigint::Sign::Minus } else { num_bigint::Sign::Plus };
    Ok(BigInt::from_bytes_le(sign, &bytes).into())
}

pub fn values<'py, C: FromIterator<Value>>(
    machine: &mut Machine,
    objects: impl IntoIterator<Item = Object<'py>>,
    depth: usize,
) -> Result<C, Failure> {
    objects
        .into_iter()
        .map(|object| descend(machine, |machine| value(machine, &object, depth + 1)))
        .collect()
}

pub fn value(machine: &mut Machine, object: &Object, depth: usize) -> Result<Value, Failure> {
    let py = object.py();
    let gathered = |machine: &mut Machine, builtin: &str, items: Vec<Value>| {
        let builtin = machine.library_value(builtin).unwrap_or_default();
        machine.apply(&builtin, [Value::list(items)])
    };
    Ok(match () {
        _ if depth > 2 * DEEPEST => {
            Err(PyRecursionError::new_err("this collection is nested too deeply, or holds itself"))?
        }
        _ if let Ok(truth) = object.cast::<PyBool>() => truth.is_true().into(),
        _ if object.is_instance_of::<PyInt>() => integer(object)?,
        _ if let Ok(text) = object.cast_exact::<PyString>() => text.to_str()?.into(),
        _ if let Ok(parts) = object.cast_exact::<PyTuple>() => {
            Value::tuple(values::<Vec<_>>(machine, parts, depth)?)
        }
        _ if let Ok(items) = object.cast::<PyList>() => Value::list(values(machine, items, depth)?),
        _ if object.is_none() => Value::Unit,
        _ if object.is_instance(imported!(py, "cgt._values", "HOLDERS")?)?
            && let Some(handle) = object.getattr_opt(intern!(py, "_handle"))? =>
        {
            handle.cast::<Handle>().map_err(PyErr::from)?.get().0.0.clone()
        }
        _ if let Ok(text) = object.cast::<PyString>() => text.to_str()?.into(),
        _ if let Ok(parts) = object.cast::<PyTuple>() => {
            Value::tuple(values::<Vec<_>>(machine, parts, depth)?)
        }
        _ if object.is_exact_instance(imported!(py, "fractions", "Fraction")?) => {
            let [top, bottom] =
                ["numerator", "denominator"].map(|part| integer(&object.getattr(part)?));
            machine.divide(&top?, &bottom?)?
        }
        _ if let Ok(map) = object.cast::<PyDict>() => {
            let pairs = values(machine, map.items(), depth)?;
            gathered(machine, "dict", pairs)?
        }
        _ if object.is_instance_of::<PySet>() || object.is_instance_of::<PyFrozenSet>() => {
            let items = values(machine, object.try_iter()?.collect::<PyResult<Vec<_>>>()?, depth)?;
            gathered(machine, "set", items)?
        }
        // A view of networkx is a set, though it can be called.
        _ if object.is_callable()
            && !object.is_instance(imported!(py, "collections.abc", "Set")?)? =>
        {
            Value::Function(Rc::new(Function::Foreign(Box::new(Callback(object.clone().unbind())))))
        }
        _ => {
            let plain =
                lending(machine, || imported!(py, "cgt._plain", "plain")?.call1((object,)))?;
            value(machine, &plain, depth + 1)?
        }
    })
}

struct Callback(Py<PyAny>);

impl Foreign for Callback {
    fn signature(&self) -> &Signature {
        static SIGNATURE: Signature = Signature::open("python");
        &SIGNATURE
    }

    fn takes_player(&self) -> Result<bool> {
        let asked = Python::attach(|py| {
            imported!(py, "cgt._plain", "takes_player")?.call1((&self.0,))?.is_truthy()
        });
        asked.map_err(crate::engine::stop)
    }

    fn call(&self, machine: &mut Machine, arguments: &[Value]) -> Result<Value> {
        Ok(Python::attach(|py| {
            let arguments = PyTuple::new(py, objects(py, machine, arguments, 0)?)?;
            let result = lending(machine, || self.0.bind(py).call1(arguments))?;
            value(machine, &result, 0)
        })?)
    }
}
