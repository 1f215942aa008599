//! The autopilot. It writes the same [`ActorInput`] as a player, from what it has seen, a quarter of a second late.
//!
//! [`perception`] gathers what is in view, [`plan`] settles on a [`PilotGoal`], [`navigation`] routes between organs,
//! and [`evasion`] overrides the walk when something is about to land.

mod evasion;
mod lookouts;
mod navigation;
mod perception;
mod plan;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::{Clock, TURN};
use crate::action::components::Player;
use crate::action::input::{ActorAction, ActorInput};
use crate::action::pathing::PathFollower;
use crate::action::schedule::TickSet;
use crate::content::Rulebook;
use crate::leviathan::sea::{CrewStatus, SELECTABLE_SAILORS, SeaCommand, Voyage, VoyagePhase};
use crate::rules::{Dice, Seed};
use perception::{PilotSenses, Threat};

/// Seconds between something showing and the autopilot's acting on it.
const REACTION_SECONDS: f32 = 0.25;

/// The autopilot's abilities. Each can be switched off, to measure what it is worth.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PilotSkills {
    pub dodges: bool,
    /// Whether it plans routes, waits and drops loot so as not to run out of breath.
    pub minds_its_air: bool,
    /// Without this, the relics that it finds do nothing.
    pub has_powers: bool,
    /// Whether it reads an emigrant's page before it pays her.
    pub knows_lives: bool,
}

impl Default for PilotSkills {
    fn default() -> Self {
        Self { dodges: true, minds_its_air: true, has_powers: true, knows_lives: true }
    }
}

/// What the autopilot is currently trying to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PilotGoal {
    /// Walk to this point, to see more of the site.
    Survey(Vec2),
    Fight(Entity),
    Loot(Entity),
    Greet(Entity),
    /// Leave by the door with this passage, for this reason.
    Go(usize, GoalReason),
    Wait(GoalReason),
    /// Cut through the wall of the Gills, and leave.
    CutOut,
    Swim,
}

/// Why the autopilot is going to another site, or waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GoalReason {
    Explore,
    /// To follow the silk toward a relic.
    Seek,
    Leave,
    Flee,
    Breathe,
    Heal,
    Pulse,
}

impl PilotGoal {
    /// A short phrase that describes the goal to the user, such as "running away".
    pub fn description(self) -> &'static str {
        match self {
            Self::Survey(_) => "looking round",
            Self::Fight(_) => "fighting",
            Self::Loot(_) => "going for loot",
            Self::Greet(_) => "going to meet someone",
            Self::Go(_, GoalReason::Seek) => "following the silk",
            Self::Go(_, GoalReason::Leave) => "making for the Gills",
            Self::Go(_, GoalReason::Flee) => "running away",
            Self::Go(_, GoalReason::Breathe) => "making for air",
            Self::Go(_, GoalReason::Heal) => "making for good air, to heal",
            Self::Go(..) => "making for somewhere new",
            Self::Wait(GoalReason::Heal) => "resting in good air",
            Self::Wait(GoalReason::Pulse) => "waiting for the Heart’s pulse to pass",
            Self::Wait(_) => "getting its breath back",
            Self::CutOut => "cutting its way out",
            Self::Swim => "swimming for the light",
        }
    }
}

/// The bot's goal and memory. While this resource exists, the bot controls the player.
#[derive(Resource, Serialize, Deserialize)]
#[component(map_entities)]
pub struct Autopilot {
    pub aim: PilotGoal,
    skills: PilotSkills,
    /// When it last chose a goal, and in which site.
    planned: Option<(Clock, usize)>,
    /// By site, the stretches of it that have been in view.
    surveyed: BTreeMap<usize, BTreeSet<i32>>,
    /// The doors that it has seen, by site and passage.
    doors: BTreeSet<(usize, usize)>,
    /// The loot and people that it has seen.
    noticed: BTreeSet<Entity>,
    /// The loot, people and foes that it has given up on.
    forgone: BTreeSet<Entity>,
    /// Since when it has been after the same thing, with nothing to show for it.
    trying_since: Clock,
    is_leaving: bool,
    /// The threats of each of the last few ticks, and the site that they were in.
    glimpses: VecDeque<(usize, Vec<Threat>)>,
    /// The way that it has chosen to step, out of a threat.
    sidestep: Option<Vec2>,
    route: PathFollower,
    /// Dice for errors of aim and timing. They are its own, so that it does not disturb the game's.
    nerves: Dice,
    /// How many seconds before the next blow lands it will dodge.
    timing: f32,
}

