//! Schedules a chapter's animations: when each history entry begins, lands (shows its result) and ends.

use crate::burrow::history::record::HistoryEntry;
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::{Era, FightReason, HistoryEvent, RoomKind, SpiderAgeEnding, SpiderFight};
use crate::content::HuntResult;

/// Multiplies the duration of a chapter with no fight, no travellers and no weaving.
const QUIET_CHAPTER_TIME_SCALE: f32 = 0.62;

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
pub fn entry_durations(entry: &HistoryEntry) -> (f32, f32) {
    match &entry.happening {
        HistoryEvent::Dawn => (0.0, 1.4),
        HistoryEvent::Upheaved(_) if entry.era == Era::Disaster => (4.5, 2.5),
        HistoryEvent::Upheaved(_) => (1.2, 1.1),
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
        HistoryEvent::InTheRuin(doing) => match doing {
            MonsterEvent::Settled => (0.0, 0.0),
            MonsterEvent::Arrived { .. } => (1.2, 0.4),
            MonsterEvent::Went { .. } => (0.75, 0.0),
            MonsterEvent::Webbed { .. } => (0.0, 0.15),
            MonsterEvent::Met(_) => (1.3, 0.7),
            MonsterEvent::Multiplied { .. } | MonsterEvent::Perished { .. } => (0.0, 1.2),
            MonsterEvent::Closed => (0.0, 2.5),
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
        let (acting, taking_in) = entry_durations(&entries[entry]);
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
    fn the_script_of_a_typical_world_is_about_five_minutes_with_a_hunt_in_its_first_twenty_seconds() {
        let mut app = App::new();
        app.add_plugins((burrow::plugin, burrow::map::plugin));
        let (mut lengths, mut latest_hunt) = (Vec::new(), 0.0_f32);
        for seed in 0..101 {
            burrow::play_whole_history(app.world_mut(), &seed.into());
            let entries = &app.world().resource::<History>().entries;
            let (mut next, mut seconds) = (0, 0.0);
            while next < entries.len() {
                let cues = schedule_chapter(entries, next);
                if entries[next].date.year() == 1
                    && entries[next].date.season() == Season::Summer
                    && entries[next].era == Era::Spiders
                {
                    latest_hunt = latest_hunt.max(seconds + cues[1].begins);
                }
                assert!(cues.is_sorted_by(|a, b| a.begins <= b.begins && a.lands <= b.lands));
                (next, seconds) = (next + cues.len(), seconds + total_seconds(&cues));
            }
            lengths.push(seconds);
        }
        lengths.sort_by(f32::total_cmp);
        println!("median {} s, from {} to {}; first hunt by {latest_hunt} s", lengths[50], lengths[0], lengths[100]);
        assert!((270.0..330.0).contains(&lengths[50]) && latest_hunt < 20.0);
    }
}
