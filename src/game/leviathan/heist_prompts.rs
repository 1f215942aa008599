//! Labels on the nearest feature, on sleepers, and on a guardian and its nerves: what each offers, and at what risk.

use super::feature_sprites::LISTENING_WARNING;
use super::prompt::Prompt;
use crate::action::ai::creature::{Creature, Fleeing, MemberOf, Peaceful, Sleeping};
use crate::action::ai::sleep::seconds_to_listening;
use crate::action::breath::Breath;
use crate::action::clock::{Clock, ROUND};
use crate::action::components::{Ally, Dormant, Immobile, InSite, Player, Position, SiteContents};
use crate::action::items::loot::Loot;
use crate::action::items::looting::Looting;
use crate::action::items::torches::CarriedTorches;
use crate::action::site::Site;
use crate::action::stats::Stats;
use crate::art::leviathan::TILE;
use crate::content::{GuardianId, Opening, PatchKind, Rulebook, Stat};
use crate::game::ui::{GOLD, QUIET};
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::features::cache::{CACHE_REACH, Cache};
use crate::leviathan::features::text::describe_risks;
use crate::leviathan::guardians::guardian::Guardian;
use crate::leviathan::guardians::nerves::Nerve;
use crate::leviathan::guardians::robbery::PARLEY_MARGIN;
use crate::leviathan::trade::{Purse, describe_rewards};
use crate::rules::words::with_article;
use bevy::prelude::*;

/// A cache is labelled from within this many tiles.
const LABEL_RANGE: f32 = 10.0;

/// Its line of description is added from within this many.
const STORY_RANGE: f32 = 7.0;

/// A nerve is labelled from within this many.
const NERVE_RANGE: f32 = 3.5;

/// Adds a prompt for the nearest shut cache in sight, unless a fight is on.
pub(super) fn add_feature_prompts(
    In(mut prompts): In<Vec<(Vec2, Prompt)>>,
    player: Query<(&Position, &InSite, &Breath, &Stats), With<Player>>,
    (sites, caches): (Query<(&Site, &SiteContents)>, Query<(&Cache, &Position)>),
    pursuers: Query<
        (),
        (With<Creature>, Without<Dormant>, Without<Peaceful>, Without<Ally>, Without<Fleeing>, Without<Immobile>),
    >,
    (purse, alarm, rulebook): (Purse, Option<Res<Alarm>>, Res<Rulebook>),
) -> Vec<(Vec2, Prompt)> {
    let Ok((at, inside, breath, stats)) = player.single() else { return prompts };
    let Ok((site, contents)) = sites.get(inside.0) else { return prompts };
    let range = if pursuers.iter_many(contents.iter()).next().is_some() { CACHE_REACH } else { LABEL_RANGE };
    let shut = caches
        .iter_many(contents.iter())
        .filter(|(cache, there)| !cache.is_open() && there.distance(at.0) < range && site.is_in_sight(at.0, there.0));
    let Some((cache, there)) = shut.min_by(|a, b| a.1.distance(at.0).total_cmp(&b.1.distance(at.0))) else {
        return prompts;
    };
    let (feature, is_at_hand) = (&rulebook.features[&cache.feature], there.distance(at.0) < CACHE_REACH);
    let rewards = describe_rewards(&feature.rewards);
    let key = if is_at_hand { "{Loot}: " } else { "" };
    let (offer, colour) = match feature.opens {
        _ if cache.is_clenched(alarm.as_deref(), &rulebook) => ("squeezed shut".into(), QUIET),
        Opening::Work(seconds) => {
            (format!("{key}work {:.0} s, for {rewards}", (seconds * (1.0 - cache.progress)).ceil()), GOLD)
        }
        Opening::Cut(_) => (format!("{{Thrust}}: cut it open, for {rewards}"), GOLD),
        Opening::Price(price) if purse.can_pay(price) => {
            (format!("{key}give {}, for {rewards}", price.describe()), GOLD)
        }
        Opening::Price(price) => (format!("{rewards}, if you could spare {}", price.describe()), QUIET),
    };
    let (mut risks, mut at_stake) = (describe_risks(feature, &rulebook), 0);
    if let (Opening::Work(seconds), Some(PatchKind::Sump | PatchKind::Undertow)) =
        (feature.opens, feature.patch.map(|it| it.kind))
    {
        let rounds = ((seconds * (1.0 - cache.progress) + 2.0 * f32::from(!is_at_hand) + 1.5) / ROUND
            * stats.get(Stat::BreathCost))
        .ceil();
        risks.push(format!("takes {rounds} of your {} breath", breath.left));
        at_stake = rounds as u32;
    }

    let prompt = Prompt {
        speech: (there.distance(at.0) < STORY_RANGE && cache.progress == 0.0).then(|| feature.story.clone()),
        warning: (!risks.is_empty()).then(|| risks.join("; ")),
        progress: (cache.progress > 0.0).then_some((cache.progress * 25.0) as u32 * 4),
        is_at_hand,
        breath: at_stake,
        ..Prompt::new(&feature.name).with_detail(offer, colour)
    };
    // It goes on the far side of the cache from the player.
    let aside = if there.y > at.y + 1.0 { 46.0 } else { -62.0 };
    prompts.insert(0, (there.0 * TILE + Vec2::Y * aside, prompt));
    prompts
}

