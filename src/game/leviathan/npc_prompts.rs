//! Labels on those who can be spoken to: castaways, claimants, the Ningen and the emigrants.

use bevy::prelude::*;

use super::body_visual::BodyVisual;
use super::prompt::{PROMPT_RANGE, Prompt};
use crate::action::ai::creature::{Creature, MemberOf, Peaceful};
use crate::action::clock::Clock;
use crate::action::components::{Dormant, InSite, Player, Position, SiteContents};
use crate::action::items::inventory::PlayerItems;
use crate::action::sailor::Sailor;
use crate::art::leviathan::TILE;
use crate::art::palette::WATER;
use crate::content::{CreatureId, Rulebook};
use crate::game::render::StageCamera;
use crate::game::ui::*;
use crate::leviathan::bequest::{BargainOutcome, Emigrant};
use crate::leviathan::emigrants::{BargainState, WEB_RADIUS};
use crate::leviathan::ningen::is_within_trade_range;
use crate::leviathan::wandering::TreasureClaim;
use crate::rules::words::{capitalised, with_article};

/// Seconds for which each line of an emigrant's speech is shown.
const SPEECH_LINE_SECONDS: f32 = 5.0;

/// Adds prompts for castaways and a dead shipmate, and for the nearest peaceful claimant or Ningen.
pub(super) fn add_npc_prompts(
    In(mut prompts): In<Vec<(Vec2, Prompt)>>,
    explorer: Query<(&BodyVisual, &Sailor, &InSite), With<Player>>,
    (holds, claims): (Query<&SiteContents>, Query<&TreasureClaim>),
    (castaways, peaceful): (
        Query<(&BodyVisual, &Sailor), With<Dormant>>,
        Query<(&BodyVisual, &MemberOf), (With<Peaceful>, Without<Emigrant>)>,
    ),
    (creatures, clock, rulebook): (Query<(&BodyVisual, &Creature)>, Res<Clock>, Res<Rulebook>),
) -> Vec<(Vec2, Prompt)> {
    let Ok((me, sailor, inside)) = explorer.single() else { return prompts };
    let here = || holds.relationship_sources(inside.0);
    for (drawn, _) in creatures.iter_many(here()).filter(|(_, creature)| creature.species == CreatureId::SHIPMATE) {
        let name = capitalised(&rulebook.bestiary[&CreatureId::SHIPMATE].name);
        prompts.push((drawn.at - Vec2::Y * 46.0, Prompt::new(name).with_detail("“You left me.”", WATER[6])));
    }
    for (drawn, castaway) in castaways.iter_many(here()) {
        prompts.push((
            drawn.at - Vec2::Y * 46.0,
            Prompt::new(castaway.name.clone()).with_detail("“Over here!”", WATER[6]),
        ));
    }
    let nearest = peaceful.iter_many(here()).min_by(|a, b| a.0.at.distance(me.at).total_cmp(&b.0.at.distance(me.at)));
    if let Some((drawn, member)) = nearest.filter(|(drawn, _)| drawn.at.distance(me.at) < PROMPT_RANGE * TILE) {
        let ningen =
            format!("{}, hurt and lost", capitalised(&with_article(&rulebook.bestiary[&CreatureId::NINGEN].name)));
        let prompt = match claims.get(member.0) {
            Ok(claim) => {
                let wait = claim
                    .until
                    .map_or(String::new(), |until| format!(", or fight in {:.0} s", until.since(*clock).ceil()));
                Prompt::new(&claim.name)
                    .with_detail(format!("{{Loot}}: hand over {} gold{wait}", claim.treasure.gold), ALARM)
            }
            Err(_) if sailor.bandages > 0 => Prompt::new(ningen).with_detail("{Loot}: give it a bandage", WATER[6]),
            Err(_) => Prompt::new(ningen).with_detail("you have no bandage to give", QUIET),
        };
        prompts.insert(0, (drawn.at - Vec2::Y * 62.0, Prompt { is_at_hand: claims.contains(member.0), ..prompt }));
    }
    prompts
}

/// Adds a prompt for each peaceful emigrant in the site: her name and, nearby, her speech and her offer.
pub(super) fn add_emigrant_prompts(
    In(mut prompts): In<Vec<(Vec2, Prompt)>>,
    (explorer, haul): (Query<(&Position, &InSite), With<Player>>, PlayerItems),
    emigrants: Query<(&Emigrant, &BargainState, &BodyVisual, &Position, &InSite), With<Peaceful>>,
    (clock, rulebook, lens): (Res<Clock>, Res<Rulebook>, Res<StageCamera>),
) -> Vec<(Vec2, Prompt)> {
    let Ok((position, inside)) = explorer.single() else { return prompts };
    for (her, parley, drawn, at, place) in emigrants.iter().filter(|(.., place)| *place == inside) {
        let mut prompt = Prompt {
            is_at_hand: is_within_trade_range((position, inside), (at, place)),
            ..Prompt::new(her.full_name.clone())
        };
        if let Some((dealing, since)) = parley.dealing.filter(|_| at.distance(position.0) < WEB_RADIUS) {
            let talk: Vec<&str> = her
                .dialogue_lines()
                .into_iter()
                .filter(|line| dealing == BargainOutcome::Met || *line != her.asks)
                .collect();
            prompt.speech =
                Some(format!("“{}”", talk[(clock.since(since) / SPEECH_LINE_SECONDS) as usize % talk.len()]));
            let price = if parley.is_grateful { "nothing".into() } else { her.wants.describe(&rulebook) };
            let boon = her.gives.describe();
            prompt.warning = her.describe_ties().filter(|_| dealing == BargainOutcome::Met);
            prompt = match dealing {
                BargainOutcome::Met if !her.can_be_paid(parley, &haul, &rulebook) => {
                    prompt.with_detail(format!("She wants {price}, for {boon}\n{{Chronicle}}: read her life"), QUIET)
                }
                BargainOutcome::Met if is_within_trade_range((position, inside), (at, place)) => prompt.with_detail(
                    format!("{{Loot}}: give her {price}, for {boon}\n{{Chronicle}}: read her life first"),
                    GOLD,
                ),
                BargainOutcome::Met => prompt.with_detail("Come closer to bargain\n{Chronicle}: read her life", QUIET),
                _ => prompt,
            };
        }
        // Her speech goes in the half of the window that she is not in.
        let view = lens.view();
        let across = view.center() + Vec2::Y * view.height() * if drawn.at.y > view.center().y { -0.24 } else { 0.17 };
        prompts.push((if prompt.speech.is_some() { across } else { drawn.at - Vec2::Y * 38.0 }, prompt));
    }
    prompts
}
