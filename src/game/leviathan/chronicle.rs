//! The dialog that shows the burrow's chronicle during a dive, with a page for each known relic and emigrant.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;

use super::InView;
use crate::action::components::{Explorer, Holds, Inside, Position};
use crate::action::items::inventory::PlayerItems;
use crate::action::items::loot::Loot;
use crate::art::burrow::spider;
use crate::art::burrow::spider_pose::Look;
use crate::art::palette::WATER;
use crate::art::{Canvas, relics};
use crate::content::{Make, Rulebook};
use crate::game::input::Leaning;
use crate::game::input_action::Action;
use crate::game::modes::DiveView;
use crate::game::screen::OnScreen;
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::game::{Frame, Screen};
use crate::leviathan::bequest::{Emigrant, Page};
use crate::leviathan::emigrants::WEB;
use crate::leviathan::legacy::Thread;
use crate::leviathan::record::Record;
use crate::rules::words::capitalised;

/// A page with more notes than this is set in two columns.
const NOTES: usize = 10;

/// The page at which the chronicle is open, or `None` while it is closed.
#[derive(Resource, Default)]
pub struct Reading(pub Option<Topic>);

/// A page of the chronicle: the burrow, or a relic or emigrant by its index in the [`PlacedBequest`].
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Burrow,
    Relic(usize),
    Emigrant(usize),
}

/// The chronicle pages that the player can turn to, in tab order.
#[derive(Resource, Default)]
struct Contents(Vec<Topic>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Reading>()
        .init_resource::<Contents>()
        .add_systems(OnEnter(Screen::Leviathan), spawn)
        .add_systems(OnEnter(DiveView::Chronicle), open)
        .add_systems(OnExit(DiveView::Chronicle), |mut reading: ResMut<Reading>| reading.0 = None)
        .add_systems(
            Update,
            (turn_the_pages.run_if(in_state(DiveView::Chronicle)).in_set(Frame::Advance), show.in_set(Frame::Paint))
                .in_set(InView),
        );
}

/// Spawns the empty full-screen node that will hold the chronicle dialog.
fn spawn(mut commands: Commands) {
    commands.spawn((
        OnScreen,
        Showing::<Option<Topic>>::default(),
        placed([Some(0.0); 4], default()),
        Pickable::IGNORE,
    ));
}

/// Moves to the previous or next page on left or right input, wrapping round.
fn turn_the_pages(mut reading: ResMut<Reading>, contents: Res<Contents>, mut leaning: Leaning) {
    let place = contents.0.iter().position(|topic| Some(*topic) == reading.0).unwrap_or(0) as isize + leaning.step();
    reading.0 = contents.0.get(place.rem_euclid(contents.0.len().max(1) as isize) as usize).copied();
}

/// Lists the pages that the explorer knows of, and turns to that of the nearest relic or emigrant.
fn open(
    (explorer, haul): (Single<(&Position, Option<&Inside>), With<Explorer>>, PlayerItems),
    (holds, things): (Query<&Holds>, Query<(&Position, AnyOf<(&Loot, &Emigrant)>)>),
    (mut reading, mut contents): (ResMut<Reading>, ResMut<Contents>),
    (thread, record): (Res<Thread>, Res<Record>),
) {
    let (position, inside) = *explorer;
    let of_a_relic = |make: Make| thread.relics.iter().position(|laid| laid.relic.make == make).map(Topic::Relic);
    let of_an_emigrant =
        |name: &str| thread.emigrants.iter().position(|(her, _)| her.name == name).map(Topic::Emigrant);
    let here = inside.and_then(|inside| holds.get(inside.0).ok()).into_iter().flat_map(RelationshipTarget::iter);
    let near = things.iter_many(here).filter_map(|(at, (loot, her))| {
        let topic = her.map_or_else(|| of_a_relic(loot?.relic?), |her| of_an_emigrant(&her.name))?;
        Some((at.distance(position.0), topic)).filter(|(distance, _)| *distance < WEB)
    });
    let nearest = near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, topic)| topic);
    let known =
        haul.relics().filter_map(of_a_relic).chain(record.dealings.iter().filter_map(|(name, _)| of_an_emigrant(name)));
    contents.0 = [Topic::Burrow].into_iter().chain((0..thread.quest().len()).map(Topic::Relic)).collect();
    for topic in known.chain(nearest) {
        if !contents.0.contains(&topic) {
            contents.0.push(topic);
        }
    }
    reading.0 = nearest.or_else(|| of_a_relic(haul.relics().last()?)).or(Some(Topic::Burrow));
}

