//! Labels on what is near: where a door leads, how long a vein is, what can be looted or cut.

use bevy::prelude::*;

use super::DiveViewSystems;
use super::body_visual::BodyVisual;
use super::door_signs::DoorSigns;
use super::heist_prompts::{add_creeping_prompt, add_feature_prompts, add_guardian_prompts, add_nerve_prompt};
use super::npc_prompts::{add_emigrant_prompts, add_npc_prompts};
use super::prompt::{BreathAtStake, PROMPT_RANGE, Prompt};
use super::prompt_label::{choose_prompt, update_prompt_label};
use crate::action::breath::Breath;
use crate::action::clock::{Clock, ROUND};
use crate::action::components::{Ally, InSite, Player, Position};
use crate::action::items::inventory::PlayerItems;
use crate::action::items::loot::Loot;
use crate::action::items::looting::Looting;
use crate::action::outcome::DiveOutcome;
use crate::action::site::{Door, Site};
use crate::action::stats::Stats;
use crate::art::leviathan::TILE;
use crate::art::palette::{VOID, WATER};
use crate::content::{DoorKind, GuardKind, OrganKind, Rulebook, SiteKind, Stat};
use crate::game::FrameSet;
use crate::game::descriptions::{compare_arms, describe_power};
use crate::game::ui::*;
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::ascent::Ascent;
use crate::leviathan::exploration::Visited;
use crate::leviathan::organs::egg_cavity::Yolk;
use crate::leviathan::organs::gills::{self, GillWall};
use crate::leviathan::organs::heart::{PulseThreats, Sinking, seconds_to_pulse};
use crate::leviathan::route::rounds_in_vein;
use crate::leviathan::swim::{Swimming, swim_speed};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BreathAtStake>().add_systems(
        Update,
        (
            keep_labels_off_player,
            collect_prompts
                .pipe(add_feature_prompts)
                .pipe(add_guardian_prompts)
                .pipe(add_creeping_prompt)
                .pipe(add_nerve_prompt)
                .pipe(add_npc_prompts)
                .pipe(add_emigrant_prompts)
                .pipe(choose_prompt)
                .pipe(update_prompt_label),
        )
            .in_set(DiveViewSystems)
            .in_set(FrameSet::Paint),
    );
}

/// Marks the player's rectangle as one that labels must not cover.
fn keep_labels_off_player(mut commands: Commands, explorer: Single<(Entity, &BodyVisual), With<Player>>) {
    let (explorer, drawn) = *explorer;
    commands
        .entity(explorer)
        .try_insert(LabelAvoidArea(Rect::from_center_size(drawn.at - Vec2::Y * 16.0, Vec2::new(22.0, 44.0))));
}

