//! Telling which nodes of a scene's tree are the stops of a route.

use super::roles::{NodeKind, TreeNode};
use super::words::{means, mentions};

const STOP: &str = "waypoint patrolpoint point marker stop wp";
/// These add nothing to a stop's name but which of them it is.
const WHICH: &str = "patrol path route left right top bottom middle end";
/// A guard has markers for other things too.
const OTHER_MARKS: &str = "spawn muzzle gun weapon bullet fire shoot attack aim hit eye light";
/// These leave no doubt that a node is for a patrol, wherever it is.
const PATROL: &str = "patrol waypoint route wp";

impl TreeNode {
    /// Its children that are the stops of a route, in the order in which they are walked.
    pub(super) fn stops(&self, nodes: &[Self]) -> Vec<usize> {
        let mut stops = self.children.clone();
        if self.is_folder() && self.is_named_as_route() && !std::ptr::eq(self, &nodes[0]) {
            // Among markers, any other node is only for looks.
            let has_spots = stops.iter().any(|&child| nodes[child].kind == NodeKind::Spot);
            stops.retain(|&child| match nodes[child].kind {
                NodeKind::Plain => !has_spots && nodes[child].children.is_empty(),
                kind => kind == NodeKind::Spot,
            });
            return stops;
        }
        let is_numbered = |&child: &usize| nodes[child].name.ends_with(|letter: char| letter.is_ascii_digit());
        stops.retain(|child| {
            let Self { name, kind, children, .. } = &nodes[*child];
            *kind == NodeKind::Spot
                && children.is_empty()
                && mentions(name, STOP)
                && !mentions(name, OTHER_MARKS)
                && (is_numbered(child) || means(name, &format!("{STOP} {WHICH}")))
        });
        if stops.len() == 1 && !is_numbered(&stops[0]) {
            return Vec::new();
        }
        // The first of `Marker2D`, `Marker2D2` and `Marker2D10` has no number.
        if stops.iter().filter(|stop| !is_numbered(stop)).nth(1).is_none() {
            stops.sort_by_key(|&stop| (nodes[stop].name.len(), &nodes[stop].name));
        }
        stops
    }

    /// Its own stops, or else those of a folder in it.
    pub(super) fn waypoints(&self, nodes: &[Self]) -> Vec<usize> {
        let folders = self.children.iter().map(|&child| &nodes[child]).filter(|child| child.is_folder());
        let folders = folders.filter(|child| child.is_named_as_route() || means(&child.name, STOP));
        let folders = folders.filter(|child| !mentions(&child.name, OTHER_MARKS));
        let mut lists = [self].into_iter().chain(folders).map(|holder| holder.stops(nodes));
        lists.find(|stops| !stops.is_empty()).unwrap_or_default()
    }

    /// Whether its name or those of its `stops` say that they are for a patrol.
    pub(super) fn holds_patrol(&self, nodes: &[Self], stops: &[usize]) -> bool {
        self.is_named_as_route() || stops.iter().all(|&stop| mentions(&nodes[stop].name, PATROL))
    }

    fn is_folder(&self) -> bool {
        matches!(self.kind, NodeKind::Plain | NodeKind::Placeless)
    }

    fn is_named_as_route(&self) -> bool {
        // A scene or a script called `Patrol` may well be the guard itself.
        !self.is_made && mentions(&self.name, PATROL) || means(&self.name, "path waypoint patrolpoint")
    }
}
