//! Keeping what the player has done: it is loaded at the start, saved as it changes, and taken up again.

mod autosave;
mod notice;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::Serialize;

use super::Screen;
use super::burrow::Ambient;
use super::leviathan::Piloted;
use super::screen::WorldSeed;
use super::settings::Settings;
use crate::save::{Codex, Hall, Keeper, Place, Stage};

/// The hall's number for the world that is being played, once it has been saved.
#[derive(Resource, Default)]
struct Entered(Option<u32>);

/// The screen that is being entered should take this up, and not begin afresh.
#[derive(Resource)]
pub struct Resuming(pub Stage);

/// Who has played this world.
#[derive(SystemParam)]
pub struct Players<'w> {
    ambient: Res<'w, Ambient>,
    piloted: Res<'w, Piloted>,
    entered: Res<'w, Entered>,
}

impl Players<'_> {
    /// A world that has only played by itself is not saved.
    pub fn include_the_player(&self) -> bool {
        self.entered.0.is_some() || !self.ambient.0 && !self.piloted.0
    }
}

pub(super) fn plugin(app: &mut App) {
    let mut keeper = app.world_mut().resource_mut::<Keeper>();
    let settings: Settings = keeper.load(Settings::FILE).unwrap_or_default();
    let codex: Codex = keeper.load(Codex::FILE).unwrap_or_default();
    let hall: Hall = keeper.load(Hall::FILE).unwrap_or_default();
    app.insert_resource(settings)
        .insert_resource(codex)
        .insert_resource(hall)
        .init_resource::<Entered>()
        .add_plugins((autosave::plugin, notice::plugin))
        .add_systems(OnEnter(Screen::Title), |mut entered: ResMut<Entered>| entered.0 = None)
        .add_systems(
            Last,
            (keep::<Settings>(Settings::FILE), keep::<Codex>(Codex::FILE), keep::<Hall>(Hall::FILE))
                .after(autosave::save),
        );
}

/// A system that saves a resource whenever it has changed.
fn keep<R: Resource + Serialize>(file: &'static str) -> impl Fn(Res<R>, ResMut<Keeper>) {
    move |value, mut keeper| {
        if value.is_changed() && !value.is_added() {
            keeper.save(file, &*value);
        }
    }
}

/// Goes back to where a world of the hall was left, under the rules that it began with.
pub fn resume(In(number): In<u32>, mut commands: Commands, mut hall: ResMut<Hall>, mut keeper: ResMut<Keeper>) {
    hall.catch_up(&mut keeper);
    let Some(world) = hall.revisit(number) else { return };
    let Some((place, rulebook)) = keeper.load_with(&world.place_file(), Place::checked) else {
        keeper.notices.push(format!("There is no save that can be read, from which to continue {}.", world.name));
        // One that could not be read at all may be readable another day.
        world.unfinished.take_if(|_| keeper.failure().is_none());
        return;
    };
    commands.set_state(match place.stage {
        Stage::Burrow { .. } => Screen::Burrow,
        Stage::Sea { .. } => Screen::Sea,
        Stage::Leviathan { .. } => Screen::Leviathan,
    });
    commands.insert_resource(rulebook);
    commands.insert_resource(place.rules);
    commands.insert_resource(WorldSeed(place.seed));
    commands.insert_resource(Resuming(place.stage));
    commands.insert_resource(Entered(Some(number)));
}
