//! The nodes of a 3D scene, as the things that selectors pick from.

use std::collections::BTreeMap;

use glam::{DAffine3, DVec3};

use super::project::Project;
use super::properties::{Labeller, PointKind};
use super::solids::curve;
use super::space::Collider;
use super::tree::Tree;
use crate::input::import::guess::TreeNode;
use crate::input::import::mesh::{BoundingBox, FloorPlan, Marker};
use crate::input::import::scene::{Scene, SceneBuilder};
use crate::input::source::Diagnostic;

pub fn scene(
    project: &mut Project,
    tree: &Tree,
    nodes: &[TreeNode],
    placements: &[DAffine3],
    colliders: &[Collider],
    plan: &FloorPlan,
) -> Result<Scene, Diagnostic> {
    let mut builder = SceneBuilder::default();
    let in_space = |point: &[f64]| plan.tile(DVec3::from_slice(point));
    let mut labeller = Labeller::new(tree, nodes, PointKind { parts: 3, tile: &in_space });
    let mut bounds: BTreeMap<usize, BoundingBox> = BTreeMap::new();
    for collider in colliders {
        let own = BoundingBox::of(collider.faces.concat());
        // A model, such as that of a door, takes up what the bodies in it do.
        let is_around = |&node: &usize| collider.bits != 0 && tree.nodes[node].part.is_some();
        for node in [collider.node].into_iter().chain(tree.lineage(collider.node).skip(1).take_while(is_around)) {
            let all = bounds.entry(node).or_insert(own);
            *all = BoundingBox::of([all.low, all.high, own.low, own.high]);
        }
    }
    for index in tree.listed(|node| node.has_place(true)) {
        let (node, placement) = (&tree.nodes[index], placements[index]);
        let (points, is_closed) = if node.kind() == "Path" { curve(project, node)? } else { Default::default() };
        let points: Vec<DVec3> = points.into_iter().map(|[.., at]| placement.transform_point3(at)).collect();
        if !points
            .iter()
            .chain([&placement.translation])
            .all(|point| point.abs().max_element() < 1e7 && point.is_finite())
        {
            return Err(tree.too_far(index));
        }
        let own = [index].into_iter().chain(tree.inner_body(index)).find_map(|node| bounds.get(&node));
        let line = (!points.is_empty()).then_some((points, is_closed));
        let marker = Marker { place: placement.translation, forward: -placement.z_axis, line, bounds: own.copied() };
        let thing = plan.thing(marker, &labeller.layer(node.parent.unwrap_or(index)), node.at);
        builder.add(labeller.labelled(thing, index)?, || tree.origin(index))?;
    }
    Ok(plan.scene(tree.file.source.clone(), builder.things))
}
