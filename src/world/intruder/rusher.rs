//! The player who runs for it.

use super::controls::{Bot, Controls, Pace};
use super::course::Course;
use super::lookout::{Interest, Lookout};

#[derive(Debug)]
pub(super) struct Rusher<'a> {
    pub course: Course<'a>,
    pub lookout: Lookout,
}

impl Bot for Rusher<'_> {
    fn act(&mut self, controls: &mut Controls) {
        controls.set_pace(Pace::Run);
        if self.lookout.glance(controls, |_| Interest::New) || controls.avatar.body.ahead().is_empty() {
            self.course.follow_round(controls, self.lookout.in_sight());
        }
    }
}
