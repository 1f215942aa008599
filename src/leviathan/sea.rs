//! The rules of the scene at sea: the signs that lead the ship to the beast, and the four turns for which it is up.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::{Clock, ROUND, TURN};
use crate::action::combat::conditions::SavingThrow;
use crate::action::sailor::Sailor;
use crate::content::{Rulebook, TradeId};
use crate::rules::{Dice, Seed};

/// Seconds that the beast takes to rear and plunge again.
const REARING_PERIOD: f32 = 2.5;

/// A player's command in the scene at sea.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeaCommand {
    Choose(usize),
    Throw,
    Leap,
    /// Waits until the beast takes the ship, and leaps at the last.
    Skip,
}

/// The stages of the scene at sea, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ChasePhase {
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
pub enum EntryMethod {
    #[default]
    Leapt,
    Swallowed,
    SlewTheBeast,
}

/// Whether a sailor is still on the ship, alive inside the beast, or dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CrewStatus {
    Aboard,
    /// Swallowed, and alive.
    Inside,
    Dead,
}

/// Something that happened at sea, for the view to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChaseEvent {
    /// A harpoon was thrown. Holds the damage done, or `None` if the beast was under water.
    Harpooned(Option<u32>),
    /// These sailors were swallowed, by index in the crew.
    Swallowed(Vec<usize>),
}

/// The sailors who start the dive, and how they got into the beast.
#[derive(Resource, Clone, Debug)]
pub struct DiveParty {
    pub explorer: Sailor,
    pub survivors: Vec<Sailor>,
    pub entrance: EntryMethod,
    /// The sailor who was chosen, if they failed their save.
    pub lost: Option<String>,
}

/// The state of the scene at sea: the crew, the current phase and the beast's health.
#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct SeaChase {
    pub crew: Vec<(Sailor, CrewStatus)>,
    /// The index in `crew` of the player's sailor.
    pub chosen: usize,
    pub phase: ChasePhase,
    /// Time since the phase began.
    pub clock: Clock,
    /// The beast's current and maximum hit points.
    pub hit_points: (i32, i32),
    pub entrance: Option<EntryMethod>,
    /// When the next harpoon can be thrown.
    reloaded: Clock,
    dice: Dice,
}

impl SeaChase {
    /// Rolls this seed's crew and the beast's hit points.
    pub fn new(seed: &Seed, rulebook: &Rulebook) -> Self {
        let (mut dice, play) = (seed.dice("sea"), &rulebook.play);
        let first = Sailor::roll(play.explorer.hit_points, rulebook, &mut dice);
        let mut crew = Vec::new();
        for (place, &trade) in rulebook.trades.keys().cycle().take(play.crew.aboard).enumerate() {
            let rolled =
                if place == 0 { first.clone() } else { Sailor::roll(play.crew.hit_points, rulebook, &mut dice) };
            // Those on offer share one roll, so that they differ by their trades alone.
            let sailor = if place < rulebook.trades.len() {
                Sailor { name: rolled.name, look: rolled.look, ..first.clone() }
            } else {
                rolled
            };
            crew.push((sailor.with_trade(trade, rulebook), CrewStatus::Aboard));
        }
        let whole = (0..rulebook.leviathan.beast.hd).map(|_| dice.d(8) as i32).sum();
        let (clock, reloaded) = default();
        Self {
            crew,
            chosen: 0,
            phase: ChasePhase::Choosing,
            clock,
            hit_points: (whole, whole),
            entrance: None,
            reloaded,
            dice,
        }
    }

    /// Puts a sailor at the head of the crew, already chosen.
    pub fn led_by(mut self, sailor: Sailor) -> Self {
        self.crew[0].0 = sailor;
        self.enter_phase(ChasePhase::Wreckage);
        self
    }

    /// The sailors whom the player may choose among: the first of each trade. The rest of the crew are hirelings.
    pub fn on_offer(&self, rulebook: &Rulebook) -> impl ExactSizeIterator<Item = &Sailor> {
        self.crew.iter().take(rulebook.trades.len()).map(|(sailor, _)| sailor)
    }

    /// The index in `crew` of the sailor of this trade, or of the first if there is none.
    pub fn place_of(&self, trade: TradeId) -> usize {
        self.crew.iter().position(|(sailor, _)| sailor.trade == trade).unwrap_or(0)
    }

    /// How far the beast is out of the water, from 0 (under) to 1 (reared). A harpoon can reach it above a third.
    pub fn rearing(&self) -> f32 {
        0.5 - 0.5 * ops::cos((self.clock.seconds() / REARING_PERIOD + 0.5) * std::f32::consts::TAU)
    }

    /// Whether the beast is far enough out of the water to be harpooned.
    pub fn is_beast_exposed(&self) -> bool {
        self.phase == ChasePhase::BeastIsUp && self.rearing() > 0.33
    }

    /// Whether the harpoon has been reloaded.
    pub fn is_harpoon_ready(&self) -> bool {
        self.clock >= self.reloaded
    }

