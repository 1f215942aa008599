//! Wandering monsters, and claimants, who are wanderers with a name and a grievance.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::clock::Turn;
use super::creatures::{Fleeing, Members, Muster, Peaceful, is_within_offer};
use super::hazards::Hazard;
use super::loot::{Disturbed, Haul, Loot, loot};
use super::movement::{Census, Inside, Position};
use super::outcome::Cause;
use super::sailor::Explorer;
use super::thread::powers::carries;
use super::{Clock, Deed, Intent, Luck, News, OfTheLeviathan, Site, Step, TURN, prose};
use crate::rules::book::{Curse, Encounter, Guard, Habit, Power};
use crate::rules::{Chance, Rulebook};

/// While it exists, monsters wander.
#[derive(Resource, Serialize, Deserialize)]
pub(super) struct Wandering;

/// On the group that has come for a treasure.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    pub name: String,
    pub treasure: Loot,
    /// When it will stop asking, once it has begun to.
    pub until: Option<Clock>,
}

/// A claimant on its way.
#[derive(Component, Serialize, Deserialize)]
#[require(OfTheLeviathan)]
pub(super) struct Summons(Loot, Clock);

pub(super) fn plugin(app: &mut App) {
    let can_be_found = not(carries(Power::Shroud));
    app.add_systems(
        Turn,
        wander.after(super::torches::gutter).run_if(resource_exists::<Wandering>.and_then(can_be_found)),
    )
    .add_systems(
        FixedUpdate,
        (answer_summons.run_if(not(carries(Power::Shroud))), press_claims).chain().before(loot).in_set(Step::Handle),
    )
    .add_observer(spring_the_guard);
}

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
    /// Musters them out of sight: behind the door that is furthest from the explorer, of those that open inward.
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

fn wander(mut wings: Wings, haul: Single<&Haul, With<Explorer>>, mut news: MessageWriter<News>, clock: Res<Clock>) {
    let rules = wings.rulebook.play.wandering;
    let lure = haul.gold() / rules.gold_per_face + u32::from(haul.is_cursed(Curse::Beacon));
    let chance = Chance { faces: rules.most_faces.min(rules.chance.faces + lure), ..rules.chance };
    if clock.strikes(rules.every_turns as f32 * TURN) && wings.luck.chance(chance) {
        let encounter = *wings.rulebook.leviathan.wanderers.roll(&mut wings.luck);
        news.write_batch(wings.send_on(encounter).map(|_| News::Wanderers { species: encounter.species }));
    }
}

fn spring_the_guard(
    disturbed: On<Disturbed>,
    explorer: Single<(&Position, &Inside), With<Explorer>>,
    mut commands: Commands,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let (Disturbed(guard, treasure), (position, &inside)) = (&*disturbed, *explorer);
    if *guard == Guard::Trapped {
        commands.spawn(Hazard::at(position.0, inside, Cause::Trap, rulebook.play.guards.trap, *clock));
    } else {
        commands.spawn(Summons(*treasure, clock.after(rulebook.play.wandering.claimant_comes_after)));
    }
}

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

fn keep_the_peace(In(group): In<Entity>, mut commands: Commands, groups: Query<&Members>) {
    for member in groups.relationship_sources(group) {
        commands.entity(member).insert(Peaceful);
    }
}

/// A claimant asks first. It leaves with the treasure, or loses patience.
fn press_claims(
    explorer: Single<(&mut Haul, &mut Intent, &Position, &Inside), With<Explorer>>,
    mut commands: Commands,
    mut claims: Query<(Entity, &mut Claim, &Members)>,
    askers: Query<(&Position, &Inside), With<Peaceful>>,
    mut news: MessageWriter<News>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let (mut haul, mut intent, position, inside) = explorer.into_inner();
    for (group, mut claim, members) in &mut claims {
        let is_near = askers.iter_many(members.iter()).any(|asker| is_within_offer((position, inside), asker));
        if is_near && claim.until.is_none() {
            claim.until = Some(clock.after(rulebook.play.wandering.claimant_waits));
            news.write(News::Claimed { by: claim.name.clone() });
        }
        // A relic whose power is spent is still the treasure that was claimed.
        let carried = haul.carried.iter().position(|loot| *loot == Loot { is_spent: loot.is_spent, ..claim.treasure });
        let paid = carried.filter(|_| is_near && intent.take(Deed::Loot));
        if let Some(index) = paid {
            haul.carried.remove(index);
            news.write(News::Paid { to: claim.name.clone() });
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
