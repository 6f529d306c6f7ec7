//! Step 7's pool and step 9's swarm, against other ways to keep particles.

mod frames;
mod layouts;
mod updates;

use std::time::Duration;

const STEP: Duration = Duration::from_nanos(16_666_666);
/// As in the stages: a burst every third update, and ten bursts alive.
const UPDATES_PER_BURST: usize = 3;
const BURSTS_ALIVE: usize = 10;

fn main() {
    updates::print_table();
    frames::print_table();
}
