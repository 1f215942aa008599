//! The title screen, with some other world's burrow living behind it.

use bevy::prelude::*;

use super::input::action_requested;
use super::input_action::{InputAction, InputDevice};
use super::menu_stack::{MenuPage, MenuStack, OpensMenu};
use super::modes::{Pilot, SpectateMode, switch_to_state};
use super::platform::{FileContents, FileReceived, StorageIsTemporary};
use super::saving::{self, HallOfWorlds};
use super::screen::{LocationLabel, ScreenScoped, WorldSeed, go_to_screen};
use super::sea::begin_voyage;
use super::settings::Settings;
use super::ui::*;
use super::world_rules::{ChosenHouseRules, DailySeed, RulesError, randomise_world};
use super::{FrameSet, Screen};
use crate::art::palette::INK;
use crate::art::print::printable_seed;
use crate::content::Rulebook;
use crate::rules::Seed;
use crate::rules::entropy::since_epoch;
use crate::rules::words::truncate_end;
use crate::save::WorldRules;

/// The actions whose keys work on the title screen even with no button showing.
const SHORTCUTS: &[InputAction] =
    &[InputAction::Watch, InputAction::Ambient, InputAction::Autopilot, InputAction::NewWorld, InputAction::HouseRules];

/// The `UiScale` below which touch-sized buttons are too tall to go under the title.
const CRAMPED_UI_SCALE: f32 = 0.8;

/// What the title's buttons are built from: the seed, where the world to continue was left, and how many vows.
type TitleMenuContent = (Seed, Option<String>, usize);

/// What the title says of the rules: a line on any that are not standard, and why the last file was refused.
type HouseRulesStatus = (Option<String>, RulesError);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), spawn_title_screen).add_systems(
        Update,
        (
            continue_or_start.run_if(action_requested(InputAction::Confirm)),
            go_to_screen(Screen::Burrow).run_if(action_requested(InputAction::Watch)),
            (switch_to_state(SpectateMode::Ambient), go_to_screen(Screen::Burrow))
                .run_if(action_requested(InputAction::Ambient)),
            go_to_screen(Screen::Sea).run_if(action_requested(InputAction::Explore)),
            (switch_to_state(Pilot::Autopilot), go_to_screen(Screen::Sea))
                .run_if(action_requested(InputAction::Autopilot)),
            randomise_world.run_if(action_requested(InputAction::NewWorld)),
            close_menus_on_rules_file,
            (update_title_buttons, position_title_buttons, update_house_rules_status),
        )
            .chain()
            .run_if(in_state(Screen::Title))
            .in_set(FrameSet::Advance),
    );
}

/// Continues the latest unfinished world, or starts watching a burrow if there is none.
fn continue_or_start(mut commands: Commands, hall: Res<HallOfWorlds>) {
    match hall.latest_unfinished() {
        Some(world) => commands.run_system_cached_with(saving::resume_world, world.id),
        None => commands.set_state(Screen::Burrow),
    }
}

/// The seed for the world of the day: today's date in UTC, so that everyone has the same.
fn daily_seed() -> Seed {
    humantime::format_rfc3339_seconds(std::time::UNIX_EPOCH + since_epoch()).to_string()[..10].into()
}

/// Closes every menu when a rules file arrives, since the result is shown on the title itself.
fn close_menus_on_rules_file(mut given: MessageReader<FileReceived>, mut sheets: ResMut<MenuStack>) {
    if given.read().any(|file| matches!(file.contents, FileContents::Rules(_))) {
        sheets.clear();
    }
}

/// Spawns the title, the credits and the empty button panel, and turns the autopilot off.
fn spawn_title_screen(mut commands: Commands) {
    commands.insert_resource(LocationLabel::default());
    commands.set_state(Pilot::Player);
    let shade = |alpha: f32, at: f32| ColorStop::percent(colour(INK).with_alpha(alpha), at);
    let node =
        Node { width: px(600), padding: UiRect::left(px(64)), justify_content: JustifyContent::Center, ..column(10.0) };
    commands.spawn((
        ScreenScoped,
        Menu { also: SHORTCUTS, ..default() },
        absolute([Some(0.0), Some(0.0), None, Some(0.0)], node),
        BackgroundGradient::from(LinearGradient::to_right(vec![shade(0.985, 0.0), shade(0.96, 62.0), shade(0.0, 100.0)])),
        children![
            (text("Silkmaw", 96.0, BRIGHT), text_shadow()),
            (row(8.0), children![diamond(GOLD), horizontal_rule(px(326), GOLD)]),
            (italic("Watch the spiders rise and eat each other.\nThen dive into what swallowed them.", 20.0, PLAIN), text_shadow()),
            (BuiltFrom::<TitleMenuContent>::default(), column(7.0)),
            (BuiltFrom::<HouseRulesStatus>::default(), Node { width: px(440), ..column(6.0) }),
            italic(
                "After Zak Arntson’s Great Spider Civilisation, for Tony\nDowler’s How to Host a Dungeon, and the Whirling\nStraight Leviathan of Melancholies and Mirth.", 14.0,
                QUIET,
            ),
        ],
    ));
}

