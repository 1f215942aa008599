//! The title screen, with some other world's burrow living behind it.

use bevy::prelude::*;

use super::burrow::Ambient;
use super::house_rules::RulesNotice;
use super::input::{Action, asked};
use super::leviathan::{Lockstep, Piloted};
use super::screen::{OnScreen, Whereabouts, WorldSeed, draw_a_new_world, go_to};
use super::ui::*;
use super::{Frame, Screen};
use crate::art::palette::INK;

/// The seed, whether lockstep is on, and what is said of the rules.
type Choices = (String, bool, RulesNotice);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), spawn).add_systems(
        Update,
        (
            go_to(Screen::Burrow).run_if(asked(Action::Confirm)),
            (Ambient::begin, go_to(Screen::Burrow)).run_if(asked(Action::Ambient)),
            go_to(Screen::Sea).run_if(asked(Action::Explore)),
            (Piloted::begin, go_to(Screen::Sea)).run_if(asked(Action::Autopilot)),
            draw_a_new_world.run_if(asked(Action::NewWorld)),
            Lockstep::toggle.run_if(asked(Action::Lockstep)),
            show_the_choices,
        )
            .chain()
            .run_if(in_state(Screen::Title))
            .in_set(Frame::Advance),
    );
}

fn spawn(mut commands: Commands) {
    commands.insert_resource(Whereabouts::default());
    commands.insert_resource(Piloted(false));
    let shade = |alpha: f32, at: f32| ColorStop::percent(colour(INK).with_alpha(alpha), at);
    let node =
        Node { width: px(600), padding: UiRect::left(px(64)), justify_content: JustifyContent::Center, ..column(10.0) };
    commands.spawn((
        OnScreen,
        placed([Some(0.0), Some(0.0), None, Some(0.0)], node),
        BackgroundGradient::from(LinearGradient::to_right(vec![shade(0.985, 0.0), shade(0.96, 62.0), shade(0.0, 100.0)])),
        children![
            (text("Silkmaw", 96.0, BRIGHT), shadow()),
            (row(8.0), children![diamond(GOLD), rule(px(326), GOLD)]),
            (italic("Watch the spiders rise and eat each other.\nThen dive into what swallowed them.", 20.0, PLAIN), shadow()),
            (Showing::<Choices>::default(), Node { width: px(340), margin: UiRect::vertical(px(12)), ..column(7.0) }),
            italic(
                "After Zak Arntson’s Great Spider Civilisation, for Tony\nDowler’s How to Host a Dungeon, and the Whirling\nStraight Leviathan of Melancholies and Mirth.",
                15.0,
                QUIET,
            ),
        ],
    ));
}

fn show_the_choices(
    menu: Single<(Entity, &mut Showing<Choices>)>,
    mut commands: Commands,
    seed: Res<WorldSeed>,
    (lockstep, notice): (Res<Lockstep>, Res<RulesNotice>),
) {
    let (menu, mut showing) = menu.into_inner();
    showing.show(commands.entity(menu), (seed.to_string(), lockstep.0, notice.clone()), |menu, (seed, ..)| {
        menu.spawn(button("Watch the burrow", "Enter", Action::Confirm));
        menu.spawn(button("Explore the Leviathan", "X", Action::Explore));
        menu.spawn(button("Watch world after world", "V", Action::Ambient));
        menu.spawn(button("Watch the autopilot explore", "P", Action::Autopilot));
        menu.spawn(button(&format!("Seed {seed}: draw another"), "N", Action::NewWorld));
        menu.spawn(lockstep.button());
        menu.spawn(button("House rules", "H", Action::HouseRules));
        if !notice.0.is_empty() {
            menu.spawn(text(notice.0.chars().take(200).collect::<String>(), 15.0, if notice.1 { ALARM } else { GOLD }));
        }
    });
}
