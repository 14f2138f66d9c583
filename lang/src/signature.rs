//! The parameters of a function, whatever language it is written in.
//!
//! Calls are matched against them, and help, editors and Python's stub are made from them.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

/// It is shown as `f(a, b?, c = 1, xs...)`. That of a builtin is a constant.
#[derive(Clone)]
pub struct Signature {
    /// It is empty for a lambda.
    pub name: Cow<'static, str>,
    pub parameters: Cow<'static, [Parameter]>,
}

#[derive(Clone)]
pub struct Parameter {
    /// Its name, or its pattern.
    pub text: Cow<'static, str>,
    pub is_pattern: bool,
    pub kind: ParameterKind,
}

#[derive(Clone)]
pub enum ParameterKind {
    Required,
    /// It takes all the remaining arguments that have no names, so a parameter after it must be named.
    Rest,
    /// It is `()` if it is left out.
    Optional,
    /// The defaults that a builtin may have.
    Bool(bool),
    Int(i64),
    Text(&'static str),
    /// The default of a function in the language, as it was written.
    Code(Box<str>),
}

impl Signature {
    /// That of a function with one parameter.
    pub fn single(name: &str, parameter: &'static str, kind: ParameterKind) -> Self {
        Self {
            name: name.to_owned().into(),
            parameters: vec![Parameter::new(parameter, kind)].into(),
        }
    }

    /// `name(...)`, for a function whose parameters are not known.
    pub const fn open(name: &'static str) -> Self {
        static ANY: [Parameter; 1] =
            [Parameter { text: Cow::Borrowed(""), is_pattern: true, kind: ParameterKind::Rest }];
        Self { name: Cow::Borrowed(name), parameters: Cow::Borrowed(&ANY) }
    }

    /// The parameters that take one argument each: all but `xs...`.
    pub fn singles(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|it| !it.is_rest())
    }

    /// How many parameters come before `xs...`, if there is one.
    #[inline]
    pub fn before_rest(&self) -> Option<usize> {
        self.parameters.iter().position(Parameter::is_rest)
    }

    /// How many parameters take one argument that needs no name.
    pub fn positional_count(&self) -> usize {
        self.before_rest().unwrap_or(self.parameters.len())
    }

    /// The bytes of its text that each parameter has.
    pub fn places(&self) -> impl Iterator<Item = Range<usize>> {
        self.parameters.iter().scan(self.name.len() + "(".len(), |start, parameter| {
            let place = *start..*start + parameter.to_string().len();
            *start = place.end + SEPARATOR.len();
            Some(place)
        })
    }
}

impl Parameter {
    pub const fn new(name: &'static str, kind: ParameterKind) -> Self {
        Self { text: Cow::Borrowed(name), is_pattern: false, kind }
    }

    /// It is `_` for a pattern.
    pub fn name(&self) -> &str {
        if self.is_pattern { "_" } else { &self.text }
    }

    pub fn is_required(&self) -> bool {
        matches!(self.kind, ParameterKind::Required)
    }

    #[inline]
    pub fn is_rest(&self) -> bool {
        matches!(self.kind, ParameterKind::Rest)
    }
}

const SEPARATOR: &str = ", ";

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}(", self.name)?;
        for (index, parameter) in self.parameters.iter().enumerate() {
            write!(f, "{}{parameter}", if index == 0 { "" } else { SEPARATOR })?;
        }
        f.write_str(")")
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)?;
        match &self.kind {
            ParameterKind::Required => Ok(()),
            ParameterKind::Rest => f.write_str("..."),
            ParameterKind::Optional => f.write_str("?"),
            ParameterKind::Bool(truth) => write!(f, " = {truth}"),
            ParameterKind::Int(integer) => write!(f, " = {integer}"),
            ParameterKind::Text(text) => write!(f, " = {text:?}"),
            ParameterKind::Code(code) => write!(f, " = {code}"),
        }
    }
}

/// The signature of a name, or just the name if that is not known to be a function's.
pub fn heading(name: &str, signature: Option<&Signature>) -> String {
    signature.map_or(name.into(), Signature::to_string)
}