    /// Carries out a command if the phase allows it, and returns any event to show.
    pub fn apply_command(&mut self, order: SeaCommand, rulebook: &Rulebook) -> Option<ChaseEvent> {
        match (order, self.phase) {
            (SeaCommand::Choose(place), ChasePhase::Choosing) => {
                self.chosen = place;
                self.enter_phase(ChasePhase::Wreckage);
            }
            (SeaCommand::Throw, ChasePhase::BeastIsUp) if self.is_harpoon_ready() => {
                self.reloaded = self.clock.after(rulebook.play.sea.reload);
                return Some(ChaseEvent::Harpooned(self.is_beast_exposed().then(|| self.roll_harpoon_hit(rulebook))));
            }
            (SeaCommand::Leap, ChasePhase::BeastIsUp) => self.finish(EntryMethod::Leapt),
            (SeaCommand::Skip, phase) if phase != ChasePhase::Over => {
                self.crew[self.chosen].1 = CrewStatus::Inside;
                self.swallow(usize::MAX, rulebook);
                self.finish(EntryMethod::Leapt);
            }
            _ => {}
        }
        None
    }

    /// Advances the scene one tick: steps through the signs, then lets the beast heal and swallow sailors.
    pub fn tick(&mut self, rulebook: &Rulebook) -> Option<ChaseEvent> {
        let (rules, beast) = (rulebook.play.sea, rulebook.leviathan.beast);
        self.clock = self.clock.after(crate::action::clock::TICK);
        let next = match self.phase {
            ChasePhase::Wreckage => ChasePhase::Rumble,
            ChasePhase::Rumble => ChasePhase::Spoor,
            ChasePhase::Spoor => ChasePhase::Whirlpool,
            ChasePhase::Whirlpool => ChasePhase::BeastIsUp,
            ChasePhase::Choosing | ChasePhase::Over => return None,
            ChasePhase::BeastIsUp => {
                if self.clock.is_period_start(ROUND) {
                    self.hit_points.0 =
                        self.hit_points.1.min(self.hit_points.0 + self.dice.roll(beast.regenerates) as i32);
                }
                if !self.clock.is_period_start(TURN) {
                    return None;
                }
                // With its last turn it takes the ship, and all who are left.
                let is_the_last = self.clock.seconds() > (rules.turns_up as f32 - 0.5) * TURN;
                let count = if is_the_last { usize::MAX } else { self.dice.roll(beast.swallows) as usize };
                let swallowed = self.swallow(count, rulebook);
                if self.crew[self.chosen].1 != CrewStatus::Aboard {
                    self.finish(EntryMethod::Swallowed);
                }
                return Some(ChaseEvent::Swallowed(swallowed));
            }
        };
        if self.clock.is_period_start(rules.sign_seconds) {
            self.enter_phase(next);
        }
        None
    }

    /// The sailors who start the dive, or `None` until the scene is over.
    pub fn dive_party(&self, rulebook: &Rulebook) -> Option<DiveParty> {
        let chosen = &self.crew[self.chosen];
        let others = self.crew.iter().enumerate().filter(|(place, _)| *place != self.chosen).map(|(_, each)| each);
        let mut living = [chosen]
            .into_iter()
            .chain(others)
            .filter(|(_, fate)| *fate == CrewStatus::Inside)
            .map(|(sailor, _)| sailor.clone());
        Some(DiveParty {
            entrance: self.entrance?,
            explorer: living.next()?,
            survivors: living
                .take(rulebook.play.crew.survivors)
                .map(|sailor| Sailor { bandages: 1, ..sailor })
                .collect(),
            lost: (chosen.1 == CrewStatus::Dead).then(|| chosen.0.name.clone()),
        })
    }

    /// Switches to a phase and restarts the clock.
    fn enter_phase(&mut self, phase: ChasePhase) {
        (self.phase, self.clock) = (phase, Clock::default());
    }

    /// Ends the scene, making sure that at least one sailor is alive inside the beast.
    fn finish(&mut self, entrance: EntryMethod) {
        // Should every save fail, the chosen sailor is taken to have leapt, so that there is a game.
        if entrance != EntryMethod::Swallowed || self.crew.iter().all(|(_, fate)| *fate != CrewStatus::Inside) {
            self.crew[self.chosen].1 = CrewStatus::Inside;
        }
        self.entrance = Some(entrance);
        self.enter_phase(ChasePhase::Over);
    }

    /// Rolls and applies a harpoon's damage to the beast, and returns it. Ends the scene on a kill.
    fn roll_harpoon_hit(&mut self, rulebook: &Rulebook) -> u32 {
        let (play, beast) = (&rulebook.play, rulebook.leviathan.beast);
        let is_solid = self.dice.d(20) as i32 + play.explorer.attack_bonus >= 10 + beast.def;
        let harm = if is_solid { self.dice.roll(play.sea.harpoon) } else { play.blows.glance };
        self.hit_points.0 -= harm as i32;
        if self.hit_points.0 <= beast.dies_at {
            self.finish(EntryMethod::SlewTheBeast);
        }
        harm
    }

