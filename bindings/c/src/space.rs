//! Questions about a level's open space.

use std::collections::BTreeSet;
use std::ffi::{CString, c_char};
use std::ptr;
use std::sync::OnceLock;

use segdist::Error;
use segdist::internal::for_terminal;
use segdist::level::{Place, Route, Space};

use crate::level::level_and_checker;
use crate::pointers::{Output, object};
use crate::status::{SegdistStatus, guarded};

/// The floors of a level less its solids, built once for many questions. A point is 2D, and every answer is
/// exact or correctly rounded. Threads can share it.
pub struct SegdistSpace {
    space: Space,
    warnings: CString,
    /// The layers and ids that the walls point to.
    names: OnceLock<BTreeSet<CString>>,
}

/// A wall's rounded ends, and the shape that it comes from. A post's ends are the same.
#[repr(C)]
pub struct SegdistWall {
    /// Its start.
    pub a: [f64; 2],
    /// Its end.
    pub b: [f64; 2],
    /// The shape's layer, in UTF-8. It lasts as long as the space.
    pub layer: *const c_char,
    /// The shape's id, likewise.
    pub id: *const c_char,
}

/// A bottleneck, between a point of one wall and a point of another.
#[repr(C)]
pub struct SegdistChokepoint {
    /// Its whole width, correctly rounded.
    pub distance: f64,
    /// One end.
    pub from: [f64; 2],
    /// The other.
    pub to: [f64; 2],
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

impl SegdistSpace {
    fn walls(&self) -> impl Iterator<Item = SegdistWall> {
        let names_of = |place: &Place| [place.layer(), place.id()].map(c_string);
        let names = self.names.get_or_init(|| self.space.walls().flat_map(|[a, _]| names_of(&a)).collect());
        self.space.walls().map(move |ends| {
            let [layer, id] = names_of(&ends[0]).map(|name| names.get(&name).expect("all are kept").as_ptr());
            let [a, b] = ends.map(|end| [end.point()[0], end.point()[1]]);
            SegdistWall { a, b, layer, id }
        })
    }
}

/// Builds the open space of a level that is given as for `segdist_check_level`, for you to pass to
/// `segdist_space_free`. If the call fails, `out` gets null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_space_new(
    level: *const c_char,
    length: usize,
    settings: *const c_char,
    out: *mut *mut SegdistSpace,
) -> SegdistStatus {
    // SAFETY: the header's contract is that each pointer reaches the values that this function names.
    guarded(|| unsafe {
        let out = Output::new("out", out, 1).inspect(|out| out.set(0, ptr::null_mut()))?;
        let (bytes, checker) = level_and_checker(level, length, settings)?;
        let space = checker.read_space(bytes)?;
        let lines: String = space.warnings().iter().map(|warning| for_terminal(warning) + "\n").collect();
        let made = SegdistSpace { space, warnings: c_string(&lines), names: OnceLock::new() };
        out.set(0, Box::into_raw(Box::new(made)));
        Ok(())
    })
}

/// Writes the answer to a question about a space and some points.
macro_rules! ask {
    ($space:ident, [$($point:ident),*], $out:ident => $answer:expr) => {
        // SAFETY: the header's contract is that each pointer reaches the values that its function names.
        guarded(|| unsafe {
            let $space = object("space", $space)?;
            $(let [$point] = points!([$point]: [f64; 2]);)*
            let answer: Result<_, Error> = $answer;
            Output::new("out", $out, 1)?.set(0, answer?);
            Ok(())
        })
    };
}

/// Writes what was skipped or may have been misread, and the layers that have no role: a line of UTF-8 for
/// each warning. The text lasts as long as the space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_space_warnings(
    space: *const SegdistSpace,
    out: *mut *const c_char,
) -> SegdistStatus {
    ask!(space, [], out => Ok(space.warnings.as_ptr()))
}

/// Writes the distance from `p` to the nearest wall, which is negative outside open space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_space_clearance(
    space: *const SegdistSpace,
    p: *const f64,
    out: *mut f64,
) -> SegdistStatus {
    ask!(space, [p], out => space.space.clearance(p))
}

/// Writes whether the disc around `p` lies in open space. It may touch walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_space_fits(
    space: *const SegdistSpace,
    p: *const f64,
    radius: f64,
    out: *mut bool,
) -> SegdistStatus {
    ask!(space, [p], out => space.space.fits(p, radius))
}

