//! Spawns, animates, paints and labels a [`SpiderActor`] for each spider that is shown.

use bevy::picking::hover::Hovered;
use bevy::prelude::*;

use super::BurrowViewSystems;
use super::camera::BurrowViewport;
use super::ground::BurrowTerrain;
use super::patronage::ShownPatronage;
use super::playhead::{PlayheadJumped, ShownHistory};
use super::rooms::staggered_frame;
use super::selected::BurrowSelection;
use super::spider_actor::{RestingSpot, SpiderActor};
use crate::art::burrow::spider_pose::SpiderPose;
use crate::art::burrow::{ground_y, prey, spider};
use crate::art::palette::{EARTH, VOID};
use crate::burrow::HistoryEvent;
use crate::burrow::map::BurrowMap;
use crate::game::render::{CanvasSprite, StageCamera};
use crate::game::settings::Settings;
use crate::game::ui::{BuiltFrom, PLAIN, PinnedLabel, diamond, label_background, row, text};
use crate::game::{FrameSet, Screen};
use crate::rules::despawn_all;

/// Relates a name tag to the spider or monster that it labels.
#[derive(Component)]
#[relationship(relationship_target = NameTag)]
pub(super) struct NameTagOf(pub Entity);

/// Links a spider or monster to its name tag, which is despawned with it.
#[derive(Component)]
#[relationship_target(relationship = NameTagOf, linked_spawn)]
pub(super) struct NameTag(Entity);

/// The animation frame and the terrain's catch-up count when a spider was last painted, to skip needless repaints.
#[derive(Component)]
struct LastPainted(u32, u32);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<PlayheadJumped>, mut commands: Commands| commands.queue(despawn_all::<SpiderActor>))
        .add_systems(
            Update,
            (sync_spider_actors, animate_spiders, paint_spiders, update_name_tags)
                .chain()
                .in_set(BurrowViewSystems)
                .in_set(FrameSet::Paint),
        );
}

/// Spawns an actor for each spider alive at the playhead, and despawns the others.
fn sync_spider_actors(
    mut commands: Commands,
    puppets: Query<(Entity, &SpiderActor)>,
    shown: ShownHistory,
    page: Res<BurrowMap>,
    ground: Res<BurrowTerrain>,
) {
    let census = shown.census();
    for (entity, _) in puppets.iter().filter(|(_, puppet)| census.spider(puppet.id).is_none()) {
        commands.entity(entity).despawn();
    }
    for state in census.spiders.iter().filter(|state| puppets.iter().all(|(_, puppet)| puppet.id != state.spider.id)) {
        commands.spawn(SpiderActor::at_home(state, &RestingSpot::for_spider(state, census, &page, &ground.hollows)));
    }
}

/// Advances every spider actor's tasks and pose by this frame's playback time.
fn animate_spiders(
    mut puppets: Query<&mut SpiderActor>,
    shown: ShownHistory,
    page: Res<BurrowMap>,
    ground: Res<BurrowTerrain>,
    time: Res<Time>,
) {
    for mut puppet in &mut puppets {
        let Some(state) = shown.census().spider(puppet.id) else { continue };
        let home = RestingSpot::for_spider(state, shown.census(), &page, &ground.hollows);
        // After a cut, her floor may be painted later than she is.
        if shown.playhead.step == 0.0 && puppet.pose.gait.0 == 0.0 {
            puppet.pose.at = home.at;
        }
        puppet.animate(&home, &page, shown.playhead.step, time.delta_secs());
        puppet.pose.is_crowned = state.is_queen;
    }
}

