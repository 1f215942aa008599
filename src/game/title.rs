//! The title screen, with some other world's burrow living behind it.

use bevy::prelude::*;

use super::burrow::Ambient;
use super::house_rules::RulesNotice;
use super::input::{Action, asked};
use super::leviathan::Piloted;
use super::screen::{OnScreen, Whereabouts, WorldSeed, draw_a_new_world, go_to};
use super::sheets::{self, Opens, Sheet, Sheets};
use super::ui::*;
use super::{Frame, Screen, keeping};
use crate::art::palette::INK;
use crate::rules::Seed;
use crate::save::Hall;

const SHORTCUTS: &[Action] = &[Action::Watch, Action::Ambient, Action::Autopilot, Action::NewWorld, Action::HouseRules];

/// The seed, where the world to continue was left, and what is said of the rules.
type Choices = (Seed, Option<String>, RulesNotice);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), spawn).add_systems(
        Update,
        (
            begin.run_if(asked(Action::Confirm)),
            go_to(Screen::Burrow).run_if(asked(Action::Watch)),
            (Ambient::begin, go_to(Screen::Burrow)).run_if(asked(Action::Ambient)),
            go_to(Screen::Sea).run_if(asked(Action::Explore)),
            (Piloted::begin, go_to(Screen::Sea)).run_if(asked(Action::Autopilot)),
            draw_a_new_world.run_if(asked(Action::NewWorld)),
            (|mut sheets: ResMut<Sheets>| sheets.clear()).run_if(asked(Action::HouseRules)),
            show_the_choices,
        )
            .chain()
            .run_if(in_state(Screen::Title))
            .in_set(Frame::Advance),
    );
}

fn begin(mut commands: Commands, hall: Res<Hall>) {
    match hall.to_continue() {
        Some(world) => commands.run_system_cached_with(keeping::resume, world.number),
        None => commands.set_state(Screen::Burrow),
    }
}

/// Today's date in Greenwich, so that everyone has the same.
fn world_of_the_day() -> Seed {
    let since = web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH).unwrap_or_default();
    humantime::format_rfc3339_seconds(std::time::UNIX_EPOCH + since).to_string()[..10].into()
}

fn spawn(mut commands: Commands) {
    commands.insert_resource(Whereabouts::default());
    commands.insert_resource(Piloted(false));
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
            (Showing::<Choices>::default(), Node { width: px(380), margin: UiRect::vertical(px(12)), ..column(7.0) }),
            italic(
                "After Zak Arntson’s Great Spider Civilisation, for Tony\nDowler’s How to Host a Dungeon, and the Whirling\nStraight Leviathan of Melancholies and Mirth.", 14.0,
                QUIET,
            ),
        ],
    ));
}

fn show_the_choices(
    menu: Single<(Entity, &mut Showing<Choices>)>,
    mut commands: Commands,
    (seed, hall, notice): (Res<WorldSeed>, Res<Hall>, Res<RulesNotice>),
) {
    let (menu, mut showing) = menu.into_inner();
    let choices = (seed.0.clone(), hall.to_continue().and_then(|world| world.unfinished.clone()), notice.clone());
    showing.show(commands.entity(menu), choices, |menu, (seed, unfinished, _)| {
        let short = |words: String, most: usize| match words.char_indices().nth(most) {
            Some((end, _)) => format!("{}…", &words[..end]),
            None => words,
        };
        if let Some(place) = unfinished {
            menu.spawn(button(&format!("Continue: {}", short(place.clone(), 20)), Action::Confirm));
        }
        menu.spawn(button("Watch the burrow", if unfinished.is_some() { Action::Watch } else { Action::Confirm }));
        menu.spawn(button("Explore the Leviathan", Action::Explore));
        menu.spawn(row(7.0)).with_children(|row| {
            row.spawn((choice(&format!("Seed {}", short(seed.to_string(), 12)), ""), Opens(Sheet::Seed(default()))));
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
        if !notice.0.is_empty() {
            menu.spawn(text(short(notice.0.clone(), 200), 15.0, if notice.1 { ALARM } else { GOLD }));
        }
    });
}

pub(super) fn more(In(page): In<Entity>, mut commands: Commands) {
    let buttons = children![
        button("Watch world after world", Action::Ambient),
        button("Watch the autopilot explore", Action::Autopilot),
        button("House rules", Action::HouseRules),
    ];
    commands
        .entity(page)
        .with_child(sheets::head("More"))
        .with_child((Node { width: percent(100), ..column(7.0) }, buttons));
}
