//! The side panel in which the watcher picks a favourite, a prophecy, an omen or its target. Playback waits for it.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::input_focus::{FocusCause, InputFocus};
use bevy::prelude::*;

use super::odds::{Forecasts, OddsText};
use super::rethrow::RethrowOffer;
use super::words::{describe_choice, spider_of};
use crate::art::burrow::spider::portrait;
use crate::art::burrow::spider_pose::SpiderLook;
use crate::art::palette::WATER;
use crate::burrow::SpiderId;
use crate::burrow::patronage::{Favour, PatronChoice, PatronView};
use crate::content::{OmenKind, Rulebook};
use crate::game::burrow::camera::BurrowCamera;
use crate::game::burrow::layout::{SIDE_PANEL_WIDTH, SidePanel};
use crate::game::burrow::panel_focus::toggle_panel_focus;
use crate::game::burrow::patronage::{PatronSystems, ShownPatronage, make_choice};
use crate::game::burrow::playhead::{Playhead, ShownHistory};
use crate::game::burrow::selected::{BurrowSelection, Selectable};
use crate::game::input::RequestedActions;
use crate::game::input_action::InputAction;
use crate::game::modes::{BurrowFocus, SpectateMode};
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::rules::despawn_all;
use crate::rules::words::{capitalised, counted};

/// Which list the panel shows.
#[derive(Resource, Clone, Copy, PartialEq)]
pub enum PatronPage {
    Favourite,
    Prophecy,
    Omens,
    Targets(OmenKind),
}

/// Makes a button turn the panel to a page.
#[derive(Component)]
struct TurnsTo(PatronPage);

/// Makes a button make a choice, and holds the spider that it is pointed at.
#[derive(Component)]
struct Chooses(PatronChoice, Option<SpiderId>);

/// Marks the panel's root node.
#[derive(Component)]
struct PatronPanel;

pub(super) fn plugin(app: &mut App) {
    let is_open = || in_state(BurrowFocus::Patron);
    app.insert_resource(PatronPage::Omens)
        .add_observer(activate_button)
        .add_systems(OnExit(BurrowFocus::Patron), release_playback)
        .add_systems(
            Update,
            (
                (open_on_request, open_for_an_heir)
                    .run_if(in_state(BurrowFocus::Camera).or_else(in_state(BurrowFocus::Panels))),
                (
                    go_back.before(toggle_panel_focus),
                    (despawn_all::<PatronPanel>, spawn_panel)
                        .chain()
                        .run_if(resource_changed::<PatronPage>.or_else(not(any_with_component::<PatronPanel>))),
                    link_focus_and_selection,
                )
                    .chain()
                    .run_if(is_open()),
            )
                .in_set(PatronSystems),
        );
}

/// The page that comes first: whichever choice is still owed, or else the omens.
fn first_page(view: &PatronView, rulebook: &Rulebook) -> PatronPage {
    match () {
        () if !view.possible_favourites(&rulebook.patron).is_empty() => PatronPage::Favourite,
        () if view.can_prophesy(&rulebook.patron) => PatronPage::Prophecy,
        () => PatronPage::Omens,
    }
}

/// Opens the panel when the player asks, unless they are answering the offer of a new throw.
fn open_on_request(
    mut commands: Commands,
    (asked, patron, rulebook): (Res<RequestedActions>, Res<ShownPatronage>, Res<Rulebook>),
    (offer, mut playhead): (Res<RethrowOffer>, ResMut<Playhead>),
) {
    if let Some(view) =
        patron.view.as_ref().filter(|_| asked.contains(&InputAction::Omen) && !offer.is_shown(&playhead))
    {
        playhead.is_held = true;
        commands.insert_resource(first_page(view, &rulebook));
        commands.set_state(BurrowFocus::Patron);
    }
}

/// Opens the panel once at the end of the season in which the favourite has died.
fn open_for_an_heir(
    mut commands: Commands,
    (patron, shown, mode): (Res<ShownPatronage>, ShownHistory, Res<State<SpectateMode>>),
    mut asked_at: Local<Option<usize>>,
) {
    let is_newly_dead = |dead: SpiderId| {
        let mut season = shown.entries().iter().rev().take_while(|entry| entry.date == shown.latest().date);
        season.any(|entry| entry.happening.involves_spider(dead))
    };
    if let Favour::Vacant { dead, .. } = patron.patronage.favour
        && patron.view.is_some()
        && !(patron.is_rewound || shown.is_mid_chapter() || mode.is_ambient())
        && is_newly_dead(dead)
        && asked_at.replace(shown.entries().len()) != Some(shown.entries().len())
    {
        commands.queue(|world: &mut World| world.resource_mut::<Playhead>().is_held = true);
        commands.insert_resource(PatronPage::Favourite);
        commands.set_state(BurrowFocus::Patron);
    }
}

