//! The whole frame of step 9: updating, spawning, clearing the canvas, counting and shading.

use std::collections::VecDeque;
use std::hint::black_box;
use std::ops::Range;

use benchmarks::{print_header, print_row, time_in_turns};
use common::{Canvas, Color};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use slab::Slab;
use step09_swarm::{Button, Emitter, Swarm};

use crate::layouts::{Fields, FloatBursts, Layout, Moving, Step8, Unmoving};
use crate::{BURSTS_ALIVE, STEP, UPDATES_PER_BURST};

const CASES: [(&str, usize); 5] = [
    ("1,000", 1000),
    ("100,000", 100_000),
    ("1,000,000", 1_000_000),
    ("3,000,000", 3_000_000),
    ("10,000,000", 10_000_000),
];
const NAMES: [&str; 10] = [
    "Step 8's pool and squares",
    "Step 8's pool, drawn as points",
    "A `Vec` of structs",
    "A `slab` of structs",
    "A `VecDeque` of structs",
    "A `VecDeque` of structs, never updated",
    "An array per field",
    "An array per field, never updated",
    "Bursts of `f32` velocities",
    "Step 9's swarm",
];
const SQUARES: usize = 0;
const POINTS: usize = 1;
/// The rows that keep whole particles.
const RIVALS: Range<usize> = 2..8;
/// The swarm's own idea, without its 16 bits.
const BURSTS: usize = 8;
const SWARM: usize = 9;
/// From step 8 to step 9, one change at a time.
const GAINS: [(&str, usize, usize); 3] = [
    ("Gain from points for squares, in `common`", SQUARES, POINTS),
    ("Gain from bursts for a pool", POINTS, BURSTS),
    ("Gain from 16 bits, with `common`'s `add_points_near`", BURSTS, SWARM),
];
/// Step 8 would take minutes with more.
const MOST_IN_A_POOL: usize = 1_000_000;

pub fn print_table() {
    let results = CASES.map(|(_, live)| measure(live));
    let columns = [&["Particles alive"][..], &CASES.map(|(label, _)| label)].concat();
    print_header("Milliseconds per frame", &columns);
    let print = |name: &str, cell: &dyn Fn(&[Option<f64>]) -> Option<String>| {
        print_row(name, results.iter().map(|times| cell(times).unwrap_or("not run".to_owned())));
    };
    for (row, name) in NAMES.into_iter().enumerate() {
        let decimals = |time| if time < 1.0 { 3 } else { 1 };
        print(name, &|times| times[row].map(|time| format!("{time:.*}", decimals(time))));
    }
    print("**Swarm: times the fastest rival**", &|times| {
        let fastest = times[RIVALS].iter().flatten().copied().reduce(f64::min)?;
        Some(format!("{:.1}", fastest / times[SWARM]?))
    });
    for (name, before, after) in GAINS {
        print(name, &|times| Some(format!("{:.1}", times[before]? / times[after]?)));
    }
}

/// In the order of [`NAMES`].
fn measure(live: usize) -> Vec<Option<f64>> {
    let mut games = [
        Game::new(Step8::<true>::default(), live),
        Game::new(Step8::<false>::default(), live),
        Game::new(Vec::<Moving>::with_capacity(live), live),
        Game::new(Slab::<Moving>::with_capacity(live), live),
        Game::new(VecDeque::<Moving>::with_capacity(live), live),
        Game::new(Unmoving::with_capacity(live), live),
        Game::new(Fields::<true>::with_capacity(live), live),
        Game::new(Fields::<false>::with_capacity(live), live),
        Game::new(FloatBursts::default(), live),
        Game::new(Swarm::default(), live),
    ];
    let left_out = if live > MOST_IN_A_POOL { RIVALS.start } else { 0 };
    let times = frame_times(&mut games[left_out..]);
    for (game, name) in games.iter().zip(NAMES).skip(RIVALS.start) {
        let share = difference(&game.canvas, &games[SWARM].canvas);
        assert!(share < 0.02, "the picture of {name} differs by {share}");
    }
    std::iter::repeat_n(None, left_out).chain(times.into_iter().map(Some)).collect()
}

/// In milliseconds.
fn frame_times(games: &mut [Game]) -> Vec<f64> {
    let play_one_burst = |game: &mut Game| (0..UPDATES_PER_BURST).for_each(|_| game.frame());
    for game in games.iter_mut() {
        (0..=BURSTS_ALIVE).for_each(|_| play_one_burst(game));
    }
    let times = time_in_turns(games, play_one_burst);
    times.iter().map(|time| time / UPDATES_PER_BURST as f64 / 1e6).collect()
}

/// How much two pictures differ, as a share of the light in the second. Rounding puts a few
/// points on the other side of a pixel's edge.
fn difference(one: &Canvas, other: &Canvas) -> f64 {
    let green = |pixel: &u32| f64::from(Color::hex(*pixel).channels()[1]);
    let background = f64::from(Color::DARK_GREY.channels()[1]);
    let pairs = one.pixels().iter().zip(other.pixels());
    let difference: f64 = pairs.map(|(one, other)| (green(one) - green(other)).abs()).sum();
    difference / other.pixels().iter().map(|pixel| green(pixel) - background).sum::<f64>()
}

struct Game {
    particles: Box<dyn Layout>,
    spawn: usize,
    emitter: Emitter,
    rng: Rng,
    canvas: Canvas,
}

impl Game {
    fn new(particles: impl Layout + 'static, live: usize) -> Self {
        Self {
            particles: Box::new(particles),
            spawn: live / BURSTS_ALIVE,
            emitter: Emitter::new(10.0, 10.0),
            rng: Rng::seed_from_u64(1),
            canvas: Canvas::new(black_box(400), black_box(400)),
        }
    }

    fn frame(&mut self) {
        self.particles.update(black_box(STEP));
        self.emitter.update(STEP, Button::HELD, |origin, age| {
            self.particles.spawn(origin, age, self.spawn, &mut self.rng);
        });
        self.canvas.clear(Color::DARK_GREY);
        self.particles.draw(&mut self.canvas, black_box(STEP / 2));
    }
}
