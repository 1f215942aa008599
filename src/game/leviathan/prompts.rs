//! Labels on what is near: where a door leads, how long a vein is, what can be looted or cut.

use bevy::prelude::*;

use super::InView;
use super::figures::Drawn;
use crate::art::leviathan::TILE;
use crate::art::palette::{Rgb, WATER};
use crate::game::Frame;
use crate::game::ui::*;
use crate::leviathan::air::Breath;
use crate::leviathan::carving::{Door, DoorKind};
use crate::leviathan::doors::Visited;
use crate::leviathan::loot::{Haul, Loot, LootKind};
use crate::leviathan::movement::{Inside, Position};
use crate::leviathan::organs::Organ;
use crate::leviathan::organs::gills::GillWall;
use crate::leviathan::outcome::Outcome;
use crate::leviathan::swim::{Swimming, feet_per_round};
use crate::leviathan::{Anatomy, Clock, ROUND, Site};
use crate::rules::Rulebook;
use crate::rules::book::OrganKind;

/// Doors and gill walls are labelled from this many tiles away.
const NEAR: f32 = 11.0;

#[derive(PartialEq)]
struct Prompt {
    title: String,
    detail: Option<(String, Rgb)>,
    /// A gauge's filling, in hundredths.
    progress: Option<u32>,
}

impl Prompt {
    fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), detail: None, progress: None }
    }

    fn with(self, detail: impl Into<String>, rgb: Rgb) -> Self {
        Self { detail: Some((detail.into(), rgb)), ..self }
    }

    /// Sets the rounds that something will take against the breath that there is.
    fn against(self, rounds: f32, breath: &Breath) -> Self {
        let rounds = rounds.ceil() as u32;
        self.with(
            format!("takes {rounds} of your {} breath", breath.left),
            if rounds > breath.left { ALARM } else { WATER[6] },
        )
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, gather.pipe(show).in_set(InView).in_set(Frame::Paint));
}

fn gather(
    explorer: Query<(&Drawn, &Breath, &Haul, Option<&Inside>, Option<&Swimming>)>,
    organs: Query<(&Organ, &Site, Has<Visited>)>,
    (loot, walls): (Query<(&Loot, &Position)>, Query<(&GillWall, &Position, &Inside)>),
    (anatomy, clock, rulebook, outcome): (Res<Anatomy>, Res<Clock>, Res<Rulebook>, Option<Res<Outcome>>),
) -> Vec<(Vec2, Prompt)> {
    let mut prompts = Vec::new();
    let Some((drawn, breath, haul, inside, swimming)) = explorer.single().ok().filter(|_| outcome.is_none()) else {
        return prompts;
    };
    if let Some(swimming) = swimming {
        let rounds = swimming.depth / feet_per_round(haul, &rulebook.play.way_out);
        prompts.push((
            drawn.at + Vec2::new(62.0, -10.0),
            Prompt::new(format!("{:.0} ft to go", swimming.depth.ceil())).against(rounds, breath),
        ));
    }
    let Some((organ, site, _)) = inside.and_then(|inside| organs.get(inside.0).ok()) else { return prompts };
    let is_near = |place: Vec2| place.distance(drawn.at / TILE) < NEAR;

    if let Some((loot, at)) = haul.at_hand.and_then(|entity| loot.get(entity).ok()) {
        let prompt = match loot.kind {
            LootKind::Treasure(kind) => Prompt::new(format!("E: take {}", kind.name()))
                .with(format!("{} gold, {} lb", loot.gold, loot.weight), GOLD),
            LootKind::Remains(Some(species), _) => {
                Prompt::new(format!("E: search the dead {}", rulebook.bestiary[&species].name))
            }
            LootKind::Remains(None, _) => Prompt::new("E: search the bones"),
        };
        let progress = haul.looting_since.map(|began| (clock.since(began) / ROUND * 25.0) as u32 * 4);
        prompts.push((at.0 * TILE + Vec2::Y * 34.0, Prompt { progress, ..prompt }));
    }
    for (wall, at, _) in walls.iter().filter(|(_, at, organ)| Some(*organ) == inside && is_near(at.0)) {
        let progress = Some(100 * wall.wound / (rulebook.play.way_out.wound + 1));
        let prompt = match wall.is_open {
            true => Prompt::new("The sea is open").with("push through, and there is no way back", WATER[6]),
            false => Prompt { progress, ..Prompt::new("The way out").with("strike faster than it heals", WATER[6]) },
        };
        prompts.push((at.0 * TILE + Vec2::new(92.0, -8.0), prompt));
    }
    for door in site.doors.iter().filter(|door| is_near(door.approach[0]) || is_near(door.at)) {
        let known = organs
            .iter()
            .find(|(organ, _, is_visited)| organ.id == door.to && *is_visited)
            .map(|(organ, ..)| organ.kind);
        let is_at_the_mouth = door.approach[0].distance(drawn.at / TILE) <= door.at.distance(drawn.at / TILE);
        let at = match door.approach.get(3) {
            Some(&along) if is_at_the_mouth => along + (along - door.approach[0]).normalize() * 2.0,
            _ => door.at - door.inward * 2.6 + Vec2::NEG_Y * 3.6 * door.inward.x.abs(),
        };
        // Inside a vein, its length is of use only at the junction.
        if organ.kind != OrganKind::Veins || is_at_the_mouth && site.room.inflate(2.0).contains(drawn.at / TILE) {
            prompts.push((at * TILE, for_door(door, known, anatomy.passages[door.passage].one_way, breath, &rulebook)));
        }
    }
    prompts
}

