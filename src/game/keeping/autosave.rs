//! When the player's place is saved, and what the hall is told of it.

use bevy::prelude::*;
use bevy::window::{WindowCloseRequested, WindowFocused};

use super::{Entered, Players};
use crate::burrow::{Age, Ending};
use crate::game::Screen;
use crate::game::burrow::playhead::Playhead;
use crate::game::leviathan::Inherited;
use crate::game::screen::{Whereabouts, WorldSeed};
use crate::game::sheets::Sheets;
use crate::leviathan::outcome::Outcome;
use crate::leviathan::sea::Voyage;
use crate::leviathan::tale;
use crate::leviathan::thread::Thread;
use crate::rules::snapshot::Snapshot;
use crate::save::{Chronicled, Hall, Keeper, Place, Run, Stage, WorldRules};
use crate::{burrow, legacy, leviathan};

/// Seconds between saves: the least, however fast the seasons go by, and the most.
const LEAST: f32 = 1.0;
const MOST: f32 = 20.0;
/// A browser's tab is closed or reloaded with no frame in which to save, but one of these keys comes first.
const PARTING_KEYS: [KeyCode; 5] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight, KeyCode::F5];

/// The last snapshot of the screen that is showing, most of which the next can use.
#[derive(Resource, Default)]
struct Latest(Snapshot);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Latest>()
        .add_systems(Last, save.run_if(is_leaving.pipe(is_due)).after(bevy::window::ExitSystems));
    for screen in Screen::ALL {
        app.add_systems(OnExit(screen), |mut latest: ResMut<Latest>| *latest = default());
    }
}

fn is_leaving(
    (mut exits, mut closings): (MessageReader<AppExit>, MessageReader<WindowCloseRequested>),
    (mut focus, mut cursor): (MessageReader<WindowFocused>, MessageReader<CursorLeft>),
    (keys, sheets, next): (Res<ButtonInput<KeyCode>>, Res<Sheets>, Res<NextState<Screen>>),
) -> bool {
    let lost_focus = focus.read().filter(|window| !window.focused).count();
    let may_close = cursor.read().count() > 0 || keys.any_just_pressed(PARTING_KEYS);
    exits.read().count() + closings.read().count() + lost_focus > 0
        || cfg!(target_arch = "wasm32") && may_close
        || sheets.is_changed() && sheets.len() == 1
        || matches!(*next, NextState::Pending(Screen::Title))
}

/// The whereabouts change with each season and each organ.
fn is_due(
    In(is_leaving): In<bool>,
    (screen, next, whereabouts, outcome): (
        Res<State<Screen>>,
        Res<NextState<Screen>>,
        Res<Whereabouts>,
        Option<Res<Outcome>>,
    ),
    (players, time): (Players, Res<Time<Real>>),
    (mut waited, mut has_moved_on): (Local<f32>, Local<bool>),
    sheets: Res<Sheets>,
) -> bool {
    *waited += time.delta_secs() * f32::from(sheets.is_empty());
    *has_moved_on |= whereabouts.is_changed();
    let is_the_players = *screen != Screen::Title && players.include_the_player();
    // On the way to another world, the seed is already that world's.
    let is_settled = matches!(*next, NextState::Unchanged | NextState::Pending(Screen::Title));
    let is_due = match outcome {
        Some(outcome) => outcome.is_added(),
        None => is_settled && (is_leaving || *waited > if *has_moved_on { LEAST } else { MOST }),
    };
    if is_due {
        (*waited, *has_moved_on) = default();
    }
    is_due && is_the_players
}

pub(super) fn save(world: &mut World) {
    let (name, told, stage) = take_stock(world);
    let run = world.contains_resource::<Outcome>().then(|| run(world));
    let (seed, rules) = (world.resource::<WorldSeed>().0.clone(), world.resource::<WorldRules>().clone());
    let whereabouts = world.resource::<Whereabouts>().0.clone();
    world.resource_scope(|world, mut keeper: Mut<Keeper>| {
        let entered = world.resource::<Entered>().0;
        let mut hall = world.resource_mut::<Hall>();
        let entry = hall.entry(entered, &seed, &mut keeper);
        let number = entry.number;
        (entry.name, entry.is_at_sea) = (name, !matches!(stage, Stage::Burrow { .. }));
        if let Some((verdict, chronicle)) = told.filter(|_| entry.verdict.is_none()) {
            entry.verdict = Some(verdict);
            keeper.save(&entry.chronicle_file(), &chronicle);
        }
        if run.is_some() {
            entry.run = run;
            entry.give_up_its_place(&mut keeper);
        } else {
            entry.unfinished = Some(whereabouts);
            keeper.save(&entry.place_file(), &Place { seed, rules, stage });
        }
        hall.make_room(&mut keeper);
        world.insert_resource(Entered(Some(number)));
    });
}

/// The burrow's name; its verdict and chronicle, once they are known; and the player's place.
fn take_stock(world: &mut World) -> (String, Option<(String, Chronicled)>, Stage) {
    let snapshot = |world: &mut World, roster: Vec<_>| {
        world.resource_scope(|world, mut latest: Mut<Latest>| {
            latest.0.update(world, &roster);
            latest.0.clone()
        })
    };
    match **world.resource::<State<Screen>>() {
        Screen::Title | Screen::Burrow => {
            let (playhead, age) = (world.resource::<Playhead>(), world.resource::<Age>());
            let verdict = age.ending.filter(|_| playhead.is_finished).map(Ending::verdict);
            let told = verdict.map(|verdict| (verdict.into(), Chronicled(legacy::chronicle(age, world.resource()))));
            let (name, (shown, gear)) = (age.name.clone(), playhead.place());
            (name, told, Stage::Burrow { world: snapshot(world, burrow::saved::roster()), shown, gear })
        }
        Screen::Sea => {
            let Inherited { bequest, told } = world.resource();
            let stage = Stage::Sea { bequest: bequest.clone(), voyage: world.resource::<Voyage>().clone() };
            (bequest.burrow.clone(), told.clone(), stage)
        }
        Screen::Leviathan => {
            let told = world.get_resource::<Inherited>().and_then(|inherited| inherited.told.clone());
            let name = world.resource::<Thread>().burrow.clone();
            (name, told, Stage::Leviathan { world: snapshot(world, leviathan::saved::roster()) })
        }
    }
}

fn run(world: &mut World) -> Run {
    let tale = world.run_system_cached(tale::tell).expect("the run is still there");
    let (_, epitaph) = tale.ending.expect("it has an outcome");
    Run {
        verdict: tale.verdict(),
        epitaph: epitaph.title.clone(),
        story: format!("{} {} {}", epitaph.story, tale.story.join(" "), tale.closing),
        score: tale.score,
        difficulty: world.resource::<WorldRules>().difficulty,
    }
}
