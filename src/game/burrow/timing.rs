//! Schedules a chapter's animations: when each history entry begins, lands (shows its result) and ends.

use crate::burrow::history::record::HistoryEntry;
use crate::burrow::model::elder_event::ElderDeed;
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::{Era, FightReason, HistoryEvent, PatronEvent, RoomKind, SpiderAgeEnding, SpiderFight};
use crate::content::{HuntResult, MonsterKind};

/// Multiplies the duration of a chapter with no fight, no travellers and no weaving.
const QUIET_CHAPTER_TIME_SCALE: f32 = 0.62;
/// The most seconds that the Elder Age takes.
const ELDER_AGE_SECONDS: f32 = 30.0;
/// The most seconds that the first year of monsters takes.
const FIRST_MONSTER_YEAR_SECONDS: f32 = 11.5;
/// What each later year of monsters may take, as a share of the year before.
const MONSTER_YEAR_SHARE: f32 = 0.87;
/// The most seconds that the looting at the end of the Age of Monsters takes.
const LOOTING_SECONDS: f32 = 14.5;

/// When one history entry is animated, in seconds from its chapter's start at normal speed.
#[derive(Clone, Copy, Debug)]
pub struct EntryTiming {
    /// Index into the history's entries.
    pub entry: usize,
    pub begins: f32,
    /// When the animation finishes and its result is shown.
    pub lands: f32,
    /// When the pause after the result is over.
    pub ends: f32,
}

/// Returns the seconds an entry is animated for, and the seconds of pause after its result is shown.
fn entry_durations(entry: &HistoryEntry) -> (f32, f32) {
    match &entry.happening {
        HistoryEvent::Dawn => (0.0, 1.4),
        HistoryEvent::Upheaved(_) if entry.era == Era::Disaster => (4.5, 2.5),
        HistoryEvent::Upheaved(_) => (1.2, 1.1),
        HistoryEvent::Elders(event) => match event.deed {
            ElderDeed::Built(..) => (1.4, 0.4),
            ElderDeed::Revolt(_) => (1.0, 1.4),
            ElderDeed::Ended(_) => (0.0, 3.6),
        },
        HistoryEvent::Founded { .. } => (1.6, 1.8),
        HistoryEvent::SeasonBegan if entry.era == Era::Monsters(1) => (0.0, 2.2),
        HistoryEvent::SeasonBegan => (0.0, if entry.era == Era::Spiders { 0.15 } else { 0.3 }),
        HistoryEvent::EggSacsBurst { .. } => (0.9, 0.3),
        HistoryEvent::CameOfAge { .. } => (0.0, 0.5),
        HistoryEvent::Dug { kind: RoomKind::Lair, .. } => (1.4, 0.0),
        HistoryEvent::Dug { kind: RoomKind::RoyalLarder | RoomKind::Haunt, .. } => (0.9, 0.5),
        HistoryEvent::Dug { .. } => (2.4, 1.3),
        HistoryEvent::HauntGrew { .. } => (0.6, 0.0),
        HistoryEvent::Hunted { catch: HuntResult::Attack, .. } => (0.0, 0.0),
        HistoryEvent::Hunted { .. } => (3.6, 0.0),
        HistoryEvent::TreasureWoven { .. } | HistoryEvent::WebStretched { .. } => (0.0, 0.8),
        HistoryEvent::QueenFed { .. } | HistoryEvent::Moved { .. } => (0.0, 0.25),
        HistoryEvent::TributePaid { .. } => (1.8, 0.0),
        HistoryEvent::Fought(fight) if fight.is_usurpation() => (5.0, 3.0),
        HistoryEvent::Fought(fight) if fight.quarrel == FightReason::Challenge => (3.0, 1.4),
        HistoryEvent::Fought(_) => (1.8, 0.7),
        HistoryEvent::Crowned { .. } => (1.8, 3.4),
        HistoryEvent::AgeEnded { ending: SpiderAgeEnding::WebOpened, .. } => (2.5, 2.5),
        HistoryEvent::AgeEnded { .. } => (0.0, 3.0),
        HistoryEvent::Parted { left, .. } => (if left.is_empty() { 0.0 } else { 5.0 }, 1.5),
        HistoryEvent::Patron(event) => match event {
            PatronEvent::Favoured(_) | PatronEvent::Prophesied(_) | PatronEvent::OmenSent(_) => (0.0, 0.0),
            PatronEvent::OmenStruck(..) => (1.6, 0.6),
            PatronEvent::ProphecySettled { .. } | PatronEvent::RelicFound { .. } => (0.0, 3.4),
        },
        HistoryEvent::InTheRuin(doing) => match doing {
            MonsterEvent::Settled => (0.0, 0.0),
            MonsterEvent::Arrived { .. } => (1.2, 0.4),
            MonsterEvent::Went { .. } => (0.75, 0.0),
            MonsterEvent::Webbed { .. } => (0.0, 0.0),
            MonsterEvent::Met(_) => (1.3, 0.7),
            MonsterEvent::Multiplied { .. } | MonsterEvent::Perished { .. } => (0.0, 1.2),
            MonsterEvent::Changed { .. } => (0.0, 0.3),
            MonsterEvent::Appeared { .. } => (0.8, 0.6),
            MonsterEvent::Stole { .. } => (1.2, 0.4),
            MonsterEvent::Left { carried, .. } if carried.iter().any(|token| token.treasure().is_some()) => (2.8, 0.0),
            MonsterEvent::Left { .. } => (1.2, 0.0),
            MonsterEvent::Triumphed { .. } => (0.0, 2.2),
            MonsterEvent::Closed => (0.0, 1.2),
        },
    }
}

