//! Lists the components and resources that a saved dive holds.

use super::alarm::flood::Flood;
use super::alarm::hunters::Hunter;
use super::alarm::level::Alarm;
use super::anatomy::Anatomy;
use super::ascent::Ascent;
use super::bequest::Emigrant;
use super::emigrants::{BargainState, EmigrantWeb};
use super::exploration::Visited;
use super::favourite::Companion;
use super::features::cache::Cache;
use super::features::patch::FloorPatch;
use super::features::vents::Vents;
use super::guardians::guardian::Guardian;
use super::guardians::nerves::{Nerve, NerveShock};
use super::lesson_step::Lesson;
use super::mimic::{MimicChest, MimicLoot};
use super::organs::air_bladder::{FlaringTorch, Oxygen};
use super::organs::bowels::Ichor;
use super::organs::egg_cavity::Yolk;
use super::organs::gills::{Floods, GillWall};
use super::organs::heart::{LastHeart, Pulse, Sinking};
use super::organs::lungs::CoughTimer;
use super::organs::mouth::Tongue;
use super::organs::shelter::Sheltered;
use super::organs::stomach::{Acid, LastBurned};
use super::organs::throat::{Throat, Wind};
use super::placed_bequest::PlacedBequest;
use super::placing::TreasureIndex;
use super::run_stats::RunStats;
use super::swim::Swimming;
use super::wandering::{PendingClaimant, TreasureClaim, WanderersEnabled};
use crate::action::ai::creature::{
    Corpse, Creature, CreatureGroup, Fleeing, GroupMembers, MemberOf, NextAttack, Peaceful, Pursuit, Sleeping, WindUp,
};
use crate::action::ai::crew::{SailorCorpse, Waiting};
use crate::action::ai::morale::MoraleChecked;
use crate::action::air_supply::{AirPocket, DeepWater};
use crate::action::breath::{Breath, SiteAir, Waterlogged, Winded};
use crate::action::builds::abilities::Cooldowns;
use crate::action::builds::perks::PerkChoice;
use crate::action::clock::Clock;
use crate::action::combat::attack_roll::Defence;
use crate::action::combat::conditions::{HeldBy, Latched, Poisoned, Prone, SavingThrow};
use crate::action::combat::experience::Experience;
use crate::action::combat::harpoon::Harpoon;
use crate::action::combat::hazards::FloorHazard;
use crate::action::combat::spills::{Expires, Spill};
use crate::action::combat::statuses::{Bleeding, Burning, Lulled, Snared, Unseen, Wary};
use crate::action::components::{
    Ally, Body, BodyCounter, DiveEntity, Dodge, Dormant, Facing, Flying, Follower, GameplayRng, HomeSite, Immobile,
    InSite, Knockback, Party, Player, Position, SiteContents, Velocity,
};
use crate::action::doors::{LastDoorUse, PlayerTrail};
use crate::action::health::{Health, Ward};
use crate::action::input::ActorInput;
use crate::action::items::enchantments::Perk;
use crate::action::items::inventory::{CarriedBy, Inventory};
use crate::action::items::loot::Loot;
use crate::action::items::looting::Looting;
use crate::action::items::torches::{Doused, ThrownTorch, Torch};
use crate::action::outcome::DiveOutcome;
use crate::action::pathing::PathFollower;
use crate::action::sailor::Sailor;
use crate::action::site::Site;
use crate::rules::snapshot::SnapshotColumn;

