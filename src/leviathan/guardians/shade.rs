//! Makes the shade's entries in the rules from her life.

use bevy::prelude::*;

use crate::content::{CreatureId, FightPhase, GuardianId, GuardianStage, Rulebook};
use crate::leviathan::placed_bequest::PlacedBequest;

/// The seconds between her stirrings of her organ, in her last stage.
const STIR_SECONDS: f32 = 4.0;

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<Insert, PlacedBequest>, bequest: Res<PlacedBequest>, mut rulebook: ResMut<Rulebook>| {
        write_shade_into_rules(&bequest, &mut rulebook)
    });
}

/// Gives the rules' shade the name, attacks, stages and weakness of this world's.
pub fn write_shade_into_rules(bequest: &PlacedBequest, rulebook: &mut Rulebook) {
    let Some(shade) = &bequest.haunting.shade else { return };
    let Rulebook { shades, guardians, bestiary, .. } = rulebook;
    let (guardian, creature) = (&mut guardians[&GuardianId::SHADE], &mut bestiary[&CreatureId::SHADE]);
    guardian.name.clone_from(&shade.who.full_name);
    if let Some(weakness) = shades.weaknesses.get(shade.weakness.0) {
        (guardian.lure, guardian.price, guardian.blind) = (weakness.lure, weakness.price, weakness.blind);
    }
    (guardian.stages, creature.phases) = default();
    for (stage, (row, story)) in shade.ways.iter().enumerate() {
        let Some(way) = shades.ways.get(*row) else { continue };
        let below = 1.0 - stage as f32 / shade.ways.len() as f32;
        let stirs = (stage + 1 == shade.ways.len()).then_some(STIR_SECONDS);
        guardian.stages.push(GuardianStage { below, story: story.clone(), summons: way.summons, stirs });
        creature.phases.push(FightPhase { below, attacks: way.attacks.clone() });
    }
    creature.epitaph.iter_mut().for_each(|epitaph| {
        epitaph.title = format!("Devoured by the Shade of {}", shade.who.name);
        epitaph.advice = Some(shade.weakness.1.clone());
    });
}
