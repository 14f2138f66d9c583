//! Pairs of small integers, such as the cells of a board. A thread makes each only once.

use std::cell::OnceCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use az::WrappingAs;

use super::{Items, Value};

const LEAST: i64 = -4;
const SIDE: usize = 32;

thread_local! {
    // They are never dropped, since a session may outlive the thread that made some of its values.
    static PAIRS: ManuallyDrop<[[OnceCell<Rc<Items>>; SIDE]; SIDE]> =
        const { ManuallyDrop::new([const { [const { OnceCell::new() }; SIDE] }; SIDE]) };
}

impl Value {
    #[inline]
    pub fn pair(first: Self, second: Self) -> Self {
        Self::tuple_of(&mut [first, second])
    }

    /// The tuple of some values, which are moved into it. There is at least one.
    #[inline]
    pub fn tuple_of(parts: &mut [Self]) -> Self {
        let place =
            |part: i64| Some(part.wrapping_sub(LEAST) as u64).filter(|&it| it < SIDE as u64);
        Self::Tuple(match *parts {
            [Self::Int(a), Self::Int(b)] if let (Some(a), Some(b)) = (place(a), place(b)) => {
                let [a, b] = [a, b].map(WrappingAs::wrapping_as::<usize>);
                PAIRS.with(|all| all[a][b].get_or_init(|| new(parts)).clone())
            }
            _ => new(parts),
        })
    }
}

#[inline(never)]
fn new(parts: &mut [Value]) -> Rc<Items> {
    Rc::new(Items::taken(parts))
}
