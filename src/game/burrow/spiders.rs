//! Spawns, animates, paints and labels a [`SpiderActor`] for each spider that is shown.

use bevy::picking::hover::Hovered;
use bevy::prelude::*;

use super::InView;
use super::camera::Viewport;
use super::ground::Ground;
use super::playhead::{Cut, Shown};
use super::puppet::{Home, Puppet};
use super::rooms::beat;
use super::selected::Selected;
use crate::art::burrow::spider_pose::Pose;
use crate::art::burrow::{ground, quarry, spider};
use crate::art::palette::EARTH;
use crate::burrow::Happening;
use crate::burrow::map::Page;
use crate::game::settings::Settings;
use crate::game::stage::{Lens, Picture};
use crate::game::ui::{PLAIN, Pin, Showing, tag, text};
use crate::game::{Frame, Screen};
use crate::rules::despawn_all;

/// Relates a name tag to the spider or monster that it labels.
#[derive(Component)]
#[relationship(relationship_target = NameTag)]
pub(super) struct Names(pub Entity);

/// Links a spider or monster to its name tag, which is despawned with it.
#[derive(Component)]
#[relationship_target(relationship = Names, linked_spawn)]
pub(super) struct NameTag(Entity);

/// The animation frame and the terrain's catch-up count when a spider was last painted, to skip needless repaints.
#[derive(Component)]
struct Painted(u32, u32);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Cut>, mut commands: Commands| commands.queue(despawn_all::<Puppet>))
        .add_systems(Update, (keep_to_the_census, act, paint, name).chain().in_set(InView).in_set(Frame::Paint));
}

/// Spawns an actor for each spider alive at the playhead, and despawns the others.
fn keep_to_the_census(
    mut commands: Commands,
    puppets: Query<(Entity, &Puppet)>,
    shown: Shown,
    page: Res<Page>,
    ground: Res<Ground>,
) {
    let census = shown.census();
    for (entity, _) in puppets.iter().filter(|(_, puppet)| census.spider(puppet.id).is_none()) {
        commands.entity(entity).despawn();
    }
    for state in census.spiders.iter().filter(|state| puppets.iter().all(|(_, puppet)| puppet.id != state.spider.id)) {
        commands.spawn(Puppet::at_home(state, &Home::of(state, census, &page, &ground.hollows)));
    }
}

/// Advances every spider actor's tasks and pose by this frame's playback time.
fn act(mut puppets: Query<&mut Puppet>, shown: Shown, page: Res<Page>, ground: Res<Ground>, time: Res<Time>) {
    for mut puppet in &mut puppets {
        let Some(state) = shown.census().spider(puppet.id) else { continue };
        let home = Home::of(state, shown.census(), &page, &ground.hollows);
        // After a cut, her floor may be painted later than she is.
        if shown.playhead.step == 0.0 && puppet.pose.gait.0 == 0.0 {
            puppet.pose.at = home.at;
        }
        puppet.act(&home, &page, shown.playhead.step, time.delta_secs());
        puppet.pose.is_crowned = state.is_queen;
    }
}

/// Repaints the spiders in view whose picture is out of date, and removes the sprites of those out of view.
fn paint(
    mut commands: Commands,
    puppets: Query<(Entity, &Puppet, Option<&Painted>)>,
    (terrain, shown): (Res<Ground>, Shown),
    (lens, time, settings): (Res<Lens>, Res<Time>, Res<Settings>),
) {
    for (entity, puppet, painted) in &puppets {
        let (pose, beat) = (puppet.pose, beat(&time, puppet.id.0 as usize));
        // One who only breathes need not be painted every frame.
        let is_due = |painted: &Painted| {
            painted.1 != terrain.catchings_up
                || shown.playhead.step > 0.0 && (puppet.is_busy() || pose.gait.1 > 0.11 || painted.0 != beat)
        };
        if !lens.view().inflate(70.0).contains(pose.at) || pose.size < 0.12 {
            commands.entity(entity).remove::<(Picture, Sprite, Painted)>();
        } else if painted.is_none_or(is_due) || settings.is_changed() {
            let lift = if pose.at.y < ground(pose.at.x) { Vec2::NEG_Y * 4.0 } else { Vec2::ZERO };
            let reach = |from: Vec2, heading: Vec2, limit: f32| terrain.hollows.reach(from, heading, limit);
            let mut canvas = spider::paint(
                &puppet.look.in_the(settings.guise()),
                &Pose { at: pose.at + lift, is_struck: pose.is_struck && settings.flashes, ..pose },
                &reach,
            );
            if lift != Vec2::ZERO {
                canvas = quarry::sunlit(&canvas);
            }
            let depth = puppet.id.0 as f32 * 0.01 + 10.0 * f32::from(puppet.is_busy()) + f32::from(pose.is_crowned);
            commands.entity(entity).insert((Picture::new(canvas, depth), Painted(beat, terrain.catchings_up)));
        }
    }
}

/// Spawns, moves and despawns spiders' name tags. The Queen and those in a current event are named unasked.
fn name(
    mut commands: Commands,
    puppets: Query<(Entity, &Puppet, Option<&NameTag>)>,
    mut tags: Query<(&mut Pin, &mut Showing<bool>)>,
    shown: Shown,
    (screen, lens, selected): (Res<State<Screen>>, Res<Lens>, Res<Selected>),
    viewport: Query<&Hovered, With<Viewport>>,
) {
    let is_asked = selected.0.is_some() || viewport.iter().any(Hovered::get);
    for (entity, puppet, name_tag) in puppets.iter().filter(|_| *screen == Screen::Burrow) {
        let Some(state) = shown.census().spider(puppet.id) else { continue };
        let mut acted = shown.playhead.current().map(|entry| &shown.annals.entries[entry].happening);
        let is_named = lens.view().contains(puppet.pose.at)
            && match acted.find(|happening| happening.concerns(puppet.id)) {
                // The dice name her, and a label would cover the blows.
                Some(Happening::Fought(_)) => false,
                Some(_) => puppet.pose.size > 0.6,
                // A crowd on the move would be all labels.
                None => state.is_queen || is_asked && !puppet.is_busy(),
            };
        let Some((name_tag, (mut pin, mut showing))) =
            name_tag.and_then(|tag| Some((tag.0, tags.get_mut(tag.0).ok()?)))
        else {
            if is_named {
                commands.spawn((
                    tag(),
                    Pin { at: puppet.pose.at, rank: Some(0) },
                    Showing::<bool>::default(),
                    Names(entity),
                ));
            }
            continue;
        };
        if !is_named {
            commands.entity(name_tag).despawn();
            continue;
        }
        let below = match puppet.is_busy() || puppet.pose.is_standing {
            _ if state.is_queen => 22.0 * puppet.pose.size,
            true => 19.0,
            false => 25.0,
        };
        *pin = Pin {
            at: puppet.pose.at + Vec2::Y * below,
            rank: Some(if state.is_queen { 4 } else { 1 + u32::from(!puppet.is_busy()) }),
        };
        showing.show(commands.entity(name_tag), state.is_queen, |tag, &is_queen| {
            let name = &state.spider.name;
            tag.spawn(if is_queen {
                text(format!("Queen {name}"), 15.0, EARTH[7])
            } else {
                text(name.clone(), 14.0, PLAIN)
            });
        });
    }
}
