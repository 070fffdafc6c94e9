//! `height`: what a rule ignored in a 3D level, or a projection lost.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::inquiry::{Change, Inquiry, Reading};
use crate::index::Bounds;
use crate::level::model::rounding::SINGLE_ROUNDING;
use crate::level::model::store::ShapeId;
use crate::level::shaping::faces::{Face, FaceId, Faces};
use crate::level::{DoubtKind, Role, Rule};
use crate::plane::Fill;
use crate::words::{listed, number, to_digits};
use crate::{Hint, Location};

pub(super) fn list(inquiry: &mut Inquiry) {
    let plane = inquiry.spelling.advice(Hint::ChoosePlane);
    let not_run = listed(inquiry.report.not_run().iter().map(Rule::to_string), usize::MAX);
    if !not_run.is_empty() {
        inquiry.doubt(
            DoubtKind::Height,
            format!("the level is 3D, so some rules were not run: {not_run}; {plane}"),
        );
    }
    if inquiry.signs.measured_edges_alone
        && [Role::Solid, Role::Floor].iter().any(|&role| !polygons(inquiry, role).is_empty())
    {
        let cause =
            "the level is 3D, so clearance was measured to the edges of its faces, and not to the faces";
        inquiry.doubt(DoubtKind::Height, format!("{cause}; {plane}"));
    }
    // What a solid hides can only be a pocket: a start or a goal under it fails.
    if inquiry.has_run(Rule::Pocket)
        && let Some((solids, tolerance)) = faces(inquiry, Role::Solid)
        && let Some(ground) = ground_among(&solids, tolerance, inquiry.rules.heights.is_some())
    {
        let message = format!(
            "{} is solid and has walls standing on it, so the projection fills the rooms between them; \
             put it on a floor layer, or check what lies above it with {}, {}",
            name(inquiry, ground),
            inquiry.spelling.name("heights"),
            inquiry.or_allow(DoubtKind::Height)
        );
        inquiry.doubt(DoubtKind::Height, message);
    }
}

fn polygons(inquiry: &Inquiry, role: Role) -> Vec<ShapeId> {
    let store = inquiry.store;
    inquiry
        .shapes_of(role)
        .filter(|&shape| store.shapes[shape].is_polygon && store.label(shape).is_given())
        .collect()
}

/// Also gives the difference in height that rounding can make. None unless they were projected from several heights.
fn faces(inquiry: &Inquiry, role: Role) -> Option<(Faces, f64)> {
    let store = inquiry.store;
    let heights = Some(&store.provenance.heights).filter(|heights| !heights.is_empty())?;
    let mut shapes = polygons(inquiry, role);
    // The section of a closed mesh is no face of it.
    let is_section = |shape: ShapeId| {
        store.shapes[shape].fill != Fill::OuterLessHoles
            && role == Role::Solid
            && store
                .given_runs(shape)
                .flatten()
                .all(|corner| Some(heights[corner]) == inquiry.rules.heights.map(|[low, _]| low))
    };
    shapes.retain(|&shape| !is_section(shape));
    let own = shapes.iter().flat_map(|&shape| store.given_runs(shape)).flat_map(|run| &heights[run]);
    let [low, high] = own.fold([f64::MAX, f64::MIN], |[low, high], &x| [low.min(x), high.max(x)]);
    let tolerance = inquiry.crack_width.max(SINGLE_ROUNDING * high.max(-low));
    (high - low > tolerance).then(|| (Faces::of(store, &shapes, tolerance), tolerance))
}

fn name(inquiry: &Inquiry, face: &Face) -> String {
    format!("the face [{}, {}]", inquiry.store.layer_name(face.shape), inquiry.store.id(face.shape))
}

/// A face that is the bottom of an open mesh, or that has a higher one within its outline. A mesh that
/// was cut is open, whatever it was before.
fn ground_among(solids: &Faces, tolerance: f64, are_cut: bool) -> Option<&Face> {
    let is_ground = |&&top: &&FaceId| {
        let face = &solids.all[top];
        let stands_on_it = |other: FaceId| {
            let other = &solids.all[other];
            other.high > face.high + tolerance
                && other.is_upright()
                && face.locate(other.centre()) == Location::Inside
        };
        let is_covered =
            |other: &FaceId| solids.all[*other].height_at(face.centre()) > Some(face.high + tolerance);
        let near = solids.near(Bounds::around(&face.rings[0]));
        let is_tray =
            solids.rim[top].is_some_and(|rim| rim > face.high + tolerance) && !near.iter().any(is_covered);
        (is_tray && !are_cut) || near.into_iter().any(stands_on_it)
    };
    solids.tops.iter().find(is_ground).map(|&top| &solids.all[top])
}

/// Makes solid the floors that meet in plan at different heights.
pub(super) fn reading(inquiry: &mut Inquiry) -> Option<Reading> {
    let (floors, tolerance) = inquiry.rules.seeks_ways().then(|| faces(inquiry, Role::Floor))??;
    let (mut first, mut runs) = (None, Vec::new());
    for &top in &floors.tops {
        let face = &floors.all[top];
        let others = floors.near(Bounds::around(&face.rings[0])).into_iter();
        let mut others = others.filter(|other| *other != top && floors.tops.binary_search(other).is_ok());
        if let Some(step) = others.find_map(|other| face.step_to(&floors.all[other], tolerance)) {
            first.get_or_insert(step);
            runs.push(face.rings[0].clone());
        }
    }
    let (at, heights) = first?;
    let [x, y, own, other] = [at[0], at[1], heights[0], heights[1]].map(|x| number(to_digits(x, 6)));
    let message = format!(
        "the projection joins floors of different heights, such as {own} and {other} at ({x}, {y}); \
         check one storey at a time with {}, {}",
        inquiry.spelling.name("heights"),
        inquiry.or_allow(DoubtKind::Height)
    );
    // A floor that is made solid can't show that it is a pocket.
    if inquiry.has_run(Rule::Pocket) {
        inquiry.doubt(DoubtKind::Height, message);
        return None;
    }
    Some(Reading { kind: DoubtKind::Height, message, change: Change::Walls { runs, are_polygons: true } })
}
