//! The message at the bottom of the window that says what has just happened or what to do.

use super::DiveViewSystems;
use super::current_site::{CurrentSite, SiteChanged};
use super::heist_notices::{heist_notice, lesson_notice};
use crate::action::ai::creature::CreatureMessage;
use crate::action::ai::crew::CrewMessage;
use crate::action::clock::Clock;
use crate::action::combat::message::CombatMessage;
use crate::action::components::Player;
use crate::action::doors::DoorMessage;
use crate::action::health::HealthMessage;
use crate::action::items::inventory::PlayerItems;
use crate::action::items::looting::ItemMessage;
use crate::action::items::torches::TorchMessage;
use crate::action::outcome::DiveOutcome;
use crate::action::sailor::Sailor;
use crate::action::site::Site;
use crate::art::palette::{Rgb, VOID, WATER};
use crate::content::{CreatureId, OrganKind, Rulebook};
use crate::game::input::legends::DIVE_CONTROLS;
use crate::game::input_action::{InputAction, InputDevice};
use crate::game::modes::{DiveFlow, NoticeMode, Pilot, TimeMode};
use crate::game::screen::ScreenScoped;
use crate::game::ui::*;
use crate::game::ui::{GivesWay, LabelObstacle};
use crate::game::{FrameSet, Screen};
use crate::leviathan::bequest::{BargainOutcome, BargainReward};
use crate::leviathan::lesson_step::Lesson;
use crate::leviathan::messages::{DiveMessage, DiveMessages, EncounterMessage, OrganMessage};
use crate::leviathan::organs::gills;
use crate::leviathan::organs::heart::Sinking;
use crate::leviathan::placed_bequest::PlacedBequest;
use crate::leviathan::run_stats::RunStats;
use crate::rules::words::{capitalised, with_article};
use crate::save::{Codex, LESSON_HINT};
use bevy::prelude::*;

use crate::action::builds::message::BuildMessage;
use crate::game::descriptions::describe_power;

/// Seconds from the start of a dive for which the control hints are shown.
const CONTROL_HINT_SECONDS: f32 = 30.0;

/// The message at the bottom of the window: its text, its colour, and when it expires.
#[derive(Resource, Default)]
struct CurrentNotice(Option<(String, Rgb, Clock)>);

/// What the notice panel shows: the message, and whether the control hints are under it.
#[derive(PartialEq)]
struct NoticePanel(Option<(String, Rgb)>, bool);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CurrentNotice>()
        .add_observer(set_arrival_notice)
        .add_systems(OnEnter(Screen::Leviathan), spawn_notice_panel)
        .add_systems(
            Update,
            (set_notice_from_messages, set_flood_notice, update_notice_panel.run_if(in_state(NoticeMode::Shown)))
                .chain()
                .in_set(DiveViewSystems)
                .in_set(FrameSet::Paint),
        );
}

fn spawn_notice_panel(mut commands: Commands) {
    commands.spawn((
        ScreenScoped,
        BuiltFrom::<NoticePanel>::default(),
        absolute([Some(0.0), None, Some(0.0), Some(84.0)], centred_column(6.0)),
        Pickable::IGNORE,
    ));
}

/// Shows the objective at the start of a dive, and how to swim on reaching the sea.
fn set_arrival_notice(
    _: On<SiteChanged>,
    (explorer, haul): (Single<&Sailor, With<Player>>, PlayerItems),
    record: Res<RunStats>,
    mut notice: ResMut<CurrentNotice>,
    here: Res<CurrentSite>,
    clock: Res<Clock>,
    lockstep: Res<State<TimeMode>>,
) {
    notice.0 = if here.0.is_none() {
        let ballast = if haul.weight_per_sailor() > 0.0 { " Drop loot ({Drop}) to swim faster." } else { "" };
        Some((
            format!("Hold up ({{Move}}) to swim for the light, and steer into bubbles to breathe.{ballast}"),
            WATER[6],
            clock.after(60.0),
        ))
    } else if clock.seconds() < 0.5 {
        let waiting = if lockstep.is_lockstep() { "\nTime moves only while a key or button is down." } else { "" };
        let lost = record.crew_lost.first().map_or(String::new(), |name| format!("{name} did not live through that. "));
        let task = format!(
            "{lost}{}, your map shows where the three relics lie. Take what you dare, then cut your way out through the Gills.{waiting}",
            explorer.name
        );
        Some((task, BRIGHT, clock.after(12.0)))
    } else {
        notice.0.take().filter(|_| !record.is_added())
    };
}