/// Lists the prompts for nearby loot, doors, hazards and the swim, each with its position in pixels.
fn collect_prompts(
    explorer: Query<(&BodyVisual, &Breath, Option<&InSite>, Option<&Swimming>), With<Player>>,
    (haul, looting, pulses): (PlayerItems, Res<Looting>, PulseThreats),
    (sites, tows): (Query<(&Site, Has<Visited>, Option<&Yolk>)>, Query<(), (With<Ally>, With<Swimming>)>),
    (loot, walls): (Query<(&Loot, &Position, &InSite)>, Query<(&GillWall, &Position, &InSite)>),
    (clock, rulebook, outcome): (Res<Clock>, Res<Rulebook>, Option<Res<DiveOutcome>>),
    (signs, alarm, ascent, sinking): (DoorSigns, Option<Res<Alarm>>, Option<Res<Ascent>>, Option<Res<Sinking>>),
) -> Vec<(Vec2, Prompt)> {
    let mut prompts = Vec::new();
    let Some((drawn, breath, inside, swimming)) = explorer.single().ok().filter(|_| outcome.is_none()) else {
        return prompts;
    };
    let gasps = haul.stats().get(Stat::BreathCost);
    if let Some(swimming) = swimming {
        let rounds = swimming.depth / swim_speed(&haul, !tows.is_empty(), &rulebook) * gasps;
        let prompt = Prompt::new(format!("{:.0} ft to go", swimming.depth.ceil()));
        let from_bubbles = ascent.map_or(0, |ascent| ascent.bubbles.len() as u32 * rulebook.alarm.ascent.bubble_breath);
        let prompt = match from_bubbles {
            0 => prompt.with_breath_cost(rounds, breath),
            more => {
                let colour = if rounds > (breath.left + more) as f32 { ALARM } else { WATER[6] };
                prompt.with_detail(
                    format!("takes {:.0} breath\nyou have {}, and the bubbles hold {more}", rounds.ceil(), breath.left),
                    colour,
                )
            }
        };
        prompts
            .push((drawn.at + Vec2::new(110.0 * (-drawn.at.x).signum(), -10.0), Prompt { is_at_hand: true, ..prompt }));
    }
    let Some((site, _, yolk)) = inside.and_then(|inside| sites.get(inside.0).ok()) else { return prompts };
    let is_near = |place: Vec2| place.distance(drawn.at / TILE) < PROMPT_RANGE;

    if let Some((loot, at, _)) = looting.at_hand.and_then(|entity| loot.get(entity).ok()) {
        let mut prompt = loot_prompt(loot, haul.stats(), &rulebook);
        prompt.speech = alarm
            .filter(|_| loot.is_sought && !loot.is_found)
            .map(|alarm| theft_warning(&alarm, sinking.is_some()).into());
        prompt.warning = loot.is_sought.then(|| format!("takes {ROUND} s, standing still"));
        let progress = looting.since.map(|began| (clock.since(began) / ROUND * 25.0) as u32 * 4);
        prompts.push((at.0 * TILE + Vec2::Y * 34.0, Prompt { progress, is_at_hand: true, ..prompt }));
    }
    let countdown = format!("the Heart’s pulse in {:.0} s", seconds_to_pulse(*clock, &rulebook).ceil());

    if let Some(pool) = site.pool.filter(|_| yolk == Some(&Yolk::Still) && site.shore_distance(drawn.at / TILE) < 4.0) {
        prompts.push((
            pool.center().with_y(pool.max.y - 2.0) * TILE,
            Prompt::new("The yolk will burn").with_detail("{ThrowTorch}: throw your torch", GOLD),
        ));
    }
    for (wall, at, _) in walls.iter().filter(|(_, at, organ)| Some(*organ) == inside && is_near(at.0)) {
        let progress = Some(100 * wall.wound / (rulebook.play.way_out.wound + 1));
        let prompt = match wall.is_open {
            true => Prompt::new("The sea is open").with_detail("push through, and there is no way back", WATER[6]),
            false => {
                Prompt { progress, ..Prompt::new("The way out").with_detail("strike faster than it heals", WATER[6]) }
            }
        };
        let feet = gills::feet_to_surface(site, sinking.as_deref(), *clock, &rulebook);
        let rounds = (feet / swim_speed(&haul, false, &rulebook) * gasps).ceil();
        let prompt = Prompt {
            speech: Some(format!("{feet:.0} ft up: {rounds} breath, less any bubbles")),
            is_at_hand: at.distance(drawn.at / TILE) < 7.0,
            ..prompt
        };
        // It goes on the side of the wall that is farther from any door.
        let room_at =
            |place: &Vec2| site.doors.iter().map(|door| place.distance(door.at * TILE)).fold(f32::MAX, f32::min);
        let [left, right] = [-92.0, 92.0].map(|aside| at.0 * TILE + Vec2::new(aside, -8.0));
        prompts.push((if room_at(&left) > room_at(&right) { left } else { right }, prompt));
    }
    for door in site.doors.iter().filter(|door| is_near(door.approach[0]) || is_near(door.at)) {
        let (beyond, is_visited, _) =
            sites.iter().find(|(beyond, ..)| beyond.id == door.to).expect("a passage has two ends");
        let is_visited = is_visited || haul.is_map_revealed();
        let known = (is_visited || door.kind == DoorKind::Hatch).then_some(beyond.place);
        let is_at_the_mouth = door.approach[0].distance(drawn.at / TILE) <= door.at.distance(drawn.at / TILE);
        let at = match door.approach.get(5) {
            Some(&along) if is_at_the_mouth => along + (along - door.approach[0]).normalize() * 2.0,
            // Above or below, whichever is farther from one who stands at the door.
            _ => door.at - door.inward * 2.6 - Vec2::Y * (3.6 * door.inward.x).copysign(door.inward.y + 0.3),
        };
        // Inside a vein, its length is of use only at the junction.
        let is_under = site.is_organ(OrganKind::Veins);
        if !is_under || is_at_the_mouth && site.room.inflate(2.0).contains(drawn.at / TILE) {
            let mut prompt = door_prompt(door, known, is_under, (breath, gasps), &rulebook);
            prompt.speech = signs.of(door.to).filter(|_| door.is_passable && !is_under).and_then(|(_, signs)| {
                // That a vein holds blood is no news.
                let signs = &signs[usize::from(beyond.is_organ(OrganKind::Veins))..];
                (!signs.is_empty()).then(|| signs.join("; "))
            });
            let warns = is_visited && pulses.is_dangerous(beyond.id) && door.is_passable && !is_under;
            prompts.push((at * TILE, if warns { prompt.with_detail(countdown.clone(), ALARM) } else { prompt }));
        }
    }
    prompts
}

