//! Adds a method to `Site` that tests which kind of organ it is.

use crate::action::site::Site;
use crate::content::{OrganKind, SiteKind};

impl Site {
    /// Whether the site is an organ of this kind.
    pub fn is_organ(&self, organ: OrganKind) -> bool {
        self.place == SiteKind::Organ(organ)
    }
}