    /// Swallows up to `count` sailors, who each save or die, and returns their indices. The chosen sailor goes last.
    fn swallow(&mut self, count: usize, rulebook: &Rulebook) -> Vec<usize> {
        let order = (0..self.crew.len()).rev().filter(|&place| place != self.chosen).chain([self.chosen]);
        let taken: Vec<usize> = order.filter(|&place| self.crew[place].1 == CrewStatus::Aboard).take(count).collect();
        for &place in &taken {
            let is_saved = SavingThrow(rulebook.play.explorer.sv).succeeds(&mut self.dice);
            self.crew[place].1 = if is_saved { CrewStatus::Inside } else { CrewStatus::Dead };
        }
        taken
    }
}

impl DiveParty {
    /// The party that this seed gives if the scene at sea is skipped.
    pub fn from_skipped_chase(seed: &Seed, rulebook: &Rulebook) -> Self {
        Self::of_trade(TradeId::default(), seed, rulebook)
    }

    /// The party that this seed gives if the sailor of this trade is chosen, and the rest of the scene is skipped.
    pub fn of_trade(trade: TradeId, seed: &Seed, rulebook: &Rulebook) -> Self {
        let mut chase = SeaChase::new(seed, rulebook);
        chase.apply_command(SeaCommand::Choose(chase.place_of(trade)), rulebook);
        chase.apply_command(SeaCommand::Skip, rulebook);
        chase.dive_party(rulebook).expect("a skip ends the scene")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::clock::seconds_to_ticks;

    /// A chase advanced until the beast surfaces, with its next rolls fixed.
    fn chase_with_beast_up(faces: &[u32]) -> SeaChase {
        let mut chase = SeaChase::new(&Seed::from(1), Rulebook::standard());
        chase.apply_command(SeaCommand::Choose(1), Rulebook::standard());
        wait(&mut chase, 24.0);
        assert_eq!(chase.phase, ChasePhase::BeastIsUp);
        chase.dice.force_faces(faces);
        chase
    }

    /// Ticks the chase for this many seconds, and returns its events.
    fn wait(chase: &mut SeaChase, seconds: f32) -> Vec<ChaseEvent> {
        (0..seconds_to_ticks(seconds)).filter_map(|_| chase.tick(Rulebook::standard())).collect()
    }

    #[test]
    fn each_turn_it_swallows_1d4_hirelings_who_save_or_die_and_one_who_leaps_needs_no_save() {
        let mut chase = chase_with_beast_up(&[1, 1, 2, 12, 13, 20]);
        assert_eq!(wait(&mut chase, 5.0), [ChaseEvent::Swallowed(vec![11, 10])]);
        chase.apply_command(SeaCommand::Leap, Rulebook::standard());
        let boarding = chase.dive_party(Rulebook::standard()).unwrap();
        assert_eq!((boarding.entrance, &boarding.explorer), (EntryMethod::Leapt, &chase.crew[1].0));
        assert_eq!(boarding.survivors.iter().map(|each| &each.name).collect::<Vec<_>>(), [&chase.crew[11].0.name]);
    }

    #[test]
    fn when_the_chosen_sailor_fails_the_save_play_goes_on_as_one_who_did_not() {
        let mut chase = chase_with_beast_up(&[1; 99]);
        wait(&mut chase, 19.0);
        chase.dice.force_faces(&[1, 1, 1, 1, 1, 1, 1, 1, 1, 20]);
        wait(&mut chase, 1.0);
        let boarding = chase.dive_party(Rulebook::standard()).unwrap();
        assert_eq!((boarding.lost, boarding.explorer), (Some(chase.crew[1].0.name.clone()), chase.crew[0].0.clone()));
        assert_eq!((boarding.entrance, boarding.survivors.len()), (EntryMethod::Swallowed, 3));
    }

    #[test]
    fn it_heals_1d8_a_round_until_it_is_at_minus_ten() {
        let mut chase = chase_with_beast_up(&[7, 9, 5, 7, 5]);
        chase.hit_points.0 = 0;
        assert_eq!(chase.apply_command(SeaCommand::Throw, Rulebook::standard()), Some(ChaseEvent::Harpooned(Some(9))));
        wait(&mut chase, 1.25);
        assert_eq!(chase.apply_command(SeaCommand::Throw, Rulebook::standard()), Some(ChaseEvent::Harpooned(None)));
        wait(&mut chase, 1.25);
        assert_eq!((chase.hit_points.0, chase.entrance), (-4, None));
        chase.hit_points.0 = -5;
        chase.apply_command(SeaCommand::Throw, Rulebook::standard());
        assert_eq!(chase.entrance, Some(EntryMethod::SlewTheBeast));
    }
}
