//! The camera trails a running hero, who should soon stand still on the screen while the scenery
//! glides by. Instead the hero shivers. Mend it, for uneven frames too, and keep the trailing.
//!
//! Check your answer with `cargo course exercise 11`.

use std::time::Duration;

const STEP: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Game {
    backlog: Duration,
    previous_hero: f32,
    hero: f32,
    camera: f32,
}

impl Game {
    /// Called once a frame. Returns where to draw from: the hero's x, and the camera's.
    pub fn frame(&mut self, delta: Duration) -> (f32, f32) {
        self.backlog += delta;
        while self.backlog >= STEP {
            self.previous_hero = self.hero;
            self.hero += 300.0 * STEP.as_secs_f32();
            self.camera = follow(self.camera, self.hero, STEP);
            self.backlog -= STEP;
        }
        let blend = self.backlog.div_duration_f32(STEP);
        (between(self.previous_hero, self.hero, blend), self.camera)
    }
}

/// Closes 99% of the gap in a second.
fn follow(camera: f32, target: f32, elapsed: Duration) -> f32 {
    between(target, camera, 0.01_f32.powf(elapsed.as_secs_f32()))
}

fn between(from: f32, to: f32, blend: f32) -> f32 {
    from + (to - from) * blend
}
