//! Finding each guard's route among the nodes of a scene, whose guards need not all be set up alike.

use std::collections::{BTreeMap, BTreeSet};

use super::actors::route_sources;
use super::roles::{Roles, TreeNode, family};
use crate::input::import::scene::{GuardRoute, NEAR, RouteSource, Routes, Scene, SceneItem, Selector};
use crate::text::counted;

const MOST_GUARDS: usize = 1000;
const MOST_FOLDERS: usize = 200;
/// In one note.
const MOST_NAMED: usize = 4;

/// A node whose children are the stops of a route.
struct Folder<'a> {
    node: usize,
    stops: Vec<&'a SceneItem>,
    /// Whether their names say that they are for a patrol.
    is_patrol: bool,
}

pub(super) struct Patrols<'a> {
    scene: &'a Scene,
    nodes: &'a [TreeNode],
    /// The markers that have no role, by their indices. Those in a player or a guard count only if they are stops.
    markers: BTreeSet<usize>,
    /// The guards that have no route yet.
    posts: Vec<(usize, &'a SceneItem)>,
    /// The lines and waypoints that some guard walks, by their indices.
    used: BTreeSet<usize>,
    folders: Vec<Folder<'a>>,
    /// Each source, with the guards that find their routes in it.
    walkers: Vec<(RouteSource, Vec<usize>)>,
}

impl<'a> Patrols<'a> {
    /// `select` picks the guards of `roles`.
    pub fn find(scene: &'a Scene, nodes: &'a [TreeNode], roles: &Roles, select: &[Selector]) -> Self {
        let things: BTreeMap<_, _> = scene.things.iter().filter_map(|it| Some((it.id.as_deref()?, it))).collect();
        let placed = |&node: &usize| Some((node, *things.get(&*nodes[node].id)?));
        let posts = roles.guards.iter().filter_map(placed).take(MOST_GUARDS).collect();
        let players: BTreeSet<_> = roles.players.iter().filter_map(placed).map(|(_, thing)| thing.index).collect();
        let actors = roles.actors(nodes);
        let folder = |node: usize| {
            let mut stops = nodes[node].stops(nodes);
            stops.retain(|stop| actors.contains(&node) || !actors.contains(stop));
            let is_patrol = !actors.contains(&node) && nodes[node].holds_patrol(nodes, &stops);
            let stops: Vec<_> = stops.iter().filter_map(placed).map(|(_, thing)| thing).collect();
            (stops.len() > 1).then_some(Folder { node, stops, is_patrol })
        };
        let folders: Vec<_> = (0..nodes.len()).filter_map(folder).take(MOST_FOLDERS).collect();
        let places = [&roles.goals[0], &roles.goals[1], &roles.checkpoints, &roles.doors].into_iter().flatten();
        let busy = &actors | &places.flat_map(|&node| family(nodes, node)).collect();
        let idle = (0..nodes.len()).filter(|node| !busy.contains(node)).filter_map(|node| Some(placed(&node)?.1));
        let markers = idle.filter(|thing| thing.classes().iter().any(|class| class.starts_with("Marker")));
        let markers = markers.chain(folders.iter().flat_map(|it| it.stops.clone())).map(|it| it.index).collect();
        let mut found = Self { scene, nodes, markers, posts, used: BTreeSet::new(), folders, walkers: Vec::new() };

        let (properties, [lines, waypoints]) = route_sources(scene, select);
        for source in properties {
            // A property such as `player_path` leads to whom it chases.
            found.take(source, |_, route| !waypoints_of(route).any(|stop| players.contains(&stop.index)));
        }
        // An exported guard walks only the path that it names.
        let is_free = |guard: &SceneItem| guard.patrol.is_none();
        found.take(lines.clone(), |guard, route| {
            is_free(guard) && route.line.is_some_and(|line| guard.is_nested_with(line))
        });
        let owned = found.used.clone();
        found.take(lines, |guard, route| is_free(guard) && route.line.is_some_and(|line| !owned.contains(&line.index)));
        found.take(waypoints, |guard, route| {
            is_free(guard) && waypoints_of(route).all(|stop| is_named_after(stop.name(), guard.name()))
        });
        found.take_folders();
        found
    }

    /// Gives a source to the posts that find a route in it which passes a test.
    fn take(&mut self, source: RouteSource, fits: impl Fn(&SceneItem, &GuardRoute) -> bool) {
        let (routes, mut walkers) = (Routes::new(self.scene, &source), Vec::new());
        self.posts.retain(|&(node, guard)| {
            let route = routes.of(guard, guard.centre).ok().filter(|it| it.stops.len() > 1 && fits(guard, it));
            let Some(route) = route else { return true };
            self.used.extend(waypoints_of(&route).chain(route.line).map(|thing| thing.index));
            walkers.push(node);
            false
        });
        match self.walkers.iter_mut().find(|(known, _)| *known == source) {
            Some((_, known)) => known.extend(walkers),
            None if walkers.is_empty() => {}
            None => self.walkers.push((source, walkers)),
        }
    }

    fn is_unused(&self, folder: &Folder) -> bool {
        !folder.stops.iter().any(|stop| self.used.contains(&stop.index))
    }

