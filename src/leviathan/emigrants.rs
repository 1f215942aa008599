//! Emigrant spiders: each waits in her web, talks and bargains, and fights if she is struck or means to cheat.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::bequest::{BargainOutcome, BargainPrice, BargainReward, Emigrant};
use super::messages::EncounterMessage;
use super::ningen::is_within_trade_range;
use super::organs::heart::Pulse;
use super::organs::shelter::Sheltered;
use crate::action::ai::creature::Peaceful;
use crate::action::ai::spawn::CreatureSpawn;
use crate::action::clock::Clock;
use crate::action::combat::conditions::Poisoned;
use crate::action::components::{Body, BodyCounter, Follower, GameplayRng, Immobile, InSite, Party, Player, Position};
use crate::action::health::{Died, Health, HealthMessage};
use crate::action::input::{ActorAction, ActorInput};
use crate::action::items::inventory::PlayerItems;
use crate::action::items::loot::Loot;
use crate::action::items::looting::{Looting, take_loot};
use crate::action::outcome::DamageSource;
use crate::action::pathing::PathFollower;
use crate::action::sailor::Sailor;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::{CreatureDef, CreatureId, Rulebook, TreasureKind};
use crate::rules::{Dice, HitDice, Roll};

/// Radius in tiles within which an emigrant's web shelters the explorer and she starts to talk.
pub const WEB_RADIUS: f32 = 10.0;

/// Marks the entity at the centre of an emigrant's web.
#[derive(Component, Serialize, Deserialize)]
pub struct EmigrantWeb;

/// The state of an emigrant's bargain with the player, and the loot that she holds.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct BargainState {
    /// The latest outcome and when it came about, or `None` before they meet.
    pub dealing: Option<(BargainOutcome, Clock)>,
    /// The loot that she drops if killed. The first entry is her gold.
    pub hoard: Vec<Loot>,
    /// Whether she asks nothing, for the sake of her kin or for the death of her enemy.
    #[serde(default)]
    pub is_grateful: bool,
}

impl BargainState {
    /// Whether her offer can still be accepted.
    pub fn is_open(&self) -> bool {
        matches!(self.dealing, None | Some((BargainOutcome::Met, _)))
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (greet_and_shelter_player, resolve_bargains, unroot_hostile_emigrants)
            .chain()
            .before(take_loot)
            .in_set(TickSet::Handle),
    )
    .add_observer(drop_emigrant_hoard);
}

/// Weightless bullion worth this much gold.
fn bullion_loot(gold: u32) -> Loot {
    Loot::plain(TreasureKind::Bullion, gold, 0)
}

impl Emigrant {
    /// Spawns her as a peaceful, immobile spider at `at`, with her hoard and web.
    pub fn spawn_in_web(
        &self,
        commands: &mut Commands,
        (place, site, at): (Entity, &Site, Vec2),
        census: &mut BodyCounter,
        rulebook: &Rulebook,
        dice: &mut Dice,
    ) {
        let line = &rulebook.bestiary[&CreatureId::SPIDER];
        let hd = HitDice { dice: Roll::fixed(self.hit_dice(dice.roll(line.hd.dice), rulebook)), ..line.hd };
        let muster = CreatureSpawn { species: CreatureId::SPIDER, count: 1, place, at, is_stocked: true };
        let (_, members) =
            muster.spawn_with_def(&CreatureDef { hd, ..line.clone() }, commands, site, census, rulebook, dice);
        let parley =
            BargainState { hoard: vec![bullion_loot(dice.roll(rulebook.thread.emigrants.hoard))], ..default() };
        commands.entity(members[0]).insert((self.clone(), parley, Peaceful, Immobile));
        commands.spawn((EmigrantWeb, Position(at), InSite(place)));
    }

    /// Whether the player has what she asks for.
    pub fn can_be_paid(&self, state: &BargainState, haul: &PlayerItems, rulebook: &Rulebook) -> bool {
        match self.wants {
            _ if state.is_grateful => true,
            BargainPrice::Gold => haul.gold() >= rulebook.thread.emigrants.price,
            BargainPrice::Relic => haul.relics().next().is_some(),
            BargainPrice::Crewmate => haul.party.helpers > 0,
        }
    }
}

