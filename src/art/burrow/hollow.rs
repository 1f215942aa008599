//! Describes the shape and lighting of one room, tunnel or natural feature, for `hollow_layer` to paint.

use bevy::prelude::*;

use super::haunt_chamber::HauntChamber;
use super::style::{BurrowStyle, Vault};
use super::{TILE, tiles_to_pixels};
use crate::art::palette::{ACID, BONE, DUSK, EARTH, FLESH, ROT, Rgb, VOID, WATER};
use crate::art::{one_if, smoothstep};
use crate::burrow::RoomKind;
use crate::burrow::map::{Excavation, FeatureKind, MAP_SIZE, MapFeature, MapTunnel, RoomOrigin, wall_distance};
use crate::content::{CavernKind, ElderPeople, HallKind};
use crate::rules::geometry::{bounding_box, cells_covering, oval_distance};

/// How far into the rock a hollow's rim and light show, in pixels.
pub(super) const HALO_WIDTH: f32 = 26.0;
/// Pixels by which a lair is drawn beyond its size, since its outline takes as much.
pub(super) const LAIR_BULGE: f32 = 1.5;

/// The ramp of warm light, for dens and mines.
const AMBER_LIGHT: [Rgb; 8] = [DUSK[1], EARTH[1], EARTH[2], EARTH[3], EARTH[4], EARTH[5], EARTH[6], EARTH[7]];
/// The ramp of dim blue light, for plain caves and passages.
pub(super) const COLD_LIGHT: [Rgb; 6] = [DUSK[0], WATER[0], WATER[1], WATER[2], WATER[3], WATER[4]];
/// The ramp of teal light, for water and some caves.
const TEAL_LIGHT: [Rgb; 8] = [DUSK[1], WATER[0], WATER[1], WATER[2], WATER[3], WATER[4], WATER[5], WATER[6]];
/// The ramp of pink light, for some caves.
const ROSE_LIGHT: [Rgb; 8] = [DUSK[2], DUSK[3], DUSK[4], DUSK[5], DUSK[6], DUSK[7], DUSK[8], FLESH[7]];
/// The ramp of red and gold light, for lava.
const LAVA_LIGHT: [Rgb; 8] = [FLESH[1], FLESH[2], FLESH[3], FLESH[4], FLESH[5], FLESH[6], EARTH[6], EARTH[7]];
/// The ramp of green light, for the Midden and plague caves.
const FETID_LIGHT: [Rgb; 5] = [ACID[0], ACID[1], ROT[1], ROT[2], ACID[5]];
/// The ramp of violet light, for the dark elves' halls.
pub(super) const VIOLET_LIGHT: [Rgb; 6] = [DUSK[1], VOID[0], VOID[1], VOID[2], VOID[3], VOID[4]];

/// The ramp of grey light, for the dwarves' halls.
const STONE_LIGHT: [Rgb; 7] = [DUSK[1], WATER[0], BONE[0], BONE[1], BONE[2], BONE[3], BONE[4]];

/// A light's colour ramp, and its brightness: how far up the ramp it reaches.
pub(super) type Lighting = (&'static [Rgb], f32);

/// What lines or fills a hollow.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum HollowFill {
    /// Lined by spiders.
    Silk,
    /// Worn smooth by spiderlings.
    Crawlway,
    Bare,
    /// Lined with cut stone.
    Masonry,
    Water,
    Lava,
    /// Solid ore, with no opening at all.
    Ore,
}

/// The shape and lighting of one room or natural feature, with its tunnel.
#[derive(Clone, Copy)]
pub struct HollowShape<'a> {
    /// The room's bounds, in pixels.
    pub(super) room: Option<Rect>,
    kind: Option<RoomKind>,
    /// The shape of a room that was built, and not only dug.
    vault: Option<Vault>,
    pub(super) tunnel: Option<&'a MapTunnel>,
    pub(super) fill: HollowFill,
    pub(super) lighting: Lighting,
    /// Where its light is, in pixels.
    pub(super) hearth: Vec2,
    /// How uneven the room's wall is, from 0 to 1.
    pub(super) roughness: f32,
    /// The span of its progress, from 0 to 1, in which the tunnel is dug.
    driving: (f32, f32),
    /// The span of its progress in which the room opens.
    opening: (f32, f32),
}

/// The shape of an elder people's halls.
fn vault_of(people: ElderPeople) -> Vault {
    if people == ElderPeople::Dwarves { Vault::Square } else { Vault::Pointed }
}

