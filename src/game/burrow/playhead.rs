//! How far through the annals the spectator is. Seasons are played as it reaches them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::InView;
use super::cues::{self, Cue};
use crate::burrow::annals::{Census, Entry};
use crate::burrow::{Age, Annals, Date, play_season};
use crate::game::input::{Action, Asked};
use crate::game::{Frame, Screen};

const SPEEDS: [u32; 5] = [1, 2, 4, 8, 16];

#[derive(Resource, Default)]
pub struct Playhead {
    /// How many entries have begun to be acted out, and how many have landed.
    begun: usize,
    landed: usize,
    cues: Vec<Cue>,
    /// Seconds into the cues.
    time: f32,
    pub is_paused: bool,
    pub is_finished: bool,
    gear: usize,
    /// Seconds of the show that this frame covers.
    pub step: f32,
}

impl Playhead {
    pub fn speed(&self) -> u32 {
        SPEEDS[self.gear]
    }

    /// From 0 before an entry begins, to 1 once it has landed.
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

/// An entry starts to be acted out, and will land in that many seconds.
#[derive(Event)]
pub struct Began {
    pub entry: usize,
    pub seconds: f32,
}

/// An entry's result is now what is shown.
#[derive(Event)]
pub struct Landed(pub usize);

/// The playhead has jumped, and everyone should be at home.
#[derive(Event)]
pub struct Cut;

/// The burrow as the spectator sees it, which is a little behind the rules.
#[derive(SystemParam)]
pub struct Shown<'w> {
    pub playhead: Res<'w, Playhead>,
    pub annals: Res<'w, Annals>,
}

impl Shown<'_> {
    pub fn entries(&self) -> &[Entry] {
        &self.annals.entries[..self.playhead.landed.max(1)]
    }

    pub fn latest(&self) -> &Entry {
        &self.annals.entries[self.playhead.landed.max(1) - 1]
    }

    pub fn census(&self) -> &Census {
        &self.latest().census
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playhead>().add_systems(
        Update,
        (obey.run_if(in_state(Screen::Burrow)), advance).chain().in_set(InView).in_set(Frame::Advance),
    );
}

fn obey(mut commands: Commands, mut playhead: ResMut<Playhead>, annals: Res<Annals>, asked: Res<Asked>) {
    let date = annals.entries[playhead.landed.max(1) - 1].date;
    let is_mid_season = annals.entries.get(playhead.landed).is_some_and(|next| next.date == date);
    for action in asked.iter() {
        let target = match action {
            Action::Step => Date(date.0 + u32::from(!is_mid_season)),
            Action::StepBack => Date(date.0.saturating_sub(1)),
            Action::SkipToEnd => Date(u32::MAX),
            _ => {
                match action {
                    Action::PlayOrPause => playhead.is_paused ^= true,
                    Action::Faster => playhead.gear = (playhead.gear + 1) % SPEEDS.len(),
                    Action::Slower => playhead.gear = playhead.gear.saturating_sub(1),
                    _ => {}
                }
                continue;
            }
        };
        playhead.is_paused = *action != Action::SkipToEnd;
        commands.queue(move |world: &mut World| cut_to_end_of(world, target));
    }
}

/// Jumps to the end of a season, or of the age if that comes first.
pub fn cut_to_end_of(world: &mut World, date: Date) {
    while world.resource::<Age>().ending.is_none() && world.resource::<Age>().date <= date {
        play_season(world);
    }
    let landed = world.resource::<Annals>().entries.partition_point(|entry| entry.date <= date);
    cut_to(world, landed);
}

/// Jumps to where that many entries have landed.
pub fn cut_to(world: &mut World, landed: usize) {
    let is_finished = world.resource::<Age>().ending.is_some() && landed == world.resource::<Annals>().entries.len();
    let mut playhead = world.resource_mut::<Playhead>();
    *playhead = Playhead {
        begun: landed,
        landed,
        is_finished,
        is_paused: playhead.is_paused,
        gear: playhead.gear,
        ..default()
    };
    world.trigger(Cut);
}

fn advance(world: &mut World) {
    let seconds = world.resource::<Time>().delta_secs();
    let mut playhead = world.resource_mut::<Playhead>();
    playhead.step = if playhead.is_paused { 0.0 } else { seconds * playhead.speed() as f32 };
    playhead.time += playhead.step;
    if playhead.is_paused || playhead.is_finished {
        return;
    }
    if playhead.cues.last().is_none_or(|last| playhead.landed > last.entry && playhead.time >= last.ends) {
        cue_the_next_season(world);
    }
    loop {
        let mut playhead = world.resource_mut::<Playhead>();
        let cue_for = |entry: usize| playhead.cues.iter().copied().find(|cue| cue.entry == entry);
        if let Some(cue) =
            cue_for(playhead.landed).filter(|cue| cue.entry < playhead.begun && cue.lands <= playhead.time)
        {
            playhead.landed += 1;
            world.trigger(Landed(cue.entry));
        } else if let Some(cue) = cue_for(playhead.begun).filter(|cue| cue.begins <= playhead.time) {
            playhead.begun += 1;
            world.trigger(Began { entry: cue.entry, seconds: cue.lands - cue.begins });
        } else {
            return;
        }
        world.flush();
    }
}

fn cue_the_next_season(world: &mut World) {
    let next = world.resource::<Playhead>().landed;
    // The founding shares its date with the first spring, which must be played before it is cued.
    if next == 0 || next == world.resource::<Annals>().entries.len() {
        play_season(world);
    }
    let cues = cues::for_the_season(&world.resource::<Annals>().entries, next);
    let mut playhead = world.resource_mut::<Playhead>();
    (playhead.is_finished, playhead.time) = (cues.is_empty(), 0.0);
    playhead.cues = cues;
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::burrow;
    use crate::rules::Seed;

    #[test]
    fn watching_at_any_speed_and_jumping_about_gives_the_world_of_the_command_line() {
        let seed = Seed::from(42);
        let mut app = App::new();
        app.add_plugins(burrow::plugin).init_resource::<Time>();
        let world = app.world_mut();
        burrow::play_age(world, &seed);
        let whole = world.resource::<Annals>().clone();

        world.resource_mut::<Time>().advance_by(Duration::from_millis(100));
        for gear in 0..SPEEDS.len() {
            burrow::found(world, &seed);
            world.insert_resource(Playhead { gear, ..default() });
            let mut jumps = [(30, 20), (31, 3), (60, 9)].into_iter().peekable();
            for frame in 0..20_000 {
                advance(world);
                if let Some((_, date)) = jumps.next_if(|(at, _)| *at == frame) {
                    cut_to_end_of(world, Date(date));
                }
            }
            let playhead = world.resource::<Playhead>();
            assert_eq!((playhead.is_finished, playhead.landed), (true, whole.entries.len()));
            assert_eq!(world.resource::<Annals>(), &whole);
        }
    }
}
