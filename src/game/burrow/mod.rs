//! Draws Act I. The rules simulate a whole chapter at once; these views animate it afterward.

mod ageing;
mod ambient;
mod banner;
pub(super) mod camera;
mod card;
mod choreography;
mod chronicle;
mod control_bar;
pub mod director;
mod effects;
mod family_tree;
mod features;
mod fight_dice;
mod ground;
mod halls;
mod header;
mod herd;
mod layout;
mod monsters;
mod panel_focus;
pub(super) mod patron;
pub(super) mod patronage;
pub(super) mod playhead;
mod prey_actor;
mod reweave;
mod rooms;
mod scenery;
pub(super) mod selected;
pub(super) mod selection;
mod sky;
mod sounds;
mod spider_actor;
mod spiders;
mod summary;
mod territories;
mod timeline;
pub(super) mod timing;
mod tokens;

use bevy::prelude::*;

use super::input::action_requested;
use super::input_action::InputAction;
use super::render::ScreenTint;
use super::screen::go_to_screen;
use super::world_rules::build_rulebook;
use super::{FrameSet, Screen};
use crate::art::palette::INK;
use crate::burrow;
use crate::burrow::model::BurrowEntity;
use crate::campaign::WorldSpec;
use crate::rules::despawn_all;
use crate::save::LoadedGame;
use playhead::Playhead;

/// The chronicle panel's width (x) and the control bar's height (y), in UI pixels.
const PANEL_SIZES: Vec2 = Vec2::new(260.0, 62.0);

/// System set that runs while a burrow is on screen, including behind the title.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct BurrowViewSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((burrow::plugin, burrow::map::plugin))
        .configure_sets(Update, BurrowViewSystems.run_if(in_state(Screen::Title).or_else(in_state(Screen::Burrow))))
        .add_plugins((playhead::plugin, director::plugin, camera::plugin, ambient::plugin, reweave::plugin))
        .add_plugins((ground::plugin, rooms::plugin, features::plugin, tokens::plugin, effects::plugin))
        .add_plugins((sky::plugin, scenery::plugin, halls::plugin, ageing::plugin, territories::plugin))
        .add_plugins((spiders::plugin, choreography::plugin, prey_actor::plugin, herd::plugin, monsters::plugin))
        .add_plugins((
            header::plugin,
            control_bar::plugin,
            timeline::plugin,
            chronicle::plugin,
            banner::plugin,
            fight_dice::plugin,
            family_tree::plugin,
        ))
        .add_plugins((
            selection::plugin,
            panel_focus::plugin,
            sounds::plugin,
            card::plugin,
            summary::plugin,
            patron::plugin,
            patronage::plugin,
        ))
        .add_systems(OnEnter(Screen::Burrow), (build_rulebook, load_or_found_burrow, reweave::jump_to_fork).chain())
        .add_systems(
            Update,
            go_to_screen(Screen::Title)
                .run_if(in_state(Screen::Burrow).and_then(action_requested(InputAction::Quit)))
                .in_set(FrameSet::Advance),
        );
}

/// Triggered when a burrow is founded or loaded, so that its views reset.
#[derive(Event)]
struct BurrowViewReset;

/// Rewinds the playhead, fades the screen in and triggers [`BurrowViewReset`].
fn reset_burrow_view(world: &mut World) {
    world.resource_mut::<Playhead>().rewind();
    let mut mood = world.resource_mut::<ScreenTint>();
    mood.fade_in();
    mood.vignette = INK.extend(0.0);
    world.trigger(BurrowViewReset);
    world.flush();
}

/// Restores the saved burrow and its playhead if one was loaded, or else founds a new burrow.
fn load_or_found_burrow(world: &mut World) {
    if let Some(LoadedGame::Burrow { snapshot, playback }) = world.remove_resource() {
        despawn_all::<BurrowEntity>(world);
        snapshot.restore(world, &burrow::saved::saved_columns()).expect("it has been checked");
        reset_burrow_view(world);
        playhead::restore_playback(world, playback);
    } else {
        world.resource::<WorldSpec>().clone().start_burrow(world);
        reset_burrow_view(world);
    }
}
