//! Chooses one of the prompts, and shows it as a label in the world.

use bevy::prelude::*;

use super::body_visual::BodyVisual;
use super::prompt::{BreathAtStake, PROMPT_RANGE, Prompt};
use crate::action::ai::creature::{Creature, Fleeing, Peaceful};
use crate::action::components::{Ally, Dormant, Facing, Immobile, InSite, Player};
use crate::art::leviathan::TILE;
use crate::art::palette::VOID;
use crate::game::ui::{
    ALARM, BuiltFrom, GOLD, PLAIN, PinnedLabel, centred_column, centred_text, gauge, italic, label_background, text,
    with_key_names,
};

/// Picks the one prompt to show: what is at hand, or else what is nearest to where the player faces.
/// With a foe near, only what is at hand is labelled.
pub(super) fn choose_prompt(
    In(prompts): In<Vec<(Vec2, Prompt)>>,
    player: Query<(&BodyVisual, &Facing, Option<&InSite>), With<Player>>,
    foes: Query<
        (&BodyVisual, &InSite),
        (With<Creature>, Without<Dormant>, Without<Peaceful>, Without<Ally>, Without<Fleeing>, Without<Immobile>),
    >,
    mut shown: Local<String>,
) -> Option<(Vec2, Prompt)> {
    let (drawn, facing, inside) = player.single().ok()?;
    let is_fighting =
        foes.iter().any(|(foe, place)| Some(place) == inside && foe.at.distance(drawn.at) < PROMPT_RANGE * TILE);
    // The one that is showing has a small start, so that two do not take turns.
    let remoteness = |(at, prompt): &(Vec2, Prompt)| match prompt.is_at_hand {
        true => 0,
        false => 100 + at.distance(drawn.at + facing.0 * 3.0 * TILE) as u32 - 20 * u32::from(prompt.title == *shown),
    };
    let chosen = prompts
        .into_iter()
        .filter(|(_, prompt)| prompt.is_at_hand || prompt.breath > 0 || !is_fighting)
        .min_by_key(remoteness)?;
    shown.clone_from(&chosen.1.title);
    Some(chosen)
}

/// Shows the chosen prompt as a pinned label, or despawns the label if there is none.
pub(super) fn update_prompt_label(
    In(chosen): In<Option<(Vec2, Prompt)>>,
    mut commands: Commands,
    label: Option<Single<(Entity, &mut PinnedLabel, &mut BuiltFrom<Prompt>)>>,
    mut at_stake: ResMut<BreathAtStake>,
) {
    at_stake.set_if_neq(BreathAtStake(chosen.as_ref().map_or(0, |(_, prompt)| prompt.breath)));
    match (chosen, label.map(Single::into_inner)) {
        (None, None) => {}
        (None, Some((entity, ..))) => commands.entity(entity).despawn(),
        (Some((at, _)), None) => {
            _ = commands.spawn((
                label_background(),
                PinnedLabel { at, rank: Some(100) },
                BuiltFrom::<Prompt>::default(),
            ))
        }
        (Some((at, prompt)), Some((entity, mut pin, mut showing))) => {
            pin.at = at;
            showing.rebuild_if_changed(commands.entity(entity), prompt, |tag, prompt| {
                tag.spawn(with_key_names(text(prompt.title.clone(), 16.0, PLAIN)));
                if let Some(speech) = &prompt.speech {
                    let width = if speech.chars().count() > 56 { px(380) } else { Val::Auto };
                    tag.spawn((
                        Node { width, ..centred_column(0.0) },
                        Pickable::IGNORE,
                        children![(italic(speech.clone(), 17.0, VOID[4]), centred_text())],
                    ));
                }
                if let Some((detail, rgb)) = &prompt.detail {
                    tag.spawn((with_key_names(italic(detail.clone(), 15.0, *rgb)), centred_text()));
                }
                if let Some(warning) = &prompt.warning {
                    tag.spawn((italic(warning.clone(), 15.0, ALARM), centred_text()));
                }
                if let Some(progress) = prompt.progress {
                    tag.spawn((
                        Node { margin: UiRect::vertical(px(3)), ..default() },
                        children![gauge(110.0, progress as f32 / 100.0, GOLD)],
                    ));
                }
            });
        }
    }
}
