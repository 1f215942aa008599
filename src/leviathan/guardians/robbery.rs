//! Getting a relic from its guardian without a fight: by paying it, drawing it off with a thrown torch, or going dark.

use bevy::prelude::*;

use super::guardian::Guardian;
use crate::action::ai::creature::{Creature, MemberOf, Sleeping};
use crate::action::clock::{Clock, TICK};
use crate::action::components::{Facing, InSite, Player, Position};
use crate::action::input::{ActorAction, ActorInput};
use crate::action::items::loot::Loot;
use crate::action::items::looting::{ItemMessage, Looting};
use crate::action::items::torches::{CarriedTorches, ThrownTorch, Torch};
use crate::action::movement::walking_speed;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::{GuardianId, Rulebook};
use crate::leviathan::messages::{FeatureMessage, GuardianEvent, GuardianMessage};
use crate::leviathan::trade::{CacheOffers, Purse, grant_reward, pay_price};

/// A guardian can be paid from this many tiles outside its circle.
pub const PARLEY_MARGIN: f32 = 3.0;
/// A guardian follows a torch that lands within this many tiles of it.
const LURE_RANGE: f32 = 18.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (pay_guardian, lure_guardians, report_robberies, lay_shade_to_rest)
            .chain()
            .after(CacheOffers)
            .in_set(TickSet::Handle),
    );
}

/// Takes a waiting guardian's price when the player offers it from near its circle. It then ignores them.
fn pay_guardian(
    player: Single<(&mut ActorInput, &Position, &InSite), With<Player>>,
    mut commands: Commands,
    mut guardians: Query<(&mut Guardian, &MemberOf)>,
    watches: Query<(&Sleeping, &Position, &InSite)>,
    (purse, looting, sites): (Purse, Res<Looting>, Query<&Site>),
    (mut messages, mut refusals, rulebook): (
        MessageWriter<GuardianMessage>,
        MessageWriter<FeatureMessage>,
        Res<Rulebook>,
    ),
) {
    let (mut input, at, inside) = player.into_inner();
    for (mut guardian, group) in guardians.iter_mut().filter(|(guardian, _)| !guardian.is_paid) {
        if let Some(price) = rulebook.guardians[&guardian.id].price
            && let Ok((watch, centre, place)) = watches.get(group.0)
            && place == inside
            && centre.distance(at.0) < watch.radius + PARLEY_MARGIN
            && sites.get(inside.0).is_ok_and(|site| site.is_in_sight(centre.0, at.0))
            && looting.at_hand.is_none()
            && input.consume_press(ActorAction::Bargain)
        {
            guardian.is_paid = purse.can_pay(price);
            if guardian.is_paid {
                commands.run_system_cached_with(pay_price, price);
                messages.write(GuardianMessage(guardian.id, GuardianEvent::Paid));
            } else {
                refusals.write(FeatureMessage::CannotPay(price));
            }
        }
    }
}

/// Walks each waiting guardian that can be lured to a lit torch on the floor. It stares, eats it, and walks back.
/// One that is staring, paid, or blind with no torch about pays no heed to the player.
fn lure_guardians(
    mut commands: Commands,
    mut guardians: Query<(&mut Guardian, &Creature, &MemberOf, &mut Position, &mut Facing, &InSite)>,
    mut watches: Query<&mut Sleeping>,
    torches: Query<(Entity, &Torch, &Position, &InSite), (Without<ThrownTorch>, Without<Guardian>)>,
    (sites, carried, mut messages): (Query<&Site>, CarriedTorches, MessageWriter<GuardianMessage>),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    for (mut guardian, creature, group, mut at, mut facing, inside) in &mut guardians {
        let (Ok(mut watch), Ok(site)) = (watches.get_mut(group.0), sites.get(inside.0)) else { continue };
        let in_view = torches.iter().filter(|(_, torch, there, place)| {
            torch.is_lit && *place == inside && there.distance(at.0) < LURE_RANGE && site.is_in_sight(at.0, there.0)
        });
        if let Some(seconds) = rulebook.guardians[&guardian.id].lure.filter(|_| guardian.lure.is_none())
            && let Some((torch, ..)) = in_view.min_by(|a, b| a.2.x.total_cmp(&b.2.x))
        {
            (guardian.lure, guardian.lured_until) = (Some(torch), clock.after(seconds));
            messages.write(GuardianMessage(guardian.id, GuardianEvent::Lured));
        }
        let bait = guardian.lure.and_then(|torch| torches.get(torch).ok()).filter(|(_, torch, ..)| torch.is_lit);
        if guardian.lure.is_some() && (bait.is_none() || *clock >= guardian.lured_until) {
            bait.into_iter().for_each(|(torch, ..)| commands.entity(torch).despawn());
            guardian.lure = None;
        }
        let (goal, gap) =
            bait.map_or((guardian.post, 0.0), |(_, _, there, _)| (there.0, creature.fighting.radius + 1.0));
        if at.distance(goal) > gap + 0.1 {
            facing.0 = (goal - at.0).normalize();
            let step = walking_speed(rulebook.bestiary[&creature.species].mv) * TICK;
            at.0 = site.push_out_of_walls(at.move_towards(goal, step), 0.9);
        }
        let is_in_the_dark = rulebook.guardians[&guardian.id].blind && carried.iter().all(|torch| !torch.is_lit);
        let is_distracted = guardian.is_paid || guardian.lure.is_some() || is_in_the_dark;
        watch.set_if_neq(Sleeping { is_distracted, ..*watch });
    }
}

/// Reports a guardian as robbed when the relic in its site is taken while it waits, unpaid.
fn report_robberies(
    player: Single<&InSite, With<Player>>,
    (guardians, watches): (Query<(&Guardian, &MemberOf, &InSite)>, Query<(), With<Sleeping>>),
    (mut items, mut messages): (MessageReader<ItemMessage>, MessageWriter<GuardianMessage>),
) {
    if items
        .read()
        .filter(|item| matches!(item, ItemMessage::Looted(Loot { is_sought: true, is_found: false, .. })))
        .count()
        > 0
    {
        let robbed =
            guardians.iter().filter(|(it, group, place)| !it.is_paid && watches.contains(group.0) && place == &*player);
        messages.write_batch(robbed.map(|(guardian, ..)| GuardianMessage(guardian.id, GuardianEvent::Robbed)));
    }
}

/// Takes the shade out of the dive, and gives her blessing, when her relic is taken while her weakness holds her.
fn lay_shade_to_rest(
    player: Single<&InSite, With<Player>>,
    mut commands: Commands,
    (guardians, watches): (Query<(Entity, &Guardian, &MemberOf, &InSite)>, Query<&Sleeping>),
    (mut items, mut messages, rulebook): (MessageReader<ItemMessage>, MessageWriter<GuardianMessage>, Res<Rulebook>),
) {
    let is_a_theft =
        |item: &&ItemMessage| matches!(item, ItemMessage::Looted(Loot { is_sought: true, is_found: false, .. }));
    if items.read().filter(is_a_theft).count() == 0 {
        return;
    }
    for (shade, _, group, _) in
        guardians.iter().filter(|(_, it, _, place)| it.id == GuardianId::SHADE && place == &*player)
    {
        if watches.get(group.0).is_ok_and(|watch| watch.is_distracted) {
            [shade, group.0].into_iter().for_each(|entity| commands.entity(entity).despawn());
            messages.write(GuardianMessage(GuardianId::SHADE, GuardianEvent::LaidToRest));
            rulebook.shades.blessing.iter().for_each(|&reward| commands.run_system_cached_with(grant_reward, reward));
        }
    }
}
