//! The header at the top left: the burrow's name, the date, the Queen, house rules and any reweaving.

use bevy::prelude::*;

use super::playhead::ShownHistory;
use super::reweave::ReweaveFork;
use crate::art::icons::Icon;
use crate::art::palette::{EARTH, INK, VOID};
use crate::art::print::printable_seed;
use crate::burrow::lore::reigns;
use crate::burrow::{BurrowState, Era, SpiderId};
use crate::content::LandId;
use crate::game::screen::{LocationLabel, ScreenScoped};
use crate::game::ui::*;
use crate::game::{FrameSet, Screen};
use crate::rules::words::{capitalised, truncate_middle};
use crate::save::WorldRules;

/// The chapter, Queen and age that the header shows. It is rebuilt when any of them changes.
#[derive(PartialEq)]
pub(super) struct BurrowHeader(u32, Option<SpiderId>, Era);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Burrow), spawn_header)
        .add_systems(Update, update_header.run_if(in_state(Screen::Burrow)).in_set(FrameSet::Paint));
}

fn spawn_header(mut commands: Commands) {
    let node = Node { padding: UiRect::new(px(20), px(70), px(6), px(6)), ..column(0.0) };
    commands.spawn((
        ScreenScoped,
        BuiltFrom::<BurrowHeader>::default(),
        absolute([Some(0.0), Some(0.0), None, None], node),
        LabelObstacle,
        Pickable::IGNORE,
    ));
}

/// The dark gradient behind the header. It reaches past the text, so that the last word is still readable.
fn header_backdrop() -> impl Bundle {
    let stop = |alpha: f32, at: f32| ColorStop::percent(colour(INK).with_alpha(alpha), at);
    (
        absolute([0.0, 0.0, -90.0, -40.0].map(Some), default()),
        BackgroundGradient::from(RadialGradient::new(
            UiPosition::TOP_LEFT,
            RadialGradientShape::Ellipse(percent(100), percent(100)),
            vec![stop(0.8, 0.0), stop(0.68, 74.0), stop(0.0, 100.0)],
        )),
        Pickable::IGNORE,
    )
}

/// Rebuilds the header, and updates the window's title, when the chapter or the Queen changes.
pub(super) fn update_header(
    node: Single<(Entity, &mut BuiltFrom<BurrowHeader>)>,
    mut commands: Commands,
    shown: ShownHistory,
    (age, rules): (Res<BurrowState>, Res<WorldRules>),
    fork: Option<Res<ReweaveFork>>,
) {
    let (node, mut showing) = node.into_inner();
    let now = shown.latest();
    showing.rebuild_if_changed(
        commands.entity(node),
        BurrowHeader(now.chapter(), now.census.queen().map(|queen| queen.spider.id), now.era),
        |node, header| {
            node.spawn(header_backdrop());
            let land = capitalised(&LandId::of(&age.seed).def().name);
            node.spawn((
                text(if now.era.is_before_spiders() { &land } else { &age.name }, 34.0, BRIGHT),
                text_shadow(),
            ));
            node.spawn((row(9.0), Pickable::IGNORE)).with_children(|line| {
                line.spawn((text(now.date_label(), 20.0, EARTH[7]), text_shadow()));
                if let Some(reign) = reigns(shown.entries()).last().filter(|_| header.1.is_some()) {
                    line.spawn(small_icon(Icon::Crown));
                    line.spawn((italic(reign.name(), 17.0, BRIGHT), text_shadow()));
                }
            });
            if let Some(file) = &rules.house {
                node.spawn((italic(format!("Under {}", file.label()), 15.0, GOLD), text_shadow()));
            }
            if fork.is_some_and(|fork| (fork.0..fork.0 + 3).contains(&header.0)) {
                let words = format!(
                    "Rewoven. The past stands, and the dice are new from here. This history is seed {}.",
                    truncate_middle(&printable_seed(&age.seed), 30)
                );
                node.spawn((italic(words, 17.0, VOID[4]), BackgroundColor(colour(INK).with_alpha(0.93))));
            }
            node.commands().insert_resource(LocationLabel(now.date_label()));
        },
    );
}
