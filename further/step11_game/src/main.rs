use std::time::Duration;

use common::{Color, Key, Knob, Reading, Stage, Window};
use step11_game::game::Game;
use step11_game::input::Input;
use step11_game::scene;

#[global_allocator]
static ALLOCATOR: common::CountingAllocator = common::COUNTING_ALLOCATOR;

const SLACK: Duration = Duration::from_micros(2500);
const MAX_FPS: Knob = Knob::max_fps_off();
const STEP_HZ: Knob = Knob::step_hz(60);
const CATCH_UP: Knob = Knob::catch_up_ms(250);
const SHIVER: Knob = Knob::whole("shiver", "1 leaves the blend running in a pause", 0, 0, 1);
const TICK: Reading = Reading::count("tick");
const SCORE: Reading = Reading::count("score").off_panel();

const STAGE: Stage = Stage::new("Step 11: a game")
    .idea("To pause, stop the updates and the blend.")
    .keys(&[(Key::Left, "steer"), (Key::Right, "steer"), (Key::Space, "serve"), (Key::P, "pause")])
    .readings(&[Reading::X, Reading::PRESSES, TICK, SCORE])
    .knobs(&[MAX_FPS, STEP_HZ, CATCH_UP, SHIVER])
    .interpolates();

fn main() -> common::Result<()> {
    let mut window = Window::open(STAGE)?;
    let mut game = Game::new(window.seed());
    let mut input = Input::default();
    let mut is_paused = false;
    let mut next_frame = Duration::ZERO;
    let mut last_frame = Duration::ZERO;
    let mut backlog = Duration::ZERO;

    while let Some(now) = window.next_refresh()? {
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
                panic(&mut backlog, &mut window);
                break;
            }
            // The game has got as far as `now - backlog`. Take what happened in its next step.
            input.forget_presses();
            while let Some((_, event)) = window.next_key_event_before(now - backlog + step) {
                input.record(event);
            }
            // In a pause the steps go on, to hear the keys, but the game takes no part in them.
            is_paused ^= input.pause.presses % 2 == 1;
            if !is_paused {
                game.update(step, input.controls());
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
        let blend = if is_paused && window.count(SHIVER) == 0 { 1.0 } else { blend };
        let canvas = window.canvas();
        scene::draw(&game, blend, is_paused.then_some("PAUSED"), |[x, y, width, height], color| {
            canvas.fill_rect(x, y, width, height, Color::hex(color));
        });
        window.report_paused(is_paused);
        window.report_x(game.ball.blended(blend).x);
        window.report(TICK, game.tick as f64);
        window.report(SCORE, game.score);
    }
    Ok(())
}

/// How many steps one frame may run: `catch_up` to the nearest step, and at least one.
fn update_limit(catch_up: Duration, step: Duration) -> u32 {
    catch_up.div_duration_f64(step).round().max(1.0) as u32
}

/// Gives up the time that the game still owes. Unlike `panic!`, the game goes on.
fn panic(backlog: &mut Duration, window: &mut Window) {
    window.report_dropped(std::mem::take(backlog));
}
