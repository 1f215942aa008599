//! Spawns a site's contents, apart from each other and from the doors.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::anatomy::RolledOrgan;
use super::mimic::MimicChest;
use super::placed_bequest::PlacedBequest;
use super::stocking::{StockedGroup, Treasure};
use crate::action::ai::creature::{Corpse, Sleeping};
use crate::action::ai::spawn::CreatureSpawn;
use crate::action::components::{BodyCounter, Facing, InSite, Position};
use crate::action::items::loot::Loot;
use crate::action::site::Site;
use crate::action::stats::Stats;
use crate::content::{CreatureId, FixtureKind, GuardKind, OrganKind, Rulebook, Stat, TreasureKind};
use crate::rules::Dice;

/// Nothing is put within this many tiles of where the sailor lands, which is more than any creature's reach.
pub const LANDING_CLEARANCE: f32 = 20.0;

/// How many tiles too near a point is to where the sailor lands.
fn crowds_the_landing(site: &Site, at: Vec2) -> f32 {
    if site.is_organ(OrganKind::Throat) { (LANDING_CLEARANCE - at.length()).max(0.0) } else { 0.0 }
}

/// A stocked treasure's index in its organ's list of treasures.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct TreasureIndex(pub usize);

/// Chooses positions for a site's creatures, loot and emigrants, and spawns them.
pub struct ContentPlacer<'a> {
    pub thread: &'a PlacedBequest,
    pub rulebook: &'a Rulebook,
    pub dice: Dice,
    pub census: BodyCounter,
    /// Positions already used in the current site.
    pub taken: Vec<Vec2>,
    /// Whether the beast was killed at sea, so that its Hearts are corpses.
    pub is_dead: bool,
}

