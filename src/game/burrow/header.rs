//! The header at the top left: the burrow's name, the date, the Queen, house rules and any reweaving.

use bevy::prelude::*;

use super::playhead::Shown;
use super::reweave::Fork;
use crate::art::icons::Icon;
use crate::art::palette::{EARTH, INK, VOID};
use crate::art::print::printable;
use crate::burrow::lore::reigns;
use crate::burrow::{Age, Era, SpiderId};
use crate::game::screen::{OnScreen, Whereabouts};
use crate::game::ui::*;
use crate::game::{Frame, Screen};
use crate::rules::words::shortened;
use crate::save::WorldRules;

/// The chapter and Queen that the header shows. It is rebuilt when either changes.
#[derive(PartialEq)]
pub(super) struct Header(u32, Option<SpiderId>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Burrow), spawn)
        .add_systems(Update, show.run_if(in_state(Screen::Burrow)).in_set(Frame::Paint));
}

fn spawn(mut commands: Commands) {
    let node = Node { padding: UiRect::new(px(20), px(70), px(6), px(6)), ..column(0.0) };
    commands.spawn((
        OnScreen,
        Showing::<Header>::default(),
        placed([Some(0.0), Some(0.0), None, None], node),
        Obstacle,
        Pickable::IGNORE,
    ));
}

/// The dark gradient behind the header. It reaches past the text, so that the last word is still readable.
fn shade() -> impl Bundle {
    let stop = |alpha: f32, at: f32| ColorStop::percent(colour(INK).with_alpha(alpha), at);
    (
        placed([0.0, 0.0, -90.0, -40.0].map(Some), default()),
        BackgroundGradient::from(RadialGradient::new(
            UiPosition::TOP_LEFT,
            RadialGradientShape::Ellipse(percent(100), percent(100)),
            vec![stop(0.8, 0.0), stop(0.68, 74.0), stop(0.0, 100.0)],
        )),
        Pickable::IGNORE,
    )
}

/// Rebuilds the header, and updates the window's title, when the chapter or the Queen changes.
pub(super) fn show(
    node: Single<(Entity, &mut Showing<Header>)>,
    mut commands: Commands,
    shown: Shown,
    (age, rules): (Res<Age>, Res<WorldRules>),
    fork: Option<Res<Fork>>,
) {
    let (node, mut showing) = node.into_inner();
    let now = shown.latest();
    showing.show(
        commands.entity(node),
        Header(now.chapter(), now.census.queen().map(|queen| queen.spider.id)),
        |node, header| {
            node.spawn(shade());
            node.spawn((
                text(if now.era == Era::Primordial { "Before the spiders" } else { &age.name }, 34.0, BRIGHT),
                shadow(),
            ));
            node.spawn((row(9.0), Pickable::IGNORE)).with_children(|line| {
                line.spawn((text(now.when(), 20.0, EARTH[7]), shadow()));
                if let Some(reign) = reigns(shown.entries()).last().filter(|_| header.1.is_some()) {
                    line.spawn(small_icon(Icon::Crown));
                    line.spawn((italic(reign.name(), 17.0, BRIGHT), shadow()));
                }
            });
            if let Some(file) = &rules.house {
                node.spawn((italic(format!("Under {}", file.label()), 15.0, GOLD), shadow()));
            }
            if fork.is_some_and(|fork| (fork.0..fork.0 + 3).contains(&header.0)) {
                let words = format!(
                    "Rewoven. The past stands, and the dice are new from here. This history is seed {}.",
                    shortened(&printable(&age.seed), 30)
                );
                node.spawn((italic(words, 17.0, VOID[4]), BackgroundColor(colour(INK).with_alpha(0.93))));
            }
            node.commands().insert_resource(Whereabouts(now.when()));
        },
    );
}
