//! The row of buttons that exports a world for tabletop play, on a burrow's summary and in the hall.

use bevy::prelude::*;

use super::FrameSet;
use super::input::RequestedActions;
use super::input_action::InputAction;
use super::platform::files;
use super::ui::*;
use crate::campaign::WorldSpec;
use crate::export::{Export, ExportFormat, ExportSubject};

/// Each export button: its label, its input action and the file that it saves.
const EXPORT_BUTTONS: [(&str, InputAction, ExportFormat); 4] = [
    ("Markdown", InputAction::SaveDocument, ExportFormat::Markdown),
    ("Map", InputAction::SaveMap, ExportFormat::Map),
    ("Virtual tabletop", InputAction::SaveScene, ExportFormat::Scene),
    ("Page to print", InputAction::SavePage, ExportFormat::Html),
];

/// Marks the text that reports an export's result, and holds the export that is waiting to run.
#[derive(Component)]
struct ExportStatus {
    subject: ExportSubject,
    /// The world to export, if it is not the one that is being played.
    world: Option<WorldSpec>,
    /// The requested export, and the frames left for "Saving…" to show before the work begins.
    pending: Option<(Export, u32)>,
}

/// Marks the button that changes which act is exported.
#[derive(Component)]
struct SwitchesSubject;

fn subject_label(subject: ExportSubject) -> &'static str {
    match subject {
        ExportSubject::Burrow => "the ruin ›",
        ExportSubject::Leviathan => "the Leviathan ›",
    }
}

/// Changes which act the hall's buttons export.
fn switch_subject(
    pressed: On<Activated>,
    switches: Query<(), With<SwitchesSubject>>,
    (mut offers, mut labels, children): (Query<&mut ExportStatus>, Query<&mut Text>, Query<&Children>),
) {
    let button = pressed.event_target();
    for mut offer in offers.iter_mut().filter(|offer| offer.world.is_some() && switches.contains(button)) {
        offer.subject =
            if offer.subject == ExportSubject::Burrow { ExportSubject::Leviathan } else { ExportSubject::Burrow };
        for part in children.iter_descendants(button).chain([button]) {
            labels.get_mut(part).into_iter().for_each(|mut label| label.0 = subject_label(offer.subject).into());
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(switch_subject);
    app.add_systems(Update, run_requested_export.in_set(FrameSet::Advance));
}

/// Builds the row of export buttons, with a status text that starts as `world_label`.
pub fn export_row(subject: ExportSubject, world: Option<WorldSpec>, world_label: String) -> impl Bundle + use<> {
    let chips = EXPORT_BUTTONS.into_iter().map(|(label, action, _)| key_chip(label, false, action));
    let lead = text("Save for the table:", 15.0, GOLD);
    // The hall offers either act of a world, and a burrow's summary must not give its Leviathan away.
    let switch = world.is_some().then(|| (chip(subject_label(subject), false), SwitchesSubject));
    let words = (italic(world_label, 18.0, PLAIN), ExportStatus { subject, world, pending: None });
    let node = Node { flex_wrap: FlexWrap::Wrap, justify_content: JustifyContent::Center, ..row(18.0) };
    (
        node,
        children![(row(7.0), Children::spawn((Spawn(lead), SpawnIter(switch.into_iter()), SpawnIter(chips)))), words],
    )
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
    let wanted = EXPORT_BUTTONS.into_iter().find(|(_, action, _)| asked.contains(action));
    offer.pending = match (offer.pending, wanted) {
        (Some((export, 0)), _) => {
            words.0 = match export.generate_file(&spec) {
                Ok(file) => files::save_download(export.file_name(&spec.seed), &file),
                Err(cause) => format!("Nothing was saved: {cause}."),
            };
            None
        }
        (Some((export, frames)), _) => Some((export, frames - 1)),
        (None, Some((.., format))) => {
            words.0 = "Saving…".into();
            Some((Export::new(offer.subject, format), 2))
        }
        (None, None) => None,
    };
}
