//! Numbers that say what they number, so that a vertex can't be passed as an edge.

use crate::array::Mapped;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};

pub(crate) trait Handle: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Defines handle types of 32 bits.
macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) struct $name(u32);

        impl $crate::handle::Handle for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(u32::try_from(index).expect("there are fewer than 2³² of each element"))
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
pub(crate) use handles;

/// A value for each handle of one type.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PerHandle<H, T>(Vec<T>, PhantomData<H>);

impl<H: Handle, T> PerHandle<H, T> {
    pub fn filled(count: usize, value: T) -> Self
    where
        T: Clone,
    {
        vec![value; count].into()
    }

    pub fn push(&mut self, value: T) -> H {
        self.0.push(value);
        H::new(self.0.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn into_values(self) -> Vec<T> {
        self.0
    }

    pub fn values(&self) -> &[T] {
        &self.0
    }

    pub fn handles(&self) -> impl ExactSizeIterator<Item = H> + Clone + use<H, T> {
        (0..self.0.len()).map(H::new)
    }
}

impl<H, T> Default for PerHandle<H, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<H, T> From<Vec<T>> for PerHandle<H, T> {
    fn from(values: Vec<T>) -> Self {
        Self(values, PhantomData)
    }
}

impl<H, T> FromIterator<T> for PerHandle<H, T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Vec::from_iter(values).into()
    }
}

impl<H: Handle, T> Index<H> for PerHandle<H, T> {
    type Output = T;

    #[inline]
    fn index(&self, handle: H) -> &T {
        &self.0[handle.index()]
    }
}

impl<H: Handle, T> IndexMut<H> for PerHandle<H, T> {
    #[inline]
    fn index_mut(&mut self, handle: H) -> &mut T {
        &mut self.0[handle.index()]
    }
}

/// Disjoint sets of handles, each pointing towards its set's least member.
pub(crate) struct Groups<H>(PerHandle<H, H>);

impl<H> Default for Groups<H> {
    fn default() -> Self {
        Self(PerHandle::default())
    }
}

impl<H: Handle + Ord> Groups<H> {
    /// So many handles, each in a set of its own.
    pub fn apart(count: usize) -> Self {
        Self((0..count).map(H::new).collect())
    }

    /// Puts the next handle in a set of its own.
    pub fn add(&mut self) -> H {
        self.0.push(H::new(self.0.len()))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn root(&mut self, mut member: H) -> H {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn are_joined(&mut self, first: H, second: H) -> bool {
        self.root(first) == self.root(second)
    }

    pub fn join(&mut self, first: H, second: H) {
        let [first, second] = [first, second].mapped(|member| self.root(member));
        self.0[first.max(second)] = first.min(second);
    }
}

/// A list of values for each handle, all in one allocation.
pub(crate) struct Lists<H, T> {
    /// The list of handle h is `values[starts[h]..starts[h + 1]]`.
    starts: Vec<u32>,
    values: Vec<T>,
    handle: PhantomData<H>,
}

impl<H: Handle, T: Copy> Lists<H, T> {
    /// Sorts values into `count` lists, keeping their order.
    pub fn new(count: usize, entries: impl Iterator<Item = (H, T)> + Clone) -> Self {
        let mut starts = vec![0u32; count + 2];
        entries.clone().for_each(|(handle, _)| starts[handle.index() + 2] += 1);
        for i in 2..starts.len() {
            starts[i] += starts[i - 1];
        }
        // Each list's end serves as its cursor, and so starts out as its start.
        let first = entries.clone().next();
        let mut values = first.map_or(Vec::new(), |(_, any)| vec![any; starts[count + 1] as usize]);
        for (handle, value) in entries {
            let cursor = &mut starts[handle.index() + 1];
            values[*cursor as usize] = value;
            *cursor += 1;
        }
        Self { starts, values, handle: PhantomData }
    }
}

/// Sorts values by one of `count` handles, in linear time, and then by `order`.
pub(crate) fn sorted_by_handle<H: Handle, T: Copy>(
    values: Vec<T>,
    count: usize,
    handle: impl Fn(&T) -> H,
    order: impl Fn(&T, &T) -> Ordering,
) -> Vec<T> {
    let mut lists = Lists::new(count, values.iter().map(|value| (handle(value), *value)));
    (0..count).for_each(|index| lists[H::new(index)].sort_unstable_by(&order));
    lists.values
}

impl<H: Handle, T> Index<H> for Lists<H, T> {
    type Output = [T];

    #[inline]
    fn index(&self, handle: H) -> &[T] {
        &self.values[self.starts[handle.index()] as usize..self.starts[handle.index() + 1] as usize]
    }
}

impl<H: Handle, T> IndexMut<H> for Lists<H, T> {
    #[inline]
    fn index_mut(&mut self, handle: H) -> &mut [T] {
        &mut self.values[self.starts[handle.index()] as usize..self.starts[handle.index() + 1] as usize]
    }
}
