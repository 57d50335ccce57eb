//! The game that every page is shown. It has no clock, socket or file, and only answers events and ticks.

mod clients;
mod earlier;
mod episode;
mod estimates;
mod keys;
mod selection;
mod stops;
mod tally;

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use clients::{Clients, Topic};
pub use earlier::EarlierAttempts;
use episode::LiveEpisode;
use estimates::LiveEstimates;
use keys::Keys;
use selection::PageSelection;
use serde_json::json;
use tally::AttemptTally;

use super::estimator::EstimateRequest;
use super::event::{Event, PageCommand, PageId, PlayEvent};
use super::page::live_level;
use super::project::LoadedProject;
use super::writer::FileToWrite;
use crate::input::{Diagnostic, to_value};
use crate::store::trace::{Abandonment, summary};

/// Seconds for which the end of a simulated intruder's episode stays in view.
const END_PAUSE: u32 = 2;

pub struct Session {
    selection: PageSelection,
    episode: LiveEpisode,
    /// Counts the episodes, so that a page never blends frames of two.
    serial: u64,
    /// Attempts that people have begun.
    attempts: u64,
    /// Ticks since the episode ended.
    ticks_since_end: u32,
    /// Pages are told only what a player of the game would know, and can change nothing but the level.
    is_playtest: bool,
    keys: Keys,
    clients: Clients,
    estimates: LiveEstimates,
    tally: AttemptTally,
    files: Sender<FileToWrite>,
    news: Vec<PlayEvent>,
}

impl Session {
    pub fn new(
        server_id: u32,
        project: Arc<LoadedProject>,
        requests: Sender<EstimateRequest>,
        files: Sender<FileToWrite>,
        playtest: Option<EarlierAttempts>,
    ) -> Self {
        let (is_playtest, earlier) = (playtest.is_some(), playtest.unwrap_or_default());
        let news = project.warnings.iter().cloned().chain(earlier.warnings).map(PlayEvent::Warning).collect();
        let selection = PageSelection::new(project);
        let mut session = Self {
            episode: LiveEpisode::new(&selection, earlier.next),
            selection,
            serial: 0,
            attempts: earlier.next,
            is_playtest,
            ticks_since_end: 0,
            keys: Keys::default(),
            clients: Clients::new(server_id),
            estimates: LiveEstimates::new(requests),
            tally: earlier.tally,
            files,
            news,
        };
        session.publish_level();
        session.publish_problems(None);
        session.publish_selection();
        session.publish_frame();
        session
    }

    pub fn period(&self) -> Duration {
        Duration::from_secs(1) / self.selection.experiment().sim.tick_rate
    }

    pub fn take_events(&mut self) -> Vec<PlayEvent> {
        std::mem::take(&mut self.news)
    }

