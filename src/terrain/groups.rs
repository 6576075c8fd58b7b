//! Numbered items that are joined into groups: a union-find.

/// For each item, an earlier item of its group, or itself if it is the first.
pub(super) struct Groups(Vec<usize>);

impl Groups {
    /// Each of this many items on its own.
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let [a, b] = [a, b].map(|item| self.first(item));
        self.0[a.max(b)] = a.min(b);
    }

    fn first(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    /// Each item's group, and how many there are. They are numbered in the order of their first items.
    pub fn numbered(mut self) -> (Vec<usize>, usize) {
        let mut count = 0;
        for item in 0..self.0.len() {
            let earlier = self.0[item];
            self.0[item] = if earlier == item {
                count
            } else {
                self.0[earlier]
            };
            count += usize::from(earlier == item);
        }
        (self.0, count)
    }
}
