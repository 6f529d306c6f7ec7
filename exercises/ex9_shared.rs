//! A firework's sparks fly as they should, but each takes 20 bytes, and every update rewrites them
//! all. Keep the same flight with 8 bytes a spark, and a few more for the whole burst.
//!
//! Check your answer with `cargo course exercise 9`.

pub const SPARKS: usize = 1000;
/// In pixels per second per second.
const GRAVITY: f32 = 100.0;

struct Spark {
    position: (f32, f32),
    velocity: (f32, f32),
    age: f32,
}

pub struct Burst {
    sparks: [Spark; SPARKS],
}

impl Burst {
    pub fn new(origin: (f32, f32), velocities: [(f32, f32); SPARKS]) -> Self {
        let spark = |velocity| Spark { position: origin, velocity, age: 0.0 };
        Self { sparks: velocities.map(spark) }
    }

    pub fn update(&mut self, seconds: f32) {
        for spark in &mut self.sparks {
            spark.age += seconds;
            spark.velocity.1 += GRAVITY * seconds;
            spark.position.0 += spark.velocity.0 * seconds;
            spark.position.1 += spark.velocity.1 * seconds;
        }
    }

    pub fn position(&self, index: usize) -> (f32, f32) {
        self.sparks[index].position
    }
}