    pub fn tick(&mut self) {
        if self.clients.steering().is_none() {
            self.keys = Keys::default();
        }
        if self.episode.is_playing() {
            self.episode.follow(&self.selection);
            self.episode.step(self.keys.take());
            self.publish_frame();
            if self.episode.outcome.is_some() {
                self.record_attempt(Abandonment::Stopped);
            } else if self.episode.is_too_long() {
                self.clients.notify("The attempt grew too long to record, and was ended.", true, None);
                self.restart(Abandonment::TooLong);
            }
        } else if !self.episode.has_begun {
            self.rebuild_if_changed();
        } else {
            if self.episode.follow(&self.selection) {
                self.publish_frame();
            }
            self.ticks_since_end += u32::from(self.selection.intruder.is_some());
            if self.ticks_since_end > END_PAUSE * self.selection.experiment().sim.tick_rate {
                self.restart(Abandonment::Restarted);
            }
        }
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Joined { page, has_token, outbox } => self.clients.join(page, has_token, outbox),
            Event::Left(page) => {
                if self.clients.steering() == Some(page) {
                    self.keys = Keys::default();
                }
                self.clients.leave(page);
            }
            Event::Asked(page, command) => self.apply_command(page, command),
            Event::Loaded(Ok(project)) => self.reload(project),
            Event::Loaded(Err(error)) => {
                self.publish_problems(Some(&error));
                self.news.push(PlayEvent::Warning(error));
            }
            Event::Estimated { revision, figures } => {
                self.estimates.receive(revision, figures);
                self.publish_figures();
            }
            Event::Written(news) => {
                match &news {
                    PlayEvent::Recorded(path) => {
                        self.clients.notify(&format!("Recorded {}", path.display()), false, None)
                    }
                    PlayEvent::Saved(path) => self.clients.notify(
                        &format!("Saved {}, which joins the Guards menu.", path.display()),
                        false,
                        None,
                    ),
                    PlayEvent::Warning(problem) => self.clients.notify(&problem.to_string(), true, None),
                    PlayEvent::Reloaded => {}
                }
                self.news.push(news);
            }
        }
    }

    /// Records any attempt under way.
    pub fn close(mut self) {
        self.record_attempt(Abandonment::Stopped);
    }

    fn apply_command(&mut self, page: PageId, command: PageCommand) {
        match command {
            PageCommand::Take => {
                let was_steered = self.clients.steering().is_some();
                // One attempt is one person's, but whoever lost their connection may pick theirs up again.
                if self.clients.hand_to(page) && was_steered && self.selection.intruder.is_none() {
                    self.restart(Abandonment::HandedOver);
                }
            }
            _ if self.clients.steering() != Some(page) => {}
            PageCommand::Keys { way, crouch, run } => {
                self.keys.hold(way, crouch, run);
                if way != [0, 0] {
                    self.begin();
                }
            }
            PageCommand::Act => {
                self.keys.act();
                self.begin();
            }
            PageCommand::Restart => self.restart(Abandonment::Restarted),
            PageCommand::Level { name } => self.switch(|to| to.level = to.level_named(&name).unwrap_or(to.level)),
            _ if self.is_playtest => {}
            PageCommand::Gene { key, value } => match self.selection.set_gene(&key, value) {
                Ok(()) => self.publish_selection(),
                Err(reason) => self.clients.notify(&reason, true, Some(&key)),
            },
            PageCommand::Reset => {
                let mut undone = self.selection.clone();
                undone.reset();
                // Sliders change the guards within an episode, and stops cannot.
                if undone.digest() == self.selection.digest() {
                    self.selection = undone;
                    self.publish_selection();
                } else {
                    self.select(undone, Abandonment::Switched);
                }
            }
            PageCommand::Stop { guard, stop, edit } => {
                let mut edited = self.selection.clone();
                match edited.edit_stop(guard, stop, edit) {
                    Ok(()) => self.select(edited, Abandonment::Switched),
                    Err(reason) => self.clients.notify(reason, true, None),
                }
            }
            PageCommand::Save => self.write(self.selection.file()),
            PageCommand::Profile { name } => self.switch(|to| to.choice = to.choice_named(&name).unwrap_or(to.choice)),
            PageCommand::Intruder { name } => {
                self.switch(|to| to.intruder = name.and_then(|name| to.intruder_named(&name)))
            }
        }
    }

    fn switch(&mut self, change: impl FnOnce(&mut PageSelection)) {
        let mut chosen = self.selection.clone();
        change(&mut chosen);
        self.select(chosen, Abandonment::Switched);
    }

    fn reload(&mut self, project: Arc<LoadedProject>) {
        let known = &self.selection.project.warnings;
        let fresh = project.warnings.iter().filter(|warning| !known.contains(warning)).cloned().map(PlayEvent::Warning);
        // A reload that a save caused is not announced, since the page has just been told of the save.
        let is_news = project.saves == self.selection.project.saves;
        self.news.extend(is_news.then_some(PlayEvent::Reloaded).into_iter().chain(fresh));
        let (selection, lost) = self.selection.moved_to(project);
        self.select(selection, Abandonment::Reloaded);
        self.publish_problems(None);
        if !lost.is_empty() {
            let text =
                format!("Reloaded from disk. These changes no longer fit, and were undone: {}.", lost.join(", "));
            self.clients.notify(&text, true, None);
        } else if is_news {
            self.clients.notify("Reloaded from disk.", false, None);
        }
    }

    /// The episode goes on if it would play the same.
    fn select(&mut self, selection: PageSelection, reason: Abandonment) {
        if selection.plays_like(&self.selection) {
            self.selection = selection;
        } else {
            self.record_attempt(reason);
            // A simulated intruder plays the same episode again, which is how to see what a change does.
            let number = if selection.intruder == self.selection.intruder { self.episode.number } else { 0 };
            self.selection = selection;
            self.publish_level();
            self.start_episode(number);
        }
        self.publish_selection();
    }

    fn begin(&mut self) {
        if !self.episode.has_begun {
            self.rebuild_if_changed();
            self.episode.begin(self.is_playtest);
            self.attempts += 1;
        }
    }

    /// Until the first key, a slider changes the episode itself, and not the guards within it.
    fn rebuild_if_changed(&mut self) {
        if !self.episode.selection().plays_like(&self.selection) {
            self.episode = LiveEpisode::new(&self.selection, self.episode.number);
            self.serial += 1;
            self.publish_frame();
        }
    }

    fn restart(&mut self, reason: Abandonment) {
        self.record_attempt(reason);
        self.start_episode(self.episode.number + 1);
    }

    /// A new episode, in which a simulated intruder would play the episode with this number.
    fn start_episode(&mut self, number: u64) {
        self.episode =
            LiveEpisode::new(&self.selection, if self.selection.intruder.is_some() { number } else { self.attempts });
        (self.serial, self.ticks_since_end, self.keys) = (self.serial + 1, 0, Keys::default());
        self.publish_frame();
    }

    fn record_attempt(&mut self, reason: Abandonment) {
        if let Some(trace) = self.episode.take_trace(reason) {
            self.write(FileToWrite::Attempt(trace));
            self.tally.add(&self.episode);
            self.publish_figures();
        }
    }

    fn write(&self, file: FileToWrite) {
        self.files.send(file).expect("the writer runs for as long as the session lasts");
    }
}

