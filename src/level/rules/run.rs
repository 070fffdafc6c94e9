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
use crate::level::model::label::with_layers;
use crate::level::{Reach, Role, Rule, Rules};
use crate::{Error, Scalar};

pub(super) const NO_WALLS: &str = "there are no walls, which come from solid and floor layers";
const NO_START: &str = "there is no start, which comes from a layer named start, player, spawn or spawns";
const NO_GOAL: &str =
    "there is no goal, which comes from the start's layer or one named goal, exit or treasure";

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
    let is_idle = |rule: Rule| {
        rule == Rule::Clearance
            && rules.is_on(Rule::Unreachable)
            && scene.shapes_of(Role::Agent).next().is_none()
    };
    rules.switched_on.iter().copied().filter(|&rule| !is_idle(rule)).collect()
}

/// Runs every rule that is wanted, except survival.
pub(super) fn run<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    network: &Network<T, D>,
    rules: &Rules,
    watch: Watch,
    emit: Emit,
) -> Result<Remarks, Error> {
    let mut wanted = wanted(scene, rules);
    wanted.retain(|rule| rule.runs_in(D));
    let mut remarks = Remarks::default();
    let mut ground = None;
    if wanted.iter().any(|rule| rule.needs_walls()) {
        let lines = scene.shapes_of(Role::Floor).filter(|&shape| !scene.is_polygon(shape)).count();
        let warning =
            format!("lines and points on floor layers enclose no floor, and count as walls: {lines}");
        remarks.warnings.extend((lines > 0).then_some(warning));
        if D == 2 || scene.flat_axis.is_some() {
            ground = Some(Ground::of(scene, wanted.contains(&Rule::Clearance))?);
        }
    }
    let run = Run { scene, network, rules, ground, watch };
    for rule in wanted {
        if let Err(lack) = run.rule(rule, &mut remarks, emit) {
            let lack = format!("the {rule} rule has nothing to check: {lack}");
            let (reason, hint) = with_layers(&lack, scene.store.layers.values());
            remarks.vacuous.get_or_insert(Error::Empty { reason, hint });
        }
    }
    Ok(remarks)
}

struct Run<'a, T, const D: usize> {
    scene: &'a Scene<'a, T, D>,
    network: &'a Network<T, D>,
    rules: &'a Rules,
    /// Present if a rule needs walls and the scene lies in a plane.
    ground: Option<Ground>,
    watch: Watch<'a>,
}

/// What a rule would need, to have something to check.
type Lack = &'static str;

fn require(is_there: bool, lack: Lack) -> Result<(), Lack> {
    if is_there { Ok(()) } else { Err(lack) }
}

impl<T: Scalar, const D: usize> Run<'_, T, D> {
    fn rule(&self, rule: Rule, remarks: &mut Remarks, emit: Emit) -> Result<(), Lack> {
        let Self { scene, network, .. } = *self;
        let length = self.rules.threshold(rule);
        let limit = || Limit::new(length.expect("the rule was switched on with a threshold"), scene.grid);
        match rule {
            Rule::Clearance => {
                require(scene.shapes_of(Role::Agent).next().is_some(), "there is no agent layer")?;
                if const { D == 3 } && self.ground.is_none() {
                    let walls = frame(scene);
                    require(walls.pieces.len() > 0, NO_WALLS)?;
                    clearance::run_in_space(scene, &walls, &limit(), emit);
                    remarks.warnings.push(
                        "clearance measured only distances: testing for inside a solid or off the floor needs a plane".into(),
                    );
                } else {
                    clearance::run(scene, self.ground()?, &limit(), emit);
                }
            }
            Rule::NearMiss => {
                require(network.vertices(scene).nth(1).is_some(), "there is only one vertex")?;
                remarks.contacts = Some(near_miss::run(scene, network, &limit(), emit));
            }
            Rule::ShortEdge => short_edge::run(scene, network, &limit(), emit),
            Rule::Gap if const { D == 2 } => gap::run(scene, self.ground()?, &limit(), self.watch, emit),
            Rule::Crossing => {
                require(network.edges().next().is_some(), "there are no edges")?;
                crossing::run(scene, network, emit);
            }
            Rule::Unreachable if const { D == 2 } => {
                let shapes = reach::start_and_goals(scene);
                require(!shapes.is_empty(), NO_START)?;
                require(shapes.len() > 1, NO_GOAL)?;
                let ground = self.ground()?;
                require(ground.walls.all.len() > 0, NO_WALLS)?;
                remarks.reach = Some(reach::run(scene, ground, &shapes, length, emit));
            }
            // Neither is wanted in 3D, and saying so keeps their code out of the build.
            Rule::Gap | Rule::Unreachable => {}
            // It compares two runs of the other rules.
            Rule::Survival => {}
        }
        Ok(())
    }

    /// Solids may bury every wall. That leaves no gap, and no room for any agent.
    fn ground(&self) -> Result<&Ground, Lack> {
        self.ground.as_ref().filter(|_| self.scene.wall_shapes().next().is_some()).ok_or(NO_WALLS)
    }
}
