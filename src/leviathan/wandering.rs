//! Spawns wandering monsters, and claimants: named wanderers who come to demand a looted treasure.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::lesson_step::Lesson;
use super::messages::EncounterMessage;
use super::ningen::is_within_trade_range;
use super::prose;
use super::spawner::EncounterSpawner;
use crate::action::ai::creature::{Fleeing, GroupMembers, Peaceful};
use crate::action::clock::{Clock, EveryTurn, TURN};
use crate::action::combat::hazards::{FloorHazard, HazardTraits};
use crate::action::components::{DiveEntity, InSite, Player, Position};
use crate::action::input::{ActorAction, ActorInput};
use crate::action::items::inventory::{PlayerItems, player_has};
use crate::action::items::loot::Loot;
use crate::action::items::looting::{GuardedLootTaken, take_loot};
use crate::action::outcome::DamageSource;
use crate::action::schedule::TickSet;
use crate::content::{Encounter, GuardKind, Habit, Rulebook, Stat};
use crate::rules::Chance;

/// Enables wandering monsters while it exists.
#[derive(Resource, Serialize, Deserialize)]
pub struct WanderersEnabled;

/// A creature group's demand that the player hand over a treasure.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct TreasureClaim {
    pub name: String,
    pub treasure: Loot,
    /// When the group stops asking and attacks. `None` until it has begun to ask.
    pub until: Option<Clock>,
}

/// A claimant that has yet to spawn: the treasure that it wants, and when it is due.
#[derive(Component, Serialize, Deserialize)]
#[require(DiveEntity)]
pub struct PendingClaimant(Loot, Clock);

pub fn plugin(app: &mut App) {
    let can_be_found = not(player_has(Stat::Hidden));
    app.add_systems(
        EveryTurn,
        roll_for_wanderers.after(crate::action::items::torches::burn_down_torches).run_if(
            resource_exists::<WanderersEnabled>.and_then(can_be_found).and_then(not(resource_exists::<Lesson>)),
        ),
    )
    .add_systems(
        FixedUpdate,
        (spawn_due_claimant.run_if(not(player_has(Stat::Hidden))), update_claims)
            .chain()
            .before(take_loot)
            .in_set(TickSet::Handle),
    )
    .add_observer(trigger_treasure_guard);
}

/// System parameter that spawns wandering creatures in a site next to the explorer's.
#[derive(SystemParam)]
pub struct WandererSpawner<'w, 's> {
    spawner: EncounterSpawner<'w, 's>,
    explorer: Single<'w, 's, (&'static Position, &'static InSite), With<Player>>,
}

impl WandererSpawner<'_, '_> {
    /// Spawns a group behind the door furthest from the explorer, of those that open inward, and returns it.
    fn spawn_out_of_sight(&mut self, encounter: Encounter) -> Option<Entity> {
        let (position, inside) = *self.explorer;
        let (_, here) = self.spawner.sites.get(inside.0).ok()?;
        let behind = here.doors.iter().filter_map(|door| {
            let (place, site) = self.spawner.sites.iter().find(|(_, site)| site.id == door.to)?;
            let far_side = site.doors.iter().find(|far| far.passage == door.passage && far.is_passable)?;
            Some((door.at.distance(position.0), place, far_side.arrival_point()))
        });
        let (_, place, at) = behind.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(self.spawner.spawn(encounter, place, at).0)
    }
}

/// Every few turns, may spawn wandering monsters. Carried gold and lures raise the chance.
fn roll_for_wanderers(mut wings: WandererSpawner, haul: PlayerItems, clock: Res<Clock>) {
    let rules = wings.spawner.rulebook.play.wandering;
    let lure = haul.gold() / rules.gold_per_face + haul.stats().get(Stat::Lure) as u32;
    let chance = Chance { faces: rules.most_faces.min(rules.chance.faces + lure), ..rules.chance };
    if clock.is_period_start(rules.every_turns as f32 * TURN) && wings.spawner.luck.chance(chance) {
        wings.spawner.commands.run_system_cached(summon_wanderers);
    }
}

