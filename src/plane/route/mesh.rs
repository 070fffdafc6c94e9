//! Open space as convex pieces, with gates between them. A gate is a bridge, a step, or a diagonal of a cell.

use alloc::vec::Vec;

use super::convex::{Corner, Opening, cut_up};
use crate::handle::{Handle, PerHandle, handles};
use crate::index::Bounds;
use crate::plane::bridges::juts;
use crate::plane::cells::{CellCorner, PortId};
use crate::plane::passages::CellOutlines;
use crate::plane::vector::Vector;
use crate::plane::walls::Walls;
use crate::scalar::{exponent_of, pow2};
use crate::sorting::{sort_by_key, sorted_set};

/// The frame round an unbounded level is this many times its size away. From beyond that, any way round it is as good.
const FRAME_DISTANCE: f64 = 1024.0;

handles! {
    PieceId,
    /// Gates that are near each other tend to have near numbers.
    GateId,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum GateKind {
    /// With its rank among the bridges.
    Bridge(u32),
    Diagonal,
    /// A diagonal of the unbounded cell, to this corner of the frame round the level.
    ToFrame(u8),
}

/// An edge of a piece that is a gate.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// On the left and on the right of one who leaves.
    pub ends: [Vector; 2],
    pub gate: GateId,
    pub kind: GateKind,
    pub beyond: PieceId,
}

/// Its coordinates are scaled so that walls are about 1 long, and products stay in range.
pub(super) struct Mesh {
    /// The power of two that they were multiplied by.
    pub scale: f64,
    pub gate_count: usize,
    /// Counterclockwise from the lower left.
    frame: [Vector; 4],
    pieces: PerHandle<PieceId, Piece>,
    exits: Vec<Exit>,
    /// The exits that are diagonal steps, in the order of their pieces.
    steps: Vec<(PieceId, Exit)>,
    corners: Vec<Vector>,
    /// The first piece of each cell. Its others follow.
    first_piece: PerHandle<PortId, PieceId>,
}

/// Its exits and corners end where the next piece's start. A cell's only piece keeps no corners.
struct Piece {
    cell: PortId,
    first_exit: u32,
    first_corner: u32,
}

/// The gate that an opening is, once a piece has met it.
struct Link {
    kind: GateKind,
    first_met: Option<(PieceId, usize)>,
}

impl Mesh {
    pub fn of(walls: &Walls, outlines: &CellOutlines) -> Self {
        let Bounds { low, high } = bounds_of(walls);
        let scale = scale_of(walls, Vector::of(low).largest().max(Vector::of(high).largest()));
        let scaled = Bounds { low: low.map(|x| x * scale), high: high.map(|x| x * scale) };
        let Bounds { low, high } = scaled.grown(FRAME_DISTANCE * scaled.extent().max(1.0));
        let frame = [low, [high[0], low[1]], high, [low[0], high[1]]].map(Vector::of);
        let mut mesh = Self {
            scale,
            gate_count: 0,
            frame,
            pieces: PerHandle::default(),
            exits: Vec::new(),
            steps: Vec::new(),
            corners: Vec::new(),
            first_piece: PerHandle::filled(outlines.cells.index.cell_of.len(), PieceId::new(0)),
        };
        let link = |kind| Link { kind, first_met: None };
        let mut links: Vec<Link> =
            (0..outlines.bridge_count).map(|rank| link(GateKind::Bridge(rank as u32))).collect();
        // The unbounded cell becomes a polygon by a slit from the walls to the frame.
        links.push(link(GateKind::ToFrame(0)));

        let mut cells: Vec<PortId> = outlines.cells.all().collect();
        cells.sort_unstable_by_key(|&cell| outlines.cells.side_of(cell));
        for cell in cells {
            let (mut diagonals, first_diagonal) = (Vec::new(), links.len());
            let mut new_opening = |ends: [Vector; 2]| {
                let corner = frame.iter().position(|corner| ends.contains(corner));
                diagonals
                    .push(link(corner.map_or(GateKind::Diagonal, |corner| GateKind::ToFrame(corner as u8))));
                Opening((first_diagonal + diagonals.len() - 1) as u32)
            };
            let mut pieces: Vec<Vec<Corner>> = Vec::new();
            cut_up(mesh.polygon(walls, outlines, cell), &mut new_opening, &mut |piece| {
                pieces.push(piece.into())
            });
            links.append(&mut diagonals);
            mesh.first_piece[cell] = PieceId::new(mesh.pieces.len());
            for piece in &pieces {
                mesh.add_piece(cell, piece, &mut links);
                mesh.corners.extend(piece.iter().filter(|_| pieces.len() > 1).map(|corner| corner.at));
            }
        }
        mesh.add_steps(walls, outlines);
        mesh
    }

    /// Each is a gate of no width.
    fn add_steps(&mut self, walls: &Walls, outlines: &CellOutlines) {
        for (rank, step) in (outlines.bridge_count..).zip(&walls.steps) {
            let at = Vector::of(walls.nodes[step.node].rounded()) * self.scale;
            let cells = [2 * rank, 2 * rank + 1].map(|port| outlines.cells.of_port(PortId::new(port)));
            let pieces = cells.map(|cell| self.piece_at(cell, at));
            let (gate, kind) = (GateId::new(self.gate_count), GateKind::Bridge(rank as u32));
            self.gate_count += 1;
            self.steps.extend(
                [0, 1].map(|i| (pieces[i], Exit { ends: [at; 2], gate, kind, beyond: pieces[1 - i] })),
            );
        }
        sort_by_key(&mut self.steps, |&(piece, _)| piece);
    }

