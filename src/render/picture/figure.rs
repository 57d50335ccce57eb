//! A picture with the words that explain it.

use super::canvas::{Picture, PixelPoint};
use super::colour::Colour;
use super::font::Lettering;

const MARGIN: f32 = 20.0;
const LINE: f32 = 19.0;
const NARROWEST: f32 = 520.0;

/// The parts are kept apart so that a page can set the words itself, at a size that suits the screen.
pub struct Figure {
    pub title: String,
    pub caption: String,
    pub body: Picture,
    pub legend: Vec<LegendEntry>,
}

/// One entry of a legend.
pub struct LegendEntry {
    pub sample: Picture,
    pub label: String,
}

impl LegendEntry {
    /// An entry whose sample `draw` draws around the given centre.
    pub fn new(label: impl Into<String>, draw: impl FnOnce(&mut Picture, PixelPoint)) -> Self {
        let mut sample = Picture::new([22.0, 20.0]);
        draw(&mut sample, PixelPoint::new(11.0, 10.0));
        Self { sample, label: label.into() }
    }

    pub fn line(label: impl Into<String>, width: f32, colour: Colour) -> Self {
        Self::new(label, |sample, at| sample.line([at - PixelPoint::X * 8.0, at + PixelPoint::X * 8.0], width, colour))
    }

    pub fn area(label: impl Into<String>, colour: Colour) -> Self {
        Self::new(label, |sample, at| {
            sample.block(at - PixelPoint::new(9.0, 6.0), at + PixelPoint::new(9.0, 6.0), colour)
        })
    }

    pub fn dot(label: impl Into<String>, colour: Colour) -> Self {
        Self::new(label, |sample, at| sample.disc(at, 4.0, colour))
    }
}

impl Figure {
    /// One picture of it all, for a file: title, caption, body and legend, from the top.
    pub fn to_picture(&self) -> Picture {
        let width = self.body.size.x.max(NARROWEST);
        let mut content = Picture::new([width, 0.0]);
        let mut pen = PixelPoint::new(0.0, LINE / 2.0);
        content.text(pen, &Lettering::TITLE.fit(&self.title, width), Lettering::TITLE);
        pen.y += 5.0;
        for line in Lettering::NOTE.wrap(&self.caption, width) {
            pen.y += LINE;
            content.text(pen, &line, Lettering::NOTE);
        }
        pen.y += LINE;
        content.place(pen.with_x((width - self.body.size.x) / 2.0).round(), &self.body);
        pen.y += self.body.size.y + 10.0;
        for LegendEntry { sample, label } in &self.legend {
            let label = Lettering::BODY.fit(label, width / 2.0);
            let length = sample.size.x + 5.0 + Lettering::BODY.width(&label);
            if pen.x + length > width {
                pen = PixelPoint::new(0.0, pen.y + LINE + 3.0);
            }
            content.place(pen, sample);
            content.text(pen + PixelPoint::new(sample.size.x + 5.0, sample.size.y / 2.0), &label, Lettering::BODY);
            pen.x += length + 16.0;
        }

        let mut whole = Picture::new(PixelPoint::new(width, pen.y + LINE) + 2.0 * MARGIN);
        whole.block(PixelPoint::ZERO, whole.size, Colour::PAPER);
        whole.place(PixelPoint::splat(MARGIN), &content);
        whole
    }
}
