//! Where the particles are kept: in slots, which the dead hand on to the newborn.

use std::collections::VecDeque;
use std::time::Duration;

use crate::particle::Particle;

/// The most particles at once. Any more are never born.
const CAPACITY: usize = 4_000_000;
const GROWTH: usize = 10;

#[derive(Default)]
pub struct Pool {
    /// `None` is a free slot.
    slots: Vec<Option<Particle>>,
    /// The indexes of the free slots, oldest first.
    free: VecDeque<usize>,
}

impl Pool {
    #[inline]
    pub fn spawn(&mut self, particle: Particle) {
        if self.free.is_empty() && self.slots.len() < CAPACITY {
            self.grow();
        }
        if let Some(index) = self.free.pop_front() {
            self.slots[index] = Some(particle);
        }
    }

    fn grow(&mut self) {
        let first = self.slots.len();
        self.slots.resize(first + GROWTH, None);
        // With room for every index now, recycling never has to allocate.
        self.free.reserve(self.slots.len());
        self.free.extend(first..self.slots.len());
    }

    pub fn update(&mut self, step: Duration) {
        for (index, slot) in self.slots.iter_mut().enumerate() {
            // Only a full slot is recycled, and that empties it: it cannot be freed twice.
            if let Some(particle) = slot
                && !particle.update(step)
            {
                *slot = None;
                self.free.push_back(index);
            }
        }
    }

    pub fn get(&self, slot: usize) -> Option<&Particle> {
        self.slots.get(slot)?.as_ref()
    }

    pub fn live(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Particle> {
        (0..self.slots()).filter_map(|slot| self.get(slot))
    }
}
