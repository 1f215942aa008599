//! The dive's camera: it follows the explorer, leads their aim, and shakes on hits.

use bevy::prelude::*;

use super::DiveViewSystems;
use super::body_visual::BodyVisual;
use super::current_site::SiteChanged;
use crate::action::components::{Facing, InSite, Player};
use crate::action::site::Site;
use crate::art::leviathan::TILE;
use crate::game::render::StageCamera;
use crate::game::settings::Settings;
use crate::game::ui::LabelMargins;
use crate::game::{FrameSet, Screen};

/// The dive camera's smoothed position and its current shake.
#[derive(Resource, Default)]
pub struct DiveCamera {
    /// The position before shake, in pixels. `None` snaps to the target.
    steady: Option<Vec2>,
    /// The amplitude in pixels. It decays by itself.
    pub shake: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DiveCamera>()
        .add_observer(|_: On<SiteChanged>, mut rig: ResMut<DiveCamera>| *rig = DiveCamera::default())
        .add_systems(OnEnter(Screen::Leviathan), |mut commands: Commands, mut lens: ResMut<StageCamera>| {
            lens.set_zoom(0);
            commands.insert_resource(LabelMargins(Vec2::new(8.0, 84.0), Vec2::splat(8.0)));
        })
        .add_systems(Update, follow_player.in_set(DiveViewSystems).in_set(FrameSet::Aim));
}

/// Eases the camera toward the player, leaning toward the room's centre and their aim, and applies shake.
fn follow_player(
    explorer: Single<(&BodyVisual, &Facing, Option<&InSite>), With<Player>>,
    sites: Query<&Site>,
    mut rig: ResMut<DiveCamera>,
    mut lens: ResMut<StageCamera>,
    (time, settings): (Res<Time<Real>>, Res<Settings>),
) {
    let (drawn, facing, inside) = *explorer;
    let wanted = match inside.and_then(|inside| sites.get(inside.0).ok()) {
        // It leans toward the middle of the room, so that an organ is seen whole and not half wall.
        Some(site) => {
            let lean = (site.room.center() * TILE - Vec2::Y * 14.0 - drawn.at) * 0.55;
            let most = lens.view().half_size() * Vec2::new(0.36, 0.3);
            let in_the_room = crate::art::smoothstep(1.5, 1.0, (drawn.at / TILE / site.room.half_size()).length());
            drawn.at + lean.clamp(-most, most) * in_the_room * f32::from(site.cabins.is_empty()) + facing.0 * 12.0
        }
        None => Vec2::new(0.0, drawn.at.y.max(-30.0)),
    };
    let step = time.delta_secs().min(0.1);
    let mut steady = rig.steady.unwrap_or(wanted);
    steady.smooth_nudge(&wanted, 6.0, step);
    lens.centre = steady + Vec2::from_angle(time.elapsed_secs() * 91.0) * rig.shake * f32::from(settings.shakes);
    *rig = DiveCamera { steady: Some(steady), shake: (rig.shake - 22.0 * step).max(0.0) };
}
