//! The list of ages, to which each age's plugin adds itself.

use bevy::prelude::*;

/// The functions that begin an age, play it, and say when it is over.
#[derive(Clone, Copy)]
pub struct AgeDef {
    /// Sets it up, as soon as the age before it is over.
    pub begin: fn(&mut World),
    /// Plays one step of the timeline, such as a season.
    pub play_chapter: fn(&mut World),
    /// Whether it has had its last chapter. It must stay true through every later age.
    pub is_over: fn(&World) -> bool,
}

/// Every registered age, in the order in which they are played.
#[derive(Resource, Default)]
pub struct Ages(Vec<AgeDef>);

impl Ages {
    /// Adds an age after those that have been added so far.
    pub fn add(app: &mut App, age: AgeDef) {
        app.world_mut().get_resource_or_init::<Self>().0.push(age);
    }

    /// The first age that is not over.
    pub fn current(world: &World) -> Option<AgeDef> {
        world.resource::<Self>().0.iter().copied().find(|age| !(age.is_over)(world))
    }
}
