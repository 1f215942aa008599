//! Runs the game on a virtual display, with real keys and clicks. It needs `Xvfb`, `xdotool` and `xclip`.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// How long to wait for a window title. It is only a guard against hanging: no test measures time.
const TITLE_TIMEOUT: Duration = Duration::from_secs(240);

/// A child process that is killed when this is dropped.
struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A virtual X display and a temporary home folder, in which a test runs the game.
pub struct Desktop {
    // Dropped in this order, so that the game does not outlive its display.
    game: Option<KillOnDrop>,
    _server: KillOnDrop,
    pub display: String,
    /// The temporary folder that holds the game's saves.
    pub home: tempfile::TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = KillOnDrop(server.spawn().expect("Xvfb is installed, as scripts/test sees to"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { game: None, _server: server, display: format!(":{}", number.trim()), home: tempfile::tempdir().unwrap() }
    }

    /// Launches the game with these arguments, waits for its window, and focuses it.
    pub fn launch(&mut self, args: &[&str]) {
        self.game = Some(KillOnDrop(
            crate::silkmaw(args)
                .env("DISPLAY", &self.display)
                .env_remove("WAYLAND_DISPLAY")
                .env("SILKMAW_HOME", self.home.path())
                .env("HOME", self.home.path())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        ));
        self.wait_for_title("Silkmaw");
        self.xdotool("search --sync --onlyvisible --name ^Silkmaw windowfocus --sync");
    }

    /// Sends the game a signal, such as `TERM`, and says whether it then ended well.
    pub fn signal(&mut self, signal: &str) -> bool {
        let mut game = self.game.take().unwrap();
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", game.0.id())]).status().unwrap();
        game.0.wait().unwrap().success()
    }

    /// Runs a shell command on this display, and returns what it prints.
    pub fn shell(&self, command: &str) -> String {
        let output = Command::new("sh").args(["-c", command]).env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Runs `xdotool` commands on this display, and returns what they print.
    pub fn xdotool(&self, commands: &str) -> String {
        let output = Command::new("xdotool").args(commands.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("xdotool is installed, as scripts/test sees to").stdout).unwrap()
    }

    /// Reads the window's title, which says where the player is.
    fn title(&self) -> String {
        self.xdotool("search --name ^Silkmaw getwindowname").trim().to_owned()
    }

    /// Waits until the window's title contains `words`.
    #[track_caller]
    pub fn wait_for_title(&mut self, words: &str) {
        self.repeat_until(words, "sleep 0.1");
    }

    /// Repeats `xdotool` commands until the window's title contains `words`.
    #[track_caller]
    pub fn repeat_until(&mut self, words: &str, commands: &str) {
        let began = Instant::now();
        while !self.title().contains(words) {
            let has_stopped = self.game.as_mut().is_some_and(|game| game.0.try_wait().unwrap().is_some());
            assert!(
                !has_stopped && began.elapsed() < TITLE_TIMEOUT,
                "no {words:?} in {:?}\n{}",
                self.title(),
                self.close()
            );
            self.xdotool(commands);
        }
    }

    /// Stops the game, and returns the errors that it logged.
    pub fn close(&mut self) -> String {
        let mut log = String::new();
        let mut pipe = self.game.take().unwrap().0.stderr.take().unwrap();
        pipe.read_to_string(&mut log).unwrap();
        log.lines().filter(|line| line.contains("ERROR") || line.contains("panicked")).collect()
    }
}
