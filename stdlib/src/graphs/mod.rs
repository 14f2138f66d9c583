//! Games on graphs.

mod board;
mod colouring;
mod kayles;
mod masks;
#[cfg(test)]
mod tests;

pub use self::colouring::Colouring;
pub use self::kayles::Kayles;
