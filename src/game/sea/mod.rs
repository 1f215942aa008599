//! The sea screen: runs the chase from the player's input, and plays its sounds.

mod interlude;
mod panels;
mod port;
mod scene;

use bevy::prelude::*;

pub use port::begin_voyage;

use super::audio::{PlaySound, RepeatTimer};
use super::input::{HeldInput, RequestedActions};
use super::input_action::InputAction;
use super::leviathan::BurrowLegacy;
use super::modes::{Pilot, SeaPhase, TimeMode};
use super::settings::Settings;
use super::world_rules::build_rulebook;
use super::{FrameSet, Screen};
use crate::autopilot;
use crate::campaign::WorldSpec;
use crate::content::Rulebook;
use crate::leviathan::sea::{ChaseEvent, ChasePhase, SeaChase, SeaCommand};
use crate::save::{LoadedGame, WorldRules};

/// Seconds for which the end of the sea scene is shown before the dive starts.
const ENDING_SECONDS: f32 = 3.0;

/// Carries a `ChaseEvent` to the observers that draw it and play its sound.
#[derive(Event)]
struct ChaseEventFired(ChaseEvent);

/// Commands that the chase's next tick will carry out.
#[derive(Resource, Default)]
struct SeaCommandQueue(Vec<SeaCommand>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SeaCommandQueue>()
        .add_plugins((interlude::plugin, scene::plugin, panels::plugin, port::plugin))
        .add_systems(
            OnEnter(Screen::Sea),
            (
                apply_difficulty_setting.run_if(not(resource_exists::<LoadedGame>)),
                build_rulebook,
                BurrowLegacy::insert_from_seed.run_if(BurrowLegacy::is_needed),
                start_chase,
            )
                .chain(),
        )
        .add_observer(|sighted: On<ChaseEventFired>, mut commands: Commands| {
            commands.trigger(PlaySound::new(if let ChaseEvent::Harpooned(Some(_)) = sighted.0 {
                "hit"
            } else {
                "splash"
            }));
        })
        .add_systems(FixedUpdate, advance_chase.run_if(in_state(SeaPhase::Chase)))
        .add_systems(
            Update,
            (queue_sea_commands.run_if(in_state(SeaPhase::Chase)), play_sea_sounds)
                .run_if(in_state(Screen::Sea))
                .in_set(FrameSet::Advance),
        );
}

/// Copies the difficulty from the settings into this world's rules. The world of the day is the same for everyone.
fn apply_difficulty_setting(settings: Res<Settings>, mut rules: ResMut<WorldRules>) {
    if rules.daily.is_none() {
        rules.difficulty = settings.difficulty;
    }
}

/// Inserts the `SeaChase`, from a loaded game or new from the seed, and clears the command queue.
fn start_chase(world: &mut World) {
    world.insert_resource(SeaCommandQueue::default());
    if let Some(LoadedGame::Sea { bequest, chase }) = world.remove_resource() {
        world.insert_resource(BurrowLegacy { bequest: *bequest, told: None });
        world.insert_resource(chase);
    } else {
        let (spec, rules) = (world.resource::<WorldSpec>(), world.resource::<WorldRules>());
        let voyage = rules.voyage.as_ref().filter(|_| !rules.is_in_port());
        let mut chase = voyage.map_or_else(|| SeaChase::new(&spec.seed, &spec.rules), |voyage| voyage.chase(spec));
        rules.daily.and_then(|trade| chase.apply_command(SeaCommand::Choose(chase.place_of(trade)), &spec.rules));
        world.insert_resource(chase);
    }
}

/// Plays waves at intervals, and a sound when certain phases begin.
fn play_sea_sounds(
    mut commands: Commands,
    chase: Res<SeaChase>,
    time: Res<Time>,
    mut waves: Local<RepeatTimer>,
    mut last: Local<Option<ChasePhase>>,
) {
    if waves.tick(time.delta_secs(), 2.8) {
        commands.trigger(PlaySound::new("waves"));
    }
    match Some(chase.phase).filter(|phase| last.replace(*phase) != Some(*phase)) {
        Some(ChasePhase::Rumble) => commands.trigger(PlaySound::new("upheaval").with_gain(0.7)),
        Some(ChasePhase::Whirlpool) => commands.trigger(PlaySound::new("warn_flood")),
        Some(ChasePhase::BeastIsUp | ChasePhase::Over) => commands.trigger(PlaySound::new("bellow")),
        _ => {}
    }
}

/// Turns the player's input into throw, leap and skip commands.
fn queue_sea_commands(
    mut orders: ResMut<SeaCommandQueue>,
    hands: HeldInput,
    chase: Res<SeaChase>,
    asked: Res<RequestedActions>,
) {
    if chase.phase == ChasePhase::Choosing {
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

/// Ticks the chase, applies the queued commands, and switches to the dive once the scene is over.
fn advance_chase(
    mut commands: Commands,
    (mut chase, mut orders, mut screen): (ResMut<SeaChase>, ResMut<SeaCommandQueue>, ResMut<NextState<Screen>>),
    (hands, lockstep, pilot_mode, rulebook): (HeldInput, Res<State<TimeMode>>, Res<State<Pilot>>, Res<Rulebook>),
) {
    let is_skipped = orders.0.contains(&SeaCommand::Skip);
    // In lockstep the beast waits, like all else that can do harm.
    if lockstep.is_lockstep()
        && !pilot_mode.is_autopilot()
        && chase.phase == ChasePhase::BeastIsUp
        && orders.0.is_empty()
        && !hands.any_held()
    {
        return;
    }
    let mut sightings = Vec::from_iter(chase.tick(&rulebook));
    orders.0.extend(autopilot::choose_sea_order(&chase, None, &rulebook).filter(|_| pilot_mode.is_autopilot()));
    sightings.extend(orders.0.drain(..).filter_map(|order| chase.apply_command(order, &rulebook)));
    sightings.into_iter().for_each(|sighting| commands.trigger(ChaseEventFired(sighting)));
    if let Some(boarding) = chase.dive_party(&rulebook).filter(|_| is_skipped || chase.clock.seconds() > ENDING_SECONDS)
    {
        commands.insert_resource(boarding);
        screen.set(Screen::Leviathan);
    }
}
