//! A place where particles are born, and the timer that says when.

use std::time::Duration;

use crate::burst::Point;
use crate::input::Button;

const INTERVAL: Duration = Duration::from_millis(50);

pub struct Emitter {
    position: Point,
    waited: Duration,
}

impl Emitter {
    pub fn new(x: f32, y: f32) -> Self {
        Self { position: Point { x, y }, waited: Duration::ZERO }
    }

    /// Lets one step pass. Calls `burst` for each one that falls due, with its place and its age.
    pub fn update(&mut self, step: Duration, key: Button, mut burst: impl FnMut(Point, Duration)) {
        // A press is one burst, at the step's end. Only holding on runs the timer.
        if key.presses > 0 || !key.held {
            (0..key.presses).for_each(|_| burst(self.position, Duration::ZERO));
            self.waited = Duration::ZERO;
            return;
        }
        self.waited += step;
        while self.waited > INTERVAL {
            self.waited -= INTERVAL;
            // What is left over is the time since this burst was due.
            burst(self.position, self.waited);
        }
    }
}
