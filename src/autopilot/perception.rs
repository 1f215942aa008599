//! Gathers what the autopilot may know: what the window would show a player, and what it showed before.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::lookouts::{LOOKOUT_RANGE, lookout_points};
use super::view::{PilotView, SeenFoe, SeenSleepers, Stranger, SwimView, Threat};
use super::{Autopilot, REACTION_SECONDS};
use crate::action::ai::creature::{Creature, Fleeing, GroupMembers, MemberOf, Peaceful, Sleeping, WindUp};
use crate::action::air_supply::AirPocket;
use crate::action::breath::Breath;
use crate::action::builds::abilities::Cooldowns;
use crate::action::clock::{Clock, seconds_to_ticks};
use crate::action::combat::attack_roll::Defence;
use crate::action::combat::conditions::{HeldBy, Poisoned};
use crate::action::combat::harpoon::Harpoon;
use crate::action::combat::hazards::FloorHazard;
use crate::action::combat::spills::{Spill, SpillKind};
use crate::action::combat::statuses::{Burning, Helpless};
use crate::action::components::{Ally, Dodge, Dormant, InSite, Player, Position, SiteContents, Velocity};
use crate::action::health::Health;
use crate::action::hit_zone::HitZone;
use crate::action::items::inventory::PlayerItems;
use crate::action::items::loot::Loot;
use crate::action::items::looting::Looting;
use crate::action::items::torches::{CarriedTorches, Doused};
use crate::action::outcome::DamageSource;
use crate::action::sailor::Sailor;
use crate::action::site::Site;
use crate::content::{AirQuality, AttackStyle, Habit, Opening, Rulebook, Stat};
use crate::leviathan::Anatomy;
use crate::leviathan::alarm::flood::Flood;
use crate::leviathan::alarm::hunters::Hunter;
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::ascent::Ascent;
use crate::leviathan::bequest::Emigrant;
use crate::leviathan::emigrants::BargainState;
use crate::leviathan::exploration::Visited;
use crate::leviathan::features::cache::Cache;
use crate::leviathan::features::patch::FloorPatch;
use crate::leviathan::guardians::guardian::Guardian;
use crate::leviathan::guardians::nerves::Nerve;
use crate::leviathan::mercy::Spared;
use crate::leviathan::organs::egg_cavity::Yolk;
use crate::leviathan::organs::gills::GillWall;
use crate::leviathan::organs::heart::PulseThreats;
use crate::leviathan::swim::{Swimming, swim_speed};
use crate::leviathan::trade::Purse;
use crate::leviathan::wandering::TreasureClaim;

/// How many tiles the window shows to each side of its centre.
const VIEW_HALF_SIZE: Vec2 = Vec2::new(28.0, 16.0);
/// The most tiles that the view shifts from the player toward the middle of a room.
const MAX_VIEW_OFFSET: Vec2 = Vec2::new(12.0, 6.0);

