//! The rules of the scene at sea: the signs that lead the ship to the beast, and the four turns for which it is up.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::{Clock, ROUND, TURN};
use crate::action::combat::conditions::Save;
use crate::action::sailor::Sailor;
use crate::content::Rulebook;
use crate::rules::{Dice, Seed};

/// How many sailors the player may choose among. The rest of the crew are hirelings.
pub const OFFERED: usize = 3;
/// Seconds that the beast takes to rear and plunge again.
const HEAVE: f32 = 2.5;

/// A player's command in the scene at sea.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Choose(usize),
    Throw,
    Leap,
    /// Waits until the beast takes the ship, and leaps at the last.
    Skip,
}

/// The stages of the scene at sea, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Phase {
    Choosing,
    Wreckage,
    Rumble,
    Spoor,
    Whirlpool,
    BeastIsUp,
    Over,
}

/// How the explorer got into the beast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entrance {
    #[default]
    Leapt,
    Swallowed,
    SlewTheBeast,
}

/// Whether a sailor is still on the ship, alive inside the beast, or dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Aboard,
    /// Swallowed, and alive.
    Inside,
    Dead,
}

/// Something that happened at sea, for the view to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sighting {
    /// A harpoon was thrown. Holds the damage done, or `None` if the beast was under water.
    Harpooned(Option<u32>),
    /// These sailors were swallowed, by index in the crew.
    Swallowed(Vec<usize>),
}

/// The sailors who start the dive, and how they got into the beast.
#[derive(Resource, Clone, Debug)]
pub struct Boarding {
    pub explorer: Sailor,
    pub survivors: Vec<Sailor>,
    pub entrance: Entrance,
    /// The sailor who was chosen, if they failed their save.
    pub lost: Option<String>,
}

/// The state of the scene at sea: the crew, the current phase and the beast's health.
#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct Voyage {
    pub crew: Vec<(Sailor, Fate)>,
    /// The index in `crew` of the player's sailor.
    pub chosen: usize,
    pub phase: Phase,
    /// Time since the phase began.
    pub clock: Clock,
    /// The beast's current and maximum hit points.
    pub hit_points: (i32, i32),
    pub entrance: Option<Entrance>,
    /// When the next harpoon can be thrown.
    reloaded: Clock,
    dice: Dice,
}

impl Voyage {
    /// Rolls this seed's crew and the beast's hit points.
    pub fn new(seed: &Seed, rulebook: &Rulebook) -> Self {
        let (mut dice, play) = (seed.dice("sea"), &rulebook.play);
        let hardiness = |place: usize| if place < OFFERED { play.explorer.hit_points } else { play.crew.hit_points };
        let crew = (0..play.crew.aboard)
            .map(|place| (Sailor::roll(hardiness(place), rulebook, &mut dice), Fate::Aboard))
            .collect();
        let whole = (0..rulebook.leviathan.beast.hd).map(|_| dice.d(8) as i32).sum();
        let (clock, reloaded) = default();
        Self {
            crew,
            chosen: 0,
            phase: Phase::Choosing,
            clock,
            hit_points: (whole, whole),
            entrance: None,
            reloaded,
            dice,
        }
    }

    /// How far the beast is out of the water, from 0 (under) to 1 (reared). A harpoon can reach it above a third.
    pub fn rearing(&self) -> f32 {
        0.5 - 0.5 * ops::cos((self.clock.seconds() / HEAVE + 0.5) * std::f32::consts::TAU)
    }

    /// Whether the beast is far enough out of the water to be harpooned.
    pub fn is_exposed(&self) -> bool {
        self.phase == Phase::BeastIsUp && self.rearing() > 0.33
    }

    /// Whether the harpoon has been reloaded.
    pub fn is_loaded(&self) -> bool {
        self.clock >= self.reloaded
    }

