//! Pictures, in every format.
