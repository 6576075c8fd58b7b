//! The parts of `rayon` that the web player reaches. A page has one thread, so there they are plain
//! iterators, and the thread pool stays out of the download.

#[cfg(target_arch = "wasm32")]
pub(crate) use one_thread::*;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use rayon::{join, prelude::*};

#[cfg(target_arch = "wasm32")]
mod one_thread {
    pub(crate) fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
        (first(), second())
    }

    pub(crate) trait OneThread: IntoIterator + Sized {
        fn into_par_iter(self) -> Self::IntoIter {
            self.into_iter()
        }

        fn with_min_len(self, _: usize) -> Self {
            self
        }

        fn flat_map_iter<U: IntoIterator>(
            self,
            map: impl Fn(Self::Item) -> U,
        ) -> impl Iterator<Item = U::Item> {
            self.into_iter().flat_map(map)
        }

        fn map_init<S, U>(
            self,
            init: impl Fn() -> S,
            map: impl Fn(&mut S, Self::Item) -> U,
        ) -> impl Iterator<Item = U> {
            let mut scratch = init();
            self.into_iter().map(move |item| map(&mut scratch, item))
        }
    }

    impl<T: IntoIterator> OneThread for T {}
}
