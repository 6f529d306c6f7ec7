mod tape;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;

use common::{Color, Key, Knob, Reading, Stage, Window};
use rand::RngExt;
use step12_replay::checksum::checksum;
use step12_replay::game::Game;
use step12_replay::input::Input;
use step12_replay::scene;

use tape::Tape;

#[global_allocator]
static ALLOCATOR: common::CountingAllocator = common::COUNTING_ALLOCATOR;

const SLACK: Duration = Duration::from_micros(2500);
const MAX_FPS: Knob = Knob::max_fps_off();
const STEP_HZ: Knob = Knob::step_hz(60);
const CATCH_UP: Knob = Knob::catch_up_ms(250);
const LEAK: Knob = Knob::whole("leak", "1 lets the drawing of a replay change the game", 0, 0, 1);
const TICK: Reading = Reading::count("tick");
const SCORE: Reading = Reading::count("score").off_panel();
const CHECKSUM: Reading = Reading::count("checksum").off_panel();
const CHECKED: Reading = Reading::count("checked");

const STAGE: Stage = Stage::new("Step 12: replays")
    .idea("Record what goes into each update, and play it again.")
    .keys(&[
        (Key::Left, "steer"),
        (Key::Right, "steer"),
        (Key::Space, "serve"),
        (Key::P, "pause"),
        (Key::R, "replay"),
    ])
    .readings(&[Reading::X, Reading::PRESSES, TICK, SCORE, CHECKSUM, CHECKED])
    .files(tape::FILES)
    .knobs(&[MAX_FPS, STEP_HZ, CATCH_UP, LEAK])
    .interpolates();

fn main() -> common::Result<()> {
    let mut window = Window::open(STAGE)?;
    let mut tape = Tape::load(&mut window)?;
    // A game that ends in an error or a `panic!` is the one most worth keeping.
    let outcome = catch_unwind(AssertUnwindSafe(|| play(&mut window, &mut tape)));
    tape.save(&mut window)?;
    outcome.unwrap_or_else(|cause| resume_unwind(cause))
}

fn play(window: &mut Window, tape: &mut Tape) -> common::Result<()> {
    let mut game = tape.new_game();
    let mut input = Input::default();
    let mut is_paused = false;
    let mut next_frame = Duration::ZERO;
    let mut last_frame = Duration::ZERO;
    let mut backlog = Duration::ZERO;

    while let Some(now) = window.next_refresh()?
        && tape.cue(&game, window)?
    {
        if now + SLACK < next_frame {
            continue;
        }
        // Count from the deadline, unless a stall has left it far behind.
        let period = window.period(MAX_FPS);
        next_frame = if now < next_frame + period * 3 / 2 { next_frame } else { now } + period;

        backlog += now - last_frame;
        last_frame = now;

        // Whatever is less than a step waits for the next frame.
        let step = window.period(STEP_HZ);
        let limit = update_limit(window.duration(CATCH_UP), step);
        let mut updates = 0;
        while backlog >= step {
            if updates == limit {
                panic(&mut backlog, window);
                break;
            }
            // The game has got as far as `now - backlog`. Take what happened in its next step.
            input.forget_presses();
            while let Some((_, event)) = window.next_key_event_before(now - backlog + step) {
                input.record(event);
            }
            // In a pause the steps go on, to hear the keys, but the game takes no part in them.
            is_paused ^= input.pause.presses % 2 == 1;
            if input.rewind.presses > 0 {
                (game, is_paused) = (tape.new_game(), false);
            }
            if tape.is_from_file() {
                is_paused = !tape.has_more_for(&game);
            }
            if !is_paused {
                tape.update(&mut game, window.value(STEP_HZ), input.controls())?;
            }
            window.report_presses(input.presses());
            window.count_update();
            backlog -= step;
            updates += 1;
        }
        window.report_backlog(backlog);

        // The backlog says how far the clock has got into the next step.
        let blend = backlog.div_duration_f32(step);
        // A paused game has no next step, so it is drawn where the last one left it.
        let blend = if is_paused { 1.0 } else { blend };
        let is_replaying = tape.has_more_for(&game);
        let shake = if is_replaying && window.count(LEAK) == 1 { shake(&mut game) } else { 0.0 };
        let notice = is_paused.then_some("PAUSED").or(is_replaying.then_some("REPLAY"));
        let canvas = window.canvas();
        scene::draw(&game, blend, notice, |[x, y, width, height], color| {
            canvas.fill_rect(x + shake, y, width, height, Color::hex(color));
        });
        window.report_paused(is_paused && !tape.is_from_file());
        window.report_x(game.ball.blended(blend).x);
        window.report(TICK, game.tick as f64);
        window.report(SCORE, game.score);
        window.report(CHECKSUM, checksum(&game));
        window.report(CHECKED, tape.checked);
    }
    Ok(())
}

/// A bug, on purpose: drawing takes its random numbers from the game's own generator.
fn shake(game: &mut Game) -> f32 {
    let has_sparks = game.sparks.iter().any(|spark| spark.life > 0.0);
    if has_sparks { game.rng.random_range(-2.0..2.0) } else { 0.0 }
}

/// How many steps one frame may run: `catch_up` to the nearest step, and at least one.
fn update_limit(catch_up: Duration, step: Duration) -> u32 {
    catch_up.div_duration_f64(step).round().max(1.0) as u32
}

/// Gives up the time that the game still owes. Unlike `panic!`, the game goes on.
fn panic(backlog: &mut Duration, window: &mut Window) {
    window.report_dropped(std::mem::take(backlog));
}
