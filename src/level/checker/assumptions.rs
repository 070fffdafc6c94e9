//! What a pass rests on: the layers without a role, if the level would fail with them solid.

use std::collections::HashSet;

use crate::handle::Handle;
use crate::level::model::label::Origin;
use crate::level::model::store::{LayerId, Store};
use crate::level::read::WithSkippedTiles;
use crate::level::rules::check;
use crate::level::settings::layer_roles::LayerUse;
use crate::level::settings::procedure::{Detail, Procedure};
use crate::level::{Report, Rules};
use crate::sorting::sorted_set;

/// `report` is that of the level, which passed.
pub fn assumed_open(
    store: &Store,
    report: &Report,
    with_skipped_tiles: Option<WithSkippedTiles>,
    rules: &Rules,
    procedure: Procedure,
    deny_warnings: bool,
) -> Vec<String> {
    if rules.is_strict || !rules.moves_agents() {
        return Vec::new();
    }
    let names = without_role(store, &report.layer_uses);
    let strict = rules.clone().with_strict().with_max_findings(0);
    let procedure = Procedure { detail: Detail::Verdict, ..procedure };
    let outcome = match with_skipped_tiles {
        _ if names.is_empty() => return names,
        None => check(store, &strict, &procedure),
        Some(whole) => whole.and_then(|level| check(&level.store, &strict, &procedure)),
    };
    let passes = outcome.is_ok_and(|report| report.passes_with(report.warnings(), deny_warnings));
    if passes { Vec::new() } else { names }
}

/// The layers that have something for strict rules to make solid, in the order of the level.
pub fn without_role(store: &Store, layer_uses: &[LayerUse]) -> Vec<String> {
    let has_no_role = |layer: &LayerId| {
        let layer_use = layer_uses[layer.index()];
        layer_use.checked && layer_use.role.is_none()
    };
    let shapes = store.shapes.handles().filter(|&shape| !store.is_point(shape));
    let unread = store.layers.handles().filter(|&layer| store.layers[layer].origin == Origin::Unread);
    let layers =
        sorted_set(shapes.map(|shape| store.shapes[shape].layer).chain(unread).filter(has_no_role).collect());
    let mut seen = HashSet::new();
    layers
        .into_iter()
        .map(|layer| &store.layers[layer].name)
        .filter(|&name| seen.insert(name))
        .cloned()
        .collect()
}
