//! Which rules to run, and on which layers.

use alloc::vec::Vec;

use super::layer_name::LayerName;
use super::lock::Lock;
use crate::Grid;
use crate::level::{DoubtKind, Length, Role, Rule};

/// How an engine stores coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Storage {
    /// As the nearest `f32`.
    F32,
    /// As integers on a grid.
    Grid(Grid),
}

/// The settings for [`Level::check`](crate::level::Level::check). By default no rule is on.
///
/// A distance equal to a threshold passes. Layer names match in any letter case, but the symbols
/// of a grid only in their own. A group's name stands for the layers in it, and `LO..HI` for every
/// layer that is named by a number from LO to HI.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub(crate) switched_on: Vec<Rule>,
    pub(crate) roles: Vec<(LayerName, Role)>,
    pub(crate) only_layers: Vec<LayerName>,
    pub(crate) optional: Vec<LayerName>,
    pub(crate) is_strict: bool,
    /// Whether layers without a role are solid, as for strict rules, but not the scenery of a Tiled map.
    pub(crate) distrusts_unnamed: bool,
    pub(crate) allowed: Vec<DoubtKind>,
    pub(crate) bounds: Option<[f64; 4]>,
    pub(crate) thicknesses: Vec<(LayerName, Length)>,
    pub(crate) heights: Option<[f64; 2]>,
    pub(crate) grid: Option<Grid>,
    pub(crate) radius: Option<Length>,
    pub(crate) near_miss: Option<Length>,
    pub(crate) min_gap: Option<Length>,
    pub(crate) min_area: Option<Length>,
    pub(crate) weld: Option<Length>,
    pub(crate) starts: Vec<LayerName>,
    pub(crate) goals: Vec<LayerName>,
    pub(crate) start_at: Option<[f64; 2]>,
    pub(crate) goals_at: Vec<[f64; 2]>,
    pub(crate) locks: Vec<Lock>,
    pub(crate) within: Option<Length>,
    pub(crate) wants_routes: bool,
    pub(crate) is_diagonal: bool,
    pub(crate) survival: Option<Survival>,
    pub(crate) max_findings: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Survival {
    pub storage: Storage,
    pub offset: [f64; 3],
}

impl Rules {
    /// Gives a layer a role, in place of any that its name implies. [`Role::Start`] and
    /// [`Role::Goal`] are as [`with_start`](Self::with_start) and [`with_goal`](Self::with_goal).
    /// A [`Role::Door`] stays shut unless [`with_door`](Self::with_door) gives it a key.
    #[must_use]
    pub fn with_role(mut self, layer: &str, role: Role) -> Self {
        match role {
            Role::Start => return self.with_start(layer),
            Role::Goal => return self.with_goal(layer),
            _ => {}
        }
        self.roles.push((LayerName::new(layer), role));
        self
    }

    /// Makes solid the lines, polygons and cells of layers that have no role.
    ///
    /// ```
    /// use segdist::level::{Level, Role, Rules};
    ///
    /// let passes = |rules: Rules| {
    ///     let rules = rules.with_start("S").with_goal("E");
    ///     Level::from_tiles(&[b"S.~E".map(char::from)], 1.0, &rules)?.check(&rules).map(|report| report.passed())
    /// };
    /// assert!(!passes(Rules::default().with_strict())?);
    /// assert!(passes(Rules::default().with_strict().with_role("~", Role::Open))?);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    #[must_use]
    pub fn with_strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    /// Lets a level pass in spite of [doubts](crate::level::Report::doubts) of this kind. It is better to
    /// settle them as their messages say.
    ///
    /// ```
    /// use segdist::level::{DoubtKind, Level, Rules};
    ///
    /// let rules = Rules::default().with_start("S").with_goal("E");
    /// let level = Level::from_tiles(&[b"S#.E", b".~.."].map(|row| row.map(char::from)), 1.0, &rules)?;
    /// assert!(!level.check(&rules)?.passed() && level.check(&rules.with_allowed(DoubtKind::Unnamed))?.passed());
    /// # Ok::<(), segdist::Error>(())
    /// ```
    #[must_use]
    pub fn with_allowed(mut self, kind: DoubtKind) -> Self {
        self.allowed.push(kind);
        self
    }

