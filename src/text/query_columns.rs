//! The columns of a query file.

use super::schema::{Schema, lacking};

const POINT_AND_SEGMENT: [&str; 9] = ["px", "py", "pz", "ax", "ay", "az", "bx", "by", "bz"];
const TWO_SEGMENTS: [&str; 12] = ["ax", "ay", "az", "bx", "by", "bz", "cx", "cy", "cz", "dx", "dy", "dz"];
pub const CLAIMED_POINT: [&str; 3] = ["claimedx", "claimedy", "claimedz"];

/// What a file's rows hold.
#[derive(Clone, Copy, PartialEq)]
pub enum QueryKind {
    /// A point and a segment with one number, or two segments if the header says so.
    Distance,
    Closest,
    Within,
    Segments,
}

impl Schema for QueryKind {
    fn unnamed(&self) -> &'static [&'static str] {
        match self {
            Self::Distance => &[
                "px,py,ax,ay,bx,by",
                "px,py,ax,ay,bx,by,claimed",
                "px,py,pz,ax,ay,az,bx,by,bz",
                "px,py,pz,ax,ay,az,bx,by,bz,claimed",
            ],
            Self::Closest => &[
                "px,py,ax,ay,bx,by",
                "px,py,ax,ay,bx,by,claimedx,claimedy",
                "px,py,pz,ax,ay,az,bx,by,bz",
                "px,py,pz,ax,ay,az,bx,by,bz,claimedx,claimedy,claimedz",
            ],
            Self::Within => &[
                "px,py,ax,ay,bx,by,radius",
                "px,py,ax,ay,bx,by,radius,claimed",
                "px,py,pz,ax,ay,az,bx,by,bz,radius",
                "px,py,pz,ax,ay,az,bx,by,bz,radius,claimed",
            ],
            Self::Segments => &[
                "ax,ay,bx,by,cx,cy,dx,dy",
                "ax,ay,bx,by,cx,cy,dx,dy,claimed",
                "ax,ay,az,bx,by,bz,cx,cy,cz,dx,dy,dz",
                "ax,ay,az,bx,by,bz,cx,cy,cz,dx,dy,dz,claimed",
            ],
        }
    }

    fn expected(&self) -> &'static str {
        match self {
            Self::Distance => {
                "columns px,py[,pz],ax,ay[,az],bx,by[,bz][,claimed], or 6, 7, 9 or 10 numbers in that order"
            }
            Self::Closest => {
                "columns px,py[,pz],ax,ay[,az],bx,by[,bz][,claimed_x,claimed_y[,claimed_z]], \
                 or 6, 8, 9 or 12 numbers in that order"
            }
            Self::Within => {
                "columns px,py[,pz],ax,ay[,az],bx,by[,bz],radius[,claimed], or 7, 8, 10 or 11 cells in that order"
            }
            Self::Segments => {
                "columns ax,ay[,az],bx,by[,bz],cx,cy[,cz],dx,dy[,dz][,claimed], \
                 or 8, 9, 12 or 13 numbers in that order"
            }
        }
    }

    fn knows(&self, name: &str) -> bool {
        POINT_AND_SEGMENT.contains(&name)
            || TWO_SEGMENTS.contains(&name)
            || name == "claimed"
            || (*self == Self::Closest && CLAIMED_POINT.contains(&name))
            || (*self == Self::Within && name == "radius")
    }

    fn missing(&self, names: &[String]) -> Vec<String> {
        let has = |column: &&str| names.iter().any(|name| name == column);
        let extra: &[&str] = match self {
            Self::Closest if CLAIMED_POINT.iter().chain(&["claimed"]).any(has) => &CLAIMED_POINT,
            Self::Within => &["radius"],
            _ => &[],
        };
        let points: &[&str] = if self.has_two_segments(names) { &TWO_SEGMENTS } else { &POINT_AND_SEGMENT };
        let missing = lacking(&[points, extra].concat(), names);
        missing.iter().map(|name| name.replace("claimed", "claimed_")).collect()
    }
}

impl QueryKind {
    pub(super) fn has_two_segments(self, names: &[String]) -> bool {
        let has = |column: &str| names.iter().any(|name| name == column);
        self == Self::Segments || (self == Self::Distance && !has("px") && (has("cx") || has("dx")))
    }
}