/// Turns gameplay messages into the current notice. Only alarms replace the objective in the first seconds.
fn set_notice_from_messages(
    mut news: DiveMessages,
    mut notice: ResMut<CurrentNotice>,
    clock: Res<Clock>,
    (rulebook, record): (Res<Rulebook>, Res<RunStats>),
    (here, thread, sinking): (Res<CurrentSite>, Res<PlacedBequest>, Option<Res<Sinking>>),
) {
    for news in news.read() {
        let name = |species| &rulebook.bestiary[&species].name;
        let (words, rgb) = match news {
            _ if let Some(notice) = heist_notice(&news, &rulebook, sinking.is_some()) => notice,
            DiveMessage::Build(BuildMessage::TooShortOfBreath) => ("You have not the breath for it.".into(), PLAIN),
            DiveMessage::Build(BuildMessage::Mastered(theme)) => {
                let mastery = &rulebook.themes[&theme];
                (format!("{}: {}.", mastery.name, mastery.means), GOLD)
            }
            DiveMessage::Crew(CrewMessage::Ordered { to_wait: true }) => {
                ("The crew wait here until you call them ({Order}).".into(), WATER[6])
            }
            DiveMessage::Crew(CrewMessage::Ordered { to_wait: false }) => ("The crew are coming.".into(), WATER[6]),
            DiveMessage::Creature(CreatureMessage::Fled { species }) => match record.proper_name(species, &rulebook) {
                Some(her) => (format!("{her} loses her nerve."), PLAIN),
                None => (format!("{} loses its nerve.", capitalised(&with_article(name(species)))), PLAIN),
            },
            DiveMessage::Encounter(EncounterMessage::Spoke { ref name, ref words }) => {
                (format!("{name}: “{words}”"), VOID[4])
            }
            DiveMessage::Encounter(EncounterMessage::TookSides { ref name, is_a_friend }) => {
                let feeling = if is_a_friend { "will ask nothing of you" } else { "will attack you on sight" };
                // It follows on from the bargain or the death that caused it.
                let cause =
                    notice.0.as_ref().filter(|(.., until)| *clock < *until).map(|(words, ..)| format!("{words}\n"));
                (format!("{}{name} hears of it, and {feeling}.", cause.unwrap_or_default()), VOID[4])
            }
            DiveMessage::Combat(CombatMessage::Latched) => {
                ("It has latched on. Strike it or dodge to break free.".into(), ALARM)
            }
            DiveMessage::Item(ItemMessage::Looted(loot)) => match (loot.curse, loot.arm) {
                (Some(curse), ..) => {
                    let curse = &rulebook.spoils.curses[&curse];
                    (format!("It bears the curse of {}: {}.", curse.name, curse.means), VOID[4])
                }
                _ if let Some((make, power)) = loot.relic.zip(loot.power(&rulebook)) => {
                    (format!("You have {make}: {}.", describe_power(power, ".\n{Power} for ")), WATER[6])
                }
                (_, Some(arm)) => {
                    (format!("You take up {}: {}.", rulebook.arm(arm).name, rulebook.arm(arm).means), GOLD)
                }

                _ => continue,
            },
            DiveMessage::Organ(OrganMessage::Taunt(ref words)) => (format!("The Leviathan: “{words}”"), VOID[4]),
            DiveMessage::Encounter(EncounterMessage::Parleyed {
                ref with,
                dealing: dealing @ (BargainOutcome::Kept(_) | BargainOutcome::Betrayed),
            }) => {
                let Some((her, _)) = thread.emigrants.iter().find(|(her, _)| her.name == *with) else { continue };
                let (outcome, rgb) = match dealing {
                    BargainOutcome::Kept(BargainReward::Directions) => ("Your map is complete ({Map}).", VOID[4]),
                    BargainOutcome::Kept(BargainReward::Silk) => {
                        ("Your wounds close, and there is silk to spare.", VOID[4])
                    }
                    BargainOutcome::Kept(BargainReward::SafePassage) => ("She whisks you along her threads.", VOID[4]),
                    _ => ("She keeps it, and comes for you.", ALARM),
                };
                (format!("“{}”\n{outcome}", her.answers), rgb)
            }
            DiveMessage::Health(HealthMessage::Revived) => {
                ("That should have killed you. The relic goes dull, and you get up.".into(), ALARM)
            }
            DiveMessage::Combat(CombatMessage::Poisoned) => ("You are poisoned.".into(), ALARM),

            DiveMessage::Encounter(EncounterMessage::MimicWoke) => ("The chest has teeth.".into(), ALARM),
            DiveMessage::Organ(OrganMessage::TorchFlares) => {
                ("Your torch flares in the rich air. Douse it ({Torch}) or throw it ({ThrowTorch}).".into(), ALARM)
            }
            DiveMessage::Organ(OrganMessage::YolkCaught) => ("The yolk catches fire.".into(), ALARM),
            DiveMessage::Organ(OrganMessage::CoughComing) => {
                ("The smoke tickles. A cough is coming: stand fast, or dodge to ride it.".into(), ALARM)
            }
            DiveMessage::Organ(OrganMessage::Coughed { threw: true }) => {
                ("You are coughed all the way to the Throat.".into(), PLAIN)
            }
            DiveMessage::Organ(OrganMessage::Coughed { threw: false }) => {
                ("You cling on through the cough.".into(), PLAIN)
            }
            DiveMessage::Encounter(EncounterMessage::Wanderers { .. }) => {
                ("Something is moving behind the wall, and it is coming this way.".into(), ALARM)
            }
            DiveMessage::Encounter(EncounterMessage::Claimed { ref by }) => {
                (format!("{by} has come for the treasure that you took."), ALARM)
            }
            DiveMessage::Encounter(EncounterMessage::Paid { ref to }) => (format!("{to} takes it, and goes."), PLAIN),
            DiveMessage::Encounter(EncounterMessage::Befriended) => (
                format!("The {} regards the bandage, and then you. It will follow.", name(CreatureId::NINGEN)),
                WATER[6],
            ),
            DiveMessage::Crew(CrewMessage::CrewFound { ref name }) => {
                (format!("{name} is alive, and will follow you."), WATER[6])
            }
            DiveMessage::Crew(CrewMessage::CrewLost { ref name }) => (format!("{name} is dead."), ALARM),
            DiveMessage::Crew(CrewMessage::WentOnAs { ref name }) => {
                (format!("You are dead, and {name} picks up your torch. Go on as them."), ALARM)
            }
            DiveMessage::Organ(OrganMessage::LastHeartFalters) => {
                ("This is the last Heart. Strike again and the beast will sink, with you in it.".into(), ALARM)
            }
            DiveMessage::Organ(OrganMessage::Sinking) => {
                ("The blood stops, the valves hang open, and the beast is sinking.".into(), ALARM)
            }
            DiveMessage::Item(ItemMessage::Dropped(loot)) => {
                (format!("You let go of {} gold, and {} lb.", loot.gold, loot.weight), PLAIN)
            }
            DiveMessage::Torch(TorchMessage::TorchDied { spares: 0 }) => {
                ("Your last torch dies. Good air would relight them.".into(), ALARM)
            }
            DiveMessage::Torch(TorchMessage::TorchDied { .. }) => {
                ("Your torch dies in the thin air. You light another.".into(), PLAIN)
            }
            DiveMessage::Torch(TorchMessage::TorchesSoaked) if here.0.is_some() => {
                ("Your torches are soaked.".into(), WATER[6])
            }
            DiveMessage::Torch(TorchMessage::TorchesRestored) => {
                ("In good air your spent torches will burn again.".into(), GOLD)
            }
            DiveMessage::Health(HealthMessage::Drowning) => ("You are drowning.".into(), ALARM),
            DiveMessage::Door(DoorMessage::Blocked) => ("The valve will not open from this side.".into(), PLAIN),
            _ => continue,
        };
        // The task is left up for long enough to be read.
        if clock.seconds() > 5.0 || rgb == ALARM {
            let seconds = if matches!(news, DiveMessage::Crew(CrewMessage::WentOnAs { .. })) {
                12.0
            } else {
                2.5 + words.len() as f32 / 22.0
            };
            notice.0 = Some((words, rgb, clock.after(seconds)));
        }
    }
}

