//! Explains a line of the chronicle: the dice that were rolled, and the rule that applied.

use crate::burrow::history::annals::Entry;
use crate::burrow::model::doing::{Doing, Hazard, Purpose};
use crate::burrow::model::upheaval::Shape;
use crate::burrow::{Ending, Era, Fighter, Happening, Quarrel, RoomKind};
use crate::content::{Hunt, MonsterKind, Rulebook};
use crate::rules::Roll;
use crate::rules::words::capitalised;

/// Formats how a fighter's total adds up: "4 + 3 larder + 2 crown = 9".
pub fn sum(fighter: &Fighter) -> String {
    let crown = if fighter.bonus > 0 { format!(" + {} crown", fighter.bonus) } else { String::new() };
    format!("{} + {} larder{crown} = {}", fighter.roll, fighter.larder, fighter.total())
}

/// Describes the dice behind a history entry, a line for each throw. A hunt lists the whole summer's.
pub fn dice(entries: &[Entry], index: usize, rulebook: &Rulebook) -> Vec<String> {
    let (entry, rules) = (&entries[index], &rulebook.spiders);
    let one = |words: String| vec![words];
    match &entry.happening {
        Happening::Upheaved(upheaval) => {
            one(upheaval.rolls.iter().map(|(sides, face)| format!("d{sides}: {face}")).collect::<Vec<_>>().join(", "))
        }
        Happening::EggSacsBurst { roll, population, brood, .. } => {
            one(format!("Rolled {roll}, with {population} living: {} came of age", brood.len()))
        }
        Happening::Hunted { .. } => {
            let hunts =
                entries.iter().filter(|other| other.date == entry.date).filter_map(|other| match &other.happening {
                    Happening::Hunted { spider, roll, catch } => {
                        Some(format!("{}: {roll}, for {} prey", spider.name, catch.prey()))
                    }
                    _ => None,
                });
            hunts.collect()
        }
        Happening::QueenFed { roll, eaten, .. } => one(format!("{}: {roll}, and {eaten} eaten", rules.queen_appetite)),
        Happening::Fought(fight) => {
            [&fight.attacker, &fight.defender].map(|fighter| format!("{}: {}", fighter.who.name, sum(fighter))).into()
        }
        Happening::WebStretched { tokens, population } => one(format!("{tokens} of {population} tokens")),
        Happening::Parted { left, stayed, .. } => one(format!("{} left, and {} stayed", left.len(), stayed.len())),
        Happening::InTheRuin(Doing::Arrived { roll, .. }) => {
            one(format!("{}: {roll}", rulebook.ages.monsters.kinds.die_name()))
        }
        Happening::InTheRuin(Doing::Went { purpose: Purpose::Wandering(roll), .. }) => {
            one(format!("d{}: {roll}", rulebook.ages.monsters.wanders.sides))
        }
        Happening::InTheRuin(Doing::Met(meeting)) => {
            let throws = meeting.monsters.iter().zip(meeting.dice.into_iter().flatten());
            throws.map(|(monster, (roll, bonus))| format!("{}: {roll} + {bonus}", capitalised(&monster.name))).collect()
        }
        _ => Vec::new(),
    }
}

