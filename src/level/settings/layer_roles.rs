//! What the settings make of one layer, by its names alone.

use alloc::string::String;

use super::layer_name::LayerName;
use crate::level::model::label::{CellShape, Label, Origin, bare};
use crate::level::model::remark::{Remark, Risk};
use crate::level::model::store::{ShapeId, ShapeKind, Store};
use crate::level::{Length, Role, Rule, Rules};

/// Where equally near names imply several roles, the first here counts.
const USUAL_ROLES: [(Role, &[&str]); 6] = [
    (Role::Solid, &["solid", "wall", "walls", "obstacle", "obstacles"]),
    (Role::Floor, &["floor"]),
    (Role::Agent, &["agent", "agents", "spawn", "spawns", "path", "paths"]),
    (Role::Open, &[]),
    (Role::Door, &[]),
    (Role::Key, &[]),
];
/// The first of these that exists is the start layer, unless another is named.
pub(super) const START_LAYERS: [&str; 4] = ["start", "player", "spawn", "spawns"];
const GOAL_LAYERS: [&str; 6] = ["goal", "goals", "exit", "exits", "treasure", "treasures"];
/// These symbols are solid, unless they have another role.
const WALL_SYMBOLS: [&str; 2] = ["#", "#000000"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LayerUse {
    pub checked: bool,
    pub role: Option<Role>,
    /// It has no role, but the rules are strict.
    pub is_assumed_solid: bool,
    /// It is solid only because its symbol usually is.
    pub is_wall_symbol: bool,
    /// Present for a start layer. The start is on the one with the least.
    pub start_rank: Option<usize>,
    pub is_goal: bool,
    /// It is a map's rectangle, which would be the floor if it held the start and the goals.
    pub is_too_small: bool,
    /// An agent may step between two of its cells that share a corner.
    pub has_diagonal_steps: bool,
}

impl LayerUse {
    /// What cells must be to serve in this role.
    pub(super) fn form(self) -> Option<CellShape> {
        match self.role? {
            Role::Solid | Role::Floor | Role::Open | Role::Door => Some(CellShape::Area),
            Role::Agent | Role::Start | Role::Goal | Role::Key => Some(CellShape::Centre),
        }
    }

    /// Its role, with a door taken as solid.
    fn role_when_shut(self) -> Option<Role> {
        self.role.map(|role| if role == Role::Door { Role::Solid } else { role })
    }

    pub fn makes_walls(self, store: &Store, shape: ShapeId) -> bool {
        self.checked && matches!(self.role_of(store, shape), Some(Role::Solid | Role::Floor))
    }

    /// Its role for one of the layer's shapes.
    pub fn role_of(self, store: &Store, shape: ShapeId) -> Option<Role> {
        if store.shapes[shape].kind == ShapeKind::CentreLine {
            None
        } else if self.is_assumed_solid && !store.is_point(shape) {
            Some(Role::Solid)
        } else {
            self.role_when_shut()
        }
    }
}

impl Rules {
    pub(crate) fn checks(&self, label: &Label) -> bool {
        self.only_layers.is_empty() || !label.is_given() || self.selects(label)
    }

    /// Whether the layer is one of those that checks are restricted to.
    pub(crate) fn selects(&self, label: &Label) -> bool {
        self.only_layers.iter().any(|name| name.selects(label))
    }

    /// The names that settings give a role to.
    pub(crate) fn names_with_roles(&self) -> impl Iterator<Item = &LayerName> {
        self.roles.iter().map(|(name, _)| name).chain(&self.starts).chain(&self.goals)
    }

    /// The radius that settings give a layer's points and lines. The nearest name counts.
    pub(crate) fn thickness_of(&self, label: &Label) -> Option<&Length> {
        let ranked =
            self.thicknesses.iter().filter_map(|(name, radius)| Some((name.remoteness_from(label)?, radius)));
        ranked
            .rev()
            .min_by_key(|&(remoteness, _)| remoteness)
            .map(|(_, radius)| radius)
            .filter(|_| label.is_given())
    }

    /// Whether a remark is about layers that are checked, and no setting has dealt with it.
    pub(crate) fn heeds(&self, remark: &Remark) -> bool {
        let is_settled = |layer| remark.risk == Some(Risk::Size) && self.thickness_of(layer).is_some();
        remark.layer.as_ref().is_none_or(|layer| self.checks(layer) && !is_settled(layer))
    }

    pub(crate) fn is_optional(&self, name: &str) -> bool {
        self.optional.iter().any(|optional| optional.is_same(name))
    }

    /// The optional layers that aren't among these.
    #[cfg(feature = "read")]
    pub(crate) fn lacking_layers(&self, labels: &[Label]) -> Vec<String> {
        let lacking = self.optional.iter().filter(|name| !labels.iter().any(|label| name.selects(label)));
        lacking.map(|name| name.text.clone()).collect()
    }

    /// Whether layers were named for a role, and a level may lack them all.
    pub(crate) fn may_lack(&self, role: Role) -> bool {
        let given = self.roles.iter().filter(|&&(_, own)| own == role).map(|(name, _)| name);
        let mut names = given.chain(self.goals.iter().filter(|_| role == Role::Goal)).peekable();
        names.peek().is_some() && names.all(|name| self.is_optional(&name.text))
    }

    /// Whether the user has said what blocks the way, in a layer that the level must have.
    pub(crate) fn names_solids(&self) -> bool {
        self.roles.iter().any(|(name, role)| *role == Role::Solid && !self.is_optional(&name.text))
    }

    /// Once solids are named, a Tiled map's other tiles are only art, whatever they are called.
    pub(crate) fn may_be_scenery(&self, label: &Label) -> bool {
        label.has_tiles && !self.is_strict && self.names_solids()
    }

    /// The role that a layer will have, as far as that can be told without the other layers. A
    /// door is solid.
    pub(crate) fn role_of(&self, label: &Label) -> Option<Role> {
        self.layer_use(label, &START_LAYERS).role_when_shut()
    }

    /// What a layer's cells must be, if it has a role.
    pub(crate) fn form_of(&self, label: &Label) -> Option<CellShape> {
        self.layer_use(label, &START_LAYERS).form()
    }

    /// The nearest names that mean anything decide.
    pub(super) fn layer_use(&self, label: &Label, usual_starts: &[&str]) -> LayerUse {
        let with_role = |role| LayerUse { role: Some(role), ..LayerUse::default() };
        let found = match label.origin {
            Origin::Bounds | Origin::BoundsForReach | Origin::Limit => Some(with_role(Role::Floor)),
            Origin::AssumedSolid | Origin::BeyondLimit => Some(with_role(Role::Solid)),
            Origin::StartAt => Some(LayerUse { start_rank: Some(0), ..with_role(Role::Start) }),
            Origin::GoalAt => Some(LayerUse { is_goal: true, ..with_role(Role::Goal) }),
            _ => label
                .tiers()
                .map(|names| self.meaning(label, names, usual_starts))
                .find(|found| found.role.is_some()),
        };
        LayerUse { checked: self.checks(label), ..found.unwrap_or_default() }
    }

    /// The roles that settings give to any of these names. A name outranks a range that holds it.
    pub(crate) fn given_roles<'a>(
        &'a self,
        label: &'a Label,
        names: &'a [String],
    ) -> impl Iterator<Item = Role> {
        let is_named = |given: &LayerName| names.iter().any(|own| label.is_same_name(own, &given.text));
        let is_singled_out = self.names_with_roles().any(is_named);
        let applies = move |given: &LayerName| {
            if is_singled_out { is_named(given) } else { names.iter().any(|own| given.spans(own)) }
        };
        self.roles.iter().filter(move |(given, _)| applies(given)).map(|&(_, role)| role)
    }

    fn meaning(&self, label: &Label, names: &[String], usual_starts: &[&str]) -> LayerUse {
        let is_named = |given: &LayerName| {
            names.iter().any(|own| label.is_same_name(own, &given.text) || given.spans(own))
        };
        let is_usual = |usual: &&str| names.iter().any(|own| bare(own).eq_ignore_ascii_case(usual));
        let start_rank = match self.starts[..] {
            [] if self.start_at.is_none() => {
                usual_starts.iter().position(is_usual).filter(|_| self.is_on(Rule::Unreachable))
            }
            // A start that is given as a point comes first.
            _ => self.starts.iter().position(is_named).map(|position| position + 1),
        };
        let is_goal = match self.goals[..] {
            [] if self.goals_at.is_empty() => {
                self.is_on(Rule::Unreachable) && GOAL_LAYERS.iter().any(is_usual)
            }
            _ => self.goals.iter().any(is_named),
        };
        let is_symbol = matches!(label.origin, Origin::Symbol(_));

        let is_given = |role: &Role| self.given_roles(label, names).any(|given| given == *role);
        // A tile layer named "Path" is more often scenery than a patrol.
        let is_implied = |(role, usual): &&(Role, &[&str])| {
            usual.iter().any(is_usual) && !(*role == Role::Agent && label.is_tile_layer)
        };
        let implied = USUAL_ROLES
            .iter()
            .find(is_implied)
            .filter(|_| !self.may_be_scenery(label))
            .map(|&(role, _)| role);
        let role = USUAL_ROLES.iter().map(|&(role, _)| role).find(is_given).or(implied);
        // Blocking nothing is no reason not to be a place.
        let place = start_rank.map(|_| Role::Start).or(is_goal.then_some(Role::Goal));
        let role = if role == Some(Role::Open) { place.or(role) } else { role.or(place) };
        let is_wall_symbol = role.is_none() && is_symbol && WALL_SYMBOLS.contains(&&*label.name);
        let role = role.or(is_wall_symbol.then_some(Role::Solid));
        let role = role.or((is_symbol && is_usual(&"open")).then_some(Role::Open));
        LayerUse { checked: true, role, start_rank, is_goal, is_wall_symbol, ..LayerUse::default() }
    }
}