/// Writes the number of the connected part of open space that `p` is in, from 0. It is -1 on a wall, and
/// outside open space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_space_region(
    space: *const SegdistSpace,
    p: *const f64,
    out: *mut i64,
) -> SegdistStatus {
    ask!(space, [p], out => space.space.region(p).map(|region| region.map_or(-1, |number| number as i64)))
}

/// Writes a number that is equal for just those places between which a disc of this radius can move. It is -1
/// where the disc doesn't fit, and on a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_space_region_for(
    space: *const SegdistSpace,
    p: *const f64,
    radius: f64,
    out: *mut i64,
) -> SegdistStatus {
    ask!(space, [p], out => space.space.region_for(p, radius).map(|part| part.map_or(-1, |number| number as i64)))
}

/// Finds a certified route from `a` to `b` for a disc. `count` gets how many points it has, or 0 if there is
/// none, and `out` gets x and y of the first `capacity` points. `length` gets its length, or else infinity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_space_route(
    space: *const SegdistSpace,
    a: *const f64,
    b: *const f64,
    radius: f64,
    out: *mut f64,
    capacity: usize,
    count: *mut usize,
    length: *mut f64,
) -> SegdistStatus {
    // SAFETY: the header's contract is that each pointer reaches the values that this function names.
    guarded(|| unsafe {
        let (space, [a, b]) = (object("space", space)?, points!([a, b]: [f64; 2]));
        let out = Output::new("out", out.cast::<[f64; 2]>(), capacity)?;
        let (count, length) = (Output::new("count", count, 1)?, Output::new("length", length, 1)?);
        let route = space.space.route(a, b, radius)?;
        let points = route.as_ref().map_or(&[][..], Route::points);
        count.set(0, points.len());
        length.set(0, route.as_ref().map_or(f64::INFINITY, Route::length));
        out.fill(points.iter().copied());
        Ok(())
    })
}

/// Lists the bottlenecks on the widest way from `a` to `b` that are too narrow for a disc, in order. `count` gets
/// how many there are, or -1 if the points aren't in one region, and `out` gets the first `capacity` of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_space_chokepoints(
    space: *const SegdistSpace,
    a: *const f64,
    b: *const f64,
    radius: f64,
    out: *mut SegdistChokepoint,
    capacity: usize,
    count: *mut i64,
) -> SegdistStatus {
    // SAFETY: the header's contract is that each pointer reaches the values that this function names.
    guarded(|| unsafe {
        let (space, [a, b]) = (object("space", space)?, points!([a, b]: [f64; 2]));
        let (out, count) = (Output::new("out", out, capacity)?, Output::new("count", count, 1)?);
        let found = space.space.chokepoints(a, b, radius)?;
        count.set(0, found.as_ref().map_or(-1, |found| found.len() as i64));
        out.fill(found.iter().flatten().map(|gap| {
            let [from, to] = gap.places().each_ref().map(|end| [end.point()[0], end.point()[1]]);
            SegdistChokepoint { distance: gap.distance(), from, to }
        }));
        Ok(())
    })
}

/// Writes the greatest radius of a disc that can move from `a` to `b`, or 0 if there is no way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_space_widest_radius(
    space: *const SegdistSpace,
    a: *const f64,
    b: *const f64,
    out: *mut f64,
) -> SegdistStatus {
    ask!(space, [a, b], out => space.space.widest_radius(a, b))
}

/// Lists the boundary of open space, and the lines and points of solid layers that stand in it. `count`
/// gets how many walls there are, and `out` the first `capacity` of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_space_walls(
    space: *const SegdistSpace,
    out: *mut SegdistWall,
    capacity: usize,
    count: *mut usize,
) -> SegdistStatus {
    // SAFETY: the header's contract is that each pointer reaches the values that this function names.
    guarded(|| unsafe {
        let (space, out) = (object("space", space)?, Output::new("out", out, capacity)?);
        Output::new("count", count, 1)?.set(0, space.space.walls().len());
        out.fill(space.walls());
        Ok(())
    })
}

/// Frees a space that no other thread is using. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_space_free(space: *mut SegdistSpace) {
    if !space.is_null() {
        // SAFETY: it came from `into_raw`.
        drop(unsafe { Box::from_raw(space) });
    }
}