/// States the rule that produced a history entry, for the player.
pub fn rule(entry: &Entry, rulebook: &Rulebook) -> String {
    let rules = &rulebook.spiders;
    match &entry.happening {
        Happening::Dawn => format!("Three caves are always there. Then the earth rolls {} times.", rulebook.ages.primordial.rolls),
        Happening::Upheaved(upheaval) => {
            let table = if entry.era == Era::Disaster { "One disaster follows the spiders." } else { "A primordial event." };
            format!("{table} {}", of_a_shape(&upheaval.shape))
        }
        Happening::Founded { .. } => "The first caves become lairs, and a tunnel joins them to the forest.".into(),
        Happening::EggSacsBurst { .. } | Happening::CameOfAge { .. } => format!(
            "Each spring with fewer than {} spiders, {} less the population come of age, and at least one. The Countless Eyes make it {}.",
            rules.spring.crowded_at, rules.spring.brood, rules.spring.brood_with_eyes
        ),
        Happening::Hunted { .. } => {
            let percent = |is: fn(Hunt) -> bool| 100.0 * rules.hunting.chance_of(|row| is(row.rolled(Roll::most)));
            format!(
                "Each summer every sister rolls {}: {:.0}% of rolls bring prey, and {:.0}% an attack on a sister. A larder holds {}.",
                rules.hunting.die_name(),
                percent(|hunt| hunt.prey() > 0),
                percent(|hunt| hunt == Hunt::Attack),
                rules.lair_larder
            )
        }
        Happening::TreasureWoven { .. } => "With a Loom, each summer’s first hunter whose catch does not fit turns one prey into a treasure.".into(),
        Happening::QueenFed { .. } => format!("Each summer the Queen eats {} prey, and is the weaker for it.", rules.queen_appetite),
        Happening::Dug { kind: RoomKind::Haunt, .. } | Happening::HauntGrew { .. } => "Each fall the Haunt begins or grows.".into(),
        Happening::Dug { .. } => "Each fall the sisters dig the next great chamber, if there are enough of them.".into(),
        Happening::WebStretched { .. } | Happening::AgeEnded { ending: Ending::WebOpened, .. } => {
            "With nothing left to dig, each fall adds a token to the Web. It opens when they are as many as the spiders.".into()
        }
        Happening::TributePaid { .. } => format!("Each winter every sister who has prey gives one. The Royal Larder holds {}.", rules.royal_larder),
        Happening::Fought(fight) => {
            let why = match fight.quarrel {
                Quarrel::Hunger => "A hunter turned on a sister.".into(),
                Quarrel::Rivalry => "Two who tie for the largest larder fight.".into(),
                Quarrel::Challenge => format!("Each winter the richest sister attacks the Queen, who adds {}.", rules.queen_bonus),
            };
            format!("{why} Each rolls {} and adds her larder. The loser is eaten, and a tie kills both.", rules.fight)
        }
        Happening::Moved { .. } => "A winner moves into the loser’s lair if its larder is the larger.".into(),
        Happening::Crowned { .. } => "An empty throne goes to the richest sister. One who beats the Queen takes it at once.".into(),
        Happening::AgeEnded { ending: Ending::YearLimit, .. } => format!("No age outlasts {} years.", rules.year_limit),
        Happening::AgeEnded { .. } => "The age ends when none is left, or only the Queen.".into(),
        Happening::Parted { .. } => format!("Each sister leaves on {}. A Queen always stays.", rules.end.leaves),
        Happening::SeasonBegan => format!("The Age of Monsters lasts {} years.", rulebook.ages.monsters.years),
        Happening::InTheRuin(doing) => of_a_doing(doing, rulebook),
    }
}

/// States the rule for a kind of upheaval.
fn of_a_shape(shape: &Shape) -> &'static str {
    match shape {
        Shape::Mithral => "Two deposits, each half a finger across.",
        Shape::Caverns(_) => "A die for each cave says what is in it, until a fate cave ends them.",
        Shape::GoldVein(_) => "It runs from a rolled depth on the left to one on the right.",
        Shape::CaveComplex => "Three joined caves, with a beast in each.",
        Shape::River(_) => "It starts at a rolled depth, and a die steers each finger of it.",
        Shape::Wyrm => "It sleeps on its hoard in a double cave.",
        Shape::Earthquake => "One rift runs across the page and one down it, and two tunnels cross each.",
        Shape::Volcano => "A chamber, a shaft and a cone. Lava kills those that it reaches.",
        Shape::Plague => "It fills every sealed cave, or else three new ones, and kills those that it reaches.",
        Shape::FallenStar => "A crater holds a token, and three tunnels run from it.",
    }
}

/// States the rule behind a monster event.
fn of_a_doing(doing: &Doing, rulebook: &Rulebook) -> String {
    let rules = &rulebook.ages.monsters;
    match doing {
        Doing::Arrived { .. } => format!(
            "{} monsters come in the first year, and in a later one on {}. With a Web of Worlds, one steps out of it.",
            rules.band, rules.later_bands
        ),
        Doing::Went { monster, .. } | Doing::Webbed { monster } if monster.kind == MonsterKind::Queen => {
            "Each year the Queen hunts within a finger, or else gathers tokens, or else webs her spot.".into()
        }
        Doing::Went { .. } => format!(
            "Each year, on {}, a monster goes half a finger and takes the tokens that it passes.",
            rules.wanders
        ),
        Doing::Webbed { .. } => "A giant spider webs her spot in a year when she does not wander.".into(),
        Doing::Met(meeting) if meeting.dice.is_none() => {
            "A spider on her own web wins outright against anything but a spider.".into()
        }
        Doing::Met(_) => format!(
            "Two that meet roll {} each. The loser dies, a tie kills both, and an ooze kills its killer.",
            rules.fight
        ),
        Doing::Multiplied { .. } => "A green slime multiplies when it kills.".into(),
        Doing::Perished { hazard: Hazard::Fate, .. } => "A fate cave kills what enters it.".into(),
        Doing::Perished { .. } => "Lava and plague kill those that they reach. Tokens survive.".into(),
        Doing::Settled | Doing::Closed => format!("The Age of Monsters lasts {} years.", rules.years),
    }
}