/// Rebuilds the chronicle dialog when its page changes, and clears it when closed.
fn show(
    node: Single<(Entity, &mut Showing<Option<Topic>>)>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    (reading, contents, thread, rulebook): (Res<Reading>, Res<Contents>, Res<Thread>, Res<Rulebook>),
    settings: Res<Settings>,
) {
    let (node, mut showing) = node.into_inner();
    showing.show(commands.entity(node), reading.0, |node, open| {
        let Some(open) = *open else { return };
        node.spawn(overlay()).with_children(|overlay| {
            let [body, footer] = spawn_dialog(overlay, 900.0, 11.0);
            overlay.commands().entity(body).with_children(|page| {
                page.spawn(heading(&format!("From the chronicle of {}", thread.burrow), 14.0, GOLD));
                let tabs = Node {
                    flex_wrap: FlexWrap::Wrap,
                    justify_content: JustifyContent::Center,
                    row_gap: px(5),
                    ..row(6.0)
                };
                page.spawn(tabs).with_children(|tabs| {
                    for &topic in &contents.0 {
                        let name = match topic {
                            Topic::Burrow => "The burrow".into(),
                            Topic::Relic(index) => thread.relics[index].relic.make.bare(),
                            Topic::Emigrant(index) => thread.emigrants[index].0.name.clone(),
                        };
                        tabs.spawn(chip(&name, topic == open))
                            .observe(move |_: On<Chosen>, mut reading: ResMut<Reading>| reading.0 = Some(topic));
                    }
                });
                page.spawn(rule(percent(100), TRIM));
                write(page, open, &thread, &rulebook, &mut images, settings.guise());
            });
            overlay.commands().entity(footer).with_children(|page| {
                page.spawn(rule(percent(100), TRIM));
                page.spawn((
                    row(18.0),
                    children![
                        italic("Left and right turn the page", 15.0, QUIET),
                        key_chip("Close", false, Action::Chronicle)
                    ],
                ));
            });
        });
    });
}

/// Spawns one page's contents: the burrow's story, or a relic's or emigrant's portrait and dated notes.
fn write(
    page: &mut RelatedSpawnerCommands<ChildOf>,
    topic: Topic,
    thread: &Thread,
    rulebook: &Rulebook,
    images: &mut Assets<Image>,
    guise: crate::art::burrow::spider_pose::Guise,
) {
    let (portrait, name, does, notes, moral): (Canvas, String, String, &Page, &str) = match topic {
        Topic::Burrow => {
            return thread
                .telling
                .iter()
                .for_each(|line| _ = page.spawn((italic(line.clone(), 20.0, PLAIN), centred())));
        }
        Topic::Relic(index) => {
            let relic = &thread.relics[index].relic;
            let power = rulebook.power_of(relic.make).1;
            let does = format!("{}: {}", power.name, power.means);
            (relics::portrait(relic.make), capitalised(&relic.make.to_string()), does, &relic.page, &relic.voyage)
        }
        Topic::Emigrant(index) => {
            let (her, _) = &thread.emigrants[index];
            let does = format!("She wants {}, and offers {}", her.wants.in_words(rulebook), her.gives.in_words());
            let moral = "A spider who has once turned on a sister will turn on anyone.";
            (
                spider::portrait(&Look::new(her.look.0, her.look.1).in_the(guise), false),
                her.full_name.clone(),
                does,
                &her.page,
                moral,
            )
        }
    };
    let words = (column(2.0), children![text(name, 32.0, BRIGHT), text(does, 17.0, WATER[6])]);
    page.spawn((row(18.0), children![picture(images, &portrait, 3), words]));
    page.spawn(Node { column_gap: px(24), ..default() }).with_children(|columns| {
        for notes in notes.chunks(NOTES.max(notes.len().div_ceil(2))) {
            columns.spawn(column(2.0)).with_children(|column| {
                for (when, words) in notes {
                    let when = (Node { width: px(66), ..default() }, children![text(when.clone(), 16.0, GOLD)]);
                    column.spawn((row(4.0), children![when, text(words.clone(), 16.0, PLAIN)]));
                }
            });
        }
    });
    page.spawn((italic(moral.to_owned(), 17.0, QUIET), centred()));
}
