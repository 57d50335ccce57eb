//! Who is let in, and who may take control.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::{HeaderMap, header};
use rand::RngCore;
use rand::rngs::OsRng;
use subtle::ConstantTimeEq;

pub struct Access {
    /// What the user asked to listen on, if that was a name.
    name: Option<String>,
    address: SocketAddr,
    token: String,
    server_id: u32,
}

impl Access {
    pub fn new(host: &str, address: SocketAddr) -> io::Result<Self> {
        let mut bytes = [0; 20];
        OsRng.try_fill_bytes(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        let name = ip_of(host).is_none().then(|| host.to_owned());
        let [a, b, c, d, token @ ..] = bytes;
        let (token, server_id) = (format!("{:032x}", u128::from_le_bytes(token)), u32::from_le_bytes([a, b, c, d]));
        Ok(Self { name, address, token, server_id })
    }

    /// Tells a page that reconnects whether this is the server that it knew. It is no secret.
    pub fn server_id(&self) -> u32 {
        self.server_id
    }

    pub fn url(&self) -> String {
        let port = self.address.port();
        match (&self.name, self.address.ip()) {
            (Some(name), _) => format!("http://{name}:{port}/"),
            (None, ip) if ip.is_unspecified() && ip.is_ipv4() => format!("http://{}:{port}/", Ipv4Addr::LOCALHOST),
            (None, ip) if ip.is_unspecified() => format!("http://[::1]:{port}/"),
            (None, _) => format!("http://{}/", self.address),
        }
    }

    /// A browser keeps a fragment to itself, so the token is in no request for the page and in no `Referer`.
    pub fn url_with_token(&self) -> String {
        format!("{}#token={}", self.url(), self.token)
    }

    pub fn is_private(&self) -> bool {
        self.address.ip().is_loopback()
    }

    pub fn is_token(&self, offered: &str) -> bool {
        offered.as_bytes().ct_eq(self.token.as_bytes()).into()
    }

    /// Refuses a request that came in at `local` under another's name, as after DNS rebinding, or from another site's page.
    pub fn check(&self, headers: &HeaderMap, local: IpAddr) -> Result<(), &'static str> {
        let mut hosts = headers.get_all(header::HOST).iter();
        let host = hosts.next().filter(|_| hosts.next().is_none()).and_then(|host| host.to_str().ok());
        let Some(host) = host.filter(|host| self.is_own(host, local)) else {
            return Err("This server does not go by that name. Use the address that `guardtune play` printed.\n");
        };
        let own = format!("http://{host}");
        if headers.get_all(header::ORIGIN).iter().all(|origin| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes())) {
            Ok(())
        } else {
            Err("Another site's page may not use this server.\n")
        }
    }

    /// Any port will do, since a tunnel changes it.
    fn is_own(&self, host: &str, local: IpAddr) -> bool {
        let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
        match ip_of(name) {
            Some(ip) => ip.is_loopback() || ip == local.to_canonical(),
            None => self.name.as_deref().into_iter().chain(["localhost"]).any(|own| own.eq_ignore_ascii_case(name)),
        }
    }
}

fn ip_of(host: &str) -> Option<IpAddr> {
    host.trim_matches(['[', ']']).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_network_only_the_name_given_and_the_address_reached_are_its_own() {
        let access = Access::new("desk.test", "0.0.0.0:7474".parse().unwrap()).unwrap();
        let is_own = |host| access.is_own(host, "::ffff:192.0.2.7".parse().unwrap());
        assert!(["DESK.test:7474", "192.0.2.7:7474", "localhost:9000", "[::1]:7474", "[::1]"].into_iter().all(is_own));
        assert!(!["192.0.2.8:7474", "desk.test.example:7474", "localhost:7474@example", ""].into_iter().any(is_own));
    }
}
