//! Runs the rules on one scene.

use alloc::string::String;
use alloc::vec::Vec;

use super::edges::Edges;
use super::reach::{Doors, History};
use super::violation::{Emit, KeyFilter};
use super::{clearance, gap, pocket, reach};
use crate::Error;
use crate::level::geometry::edge_graph::EdgeGraph;
use crate::level::geometry::points::with_points;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::threshold::Threshold;
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::geometry::walls_3d::walls_3d;
use crate::level::model::label::with_layers;
use crate::level::model::remark::{Remark, Risk};
use crate::level::model::store::LayerId;
use crate::level::settings::procedure::Detail;
use crate::level::{Door, Role, Rule, Rules};
use crate::plane::OutlineId;
use crate::words::listed;

pub(crate) const NO_WALLS: &str = "there are no walls, which come from solid and floor layers";
const NO_START: &str = "there is no start, which comes from a layer named start, player, spawn or spawns";
const NO_GOAL: &str =
    "there is no goal, which comes from the start's layer or one named goal, exit or treasure";

/// What running the rules shows, apart from violations.
#[derive(Default)]
pub(super) struct RunSummary {
    pub contacts: Option<usize>,
    pub reach: Option<reach::Outcome>,
    pub doors: Vec<Door>,
    pub open_doors: Vec<LayerId>,
    history: History,
    pub regions: Option<usize>,
    pub pockets: Vec<Vec<Vec<[f64; 2]>>>,
    pub signs: Signs,
    /// The first rule that had nothing to check.
    pub vacuous: Option<Error>,
    /// Whether a rule needed walls and there are some, as there are wherever open space ends.
    pub has_walls: bool,
}

/// What a pass may rest on, as far as running the rules shows that.
#[derive(Default)]
pub(crate) struct Signs {
    pub remarks: Vec<Remark>,
    /// Whether clearance ran in 3D, where nothing has an inside.
    pub measured_edges_alone: bool,
    /// Whether diagonal steps could change anything.
    pub may_have_steps: bool,
    /// Whether the start's region reaches to infinity.
    pub is_start_unbounded: bool,
    /// If the agent has no radius: the least widest radius of the goals that it reaches, and that way in words.
    pub narrowest: Option<(f64, String)>,
}

/// The rules that are switched on. With reach or pockets, the radius needn't be for `clearance`.
pub(super) fn wanted(scene: &Scene, rules: &Rules) -> Vec<Rule> {
    let is_idle = |rule: Rule| {
        rule == Rule::Clearance && rules.seeks_ways() && scene.shapes_of(Role::Agent).next().is_none()
    };
    Rule::VARIANTS.into_iter().filter(|&rule| rules.is_on(rule) && !is_idle(rule)).collect()
}

fn runnable(scene: &Scene, rules: &Rules) -> Vec<Rule> {
    wanted(scene, rules).into_iter().filter(|rule| rule.runs_in(scene.dimensions())).collect()
}

/// The walls, if a rule needs them and the scene lies in a plane, and what building them shows.
pub(super) fn build_walls(scene: &Scene, rules: &Rules) -> Result<(Option<Walls2d>, RunSummary), Error> {
    let wanted = runnable(scene, rules);
    let mut summary = RunSummary::default();
    let mut walls_2d = None;
    if wanted.iter().any(|rule| rule.needs_walls()) {
        let lines = scene.shapes_of(Role::Floor).filter(|&shape| !scene.is_polygon(shape)).count();
        let warning =
            format!("lines and points on floor layers enclose no floor, and count as walls: {lines}");
        summary.signs.remarks.extend((lines > 0).then(|| Remark::warning(warning)));
        if scene.dimensions() == 2 || scene.flat_axis.is_some() {
            let agents = scene.shapes_of(Role::Agent).filter(|_| wanted.contains(&Rule::Clearance));
            let start = reach::start(scene);
            let stops = if rules.locks.is_empty() { Vec::new() } else { reach::start_and_goals(scene) };
            let located: Vec<_> = agents.chain(start).collect();
            let (doors, found) = Doors::unlock(scene, rules, &located, stops.get(1..).unwrap_or_default())?;
            let found = walls_2d.insert(found);
            let risk = Risk::Wall("give each as a line or polygon");
            summary.signs.remarks.extend(doors.warning().map(|text| Remark::warning(text).risking(risk)));
            summary.doors = doors.explained()?;
            (summary.open_doors, summary.history) = (doors.open, doors.history);
            summary.signs.may_have_steps = scene.store.has_joined_cells() && found.walls.may_have_steps();
            summary.has_walls = found.walls.all.len() > 0;
            summary.signs.remarks.extend(ambiguous_polygons(scene, found));
        }
    }
    Ok((walls_2d, summary))
}

