//! The row on each end screen that saves the world for the table.

use bevy::prelude::*;

use super::Frame;
use super::host::files;
use super::input::Asked;
use super::input_action::Action;
use super::ui::*;
use crate::campaign::WorldSpec;
use crate::export::{Export, Subject};

const ACTIONS: [Action; 3] = [Action::SaveDocument, Action::SaveMap, Action::SaveScene];

/// On the words that say how it went.
#[derive(Component)]
struct Offer {
    subject: Subject,
    /// What has been asked for, and the frames left for the words to show before the work begins.
    pending: Option<(Export, u32)>,
}

fn offered(subject: Subject) -> impl Iterator<Item = (&'static str, Export)> {
    let document = if subject == Subject::Burrow { "Its history" } else { "The dungeon" };
    let scene = (subject == Subject::Leviathan).then_some(("A virtual tabletop scene", Export::Tabletop));
    [(document, Export::Document(subject)), ("Its map", Export::Map(subject))].into_iter().chain(scene)
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, save.in_set(Frame::Advance));
}

pub fn offer(subject: Subject, world_label: String) -> impl Bundle + use<> {
    let chips = offered(subject).zip(ACTIONS).map(|((label, _), action)| key_chip(label, false, action));
    let lead = text("Save for the table:", 15.0, GOLD);
    let words = (italic(world_label, 18.0, PLAIN), Offer { subject, pending: None });
    let node = Node { flex_wrap: FlexWrap::Wrap, justify_content: JustifyContent::Center, ..row(18.0) };
    (node, children![(row(7.0), Children::spawn((Spawn(lead), SpawnIter(chips)))), words])
}

fn save(offer: Single<(&mut Offer, &mut Text)>, asked: Res<Asked>, spec: Res<WorldSpec>) {
    let (mut offer, mut words) = offer.into_inner();
    let wanted = offered(offer.subject).zip(ACTIONS).find(|(_, action)| asked.contains(action));
    offer.pending = match (offer.pending, wanted) {
        (Some((export, 0)), _) => {
            words.0 = files::save(export.file_name(&spec.seed), &export.make(&spec));
            None
        }
        (Some((export, frames)), _) => Some((export, frames - 1)),
        (None, Some(((_, export), _))) => {
            words.0 = "Saving…".into();
            Some((export, 2))
        }
        (None, None) => None,
    };
}
