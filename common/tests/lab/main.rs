//! The lab, tested through a game of its own. One program, since each takes time to build.

mod audit;
mod canvas;
mod declarations;
mod endings;
mod files;
mod machine;
mod own_game;
mod window;

const GAME: harness::Binary = harness::Binary::at(env!("CARGO_BIN_EXE_fixture"));
