//! Which rules to run, and on which layers.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::store::LayerId;
use super::{Length, Role, Rule};
use crate::handle::PerHandle;
use crate::{Error, Grid};

/// How an engine stores coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Storage {
    /// As the nearest `f32`.
    F32,
    /// As integers on a grid.
    Grid(Grid),
}

/// The settings for [`Level::check`](super::Level::check). By default no rule is on.
///
/// A distance equal to a threshold passes. Layer names match in any letter case.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    roles: Vec<(String, Role)>,
    only_layers: Vec<String>,
    pub(super) grid: Option<Grid>,
    pub(super) radius: Option<Length>,
    pub(super) near_miss: Option<Length>,
    pub(super) min_gap: Option<Length>,
    pub(super) crossings: bool,
    pub(super) survival: Option<Survival>,
    pub(super) max_findings: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Survival {
    pub storage: Storage,
    pub offset: [f64; 3],
}

pub(super) type Treatments = PerHandle<LayerId, Treatment>;

/// What the settings make of one layer.
#[derive(Clone, Copy)]
pub(super) struct Treatment {
    pub checked: bool,
    pub role: Option<Role>,
}

impl Rules {
    /// Gives a layer a role, in place of any that its name implies.
    #[must_use]
    pub fn with_role(mut self, layer: &str, role: Role) -> Self {
        self.roles.push((layer.to_lowercase(), role));
        self
    }

    /// Restricts everything to this layer and any others named in the same way.
    #[must_use]
    pub fn with_layer(mut self, layer: &str) -> Self {
        self.only_layers.push(layer.to_lowercase());
        self
    }

    /// Maps coordinates to integers first. Results stay in world units.
    #[must_use]
    pub fn with_grid(self, grid: Grid) -> Self {
        Self { grid: Some(grid), ..self }
    }

    /// Switches on [`Rule::Clearance`].
    #[must_use]
    pub fn with_radius(self, radius: Length) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// Switches on [`Rule::NearMiss`] and [`Rule::ShortEdge`].
    #[must_use]
    pub fn with_near_miss(self, threshold: Length) -> Self {
        Self { near_miss: Some(threshold), ..self }
    }

    /// Switches on [`Rule::Gap`].
    #[must_use]
    pub fn with_min_gap(self, width: Length) -> Self {
        Self { min_gap: Some(width), ..self }
    }

    /// Switches on [`Rule::Crossing`].
    #[must_use]
    pub fn with_crossings(self) -> Self {
        Self { crossings: true, ..self }
    }

    /// Switches on [`Rule::Survival`]. A 2D level ignores the offset's z.
    #[must_use]
    pub fn with_survival(self, storage: Storage, offset: [f64; 3]) -> Self {
        Self { survival: Some(Survival { storage, offset }), ..self }
    }

    /// Lists only the worst findings. The counts stay true.
    #[must_use]
    pub fn with_max_findings(self, count: usize) -> Self {
        Self { max_findings: Some(count), ..self }
    }

    pub(super) fn switched_on(&self) -> impl Iterator<Item = Rule> {
        let all =
            [Rule::Clearance, Rule::NearMiss, Rule::ShortEdge, Rule::Gap, Rule::Crossing, Rule::Survival];
        all.into_iter().filter(|&rule| match rule {
            Rule::Crossing => self.crossings,
            Rule::Survival => self.survival.is_some(),
            _ => self.threshold(rule).is_some(),
        })
    }

    pub(super) fn threshold(&self, rule: Rule) -> Option<&Length> {
        match rule {
            Rule::Clearance => self.radius.as_ref(),
            Rule::NearMiss | Rule::ShortEdge => self.near_miss.as_ref(),
            Rule::Gap => self.min_gap.as_ref(),
            Rule::Crossing | Rule::Survival => None,
        }
    }

    /// Whether a layer, named in lower case, is checked.
    pub(super) fn checks(&self, layer: &str) -> bool {
        self.only_layers.is_empty() || self.only_layers.iter().any(|name| name == layer)
    }

    /// Decides each layer's treatment, and refuses names that match no layer.
    pub(super) fn treatments(&self, layers: &[String]) -> Result<Treatments, Error> {
        let lowered: Vec<String> = layers.iter().map(|name| name.to_lowercase()).collect();
        let mut named = self.roles.iter().map(|(name, _)| name).chain(&self.only_layers);
        if let Some(unknown) = named.find(|name| !lowered.contains(name)) {
            return Err(Error::invalid(format!(
                "no layer named {unknown:?} has geometry; {}",
                list_layers(layers)
            )));
        }
        let treat = |name: &String| {
            let mut given = self.roles.iter().filter(|(layer, _)| layer == name).map(|&(_, role)| role);
            let role = given.next().or(match name.as_str() {
                "solid" | "wall" | "walls" | "obstacle" | "obstacles" => Some(Role::Solid),
                "floor" => Some(Role::Floor),
                "agent" | "agents" | "spawn" | "spawns" | "path" | "paths" => Some(Role::Agent),
                _ => None,
            });
            if given.any(|other| Some(other) != role) {
                return Err(Error::invalid(format!("layer {name:?} was given two roles")));
            }
            Ok(Treatment { checked: self.checks(name), role })
        };
        lowered.iter().map(treat).collect()
    }
}

pub(super) fn list_layers(layers: &[String]) -> String {
    const SHOWN: usize = 50;
    let names: Vec<String> = layers.iter().take(SHOWN).map(|name| format!("{name:?}")).collect();
    let more =
        if layers.len() > SHOWN { format!(" and {} more", layers.len() - SHOWN) } else { String::new() };
    format!("the layers are {}{more}", names.join(", "))
}
