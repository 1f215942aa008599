//! Emigrant spiders: each waits in her web, talks and bargains, and fights if she is struck or means to cheat.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::bequest::{Boon, Dealing, Emigrant, Want};
use super::messages::EncounterMessage;
use super::ningen::is_within_offer;
use super::organs::heart::Pulse;
use super::organs::shelter::Sheltered;
use crate::action::ai::creature::Peaceful;
use crate::action::ai::crew::Follower;
use crate::action::ai::spawn::Muster;
use crate::action::clock::Clock;
use crate::action::combat::conditions::Poisoned;
use crate::action::components::{Body, Census, Explorer, Inside, Luck, Party, Position, Rooted};
use crate::action::health::{Health, HealthMessage, Slain};
use crate::action::input::{Deed, Intent};
use crate::action::items::inventory::PlayerItems;
use crate::action::items::loot::{Loot, LootKind};
use crate::action::items::looting::{Looting, take_loot};
use crate::action::level::Site;
use crate::action::outcome::Cause;
use crate::action::route::Route;
use crate::action::sailor::Sailor;
use crate::action::schedule::Step;
use crate::content::{Rulebook, Species, StatLine, TreasureKind};
use crate::rules::{Dice, HitDice, Roll};

/// Radius in tiles within which an emigrant's web shelters the explorer and she starts to talk.
pub const WEB: f32 = 10.0;

/// Marks the entity at the centre of an emigrant's web.
#[derive(Component, Serialize, Deserialize)]
pub struct Web;

/// The state of an emigrant's bargain with the player, and the loot that she holds.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Parley {
    /// The latest outcome and when it came about, or `None` before they meet.
    pub dealing: Option<(Dealing, Clock)>,
    /// The loot that she drops if killed. The first entry is her gold.
    pub hoard: Vec<Loot>,
}

impl Parley {
    /// Whether her offer can still be accepted.
    pub fn is_open(&self) -> bool {
        matches!(self.dealing, None | Some((Dealing::Met, _)))
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (meet, bargain, leave_the_web).chain().before(take_loot).in_set(Step::Handle))
        .add_observer(spill_her_hoard);
}

/// Weightless bullion worth this much gold.
fn coins(gold: u32) -> Loot {
    Loot::plain(LootKind::Treasure(TreasureKind::Bullion), gold, 0)
}

impl Emigrant {
    /// Spawns her as a peaceful, immobile spider at `at`, with her hoard and web.
    pub fn settle(
        &self,
        commands: &mut Commands,
        (place, site, at): (Entity, &Site, Vec2),
        census: &mut Census,
        rulebook: &Rulebook,
        dice: &mut Dice,
    ) {
        let line = &rulebook.bestiary[&Species::SPIDER];
        let hd = HitDice { dice: Roll::fixed(self.hd(dice.roll(line.hd.dice), rulebook)), ..line.hd };
        let muster = Muster { species: Species::SPIDER, count: 1, place, at, is_stocked: true };
        let (_, members) = muster.spawn_as(&StatLine { hd, ..line.clone() }, commands, site, census, rulebook, dice);
        let parley = Parley { dealing: None, hoard: vec![coins(dice.roll(rulebook.thread.emigrants.hoard))] };
        commands.entity(members[0]).insert((self.clone(), parley, Peaceful, Rooted));
        commands.spawn((Web, Position(at), Inside(place)));
    }

    /// Whether the player has what she asks for.
    pub fn can_be_paid(&self, haul: &PlayerItems, rulebook: &Rulebook) -> bool {
        match self.wants {
            Want::Gold => haul.gold() >= rulebook.thread.emigrants.price,
            Want::Relic => haul.relics().next().is_some(),
            Want::Crewmate => haul.party.helpers > 0,
        }
    }
}

/// Keeps `Sheltered` on the explorer while in a peaceful emigrant's web, and starts her dialogue on entry.
fn meet(
    explorer: Single<(Entity, &Position, Option<&Inside>, Has<Sheltered>), With<Explorer>>,
    mut commands: Commands,
    mut emigrants: Query<(&Emigrant, &mut Parley, &Position, &Inside), With<Peaceful>>,
    (mut news, clock): (MessageWriter<EncounterMessage>, Res<Clock>),
) {
    let (explorer, position, inside, was_sheltered) = *explorer;
    let host = emigrants.iter_mut().find(|(.., at, place)| Some(*place) == inside && at.distance(position.0) < WEB);
    if host.is_some() != was_sheltered {
        commands.entity(explorer).remove::<Sheltered>().insert_if(Sheltered, || !was_sheltered);
    }
    // She begins again for one who comes back.
    if let Some((emigrant, mut parley, ..)) = host.filter(|(_, parley, ..)| parley.is_open() && !was_sheltered) {
        let is_new = parley.dealing.replace((Dealing::Met, *clock)).is_none();
        news.write_batch(
            is_new.then(|| EncounterMessage::Parleyed { with: emigrant.name.clone(), dealing: Dealing::Met }),
        );
    }
}

