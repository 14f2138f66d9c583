//! The module `cgt._native`: the session, for the Python package around it.

/// A name from a Python module, which is looked up once.
macro_rules! imported {
    ($py:expr, $module:literal, $name:literal) => {{
        static FOUND: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
        FOUND.import($py, $module, $name)
    }};
}

mod convert;
mod engine;
mod world;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// `_native.pyi` says what each function does.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    use std::ffi::OsString;
    use std::hash::BuildHasher;
    use std::sync::{Mutex, PoisonError};
    use std::time::Duration;

    use cgt_lang::cli::command::run_cell;
    use cgt_lang::cli::limits::Limits;
    use cgt_lang::foreign::{Cursor, Pickler, Reach, Table, Value};
    use cgt_lang::{Format, Output, Session, World};
    use pyo3::prelude::*;
    use pyo3::types::{PyDict, PyTuple};

    #[pymodule_export]
    use crate::convert::Handle;
    use crate::convert::{is_tagged, objects, result, value, values, wrapped};
    use crate::engine::{self, Failure, Held, with_machine, with_session};
    use crate::world::Interpreter;

    type Object<'py> = Bound<'py, PyAny>;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) {
        py.detach(|| cgt_lang::cli::main(arguments));
    }

    #[pyfunction]
    fn set_limits(
        py: Python,
        seconds: Option<f64>,
        mib: Option<u32>,
        threads: Option<u16>,
    ) -> PyResult<()> {
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        engine::set_limits(py, Limits::new(time, mib, threads).embedded())
    }

    #[pyfunction]
    fn library(py: Python) -> PyResult<Vec<(String, Object, String)>> {
        with_session(py, |session| {
            let entries =
                Vec::from_iter(session.library().map(|(_, it)| (it.name.to_owned(), it.text())));
            let entry = |(name, help): (String, String)| {
                let value = session.machine().library_value(&name).unwrap_or_default();
                Ok((name, result(py, session.machine(), &value)?, help))
            };
            let entries: Result<_, Failure> = entries.into_iter().map(entry).collect();
            entries.map_err(|failure| session.report(failure.into()))
        })
    }

    #[pyfunction]
    fn signature(handle: &Handle) -> Vec<(String, bool, bool)> {
        let Value::Function(function) = &handle.0.0 else { return Vec::new() };
        let parameters = function.signature().parameters.iter();
        parameters.map(|it| (it.name().into(), !it.is_required(), it.is_rest())).collect()
    }

    #[pyfunction]
    fn call<'py>(
        function: &Handle,
        unnamed: Bound<'py, PyTuple>,
        named: Bound<'py, PyDict>,
    ) -> PyResult<Object<'py>> {
        let names =
            named.iter().map(|(name, _)| name.extract()).collect::<PyResult<Vec<String>>>()?;
        with_machine(named.py(), |machine| {
            let arguments = values(machine, unnamed.iter().chain(named.iter().map(|it| it.1)), 0)?;
            let value = machine.call_with(&function.0.0, arguments, &names)?;
            result(named.py(), machine, &value)
        })
    }

    #[pyfunction]
    fn operate<'py>(operator: &str, a: Object<'py>, b: Object<'py>) -> PyResult<Object<'py>> {
        with_machine(a.py(), |machine| {
            let (x, y) = (value(machine, &a, 0)?, value(machine, &b, 0)?);
            let value = machine.binary(operator, x, y)?;
            if operator == "{|}" {
                Ok(wrapped(a.py(), &value)?)
            } else {
                result(a.py(), machine, &value)
            }
        })
    }

    #[pyfunction]
    fn negate<'py>(py: Python<'py>, game: &Handle) -> PyResult<Object<'py>> {
        with_machine(py, |machine| {
            let value = machine.negate(&game.0.0)?;
            result(py, machine, &value)
        })
    }

    #[pyfunction]
    fn key<'py>(py: Python<'py>, handle: &Handle) -> PyResult<Option<Object<'py>>> {
        with_machine(py, |machine| {
            let key = machine.key_in(&Table::<()>::default(), &handle.0.0)?;
            Ok(match key.value() {
                _ if key.is_vague() => None,
                Value::Number(number) if number.is_rational() => {
                    Some(result(py, machine, key.value())?)
                }
                Value::Int(_) => Some(result(py, machine, key.value())?),
                _ => Some(result(
                    py,
                    machine,
                    &Value::Int(rustc_hash::FxBuildHasher.hash_one(&key) as i64),
                )?),
            })
        })
    }

    #[pyfunction]
    fn evaluate<'py>(code: &str, named: Bound<'py, PyDict>) -> PyResult<Object<'py>> {
        let (py, names) = (named.py(), named.keys().extract::<Vec<String>>()?);
        with_session(py, |session| {
            let given = values::<Vec<_>>(session.machine(), named.values(), 0);
            let given = given.map_err(|failure| session.report(failure.into()))?;
            let value = session.evaluate_with(code, names.into_iter().zip(given).collect())?;
            result(py, session.machine(), &value).map_err(|failure| session.report(failure.into()))
        })
    }

    #[pyfunction]
    fn run(py: Python, name: &str, cell: &str) -> PyResult<()> {
        with_session(py, |session| match run_cell(session, name, cell)? {
            Some(reply) => Interpreter.show(Output::Text(reply.trim_end())),
            None => Ok(()),
        })
    }

    #[pyfunction]
    fn text(py: Python, handle: &Handle) -> PyResult<String> {
        with_session(py, |session| {
            session.machine().as_answer(handle.0.0.clone()).render(Format::Text)
        })
    }

    #[pyfunction]
    fn view(py: Python, handle: &Handle) -> PyResult<String> {
        with_session(py, |session| session.machine().as_answer(handle.0.0.clone()).view())
    }

    #[pyfunction]
    fn dump<'py>(py: Python<'py>, handle: &Handle) -> PyResult<(String, Vec<Object<'py>>)> {
        with_machine(py, |machine| {
            let (text, guests) = Pickler::write(machine, &handle.0.0)?;
            Ok((text, objects(py, machine, &guests, 0)?))
        })
    }

    #[pyfunction]
    fn load<'py>(py: Python<'py>, text: &str, guests: Vec<Object<'py>>) -> PyResult<Object<'py>> {
        with_machine(py, |machine| {
            let guests: Vec<_> = values(machine, guests, 0)?;
            let value = Pickler::read(machine, text, &guests)?;
            if is_tagged(&value) { result(py, machine, &value) } else { Ok(wrapped(py, &value)?) }
        })
    }

    /// As a generator does, it ends at an error.
    #[pyclass(frozen)]
    struct Items(Mutex<Option<Held<Cursor>>>);

    #[pymethods]
    impl Items {
        #[new]
        fn new(py: Python, handle: &Handle) -> PyResult<Self> {
            with_machine(py, |machine| {
                Ok(Self(Some(Held(Cursor::open(machine, &handle.0.0, Reach::Part)?)).into()))
            })
        }

        fn __iter__(this: Py<Self>) -> Py<Self> {
            this
        }

        fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
            let slot = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
            with_machine(py, |machine| {
                let Some(mut cursor) = slot().take() else { return Ok(None) };
                let Some(item) = cursor.0.next(machine)? else { return Ok(None) };
                *slot() = Some(cursor);
                Ok(objects(py, machine, [&item], 0)?.pop())
            })
        }
    }

    #[pyfunction]
    fn is_unfinished(code: &str) -> bool {
        Session::is_unfinished(code)
    }

    #[pyfunction]
    fn complete(py: Python, before: &str, after: &str) -> PyResult<(usize, Vec<String>)> {
        with_session(py, |session| {
            let (start, found) =
                session.survey(None, &[before, after].concat()).completions(before.len());
            Ok((before[..start].chars().count(), found.into_iter().map(|it| it.text).collect()))
        })
    }

    #[pyfunction]
    fn inspect(py: Python, before: &str, after: &str) -> PyResult<Option<String>> {
        with_session(py, |session| {
            let (survey, at) = (session.survey(None, &[before, after].concat()), before.len());
            Ok(survey.hover(at).map(|(_, help)| help).or_else(|| Some(survey.call(at)?.help)))
        })
    }
}
