//! Shows the area of each skill, relic's use and perk as a ring that spreads and fades.

use bevy::prelude::*;

use super::DiveViewSystems;
use super::current_site::CurrentSite;
use crate::action::effect_events::EffectMessage;
use crate::art::leviathan::TILE;
use crate::art::leviathan::spills::paint_burst;
use crate::art::palette::{EARTH, VOID, WATER};
use crate::content::EffectAction;
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, depth};
use crate::game::screen::ScreenScoped;

/// Seconds for which a ring shows.
const BURST_SECONDS: f32 = 0.35;

/// A ring that is showing: the effect, and its age in seconds.
#[derive(Component)]
#[require(ScreenScoped)]
struct Burst(EffectMessage, f32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (spawn_bursts, paint_bursts).chain().in_set(DiveViewSystems).in_set(FrameSet::Paint));
}

/// Spawns a ring for each effect in the current site. Several on one spot share the first's.
fn spawn_bursts(mut commands: Commands, mut messages: MessageReader<EffectMessage>, here: Res<CurrentSite>) {
    let mut effects: Vec<&EffectMessage> = messages.read().filter(|effect| here.0 == Some(effect.site)).collect();
    effects.dedup_by_key(|effect| effect.at);
    effects.into_iter().for_each(|effect| _ = commands.spawn(Burst(effect.clone(), 0.0)));
}

/// Repaints each ring, and despawns it when it has faded.
fn paint_bursts(mut commands: Commands, mut bursts: Query<(Entity, &mut Burst)>, time: Res<Time>) {
    for (entity, mut burst) in &mut bursts {
        burst.1 += time.delta_secs();
        let Burst(EffectMessage { action, from, at, radius, .. }, age) = *burst;
        let colour = match action {
            EffectAction::Ignite | EffectAction::SpillFire | EffectAction::SpillOil | EffectAction::SetKeg => EARTH[7],
            EffectAction::Lull | EffectAction::Frighten => VOID[4],
            _ => WATER[6],
        };
        if age > BURST_SECONDS {
            commands.entity(entity).despawn();
            continue;
        }
        let canvas = paint_burst(from * TILE - Vec2::Y * 8.0, at * TILE, radius * TILE, colour, age / BURST_SECONDS);
        commands.entity(entity).insert(CanvasSprite::new(canvas, depth::AIR));
    }
}
