//! The burrow's name and date, and the bar of controls along the bottom.

use bevy::prelude::*;

use super::playhead::Shown;
use super::{PANELS, timeline};
use crate::art::icons::Icon;
use crate::art::palette::EARTH;
use crate::burrow::{Age, Date};
use crate::game::input::Action;
use crate::game::screen::{OnScreen, Whereabouts};
use crate::game::ui::*;
use crate::game::{Frame, Screen};

/// Whether it is paused, and its speed.
#[derive(PartialEq)]
struct Transport(bool, u32);

/// Spiders, and prey in their larders.
#[derive(PartialEq)]
struct Count(usize, u32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Burrow), spawn).add_systems(
        Update,
        (show_the_date, show_the_transport, show_the_count).run_if(in_state(Screen::Burrow)).in_set(Frame::Paint),
    );
}

fn spawn(mut commands: Commands) {
    commands.spawn((
        OnScreen,
        Showing::<Date>::default(),
        placed([Some(24.0), Some(10.0), None, None], column(0.0)),
        Pickable::IGNORE,
    ));
    let bar =
        Node { height: px(PANELS.y), padding: UiRect::horizontal(px(16)), border: UiRect::top(px(1)), ..row(18.0) };
    commands.spawn((
        OnScreen,
        placed([Some(0.0), None, Some(0.0), Some(0.0)], bar),
        BackgroundColor(colour(PLATE)),
        BorderColor::all(colour(EARTH[4])),
        children![
            (Showing::<Transport>::default(), Node { width: px(196), ..row(6.0) }),
            timeline::timeline(),
            (Showing::<Count>::default(), Node { width: px(140), ..row(9.0) }),
            button("Title", "T", Action::Quit),
        ],
    ));
}

fn show_the_date(node: Single<(Entity, &mut Showing<Date>)>, mut commands: Commands, shown: Shown, age: Res<Age>) {
    let (node, mut showing) = node.into_inner();
    showing.show(commands.entity(node), shown.latest().date, |node, date| {
        node.spawn((text(age.name.clone(), 38.0, BRIGHT), shadow()));
        node.spawn((text(date.to_string(), 22.0, EARTH[7]), shadow()));
        if date.0 < 3 {
            node.spawn((
                italic("Drag to look about, scroll to zoom, point at a spider to meet her", 16.0, PLAIN),
                shadow(),
            ));
        }
        node.commands().insert_resource(Whereabouts(date.to_string()));
    });
}

fn show_the_transport(node: Single<(Entity, &mut Showing<Transport>)>, mut commands: Commands, shown: Shown) {
    let (node, mut showing) = node.into_inner();
    let transport = Transport(shown.playhead.is_paused, shown.playhead.speed());
    showing.show(commands.entity(node), transport, |node, &Transport(is_paused, speed)| {
        node.spawn(round_button(if is_paused { Icon::Play } else { Icon::Pause }, Action::PlayOrPause));
        node.spawn(round_button(Icon::Step, Action::Step));
        node.spawn(round_button(Icon::Faster, Action::Faster));
        node.spawn((text(format!("×{speed}"), 20.0, GOLD), Node { width: px(34), ..default() }));
        node.spawn(round_button(Icon::Skip, Action::SkipToEnd));
    });
}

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
