//! Labels on those who can be spoken to: castaways, claimants, the Ningen and the emigrants.

use bevy::prelude::*;

use super::drawn::Drawn;
use super::prompt::{NEAR, Prompt};
use crate::action::ai::creature::{MemberOf, Peaceful};
use crate::action::clock::Clock;
use crate::action::components::{Dormant, Explorer, Holds, Inside, Position};
use crate::action::items::inventory::PlayerItems;
use crate::action::sailor::Sailor;
use crate::art::leviathan::TILE;
use crate::art::palette::WATER;
use crate::content::{Rulebook, Species};
use crate::game::stage::Lens;
use crate::game::ui::*;
use crate::leviathan::bequest::{Dealing, Emigrant};
use crate::leviathan::emigrants::{Parley, WEB};
use crate::leviathan::ningen::is_within_offer;
use crate::leviathan::wandering::Claim;
use crate::rules::words::{capitalised, one};

/// Seconds for which each line of an emigrant's speech is shown.
const SPEECH: f32 = 5.0;

/// Adds prompts for castaways, and for the nearest peaceful claimant or Ningen.
pub(super) fn name_the_strangers(
    In(mut prompts): In<Vec<(Vec2, Prompt)>>,
    explorer: Query<(&Drawn, &Sailor, &Inside), With<Explorer>>,
    (holds, claims): (Query<&Holds>, Query<&Claim>),
    (castaways, peaceful): (
        Query<(&Drawn, &Sailor), With<Dormant>>,
        Query<(&Drawn, &MemberOf), (With<Peaceful>, Without<Emigrant>)>,
    ),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) -> Vec<(Vec2, Prompt)> {
    let Ok((me, sailor, inside)) = explorer.single() else { return prompts };
    let here = || holds.relationship_sources(inside.0);
    for (drawn, castaway) in castaways.iter_many(here()) {
        prompts.push((drawn.at - Vec2::Y * 46.0, Prompt::new(castaway.name.clone()).with("“Over here!”", WATER[6])));
    }
    let nearest = peaceful.iter_many(here()).min_by(|a, b| a.0.at.distance(me.at).total_cmp(&b.0.at.distance(me.at)));
    if let Some((drawn, member)) = nearest.filter(|(drawn, _)| drawn.at.distance(me.at) < NEAR * TILE) {
        let ningen = format!("{}, hurt and lost", capitalised(&one(&rulebook.bestiary[&Species::NINGEN].name)));
        let prompt = match claims.get(member.0) {
            Ok(claim) => {
                let wait = claim
                    .until
                    .map_or(String::new(), |until| format!(", or fight in {:.0} s", until.since(*clock).ceil()));
                Prompt::new(&claim.name).with(format!("{{Loot}}: hand over {} gold{wait}", claim.treasure.gold), ALARM)
            }
            Err(_) if sailor.bandages > 0 => Prompt::new(ningen).with("{Loot}: give it a bandage", WATER[6]),
            Err(_) => Prompt::new(ningen).with("you have no bandage to give", QUIET),
        };
        prompts.insert(0, (drawn.at - Vec2::Y * 62.0, prompt));
    }
    prompts
}

/// Adds a prompt for each peaceful emigrant in the site: her name and, nearby, her speech and her offer.
pub(super) fn hear_the_emigrants(
    In(mut prompts): In<Vec<(Vec2, Prompt)>>,
    (explorer, haul): (Query<(&Position, &Inside), With<Explorer>>, PlayerItems),
    emigrants: Query<(&Emigrant, &Parley, &Drawn, &Position, &Inside), With<Peaceful>>,
    (clock, rulebook, lens): (Res<Clock>, Res<Rulebook>, Res<Lens>),
) -> Vec<(Vec2, Prompt)> {
    let Ok((position, inside)) = explorer.single() else { return prompts };
    for (her, parley, drawn, at, place) in emigrants.iter().filter(|(.., place)| *place == inside) {
        let mut prompt = Prompt::new(her.full_name.clone());
        if let Some((dealing, since)) = parley.dealing.filter(|_| at.distance(position.0) < WEB) {
            let talk: Vec<&str> =
                her.talk().into_iter().filter(|line| dealing == Dealing::Met || *line != her.asks).collect();
            prompt.speech = Some(format!("“{}”", talk[(clock.since(since) / SPEECH) as usize % talk.len()]));
            let (price, boon) = (her.wants.in_words(&rulebook), her.gives.in_words());
            prompt = match dealing {
                Dealing::Met if !her.can_be_paid(&haul, &rulebook) => {
                    prompt.with(format!("She wants {price}, for {boon}\n{{Chronicle}}: read her life"), QUIET)
                }
                Dealing::Met if is_within_offer((position, inside), (at, place)) => prompt
                    .with(format!("{{Loot}}: give her {price}, for {boon}\n{{Chronicle}}: read her life first"), GOLD),
                Dealing::Met => prompt.with("Come closer to bargain\n{Chronicle}: read her life", QUIET),
                _ => prompt,
            };
        }
        // Her speech goes in the half of the window that she is not in.
        let view = lens.view();
        let across = view.center() + Vec2::Y * view.height() * if drawn.at.y > view.center().y { -0.24 } else { 0.17 };
        prompts.insert(0, (if prompt.speech.is_some() { across } else { drawn.at - Vec2::Y * 38.0 }, prompt));
    }
    prompts
}
