use common::{Canvas, Color, Scenario, Stage, Window};

const STAGE: Stage = Stage::new("Step 1: the naive loop")
    .idea("On every refresh of the display: update, then draw.")
    .slides(120.0, LEFT_WALL..RIGHT_WALL)
    .broken_by(Scenario::FastDisplay);

fn main() -> common::Result<()> {
    let mut window = Window::open(STAGE)?;
    let mut square = Square::new();

    while window.next_refresh()?.is_some() {
        square.update();
        window.count_update();

        draw(window.canvas(), square.x);
        window.report_x(square.x);
    }
    Ok(())
}

/// In pixels per update.
const SPEED: f32 = 2.0;
const LEFT_WALL: f32 = 30.0;
const RIGHT_WALL: f32 = 320.0;

struct Square {
    x: f32,
    velocity: f32,
}

impl Square {
    fn new() -> Self {
        Self { x: LEFT_WALL, velocity: SPEED }
    }

    fn update(&mut self) {
        self.x += self.velocity;
        if self.x >= RIGHT_WALL {
            self.velocity = -SPEED;
        } else if self.x <= LEFT_WALL {
            self.velocity = SPEED;
        }
    }
}

fn draw(canvas: &mut Canvas, x: f32) {
    canvas.clear(Color::DARK_GREY);
    canvas.fill_rect(x, 50.0, 50.0, 50.0, Color::GREEN);
}
