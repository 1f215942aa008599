//! The autopilot. It writes the same [`ActorInput`] as a player, from what it has seen, a quarter of a second late.
//!
//! [`perception`] gathers what is in view, and [`plan`] settles on a [`PilotGoal`], with [`navigation`] between organs,
//! [`air`] under water and [`heist`] for features and guardians. [`act`] turns the goal into input, and [`evasion`]
//! overrides the walk when something is about to land. [`builds`] chooses perks and arms, and uses abilities.

mod act;
mod air;
mod builds;
mod evasion;
mod heist;
mod lookouts;
mod navigation;
mod perception;
mod plan;
mod view;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::{Clock, TURN};
use crate::action::components::Player;
use crate::action::input::ActorInput;
use crate::action::pathing::PathFollower;
use crate::action::schedule::{ActionSystems, PlayerInputSystems, TickSet};
use crate::content::{Rulebook, TradeId};
use crate::leviathan::sea::{ChasePhase, CrewStatus, SeaChase, SeaCommand};
use crate::rules::{Dice, Seed};
use perception::PilotSenses;
use view::Threat;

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
    /// Whether it reads an emigrant's page before it pays her, and the shade's before it goes near.
    pub knows_lives: bool,
    #[serde(default)]
    pub perks: PerkPolicy,
}

/// How the autopilot answers a choice of perks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PerkPolicy {
    /// It builds on the theme that it has most of.
    #[default]
    Themed,
    Random,
    /// It takes none.
    Pass,
}

impl Default for PilotSkills {
    fn default() -> Self {
        Self { dodges: true, minds_its_air: true, has_powers: true, knows_lives: true, perks: PerkPolicy::Themed }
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
    /// Open this cache.
    Open(Entity),
    /// Stand in the pocket of air at this point.
    Breathe(Vec2),
    /// Kill the Heart in this site, to stop its pulse.
    StopHeart,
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
    /// To reach the organ where a relic is said to lie.
    Seek,
    Leave,
    Breathe,
    Heal,
    Pulse,
}

impl PilotGoal {
    /// A short phrase that describes the goal to the user, such as "fighting".
    pub fn description(self) -> &'static str {
        match self {
            Self::Survey(_) => "looking round",
            Self::Fight(_) => "fighting",
            Self::Loot(_) => "going for loot",
            Self::Greet(_) => "going to meet someone",
            Self::Open(_) => "taking a chance on something",
            Self::Breathe(_) => "breathing in a pocket of air",
            Self::StopHeart => "stopping the Heart",
            Self::Go(_, GoalReason::Seek) => "making for a relic",
            Self::Go(_, GoalReason::Leave) => "making for the Gills",

            Self::Go(_, GoalReason::Breathe) => "making for air",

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
    /// The pocket of air that it last filled its lungs in, in this site.
    #[serde(default)]
    last_pocket: Option<Vec2>,
    /// Where it last stood clear of sleepers and deep water.
    #[serde(default)]
    safe_spot: Vec2,
    /// Whether it has gone back there, to breathe or to let sleepers settle.
    #[serde(default)]
    is_backing_off: bool,
}

impl MapEntities for Autopilot {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        if let PilotGoal::Fight(entity) | PilotGoal::Loot(entity) | PilotGoal::Greet(entity) | PilotGoal::Open(entity) =
            &mut self.aim
        {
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

            noticed: default(),
            forgone: default(),
            trying_since: default(),
            is_leaving: false,
            glimpses: default(),
            sidestep: None,
            route: PathFollower::avoiding_pools(),
            nerves: seed.dice("nerves"),
            timing: 0.14,
            last_pocket: None,
            safe_spot: Vec2::ZERO,
            is_backing_off: false,
        }
    }
}

/// The autopilot's next order in the scene at sea, if any.
/// It picks the sailor of `trade`, or else one by the seed, keeps throwing, and leaps before the beast takes the ship.
pub fn choose_sea_order(chase: &SeaChase, trade: Option<TradeId>, rulebook: &Rulebook) -> Option<SeaCommand> {
    let is_last_aboard = chase.crew.iter().filter(|(_, fate)| *fate == CrewStatus::Aboard).count() <= 4;
    let is_a_turn_ending = chase.clock.seconds_into_period(TURN) > TURN - 0.6;
    let is_the_last_turn = chase.clock.seconds() > (rulebook.play.sea.turns_up - 1) as f32 * TURN;
    match chase.phase {
        ChasePhase::Choosing if chase.clock.seconds() > 2.0 => {
            let any = (chase.crew[0].0.look % chase.on_offer(rulebook).len() as u64) as usize;
            Some(SeaCommand::Choose(trade.map_or(any, |trade| chase.place_of(trade))))
        }
        ChasePhase::BeastIsUp if is_a_turn_ending && (is_last_aboard || is_the_last_turn) => Some(SeaCommand::Leap),
        // A dead beast sinks, and it does not care for the swim.
        ChasePhase::BeastIsUp if chase.is_beast_exposed() && chase.hit_points.0 > 5 => Some(SeaCommand::Throw),
        _ => None,
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (run_autopilot.in_set(PlayerInputSystems).in_set(TickSet::Think), builds::choose_perk.before(ActionSystems))
            .run_if(resource_exists::<Autopilot>),
    );
}

/// Writes the player's input for this tick: observes, replans when due, acts on its goal, and evades threats.
fn run_autopilot(
    mut pilot: ResMut<Autopilot>,
    mut intent: Single<&mut ActorInput, With<Player>>,
    senses: PilotSenses,
    mut walks: Local<air::WalkCache>,
) {
    (intent.walk, intent.aim) = (Vec2::ZERO, None);
    let Some(view) = senses.observe(&mut pilot) else {
        pilot.aim = PilotGoal::Swim;
        return senses.swim().into_iter().for_each(|swim| air::swim_up(&pilot, &swim, &mut intent));
    };
    let here = view.site.id;
    if pilot.planned.is_none_or(|(at, site)| view.now.since(at) >= REACTION_SECONDS || site != here) {
        if pilot.planned.is_some_and(|(_, site)| site != here) {
            pilot.route.reset();
            (pilot.last_pocket, pilot.is_backing_off) = (None, false);
        }
        pilot.planned = Some((view.now, here));
        plan::update_goal(&mut pilot, &view, &senses, &mut walks);
    }
    act::act_on_goal(&mut pilot, &view, &mut intent);
    builds::use_abilities(&pilot, &view, &mut intent);
    evasion::evade(&mut pilot, &view, &mut intent);
}
