//! One page's socket.

use std::sync::mpsc::Sender;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, close_code};
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval, timeout};

use crate::workflow::play::event::{Event, PageId};

/// Messages that may wait for a page before the session drops it.
const BACKLOG: usize = 2048;
/// A page is dropped once it is this far behind. A ping queues behind the frames, so its answer shows that they were read.
const LONGEST_LAG: Duration = Duration::from_secs(5);
const PING_INTERVAL: Duration = Duration::from_secs(1);
const MESSAGES_PER_SECOND: f64 = 120.0;
const LONGEST_BURST: f64 = 240.0;

/// Carries messages both ways until either side gives up.
pub async fn serve_page(mut socket: WebSocket, page: PageId, has_token: bool, events: &Sender<Event>) {
    let (outbox, messages) = mpsc::channel(BACKLOG);
    let _ = events.send(Event::Joined { page, has_token, outbox });
    let ask = |command| {
        if has_token {
            let _ = events.send(Event::Asked(page, command));
        }
    };
    let reason = exchange(&mut socket, messages, |text| serde_json::from_str(text).map(&ask).is_ok()).await;
    let _ = events.send(Event::Left(page));
    if let Some(reason) = reason {
        let close = Message::Close(Some(CloseFrame { code: close_code::POLICY, reason: reason.into() }));
        let _ = timeout(PING_INTERVAL, socket.send(close)).await;
    }
}

/// Gives the reason for ending, if the page did not end it. `understand` says whether a text made sense.
async fn exchange(
    socket: &mut WebSocket,
    mut messages: mpsc::Receiver<Utf8Bytes>,
    understand: impl Fn(&str) -> bool,
) -> Option<&'static str> {
    let mut pings = interval(PING_INTERVAL);
    // Pings are counted rather than timed, so that a server that was suspended does not blame its pages.
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut pinged, mut answered) = (0_u64, 0);
    let mut bucket = TokenBucket { left: LONGEST_BURST, as_of: Instant::now() };
    loop {
        let outgoing = tokio::select! {
            message = messages.recv() => match message {
                Some(text) => Message::Text(text),
                None => return Some("dropped by the server"),
            },
            _ = pings.tick() => {
                if pinged - answered >= LONGEST_LAG.as_secs() {
                    return Some("too slow");
                }
                pinged += 1;
                Message::Ping(pinged.to_le_bytes().to_vec().into())
            }
            incoming = socket.recv() => {
                match incoming? {
                    _ if !bucket.spend(Instant::now()) => return Some("too many messages"),
                    Ok(Message::Text(text)) if understand(&text) => {}
                    Ok(Message::Pong(number)) => {
                        answered = number[..].try_into().map_or(0, u64::from_le_bytes).clamp(answered, pinged);
                    }
                    Ok(Message::Ping(_)) => {}
                    Ok(Message::Close(_)) => return None,
                    Ok(_) => return Some("not a message of the page"),
                    Err(_) => return Some("a message was too long or broken"),
                }
                continue;
            }
        };
        timeout(LONGEST_LAG, socket.send(outgoing)).await.ok()?.ok()?;
    }
}

/// A bucket of messages that refills at a steady rate.
struct TokenBucket {
    left: f64,
    as_of: Instant,
}

impl TokenBucket {
    fn spend(&mut self, now: Instant) -> bool {
        let earned = MESSAGES_PER_SECOND * (now - std::mem::replace(&mut self.as_of, now)).as_secs_f64();
        self.left = (self.left + earned).min(LONGEST_BURST) - 1.0;
        self.left >= 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_messages_a_second_pass_for_ever_and_a_burst_stops_at_240() {
        let start = Instant::now();
        let mut bucket = TokenBucket { left: LONGEST_BURST, as_of: start };
        assert!((1..=10_000).all(|count| bucket.spend(start + Duration::from_millis(10 * count))));
        let later = start + Duration::from_secs(1000);
        assert_eq!((0..1000).take_while(|_| bucket.spend(later)).count(), 240);
    }
}
