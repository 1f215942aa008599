//! Takes a copy of the world in every frame, so that there is always one ready to be written.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::action::outcome::DiveOutcome;
use crate::burrow::{self, BurrowState};
use crate::campaign;
use crate::campaign::voyage::Voyage;
use crate::content::Rulebook;
use crate::game::Screen;
use crate::game::burrow::playhead::Playhead;
use crate::game::leviathan::BurrowLegacy;
use crate::game::modes::{Pilot, SpectateMode};
use crate::game::screen::{LocationLabel, WorldSeed};
use crate::leviathan::placed_bequest::PlacedBequest;
use crate::leviathan::sea::SeaChase;
use crate::leviathan::summary;
use crate::rules::entropy::since_epoch;
use crate::rules::packing::Packed;
use crate::rules::snapshot::{Snapshot, SnapshotColumn, SnapshotRecorder};
use crate::save::{
    Act, Lineage, RunResult, SaveGame, SavedWorld, SharedStore, StorageLock, WorldId, WorldRecord, WorldRules,
};

/// The world that is being played, as of its last checkpoint.
#[derive(Resource)]
pub struct CurrentWorld {
    saved: SavedWorld,
    /// Keeps other windows from playing it.
    _lock: Box<dyn StorageLock>,
}

impl CurrentWorld {
    /// Takes over a saved world and its lock, and starts a new visit in its lineage.
    pub(super) fn new(mut saved: SavedWorld, lock: Box<dyn StorageLock>) -> Self {
        saved.lineage.begin_session();
        Self { saved, _lock: lock }
    }

    pub fn id(&self) -> WorldId {
        self.saved.record.id
    }
}

/// Tells whether the player has played this world, or it has only run by itself.
#[derive(SystemParam)]
pub struct PlayerInvolvement<'w> {
    ambient: Res<'w, State<SpectateMode>>,
    pilot_mode: Res<'w, State<Pilot>>,
    current: Option<Res<'w, CurrentWorld>>,
}

impl PlayerInvolvement<'_> {
    /// Whether the world is the player's. One that has only played by itself is not saved.
    pub fn has_played(&self) -> bool {
        self.current.is_some() || !self.ambient.is_ambient() && !self.pilot_mode.is_autopilot()
    }
}

/// Takes the snapshots for the current screen's checkpoints. It is reset when the screen changes.
#[derive(Resource, Default)]
struct CheckpointRecorder(SnapshotRecorder);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CheckpointRecorder>().add_systems(Last, take_checkpoint.run_if(should_take_checkpoint));
    for screen in Screen::ALL {
        app.add_systems(OnExit(screen), |mut recorder: ResMut<CheckpointRecorder>| *recorder = default());
    }
}

/// Whether a world that the player has played is showing, and the screen is not about to change.
/// On the way to another screen, the seed and the rules may already be another world's.
fn should_take_checkpoint(
    screen: Res<State<Screen>>,
    next: Res<NextState<Screen>>,
    players: PlayerInvolvement,
) -> bool {
    *screen != Screen::Title && matches!(*next, NextState::Unchanged) && players.has_played()
}

/// Writes the current world, and releases its lock for other windows.
pub(super) fn close_current_world(world: &mut World) {
    if world.contains_resource::<CurrentWorld>() {
        world.resource::<SharedStore>().flush();
        world.remove_resource::<CurrentWorld>();
    }
}

/// Copies the game's state into [`CurrentWorld`], starting a new one if need be, and gives any change to the store.
pub(super) fn take_checkpoint(world: &mut World) {
    let (seed, rules) = (world.resource::<WorldSeed>().0.clone(), world.resource::<WorldRules>().clone());
    let is_over = match &rules.voyage {
        Some(voyage) => voyage.is_over(world.resource()),
        None => world.contains_resource::<DiveOutcome>(),
    };
    // A world that is rewoven before its end is still the same world, and a whole voyage is one.
    let is_the_same = |CurrentWorld { saved: SavedWorld { record, .. }, .. }: &CurrentWorld| {
        let goes_on = match (&record.rules.voyage, &rules.voyage) {
            (None, None) => record.seed.as_ref() == Some(&seed) || record.verdict.is_none(),
            (Some(saved), Some(now)) => saved.seed == now.seed,
            _ => false,
        };
        goes_on && (record.run.is_none() || is_over)
    };
    if !world.get_resource().is_some_and(is_the_same) {
        close_current_world(world);
        begin_saved_world(world);
    }
    let mut saved = world.resource::<CurrentWorld>().saved.clone();
    if saved.record.run.is_some() && is_over {
        return;
    }
    // A voyage keeps the chronicle of its latest burrow.
    if saved.record.rules.is_in_port() && !rules.is_in_port() {
        (saved.record.verdict, saved.chronicle) = (None, None);
    }
    (saved.record.seed, saved.record.rules) = (Some(seed), rules.clone());
    if !rules.is_in_port() {
        update_world_record(world, &mut saved);
    }
    rules.voyage.iter().for_each(|voyage| saved.record.name = format!("The voyage of {}", voyage.ship()));
    let place = if rules.is_in_port() { "In Port" } else { &world.resource::<LocationLabel>().0 };
    saved.record.left_at = (!is_over).then(|| place.into());
    saved.record.run = is_over.then(|| match &rules.voyage {
        Some(voyage) => voyage_result(voyage, world.resource()),
        None => run_result(world),
    });
    saved.game = (!is_over).then(|| if rules.is_in_port() { SaveGame::Port } else { capture_save_game(world) });
    if saved != world.resource::<CurrentWorld>().saved {
        saved.record.played = since_epoch().as_millis() as u64;
        saved.lineage.record_change();
        world.resource::<SharedStore>().set_checkpoint(saved.clone());
        world.resource_mut::<CurrentWorld>().saved = saved;
    }
}

