//! Tables, export and files.