/// Seconds for which a fight's winner stands over the loser, eating her.
pub fn feast_seconds(fight: &SpiderFight) -> f32 {
    if fight.is_usurpation() { 2.7 } else { 1.25 }
}

/// Whether an event is minor enough to be animated while another has the viewer's attention.
fn is_background_event(happening: &HistoryEvent) -> bool {
    use HistoryEvent::*;
    matches!(
        happening,
        Hunted { .. }
            | CameOfAge { .. }
            | Dug { kind: RoomKind::Lair, .. }
            | HauntGrew { .. }
            | InTheRuin(MonsterEvent::Webbed { .. })
    )
}

/// Whether `later` must wait for `earlier` to end: both need the viewer's attention, or one spider is in both.
fn must_wait(earlier: &HistoryEntry, later: &HistoryEntry) -> bool {
    let is_in_both = |id| earlier.happening.involves_spider(id) && later.happening.involves_spider(id);
    let is_an_ambush =
        matches!((&earlier.happening, &later.happening), (HistoryEvent::Hunted { .. }, HistoryEvent::Fought(_)));
    match (is_background_event(&earlier.happening), is_background_event(&later.happening)) {
        (true, false) if !is_an_ambush => true,
        (false, false) => true,
        (false, true) if !matches!(later.happening, HistoryEvent::Hunted { .. }) => true,
        _ => earlier.census.spiders.iter().any(|state| is_in_both(state.spider.id)),
    }
}

/// The most seconds that an entry may take, together with the others of its chapter that have the same limit.
fn time_limit(entry: &HistoryEntry) -> Option<f32> {
    match (entry.era, &entry.happening) {
        (Era::Elders, _) => Some(ELDER_AGE_SECONDS),
        (Era::Monsters(_), HistoryEvent::InTheRuin(event))
            if *event == MonsterEvent::Closed || event.monsters().any(|it| it.kind == MonsterKind::Looter) =>
        {
            Some(LOOTING_SECONDS)
        }
        (Era::Monsters(year), _) => Some(FIRST_MONSTER_YEAR_SECONDS * MONSTER_YEAR_SHARE.powi(year as i32 - 1)),
        _ => None,
    }
}

/// Returns [`entry_durations`] for an entry, shortened as far as its time limit needs.
pub fn fitted_durations(entries: &[HistoryEntry], index: usize) -> (f32, f32) {
    let (entry, limit) = (&entries[index], time_limit(&entries[index]));
    let scale = limit.map_or(1.0, |seconds| {
        let sharers = entries.iter().filter(|other| other.chapter() == entry.chapter() && time_limit(other) == limit);
        (seconds / sharers.map(entry_durations).map(|(acting, pause)| acting + pause).sum::<f32>()).min(1.0)
    });
    let (acting, pause) = entry_durations(entry);
    (acting * scale, pause * scale)
}

