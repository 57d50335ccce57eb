//! The game that every page is shown. It has no clock, socket or file, and only answers events and ticks.

mod clients;
mod episode;
mod estimates;
mod keys;
mod selection;
mod tally;

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use clients::{Clients, Topic};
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
use crate::input::{Diagnostic, profile_yaml, to_value};
use crate::store::trace::{Abandonment, summary};

/// Seconds for which the end of a bot's episode stays in view.
const BOT_PAUSE: u32 = 2;

pub struct Session {
    selection: PageSelection,
    round: LiveEpisode,
    /// Counts the rounds, so that a page never blends frames of two.
    serial: u64,
    /// Attempts that people have begun.
    attempts: u64,
    /// Ticks since the round ended.
    rested: u32,
    keys: Keys,
    audience: Clients,
    estimates: LiveEstimates,
    tally: AttemptTally,
    documents: Sender<FileToWrite>,
    news: Vec<PlayEvent>,
}

impl Session {
    pub fn new(
        server_id: u32,
        shelf: Arc<LoadedProject>,
        requests: Sender<EstimateRequest>,
        documents: Sender<FileToWrite>,
    ) -> Self {
        let news = shelf.warnings.iter().cloned().map(PlayEvent::Warning).collect();
        let selection = PageSelection::new(shelf);
        let mut session = Self {
            round: LiveEpisode::new(&selection, 0),
            selection,
            serial: 0,
            attempts: 0,
            rested: 0,
            keys: Keys::default(),
            audience: Clients::new(server_id),
            estimates: LiveEstimates::new(requests),
            tally: AttemptTally::default(),
            documents,
            news,
        };
        session.show_level();
        session.show_problems(None);
        session.show_selection();
        session.show_frame();
        session
    }

    pub fn period(&self) -> Duration {
        Duration::from_secs(1) / self.selection.experiment().sim.tick_rate
    }

    pub fn take_news(&mut self) -> Vec<PlayEvent> {
        std::mem::take(&mut self.news)
    }