/// Lets playback and the director go on.
fn release_playback(
    mut playhead: ResMut<Playhead>,
    mut selected: ResMut<BurrowSelection>,
    camera: Option<ResMut<BurrowCamera>>,
) {
    (playhead.is_held, selected.0) = (false, None);
    camera.into_iter().for_each(|mut camera| camera.follow(None));
}

/// Goes from an omen's targets back to the omens, or else closes the panel.
fn go_back(mut commands: Commands, mut asked: ResMut<RequestedActions>, mut page: ResMut<PatronPage>) {
    match (asked.consume_back(), *page) {
        (true, PatronPage::Targets(_)) => *page = PatronPage::Omens,
        (goes_back, _) if goes_back || asked.contains(&InputAction::Omen) => commands.set_state(BurrowFocus::Camera),
        _ => {}
    }
}

/// Turns the page, or makes a choice. A favourite leads on to the prophecy, and anything else closes the panel.
fn activate_button(
    activated: On<Activated>,
    mut commands: Commands,
    buttons: Query<AnyOf<(&TurnsTo, &Chooses)>>,
    (patron, mut page): (Res<ShownPatronage>, ResMut<PatronPage>),
) {
    match buttons.get(activated.0) {
        Ok((Some(TurnsTo(next)), _)) => *page = *next,
        Ok((_, Some(&Chooses(choice, _)))) => {
            commands.run_system_cached_with(make_choice, choice);
            if patron.patronage.favour == Favour::Unclaimed && matches!(choice, PatronChoice::Favour(_)) {
                *page = PatronPage::Prophecy;
            } else {
                commands.set_state(BurrowFocus::Camera);
            }
        }
        _ => {}
    }
}

/// Selects and follows the spider whose button has the focus, and focuses the button of a spider who is clicked.
fn link_focus_and_selection(
    buttons: Query<(Entity, &Chooses)>,
    (mut focus, mut selected, mut camera): (ResMut<InputFocus>, ResMut<BurrowSelection>, ResMut<BurrowCamera>),
    mut last: Local<Option<Entity>>,
) {
    if std::mem::replace(&mut *last, focus.get()) != focus.get() {
        let spider = buttons.iter_many(focus.get()).find_map(|(_, chooses)| chooses.1);
        selected.0 = spider.map(Selectable::Spider);
        camera.follow(spider);
    } else if let Some(Selectable::Spider(id)) = selected.0.filter(|_| selected.is_changed())
        && let Some((button, _)) = buttons.iter().find(|(_, chooses)| chooses.1 == Some(id))
    {
        focus.set(button, FocusCause::Navigated);
    }
}

/// A page's title and introduction.
fn page_heading(page: PatronPage, view: &PatronView, rulebook: &Rulebook) -> (String, String) {
    let (rules, patronage) = (&rulebook.patron, &view.patronage);
    let (title, words) = match page {
        PatronPage::Favourite if patronage.favour == Favour::Unclaimed => {
            ("Take a favourite", "She earns you omens, and will come to your help inside the Leviathan.")
        }
        PatronPage::Favourite => ("Your favourite is dead", "Who has your favour now?"),
        PatronPage::Prophecy => ("Choose a prophecy", "It is unlikely. Your omens can make it so."),
        PatronPage::Omens => {
            let words = if patronage.favourite().is_some() {
                format!(
                    "You earn one every {}, and when your favourite wins a fight.",
                    counted(rules.years_per_omen as usize, "year")
                )
            } else {
                "Only one who has a favourite earns more.".into()
            };
            return (
                format!("{} to spend", capitalised(&counted(patronage.omens_left(rules) as usize, "omen"))),
                words,
            );
        }
        PatronPage::Targets(kind) => {
            return (rules.omens[&kind].name.clone(), format!("{}.", capitalised(&rules.omens[&kind].means)));
        }
    };
    (title.into(), words.into())
}