/// Keeps `Sheltered` on the explorer while in a peaceful emigrant's web, and starts her dialogue on entry.
fn greet_and_shelter_player(
    explorer: Single<(Entity, &Position, Option<&InSite>, Has<Sheltered>), With<Player>>,
    mut commands: Commands,
    mut emigrants: Query<(&Emigrant, &mut BargainState, &Position, &InSite), With<Peaceful>>,
    (mut news, clock): (MessageWriter<EncounterMessage>, Res<Clock>),
) {
    let (explorer, position, inside, was_sheltered) = *explorer;
    let host =
        emigrants.iter_mut().find(|(.., at, place)| Some(*place) == inside && at.distance(position.0) < WEB_RADIUS);
    if host.is_some() != was_sheltered {
        commands.entity(explorer).remove::<Sheltered>().insert_if(Sheltered, || !was_sheltered);
    }
    // She begins again for one who comes back.
    if let Some((emigrant, mut parley, ..)) = host.filter(|(_, parley, ..)| parley.is_open() && !was_sheltered) {
        let is_new = parley.dealing.replace((BargainOutcome::Met, *clock)).is_none();
        news.write_batch(
            is_new.then(|| EncounterMessage::Parleyed { with: emigrant.name.clone(), dealing: BargainOutcome::Met }),
        );
    }
}

/// When the player accepts an emigrant's offer, takes her price, then gives her reward or turns her hostile.
fn resolve_bargains(
    explorer: Single<(&mut ActorInput, &Position, &InSite), With<Player>>,
    (haul, looting): (PlayerItems, Res<Looting>),
    mut commands: Commands,
    mut emigrants: Query<(Entity, &Emigrant, &mut BargainState, &Position, &InSite), With<Peaceful>>,
    crew: Query<(Entity, &Health, &Body, &InSite), (With<Follower>, With<Sailor>)>,
    (mut news, clock, rulebook): (MessageWriter<EncounterMessage>, Res<Clock>, Res<Rulebook>),
) {
    let (mut intent, position, inside) = explorer.into_inner();
    for (entity, emigrant, mut parley, at, place) in &mut emigrants {
        let is_on_offer =
            parley.is_open() && is_within_trade_range((position, inside), (at, place)) && looting.at_hand.is_none();
        if !(is_on_offer
            && emigrant.can_be_paid(&parley, &haul, &rulebook)
            && intent.consume_press(ActorAction::Bargain))
        {
            continue;
        }
        let cheats = emigrant.betrayed.is_some() && !parley.is_grateful;
        match emigrant.wants {
            _ if parley.is_grateful => {}
            BargainPrice::Gold => {
                commands.insert_resource(Party {
                    spent: haul.party.spent + rulebook.thread.emigrants.price,
                    ..*haul.party
                });
                parley.hoard[0].gold += rulebook.thread.emigrants.price;
            }
            BargainPrice::Relic => {
                if let Some((item, &loot)) = haul.entries().filter(|(_, loot)| cheats && loot.relic.is_some()).last() {
                    parley.hoard.push(loot);
                    commands.entity(item).despawn();
                }
            }
            BargainPrice::Crewmate => {
                let at_hand = crew.iter().filter(|(.., place)| *place == inside);
                if let Some((weakest, ..)) = at_hand.min_by_key(|(_, health, body, _)| (health.now, body.number)) {
                    commands.trigger(Died { entity: weakest, cause: DamageSource::creature(CreatureId::SPIDER) });
                }
            }
        }
        let dealing = if cheats { BargainOutcome::Betrayed } else { BargainOutcome::Kept(emigrant.gives) };
        parley.dealing = Some((dealing, *clock));
        news.write(EncounterMessage::Parleyed { with: emigrant.name.clone(), dealing });
        if !cheats {
            commands.run_system_cached_with(take_sides, (emigrant.kin.clone(), emigrant.foes.clone()));
        }
        match dealing {
            BargainOutcome::Kept(BargainReward::Directions) => {
                commands.queue(|world: &mut World| world.resource_mut::<Party>().has_directions = true)
            }
            BargainOutcome::Kept(BargainReward::Silk) => commands.run_system_cached(grant_silk_healing),
            BargainOutcome::Kept(BargainReward::SafePassage) => commands.run_system_cached(grant_safe_passage),
            _ => _ = commands.entity(entity).remove::<Peaceful>(),
        }
    }
}

