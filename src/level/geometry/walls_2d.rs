//! The walls of a 2D or flat scene, and the shapes that they come from.

use alloc::vec::Vec;

use super::piece::{Piece, VertexId};
use super::scene::Scene;
use super::site::Site;
use crate::Error;
use crate::handle::{Handle, PerHandle};
use crate::level::Role;
use crate::level::model::limits::MAX_WALL_PIECES;
use crate::level::model::store::{LayerId, ShapeId};
use crate::plane::{Barrier, Edge, Fill, NodeId, Outline, OutlineId, Plan, PolygonRing, WallId, Walls};

pub(crate) struct Walls2d {
    pub walls: Walls,
    shapes: PerHandle<OutlineId, ShapeId>,
    /// The first nodes are the scene's vertices, in order.
    vertices: usize,
}

pub(crate) fn node_at(vertex: VertexId) -> NodeId {
    NodeId::new(vertex.index())
}

impl Walls2d {
    /// The walls also know what covers each vertex of the `located` shapes. The doors are sorted.
    pub fn of(scene: &Scene, open_doors: &[LayerId], located: &[ShapeId]) -> Result<Self, Error> {
        let vertices = scene.vertices().map(|vertex| scene.in_plane(vertex)).collect();
        let mut plan = Plan {
            vertices,
            outlines: PerHandle::default(),
            tile_sizes: PerHandle::default(),
            edges: Vec::new(),
            probes: Vec::new(),
        };
        let mut shapes = PerHandle::default();
        let is_given_floor = |shape| scene.is_polygon(shape) && scene.store.label(shape).is_given();
        let doors_are_floors = !open_doors.is_empty() && scene.shapes_of(Role::Floor).any(is_given_floor);
        for shape in scene.wall_shapes() {
            let is_open_door = open_doors.binary_search(&scene.store.shapes[shape].layer).is_ok();
            if is_open_door && !(doors_are_floors && scene.is_polygon(shape)) {
                continue;
            }
            let ring =
                PolygonRing { outer: OutlineId::new(shapes.len()), fill: scene.store.shapes[shape].fill };
            let cells =
                scene.layer_use(shape).has_diagonal_steps.then(|| scene.store.joined_cells(shape)).flatten();
            let scale = scene.grid.map_or(1.0, |grid| grid.scale() as f64);
            for run in scene.store.runs(shape) {
                let own = shapes.push(shape);
                let outline = if ring.fill == Fill::OuterLessHoles { own } else { ring.outer };
                plan.tile_sizes.push(cells.map(|cells| cells.lattice.cell_size.map(|side| side * scale)));
                plan.outlines.push(match scene.role(shape) {
                    _ if !scene.is_polygon(shape) => Outline::Thin,
                    _ if is_open_door => Outline::Floor(ring),
                    Some(Role::Floor) => Outline::Floor(ring),
                    _ => Outline::Solid(ring),
                });
                let edge = |[a, b]: [VertexId; 2]| Edge {
                    ends: [a.min(b), a.max(b)].map(node_at),
                    outline,
                    is_reversed: a > b,
                };
                plan.edges.extend(scene.run_edges(shape, run).map(edge));
            }
        }
        plan.probes.extend(located.iter().flat_map(|&shape| scene.vertices_of(shape)).map(node_at));
        let limit = if scene.store.is_limited { MAX_WALL_PIECES } else { usize::MAX };
        let walls = Walls::of(plan, limit).ok_or_else(|| {
            Error::invalid(format!(
                "the solid and floor layers have more than the limit of {limit} edges, once they are cut where they meet"
            ))
        })?;
        Ok(Self { walls, shapes, vertices: scene.vertex_count() })
    }

    pub fn shape(&self, outline: OutlineId) -> ShapeId {
        self.shapes[outline]
    }

    /// The edge of the scene that a wall is part of.
    pub fn edge(&self, wall: WallId) -> Piece {
        let Edge { ends, outline, .. } = self.walls.all[wall].edge;
        Piece { ends: ends.map(|end| VertexId::new(end.index())), shape: self.shape(outline) }
    }

    pub fn is_door(&self, scene: &Scene, wall: WallId) -> bool {
        scene.layer_use(self.edge(wall).shape).role == Some(Role::Door)
    }

    pub fn barrier_sites(&self, Barrier { ends, walls }: &Barrier) -> [Site; 2] {
        [0, 1].map(|i| Site::at(self.edge(walls[i]), &ends[i]))
    }

    pub fn wall_site(&self, wall: WallId) -> Site {
        self.site(self.walls.all[wall].ends, self.edge(wall))
    }

    /// A node, as a point of the first shape that has a wall there.
    pub fn node_site(&self, node: NodeId) -> Site {
        let edges = self.walls.leaving(node).iter().map(|side| self.edge(side.wall()));
        self.site([node; 2], edges.min_by_key(|edge| edge.shape).expect("the node is on a wall"))
    }

    fn site(&self, nodes: [NodeId; 2], edge: Piece) -> Site {
        let are_vertices = nodes.iter().all(|node| node.index() < self.vertices);
        let ends = if are_vertices { nodes.map(|node| VertexId::new(node.index())) } else { edge.ends };
        Site { piece: Piece { ends, ..edge }, ends: nodes.map(|node| self.walls.nodes[node].clone()) }
    }
}
