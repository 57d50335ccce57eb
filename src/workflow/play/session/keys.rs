//! The keys between two ticks.

use crate::store::trace::Input;

#[derive(Debug, Default)]
pub struct Keys {
    held: Input,
    /// What was pressed since the last tick, so that a tap which is over by the next still counts.
    pressed: Input,
}

impl Keys {
    pub fn hold(&mut self, way: [i8; 2], crouch: bool, run: bool) {
        let way = way.map(i8::signum);
        for axis in (0..2).filter(|&axis| way[axis] != 0 && way[axis] != self.held.way[axis]) {
            (self.pressed.way[axis], self.pressed.crouch, self.pressed.run) = (way[axis], crouch, run);
        }
        self.held = Input { way, crouch, run, act: false };
    }

    pub fn act(&mut self) {
        self.pressed.act = true;
    }

    /// The input for a tick.
    pub fn take(&mut self) -> Input {
        let pressed = std::mem::take(&mut self.pressed);
        let way = [0, 1].map(|axis| if self.held.way[axis] == 0 { pressed.way[axis] } else { self.held.way[axis] });
        let gait = if self.held.way == [0, 0] && way != [0, 0] { pressed } else { self.held };
        Input { way, act: pressed.act, ..gait }
    }
}
