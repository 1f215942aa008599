//! The sea screen: runs the voyage from the player's input, and plays its sounds.

mod interlude;
mod panels;
mod stage;

use bevy::prelude::*;

use super::input::{Asked, Hands};
use super::input_action::Action;
use super::leviathan::Inherited;
use super::modes::{Pacing, Pilot, SeaPhase};
use super::screen::WorldSeed;
use super::settings::Settings;
use super::sound::{Beat, Cue};
use super::world_rules::build_the_rulebook;
use super::{Frame, Screen};
use crate::autopilot;
use crate::content::Rulebook;
use crate::leviathan::sea::{Order, Phase, Sighting, Voyage};
use crate::save::{LoadedGame, WorldRules};

/// Seconds for which the end of the sea scene is shown before the dive starts.
const LAST_LOOK: f32 = 3.0;

/// Carries a `VoyageEvent` to the observers that draw it and play its sound.
#[derive(Event)]
struct Sighted(Sighting);

/// Commands that the voyage's next tick will carry out.
#[derive(Resource, Default)]
struct Orders(Vec<Order>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Orders>()
        .add_plugins((interlude::plugin, stage::plugin, panels::plugin))
        .add_systems(
            OnEnter(Screen::Sea),
            (
                set_the_difficulty.run_if(not(resource_exists::<LoadedGame>)),
                build_the_rulebook,
                Inherited::from_the_seed.run_if(Inherited::is_wanted),
                set_sail,
            )
                .chain(),
        )
        .add_observer(|sighted: On<Sighted>, mut commands: Commands| {
            commands.trigger(Cue::new(if let Sighting::Harpooned(Some(_)) = sighted.0 { "hit" } else { "splash" }));
        })
        .add_systems(FixedUpdate, sail.run_if(in_state(SeaPhase::Voyage)))
        .add_systems(Update, (give_orders, sound).run_if(in_state(Screen::Sea)).in_set(Frame::Advance));
}

/// Copies the difficulty from the settings into this world's rules.
fn set_the_difficulty(settings: Res<Settings>, mut rules: ResMut<WorldRules>) {
    rules.difficulty = settings.difficulty;
}

/// Inserts the `Voyage`, from a loaded game or new from the seed, and clears the command queue.
fn set_sail(world: &mut World) {
    world.insert_resource(Orders::default());
    if let Some(LoadedGame::Sea { bequest, voyage }) = world.remove_resource() {
        world.insert_resource(Inherited { bequest, told: None });
        world.insert_resource(voyage);
    } else {
        world.insert_resource(Voyage::new(world.resource::<WorldSeed>(), world.resource()));
    }
}

/// Plays waves at intervals, and a sound when certain phases begin.
fn sound(
    mut commands: Commands,
    voyage: Res<Voyage>,
    time: Res<Time>,
    mut waves: Local<Beat>,
    mut last: Local<Option<Phase>>,
) {
    if waves.falls(time.delta_secs(), 2.8) {
        commands.trigger(Cue::new("waves"));
    }
    match Some(voyage.phase).filter(|phase| last.replace(*phase) != Some(*phase)) {
        Some(Phase::Rumble) => commands.trigger(Cue::new("upheaval").gain(0.7)),
        Some(Phase::Whirlpool) => commands.trigger(Cue::new("warn_flood")),
        Some(Phase::BeastIsUp | Phase::Over) => commands.trigger(Cue::new("bellow")),
        _ => {}
    }
}

/// Turns the player's input into throw, leap and skip commands.
fn give_orders(mut orders: ResMut<Orders>, hands: Hands, voyage: Res<Voyage>, asked: Res<Asked>) {
    if voyage.phase == Phase::Choosing {
        return;
    }
    let throws = hands.holds(Action::Thrust) || hands.holds(Action::Throw);
    let wanted = [
        (Order::Throw, throws || asked.contains(&Action::Thrust)),
        (Order::Leap, asked.contains(&Action::Dodge)),
        (Order::Skip, [Action::Confirm, Action::SkipToEnd, Action::Map].iter().any(|action| asked.contains(action))),
    ];
    orders.0.extend(wanted.into_iter().filter(|(_, is_wanted)| *is_wanted).map(|(order, _)| order));
}

/// Ticks the voyage, applies the queued commands, and switches to the dive once the scene is over.
fn sail(
    mut commands: Commands,
    (mut voyage, mut orders, mut screen): (ResMut<Voyage>, ResMut<Orders>, ResMut<NextState<Screen>>),
    (hands, lockstep, pilot_mode, rulebook): (Hands, Res<State<Pacing>>, Res<State<Pilot>>, Res<Rulebook>),
) {
    let is_skipped = orders.0.contains(&Order::Skip);
    // In lockstep the beast waits, like all else that can do harm.
    if lockstep.is_lockstep()
        && !pilot_mode.is_autopilot()
        && voyage.phase == Phase::BeastIsUp
        && orders.0.is_empty()
        && !hands.are_busy()
    {
        return;
    }
    let mut sightings = Vec::from_iter(voyage.tick(&rulebook));
    orders.0.extend(autopilot::at_sea(&voyage, &rulebook).filter(|_| pilot_mode.is_autopilot()));
    sightings.extend(orders.0.drain(..).filter_map(|order| voyage.obey(order, &rulebook)));
    sightings.into_iter().for_each(|sighting| commands.trigger(Sighted(sighting)));
    if let Some(boarding) = voyage.boarding(&rulebook).filter(|_| is_skipped || voyage.clock.seconds() > LAST_LOOK) {
        commands.insert_resource(boarding);
        screen.set(Screen::Leviathan);
    }
}