fn ambiguous_polygons(scene: &Scene, walls_2d: &Walls2d) -> Option<Remark> {
    const PLACES: &str = "where a ring winds twice, or a hole lies in another or outside its polygon";
    let names = |rings: &[OutlineId]| {
        let name =
            |shape| format!("feature {} of layer {:?}", scene.store.id(shape), scene.store.layer_name(shape));
        (!rings.is_empty()).then(|| listed(rings.iter().map(|&ring| name(walls_2d.shape(ring))), 5))
    };
    if let Some(names) = names(&walls_2d.walls.ambiguous) {
        let text =
            format!("an agent or the start is in the open only by the even-odd rule, {PLACES}: {names}");
        return Some(Remark::warning(text).risking(Risk::Wall("mend those rings")));
    }
    let names = names(&walls_2d.walls.hollow_solids)?;
    Some(Remark::warning(format!("a solid has walls round open space, {PLACES}: {names}")))
}

pub(super) struct RuleRunner<'a> {
    pub scene: &'a Scene<'a>,
    pub edges: &'a dyn Edges,
    pub rules: &'a Rules,
    /// From [`build_walls`].
    pub walls_2d: Option<&'a Walls2d>,
    pub watch: KeyFilter<'a>,
    pub detail: Detail,
}

/// What a rule would need, to have something to check.
type Lack = &'static str;

fn require(is_there: bool, lack: Lack) -> Result<(), Lack> {
    if is_there { Ok(()) } else { Err(lack) }
}

impl RuleRunner<'_> {
    /// Runs every rule that is wanted, except survival.
    pub fn run(&self, summary: &mut RunSummary, emit: Emit) {
        for rule in runnable(self.scene, self.rules) {
            if let Err(lack) = self.rule(rule, summary, emit) {
                let lack = format!("the {rule} rule has nothing to check: {lack}");
                let (reason, hint) = with_layers(&lack, self.scene.store.layers.values());
                summary.vacuous.get_or_insert(Error::Empty { reason, hint });
            }
        }
    }

    fn rule(&self, rule: Rule, summary: &mut RunSummary, emit: Emit) -> Result<(), Lack> {
        let Self { scene, edges, .. } = *self;
        let length = self.rules.threshold(rule);
        let limit = || Threshold::new(length.expect("the rule was switched on with a threshold"), scene.grid);
        match rule {
            Rule::Clearance => {
                let has_agents = scene.shapes_of(Role::Agent).next().is_some();
                require(has_agents || self.rules.may_lack(Role::Agent), "there is no agent layer")?;
                if scene.dimensions() == 3 && self.walls_2d.is_none() {
                    let walls = walls_3d(scene);
                    require(!walls.is_empty(), NO_WALLS)?;
                    with_points!(scene, 3, points => {
                        clearance::run_in_space(scene, &EdgeGraph::new(scene, points, walls), &limit(), emit)
                    });
                    summary.signs.measured_edges_alone = true;
                    summary.signs.remarks.push(Remark::warning(
                        "clearance measured only distances: testing for inside a solid or off the floor needs a plane",
                    ));
                } else {
                    clearance::run(scene, self.walls_2d()?, &limit(), emit);
                }
            }
            Rule::NearMiss => {
                require(edges.vertex_count(scene) > 1, "there is only one vertex")?;
                summary.contacts = Some(edges.near_misses(scene, &limit(), emit));
            }
            Rule::ShortEdge => edges.short_edges(&limit(), emit),
            Rule::Gap => gap::run(scene, self.walls_2d()?, &limit(), self.watch, emit),
            Rule::Crossing => {
                require(edges.edge_count() > 0, "there are no edges")?;
                edges.crossings(emit);
            }
            Rule::Unreachable => {
                let shapes = reach::start_and_goals(scene);
                require(!shapes.is_empty(), NO_START)?;
                require(shapes.len() > 1 || self.rules.may_lack(Role::Goal), NO_GOAL)?;
                let walls_2d = self.walls_2d()?;
                require(walls_2d.walls.all.len() > 0, NO_WALLS)?;
                let mut outcome =
                    reach::run(scene, walls_2d, &shapes, &summary.history, self.rules, self.detail, emit);
                summary.signs.is_start_unbounded = outcome.is_start_unbounded;
                summary.signs.narrowest = outcome.narrowest.take();
                summary.reach = Some(outcome);
            }
            Rule::Pocket => {
                let walls_2d = self.walls_2d()?;
                require(walls_2d.walls.all.len() > 0, NO_WALLS)?;
                summary.regions = Some(walls_2d.walls.region_count);
                let pockets = pocket::run(scene, walls_2d, self.rules, emit);
                // The other rules for an agent say themselves that it doesn't fit.
                let is_said = runnable(scene, self.rules)
                    .iter()
                    .any(|rule| matches!(rule, Rule::Clearance | Rule::Unreachable));
                require(
                    pockets.has_room || is_said,
                    "an agent of the radius fits nowhere in the main region",
                )?;
                summary.pockets = pockets.outlines;
            }
            // It compares two runs of the other rules.
            Rule::Survival => {}
        }
        Ok(())
    }

    /// Solids may bury every wall. That leaves no gap, and no room for any agent.
    fn walls_2d(&self) -> Result<&Walls2d, Lack> {
        self.walls_2d.filter(|_| self.scene.wall_shapes().next().is_some()).ok_or(NO_WALLS)
    }
}
