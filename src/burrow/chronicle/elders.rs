//! Chooses the chronicle's sentence for an event of the Elder Age.

use super::{ChronicleTopic, Chronicler};
use crate::burrow::HistoryEvent;
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::model::elder_event::{ElderDeed, ElderEnding, ElderEvent, slaves_won};
use crate::content::{ElderPeople, HallKind};
use crate::rules::words::{counted, number_word, ordinal_word};

impl Chronicler {
    /// The sentence for an elder people's event. `before` is the history up to it.
    pub(super) fn elder_topic(&self, event: &ElderEvent, before: &[HistoryEntry]) -> ChronicleTopic {
        let is_a_room = |entry: &&HistoryEntry| matches!(&entry.happening, HistoryEvent::Elders(ElderEvent { deed: ElderDeed::Built(_, site), .. }) if site.area.is_some());
        let mut blanks = vec![
            self.land_blank(),
            ("people", event.people.name().into()),
            ("count", number_word(event.population as usize)),
            ("nth", ordinal_word(event.year as usize)),
            ("rooms", counted(before.iter().filter(is_a_room).count(), "room")),
        ];
        let key = match &event.deed {
            ElderDeed::Built(kind, _) => {
                blanks.push(("hall", kind.name().into()));
                match kind {
                    HallKind::Entrance if event.people == ElderPeople::Dwarves => "dwarves_came",
                    HallKind::Entrance => "dark_elves_came",
                    HallKind::DeepShaft => "elder_shaft",
                    HallKind::ExploringTunnel => "elder_tunnel",
                    HallKind::Colony => "elder_colony",
                    _ if kind.is_routine() => "elder_room",
                    _ if event.people == ElderPeople::Dwarves => "dwarven_work",
                    _ => "elven_work",
                }
            }
            &ElderDeed::Revolt(sides) => {
                blanks.extend([
                    ("nobles", counted(sides[0].1 as usize, "noble")),
                    ("slaves", counted(sides[1].1 as usize, "slave")),
                ]);
                if slaves_won(sides) { "revolt_won" } else { "revolt_failed" }
            }
            ElderDeed::Ended(ElderEnding::DugTooDeep) => "dug_too_deep",
            ElderDeed::Ended(ElderEnding::OutOfOre) => "out_of_ore",
            ElderDeed::Ended(ElderEnding::Overgrown) => "overgrown",
            ElderDeed::Ended(ElderEnding::ReachedSurface) => "reached_surface",
            ElderDeed::Ended(ElderEnding::Dwindled) => "dwindled",
        };
        (key, blanks)
    }
}
