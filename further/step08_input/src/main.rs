use std::time::Duration;

use common::{Canvas, Color, Key, Knob, Reading, Scenario, Stage, Window};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use step08_input::{Button, Emitter, Input, Particle, Point, Pool};

#[global_allocator]
static ALLOCATOR: common::CountingAllocator = common::COUNTING_ALLOCATOR;

const SLACK: Duration = Duration::from_micros(2500);
const MAX_FPS: Knob = Knob::max_fps_off();
const STEP_HZ: Knob = Knob::step_hz(60);
const CATCH_UP: Knob = Knob::catch_up_ms(250);
const SPAWN: Knob = Knob::spawn(1, 100_000);

const STAGE: Stage = Stage::new("Step 8: input")
    .idea("Each update takes the keys from its own step.")
    .broken_by(Scenario::Crowd)
    .keys(&[(Key::F, "fountain"), (Key::H, "fountain")])
    .readings(&[Reading::PRESSES])
    .knobs(&[MAX_FPS, STEP_HZ, CATCH_UP, SPAWN])
    .interpolates();

fn main() -> common::Result<()> {
    let mut window = Window::open(STAGE)?;
    let mut game = Game::new(window.seed());
    let mut input = Input::default();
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
            game.update(step, window.count(SPAWN), input);
            window.report_presses(input.presses());
            window.count_update();
            backlog -= step;
            updates += 1;
        }
        window.report_backlog(backlog);

        // The backlog says how far the clock has got into the next step.
        let blend = backlog.div_duration_f32(step);
        game.draw(window.canvas(), blend);
        let particles = &game.particles;
        let life_used = |slot| Some(particles.get(slot)?.life_used());
        window.report_slots(particles.live(), particles.slots(), life_used);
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

struct Game {
    rng: Xoshiro256PlusPlus,
    emitters: [Emitter; 3],
    particles: Pool,
    last_step: Duration,
}

impl Game {
    fn new(seed: u64) -> Self {
        Self {
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            emitters: [10.0, 140.0, 270.0].map(|x| Emitter::new(x, 10.0)),
            particles: Pool::default(),
            last_step: Duration::ZERO,
        }
    }

    fn update(&mut self, step: Duration, spawn: usize, input: Input) {
        self.last_step = step;
        self.particles.update(step);
        let mut burst = |origin, age| {
            for _ in 0..spawn {
                self.particles.spawn(Particle::new(origin, age, &mut self.rng));
            }
        };
        for (emitter, key) in self.emitters.iter_mut().zip([Button::HELD, input.f, input.h]) {
            emitter.update(step, key, &mut burst);
        }
    }

    fn draw(&self, canvas: &mut Canvas, blend: f32) {
        canvas.clear(Color::DARK_GREY);
        // The picture is a whole step ago for a blend of 0, and now for 1.
        let ago = self.last_step.mul_f64(f64::from(1.0 - blend));
        for Point { x, y } in self.particles.iter().filter_map(|particle| particle.position(ago)) {
            canvas.fill_rect(x, y, 5.0, 5.0, Color::GREEN);
        }
    }
}
