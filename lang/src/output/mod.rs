//! What a value can be turned into: a file for another program, a picture, or an explanation.

pub mod explain;
pub mod export;
pub mod picture;
