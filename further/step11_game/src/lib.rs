//! The game's parts, as a library, so that tests reach the real code.

pub mod game;
pub mod input;
mod paint;
pub mod scene;
