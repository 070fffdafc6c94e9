//! `pocket`: a bounded region of open space that isn't the main one, or a part of the main one that the agent has room in
//! but can't get to.

use alloc::vec::Vec;

use super::cut_off::{Pocket, Target};
use super::reach;
use super::violation::{Emit, Violation, ViolationKey};
use super::way::{ChokeTree, Way};
use crate::level::Rules;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::threshold::AgentRadius;
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::report::finding::Reason;
use crate::number::{Dyadic, Fraction, Number, certain};
use crate::plane::{
    Barriers, Chamber, Components, Position, RegionArea, RegionId, Regions, Separation, SideId, WidestPaths,
};

pub(super) struct Pockets {
    /// Those of each pocket, in world units.
    pub outlines: Vec<Vec<Vec<[f64; 2]>>>,
    /// Whether the agent fits anywhere in the main region.
    pub has_room: bool,
}

struct Search<'a> {
    scene: &'a Scene<'a>,
    walls_2d: &'a Walls2d,
    rules: &'a Rules,
    start: Option<Position<'a>>,
    emit: Emit<'a>,
    found: Pockets,
}

/// There must be a wall.
pub(super) fn run(scene: &Scene, walls_2d: &Walls2d, rules: &Rules, emit: Emit) -> Pockets {
    let start = reach::start_point(scene, &walls_2d.walls, rules);
    let start = start.as_ref().map(|start| Position::of(&walls_2d.walls, start));
    let found = Pockets { outlines: Vec::new(), has_room: true };
    let mut search = Search { scene, walls_2d, rules, start, emit: &mut *emit, found };
    let main = search.sealed();
    let radius = AgentRadius::new(rules.radius.as_ref(), scene.grid);
    if radius.rounded() > 0.0 {
        search.behind_bottlenecks(main, &radius);
    }
    search.found
}

impl Search<'_> {
    /// Reports the other regions, and gives the main one.
    fn sealed(&mut self) -> RegionId {
        let Self { scene, walls_2d, .. } = *self;
        let regions = Regions::of(&walls_2d.walls);
        if walls_2d.walls.region_count < 2 {
            return regions.all().next().expect("a wall has open space beside it");
        }
        let bounded: Vec<(RegionId, RegionArea)> =
            regions.all().filter_map(|region| Some((region, regions.area(region)?))).collect();
        let main = (self.start.and_then(|start| start.region).or(walls_2d.walls.unbounded))
            .or_else(|| first_of_largest(&bounded))
            .expect("of two regions, one is bounded");

        let is_door = |wall| walls_2d.is_door(scene, wall);
        let barriers = Barriers::leaving(&regions, main, &is_door);
        for (region, area) in &bounded {
            if *region != main && self.is_large_enough(area) {
                let pocket = Pocket { region: *region, main, places: None, area: scene.area_in_world(area) };
                let violation = Violation::sealed(pocket, walls_2d.barrier_sites(&barriers.to(*region)));
                let corners = regions.sides(*region).iter().map(|&side| [side, walls_2d.walls.after(side)]);
                self.report(violation, corners.collect(), regions.outlines(*region));
            }
        }
        main
    }

    /// Reports the parts of the main region that the agent has room in, but for the main part.
    fn behind_bottlenecks(&mut self, region: RegionId, radius: &AgentRadius) {
        let Self { scene, walls_2d, .. } = *self;
        let (walls, fits) = (&walls_2d.walls, &|room: Separation| radius.fits(room));
        let mut components = Components::new(walls, radius.rounded(), fits);
        let chambers = components.chambers(region, radius.rounded(), fits);
        let start = self.start.filter(|start| start.region == Some(region) && fits(start.separation));
        self.found.has_room = start.is_some() || !chambers.is_empty();
        let of_start = start.and_then(|start| components.at(start));
        let others: Vec<&Chamber> =
            chambers.iter().filter(|chamber| Some(chamber.component) != of_start).collect();
        if others.len() < 2 - usize::from(start.is_some()) {
            return;
        }
        let bounded: Vec<(usize, RegionArea)> =
            (0..others.len()).filter_map(|number| Some((number, components.area(others[number])?))).collect();
        let unbounded = || others.iter().position(|chamber| chamber.is_unbounded());
        let main = start.is_none().then(|| unbounded().or_else(|| first_of_largest(&bounded))).flatten();
        let Some(source) = start.or_else(|| main.map(|main| Position::of(walls, &others[main].place))) else {
            return;
        };

        let ways = WidestPaths::new(walls, source, 0.0, radius.rounded(), fits);
        let tree = ChokeTree::of(walls_2d, &ways);
        for (number, area) in &bounded {
            if Some(*number) != main && self.is_large_enough(area) {
                let chamber = others[*number];
                let position = Position::of(walls, &chamber.place);
                let mut way = Way::of(
                    walls_2d,
                    ways.to(position),
                    [source, position].map(|end| walls_2d.edge(end.wall)),
                );
                way.chokepoints.0.extend(ways.last_choke(position).map(|last| (tree.clone(), last)));
                let places = Some([source.separation.from.clone(), chamber.place.clone()]);
                let target =
                    Target::Pocket(Pocket { region, main: region, places, area: scene.area_in_world(area) });
                let violation = Violation::too_narrow(scene, Reason::NarrowPocket, way, radius, target);
                self.report(violation, components.corners(chamber), components.outlines(chamber));
            }
        }
    }

    fn is_large_enough(&self, area: &RegionArea) -> bool {
        self.rules.min_area.as_ref().is_none_or(|least| {
            let least = match self.scene.grid {
                Some(_) => least.decimal.clone(),
                None => Fraction::whole(Dyadic::of(least.value())),
            };
            area.settle(|area| certain(self.scene.squared_in_world(area).compare(&least)).is_ge())
        })
    }

    /// Once the level has moved, a pocket is the same one if one of its `corners` is between the same two edges.
    fn report(&mut self, violation: Violation, corners: Vec<[SideId; 2]>, outlines: Vec<Vec<[f64; 2]>>) {
        let edge = |side: SideId| self.walls_2d.edge(side.wall()).ends;
        let keys: Vec<_> = corners
            .into_iter()
            .map(|[first, second]| ViolationKey::between(edge(first), edge(second)))
            .collect();
        (self.emit)(violation, &keys);
        self.found.outlines.push(self.scene.outlines_in_world(outlines));
    }
}

fn first_of_largest<T: Copy>(areas: &[(T, RegionArea)]) -> Option<T> {
    areas.iter().min_by(|(_, x), (_, y)| y.compare(x)).map(|&(name, _)| name)
}
