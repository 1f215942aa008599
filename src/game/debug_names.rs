//! Gives entities a `Name` in development builds, for inspectors and for error messages.

use bevy::prelude::*;

use super::render::CanvasSprite;
use super::screen::ScreenScoped;
use super::ui::{Focusable, Overlay};
use crate::action::ai::creature::{Corpse, Creature, CreatureGroup};
use crate::action::combat::hazards::FloorHazard;
use crate::action::components::DiveEntity;
use crate::action::items::loot::Loot;
use crate::action::items::torches::Torch;
use crate::action::sailor::Sailor;
use crate::action::site::Site;
use crate::burrow::Spider;
use crate::burrow::model::BurrowEntity;
use crate::burrow::model::larder::Larder;
use crate::burrow::model::monster::{LootToken, Monster, MonsterTrace};
use crate::burrow::model::room::Room;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(name_from_component(|spider: &Spider| spider.name.to_string()))
        .add_observer(name_from_component(|room: &Room| room.kind.name().into()))
        .add_observer(name_from_component(|monster: &Monster| monster.name.clone()))
        .add_observer(name_from_component(|site: &Site| site.place.name().into()))
        .add_observer(name_from_component(|sailor: &Sailor| sailor.name.clone()))
        .add_observer(name_from_component(|creature: &Creature| creature.species.0.into()))
        .add_observer(name_from_component(|loot: &Loot| format!("{:?}", loot.kind)))
        .add_observer(name_from_component(|hazard: &FloorHazard| hazard.cause.0.into()))
        .add_observer(name_from_component(|text: &Text| format!("Text: {}", text.0)));
    app.add_systems(
        Last,
        (
            (
                name_by_type::<Larder>,
                name_by_type::<LootToken>,
                name_by_type::<MonsterTrace>,
                name_by_type::<BurrowEntity>,
            ),
            (name_by_type::<Torch>, name_by_type::<CreatureGroup>, name_by_type::<Corpse>, name_by_type::<DiveEntity>),
            (name_by_type::<Overlay>, name_by_type::<Focusable>, name_by_type::<Node>, name_by_type::<TextSpan>),
            (
                name_by_type::<Camera>,
                name_by_type::<CanvasSprite>,
                name_by_type::<Sprite>,
                name_by_type::<ScreenScoped>,
            ),
        )
            .chain_ignore_deferred(),
    );
}

/// Returns an observer that names an entity, from its `C`, when that component is added.
fn name_from_component<C: Component>(name: fn(&C) -> String) -> impl Fn(On<Add, C>, Query<&C>, Commands) {
    move |added, components, mut commands| {
        if let Ok(component) = components.get(added.entity) {
            commands.entity(added.entity).try_insert(Name::new(name(component)));
        }
    }
}

/// Names each entity that has a `C`, and no name yet, after that type.
fn name_by_type<C: Component>(mut commands: Commands, unnamed: Query<Entity, (With<C>, Without<Name>)>) {
    let name = std::any::type_name::<C>().rsplit("::").next().unwrap_or_default();
    unnamed.iter().for_each(|entity| _ = commands.entity(entity).try_insert_if_new(Name::new(name)));
}
