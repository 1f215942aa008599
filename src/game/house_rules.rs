//! House rules that are given to the game at its title screen.

use bevy::prelude::*;

use super::host::files;
use super::input::{Action, asked};
use super::settings::Settings;
use super::{Frame, Screen};
use crate::rules::Rulebook;
use crate::rules::house::{HouseError, HouseRules};
use crate::save::WorldRules;

/// The house rules for worlds that are still to begin.
#[derive(Resource)]
pub struct House(pub Option<HouseRules>);

/// What the title screen says of the rules, and whether it is a complaint.
#[derive(Resource, Clone, Default, PartialEq)]
pub struct RulesNotice(pub String, pub bool);

pub(super) fn plugin(app: &mut App) {
    let ask = |mut notice: ResMut<RulesNotice>| *notice = RulesNotice(files::ask_for_rules().into(), false);
    app.init_resource::<RulesNotice>().add_systems(OnEnter(Screen::Title), put_in_force).add_systems(
        Update,
        (ask.run_if(asked(Action::HouseRules)), files::rules_given.pipe(adopt))
            .run_if(in_state(Screen::Title))
            .in_set(Frame::Advance),
    );
}

/// A world that was continued had rules of its own.
pub fn put_in_force(
    house: Res<House>,
    settings: Res<Settings>,
    mut rules: ResMut<WorldRules>,
    mut rulebook: ResMut<Rulebook>,
) {
    (*rules, *rulebook) = WorldRules::new(house.0.as_ref(), settings.difficulty);
}

fn adopt(
    In(given): In<Option<(String, Result<HouseRules, HouseError>)>>,
    (mut chosen, mut notice): (ResMut<House>, ResMut<RulesNotice>),
    mut screen: ResMut<NextState<Screen>>,
) {
    *notice = match given {
        None => return,
        Some((name, Err(cause))) => RulesNotice(format!("{name} was not used: {cause}"), true),
        Some((name, Ok(house))) => {
            chosen.0 = Some(house);
            // The burrow behind the title began under the old rules.
            screen.set(Screen::Title);
            RulesNotice(format!("Playing by the house rules in {name}"), false)
        }
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_file_is_used_and_a_bad_one_changes_nothing() {
        let (folder, mut app) = (tempfile::tempdir().unwrap(), App::new());
        app.add_plugins((bevy::state::app::StatesPlugin, plugin))
            .insert_state(Screen::Title)
            .add_message::<FileDragAndDrop>();
        app.init_resource::<Rulebook>().init_resource::<crate::game::input::Asked>().init_resource::<Settings>();
        app.insert_resource(House(None)).insert_resource(WorldRules::new(None, default()).0);
        for (founders, is_refused) in [(5, false), (0, true)] {
            let path_buf = folder.path().join("ours.toml");
            std::fs::write(&path_buf, format!("spiders.founders = {founders}")).unwrap();
            app.world_mut().write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
            app.update();
            app.update();
            assert_eq!(
                (app.world().resource::<Rulebook>().spiders.founders, app.world().resource::<RulesNotice>().1),
                (5, is_refused)
            );
        }
    }
}