/// Makes a blank saved world with a random id, locks it, and makes it the [`CurrentWorld`].
fn begin_saved_world(world: &mut World) {
    let record = WorldRecord {
        id: WorldId::random(),
        seed: None,
        rules: world.resource::<WorldRules>().clone(),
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
fn update_world_record(world: &World, SavedWorld { record, chronicle, .. }: &mut SavedWorld) {
    let is_wanted = chronicle.is_none();
    let told = if *world.resource::<State<Screen>>() == Screen::Burrow {
        let age = world.resource::<BurrowState>();
        (record.name, record.act) = (age.name.clone(), Act::Burrow);
        let ending = age.ending.filter(|_| is_wanted && world.resource::<Playhead>().is_finished);
        ending.map(|ending| (ending.description().into(), campaign::chronicle_by_date(age, world.resource())))
    } else {
        let inherited = world.get_resource::<BurrowLegacy>();
        let name =
            inherited.map_or_else(|| &world.resource::<PlacedBequest>().burrow, |inherited| &inherited.bequest.burrow);
        (record.name, record.act) = (name.clone(), Act::Leviathan);
        inherited.filter(|_| is_wanted).and_then(|inherited| inherited.told.clone())
    };
    if let Some((verdict, dates)) = told {
        (record.verdict, *chronicle) = (Some(verdict), Some(Packed::new(&dates)));
    }
}

/// Captures the state needed to continue on the current screen.
fn capture_save_game(world: &mut World) -> SaveGame {
    match **world.resource::<State<Screen>>() {
        Screen::Title | Screen::Burrow => {
            let playback = world.resource::<Playhead>().saved_playback();
            SaveGame::Burrow { snapshot: take_snapshot(world, &burrow::saved::saved_columns()), playback }
        }
        Screen::Sea => SaveGame::Sea {
            bequest: Packed::new(&world.resource::<BurrowLegacy>().bequest),
            chase: Packed::new(world.resource::<SeaChase>()),
        },
        Screen::Leviathan => {
            SaveGame::Leviathan { snapshot: take_snapshot(world, &crate::campaign::autoplay::snapshot_columns()) }
        }
    }
}

/// Takes a snapshot of these columns of the ECS world, with the [`CheckpointRecorder`].
fn take_snapshot(world: &mut World, columns: &[SnapshotColumn]) -> Snapshot {
    world.resource_scope(|world, mut recorder: Mut<CheckpointRecorder>| recorder.0.take(world, columns))
}

/// The finished dive's verdict, epitaph, story and score, for the hall.
fn run_result(world: &mut World) -> RunResult {
    let tale = world.run_system_cached(summary::summarise_run).expect("the run is still there");
    let (_, epitaph) = tale.ending.as_ref().expect("it has an outcome");
    RunResult {
        verdict: tale.headline(),
        epitaph: epitaph.title.clone(),
        story: format!("{} {} {}", epitaph.story, tale.story.join(" "), tale.closing),
        score: tale.score,
    }
}

/// The finished voyage's verdict, ending and score, for the hall.
fn voyage_result(voyage: &Voyage, rulebook: &Rulebook) -> RunResult {
    let (ship, fates) = voyage.epilogue(rulebook);
    RunResult {
        verdict: format!("{} of {} beasts", voyage.beasts_done, rulebook.voyage.ages.len()),
        epitaph: voyage.verdict(rulebook).into(),
        story: fates.into_iter().fold(ship, |story, (_, fate)| story + " " + &fate),
        score: voyage.final_score(rulebook),
    }
}
