//! Act I's audio: music for the season or the Queen, and a sound for each history event.

use bevy::prelude::*;

use super::BurrowViewSystems;
use super::director::entry_area;
use super::playhead::{EntryBegan, EntryLanded, ShownHistory};
use super::spider_actor::SpiderActor;
use crate::burrow::map::BurrowMap;
use crate::burrow::model::elder_event::{ElderDeed, ElderEvent};
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::{Era, HistoryEvent, PatronEvent, Season, SpiderAgeEnding};
use crate::game::audio::{AudioMix, PlaySound, RepeatTimer};
use crate::game::render::StageCamera;
use crate::game::{FrameSet, Screen};
use crate::sound::music::MusicTheme;

/// Seconds for which the Queen's theme goes on after a crowning or a challenge.
const QUEEN_THEME_SECONDS: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|began: On<EntryBegan>, mut commands: Commands| {
        commands.run_system_cached_with(play_entry_sound, (began.entry, false))
    })
    .add_observer(|landed: On<EntryLanded>, mut commands: Commands| {
        commands.run_system_cached_with(play_entry_sound, (landed.0, true))
    })
    .add_systems(
        Update,
        (choose_music_theme, play_footsteps.run_if(in_state(Screen::Burrow)))
            .in_set(BurrowViewSystems)
            .in_set(FrameSet::Paint),
    );
}

/// Plays the sound, if any, for a history entry beginning or landing, panned to where it happens.
fn play_entry_sound(
    In((entry, has_landed)): In<(usize, bool)>,
    mut commands: Commands,
    (shown, page, lens, screen): (ShownHistory, Res<BurrowMap>, Res<StageCamera>, Res<State<Screen>>),
) {
    let entries = &shown.annals.entries;
    let (patch, is_bustle) = match (&entries[entry].happening, has_landed) {
        (HistoryEvent::Dug { .. } | HistoryEvent::HauntGrew { .. }, false) => ("dig", true),
        (HistoryEvent::EggSacsBurst { .. }, true) => ("hatch", true),
        (HistoryEvent::Hunted { catch, .. }, true) if catch.prey() > 0 => ("pounce", true),
        (HistoryEvent::QueenFed { .. } | HistoryEvent::TributePaid { .. }, true) => ("feed", true),
        (HistoryEvent::TreasureWoven { .. }, true) => ("weave", true),
        (HistoryEvent::WebStretched { .. }, true) => ("web", true),
        (HistoryEvent::Fought(_), false) => ("hiss", true),
        (HistoryEvent::Fought(_) | HistoryEvent::InTheRuin(MonsterEvent::Met(_)), true) => ("kill", true),
        (HistoryEvent::InTheRuin(MonsterEvent::Arrived { .. }), false) => ("growl", true),
        (HistoryEvent::InTheRuin(MonsterEvent::Stole { .. } | MonsterEvent::Appeared { .. }), true) => ("weave", true),
        (HistoryEvent::Elders(ElderEvent { deed, .. }), false) => match deed {
            ElderDeed::Built(..) => ("dig", true),
            ElderDeed::Revolt(_) => ("kill", true),
            ElderDeed::Ended(_) => ("upheaval", false),
        },
        (HistoryEvent::InTheRuin(MonsterEvent::Triumphed { .. }), true) | (HistoryEvent::Crowned { .. }, true) => {
            ("crowning", false)
        }
        (HistoryEvent::AgeEnded { ending: SpiderAgeEnding::WebOpened, .. }, false) => ("opening", false),
        (HistoryEvent::Parted { ending: SpiderAgeEnding::WebOpened, .. }, true) => ("web", false),
        (HistoryEvent::Patron(PatronEvent::RelicFound { .. }), true) => ("relic", false),
        (HistoryEvent::Patron(PatronEvent::OmenStruck(..)), false) => ("omen", false),
        (HistoryEvent::Patron(PatronEvent::ProphecySettled { is_fulfilled, .. }), true) => {
            (if *is_fulfilled { "relic" } else { "douse" }, false)
        }
        (HistoryEvent::Upheaved(_), false) => ("upheaval", false),
        _ => return,
    };
    if *screen == Screen::Burrow {
        let from =
            entry_area(entries, entry, &page).map_or(Vec2::ZERO, |place| lens.offset_from_centre(place.center()));
        // At speed there is so much bustle that it would be a din.
        let gain = if is_bustle { (shown.playhead.speed() as f32).sqrt().recip() } else { 1.0 };
        commands.trigger(PlaySound::new(patch).with_offset(from).with_gain(gain));
    }
}

/// Selects the Queen's music during and just after royal events, and otherwise the season's.
fn choose_music_theme(mut air: ResMut<AudioMix>, shown: ShownHistory, time: Res<Time<Real>>, mut pomp: Local<f32>) {
    let is_royal = shown.playhead.active_entries().any(|entry| match &shown.annals.entries[entry].happening {
        HistoryEvent::Fought(fight) => fight.defender.who.is_queen,
        other => matches!(other, HistoryEvent::Crowned { .. } | HistoryEvent::AgeEnded { .. }),
    });
    *pomp = if is_royal { QUEEN_THEME_SECONDS } else { *pomp - time.delta_secs() };
    air.theme = Some(match (shown.latest().era, shown.latest().date.season()) {
        _ if *pomp > 0.0 => MusicTheme("queen"),
        (Era::Spiders, Season::Spring) => MusicTheme("spring"),
        (Era::Spiders, Season::Summer) => MusicTheme("summer"),
        (Era::Spiders, Season::Fall) => MusicTheme("fall"),
        _ => MusicTheme("winter"),
    });
}

/// Plays the skittering of spiders walking in view, more often the more there are.
fn play_footsteps(
    mut commands: Commands,
    puppets: Query<&SpiderActor>,
    shown: ShownHistory,
    lens: Res<StageCamera>,
    time: Res<Time>,
    mut beat: Local<RepeatTimer>,
) {
    let walkers = || puppets.iter().filter(|puppet| puppet.pose.gait.1 > 0.8 && lens.view().contains(puppet.pose.at));
    let count = walkers().count();
    if count > 0 && shown.playhead.step > 0.0 && beat.tick(time.delta_secs(), 0.25 + 0.4 / count as f32) {
        let walker = walkers().nth(time.elapsed().subsec_millis() as usize % count);
        walker.into_iter().for_each(|walker| {
            commands.trigger(PlaySound::new("skitter").with_offset(lens.offset_from_centre(walker.pose.at)))
        });
    }
}
