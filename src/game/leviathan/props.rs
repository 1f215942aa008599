//! Paints the stationary things in a site: fixtures, loot, corpses and the gill wall.

use bevy::prelude::*;

use super::InView;
use super::current_site::{Arrived, Here};
use crate::action::ai::creature::Corpse;
use crate::action::ai::crew::Fallen;
use crate::action::components::{Facing, Inside, Position};
use crate::action::items::loot::Loot;
use crate::action::level::{Fixture, Site};
use crate::art::leviathan::{TILE, bestiary, doors, fixtures, hold, loot, sailor};
use crate::content::Rulebook;
use crate::game::Frame;
use crate::game::screen::OnScreen;
use crate::game::stage::{Picture, depth};
use crate::game::ui::Spared;
use crate::leviathan::exploration::Visited;
use crate::leviathan::mimic::Mimicry;
use crate::leviathan::organs::gills::GillWall;

/// How many times a second animated props are repainted.
const FRAME_RATE: f32 = 12.0;

/// The sprite of one fixture in the current site.
#[derive(Component)]
#[require(OnScreen)]
struct Prop(Fixture);

/// Marks an invisible entity that keeps labels off a door. The door itself is painted with the terrain.
#[derive(Component)]
#[require(OnScreen)]
struct Doorway;

/// The black overlay on a wreck's unentered cabins: holds the wreck, and the index of the first cabin covered.
#[derive(Component)]
struct Darkness(Entity, usize);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(set_the_stage).add_systems(Update, (paint, darken).in_set(InView).in_set(Frame::Paint));
}

/// Replaces the fixture sprites and door label blockers with those of the site just entered.
fn set_the_stage(
    _: On<Arrived>,
    mut commands: Commands,
    props: Query<Entity, Or<(With<Prop>, With<Doorway>)>>,
    sites: Query<&Site>,
    here: Res<Here>,
) {
    props.iter().for_each(|prop| commands.entity(prop).despawn());
    let Some(site) = here.0.and_then(|organ| sites.get(organ).ok()) else { return };
    for fixture in &site.fixtures {
        commands.spawn(Prop(*fixture));
    }
    for door in &site.doors {
        commands.spawn((Doorway, Spared(Rect::from_center_size(door.at * TILE, Vec2::splat(3.0 * TILE)))));
    }
}

/// Paints the current site's fixtures, loot, corpses and gill wall, and removes the sprites of those elsewhere.
fn paint(
    mut commands: Commands,
    props: Query<(Entity, &Prop, Has<Picture>)>,
    things: Query<(
        Entity,
        &Position,
        &Inside,
        AnyOf<(&Loot, (&Corpse, &Facing), &Fallen, &GillWall)>,
        Has<Mimicry>,
        Has<Picture>,
    )>,
    sites: Query<&Site>,
    (here, rulebook, time): (Res<Here>, Res<Rulebook>, Res<Time>),
    mut last_frame: Local<u32>,
) {
    let time = time.elapsed_secs_wrapped();
    let frame = (time * FRAME_RATE) as u32;
    let is_due = std::mem::replace(&mut *last_frame, frame) != frame;

    for (entity, Prop(fixture), is_painted) in &props {
        if let Some(site) = here.0.and_then(|organ| sites.get(organ).ok())
            && (!is_painted || is_due && fixtures::is_lively(fixture.kind))
        {
            commands
                .entity(entity)
                .insert(Picture::new(fixtures::paint(fixture, site, time), depth::standing_at(fixture.at.y * TILE)));
        }
    }
    for (entity, position, inside, thing, is_a_mimic, is_painted) in &things {
        let at = position.0 * TILE;
        let picture = match thing {
            _ if here.0 != Some(inside.0) => {
                if is_painted {
                    commands.entity(entity).remove::<(Picture, Sprite)>();
                }
                continue;
            }
            (Some(loot), ..) if is_due || !is_painted => Picture::new(
                loot::paint(loot, loot.body(&rulebook), is_a_mimic, at, time),
                depth::standing_at(at.y - 6.0),
            ),
            (_, Some((corpse, facing)), ..) if !is_painted => Picture::new(
                bestiary::corpse(bestiary::body(rulebook.bestiary[&corpse.0].body), at, facing.0, corpse.1),
                depth::FLOOR + at.y / 100.0,
            ),
            (_, _, Some(Fallen), _) if !is_painted => {
                let pose = sailor::Pose {
                    feet: at + Vec2::Y * 8.0,
                    aim: Vec2::X,
                    gait: (0.0, 0.0),
                    thrust: None,
                    upright: Vec2::NEG_X,
                    time,
                };
                Picture { canvas: sailor::sane(&pose, default()), depth: depth::FLOOR + 5.0, light: 0.6 }
            }
            (.., Some(wall)) if is_due || !is_painted => {
                let cut = wall.wound as f32 / (rulebook.play.way_out.wound + 1) as f32;
                Picture::new(doors::gill_wall(position.0, wall.inward, cut.min(1.0), time), depth::FLOOR)
            }
            _ => continue,
        };
        commands.entity(entity).insert(picture);
    }
}

/// Keeps the dark overlay on the cabins of the current wreck that have not been entered.
fn darken(
    mut commands: Commands,
    shown: Option<Single<(Entity, &Darkness)>>,
    sites: Query<(&Site, &Visited)>,
    here: Res<Here>,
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
            Darkness(wreck, cabins),
            Picture::new(hold::darkness((next.min.x - 2.0) * TILE, site), depth::AIR + 1.0),
        ));
    }
}
