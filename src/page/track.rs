//! Keyframe compression: values that change from tick to tick are kept only where their course
//! bends.

/// Straight lines between its keys pass within a tolerance of every sample that it was given.
#[derive(Clone, Debug)]
pub(crate) struct Keyframes<const N: usize> {
    /// Ticks and their samples. The last is always the latest sample.
    keys: Vec<(usize, [f64; N])>,
    tolerance: [f64; N],
    /// For each number, the least and the most slope that a line from the last key but one may
    /// have, and still pass near all the samples since that key.
    slopes: [[f64; 2]; N],
}

impl<const N: usize> Keyframes<N> {
    const ANY_SLOPE: [[f64; 2]; N] = [[f64::NEG_INFINITY, f64::INFINITY]; N];

    pub fn new(tolerance: [f64; N]) -> Self {
        Self {
            keys: Vec::new(),
            tolerance,
            slopes: Self::ANY_SLOPE,
        }
    }

    /// Adds the sample of a later tick.
    pub fn push(&mut self, tick: usize, sample: [f64; N]) {
        if let [.., (since, from), _] = self.keys[..] {
            let slope = |i: usize| (sample[i] - from[i]) / (tick - since) as f64;
            match (0..N).all(|i| (self.slopes[i][0]..=self.slopes[i][1]).contains(&slope(i))) {
                true => _ = self.keys.pop(),
                false => self.slopes = Self::ANY_SLOPE,
            }
        }
        if let Some((since, from)) = self.keys.last() {
            for (i, [least, most]) in self.slopes.iter_mut().enumerate() {
                let slope = |off: f64| (sample[i] + off - from[i]) / (tick - since) as f64;
                *least = least.max(slope(-self.tolerance[i]));
                *most = most.min(slope(self.tolerance[i]));
            }
        }
        self.keys.push((tick, sample));
    }

    pub fn keys(&self) -> &[(usize, [f64; N])] {
        &self.keys
    }

    /// The numbers at a tick. Before the first key and after the last they stay as they are there.
    pub fn at(&self, tick: usize) -> [f64; N] {
        let next = self.keys.partition_point(|key| key.0 <= tick);
        let (since, from) = self.keys[next.saturating_sub(1)];
        match self.keys.get(next) {
            Some((until, to)) if next > 0 => {
                let share = (tick - since) as f64 / (until - since) as f64;
                std::array::from_fn(|i| from[i] + (to[i] - from[i]) * share)
            }
            _ => from,
        }
    }

    /// Whether the two stay within the tolerance of each other.
    pub fn is_like(&self, other: &Self) -> bool {
        let mut keys = self.keys.iter().chain(&other.keys);
        keys.all(|(tick, _)| self.are_near(self.at(*tick), other.at(*tick)))
    }

    pub fn is_still(&self) -> bool {
        (self.keys.iter()).all(|key| self.are_near(key.1, self.keys[0].1))
    }

    fn are_near(&self, a: [f64; N], b: [f64; N]) -> bool {
        (0..N).all(|i| (a[i] - b[i]).abs() <= self.tolerance[i])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_keys_give_every_sample_back_within_the_tolerance() {
        let sample = |tick: usize| {
            let time = tick as f64;
            [100.0 * libm::sin(time / 50.0), f64::from(tick > 300)]
        };
        let mut track = Keyframes::new([0.2, 0.1]);
        (10..600).for_each(|tick| track.push(tick, sample(tick)));
        assert!(track.keys().len() < 100, "{}", track.keys().len());
        for tick in 10..600 {
            let ([wave, step], [due, due_step]) = (track.at(tick), sample(tick));
            assert!((wave - due).abs() < 0.2001 && step == due_step, "{tick}");
        }
    }
}