    /// Carries out a command if the phase allows it, and returns any event to show.
    pub fn obey(&mut self, order: Order, rulebook: &Rulebook) -> Option<Sighting> {
        match (order, self.phase) {
            (Order::Choose(place), Phase::Choosing) => {
                self.chosen = place;
                self.begin(Phase::Wreckage);
            }
            (Order::Throw, Phase::BeastIsUp) if self.is_loaded() => {
                self.reloaded = self.clock.after(rulebook.play.sea.reload);
                return Some(Sighting::Harpooned(self.is_exposed().then(|| self.harpoon(rulebook))));
            }
            (Order::Leap, Phase::BeastIsUp) => self.end(Entrance::Leapt),
            (Order::Skip, phase) if phase != Phase::Over => {
                self.crew[self.chosen].1 = Fate::Inside;
                self.swallow(usize::MAX, rulebook);
                self.end(Entrance::Leapt);
            }
            _ => {}
        }
        None
    }

    /// Advances the scene one tick: steps through the signs, then lets the beast heal and swallow sailors.
    pub fn tick(&mut self, rulebook: &Rulebook) -> Option<Sighting> {
        let (rules, beast) = (rulebook.play.sea, rulebook.leviathan.beast);
        self.clock = self.clock.after(crate::action::clock::TICK);
        let next = match self.phase {
            Phase::Wreckage => Phase::Rumble,
            Phase::Rumble => Phase::Spoor,
            Phase::Spoor => Phase::Whirlpool,
            Phase::Whirlpool => Phase::BeastIsUp,
            Phase::Choosing | Phase::Over => return None,
            Phase::BeastIsUp => {
                if self.clock.strikes(ROUND) {
                    self.hit_points.0 =
                        self.hit_points.1.min(self.hit_points.0 + self.dice.roll(beast.regenerates) as i32);
                }
                if !self.clock.strikes(TURN) {
                    return None;
                }
                // With its last turn it takes the ship, and all who are left.
                let is_the_last = self.clock.seconds() > (rules.turns_up as f32 - 0.5) * TURN;
                let count = if is_the_last { usize::MAX } else { self.dice.roll(beast.swallows) as usize };
                let swallowed = self.swallow(count, rulebook);
                if self.crew[self.chosen].1 != Fate::Aboard {
                    self.end(Entrance::Swallowed);
                }
                return Some(Sighting::Swallowed(swallowed));
            }
        };
        if self.clock.strikes(rules.sign_seconds) {
            self.begin(next);
        }
        None
    }

    /// The sailors who start the dive, or `None` until the scene is over.
    pub fn boarding(&self, rulebook: &Rulebook) -> Option<Boarding> {
        let chosen = &self.crew[self.chosen];
        let others = self.crew.iter().enumerate().filter(|(place, _)| *place != self.chosen).map(|(_, each)| each);
        let mut living = [chosen]
            .into_iter()
            .chain(others)
            .filter(|(_, fate)| *fate == Fate::Inside)
            .map(|(sailor, _)| sailor.clone());
        Some(Boarding {
            entrance: self.entrance?,
            explorer: living.next()?,
            survivors: living
                .take(rulebook.play.crew.survivors)
                .map(|sailor| Sailor { bandages: 1, ..sailor })
                .collect(),
            lost: (chosen.1 == Fate::Dead).then(|| chosen.0.name.clone()),
        })
    }

    /// Switches to a phase and restarts the clock.
    fn begin(&mut self, phase: Phase) {
        (self.phase, self.clock) = (phase, Clock::default());
    }

    /// Ends the scene, making sure that at least one sailor is alive inside the beast.
    fn end(&mut self, entrance: Entrance) {
        // Should every save fail, the chosen sailor is taken to have leapt, so that there is a game.
        if entrance != Entrance::Swallowed || self.crew.iter().all(|(_, fate)| *fate != Fate::Inside) {
            self.crew[self.chosen].1 = Fate::Inside;
        }
        self.entrance = Some(entrance);
        self.begin(Phase::Over);
    }

    /// Rolls and applies a harpoon's damage to the beast, and returns it. Ends the scene on a kill.
    fn harpoon(&mut self, rulebook: &Rulebook) -> u32 {
        let (play, beast) = (&rulebook.play, rulebook.leviathan.beast);
        let is_solid = self.dice.d(20) as i32 + play.explorer.attack_bonus >= 10 + beast.def;
        let harm = if is_solid { self.dice.roll(play.sea.harpoon) } else { play.blows.glance };
        self.hit_points.0 -= harm as i32;
        if self.hit_points.0 <= beast.dies_at {
            self.end(Entrance::SlewTheBeast);
        }
        harm
    }

