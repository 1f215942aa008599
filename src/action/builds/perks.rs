//! Offers a choice of perks for each level. The rules stand still until it is answered.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::message::BuildMessage;
use crate::action::ai::creature::{Creature, Fleeing, Peaceful};
use crate::action::clock::Clock;
use crate::action::combat::experience::Experience;
use crate::action::components::{Ally, Dormant, GameplayRng, Immobile, InSite, Party, Player, Position};
use crate::action::effect_events::CheckEffects;
use crate::action::health::Health;
use crate::action::items::enchantments::{Loadouts, Perk};
use crate::action::items::inventory::{CarriedBy, PlayerItems};
use crate::action::sailor::Sailor;
use crate::action::schedule::TickSet;
use crate::content::{Effect, EffectAction, EffectCondition, EffectTrigger, Enchantment, PerkId, Rulebook, ThemeId};

/// How many perks a choice is among.
const PERKS_OFFERED: usize = 3;

/// A choice waits while a foe is awake within this many tiles.
const CALM_TILES: f32 = 13.0;

/// The perks on offer. While this resource exists, the rules do not run.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PerkChoice(pub Vec<PerkId>);

/// Triggered to answer the [`PerkChoice`].
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum AnswerPerkChoice {
    Take(PerkId),
    /// Pays gold for other perks.
    Reroll,
    /// Takes none.
    Pass,
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, offer_perks_when_calm.in_set(TickSet::Tell)).add_observer(answer_choice);
}

/// How many of these perks are of a theme.
pub fn count_of_theme(perks: &[PerkId], theme: Option<ThemeId>, rulebook: &Rulebook) -> usize {
    perks.iter().filter(|perk| theme.is_some() && rulebook.perks[*perk].theme == theme).count()
}

/// The kinds of effect that put a foe in the state that a condition asks for.
fn causes_of(condition: Option<EffectCondition>) -> &'static [EffectAction] {
    use crate::content::EffectAction::*;
    match condition {
        Some(EffectCondition::FoeBurning) => &[Ignite, SpillFire, SetKeg],
        Some(EffectCondition::FoeBleeding) => &[Bleed],
        Some(EffectCondition::FoeHelpless) => &[Snare, SpinWeb, Stun, Lull],
        _ => &[],
    }
}

/// Draws perks that the player has not got, and that something of theirs could set off.
/// The first is of the theme that they have most of, or else of their trade's.
fn draw_perks(
    In(turned_down): In<Vec<PerkId>>,
    player: Single<(Entity, &Sailor), With<Player>>,
    mut commands: Commands,
    (loadouts, mut luck): (Loadouts, ResMut<GameplayRng>),
) {
    let ((player, sailor), rulebook) = (*player, &*loadouts.rulebook);
    let (trade, taken) =
        (&rulebook.trades[&sailor.trade], Vec::from_iter(loadouts.perks(player).map(|(_, perk)| perk.id)));
    let effects = loadouts.contributions(player).into_iter().flat_map(|it| it.effects).chain(&trade.skill.effects);
    let actions: Vec<EffectAction> = effects.map(|effect| effect.action).collect();
    let can_happen = |effect: &Effect| {
        let causes = causes_of(effect.condition);
        causes.is_empty() || causes.iter().any(|cause| actions.contains(cause))
    };
    let is_open = |(id, def): &(&PerkId, &Enchantment)| {
        !taken.contains(id) && !turned_down.contains(id) && def.effects.iter().all(can_happen)
    };
    let mut open: Vec<(&PerkId, &Enchantment)> = rulebook.perks.iter().filter(is_open).collect();
    let themes = taken.iter().filter_map(|perk| rulebook.perks[perk].theme);
    let favourite = themes.max_by_key(|theme| count_of_theme(&taken, Some(*theme), rulebook)).unwrap_or(trade.theme);
    let mut offered: Vec<PerkId> = Vec::new();
    while offered.len() < PERKS_OFFERED && !open.is_empty() {
        // The others are each of another theme, while there is one.
        let misfit = |def: &Enchantment| {
            if offered.is_empty() {
                usize::from(def.theme != Some(favourite))
            } else {
                count_of_theme(&offered, def.theme, rulebook)
            }
        };
        let best = open.iter().map(|(_, def)| misfit(def)).min();
        let fitting: Vec<usize> = (0..open.len()).filter(|&index| Some(misfit(open[index].1)) == best).collect();
        offered.push(*open.remove(*luck.pick(&fitting)).0);
    }
    // Where it lies in the row gives nothing away.
    offered.sort();
    match (offered.is_empty(), turned_down.is_empty()) {
        (false, _) => commands.insert_resource(PerkChoice(offered)),
        (true, true) => commands.trigger(AnswerPerkChoice::Pass),
        (true, false) => {}
    }
}

/// Offers the choice that a level has earned, once no foe is near or it has waited long enough.
fn offer_perks_when_calm(
    player: Single<(&Position, &InSite, &Health), With<Player>>,
    mut commands: Commands,
    foes: Query<
        (&Position, &InSite),
        (With<Creature>, Without<Dormant>, Without<Peaceful>, Without<Ally>, Without<Fleeing>, Without<Immobile>),
    >,
    (experience, clock, rulebook): (Res<Experience>, Res<Clock>, Res<Rulebook>),
) {
    let (at, inside, health) = *player;
    let is_calm = || foes.iter().all(|(there, place)| place != inside || there.distance(at.0) > CALM_TILES);
    let waited = clock.since(experience.levelled_at);
    if experience.choices_made < experience.level
        && health.now > 0
        && (waited > rulebook.play.experience.offered_within || waited > 1.0 && is_calm())
    {
        commands.run_system_cached_with(draw_perks, Vec::new());
    }
}

/// Gives the player the perk that they take, or draws others for gold.
fn answer_choice(
    answer: On<AnswerPerkChoice>,
    (player, items, loadouts): (Single<Entity, With<Player>>, PlayerItems, Loadouts),
    mut commands: Commands,
    (choice, mut experience, mut messages): (Option<Res<PerkChoice>>, ResMut<Experience>, MessageWriter<BuildMessage>),
) {
    let (offered, rulebook) = (choice.map_or(Vec::new(), |choice| choice.0.clone()), &*loadouts.rulebook);
    let rules = &rulebook.play.experience;
    match *answer {
        AnswerPerkChoice::Take(id) if offered.contains(&id) => {
            let perk = commands.spawn((Perk { id, is_spent: false }, CarriedBy(*player))).id();
            commands.trigger(CheckEffects { on: EffectTrigger::PickUp, bearer: *player, subject: Some(perk) });
            messages.write(BuildMessage::PerkTaken(id));
            let (taken, theme) =
                (Vec::from_iter(loadouts.perks(*player).map(|(_, perk)| perk.id)), rulebook.perks[&id].theme);
            messages.write_batch(
                theme
                    .filter(|_| count_of_theme(&taken, theme, rulebook) + 1 == rules.mastery)
                    .map(BuildMessage::Mastered),
            );
        }
        AnswerPerkChoice::Reroll if !offered.is_empty() && items.gold() >= rules.reroll => {
            commands.insert_resource(Party { spent: items.party.spent + rules.reroll, ..*items.party });
            return commands.run_system_cached_with(draw_perks, offered);
        }
        AnswerPerkChoice::Pass => {}
        _ => return,
    }
    experience.choices_made += 1;
    commands.remove_resource::<PerkChoice>();
}