    /// Ends open space at the rectangle between two opposite corners, in world units. The level must be 2D.
    ///
    /// ```
    /// use segdist::level::{Level, LevelVerdict, Rules};
    ///
    /// let mut level = Level::new();
    /// level.add_polyline("wall", "screen", &[[5.0, 0.0], [5.0, 4.0]])?;
    /// let rules = Rules::default().with_start_at([1.0, 2.0]).with_goal_at([9.0, 2.0]);
    /// let verdict = |rules: Rules| level.check(&rules).map(|report| report.verdict());
    /// assert_eq!(verdict(rules.clone())?, LevelVerdict::Undecided);
    /// assert_eq!(verdict(rules.clone().with_bounds([0.0, 0.0], [10.0, 4.0]))?, LevelVerdict::Failed);
    /// assert_eq!(verdict(rules.with_bounds([0.0, 0.0], [10.0, 6.0]))?, LevelVerdict::Passed);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    #[must_use]
    pub fn with_bounds(self, corner: impl Into<[f64; 2]>, opposite: impl Into<[f64; 2]>) -> Self {
        let ([x0, y0], [x1, y1]) = (corner.into(), opposite.into());
        Self { bounds: Some([x0, y0, x1, y1]), ..self }
    }

    /// Makes each point of a layer a disc of this radius, and each line a capsule, whatever size they had. A solid
    /// becomes a polygon that contains its true shape, and a floor one that lies inside it, within 0.13% of the radius.
    ///
    /// ```
    /// use segdist::level::{Length, Level, Role, Rules};
    ///
    /// let mut level = Level::new();
    /// level.add_polyline("floor", "road", &[[0.0, 0.0], [10.0, 0.0]])?;
    /// level.add_point("tree", "oak", [5.0, 1.0])?;
    /// let rules = Rules::default().with_role("tree", Role::Solid);
    /// let rules = rules.with_thickness("floor", Length::new(2.0)?).with_thickness("tree", Length::new(1.5)?);
    /// assert_eq!(level.widest_radius([1.0, 0.0], [9.0, 0.0], &rules)?, 0.75);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    #[must_use]
    pub fn with_thickness(mut self, layer: &str, radius: Length) -> Self {
        self.thicknesses.push((LayerName::new(layer), radius));
        self
    }

    /// Checks one storey of a 3D level that was projected onto a plane. Floors count where they lie from `low` to `high`,
    /// and solids where they lie strictly between. A closed mesh is solid throughout.
    #[must_use]
    pub fn with_heights(self, low: f64, high: f64) -> Self {
        Self { heights: Some([low, high]), ..self }
    }

    /// Restricts everything to this layer and any others named in the same way.
    #[must_use]
    pub fn with_layer(mut self, layer: &str) -> Self {
        self.only_layers.push(LayerName::new(layer));
        self
    }

    /// Lets a level lack a layer that another setting names. If all the named goals or agents are
    /// optional, a level may have none.
    ///
    /// ```
    /// use segdist::level::{Level, Rules};
    ///
    /// let rules = Rules::default().with_start("S").with_goal("E").with_goal("T");
    /// let level = Level::from_tiles(&[['S', '.', 'E']], 1.0, &rules)?;
    /// assert!(level.check(&rules).is_err() && level.check(&rules.with_optional("T"))?.passed());
    /// # Ok::<(), segdist::Error>(())
    /// ```
    #[must_use]
    pub fn with_optional(mut self, layer: &str) -> Self {
        self.optional.push(LayerName::new(layer));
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
        Self { radius: Some(radius), ..self }.switching_on(Rule::Clearance)
    }

    /// Switches on [`Rule::NearMiss`] and [`Rule::ShortEdge`].
    #[must_use]
    pub fn with_near_miss(self, threshold: Length) -> Self {
        Self { near_miss: Some(threshold), ..self }.switching_on(Rule::NearMiss).switching_on(Rule::ShortEdge)
    }

    /// Switches on [`Rule::Gap`].
    #[must_use]
    pub fn with_min_gap(self, width: Length) -> Self {
        Self { min_gap: Some(width), ..self }.switching_on(Rule::Gap)
    }

    /// Switches on [`Rule::Crossing`].
    #[must_use]
    pub fn with_crossings(self) -> Self {
        self.switching_on(Rule::Crossing)
    }

    /// Switches on [`Rule::Unreachable`], for the [radius](Self::with_radius) if there is one.
    /// [`Rule::Clearance`] then runs only if there are agents.
    ///
    /// The start is the first shape of the first layer that exists of start, player, spawn and
    /// spawns. The goals are that layer's other shapes, and those of layers named goal(s), exit(s)
    /// or treasure(s). A goal that is a line or polygon is reached if the agent's centre can get to any point of it.
    /// The report names one: the centre of its bounding box, if that will do.
    #[must_use]
    pub fn with_reach(self) -> Self {
        self.switching_on(Rule::Unreachable)
    }

