//! Words the game's rules as a referee needs them, with this rulebook's figures.

use crate::action::site::Site;
use crate::content::table_terms::armour_class;
use crate::content::{AirQuality, CreatureDef, CreatureId, Habit, HoldKind, OrganKind, Rulebook};
use crate::export::STAT_LINE_RULES;
use crate::leviathan::Anatomy;
use crate::rules::words::{join_with_and, with_article};
use crate::rules::{HitDice, Roll};

/// The rules that a referee needs in every organ, as (heading, text) pairs.
pub(super) fn everyday_rules(rulebook: &Rulebook) -> [(&'static str, String); 9] {
    let (play, rules) = (&rulebook.play, &rulebook.leviathan);
    let air = &play.air;
    let in_a_vein = match rules.air(OrganKind::Veins) {
        AirQuality::Good => "good air",
        AirQuality::Thin => "thin air",
        AirQuality::None => "no air",
    };
    [
        ("Time", "A round is 10 seconds, and a turn is 10 minutes. Each entry says how long its organ takes to cross: hurrying, it is only as far as the plan shows. Apply an organ’s effect once for a crossing, and round by round in a fight. It is dark, unless an entry says not.".into()),
        ("Stat lines", STAT_LINE_RULES.into()),
        ("Residents", "A creature in the key is spared its organ’s tongue, acid, ichor, mucus, cough and pulse, but not fire. Wanderers are spared nothing. On 2d6, a creature attacks at 2–8, waits at 9–11, and deals at 12.".into()),
        ("Good air", format!("Torches burn for 6 turns, and a rest heals {} a minute.", air.good_heals_per_minute)),
        ("Thin air", format!("A torch lasts only {} minutes, so light one when it matters. Every {} rounds of combat cost a character −{} to hit and −{} Def, up to {} times, until a turn’s rest.", air.torch_minutes, air.rounds_per_winded, air.winded_to_hit, air.winded_def, air.max_winded)),
        ("No air", format!("Breath lasts CON rounds. After that, roll d20 under CON each round, or begin to drown for {} a round. Torches are soaked.", air.drowning)),
        ("Doors", "A gullet or a valve opens to a push. A one-way valve will not open from behind.".into()),
        ("Veins", format!("They have {in_a_vein}, and are crawled at {} ft a round. A one-way vein carries a body {} ft a round.", play.organs.crawl_feet_per_round, play.organs.current_feet_per_round)),
        ("Getting out", format!("More than {} damage opens the thin wall of any Gills, which heals {} a round. Its entry gives the depth. A swimmer makes {} ft a round, or half that with {} lb.", play.way_out.wound, play.way_out.heals, play.way_out.swim_feet_per_round, play.way_out.halving_weight)),
    ]
}

/// The rules for the beast itself, as (heading, text) pairs.
pub(super) fn beast_rules(rulebook: &Rulebook) -> [(&'static str, String); 3] {
    let beast = rulebook.leviathan.beast;
    [
        (
            "At sea",
            format!(
                "HD {}, {}, MV {} ({} swimming), SV {}, Mo {}. It regenerates {} a round, until it reaches {} hit points.",
                beast.hd,
                armour_class(beast.def),
                beast.mv,
                beast.swimming_mv,
                beast.sv,
                beast.mo,
                beast.regenerates,
                beast.dies_at
            ),
        ),
        (
            "Getting in",
            format!(
                "It swallows {} of a ship’s crew each round, and each must save or die. Whoever leaps in needs no save. All arrive in the Throat.",
                beast.swallows
            ),
        ),
        (
            "Killing it",
            format!(
                "When its last heart dies, the valves hang open and the beast sinks {} ft a minute, for {} ft.",
                beast.sinks_feet_per_minute, beast.sea_floor_feet
            ),
        ),
    ]
}

/// What the key's conditions and supplies mean, as (heading, text) pairs.
pub(super) fn condition_rules(rulebook: &Rulebook) -> [(&'static str, String); 14] {
    let (play, mimic) = (&rulebook.play, with_article(&rulebook.bestiary[&CreatureId::MIMIC].name));
    [
        ("Burning, bleeding", "1 damage a round. An action ends either.".into()),
        ("Poisoned", format!("{} damage a round.", play.blows.poison)),
        ("Held, grappled", "The victim cannot move. A hit on the holder, or an action and a save, frees them.".into()),
        ("Stunned, fallen", "The victim loses their actions, for one round unless it says more.".into()),
        ("Sleepers", "Each round that anyone is within 20 ft, they wake on 2 in 6, or 4 in 6 by torchlight.".into()),
        ("Features", "Their risks can be seen, apart from what happens on opening. Two at work take half the time.".into()),
        ("Traps, curses", format!("A turn’s search shows a trap or {mimic} on 3 in 6. A curse shows when the treasure is taken, and lasts until it is dropped.")),
        ("Bandage", format!("An action heals {}.", play.explorer.bandage_heals)),
        ("Air skin", "It gives one full breath to everyone near.".into()),
        ("Guardians", "One waits by its relic, and its circle is 20 ft round that. However its attack is described, it is one attack for its damage. Its nerves lie 15 ft off, and each can be used once in a fight.".into()),
        ("Trampling", "Everyone between the creature and its target must save, or take its damage.".into()),
        ("Gifts and prices", "Health or breath for good goes to one character. Fine arms are a weapon or armour, +1. Those who sell are castaways (HD 1), and will not leave.".into()),
        ("The three", "Only the three relics on the first page raise the alarm.".into()),
        ("Drained xp", "It comes back in daylight.".into()),
    ]
}

/// Says how long an organ takes to cross, according to the source text.
pub(super) fn describe_crossing(kind: OrganKind) -> &'static str {
    match kind {
        OrganKind::Veins => "Crossing it is 10 ft of crawling, besides the veins that lead in and out.",
        _ if kind.is_large() => "Two turns to cross, and one more to reach the next organ.",
        _ => "One turn to cross.",
    }
}

/// Words what an organ does to those in it.
pub(super) fn describe_effect(kind: OrganKind, site: &Site, anatomy: &Anatomy, rulebook: &Rulebook) -> String {
    let rules = &rulebook.play.organs;
    match kind {
        OrganKind::Mouth => format!(
            "Each round the tongue moves on {}. All within 15 ft of it must save, or take {} and fall.",
            rules.tongue_moves, rules.tongue.damage
        ),
        OrganKind::Throat => format!(
            "A gale blows for {} rounds in every {}, first east and then west: save, or be blown 10 ft. {}",
            rules.wind.rounds,
            rules.wind.every,
            if anatomy.sentient { "This beast can think, and here it speaks." } else { "This beast cannot speak." }
        ),
        OrganKind::Stomach => format!("The lake lights the place, and does {} a round to anyone in it.", rules.acid),
        OrganKind::Bowels => format!(
            "Each round ichor spurts from the roof at one person, who must save or take {}.{}",
            rules.ichor.damage,
            if site.pool.is_some() { " The pool is sludge, and halves movement." } else { "" }
        ),
        OrganKind::Gills => format!(
            "It is dimly lit. It floods for {} rounds in every {}, and then has no air.",
            rules.flood.rounds, rules.flood.every
        ),
        OrganKind::Lungs => format!(
            "The mucus slows all to {:.0}% of their pace. Each minute, each lit torch brings a cough on {}: save, or be thrown to the Throat.",
            100.0 * rules.mucus_speed,
            rules.cough
        ),
        OrganKind::Heart => format!(
            "While the heart lives, everyone here takes {} every {} rounds, with no save.",
            rules.pulse, rules.pulse_rounds
        ),
        OrganKind::Veins if rulebook.leviathan.air(kind) == AirQuality::None => {
            "It is full of blood to the roof, and must be crawled through on held breath.".into()
        }
        OrganKind::Veins => "It must be crawled through.".into(),
        OrganKind::EggCavity => format!(
            "The yolk glows. Any flame lights it, and it burns for {} turns, doing {} a round to anyone in it.",
            rules.yolk_turns, rules.yolk
        ),
        OrganKind::AirBladder => format!(
            "When someone enters, each lit torch bursts on {}. All within 10 ft must save, or take {}.",
            rules.flare, rules.gout.damage
        ),
    }
}

/// Formats a creature's tabletop statistics and special abilities. `hd` overrides its hit dice.
pub(super) fn stat_line(species: CreatureId, hd: Option<u32>, rulebook: &Rulebook) -> String {
    let line @ CreatureDef { def, mv, damage, sv, mo, .. } = &rulebook.bestiary[&species];
    let when = |is_so: bool, words: &str| is_so.then(|| words.to_owned());
    let specials = [
        line.attacks.filter(|&attacks| attacks > 1).map(|attacks| format!("has {attacks} attacks")),
        when(line.swarms, "attacks once as a group"),
        line.hold.map(|hold| match hold {
            HoldKind::Suction => format!("latches on for {} a round", rulebook.play.blows.suction),
            HoldKind::Grapple => "grapples".into(),
        }),
        (line.xp_drain > 0).then(|| format!("drains {} xp", line.xp_drain)),
        when(line.breathes_air, "needs air"),
        when(line.has_habit(Habit::Flies), "flies"),
        when(line.has_habit(Habit::Lurks), "lies still until approached"),
        when(line.has_habit(Habit::Tramples), "tramples friend and foe"),
        when(line.has_habit(Habit::Pursues), "pursues"),
        when(species == CreatureId::MIMIC, "passes for the treasure"),
        when(species == CreatureId::NINGEN, "wants only to get out"),
    ];
    let specials: Vec<String> = specials.into_iter().flatten().collect();
    let specials = if specials.is_empty() { String::new() } else { format!("; {}", join_with_and(&specials)) };
    let hd = hd.map_or(line.hd, |hd| HitDice { dice: Roll::fixed(hd), ..line.hd });
    format!("HD {hd}, {}, MV {mv}, damage {damage}, SV {sv}, Mo {mo}{specials}", armour_class(*def))
}
