//! Explains a line of the chronicle: the dice that were rolled, and the rule that applied.

use crate::burrow::history::record::HistoryEntry;
use crate::burrow::model::elder_event::{ElderDeed, ElderEvent};
use crate::burrow::model::monster_event::{MapHazard, MonsterEvent, MovePurpose};
use crate::burrow::model::upheaval::UpheavalKind;
use crate::burrow::{Era, FightReason, Fighter, HistoryEvent, PatronEvent, RoomKind, SpiderAgeEnding};
use crate::content::{ElderPeople, HuntResult, MonsterKind, MonsterRole, Rulebook};
use crate::rules::Roll;
use crate::rules::words::capitalised;

/// Formats how a fighter's total adds up: "4 + 3 larder + 2 crown = 9".
pub fn fight_sum_text(fighter: &Fighter) -> String {
    let crown = if fighter.bonus > 0 { format!(" + {} crown", fighter.bonus) } else { String::new() };
    let omen = if fighter.omen > 0 { format!(" + {} omen", fighter.omen) } else { String::new() };
    format!("{} + {} larder{crown}{omen} = {}", fighter.roll, fighter.larder, fighter.total())
}

/// Describes the dice behind a history entry, a line for each throw. A hunt lists the whole summer's.
pub fn describe_dice(entries: &[HistoryEntry], index: usize, rulebook: &Rulebook) -> Vec<String> {
    let (entry, rules) = (&entries[index], &rulebook.spiders);
    let one = |words: String| vec![words];
    match &entry.happening {
        HistoryEvent::Upheaved(upheaval) => {
            one(upheaval.rolls.iter().map(|(sides, face)| format!("d{sides}: {face}")).collect::<Vec<_>>().join(", "))
        }
        HistoryEvent::EggSacsBurst { roll, population, brood, .. } => {
            one(format!("Rolled {roll}, with {population} living: {} came of age", brood.len()))
        }
        HistoryEvent::Hunted { .. } => {
            let hunts =
                entries.iter().filter(|other| other.date == entry.date).filter_map(|other| match &other.happening {
                    HistoryEvent::Hunted { spider, roll, catch } => {
                        Some(format!("{}: {roll}, for {} prey", spider.name, catch.prey()))
                    }
                    _ => None,
                });
            hunts.collect()
        }
        HistoryEvent::QueenFed { roll, eaten, .. } => {
            one(format!("{}: {roll}, and {eaten} eaten", rules.queen_appetite))
        }
        HistoryEvent::Fought(fight) => [&fight.attacker, &fight.defender]
            .map(|fighter| format!("{}: {}", fighter.who.name, fight_sum_text(fighter)))
            .into(),
        HistoryEvent::WebStretched { tokens, population } => one(format!("{tokens} of {population} tokens")),
        HistoryEvent::Parted { left, stayed, .. } => one(format!("{} left, and {} stayed", left.len(), stayed.len())),
        HistoryEvent::Elders(ElderEvent { deed: ElderDeed::Revolt(sides), .. }) => ["Nobles", "Slaves"]
            .iter()
            .zip(sides)
            .map(|(side, (roll, number))| format!("{side}: {roll} + {number}"))
            .collect(),
        HistoryEvent::InTheRuin(MonsterEvent::Arrived { roll, .. }) => one(format!("Its kind: {roll}")),
        HistoryEvent::InTheRuin(MonsterEvent::Went { purpose: MovePurpose::Wandering(roll), .. }) => {
            one(format!("d{}: {roll}", rulebook.ages.monsters.wanders.sides))
        }
        HistoryEvent::InTheRuin(MonsterEvent::Met(meeting)) => {
            let throws = meeting.monsters.iter().zip(meeting.dice.into_iter().flatten());
            throws.map(|(monster, (roll, bonus))| format!("{}: {roll} + {bonus}", capitalised(&monster.name))).collect()
        }
        _ => Vec::new(),
    }
}