    /// Switches on [reach](Self::with_reach), from the first shape of this layer. The shapes of
    /// any layers that are named later in this way are goals.
    #[must_use]
    pub fn with_start(mut self, layer: &str) -> Self {
        self.starts.push(LayerName::new(layer));
        self.with_reach()
    }

    /// Switches on [reach](Self::with_reach), to the shapes of this layer and any others named in
    /// the same way, in place of the usual goal layers.
    #[must_use]
    pub fn with_goal(mut self, layer: &str) -> Self {
        self.goals.push(LayerName::new(layer));
        self.with_reach()
    }

    /// Switches on [reach](Self::with_reach), from a point in world units, in place of the usual
    /// start layers. The shapes of any start layers that are named are goals.
    ///
    /// ```
    /// use segdist::level::{Level, Rules};
    ///
    /// let rules = Rules::default().with_start_at([0.5, 0.5]).with_goal_at([2.5, 0.5]);
    /// assert!(!Level::from_tiles(&[['.', '#', '.']], 1.0, &rules)?.check(&rules)?.passed());
    /// # Ok::<(), segdist::Error>(())
    /// ```
    #[must_use]
    pub fn with_start_at(self, point: impl Into<[f64; 2]>) -> Self {
        Self { start_at: Some(point.into()), ..self }.with_reach()
    }

    /// Switches on [reach](Self::with_reach), to this point and any other goals that are given, in
    /// place of the usual goal layers.
    #[must_use]
    pub fn with_goal_at(mut self, point: impl Into<[f64; 2]>) -> Self {
        self.goals_at.push(point.into());
        self.with_reach()
    }

    /// Switches on [reach](Self::with_reach), with a layer that is solid until the agent, at its
    /// radius, reaches any shape on the layer `key`. Then it is open, and floor if the level has floors.
    ///
    /// Keys are not used up, and need not be reached. Every rule sees the level with all doors open
    /// that can be.
    ///
    /// ```
    /// use segdist::level::{Level, Rules};
    ///
    /// let rules = Rules::default().with_start("S").with_goal("E").with_door("D", "K");
    /// let check = |row: &[u8; 4]| Level::from_tiles(&[row.map(char::from)], 1.0, &rules)?.check(&rules);
    /// assert!(check(b"KSDE")?.passed());
    /// assert!(check(b"SDKE")?.findings()[0].message().ends_with("key K is behind its own door"));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    #[must_use]
    pub fn with_door(mut self, door: &str, key: &str) -> Self {
        self.locks.push(Lock { door: LayerName::new(door), key: LayerName::new(key) });
        self.with_role(door, Role::Door).with_role(key, Role::Key).with_reach()
    }

    /// Switches on [reach](Self::with_reach). A goal or key is then reached if the agent's rim gets within
    /// `distance` of it, whatever walls lie between. With 0, the agent must touch it.
    ///
    /// ```
    /// use segdist::level::{Length, Level, Rules};
    ///
    /// let mut level = Level::new();
    /// level.add_polygon("floor", "hall", &[[[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]]])?;
    /// let rules = Rules::default().with_start_at([4.0, 4.0]).with_goal_at([9.0, 4.0]).with_radius(Length::new(0.5)?);
    /// assert!(!level.check(&rules)?.passed());
    /// assert!(level.check(&rules.with_within(Length::new(0.0)?))?.passed());
    /// # Ok::<(), segdist::Error>(())
    /// ```
    #[must_use]
    pub fn with_within(self, distance: Length) -> Self {
        Self { within: Some(distance), ..self }.with_reach()
    }

    /// Switches on [reach](Self::with_reach), and gives each goal that is reached a [route](crate::level::Goal::route).
    ///
    /// ```
    /// use segdist::level::{Level, Rules};
    ///
    /// let rules = Rules::default().with_start("S").with_goal("E").with_door("D", "K").with_routes();
    /// let report = Level::from_tiles(&[b"KSDE".map(char::from)], 1.0, &rules)?.check(&rules)?;
    /// let route = report.reach().unwrap().goals()[0].route().unwrap();
    /// assert_eq!((route.points(), route.length()), (&[[1.5, 0.5], [0.5, 0.5], [3.5, 0.5]][..], 4.0));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    #[must_use]
    pub fn with_routes(self) -> Self {
        Self { wants_routes: true, ..self }.with_reach()
    }