    /// A guard walks a folder of stops that is named after it, that it stands in, or that can be for no other guard.
    fn take_folders(&mut self) {
        let nodes = self.nodes;
        let free: Vec<_> = self.folders.iter().filter(|it| it.is_patrol && self.is_unused(it)).collect();
        let posts: Vec<_> = self.posts.iter().copied().filter(|(_, guard)| guard.patrol.is_none()).collect();
        let mut chosen: BTreeMap<usize, &Folder> = BTreeMap::new();
        for &(node, guard) in &posts {
            let gap =
                |it: &Folder| it.stops.iter().map(|stop| stop.centre.distance(guard.centre)).fold(f64::MAX, f64::min);
            let near = free.iter().map(|it| (gap(it), it)).filter(|(gap, _)| *gap <= NEAR);
            let nearest = || near.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, it)| it);
            let mut named = free.iter().filter(|it| is_named_after(&nodes[it.node].name, guard.name()));
            let namesake = named.next().filter(|_| named.next().is_none());
            chosen.extend(namesake.or_else(nearest).map(|&folder| (node, folder)));
        }
        let spare: BTreeSet<usize> =
            &free.iter().map(|it| it.node).collect::<BTreeSet<_>>() - &chosen.values().map(|it| it.node).collect();
        let idle: BTreeSet<usize> = posts.iter().map(|it| it.0).filter(|node| !chosen.contains_key(node)).collect();
        for &folder in free.iter().filter(|it| spare.contains(&it.node)) {
            let parent = nodes.iter().position(|node| node.children.contains(&folder.node));
            let only = |around: usize, among: &BTreeSet<usize>| {
                let mut inside = family(nodes, around).filter(|node| among.contains(node));
                inside.next().filter(|_| inside.next().is_none())
            };
            let mut scopes = [folder.node].into_iter().chain(parent).filter(|&around| only(around, &spare).is_some());
            chosen.extend(scopes.find_map(|around| only(around, &idle)).map(|guard| (guard, folder)));
        }
        let walkers = |folder: &&Folder| {
            let own = posts.iter().filter(|(node, _)| chosen.get(node).is_some_and(|it| it.node == folder.node));
            let own: BTreeSet<_> = own.map(|(_, guard)| guard.index).collect();
            (!own.is_empty()).then(|| (self.source(folder), own))
        };
        for (source, own) in free.iter().filter_map(walkers).collect::<Vec<_>>() {
            self.take(source, |guard, _| own.contains(&guard.index));
        }
    }

    /// By its layer if that picks just its stops, so that more can be added, and otherwise by their ids.
    fn source(&self, folder: &Folder) -> RouteSource {
        let by_layer = Selector { layer: vec![self.nodes[folder.node].id.clone()], ..Selector::default() };
        let by_id =
            Selector { id: folder.stops.iter().filter_map(|it| it.id.clone()).collect(), ..Selector::default() };
        let is_exact = by_layer.picked(self.scene).count() == folder.stops.len();
        RouteSource::Among(vec![if is_exact { by_layer } else { by_id }])
    }

    /// The guards by their sources, the most common first. The posts go with that one, unless it would make them walk.
    pub fn groups(&self) -> Vec<(RouteSource, Vec<usize>)> {
        let mut groups = self.walkers.clone();
        groups.sort_by_key(|(_, guards)| std::cmp::Reverse(guards.len()));
        let Some((source, _)) = groups.first() else { return vec![Default::default()] };
        let routes = Routes::new(self.scene, source);
        let would_walk = |guard: &'a SceneItem| routes.of(guard, guard.centre).is_ok_and(|route| route.stops.len() > 1);
        let apart: Vec<_> = self.posts.iter().filter(|post| would_walk(post.1)).map(|post| post.0).collect();
        groups.extend((!apart.is_empty()).then_some((RouteSource::Own, apart)));
        groups
    }

    /// What to tell the user, if some guards stand still while some of the `paths` or markers are not walked.
    pub fn note(&self, paths: &[Selector]) -> Option<String> {
        let paths = self.scene.picked(paths).into_iter().filter(|path| path.is_line());
        let markers = self.markers.iter().map(|&index| &self.scene.things[index]);
        let unused = paths.chain(markers).filter(|thing| !self.used.contains(&thing.index));
        let listed = |things: Vec<&SceneItem>| {
            let ids =
                things.iter().take(MOST_NAMED).map(|it| format!("`{:.80}`", it.id.as_deref().unwrap_or_default()));
            let more = if things.len() > MOST_NAMED { " and more" } else { "" };
            (!things.is_empty()).then(|| ids.collect::<Vec<_>>().join(", ") + more)
        };
        let (posts, unused) = (listed(self.posts.iter().map(|it| it.1).collect())?, listed(unused.collect())?);
        Some(format!(
            "left {} standing ({posts}), though no guard walks {unused}; to join a guard to its path or its markers' \
             parent, give it a NodePath in a variable or metadata called `route`",
            counted(self.posts.len(), "guard")
        ))
    }
}

fn waypoints_of<'a>(route: &GuardRoute<'a>) -> impl Iterator<Item = &'a SceneItem> {
    route.stops.iter().filter_map(|stop| stop.waypoint)
}

/// `Guard1Route` and `route_guard1` are named after `Guard1`, and `Guard12Route` is not.
fn is_named_after(name: &str, guard: &str) -> bool {
    let (name, guard) = (name.to_lowercase(), guard.to_lowercase());
    name.ends_with(&guard) || name.strip_prefix(&guard).is_some_and(|rest| !rest.starts_with(char::is_numeric))
}
