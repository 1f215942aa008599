//! The furnishings and the name of each natural feature, and the motes of its water and fire.

use bevy::prelude::*;

use super::InView;
use super::ground::{Ground, done};
use super::playhead::Shown;
use super::rooms::beat;
use crate::art::burrow::{TILE, caves};
use crate::art::palette::{EARTH, WATER};
use crate::burrow::page::{Feature, FeatureKind, Page};
use crate::game::screen::OnScreen;
use crate::game::stage::{Lens, Picture, Spray, depth};
use crate::game::ui::{Pin, QUIET, italic, tag};
use crate::game::{Frame, Screen};
use crate::rules::Dice;

#[derive(Component)]
#[require(OnScreen)]
struct Wonder {
    feature: usize,
    frame: u32,
}

/// The name of that feature.
#[derive(Component)]
struct Label(usize);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (furnish, flow, label.run_if(in_state(Screen::Burrow))).in_set(InView).in_set(Frame::Paint),
    );
}

/// How much of a feature is there to be seen.
fn showing(page: &Page, shown: &Shown, index: usize) -> f32 {
    let feature = &page.features[index];
    if feature.taken.is_some_and(|entry| done(shown, entry) > 0.8) { 0.0 } else { done(shown, feature.entry) }
}

fn furnish(
    mut commands: Commands,
    mut wonders: Query<(Entity, &mut Wonder)>,
    (page, ground, shown): (Res<Page>, Res<Ground>, Shown),
    (lens, time): (Res<Lens>, Res<Time>),
) {
    for (index, feature) in page.features.iter().enumerate() {
        let done = showing(&page, &shown, index);
        let site = caves::site(feature).filter(|&site| done > 0.0 && lens.view().inflate(110.0).contains(site));
        let frame = beat(&time, index) + 1;
        match (site, wonders.iter_mut().find(|(_, wonder)| wonder.feature == index)) {
            (Some(_), None) => {
                commands.spawn(Wonder { feature: index, frame: 0 });
            }
            (Some(site), Some((entity, mut wonder))) if wonder.frame != frame => {
                wonder.frame = frame;
                let canvas = caves::paint(feature.kind, site, &ground.hollows, done, time.elapsed_secs());
                commands.entity(entity).insert(Picture::new(canvas, depth::FLOOR + 10.0 + index as f32 * 0.01));
            }
            (None, Some((entity, _))) => commands.entity(entity).despawn(),
            _ => {}
        }
    }
}

fn label(mut commands: Commands, labels: Query<(Entity, &Label)>, page: Res<Page>, shown: Shown) {
    for (index, feature) in page.features.iter().enumerate() {
        let along =
            feature.tunnel.as_ref().map_or(Vec2::ZERO, |tunnel| tunnel.path[tunnel.path.len() / 5] + Vec2::Y * 2.5);
        let at = feature.area.map_or(along, |area| area.center().with_y(area.max.y)) + Vec2::Y * 2.5;
        let is_built_over =
            shown.census().rooms.iter().any(|state| page.area_of(state.room.id).inflate(3.0).contains(at));
        // Of several alike that lie together, one is named.
        let is_echo = |other: &Feature| {
            other.kind.name() == feature.kind.name()
                && other.entry == feature.entry
                && other.bounds().center().distance(feature.bounds().center()) < 30.0
        };
        let name = feature.kind.name().filter(|_| {
            showing(&page, &shown, index) > 0.9 && !page.features[..index].iter().any(is_echo) && !is_built_over
        });
        match (name, labels.iter().find(|(_, label)| label.0 == index)) {
            (Some(name), None) => {
                commands.spawn((
                    Label(index),
                    tag(),
                    Pin { at: at * TILE, rank: Some(0) },
                    children![italic(name, 14.0, QUIET)],
                ));
            }
            (None, Some((entity, _))) => commands.entity(entity).despawn(),
            _ => {}
        }
    }
}

fn flow(
    mut commands: Commands,
    page: Res<Page>,
    shown: Shown,
    lens: Res<Lens>,
    time: Res<Time>,
    mut dice: Local<Option<Dice>>,
) {
    let dice = dice.get_or_insert_with(|| Dice::new(0));
    for (index, feature) in page.features.iter().enumerate() {
        let colours = match feature.kind {
            FeatureKind::River => [WATER[5], WATER[6], WATER[6]],
            FeatureKind::Lava => [EARTH[6], EARTH[7], EARTH[8]],
            _ => continue,
        };
        let Some(tunnel) = feature.tunnel.as_ref().filter(|_| showing(&page, &shown, index) >= 1.0) else { continue };
        let leg = &tunnel.path[dice.index(tunnel.path.len() - 1)..];
        let from = Rect::from_center_size(leg[0] * TILE + Vec2::Y * 2.0, Vec2::splat(7.0));
        if lens.view().contains(from.center()) {
            let drift = (leg[1] - leg[0]).normalize_or_zero() * 30.0;
            commands.trigger(Spray { seconds: 0.6, ..Spray::floating(from, colours, 90.0 * time.delta_secs(), drift) });
        }
    }
}
