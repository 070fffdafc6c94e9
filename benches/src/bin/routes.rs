//! Times routes beside polyanya's paths, on levels of about 10,000 and 100,000 edges.
//!
//! `cargo run --release --manifest-path benches/Cargo.toml --bin routes`

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use polyanya::geo::Polygon;
use polyanya::{Coords, Mesh, Triangulation};
use segdist::level::{Level, Rules, Space};
use segdist_benches::timing::race;

const PAIRS: usize = 100;

type Xy = [f64; 2];

/// A square floor from the origin, with solids on it.
struct Field {
    name: &'static str,
    side: f64,
    solids: Vec<Vec<Xy>>,
}

/// Four-sided rocks on a jittered lattice, which leave very many ways of nearly one length.
fn rocks(random: &mut Rng, count: u32) -> Field {
    let rock = |number: u32| {
        let origin = [number % count, number / count].map(|i| 4.0 * f64::from(i));
        let corners = [[1.0, 1.0], [3.0, 1.0], [3.0, 3.0], [1.0, 3.0]];
        corners.map(|corner| [0, 1].map(|i| origin[i] + corner[i] + 1.2 * random.f64() - 0.6)).into()
    };
    Field { name: "rocks", side: 4.0 * f64::from(count), solids: (0..count * count).map(rock).collect() }
}

/// Rooms in rows and columns. Two of three walls between them have a doorway.
fn rooms(random: &mut Rng, count: u32) -> Field {
    const PITCH: f64 = 10.0;
    let mut solids = Vec::new();
    for (line, room, axis) in
        (1..count).flat_map(|line| (0..count).flat_map(move |room| [(line, room, 0), (line, room, 1)]))
    {
        let [across, start] = [line, room].map(|i| PITCH * f64::from(i));
        let door = start + 2.0 + 4.0 * random.f64();
        let (start, end) = (start.max(0.25) - 0.25, (start + PITCH + 0.25).min(PITCH * f64::from(count)));
        let spans =
            if random.u8(0..3) == 0 { vec![[start, end]] } else { vec![[start, door], [door + 2.0, end]] };
        for [from, to] in spans {
            let corners =
                [[across - 0.5, from], [across + 0.5, from], [across + 0.5, to], [across - 0.5, to]];
            solids.push(corners.map(|corner| [corner[axis], corner[1 - axis]]).into());
        }
    }
    Field { name: "rooms", side: PITCH * f64::from(count), solids }
}

impl Field {
    fn outline(&self) -> [Xy; 4] {
        [[0.0, 0.0], [self.side, 0.0], [self.side, self.side], [0.0, self.side]]
    }

    fn space(&self) -> Space {
        let mut level = Level::new();
        level.add_polygon("floor", "floor", &[self.outline()]).unwrap();
        self.solids.iter().for_each(|solid| level.add_polygon("solid", "solid", &[solid]).unwrap());
        level.space(&Rules::default()).unwrap()
    }

    /// As polyanya's documentation advises: merged into convex polygons, and baked.
    fn mesh(&self, radius: f64) -> Mesh {
        let ring = |corners: &[Xy]| corners.iter().map(|corner| corner.map(|x| x as f32)).collect();
        let holes = self.solids.iter().map(|solid| ring(solid)).collect();
        let mut triangulation = Triangulation::from_geo_polygon(Polygon::new(ring(&self.outline()), holes));
        triangulation.set_agent_radius(radius as f32);
        triangulation.agent_radius_on_outer_edge(true);
        let mut mesh = triangulation.as_navmesh();
        while mesh.merge_polygons() {}
        mesh.bake();
        mesh
    }
}

fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (job(), start.elapsed().as_secs_f64())
}

/// Its baking takes quadratic time, and with a radius takes over ten minutes on more edges than this.
const MOST_EDGES_TO_INFLATE: usize = 50_000;

type Finder<'a> = &'a dyn Fn([Xy; 2]) -> Option<f64>;

fn row(field: &Field, radius: f64, random: &mut Rng) -> String {
    let (space, building) = timed(|| field.space());
    // It may also panic on solids that overlap. The row then has only our own figures.
    let is_feasible = radius == 0.0 || space.walls().len() <= MOST_EDGES_TO_INFLATE;
    let baked = is_feasible.then(|| std::panic::catch_unwind(|| timed(|| field.mesh(radius))).ok()).flatten();
    let on_mesh = |p: Xy| Coords::on_mesh(p.map(|x| x as f32).into());
    let ours = |[from, to]: [Xy; 2]| space.route(from, to, radius).unwrap().map(|route| route.length());
    let theirs =
        |[from, to]: [Xy; 2]| Some(f64::from(baked.as_ref()?.0.path(on_mesh(from), on_mesh(to))?.length));
    let pairs = std::iter::repeat_with(|| [0; 2].map(|_| [0; 2].map(|_| field.side * random.f64())));
    let is_joined = |&pair: &[Xy; 2]| ours(pair).is_some() && (baked.is_none() || theirs(pair).is_some());
    let pairs: Vec<[Xy; 2]> = pairs.filter(is_joined).take(PAIRS).collect();

    let total = |length: Finder| black_box(pairs.iter().filter_map(|&pair| length(pair)).sum::<f64>());
    let times = race(&mut [&mut || _ = total(&ours), &mut || _ = total(&theirs)]);
    let [route, path] = [times[0], times[1]].map(|time| time / PAIRS as f64);
    let against = baked.as_ref().map_or(" | | ".into(), |(_, baking)| {
        let with_building = (baking + path) / (building + route);
        format!("{:.2}× | 1/{with_building:.0} | {:.4}×", route / path, total(&ours) / total(&theirs))
    });
    let (name, edges) = (field.name, space.walls().len());
    format!(
        "| {name}, {edges} edges | {radius} | {:.2} ms | 1/{:.0} | {against} |",
        1e3 * route,
        building / route
    )
}

fn main() {
    println!(
        "| level | radius | a route | to building the space | to polyanya's path | with building, to its baking and path | length, to its |"
    );
    println!("|---|---|---|---|---|---|---|");
    let random = &mut Rng::with_seed(1);
    for field in [rocks(random, 50), rooms(random, 30), rocks(random, 158), rooms(random, 96)] {
        for radius in [0.0, 0.35] {
            println!("{}", row(&field, radius, random));
        }
    }
}
