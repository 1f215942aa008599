//! The row of buttons on each end screen that exports the world for tabletop play.

use bevy::prelude::*;

use super::Frame;
use super::host::files;
use super::input::Asked;
use super::input_action::Action;
use super::ui::*;
use crate::campaign::WorldSpec;
use crate::export::{Export, Subject};

/// The input action of each export button, in the order of [`available_exports`].
const ACTIONS: [Action; 3] = [Action::SaveDocument, Action::SaveMap, Action::SaveScene];

/// Marks the text that reports an export's result, and holds the export that is waiting to run.
#[derive(Component)]
struct Offer {
    subject: Subject,
    /// The requested export, and the frames left for "Saving…" to show before the work begins.
    pending: Option<(Export, u32)>,
}

/// The exports offered for the burrow or the Leviathan, each with its button's label.
fn offered(subject: Subject) -> impl Iterator<Item = (&'static str, Export)> {
    let document = if subject == Subject::Burrow { "Its history" } else { "The dungeon" };
    let scene = (subject == Subject::Leviathan).then_some(("A virtual tabletop scene", Export::Tabletop));
    [(document, Export::Document(subject)), ("Its map", Export::Map(subject))].into_iter().chain(scene)
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, save.in_set(Frame::Advance));
}

/// Builds the row of export buttons, with a status text that starts as `world_label`.
pub fn offer(subject: Subject, world_label: String) -> impl Bundle + use<> {
    let chips = offered(subject).zip(ACTIONS).map(|((label, _), action)| key_chip(label, false, action));
    let lead = text("Save for the table:", 15.0, GOLD);
    let words = (italic(world_label, 18.0, PLAIN), Offer { subject, pending: None });
    let node = Node { flex_wrap: FlexWrap::Wrap, justify_content: JustifyContent::Center, ..row(18.0) };
    (node, children![(row(7.0), Children::spawn((Spawn(lead), SpawnIter(chips)))), words])
}

/// Shows "Saving…" when an export is requested, then a few frames later saves the file and shows the result.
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