/// When the player accepts an emigrant's offer, takes her price, then gives her reward or turns her hostile.
fn bargain(
    explorer: Single<(&mut Intent, &Position, &Inside), With<Explorer>>,
    (haul, looting): (PlayerItems, Res<Looting>),
    mut commands: Commands,
    mut emigrants: Query<(Entity, &Emigrant, &mut Parley, &Position, &Inside), With<Peaceful>>,
    crew: Query<(Entity, &Health, &Body, &Inside), (With<Follower>, With<Sailor>)>,
    (mut news, clock, rulebook): (MessageWriter<EncounterMessage>, Res<Clock>, Res<Rulebook>),
) {
    let (mut intent, position, inside) = explorer.into_inner();
    for (entity, emigrant, mut parley, at, place) in &mut emigrants {
        let is_on_offer =
            parley.is_open() && is_within_offer((position, inside), (at, place)) && looting.at_hand.is_none();
        if !(is_on_offer && emigrant.can_be_paid(&haul, &rulebook) && intent.take(Deed::Bargain)) {
            continue;
        }
        let cheats = emigrant.betrayed.is_some();
        match emigrant.wants {
            Want::Gold => {
                commands.insert_resource(Party {
                    spent: haul.party.spent + rulebook.thread.emigrants.price,
                    ..*haul.party
                });
                parley.hoard[0].gold += rulebook.thread.emigrants.price;
            }
            Want::Relic => {
                if let Some((item, &loot)) = haul.entries().filter(|(_, loot)| cheats && loot.relic.is_some()).last() {
                    parley.hoard.push(loot);
                    commands.entity(item).despawn();
                }
            }
            Want::Crewmate => {
                let at_hand = crew.iter().filter(|(.., place)| *place == inside);
                if let Some((weakest, ..)) = at_hand.min_by_key(|(_, health, body, _)| (health.now, body.number)) {
                    commands.trigger(Slain { entity: weakest, cause: Cause::creature(Species::SPIDER) });
                }
            }
        }
        let dealing = if cheats { Dealing::Betrayed } else { Dealing::Kept(emigrant.gives) };
        parley.dealing = Some((dealing, *clock));
        news.write(EncounterMessage::Parleyed { with: emigrant.name.clone(), dealing });
        match dealing {
            Dealing::Kept(Boon::Directions) => {
                commands.queue(|world: &mut World| world.resource_mut::<Party>().has_directions = true)
            }
            Dealing::Kept(Boon::Silk) => commands.run_system_cached(bind_with_silk),
            Dealing::Kept(Boon::SafePassage) => commands.run_system_cached(carry_along_her_threads),
            _ => _ = commands.entity(entity).remove::<Peaceful>(),
        }
    }
}

/// Grants the silk reward: heals the explorer fully, cures poison and adds bandages.
fn bind_with_silk(
    explorer: Single<(Entity, &mut Sailor, &mut Health), With<Explorer>>,
    mut commands: Commands,
    (mut news, rulebook): (MessageWriter<HealthMessage>, Res<Rulebook>),
) {
    let (explorer, mut sailor, mut health) = explorer.into_inner();
    sailor.bandages += rulebook.thread.emigrants.bandages;
    commands.entity(explorer).remove::<Poisoned>();
    news.write(HealthMessage::Healed { amount: health.heal(u32::MAX) });
}

/// Teleports the party to a quest relic in another site, or to the Gills if all are found or lie in a beating Heart.
fn carry_along_her_threads(
    from: Single<&Inside, With<Explorer>>,
    mut commands: Commands,
    mut party: Query<(Entity, &Inside, &mut Route), Or<(With<Explorer>, With<Follower>)>>,
    (sites, lying): (Query<(Entity, &Site), Without<Pulse>>, Query<(&Loot, &Position, &Inside)>),
    mut luck: ResMut<Luck>,
) {
    let sought = lying.iter().filter(|(loot, _, place)| loot.is_sought && place != &*from);
    let relics = sought.filter_map(|(_, at, place)| Some((sites.get(place.0).ok()?, at.0)));
    let gills = sites.iter().filter_map(|(place, site)| Some(((place, site), site.exit_wall?.0)));
    let furthest_in = relics.max_by_key(|((_, site), _)| site.id);
    let Some(((place, site), goal)) = furthest_in.or(gills.min_by_key(|((_, site), _)| site.id)) else { return };
    let at = site.find_place(&mut luck, |at| -(at.distance(goal) - 4.0).abs());
    for (traveller, _, mut route) in party.iter_mut().filter(|(_, inside, _)| inside == &*from) {
        route.forget();
        commands.entity(traveller).insert((Position(at), Inside(place)));
    }
}

/// Lets an emigrant move once she is no longer peaceful.
fn leave_the_web(mut commands: Commands, roused: Query<Entity, (With<Emigrant>, With<Rooted>, Without<Peaceful>)>) {
    roused.iter().for_each(|emigrant| _ = commands.entity(emigrant).try_remove::<Rooted>());
}

/// Drops a killed emigrant's hoard beside her, and reports her death.
fn spill_her_hoard(
    slain: On<Slain>,
    mut commands: Commands,
    emigrants: Query<(&Emigrant, &Parley, &Position, &Inside)>,
    sites: Query<&Site>,
    mut news: MessageWriter<EncounterMessage>,
) {
    let Ok((emigrant, parley, at, &inside)) = emigrants.get(slain.entity) else { return };
    for (&loot, aside) in parley.hoard.iter().zip([-1.6, 1.6]) {
        let at = sites.get(inside.0).map_or(at.0, |site| site.settle(at.0 + Vec2::X * aside, 0.8));
        commands.spawn((loot, Position(at), inside));
    }
    news.write(EncounterMessage::Parleyed { with: emigrant.name.clone(), dealing: Dealing::Slain });
}
