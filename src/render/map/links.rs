//! A level's links and its network of waypoints.

use super::symbols::arrowheads;
use super::terrain::TerrainPicture;
use crate::render::picture::{Colour, LegendEntry, Lettering, Picture, PixelPoint};
use crate::world::{Level, Who};

pub fn draw_links(map: &mut TerrainPicture, level: &Level) {
    let kinds = [
        (Who::Both, "link", Colour::MUTED),
        (Who::Guards, "link for guards", Colour::BLUE),
        (Who::Intruders, "link for intruders", Colour::GREEN),
    ];
    for (who, label, colour) in kinds.into_iter().filter(|kind| level.links.iter().any(|link| link.who == kind.0)) {
        for link in level.links.iter().filter(|link| link.who == who) {
            let ends = [map.pixel_of(link.from), map.pixel_of(link.to)];
            dotted(&mut map.picture, ends, colour);
            if link.one_way {
                arrowheads(&mut map.picture, &ends, ends[0].distance(ends[1]).max(1.0), colour);
            }
        }
        map.legend.push(LegendEntry::new(label, |sample, at| {
            dotted(sample, [at - PixelPoint::X * 8.0, at + PixelPoint::X * 8.0], colour)
        }));
    }
}

pub fn draw_network(map: &mut TerrainPicture, level: &Level) {
    let network = &level.network;
    for edge in &network.edges {
        let ends = [&edge.from, &edge.to].map(|name| Some(map.pixel_of(network.waypoints[network.named(name)?].1)));
        map.picture.line(ends.into_iter().flatten(), 1.0, Colour::GREY);
    }
    for (name, point) in &network.waypoints {
        let at = map.pixel_of(*point);
        map.picture.disc(at, 3.0, Colour::MUTED);
        map.picture.text(at + PixelPoint::new(8.0, -11.0), name, Lettering { size: 11.0, ..Lettering::BODY });
    }
    map.legend.extend((!network.is_empty()).then(|| LegendEntry::line("network", 1.0, Colour::GREY)));
}

fn dotted(picture: &mut Picture, [from, to]: [PixelPoint; 2], colour: Colour) {
    let dots = (from.distance(to) / 6.0).ceil();
    (1..dots as u32).for_each(|dot| picture.disc(from.lerp(to, dot as f32 / dots), 1.2, colour));
    [from, to].into_iter().for_each(|end| picture.block(end - 3.5, end + 3.5, colour));
}
