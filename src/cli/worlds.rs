//! Makes a batch of worlds on every core, and writes them in the order of their seeds.

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::thread;

use indicatif::{ProgressBar, ProgressStyle};

use super::args::BatchArgs;
use super::error::CliError;
use super::output::CommandOutput;
use crate::campaign::{PatronBot, PatronSkill, WorldSpec};
use crate::export::ExportError;

/// How many finished worlds a thread may hold while it waits for the others.
const WORLDS_AHEAD: usize = 32;

/// The worlds that a command makes, and where it writes them.
#[derive(Clone)]
pub struct Worlds {
    pub first: WorldSpec,
    /// The bot that takes a hand in each, if any.
    pub patron: Option<PatronSkill>,
    pub batch: BatchArgs,
}

/// Writes each world of the batch, with `separator` between them. Each thread gets its own writer from `new_writer`.
pub fn write_each_world<W: FnMut(&WorldSpec, &mut Vec<u8>) -> Result<(), ExportError>>(
    Worlds { first, patron, batch }: &Worlds,
    output: CommandOutput,
    new_writer: impl Fn() -> W + Sync,
    separator: &[u8],
) -> Result<(), CliError> {
    if patron.is_some() && !first.seed.marks().is_empty() {
        return Err(CliError::Refused("this seed already holds a watcher's choices, so leave out --patron"));
    }
    let threads = batch.count.min(thread::available_parallelism().map_or(1, usize::from) as u64);
    let work = |start: u64, results: mpsc::SyncSender<Result<Vec<u8>, ExportError>>| {
        let (mut write, mut bot) = (new_writer(), patron.map(|skill| PatronBot::new(skill, &first.rules)));
        // Sending fails once the output has stopped.
        (start..batch.count).step_by(threads as usize).try_for_each(|step| {
            let (spec, mut bytes) =
                (bot.as_mut().map_or(first.after(step), |bot| bot.meddle(&first.after(step))), Vec::new());
            results.send(write(&spec, &mut bytes).map(|()| bytes))
        })
    };
    let (progress, mut refusal) = (progress_bar(batch), None);
    let written = thread::scope(|scope| {
        let queues = Vec::from_iter((0..threads).map(|start| {
            let ((sender, receiver), work) = (mpsc::sync_channel(WORLDS_AHEAD), &work);
            scope.spawn(move || work(start, sender));
            receiver
        }));
        output.write(|out| {
            progress.wrap_iter(0..batch.count).try_for_each(|step| {
                let bytes = queues[(step % threads) as usize].recv().map_err(io::Error::other)?.map_err(|cause| {
                    refusal = Some(cause);
                    io::ErrorKind::InvalidInput
                })?;
                out.write_all(if step == 0 { &[] } else { separator })?;
                out.write_all(&bytes)
            })
        })
    });
    progress.finish_and_clear();
    refusal.map_or(written, |cause| Err(cause.into()))
}

/// Makes the batch's progress bar. It draws only on a terminal, and not where the results themselves are scrolling by.
fn progress_bar(batch: &BatchArgs) -> ProgressBar {
    if batch.count == 1 || batch.out.is_none() && io::stdout().is_terminal() {
        return ProgressBar::hidden();
    }
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} worlds, {eta} left").expect("the template is valid");
    ProgressBar::new(batch.count).with_style(style)
}
