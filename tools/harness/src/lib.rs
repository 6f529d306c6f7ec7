//! Reads the traces of the real stage binaries, and holds the checks that their tests share.

#[cfg(feature = "checks")]
mod checks;
mod trace;

#[cfg(feature = "checks")]
pub use checks::*;
pub use trace::Trace;
