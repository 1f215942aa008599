//! Which rules each world is played by, and the house rules that the player gives at the title screen.

use bevy::prelude::*;

use super::input::action_requested;
use super::input_action::InputAction;
use super::platform::{FileContents, FileKind, FileReceived, files};
use super::screen::WorldSeed;
use super::settings::Settings;
use super::ui::Toasts;
use super::{FrameSet, Screen};
use crate::art::print::printable_seed;
use crate::campaign::WorldSpec;
use crate::rules::Seed;
use crate::rules::words::{truncate_end, truncate_middle};
use crate::save::{LoadedGame, SavedHouseRules, WorldRules};

/// The house rules for worlds that are still to begin.
#[derive(Resource)]
pub struct ChosenHouseRules(pub Option<SavedHouseRules>);

/// The seed of the world of the day, once the player has asked for it.
#[derive(Resource)]
pub struct DailySeed(pub Seed);

/// Why the last rules file was refused, if it was.
#[derive(Resource, Clone, Default, PartialEq)]
pub struct RulesError(pub Option<String>);

pub(super) fn plugin(app: &mut App) {
    let ask = |mut commands: Commands, mut toasts: ResMut<Toasts>| {
        commands.run_system_cached_with(files::open_file_picker, FileKind::Rules);
        toasts.show("Choose a rules file, or drop one on the game. “silkmaw rules” prints one to edit.".into());
    };
    app.init_resource::<RulesError>()
        .add_systems(OnEnter(Screen::Title), (apply_chosen_rules, build_rulebook).chain())
        .add_systems(
            Update,
            (
                ask.run_if(in_state(Screen::Title).and_then(action_requested(InputAction::HouseRules))),
                handle_rules_file,
            )
                .in_set(FrameSet::Advance),
        );
}

/// Picks a random seed, and goes back to the player's chosen rules. A continued world may have had others.
pub fn randomise_world(mut commands: Commands, mut seed: ResMut<WorldSeed>) {
    seed.0 = Seed::random();
    commands.run_system_cached(apply_chosen_rules);
}

/// Sets the world's rules to the chosen house rules, and the difficulty and vows in the settings.
pub fn apply_chosen_rules(chosen: Res<ChosenHouseRules>, settings: Res<Settings>, mut rules: ResMut<WorldRules>) {
    *rules = WorldRules {
        house: chosen.0.clone(),
        difficulty: settings.difficulty,
        vows: settings.vows.clone(),
        ..default()
    };
}

/// Makes the [`WorldSpec`] and the [`Rulebook`] for the world's seed and rules. It runs first on entering each screen.
pub fn build_rulebook(world: &mut World) {
    let seed = &world.resource::<WorldSeed>().0;
    let is_new = !world.contains_resource::<LoadedGame>() && world.resource::<WorldRules>().voyage.is_none();
    if is_new && world.get_resource::<DailySeed>().is_some_and(|daily| daily.0 == *seed) {
        world.insert_resource(WorldRules::of_the_day(seed));
    }
    let rules = world.resource::<WorldRules>().rulebook().expect("these rules have been read before");
    let spec = WorldSpec::new(world.resource::<WorldSeed>().0.clone(), rules);
    world.insert_resource(spec.dive_rules());
    world.insert_resource(spec);
}

/// Names a world on the screen: "Seed 42", and its house rules if it has any.
pub fn world_label(seed: &Seed, rules: &WorldRules) -> String {
    let house = rules.house.as_ref().map_or(String::new(), |file| format!(", {}", file.label()));
    seed_label(seed) + &house
}

/// Formats a seed as "Seed 42". A long seed loses its middle, and can be copied whole from the menu.
pub fn seed_label(seed: &Seed) -> String {
    format!("Seed {}", truncate_middle(&printable_seed(seed), 36))
}

/// A system that changes the house rules for new worlds.
pub fn choose_house_rules(In(house): In<Option<SavedHouseRules>>, mut commands: Commands) {
    commands.insert_resource(ChosenHouseRules(house));
    commands.insert_resource(RulesError(None));
    // The burrow behind the title began under the old rules.
    commands.set_state(Screen::Title);
}

/// Chooses the house rules in a picked or dropped file, or reports why not. Only the title screen accepts one.
fn handle_rules_file(
    mut commands: Commands,
    mut given: MessageReader<FileReceived>,
    (screen, mut error, mut toasts): (Res<State<Screen>>, ResMut<RulesError>, ResMut<Toasts>),
) {
    for FileReceived { name, contents } in given.read() {
        match contents {
            FileContents::Progress(_) => {}
            _ if *screen != Screen::Title => toasts.show("House rules can be given at the title screen.".into()),
            FileContents::Rules(Err(cause)) => {
                error.0 = Some(format!("{} was not used: {cause}", truncate_end(name, 40)))
            }
            FileContents::Rules(Ok(house)) => {
                commands.run_system_cached_with(choose_house_rules, SavedHouseRules::new(house))
            }
        }
    }
}
