//! The pages that are open, and which of them steers.

use std::collections::BTreeMap;

use axum::extract::ws::Utf8Bytes;
use serde_json::{Value, json};

use crate::workflow::play::event::{Outbox, PageId};

/// A part of the state, whose latest message says all of it. A page that joins gets each, in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Level,
    Panel,
    Problems,
    Estimates,
    Tally,
    Frame,
}

struct Page {
    outbox: Outbox,
    has_token: bool,
}

pub struct Clients {
    server_id: u32,
    pages: BTreeMap<PageId, Page>,
    steering: Option<PageId>,
    latest: BTreeMap<Topic, Utf8Bytes>,
}

impl Clients {
    pub fn new(server_id: u32) -> Self {
        Self { server_id, pages: BTreeMap::new(), steering: None, latest: BTreeMap::new() }
    }

    pub fn steering(&self) -> Option<PageId> {
        self.steering
    }

    /// A page with the token steers at once if no other does.
    pub fn join(&mut self, id: PageId, has_token: bool, outbox: Outbox) {
        if self.latest.values().all(|message| outbox.try_send(message.clone()).is_ok()) {
            self.pages.insert(id, Page { outbox, has_token });
            self.steering = self.steering.or(has_token.then_some(id));
            self.announce_control();
        }
    }

    pub fn leave(&mut self, id: PageId) {
        if self.pages.remove(&id).is_some() {
            self.announce_control();
        }
    }

    /// Lets a page steer if it has the token, and says whether that changed anything.
    pub fn hand_to(&mut self, id: PageId) -> bool {
        let is_new = self.steering != Some(id) && self.pages.get(&id).is_some_and(|page| page.has_token);
        if is_new {
            self.steering = Some(id);
            self.announce_control();
        }
        is_new
    }

    pub fn publish(&mut self, topic: Topic, content: Value) {
        let message = message(json!(topic), content);
        if self.latest.insert(topic, message.clone()).as_ref() != Some(&message) {
            self.send(|_, _| Some(message.clone()));
        }
    }

    /// Tells the page that steers of something that happened, beside the slider for `key` if there is one.
    pub fn notify(&mut self, text: &str, is_problem: bool, key: Option<&str>) {
        let message = message(json!("notice"), json!({"text": text, "is_problem": is_problem, "key": key}));
        let steering = self.steering;
        self.send(|id, _| (Some(id) == steering).then(|| message.clone()));
    }

    fn announce_control(&mut self) {
        self.steering = self.steering.filter(|id| self.pages.contains_key(id));
        let (server_id, steering, pages) = (self.server_id, self.steering, self.pages.len());
        self.send(|id, page| {
            let control = json!({
                "version": env!("CARGO_PKG_VERSION"),
                "server": server_id,
                "has_token": page.has_token,
                "steers": steering == Some(id),
                "is_steered": steering.is_some(),
                "pages": pages,
            });
            Some(message(json!("control"), control))
        });
    }

    /// Never waits: a page with no room for its message is dropped, since it must not miss one.
    fn send(&mut self, message_for: impl Fn(PageId, &Page) -> Option<Utf8Bytes>) {
        let before = self.pages.len();
        self.pages
            .retain(|&id, page| message_for(id, page).is_none_or(|message| page.outbox.try_send(message).is_ok()));
        if self.pages.len() < before {
            self.announce_control();
        }
    }
}

fn message(kind: Value, mut content: Value) -> Utf8Bytes {
    content["type"] = kind;
    content.to_string().into()
}