/// Shows a warning while the player is in the Gills and they are about to flood.
fn set_flood_notice(
    mut notice: ResMut<CurrentNotice>,
    organs: Query<&Site>,
    here: Res<CurrentSite>,
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
) {
    let is_in_the_gills =
        here.0.and_then(|organ| organs.get(organ).ok()).is_some_and(|site| site.is_organ(OrganKind::Gills));
    if is_in_the_gills && gills::is_about_to_flood(*clock, rulebook.play.organs.flood) {
        notice.0 = Some(("The gills swell. The sea is coming in.".into(), WATER[6], clock.after(0.2)));
    }
}

/// Rebuilds the panel with the unexpired notice and, early in a dive, the control hints.
fn update_notice_panel(
    node: Single<(Entity, &mut BuiltFrom<NoticePanel>)>,
    mut commands: Commands,
    notice: Res<CurrentNotice>,
    clock: Res<Clock>,
    here: Res<CurrentSite>,
    (lesson, codex, pilot): (Option<Res<Lesson>>, Res<Codex>, Res<State<Pilot>>),
    (outcome, flow, device): (Option<Res<DiveOutcome>>, Res<State<DiveFlow>>, Res<InputDevice>),
) {
    let (node, mut showing) = node.into_inner();
    let words =
        notice.0.clone().filter(|(.., until)| *clock < *until && outcome.is_none()).map(|(words, rgb, _)| (words, rgb));
    // The lesson is worded only for someone who has never seen it through.
    let lesson = lesson.filter(|_| !codex.hinted.contains(LESSON_HINT) && !pilot.is_autopilot());
    let words = match lesson.map(|lesson| (*lesson, lesson_notice(*lesson, *device))) {
        Some((Lesson::Thrust, step)) => {
            Some((words.map_or(step.into(), |(task, _)| format!("{task}\n{step}")), BRIGHT))
        }
        Some((_, step)) => Some((step.into(), BRIGHT)),
        None => words,
    };
    let words = (*flow == DiveFlow::Waiting)
        .then(|| ("You are where you left off. Time waits until you move.".into(), BRIGHT))
        .or(words);
    let is_teaching = clock.seconds() < CONTROL_HINT_SECONDS
        && here.0.is_some()
        && outcome.is_none()
        && *device != InputDevice::Touch;
    showing.rebuild_if_changed(
        commands.entity(node),
        NoticePanel(words, is_teaching),
        |foot, NoticePanel(words, is_teaching)| {
            if let Some((words, rgb)) = words {
                let words = (with_key_names(text(words.clone(), 18.0, *rgb)), centred_text(), Announced("notice"));
                foot.spawn((
                    plate(Node { max_width: px(1000), ..default() }),
                    GivesWay::default(),
                    LabelObstacle,
                    Pickable::IGNORE,
                    children![words],
                ));
            }
            if *is_teaching {
                foot.spawn((GivesWay::default(), plate(absolute([None, None, Some(14.0), Some(-70.0)], row(10.0)))))
                    .with_children(|row| {
                        for (key, does) in DIVE_CONTROLS.into_iter().take(6).chain([(InputAction::Pause, "more")]) {
                            row.spawn(control_hint(key, does));
                        }
                    });
            }
        },
    );
}