    /// Swallows up to `count` sailors, who each save or die, and returns their indices. The chosen sailor goes last.
    fn swallow(&mut self, count: usize, rulebook: &Rulebook) -> Vec<usize> {
        let order = (0..self.crew.len()).rev().filter(|&place| place != self.chosen).chain([self.chosen]);
        let taken: Vec<usize> = order.filter(|&place| self.crew[place].1 == Fate::Aboard).take(count).collect();
        for &place in &taken {
            let is_saved = Save(rulebook.play.explorer.sv).is_made(&mut self.dice);
            self.crew[place].1 = if is_saved { Fate::Inside } else { Fate::Dead };
        }
        taken
    }
}

impl Boarding {
    /// The party that this seed gives if the scene at sea is skipped.
    pub fn skipping(seed: &Seed, rulebook: &Rulebook) -> Self {
        let mut voyage = Voyage::new(seed, rulebook);
        voyage.obey(Order::Skip, rulebook);
        voyage.boarding(rulebook).expect("a skip ends the scene")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::clock::ticks;

    /// A voyage advanced until the beast surfaces, with its next rolls fixed.
    fn with_the_beast_up(faces: &[u32]) -> Voyage {
        let mut voyage = Voyage::new(&Seed::from(1), Rulebook::standard());
        voyage.obey(Order::Choose(1), Rulebook::standard());
        wait(&mut voyage, 24.0);
        assert_eq!(voyage.phase, Phase::BeastIsUp);
        voyage.dice.load(faces);
        voyage
    }

    /// Ticks the voyage for this many seconds, and returns its events.
    fn wait(voyage: &mut Voyage, seconds: f32) -> Vec<Sighting> {
        (0..ticks(seconds)).filter_map(|_| voyage.tick(Rulebook::standard())).collect()
    }

    #[test]
    fn each_turn_it_swallows_1d4_hirelings_who_save_or_die_and_one_who_leaps_needs_no_save() {
        let mut voyage = with_the_beast_up(&[1, 1, 2, 12, 13, 20]);
        assert_eq!(wait(&mut voyage, 5.0), [Sighting::Swallowed(vec![11, 10])]);
        voyage.obey(Order::Leap, Rulebook::standard());
        let boarding = voyage.boarding(Rulebook::standard()).unwrap();
        assert_eq!((boarding.entrance, &boarding.explorer), (Entrance::Leapt, &voyage.crew[1].0));
        assert_eq!(boarding.survivors.iter().map(|each| &each.name).collect::<Vec<_>>(), [&voyage.crew[11].0.name]);
    }

    #[test]
    fn when_the_chosen_sailor_fails_the_save_play_goes_on_as_one_who_did_not() {
        let mut voyage = with_the_beast_up(&[1; 99]);
        wait(&mut voyage, 19.0);
        voyage.dice.load(&[1, 1, 1, 1, 1, 1, 1, 1, 1, 20]);
        wait(&mut voyage, 1.0);
        let boarding = voyage.boarding(Rulebook::standard()).unwrap();
        assert_eq!((boarding.lost, boarding.explorer), (Some(voyage.crew[1].0.name.clone()), voyage.crew[0].0.clone()));
        assert_eq!((boarding.entrance, boarding.survivors.len()), (Entrance::Swallowed, 3));
    }

    #[test]
    fn it_heals_1d8_a_round_until_it_is_at_minus_ten() {
        let mut voyage = with_the_beast_up(&[7, 9, 5, 7, 5]);
        voyage.hit_points.0 = 0;
        assert_eq!(voyage.obey(Order::Throw, Rulebook::standard()), Some(Sighting::Harpooned(Some(9))));
        wait(&mut voyage, 1.25);
        assert_eq!(voyage.obey(Order::Throw, Rulebook::standard()), Some(Sighting::Harpooned(None)));
        wait(&mut voyage, 1.25);
        assert_eq!((voyage.hit_points.0, voyage.entrance), (-4, None));
        voyage.hit_points.0 = -5;
        voyage.obey(Order::Throw, Rulebook::standard());
        assert_eq!(voyage.entrance, Some(Entrance::SlewTheBeast));
    }
}
