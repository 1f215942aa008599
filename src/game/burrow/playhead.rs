//! Plays back the burrow's history: pausing, speed and seeking. Chapters are simulated as playback reaches them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::BurrowViewSystems;
use super::timing::{self, EntryTiming};
use crate::burrow::history::record::{BurrowCensus, HistoryEntry};
use crate::burrow::{BurrowState, History, play_next_chapter};
use crate::game::input::RequestedActions;
use crate::game::input_action::InputAction;
use crate::game::{FrameSet, Screen};
use crate::save::SavedPlayback;

/// The playback speed multipliers that the player can cycle through.
const PLAYBACK_SPEEDS: [u32; 5] = [1, 2, 4, 8, 16];

/// The part of a fight's animation at which playback can stop, with the dice shown and nobody yet eaten.
const STOP_PROGRESS: f32 = 0.9;

/// The position, speed and pause state of playback through the burrow's history.
#[derive(Resource, Default)]
pub struct Playhead {
    /// How many entries have begun to be animated, and how many have landed (had their result shown).
    begun: usize,
    landed: usize,
    /// The timings of the current chapter's entries.
    cues: Vec<EntryTiming>,
    /// Seconds into the current chapter's timings.
    time: f32,
    pub is_paused: bool,
    /// Whether playback waits for the watcher to make a choice.
    pub is_held: bool,
    /// A fight's entry, in which playback stops once the dice have settled.
    pub stop_in: Option<usize>,
    pub is_finished: bool,
    /// Index into [`PLAYBACK_SPEEDS`].
    gear: usize,
    /// Set after a jump, to hold playback for one frame while the actors respawn.
    is_settling: bool,
    /// Seconds of playback that this frame covers: 0 while paused.
    pub step: f32,
}

impl Playhead {
    /// The playback speed multiplier.
    pub fn speed(&self) -> u32 {
        PLAYBACK_SPEEDS[self.gear]
    }

    /// The position, speed and pause state, as they are saved.
    pub fn saved_playback(&self) -> SavedPlayback {
        SavedPlayback { shown: self.landed, speed: self.gear, is_paused: self.is_paused }
    }

    /// Goes back to the start, at the same speed.
    pub fn rewind(&mut self) {
        *self = Self { gear: self.gear, ..default() };
    }

    /// The indices of the entries that are being animated, or are in the pause after their result.
    pub fn active_entries(&self) -> impl Iterator<Item = usize> {
        self.cues.iter().filter(|cue| cue.entry < self.begun && self.time < cue.ends).map(|cue| cue.entry)
    }

    /// Seconds of playback until it must stop in a fight, if it must.
    pub fn seconds_to_stop(&self) -> Option<f32> {
        let cue = self.cues.iter().find(|cue| Some(cue.entry) == self.stop_in)?;
        Some((cue.begins.lerp(cue.lands, STOP_PROGRESS) - self.time).max(0.0))
    }

    /// How far an entry's animation has got: 0 before it begins, and 1 once it has landed.
    pub fn progress(&self, entry: usize) -> f32 {
        match self.cues.iter().find(|cue| cue.entry == entry) {
            _ if entry < self.landed.max(1) => 1.0,
            Some(cue) if entry < self.begun => {
                ((self.time - cue.begins) / (cue.lands - cue.begins).max(0.01)).min(0.99)
            }
            _ => 0.0,
        }
    }
}

/// Triggered when a history entry's animation starts. Its result will be shown in `seconds`.
#[derive(Event)]
pub struct EntryBegan {
    pub entry: usize,
    pub seconds: f32,
}

/// Triggered when a history entry's animation finishes and its result is shown. Holds the entry's index.
#[derive(Event)]
pub struct EntryLanded(pub usize);

/// Triggered when the playhead jumps, so that views drop their animations and respawn their actors at rest.
#[derive(Event)]
pub struct PlayheadJumped;

/// System parameter for the history up to the playhead, which is a little behind the simulation.
#[derive(SystemParam)]
pub struct ShownHistory<'w> {
    pub playhead: Res<'w, Playhead>,
    pub annals: Res<'w, History>,
}

