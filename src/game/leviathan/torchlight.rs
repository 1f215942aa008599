//! The material of an organ's terrain, and the light and shadows that the explorer casts on it.

use std::f32::consts::{PI, TAU};

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy_ecs_tilemap::prelude::{MaterialTilemap, MaterialTilemapPlugin};

use super::body_visual::BodyVisual;
use super::{DiveViewSystems, current_site};
use crate::action::breath::{Breath, SiteAir};
use crate::action::clock::Clock;
use crate::action::components::{InSite, Player};
use crate::action::items::torches::CarriedTorches;
use crate::action::site::Site;
use crate::action::stats::Stats;
use crate::art::leviathan::TILE;
use crate::art::smoothstep;
use crate::content::{AirQuality, OrganKind, Rulebook, SiteKind, Stat};
use crate::game::FrameSet;
use crate::game::render::embed_shader;
use crate::leviathan::alarm::flood::Flood;
use crate::leviathan::organs::gills;
use crate::leviathan::organs::heart::Sinking;

/// The handle of the embedded `torchlight.wgsl`.
const TORCHLIGHT_SHADER: Handle<Shader> = uuid_handle!("c3b9e0a4-62d7-4f15-8e3a-94d07b5c2f18");
/// How many shadow rays are cast round the explorer. It must match the shader.
const SHADOW_RAYS: usize = 512;

/// How many tiles the explorer can see, where no wall is in the way.
const SIGHT_RANGE: f32 = 70.0;

/// The tilemap material that lights an organ's terrain, with the torch's shadows, flooding and pulsing.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct TorchlightMaterial {
    /// The light's position (xy) and reach (z) in pixels, and its warmth (w).
    #[uniform(0)]
    torch: Vec4,
    /// Time in seconds (x), flood strength (y), how far the flesh heaves (z) and the heartbeat's flush (w).
    #[uniform(0)]
    tide: Vec4,
    /// The room's centre (xy) and half-size (zw), in pixels.
    #[uniform(0)]
    room: Vec4,
    /// For each ray, in pixels: how far the light goes (x), and the explorer's sight along it and beside it (yzw).
    #[uniform(0)]
    rays: [Vec4; SHADOW_RAYS],
    #[texture(1)]
    surface: Handle<Image>,
}

impl Default for TorchlightMaterial {
    fn default() -> Self {
        Self {
            torch: Vec4::ONE,
            tide: Vec4::ZERO,
            room: Vec4::ONE,
            rays: [Vec4::ZERO; SHADOW_RAYS],
            surface: default(),
        }
    }
}

impl MaterialTilemap for TorchlightMaterial {
    fn fragment_shader() -> ShaderRef {
        TORCHLIGHT_SHADER.into()
    }
}

/// The explorer's light: its position, reach and warmth, and the terrain material that it drives.
#[derive(Resource)]
pub struct ExplorerLight {
    pub material: Handle<TorchlightMaterial>,
    pub surface: Handle<Image>,
    /// Where the light is, and how far it reaches, in pixels.
    at: Vec2,
    reach: f32,
    /// 1 for a flame, down to 0 for none.
    warmth: f32,
}

impl ExplorerLight {
    /// The brightness at which to draw a body at `point`: 0.66 to 1, so that none is lost in the dark.
    pub fn light_at(&self, point: Vec2) -> f32 {
        0.66 + 0.34 * smoothstep(self.reach * 1.1, self.reach * 0.5, point.distance(self.at))
    }
}

pub(super) fn plugin(app: &mut App) {
    embed_shader!(app, TORCHLIGHT_SHADER, "torchlight.wgsl");
    app.add_plugins(MaterialTilemapPlugin::<TorchlightMaterial>::default());
    let surface = app.world_mut().resource_mut::<Assets<Image>>().add(Image::default());
    let material = app
        .world_mut()
        .resource_mut::<Assets<TorchlightMaterial>>()
        .add(TorchlightMaterial { surface: surface.clone(), ..default() });
    app.insert_resource(ExplorerLight { material, surface, at: Vec2::ZERO, reach: 200.0, warmth: 1.0 })
        .add_systems(Update, update_torchlight.in_set(DiveViewSystems).in_set(FrameSet::Aim));
}