    fn polygon(&self, walls: &Walls, outlines: &CellOutlines, cell: PortId) -> Vec<Corner> {
        let mut polygon: Vec<Corner> = Vec::with_capacity(8);
        outlines.cells.walk_round(cell, &mut |corner| {
            let may_be_tip = juts(walls, outlines.cells.side_at(corner));
            let mut add = |at: Vector, opening: Option<usize>| {
                // A wall of no length is no edge.
                polygon.pop_if(|last| last.at == at && last.opening.is_none());
                let opening = opening.map(|number| Opening(number as u32));
                polygon.push(Corner { at, opening, may_be_tip, is_settled: false });
            };
            let at = Vector::of(outlines.cells.rounded(corner)) * self.scale;
            match corner {
                CellCorner::Departure(port) if Some(port) == outlines.outermost => {
                    let slit = Some(outlines.bridge_count);
                    add(at, slit);
                    self.frame.iter().for_each(|&corner| add(corner, None));
                    add(self.frame[0], slit);
                }
                CellCorner::Departure(port) => {
                    add(at, Some(port.index() / 2).filter(|&rank| rank < outlines.bridge_count))
                }
                CellCorner::Node(_) | CellCorner::Arrival(_) => add(at, None),
            }
        });
        let first = polygon[0].at;
        polygon.pop_if(|last| last.at == first && last.opening.is_none());
        polygon
    }

    fn add_piece(&mut self, cell: PortId, corners: &[Corner], links: &mut [Link]) {
        let (first_exit, first_corner) = (self.exits.len() as u32, self.corners.len() as u32);
        let piece = self.pieces.push(Piece { cell, first_exit, first_corner });
        for (corner, next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let Some(Opening(number)) = corner.opening else { continue };
            let Link { kind, first_met } = &mut links[number as usize];
            let (gate, beyond) = match *first_met {
                Some((other, exit)) => {
                    self.exits[exit].beyond = piece;
                    (self.exits[exit].gate, other)
                }
                None => {
                    *first_met = Some((piece, self.exits.len()));
                    self.gate_count += 1;
                    (GateId::new(self.gate_count - 1), piece)
                }
            };
            self.exits.push(Exit { ends: [next.at, corner.at], gate, kind: *kind, beyond });
        }
    }

    fn after(&self, piece: PieceId) -> Option<&Piece> {
        self.pieces.values().get(piece.index() + 1)
    }

    pub fn exits(&self, piece: PieceId) -> impl Iterator<Item = &Exit> {
        let end = self.after(piece).map_or(self.exits.len(), |next| next.first_exit as usize);
        let later_steps = &self.steps[self.steps.partition_point(|&(own, _)| own < piece)..];
        let steps = later_steps.iter().take_while(move |&&(own, _)| own == piece).map(|(_, exit)| exit);
        self.exits[self.pieces[piece].first_exit as usize..end].iter().chain(steps)
    }

    pub fn cell(&self, piece: PieceId) -> PortId {
        self.pieces[piece].cell
    }

    /// The piece of a cell that holds a point, or that it is least far outside.
    pub fn piece_at(&self, cell: PortId, p: Vector) -> PieceId {
        let depth = |piece: PieceId| {
            let end = self.after(piece).map_or(self.corners.len(), |next| next.first_corner as usize);
            let corners = &self.corners[self.pieces[piece].first_corner as usize..end];
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            edges.map(|(&a, &b)| (b - a).unit().cross(p - a)).fold(0.0, f64::min)
        };
        let all = (self.first_piece[cell].index()..self.pieces.len()).map(PieceId::new);
        let own = all.take_while(|&piece| self.cell(piece) == cell).map(|piece| (depth(piece), piece));
        own.max_by(|x, y| x.0.total_cmp(&y.0)).map_or(self.first_piece[cell], |(_, piece)| piece)
    }

    /// A point beyond a corner of the frame, which is more than `radius` from every wall.
    pub fn beyond_frame(&self, corner: u8, radius: f64) -> Vector {
        let outwards = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]][usize::from(corner)];
        self.frame[usize::from(corner)] + Vector::of(outwards) * (2.0 * radius)
    }
}

/// The power of two that takes a wall of a middling size to about 1, unless the frame would then overflow.
fn scale_of(walls: &Walls, largest_coordinate: f64) -> f64 {
    const SAMPLES: usize = 64;
    let exponent = |wall| {
        let [a, b] = walls.segment(wall).ends.map(|end| Vector::of(end.rounded()));
        exponent_of(if a == b { a.largest() } else { (b - a).largest() })
    };
    let mut exponents: Vec<i32> =
        walls.all.handles().step_by(walls.all.len().div_ceil(SAMPLES)).map(exponent).collect();
    exponents.retain(|&exponent| exponent > -1023);
    let exponents = sorted_set(exponents);
    let middling = exponents.get(exponents.len() / 2).copied().unwrap_or(if largest_coordinate > 0.0 {
        -1022
    } else {
        0
    });
    pow2(-middling.max(exponent_of(largest_coordinate) - 1000).min(1022))
}

fn bounds_of(walls: &Walls) -> Bounds<2> {
    let ends = walls.all.values().iter().flat_map(|wall| wall.ends);
    ends.map(|node| Bounds::of_point(walls.nodes[node].rounded())).fold(Bounds::EMPTY, Bounds::union)
}
