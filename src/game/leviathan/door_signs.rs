//! What a door gives away of the site beyond it: a coloured light, a sound, and a few words for its label.

use super::DiveViewSystems;
use super::current_site::{CurrentSite, SiteChanged};
use crate::action::ai::creature::{Creature, Peaceful};
use crate::action::breath::SiteAir;
use crate::action::components::{Ally, Dormant, InSite, Player, Position, SiteContents};
use crate::action::items::loot::Loot;
use crate::action::site::Site;
use crate::art::leviathan::patches;
use crate::art::palette::{ACID, DANGER, DUSK, EARTH, ROT, Rgb, WATER};
use crate::content::{AirQuality, AttackStyle, OrganKind, SiteKind};
use crate::game::FrameSet;
use crate::game::audio::{PlaySound, RepeatTimer};
use crate::game::render::{CanvasSprite, depth};
use crate::game::screen::ScreenScoped;
use crate::leviathan::alarm::flood::Flood;
use crate::leviathan::alarm::hunters::Hunter;
use crate::leviathan::guardians::guardian::Guardian;
use crate::leviathan::prose;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// A door is heard through from within this many tiles.
const HEARING_RANGE: f32 = 10.0;

/// The light from the door with this index in the current site.
#[derive(Component)]
#[require(ScreenScoped)]
struct DoorGlow(usize);

/// System parameter that tells what can be sensed of a site from the other side of a door.
#[derive(SystemParam)]
pub(super) struct DoorSigns<'w, 's> {
    sites: Query<'w, 's, (&'static Site, &'static SiteAir, Option<&'static SiteContents>, Has<Flood>)>,
    creatures: Query<
        'w,
        's,
        (&'static Creature, Has<Dormant>, Has<Hunter>),
        (Without<Peaceful>, Without<Ally>, Without<Guardian>),
    >,
    loot: Query<'w, 's, &'static Loot>,
}

impl DoorSigns<'_, '_> {
    /// The colour of the light that comes from a site, and its signs in words.
    pub fn of(&self, id: usize) -> Option<(Rgb, Vec<&'static str>)> {
        let (site, air, contents, has_a_flood) = self.sites.iter().find(|(site, ..)| site.id == id)?;
        let SiteKind::Organ(kind) = site.place else { return None };
        let held = || contents.into_iter().flat_map(RelationshipTarget::iter);
        let foes =
            || self.creatures.iter_many(held()).filter(|(creature, ..)| creature.fighting.style != AttackStyle::None);
        let is_flooded = has_a_flood && air.0 == AirQuality::None && kind != OrganKind::Veins;
        let life = match foes().map(|(_, is_dormant, is_hunting)| (is_hunting, !is_dormant)).max() {
            Some((true, _)) => Some("something shrills"),
            Some((_, true)) => Some("something is moving"),
            Some(_) => Some("something breathes"),
            None => None,
        };
        let silk = self.loot.iter_many(held()).any(|loot| loot.is_sought).then_some("old silk clings to it");
        let seeps = if is_flooded { "sea water wells through" } else { prose::door_sign(kind) };
        let colour = match kind {
            _ if is_flooded => WATER[4],
            OrganKind::Throat | OrganKind::Lungs | OrganKind::AirBladder => EARTH[8],
            OrganKind::Stomach => ACID[4],
            OrganKind::Gills => WATER[5],
            OrganKind::Heart | OrganKind::Veins => DANGER[1],
            OrganKind::EggCavity => EARTH[6],
            OrganKind::Mouth => DUSK[8],
            OrganKind::Bowels => ROT[2],
        };
        Some((colour, [Some(seeps), life, silk].into_iter().flatten().collect()))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(respawn_door_glows)
        .add_systems(Update, (paint_door_glows, play_door_sounds).in_set(DiveViewSystems).in_set(FrameSet::Paint));
}

/// Replaces the door glows with those of the site just entered.
fn respawn_door_glows(
    _: On<SiteChanged>,
    mut commands: Commands,
    glows: Query<Entity, With<DoorGlow>>,
    (sites, here): (Query<&Site>, Res<CurrentSite>),
) {
    glows.iter().for_each(|glow| commands.entity(glow).despawn());
    let doors = here.0.and_then(|site| sites.get(site).ok()).map_or(0, |site| site.doors.len());
    (0..doors).for_each(|index| _ = commands.spawn(DoorGlow(index)));
}

/// Repaints the light from each door that opens, a few times a second.
fn paint_door_glows(
    mut commands: Commands,
    (glows, sites, signs): (Query<(Entity, &DoorGlow)>, Query<&Site>, DoorSigns),
    (here, time, real): (Res<CurrentSite>, Res<Time>, Res<Time<Real>>),
    mut timer: Local<RepeatTimer>,
) {
    let Some(site) = here.0.and_then(|site| sites.get(site).ok()).filter(|_| timer.tick(real.delta_secs(), 0.12))
    else {
        return;
    };
    for (entity, glow) in &glows {
        if let Some(door) = site.doors.get(glow.0).filter(|door| door.is_passable)
            && let Some((colour, _)) = signs.of(door.to)
        {
            let canvas = patches::paint_door_glow(door, colour, time.elapsed_secs_wrapped());
            commands.entity(entity).try_insert(CanvasSprite::new(canvas, depth::FLOOR - 4.0));
        }
    }
}

/// Plays the sound of the organ behind a near door, quietly and from that side.
fn play_door_sounds(
    player: Single<(&Position, &InSite), With<Player>>,
    mut commands: Commands,
    (sites, time, mut timer): (Query<&Site>, Res<Time>, Local<RepeatTimer>),
) {
    let (ears, inside) = *player;
    if timer.tick(time.delta_secs(), 3.1)
        && let Ok(site) = sites.get(inside.0)
        && let Some(door) = site.doors.iter().find(|door| door.at.distance(ears.0) < HEARING_RANGE)
        && let Some(SiteKind::Organ(kind)) = sites.iter().find(|beyond| beyond.id == door.to).map(|beyond| beyond.place)
    {
        commands.trigger(PlaySound::named_after(kind).with_offset((door.at - ears.0) / HEARING_RANGE).with_gain(0.7));
    }
}
