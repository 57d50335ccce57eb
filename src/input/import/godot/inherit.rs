//! What nodes take over from their parents, other than their places.

use super::tree::Tree;

/// The classes whose children are not drawn in the level.
const SCREENS: [&str; 3] = ["CanvasLayer", "ParallaxBackground", "SubViewport"];
/// The `process_mode` of a node that does nothing.
const DISABLED: f64 = 4.0;

impl Tree {
    /// Marks the nodes that are disabled or on the screen, once all have been added.
    pub fn pass_down(&mut self) {
        // Some games keep the level itself in a CanvasLayer, whose bodies collide as any others do.
        let holds_level = self.holders(|_, node| node.is_body() || node.is_csg() || node.class.contains("Map"));
        for (index, holds_level) in holds_level.into_iter().enumerate() {
            let node = &self.nodes[index];
            let parent = node.parent.map(|parent| &self.nodes[parent]);
            let is_disabled = match node.number("process_mode").filter(|&mode| mode != 0.0) {
                Some(mode) => mode == DISABLED,
                None => parent.is_some_and(|parent| parent.is_disabled),
            };
            let is_screen = SCREENS.contains(&&*node.class) && node.switch("follow_viewport_enabled") != Some(true);
            let is_on_screen = is_screen && !holds_level || parent.is_some_and(|parent| parent.is_on_screen);
            (self.nodes[index].is_disabled, self.nodes[index].is_on_screen) = (is_disabled, is_on_screen);
        }
    }
}