fn for_door(
    door: &Door,
    leads_to: Option<OrganKind>,
    is_one_way: bool,
    breath: &Breath,
    rulebook: &Rulebook,
) -> Prompt {
    let noun = match door.kind {
        DoorKind::Sphincter => "A gullet".into(),
        DoorKind::Valve => "A valve".into(),
        DoorKind::Vein { feet } => format!("{feet} ft of vein"),
    };
    let prompt = Prompt::new(
        leads_to.filter(|_| door.is_passable).map_or(noun.clone(), |organ| format!("{noun} to the {}", organ.name())),
    );
    let rules = &rulebook.play.organs;
    match door.kind {
        _ if !door.is_passable => prompt.with("opens only from the far side", QUIET),
        DoorKind::Vein { feet } if is_one_way => Prompt::new(format!("{}, one way", prompt.title))
            .against(feet as f32 / rules.current_feet_per_round, breath),
        DoorKind::Vein { feet } => prompt.against(feet as f32 / rules.crawl_feet_per_round, breath),
        _ if is_one_way => prompt.with("one way only", ALARM),
        _ => prompt,
    }
}

fn show(
    In(prompts): In<Vec<(Vec2, Prompt)>>,
    mut commands: Commands,
    mut tags: Query<(Entity, &mut Pin, &mut Showing<Prompt>)>,
) {
    let mut tags = tags.iter_mut().sort::<Entity>();
    for (index, (at, prompt)) in (0..).zip(prompts) {
        let wanted = Pin { at, rank: Some(100 - index) };
        let Some((entity, mut pin, mut showing)) = tags.next() else {
            commands.spawn((tag(), wanted, Showing::<Prompt>::default()));
            continue;
        };
        *pin = wanted;
        showing.show(commands.entity(entity), prompt, |tag, prompt| {
            tag.spawn(text(prompt.title.clone(), 16.0, PLAIN));
            if let Some((detail, rgb)) = &prompt.detail {
                tag.spawn(italic(detail.clone(), 15.0, *rgb));
            }
            if let Some(progress) = prompt.progress {
                tag.spawn((
                    Node { margin: UiRect::vertical(px(3)), ..default() },
                    children![gauge(110.0, progress as f32 / 100.0, GOLD)],
                ));
            }
        });
    }
    tags.for_each(|(entity, ..)| commands.entity(entity).despawn());
}