/// Updates the light from the explorer's torch, casts its shadow rays, and sets the material's uniforms.
fn update_torchlight(
    explorer: Single<(&BodyVisual, &InSite, &Breath, &Stats), With<Player>>,
    (organs, sinking): (Query<(&Site, &SiteAir, Option<&Flood>)>, Option<Res<Sinking>>),
    torches: CarriedTorches,
    mut torchlit: ResMut<ExplorerLight>,
    mut materials: ResMut<Assets<TorchlightMaterial>>,
    (clock, rulebook, time, real): (Res<Clock>, Res<Rulebook>, Res<Time>, Res<Time<Real>>),
) {
    let (drawn, inside, breath, stats) = *explorer;
    let (Ok((site, air, flood)), Some(mut material)) = (organs.get(inside.0), materials.get_mut(&torchlit.material))
    else {
        return;
    };
    let (reach, warmth) = match torches.iter().find(|torch| torch.is_lit) {
        None if stats.has(Stat::Lamp) => (380.0, 0.12),
        None => (95.0, 0.0),
        Some(_) if breath.air == AirQuality::Good => (270.0, 1.0),
        // It sinks over its last two turns.
        Some(torch) => (150.0 + 25.0 * torch.turns.map_or(3, |(_, left)| left.min(3)) as f32, 1.0),
    };
    torchlit.at = drawn.at;
    torchlit.reach.smooth_nudge(&reach, 5.0, real.delta_secs());
    torchlit.warmth.smooth_nudge(&warmth, 7.0, real.delta_secs());

    let now = time.elapsed_secs_wrapped();
    let reach = torchlit.reach * (1.0 + 0.014 * torchlit.warmth * ((now * 9.0).sin() + (now * 14.3).sin()));
    material.torch =
        (drawn.at - current_site::terrain_bounds(site).min.as_vec2()).extend(reach).extend(torchlit.warmth);
    let from = drawn.at / TILE;
    let heading = |index: usize| Vec2::from_angle((index as f32 + 0.5) / SHADOW_RAYS as f32 * TAU - PI);
    // The face of a wall is seen, as well as its foot.
    let sight: [f32; SHADOW_RAYS] =
        std::array::from_fn(|index| (site.sight_distance(from, heading(index), SIGHT_RANGE) + 3.5) * TILE);
    let ray = |index: usize| {
        let heading = heading(index);
        let length = site.raycast(from, heading, reach / TILE);
        // Light climbs the face of a wall, but stops at a column.
        let is_wall = site.tiles.sample(from + heading * length, |tile| tile.flesh) > -0.5;
        (length + if is_wall { 3.5 } else { 0.3 }) * TILE
    };
    material.rays = std::array::from_fn(|index| {
        let beside = [SHADOW_RAYS - 2, 0, 2].map(|step| sight[(index + step) % SHADOW_RAYS]);
        Vec4::from((ray(index), Vec3::from(beside)))
    });

    let tide = match gills::seconds_to_flood(*clock, rulebook.play.organs.flood) {
        _ if site.is_organ(OrganKind::Veins) => 0.0,
        _ if air.0 == AirQuality::None => 0.72,
        seconds if site.is_organ(OrganKind::Gills) => 0.3 * smoothstep(3.0, 0.0, seconds),
        _ => 0.0,
    };
    // The sea only runs over the floor of an organ with good air.
    let most = if air.0 == AirQuality::Good { 0.2 } else { 0.42 } * f32::from(!site.is_organ(OrganKind::Veins));
    let flood = tide.max(flood.map_or(0.0, |flood| most * flood.depth(*clock)));
    let is_alive = f32::from(sinking.is_none() && site.cabins.is_empty() && !site.is_organ(OrganKind::Veins));
    let (depth, flush) = match site.place {
        SiteKind::Organ(OrganKind::Lungs) => (3.5, 0.1),
        SiteKind::Organ(OrganKind::Heart) => (2.0, 0.5),
        _ => (1.6, 0.16),
    };
    let middle = site.room.center() * TILE - current_site::terrain_bounds(site).min.as_vec2();
    material.room = Vec4::from((middle, site.room.half_size() * TILE));
    (material.tide.x, material.tide.z) = (now, depth * is_alive);
    material.tide.w = flush * is_alive * smoothstep(0.3, 0.0, (now * 1.1).fract());
    material.tide.y.smooth_nudge(&flood, 6.0, real.delta_secs());
}
