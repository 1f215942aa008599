//! The status list under the minimap: level, equipment, curses, followers, the alarm, sinking and relics.

use bevy::prelude::*;

use super::DiveViewSystems;
use super::body_visual::BodyVisual;
use crate::action::ai::creature::Creature;
use crate::action::ai::crew::Follower;
use crate::action::clock::Clock;
use crate::action::combat::conditions::Poisoned;
use crate::action::combat::experience::Experience;
use crate::action::components::{Body, InSite, Player};
use crate::action::health::Health;
use crate::action::items::inventory::PlayerItems;
use crate::action::sailor::Sailor;
use crate::action::site::Site;
use crate::art::icons::Icon;
use crate::art::palette::{ACID, Rgb, VOID, WATER};
use crate::content::{AirQuality, CreatureId, RelicKind, Rulebook};
use crate::game::modes::Pilot;
use crate::game::render::{CanvasSprite, StageCamera};
use crate::game::screen::ScreenScoped;
use crate::game::ui::*;
use crate::game::{FrameSet, Screen};
use crate::leviathan::Anatomy;
use crate::leviathan::alarm::flood::Flood;
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::organs::heart::Sinking;
use crate::leviathan::placed_bequest::PlacedBequest;
use crate::save::WorldRules;

/// One line of the status list: a name, its detail, and the name's colour.
type StatusLine = (String, String, Rgb);

/// What the status list shows: the player's lines, and one for each relic.
#[derive(PartialEq)]
struct StatusList(Vec<StatusLine>, Vec<(RelicKind, StatusLine)>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Leviathan), spawn_status_list).add_systems(
        Update,
        (update_status_list, hide_status_list_over_figures).in_set(DiveViewSystems).in_set(FrameSet::Paint),
    );
}

fn spawn_status_list(mut commands: Commands) {
    let node = Node { align_items: AlignItems::End, ..column(2.0) };
    commands.spawn((
        ScreenScoped,
        BuiltFrom::<StatusList>::default(),
        absolute([None, Some(144.0), Some(14.0), None], node),
        LabelObstacle,
        Pickable::IGNORE,
    ));
}

/// Hides the status list while the player or a creature is under it, and for a moment after.
fn hide_status_list_over_figures(
    list: Single<(&ComputedNode, &UiGlobalTransform, &mut Visibility), With<BuiltFrom<StatusList>>>,
    figures: Query<&BodyVisual, (With<CanvasSprite>, Or<(With<Player>, With<Creature>)>)>,
    (lens, time): (Res<StageCamera>, Res<Time<Real>>),
    mut hidden_until: Local<f32>,
) {
    let (node, place, mut visibility) = list.into_inner();
    if figures.iter().any(|drawn| ui_rect_of((node, place)).contains(lens.world_to_ui(drawn.at))) {
        *hidden_until = time.elapsed_secs() + 0.8;
    }
    visibility.set_if_neq(if time.elapsed_secs() < *hidden_until { Visibility::Hidden } else { Visibility::Inherited });
}

