//! A test driver that reads the interface's text, and sends keyboard, mouse, gamepad and touch events.

use std::path::Path;

use bevy::ecs::component::Mutable;
use bevy::input::ButtonState;
use bevy::input::gamepad::*;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::input::mouse::MouseButtonInput;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent, WindowFocused, WindowResized};

use crate::action::components::{Player, Position};
use crate::game::screen::LocationLabel;
use crate::game::ui::{Focusable, Overlay};
use crate::game::{LaunchOptions, Screen, headless};
use crate::save::{FolderStorage, Storage};

/// Drives a headless game as a player would: by reading its text and sending input events.
pub struct TestPlayer {
    pub app: App,
    pub window: Entity,
    pub pad: Entity,
}

impl TestPlayer {
    /// Starts a headless game, with its window focused and a gamepad connected.
    pub fn new(launch: LaunchOptions) -> Self {
        let mut app = headless::build_headless_app(launch);
        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        let pad = world.spawn_empty().id();
        let mut player = Self { app, window, pad };
        player.set_pad_connection(GamepadConnection::Connected {
            name: "Pad".into(),
            vendor_id: None,
            product_id: None,
        });
        player.set_window_focus(true);
        player
    }

    /// Starts a game on a screen with seed 42, in whose Leviathan the Gills and their wall lie straight ahead.
    pub fn on_screen(screen: Screen) -> Self {
        Self::new(LaunchOptions::new(42.into(), screen))
    }

    /// Starts a game with seed 42 that saves in `folder`.
    pub fn with_save_folder(folder: &Path, screen: Screen) -> Self {
        Self::with_storage(FolderStorage(folder.into()), 42, screen)
    }

    /// Starts a game that saves in `storage`.
    pub fn with_storage(storage: impl Storage + 'static, seed: u64, screen: Screen) -> Self {
        Self::new(LaunchOptions { storage: Box::new(storage), ..LaunchOptions::new(seed.into(), screen) })
    }

    /// Starts a game that saves in `folder`, and chooses Continue.
    pub fn continued(folder: &Path) -> Self {
        let mut player = Self::with_save_folder(folder, Screen::Title);
        player.wait_for_text("Continue");
        player.tap_key(KeyCode::Enter, "");
        player
    }

    /// Closes the game as its window's button would.
    pub fn quit(mut self) {
        self.send(AppExit::Success);
        self.wait(1);
    }

    /// Changes one of the app's resources.
    pub fn edit_resource<R: Resource<Mutability = Mutable>>(&mut self, change: impl FnOnce(&mut R)) {
        change(&mut self.app.world_mut().resource_mut::<R>());
    }

    /// Changes one of the explorer's components.
    pub fn edit_explorer<C: Component<Mutability = Mutable>>(&mut self, change: impl FnOnce(&mut C)) {
        let world = self.app.world_mut();
        change(&mut world.query_filtered::<&mut C, With<Player>>().single_mut(world).unwrap());
    }

    /// Resizes the window, in logical pixels, and waits for the layout.
    pub fn resize(&mut self, size: Vec2) {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().resolution.set(size.x, size.y);
        self.send(WindowResized { window: self.window, width: size.x, height: size.y });
        self.wait(3);
    }

