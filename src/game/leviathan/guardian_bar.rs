//! Shows the name and health of a guardian that is fighting, and picks the dive's music.

use super::DiveViewSystems;
use super::current_site::CurrentSite;
use crate::action::components::{Body, Dormant, InSite};
use crate::action::health::Health;
use crate::action::outcome::DiveOutcome;
use crate::art::palette::DANGER;
use crate::content::{GuardianId, Rulebook};
use crate::game::FrameSet;
use crate::game::audio::AudioMix;
use crate::game::screen::{Screen, ScreenScoped};
use crate::game::ui::{BRIGHT, BuiltFrom, GivesWay, LabelObstacle, absolute, centred_column, gauge, plate, row, text};
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::guardians::guardian::Guardian;
use crate::leviathan::organs::heart::Sinking;
use crate::rules::id::intern;
use crate::sound::music::MusicTheme;
use bevy::prelude::*;

/// What the bar shows: the guardian, and its health in hundredths.
#[derive(PartialEq)]
struct GuardianBar(Option<(GuardianId, u32)>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Leviathan), spawn_guardian_bar).add_systems(
        Update,
        fighting_guardian.pipe(update_bar_and_music).in_set(DiveViewSystems).in_set(FrameSet::Paint),
    );
}

fn spawn_guardian_bar(mut commands: Commands) {
    let node = absolute([Some(0.0), Some(82.0), Some(0.0), None], centred_column(0.0));
    commands.spawn((ScreenScoped, BuiltFrom::<GuardianBar>::default(), node, Pickable::IGNORE));
}

/// The guardian that is awake in the player's site, if there is one.
fn fighting_guardian(
    guardians: Query<(&Guardian, &Body, &Health, &InSite), Without<Dormant>>,
    (here, outcome): (Res<CurrentSite>, Option<Res<DiveOutcome>>),
) -> GuardianBar {
    let present = guardians.iter().filter(|(.., inside)| here.0 == Some(inside.0) && outcome.is_none());
    GuardianBar(
        present
            .min_by_key(|(_, body, ..)| body.number)
            .map(|(it, _, health, _)| (it.id, 100 * health.now / health.max)),
    )
}

/// Rebuilds the bar when it changes, and plays that guardian's theme, or else the chase's if that is on.
fn update_bar_and_music(
    In(bar): In<GuardianBar>,
    node: Single<(Entity, &mut BuiltFrom<GuardianBar>)>,
    mut commands: Commands,
    (mut mix, rulebook): (ResMut<AudioMix>, Res<Rulebook>),
    (alarm, sinking, outcome): (Option<Res<Alarm>>, Option<Res<Sinking>>, Option<Res<DiveOutcome>>),
) {
    let is_chased =
        alarm.is_some_and(|alarm| alarm.level >= Alarm::CONVULSIONS) && sinking.is_none() && outcome.is_none();
    let theme = bar.0.map(|(id, _)| MusicTheme(intern(&rulebook.guardians[&id].music)));
    mix.theme = is_chased.then_some(MusicTheme("chase")).or(theme);
    let (node, mut showing) = node.into_inner();
    showing.rebuild_if_changed(commands.entity(node), bar, |node, bar| {
        if let Some((id, health)) = bar.0 {
            let name = text(rulebook.guardians[&id].name.clone(), 17.0, BRIGHT);
            let contents = children![name, gauge(200.0, health as f32 / 100.0, DANGER[1])];
            node.spawn((
                plate(Node { padding: UiRect::axes(px(10), px(2)), ..row(10.0) }),
                GivesWay::default(),
                LabelObstacle,
                Pickable::IGNORE,
                contents,
            ));
        }
    });
}