    pub fn tick(&mut self) {
        if self.audience.steering().is_none() {
            self.keys = Keys::default();
        }
        if self.round.is_playing() {
            self.round.follow(&self.selection);
            self.round.step(self.keys.take());
            self.show_frame();
            if self.round.outcome.is_some() {
                self.hand_in(Abandonment::Stopped);
            } else if self.round.is_too_long() {
                self.audience.notify("The attempt grew too long to record, and was ended.", true, None);
                self.restart(Abandonment::TooLong);
            }
        } else if !self.round.has_begun {
            self.restage();
        } else {
            if self.round.follow(&self.selection) {
                self.show_frame();
            }
            self.rested += u32::from(self.selection.intruder.is_some());
            if self.rested > BOT_PAUSE * self.selection.experiment().sim.tick_rate {
                self.restart(Abandonment::Restarted);
            }
        }
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Joined { page, has_token, outbox } => self.audience.join(page, has_token, outbox),
            Event::Left(page) => {
                if self.audience.steering() == Some(page) {
                    self.keys = Keys::default();
                }
                self.audience.leave(page);
            }
            Event::Asked(page, command) => self.obey(page, command),
            Event::Loaded(Ok(shelf)) => self.reload(shelf),
            Event::Loaded(Err(error)) => {
                self.show_problems(Some(&error));
                self.news.push(PlayEvent::Warning(error));
            }
            Event::Estimated { revision, figures } => {
                self.estimates.receive(revision, figures);
                self.show_figures();
            }
            Event::Written(news) => {
                match &news {
                    PlayEvent::Recorded(path) => {
                        self.audience.notify(&format!("Recorded {}", path.display()), false, None)
                    }
                    PlayEvent::Saved(path) => self.audience.notify(
                        &format!("Saved {}, which joins the Guards menu.", path.display()),
                        false,
                        None,
                    ),
                    PlayEvent::Warning(problem) => self.audience.notify(&problem.to_string(), true, None),
                    PlayEvent::Reloaded => {}
                }
                self.news.push(news);
            }
        }
    }

    /// Hands in any attempt under way.
    pub fn close(mut self) {
        self.hand_in(Abandonment::Stopped);
    }

    fn obey(&mut self, page: PageId, command: PageCommand) {
        match command {
            PageCommand::Take => {
                let was_steered = self.audience.steering().is_some();
                // One attempt is one person's, but whoever lost their connection may pick theirs up again.
                if self.audience.hand_to(page) && was_steered && self.selection.intruder.is_none() {
                    self.restart(Abandonment::HandedOver);
                }
            }
            _ if self.audience.steering() != Some(page) => {}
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
            PageCommand::Gene { key, value } => match self.selection.set_gene(&key, value) {
                Ok(()) => self.show_selection(),
                Err(reason) => self.audience.notify(&reason, true, Some(&key)),
            },
            PageCommand::Reset => {
                self.selection.reset();
                self.show_selection();
            }
            PageCommand::Save => {
                let tier = self.selection.shelf.choices[self.selection.choice].tier.clone();
                self.write(FileToWrite::Profile { text: profile_yaml(self.selection.profile()), tier });
            }
            PageCommand::Profile { name } => self.switch(|to| to.choice = to.choice_named(&name).unwrap_or(to.choice)),
            PageCommand::Level { name } => self.switch(|to| to.level = to.level_named(&name).unwrap_or(to.level)),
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

    fn reload(&mut self, shelf: Arc<LoadedProject>) {
        let known = &self.selection.shelf.warnings;
        let fresh = shelf.warnings.iter().filter(|warning| !known.contains(warning)).cloned().map(PlayEvent::Warning);
        // The page has just been told of a save, and that is the news.
        let is_news = shelf.saves == self.selection.shelf.saves;
        self.news.extend(is_news.then_some(PlayEvent::Reloaded).into_iter().chain(fresh));
        let (selection, lost) = self.selection.moved_to(shelf);
        self.select(selection, Abandonment::Reloaded);
        self.show_problems(None);
        if !lost.is_empty() {
            let text =
                format!("Reloaded from disk. These sliders no longer fit, and were undone: {}.", lost.join(", "));
            self.audience.notify(&text, true, None);
        } else if is_news {
            self.audience.notify("Reloaded from disk.", false, None);
        }
    }

    /// The round goes on if it would play the same.
    fn select(&mut self, selection: PageSelection, reason: Abandonment) {
        if selection.plays_like(&self.selection) {
            self.selection = selection;
        } else {
            self.hand_in(reason);
            // A bot plays the same episode again, which is how to see what a change does.
            let episode = if selection.intruder == self.selection.intruder { self.round.number } else { 0 };
            self.selection = selection;
            self.show_level();
            self.deal(episode);
        }
        self.show_selection();
    }

    fn begin(&mut self) {
        if !self.round.has_begun {
            self.restage();
            self.round.begin();
            self.attempts += 1;
        }
    }

    /// Until the first key, a slider changes the round itself, and not the guards within it.
    fn restage(&mut self) {
        if !self.round.selection().plays_like(&self.selection) {
            self.round = LiveEpisode::new(&self.selection, self.round.number);
            self.serial += 1;
            self.show_frame();
        }
    }

    fn restart(&mut self, reason: Abandonment) {
        self.hand_in(reason);
        self.deal(self.round.number + 1);
    }

    /// A new round, in which a bot would play the episode with this number.
    fn deal(&mut self, episode: u64) {
        self.round =
            LiveEpisode::new(&self.selection, if self.selection.intruder.is_some() { episode } else { self.attempts });
        (self.serial, self.rested, self.keys) = (self.serial + 1, 0, Keys::default());
        self.show_frame();
    }

    fn hand_in(&mut self, reason: Abandonment) {
        if let Some(trace) = self.round.hand_in(reason) {
            self.write(FileToWrite::Attempt(trace));
            self.tally.add(&self.round);
            self.show_figures();
        }
    }

    fn write(&self, document: FileToWrite) {
        self.documents.send(document).expect("the scribe works for as long as the session lasts");
    }
}

/// What the pages are told.
impl Session {
    fn show_level(&mut self) {
        let experiment = self.selection.experiment();
        let mut level = live_level(self.selection.baked().level());
        level["tick_rate"] = json!(experiment.sim.tick_rate);
        level["time_limit"] = json!(experiment.sim.time_limit);
        level["caught_when"] = json!(experiment.sim.caught_when);
        level["full_health"] = json!(experiment.player.health);
        self.audience.publish(Topic::Level, level);
    }

    fn show_frame(&mut self) {
        let (round, tick_rate) = (&self.round, self.selection.experiment().sim.tick_rate);
        let end = round.outcome.as_ref().map(|end| json!({"ending": end.ending, "story": summary(end, tick_rate)}));
        let message = json!({
            "round": self.serial,
            "episode": round.number,
            "has_begun": round.has_begun,
            "is_retuned": round.is_retuned(),
            "end": end,
            "frame": to_value(&round.frame()),
        });
        self.audience.publish(Topic::Frame, message);
    }

    fn show_problems(&mut self, error: Option<&Diagnostic>) {
        let warnings: Vec<String> = self.selection.shelf.warnings.iter().map(Diagnostic::to_string).collect();
        self.audience
            .publish(Topic::Problems, json!({"error": error.map(Diagnostic::to_string), "warnings": warnings}));
    }

    fn show_selection(&mut self) {
        self.estimates.follow(&self.selection);
        self.audience.publish(Topic::Panel, self.selection.panel());
        self.show_figures();
    }

    fn show_figures(&mut self) {
        self.audience.publish(Topic::Estimates, self.estimates.table());
        let table = self.tally.table(&self.selection, self.estimates.counts(self.selection.level));
        self.audience.publish(Topic::Tally, table);
    }
}

#[cfg(test)]
mod tests;
