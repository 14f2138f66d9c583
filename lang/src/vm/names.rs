//! The names that outlive a statement: the user's definitions, then the library's, then builtins.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Global;
use crate::tree::NodeKind;
use crate::value::Value;

/// What starts the last sentence of an explanation, if that lists what else people call the thing.
pub const OTHER_WORDS: &str = "Other words:";

#[derive(Default)]
pub struct Names {
    user: FxHashMap<Rc<str>, Definition>,
    library: IndexMap<Rc<str>, (&'static str, Definition), FxBuildHasher>,
    builtins: FxHashMap<&'static str, Value>,
    /// What `args` means unless the user has bound that name.
    pub arguments: Rc<Global>,
    global_count: usize,
    pub modules: Modules,
}

/// The part of the library that is written in the language.
#[derive(Default, PartialEq)]
pub enum Modules {
    #[default]
    Unread,
    Reading,
    Read,
}

/// A name bound by a top-level `let`. Each has a new variable, so older closures keep the older value.
pub struct Definition {
    pub name: Rc<str>,
    pub global: Rc<Global>,
    pub signature: Rc<str>,
    pub doc: Option<Rc<str>>,
}

impl Names {
    pub fn new(builtins: impl Iterator<Item = (&'static str, Value)>) -> Self {
        Self { builtins: builtins.collect(), ..Self::default() }
    }

    pub fn new_global(&mut self) -> Rc<Global> {
        self.global_count += 1;
        Global::new(self.global_count).into()
    }

    pub fn define(&mut self, definition: Definition) {
        self.user.insert(definition.name.clone(), definition);
    }

    /// Ends a module of the library. What it left undocumented is private to it.
    pub fn move_to_library(&mut self, topic: &'static str) {
        let mut public: Vec<_> = self.user.drain().filter(|(_, it)| it.doc.is_some()).collect();
        debug_assert!(public.iter().all(|(name, _)| !self.builtins.contains_key(&**name)));
        public.sort_by_key(|(_, definition)| definition.global.number);
        self.library.extend(public.into_iter().map(|(name, it)| (name, (topic, it))));
    }

    pub fn user_definition(&self, name: &str) -> Option<&Definition> {
        self.user.get(name)
    }

    /// What a name means when the user has not bound it.
    pub fn library_meaning(&self, name: &str) -> Option<NodeKind> {
        if let Some((_, definition)) = self.library.get(name) {
            return Some(NodeKind::Global(definition.global.clone()));
        }
        self.builtins.get(name).cloned().map(NodeKind::Constant)
    }

    pub fn signature(&self, name: &str) -> Option<&str> {
        let defined = self.user.get(name).or(self.library.get(name).map(|(_, it)| it));
        match (defined, self.builtins.get(name)) {
            (None, Some(Value::Function(builtin))) => Some(builtin.signature()),
            _ => defined.map(|it| &*it.signature),
        }
    }

    /// The user's definitions, oldest first.
    pub fn of_user(&self) -> impl Iterator<Item = &Definition> {
        let mut definitions: Vec<_> = self.user.values().collect();
        definitions.sort_by_key(|definition| definition.global.number);
        definitions.into_iter()
    }

    /// The library's definitions, each with its topic.
    pub fn of_library(&self) -> impl Iterator<Item = &(&'static str, Definition)> {
        self.library.values()
    }

    /// Each of the other words that the library declares, with the name that it stands for.
    pub fn other_words(&self) -> impl Iterator<Item = (&str, &str)> {
        let defined =
            self.library.iter().filter_map(|(name, (_, it))| Some((&**name, it.doc.as_deref()?)));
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
        let defined = self.user.keys().chain(self.library.keys()).map(|name| &**name);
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
