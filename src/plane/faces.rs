//! The region of each face of an arrangement.

use super::cover::{Cover, Covers};
use super::sweep::{Arrangement, FaceId, SubedgeId};
use crate::handle::{Handle, PerHandle, handles};

handles! {
    /// A connected part of open space, once walls and points of contact are taken out. They are
    /// numbered as the sweep meets them.
    RegionId,
}

pub(super) struct FaceRegions {
    regions: PerHandle<FaceId, Option<RegionId>>,
    pub count: usize,
}

impl FaceRegions {
    /// Joins the faces on the two sides of each subedge that is no wall.
    pub fn of(arrangement: &mut Arrangement, covers: &Covers, is_wall: impl Fn(SubedgeId) -> bool) -> Self {
        let Arrangement { subedges, faces, .. } = arrangement;
        for subedge in subedges.handles().filter(|&subedge| !is_wall(subedge)) {
            faces.join(FaceId::above(Some(subedge)), FaceId::above(subedges[subedge].below));
        }
        let mut found = Self { regions: PerHandle::filled(faces.len(), None), count: 0 };
        let all = [None].into_iter().chain(subedges.handles().map(Some));
        for face in all.filter(|&subedge| covers.above(subedge) == Cover::Open).map(FaceId::above) {
            // A group's root is its first member.
            let root = faces.root(face);
            if root == face {
                found.regions[face] = Some(RegionId::new(found.count));
                found.count += 1;
            }
            found.regions[face] = found.regions[root];
        }
        found
    }

    /// The region above a subedge, or below them all, if that is open.
    pub fn above(&self, subedge: Option<SubedgeId>) -> Option<RegionId> {
        self.regions[FaceId::above(subedge)]
    }
}
