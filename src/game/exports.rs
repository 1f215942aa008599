//! The row of buttons that exports a world for tabletop play, on a burrow's summary and in the hall.

use bevy::prelude::*;

use super::FrameSet;
use super::input::RequestedActions;
use super::input_action::InputAction;
use super::platform::files;
use super::ui::*;
use crate::campaign::WorldSpec;
use crate::export::{Export, ExportSubject};

/// The input action of each export button, in the order of [`available_exports`].
const EXPORT_ACTIONS: [InputAction; 3] = [InputAction::SaveDocument, InputAction::SaveMap, InputAction::SaveScene];

/// Marks the text that reports an export's result, and holds the export that is waiting to run.
#[derive(Component)]
struct ExportStatus {
    subject: ExportSubject,
    /// The world to export, if it is not the one that is being played.
    world: Option<WorldSpec>,
    /// The requested export, and the frames left for "Saving…" to show before the work begins.
    pending: Option<(Export, u32)>,
}

/// The exports offered for the burrow or the Leviathan, each with its button's label.
fn available_exports(subject: ExportSubject) -> impl Iterator<Item = (&'static str, Export)> {
    let document = if subject == ExportSubject::Burrow { "Its history" } else { "The dungeon" };
    let scene = (subject == ExportSubject::Leviathan).then_some(("A virtual tabletop scene", Export::Tabletop));
    [(document, Export::Document(subject)), ("Its map", Export::Map(subject))].into_iter().chain(scene)
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, run_requested_export.in_set(FrameSet::Advance));
}

/// Builds the row of export buttons, with a status text that starts as `world_label`.
pub fn export_row(subject: ExportSubject, world: Option<WorldSpec>, world_label: String) -> impl Bundle + use<> {
    let chips =
        available_exports(subject).zip(EXPORT_ACTIONS).map(|((label, _), action)| key_chip(label, false, action));
    let lead = text("Save for the table:", 15.0, GOLD);
    let words = (italic(world_label, 18.0, PLAIN), ExportStatus { subject, world, pending: None });
    let node = Node { flex_wrap: FlexWrap::Wrap, justify_content: JustifyContent::Center, ..row(18.0) };
    (node, children![(row(7.0), Children::spawn((Spawn(lead), SpawnIter(chips)))), words])
}

/// Shows "Saving…" when an export is requested, then a few frames later saves the file and shows the result.
fn run_requested_export(
    mut offers: Query<(&mut ExportStatus, &mut Text)>,
    asked: Res<RequestedActions>,
    current: Option<Res<WorldSpec>>,
) {
    // The hall may lie over a summary.
    let Some((mut offer, mut words)) = offers.iter_mut().max_by_key(|(offer, _)| offer.world.is_some()) else { return };
    let Some(spec) = offer.world.clone().or(current.map(|spec| spec.clone())) else { return };
    let wanted = available_exports(offer.subject).zip(EXPORT_ACTIONS).find(|(_, action)| asked.contains(action));
    offer.pending = match (offer.pending, wanted) {
        (Some((export, 0)), _) => {
            words.0 = files::save_download(export.file_name(&spec.seed), &export.generate_file(&spec));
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