/// Repaints the spiders in view whose picture is out of date, and removes the sprites of those out of view.
fn paint_spiders(
    mut commands: Commands,
    puppets: Query<(Entity, &SpiderActor, Option<&LastPainted>)>,
    (terrain, shown, patron): (Res<BurrowTerrain>, ShownHistory, Res<ShownPatronage>),
    (lens, time, settings): (Res<StageCamera>, Res<Time>, Res<Settings>),
) {
    for (entity, puppet, painted) in &puppets {
        let (pose, beat) = (puppet.pose, staggered_frame(&time, puppet.id.0 as usize));
        // One who only breathes need not be painted every frame.
        let is_due = |painted: &LastPainted| {
            painted.1 != terrain.catchings_up
                || shown.playhead.step > 0.0 && (puppet.is_busy() || pose.gait.1 > 0.11 || painted.0 != beat)
        };
        if !lens.view().inflate(70.0).contains(pose.at) || pose.size < 0.12 {
            commands.entity(entity).remove::<(CanvasSprite, Sprite, LastPainted)>();
        } else if painted.is_none_or(is_due) || settings.is_changed() {
            let lift = if pose.at.y < ground_y(pose.at.x) { Vec2::NEG_Y * 4.0 } else { Vec2::ZERO };
            let reach = |from: Vec2, heading: Vec2, limit: f32| terrain.hollows.raycast(from, heading, limit);
            let mut canvas = spider::paint(
                &puppet.look.with_style(settings.spider_look()),
                &SpiderPose { at: pose.at + lift, is_struck: pose.is_struck && settings.flashes, ..pose },
                &reach,
            );
            if lift != Vec2::ZERO {
                canvas = prey::with_rim_light(&canvas);
            }
            if patron.patronage.hidden.contains(&puppet.id) {
                canvas.recolour_all(|_, colour| colour.lerp(VOID[1], 0.7));
            }
            let depth = puppet.id.0 as f32 * 0.01 + 10.0 * f32::from(puppet.is_busy()) + f32::from(pose.is_crowned);
            commands.entity(entity).insert((CanvasSprite::new(canvas, depth), LastPainted(beat, terrain.catchings_up)));
        }
    }
}

/// Spawns, moves and despawns spiders' name tags. The Queen, the favourite and those in a current event are named unasked.
fn update_name_tags(
    mut commands: Commands,
    puppets: Query<(Entity, &SpiderActor, Option<&NameTag>)>,
    mut tags: Query<(&mut PinnedLabel, &mut BuiltFrom<(bool, bool)>)>,
    (shown, patron): (ShownHistory, Res<ShownPatronage>),
    (screen, lens, selected): (Res<State<Screen>>, Res<StageCamera>, Res<BurrowSelection>),
    viewport: Query<&Hovered, With<BurrowViewport>>,
) {
    let is_asked = selected.0.is_some() || viewport.iter().any(Hovered::get);
    for (entity, puppet, name_tag) in puppets.iter().filter(|_| *screen == Screen::Burrow) {
        let Some(state) = shown.census().spider(puppet.id) else { continue };
        let is_favourite = patron.patronage.favourite() == Some(puppet.id);
        let mut acted = shown.playhead.active_entries().map(|entry| &shown.annals.entries[entry].happening);
        let is_named = lens.view().contains(puppet.pose.at)
            && match acted.find(|happening| happening.involves_spider(puppet.id)) {
                // The dice name her, and a label would cover the blows.
                Some(HistoryEvent::Fought(_)) => false,
                Some(_) => puppet.pose.size > 0.6,
                // A crowd on the move would be all labels.
                None => state.is_queen || is_favourite || is_asked && !puppet.is_busy(),
            };
        let Some((name_tag, (mut pin, mut showing))) =
            name_tag.and_then(|tag| Some((tag.0, tags.get_mut(tag.0).ok()?)))
        else {
            if is_named {
                commands.spawn((
                    label_background(),
                    PinnedLabel { at: puppet.pose.at, rank: Some(0) },
                    BuiltFrom::<(bool, bool)>::default(),
                    NameTagOf(entity),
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
        *pin = PinnedLabel {
            at: puppet.pose.at + Vec2::Y * below,
            rank: Some(if state.is_queen || is_favourite { 4 } else { 1 + u32::from(!puppet.is_busy()) }),
        };
        showing.rebuild_if_changed(commands.entity(name_tag), (state.is_queen, is_favourite), |tag, _| {
            let name = format!("{}{}", if state.is_queen { "Queen " } else { "" }, state.spider.name);
            match (is_favourite, state.is_queen) {
                (true, _) => {
                    tag.spawn((row(5.0), Pickable::IGNORE, children![diamond(VOID[4]), text(name, 15.0, VOID[4])]))
                }
                (_, true) => tag.spawn(text(name, 15.0, EARTH[7])),
                _ => tag.spawn(text(name, 14.0, PLAIN)),
            };
        });
    }
}
