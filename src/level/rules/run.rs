//! Runs the rules on one scene.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::violation::{Emit, Watch};
use super::{clearance, crossing, gap, near_miss, reach, short_edge};
use crate::level::geometry::network::Network;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::threshold::Limit;
use crate::level::geometry::walls_2d::Ground;
use crate::level::geometry::walls_3d::frame;
use crate::level::model::label::list_layers;
use crate::level::settings::rules::NO_WALLS;
use crate::level::{Reach, Role, Rule, Rules};
use crate::{Error, Scalar};

/// What running the rules shows, apart from hits.
#[derive(Default)]
pub(super) struct Remarks {
    pub contacts: Option<usize>,
    pub reach: Option<Reach>,
    pub warnings: Vec<String>,
    /// The first rule that had nothing to check.
    pub vacuous: Option<Error>,
}

/// The rules that are switched on. With reach, the radius needn't be for `clearance`.
pub(super) fn wanted<T: Scalar, const D: usize>(scene: &Scene<T, D>, rules: &Rules) -> Vec<Rule> {
    let is_idle =
        |rule: Rule| rule == Rule::Clearance && rules.reach && scene.shapes_of(Role::Agent).next().is_none();
    rules.switched_on().filter(|&rule| !is_idle(rule)).collect()
}

/// Runs every rule that is wanted, except survival.
pub(super) fn run<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    network: &Network<T, D>,
    rules: &Rules,
    watch: Watch,
    emit: Emit,
) -> Result<Remarks, Error> {
    let mut run = Run { scene, rules, wanted: wanted(scene, rules), remarks: Remarks::default() };
    if [Rule::Clearance, Rule::Gap, Rule::Unreachable].iter().any(|&rule| run.is_on(rule)) {
        run.on_walls(watch, emit)?;
    }
    if let Some(threshold) = run.limit(Rule::NearMiss)
        && run.has(Rule::NearMiss, network.vertices(scene).nth(1).is_some(), "there is only one vertex")
    {
        run.remarks.contacts = Some(near_miss::run(scene, network, &threshold, emit));
        short_edge::run(scene, network, &threshold, emit);
    }
    if run.is_on(Rule::Crossing)
        && run.has(Rule::Crossing, network.edges().next().is_some(), "there are no edges")
    {
        crossing::run(scene, network, emit);
    }
    Ok(run.remarks)
}

struct Run<'a, T, const D: usize> {
    scene: &'a Scene<'a, T, D>,
    rules: &'a Rules,
    wanted: Vec<Rule>,
    remarks: Remarks,
}

impl<T: Scalar, const D: usize> Run<'_, T, D> {
    fn is_on(&self, rule: Rule) -> bool {
        rule.runs_in(D) && self.wanted.contains(&rule)
    }

    fn limit(&self, rule: Rule) -> Option<Limit> {
        self.rules
            .threshold(rule)
            .filter(|_| self.is_on(rule))
            .map(|length| Limit::new(length, self.scene.grid))
    }

    /// Notes a rule that lacks something to check.
    fn has(&mut self, rule: Rule, something: bool, lack: &str) -> bool {
        if !something && self.remarks.vacuous.is_none() {
            let layers = list_layers(self.scene.store.layers.values());
            self.remarks.vacuous =
                Some(Error::empty(format!("the {rule} rule has nothing to check: {lack}; {layers}")));
        }
        something
    }

    fn on_walls(&mut self, watch: Watch, emit: Emit) -> Result<(), Error> {
        let scene = self.scene;
        let lines = scene.shapes_of(Role::Floor).filter(|&shape| !scene.is_polygon(shape)).count();
        if lines > 0 {
            self.remarks.warnings.push(format!(
                "lines and points on floor layers enclose no floor, and count as walls: {lines}"
            ));
        }
        let has_agents = scene.shapes_of(Role::Agent).next().is_some();
        let radius = self
            .limit(Rule::Clearance)
            .filter(|_| self.has(Rule::Clearance, has_agents, "there is no agent layer"));

        if const { D == 3 } && scene.flat_axis.is_none() {
            let walls = frame(scene);
            if let Some(radius) =
                radius.filter(|_| self.has(Rule::Clearance, walls.pieces.len() > 0, NO_WALLS))
            {
                clearance::run_in_space(scene, &walls, &radius, emit);
                self.remarks.warnings.push(
                    "clearance measured only distances: testing for inside a solid or off the floor needs a plane".into(),
                );
            }
        } else {
            let ground = Ground::of(scene, radius.is_some())?;
            // Solids may bury every wall. That leaves no gap, and no room for any agent.
            let has_walls = scene.wall_shapes().next().is_some();
            if let Some(radius) = radius.filter(|_| self.has(Rule::Clearance, has_walls, NO_WALLS)) {
                clearance::run(scene, &ground, &radius, emit);
            }
            if const { D == 3 } {
                return Ok(());
            }
            if let Some(width) = self.limit(Rule::Gap).filter(|_| self.has(Rule::Gap, has_walls, NO_WALLS)) {
                gap::run(scene, &ground, &width, watch, emit);
            }
            if self.is_on(Rule::Unreachable) {
                self.reach(&ground, emit);
            }
        }
        Ok(())
    }

    fn reach(&mut self, ground: &Ground, emit: Emit) {
        const NO_START: &str =
            "there is no start, which comes from a layer named start, player, spawn or spawns";
        const NO_GOAL: &str =
            "there is no goal, which comes from the start's layer or one named goal, exit or treasure";
        let shapes = reach::start_and_goals(self.scene);
        if self.has(Rule::Unreachable, !shapes.is_empty(), NO_START)
            && self.has(Rule::Unreachable, shapes.len() > 1, NO_GOAL)
            && self.has(Rule::Unreachable, ground.walls.all.len() > 0, NO_WALLS)
        {
            let radius = self.rules.threshold(Rule::Unreachable);
            self.remarks.reach = Some(reach::run(self.scene, ground, &shapes, radius, emit));
        }
    }
}
