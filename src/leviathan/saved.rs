//! What a save holds of Act II.

use super::air::{Breath, Waterlogged, Winded};
use super::anatomy::Anatomy;
use super::autopilot::Autopilot;
use super::blows::{Defence, Health};
use super::clock::Clock;
use super::conditions::{Poisoned, Prone, Save};
use super::creatures::attack::WindUp;
use super::creatures::holds::{HeldBy, Latched};
use super::creatures::mimic::{Mimicry, Swallowed};
use super::creatures::morale::{Fleeing, Tested};
use super::creatures::ningen::Friend;
use super::creatures::stalking::{Dormant, Hunt, Peaceful};
use super::creatures::{Corpse, Creature, Group, MemberOf, Members, NextAttack};
use super::crew::{Fallen, Follower};
use super::dive::OfTheLeviathan;
use super::doors::{CameThrough, Trail, Visited};
use super::experience::Experience;
use super::harpoon::Harpoon;
use super::hazards::Hazard;
use super::intent::Intent;
use super::loot::{Haul, Loot};
use super::movement::{Airborne, Body, Census, Facing, Holds, Inside, Native, Position, Rooted, Shove, Stride};
use super::organs::OrganAir;
use super::organs::air_bladder::{Flaring, Oxygen};
use super::organs::bowels::Ichor;
use super::organs::egg_cavity::Yolk;
use super::organs::gills::{Floods, GillWall};
use super::organs::heart::{LastHeart, Pulse, Sinking};
use super::organs::lungs::Ticklish;
use super::organs::mouth::Tongue;
use super::organs::stomach::{Acid, LastBurned};
use super::organs::throat::{Throat, Wind};
use super::outcome::Outcome;
use super::placing::Stocked;
use super::record::Record;
use super::route::Route;
use super::sailor::{Dodge, Explorer, Sailor};
use super::stirring::Restless;
use super::swim::Swimming;
use super::thread::emigrants::{Parley, Sheltered, Web};
use super::thread::silk::Silk;
use super::thread::{Emigrant, Thread};
use super::torches::{CarriedBy, Doused, Torch, Torches, Tossed};
use super::wandering::{Claim, Summons, Wandering};
use super::{Luck, Site};
use crate::rules::snapshot::{Column, columns};

/// Resources come last, so that no rule takes a loaded body for one that has just arrived.
#[rustfmt::skip]
pub fn roster() -> Vec<Column> {
    let components = columns!(component:
        Hazard, CarriedBy, Restless, Harpoon, Claim, Summons, Follower, Fallen, Health, Defence, Save, Prone,
        Poisoned, Torch, Torches, Doused, Tossed, Position, Inside, Holds, Body, Stride, Shove, Facing, Native,
        Airborne, Rooted, Stocked, Intent, Route, Visited, Trail, CameThrough, Sailor, Explorer, Dodge, Swimming,
        Loot, Haul, Breath, Winded, Waterlogged, Friend, Fleeing, Tested, Mimicry, Swallowed, Dormant, Peaceful, Hunt,
        WindUp, Creature, Group, MemberOf, Members, NextAttack, Corpse, Latched, HeldBy, Web, Sheltered, Parley,
        Emigrant, GillWall, Floods, Ichor, Pulse, LastHeart, Ticklish, Oxygen, Flaring, OrganAir, Throat, Wind,
        Tongue, Acid, LastBurned, Yolk, Site,
    );
    let resources = columns!(resource:
        Census, Wandering, Anatomy, Experience, Record, Clock, Luck, Outcome, Thread, Silk, Sinking, Autopilot,
    );
    columns!(marker: OfTheLeviathan).into_iter().chain(components).chain(resources).collect()
}
