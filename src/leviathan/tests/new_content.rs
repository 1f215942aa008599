//! Tests a creature, a curse and a power that exist only as entries in a rules file.

use bevy::prelude::*;

use crate::action::ai::creature::Creature;
use crate::action::components::Position;
use crate::action::health::Health;
use crate::action::input::Deed;
use crate::action::items::loot::{Loot, LootKind};
use crate::content::house::HouseRules;
use crate::content::relics::{Form, Material};
use crate::content::{Curse, Make, OrganKind, Rulebook, Species, TreasureKind};
use crate::leviathan::fixture::Run;
use crate::rules::despawn_all;

/// House rules that define the new creature, curse and power.
const RULES: &str = r#"
[bestiary.bilge_hag]
name = "bilge hag"
hd = "4"
def = 3
mv = 9
damage = "1d8"
sv = 10
mo = 20
body = "merfolk_raider"
voice = "ghost"
fighting = { style = "lane", radius = 0.7, reach = 6, width = 2, wind_up = 0.6 }
phases = [{ below = 0.5, attacks = ["shriek", "claws"] }]

[attacks]
shriek = { style = "burst", reach = 7, wind_up = 0.9, damage = "2" }
claws = { style = "sweep", reach = 5, width = 2, wind_up = 0.5, damage = "3" }

[spoils.curses.gull]
name = "the Gull"
means = "you run, and take double"
modifiers = [{ stat = "walk_speed", times = 1.5 }, { stat = "damage_taken", times = 2 }]

[thread.powers.bloodlust]
name = "Bloodlust"
means = "the first fight that finds you hurt heals you"
forms = ["bell"]
effects = [{ on = "fight_begins", if = "hurt", do = "heal", amount = 7, once = true }]
"#;

/// The id of the creature that `RULES` adds.
const HAG: Species = Species("bilge_hag");

/// A test dive under `RULES`, whose explorer has 200 hit points.
fn run() -> Run {
    let mut run = Run::in_empty(OrganKind::Throat);
    run.world().insert_resource(HouseRules::read(RULES).unwrap().rulebook);
    run.edit(|health: &mut Health| *health = Health::full(200));
    run
}

#[test]
fn a_new_creature_changes_its_attacks_when_it_is_hurt() {
    let mut run = run();
    let hag = run.muster(HAG, 1, Vec2::X * 2.5)[0];
    let next_three_hits = |run: &mut Run, faces: &[u32]| {
        let before = run.load(faces).lost();
        let totals = [(); 3].map(|()| run.rounds(1).lost() - before);
        [totals[0], totals[1] - totals[0], totals[2] - totals[1]]
    };
    assert_eq!(next_three_hits(&mut run, &[20, 8, 20, 7, 20, 6]), [8, 7, 6]);
    run.world().get_mut::<Health>(hag).unwrap().now = 20;
    assert_eq!(next_three_hits(&mut run, &[20; 3]), [3, 2, 3]);
}

#[test]
fn a_new_curse_changes_the_stats_that_it_names() {
    let mut run = run();
    run.take(Loot { curse: Some(Curse("gull")), ..Loot::plain(LootKind::Treasure(TreasureKind::Bullion), 1, 0) });
    assert!((run.walk(Vec2::X).wait(1.0).walk(Vec2::ZERO).get::<Position>().x - 9.0).abs() < 0.01);
    run.muster(HAG, 1, Vec2::X * 11.5);
    assert_eq!(run.load(&[20, 4]).wait(1.0).lost(), 8);
}

#[test]
fn a_new_power_waits_for_its_trigger_and_its_condition_and_works_once() {
    let mut run = run();
    run.take(Loot::sought(Make { material: Material::Chitin, form: Form::Bell }, Rulebook::standard()));
    let lost_after_a_fight_begins = |run: &mut Run, lost: u32| {
        run.edit(|health: &mut Health| health.now = health.max - lost).muster(HAG, 1, Vec2::X * 3.0);
        let lost = run.load(&[1]).press(Deed::Thrust).wait(0.1).lost();
        despawn_all::<Creature>(run.world());
        run.wait(1.0);
        lost
    };
    assert_eq!([0, 10, 10].map(|lost| lost_after_a_fight_begins(&mut run, lost)), [0, 3, 10]);
}