/// Times the entries from `first` to the end of its chapter. They begin in order, and land in order.
pub fn schedule_chapter(entries: &[HistoryEntry], first: usize) -> Vec<EntryTiming> {
    let chapter: Vec<usize> =
        (first..entries.len()).take_while(|&entry| entries[entry].chapter() == entries[first].chapter()).collect();
    let is_dull = chapter.iter().all(|&entry| {
        matches!(
            entries[entry].happening,
            HistoryEvent::SeasonBegan
                | HistoryEvent::QueenFed { .. }
                | HistoryEvent::Hunted {
                    catch: HuntResult::Nothing | HuntResult::Wildlife(_) | HuntResult::Attack,
                    ..
                }
        )
    });
    // The first summer is never hurried: it shows how a hunt goes.
    let haste = if is_dull && entries.get(first).is_some_and(|entry| entry.era == Era::Spiders && entry.date.year() > 1)
    {
        QUIET_CHAPTER_TIME_SCALE
    } else {
        1.0
    };

    let mut cues: Vec<EntryTiming> = Vec::new();
    for entry in chapter {
        let (acting, taking_in) = fitted_durations(entries, entry);
        let awaited = cues.iter().filter(|cue| must_wait(&entries[cue.entry], &entries[entry])).map(|cue| cue.ends);
        // A lair's tunnel may start from the last one's, so that must be through before its digger arrives.
        let is_a_dig = |entry: usize| matches!(entries[entry].happening, HistoryEvent::Dug { .. });
        let digs =
            cues.iter().filter(|cue| is_a_dig(cue.entry) && is_a_dig(entry)).map(|cue| cue.begins + 0.53 * acting);
        let begins = awaited.chain(digs).fold(cues.last().map_or(0.0, |last| last.begins + 0.04 * acting), f32::max);
        let lands = cues.last().map_or(0.0, |last| last.lands).max(begins + acting * haste);
        cues.push(EntryTiming { entry, begins, lands, ends: lands + taking_in * haste });
    }
    cues
}

/// Seconds until the last of the scheduled entries ends.
pub fn total_seconds(cues: &[EntryTiming]) -> f32 {
    cues.iter().map(|cue| cue.ends).fold(0.0, f32::max)
}

#[cfg(test)]
mod tests {
    use bevy::prelude::*;

    use super::*;
    use crate::burrow::{self, History, Season};

    #[test]
    fn a_typical_world_takes_about_five_minutes_and_each_age_keeps_to_its_time() {
        let mut app = App::new();
        app.add_plugins((burrow::plugin, burrow::map::plugin));
        let mut worlds = Vec::new();
        for seed in 0..101 {
            burrow::play_whole_history(app.world_mut(), &seed.into());
            let entries = &app.world().resource::<History>().entries;
            let (mut next, mut seconds, mut elders, mut monsters) = (0, 0.0, 0.0, 0.0);
            while next < entries.len() {
                let (cues, first) = (schedule_chapter(entries, next), &entries[next]);
                let of_elders = cues.iter().filter(|cue| entries[cue.entry].era == Era::Elders);
                elders += of_elders.map(|cue| cue.ends - cue.begins).sum::<f32>();
                match first.era {
                    Era::Spiders if (first.date.year(), first.date.season()) == (1, Season::Summer) => {
                        assert!(seconds - elders + cues[1].begins < 20.0, "the first hunt of seed {seed} is late");
                    }
                    Era::Monsters(_) => monsters += total_seconds(&cues),
                    _ => {}
                }
                assert!(cues.is_sorted_by(|a, b| a.begins <= b.begins && a.lands <= b.lands));
                (next, seconds) = (next + cues.len(), seconds + total_seconds(&cues));
            }
            assert!(elders < 30.1 && monsters <= 75.0, "seed {seed}: {elders} s and {monsters} s");
            worlds.push([seconds, elders, monsters]);
        }
        let [whole, elders, monsters] = [0, 1, 2].map(|part| {
            let mut lengths = Vec::from_iter(worlds.iter().map(|world| world[part]).filter(|&seconds| seconds > 0.0));
            lengths.sort_by(f32::total_cmp);
            (lengths[lengths.len() / 2], lengths[lengths.len() - 1])
        });
        println!("median and longest seconds: whole {whole:?}, elders {elders:?}, monsters {monsters:?}");
        assert!((270.0..360.0).contains(&whole.0) && elders.0 > 20.0);
    }
}
