//! Shows a fight's dice in a panel over the fighters: they tumble, and then settle on the result.

use bevy::prelude::*;

use super::director::entry_area;
use super::playhead::ShownHistory;
use crate::art::burrow::TILE;
use crate::art::icons::Icon;
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::map::{BurrowMap, SURFACE_Y};
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::{Fighter, HistoryEvent, SpiderFight};
use crate::game::ui::*;
use crate::game::{FrameSet, Screen};
use crate::rules::words::capitalised;

/// What the dice panel shows: the fight's entry, and the frame of the tumble (`None` once the dice have settled).
#[derive(PartialEq)]
struct DicePanel(usize, Option<u32>);

/// One fighter's name, die roll and bonuses.
struct FighterRoll {
    name: String,
    roll: u32,
    /// Each bonus to the roll, with its label.
    added: [(u32, &'static str); 3],
}

impl FighterRoll {
    /// The roll plus its bonuses.
    fn total(&self) -> u32 {
        self.roll + self.added.iter().map(|(amount, _)| amount).sum::<u32>()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, update_dice_panel.run_if(in_state(Screen::Burrow)).in_set(FrameSet::Paint));
}

/// A UI row with both fighters' dice, bonuses and totals, for the chronicle.
pub fn dice_row(fight: &SpiderFight) -> impl Bundle + use<> {
    let totals = format!("{} to {}", fight.attacker.total(), fight.defender.total());
    let [attacker, defender] = [(&fight.attacker, false), (&fight.defender, true)].map(|(fighter, is_defending)| {
        let added = text(format!("+{}", fighter.total() - fighter.roll), 14.0, QUIET);
        (row(2.0), Pickable::IGNORE, children![icon(Icon::Die(fighter.roll, is_defending)), added])
    });
    let node = Node { flex_wrap: FlexWrap::Wrap, ..row(7.0) };
    (node, Pickable::IGNORE, children![attacker, italic("vs", 14.0, QUIET), defender, text(totals, 17.0, GOLD)])
}

/// Both sides' rolls, if the event is a fight or a monster encounter that used dice.
fn fighter_rolls(happening: &HistoryEvent) -> Option<[FighterRoll; 2]> {
    match happening {
        HistoryEvent::Fought(fight) => Some([&fight.attacker, &fight.defender].map(|fighter| FighterRoll {
            name: fighter.who.titled_name(),
            roll: fighter.roll,
            added: [(fighter.larder, "larder"), (fighter.bonus, "crown"), (fighter.omen, "omen")],
        })),
        HistoryEvent::InTheRuin(MonsterEvent::Met(meeting)) => {
            let dice = meeting.dice?;
            Some([0, 1].map(|side| FighterRoll {
                name: capitalised(&meeting.monsters[side].name),
                roll: dice[side].0,
                added: [(0, ""), (dice[side].1, "strength"), (0, "")],
            }))
        }
        _ => None,
    }
}

/// Whether the entry is a fight whose attacker's lair is to the right of the defender's.
fn attacker_is_on_right(entries: &[HistoryEntry], index: usize, page: &BurrowMap) -> bool {
    let HistoryEvent::Fought(fight) = &entries[index].happening else { return false };
    let lair =
        |fighter: &Fighter| Some(page.area_of(entries[index - 1].census.spider(fighter.who.id)?.lair).center().x);
    lair(&fight.attacker) > lair(&fight.defender)
}

/// Spawns, updates and despawns the dice panel over the fight being animated.
fn update_dice_panel(
    mut commands: Commands,
    plates: Option<Single<(Entity, &mut PinnedLabel, &mut BuiltFrom<DicePanel>)>>,
    shown: ShownHistory,
    page: Res<BurrowMap>,
) {
    let entries = &shown.annals.entries;
    let current =
        shown.playhead.active_entries().filter(|&entry| shown.playhead.progress(entry) > 0.38).find_map(|entry| {
            let place = entry_area(entries, entry, &page)?;
            // Over a shallow lair it would hide the hunters.
            let y = if place.min.y < SURFACE_Y * TILE + 50.0 { place.max.y + 24.0 } else { place.min.y - 26.0 };
            Some((
                entry,
                fighter_rolls(&entries[entry].happening)?,
                PinnedLabel { at: place.center().with_y(y), rank: Some(9) },
            ))
        });
    match (current, plates.map(Single::into_inner)) {
        (None, None) => {}
        (None, Some((plate, ..))) => commands.entity(plate).despawn(),
        (Some((.., pin)), None) => {
            commands.spawn((plate(absolute([None; 4], row(14.0))), pin, BuiltFrom::<DicePanel>::default()));
        }
        (Some((entry, [first, second], wanted)), Some((plate, mut pin, mut showing))) => {
            *pin = wanted;
            let progress = shown.playhead.progress(entry);
            let tumble = (progress < 0.8).then_some((progress * 30.0) as u32);
            showing.rebuild_if_changed(commands.entity(plate), DicePanel(entry, tumble), |plate, _| {
                let attacker = fighter_column(&first, &second, tumble.map(|tumble| tumble * 5 % 6 + 1), false);
                let defender = fighter_column(&second, &first, tumble.map(|tumble| (tumble + 2) % 6 + 1), true);
                // Each is written on the side where she stands.
                let flex_direction = if attacker_is_on_right(entries, entry, &page) {
                    FlexDirection::RowReverse
                } else {
                    FlexDirection::Row
                };
                plate.spawn((
                    Node { flex_direction, ..row(14.0) },
                    children![attacker, italic("vs", 16.0, QUIET), defender],
                ));
            });
        }
    }
}

/// A UI column with one fighter's name, die, bonuses and total. `tumbling` is the face shown until it settles.
fn fighter_column(
    own: &FighterRoll,
    other: &FighterRoll,
    tumbling: Option<u32>,
    is_defender: bool,
) -> impl Bundle + use<> {
    let added: Vec<String> =
        own.added.iter().filter(|(amount, _)| *amount > 0).map(|(amount, why)| format!("+ {amount} {why}")).collect();
    let (total, rgb) = match tumbling {
        Some(_) => ("= ?".into(), QUIET),
        None => (format!("= {}", own.total()), if own.total() > other.total() { BRIGHT } else { ALARM }),
    };
    let die = icon(Icon::Die(tumbling.unwrap_or(own.roll), is_defender));
    let total = (Node { width: px(48), ..column(0.0) }, children![text(total, 22.0, rgb)]);
    (
        centred_column(2.0),
        children![
            text(own.name.clone(), 15.0, PLAIN),
            (row(6.0), children![die, text(added.join("\n"), 14.0, GOLD), total])
        ],
    )
}
