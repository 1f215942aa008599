//! Lists the components and resources of Act I that go into a save.

use super::ages::spiders::founding::GivenNames;
use super::ages::spiders::summer::LastWove;
use super::history::annals::Annals;
use super::map::Page;
use super::model::OfTheBurrow;
use super::model::calendar::Age;
use super::model::larder::{HasLarder, Larder, LarderOf, Royal};
use super::model::monster::{CarriedBy, Carries, Monster, Token, Trace};
use super::model::rng::{Fancy, RulesRng};
use super::model::room::{Numbering, Room};
use super::model::spider::{LivesIn, Occupant, Queen, Spider};
use crate::rules::snapshot::Column;

/// Lists each saved component and resource type, under the name that it has in a save file.
pub fn columns() -> Vec<Column> {
    vec![
        Column::marker::<OfTheBurrow>("entities"),
        Column::component::<Larder>("larder"),
        Column::component::<Royal>("royal_larder"),
        Column::component::<LarderOf>("larder_of"),
        Column::component::<HasLarder>("has_larder"),
        Column::component::<Spider>("spider"),
        Column::component::<Queen>("queen"),
        Column::component::<LivesIn>("lives_in"),
        Column::component::<Occupant>("occupant"),
        Column::component::<LastWove>("last_woven"),
        Column::component::<Room>("room"),
        Column::component::<Monster>("monster"),
        Column::component::<Token>("token"),
        Column::component::<CarriedBy>("carried_by"),
        Column::component::<Carries>("carries"),
        Column::component::<Trace>("trace"),
        Column::resource::<Age>("age"),
        Column::resource::<RulesRng>("rules_rng"),
        Column::resource::<Fancy>("cosmetic_rng"),
        Column::resource::<GivenNames>("used_names"),
        Column::resource::<Annals>("history"),
        Column::resource::<Numbering>("next_ids"),
        Column::resource::<Page>("map"),
    ]
}