impl ShownHistory<'_> {
    /// The entries whose results have been shown. There is always at least one.
    pub fn entries(&self) -> &[HistoryEntry] {
        &self.annals.entries[..self.playhead.landed.max(1)]
    }

    /// The last entry whose result has been shown.
    pub fn latest(&self) -> &HistoryEntry {
        &self.annals.entries[self.playhead.landed.max(1) - 1]
    }

    /// The state of the burrow at the playhead.
    pub fn census(&self) -> &BurrowCensus {
        &self.latest().census
    }

    /// Whether the current chapter has entries still to be shown.
    pub fn is_mid_chapter(&self) -> bool {
        self.annals.entries.get(self.entries().len()).is_some_and(|next| next.chapter() == self.latest().chapter())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playhead>().add_systems(
        Update,
        (apply_playback_input.run_if(in_state(Screen::Burrow)), advance_playhead)
            .chain()
            .in_set(BurrowViewSystems)
            .in_set(FrameSet::Advance),
    );
}

/// Handles the pause, speed, step and skip actions.
fn apply_playback_input(mut commands: Commands, mut playhead: ResMut<Playhead>, asked: Res<RequestedActions>) {
    for &action in asked.iter() {
        match action {
            InputAction::PlayOrPause => playhead.is_paused ^= true,
            InputAction::Faster => playhead.gear = (playhead.gear + 1) % PLAYBACK_SPEEDS.len(),
            InputAction::Slower => playhead.gear = playhead.gear.saturating_sub(1),
            InputAction::Step | InputAction::StepBack | InputAction::SkipToEnd => {
                playhead.is_paused = action != InputAction::SkipToEnd;
                commands.run_system_cached_with(seek_by_action, action);
            }
            _ => {}
        }
    }
}

/// Jumps one chapter forward, one back, or to the end, according to the action.
fn seek_by_action(In(action): In<InputAction>, mut commands: Commands, shown: ShownHistory) {
    let now = shown.latest().chapter();
    let chapter = match action {
        InputAction::Step => now + u32::from(!shown.is_mid_chapter()),
        InputAction::StepBack => now.saturating_sub(1),
        _ => u32::MAX,
    };
    commands.queue(move |world: &mut World| jump_to_chapter_end(world, chapter));
}

/// Simulates the burrow until its history includes `chapter`, or is over.
fn simulate_through(world: &mut World, chapter: u32) {
    while !world.resource::<BurrowState>().is_over && world.resource::<History>().last_chapter() < chapter {
        play_next_chapter(world);
    }
}

/// Jumps to the end of a chapter, simulating up to it if need be, or to the history's end if that comes first.
pub fn jump_to_chapter_end(world: &mut World, chapter: u32) {
    simulate_through(world, chapter);
    let landed = world.resource::<History>().entries.partition_point(|entry| entry.chapter() <= chapter);
    jump_to_entry(world, landed);
}

/// Restores the position, speed and pause state from [`Playhead::saved_playback`].
pub fn restore_playback(world: &mut World, saved: SavedPlayback) {
    let mut playhead = world.resource_mut::<Playhead>();
    (playhead.gear, playhead.is_paused) = (saved.speed.min(PLAYBACK_SPEEDS.len() - 1), saved.is_paused);
    jump_to_entry(world, saved.shown.min(world.resource::<History>().entries.len()));
}

/// Moves the playhead to where `landed` entries have been shown, and triggers [`PlayheadJumped`].
pub fn jump_to_entry(world: &mut World, landed: usize) {
    let is_finished = world.resource::<BurrowState>().is_over && landed == world.resource::<History>().entries.len();
    let mut playhead = world.resource_mut::<Playhead>();
    *playhead = Playhead {
        begun: landed,
        landed,
        is_finished,
        is_paused: playhead.is_paused,
        is_held: playhead.is_held,
        gear: playhead.gear,
        is_settling: true,
        ..default()
    };
    world.trigger(PlayheadJumped);
}