/// Gathers the status lines, and rebuilds the list when they change.
fn update_status_list(
    node: Single<(Entity, &mut BuiltFrom<StatusList>)>,
    (explorer, haul): (Single<(&Sailor, Option<&InSite>, Has<Poisoned>), With<Player>>, PlayerItems),
    mut commands: Commands,
    followers: Query<(Option<&Sailor>, &Health, &Body, Option<&InSite>), With<Follower>>,
    (experience, sinking, pilot_mode): (Res<Experience>, Option<Res<Sinking>>, Res<State<Pilot>>),
    (alarm, floods): (Option<Res<Alarm>>, Query<(&Site, &Flood)>),
    rules: Res<WorldRules>,
    (clock, rulebook, thread, anatomy): (Res<Clock>, Res<Rulebook>, Res<PlacedBequest>, Res<Anatomy>),
) {
    let ((node, mut showing), (sailor, inside, is_poisoned)) = (node.into_inner(), *explorer);
    let next = rulebook
        .play
        .experience
        .levels
        .get(experience.level as usize)
        .map_or(String::new(), |next| format!(" of {next}"));
    let mut lines =
        vec![(sailor.name.clone(), format!("level {}, {}{next} xp", experience.level + 1, experience.xp), PLAIN)];
    let in_use = [haul.stats().weapon, haul.stats().armour].map(|id| id.map(|id| rulebook.arm(id)));
    lines.extend(in_use.into_iter().flatten().map(|arm| (arm.name.clone(), arm.means.clone(), GOLD)));
    for curse in haul.curses().map(|curse| &rulebook.spoils.curses[&curse]) {
        lines.push((format!("Cursed: {}", curse.name), format!("{}. Drop it to be free", curse.means), VOID[4]));
    }
    lines.extend(is_poisoned.then(|| ("Poisoned".into(), "a bandage cures it".into(), ACID[5])));
    for (sailor, health, _, place) in followers.iter().sort_by_key::<&Body, _>(|body| body.number) {
        let state = format!("{} health{}", health.now, if place == inside { "" } else { ", behind you" });
        lines.push((
            sailor.map_or(format!("The {}", rulebook.bestiary[&CreatureId::NINGEN].name), |sailor| sailor.name.clone()),
            state,
            WATER[6],
        ));
    }
    if let Some(alarm) = alarm.filter(|alarm| alarm.level > 0 && sinking.is_none() && inside.is_some()) {
        let doing = ["its defences hunt you", "it is gulping the sea", "run for the Gills"][alarm.level as usize - 1];
        lines.push((format!("Roused {} of 3", alarm.level), doing.into(), ALARM));
    }
    if let Some((site, flood)) = inside.and_then(|inside| floods.get(inside.0).ok())
        && anatomy.organs[site.id].air == AirQuality::Thin
    {
        let seconds = |due: Clock| due.since(*clock).ceil();
        lines.extend(match flood.drains_at {
            _ if *clock < flood.full_at => {
                Some(("Flooding".into(), format!("no air here in {} s", seconds(flood.full_at)), WATER[6]))
            }
            due => due.map(|due| ("Flooded".into(), format!("it drains in {} s", seconds(due)), WATER[6])),
        });
    }
    if let Some(sinking) = sinking.filter(|_| inside.is_some()) {
        lines.push((
            "The beast is sinking".into(),
            format!("{:.0} ft more to swim", sinking.feet_sunk(*clock, &rulebook.leviathan.beast)),
            ALARM,
        ));
    }

    lines.extend(rules.house.as_ref().map(|file| ("House rules".into(), file.name.clone().unwrap_or_default(), GOLD)));
    lines.extend(
        pilot_mode.is_autopilot().then(|| ("Autopilot".into(), "move or strike to take over".into(), WATER[6])),
    );
    let relics = thread.relics.iter().filter_map(|laid| {
        let make = laid.relic.make;
        let (detail, rgb) = match haul.iter().find(|loot| loot.relic == Some(make)).map(|loot| loot.power(&rulebook)) {
            Some(Some(power)) => (power.name.clone(), BRIGHT),
            Some(None) => ("spent".into(), BRIGHT),
            None if laid.artifact.is_none() => (format!("in {}", anatomy.describe_organ(laid.organ)), QUIET),
            None => return None,
        };
        Some((make, (make.bare_name(), detail, rgb)))
    });
    showing.rebuild_if_changed(commands.entity(node), StatusList(lines, relics.collect()), |node, standing| {
        let relics = standing.1.iter().map(|(make, line)| (Some(*make), line));
        for (make, (line, detail, rgb)) in standing.0.iter().map(|line| (None, line)).chain(relics) {
            let lozenge =
                Node { padding: UiRect::axes(px(9), px(1)), border_radius: BorderRadius::all(px(10)), ..row(7.0) };
            let words = children![text(line.clone(), 15.0, *rgb), italic(detail.clone(), 14.0, QUIET)];
            let mut lozenge =
                node.spawn((lozenge, BackgroundColor(colour(PLATE).with_alpha(0.95)), Pickable::IGNORE, words));
            if let Some(make) = make {
                lozenge.with_child(icon(Icon::Treasure(make)));
            }
        }
    });
}
