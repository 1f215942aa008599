//! The sea screen: runs the voyage from the player's input, and plays its sounds.

mod interlude;
mod panels;
mod scene;

use bevy::prelude::*;

use super::audio::{PlaySound, RepeatTimer};
use super::input::{HeldInput, RequestedActions};
use super::input_action::InputAction;
use super::leviathan::BurrowLegacy;
use super::modes::{Pilot, SeaPhase, TimeMode};
use super::screen::WorldSeed;
use super::settings::Settings;
use super::world_rules::build_rulebook;
use super::{FrameSet, Screen};
use crate::autopilot;
use crate::content::Rulebook;
use crate::leviathan::sea::{SeaCommand, Voyage, VoyageEvent, VoyagePhase};
use crate::save::{LoadedGame, WorldRules};

/// Seconds for which the end of the sea scene is shown before the dive starts.
const ENDING_SECONDS: f32 = 3.0;

/// Carries a `VoyageEvent` to the observers that draw it and play its sound.
#[derive(Event)]
struct VoyageEventFired(VoyageEvent);

/// Commands that the voyage's next tick will carry out.
#[derive(Resource, Default)]
struct SeaCommandQueue(Vec<SeaCommand>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SeaCommandQueue>()
        .add_plugins((interlude::plugin, scene::plugin, panels::plugin))
        .add_systems(
            OnEnter(Screen::Sea),
            (
                apply_difficulty_setting.run_if(not(resource_exists::<LoadedGame>)),
                build_rulebook,
                BurrowLegacy::insert_from_seed.run_if(BurrowLegacy::is_needed),
                start_voyage,
            )
                .chain(),
        )
        .add_observer(|sighted: On<VoyageEventFired>, mut commands: Commands| {
            commands.trigger(PlaySound::new(if let VoyageEvent::Harpooned(Some(_)) = sighted.0 {
                "hit"
            } else {
                "splash"
            }));
        })
        .add_systems(FixedUpdate, advance_voyage.run_if(in_state(SeaPhase::Voyage)))
        .add_systems(
            Update,
            (queue_sea_commands, play_sea_sounds).run_if(in_state(Screen::Sea)).in_set(FrameSet::Advance),
        );
}

/// Copies the difficulty from the settings into this world's rules.
fn apply_difficulty_setting(settings: Res<Settings>, mut rules: ResMut<WorldRules>) {
    rules.difficulty = settings.difficulty;
}

/// Inserts the `Voyage`, from a loaded game or new from the seed, and clears the command queue.
fn start_voyage(world: &mut World) {
    world.insert_resource(SeaCommandQueue::default());
    if let Some(LoadedGame::Sea { bequest, voyage }) = world.remove_resource() {
        world.insert_resource(BurrowLegacy { bequest: *bequest, told: None });
        world.insert_resource(voyage);
    } else {
        world.insert_resource(Voyage::new(world.resource::<WorldSeed>(), world.resource()));
    }
}

/// Plays waves at intervals, and a sound when certain phases begin.
fn play_sea_sounds(
    mut commands: Commands,
    voyage: Res<Voyage>,
    time: Res<Time>,
    mut waves: Local<RepeatTimer>,
    mut last: Local<Option<VoyagePhase>>,
) {
    if waves.tick(time.delta_secs(), 2.8) {
        commands.trigger(PlaySound::new("waves"));
    }
    match Some(voyage.phase).filter(|phase| last.replace(*phase) != Some(*phase)) {
        Some(VoyagePhase::Rumble) => commands.trigger(PlaySound::new("upheaval").with_gain(0.7)),
        Some(VoyagePhase::Whirlpool) => commands.trigger(PlaySound::new("warn_flood")),
        Some(VoyagePhase::BeastIsUp | VoyagePhase::Over) => commands.trigger(PlaySound::new("bellow")),
        _ => {}
    }
}

/// Turns the player's input into throw, leap and skip commands.
fn queue_sea_commands(
    mut orders: ResMut<SeaCommandQueue>,
    hands: HeldInput,
    voyage: Res<Voyage>,
    asked: Res<RequestedActions>,
) {
    if voyage.phase == VoyagePhase::Choosing {
        return;
    }
    let throws = hands.is_held(InputAction::Thrust) || hands.is_held(InputAction::Throw);
    let wanted = [
        (SeaCommand::Throw, throws || asked.contains(&InputAction::Thrust)),
        (SeaCommand::Leap, asked.contains(&InputAction::Dodge)),
        (
            SeaCommand::Skip,
            [InputAction::Confirm, InputAction::SkipToEnd, InputAction::Map]
                .iter()
                .any(|action| asked.contains(action)),
        ),
    ];
    orders.0.extend(wanted.into_iter().filter(|(_, is_wanted)| *is_wanted).map(|(order, _)| order));
}

/// Ticks the voyage, applies the queued commands, and switches to the dive once the scene is over.
fn advance_voyage(
    mut commands: Commands,
    (mut voyage, mut orders, mut screen): (ResMut<Voyage>, ResMut<SeaCommandQueue>, ResMut<NextState<Screen>>),
    (hands, lockstep, pilot_mode, rulebook): (HeldInput, Res<State<TimeMode>>, Res<State<Pilot>>, Res<Rulebook>),
) {
    let is_skipped = orders.0.contains(&SeaCommand::Skip);
    // In lockstep the beast waits, like all else that can do harm.
    if lockstep.is_lockstep()
        && !pilot_mode.is_autopilot()
        && voyage.phase == VoyagePhase::BeastIsUp
        && orders.0.is_empty()
        && !hands.any_held()
    {
        return;
    }
    let mut sightings = Vec::from_iter(voyage.tick(&rulebook));
    orders.0.extend(autopilot::choose_sea_order(&voyage, None, &rulebook).filter(|_| pilot_mode.is_autopilot()));
    sightings.extend(orders.0.drain(..).filter_map(|order| voyage.apply_command(order, &rulebook)));
    sightings.into_iter().for_each(|sighting| commands.trigger(VoyageEventFired(sighting)));
    if let Some(boarding) =
        voyage.dive_party(&rulebook).filter(|_| is_skipped || voyage.clock.seconds() > ENDING_SECONDS)
    {
        commands.insert_resource(boarding);
        screen.set(Screen::Leviathan);
    }
}