/// Rolls on the table of wandering monsters, and sends them after the player.
pub fn summon_wanderers(mut wings: WandererSpawner, mut news: MessageWriter<EncounterMessage>) {
    let encounter = *wings.spawner.rulebook.leviathan.wanderers.roll(&mut wings.spawner.luck);
    news.write_batch(
        wings.spawn_out_of_sight(encounter).map(|_| EncounterMessage::Wanderers { species: encounter.species }),
    );
}

/// Springs a disturbed treasure's trap, or schedules its claimant.
fn trigger_treasure_guard(
    disturbed: On<GuardedLootTaken>,
    explorer: Single<(&Position, &InSite), With<Player>>,
    mut commands: Commands,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let (GuardedLootTaken(guard, treasure), (position, &inside)) = (&*disturbed, *explorer);
    if *guard == GuardKind::Trapped {
        commands.spawn((
            FloorHazard::new(DamageSource::TRAP, rulebook.play.guards.trap, *clock)
                .with_traits(HazardTraits { poisons: true, ..default() }),
            Position(position.0),
            inside,
        ));
    } else {
        commands.spawn(PendingClaimant(*treasure, clock.after(rulebook.play.wandering.claimant_comes_after)));
    }
}

/// Spawns a claimant whose time has come, as a named group that is peaceful at first.
fn spawn_due_claimant(mut wings: WandererSpawner, summonses: Query<(Entity, &PendingClaimant)>, clock: Res<Clock>) {
    let Some((summons, &PendingClaimant(treasure, _))) = summonses.iter().find(|(_, summons)| *clock >= summons.1)
    else {
        return;
    };
    wings.spawner.commands.entity(summons).despawn();
    let encounter = loop {
        let encounter = *wings.spawner.rulebook.leviathan.wanderers.roll(&mut wings.spawner.luck);
        if !wings.spawner.rulebook.bestiary[&encounter.species].has_habit(Habit::Peaceful) {
            break encounter;
        }
    };
    let name = prose::random_claimant_name(&mut wings.spawner.luck).into();
    if let Some(group) = wings.spawn_out_of_sight(encounter) {
        wings.spawner.commands.entity(group).insert(TreasureClaim { name, treasure, until: None });
        wings.spawner.commands.run_system_cached_with(make_group_peaceful, group);
    }
}

/// Inserts `Peaceful` on every member of a group.
fn make_group_peaceful(In(group): In<Entity>, mut commands: Commands, groups: Query<&GroupMembers>) {
    for member in groups.relationship_sources(group) {
        commands.entity(member).insert(Peaceful);
    }
}

/// Has each claimant near the explorer ask for its treasure. It flees if paid, and attacks if struck or kept waiting.
fn update_claims(
    explorer: Single<(&mut ActorInput, &Position, &InSite), With<Player>>,
    haul: PlayerItems,
    mut commands: Commands,
    mut claims: Query<(Entity, &mut TreasureClaim, &GroupMembers)>,
    askers: Query<(&Position, &InSite), With<Peaceful>>,
    mut news: MessageWriter<EncounterMessage>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let (mut intent, position, inside) = explorer.into_inner();
    for (group, mut claim, members) in &mut claims {
        let is_near = askers.iter_many(members.iter()).any(|asker| is_within_trade_range((position, inside), asker));
        if is_near && claim.until.is_none() {
            claim.until = Some(clock.after(rulebook.play.wandering.claimant_waits));
            news.write(EncounterMessage::Claimed { by: claim.name.clone() });
        }
        // A relic whose power is spent is still the treasure that was claimed.
        let carried = haul.entries().find(|(_, loot)| **loot == Loot { is_spent: loot.is_spent, ..claim.treasure });
        let paid = carried.filter(|_| is_near && intent.consume_press(ActorAction::Loot));
        if let Some((item, _)) = paid {
            commands.entity(item).despawn();
            news.write(EncounterMessage::Paid { to: claim.name.clone() });
        }
        let is_struck = askers.iter_many(members.iter()).next().is_none();
        if paid.is_some() || is_struck || claim.until.is_some_and(|until| *clock >= until) {
            commands.entity(group).remove::<TreasureClaim>();
            for member in members.iter() {
                commands.entity(member).remove::<Peaceful>().insert_if(Fleeing, || paid.is_some());
            }
        }
    }
}
