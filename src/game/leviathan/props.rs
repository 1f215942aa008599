//! Paints the stationary things in a site: fixtures, loot, corpses and the gill wall.

use bevy::prelude::*;

use super::DiveViewSystems;
use super::current_site::{CurrentSite, SiteChanged};
use crate::action::ai::creature::Corpse;
use crate::action::ai::crew::SailorCorpse;
use crate::action::components::{Facing, InSite, Position};
use crate::action::items::loot::Loot;
use crate::action::site::{Fixture, Site};
use crate::art::leviathan::{TILE, bestiary, doors, fixtures, loot, sailor, wreck_interior};
use crate::content::Rulebook;
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, depth};
use crate::game::screen::ScreenScoped;
use crate::leviathan::exploration::Visited;
use crate::leviathan::mimic::MimicChest;
use crate::leviathan::organs::gills::GillWall;

/// How many times a second animated props are repainted.
const FRAME_RATE: f32 = 12.0;

/// The sprite of one fixture in the current site.
#[derive(Component)]
#[require(ScreenScoped)]
pub(super) struct FixtureSprite(pub Fixture);

/// The black overlay on a wreck's unentered cabins: holds the wreck, and the index of the first cabin covered.
#[derive(Component)]
struct WreckDarkness(Entity, usize);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(respawn_props)
        .add_systems(Update, (paint_props, update_wreck_darkness).in_set(DiveViewSystems).in_set(FrameSet::Paint));
}

/// Replaces the fixture sprites  with those of the site just entered.
fn respawn_props(
    _: On<SiteChanged>,
    mut commands: Commands,
    props: Query<Entity, With<FixtureSprite>>,
    sites: Query<&Site>,
    here: Res<CurrentSite>,
) {
    props.iter().for_each(|prop| commands.entity(prop).despawn());
    let Some(site) = here.0.and_then(|organ| sites.get(organ).ok()) else { return };
    for fixture in &site.fixtures {
        commands.spawn(FixtureSprite(*fixture));
    }
}

/// Paints the current site's fixtures, loot, corpses and gill wall, and removes the sprites of those elsewhere.
fn paint_props(
    mut commands: Commands,
    props: Query<(Entity, &FixtureSprite, Has<CanvasSprite>)>,
    things: Query<(
        Entity,
        &Position,
        &InSite,
        AnyOf<(&Loot, (&Corpse, &Facing), &SailorCorpse, &GillWall)>,
        Has<MimicChest>,
        Has<CanvasSprite>,
    )>,
    sites: Query<&Site>,
    (here, rulebook, time): (Res<CurrentSite>, Res<Rulebook>, Res<Time>),
    mut last_frame: Local<u32>,
) {
    let time = time.elapsed_secs_wrapped();
    let frame = (time * FRAME_RATE) as u32;
    let is_due = std::mem::replace(&mut *last_frame, frame) != frame;

    for (entity, FixtureSprite(fixture), is_painted) in &props {
        if let Some(site) = here.0.and_then(|organ| sites.get(organ).ok())
            && (!is_painted || is_due && fixtures::is_animated(fixture.kind))
        {
            commands.entity(entity).insert(CanvasSprite::new(
                fixtures::paint(fixture, site, time),
                depth::standing_at(fixture.at.y * TILE),
            ));
        }
    }
    for (entity, position, inside, thing, is_a_mimic, is_painted) in &things {
        let at = position.0 * TILE;
        let picture = match thing {
            _ if here.0 != Some(inside.0) => {
                if is_painted {
                    commands.entity(entity).remove::<(CanvasSprite, Sprite)>();
                }
                continue;
            }
            (Some(loot), ..) if is_due || !is_painted => {
                CanvasSprite::new(loot::paint(loot, is_a_mimic, at, time), depth::standing_at(at.y - 6.0))
            }
            (_, Some((corpse, facing)), ..) if !is_painted => CanvasSprite::new(
                bestiary::paint_corpse(bestiary::body_art(rulebook.bestiary[&corpse.0].body), at, facing.0, corpse.1),
                depth::FLOOR + at.y / 100.0,
            ),
            (_, _, Some(SailorCorpse), _) if !is_painted => {
                let pose = sailor::SailorPose {
                    thrust: None,
                    upright: Vec2::NEG_X,
                    ..sailor::SailorPose::standing(at + Vec2::Y * 8.0, Vec2::X)
                };
                CanvasSprite { canvas: sailor::paint_sailor(&pose, default()), depth: depth::FLOOR + 5.0, light: 0.6 }
            }
            (.., Some(wall)) if is_due || !is_painted => {
                let cut = wall.wound as f32 / (rulebook.play.way_out.wound + 1) as f32;
                CanvasSprite::new(doors::paint_gill_wall(position.0, wall.inward, cut.min(1.0), time), depth::FLOOR)
            }
            _ => continue,
        };
        commands.entity(entity).insert(picture);
    }
}

/// Keeps the dark overlay on the cabins of the current wreck that have not been entered.
fn update_wreck_darkness(
    mut commands: Commands,
    shown: Option<Single<(Entity, &WreckDarkness)>>,
    sites: Query<(&Site, &Visited)>,
    here: Res<CurrentSite>,
) {
    let wanted = here.0.and_then(|wreck| {
        let (site, visited) = sites.get(wreck).ok()?;
        Some((wreck, site, visited.cabins, site.cabins.get(visited.cabins)?))
    });
    if shown.as_ref().map(|shown| (shown.1.0, shown.1.1)) == wanted.map(|(wreck, _, cabins, _)| (wreck, cabins)) {
        return;
    }
    if let Some(shown) = shown {
        commands.entity(shown.0).despawn();
    }
    if let Some((wreck, site, cabins, next)) = wanted {
        commands.spawn((
            WreckDarkness(wreck, cabins),
            CanvasSprite::new(
                wreck_interior::paint_unexplored_darkness((next.min.x - 2.0) * TILE, site),
                depth::AIR + 1.0,
            ),
        ));
    }
}
