//! Adds a method to `Site` that tests which kind of organ it is.

use crate::action::level::Site;
use crate::content::{OrganKind, Place};

impl Site {
    /// Whether the site is an organ of this kind.
    pub fn is(&self, organ: OrganKind) -> bool {
        self.place == Place::Organ(organ)
    }
}
