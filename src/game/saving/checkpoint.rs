//! Takes a copy of the world in every frame, so that there is always one ready to be written.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::action::outcome::Outcome;
use crate::burrow::{self, Age};
use crate::campaign;
use crate::game::Screen;
use crate::game::burrow::playhead::Playhead;
use crate::game::leviathan::Inherited;
use crate::game::modes::{Pilot, Spectating};
use crate::game::screen::{Whereabouts, WorldSeed};
use crate::leviathan::legacy::Thread;
use crate::leviathan::sea::Voyage;
use crate::leviathan::tale;
use crate::rules::entropy::since_epoch;
use crate::rules::packing::Packed;
use crate::rules::snapshot::{Column, Snapshot, SnapshotRecorder};
use crate::save::{Act, Lineage, Lock, RunResult, SaveGame, SavedWorld, SharedStore, WorldId, WorldRecord, WorldRules};

/// The world that is being played, as of its last checkpoint.
#[derive(Resource)]
pub struct CurrentWorld {
    saved: SavedWorld,
    /// Keeps other windows from playing it.
    _lock: Box<dyn Lock>,
}

impl CurrentWorld {
    /// Takes over a saved world and its lock, and starts a new visit in its lineage.
    pub(super) fn new(mut saved: SavedWorld, lock: Box<dyn Lock>) -> Self {
        saved.lineage.begin_a_visit();
        Self { saved, _lock: lock }
    }

    pub fn id(&self) -> WorldId {
        self.saved.record.id
    }
}

/// Tells whether the player has played this world, or it has only run by itself.
#[derive(SystemParam)]
pub struct Players<'w> {
    ambient: Res<'w, State<Spectating>>,
    pilot_mode: Res<'w, State<Pilot>>,
    current: Option<Res<'w, CurrentWorld>>,
}

impl Players<'_> {
    /// Whether the world is the player's. One that has only played by itself is not saved.
    pub fn include_the_player(&self) -> bool {
        self.current.is_some() || !self.ambient.is_ambient() && !self.pilot_mode.is_autopilot()
    }
}

/// Takes the snapshots for the current screen's checkpoints. It is reset when the screen changes.
#[derive(Resource, Default)]
struct Recorder(SnapshotRecorder);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Recorder>().add_systems(Last, take_a_checkpoint.run_if(is_the_players_world_showing));
    for screen in Screen::ALL {
        app.add_systems(OnExit(screen), |mut recorder: ResMut<Recorder>| *recorder = default());
    }
}

/// Whether a world that the player has played is showing, and the screen is not about to change.
/// On the way to another screen, the seed and the rules may already be another world's.
fn is_the_players_world_showing(screen: Res<State<Screen>>, next: Res<NextState<Screen>>, players: Players) -> bool {
    *screen != Screen::Title && matches!(*next, NextState::Unchanged) && players.include_the_player()
}

/// Writes the current world, and releases its lock for other windows.
pub(super) fn close_the_world(world: &mut World) {
    if world.contains_resource::<CurrentWorld>() {
        world.resource::<SharedStore>().flush();
        world.remove_resource::<CurrentWorld>();
    }
}

/// Copies the game's state into [`CurrentWorld`], starting a new one if need be, and gives any change to the store.
pub(super) fn take_a_checkpoint(world: &mut World) {
    let (seed, is_over) = (world.resource::<WorldSeed>().0.clone(), world.contains_resource::<Outcome>());
    // A world that is rewoven before its end is still the same world. Any other change of seed begins another.
    let is_the_same = |CurrentWorld { saved: SavedWorld { record, .. }, .. }: &CurrentWorld| {
        (record.run.is_none() || is_over) && (record.seed.as_ref() == Some(&seed) || record.verdict.is_none())
    };
    if !world.get_resource().is_some_and(is_the_same) {
        close_the_world(world);
        begin_a_world(world);
    }
    let mut saved = world.resource::<CurrentWorld>().saved.clone();
    if saved.record.run.is_some() && is_over {
        return;
    }
    (saved.record.seed, saved.record.rules) = (Some(seed), world.resource::<WorldRules>().clone());
    record_the_story(world, &mut saved);
    saved.record.run = is_over.then(|| run_result(world));
    saved.record.left_at = (!is_over).then(|| world.resource::<Whereabouts>().0.clone());
    saved.game = (!is_over).then(|| save_game(world));
    if saved != world.resource::<CurrentWorld>().saved {
        saved.record.played = since_epoch().as_millis() as u64;
        saved.lineage.count_a_change();
        world.resource::<SharedStore>().set_checkpoint(saved.clone());
        world.resource_mut::<CurrentWorld>().saved = saved;
    }
}