/// States the rule that produced a history entry, for the player.
pub fn describe_rule(entry: &HistoryEntry, rulebook: &Rulebook) -> String {
    let rules = &rulebook.spiders;
    match &entry.happening {
        HistoryEvent::Dawn => format!("Three caves are always there. Then the earth rolls {} times.", rulebook.ages.primordial.rolls),
        HistoryEvent::Upheaved(upheaval) => {
            let table = if entry.era == Era::Disaster { "One disaster follows the spiders." } else { "A primordial event." };
            format!("{table} {}", upheaval_rule(&upheaval.shape))
        }
        HistoryEvent::Elders(event) => elder_rule(event, rulebook),
        HistoryEvent::Patron(PatronEvent::OmenSent(omen) | PatronEvent::OmenStruck(omen, _)) => {
            let def = &rulebook.patron.omens[&omen.kind];
            format!("Your omen. {}: {}.", def.name, def.means)
        }
        HistoryEvent::Patron(PatronEvent::Favoured(_)) => "Your favourite earns you omens, and helps in the Leviathan.".into(),
        HistoryEvent::Patron(_) => "A prophecy that comes true is a boon for the dive.".into(),
        HistoryEvent::Founded { .. } => "The first caves become lairs, and a tunnel joins them to the forest.".into(),
        HistoryEvent::EggSacsBurst { .. } | HistoryEvent::CameOfAge { .. } => format!(
            "Each spring with fewer than {} spiders, {} less the population come of age, and at least one. The Countless Eyes make it {}.",
            rules.spring.crowded_at, rules.spring.brood, rules.spring.brood_with_eyes
        ),
        HistoryEvent::Hunted { .. } => {
            let percent = |is: fn(HuntResult) -> bool| 100.0 * rules.hunting.chance_of(|row| is(row.rolled(Roll::max_total)));
            format!(
                "Each summer every sister rolls {}: {:.0}% of rolls bring prey, and {:.0}% an attack on a sister. A larder holds {}.",
                rules.hunting.die_name(),
                percent(|hunt| hunt.prey() > 0),
                percent(|hunt| hunt == HuntResult::Attack),
                rules.lair_larder
            )
        }
        HistoryEvent::TreasureWoven { .. } => "With a Loom, each summer’s first hunter whose catch does not fit turns one prey into a treasure.".into(),
        HistoryEvent::QueenFed { .. } => format!("Each summer the Queen eats {} prey, and is the weaker for it.", rules.queen_appetite),
        HistoryEvent::Dug { kind: RoomKind::Haunt, .. } | HistoryEvent::HauntGrew { .. } => "Each fall the Haunt begins or grows.".into(),
        HistoryEvent::Dug { .. } => "Each fall the sisters dig the next great chamber, if there are enough of them.".into(),
        HistoryEvent::WebStretched { .. } | HistoryEvent::AgeEnded { ending: SpiderAgeEnding::WebOpened, .. } => {
            "With nothing left to dig, each fall adds a token to the Web. It opens when they are as many as the spiders.".into()
        }
        HistoryEvent::TributePaid { .. } => format!("Each winter every sister who has prey gives one. The Royal Larder holds {}.", rules.royal_larder),
        HistoryEvent::Fought(fight) => {
            let why = match fight.quarrel {
                FightReason::Hunger => "A hunter turned on a sister.".into(),
                FightReason::Rivalry => "Two who tie for the largest larder fight.".into(),
                FightReason::Challenge => format!("Each winter the richest sister attacks the Queen, who adds {}.", rules.queen_bonus),
            };
            format!("{why} Each rolls {} and adds her larder. The loser is eaten, and a tie kills both.", rules.fight)
        }
        HistoryEvent::Moved { .. } => "A winner moves into the loser’s lair if its larder is the larger.".into(),
        HistoryEvent::Crowned { .. } => "An empty throne goes to the richest sister. One who beats the Queen takes it at once.".into(),
        HistoryEvent::AgeEnded { ending: SpiderAgeEnding::YearLimit, .. } => format!("No age outlasts {} years.", rules.year_limit),
        HistoryEvent::AgeEnded { .. } => "The age ends when none is left, or only the Queen.".into(),
        HistoryEvent::Parted { .. } => format!("Each sister leaves on {}. A Queen always stays.", rules.end.leaves),
        HistoryEvent::SeasonBegan => monster_rule(&MonsterEvent::Closed, rulebook),
        HistoryEvent::InTheRuin(doing) => monster_rule(doing, rulebook),
    }
}

/// States the rule for a kind of upheaval.
fn upheaval_rule(shape: &UpheavalKind) -> &'static str {
    match shape {
        UpheavalKind::Mithral => "Two deposits, each half a finger across.",
        UpheavalKind::Caverns(_) => "A die for each cave says what is in it, until a fate cave ends them.",
        UpheavalKind::GoldVein(_) => "It runs from a rolled depth on the left to one on the right.",
        UpheavalKind::CaveComplex => "Three joined caves, with a beast in each.",
        UpheavalKind::River(_) => "It starts at a rolled depth, and a die steers each finger of it.",
        UpheavalKind::Wyrm => "It sleeps on its hoard in a double cave.",
        UpheavalKind::Earthquake => "One rift runs across the page and one down it, and two tunnels cross each.",
        UpheavalKind::Volcano => "A chamber, a shaft and a cone. Lava kills those that it reaches.",
        UpheavalKind::Plague => "It fills every sealed cave, or else three new ones, and kills those that it reaches.",
        UpheavalKind::FallenStar => "A crater holds a token, and three tunnels run from it.",
    }
}