/// Advances playback by one frame, triggering [`EntryBegan`] and [`EntryLanded`] as their times pass.
pub(super) fn advance_playhead(world: &mut World) {
    let seconds = world.resource::<Time>().delta_secs();
    let mut playhead = world.resource_mut::<Playhead>();
    let is_still = std::mem::take(&mut playhead.is_settling) || playhead.is_paused || playhead.is_held;
    playhead.step = if is_still { 0.0 } else { seconds * playhead.speed() as f32 };
    playhead.step = playhead.step.min(playhead.seconds_to_stop().unwrap_or(f32::MAX));
    playhead.time += playhead.step;
    if is_still || playhead.is_finished {
        return;
    }
    if playhead
        .cues
        .last()
        .is_none_or(|last| playhead.landed > last.entry && playhead.time >= timing::total_seconds(&playhead.cues))
    {
        schedule_next_chapter(world);
    }
    loop {
        let mut playhead = world.resource_mut::<Playhead>();
        let cue_for = |entry: usize| playhead.cues.iter().copied().find(|cue| cue.entry == entry);
        if let Some(cue) =
            cue_for(playhead.landed).filter(|cue| cue.entry < playhead.begun && cue.lands <= playhead.time)
        {
            playhead.landed += 1;
            world.trigger(EntryLanded(cue.entry));
        } else if let Some(cue) = cue_for(playhead.begun).filter(|cue| cue.begins <= playhead.time) {
            playhead.begun += 1;
            world.trigger(EntryBegan { entry: cue.entry, seconds: cue.lands - cue.begins });
        } else {
            return;
        }
        world.flush();
    }
}

/// Simulates the next chapter if need be and times its entries. Finishes playback if there are none.
fn schedule_next_chapter(world: &mut World) {
    let next = world.resource::<Playhead>().landed;
    let annals = world.resource::<History>();
    simulate_through(world, annals.entries.get(next).map_or(annals.last_chapter() + 1, HistoryEntry::chapter));
    let cues = timing::schedule_chapter(&world.resource::<History>().entries, next);
    let mut playhead = world.resource_mut::<Playhead>();
    (playhead.is_finished, playhead.time) = (cues.is_empty(), 0.0);
    playhead.cues = cues;
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::burrow;
    use crate::burrow::map::BurrowMap;
    use crate::export::burrow::BurrowReport;
    use crate::rules::Seed;

    /// The burrow's export report as JSON, for comparing worlds.
    fn report_json(world: &World) -> String {
        serde_json::to_string(&BurrowReport::new(world.resource(), world.resource(), world.resource())).unwrap()
    }

    #[test]
    fn watching_at_any_speed_skipping_and_scrubbing_all_give_the_world_of_the_command_line() {
        let (mut windowless, mut app) = (App::new(), App::new());
        windowless.add_plugins(burrow::plugin);
        app.add_plugins((burrow::plugin, burrow::map::plugin)).init_resource::<Time>();
        let world = app.world_mut();
        world.resource_mut::<Time>().advance_by(Duration::from_millis(100));
        let scrubs: [&[u32]; 3] = [&[], &[u32::MAX], &[20, 3, 9, 0, 45, 1, u32::MAX, 30]];

        for seed in ["42", "7~12.3", "silk"].map(Seed::from) {
            burrow::play_whole_history(windowless.world_mut(), &seed);
            burrow::play_whole_history(world, &seed);
            let (whole, page) = (world.resource::<History>().clone(), world.resource::<BurrowMap>().clone());
            for (gear, jumps) in (0..PLAYBACK_SPEEDS.len()).flat_map(|gear| scrubs.map(|jumps| (gear, jumps))) {
                burrow::start_burrow_history(world, &seed);
                world.insert_resource(Playhead { gear, ..default() });
                for &chapter in jumps {
                    (0..25).for_each(|_| advance_playhead(world));
                    jump_to_chapter_end(world, chapter);
                }
                (0..12_000).for_each(|_| advance_playhead(world));
                let playhead = world.resource::<Playhead>();
                assert_eq!((playhead.is_finished, playhead.landed), (true, whole.entries.len()));
                assert!(
                    world.resource::<History>() == &whole && world.resource::<BurrowMap>().features == page.features
                );
                assert_eq!(
                    (&world.resource::<BurrowMap>().digs, report_json(world)),
                    (&page.digs, report_json(windowless.world()))
                );
            }
        }
    }
}