/// Rebuilds the title's buttons when the seed or the world to continue changes.
fn update_title_buttons(
    menu: Single<(Entity, &mut BuiltFrom<TitleMenuContent>)>,
    mut commands: Commands,
    (seed, hall, settings): (Res<WorldSeed>, Res<HallOfWorlds>, Res<Settings>),
) {
    let (menu, mut showing) = menu.into_inner();
    let choices =
        (seed.0.clone(), hall.latest_unfinished().and_then(|world| world.left_at.clone()), settings.vows.len());
    showing.rebuild_if_changed(commands.entity(menu), choices, |menu, (seed, unfinished, vows)| {
        menu.spawn(row(0.0)).with_children(|row| {
            row.spawn(choice_button("Begin a voyage", "three beasts"))
                .observe(|_: On<Activated>, mut commands: Commands| commands.run_system_cached(begin_voyage));
        });
        if let Some(place) = unfinished {
            menu.spawn(button(&format!("Continue: {}", truncate_end(place, 20)), InputAction::Confirm));
        }
        menu.spawn(button(
            "Watch the burrow",
            if unfinished.is_some() { InputAction::Watch } else { InputAction::Confirm },
        ));
        menu.spawn(button("Explore the Leviathan", InputAction::Explore));
        menu.spawn(row(7.0)).with_children(|row| {
            row.spawn((
                choice_button(&format!("Seed {}", truncate_end(&printable_seed(seed), 12)), ""),
                OpensMenu(MenuPage::Seed),
            ));
            row.spawn(choice_button("World of the day", "")).observe(
                |_: On<Activated>, mut commands: Commands, mut seed: ResMut<WorldSeed>| {
                    seed.0 = daily_seed();
                    commands.insert_resource(DailySeed(seed.0.clone()));
                },
            );
        });
        menu.spawn(row(7.0)).with_children(|row| {
            let sheets = [
                ("Settings", MenuPage::Settings),
                ("Codex", MenuPage::Codex(0, 0)),
                ("Hall", MenuPage::Hall(0)),
                ("More", MenuPage::More),
            ];
            for (label, sheet) in sheets {
                row.spawn((choice_button(label, ""), OpensMenu(sheet)));
            }
        });
        menu.spawn(row(7.0)).with_children(|row| {
            let taken = if *vows == 0 { String::new() } else { vows.to_string() };
            row.spawn((choice_button("Vows", &taken), OpensMenu(MenuPage::Vows)));
            row.spawn((choice_button("Feats", ""), OpensMenu(MenuPage::Feats)));
            row.spawn((choice_button("Cabin", ""), OpensMenu(MenuPage::Cabin)));
        });
    });
}

/// Puts the buttons under the title, or beside it on a phone.
fn position_title_buttons(
    mut node: Single<&mut Node, With<BuiltFrom<TitleMenuContent>>>,
    device: Res<InputDevice>,
    scale: Res<UiScale>,
) {
    let wanted = if *device == InputDevice::Touch && scale.0 < CRAMPED_UI_SCALE {
        let beside = Node { width: px(500), justify_content: JustifyContent::Center, ..column(7.0) };
        absolute([Some(590.0), Some(0.0), None, Some(0.0)], beside)
    } else {
        Node { width: px(380), margin: UiRect::vertical(px(8)), ..column(7.0) }
    };
    node.set_if_neq(wanted);
}

/// Shows the house rules in force, any error from a rules file, and the warning of temporary storage.
fn update_house_rules_status(
    node: Single<(Entity, &mut BuiltFrom<HouseRulesStatus>)>,
    mut commands: Commands,
    (chosen, error, temporary): (Res<ChosenHouseRules>, Res<RulesError>, Option<Res<StorageIsTemporary>>),
    (seed, daily): (Res<WorldSeed>, Option<Res<DailySeed>>),
) {
    let (node, mut showing) = node.into_inner();
    let today = daily.filter(|daily| daily.0 == seed.0).and_then(|_| {
        let (rules, standard) = (WorldRules::of_the_day(&seed), Rulebook::standard());
        let (trade, vow) = (&standard.trades[&rules.daily?], &standard.vows[rules.vows.first()?]);
        Some(format!("Today everyone is the {}, under the vow of {}: {}.", trade.name, vow.name, vow.means))
    });
    let house = || chosen.0.as_ref().map(|file| format!("New worlds are played under {}.", file.label()));
    showing.rebuild_if_changed(commands.entity(node), (today.or_else(house), error.clone()), |node, (house, error)| {
        if let Some(house) = house {
            node.spawn(text(house.clone(), 15.0, GOLD));
        }
        if let Some(error) = &error.0 {
            node.spawn(text(error.clone(), 15.0, ALARM));
        }
        if temporary.is_some() {
            node.spawn(saving::temporary_storage_warning());
        }
    });
}
