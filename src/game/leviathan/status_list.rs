//! The status list under the minimap: the three relics, level, curses, followers, and what the beast is doing.

use bevy::prelude::*;

use super::DiveViewSystems;
use crate::action::ai::crew::Waiting;
use crate::action::breath::Breath;
use crate::action::clock::Clock;
use crate::action::combat::conditions::Poisoned;
use crate::action::combat::experience::Experience;
use crate::action::components::{Body, Follower, InSite, Player};
use crate::action::health::Health;
use crate::action::items::inventory::PlayerItems;
use crate::action::sailor::Sailor;
use crate::action::site::Site;
use crate::art::icons::Icon;
use crate::art::palette::{ACID, Rgb, VOID, WATER};
use crate::autopilot::Autopilot;
use crate::content::{AirQuality, CreatureId, RelicKind, Rulebook};
use crate::game::screen::ScreenScoped;
use crate::game::ui::*;
use crate::game::ui::{GivesWay, dimmable_icon};
use crate::game::{FrameSet, Screen};
use crate::leviathan::Anatomy;
use crate::leviathan::alarm::flood::Flood;
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::organs::heart::{PulseThreats, Sinking, seconds_to_pulse};
use crate::leviathan::placed_bequest::PlacedBequest;
use crate::save::WorldRules;

/// One line of the status list: a name, its detail, and the name's colour.
type StatusLine = (String, String, Rgb);

/// What the status list shows: its lines, and each quest relic with whether it is carried.
#[derive(PartialEq)]
struct StatusList(Vec<StatusLine>, Vec<(RelicKind, bool)>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Leviathan), spawn_status_list)
        .add_systems(Update, update_status_list.in_set(DiveViewSystems).in_set(FrameSet::Paint));
}

fn spawn_status_list(mut commands: Commands) {
    let node = Node { align_items: AlignItems::End, ..column(2.0) };
    commands.spawn((
        ScreenScoped,
        BuiltFrom::<StatusList>::default(),
        absolute([None, Some(144.0), Some(14.0), None], node),
        GivesWay::default(),
        LabelObstacle,
        Pickable::IGNORE,
    ));
}

/// Gathers the status lines, and rebuilds the list when they change.
fn update_status_list(
    node: Single<(Entity, &mut BuiltFrom<StatusList>)>,
    (explorer, haul): (Single<(&Sailor, Option<&InSite>, Has<Poisoned>), With<Player>>, PlayerItems),
    mut commands: Commands,
    followers: Query<(Option<&Sailor>, &Health, Option<&Breath>, &Body, Option<&InSite>, Has<Waiting>), With<Follower>>,
    (experience, sinking, pilot): (Res<Experience>, Option<Res<Sinking>>, Option<Res<Autopilot>>),
    (sites, pulses): (Query<&Site>, PulseThreats),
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
    if inside.and_then(|inside| sites.get(inside.0).ok()).is_some_and(|site| pulses.is_dangerous(site.id)) {
        let seconds = seconds_to_pulse(*clock, &rulebook).ceil();
        lines.push((format!("The Heart’s pulse in {seconds} s"), "it fills the room".into(), ALARM));
    }
    for curse in haul.curses().map(|curse| &rulebook.spoils.curses[&curse]) {
        lines.push((format!("Cursed: {}", curse.name), String::new(), VOID[4]));
    }
    lines.extend(is_poisoned.then(|| ("Poisoned".into(), "a bandage cures it".into(), ACID[5])));
    for (sailor, health, breath, _, place, is_waiting) in followers.iter().sort_by_key::<&Body, _>(|body| body.number) {
        let breath = breath.map(|breath| format!(", {} breath", breath.left)).unwrap_or_default();
        let whereabouts = if is_waiting {
            ", waiting"
        } else if place != inside {
            ", behind you"
        } else {
            ""
        };
        let state = format!("{} health{breath}{whereabouts}", health.now);
        lines.push((
            sailor.map_or(format!("The {}", rulebook.bestiary[&CreatureId::NINGEN].name), |sailor| sailor.name.clone()),
            state,
            WATER[6],
        ));
    }
    lines.extend(thread.haunting.favourite.iter().map(|her| (her.who.name.clone(), "your favourite".into(), VOID[4])));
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
    lines.extend(pilot.into_iter().flat_map(|pilot| {
        [
            ("Autopilot".into(), pilot.aim.description().into(), WATER[6]),
            (String::new(), "move or strike to take over".into(), QUIET),
        ]
    }));
    let relics =
        thread.quest_relics().iter().map(|laid| (laid.relic.make, haul.relics().any(|it| it == laid.relic.make)));
    showing.rebuild_if_changed(commands.entity(node), StatusList(lines, relics.collect()), |node, standing| {
        let lozenge = || {
            let node =
                Node { padding: UiRect::axes(px(9), px(1)), border_radius: BorderRadius::all(px(10)), ..row(7.0) };
            (node, BackgroundColor(colour(PLATE).with_alpha(0.95)), Pickable::IGNORE)
        };
        node.spawn(lozenge()).with_children(|row| {
            row.spawn(italic(format!("{} of 3 relics", standing.1.iter().filter(|it| it.1).count()), 14.0, QUIET));
            for &(make, is_carried) in &standing.1 {
                row.spawn(dimmable_icon(Icon::Treasure(make), !is_carried));
            }
        });
        for (line, detail, rgb) in &standing.0 {
            node.spawn((lozenge(), children![text(line.clone(), 15.0, *rgb), italic(detail.clone(), 14.0, QUIET)]));
        }
    });
}
