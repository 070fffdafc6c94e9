//! `unnamed`: layers and symbols that block nothing only because they have no role.

use alloc::string::String;
use alloc::vec::Vec;

use super::inquiry::{Change, Inquiry, Reading};
use crate::handle::{Handle, PerHandle};
use crate::level::model::label::Origin;
use crate::level::model::store::{LayerId, Store};
use crate::level::settings::layer_name::colour_named;
use crate::level::settings::layer_roles::LayerUse;
use crate::level::{DoubtKind, Role, Rules};
use crate::sorting::sort_by_key;
use crate::words::listed;

const LAYERS_SHOWN: usize = 30;

/// The layers that have something for strict rules to make solid, but for scenery, in the order of the level.
pub(crate) fn without_role(store: &Store, layer_uses: &[LayerUse], rules: &Rules) -> Vec<String> {
    let has_no_role =
        |layer: LayerId| layer_uses[layer.index()].checked && layer_uses[layer.index()].role.is_none();
    let mut may_block: PerHandle<LayerId, bool> =
        store.layers.values().iter().map(|label| label.origin == Origin::Unread).collect();
    for shape in store.shapes.handles() {
        let layer = store.shapes[shape].layer;
        may_block[layer] = may_block[layer] || (has_no_role(layer) && !store.is_point(shape));
    }
    let mut layers: Vec<LayerId> = store.layers.handles().collect();
    layers.retain(|&layer| {
        may_block[layer] && has_no_role(layer) && !rules.may_be_scenery(&store.layers[layer])
    });
    sort_by_key(&mut layers, |&layer| &store.layers[layer].name);
    layers.dedup_by_key(|layer| &store.layers[*layer].name);
    sort_by_key(&mut layers, |&layer| layer);
    layers.into_iter().map(|layer| store.layers[layer].name.clone()).collect()
}

fn suspects(inquiry: &Inquiry) -> Option<Vec<String>> {
    let Inquiry { store, rules, report, .. } = *inquiry;
    let names =
        (rules.moves_agents() && !rules.is_strict).then(|| without_role(store, &report.layer_uses, rules))?;
    (!names.is_empty()).then_some(names)
}

/// Many symbols of one kind are more likely shades or wall bits than kinds of tile.
fn other_reading(inquiry: &Inquiry, names: &[String]) -> String {
    const MANY: usize = 4;
    let count = |is_like: fn(&str) -> bool| names.iter().filter(|name| is_like(name)).count();
    let is_bits = |name: &str| {
        u8::from_str_radix(name, if name.len() == 1 { 16 } else { 10 }).is_ok_and(|bits| bits < 16)
    };
    if inquiry.store.board.is_none() {
        String::new()
    } else if count(|name| colour_named(name).is_some()) >= MANY {
        "a range such as #000000..#7f7f7f names many colours at once; ".into()
    } else if count(is_bits) >= MANY {
        format!(
            "if each cell's bits are its walls, pass {}, and otherwise ",
            inquiry.spelling.name("wall_bits")
        )
    } else {
        String::new()
    }
}

fn message(inquiry: &Inquiry, cause: &str, names: &[String]) -> String {
    let other_reading = other_reading(inquiry, names);
    let names = listed(names.iter().map(|name| format!("{name:?}")), LAYERS_SHOWN);
    let [solid, open] = ["solid", "open"].map(|setting| inquiry.spelling.name(setting));
    let strict = inquiry.spelling.switched_on("strict");
    format!("{cause}: {names}; {other_reading}say which they are with {solid} or {open}, or pass {strict}")
}

pub(super) fn reading(inquiry: &mut Inquiry) -> Option<Reading> {
    let names = suspects(inquiry)?;
    let message =
        message(inquiry, "the pass rests on layers that have no role and were assumed open", &names);
    Some(Reading { kind: DoubtKind::Unnamed, message, change: Change::Unnamed(names) })
}

/// If no symbol is a wall, then even the ground may be one, and making the others solid shows nothing.
pub(super) fn doubt_grid_without_walls(inquiry: &mut Inquiry) {
    let layers = || inquiry.store.layers.values().iter().zip(&inquiry.report.layer_uses);
    let symbols = || layers().filter(|(label, _)| matches!(label.origin, Origin::Symbol(_)));
    let has_no_walls = symbols().next().is_some()
        && !symbols().any(|(_, layer_use)| matches!(layer_use.role, Some(Role::Solid | Role::Floor)));
    if has_no_walls
        && inquiry.doubts.iter().all(|doubt| doubt.kind != DoubtKind::Unnamed)
        && let Some(names) = suspects(inquiry)
    {
        let message =
            message(inquiry, "no symbol of the grid is solid or floor, and some have no role", &names);
        inquiry.doubt(DoubtKind::Unnamed, message);
    }
}
