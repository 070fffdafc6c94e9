//! File readers must not panic or hang, and what they accept must be finite.

use segdist::Grid;
use segdist::level::{Length, Level, Role, Rules, Storage};

use crate::read::level::{self, Kind, Sketch};
use crate::read::number::Number;
use crate::read::queries::Queries;

pub fn query_file(bytes: &[u8]) {
    fn drain<T: Number>(bytes: &[u8]) -> anyhow::Result<()> {
        let mut queries = Queries::open(bytes)?;
        let mut rows = 0;
        while let Some((row, points)) = queries.next_row::<T, 3, 4>()? {
            rows += 1;
            assert!(row == rows && points.as_flattened().iter().all(|x| x.is_finite()));
            queries.claim::<f64>()?;
        }
        assert!(rows > 0, "a file without rows was accepted");
        Ok(())
    }
    let _ = (drain::<f64>(bytes), drain::<f32>(bytes), drain::<i64>(bytes));
}

pub fn geojson(bytes: &[u8]) {
    level_file(bytes, |text, sketch| level::geojson::read(&serde_json::from_str(text)?, 0, sketch));
}

pub fn tiled_json(bytes: &[u8]) {
    level_file(bytes, |text, sketch| level::tiled::read(&serde_json::from_str(text)?, sketch));
}

pub fn tmx(bytes: &[u8]) {
    level_file(bytes, level::tmx::read);
}

pub fn wkt(bytes: &[u8]) {
    level_file(bytes, level::wkt::read);
}

pub fn level_csv(bytes: &[u8]) {
    level_file(bytes, level::csv::read);
}

pub fn obj(bytes: &[u8]) {
    level_file(bytes, level::obj::read);
}

fn level_file(bytes: &[u8], reader: fn(&str, &mut Sketch) -> anyhow::Result<()>) {
    let _ = reader(&String::from_utf8_lossy(bytes), &mut Sketch::new("wall", Some("class")));
    // Through recognition as well, and on into the rules if that is quick.
    let Ok(sketch) = level::read(bytes, "wall", None) else { return };
    assert!(!sketch.shapes.is_empty() && sketch.points.as_flattened().iter().all(|x| x.is_finite()));
    if sketch.points.len() <= 24 {
        check(&sketch, bytes.len());
    }
}

/// Runs every rule, giving the shapes each role in turn.
fn check(sketch: &Sketch, variant: usize) {
    let mut level = Level::<2>::new();
    level.add_point("agent", 0, [1.0, 1.0]).unwrap();
    level.add_polyline("rock", 0, &[[0.0, 3.0], [3.0, 3.0]]).unwrap();
    for (index, shape) in sketch.shapes.iter().enumerate() {
        let runs: Vec<Vec<[f64; 2]>> =
            sketch.runs(shape).map(|run| run.iter().map(|p| [p[0], p[1]]).collect()).collect();
        let layer = ["floor", "rock", "floor", "agent"][(index + variant) % 4];
        match shape.kind {
            Kind::Line => level.add_polyline(layer, index, &runs[0]).unwrap(),
            Kind::Polygon => level.add_polygon(layer, index, &runs).unwrap(),
        }
    }
    let length = Length::new((variant % 3) as f64 * 2.5).unwrap();
    let rules = Rules::default()
        .with_role("rock", Role::Solid)
        .with_crossings()
        .with_survival(Storage::F32, [1e7; 3]);
    let rules = rules.with_radius(length.clone()).with_near_miss(length.clone()).with_min_gap(length);
    let report = level.check(&rules).unwrap();
    assert_eq!(report.counts().map(|(_, count)| count).sum::<u64>(), report.findings().len() as u64);
    for finding in report.findings() {
        assert!(
            finding.threshold().is_none_or(|limit| finding.measurement().distance() <= limit),
            "{finding:?}"
        );
    }
    // Coordinates may overflow the grid, which is an error and no more.
    let _ = level.check(&rules.with_grid(Grid::new(3).unwrap()));
}
