//! `unread`: what may be a wall, and was skipped or guessed.

use alloc::string::String;
use alloc::vec::Vec;

use super::inquiry::{Change, Inquiry, Reading};
use crate::handle::{Handle, Lists};
use crate::level::model::label::Origin;
use crate::level::model::remark::{Remark, Risk};
use crate::level::{DoubtKind, Role};
use crate::words::listed;

/// Turns each remark that bears on a rule into a doubt.
pub(super) fn list(inquiry: &mut Inquiry) {
    let Inquiry { store, signs, .. } = *inquiry;
    let mut last = "";
    for remark in store.provenance.remarks.iter().chain(&signs.remarks) {
        if remark.text != last
            && let Some(message) = message(inquiry, remark)
        {
            inquiry.doubt(DoubtKind::Unread, message);
            last = &remark.text;
        }
    }
}

fn message(inquiry: &Inquiry, remark: &Remark) -> Option<String> {
    let Remark { text, layer, risk, .. } = remark;
    let Inquiry { rules, store, spelling, .. } = *inquiry;
    let role = layer.as_ref().map(|layer| rules.role_of(layer));
    let may_block = rules.moves_agents() && matches!(role.flatten(), None | Some(Role::Solid | Role::Floor));
    let thicken = format!("give such shapes a radius with {}", spelling.name("thicken"));
    let (bears, remedy) = match (*risk)? {
        Risk::Shape(remedy) => {
            (rules.switched_on.iter().any(|rule| rule.is_error()) && role != Some(Some(Role::Open)), remedy)
        }
        Risk::Wall(remedy) => (may_block, remedy),
        Risk::Size => (may_block, &*thicken),
    };
    let is_scenery = |layer| role == Some(None) && rules.may_be_scenery(layer);
    if !bears || !rules.heeds(remark) || layer.as_ref().is_some_and(is_scenery) {
        return None;
    }
    let remedy = remedy.replace("{missing}", &store.provenance.missing());
    let is_known = |name| store.layers.values().iter().any(|label| label.answers_to(name));
    Some(match layer {
        Some(layer) if role == Some(None) && is_known(&layer.name) => {
            format!(
                "{text}; {remedy}, or if the layer {:?} blocks nothing, name it with {}",
                layer.name,
                spelling.name("open")
            )
        }
        Some(layer) => format!(
            "on the layer {:?}, {text}; {remedy}, {}",
            layer.name,
            inquiry.or_allow(DoubtKind::Unread)
        ),
        None => format!("{text}; {remedy}, {}", inquiry.or_allow(DoubtKind::Unread)),
    })
}

/// A layer of walls that has nothing but points may be the list of an outline's vertices, which an agent slips between.
pub(super) fn reading(inquiry: &mut Inquiry) -> Option<Reading> {
    let store = inquiry.store;
    let walls = || inquiry.shapes_of(Role::Solid).chain(inquiry.shapes_of(Role::Floor));
    if !inquiry.rules.moves_agents() || store.dimensions == 3 || !walls().any(|shape| store.is_point(shape)) {
        return None;
    }
    let shapes = Lists::new(
        store.layers.len(),
        walls().map(|shape| (store.shapes[shape].layer, shape)).collect::<Vec<_>>().into_iter(),
    );
    let (mut names, mut runs) = (Vec::new(), Vec::new());
    for layer in store.layers.handles() {
        let (label, own) = (&store.layers[layer], &shapes[layer]);
        let is_door = inquiry.report.layer_uses[layer.index()].role == Some(Role::Door);
        if own.len() > 1
            && label.origin == Origin::Shapes
            && !is_door
            && own.iter().all(|&shape| store.is_point(shape))
            && !label.names_posts()
        {
            names.push(format!("{:?}", label.name));
            runs.push(own.iter().chain(&own[..1]).map(|&shape| store.planar_corners(shape)[0]).collect());
        }
    }
    let message = format!(
        "the pass rests on layers of lone points, which were read as posts and not joined into an outline: {}; \
         give a wall as a line or polygon, or posts a radius with {}, {}",
        listed(names.into_iter(), 5),
        inquiry.spelling.name("thicken"),
        inquiry.or_allow(DoubtKind::Unread)
    );
    (!runs.is_empty()).then_some(Reading {
        kind: DoubtKind::Unread,
        message,
        change: Change::Walls { runs, are_polygons: false },
    })
}
