//! The library as a dependent crate sees it, held against the independent reference.

#[path = "../reference/answer_checks.rs"]
mod answer_checks;
mod answers;
mod audit;
#[path = "../reference/cast_checks.rs"]
mod cast_checks;
mod casts;
mod certificates;
mod checker;
#[path = "../reference/checks.rs"]
mod checks;
mod conclusions;
mod curves;
mod diagonals;
mod distance;
mod doors;
mod formulas;
mod gaps;
mod goals;
mod grid_forms;
mod index;
mod input_space;
mod lattices;
#[path = "../reference/level_checks.rs"]
mod level_checks;
mod level_model;
mod levels;
mod pictures;
mod predicates;
mod reach;
#[path = "../reference/mod.rs"]
mod reference;
mod reference_itself;
mod regions;
#[path = "../reference/route_checks.rs"]
mod route_checks;
mod routes;
#[path = "../reference/seeded_levels.rs"]
mod seeded_levels;
mod slides;
mod space;
mod storeys;
mod thickness;
mod tiled;
mod tiles;
mod verdicts;
mod walls;
mod welds;
mod worlds;
mod zoo;

use std::any::Any;
use std::fmt::Debug;
use std::rc::Rc;

use proptest::prelude::{BoxedStrategy, Strategy};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use segdist::Scalar;
use segdist::audit::{Generator, Query};

/// Runs a property on seeded values.
fn for_all<S: Strategy<Value: Clone> + 'static>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let erased = strategy.prop_map(|value| Rc::new(value) as Rc<dyn AnyValue>).boxed();
    run_property(cases, erased, &|value| property(value.downcast_ref::<S::Value>().unwrap().clone()));
}

/// Lets proptest's runner be compiled once, and not for each property.
trait AnyValue: Any + Debug {}
impl<T: Any + Debug> AnyValue for T {}

fn run_property(cases: u32, strategy: BoxedStrategy<Rc<dyn AnyValue>>, property: &dyn Fn(&dyn Any)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        property(&*value);
        Ok(())
    });
    outcome.unwrap();
}

fn queries<T: Scalar, const D: usize>() -> impl Strategy<Value = Query<T, D>> {
    Generator::default().strategy()
}

/// Calls a generic function for every scalar and dimension.
macro_rules! for_every_scalar {
    ($function:ident) => {
        $function::<f32, 2>();
        $function::<f32, 3>();
        $function::<f64, 2>();
        $function::<f64, 3>();
        $function::<i32, 2>();
        $function::<i32, 3>();
        $function::<i64, 2>();
        $function::<i64, 3>();
    };
}
use for_every_scalar;

/// The same for the float types.
macro_rules! for_every_float {
    ($function:ident) => {
        $function::<f32, 2>();
        $function::<f32, 3>();
        $function::<f64, 2>();
        $function::<f64, 3>();
    };
}
use for_every_float;