/// Makes the emigrants with the first names grateful, and those with the second hostile.
fn take_sides(
    In((friends, enemies)): In<(Vec<String>, Vec<String>)>,
    mut commands: Commands,
    mut emigrants: Query<(Entity, &Emigrant, &Body, &mut BargainState), With<Peaceful>>,
    mut news: MessageWriter<EncounterMessage>,
) {
    for (entity, emigrant, _, mut state) in emigrants.iter_mut().sort_by_key::<&Body, _>(|body| body.number) {
        let is_a_friend = friends.contains(&emigrant.name) && state.is_open();
        if is_a_friend {
            state.is_grateful = true;
        } else if enemies.contains(&emigrant.name) {
            commands.entity(entity).remove::<Peaceful>();
        } else {
            continue;
        }
        news.write(EncounterMessage::TookSides { name: emigrant.name.clone(), is_a_friend });
    }
}

/// Grants the silk reward: heals the explorer fully, cures poison and adds bandages.
fn grant_silk_healing(
    explorer: Single<(Entity, &mut Sailor, &mut Health), With<Player>>,
    mut commands: Commands,
    (mut news, rulebook): (MessageWriter<HealthMessage>, Res<Rulebook>),
) {
    let (explorer, mut sailor, mut health) = explorer.into_inner();
    sailor.bandages += rulebook.thread.emigrants.bandages;
    commands.entity(explorer).remove::<Poisoned>();
    news.write(HealthMessage::Healed { amount: health.heal(u32::MAX) });
}

/// Teleports the party to a quest relic in another site, or to the Gills if all are found or lie in a beating Heart.
fn grant_safe_passage(
    from: Single<&InSite, With<Player>>,
    mut commands: Commands,
    mut party: Query<(Entity, &Body, &InSite, &mut PathFollower), Or<(With<Player>, With<Follower>)>>,
    (sites, lying): (Query<(Entity, &Site), Without<Pulse>>, Query<(&Loot, &Position, &InSite)>),
    mut luck: ResMut<GameplayRng>,
) {
    let sought = lying.iter().filter(|(loot, _, place)| loot.is_sought && place != &*from);
    let relics = sought.filter_map(|(_, at, place)| Some((sites.get(place.0).ok()?, at.0)));
    let gills = sites.iter().filter_map(|(place, site)| Some(((place, site), site.exit_wall?.0)));
    let furthest_in = relics.max_by_key(|((_, site), _)| site.id);
    let Some(((place, site), goal)) = furthest_in.or(gills.min_by_key(|((_, site), _)| site.id)) else { return };
    let at = site.find_open_spot(&mut luck, |at| -(at.distance(goal) - 4.0).abs());
    for (traveller, _, _, mut route) in
        party.iter_mut().sort_by_key::<&Body, _>(|body| body.number).filter(|(_, _, inside, _)| inside == &*from)
    {
        route.reset();
        commands.entity(traveller).insert((Position(at), InSite(place)));
    }
}

/// Lets an emigrant move once she is no longer peaceful.
fn unroot_hostile_emigrants(
    mut commands: Commands,
    roused: Query<Entity, (With<Emigrant>, With<Immobile>, Without<Peaceful>)>,
) {
    roused.iter().for_each(|emigrant| _ = commands.entity(emigrant).try_remove::<Immobile>());
}

/// Drops a killed emigrant's hoard beside her, and reports her death.
fn drop_emigrant_hoard(
    slain: On<Died>,
    mut commands: Commands,
    emigrants: Query<(&Emigrant, &BargainState, &Position, &InSite)>,
    sites: Query<&Site>,
    mut news: MessageWriter<EncounterMessage>,
) {
    let Ok((emigrant, parley, at, &inside)) = emigrants.get(slain.entity) else { return };
    for (&loot, aside) in parley.hoard.iter().zip([-1.6, 1.6]) {
        let at = sites.get(inside.0).map_or(at.0, |site| site.push_out_of_walls(at.0 + Vec2::X * aside, 0.8));
        commands.spawn((loot, Position(at), inside));
    }
    news.write(EncounterMessage::Parleyed { with: emigrant.name.clone(), dealing: BargainOutcome::Slain });
    commands.run_system_cached_with(take_sides, (emigrant.foes.clone(), emigrant.kin.clone()));
}
