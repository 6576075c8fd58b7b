//! Puts the web player's functions in the order of their names, so that it compresses better.
//!
//! A generic function is compiled once for each type, into copies that are nearly the same. The
//! linker scatters them, and gzip finds a repeat only within 32 KB.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

/// The same program with its functions sorted, and without their names or any other custom section.
pub(super) fn sorted_by_name(wasm: &[u8]) -> Result<Vec<u8>, Error> {
    let mut module = Module::new();
    Order::of(wasm)?.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Order {
    /// For each function with a body, in the new order, where it was among those.
    old_places: Vec<usize>,
    /// By the old index. Imported functions are not listed: they come first, and keep theirs.
    new_indices: HashMap<u32, u32>,
}

impl Order {
    fn of(wasm: &[u8]) -> Result<Self, Error> {
        let (mut imported, mut sizes, mut names) = (0, Vec::new(), HashMap::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::CodeSectionEntry(body) => sizes.push(body.as_bytes().len()),
                Payload::CustomSection(section) => names.extend(function_names(&section)?),
                _ => {}
            }
        }
        let index = |place: usize| imported + place as u32;
        let mut old_places = Vec::from_iter(0..sizes.len());
        old_places.sort_by_cached_key(|&place| (names.get(&index(place)), sizes[place]));
        let moves = old_places.iter().enumerate();
        let new_indices = moves.map(|(new, &old)| (index(old), index(new))).collect();
        Ok(Self {
            old_places,
            new_indices,
        })
    }
}

/// Each function's index, and its name without the hash that tells one copy from another.
fn function_names(section: &CustomSectionReader) -> Result<Vec<(u32, String)>, Error> {
    let mut names = Vec::new();
    if let KnownCustom::Name(parts) = section.as_known() {
        for part in parts {
            if let Name::Function(functions) = part? {
                for function in functions {
                    let function = function?;
                    let name = rustc_demangle::demangle(function.name);
                    names.push((function.index, format!("{name:#}")));
                }
            }
        }
    }
    Ok(names)
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(*self.new_indices.get(&old).unwrap_or(&old))
    }

    fn parse_function_section(
        &mut self,
        sorted: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        for &place in &self.old_places {
            sorted.function(types[place]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        sorted: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        for place in self.old_places.clone() {
            self.parse_function_body(sorted, bodies[place].clone())?;
        }
        Ok(())
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{
        EntityType, ExportKind, ExportSection, Function, ImportSection, NameMap, NameSection,
        TypeSection, ValType,
    };

    use super::*;

    /// Function 0 is imported. Each of the others has a type and calls one function.
    fn program(functions: [(u32, u32); 3], main: u32) -> Module {
        let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
        types.ty().function([], []);
        types.ty().function([ValType::I32], []);
        imports.import("env", "draw", EntityType::Function(0));
        let (mut declared, mut code) = (FunctionSection::new(), CodeSection::new());
        for (type_index, called) in functions {
            let mut body = Function::new([]);
            body.instructions().call(called).end();
            declared.function(type_index);
            code.function(&body);
        }
        let (mut exports, mut module) = (ExportSection::new(), Module::new());
        exports.export("main", ExportKind::Func, main);
        module.section(&types).section(&imports).section(&declared);
        module.section(&exports).section(&code);
        module
    }

    #[test]
    fn calls_types_and_exports_follow_their_functions() {
        let (mut map, mut names) = (NameMap::new(), NameSection::new());
        for (index, name) in (0..).zip(["draw", "c", "a", "b"]) {
            map.append(index, name);
        }
        names.functions(&map);
        let mut linked = program([(1, 2), (0, 3), (0, 0)], 1);
        linked.section(&names);
        assert_eq!(
            sorted_by_name(&linked.finish()).unwrap(),
            program([(0, 2), (0, 0), (1, 1)], 3).finish()
        );
    }
}
