//! The page and its socket, over HTTP.

mod access;
mod socket;

use std::io;
use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

pub use access::Access;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::{Extension, Router, routing};
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, oneshot};

use super::event::Event;
use super::page::LivePage;

/// Sockets without the token, and with it. They are counted apart so that watchers cannot shut the player out.
const MOST_SOCKETS: [usize; 2] = [128, 16];
/// Connections that have not become sockets.
const MOST_REQUESTS: usize = 64;
/// Such a connection is closed after this long.
const REQUEST_TIME: Duration = Duration::from_secs(5);
/// In bytes, for a request's headers, which hold the cookies of whatever else has run on this host.
const LONGEST_REQUEST: usize = 64 << 10;
/// In bytes.
const LONGEST_MESSAGE: usize = 4 << 10;

struct Shared {
    access: Access,
    page: LivePage,
    events: mpsc::Sender<Event>,
    places: [Arc<Semaphore>; 2],
    pages: AtomicU64,
}

/// Serves on a thread of its own until what it returns is dropped.
pub fn serve(listener: std::net::TcpListener, access: Access, events: mpsc::Sender<Event>) -> io::Result<impl Sized> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
    let places = MOST_SOCKETS.map(|most| Arc::new(Semaphore::new(most)));
    let shared = Arc::new(Shared { access, page: LivePage::new(), events, places, pages: AtomicU64::new(0) });
    let router = Router::new()
        .route("/", routing::get(page))
        .route("/socket", routing::get(upgrade))
        .fallback(|| async { StatusCode::NOT_FOUND })
        .layer(middleware::from_fn_with_state(Arc::clone(&shared), check_access))
        .with_state(shared);
    let (running, stopped) = oneshot::channel::<()>();
    runtime.spawn(accept(listener, router));
    std::thread::Builder::new().spawn(move || runtime.block_on(stopped))?;
    Ok(running)
}

/// `axum::serve` would limit neither the number of connections nor how long one may idle.
async fn accept(listener: TcpListener, router: Router) {
    let places = Arc::new(Semaphore::new(MOST_REQUESTS));
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // The process may be out of file handles for now.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let Ok(local) = stream.set_nodelay(true).and_then(|()| stream.local_addr()) else { continue };
        let service = TowerToHyperService::new(router.clone().layer(Extension(local.ip())));
        tokio::spawn(async move {
            let connection =
                http1::Builder::new().max_buf_size(LONGEST_REQUEST).serve_connection(TokioIo::new(stream), service);
            let _ = tokio::time::timeout(REQUEST_TIME, connection.with_upgrades()).await;
            drop(place);
        });
    }
}

async fn check_access(
    State(shared): State<Arc<Shared>>,
    Extension(local): Extension<IpAddr>,
    request: Request,
    next: Next,
) -> Response {
    match shared.access.check(request.headers(), local) {
        Ok(()) => next.run(request).await,
        Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
    }
}

async fn page(State(shared): State<Arc<Shared>>) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, shared.page.policy.as_str()),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
        (header::CONNECTION, "close"),
    ];
    (headers, Html(shared.page.html.clone())).into_response()
}

async fn upgrade(State(shared): State<Arc<Shared>>, uri: Uri, upgrade: WebSocketUpgrade) -> Response {
    let offered = uri.query().and_then(|query| query.strip_prefix("token="));
    let has_token = offered.is_some_and(|offered| shared.access.is_token(offered));
    let Ok(place) = Arc::clone(&shared.places[usize::from(has_token)]).try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "Too many pages are open.\n").into_response();
    };
    let page = shared.pages.fetch_add(1, Ordering::Relaxed);
    let upgrade = upgrade.read_buffer_size(LONGEST_MESSAGE).max_frame_size(LONGEST_MESSAGE);
    upgrade.max_message_size(LONGEST_MESSAGE).on_upgrade(move |socket| async move {
        socket::serve_page(socket, page, has_token, &shared.events).await;
        drop(place);
    })
}