/// Adds a prompt for a waiting guardian in sight: its name, its words, and the ways to rob it.
pub(super) fn add_guardian_prompts(
    In(mut prompts): In<Vec<(Vec2, Prompt)>>,
    player: Query<(&Position, &InSite), With<Player>>,
    (guardians, watches): (Query<(&Guardian, &MemberOf, &Position)>, Query<(&Sleeping, &Position, &InSite)>),
    (sites, relics): (Query<&Site>, Query<(&Loot, &InSite)>),
    (purse, looting, clock, rulebook): (Purse, Res<Looting>, Res<Clock>, Res<Rulebook>),
) -> Vec<(Vec2, Prompt)> {
    let Ok((at, inside)) = player.single() else { return prompts };
    let has_its_relic = relics.iter().any(|(loot, place)| loot.is_sought && place == inside);
    for (guardian, group, there) in
        guardians.iter().filter(|(guardian, ..)| !guardian.is_paid && looting.at_hand.is_none())
    {
        let Some((watch, centre, _)) = watches.get(group.0).ok().filter(|(.., place)| *place == inside) else {
            continue;
        };
        let (def, outside) = (&rulebook.guardians[&guardian.id], centre.distance(at.0) - watch.radius);
        if outside > 8.0 || !sites.get(inside.0).is_ok_and(|site| site.is_in_sight(centre.0, at.0)) {
            continue;
        }
        let ways = [
            def.sleeps.then(|| "Asleep: douse your torch ({Torch}) and creep".into()),
            def.blind.then(|| "Blind: douse your torch ({Torch}) and walk past".into()),
            def.lure.map(|_| "{ThrowTorch}: throw a torch to draw it off".into()),
            def.price.map(|price| match purse.can_pay(price) {
                true if outside < PARLEY_MARGIN => format!("{{Loot}}: pay {}", price.describe()),
                true => format!("Come nearer to pay {}", price.describe()),
                false => format!("It would take {}, if you had that to spare", price.describe()),
            }),
        ];
        let ways: Vec<String> = match guardian.id {
            GuardianId::SHADE => vec!["{Chronicle}: read her life, and learn her weakness".into()],
            _ => ways.into_iter().flatten().collect(),
        };
        let prompt = match Prompt::new(format!("{}, {}", def.name, with_article(&rulebook.bestiary[&def.species].name)))
        {
            prompt if guardian.lure.is_some() => prompt
                .with_detail(format!("staring, for {:.0} s more", guardian.lured_until.since(*clock).ceil()), GOLD),
            _ if outside < 0.0 && def.sleeps => continue,
            _ if !has_its_relic => continue,
            prompt => Prompt {
                speech: Some(def.story.clone()),
                is_at_hand: outside < PARLEY_MARGIN,
                warning: (watch.is_watchful && !watch.is_distracted)
                    .then(|| "Watching: cross the circle, and it attacks".into()),
                ..prompt.with_detail(ways.join("\n"), GOLD)
            },
        };
        prompts.insert(0, (there.0 * TILE + Vec2::Y * if there.y > at.y + 3.0 { 60.0 } else { -92.0 }, prompt));
    }
    prompts
}

/// Adds a prompt under a player who is inside sleepers' circle: what to do just now, and how near they are to waking.
pub(super) fn add_creeping_prompt(
    In(mut prompts): In<Vec<(Vec2, Prompt)>>,
    player: Query<(&Position, &InSite), With<Player>>,
    (sleepers, torches): (Query<(&Sleeping, &Position, &InSite)>, CarriedTorches),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) -> Vec<(Vec2, Prompt)> {
    let Ok((at, inside)) = player.single() else { return prompts };
    let near = sleepers.iter().filter(|(sleeping, centre, place)| {
        *place == inside && !sleeping.is_watchful && !sleeping.is_distracted && centre.distance(at.0) < sleeping.radius
    });
    if let Some(disturbance) = near.map(|(sleeping, ..)| sleeping.disturbance).reduce(f32::max) {
        let is_listening = seconds_to_listening(*clock, &rulebook.play.sleep) < LISTENING_WARNING;
        let prompt = Prompt {
            warning: torches.iter().any(|torch| torch.is_lit).then(|| "Your torch is waking them ({Torch})".into()),
            progress: Some((disturbance * 25.0) as u32 * 4),
            is_at_hand: true,
            ..Prompt::new(if is_listening { "Listening: keep still" } else { "Snoring: move now" })
                .with_detail("they wake when this fills", QUIET)
        };
        // What is being worked at stays in view, with the warning.
        let prompt = match prompts.iter().find(|(_, other)| other.is_at_hand) {
            Some((_, Prompt { title, detail, progress, .. })) => {
                let done = progress.map(|done| format!(", {done}% done")).unwrap_or_default();
                let offer = detail.as_ref().filter(|_| !title.starts_with('{')).map_or(title, |(offer, _)| offer);
                prompt.with_detail(format!("{offer}{done}\nthey wake when this fills"), GOLD)
            }
            None => prompt,
        };
        prompts.insert(0, (at.0 * TILE + Vec2::Y * 30.0, prompt));
    }
    prompts
}

/// Adds a prompt for a nerve that is close by and ready to be struck.
pub(super) fn add_nerve_prompt(
    In(mut prompts): In<Vec<(Vec2, Prompt)>>,
    player: Query<(&Position, &InSite), With<Player>>,
    nerves: Query<(&Nerve, &Position, &InSite)>,
) -> Vec<(Vec2, Prompt)> {
    let Ok((at, inside)) = player.single() else { return prompts };
    let near = nerves.iter().find(|(nerve, there, place)| {
        *place == inside && nerve.recovers.is_none() && there.distance(at.0) < NERVE_RANGE
    });
    prompts.extend(near.map(|(_, there, _)| {
        let prompt = Prompt::new("A nerve").with_detail("strike it by the guardian, and get clear", GOLD);
        (there.0 * TILE + Vec2::Y * 22.0, prompt)
    }));
    prompts
}
