//! Prices and rewards: what the player can give up to a feature or a guardian, and be given by one.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::organs::throat::Throat;
use crate::action::breath::Breath;
use crate::action::combat::experience::ExperienceEarned;
use crate::action::components::{Body, Follower, GameplayRng, InSite, Party, Player, Position};
use crate::action::health::{Health, HealthMessage};
use crate::action::items::inventory::{CarriedBy, Inventory, PlayerItems};
use crate::action::items::loot::Loot;
use crate::action::items::looting::ItemMessage;
use crate::action::items::torches::{CarriedTorches, Torch, give_torches};
use crate::action::pathing::PathFollower;
use crate::action::sailor::Sailor;
use crate::content::{Price, Reward, Rulebook, TreasureKind};
use crate::rules::words::{counted, join_with_and, number_word};

/// The system set in which caches take the player's offers. One that is left over may go to a guardian.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CacheOffers;

/// System parameter that tells what the player can afford.
#[derive(SystemParam)]
pub struct Purse<'w, 's> {
    player: Single<'w, 's, (&'static Sailor, &'static Health, &'static Breath), With<Player>>,
    torches: CarriedTorches<'w, 's>,
    items: PlayerItems<'w, 's>,
}

/// The fewest rounds of breath that selling one's lungs may leave.
const LEAST_LUNGS: u32 = 8;

impl Purse<'_, '_> {
    /// Whether the player has what a price asks, and would live.
    pub fn can_pay(&self, price: Price) -> bool {
        let (sailor, health, breath) = *self.player;
        match price {
            Price::Gold(gold) => self.items.gold() >= gold,
            Price::Blood(points) => health.now > points,
            Price::Torches(count) => self.torches.iter().len() as u32 >= count,
            Price::Bandages(count) => sailor.bandages >= count,
            Price::AirSkins(count) => self.items.party.air_skins >= count,
            Price::Lungs(rounds) => breath.con >= LEAST_LUNGS + rounds,
        }
    }
}

impl Price {
    /// The price in words: "120 gold".
    pub fn describe(self) -> String {
        match self {
            Self::Gold(gold) => format!("{gold} gold"),
            Self::Blood(points) => format!("{points} health"),
            Self::Torches(count) => describe_torches(count),
            Self::Bandages(count) => counted(count as usize, "bandage"),
            Self::AirSkins(count) => counted(count as usize, "air skin"),
            Self::Lungs(rounds) => format!("{rounds} breath, for good"),
        }
    }
}

/// A number of torches, in words.
fn describe_torches(count: u32) -> String {
    format!("{} torch{}", number_word(count as usize), if count == 1 { "" } else { "es" })
}

/// Some rewards in words: "220 gold and one bandage".
pub fn describe_rewards(rewards: &[Reward]) -> String {
    let describe = |reward: &Reward| match *reward {
        Reward::Gold(gold) => format!("{gold} gold"),
        Reward::Bandages(count) => counted(count as usize, "bandage"),
        Reward::Torches(count) => describe_torches(count),
        Reward::AirSkins(count) => counted(count as usize, "air skin"),
        Reward::Heal(points) => format!("healing of {points}"),
        Reward::Vigour(points) => format!("{points} more health for good"),
        Reward::Lungs(rounds) => format!("{rounds} more breath for good"),
        Reward::Arms => "fine arms".into(),
        Reward::Map => "a map of the beast".into(),
        Reward::ShortCut => "a short cut to the Throat".into(),
    };
    join_with_and(&Vec::from_iter(rewards.iter().map(describe)))
}

/// Takes a price from the player, who must be able to pay it.
pub fn pay_price(
    In(price): In<Price>,
    player: Single<(&mut Sailor, &mut Health, &mut Breath, Option<&Inventory>), With<Player>>,
    mut commands: Commands,
    (torches, mut party): (Query<(), With<Torch>>, ResMut<Party>),
) {
    let (mut sailor, mut health, mut breath, inventory) = player.into_inner();
    match price {
        Price::Gold(gold) => party.spent += gold,
        Price::Blood(points) => health.now -= points,
        Price::Torches(count) => {
            let carried = inventory.into_iter().flat_map(RelationshipTarget::iter).filter(|it| torches.contains(*it));
            carried.rev().take(count as usize).for_each(|torch| commands.entity(torch).despawn());
        }
        Price::Bandages(count) => sailor.bandages -= count,
        Price::AirSkins(count) => party.air_skins -= count,
        Price::Lungs(rounds) => (breath.con, breath.left) = (breath.con - rounds, breath.left.min(breath.con - rounds)),
    }
}

/// Gives the player a reward.
pub fn grant_reward(
    In(reward): In<Reward>,
    player: Single<(Entity, &mut Sailor, &mut Health, &mut Breath, &Position, &InSite), With<Player>>,
    mut commands: Commands,
    (mut party, mut luck, rulebook): (ResMut<Party>, ResMut<GameplayRng>, Res<Rulebook>),
    (mut items, mut healing): (MessageWriter<ItemMessage>, MessageWriter<HealthMessage>),
) {
    let (player, mut sailor, mut health, mut breath, &at, &inside) = player.into_inner();
    match reward {
        Reward::Gold(gold) => {
            let weight = gold / rulebook.play.features.gold_per_pound;
            let loot = Loot { is_found: true, ..Loot::plain(TreasureKind::Bullion, gold, weight) };
            commands.spawn((loot, CarriedBy(player)));
            commands.trigger(ExperienceEarned(gold));
            items.write(ItemMessage::Looted(loot));
        }
        Reward::Bandages(count) => sailor.bandages += count,
        Reward::Torches(count) => give_torches(&mut commands, player, count),
        Reward::AirSkins(count) => party.air_skins += count,
        Reward::Heal(points) => _ = healing.write(HealthMessage::Healed { amount: health.heal(points) }),
        Reward::Vigour(points) if health.now > 0 => {
            *health = Health { now: health.now + points, max: health.max + points }
        }
        Reward::Vigour(_) => {}
        Reward::Lungs(rounds) => (breath.con, breath.left) = (breath.con + rounds, breath.left + rounds),
        Reward::Arms => {
            let row =
                rulebook.leviathan.treasures.rows().map(|(_, row)| row).find(|row| row.kind == TreasureKind::Arms);
            let (gold, weight) = row.map_or((0, 0), |row| (luck.roll(row.gold), row.weight));
            let arm = Some(luck.pick(&rulebook.spoils.arms).id);
            commands.spawn((Loot { arm, ..Loot::plain(TreasureKind::Arms, gold, weight) }, at, inside));
        }
        Reward::Map => party.has_directions = true,
        Reward::ShortCut => commands.run_system_cached(move_party_to_throat),
    }
}

/// Moves the player, and the followers in the same site, to the middle of the Throat.
fn move_party_to_throat(
    (from, throat): (Single<&InSite, With<Player>>, Single<Entity, With<Throat>>),
    mut commands: Commands,
    mut party: Query<(Entity, &Body, &InSite, &mut PathFollower), Or<(With<Player>, With<Follower>)>>,
) {
    for (traveller, _, inside, mut path) in party.iter_mut().sort_by_key::<&Body, _>(|body| body.number) {
        if inside == *from {
            path.reset();
            commands.entity(traveller).insert((Position(Vec2::ZERO), InSite(*throat)));
        }
    }
}
