//! The title screen, with some other world's burrow living behind it.

use bevy::prelude::*;

use super::host::{FileContents, FileGiven, StorageIsTemporary};
use super::input::asked;
use super::input_action::{Action, Device};
use super::modes::{Pilot, Spectating, switch_to};
use super::saving::{self, Hall};
use super::screen::{OnScreen, Whereabouts, WorldSeed, go_to};
use super::sheets::{Opens, Sheet, Sheets};
use super::ui::*;
use super::world_rules::{ChosenHouseRules, RulesError, draw_a_new_world};
use super::{Frame, Screen};
use crate::art::palette::INK;
use crate::art::print::printable;
use crate::rules::Seed;
use crate::rules::entropy::since_epoch;
use crate::rules::words::clipped;

/// The actions whose keys work on the title screen even with no button showing.
const SHORTCUTS: &[Action] = &[Action::Watch, Action::Ambient, Action::Autopilot, Action::NewWorld, Action::HouseRules];

/// The `UiScale` below which touch-sized buttons are too tall to go under the title.
const CRAMPED: f32 = 0.8;

/// What the title's buttons are built from: the seed, and where the world to continue was left.
type Choices = (Seed, Option<String>);

/// What the title says of house rules: the label of those in force, and why the last file was refused.
type RulesNotes = (Option<String>, RulesError);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), spawn).add_systems(
        Update,
        (
            begin.run_if(asked(Action::Confirm)),
            go_to(Screen::Burrow).run_if(asked(Action::Watch)),
            (switch_to(Spectating::Ambient), go_to(Screen::Burrow)).run_if(asked(Action::Ambient)),
            go_to(Screen::Sea).run_if(asked(Action::Explore)),
            (switch_to(Pilot::Autopilot), go_to(Screen::Sea)).run_if(asked(Action::Autopilot)),
            draw_a_new_world.run_if(asked(Action::NewWorld)),
            close_the_menus_for_rules,
            (show_the_choices, place_the_choices, show_the_rules),
        )
            .chain()
            .run_if(in_state(Screen::Title))
            .in_set(Frame::Advance),
    );
}

/// Continues the latest unfinished world, or starts watching a burrow if there is none.
fn begin(mut commands: Commands, hall: Res<Hall>) {
    match hall.to_continue() {
        Some(world) => commands.run_system_cached_with(saving::resume, world.id),
        None => commands.set_state(Screen::Burrow),
    }
}

/// The seed for the world of the day: today's date in UTC, so that everyone has the same.
fn world_of_the_day() -> Seed {
    humantime::format_rfc3339_seconds(std::time::UNIX_EPOCH + since_epoch()).to_string()[..10].into()
}

/// Closes every menu when a rules file arrives, since the result is shown on the title itself.
fn close_the_menus_for_rules(mut given: MessageReader<FileGiven>, mut sheets: ResMut<Sheets>) {
    if given.read().any(|file| matches!(file.contents, FileContents::Rules(_))) {
        sheets.clear();
    }
}

/// Spawns the title, the credits and the empty button panel, and turns the autopilot off.
fn spawn(mut commands: Commands) {
    commands.insert_resource(Whereabouts::default());
    commands.set_state(Pilot::Player);
    let shade = |alpha: f32, at: f32| ColorStop::percent(colour(INK).with_alpha(alpha), at);
    let node =
        Node { width: px(600), padding: UiRect::left(px(64)), justify_content: JustifyContent::Center, ..column(10.0) };
    commands.spawn((
        OnScreen,
        Menu { also: SHORTCUTS, ..default() },
        placed([Some(0.0), Some(0.0), None, Some(0.0)], node),
        BackgroundGradient::from(LinearGradient::to_right(vec![shade(0.985, 0.0), shade(0.96, 62.0), shade(0.0, 100.0)])),
        children![
            (text("Silkmaw", 96.0, BRIGHT), shadow()),
            (row(8.0), children![diamond(GOLD), rule(px(326), GOLD)]),
            (italic("Watch the spiders rise and eat each other.\nThen dive into what swallowed them.", 20.0, PLAIN), shadow()),
            (Showing::<Choices>::default(), column(7.0)),
            (Showing::<RulesNotes>::default(), Node { width: px(440), ..column(6.0) }),
            italic(
                "After Zak Arntson’s Great Spider Civilisation, for Tony\nDowler’s How to Host a Dungeon, and the Whirling\nStraight Leviathan of Melancholies and Mirth.", 14.0,
                QUIET,
            ),
        ],
    ));
}

/// Rebuilds the title's buttons when the seed or the world to continue changes.
fn show_the_choices(
    menu: Single<(Entity, &mut Showing<Choices>)>,
    mut commands: Commands,
    (seed, hall): (Res<WorldSeed>, Res<Hall>),
) {
    let (menu, mut showing) = menu.into_inner();
    let choices = (seed.0.clone(), hall.to_continue().and_then(|world| world.left_at.clone()));
    showing.show(commands.entity(menu), choices, |menu, (seed, unfinished)| {
        if let Some(place) = unfinished {
            menu.spawn(button(&format!("Continue: {}", clipped(place, 20)), Action::Confirm));
        }
        menu.spawn(button("Watch the burrow", if unfinished.is_some() { Action::Watch } else { Action::Confirm }));
        menu.spawn(button("Explore the Leviathan", Action::Explore));
        menu.spawn(row(7.0)).with_children(|row| {
            row.spawn((choice(&format!("Seed {}", clipped(&printable(seed), 12)), ""), Opens(Sheet::Seed)));
            row.spawn(choice("World of the day", ""))
                .observe(|_: On<Chosen>, mut seed: ResMut<WorldSeed>| seed.0 = world_of_the_day());
        });
        menu.spawn(row(7.0)).with_children(|row| {
            let sheets = [
                ("Settings", Sheet::Settings),
                ("Codex", Sheet::Codex(0, 0)),
                ("Hall", Sheet::Hall(0)),
                ("More", Sheet::More),
            ];
            for (label, sheet) in sheets {
                row.spawn((choice(label, ""), Opens(sheet)));
            }
        });
    });
}

/// Puts the buttons under the title, or beside it on a phone.
fn place_the_choices(mut node: Single<&mut Node, With<Showing<Choices>>>, device: Res<Device>, scale: Res<UiScale>) {
    let wanted = if *device == Device::Touch && scale.0 < CRAMPED {
        let beside = Node { width: px(500), justify_content: JustifyContent::Center, ..column(7.0) };
        placed([Some(590.0), Some(0.0), None, Some(0.0)], beside)
    } else {
        Node { width: px(380), margin: UiRect::vertical(px(8)), ..column(7.0) }
    };
    node.set_if_neq(wanted);
}

/// Shows the house rules in force, any error from a rules file, and the warning of temporary storage.
fn show_the_rules(
    node: Single<(Entity, &mut Showing<RulesNotes>)>,
    mut commands: Commands,
    (chosen, error, temporary): (Res<ChosenHouseRules>, Res<RulesError>, Option<Res<StorageIsTemporary>>),
) {
    let (node, mut showing) = node.into_inner();
    showing.show(
        commands.entity(node),
        (chosen.0.as_ref().map(|file| file.label()), error.clone()),
        |node, (house, error)| {
            if let Some(house) = house {
                node.spawn(text(format!("New worlds are played under {house}."), 15.0, GOLD));
            }
            if let Some(error) = &error.0 {
                node.spawn(text(error.clone(), 15.0, ALARM));
            }
            if temporary.is_some() {
                node.spawn(saving::temporary_storage_warning());
            }
        },
    );
}
