//! The dialog that shows the burrow's chronicle during a dive, with a page for each known relic and emigrant.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;

use super::DiveViewSystems;
use crate::action::components::{InSite, Player, Position, SiteContents};
use crate::action::items::inventory::PlayerItems;
use crate::action::items::loot::Loot;
use crate::art::burrow::spider;
use crate::art::burrow::spider_pose::SpiderLook;
use crate::art::palette::WATER;
use crate::art::{Canvas, relics};
use crate::content::{GuardianId, RelicKind, Rulebook};
use crate::game::descriptions::describe_relic_power;
use crate::game::input::MenuNavigation;
use crate::game::input_action::InputAction;
use crate::game::modes::DiveView;
use crate::game::screen::ScreenScoped;
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::game::{FrameSet, Screen};
use crate::leviathan::bequest::{ChroniclePage, Emigrant, Likeness};
use crate::leviathan::emigrants::WEB_RADIUS;
use crate::leviathan::guardians::guardian::Guardian;
use crate::leviathan::placed_bequest::PlacedBequest;
use crate::leviathan::run_stats::RunStats;
use crate::rules::words::capitalised;

/// A page with more notes than this is set in two columns.
const MAX_NOTES_IN_ONE_COLUMN: usize = 10;

/// The page at which the chronicle is open, or `None` while it is closed.
#[derive(Resource, Default)]
pub struct OpenChronicleTab(pub Option<ChronicleTab>);

/// A page of the chronicle: the burrow, the shade, the favourite, or a relic or emigrant by its index in the [`PlacedBequest`].
#[derive(Clone, Copy, PartialEq)]
pub enum ChronicleTab {
    Burrow,
    Relic(usize),
    Emigrant(usize),
    Shade,
    Favourite,
}

/// The chronicle pages that the player can turn to, in tab order.
#[derive(Resource, Default)]
struct KnownChronicleTabs(Vec<ChronicleTab>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenChronicleTab>()
        .init_resource::<KnownChronicleTabs>()
        .add_systems(OnEnter(Screen::Leviathan), spawn_chronicle_root)
        .add_systems(OnEnter(DiveView::Chronicle), open_chronicle)
        .add_systems(OnExit(DiveView::Chronicle), |mut reading: ResMut<OpenChronicleTab>| reading.0 = None)
        .add_systems(
            Update,
            (
                switch_chronicle_tab.run_if(in_state(DiveView::Chronicle)).in_set(FrameSet::Advance),
                update_chronicle_dialog.in_set(FrameSet::Paint),
            )
                .in_set(DiveViewSystems),
        );
}

/// Spawns the empty full-screen node that will hold the chronicle dialog.
fn spawn_chronicle_root(mut commands: Commands) {
    commands.spawn((
        ScreenScoped,
        BuiltFrom::<Option<ChronicleTab>>::default(),
        absolute([Some(0.0); 4], default()),
        Pickable::IGNORE,
    ));
}

/// Moves to the previous or next page on left or right input, wrapping round.
fn switch_chronicle_tab(
    mut reading: ResMut<OpenChronicleTab>,
    contents: Res<KnownChronicleTabs>,
    mut leaning: MenuNavigation,
) {
    let place =
        contents.0.iter().position(|topic| Some(*topic) == reading.0).unwrap_or(0) as isize + leaning.horizontal_step();
    reading.0 = contents.0.get(place.rem_euclid(contents.0.len().max(1) as isize) as usize).copied();
}

/// Lists the pages that the explorer knows of, and turns to that of the nearest relic or emigrant.
fn open_chronicle(
    (explorer, haul): (Single<(&Position, Option<&InSite>), With<Player>>, PlayerItems),
    (holds, things): (Query<&SiteContents>, Query<(&Position, AnyOf<(&Loot, &Emigrant)>)>),
    guardians: Query<(&Guardian, &InSite)>,
    (mut reading, mut contents): (ResMut<OpenChronicleTab>, ResMut<KnownChronicleTabs>),
    (thread, record): (Res<PlacedBequest>, Res<RunStats>),
) {
    let (position, inside) = *explorer;
    let of_a_relic =
        |make: RelicKind| thread.relics.iter().position(|laid| laid.relic.make == make).map(ChronicleTab::Relic);
    let of_an_emigrant =
        |name: &str| thread.emigrants.iter().position(|(her, _)| her.name == name).map(ChronicleTab::Emigrant);
    let here = inside.and_then(|inside| holds.get(inside.0).ok()).into_iter().flat_map(RelationshipTarget::iter);
    let near = things.iter_many(here).filter_map(|(at, (loot, her))| {
        let topic = her.map_or_else(|| of_a_relic(loot?.relic?), |her| of_an_emigrant(&her.name))?;
        Some((at.distance(position.0), topic)).filter(|(distance, _)| *distance < WEB_RADIUS)
    });
    let is_haunted =
        guardians.iter().any(|(guardian, place)| guardian.id == GuardianId::SHADE && Some(place) == inside);
    let nearest = near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, topic)| topic);
    let is_by_an_emigrant = matches!(nearest, Some(ChronicleTab::Emigrant(_)));
    let nearest = (is_haunted && !is_by_an_emigrant).then_some(ChronicleTab::Shade).or(nearest);
    let known =
        haul.relics().filter_map(of_a_relic).chain(record.dealings.iter().filter_map(|(name, _)| of_an_emigrant(name)));
    contents.0 =
        [ChronicleTab::Burrow].into_iter().chain((0..thread.quest_relics().len()).map(ChronicleTab::Relic)).collect();
    contents.0.extend(thread.haunting.shade.as_ref().map(|_| ChronicleTab::Shade));
    contents.0.extend(thread.haunting.favourite.as_ref().map(|_| ChronicleTab::Favourite));
    for topic in known.chain(nearest) {
        if !contents.0.contains(&topic) {
            contents.0.push(topic);
        }
    }
    reading.0 = nearest.or_else(|| of_a_relic(haul.relics().last()?)).or(Some(ChronicleTab::Burrow));
}

