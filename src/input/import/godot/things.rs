//! The nodes and tiles of a 2D scene, as the things that selectors pick from.

use std::rc::Rc;

use glam::{DAffine2, DVec2, IVec2};

use super::physics::{AREA, BODY, shape_labels};
use super::plane::{ENDLESS, collision_outlines, drawn_line, placements};
use super::project::Project;
use super::properties::{Labeller, PointKind};
use super::roles::carried;
use super::tile_layer::{TileLayer, unturned};
use super::tree::Tree;
use crate::input::import::guess::TreeNode;
use crate::input::import::scene::{Labels, Layer, Outline, Scene, SceneBuilder, SceneItem, Shape, Tile, bounds_of};
use crate::input::source::Diagnostic;
use crate::world::Grid;

/// The side of a tile in a scene that has none, in pixels.
const USUAL_TILE: f64 = 32.0;
/// The copies of a tile are placed to this share of a tile.
const STEP: f64 = 1.0 / 4096.0;
/// How far from the origin anything may lie, in pixels.
const FURTHEST: f64 = 1e10;

/// `tile_pixels` is the side of a tile, if it is not that of the fullest layer's.
pub fn scene(
    project: &mut Project,
    tree: &Tree,
    nodes: &[TreeNode],
    tile_layers: &[TileLayer],
    tile_pixels: Option<f64>,
) -> Result<Scene, Diagnostic> {
    let placements = placements(project, tree);
    let fullest = tile_layers.iter().max_by_key(|layer| layer.cells.values().map(Vec::len).sum::<usize>());
    let drawn = fullest.map(|layer| (layer.set.size.x * placements[layer.node].x_axis.length() * 1e3).round() / 1e3);
    let tile_pixels = tile_pixels.or(drawn.filter(|side| (0.01..1e6).contains(side))).unwrap_or(USUAL_TILE);
    let to_tiles = DAffine2::from_scale(DVec2::splat(1.0 / tile_pixels));
    let placements = placements.into_iter().map(|placement| to_tiles * placement).collect();
    let tile = |point: &[f64]| DVec2::from_slice(point) / tile_pixels;
    let (labeller, carried) = (Labeller::new(tree, nodes, PointKind { parts: 2, tile: &tile }), carried(tree, nodes));
    let (builder, extent) = Default::default();
    let mut things = Things { project, tree, placements, tile_pixels, labeller, carried, builder, extent };

    tile_layers.iter().try_for_each(|layer| things.add_tiles(layer))?;
    let listed = tree.listed(|node| node.has_place(false) && !node.class.starts_with("TileMap"));
    listed.into_iter().try_for_each(|node| things.add_node(node, fullest.is_some()))?;
    things.finish()
}

/// The bodies and tile layers of a scene that block, each with its opposite corners in tiles.
pub fn solids<'a>(tree: &'a Tree, scene: &'a Scene) -> impl Iterator<Item = (usize, (DVec2, DVec2))> {
    scene.things.iter().filter(|thing| !thing.collisions.is_empty()).filter_map(|thing| {
        let node = tree.find(0, thing.id.as_ref().unwrap_or(&thing.layer.path))?;
        let (least, most) = bounds_of(thing.collisions.iter().flat_map(|(_, outline)| &outline.corners).copied());
        let (nearest, furthest) = bounds_of(thing.places().map(|at| at - thing.centre));
        (!tree.nodes[node].is_area()).then_some((node, (least + nearest, most + furthest)))
    })
}

struct Things<'a, 'r> {
    project: &'a mut Project<'r>,
    tree: &'a Tree,
    /// From each node's space to tiles.
    placements: Vec<DAffine2>,
    tile_pixels: f64,
    labeller: Labeller<'a>,
    /// For each node, whether it is or lies in a body that moves.
    carried: Vec<bool>,
    builder: SceneBuilder,
    /// Points that the map must reach, each with the node that it belongs to.
    extent: Vec<(DVec2, usize)>,
}

