//! The game's parts, as a library, so that tests and benchmarks reach the real code.

mod emitter;
mod input;
mod particle;
mod pool;

pub use emitter::Emitter;
pub use input::{Button, Input};
pub use particle::{Particle, Point};
pub use pool::Pool;