    /// The window's rectangle, in logical pixels.
    pub fn window_area(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.app.world().get::<Window>(self.window).unwrap().size())
    }

    /// Reads one of the app's resources.
    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    /// Writes a message into the app.
    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    /// Runs so many frames.
    pub fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.app.update());
    }

    /// The explorer's position.
    pub fn position(&mut self) -> Vec2 {
        let world = self.app.world_mut();
        world.query_filtered::<&Position, With<Player>>().single(world).unwrap().0
    }

    /// Each text that shows, but not those under an overlay.
    pub fn visible_texts(&mut self) -> Vec<(Entity, String)> {
        let world = self.app.world_mut();
        let mut overlays = world.query_filtered::<(Entity, &GlobalZIndex, &InheritedVisibility), With<Overlay>>();
        let top =
            overlays.iter(world).filter(|overlay| overlay.2.get()).max_by_key(|overlay| overlay.1.0).map(|top| top.0);
        let (mut texts, mut parents) =
            (world.query::<(Entity, &Text, &InheritedVisibility)>(), world.query::<&ChildOf>());
        let mut is_on_top =
            |text| top.is_none_or(|top| parents.query(world).iter_ancestors(text).any(|above| above == top));
        texts
            .iter(world)
            .filter(|text| text.2.get() && is_on_top(text.0))
            .map(|(entity, text, _)| (entity, text.0.clone()))
            .collect()
    }

    /// Whether a visible text contains these words, or they are the location in the window's title.
    pub fn sees(&mut self, words: &str) -> bool {
        self.visible_texts().iter().any(|(_, text)| text.contains(words)) || self.get::<LocationLabel>().0 == words
    }

    /// Runs frames until these words are visible, and panics after a minute of the game's time.
    #[track_caller]
    pub fn wait_for_text(&mut self, words: &str) {
        for _ in 0..60 * headless::FRAMES_PER_SECOND {
            if self.sees(words) {
                return;
            }
            self.wait(1);
        }
        panic!("no {words:?} in {:?}", self.visible_texts().into_iter().map(|(_, text)| text).collect::<Vec<_>>());
    }

    /// A UI node's rectangle, in logical pixels.
    pub fn node_rect(&self, node: Entity) -> Rect {
        let node = self.app.world().entity(node);
        Rect::from_center_size(
            node.get::<UiGlobalTransform>().unwrap().translation,
            node.get::<ComputedNode>().unwrap().size,
        )
    }

    /// Waits for and returns the button whose label is those words, or else begins with them.
    #[track_caller]
    pub fn find_button(&mut self, label: &str) -> Entity {
        self.wait_for_text(label);
        self.wait(2);
        let (mut texts, world) = (self.visible_texts(), self.app.world());
        texts.sort_by_key(|(_, text)| text != label);
        let parents = texts
            .iter()
            .filter(|(_, text)| text.starts_with(label))
            .map(|text| world.get::<ChildOf>(text.0).unwrap().0);
        let mut buttons =
            parents.flat_map(|parent| [Some(parent), world.get::<ChildOf>(parent).map(ChildOf::parent)]).flatten();
        let is_a_button = |entity: &Entity| {
            world.entity(*entity).contains::<Focusable>()
                || world.entity(*entity).contains::<crate::game::ui::TouchButton>()
        };
        buttons.find(is_a_button).unwrap_or_else(|| panic!("{label:?} is on no button"))
    }

    /// Gives the window the focus or takes it away.
    pub fn set_window_focus(&mut self, focused: bool) {
        self.send(WindowFocused { window: self.window, focused });
        if !focused {
            self.send(bevy::input::keyboard::KeyboardFocusLost);
        }
        self.wait(3);
    }

    /// Sends a press or release of a key that types `printed`, without running a frame.
    pub fn send_key(&mut self, key_code: KeyCode, printed: &str, state: ButtonState) {
        let text = (!printed.is_empty()).then(|| printed.into());
        let logical_key = match key_code {
            KeyCode::ControlLeft => Key::Control,
            KeyCode::Backspace => Key::Backspace,
            KeyCode::Space => Key::Space,
            _ => text.clone().map_or(Key::Unidentified(NativeKey::Unidentified), Key::Character),
        };
        self.send(KeyboardInput { key_code, logical_key, state, text, repeat: false, window: self.window });
    }

    /// Presses and releases a key within one frame, then runs a few frames.
    pub fn tap_key(&mut self, key_code: KeyCode, printed: &str) {
        self.send_key(key_code, printed, ButtonState::Pressed);
        self.send_key(key_code, printed, ButtonState::Released);
        self.wait(3);
    }

    /// Taps a key while Ctrl is held.
    pub fn tap_key_with_control(&mut self, key_code: KeyCode, printed: &str) {
        self.send_key(KeyCode::ControlLeft, "", ButtonState::Pressed);
        self.wait(1);
        self.tap_key(key_code, printed);
        self.send_key(KeyCode::ControlLeft, "", ButtonState::Released);
        self.wait(1);
    }

    /// Moves the mouse to the middle of a node.
    pub fn hover_on(&mut self, node: Entity) {
        let (window, position) = (self.window, self.node_rect(node).center());
        self.app.world_mut().get_mut::<Window>(window).unwrap().set_cursor_position(Some(position));
        self.send(WindowEvent::CursorMoved(CursorMoved { window, position, delta: None }));
    }

    /// Moves the mouse to a node, and clicks.
    pub fn click_on(&mut self, node: Entity) {
        self.hover_on(node);
        let window = self.window;
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.wait(2);
            let click = MouseButtonInput { button: MouseButton::Left, state, window };
            self.send(click);
            self.send(WindowEvent::MouseButtonInput(click));
        }
        self.wait(12);
    }

    /// Clicks the button with this label.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let button = self.find_button(label);
        self.click_on(button);
    }

    /// Connects or disconnects the gamepad.
    pub fn set_pad_connection(&mut self, connection: GamepadConnection) {
        let event = GamepadConnectionEvent::new(self.pad, connection);
        self.send(event.clone());
        self.send(RawGamepadEvent::Connection(event));
        self.wait(3);
    }

    /// Sets how far a gamepad button is pressed, from 0 to 1, without running a frame.
    pub fn set_pad_button(&mut self, button: GamepadButton, value: f32) {
        self.send(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(self.pad, button, value)));
    }

    /// Presses and releases a gamepad button.
    pub fn press_pad_button(&mut self, button: GamepadButton) {
        self.set_pad_button(button, 1.0);
        self.wait(1);
        self.set_pad_button(button, 0.0);
        self.wait(2);
    }

    /// Moves a gamepad axis to `value`, and leaves it there.
    pub fn set_pad_axis(&mut self, axis: GamepadAxis, value: f32) {
        self.send(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(self.pad, axis, value)));
        self.wait(2);
    }

    /// Pushes toward a button until it has the focus. `push` takes 0 to 3, for up, down, left and right.
    #[track_caller]
    pub fn move_focus_to(&mut self, label: &str, push: fn(&mut Self, usize)) {
        let mut tried = Vec::new();
        for _ in 0..60 {
            let (wanted, now) = (
                self.find_button(label),
                self.get::<bevy::input_focus::InputFocus>().get().expect("a menu has the focus"),
            );
            if wanted == now {
                return;
            }
            let offset = self.node_rect(wanted).center() - self.node_rect(now).center();
            let toward = [-offset.y * 3.0, offset.y * 3.0, -offset.x, offset.x];
            let untried = (0..4).filter(|way| !tried.contains(&(now, *way)));
            let way = untried.max_by(|a, b| toward[*a].total_cmp(&toward[*b])).unwrap_or(tried.len() % 4);
            tried.push((now, way));
            push(self, way);
        }
        panic!("the focus cannot reach {label:?}");
    }

    /// Sends a touch event for one finger, without running a frame.
    pub fn send_touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        let touch = TouchInput { phase, position, window: self.window, force: None, id };
        self.send(touch);
        self.send(WindowEvent::TouchInput(touch));
    }
}
