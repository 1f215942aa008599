//! Tests of the patron bots, and of what a watcher's hand leaves in the beast.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::*;
use crate::action::components::Player;
use crate::action::sailor::Sailor;
use crate::burrow::lore::reigns;
use crate::burrow::patronage::Patronage;
use crate::burrow::{History, HistoryEvent};
use crate::content::relics::FORM_FAMILIES;
use crate::content::{CreatureId, GuardianId, OmenKind, Reward, Rulebook};
use crate::leviathan::favourite::Companion;
use crate::leviathan::guardians::guardian::Guardian;
use crate::leviathan::sea::DiveParty;

/// The worlds that a bot makes of these seeds, each read back from its printed seed.
fn meddled(skill: PatronSkill, seeds: std::ops::Range<u64>) -> Vec<WorldSpec> {
    let mut bot = PatronBot::new(skill, Rulebook::standard());
    seeds.map(|seed| WorldSpec::standard(bot.meddle(&WorldSpec::standard(seed)).seed.to_string().as_str())).collect()
}

#[test]
fn the_wise_bot_fulfils_more_prophecies_than_the_others_and_the_idle_one_spends_nothing() {
    let mut burrow = HeadlessBurrow::without_map();
    let [wise, random, idle] = [PatronSkill::Wise, PatronSkill::Random, PatronSkill::Idle].map(|skill| {
        let played =
            Vec::from_iter(meddled(skill, 0..16).iter().map(|spec| burrow.play(spec).resource::<Patronage>().clone()));
        let fulfilled = played.iter().filter(|it| it.prophecy.unwrap().is_fulfilled == Some(true)).count();
        (fulfilled, played.iter().map(|it| it.sent.len()).sum::<usize>())
    });
    assert!(wise.0 > random.0.max(idle.0) && random.1 > 0 && idle.1 == 0, "{wise:?} {random:?} {idle:?}");
}

#[test]
fn a_meddled_world_is_the_same_with_its_map_and_tells_every_omen() {
    let (mut brief, mut whole, mut struck) =
        (HeadlessBurrow::without_map(), HeadlessBurrow::with_map(), BTreeSet::new());
    for spec in meddled(PatronSkill::Random, 0..30) {
        let (bequest, mapped) = (brief.bequest(&spec), whole.bequest(&spec));
        assert_eq!((&bequest.haunting, &bequest.emigrants), (&mapped.haunting, &mapped.emigrants));
        let (history, patronage) = (whole.0.resource::<History>(), whole.0.resource::<Patronage>());
        assert_eq!(*patronage, Patronage::after(&history.entries, &spec.rules.patron));
        let lines = chronicle_by_date(whole.0.resource(), history).into_iter().map(|(_, line)| line);
        assert!(lines.chain(bequest.haunting.favourite.unwrap().memories).all(|line| !line.contains('{')));
        for omen in
            spec.rules.patron.omens.keys().flat_map(|&kind| history.events().filter_map(move |it| it.struck_omen(kind)))
        {
            struck.insert(omen.kind);
            let is_sought = |form| bequest.relics.iter().take(3).any(|relic| relic.make.form == form);
            assert!(
                omen.kind != OmenKind::Whisper || FORM_FAMILIES[omen.target as usize].iter().copied().any(is_sought)
            );
        }
    }
    assert_eq!(struck.len(), Rulebook::standard().patron.omens.len() - 1, "all but a new throw: {struck:?}");
}

#[test]
fn every_world_has_a_shade_who_is_the_last_queen_unless_that_is_the_favourite() {
    let (mut burrow, mut ways, mut weaknesses) = (HeadlessBurrow::without_map(), BTreeSet::new(), BTreeSet::new());
    for spec in meddled(PatronSkill::Idle, 0..150) {
        let haunting = burrow.bequest(&spec).haunting;
        let (shade, favourite) = (haunting.shade.unwrap(), haunting.favourite.unwrap());
        let queen = reigns(&burrow.0.resource::<History>().entries).pop().map(|reign| reign.queen.name.clone());
        assert_ne!(shade.who.name, favourite.who.name);
        assert!(queen.is_none_or(|queen| queen == shade.who.name || queen == favourite.who.name));
        ways.insert(shade.ways[0].0);
        weaknesses.insert(shade.weakness.0);
    }
    assert!(
        ways.len() >= 8 && weaknesses.len() == Rulebook::standard().shades.weaknesses.len(),
        "{ways:?} {weaknesses:?}"
    );
}

#[test]
fn feuds_and_kin_among_emigrants_are_mutual() {
    let (mut burrow, mut ties) = (HeadlessBurrow::without_map(), [0, 0]);
    for emigrants in (0..100).map(|seed| burrow.bequest(&WorldSpec::standard(seed)).emigrants) {
        for (her, other) in emigrants.iter().flat_map(|her| emigrants.iter().map(move |other| (her, other))) {
            let tie = [her.kin.contains(&other.name), her.foes.contains(&other.name)];
            assert_eq!(tie, [other.kin.contains(&her.name), other.foes.contains(&her.name)]);
            ties = [0, 1].map(|kind| ties[kind] + u32::from(tie[kind]));
        }
    }
    assert!(ties.iter().all(|count| *count > 10), "{ties:?}");
}

#[test]
fn a_dive_begins_with_the_shade_the_favourite_and_the_boon() {
    let spec = WorldSpec::standard("3~1f0");
    let mut burrow = HeadlessBurrow::without_map();
    let mut bequest = burrow.bequest(&spec);
    assert!(burrow.0.resource::<History>().events().any(|event| matches!(event, HistoryEvent::Patron(_))));
    bequest.haunting.boons.push((String::new(), vec![Reward::Bandages(2)]));
    let (shade, party) =
        (bequest.haunting.shade.clone().unwrap(), DiveParty::from_skipped_chase(&spec.seed, &spec.rules));
    let (mut app, bandages) = (App::new(), party.explorer.bandages);
    let world = app.add_plugins(autoplay::plugin).world_mut();
    spec.start_dive(world, bequest, party);

    assert_eq!(world.query::<&Guardian>().iter(world).filter(|it| it.id == GuardianId::SHADE).count(), 1);
    assert_eq!(world.query::<&Companion>().iter(world).len(), 1);
    assert_eq!(world.query_filtered::<&Sailor, With<Player>>().single(world).unwrap().bandages, bandages + 2);
    let rules = world.resource::<Rulebook>();
    assert_eq!(rules.guardians[&GuardianId::SHADE].name, shade.who.full_name);
    assert_eq!(rules.bestiary[&CreatureId::SHADE].phases[0].attacks, rules.shades.ways[shade.ways[0].0].attacks);
}