/// Lists each component and resource type that is saved, with its name in the file.
///
/// Resources come last, so that no rule takes a loaded body for one that has just arrived.
pub fn columns() -> Vec<SnapshotColumn> {
    vec![
        SnapshotColumn::marker::<DiveEntity>("entities"),
        SnapshotColumn::component::<FloorHazard>("hazard"),
        SnapshotColumn::component::<Harpoon>("harpoon"),
        SnapshotColumn::component::<TreasureClaim>("claim"),
        SnapshotColumn::component::<PendingClaimant>("claimant_due"),
        SnapshotColumn::component::<Follower>("follower"),
        SnapshotColumn::component::<SailorCorpse>("dead_sailor"),
        SnapshotColumn::component::<Health>("health"),
        SnapshotColumn::component::<Defence>("defence"),
        SnapshotColumn::component::<SavingThrow>("saving_throw"),
        SnapshotColumn::component::<Prone>("prone"),
        SnapshotColumn::component::<Poisoned>("poisoned"),
        SnapshotColumn::component::<Torch>("torch"),
        SnapshotColumn::component::<Doused>("doused"),
        SnapshotColumn::component::<ThrownTorch>("thrown_torch"),
        SnapshotColumn::component::<Position>("position"),
        SnapshotColumn::component::<InSite>("in_room"),
        SnapshotColumn::component::<SiteContents>("room_contents"),
        SnapshotColumn::component::<Body>("body"),
        SnapshotColumn::component::<Velocity>("velocity"),
        SnapshotColumn::component::<Knockback>("knockback"),
        SnapshotColumn::component::<Facing>("facing"),
        SnapshotColumn::component::<HomeSite>("home_room"),
        SnapshotColumn::component::<Flying>("flying"),
        SnapshotColumn::component::<Immobile>("immobile"),
        SnapshotColumn::component::<TreasureIndex>("treasure_index"),
        SnapshotColumn::component::<ActorInput>("input"),
        SnapshotColumn::component::<PathFollower>("path"),
        SnapshotColumn::component::<Visited>("visited"),
        SnapshotColumn::component::<PlayerTrail>("last_exit"),
        SnapshotColumn::component::<LastDoorUse>("entered_at"),
        SnapshotColumn::component::<Sailor>("sailor"),
        SnapshotColumn::component::<Player>("player"),
        SnapshotColumn::component::<Dodge>("dodge"),
        SnapshotColumn::component::<Swimming>("swimming"),
        SnapshotColumn::component::<Loot>("loot"),
        SnapshotColumn::component::<Perk>("perk"),
        SnapshotColumn::component::<Cooldowns>("cooldowns"),
        SnapshotColumn::component::<Waiting>("waiting"),
        SnapshotColumn::component::<Burning>("burning"),
        SnapshotColumn::component::<Bleeding>("bleeding"),
        SnapshotColumn::component::<Snared>("snared"),
        SnapshotColumn::component::<Lulled>("lulled"),
        SnapshotColumn::component::<Wary>("wary"),
        SnapshotColumn::component::<Unseen>("unseen"),
        SnapshotColumn::component::<Ward>("ward"),
        SnapshotColumn::component::<Spill>("spill"),
        SnapshotColumn::component::<Expires>("expires"),
        // After the sailors and the loot, so that their stats can be worked out.
        SnapshotColumn::component::<CarriedBy>("carried_by"),
        SnapshotColumn::component::<Inventory>("inventory"),
        SnapshotColumn::component::<Breath>("breath"),
        SnapshotColumn::component::<Winded>("winded"),
        SnapshotColumn::component::<Waterlogged>("waterlogged"),
        SnapshotColumn::component::<Ally>("friend"),
        SnapshotColumn::component::<Fleeing>("fleeing"),
        SnapshotColumn::component::<MoraleChecked>("morale_tested"),
        SnapshotColumn::component::<MimicChest>("mimic_chest"),
        SnapshotColumn::component::<MimicLoot>("mimic_loot"),
        SnapshotColumn::component::<Dormant>("dormant"),
        SnapshotColumn::component::<Peaceful>("peaceful"),
        SnapshotColumn::component::<super::mercy::Spared>("spared"),
        SnapshotColumn::component::<super::mercy::Beaten>("beaten"),
        SnapshotColumn::component::<Pursuit>("pursuit"),
        SnapshotColumn::component::<WindUp>("wind_up"),
        SnapshotColumn::component::<Creature>("creature"),
        SnapshotColumn::component::<CreatureGroup>("group"),
        SnapshotColumn::component::<MemberOf>("member_of"),
        SnapshotColumn::component::<GroupMembers>("members"),
        SnapshotColumn::component::<NextAttack>("next_attack"),
        SnapshotColumn::component::<Corpse>("corpse"),
        SnapshotColumn::component::<Latched>("latched_onto"),
        SnapshotColumn::component::<HeldBy>("held_by"),
        SnapshotColumn::component::<EmigrantWeb>("web"),
        SnapshotColumn::component::<Sheltered>("sheltered"),
        SnapshotColumn::component::<BargainState>("bargain"),
        SnapshotColumn::component::<Emigrant>("emigrant"),
        SnapshotColumn::component::<GillWall>("gill_wall"),
        SnapshotColumn::component::<Floods>("floods"),
        SnapshotColumn::component::<Ichor>("ichor"),
        SnapshotColumn::component::<Pulse>("pulse"),
        SnapshotColumn::component::<LastHeart>("last_heart"),
        SnapshotColumn::component::<CoughTimer>("cough_timer"),
        SnapshotColumn::component::<Oxygen>("oxygen"),
        SnapshotColumn::component::<FlaringTorch>("flaring"),
        SnapshotColumn::component::<SiteAir>("room_air"),
        SnapshotColumn::component::<Throat>("taunts"),
        SnapshotColumn::component::<Wind>("wind"),
        SnapshotColumn::component::<Tongue>("tongue"),
        SnapshotColumn::component::<Acid>("acid"),
        SnapshotColumn::component::<LastBurned>("last_burned"),
        SnapshotColumn::component::<Yolk>("yolk"),
        SnapshotColumn::component::<Sleeping>("sleeping"),
        SnapshotColumn::component::<AirPocket>("air_pocket"),
        SnapshotColumn::component::<DeepWater>("deep_water"),
        SnapshotColumn::component::<Cache>("cache"),
        SnapshotColumn::component::<Vents>("vents"),
        SnapshotColumn::component::<FloorPatch>("floor_patch"),
        SnapshotColumn::component::<Guardian>("guardian"),
        SnapshotColumn::component::<Companion>("companion"),
        SnapshotColumn::component::<Nerve>("nerve"),
        SnapshotColumn::component::<NerveShock>("nerve_shock"),
        SnapshotColumn::component::<Hunter>("hunter"),
        SnapshotColumn::component::<Flood>("flood"),
        SnapshotColumn::component::<Site>("room"),
        SnapshotColumn::resource::<Party>("party"),
        SnapshotColumn::resource::<Looting>("looting"),
        SnapshotColumn::resource::<BodyCounter>("body_count"),
        SnapshotColumn::resource::<WanderersEnabled>("wanderer_spawner"),
        SnapshotColumn::resource::<Anatomy>("anatomy"),
        SnapshotColumn::resource::<Experience>("experience"),
        SnapshotColumn::resource::<RunStats>("run_stats"),
        SnapshotColumn::resource::<Clock>("clock"),
        SnapshotColumn::resource::<GameplayRng>("gameplay_rng"),
        SnapshotColumn::resource::<DiveOutcome>("outcome"),
        SnapshotColumn::resource::<PlacedBequest>("legacy"),
        SnapshotColumn::resource::<Alarm>("alarm"),
        SnapshotColumn::resource::<PerkChoice>("perk_choice"),
        SnapshotColumn::resource::<Lesson>("lesson"),
        SnapshotColumn::resource::<Ascent>("ascent"),
        SnapshotColumn::resource::<Sinking>("sinking"),
    ]
}
