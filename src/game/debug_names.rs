//! Gives entities a `Name` in development builds, for inspectors and for error messages.

use bevy::prelude::*;

use super::screen::OnScreen;
use super::stage::Picture;
use super::ui::{Choosable, Overlay};
use crate::action::ai::creature::{Corpse, Creature, Group};
use crate::action::combat::hazards::Hazard;
use crate::action::components::OfTheLeviathan;
use crate::action::items::loot::Loot;
use crate::action::items::torches::Torch;
use crate::action::level::Site;
use crate::action::sailor::Sailor;
use crate::burrow::Spider;
use crate::burrow::model::OfTheBurrow;
use crate::burrow::model::larder::Larder;
use crate::burrow::model::monster::{Monster, Token, Trace};
use crate::burrow::model::room::Room;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(name_by(|spider: &Spider| spider.name.clone()))
        .add_observer(name_by(|room: &Room| room.kind.name().into()))
        .add_observer(name_by(|monster: &Monster| monster.name.clone()))
        .add_observer(name_by(|site: &Site| site.place.name().into()))
        .add_observer(name_by(|sailor: &Sailor| sailor.name.clone()))
        .add_observer(name_by(|creature: &Creature| creature.species.0.into()))
        .add_observer(name_by(|loot: &Loot| format!("{:?}", loot.kind)))
        .add_observer(name_by(|hazard: &Hazard| hazard.cause.0.into()))
        .add_observer(name_by(|text: &Text| format!("Text: {}", text.0)));
    app.add_systems(
        Last,
        (
            (name_by_type::<Larder>, name_by_type::<Token>, name_by_type::<Trace>, name_by_type::<OfTheBurrow>),
            (name_by_type::<Torch>, name_by_type::<Group>, name_by_type::<Corpse>, name_by_type::<OfTheLeviathan>),
            (name_by_type::<Overlay>, name_by_type::<Choosable>, name_by_type::<Node>, name_by_type::<TextSpan>),
            (name_by_type::<Camera>, name_by_type::<Picture>, name_by_type::<Sprite>, name_by_type::<OnScreen>),
        )
            .chain_ignore_deferred(),
    );
}

/// Returns an observer that names an entity, from its `C`, when that component is added.
fn name_by<C: Component>(name: fn(&C) -> String) -> impl Fn(On<Add, C>, Query<&C>, Commands) {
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