    /// Lets the agent step between two open tiles that share only a corner, which joins their regions. Such a way has a
    /// widest radius of 0. The level must have tiles, and the agent no [radius](Self::with_radius) above 0.
    ///
    /// ```
    /// use segdist::level::{Level, Rules};
    ///
    /// let rules = Rules::default().with_start("S").with_goal("E");
    /// let level = Level::from_tiles(&[['S', '#'], ['#', 'E']], 1.0, &rules)?;
    /// assert!(!level.check(&rules)?.passed() && level.check(&rules.with_diagonal())?.passed());
    /// # Ok::<(), segdist::Error>(())
    /// ```
    #[must_use]
    pub fn with_diagonal(self) -> Self {
        Self { is_diagonal: true, ..self }
    }

    /// Switches on [`Rule::Pocket`]. The main region is the start's if [reach](Self::with_reach) is
    /// on, else the unbounded one, else the largest. With a [radius](Self::with_radius), a part of it is a pocket too
    /// if the agent has room there but can't get in.
    ///
    /// ```
    /// use segdist::level::{Level, Rules};
    ///
    /// let rules = Rules::default().with_connected();
    /// let report = Level::from_tiles(&[b"...##..".map(char::from)], 1.0, &rules)?.check(&rules)?;
    /// let pocket = &report.findings()[0];
    /// assert_eq!((pocket.area(), pocket.measurement().distance()), (Some(2.0), 2.0));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    #[must_use]
    pub fn with_connected(self) -> Self {
        self.switching_on(Rule::Pocket)
    }

    /// Switches on [`Rule::Pocket`], for regions of at least this area in square world units.
    #[must_use]
    pub fn with_min_area(self, area: Length) -> Self {
        Self { min_area: Some(area), ..self }.with_connected()
    }

    /// Closes cracks first. Vertices of floors and solids that are within `tolerance` of each other
    /// become one, and an edge that passes that near such a vertex is bent through it.
    ///
    /// ```
    /// use segdist::level::{Length, Level, Rules};
    ///
    /// let room = |left, right| [[[left, 0.0], [right, 0.0], [right, 1.0], [left, 1.0]]];
    /// let mut level = Level::new();
    /// level.add_polygon("floor", "west", &room(0.0, 0.3))?;
    /// level.add_polygon("floor", "east", &room(0.1 + 0.2, 1.0))?;
    /// let rules = Rules::default().with_connected();
    /// assert!(level.check(&rules)?.findings()[0].is_within_rounding());
    /// assert!(level.check(&rules.with_weld(Length::new(1e-9)?))?.passed());
    /// # Ok::<(), segdist::Error>(())
    /// ```
    #[must_use]
    pub fn with_weld(self, tolerance: Length) -> Self {
        Self { weld: Some(tolerance), ..self }
    }

    /// Switches on [`Rule::Survival`]. A 2D level ignores the offset's z.
    #[must_use]
    pub fn with_survival(self, storage: Storage, offset: [f64; 3]) -> Self {
        Self { survival: Some(Survival { storage, offset }), ..self }.switching_on(Rule::Survival)
    }

    /// Lists only the worst findings. The counts stay true.
    #[must_use]
    pub fn with_max_findings(self, count: usize) -> Self {
        Self { max_findings: Some(count), ..self }
    }

    fn switching_on(mut self, rule: Rule) -> Self {
        self.switched_on.push(rule);
        self
    }

    pub(crate) fn is_on(&self, rule: Rule) -> bool {
        self.switched_on.contains(&rule)
    }

    pub(crate) fn has_radius(&self) -> bool {
        self.radius.as_ref().is_some_and(|radius| radius.value() > 0.0)
    }

    /// Whether a level can pass because something was taken to block nothing.
    pub(crate) fn moves_agents(&self) -> bool {
        self.is_on(Rule::Clearance) || self.seeks_ways()
    }

    /// Whether a level can pass because a way leads round something.
    pub(crate) fn seeks_ways(&self) -> bool {
        self.is_on(Rule::Unreachable) || self.is_on(Rule::Pocket)
    }

    pub(crate) fn measures_edges(&self) -> bool {
        self.is_on(Rule::NearMiss) || self.is_on(Rule::Crossing)
    }

    pub(crate) fn threshold(&self, rule: Rule) -> Option<&Length> {
        match rule {
            Rule::Clearance | Rule::Unreachable => self.radius.as_ref(),
            Rule::NearMiss | Rule::ShortEdge => self.near_miss.as_ref(),
            Rule::Gap => self.min_gap.as_ref(),
            Rule::Crossing | Rule::Survival | Rule::Pocket => None,
        }
    }
}
