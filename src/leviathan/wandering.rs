//! Spawns wandering monsters, and claimants: named wanderers who come to demand a looted treasure.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::messages::EncounterMessage;
use super::ningen::is_within_offer;
use super::prose;
use crate::action::ai::creature::{Fleeing, Members, Peaceful};
use crate::action::ai::spawn::Muster;
use crate::action::clock::{Clock, TURN, Turn};
use crate::action::combat::hazards::{Hazard, HazardTraits};
use crate::action::components::{Census, Explorer, Inside, Luck, OfTheLeviathan, Position};
use crate::action::input::{Deed, Intent};
use crate::action::items::inventory::{PlayerItems, player_has};
use crate::action::items::loot::Loot;
use crate::action::items::looting::{Disturbed, take_loot};
use crate::action::level::Site;
use crate::action::outcome::Cause;
use crate::action::schedule::Step;
use crate::content::{Encounter, Guard, Habit, Rulebook, Stat};
use crate::rules::Chance;

/// Enables wandering monsters while it exists.
#[derive(Resource, Serialize, Deserialize)]
pub struct Wandering;

/// A creature group's demand that the player hand over a treasure.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    pub name: String,
    pub treasure: Loot,
    /// When the group stops asking and attacks. `None` until it has begun to ask.
    pub until: Option<Clock>,
}

/// A claimant that has yet to spawn: the treasure that it wants, and when it is due.
#[derive(Component, Serialize, Deserialize)]
#[require(OfTheLeviathan)]
pub struct Summons(Loot, Clock);

pub fn plugin(app: &mut App) {
    let can_be_found = not(player_has(Stat::Hidden));
    app.add_systems(
        Turn,
        wander.after(crate::action::items::torches::gutter).run_if(resource_exists::<Wandering>.and_then(can_be_found)),
    )
    .add_systems(
        FixedUpdate,
        (answer_summons.run_if(not(player_has(Stat::Hidden))), press_claims)
            .chain()
            .before(take_loot)
            .in_set(Step::Handle),
    )
    .add_observer(spring_the_guard);
}