impl ContentPlacer<'_> {
    /// Spawns the creatures and treasures rolled for this site.
    pub fn spawn_contents(&mut self, commands: &mut Commands, place: Entity, site: &Site, organ: &RolledOrgan) {
        let contents = &organ.contents;
        let in_wreck = !site.cabins.is_empty();
        // A wreck's first room has its monster, if there is one, and each of the others a treasure.
        let cabin = |index: usize| site.cabins.get(index).map_or(site.room, |cabin| cabin.inflate(-2.0));
        for &band in contents.creatures.iter().filter(|band| band.in_wreck == in_wreck) {
            let egg = site.fixtures.iter().find(|fixture| fixture.kind == FixtureKind::Egg);
            let at = match band.species {
                CreatureId::HEART => Vec2::ZERO,
                CreatureId::FETUS => egg.map_or(Vec2::ZERO, |egg| egg.at + Vec2::new(5.5, 2.0)),
                _ => self.reserve_position(site, cabin(0), 24.0),
            };
            self.spawn_group(commands, place, site, band, at);
        }
        let treasures = contents.treasures.iter().enumerate().filter(|(_, treasure)| treasure.in_wreck == in_wreck);
        for (room, (index, treasure)) in (1..).zip(treasures) {
            let at = self.reserve_position(site, cabin(room), 14.0);
            let laid = self.thread.relics.iter().find(|laid| (laid.organ, laid.artifact) == (organ.id, Some(index)));
            let loot =
                Loot { relic: laid.map(|laid| laid.relic.make), ..roll_loot(treasure, self.rulebook, &mut self.dice) };
            let loot = commands.spawn((loot, TreasureIndex(index), Position(at), InSite(place))).id();
            match treasure.squatter {
                Some(StockedGroup { species: CreatureId::MIMIC, .. }) => _ = commands.entity(loot).insert(MimicChest),
                Some(band) => self.spawn_group(
                    commands,
                    place,
                    site,
                    band,
                    site.push_out_of_walls(at + Vec2::new(-1.2, 1.0), 1.5),
                ),
                None => {}
            }
        }
    }

    /// Spawns the emigrants assigned to this site, and any quest relic, whose position it returns.
    /// Uses dice of its own, so that the burrow's history moves nothing else in the beast.
    pub fn spawn_bequest(&mut self, commands: &mut Commands, place: Entity, site: &Site) -> Option<Vec2> {
        let usual = std::mem::replace(&mut self.dice, Dice::new(!site.look));
        for (emigrant, _) in self.thread.emigrants.iter().filter(|(_, organ)| *organ == site.id) {
            let apart = |at: Vec2| self.taken.iter().map(|other| other.distance(at)).fold(16.0, f32::min);
            let cornered = |at: Vec2| -4.0 * (site.tiles.sample(at, |tile| tile.flesh) + 3.5).abs();
            let at = site
                .find_open_spot(&mut self.dice, |at| apart(at) + 3.0 * site.exit_distance(at).min(14.0) + cornered(at));
            self.taken.push(at);
            emigrant.spawn_in_web(commands, (place, site, at), &mut self.census, self.rulebook, &mut self.dice);
        }
        let laid = self.thread.quest_relics().iter().find(|laid| laid.organ == site.id);
        let at = laid.map(|laid| {
            let at = self.reserve_arena(site);
            commands.spawn((Loot::quest_relic(laid.relic.make, self.rulebook), Position(at), InSite(place)));
            at
        });
        self.dice = usual;
        at
    }

    /// Spawns a stocked group of creatures at `at`, or their corpses if they are dead.
    fn spawn_group(&mut self, commands: &mut Commands, place: Entity, site: &Site, band: StockedGroup, at: Vec2) {
        let StockedGroup { species, count, .. } = band;
        if band.dead {
            for _ in 0..count {
                let (facing, scatter) = (self.dice.direction(), self.dice.between(2.0, 4.5));
                let at = site.push_out_of_walls(at + facing * site.raycast(at, facing, scatter), 0.8);
                commands.spawn((Corpse(species, self.dice.next_u64()), Position(at), Facing(facing), InSite(place)));
            }
            return;
        }
        // A Heart that is dead takes no hit dice, and that must not move what is placed after it.
        let key = self.dice.next_u64();
        if species == CreatureId::HEART && self.is_dead {
            commands.spawn((Corpse(species, key), Position(at), Facing::default(), InSite(place)));
        } else {
            let muster = CreatureSpawn { species, count, place, at, is_stocked: true };
            let group = muster.spawn(commands, site, &mut self.census, self.rulebook, &mut Dice::new(key));
            if site.is_organ(OrganKind::Throat) {
                commands.entity(group).insert(Sleeping::at(place, at, self.rulebook.play.sleep.radius, false));
            }
        }
    }

    /// Picks and reserves a position with open floor round it, away from the exits and other contents.
    pub fn reserve_arena(&mut self, site: &Site) -> Vec2 {
        let at = site.find_open_spot(&mut self.dice, |at| {
            let apart = self.taken.iter().map(|other| other.distance(at)).fold(f32::MAX, f32::min);
            let room = site.clearance(at).min(site.shore_distance(at)).min(5.0);
            2.0 * apart.min(18.0) + 2.5 * site.exit_distance(at).min(13.0) + 2.0 * room
                - 100.0 * crowds_the_landing(site, at)
        });
        self.taken.push(at);
        at
    }

    /// Picks and reserves a position in `within`, if possible `privacy` tiles from the exits and other contents.
    fn reserve_position(&mut self, site: &Site, within: Rect, privacy: f32) -> Vec2 {
        let at = site.find_open_spot_in(within, &mut self.dice, |at| {
            let apart = self.taken.iter().map(|other| other.distance(at)).fold(f32::MAX, f32::min);
            // A hull hides what lies just behind it.
            let is_hidden = site
                .fixtures
                .iter()
                .any(|hull| matches!(hull.kind, FixtureKind::Wreck(_)) && hull.distance(at + Vec2::Y * 3.0) < 3.0);
            apart.min(privacy) + site.exit_distance(at).min(privacy)
                - 50.0 * f32::from(is_hidden)
                - 100.0 * crowds_the_landing(site, at)
        });
        self.taken.push(at);
        at
    }
}

/// Makes a stocked treasure into loot, and rolls which curse or which arms it has.
fn roll_loot(treasure: &Treasure, rulebook: &Rulebook, dice: &mut Dice) -> Loot {
    let spoils = &rulebook.spoils;
    let curses: Vec<_> = spoils.curses.iter().collect();
    let curse = (treasure.guard == Some(GuardKind::Cursed)).then(|| *dice.pick(&curses));
    let weight = treasure.weight as f32
        * curse.map_or(1.0, |(_, curse)| Stats::from_enchantment(curse).get(Stat::TreasureWeight));
    Loot {
        arm: (treasure.kind == TreasureKind::Arms).then(|| dice.pick(&spoils.arms).id),
        curse: curse.map(|(&id, _)| id),
        own_name: treasure.name,
        guard: treasure.guard.filter(|guard| matches!(guard, GuardKind::Trapped | GuardKind::Wanted)),
        ..Loot::plain(treasure.kind, treasure.gold, weight as u32)
    }
}
