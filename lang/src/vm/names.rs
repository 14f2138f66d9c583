//! The names that outlive a statement: the user's definitions, then the library's, then builtins.

use std::cell::LazyCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Global;
use crate::signature::Signature;
use crate::source::SourceId;
use crate::tree::NodeKind;
use crate::value::{FormKey, Value};

/// What starts the last sentence of an explanation, if that lists what else people call the thing.
pub const OTHER_WORDS: &str = "Other words:";

#[derive(Default)]
pub struct Names {
    user: FxHashMap<Rc<str>, Definition>,
    /// The public names of the modules that are loaded.
    library: FxHashMap<Rc<str>, Rc<Global>>,
    /// The texts of the other modules, in order.
    pub unloaded: Vec<SourceId>,
    /// The public names of all the modules, each with its topic but without its value.
    declared: LazyCell<Vec<(&'static str, Definition)>>,
    builtins: FxHashMap<&'static str, Value>,
    /// What `args` means unless the user has bound that name.
    pub arguments: Rc<Global>,
    global_count: usize,
}

/// A name bound by a top-level `let`. Each has a new variable, so older closures keep the older value.
pub struct Definition {
    pub name: Rc<str>,
    pub global: Rc<Global>,
    /// It has one if it is written as a function.
    pub signature: Option<Signature>,
    pub doc: Option<Rc<str>>,
}

impl Names {
    pub fn new(
        builtins: impl Iterator<Item = (&'static str, Value)>,
        declare: fn() -> Vec<(&'static str, Definition)>,
    ) -> Self {
        Self { builtins: builtins.collect(), declared: LazyCell::new(declare), ..Self::default() }
    }

    pub fn new_global(&mut self) -> Rc<Global> {
        self.global_count += 1;
        Global::new(self.global_count).into()
    }

    pub fn define(&mut self, definition: Definition) {
        self.user.insert(definition.name.clone(), definition);
    }

    pub fn define_in_library(&mut self, Definition { name, global, .. }: Definition) {
        debug_assert!(self.library_meaning(&name).is_none(), "the library has `{name}` twice");
        self.library.insert(name, global);
    }

    pub fn user_definition(&self, name: &str) -> Option<&Definition> {
        self.user.get(name)
    }

    /// What a name means among the builtins, and the modules that are loaded.
    pub fn library_meaning(&self, name: &str) -> Option<NodeKind> {
        if let Some(global) = self.library.get(name) {
            return Some(NodeKind::Global(global.clone()));
        }
        self.builtins.get(name).cloned().map(NodeKind::Constant)
    }

    /// The library's name for a function. No function of a module exists before that is loaded.
    pub fn of_function(&self, function: &Value) -> Option<&str> {
        let is_same = |value: &Value| {
            matches!(value, Value::Function(_))
                && FormKey(value.clone()) == FormKey(function.clone())
        };
        let defined = || Some(&**self.library.iter().find(|(_, it)| is_same(it.value()))?.0);
        function.as_builtin().map(|it| it.name).or_else(defined)
    }

    pub fn signature(&self, name: &str) -> Option<&Signature> {
        match (self.user.get(name), self.builtins.get(name)) {
            (Some(defined), _) => defined.signature.as_ref(),
            (_, Some(value)) => Some(&value.as_builtin()?.signature),
            _ => self.of_library().find(|(_, it)| &*it.name == name)?.1.signature.as_ref(),
        }
    }

    /// The user's definitions, oldest first.
    pub fn of_user(&self) -> impl Iterator<Item = &Definition> {
        let mut definitions: Vec<_> = self.user.values().collect();
        definitions.sort_by_key(|definition| definition.global.number);
        definitions.into_iter()
    }

    /// What the modules declare, loaded or not, each with its topic.
    pub fn of_library(&self) -> impl Iterator<Item = &(&'static str, Definition)> {
        self.declared.iter()
    }

    /// Each of the other words that the library declares, with the name that it stands for.
    pub fn other_words(&self) -> impl Iterator<Item = (&str, &str)> {
        let defined = self.of_library().filter_map(|(_, it)| Some((&*it.name, it.doc.as_deref()?)));
        let built_in = self
            .builtins
            .iter()
            .filter_map(|(name, value)| Some((*name, value.as_builtin()?.about)));
        defined.chain(built_in).flat_map(|(name, about)| {
            let words = about.split_once(OTHER_WORDS).and_then(|(_, rest)| rest.split('.').next());
            words
                .into_iter()
                .flat_map(|words| words.split(','))
                .map(move |word| (word.trim(), name))
        })
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        let defined =
            self.user.keys().chain(self.of_library().map(|(_, it)| &it.name)).map(|name| &**name);
        let built_in = self.builtins.keys().copied();
        defined.chain(built_in.chain(["args", "ans"]).map(|name| name as &str))
    }
}

/// A name without its case and its underscores.
pub fn letters(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// The candidate that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = letters(name);
    let tolerance = wanted.chars().count().min(9) / 3;
    candidates
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= 4 && candidate.len() < 100)
        .map(|candidate| (strsim::osa_distance(&wanted, &letters(candidate)), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}
