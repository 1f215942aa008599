//! Lists the components and resources of Act I that go into a save.

use super::ages::spiders::founding::GivenNames;
use super::ages::spiders::summer::LoomLastUsed;
use super::history::record::History;
use super::map::BurrowMap;
use super::model::BurrowEntity;
use super::model::calendar::BurrowState;
use super::model::larder::{HasLarder, IsRoyalLarder, Larder, LarderOf};
use super::model::monster::{CarriedTokens, LootToken, Monster, MonsterTrace, TokenCarriedBy};
use super::model::rng::{CosmeticRng, RulesRng};
use super::model::room::{NextIds, Room};
use super::model::spider::{LivesIn, Occupant, Queen, Spider};
use crate::rules::snapshot::SnapshotColumn;

/// Lists each saved component and resource type, under the name that it has in a save file.
pub fn saved_columns() -> Vec<SnapshotColumn> {
    vec![
        SnapshotColumn::marker::<BurrowEntity>("entities"),
        SnapshotColumn::component::<Larder>("larder"),
        SnapshotColumn::component::<IsRoyalLarder>("royal_larder"),
        SnapshotColumn::component::<LarderOf>("larder_of"),
        SnapshotColumn::component::<HasLarder>("has_larder"),
        SnapshotColumn::component::<Spider>("spider"),
        SnapshotColumn::component::<Queen>("queen"),
        SnapshotColumn::component::<LivesIn>("lives_in"),
        SnapshotColumn::component::<Occupant>("occupant"),
        SnapshotColumn::component::<LoomLastUsed>("last_woven"),
        SnapshotColumn::component::<Room>("room"),
        SnapshotColumn::component::<Monster>("monster"),
        SnapshotColumn::component::<LootToken>("token"),
        SnapshotColumn::component::<TokenCarriedBy>("carried_by"),
        SnapshotColumn::component::<CarriedTokens>("carries"),
        SnapshotColumn::component::<MonsterTrace>("trace"),
        SnapshotColumn::resource::<BurrowState>("age"),
        SnapshotColumn::resource::<RulesRng>("rules_rng"),
        SnapshotColumn::resource::<CosmeticRng>("cosmetic_rng"),
        SnapshotColumn::resource::<GivenNames>("used_names"),
        SnapshotColumn::resource::<History>("history"),
        SnapshotColumn::resource::<NextIds>("next_ids"),
        SnapshotColumn::resource::<BurrowMap>("map"),
    ]
}
