//! Puts the functions of a module in the order of their names, and drops the names. The copies of a generic function
//! are then side by side, so the module packs better.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

struct Order {
    /// For each function with a body, in the new order, the place of that body.
    bodies: Vec<usize>,
    /// The new index of each such function, by its old one. Imported functions come first, and stay.
    indices: HashMap<u32, u32>,
}

pub fn by_name(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut imported, mut defined, mut names) = (0, 0, HashMap::new());
    for payload in Parser::new(0).parse_all(bytes) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(functions) => defined = functions.count(),
            Payload::CustomSection(section) if let KnownCustom::Name(all) = section.as_known() => {
                for list in all {
                    if let Name::Function(list) = list? {
                        names.extend(list.into_iter().flatten().map(|it| (it.index, it.name)));
                    }
                }
            }
            _ => {}
        }
    }
    let mut old = Vec::from_iter(imported..imported + defined);
    old.sort_by_key(|index| names.get(index));
    let bodies = old.iter().map(|index| (index - imported) as usize).collect();
    let mut order = Order { bodies, indices: old.into_iter().zip(imported..).collect() };
    let mut module = Module::new();
    order.parse_core_module(&mut module, Parser::new(0), bytes)?;
    Ok(module.finish())
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(*self.indices.get(&old).unwrap_or(&old))
    }

    fn parse_function_section(
        &mut self,
        to: &mut FunctionSection,
        from: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = from.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.bodies.iter().for_each(|&place| _ = to.function(types[place]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        to: &mut CodeSection,
        from: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies = from.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.bodies
            .clone()
            .into_iter()
            .try_for_each(|place| self.parse_function_body(to, bodies[place].clone()))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}
