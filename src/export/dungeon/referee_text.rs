//! Words the game's rules as a referee needs them, with this rulebook's figures.

use crate::action::site::Site;
use crate::content::{AirQuality, CreatureDef, CreatureId, FixtureKind, Habit, HoldKind, OrganKind, Rulebook};
use crate::leviathan::Anatomy;
use crate::rules::words::join_with_and;
use crate::rules::{HitDice, Roll};

/// Returns the referee's general rules (travel, air, getting out and so on) as (heading, text) pairs.
pub(super) fn general_rules(rulebook: &Rulebook) -> [(&'static str, String); 11] {
    let (play, rules) = (&rulebook.play, &rulebook.leviathan);
    let (air, beast) = (&play.air, rules.beast);
    let in_a_vein = match rules.air(OrganKind::Veins) {
        AirQuality::Good => "good air",
        AirQuality::Thin => "thin air",
        AirQuality::None => "no air",
    };
    [
        ("The beast", format!("HD {}, Def {}, Move {} ({} swimming), Save {}, Morale {}. It regenerates {} a round, until it reaches {} hit points.", beast.hd, beast.def, beast.mv, beast.swimming_mv, beast.sv, beast.mo, beast.regenerates, beast.dies_at)),
        ("Getting in", format!("At sea it swallows {} of the crew each turn, and each must save or die. Whoever leaps in needs no save. All arrive in the Throat.", beast.swallows)),
        ("Travel", "Crossing a large organ takes two exploration turns, and passing on to the next takes one. Crossing a tight organ takes one turn, and passing on takes no time.".into()),
        ("Residents", "A creature in the key is at home in its organ, and is spared that organ’s tongue, acid, ichor, mucus, cough and pulse. Fire burns it as it does anyone. Wanderers are spared nothing.".into()),
        ("Stat lines", "Each HD is 1d8 hit points. An attack hits if d20 + HD is at least 10 + Def. A save is d20 at or under SV, and morale holds on d20 at or under Mo. MV 12 is a sailor’s pace.".into()),
        ("Good air", format!("Torches burn as usual, and a rest heals {} a minute.", air.good_heals_per_minute)),
        ("Thin air", format!("A torch lasts {} minutes. Every {} rounds of combat cost −{} to hit and −{} Def, until a rest.", air.torch_minutes, air.rounds_per_winded, air.winded_to_hit, air.winded_def)),
        ("No air", format!("Breath lasts CON rounds. After that, roll d20 under CON each round, or begin to drown for {} a round. Torches are soaked.", air.drowning)),
        ("Veins", format!("They have {in_a_vein}, and are crawled at {} ft a round. A one-way vein carries a body {} ft a round.", play.organs.crawl_feet_per_round, play.organs.current_feet_per_round)),
        ("Getting out", format!("More than {} damage opens the wall of any Gills, which heals {} a round. The surface is {} ft up, and a swimmer makes {} ft a round, or half that with {} lb.", play.way_out.wound, play.way_out.heals, rules.depth_feet, play.way_out.swim_feet_per_round, play.way_out.halving_weight)),
        ("Killing it", format!("When its last heart dies, the valves hang open and the beast sinks {} ft a minute, for {} ft.", beast.sinks_feet_per_minute, beast.sea_floor_feet)),
    ]
}

/// Says how long an organ takes to cross, according to the source text.
pub(super) fn describe_crossing(kind: OrganKind) -> &'static str {
    match kind {
        OrganKind::Veins => "Each vein’s length, at a crawl.",
        _ if kind.is_large() => "Large: two turns across, and one to the next organ.",
        _ => "Tight: one turn across.",
    }
}

/// Returns an organ's description and its rules effect, for its entry in the key.
pub(super) fn describe_organ(
    kind: OrganKind,
    site: &Site,
    anatomy: &Anatomy,
    rulebook: &Rulebook,
) -> (&'static str, String) {
    let rules = &rulebook.play.organs;
    match kind {
        OrganKind::Mouth => (
            "A ring of teeth, each taller than a sailor, stands round a tongue the size of a quay.",
            format!(
                "Each round that someone is near, the tongue moves on {}, for {} and a fall.",
                rules.tongue_moves, rules.tongue.damage
            ),
        ),
        OrganKind::Throat => {
            let voice = if anatomy.sentient {
                "This beast can think, and here it speaks, mocking whatever the party has done."
            } else {
                "This beast cannot speak."
            };
            (
                "A ribbed hall, with a flap of gristle standing in it.",
                format!(
                    "A gale blows for {} rounds in every {}, first one way and then the other. {voice}",
                    rules.wind.rounds, rules.wind.every
                ),
            )
        }
        OrganKind::Stomach => (
            "Columns of muscle stand round a lake that gives a green light.",
            format!("The lake is acid, and does {} a round.", rules.acid),
        ),
        OrganKind::Bowels => (
            match site.fixtures.last().map(|fixture| fixture.kind) {
                _ if site.pool.is_some() => "A gallery with a pool of sludge, which slows anyone who wades it.",
                Some(FixtureKind::Column | FixtureKind::Stump) => {
                    "A gallery, propped by columns of muscle and their stumps."
                }
                Some(FixtureKind::Cask) => "A gallery, littered with casks that would not digest.",
                Some(FixtureKind::Tooth) => "A gallery, where the beast’s own shed teeth stand in the floor.",
                _ if site.fixtures.len() > 9 => "A gallery, choked with a thicket of polyps.",
                _ => "A low gallery, where a few polyps sway.",
            },
            format!(
                "Each round ichor spurts from the roof at someone, who must step aside or take {}.",
                rules.ichor.damage
            ),
        ),
        OrganKind::Gills => (
            "A cold blue chamber, with rakers like oars and one thin wall.",
            format!(
                "It floods for {} rounds in every {}, and then has no air. The north wall is a way out.",
                rules.flood.rounds, rules.flood.every
            ),
        ),
        OrganKind::Lungs => (
            "Pink bulbs swell and shrink on a floor of mucus.",
            format!(
                "The mucus slows all to {:.0}% of their pace. Each minute, each lit torch brings a cough on {}: save, or be thrown to the Throat.",
                100.0 * rules.mucus_speed,
                rules.cough
            ),
        ),
        OrganKind::Heart => (
            "The heart hangs in the middle, and the whole room clenches with it.",
            format!("While it lives, everyone here takes {} every {} rounds.", rules.pulse, rules.pulse_rounds),
        ),
        OrganKind::Veins if rulebook.leviathan.air(kind) == AirQuality::None => {
            ("A junction of tubes, full of blood to the roof.", "It must be crawled through, on held breath.".into())
        }
        OrganKind::Veins => ("A junction of tubes, running with blood.", "It must be crawled through.".into()),
        OrganKind::EggCavity => (
            "One huge egg stands in a pool of glowing yolk.",
            format!(
                "Any flame lights the yolk, which burns for {} turns and does {} a round.",
                rules.yolk_turns, rules.yolk
            ),
        ),
        OrganKind::AirBladder => (
            "A taut, pale dome, held down by tendons.",
            format!(
                "When someone enters, each lit torch bursts on {}, for {} to all near it.",
                rules.flare, rules.gout.damage
            ),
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
    format!("HD {hd}, Def {def}, MV {mv}, damage {damage}, SV {sv}, Mo {mo}{specials}")
}
