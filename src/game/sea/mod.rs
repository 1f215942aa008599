//! The scene at sea, on the screen.

pub(super) mod interlude;
mod panels;
mod stage;

use bevy::prelude::*;
use leafwing_input_manager::prelude::ActionState;

use super::input::{Action, Asked, asked};
use super::leviathan::{Lockstep, Piloted};
use super::screen::{WorldSeed, go_to};
use super::{Frame, Screen};
use crate::leviathan::autopilot;
use crate::leviathan::sea::{Order, Phase, Sighting, Voyage};
use crate::rules::Rulebook;

/// Seconds for which the scene's last moment is shown.
const LAST_LOOK: f32 = 3.0;

#[derive(Event)]
struct Sighted(Sighting);

/// Orders that the next tick will carry out.
#[derive(Resource, Default)]
struct Orders(Vec<Order>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Orders>()
        .add_plugins((interlude::plugin, stage::plugin, panels::plugin))
        .add_systems(OnEnter(Screen::Sea), set_sail)
        .add_systems(FixedUpdate, sail.run_if(is_under_sail()))
        .add_systems(
            Update,
            (give_orders, go_to(Screen::Title).run_if(asked(Action::Back)))
                .run_if(in_state(Screen::Sea))
                .in_set(Frame::Advance),
        );
}

fn is_under_sail() -> impl SystemCondition<()> {
    IntoSystem::into_system(in_state(Screen::Sea).and_then(not(any_with_component::<interlude::Interlude>)))
}

fn set_sail(mut commands: Commands, mut orders: ResMut<Orders>, seed: Res<WorldSeed>, rulebook: Res<Rulebook>) {
    orders.0.clear();
    commands.insert_resource(Voyage::new(&seed, &rulebook));
}

fn give_orders(
    mut orders: ResMut<Orders>,
    actions: Single<&ActionState<Action>>,
    voyage: Res<Voyage>,
    asked: Res<Asked>,
) {
    if voyage.phase == Phase::Choosing {
        return;
    }
    let throws = actions.pressed(&Action::Thrust) || actions.pressed(&Action::Throw);
    let wanted = [
        (Order::Throw, throws || asked.contains(&Action::Thrust)),
        (Order::Leap, asked.contains(&Action::Dodge)),
        (Order::Skip, asked.contains(&Action::Confirm) || asked.contains(&Action::SkipToEnd)),
    ];
    orders.0.extend(wanted.into_iter().filter(|(_, is_wanted)| *is_wanted).map(|(order, _)| order));
}

fn sail(
    mut commands: Commands,
    (mut voyage, mut orders, mut screen): (ResMut<Voyage>, ResMut<Orders>, ResMut<NextState<Screen>>),
    (keys, lockstep, piloted, rulebook): (Res<ButtonInput<KeyCode>>, Res<Lockstep>, Res<Piloted>, Res<Rulebook>),
) {
    let is_skipped = orders.0.contains(&Order::Skip);
    // In lockstep the beast waits, like all else that can do harm.
    if lockstep.0
        && !piloted.0
        && voyage.phase == Phase::BeastIsUp
        && orders.0.is_empty()
        && keys.get_pressed().len() == 0
    {
        return;
    }
    let mut sightings = Vec::from_iter(voyage.tick(&rulebook));
    orders.0.extend(autopilot::at_sea(&voyage, &rulebook).filter(|_| piloted.0));
    sightings.extend(orders.0.drain(..).filter_map(|order| voyage.obey(order, &rulebook)));
    sightings.into_iter().for_each(|sighting| commands.trigger(Sighted(sighting)));
    if let Some(boarding) = voyage.boarding(&rulebook).filter(|_| is_skipped || voyage.clock.seconds() > LAST_LOOK) {
        commands.insert_resource(boarding);
        screen.set(Screen::Leviathan);
    }
}
