//! Gives each point and line that has a radius a body: one polygon for each of its segments.

use alloc::vec::Vec;

use super::capsule::{Fit, Pen, VERTICES};
use crate::handle::PerHandle;
use crate::level::model::limits::MAX_WALL_PIECES;
use crate::level::model::remark::{Remark, Risk};
use crate::level::model::store::{LayerId, Raised, ShapeId, ShapeKind, Store};
use crate::level::{Length, Role, Rule, Rules};
use crate::number::{Dyadic, Number};
use crate::{Error, Grid};

/// None if no rule would see a body.
pub(super) fn thickened(
    store: &Store,
    rules: &Rules,
    remarks: &mut Vec<Remark>,
) -> Result<Option<Store>, Error> {
    if !(rules.moves_agents() || rules.is_on(Rule::Gap))
        || (rules.thicknesses.is_empty() && !store.has_radii())
    {
        return Ok(None);
    }
    let layers: PerHandle<LayerId, _> = (store.layers.values().iter())
        .map(|label| {
            (rules.checks(label), rules.role_of(label), rules.thickness_of(label).map(Length::value))
        })
        .collect();
    let thickness = |shape: ShapeId| {
        let (is_checked, role, given) = layers[store.shapes[shape].layer];
        let own = || store.radius(shape).filter(|_| matches!(role, None | Some(Role::Solid | Role::Floor)));
        let radius = given
            .or_else(own)
            .filter(|&radius| radius > 0.0 && is_checked && !store.shapes[shape].is_polygon)?;
        // A pass is sound if what blocks is too large, and what must be reached or stood on is too small.
        let is_aimed_at = matches!(role, Some(Role::Floor | Role::Start | Role::Goal | Role::Key));
        Some((radius, if is_aimed_at { Fit::Within } else { Fit::Around }))
    };
    let thick = store.shapes.handles().filter(|&shape| thickness(shape).is_some());
    let segments: usize = thick.flat_map(|shape| store.runs(shape)).map(|run| run.len().max(2) - 1).sum();
    if segments == 0 {
        return Ok(None);
    } else if store.dimensions == 3 {
        let text = "the thickness of points and lines was ignored, since the level is 3D";
        remarks.push(Remark::warning(text).risking(Risk::Shape("project it onto a plane")));
        return Ok(None);
    } else if store.is_limited && segments.saturating_mul(VERTICES) > MAX_WALL_PIECES {
        return Err(Error::invalid(format!(
            "the {segments} thick points and segments count {VERTICES} edges each, which is more than the limit of \
             {MAX_WALL_PIECES} edges"
        )));
    }

    let [around, within] = [Fit::Around, Fit::Within].map(Pen::new);
    let rebuilt = store.rebuilt(&mut |shape, new| {
        let runs = store.raised_runs(shape);
        let given = new.add_like(store, shape, &runs)?;
        let Some((radius, fit)) = thickness(shape) else { return Ok(()) };
        given.kind = ShapeKind::CentreLine;
        let (line, pen) = (&runs[0], if fit == Fit::Around { &around } else { &within });
        for ends in
            line.windows(2).map(|ends| [ends[0], ends[1]]).chain((line.len() == 1).then(|| [line[0]; 2]))
        {
            let place = || format!("layer {:?}, feature {}", store.layer_name(shape), store.id(shape));
            let ring = body(pen, ends, radius, rules.grid).map_err(|error| error.at(place()))?;
            let added = new.add_like(store, shape, &[ring])?;
            (added.is_polygon, added.kind) = (true, ShapeKind::Body);
        }
        Ok(())
    });
    rebuilt.map(Some)
}

/// On a grid it is drawn in steps, so that snapping can't move it to the wrong side.
fn body(pen: &Pen, ends: [Raised; 2], radius: f64, grid: Option<Grid>) -> Result<Vec<Raised>, Error> {
    let (mut planar, mut radius, mut scale) = (ends.map(|[x, y, _]| [x, y]), radius, 1.0);
    if let Some(grid) = grid {
        for end in &mut planar {
            *end = grid.snap(*end)?.map(|steps| steps as f64);
        }
        let mut steps = Length::new(radius)?.decimal;
        steps.numerator = steps.numerator.times(&Dyadic::integer(grid.scale()));
        (radius, scale) = (steps.rounded(), grid.scale() as f64);
    }
    let vertices = pen.stroke(planar, radius, grid.is_some()).into_iter();
    Ok(vertices.map(|([x, y], end)| [x / scale, y / scale, ends[end][2]]).collect())
}
