//! What the player is doing with the keys.

use common::{Key, KeyEvent};

#[derive(Clone, Copy, Default)]
pub struct Input {
    pub f: Button,
    pub h: Button,
}

impl Input {
    pub fn record(&mut self, event: KeyEvent) {
        let (KeyEvent::Pressed(key) | KeyEvent::Released(key)) = event;
        let button = match key {
            Key::F => &mut self.f,
            Key::H => &mut self.h,
            _ => return,
        };
        button.held = event == KeyEvent::Pressed(key);
        button.presses += usize::from(button.held);
    }

    pub fn presses(&self) -> usize {
        self.f.presses + self.h.presses
    }

    /// A press happens once. Being held goes on until the key comes up.
    pub fn forget_presses(&mut self) {
        self.f.presses = 0;
        self.h.presses = 0;
    }
}

#[derive(Clone, Copy, Default)]
pub struct Button {
    /// A count, not a flag: two taps can fit in one step.
    pub presses: usize,
    pub held: bool,
}

impl Button {
    pub const HELD: Self = Self { presses: 0, held: true };
}