/// A system parameter with all the game state from which the autopilot's [`PilotView`] is built.
#[derive(SystemParam)]
pub struct PilotSenses<'w, 's> {
    explorer: Single<
        'w,
        's,
        (
            Entity,
            (&'static Sailor, &'static Health, &'static Breath, &'static Dodge, &'static Harpoon),
            (&'static Position, Option<&'static InSite>, Option<&'static Swimming>),
            (Option<&'static HeldBy>, Has<Poisoned>, Has<Doused>, Has<Burning>, &'static Cooldowns),
        ),
        With<Player>,
    >,
    pub sites:
        Query<'w, 's, (&'static Site, Option<&'static SiteContents>, Option<&'static Visited>, Option<&'static Yolk>)>,
    creatures: Query<
        'w,
        's,
        (
            (
                Entity,
                &'static Creature,
                &'static Position,
                &'static Velocity,
                &'static MemberOf,
                Option<&'static WindUp>,
            ),
            (Has<Dormant>, Has<Fleeing>, Has<Peaceful>, Has<Guardian>, Has<Hunter>),
        ),
        (Without<Ally>, Without<Spared>),
    >,
    hazards: Query<'w, 's, (&'static FloorHazard, &'static Position)>,
    loot: Query<'w, 's, (Entity, &'static Loot, &'static Position)>,
    castaways: Query<'w, 's, (Entity, &'static Position), (With<Sailor>, With<Dormant>)>,
    walls: Query<'w, 's, (&'static GillWall, &'static Position)>,
    claims: Query<'w, 's, &'static TreasureClaim>,
    tows: Query<'w, 's, (), (With<Ally>, With<Swimming>)>,
    items: PlayerItems<'w, 's>,
    pub pulses: PulseThreats<'w, 's>,
    looting: Res<'w, Looting>,
    torches: CarriedTorches<'w, 's>,
    emigrants: Query<'w, 's, (&'static Emigrant, &'static BargainState)>,
    heist: HeistSenses<'w, 's>,
    rumours: Query<'w, 's, (&'static Loot, &'static InSite)>,
    anatomy: Res<'w, Anatomy>,
    clock: Res<'w, Clock>,
    rulebook: Res<'w, Rulebook>,
}

/// The part of [`PilotSenses`] that reads features, guardians, the alarm and what effects have left.
#[derive(SystemParam)]
struct HeistSenses<'w, 's> {
    sleepers: Query<'w, 's, (Entity, &'static Sleeping, &'static Position, &'static GroupMembers)>,
    guardians: Query<'w, 's, (&'static Guardian, &'static Position)>,
    caches: Query<'w, 's, (Entity, &'static Cache, &'static Position)>,
    patches: Query<'w, 's, (&'static FloorPatch, &'static Position)>,
    pockets: Query<'w, 's, &'static Position, With<AirPocket>>,
    nerves: Query<'w, 's, &'static Position, (With<Nerve>, With<Defence>)>,
    floods: Query<'w, 's, (&'static Site, &'static Flood)>,
    purse: Purse<'w, 's>,
    spills: Query<'w, 's, (&'static Spill, &'static Position)>,
    helpless: Query<'w, 's, (), Helpless>,
    alarm: Option<Res<'w, Alarm>>,
    ascent: Option<Res<'w, Ascent>>,
}

impl PilotSenses<'_, '_> {
    /// Builds this tick's view, and adds what is seen to the autopilot's memory. Returns none in the open sea.
    pub fn observe(&self, pilot: &mut Autopilot) -> Option<PilotView<'_>> {
        let (me, (sailor, &health, &breath, &dodge, harpoon), (&Position(at), inside, _), state) = *self.explorer;
        let (held_by, is_poisoned, is_doused, is_burning, cooldowns) = state;
        let (site, holds, visited, yolk) = self.sites.get(inside?.0).ok()?;
        let (now, here) = (*self.clock, || holds.into_iter().flat_map(RelationshipTarget::iter));
        // A wreck's rooms are dark until they are entered.
        let dark_from =
            site.cabins.get(visited.map_or(1, |visited| visited.cabins)).map_or(f32::MAX, |cabin| cabin.min.x - 1.0);
        let middle = at
            - (at * 0.55).clamp(-MAX_VIEW_OFFSET, MAX_VIEW_OFFSET)
                * f32::from(site.room.contains(at) && site.cabins.is_empty());
        let sees = |place: Vec2| {
            (place - middle).abs().cmplt(VIEW_HALF_SIZE).all() && place.x < dark_from && site.is_in_sight(at, place)
        };
        let mut knows = |entity: Entity, place: Vec2| {
            pilot.noticed.contains(&entity) || sees(place) && pilot.noticed.insert(entity)
        };

        let HeistSenses { sleepers, guardians, caches, patches, pockets, nerves, purse, alarm, .. } = &self.heist;
        let seen_sleepers: Vec<SeenSleepers> =
            (sleepers.iter_many(here()).filter(|(group, _, at, _)| knows(*group, at.0)))
                .map(|(_, &sleeping, at, members)| SeenSleepers {
                    at: at.0,
                    sleeping,
                    guardian: guardians.iter_many(members.iter()).next().map(|(it, at)| (*it, at.0)),
                })
                .collect();
        let is_shut = |cache: &Cache| !cache.is_open() && !cache.is_clenched(alarm.as_deref(), &self.rulebook);
        let caches: Vec<(Entity, Cache, Vec2)> =
            (caches.iter_many(here()).filter(|(each, cache, at)| is_shut(cache) && knows(*each, at.0)))
                .map(|(each, cache, at)| (each, *cache, at.0))
                .collect();
        let asked = caches.iter().filter_map(|(_, cache, _)| match self.rulebook.features[&cache.feature].opens {
            Opening::Price(price) => Some(price),
            _ => None,
        });
        let tolls = seen_sleepers.iter().filter_map(|seen| self.rulebook.guardians[&seen.guardian?.0.id].price);
        let powers = self.items.powers(&self.rulebook);
        let fires = self
            .heist
            .spills
            .iter_many(here())
            .filter(|(spill, _)| spill.kind == SpillKind::Fire && self.items.stats().has(Stat::FireTaken));
        let mut view = PilotView {
            now,
            cooldowns,
            is_burning,
            chosen_power: self.items.chosen_power(&powers),
            powers,
            fires: fires.map(|(spill, at)| HitZone::Spot { centre: at.0, radius: spill.radius }).collect(),
            rulebook: &self.rulebook,
            site,
            at,
            sailor,
            health,
            breath,
            stats: self.items.stats(),

            knows_lives: pilot.skills.knows_lives,
            is_charted: self.items.is_map_revealed(),
            looting: *self.looting,
            dodge,
            has_the_harpoon: matches!(harpoon, Harpoon::Held(_)),
            holder: held_by.and_then(|holders| holders.iter().next()),
            is_poisoned,
            is_doused,
            has_light: self.torches.iter().any(|torch| torch.is_lit),
            is_flaring: false,
            pulses: self.pulses.is_dangerous(site.id),
            party: *self.items.party,
            alarm: alarm.as_ref().map_or(0, |alarm| alarm.level),
            is_flooded: self.is_flooded_within(site.id, 4.0),
            has_a_dry_torch: self.items.stats().has(Stat::Flame)
                && self.torches.iter().any(|torch| !torch.is_wet && !torch.is_burnt_out()),
            affordable: asked.chain(tolls).filter(|price| purse.can_pay(*price)).collect(),
            sleepers: seen_sleepers,
            caches,
            patches: patches.iter_many(here()).map(|(patch, at)| (patch.0, at.0)).collect(),
            pockets: pockets.iter_many(here()).map(|at| at.0).collect(),
            nerves: nerves.iter_many(here()).map(|at| at.0).collect(),
            yolk: yolk.copied(),
            foes: Vec::new(),
            threats: Vec::new(),
            loot: self
                .loot
                .iter_many(here())
                .filter(|(each, _, at)| knows(*each, at.0))
                .map(|(each, loot, at)| (each, *loot, at.0))
                .collect(),
            strangers: self
                .castaways
                .iter_many(here())
                .filter(|(each, at)| knows(*each, at.0))
                .map(|(each, at)| (each, at.0, Stranger::Castaway))
                .collect(),
            exit_wall: self.walls.iter_many(here()).next().map(|(wall, at)| (*wall, at.0)),
        };
        for (
            (entity, &creature, place, stride, member, wind_up),
            (is_dormant, is_fleeing, is_peaceful, is_a_guardian, is_hunting),
        ) in self.creatures.iter_many(here())
        {
            let (line, is_claiming) = (&self.rulebook.bestiary[&creature.species], self.claims.contains(member.0));
            // One that lurks passes for bones. One that has fled matters only if it is cornered, and in the way.
            if sleepers.contains(member.0)
                || !sees(place.0)
                || is_fleeing && place.distance(at) > creature.fighting.radius + 1.5
                || creature.fighting.style == AttackStyle::None
                || is_dormant && line.has_habit(Habit::Lurks) && yolk.is_none()
            {
                continue;
            }
            if is_peaceful && !is_claiming {
                let stranger = match self.emigrants.get(entity) {
                    Ok((emigrant, parley)) => parley.is_open().then_some(Stranger::Emigrant(
                        emigrant,
                        emigrant.can_be_paid(parley, &self.items, &self.rulebook),
                    )),
                    Err(_) => Some(Stranger::Ningen),
                };
                view.strangers.extend(stranger.map(|stranger| (entity, place.0, stranger)));
                continue;
            }
            let gap = place.distance(at) - creature.fighting.radius;
            view.foes.push(SeenFoe {
                entity,
                creature,
                at: place.0,
                stride: stride.0,
                gap,
                is_awake: !is_dormant && !is_fleeing,
                is_claiming,
                is_a_guardian,
                is_hunting,
                is_helpless: self.heist.helpless.contains(entity),
            });
            if let Some(wind_up) = wind_up {
                let (due, follows) = (wind_up.due, wind_up.target == me && now < wind_up.locks);
                view.threats.extend(wind_up.zones.iter().map(|&zone| Threat { zone, due, follows }));
            }
        }
        view.foes.sort_by(|a, b| a.gap.total_cmp(&b.gap));
        for (hazard, centre) in self.hazards.iter_many(here()) {
            view.is_flaring |= hazard.cause == DamageSource::FLAME && now.since(hazard.began) >= REACTION_SECONDS;
            view.threats.push(Threat { zone: hazard.zone(centre.0), due: hazard.due_at(), follows: false });
        }
        // It acts on the threats as they were a moment ago.
        pilot.glimpses.push_back((site.id, std::mem::take(&mut view.threats)));
        if pilot.glimpses.len() as u32 > seconds_to_ticks(REACTION_SECONDS)
            && let Some((place, threats)) = pilot.glimpses.pop_front()
        {
            view.threats = threats.into_iter().filter(|threat| place == site.id && now <= threat.due).collect();
        }

        if now.is_period_start(REACTION_SECONDS) {
            let seen =
                lookout_points(site).filter(|(_, lookout)| lookout.distance(at) < LOOKOUT_RANGE && sees(*lookout));
            pilot.surveyed.entry(site.id).or_default().extend(seen.map(|(number, _)| number));
        }
        Some(view)
    }

    /// Whether the map shows that a site is under water, or will be within so many seconds.
    pub fn is_flooded_within(&self, site: usize, seconds: f32) -> bool {
        let mut floods =
            self.heist.floods.iter().filter(|(each, _)| each.id == site && self.air_of(each) == AirQuality::Thin);
        floods.any(|(_, flood)| self.clock.after(seconds) >= flood.full_at)
    }

    /// The sites in which rumour says that a quest relic still lies, in order of id.
    pub fn relic_sites(&self) -> Vec<&Site> {
        let lying = self.rumours.iter().filter(|(loot, _)| loot.is_sought);
        let mut sites: Vec<&Site> = lying.filter_map(|(_, inside)| Some(self.sites.get(inside.0).ok()?.0)).collect();
        sites.sort_by_key(|site| site.id);
        sites
    }

    /// The air in a site that has been visited, as the map shows it.
    pub fn air_of(&self, site: &Site) -> AirQuality {
        self.anatomy.organs.get(site.id).map_or(AirQuality::Thin, |organ| organ.air)
    }

    /// Whether a site holds hostile creatures, and no treasure or wreck to fight them for, as Far Sight would show.
    pub fn has_foes_but_no_treasure(&self, site: &Site) -> bool {
        let holds = self.sites.iter().find(|(each, ..)| each.id == site.id).and_then(|(_, holds, ..)| holds);
        let held = || holds.into_iter().flat_map(RelationshipTarget::iter);
        let has_a_wreck = self.anatomy.organs.get(site.id).is_some_and(|organ| organ.contents.wreck.is_some());
        self.creatures.iter_many(held()).any(|(_, (_, _, is_peaceful, ..))| !is_peaceful)
            && !has_a_wreck
            && self.loot.iter_many(held()).next().is_none()
    }

    /// Builds the view of the swim up, if that has begun.
    pub fn swim(&self) -> Option<SwimView> {
        let (_, (_, &health, &breath, ..), (.., swimming), _) = *self.explorer;
        let (&swimming, ascent, rules) = (swimming?, self.heist.ascent.as_deref(), self.rulebook.alarm.ascent);
        let rounds = swimming.depth / swim_speed(&self.items, !self.tows.is_empty(), &self.rulebook);
        let bubbles = ascent.map_or(&[][..], |ascent| &ascent.bubbles);
        let bite = ascent
            .and_then(|ascent| ascent.bite)
            .filter(|(_, due)| due.since(*self.clock) < rules.warning - REACTION_SECONDS);
        Some(SwimView {
            swimming,
            breath,
            health,
            air_skins: self.items.party.air_skins,
            breath_needed: rounds * self.items.stats().get(Stat::BreathCost)
                - (bubbles.len() as u32 * rules.bubble_breath) as f32,
            bubble: bubbles.last().map(|bubble| bubble.x),
            bite: bite.map(|(across, _)| across),
        })
    }
}
