//! The timeline: the population so far, each crowning, and a playhead that can be dragged.

use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;

use super::playhead::{Shown, cut_to_end_of};
use crate::art::burrow::graph;
use crate::art::icons::Icon;
use crate::burrow::Date;
use crate::game::stage::interface_image;
use crate::game::ui::*;
use crate::game::{Frame, Screen};

/// The date shown, and the latest that the spectator has reached.
#[derive(PartialEq)]
struct Dates(Date, Date);

#[derive(Component, Default)]
#[require(RelativeCursorPosition, Interaction, ImageNode)]
struct Timeline {
    reached: Date,
}

impl Timeline {
    /// How many seasons it spans. It keeps some in hand, so as not to tell when the age will end.
    fn span(&self) -> u32 {
        ((self.reached.0 + 4) / 16 + 1).max(4) * 16
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (scrub.in_set(Frame::Advance), show.in_set(Frame::Paint)).run_if(in_state(Screen::Burrow)));
}

pub fn timeline() -> impl Bundle {
    (
        Timeline::default(),
        Showing::<Dates>::default(),
        Node {
            flex_grow: 1.0,
            flex_basis: px(0),
            min_width: px(0),
            height: px(44),
            margin: UiRect::bottom(px(12)),
            ..default()
        },
    )
}

fn scrub(timeline: Single<(&Timeline, &Interaction, &RelativeCursorPosition)>, mut commands: Commands, shown: Shown) {
    let (timeline, interaction, cursor) = *timeline;
    let Some(place) = cursor.normalized.filter(|_| *interaction == Interaction::Pressed) else { return };
    let date = Date((((place.x + 0.5) * timeline.span() as f32) as u32).min(timeline.span() - 1));
    if date != shown.latest().date && !(shown.playhead.is_finished && date > shown.latest().date) {
        commands.queue(move |world: &mut World| cut_to_end_of(world, date));
    }
}

fn show(
    node: Single<(Entity, &mut Timeline, &mut Showing<Dates>, &mut ImageNode, &Interaction)>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    shown: Shown,
) {
    let (node, mut timeline, mut showing, mut image, interaction) = node.into_inner();
    let now = shown.latest().date;
    // The scale holds still under a dragging hand.
    if *interaction != Interaction::Pressed {
        timeline.reached = timeline.reached.max(now);
    }
    let span = timeline.span();
    showing.show(commands.entity(node), Dates(now, timeline.reached), |node, &Dates(now, reached)| {
        let reached = reached.max(now);
        let populations: Vec<usize> =
            shown.annals.seasons.iter().take(reached.0 as usize + 1).map(|census| census.spiders.len()).collect();
        let canvas = graph::population(&populations, span, &crate::burrow::Season::ALL.map(season_colour));
        *image = ImageNode::new(images.add(interface_image(&canvas))).with_mode(NodeImageMode::Stretch);

        let at = |season: f32, top: f32, width: f32| Node {
            left: percent(100.0 * season / span as f32),
            margin: UiRect::left(px(-width / 2.0)),
            width: px(width),
            ..placed([None, Some(top), None, None], default())
        };
        for year in (0..span / 4).step_by(span as usize / 80 + 1) {
            node.spawn((text((year + 1).to_string(), 11.0, QUIET), centred(), at(year as f32 * 4.0 + 2.0, 43.0, 20.0)));
        }
        for (.., date) in shown
            .annals
            .queens()
            .filter(|(.., date)| *date < reached || *date == now && shown.census().queen().is_some())
        {
            node.spawn((icon(Icon::Crown), at(date.0 as f32 + 0.5, -5.0, 24.0)));
        }
        node.spawn((Node { height: px(46), ..at(now.0 as f32 + 0.5, -1.0, 2.0) }, BackgroundColor(colour(BRIGHT))));
    });
}
