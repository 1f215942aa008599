//! Reads the files of each released format as today's. Nothing is ever written in an old one.

pub(super) mod v1;
