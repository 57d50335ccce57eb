//! The symbols that are drawn on a map.

use crate::render::picture::{Align, Colour, Lettering, Picture, PixelPoint};

/// A disc with a short label in it, as for a guard.
pub fn badge(picture: &mut Picture, at: PixelPoint, label: &str, colour: Colour) {
    picture.disc(at, 9.0, Colour::PAPER);
    picture.disc(at, 7.5, colour);
    inscribe(picture, at, label, lettering_on(colour));
}

/// The same in a square, as for a key.
pub fn tag(picture: &mut Picture, at: PixelPoint, label: &str, colour: Colour) {
    picture.block(at - 7.5, at + 7.5, Colour::INK);
    picture.block(at - 6.5, at + 6.5, colour);
    inscribe(picture, at, label, lettering_on(colour));
}

/// White on orange is too faint to read.
fn lettering_on(colour: Colour) -> Colour {
    if colour == Colour::ORANGE { Colour::INK } else { Colour::PAPER }
}

pub fn start(picture: &mut Picture, at: PixelPoint) {
    picture.block(at - 8.5, at + 8.5, Colour::PAPER);
    picture.block(at - 7.0, at + 7.0, Colour::GREEN);
    inscribe(picture, at, "S", Colour::PAPER);
}

pub fn goal(picture: &mut Picture, at: PixelPoint, label: &str) {
    let diamond =
        |reach: f32| [PixelPoint::X, PixelPoint::Y, PixelPoint::NEG_X, PixelPoint::NEG_Y].map(|way| at + way * reach);
    picture.shape(diamond(12.0), Colour::PAPER);
    picture.shape(diamond(10.0), Colour::GREEN);
    inscribe(picture, at, label, Colour::PAPER);
}

pub fn checkpoint(picture: &mut Picture, at: PixelPoint, label: &str) {
    picture.disc(at, 9.0, Colour::GREEN);
    picture.disc(at, 7.0, Colour::PAPER);
    inscribe(picture, at, label, Colour::GREEN);
}

/// Arrowheads along a line, `spacing` pixels apart.
pub fn arrowheads(picture: &mut Picture, line: &[PixelPoint], spacing: f32, colour: Colour) {
    let mut to_go = spacing / 2.0;
    for leg in line.windows(2) {
        let (way, length) = (leg[1] - leg[0]).normalize_and_length();
        while to_go < length {
            let at = leg[0] + way * to_go;
            picture.shape([at + way * 5.0, at + (way.perp() - way) * 4.0, at - (way.perp() + way) * 4.0], colour);
            to_go += spacing;
        }
        to_go -= length;
    }
}

fn inscribe(picture: &mut Picture, at: PixelPoint, label: &str, colour: Colour) {
    let size = if label.len() > 1 { 9.2 } else { 10.0 };
    picture.text(at, label, Lettering { size, bold: true, colour, align: Align::Middle });
}