/// Spawns the panel for the current page, and starts working out its odds.
fn spawn_panel(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    (page, patron, rulebook, settings): (Res<PatronPage>, Res<ShownPatronage>, Res<Rulebook>, Res<Settings>),
) {
    let Some(view) = &patron.view else { return commands.set_state(BurrowFocus::Camera) };
    let choices: Vec<PatronChoice> = match *page {
        PatronPage::Favourite => {
            view.possible_favourites(&rulebook.patron).into_iter().map(PatronChoice::Favour).collect()
        }
        PatronPage::Prophecy => (0..view.prophecies.len() as u32).map(PatronChoice::Prophecy).collect(),
        PatronPage::Omens => Vec::new(),
        PatronPage::Targets(kind) => {
            view.possible_omens(kind, &rulebook.patron).into_iter().map(PatronChoice::Omen).collect()
        }
    };
    commands.insert_resource(Forecasts::new(view, &choices, &rulebook));
    let (title, words) = page_heading(*page, view, &rulebook);
    let menu = Menu { layer: 1, also: &[InputAction::Omen], ..default() };
    let side =
        Node { overflow: Overflow::scroll_y(), ..absolute([None, Some(0.0), Some(0.0), Some(0.0)], column(0.0)) };
    let mut root =
        commands.spawn((PatronPanel, SidePanel, DespawnOnExit(BurrowFocus::Patron), LabelObstacle, overlay(), menu));
    let sheet = Node { width: px(SIDE_PANEL_WIDTH), min_height: percent(100), flex_shrink: 0.0, ..column(6.0) };
    root.insert(side).with_children(|root| {
        root.spawn(plate(sheet)).with_children(|sheet| {
            let head = Node { justify_content: JustifyContent::SpaceBetween, ..row(10.0) };
            sheet.spawn((
                head,
                children![(text(title, 27.0, BRIGHT), Announced("notice")), button("Back", InputAction::Back)],
            ));
            sheet.spawn(italic(words, 16.0, QUIET));
            if patron.is_rewound {
                sheet.spawn(text("You have gone back. A choice now rolls all that follows afresh.", 15.0, ALARM));
            }
            let columns = if *page == PatronPage::Prophecy { 1 } else { 2 };
            sheet.spawn(grid(columns, 6.0)).with_children(|grid| {
                if *page == PatronPage::Omens {
                    spawn_omen_buttons(grid, view, &rulebook);
                }
                for (place, &choice) in choices.iter().enumerate() {
                    let spider = spider_of(choice, &view.census).and_then(|id| view.census.spider(id));
                    let frame = (button_frame(false, row(8.0)), Focusable { is_main: place == 0 });
                    grid.spawn((frame, Chooses(choice, spider.map(|state| state.spider.id)))).with_children(|card| {
                        if let Some(state) = spider {
                            let look = SpiderLook::new(state.spider.id.0, state.spider.look)
                                .with_style(settings.spider_look());
                            card.spawn(canvas_image(&mut images, &portrait(&look, state.is_queen), 1));
                        }
                        spawn_choice_words(card, choice, view, &rulebook);
                    });
                }
            });
            if matches!(*page, PatronPage::Favourite | PatronPage::Prophecy) {
                sheet.spawn((
                    row(0.0),
                    children![(choice_button("Go on to the omens", ""), TurnsTo(PatronPage::Omens))],
                ));
            }
        });
    });
}

/// Spawns a choice's title, its line and its odds.
fn spawn_choice_words(
    card: &mut RelatedSpawnerCommands<ChildOf>,
    choice: PatronChoice,
    view: &PatronView,
    rulebook: &Rulebook,
) {
    let (title, line) = describe_choice(choice, view, rulebook);
    let node = filling_column(0.0);
    card.spawn((node, Pickable::IGNORE)).with_children(|words| {
        words.spawn(text(title, 18.0, BRIGHT));
        words.spawn(italic(line, 14.0, QUIET));
        if !matches!(choice, PatronChoice::Omen(omen) if omen.kind == OmenKind::Disaster) {
            words.spawn((text("Weighing the odds…", 14.0, WATER[6]), OddsText(choice)));
        }
    });
}

/// Spawns a button for each kind of omen that can be sent now, and a dim card for each that cannot.
fn spawn_omen_buttons(grid: &mut RelatedSpawnerCommands<ChildOf>, view: &PatronView, rulebook: &Rulebook) {
    for (place, (&kind, def)) in rulebook.patron.omens.iter().enumerate() {
        let words = |rgb| children![text(def.name.clone(), 18.0, rgb), italic(capitalised(&def.means), 14.0, QUIET)];
        if view.possible_omens(kind, &rulebook.patron).is_empty() {
            grid.spawn((Node { padding: UiRect::axes(px(17), px(8)), ..column(0.0) }, words(QUIET)));
        } else {
            let frame = (button_frame(false, column(0.0)), Focusable { is_main: place == 0 });
            grid.spawn((frame, TurnsTo(PatronPage::Targets(kind)), words(BRIGHT)));
        }
    }
}
