//! A trace, read back.

use std::collections::BTreeMap;
use std::ops::Index;

/// Columns by name: `trace["x"][3]` is where frame 3 drew the square.
#[derive(Debug, Default, PartialEq)]
pub struct Trace(BTreeMap<String, Vec<f64>>, Vec<String>);

impl Trace {
    /// Nothing, if a cell is not a number or a row is cut short.
    pub fn parse(csv: &str) -> Option<Self> {
        let mut lines = csv.strip_suffix('\n')?.lines();
        let header = lines.next()?;
        let numbers = header.strip_suffix(",verdict");
        let names: Vec<&str> = numbers.unwrap_or(header).split(',').collect();
        let (mut columns, mut verdicts) = (vec![Vec::new(); names.len()], Vec::new());
        for line in lines {
            let mut cells = line.split(',');
            for column in &mut columns {
                column.push(cells.next()?.parse().ok()?);
            }
            if numbers.is_some() {
                verdicts.push(cells.next()?.to_owned());
            }
        }
        Some(Self(names.into_iter().map(str::to_owned).zip(columns).collect(), verdicts))
    }

    /// The verdict's first words at a frame. It needs `--trace-verdict`.
    pub fn verdict(&self, frame: usize) -> &str {
        &self.1[frame]
    }

    pub fn has(&self, column: &str) -> bool {
        self.0.contains_key(column)
    }

    pub fn frames(&self) -> usize {
        self.0.get("frame").map_or(0, Vec::len)
    }

    pub fn sum(&self, column: &str) -> f64 {
        self[column].iter().sum()
    }

    pub fn last(&self, column: &str) -> f64 {
        self[column].last().copied().unwrap_or(f64::NAN)
    }

    /// How a column changes from each frame to the next.
    pub fn changes(&self, column: &str) -> Vec<f64> {
        self[column].windows(2).map(|pair| pair[1] - pair[0]).collect()
    }
}

impl Index<&str> for Trace {
    type Output = [f64];

    fn index(&self, column: &str) -> &[f64] {
        &self.0[column]
    }
}
