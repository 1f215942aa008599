//! The family tree: every spider so far under her mother, with whom she ate and who ate her.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;

use super::playhead::ShownHistory;
use super::selected::{BurrowSelection, Selectable};
use crate::art::burrow::spider::portrait;
use crate::art::burrow::spider_pose::{SpiderLook, SpiderStyle};
use crate::burrow::lore::Biography;
use crate::burrow::{SpiderId, SpiderRef};
use crate::game::input_action::InputAction;
use crate::game::modes::BurrowFocus;
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::rules::words::join_with_and;

/// The width of the dialog, in UI pixels.
const WIDTH: f32 = 900.0;
/// How far a daughter is set in from her mother, in UI pixels.
const INDENT: f32 = 22.0;

/// What the tree is built from.
struct FamilyTree<'a> {
    /// Every spider, eldest first.
    lives: Vec<Biography<'a>>,
    /// The spider whose card opened it.
    chosen: Option<SpiderId>,
    style: SpiderStyle,
    images: &'a mut Assets<Image>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(BurrowFocus::FamilyTree), spawn_family_tree);
}

/// Spawns the dialog, with the selected spider's line first.
fn spawn_family_tree(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    (shown, selected, settings): (ShownHistory, Res<BurrowSelection>, Res<Settings>),
) {
    let chosen = if let Some(Selectable::Spider(id)) = selected.0 { Some(id) } else { None };
    let lives = Vec::from_iter((0..).map_while(|id| Biography::of(shown.entries(), SpiderId(id))));
    let foremother = lives.iter().find(|life| Some(life.spider.id) == chosen).map(|life| life.foremother().id);
    let mut roots = Vec::from_iter((0..lives.len()).filter(|&index| lives[index].mother().is_none()));
    roots.sort_by_key(|&root| Some(lives[root].spider.id) != foremother);
    let mut tree = FamilyTree { lives, chosen, style: settings.spider_look(), images: &mut images };

    let root = (DespawnOnExit(BurrowFocus::FamilyTree), overlay(), Menu { layer: 2, ..default() });
    commands.spawn(root).with_children(|overlay| {
        let [body, footer] = spawn_dialog(overlay, WIDTH, 6.0);
        overlay.commands().entity(body).with_children(|page| {
            page.spawn(text("Who bore whom, and who ate whom", 28.0, BRIGHT));
            for root in roots {
                page.spawn(horizontal_rule(percent(100), TRIM));
                page.spawn(Node { width: percent(100), ..column(0.0) })
                    .with_children(|line| tree.spawn_branch(line, root, 0.0));
            }
        });
        overlay.commands().entity(footer).with_child(button("Close", InputAction::Back));
    });
}

impl FamilyTree<'_> {
    /// Spawns a spider's row, which opens her card, and under it her daughters' branches.
    fn spawn_branch(&mut self, parent: &mut RelatedSpawnerCommands<ChildOf>, index: usize, inset: f32) {
        let life = &self.lives[index];
        let (id, is_eaten) = (life.spider.id, life.eaten_by().is_some());
        let name_colour = match (self.chosen == Some(id), is_eaten) {
            (true, _) => GOLD,
            (false, true) => QUIET,
            (false, false) => BRIGHT,
        };
        let victims = Vec::from_iter(life.victims().into_iter().map(SpiderRef::titled_name));
        let meals = if victims.is_empty() { String::new() } else { format!("  Ate {}.", join_with_and(&victims)) };
        let end = life.eaten_by().map(|eater| format!("  Eaten by {}.", eater.titled_name()));
        let end = end.or(life.describe_end().map(|(_, words)| format!("  {words}."))).unwrap_or_default();
        let picture = portrait(&SpiderLook::new(id.0, life.spider.look).with_style(self.style), false);
        let words =
            (text(life.full_name(), 17.0, name_colour), children![span(meals, 15.0, ALARM), span(end, 15.0, QUIET)]);
        let words = (Node { width: px(WIDTH - 140.0 - inset), ..column(0.0) }, Pickable::IGNORE, children![words]);
        parent
            .spawn((row(8.0), Focusable::default(), children![canvas_image(self.images, &picture, 1), words]))
            .observe(move |_: On<Activated>, mut commands: Commands, mut selected: ResMut<BurrowSelection>| {
                selected.0 = Some(Selectable::Spider(id));
                commands.set_state(BurrowFocus::Camera);
            });

        let is_daughter = |other: &usize| self.lives[*other].mother().is_some_and(|mother| mother.id == id);
        let daughters = Vec::from_iter((0..self.lives.len()).filter(is_daughter));
        let stem = Node {
            margin: UiRect::left(px(INDENT - 6.0)),
            padding: UiRect::left(px(4)),
            border: UiRect::left(px(2)),
            ..column(0.0)
        };
        parent.spawn((stem, BorderColor::all(colour(TRIM)))).with_children(|branch| {
            daughters.into_iter().for_each(|daughter| self.spawn_branch(branch, daughter, inset + INDENT));
        });
    }
}
