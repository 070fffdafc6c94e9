//! What the settings make of all the layers of a level.

use super::layer_roles::{LayerUse, START_LAYERS};
use crate::handle::PerHandle;
use crate::level::model::label::{CellShape, Label, Origin, with_layers};
use crate::level::model::store::{LayerId, ShapeId, Store};
use crate::level::{Role, Rule, Rules};
use crate::{Error, Hint};

/// The first of these that a grid has, with no other role, is its ground.
const GROUND_SYMBOLS: [&str; 5] = [".", "0", " ", "#ffffff", "transparent"];

const SAME_RULES: &str = "read tiles with the rules that will check them";

pub(crate) type LayerUses = PerHandle<LayerId, LayerUse>;

impl Rules {
    /// Decides each layer's use, and refuses settings that don't fit the layers.
    pub(crate) fn layer_uses(&self, store: &Store) -> Result<LayerUses, Error> {
        self.require_steps_to_fit(store)?;
        let mut rules = self.clone();
        let Self { roles, only_layers, starts, goals, .. } = &mut rules;
        let names = roles.iter_mut().map(|(name, _)| name).chain(only_layers).chain(starts).chain(goals);
        names.for_each(|name| name.resolve(store.layers.values()));
        rules.resolved_layer_uses(store)
    }

    fn require_steps_to_fit(&self, store: &Store) -> Result<(), Error> {
        if self.is_diagonal && self.has_radius() {
            Err(Error::invalid(
                "a diagonal step goes through a point, so the agent can't have a radius above 0",
            ))
        } else if self.is_diagonal && !store.has_joined_cells() {
            Err(Error::invalid("a diagonal step goes between solid tiles, and the level isn't made of those"))
        } else {
            Ok(())
        }
    }

    fn resolved_layer_uses(&self, store: &Store) -> Result<LayerUses, Error> {
        let labels = store.layers.values();
        self.require_known_names(labels)?;
        let is_start = |name: &&str| {
            labels.iter().filter(|label| label.origin != Origin::Unread).any(|label| {
                let layer_use = self.layer_use(label, &[name]);
                layer_use.checked && layer_use.start_rank.is_some()
            })
        };
        let usual_start =
            if self.is_on(Rule::Unreachable) { START_LAYERS.into_iter().find(is_start) } else { None };
        let mut layer_uses: LayerUses =
            labels.iter().map(|label| self.layer_use(label, usual_start.as_slice())).collect();

        let is_floor = |layer: LayerId| {
            store.layers[layer].is_given()
                && layer_uses[layer].checked
                && layer_uses[layer].role == Some(Role::Floor)
        };
        let has_floor = store.shapes.values().iter().any(|shape| shape.is_polygon && is_floor(shape.layer));
        // Beside a floor, whatever else a cell holds is off it, and so blocks the way.
        if let Some(ground) = ground(store, &layer_uses).filter(|_| !has_floor) {
            layer_uses[ground].role = Some(Role::Open);
        }
        let has_other_ground = store.provenance.has_bare_cells
            || labels.iter().zip(layer_uses.values()).any(|(label, layer_use)| {
                label.origin == Origin::Symbol(CellShape::Area)
                    && matches!(layer_use.role, None | Some(Role::Open | Role::Floor))
            });
        // The limits come last, so by then it is known whether anything else is the floor.
        let mut is_floored = has_floor;
        for layer in store.layers.handles() {
            let label = &store.layers[layer];
            let is_wanted = match label.origin {
                Origin::Limit => !is_floored,
                Origin::BeyondLimit => is_floored,
                Origin::Bounds => !has_floor,
                Origin::BoundsForReach => !has_floor && self.seeks_ways(),
                _ => true,
            };
            let is_too_small =
                is_wanted && label.origin == Origin::BoundsForReach && !holds_every_place(store, &layer_uses);
            let layer_use = &mut layer_uses[layer];
            layer_use.checked &= is_wanted && !is_too_small;
            layer_use.is_too_small = is_too_small;
            layer_use.has_diagonal_steps = self.is_diagonal;
            is_floored |=
                layer_use.checked && matches!(label.origin, Origin::Bounds | Origin::BoundsForReach);
            if layer_use.is_wall_symbol && !has_other_ground && self.names_solids() {
                layer_use.role = Some(Role::Open);
            }
            let is_distrusted = self.distrusts_unnamed && !self.may_be_scenery(label);
            layer_use.is_assumed_solid = (self.is_strict || is_distrusted) && layer_use.role.is_none();
            self.require_fit(label, *layer_use)?;
        }
        Ok(layer_uses)
    }

    fn require_known_names(&self, labels: &[Label]) -> Result<(), Error> {
        let is_needed = |label: &Label| self.role_of(label) != Some(Role::Open);
        for given in self
            .names_with_roles()
            .chain(&self.only_layers)
            .chain(self.thicknesses.iter().map(|(name, _)| name))
        {
            let name = &given.text;
            let mut named = labels.iter().filter(|label| given.selects(label));
            if named.clone().next().is_none() {
                if self.is_optional(name) {
                    continue;
                }
                let (reason, hint) = with_layers(&format!("no layer named {name:?} has geometry"), labels);
                let own = if given.looks_like_a_point() { Hint::GivePoint } else { Hint::MakeOptional };
                return Err(Error::InvalidSetting { reason, hint: hint.or(Some(own)) });
            } else if named.all(|label| label.origin == Origin::Unread && is_needed(label)) {
                return Err(Error::invalid(format!("the tile layer {name:?} was not read; {SAME_RULES}")));
            }
        }
        Ok(())
    }

    fn require_fit(&self, label: &Label, layer_use: LayerUse) -> Result<(), Error> {
        let name = &label.name;
        for own in label.tiers().flatten().filter(|_| label.is_given()) {
            let mut given = self.given_roles(label, core::slice::from_ref(own));
            if given.next().is_some_and(|first| given.any(|other| other != first)) {
                return Err(Error::invalid(format!("layer {own:?} was given two roles")));
            }
        }
        if label.origin == Origin::Unread && layer_use.is_assumed_solid && layer_use.checked {
            return Err(Error::invalid(format!("the tile layer {name:?} was not read; {SAME_RULES}")));
        }
        let needed = layer_use.form().filter(|_| layer_use.role != Some(Role::Open));
        if label.form().zip(needed).is_some_and(|(made, needed)| made != needed) {
            return Err(Error::invalid(format!(
                "the cells of layer {name:?} were made for another role; {SAME_RULES}"
            )));
        }
        Ok(())
    }
}

fn ground(store: &Store, layer_uses: &LayerUses) -> Option<LayerId> {
    GROUND_SYMBOLS.iter().find_map(|&symbol| {
        store.layers.handles().find(|&layer| {
            let label = &store.layers[layer];
            matches!(label.origin, Origin::Symbol(_))
                && label.is_same_name(&label.name, symbol)
                && layer_uses[layer].role.is_none()
        })
    })
}

/// Whether the start and the goals lie within the rectangle of the map.
fn holds_every_place(store: &Store, layer_uses: &LayerUses) -> bool {
    let is_place = |&shape: &ShapeId| {
        let layer_use = layer_uses[store.shapes[shape].layer];
        layer_use.checked && (layer_use.is_goal || layer_use.start_rank.is_some())
    };
    let Some(bounds) = store.bounds_for_reach else { return true };
    [0, 1].into_iter().all(|axis| {
        let [low, high] = store.extent(bounds, axis);
        store.shapes.handles().filter(is_place).all(|shape| {
            let [first, last] = store.extent(shape, axis);
            (low..=high).contains(&first.midpoint(last))
        })
    })
}