/// States the rule behind an event of the Elder Age.
fn elder_rule(event: &ElderEvent, rulebook: &Rulebook) -> String {
    let rules = &rulebook.ages.elders;
    match (&event.deed, event.people) {
        (ElderDeed::Revolt(_), _) => {
            "Slaves revolt when they are twice the nobles. Each side adds its number to its roll.".into()
        }
        (ElderDeed::Ended(_), _) => {
            format!("Their age ends when they number {}, or after {} years.", rules.ends_at, rules.years)
        }
        (_, ElderPeople::Dwarves) => {
            "Each load of ore brings one more dwarf, and each fall they build by their number.".into()
        }
        (_, ElderPeople::DarkElves) => {
            "They settle on ore within a finger, and each fall build by their city’s number.".into()
        }
    }
}

/// States the rule behind a monster event.
fn monster_rule(doing: &MonsterEvent, rulebook: &Rulebook) -> String {
    let rules = &rulebook.ages.monsters;
    match doing {
        MonsterEvent::Arrived { monster, .. } if monster.role() == MonsterRole::Wanderer => format!(
            "{} wanderers come in a later year on {}. With a Web of Worlds, one steps out of it.",
            rules.band, rules.later_bands
        ),
        MonsterEvent::Met(meeting) if meeting.dice.is_none() => {
            "A spider on her own web wins outright against anything but a spider.".into()
        }
        MonsterEvent::Met(_) => format!(
            "Each side rolls {} and adds its number, and an alpha predator {} more. What the loser suffers depends on who won.",
            rules.fight, rules.alpha_bonus
        ),
        MonsterEvent::Webbed { .. } => "A spider webs her spot in a year when she does not move.".into(),
        MonsterEvent::Perished { hazard: MapHazard::Fate, .. } => "A fate cave kills what enters it.".into(),
        MonsterEvent::Perished { .. } => "Lava and plague kill those that they reach. Tokens survive.".into(),
        MonsterEvent::Appeared { .. } => "Some years bring a special feature in place of a newcomer.".into(),
        MonsterEvent::Triumphed { .. } | MonsterEvent::Settled | MonsterEvent::Closed => format!(
            "The Age of Monsters ends when a group holds {} loot, when the castle falls, or after {} years.",
            rules.winning_loot, rules.years
        ),
        MonsterEvent::Arrived { monster, .. }
        | MonsterEvent::Went { monster, .. }
        | MonsterEvent::Multiplied { monster }
        | MonsterEvent::Changed { monster, .. }
        | MonsterEvent::Stole { monster, .. }
        | MonsterEvent::Left { monster, .. } => describe_ways(monster.kind, rulebook),
    }
}

/// States what a kind of monster does each year.
pub fn describe_ways(kind: MonsterKind, rulebook: &Rulebook) -> String {
    let rules = &rulebook.ages.monsters;
    match kind.role() {
        _ if kind == MonsterKind::Looter => {
            "When the age is over, looters come for the three most renowned relics.".into()
        }
        _ if kind == MonsterKind::GreenSlime => format!("It moves on {}, and multiplies when it kills.", rules.wanders),
        _ if matches!(kind, MonsterKind::Mimic | MonsterKind::Wyrm) => {
            "It never moves, but fights what meets it.".into()
        }
        MonsterRole::Wanderer => {
            format!("Each year, on {}, it goes half a finger and takes the loot that it passes.", rules.wanders)
        }
        MonsterRole::Delvers => {
            "Delvers mine at ore, or spread half a finger. They grow when they have more loot than people.".into()
        }
        MonsterRole::Breeders => format!(
            "Breeders grow and spread every year. They need one loot for every {}, or they starve, and raid or split.",
            rules.breeders_per_loot
        ),
        MonsterRole::Alpha => {
            "An alpha predator hunts within a finger, or else gathers loot, spends it, or moves on.".into()
        }
        MonsterRole::Castle => {
            format!("It gains a farm a year, and sends soldiers down when it numbers {}.", rules.expedition_at)
        }
        MonsterRole::Temple => "A temple tries each year to convert its nearest neighbour within a finger.".into(),
        MonsterRole::Adventurers => {
            "A party goes from foe to foe until it is dead, out of foes, or down to one.".into()
        }
    }
}
