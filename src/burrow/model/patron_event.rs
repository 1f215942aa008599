//! The events of the watcher's part in a burrow: the favourite, the prophecy and the omens.

use serde::{Deserialize, Serialize};

use super::larder::TreasureId;
use super::spider::{SpiderId, SpiderRef};
use crate::content::{OmenKind, ProphecyId, RelicKind};

/// An omen, and what it is pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Omen {
    pub kind: OmenKind,
    /// A spider's id, or the index of a family of forms, of a disaster in the rules, or of a fight in its season.
    pub target: u32,
}

impl Omen {
    /// An omen that is pointed at a spider.
    pub fn on(kind: OmenKind, spider: SpiderId) -> Self {
        Self { kind, target: spider.0 }
    }

    /// The spider that it is pointed at, if it is that kind of omen.
    pub fn spider(self) -> Option<SpiderId> {
        self.kind.targets_a_spider().then_some(SpiderId(self.target))
    }
}

/// Something that the watcher has done, or that has come of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PatronEvent {
    Favoured(SpiderRef),
    Prophesied(ProphecyId),
    /// An omen has been spent, and waits for its moment.
    OmenSent(Omen),
    /// An omen takes effect, with the spider whom it concerns.
    OmenStruck(Omen, Option<SpiderRef>),
    /// A spider has dug up the relic that a voyage buried, and remade it as a treasure of her own.
    RelicFound {
        spider: SpiderRef,
        was: RelicKind,
        treasure: TreasureId,
    },
    /// The prophecy with this wording has come true, or can no longer.
    ProphecySettled {
        words: String,
        is_fulfilled: bool,
    },
}

impl PatronEvent {
    /// The spider whom it concerns, if any.
    pub fn spider(&self) -> Option<&SpiderRef> {
        match self {
            Self::Favoured(who) | Self::OmenStruck(_, Some(who)) | Self::RelicFound { spider: who, .. } => Some(who),
            _ => None,
        }
    }
}
