//! Which organ a site is.

use crate::action::level::Site;
use crate::content::{OrganKind, Place};

impl Site {
    /// Whether it is an organ of this kind.
    pub fn is(&self, organ: OrganKind) -> bool {
        self.place == Place::Organ(organ)
    }
}