impl<'a> HollowShape<'a> {
    /// The shape of one of the spiders' rooms, in their style.
    pub fn of_room(dig: &'a Excavation, style: &BurrowStyle) -> Self {
        let lighting: Lighting = match dig.kind {
            RoomKind::Lair => (style.lairs[dig.hue.unwrap_or_default()], 0.99),
            RoomKind::QueensLair => (style.queen, 1.0),
            RoomKind::RoyalLarder => (style.tunnels, 0.8),
            RoomKind::Haunt => (style.tunnels, 1.0),
            RoomKind::Midden => (&FETID_LIGHT, 0.6),
            RoomKind::Loom => (style.tunnels, 0.52),
            RoomKind::CountlessEyes => (style.eyes, 0.48),
            RoomKind::Added { .. } => (style.eyes, 0.9),
            RoomKind::WebOfWorlds => (style.web, 0.8),
        };
        let vault = match (dig.kind, dig.origin) {
            (_, RoomOrigin::Hall(people)) => Some(vault_of(people)),
            (RoomKind::QueensLair | RoomKind::RoyalLarder | RoomKind::Loom, _) => Some(style.vault),
            _ => None,
        };
        let is_smooth = matches!(dig.kind, RoomKind::Haunt | RoomKind::CountlessEyes | RoomKind::WebOfWorlds);
        let roughness =
            if is_smooth { 0.0 } else { vault.map_or(1.0, |vault| if vault == Vault::Round { 0.8 } else { 0.12 }) };
        Self {
            room: Some(tiles_to_pixels(dig.area)),
            kind: Some(dig.kind),
            vault,
            tunnel: Some(&dig.tunnel),
            fill: if dig.kind == RoomKind::Haunt { HollowFill::Crawlway } else { HollowFill::Silk },
            lighting,
            hearth: light_position(dig),
            roughness,
            driving: TUNNELLING_SPAN,
            opening: (0.7, 1.0),
        }
    }
}

/// The span of a dig's progress, from 0 to 1, in which its tunnel is dug. Before it, the digger is on her way.
pub const TUNNELLING_SPAN: (f32, f32) = (0.25, 0.78);

impl<'a> From<&'a MapFeature> for HollowShape<'a> {
    fn from(feature: &'a MapFeature) -> Self {
        let (fill, lighting): (HollowFill, Lighting) = match feature.kind {
            FeatureKind::Mithral | FeatureKind::Gold => (HollowFill::Ore, (&COLD_LIGHT, 0.0)),
            FeatureKind::Cave(CavernKind::Plague, _) => (HollowFill::Bare, (&FETID_LIGHT[..3], 0.7)),
            FeatureKind::Cave(CavernKind::Fate, _) => (HollowFill::Bare, (&TEAL_LIGHT, 0.95)),
            FeatureKind::Cave(CavernKind::Gems, _) | FeatureKind::Crater => (HollowFill::Bare, (&TEAL_LIGHT, 0.8)),
            FeatureKind::Cave(CavernKind::Beast, _) | FeatureKind::FoundersCave => {
                (HollowFill::Bare, (&ROSE_LIGHT, 0.95))
            }
            FeatureKind::WyrmsDen => (HollowFill::Bare, (&AMBER_LIGHT, 0.8)),
            FeatureKind::Cave(..) | FeatureKind::Passage | FeatureKind::Rift => (HollowFill::Bare, (&COLD_LIGHT, 0.9)),
            FeatureKind::River | FeatureKind::Grotto | FeatureKind::Lake => (HollowFill::Water, (&TEAL_LIGHT, 0.6)),
            FeatureKind::Hall(_, HallKind::Mine) => (HollowFill::Bare, (&AMBER_LIGHT, 0.55)),
            FeatureKind::Hall(ElderPeople::Dwarves, _) => (HollowFill::Masonry, (&STONE_LIGHT, 0.85)),
            FeatureKind::Hall(ElderPeople::DarkElves, _) => (HollowFill::Masonry, (&VIOLET_LIGHT, 0.62)),
            FeatureKind::Lava => (HollowFill::Lava, (&LAVA_LIGHT, 1.3)),
        };
        // A pool opens as its river reaches it.
        let begins = 0.8 * one_if(fill == HollowFill::Water) * feature.bounds().center().x / MAP_SIZE.x as f32;
        let room = feature.area.map(tiles_to_pixels);
        let vault = match feature.kind {
            FeatureKind::Hall(people, _) if fill == HollowFill::Masonry => Some(vault_of(people)),
            _ => None,
        };
        // A hall opens when its tunnel arrives.
        let (driving, begins) = match fill {
            HollowFill::Lava => ((0.2, 0.75), begins),
            _ if feature.is_hall() && room.is_some() => ((0.0, 0.6), 0.55),
            _ => ((0.0, 1.0), begins),
        };
        Self {
            room,
            kind: None,
            vault,
            tunnel: feature.tunnel.as_ref(),
            fill,
            lighting,
            hearth: room.unwrap_or_default().center(),
            roughness: if vault.is_some() { 0.0 } else { 0.9 },
            driving,
            opening: (begins, begins + 0.25),
        }
    }
}

