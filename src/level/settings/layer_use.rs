//! What the settings make of each layer.

use alloc::string::String;

use crate::Error;
use crate::handle::PerHandle;
use crate::level::model::label::{CellShape, Label, Origin, with_layers};
use crate::level::model::store::{LayerId, Store};
use crate::level::{Role, Rule, Rules};

/// Where equally near names imply several roles, the first here counts.
const USUAL_ROLES: [(Role, &[&str]); 3] = [
    (Role::Solid, &["solid", "wall", "walls", "obstacle", "obstacles"]),
    (Role::Floor, &["floor"]),
    (Role::Agent, &["agent", "agents", "spawn", "spawns", "path", "paths"]),
];
/// The first of these that exists is the start layer, unless another is named.
const START_LAYERS: [&str; 4] = ["start", "player", "spawn", "spawns"];
const GOAL_LAYERS: [&str; 6] = ["goal", "goals", "exit", "exits", "treasure", "treasures"];

pub(crate) type LayerUses = PerHandle<LayerId, LayerUse>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LayerUse {
    pub checked: bool,
    pub role: Option<Role>,
    /// Present for a start layer. The start is on the one with the least.
    pub start_rank: Option<usize>,
    pub is_goal: bool,
}

impl LayerUse {
    /// What cells must be to serve in this role.
    fn form(self) -> Option<CellShape> {
        self.role.map(|role| {
            if matches!(role, Role::Solid | Role::Floor) { CellShape::Area } else { CellShape::Centre }
        })
    }
}

impl Rules {
    pub(crate) fn checks(&self, label: &Label) -> bool {
        self.only_layers.is_empty() || !label.is_given() || self.selects(label)
    }

    /// Whether the layer is one of those that checks are restricted to.
    pub(crate) fn selects(&self, label: &Label) -> bool {
        self.only_layers.iter().any(|name| label.answers_to(name))
    }

    /// The role that a layer will have, as far as that can be told without the other layers.
    pub(crate) fn role_of(&self, label: &Label) -> Option<Role> {
        self.layer_use(label).role
    }

    /// What a layer's cells must be, if it has a role.
    pub(crate) fn form_of(&self, label: &Label) -> Option<CellShape> {
        self.layer_use(label).form()
    }

    fn layer_use(&self, label: &Label) -> LayerUse {
        self.layer_use_with(label, &START_LAYERS)
    }

    /// The nearest names that mean anything decide.
    fn layer_use_with(&self, label: &Label, usual_starts: &[&str]) -> LayerUse {
        let found = match label.origin {
            Origin::Bounds => Some(LayerUse { role: Some(Role::Floor), ..LayerUse::default() }),
            Origin::MissingCells => Some(LayerUse { role: Some(Role::Solid), ..LayerUse::default() }),
            _ => label
                .tiers()
                .map(|names| self.meaning(label, names, usual_starts))
                .find(|found| found.role.is_some()),
        };
        LayerUse { checked: self.checks(label), ..found.unwrap_or_default() }
    }

    fn meaning(&self, label: &Label, names: &[String], usual_starts: &[&str]) -> LayerUse {
        let is_named = |given: &String| names.iter().any(|own| label.is_same_name(own, given));
        let is_usual = |usual: &&str| names.iter().any(|own| own.eq_ignore_ascii_case(usual));
        let start_rank = match self.starts[..] {
            [] => usual_starts.iter().position(is_usual).filter(|_| self.is_on(Rule::Unreachable)),
            _ => self.starts.iter().position(is_named),
        };
        let is_goal = match self.goals[..] {
            [] => self.is_on(Rule::Unreachable) && GOAL_LAYERS.iter().any(is_usual),
            _ => self.goals.iter().any(is_named),
        };
        let is_usual_wall_symbol = matches!(label.origin, Origin::Symbol(_))
            && label.name == "#"
            && self.roles.iter().all(|&(_, role)| role != Role::Solid);

        let given = |role: &Role| self.roles.iter().any(|(name, given)| given == role && is_named(name));
        let implied = USUAL_ROLES.iter().find(|(_, usual)| usual.iter().any(is_usual)).map(|&(role, _)| role);
        let role = USUAL_ROLES.iter().map(|&(role, _)| role).find(given).or(implied);
        let role = role.or(start_rank.map(|_| Role::Start)).or(is_goal.then_some(Role::Goal));
        let role = role.or(is_usual_wall_symbol.then_some(Role::Solid));
        LayerUse { checked: true, role, start_rank, is_goal }
    }

    /// Decides each layer's use, and refuses settings that don't fit the layers.
    pub(crate) fn layer_uses(&self, store: &Store) -> Result<LayerUses, Error> {
        let labels = store.layers.values();
        self.require_known_names(labels)?;
        let is_start = |name: &&str| {
            labels.iter().filter(|label| label.origin != Origin::Unread).any(|label| {
                let layer_use = self.layer_use_with(label, &[name]);
                layer_use.checked && layer_use.start_rank.is_some()
            })
        };
        let usual_start =
            if self.is_on(Rule::Unreachable) { START_LAYERS.into_iter().find(is_start) } else { None };
        let mut layer_uses: LayerUses =
            labels.iter().map(|label| self.layer_use_with(label, usual_start.as_slice())).collect();

        let is_floor = |layer: LayerId| {
            store.layers[layer].is_given()
                && layer_uses[layer].checked
                && layer_uses[layer].role == Some(Role::Floor)
        };
        let has_floor = store.shapes.values().iter().any(|shape| shape.is_polygon && is_floor(shape.layer));
        for layer in store.layers.handles() {
            let label = &store.layers[layer];
            layer_uses[layer].checked &= !(has_floor && label.origin == Origin::Bounds);
            self.require_fit(label, layer_uses[layer])?;
        }
        Ok(layer_uses)
    }

    fn require_known_names(&self, labels: &[Label]) -> Result<(), Error> {
        let names = self
            .roles
            .iter()
            .map(|(name, _)| name)
            .chain(&self.only_layers)
            .chain(&self.starts)
            .chain(&self.goals);
        for name in names {
            let mut named = labels.iter().filter(|label| label.answers_to(name));
            if named.clone().next().is_none() {
                let (reason, hint) = with_layers(&format!("no layer named {name:?} has geometry"), labels);
                return Err(Error::InvalidSetting { reason, hint });
            } else if named.all(|label| label.origin == Origin::Unread) {
                return Err(Error::invalid(format!("the tile layer {name:?} was not read; {SAME_RULES}")));
            }
        }
        Ok(())
    }

    fn require_fit(&self, label: &Label, layer_use: LayerUse) -> Result<(), Error> {
        for own in label.tiers().flatten().filter(|_| label.is_given()) {
            let mut given = self.roles.iter().filter(|(name, _)| label.is_same_name(own, name));
            if given.next().is_some_and(|(_, first)| given.any(|(_, other)| other != first)) {
                return Err(Error::invalid(format!("layer {own:?} was given two roles")));
            }
        }
        if label.form().zip(layer_use.form()).is_some_and(|(made, needed)| made != needed) {
            let name = &label.name;
            return Err(Error::invalid(format!(
                "the cells of layer {name:?} were made for another role; {SAME_RULES}"
            )));
        }
        Ok(())
    }
}

const SAME_RULES: &str = "read tiles with the rules that will check them";