/// A collision shape, with the name of its node.
struct Collider<'a> {
    name: &'a str,
    shape: Shape,
    outline: Outline,
}

impl<'a> Things<'a, '_> {
    fn add(&mut self, thing: SceneItem, node: usize) -> Result<(), Diagnostic> {
        let outlines = thing.collisions.iter().map(|(_, outline)| outline).chain([&thing.outline]);
        let is_near = |corner: &DVec2| corner.abs().cmplt(DVec2::splat(FURTHEST / self.tile_pixels)).all();
        if !outlines.flat_map(|outline| &outline.corners).chain([&thing.centre]).all(is_near) {
            return Err(self.tree.too_far(node));
        }
        self.builder.add(thing, || self.tree.origin(node)).map(drop)
    }

    fn add_tiles(&mut self, TileLayer { node, name, set, collides, cells }: &TileLayer) -> Result<(), Diagnostic> {
        let (placement, whole) = (self.placements[*node], self.labeller.layer(*node));
        let own = [self.labeller.labels(*node)?].into_iter().chain(whole.labels[1..].iter().cloned());
        let labels = name.iter().map(|name| Rc::new(Labels::new(name, []))).chain(own).collect();
        let path = name.as_ref().map_or(whole.path.clone(), |name| format!("{}/{name:.200}", whole.path));
        let layer = Rc::new(Layer { labels, path, ..Layer::default() });
        for (&id, cells) in cells {
            let ((id, turn), first) = (unturned(id), set.middle(cells[0]));
            let place = |corner| placement.transform_point2(first + corner);
            let mut thing = SceneItem::new(&layer, Shape::Tile, set.cell().map(place), self.tree.nodes[*node].at);
            let offset = |&cell: &IVec2| placement.transform_vector2(set.middle(cell) - first);
            let offsets: Vec<DVec2> = cells.iter().map(offset).collect();
            let ((least, most), (nearest, furthest)) = (thing.outline.bounds(), bounds_of(offsets.iter().copied()));
            self.extent.extend([(least + nearest, *node), (most + furthest, *node)]);
            thing.copies = offsets
                .iter()
                .map(|offset| (offset / STEP).round().clamp(DVec2::splat(-1e9), DVec2::splat(1e9)).as_ivec2())
                .collect();
            (thing.step, thing.tile) = (STEP, Some(Tile { set: set.name.clone(), id: id[0].into() }));
            thing.labels = vec![Rc::new(Labels::new(&format!("{}:{}", id[1], id[2]), []))];
            if let Some(tile) = set.tiles.get(&id) {
                let polygon = |(bits, corners): &(u32, Vec<DVec2>)| {
                    (
                        shape_labels("", BODY, *bits),
                        Outline { corners: corners.iter().map(|&corner| place(turn(corner))).collect(), closed: true },
                    )
                };
                thing.collisions = tile.polygons.iter().filter(|_| *collides).map(polygon).collect();
                thing.tile_labels = Some(tile.labels.clone());
            }
            self.add(thing, *node)?;
        }
        Ok(())
    }

    /// The enabled shapes of a body or an area.
    fn colliders(&mut self, owner: usize) -> Result<Vec<Collider<'a>>, Diagnostic> {
        let (tree, mut colliders, mut corners) = (self.tree, Vec::new(), 0);
        for &child in tree.nodes[owner].children.iter().filter(|&&child| tree.nodes[child].is_collision_shape()) {
            let (node, placement) = (&tree.nodes[child], self.placements[child]);
            let place = |(shape, outline): (_, Outline)| Collider {
                name: &node.name,
                shape,
                outline: outline.map(|at| placement.transform_point2(at)),
            };
            let outlines = collision_outlines(self.project, node)?;
            corners += outlines.iter().map(|(_, outline)| outline.corners.len()).sum::<usize>();
            self.builder.check_room(corners, || tree.origin(child))?;
            colliders.extend(outlines.into_iter().map(place));
        }
        Ok(colliders)
    }

    fn add_node(&mut self, index: usize, has_tiles: bool) -> Result<(), Diagnostic> {
        let (tree, placement) = (self.tree, self.placements[index]);
        let node = &tree.nodes[index];
        let is_carried = self.carried[index];
        let has_shapes = (node.is_body() || node.is_area()) && !is_carried;
        let inner = tree.inner_body(index).filter(|_| !is_carried);
        let own = if has_shapes { self.colliders(index)? } else { Vec::new() };
        let covered = inner.filter(|_| own.is_empty()).map(|inner| self.colliders(inner)).transpose()?;

        let (shape, outline) = match drawn_line(self.project, node)? {
            Some(line) => (
                if line.closed { Shape::Polygon } else { Shape::Polyline },
                line.map(|at| placement.transform_point2(at)),
            ),
            None => footprint(covered.as_ref().unwrap_or(&own))
                .unwrap_or((Shape::Point, Outline::point(placement.translation))),
        };
        let (least, most) = outline.bounds();
        let mut thing = SceneItem::new(&self.labeller.layer(node.parent.unwrap_or(index)), shape, outline, node.at);
        if placement.translation.clamp(least, most) == placement.translation {
            thing.centre = placement.translation;
        }
        thing.face(placement.x_axis);

        // Among tiles, a stray marker must not stretch the map.
        let is_marker = thing.is_line() || node.is_area() || node.class == "Marker2D" || !node.scenes.is_empty();
        if node.is_moving_body() || (!has_tiles && is_marker && !is_carried && index > 0) {
            let reach = if thing.is_line() { [least, most] } else { [thing.centre; 2] };
            self.extent.extend([(reach[0] - 1e-3, index), (reach[1] + 1e-3, index)]);
        }
        let (prefix, bits) = (if node.is_area() { AREA } else { BODY }, node.physics_layers());
        for Collider { name, outline, .. } in own {
            let (least, most) = outline.bounds();
            if node.is_body() && (most - least).max_element() * self.tile_pixels < ENDLESS / 100.0 {
                self.extent.extend([(least, index), (most, index)]);
            }
            thing.collisions.push((shape_labels(name, prefix, bits), outline));
        }
        let thing = self.labeller.labelled(thing, index)?;
        self.add(thing, index)
    }

    fn finish(self) -> Result<Scene, Diagnostic> {
        let source = self.tree.file.source.clone();
        let (least, most) = bounds_of(self.extent.iter().map(|&(at, _)| at));
        let (corner, end) = ((least + 1e-4).floor(), (most - 1e-4).ceil());
        let Some(&(_, furthest)) = self.extent.iter().max_by(|one, other| one.0.length().total_cmp(&other.0.length()))
        else {
            let refusal = Diagnostic::new("the scene has no tiles and no 2D bodies").in_file(&source.path);
            return Err(refusal.help("name the scene of a level; what scripts add when the game runs cannot be seen"));
        };
        let size = (end - corner).max(DVec2::ONE);
        if size.max_element() > Grid::MAX_SIDE as f64 || corner.abs().max_element() > 1e8 {
            let (node, side) = (&self.tree.nodes[furthest], Grid::MAX_SIDE);
            let message = format!(
                "with `{}` the scene spans {} by {} tiles, and the limit is {side} a side",
                node.path, size.x, size.y
            );
            let help = "move what lies far out, or write a larger `godot: {tile_pixels: N}`";
            return Err(self.tree.error(furthest, message).help(help));
        }
        let scene =
            Scene::new(source, corner.as_ivec2(), size.as_ivec2(), DVec2::splat(self.tile_pixels), self.builder.things);
        Ok(Scene { is_tree: true, ..scene })
    }
}

/// One shape as it is, or the rectangle around several.
fn footprint(colliders: &[Collider]) -> Option<(Shape, Outline)> {
    match colliders {
        [] => None,
        [only] => Some((only.shape, only.outline.clone())),
        several => {
            let (least, most) = bounds_of(several.iter().flat_map(|collider| &collider.outline.corners).copied());
            Some((Shape::Rectangle, Outline::rectangle(least, most - least)))
        }
    }
}
