//! The control bar along the bottom: playback buttons, the timeline, the population and the seed.

use bevy::prelude::*;

use super::camera::Framing;
use super::layout::Above;
use super::playhead::Shown;
use super::{PANELS, timeline};
use crate::art::icons::Icon;
use crate::burrow::Age;
use crate::game::input_action::{Action, Device};
use crate::game::screen::OnScreen;
use crate::game::ui::*;
use crate::game::world_rules::seed_label;
use crate::game::{Frame, Screen};

/// The state that the playback buttons show: paused, speed, and whether the camera is automatic.
#[derive(PartialEq)]
struct Transport {
    is_paused: bool,
    speed: u32,
    is_directed: bool,
}

/// The numbers shown in the control bar: living spiders, and prey in their larders.
#[derive(PartialEq)]
struct Count(usize, u32);

/// Marks the control bar's root node.
#[derive(Component)]
struct Bar;

/// Marks the text in the control bar that shows the world's seed.
#[derive(Component)]
struct SeedLine;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Burrow), spawn.after(super::begin)).add_systems(
        Update,
        (show_the_transport, show_the_count, make_room).run_if(in_state(Screen::Burrow)).in_set(Frame::Paint),
    );
}

fn spawn(mut commands: Commands, age: Res<Age>) {
    let bar = Node { min_height: px(PANELS.y), padding: UiRect::horizontal(px(12)), ..row(14.0) };
    let chips = children![key_chip("Reweave", false, Action::Reweave), key_chip("Menu", false, Action::Pause)];
    let seed = (italic(seed_label(&age.seed), 14.0, QUIET), TextLayout::no_wrap(), SeedLine);
    commands.spawn((
        OnScreen,
        Bar,
        placed([Some(0.0), None, Some(0.0), Some(0.0)], bar),
        children![
            edge([Some(0.0), Some(0.0), Some(0.0), None]),
            (Showing::<Transport>::default(), Node { flex_shrink: 0.0, ..row(5.0) }),
            timeline::timeline(),
            (Showing::<Count>::default(), Node { min_width: px(136), flex_shrink: 0.0, ..row(8.0) }),
            (
                Node { flex_shrink: 0.0, max_width: px(330), overflow: Overflow::clip(), ..column(3.0) },
                children![(row(5.0), chips), seed]
            ),
        ],
    ));
}

/// Rebuilds the play, step, speed, skip and camera buttons when their state changes.
fn show_the_transport(
    node: Single<(Entity, &mut Showing<Transport>)>,
    mut commands: Commands,
    shown: Shown,
    framing: Res<Framing>,
) {
    let (node, mut showing) = node.into_inner();
    let transport = Transport {
        is_paused: shown.playhead.is_paused,
        speed: shown.playhead.speed(),
        is_directed: framing.is_directed(),
    };
    showing.show(commands.entity(node), transport, |node, &Transport { is_paused, speed, is_directed }| {
        node.spawn(round_button(if is_paused { Icon::Play } else { Icon::Pause }, is_paused, Action::PlayOrPause));
        node.spawn(round_button(Icon::Step, false, Action::Step));
        node.spawn(round_button(Icon::Faster, false, Action::Faster));
        node.spawn((text(format!("×{speed}"), 20.0, GOLD), Node { min_width: px(32), ..default() }));
        node.spawn(round_button(Icon::Skip, false, Action::SkipToEnd));
        node.spawn(round_button(Icon::Eye, is_directed, Action::Director));
    });
}

/// Rebuilds the bar's count of spiders and stored prey when it changes.
fn show_the_count(node: Single<(Entity, &mut Showing<Count>)>, mut commands: Commands, shown: Shown) {
    let (node, mut showing) = node.into_inner();
    let census = shown.census();
    let prey = census.rooms.iter().filter_map(|state| state.larder.as_ref()).map(|larder| larder.prey).sum();
    showing.show(commands.entity(node), Count(census.spiders.len(), prey), |node, &Count(spiders, prey)| {
        node.spawn(text(spiders.to_string(), 32.0, BRIGHT));
        let noun = if spiders == 1 { "Great Spider" } else { "Great Spiders" };
        node.spawn((
            column(0.0),
            children![text(noun, 15.0, PLAIN), italic(format!("{prey} prey in silk"), 14.0, QUIET)],
        ));
    });
}

/// Keeps [`AboveBar`] nodes and pinned labels clear of the bar, and hides the seed on touch screens.
fn make_room(
    bar: Single<&ComputedNode, With<Bar>>,
    mut seed: Single<&mut Node, With<SeedLine>>,
    mut above: Query<(&mut Node, &Above), Without<SeedLine>>,
    mut margins: ResMut<PinnedWithin>,
    device: Res<Device>,
) {
    let display = if *device == Device::Touch { Display::None } else { Display::Flex };
    seed.reborrow().map_unchanged(|node| &mut node.display).set_if_neq(display);
    let height = (bar.size.y * bar.inverse_scale_factor).max(PANELS.y);
    margins.1.y = height;
    for (node, Above(gap)) in &mut above {
        node.map_unchanged(|node| &mut node.bottom).set_if_neq(px(height + gap));
    }
}
