//! Gathers doubts, and checks a level again as it might have been meant.

use alloc::borrow::Cow;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::Error;
use crate::handle::Handle;
use crate::level::model::label::{Label, Origin};
use crate::level::model::rounding::SINGLE_ROUNDING;
use crate::level::model::store::{ShapeId, Store};
use crate::level::rules::{Signs, run_rules};
use crate::level::settings::layer_roles::LayerUse;
use crate::level::settings::procedure::{Detail, Procedure};
use crate::level::shaping::shaped;
use crate::level::{Doubt, DoubtKind, Report, Role, Rule, Rules};
use crate::text::Spelling;

/// The search for doubts about a level in which no rule found an error.
pub(super) struct Inquiry<'a> {
    pub store: &'a Store,
    pub rules: &'a Rules,
    pub report: &'a Report,
    pub signs: &'a Signs,
    pub spelling: Spelling,
    /// A way that is narrower than this may be a crack of rounding.
    pub crack_width: f64,
    pub doubts: Vec<Doubt>,
    procedure: Procedure<'a>,
}

/// A stricter way to read a level, and the doubt that it is if the level then fails.
pub(super) struct Reading {
    pub kind: DoubtKind,
    pub message: String,
    pub change: Change,
}

pub(super) enum Change {
    /// The layers with these names are solid.
    Unnamed(Vec<String>),
    /// Each of these runs of corners is a wall, and solid inside if it is a polygon.
    Walls { runs: Vec<Vec<[f64; 2]>>, are_polygons: bool },
    /// The agent must stay in this polygon on its way to the goals.
    Limit(Vec<[f64; 2]>),
}

impl<'a> Inquiry<'a> {
    pub fn new(
        store: &'a Store,
        rules: &'a Rules,
        procedure: &Procedure<'a>,
        report: &'a Report,
        signs: &'a Signs,
    ) -> Self {
        let markers = rules.start_at.iter().chain(&rules.goals_at).flatten();
        let largest = store.largest_coordinate(&|layer| report.layer_uses[layer.index()].checked);
        Self {
            store,
            rules,
            report,
            signs,
            spelling: procedure.spelling,
            crack_width: SINGLE_ROUNDING * markers.fold(largest, |largest, x| x.abs().max(largest)),
            doubts: Vec::new(),
            procedure: Procedure { detail: Detail::Verdict, ..*procedure },
        }
    }

    pub fn doubt(&mut self, kind: DoubtKind, message: String) {
        self.doubts.push(Doubt { kind, message, is_allowed: self.rules.allowed.contains(&kind) });
    }

    /// The end of a message, where no other setting would settle it.
    pub fn or_allow(&self, kind: DoubtKind) -> String {
        format!("or pass {}", self.spelling.with_text("allow", &kind.to_string()))
    }

    pub fn layer_use(&self, shape: ShapeId) -> LayerUse {
        self.report.layer_uses[self.store.shapes[shape].layer.index()]
    }

    /// The shapes with a role, where a door counts as solid.
    pub fn shapes_of(&self, role: Role) -> impl Iterator<Item = ShapeId> {
        self.store.shapes.handles().filter(move |&shape| {
            self.layer_use(shape).checked && self.layer_use(shape).role_of(self.store, shape) == Some(role)
        })
    }

    pub fn has_run(&self, rule: Rule) -> bool {
        self.report.counts().any(|(own, _)| own == rule)
    }

    pub fn is_crack(&self, signs: &Signs) -> bool {
        signs.narrowest.as_ref().is_some_and(|(radius, _)| 2.0 * radius < self.crack_width)
    }

    /// The rules, with only those switched on that ran and are `wanted`.
    pub fn rules_for(&self, wanted: &[Rule]) -> Rules {
        let switched_on = wanted.iter().copied().filter(|&rule| self.has_run(rule)).collect();
        Rules { switched_on, survival: None, max_findings: Some(0), ..self.rules.clone() }
    }

    /// Whether the rules find no error, and what else they show.
    pub fn rerun(&self, store: &Store, rules: &Rules) -> Result<(bool, Signs), Error> {
        run_rules(store, rules, &self.procedure).map(|(report, signs)| (report.passed(), signs))
    }

    /// Doubts each reading under which the level fails, and gives the layers that were assumed open.
    pub fn try_readings(&mut self, mut readings: Vec<Reading>) -> Vec<String> {
        // One way may lead through a layer and another round the outside, so they are tried together.
        if readings.is_empty() || self.survives(&readings) {
            return Vec::new();
        }
        if readings.len() > 1 {
            let (harmless, fatal): (Vec<_>, Vec<_>) =
                readings.into_iter().partition(|reading| self.survives(core::slice::from_ref(reading)));
            readings = if fatal.is_empty() { harmless } else { fatal };
        }
        let mut assumed_open = Vec::new();
        for Reading { kind, message, change } in readings {
            self.doubt(kind, message);
            if let Change::Unnamed(names) = change {
                assumed_open = names;
            }
        }
        assumed_open
    }

    /// A reading that is refused, as for being past a limit, proves nothing.
    fn survives(&self, readings: &[Reading]) -> bool {
        self.check_as(readings).unwrap_or(false)
    }

    fn check_as(&self, readings: &[Reading]) -> Result<bool, Error> {
        let mut rules = self.rules_for(&[Rule::Clearance, Rule::Unreachable, Rule::Pocket]);
        rules.distrusts_unnamed = readings.iter().any(|reading| matches!(reading.change, Change::Unnamed(_)));
        let mut store = match &self.store.provenance.with_skipped_tiles {
            Some(whole) if rules.distrusts_unnamed && self.store.dimensions == 2 => {
                shaped((**whole).as_ref().map_err(Clone::clone)?, &rules)?.0
            }
            _ => Cow::Borrowed(self.store),
        };
        let holds = |store: &Store, rules: &Rules| {
            let (passed, signs) = self.rerun(store, rules)?;
            Ok(passed && (self.is_crack(self.signs) || !self.is_crack(&signs)))
        };
        let mut limit = None;
        for reading in readings {
            match &reading.change {
                Change::Unnamed(_) => {}
                Change::Walls { runs, are_polygons } => {
                    let label = Label::new("assumed", Origin::AssumedSolid);
                    for run in runs {
                        store.to_mut().add_planar(&label, &"wall", *are_polygons, [run.clone()])?;
                    }
                }
                Change::Limit(polygon) => limit = Some(polygon.clone()),
            }
        }
        let Some(limit) = limit else { return holds(&store, &rules) };
        // A limit would put agents off the floor, and cut pockets off the outside.
        if readings.len() > 1 && rules.switched_on.len() > 1 && !holds(&store, &rules)? {
            return Ok(false);
        }
        store.to_mut().add_planar(&Label::new("hull", Origin::Limit), &"hull", true, [limit])?;
        holds(&store, &Rules { switched_on: [Rule::Unreachable].into(), ..rules })
    }
}
