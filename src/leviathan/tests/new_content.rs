//! Tests a creature, a curse and a power that exist only as entries in a rules file.

use bevy::prelude::*;

use crate::action::ai::creature::Creature;
use crate::action::components::Position;
use crate::action::health::Health;
use crate::action::input::ActorAction;
use crate::action::items::loot::Loot;
use crate::content::house_rules::HouseRules;
use crate::content::relics::{RelicForm, RelicMaterial};
use crate::content::{CreatureId, CurseId, OrganKind, RelicKind, Rulebook, TreasureKind};
use crate::leviathan::fixture::TestDive;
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
const HAG: CreatureId = CreatureId("bilge_hag");

/// A test dive under `RULES`, whose explorer has 200 hit points.
fn dive_with_house_rules() -> TestDive {
    let mut run = TestDive::in_quiet_organ(OrganKind::Throat);
    run.world().insert_resource(HouseRules::parse(RULES).unwrap().rulebook);
    run.edit(|health: &mut Health| *health = Health::full(200));
    run
}

#[test]
fn a_new_creature_changes_its_attacks_when_it_is_hurt() {
    let mut run = dive_with_house_rules();
    let hag = run.spawn_creatures(HAG, 1, Vec2::X * 2.5)[0];
    let next_three_hits = |run: &mut TestDive, faces: &[u32]| {
        let before = run.load_dice(faces).health_lost();
        let totals = [(); 3].map(|()| run.wait_rounds(1).health_lost() - before);
        [totals[0], totals[1] - totals[0], totals[2] - totals[1]]
    };
    assert_eq!(next_three_hits(&mut run, &[20, 8, 20, 7, 20, 6]), [8, 7, 6]);
    run.world().get_mut::<Health>(hag).unwrap().now = 20;
    assert_eq!(next_three_hits(&mut run, &[20; 3]), [3, 2, 3]);
}

#[test]
fn a_new_curse_changes_the_stats_that_it_names() {
    let mut run = dive_with_house_rules();
    run.spawn_and_loot(Loot { curse: Some(CurseId("gull")), ..Loot::plain(TreasureKind::Bullion, 1, 0) });
    assert!((run.walk(Vec2::X).wait(1.0).walk(Vec2::ZERO).get::<Position>().x - 9.0).abs() < 0.01);
    run.spawn_creatures(HAG, 1, Vec2::X * 11.5);
    assert_eq!(run.load_dice(&[20, 4]).wait(1.0).health_lost(), 8);
}

#[test]
fn a_new_power_waits_for_its_trigger_and_its_condition_and_works_once() {
    let mut run = dive_with_house_rules();
    run.spawn_and_loot(Loot::quest_relic(
        RelicKind { material: RelicMaterial::Chitin, form: RelicForm::Bell },
        Rulebook::standard(),
    ));
    let lost_after_a_fight_begins = |run: &mut TestDive, lost: u32| {
        run.edit(|health: &mut Health| health.now = health.max - lost).spawn_creatures(HAG, 1, Vec2::X * 3.0);
        let lost = run.load_dice(&[1]).press(ActorAction::Thrust).wait(0.1).health_lost();
        despawn_all::<Creature>(run.world());
        run.wait(1.0);
        lost
    };
    assert_eq!([0, 10, 10].map(|lost| lost_after_a_fight_begins(&mut run, lost)), [0, 3, 10]);
}
