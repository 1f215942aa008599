//! The control bar along the bottom: playback buttons, the timeline, the population and the seed.

use bevy::prelude::*;

use super::camera::BurrowCamera;
use super::layout::AboveBar;
use super::playhead::ShownHistory;
use super::{PANEL_SIZES, timeline};
use crate::art::icons::Icon;
use crate::burrow::BurrowState;
use crate::game::input_action::{InputAction, InputDevice};
use crate::game::screen::ScreenScoped;
use crate::game::ui::*;
use crate::game::world_rules::seed_label;
use crate::game::{FrameSet, Screen};

/// The state that the playback buttons show: paused, speed, and whether the camera is automatic.
#[derive(PartialEq)]
struct PlaybackButtons {
    is_paused: bool,
    speed: u32,
    is_directed: bool,
}

/// The numbers shown in the control bar: living spiders, and prey in their larders.
#[derive(PartialEq)]
struct PopulationReadout(usize, u32);

/// Marks the control bar's root node.
#[derive(Component)]
struct ControlBar;

/// Marks the text in the control bar that shows the world's seed.
#[derive(Component)]
struct SeedLabel;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Burrow), spawn_control_bar.after(super::load_or_found_burrow)).add_systems(
        Update,
        (update_playback_buttons, update_population_readout, update_seed_label, fit_panels_above_bar)
            .run_if(in_state(Screen::Burrow))
            .in_set(FrameSet::Paint),
    );
}

fn spawn_control_bar(mut commands: Commands, age: Res<BurrowState>) {
    let bar = Node { min_height: px(PANEL_SIZES.y), padding: UiRect::horizontal(px(12)), ..row(14.0) };
    let chips =
        children![key_chip("Reweave", false, InputAction::Reweave), key_chip("Menu", false, InputAction::Pause)];
    let seed = (italic(seed_label(&age.seed), 14.0, QUIET), TextLayout::no_wrap(), SeedLabel);
    commands.spawn((
        ScreenScoped,
        ControlBar,
        absolute([Some(0.0), None, Some(0.0), Some(0.0)], bar),
        children![
            panel_edge([Some(0.0), Some(0.0), Some(0.0), None]),
            (BuiltFrom::<PlaybackButtons>::default(), Node { flex_shrink: 0.0, ..row(5.0) }),
            timeline::timeline_widget(),
            (BuiltFrom::<PopulationReadout>::default(), Node { min_width: px(136), flex_shrink: 0.0, ..row(8.0) }),
            (
                Node { flex_shrink: 0.0, max_width: px(330), overflow: Overflow::clip(), ..column(3.0) },
                children![(row(5.0), chips), seed]
            ),
        ],
    ));
}

/// Rebuilds the play, step, speed, skip and camera buttons when their state changes.
fn update_playback_buttons(
    node: Single<(Entity, &mut BuiltFrom<PlaybackButtons>)>,
    mut commands: Commands,
    shown: ShownHistory,
    framing: Res<BurrowCamera>,
) {
    let (node, mut showing) = node.into_inner();
    let transport = PlaybackButtons {
        is_paused: shown.playhead.is_paused,
        speed: shown.playhead.speed(),
        is_directed: framing.is_automatic(),
    };
    showing.rebuild_if_changed(
        commands.entity(node),
        transport,
        |node, &PlaybackButtons { is_paused, speed, is_directed }| {
            node.spawn(round_button(
                if is_paused { Icon::Play } else { Icon::Pause },
                is_paused,
                InputAction::PlayOrPause,
            ));
            node.spawn(round_button(Icon::Step, false, InputAction::Step));
            node.spawn(round_button(Icon::Faster, false, InputAction::Faster));
            node.spawn((text(format!("×{speed}"), 20.0, GOLD), Node { min_width: px(32), ..default() }));
            node.spawn(round_button(Icon::Skip, false, InputAction::SkipToEnd));
            node.spawn(round_button(Icon::Eye, is_directed, InputAction::Director));
        },
    );
}

/// Rebuilds the bar's count of spiders and stored prey when it changes.
fn update_population_readout(
    node: Single<(Entity, &mut BuiltFrom<PopulationReadout>)>,
    mut commands: Commands,
    shown: ShownHistory,
) {
    let (node, mut showing) = node.into_inner();
    let census = shown.census();
    let prey = census.rooms.iter().filter_map(|state| state.larder.as_ref()).map(|larder| larder.prey).sum();
    showing.rebuild_if_changed(
        commands.entity(node),
        PopulationReadout(census.spiders.len(), prey),
        |node, &PopulationReadout(spiders, prey)| {
            node.spawn(text(spiders.to_string(), 32.0, BRIGHT));
            let noun = if spiders == 1 { "Great Spider" } else { "Great Spiders" };
            node.spawn((
                column(0.0),
                children![text(noun, 15.0, PLAIN), italic(format!("{prey} prey in silk"), 14.0, QUIET)],
            ));
        },
    );
}

/// Rewrites the seed, which each of the watcher's choices adds to.
fn update_seed_label(mut label: Single<&mut Text, With<SeedLabel>>, age: Res<BurrowState>) {
    if age.is_changed() {
        label.set_if_neq(Text(seed_label(&age.seed)));
    }
}

/// Keeps [`AboveBar`] nodes and pinned labels clear of the bar, and hides the seed on touch screens.
fn fit_panels_above_bar(
    bar: Single<&ComputedNode, With<ControlBar>>,
    mut seed: Single<&mut Node, With<SeedLabel>>,
    mut above: Query<(&mut Node, &AboveBar), Without<SeedLabel>>,
    mut margins: ResMut<LabelMargins>,
    device: Res<InputDevice>,
) {
    let display = if *device == InputDevice::Touch { Display::None } else { Display::Flex };
    seed.reborrow().map_unchanged(|node| &mut node.display).set_if_neq(display);
    let height = (bar.size.y * bar.inverse_scale_factor).max(PANEL_SIZES.y);
    margins.1.y = height;
    for (node, AboveBar(gap)) in &mut above {
        node.map_unchanged(|node| &mut node.bottom).set_if_neq(px(height + gap));
    }
}
