//! Lists the components and resources that a saved dive holds.

use super::anatomy::Anatomy;
use super::bequest::Emigrant;
use super::emigrants::{Parley, Web};
use super::exploration::Visited;
use super::legacy::Thread;
use super::mimic::{Mimicry, Swallowed};
use super::organs::air_bladder::{Flaring, Oxygen};
use super::organs::bowels::Ichor;
use super::organs::egg_cavity::Yolk;
use super::organs::gills::{Floods, GillWall};
use super::organs::heart::{LastHeart, Pulse, Sinking};
use super::organs::lungs::Ticklish;
use super::organs::mouth::Tongue;
use super::organs::shelter::Sheltered;
use super::organs::stomach::{Acid, LastBurned};
use super::organs::throat::{Throat, Wind};
use super::placing::Stocked;
use super::record::Record;
use super::silk::Silk;
use super::stirring::Restless;
use super::swim::Swimming;
use super::wandering::{Claim, Summons, Wandering};
use crate::action::ai::creature::{
    Corpse, Creature, Fleeing, Group, Hunt, MemberOf, Members, NextAttack, Peaceful, WindUp,
};
use crate::action::ai::crew::{Fallen, Follower};
use crate::action::ai::morale::Tested;
use crate::action::breath::{Breath, OrganAir, Waterlogged, Winded};
use crate::action::clock::Clock;
use crate::action::combat::blows::Defence;
use crate::action::combat::conditions::{HeldBy, Latched, Poisoned, Prone, Save};
use crate::action::combat::experience::Experience;
use crate::action::combat::harpoon::Harpoon;
use crate::action::combat::hazards::Hazard;
use crate::action::components::{
    Airborne, Body, Census, Dodge, Dormant, Explorer, Facing, Friend, Holds, Inside, Luck, Native, OfTheLeviathan,
    Party, Position, Rooted, Shove, Stride,
};
use crate::action::doors::{CameThrough, Trail};
use crate::action::health::Health;
use crate::action::input::Intent;
use crate::action::items::inventory::{CarriedBy, Inventory};
use crate::action::items::loot::Loot;
use crate::action::items::looting::Looting;
use crate::action::items::torches::{Doused, Torch, Tossed};
use crate::action::level::Site;
use crate::action::outcome::Outcome;
use crate::action::route::Route;
use crate::action::sailor::Sailor;
use crate::rules::snapshot::Column;

/// Lists each component and resource type that is saved, with its name in the file.
///
/// Resources come last, so that no rule takes a loaded body for one that has just arrived.
pub fn columns() -> Vec<Column> {
    vec![
        Column::marker::<OfTheLeviathan>("entities"),
        Column::component::<Hazard>("hazard"),
        Column::component::<Restless>("stirring"),
        Column::component::<Harpoon>("harpoon"),
        Column::component::<Claim>("claim"),
        Column::component::<Summons>("claimant_due"),
        Column::component::<Follower>("follower"),
        Column::component::<Fallen>("dead_sailor"),
        Column::component::<Health>("health"),
        Column::component::<Defence>("defence"),
        Column::component::<Save>("saving_throw"),
        Column::component::<Prone>("prone"),
        Column::component::<Poisoned>("poisoned"),
        Column::component::<Torch>("torch"),
        Column::component::<Doused>("doused"),
        Column::component::<Tossed>("thrown_torch"),
        Column::component::<Position>("position"),
        Column::component::<Inside>("in_room"),
        Column::component::<Holds>("room_contents"),
        Column::component::<Body>("body"),
        Column::component::<Stride>("velocity"),
        Column::component::<Shove>("knockback"),
        Column::component::<Facing>("facing"),
        Column::component::<Native>("home_room"),
        Column::component::<Airborne>("flying"),
        Column::component::<Rooted>("immobile"),
        Column::component::<Stocked>("treasure_index"),
        Column::component::<Intent>("input"),
        Column::component::<Route>("path"),
        Column::component::<Visited>("visited"),
        Column::component::<Trail>("last_exit"),
        Column::component::<CameThrough>("entered_at"),
        Column::component::<Sailor>("sailor"),
        Column::component::<Explorer>("player"),
        Column::component::<Dodge>("dodge"),
        Column::component::<Swimming>("swimming"),
        Column::component::<Loot>("loot"),
        // After the sailors and the loot, so that their stats can be worked out.
        Column::component::<CarriedBy>("carried_by"),
        Column::component::<Inventory>("inventory"),
        Column::component::<Breath>("breath"),
        Column::component::<Winded>("winded"),
        Column::component::<Waterlogged>("waterlogged"),
        Column::component::<Friend>("friend"),
        Column::component::<Fleeing>("fleeing"),
        Column::component::<Tested>("morale_tested"),
        Column::component::<Mimicry>("mimic_chest"),
        Column::component::<Swallowed>("mimic_loot"),
        Column::component::<Dormant>("dormant"),
        Column::component::<Peaceful>("peaceful"),
        Column::component::<Hunt>("pursuit"),
        Column::component::<WindUp>("wind_up"),
        Column::component::<Creature>("creature"),
        Column::component::<Group>("group"),
        Column::component::<MemberOf>("member_of"),
        Column::component::<Members>("members"),
        Column::component::<NextAttack>("next_attack"),
        Column::component::<Corpse>("corpse"),
        Column::component::<Latched>("latched_onto"),
        Column::component::<HeldBy>("held_by"),
        Column::component::<Web>("web"),
        Column::component::<Sheltered>("sheltered"),
        Column::component::<Parley>("bargain"),
        Column::component::<Emigrant>("emigrant"),
        Column::component::<GillWall>("gill_wall"),
        Column::component::<Floods>("floods"),
        Column::component::<Ichor>("ichor"),
        Column::component::<Pulse>("pulse"),
        Column::component::<LastHeart>("last_heart"),
        Column::component::<Ticklish>("cough_timer"),
        Column::component::<Oxygen>("oxygen"),
        Column::component::<Flaring>("flaring"),
        Column::component::<OrganAir>("room_air"),
        Column::component::<Throat>("taunts"),
        Column::component::<Wind>("wind"),
        Column::component::<Tongue>("tongue"),
        Column::component::<Acid>("acid"),
        Column::component::<LastBurned>("last_burned"),
        Column::component::<Yolk>("yolk"),
        Column::component::<Site>("room"),
        Column::resource::<Party>("party"),
        Column::resource::<Looting>("looting"),
        Column::resource::<Census>("body_count"),
        Column::resource::<Wandering>("wanderer_spawner"),
        Column::resource::<Anatomy>("anatomy"),
        Column::resource::<Experience>("experience"),
        Column::resource::<Record>("run_stats"),
        Column::resource::<Clock>("clock"),
        Column::resource::<Luck>("gameplay_rng"),
        Column::resource::<Outcome>("outcome"),
        Column::resource::<Thread>("legacy"),
        Column::resource::<Silk>("silk_trail"),
        Column::resource::<Sinking>("sinking"),
    ]
}