impl MapEntities for Autopilot {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        if let PilotGoal::Fight(entity) | PilotGoal::Loot(entity) | PilotGoal::Greet(entity) = &mut self.aim {
            entity.map_entities(mapper);
        }
        self.noticed.map_entities(mapper);
        self.forgone.map_entities(mapper);
    }
}

impl Autopilot {
    pub fn new(seed: &Seed, skills: PilotSkills) -> Self {
        Self {
            aim: PilotGoal::Wait(GoalReason::Breathe),
            skills,
            planned: None,
            surveyed: default(),
            doors: default(),
            noticed: default(),
            forgone: default(),
            trying_since: default(),
            is_leaving: false,
            glimpses: default(),
            sidestep: None,
            route: PathFollower::avoiding_pools(),
            nerves: seed.dice("nerves"),
            timing: 0.14,
        }
    }
}

/// The autopilot's next order in the scene at sea, if any.
/// It picks the hardiest sailor, keeps throwing harpoons, and leaps before the beast takes the ship.
pub fn choose_sea_order(voyage: &Voyage, rulebook: &Rulebook) -> Option<SeaCommand> {
    let hardiness = |&place: &usize| voyage.crew[place].0.hit_points + 2 * voyage.crew[place].0.con;
    let is_last_aboard = voyage.crew.iter().filter(|(_, fate)| *fate == CrewStatus::Aboard).count() <= 4;
    let is_a_turn_ending = voyage.clock.seconds_into_period(TURN) > TURN - 0.6;
    let is_the_last_turn = voyage.clock.seconds() > (rulebook.play.sea.turns_up - 1) as f32 * TURN;
    match voyage.phase {
        VoyagePhase::Choosing if voyage.clock.seconds() > 2.0 => {
            (0..SELECTABLE_SAILORS).max_by_key(hardiness).map(SeaCommand::Choose)
        }
        VoyagePhase::BeastIsUp if is_a_turn_ending && (is_last_aboard || is_the_last_turn) => Some(SeaCommand::Leap),
        // A dead beast sinks, and it does not care for the swim.
        VoyagePhase::BeastIsUp if voyage.is_beast_exposed() && voyage.hit_points.0 > 5 => Some(SeaCommand::Throw),
        _ => None,
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, run_autopilot.in_set(TickSet::Think).run_if(resource_exists::<Autopilot>));
}

/// Writes the player's input for this tick: observes, replans when due, acts on its goal, and evades threats.
fn run_autopilot(mut pilot: ResMut<Autopilot>, mut intent: Single<&mut ActorInput, With<Player>>, senses: PilotSenses) {
    (intent.walk, intent.aim) = (Vec2::ZERO, None);
    let Some(view) = senses.observe(&mut pilot) else {
        (pilot.aim, intent.walk) = (PilotGoal::Swim, Vec2::NEG_Y);
        if pilot.skills.minds_its_air && senses.is_too_heavy_to_surface() {
            intent.press(ActorAction::Drop);
        }
        return;
    };
    let here = view.site.id;
    if pilot.planned.is_none_or(|(at, site)| view.now.since(at) >= REACTION_SECONDS || site != here) {
        if pilot.planned.is_some_and(|(_, site)| site != here) {
            pilot.route.reset();
        }
        pilot.planned = Some((view.now, here));
        plan::update_goal(&mut pilot, &view, &senses);
    }
    plan::act_on_goal(&mut pilot, &view, &mut intent);
    evasion::evade(&mut pilot, &view, &mut intent);
}
