//! Settles what a burrow or a dive has earned: feats, sailors, things for the cabin, and the voyage's next step.

use bevy::prelude::*;

use super::Screen;
use super::audio::PlaySound;
use super::burrow::playhead::Playhead;
use super::modes::{Pilot, SpectateMode};
use super::saving::HallOfWorlds;
use super::ui::Toasts;
use crate::action::outcome::DiveOutcome;
use crate::burrow::{BurrowState, History};
use crate::campaign::feat_counts;
use crate::content::{FEATS, FeatCount, FeatCounts, Rulebook, feats_shown_by};
use crate::leviathan::prose::{StoryBeat, closing_line, story_line};
use crate::leviathan::summary::{RunSummary, summarise_run};
use crate::rules::entropy::since_epoch;
use crate::rules::words::with_article;
use crate::save::{Cabin, Codex, CodexPage, Keepsake, WorldRecord, WorldRules};

pub(super) fn plugin(app: &mut App) {
    let has_just_finished = |playhead: Option<Res<Playhead>>, mut was: Local<bool>| {
        let is_finished = playhead.is_some_and(|playhead| playhead.is_finished);
        !std::mem::replace(&mut *was, is_finished) && is_finished
    };
    app.add_systems(
        PostUpdate,
        (
            settle_burrow
                .run_if(has_just_finished)
                .run_if(in_state(Screen::Burrow))
                .run_if(in_state(SpectateMode::ByHand)),
            summarise_run.pipe(settle_dive).run_if(resource_added::<DiveOutcome>),
            award_stored_feats.run_if(resource_changed::<HallOfWorlds>),
        ),
    );
}

/// Awards the feats that these counts show, and announces the new ones. Under house rules there are none.
fn award_feats(
    In(counts): In<FeatCounts>,
    mut commands: Commands,
    (mut cabin, mut toasts, rules): (ResMut<Cabin>, ResMut<Toasts>, Res<WorldRules>),
) {
    for feat in feats_shown_by(&counts).filter(|_| rules.house.is_none()) {
        if cabin.keep(Keepsake::Feat(feat)) {
            toasts.show(format!("A feat: {}. {}", FEATS[&feat].name, FEATS[&feat].means));
            commands.trigger(PlaySound::new("relic"));
        }
    }
}

fn settle_burrow(mut commands: Commands, (age, annals, rulebook): (Res<BurrowState>, Res<History>, Res<Rulebook>)) {
    commands.run_system_cached_with(award_feats, feat_counts::of_burrow(&age, &annals, &rulebook));
}

/// Takes any voyage back to port, and fills the cabin. A dive that the autopilot ends wins nothing.
fn settle_dive(
    In(tale): In<RunSummary>,
    mut commands: Commands,
    (mut cabin, mut toasts, mut rules): (ResMut<Cabin>, ResMut<Toasts>, ResMut<WorldRules>),
    (pilot, rulebook): (Res<State<Pilot>>, Res<Rulebook>),
) {
    let mut counts = feat_counts::of_dive(&tale, &rulebook);
    if let Some(voyage) = &mut rules.voyage {
        voyage.record_dive(&tale, &rulebook);
        counts.extend(voyage.feat_counts(&rulebook));
    }
    if pilot.is_autopilot() {
        return;
    }
    cabin.keep_dive(&tale, since_epoch().as_millis() as u64);
    let has_escaped = counts[&FeatCount::Escapes] > 0;
    for sailor in tale.sailors.iter().filter(|sailor| has_escaped && sailor.trade != tale.record.trade) {
        let was_open = cabin.open_trades(&rulebook, false).contains(&sailor.trade);
        if !was_open && cabin.keep(Keepsake::Rescued(sailor.trade)) {
            toasts.show(format!("You can now dive as {}.", with_article(&rulebook.trades[&sailor.trade].name)));
        }
    }
    commands.run_system_cached_with(award_feats, counts);
}

/// Awards, without a fanfare, the feats that the hall and the codex show. So worlds from any release count.
fn award_stored_feats(hall: Res<HallOfWorlds>, codex: Res<Codex>, mut cabin: ResMut<Cabin>) {
    let organs = codex.pages.iter().filter(|page| matches!(page, CodexPage::Organ(_))).count() as u32;
    let worlds = hall.iter().filter(|record| record.rules.house.is_none()).map(counts_of_record);
    for counts in worlds.chain([[(FeatCount::OrganPages, organs)].into()]) {
        let new = Vec::from_iter(feats_shown_by(&counts).map(Keepsake::Feat).filter(|feat| !cabin.0.contains(feat)));
        new.into_iter().for_each(|feat| cabin.0.push(feat));
    }
}

/// Counts what a world's line in the hall tells of it.
fn counts_of_record(record: &WorldRecord) -> FeatCounts {
    let mut counts = feat_counts::of_verdict(record.verdict.as_deref().unwrap_or_default());
    if let Some(run) = record.run.as_ref().filter(|_| record.rules.voyage.is_none()) {
        let tells = |beat: StoryBeat| u32::from(run.story.contains(&story_line(beat, "")));
        let has_escaped = run.verdict.ends_with("escaped");
        let closes = |relics: &usize| {
            let line = closing_line(*relics, &record.name);
            has_escaped && run.story.contains(&line)
        };
        counts.extend([
            (FeatCount::Escapes, has_escaped.into()),
            (FeatCount::Relics, (1..=3).find(closes).unwrap_or(0) as u32),
            (FeatCount::Score, run.score),
            (FeatCount::Coughs, tells(StoryBeat::Cough)),
            (FeatCount::Yolks, tells(StoryBeat::Fire)),
            (FeatCount::Hearts, tells(StoryBeat::Sank)),
            (FeatCount::SlewTheBeast, tells(StoryBeat::SlewTheBeast)),
        ]);
    }
    counts
}
