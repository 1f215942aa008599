//! Hides the creatures and loot that a wall keeps from the explorer's sight, and dims what else stands there.

use super::props::FixtureSprite;
use crate::action::ai::creature::{Creature, Peaceful, Sleeping};
use crate::action::air_supply::AirPocket;
use crate::action::components::{InSite, Player, Position};
use crate::action::items::loot::Loot;
use crate::action::site::Site;
use crate::game::render::CanvasSprite;
use crate::game::screen::Screen;
use crate::leviathan::features::cache::Cache;
use crate::leviathan::guardians::guardian::Guardian;
use crate::leviathan::guardians::nerves::Nerve;
use bevy::prelude::*;

/// The brightness of something out of sight. It matches the terrain's, in `torchlight.wgsl`.
const UNSEEN_LIGHT: f32 = 0.3;

/// How well the explorer sees something, from 0 to 1. It eases, so that nothing flickers at a corner.
#[derive(Component)]
struct Seen(f32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, fade_unseen_sprites.run_if(in_state(Screen::Leviathan)));
}

/// Whether any of something about a tile across shows from `eye`.
pub fn is_visible_from(site: &Site, eye: Vec2, at: Vec2) -> bool {
    let aside = (at - eye).normalize_or_zero().perp();
    [0.0, -1.0, 1.0].into_iter().any(|side| site.is_in_sight(eye, at.move_towards(eye, 0.6) + aside * side))
}

/// Sets the colour of each sprite in the site by how well it is seen. Pockets of air show from anywhere.
fn fade_unseen_sprites(
    player: Single<(&Position, &InSite), With<Player>>,
    mut commands: Commands,
    mut sprites: Query<
        (Entity, &CanvasSprite, &mut Sprite, AnyOf<(&Position, &FixtureSprite)>, Option<&mut Seen>),
        Without<AirPocket>,
    >,
    // Those who have a label are only dimmed, so that it never stands alone.
    vanishing: Query<
        (),
        (
            Or<(With<Creature>, With<Loot>, With<Cache>, With<Sleeping>, With<Nerve>)>,
            Without<Peaceful>,
            Without<Guardian>,
        ),
    >,
    (sites, time): (Query<&Site>, Res<Time<Real>>),
) {
    let (eye, inside) = *player;
    let Ok(site) = sites.get(inside.0) else { return };
    for (entity, picture, mut sprite, (position, fixture), seen) in &mut sprites {
        let at = position.map(|at| at.0).or(fixture.map(|fixture| fixture.0.at)).unwrap_or_default();
        let wanted = f32::from(is_visible_from(site, eye.0, at));
        let amount = match seen {
            Some(mut seen) => {
                seen.0.smooth_nudge(&wanted, 12.0, time.delta_secs());
                seen.0
            }
            None => {
                commands.entity(entity).try_insert(Seen(wanted));
                wanted
            }
        };
        let light = LinearRgba::from_vec3(Vec3::splat(picture.light * UNSEEN_LIGHT.lerp(1.0, amount)));
        sprite.color = light.with_alpha(if vanishing.contains(entity) { amount } else { 1.0 }).into();
    }
}