/// Rebuilds the chronicle dialog when its page changes, and clears it when closed.
fn update_chronicle_dialog(
    node: Single<(Entity, &mut BuiltFrom<Option<ChronicleTab>>)>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    (reading, contents, thread, rulebook): (
        Res<OpenChronicleTab>,
        Res<KnownChronicleTabs>,
        Res<PlacedBequest>,
        Res<Rulebook>,
    ),
    settings: Res<Settings>,
) {
    let (node, mut showing) = node.into_inner();
    showing.rebuild_if_changed(commands.entity(node), reading.0, |node, open| {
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
                            ChronicleTab::Burrow => "The burrow".into(),
                            ChronicleTab::Relic(index) => thread.relics[index].relic.make.bare_name(),
                            ChronicleTab::Emigrant(index) => thread.emigrants[index].0.name.clone(),
                            ChronicleTab::Shade => "The shade".into(),
                            ChronicleTab::Favourite => "Your favourite".into(),
                        };
                        tabs.spawn(chip(&name, topic == open)).observe(
                            move |_: On<Activated>, mut reading: ResMut<OpenChronicleTab>| reading.0 = Some(topic),
                        );
                    }
                });
                page.spawn(horizontal_rule(percent(100), TRIM));
                spawn_chronicle_page(page, open, &thread, &rulebook, &mut images, settings.spider_look());
            });
            overlay.commands().entity(footer).with_children(|page| {
                page.spawn(horizontal_rule(percent(100), TRIM));
                page.spawn((
                    row(18.0),
                    children![
                        italic("Left and right turn the page", 15.0, QUIET),
                        key_chip("Close", false, InputAction::Chronicle)
                    ],
                ));
            });
        });
    });
}

/// Spawns one page's contents: the burrow's story, or a relic's or emigrant's portrait and dated notes.
fn spawn_chronicle_page(
    page: &mut RelatedSpawnerCommands<ChildOf>,
    topic: ChronicleTab,
    thread: &PlacedBequest,
    rulebook: &Rulebook,
    images: &mut Assets<Image>,
    guise: crate::art::burrow::spider_pose::SpiderStyle,
) {
    let face =
        |who: &Likeness| spider::portrait(&SpiderLook::new(who.look.0, who.look.1).with_style(guise), who.was_queen);
    let (portrait, name, does, notes, moral): (Canvas, String, String, &ChroniclePage, &str) = match topic {
        ChronicleTab::Burrow => {
            return thread
                .telling
                .iter()
                .for_each(|line| _ = page.spawn((italic(line.clone(), 20.0, PLAIN), centred_text())));
        }
        ChronicleTab::Relic(index) => {
            let relic = &thread.relics[index].relic;
            let does = describe_relic_power(relic.make, "\n", rulebook);
            (relics::portrait(relic.make), capitalised(&relic.make.to_string()), does, &relic.page, &relic.voyage)
        }
        ChronicleTab::Shade => {
            let Some(shade) = &thread.haunting.shade else { return };
            let guards = format!("Her shade guards {}, and fights as she lived.", thread.relics[0].relic.make);
            (
                face(&shade.who),
                shade.who.full_name.clone(),
                format!("{guards}\n{}", shade.weakness.1),
                &shade.who.page,
                "",
            )
        }
        ChronicleTab::Favourite => {
            let Some(her) = &thread.haunting.favourite else { return };
            (
                face(&her.who),
                her.who.full_name.clone(),
                format!("She {}.", her.describe_help(rulebook)),
                &her.who.page,
                "",
            )
        }
        ChronicleTab::Emigrant(index) => {
            let (her, _) = &thread.emigrants[index];
            let does = format!(
                "She wants {}, and offers {}. {}",
                her.wants.describe(rulebook),
                her.gives.describe(),
                her.describe_ties().unwrap_or_default()
            );
            let moral = "A spider who has once turned on a sister will turn on anyone.";
            (
                spider::portrait(&SpiderLook::new(her.look.0, her.look.1).with_style(guise), false),
                her.full_name.clone(),
                does,
                &her.page,
                moral,
            )
        }
    };
    let words =
        (Node { max_width: px(680), ..column(2.0) }, children![text(name, 32.0, BRIGHT), text(does, 17.0, WATER[6])]);
    page.spawn((row(18.0), children![canvas_image(images, &portrait, 3), words]));
    page.spawn(Node { column_gap: px(24), ..default() }).with_children(|columns| {
        for notes in notes.chunks(MAX_NOTES_IN_ONE_COLUMN.max(notes.len().div_ceil(2))) {
            columns.spawn(column(2.0)).with_children(|column| {
                for (when, words) in notes {
                    let when = (Node { width: px(66), ..default() }, children![text(when.clone(), 16.0, GOLD)]);
                    column.spawn((row(4.0), children![when, text(words.clone(), 16.0, PLAIN)]));
                }
            });
        }
    });
    page.spawn((italic(moral.to_owned(), 17.0, QUIET), centred_text()));
}
