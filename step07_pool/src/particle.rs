//! One particle: it falls, drifts right, and lives half a second.

use std::time::Duration;

use rand::{Rng, RngExt};

/// In pixels per second.
const FALL_SPEED: f32 = 270.0;
const MAX_DRIFT: f32 = 150.0;
const LIFETIME: Duration = Duration::from_millis(500);
/// Steps are rounded, so a life can end a hair into one. So little is not worth a slot.
const HAIR: Duration = Duration::from_micros(100);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    position: Point,
    drift: f32,
    age: Duration,
}

impl Particle {
    /// A particle that left `origin` a moment ago, and is already `age` old.
    pub fn new(origin: Point, age: Duration, rng: &mut impl Rng) -> Self {
        let drift = rng.random::<f32>() * MAX_DRIFT;
        Self { position: moved(origin, drift, age.as_secs_f32()), drift, age }
    }

    /// Moves it by one step, and returns whether it was alive as that began. If so, it must stay,
    /// because the picture is up to a step behind.
    #[inline]
    pub fn update(&mut self, step: Duration) -> bool {
        self.position = moved(self.position, self.drift, step.as_secs_f32());
        let was_alive = self.age < LIFETIME - HAIR;
        self.age += step;
        was_alive
    }

    /// Where it was a moment `ago`. Nowhere, if that was before its birth or after its death.
    #[inline]
    pub fn position(&self, ago: Duration) -> Option<Point> {
        let was_alive = ago <= self.age && self.age < LIFETIME + ago;
        was_alive.then(|| moved(self.position, self.drift, -ago.as_secs_f32()))
    }

    pub fn life_used(&self) -> f32 {
        self.age.div_duration_f32(LIFETIME)
    }
}

fn moved(from: Point, drift: f32, seconds: f32) -> Point {
    Point { x: from.x + drift * seconds, y: from.y + FALL_SPEED * seconds }
}
