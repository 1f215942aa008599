//! The card of the spider under the pointer.

use bevy::picking::hover::Hovered;
use bevy::prelude::*;

use super::camera::Viewport;
use super::playhead::Shown;
use super::spiders::Puppet;
use crate::art::icons::Icon;
use crate::art::palette::DUSK;
use crate::burrow::SpiderId;
use crate::burrow::chronicle::count;
use crate::game::stage::Lens;
use crate::game::ui::*;
use crate::game::{Frame, Screen};

/// Whose it is, and how many entries had landed.
#[derive(PartialEq)]
struct Card(SpiderId, usize);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show.run_if(in_state(Screen::Burrow)).in_set(Frame::Paint));
}

fn show(
    mut commands: Commands,
    card: Option<Single<(Entity, &mut Pin, &mut Showing<Card>)>>,
    (viewport, window): (Single<&Hovered, With<Viewport>>, Single<&Window>),
    puppets: Query<&Puppet>,
    lens: Res<Lens>,
    shown: Shown,
) {
    let cursor = lens.under_cursor(&window).filter(|_| viewport.0);
    let pointed = cursor.and_then(|cursor| {
        let distance = |puppet: &&Puppet| puppet.pose.at.distance(cursor) / puppet.pose.size;
        let puppet = puppets
            .iter()
            .filter(|puppet| distance(puppet) < 22.0)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        Some((puppet.pose, shown.census().spider(puppet.id)?))
    });
    let Some((pose, state)) = pointed else {
        return card.into_iter().for_each(|card| commands.entity(card.0).despawn());
    };
    let side = if lens.to_interface(pose.at).x > 420.0 { -1.0 } else { 1.0 };
    let wanted =
        Pin { at: pose.at + Vec2::X * side * (24.0 * pose.size + 125.0 * lens.art_per_unit()), rank: Some(10) };
    let Some((card, mut pin, mut showing)) = card.map(Single::into_inner) else {
        commands.spawn((
            plate(placed([None; 4], Node { width: px(250), ..column(3.0) })),
            wanted,
            Showing::<Card>::default(),
        ));
        return;
    };
    *pin = wanted;
    let spider = &state.spider;
    showing.show(commands.entity(card), Card(spider.id, shown.entries().len()), |card, _| {
        let title = shown.annals.queens().find(|(queen, ..)| state.is_queen && queen.id == spider.id);
        let name = title.map_or(spider.name.clone(), |(queen, title, _)| format!("{} {title}", queen.styled()));
        let plural = |number: u32, noun: &str| {
            format!("{} {noun}{}", count(number as usize), if number == 1 { "" } else { "s" })
        };
        let winters = shown.latest().date.year() - spider.born.year();
        let mother =
            spider.mother.and_then(|mother| shown.entries().iter().find_map(|entry| entry.census.spider(mother)));
        let is_founder = shown.entries()[0].census.spider(spider.id).is_some();
        let origin = mother.map_or(if is_founder { "A founder" } else { "A pilgrim" }.into(), |mother| {
            format!("Daughter of {}", mother.spider.name)
        });
        card.spawn(text(name, 21.0, BRIGHT));
        card.spawn(italic(
            format!(
                "{origin}\nHas seen {}, and eaten {}",
                plural(winters, "winter"),
                plural(spider.sisters_eaten, "sister")
            ),
            15.0,
            QUIET,
        ));
        card.spawn(rule(percent(100), DUSK[4]));
        let larder = shown.census().larder_of(state);
        card.spawn((Node { height: px(26), ..row(0.0) }, Pickable::IGNORE)).with_children(|row| {
            row.spawn((
                text(format!("Larder {}/{}", larder.size(), larder.cap), 15.0, GOLD),
                Node { width: px(76), ..default() },
            ));
            let things = larder.treasures.iter().map(|_| Icon::Treasure).chain((0..larder.prey).map(|_| Icon::Cocoon));
            for thing in things {
                row.spawn((icon(thing), Node { margin: UiRect::right(px(-1)), ..default() }));
            }
        });
    });
}