/// Makes a blank saved world with a random id, locks it, and makes it the [`CurrentWorld`].
fn begin_a_world(world: &mut World) {
    let record = WorldRecord {
        id: WorldId::random(),
        seed: None,
        rules: default(),
        name: default(),
        act: Act::Burrow,
        played: 0,
        verdict: None,
        run: None,
        left_at: None,
    };
    let lock = world.resource::<SharedStore>().lock().lock(record.id);
    let saved = SavedWorld { record, lineage: Lineage::default(), chronicle: None, game: None };
    world.insert_resource(CurrentWorld::new(saved, lock));
}

/// Fills in the burrow's name and the act, and its verdict and chronicle once they are known.
fn record_the_story(world: &World, SavedWorld { record, chronicle, .. }: &mut SavedWorld) {
    let is_wanted = chronicle.is_none();
    let told = if *world.resource::<State<Screen>>() == Screen::Burrow {
        let age = world.resource::<Age>();
        (record.name, record.act) = (age.name.clone(), Act::Burrow);
        let ending = age.ending.filter(|_| is_wanted && world.resource::<Playhead>().is_finished);
        ending.map(|ending| (ending.verdict().into(), campaign::chronicle(age, world.resource())))
    } else {
        let inherited = world.get_resource::<Inherited>();
        let name = inherited.map_or_else(|| &world.resource::<Thread>().burrow, |inherited| &inherited.bequest.burrow);
        (record.name, record.act) = (name.clone(), Act::Leviathan);
        inherited.filter(|_| is_wanted).and_then(|inherited| inherited.told.clone())
    };
    if let Some((verdict, dates)) = told {
        (record.verdict, *chronicle) = (Some(verdict), Some(Packed::new(&dates)));
    }
}

/// Captures the state needed to continue on the current screen.
fn save_game(world: &mut World) -> SaveGame {
    match **world.resource::<State<Screen>>() {
        Screen::Title | Screen::Burrow => {
            let (shown, speed) = world.resource::<Playhead>().place();
            SaveGame::Burrow { snapshot: snapshot(world, &burrow::saved::columns()), shown, speed }
        }
        Screen::Sea => SaveGame::Sea {
            bequest: Packed::new(&world.resource::<Inherited>().bequest),
            voyage: Packed::new(world.resource::<Voyage>()),
        },
        Screen::Leviathan => SaveGame::Leviathan { snapshot: snapshot(world, &crate::campaign::autoplay::columns()) },
    }
}

/// Takes a snapshot of these columns of the ECS world, with the [`CheckpointRecorder`].
fn snapshot(world: &mut World, columns: &[Column]) -> Snapshot {
    world.resource_scope(|world, mut recorder: Mut<Recorder>| recorder.0.take(world, columns))
}

/// The finished dive's verdict, epitaph, story and score, for the hall.
fn run_result(world: &mut World) -> RunResult {
    let tale = world.run_system_cached(tale::tell).expect("the run is still there");
    let (_, epitaph) = tale.ending.as_ref().expect("it has an outcome");
    RunResult {
        verdict: tale.verdict(),
        epitaph: epitaph.title.clone(),
        story: format!("{} {} {}", epitaph.story, tale.story.join(" "), tale.closing),
        score: tale.score,
    }
}