/// What the beast will do if one more relic is taken.
fn theft_warning(alarm: &Alarm, is_dead: bool) -> &'static str {
    match alarm.level {
        _ if is_dead && alarm.has_flooded => "The beast is past caring.",
        _ if is_dead => "Take it, and the sea will come in at the dead jaws.",
        0 => "Take it, and the beast’s defences will hunt you.",
        1 => "Take a second, and the beast will gulp the sea.",
        _ => "Two is a fair haul. Take the third, and you must run for it.",
    }
}

/// The prompt for loot within reach: how to take it, its worth, and any curse or trap.
fn loot_prompt(loot: &Loot, stats: &Stats, rulebook: &Rulebook) -> Prompt {
    let arm = loot.arm.map(|arm| rulebook.arm(arm));
    let name = loot.name(rulebook);
    let mut in_use = [stats.weapon, stats.armour].into_iter().flatten().map(|id| rulebook.arm(id));
    let replaced = arm.and_then(|arm| Some((arm, in_use.find(|held| arm.replaces(held))?)));
    let prompt = Prompt::new(match replaced {
        Some((_, held)) => format!("{{Loot}}: swap {} for {name}", held.name),
        None => format!("{{Loot}}: take {name}"),
    });
    let power =
        loot.power(rulebook).map(|power| format!("; {}\n{{Chronicle}}: read its history", describe_power(power, "\n")));
    let does = power.or(arm.map(|arm| format!("; {}", arm.means))).unwrap_or_default();
    let compared = replaced.map(|(arm, held)| format!("\n{}", compare_arms(arm, held, rulebook))).unwrap_or_default();
    let worth = format!("{} gold, {} lb{does}{compared}", loot.gold, loot.weight);
    match (loot.curse, loot.guard) {
        (Some(curse), _) => {
            prompt.with_detail(format!("{worth}\ncursed: {}", rulebook.spoils.curses[&curse].means), VOID[4])
        }
        (_, Some(GuardKind::Trapped)) => prompt.with_detail(format!("{worth}\ntrapped: be ready to dodge"), ALARM),
        (_, Some(GuardKind::Wanted)) => prompt.with_detail(format!("{worth}\nit bears someone’s mark"), ALARM),
        _ => prompt.with_detail(worth, GOLD),
    }
}

/// The prompt for a door: where it leads, whether it is one-way, and the breath that a vein takes.
fn door_prompt(
    door: &Door,
    leads_to: Option<SiteKind>,
    is_under: bool,
    (breath, gasps): (&Breath, f32),
    rulebook: &Rulebook,
) -> Prompt {
    let noun = match door.kind {
        DoorKind::Sphincter => "A gullet".into(),
        DoorKind::Valve => "A valve".into(),
        DoorKind::Hatch => "A hole".into(),
        DoorKind::Vein { feet } => format!("{feet} ft of vein"),
    };
    let prompt = Prompt::new(
        leads_to.filter(|_| door.is_passable).map_or(noun.clone(), |place| format!("{noun} to the {}", place.name())),
    );
    match door.kind {
        _ if !door.is_passable => prompt.with_detail("opens only from the far side", QUIET),
        DoorKind::Vein { .. } if let rounds @ 1.0.. = (rounds_in_vein(door, rulebook) * gasps).ceil() => {
            let prompt = Prompt::new(format!("{}{}", prompt.title, if door.is_one_way { ", one way" } else { "" }));
            if is_under {
                return prompt.with_breath_cost(rounds, breath);
            }
            // It ends at a junction, which has no air either.
            let further = if door.is_one_way {
                "and another vein to reach air".into()
            } else {
                format!("no air at its end: {} there and back", 2.0 * rounds)
            };
            let rgb = if 2.0 * rounds > breath.left as f32 { ALARM } else { WATER[6] };
            Prompt { breath: rounds as u32, ..prompt }
                .with_detail(format!("takes {rounds} of your {} breath\n{further}", breath.left), rgb)
        }
        _ if door.is_one_way => prompt.with_detail("one way only", ALARM),
        _ => prompt,
    }
}