impl HollowShape<'_> {
    /// How many points of the tunnel's path are dug at progress `done`.
    pub(super) fn dug_points(&self, done: f32) -> usize {
        let part = f32::inverse_lerp(self.driving.0, self.driving.1, done).clamp(0.0, 1.0);
        self.tunnel.map_or(0, |tunnel| (part * tunnel.path.len() as f32) as usize)
    }

    /// How far the room has opened at progress `done`, from 0 to 1.
    pub(super) fn open_fraction(&self, done: f32) -> f32 {
        smoothstep(self.opening.0, self.opening.1.min(1.0), done)
    }

    /// How much of the Web of Worlds' light reaches a point in its tunnel, from 0 to 1. For other hollows, 0.
    pub(super) fn starlight(&self, point: Vec2) -> f32 {
        one_if(self.kind == Some(RoomKind::WebOfWorlds)) * smoothstep(150.0, 50.0, point.distance(self.hearth))
    }

    /// Where the digging is at progress `done`, in pixels.
    pub fn digging_position(&self, done: f32) -> Vec2 {
        let point = self.tunnel.and_then(|tunnel| tunnel.path.get(self.dug_points(done)));
        point.map_or(self.hearth, |&point| point * TILE)
    }

    /// The pixels that change between progress `from` and `to`, if any do.
    pub fn dirty_area(&self, from: f32, to: f32) -> Option<IRect> {
        let (first, last) = (self.dug_points(from.min(to)), self.dug_points(from.max(to)));
        let stretch = self.tunnel.filter(|_| first != last).map(|tunnel| {
            tiles_to_pixels(bounding_box(&tunnel.path[first.saturating_sub(3)..last]).inflate(tunnel.radius))
        });
        let room = self.room.filter(|_| self.open_fraction(from) != self.open_fraction(to));
        stretch
            .into_iter()
            .chain(room)
            .reduce(|a, b| a.union(b))
            .map(|area| cells_covering(area.inflate(HALO_WIDTH + 6.0)))
    }

    /// Pixels that the light reaches each way. In the Haunt only the nests glow, so that they stand out from the maze.
    pub(super) fn light_span(&self, room: Rect) -> Vec2 {
        match self.kind {
            Some(RoomKind::Haunt) => Vec2::splat(16.0),
            _ => room.half_size() + HALO_WIDTH * if room.height() < 24.0 { 0.4 } else { 0.9 },
        }
    }

    /// Returns a function for a point's signed distance from the room's wall, in pixels, negative inside.
    pub(super) fn wall_distance_fn(&self, room: Rect) -> impl Fn(Vec2) -> f32 + use<> {
        let (kind, vault, warren) = (self.kind, self.vault, HauntChamber::new(room));
        // No two lairs are one shape: each leans, and is pinched or swollen here and there.
        // Two arbitrary rates turn the room's position into two angles.
        let [lean, lobes] = [0.37, 0.61].map(|rate| room.center().dot(Vec2::new(rate, 1.0)));
        let lopsided = move |point: Vec2| {
            let way = (point - room.center()).normalize_or_zero();
            let twice = way.rotate(way);
            3.0 * way.x * way.x + 2.6 * twice.y * lean.sin() + 2.0 * twice.rotate(way).dot(Vec2::from_angle(lobes))
        };
        move |point| match (vault, kind) {
            (Some(vault), _) => vault.wall_distance(room, point),
            (_, Some(RoomKind::Haunt)) => warren.wall_distance(point),
            (_, Some(kind @ RoomKind::Lair)) => wall_distance(kind, room, point) - LAIR_BULGE + lopsided(point),
            (_, Some(kind)) => wall_distance(kind, room, point),
            (None, None) => oval_distance(point, room, 0.2),
        }
    }
}

/// Where a room's light is, in pixels: behind the spider, and away from her cocoons.
pub fn light_position(dig: &Excavation) -> Vec2 {
    let area = tiles_to_pixels(dig.area);
    if dig.kind == RoomKind::Haunt {
        return HauntChamber::new(area).nest;
    }
    area.center() + Vec2::new(-larder_side(dig) * 7.0 * one_if(dig.kind == RoomKind::Lair), area.height() * 0.07)
}

/// Which side of a room its larder is on, away from where its tunnel starts: -1 for left, 1 for right.
pub(super) fn larder_side(dig: &Excavation) -> f32 {
    (dig.area.center().x - dig.tunnel.path[0].x).signum()
}