/// System parameter that spawns wandering creatures in a site next to the explorer's.
#[derive(SystemParam)]
struct Wings<'w, 's> {
    commands: Commands<'w, 's>,
    explorer: Single<'w, 's, (&'static Position, &'static Inside), With<Explorer>>,
    sites: Query<'w, 's, (Entity, &'static Site)>,
    census: ResMut<'w, Census>,
    luck: ResMut<'w, Luck>,
    rulebook: Res<'w, Rulebook>,
}

impl Wings<'_, '_> {
    /// Spawns a group behind the door furthest from the explorer, of those that open inward, and returns it.
    fn send_on(&mut self, Encounter { species, count }: Encounter) -> Option<Entity> {
        let (position, inside) = *self.explorer;
        let (_, here) = self.sites.get(inside.0).ok()?;
        let behind = here.doors.iter().filter_map(|door| {
            let (place, site) = self.sites.iter().find(|(_, site)| site.id == door.to)?;
            let far_side = site.doors.iter().find(|far| far.passage == door.passage && far.is_passable)?;
            Some((door.at.distance(position.0), place, site, far_side.threshold()))
        });
        let (_, place, site, at) = behind.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let muster = Muster { species, count: self.luck.roll(count), place, at, is_stocked: false };
        Some(muster.spawn(&mut self.commands, site, &mut self.census, &self.rulebook, &mut self.luck))
    }
}

/// Every few turns, may spawn wandering monsters. Carried gold and lures raise the chance.
fn wander(mut wings: Wings, haul: PlayerItems, mut news: MessageWriter<EncounterMessage>, clock: Res<Clock>) {
    let rules = wings.rulebook.play.wandering;
    let lure = haul.gold() / rules.gold_per_face + haul.stats().get(Stat::Lure) as u32;
    let chance = Chance { faces: rules.most_faces.min(rules.chance.faces + lure), ..rules.chance };
    if clock.strikes(rules.every_turns as f32 * TURN) && wings.luck.chance(chance) {
        let encounter = *wings.rulebook.leviathan.wanderers.roll(&mut wings.luck);
        news.write_batch(wings.send_on(encounter).map(|_| EncounterMessage::Wanderers { species: encounter.species }));
    }
}

/// Springs a disturbed treasure's trap, or schedules its claimant.
fn spring_the_guard(
    disturbed: On<Disturbed>,
    explorer: Single<(&Position, &Inside), With<Explorer>>,
    mut commands: Commands,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let (Disturbed(guard, treasure), (position, &inside)) = (&*disturbed, *explorer);
    if *guard == Guard::Trapped {
        commands.spawn((
            Hazard::new(Cause::TRAP, rulebook.play.guards.trap, *clock)
                .with(HazardTraits { poisons: true, ..default() }),
            Position(position.0),
            inside,
        ));
    } else {
        commands.spawn(Summons(*treasure, clock.after(rulebook.play.wandering.claimant_comes_after)));
    }
}

/// Spawns a claimant whose time has come, as a named group that is peaceful at first.
fn answer_summons(mut wings: Wings, summonses: Query<(Entity, &Summons)>, clock: Res<Clock>) {
    let Some((summons, &Summons(treasure, _))) = summonses.iter().find(|(_, summons)| *clock >= summons.1) else {
        return;
    };
    wings.commands.entity(summons).despawn();
    let encounter = loop {
        let encounter = *wings.rulebook.leviathan.wanderers.roll(&mut wings.luck);
        if !wings.rulebook.bestiary[&encounter.species].has(Habit::Peaceful) {
            break encounter;
        }
    };
    let name = prose::claimant(&mut wings.luck).into();
    if let Some(group) = wings.send_on(encounter) {
        wings.commands.entity(group).insert(Claim { name, treasure, until: None });
        wings.commands.run_system_cached_with(keep_the_peace, group);
    }
}

/// Inserts `Peaceful` on every member of a group.
fn keep_the_peace(In(group): In<Entity>, mut commands: Commands, groups: Query<&Members>) {
    for member in groups.relationship_sources(group) {
        commands.entity(member).insert(Peaceful);
    }
}

/// Has each claimant near the explorer ask for its treasure. It flees if paid, and attacks if struck or kept waiting.
fn press_claims(
    explorer: Single<(&mut Intent, &Position, &Inside), With<Explorer>>,
    haul: PlayerItems,
    mut commands: Commands,
    mut claims: Query<(Entity, &mut Claim, &Members)>,
    askers: Query<(&Position, &Inside), With<Peaceful>>,
    mut news: MessageWriter<EncounterMessage>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let (mut intent, position, inside) = explorer.into_inner();
    for (group, mut claim, members) in &mut claims {
        let is_near = askers.iter_many(members.iter()).any(|asker| is_within_offer((position, inside), asker));
        if is_near && claim.until.is_none() {
            claim.until = Some(clock.after(rulebook.play.wandering.claimant_waits));
            news.write(EncounterMessage::Claimed { by: claim.name.clone() });
        }
        // A relic whose power is spent is still the treasure that was claimed.
        let carried = haul.entries().find(|(_, loot)| **loot == Loot { is_spent: loot.is_spent, ..claim.treasure });
        let paid = carried.filter(|_| is_near && intent.take(Deed::Loot));
        if let Some((item, _)) = paid {
            commands.entity(item).despawn();
            news.write(EncounterMessage::Paid { to: claim.name.clone() });
        }
        let is_struck = askers.iter_many(members.iter()).next().is_none();
        if paid.is_some() || is_struck || claim.until.is_some_and(|until| *clock >= until) {
            commands.entity(group).remove::<Claim>();
            for member in members.iter() {
                commands.entity(member).remove::<Peaceful>().insert_if(Fleeing, || paid.is_some());
            }
        }
    }
}
