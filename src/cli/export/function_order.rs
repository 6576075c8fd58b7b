//! Puts the web player's functions beside others like them, so that it compresses better.
//!
//! A generic function is compiled once for each type, into copies that are nearly the same. The
//! linker scatters them, and gzip finds a repeat only within 32 KB.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, Parser, Payload, TypeRef,
};

/// Two functions are alike if they share runs of this many bytes. These three numbers gave the
/// smallest player of those that were tried.
const RUN: usize = 6;
/// A run that is in more functions than this says little about any of them.
const MOST_HOLDERS: usize = 300;
/// A function is compared with this many bytes of those before it.
const REACH: usize = 16_000;

/// Once twins are merged, their callers may be twins. More rounds than this find few.
const MERGES: usize = 3;

/// The same program with its functions in a new order, one for each set of twins, and without any
/// custom section.
pub(super) fn reordered(wasm: &[u8]) -> Result<Vec<u8>, Error> {
    let mut wasm = wasm.to_vec();
    for _ in 0..MERGES {
        wasm = rewritten(&wasm, |bodies| (0..bodies.len()).collect())?;
    }
    rewritten(&wasm, by_likeness)
}

/// Gives the places of some functions' bodies, in their new order.
type Arrange = fn(&[&[u8]]) -> Vec<usize>;

fn rewritten(wasm: &[u8], arrange: Arrange) -> Result<Vec<u8>, Error> {
    let mut module = Module::new();
    Order::of(wasm, arrange)?.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Order {
    /// For each function that is kept, in the new order, where it was among those with a body.
    old_places: Vec<usize>,
    /// By the old index. Imported functions come first, and keep theirs.
    new_indices: Vec<u32>,
}

impl Order {
    fn of(wasm: &[u8], arrange: Arrange) -> Result<Self, Error> {
        let (mut imported, mut types, mut bodies) = (0, Vec::new(), Vec::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(section) => {
                    types = section.into_iter().collect::<Result<_, _>>()?;
                }
                Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
                _ => {}
            }
        }
        // Twins have one type and one body, and the first stands for them all.
        let mut firsts = HashMap::new();
        let functions = types.iter().zip(&bodies).enumerate();
        let twins = Vec::from_iter(functions.map(|(at, it)| *firsts.entry(it).or_insert(at)));
        let kept = Vec::from_iter((0..twins.len()).filter(|&place| twins[place] == place));

        let order = arrange(&Vec::from_iter(kept.iter().map(|&place| bodies[place])));
        let old_places = Vec::from_iter(order.into_iter().map(|at| kept[at]));
        let moves: HashMap<_, _> = old_places.iter().copied().zip(imported..).collect();
        let new_indices = (0..imported).chain(twins.iter().map(|first| moves[first]));
        Ok(Self {
            new_indices: new_indices.collect(),
            old_places,
        })
    }
}

/// Orders the function bodies greedily, so that each has most in common with the few before it.
/// Gives their indices.
fn by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    let holders = shared_runs(bodies);
    let mut runs_of = vec![Vec::new(); bodies.len()];
    for (run, places) in holders.iter().enumerate() {
        places.iter().for_each(|&place| runs_of[place].push(run));
    }
    // How many of the last few bodies hold each run, and what those runs are worth to each body.
    let (mut copies, mut worth) = (vec![0; holders.len()], vec![0; bodies.len()]);
    let mut count = |worth: &mut [i64], place: usize, change: i64| {
        for &run in &runs_of[place] {
            let was_held = copies[run] > 0;
            copies[run] += change;
            if was_held != (copies[run] > 0) {
                // A rare run counts for more, since it has fewer chances to be matched.
                let weight = (1_000_000 / holders[run].len() as i64).isqrt();
                (holders[run].iter()).for_each(|&other| worth[other] += change * weight);
            }
        }
    };
    // A long body shares much with any other, so its worth is scaled down.
    let scales = Vec::from_iter(bodies.iter().map(|it| libm::pow(it.len() as f64, -0.75)));
    let mut left = Vec::from_iter(0..bodies.len());
    let (mut order, mut oldest, mut held) = (Vec::new(), 0, 0);
    while let Some(best) =
        (0..left.len()).max_by_key(|&at| (worth[left[at]] as f64 * scales[left[at]]) as i64)
    {
        let place = left.swap_remove(best);
        order.push(place);
        held += bodies[place].len();
        count(&mut worth, place, 1);
        while held - bodies[order[oldest]].len() > REACH {
            held -= bodies[order[oldest]].len();
            count(&mut worth, order[oldest], -1);
            oldest += 1;
        }
    }
    order
}

/// For each run of bytes that is in 2 to `MOST_HOLDERS` bodies, the indices of those bodies.
fn shared_runs(bodies: &[&[u8]]) -> Vec<Vec<usize>> {
    let mut found = Vec::new();
    for (place, body) in bodies.iter().enumerate() {
        let packed = |run: &[u8]| run.iter().fold(0, |all, &it| all << 8 | u64::from(it));
        found.extend(body.windows(RUN).map(|run| (packed(run), place)));
    }
    found.sort_unstable();
    found.dedup();
    let runs = found.chunk_by(|a, b| a.0 == b.0);
    let shared = runs.filter(|it| (2..=MOST_HOLDERS).contains(&it.len()));
    Vec::from_iter(shared.map(|it| it.iter().map(|&(_, place)| place).collect()))
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(*self.new_indices.get(old as usize).unwrap_or(&old))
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
        EntityType, ExportKind, ExportSection, Function, ImportSection, NameSection, TypeSection,
        ValType,
    };

    use super::*;

    /// Function 0 is imported. Each of the others has a type and calls one function.
    fn program<const N: usize>(functions: [(u32, u32); N], main: u32) -> Module {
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
        // With nothing in common, the last comes first.
        let mut linked = program([(1, 2), (0, 3), (0, 0)], 1);
        linked.section(&NameSection::new());
        assert_eq!(
            reordered(&linked.finish()).unwrap(),
            program([(0, 0), (0, 1), (1, 2)], 3).finish()
        );
    }

    #[test]
    fn twins_become_one_and_so_do_their_callers_unless_their_types_differ() {
        let linked = program([(0, 0), (0, 0), (0, 1), (0, 2), (1, 2)], 4);
        assert_eq!(
            reordered(&linked.finish()).unwrap(),
            program([(1, 3), (0, 3), (0, 0)], 2).finish()
        );
    }

    #[test]
    fn near_copies_that_lay_far_apart_come_together() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut noise = |length| Vec::from_iter((0..length).map(|_| random.u8(..)));
        let originals = Vec::from_iter((0..50).map(|_| noise(1000)));
        let copies = originals.iter().cycle().take(150);
        let bodies = Vec::from_iter(copies.map(|it| [&it[..], &noise(20)].concat()));
        let order = by_likeness(&Vec::from_iter(bodies.iter().map(Vec::as_slice)));
        assert_eq!(order.len(), 150);
        assert_eq!(order.chunk_by(|a, b| a % 50 == b % 50).count(), 50);
    }
}