/// What the pages are told.
impl Session {
    fn publish_level(&mut self) {
        let experiment = self.selection.experiment();
        let mut level = live_level(self.selection.baked().level());
        level["tick_rate"] = json!(experiment.sim.tick_rate);
        level["time_limit"] = json!(experiment.sim.time_limit);
        level["caught_when"] = json!(experiment.sim.caught_when);
        level["full_health"] = json!(experiment.player.health);
        level["is_playtest"] = json!(self.is_playtest);
        self.clients.publish(Topic::Level, level);
    }

    fn publish_frame(&mut self) {
        let (episode, tick_rate) = (&self.episode, self.selection.experiment().sim.tick_rate);
        let end = episode.outcome.as_ref().map(|end| json!({"ending": end.ending, "story": summary(end, tick_rate)}));
        let message = json!({
            "round": self.serial,
            "episode": episode.number,
            "has_begun": episode.has_begun,
            "is_retuned": episode.is_retuned(),
            "end": end,
            "frame": if self.is_playtest { episode.players_view() } else { to_value(&episode.frame()) },
        });
        self.clients.publish(Topic::Frame, message);
    }

    fn publish_problems(&mut self, error: Option<&Diagnostic>) {
        let warnings: Vec<String> =
            self.selection.project.warnings.iter().filter(|_| !self.is_playtest).map(Diagnostic::to_string).collect();
        self.clients.publish(Topic::Problems, json!({"error": error.map(Diagnostic::to_string), "warnings": warnings}));
    }

    fn publish_selection(&mut self) {
        let mut panel = self.selection.panel();
        if self.is_playtest {
            (panel["genes"], panel["patrols"]) = (json!([]), json!([]));
        } else {
            self.estimates.follow(&self.selection);
        }
        self.clients.publish(Topic::Panel, panel);
        self.publish_figures();
    }

    fn publish_figures(&mut self) {
        self.clients.publish(Topic::Estimates, self.estimates.table());
        let mut table = self.tally.table(&self.selection, self.estimates.counts(self.selection.level));
        if self.is_playtest {
            (table["bots"], table["needed"]) = (json!([]), json!(0));
        }
        self.clients.publish(Topic::Tally, table);
    }
}

#[cfg(test)]
mod tests;
