//! Work on several threads, and the form in which values reach a thread, a process or a file.

pub mod parcel;
pub mod sweep;
