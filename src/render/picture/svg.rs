//! Writing a picture as SVG.

use super::canvas::{Mark, Picture, PixelPoint, Tiles};
use super::colour::Colour;
use super::font::{Align, Lettering};

const FONT: &str = r#"font-family="DejaVu Sans,Verdana,sans-serif""#;

/// Whether a file that starts so was written by [`encode`].
pub fn is_own(start: &str) -> bool {
    start.lines().next().is_some_and(|first| first.contains(FONT))
}

pub fn encode(picture: &Picture) -> String {
    let [width, height] = picture.size.to_array();
    let marks: String = picture.marks.iter().map(|(offset, mark)| element(*offset, mark) + "\n").collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" {FONT} fill=\"none\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{marks}</svg>\n"
    )
}

fn element(offset: PixelPoint, mark: &Mark) -> String {
    let place = |point: &PixelPoint| (*point + offset).to_array().map(|value| (value * 10.0).round() / 10.0);
    let list =
        |spots: &[PixelPoint]| spots.iter().map(place).map(|[x, y]| format!("{x},{y}")).collect::<Vec<_>>().join(" ");
    match mark {
        Mark::Line { points, width, colour } => {
            format!(r#"<polyline points="{}" stroke-width="{width}" {}/>"#, list(points), paint("stroke", *colour))
        }
        Mark::Shape { corners, colour } => {
            format!(r#"<polygon points="{}" {}/>"#, list(corners), paint("fill", *colour))
        }
        Mark::Disc { centre, radius, colour } => {
            let [x, y] = place(centre);
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {}/>"#, paint("fill", *colour))
        }
        Mark::Text { at, text, lettering } => {
            let [x, y] = place(&at.with_y(at.y + lettering.drop()));
            format!(r#"<text x="{x}" y="{y}" {}>{}</text>"#, style(*lettering), escape(text))
        }
        Mark::Tiles(tiles) => tile_path(offset, tiles),
    }
}

/// Each run is a stroke one square wide, placed from the end of the one before: about seven bytes a run.
fn tile_path(corner: PixelPoint, Tiles { side, runs, colour }: &Tiles) -> String {
    let mut path = String::from("M0 .5");
    let mut pen = (0, 0);
    for (row, columns) in runs {
        path += &format!("m{} {}h{}", columns.start as i64 - pen.0, *row as i64 - pen.1, columns.len());
        pen = (columns.end as i64, *row as i64);
    }
    let placing = format!("translate({} {}) scale({side})", corner.x, corner.y);
    // Smoothed edges would show as seams between the rows.
    let edges = r#"stroke-linecap="butt" shape-rendering="crispEdges""#;
    format!(r#"<path transform="{placing}" {edges} {} d="{path}"/>"#, paint("stroke", *colour))
}

fn paint(part: &str, Colour { rgb: [red, green, blue], opacity }: Colour) -> String {
    let fade = if opacity < 1.0 { format!(r#" opacity="{opacity}""#) } else { String::new() };
    format!(r##"{part}="#{red:02x}{green:02x}{blue:02x}"{fade}"##)
}

fn style(Lettering { size, bold, colour, align }: Lettering) -> String {
    let weight = if bold { r#" font-weight="bold""# } else { "" };
    let anchor = match align {
        Align::Start => "",
        Align::Middle => r#" text-anchor="middle""#,
        Align::End => r#" text-anchor="end""#,
    };
    format!(r#"font-size="{size:.1}"{weight}{anchor} {}"#, paint("fill", colour))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_name_stays_text() {
        let mut picture = Picture::new([10.0, 10.0]);
        picture.text(PixelPoint::ZERO, "<b>경비</b> &\u{1}", Lettering::BODY);
        assert!(encode(&picture).contains(">&lt;b&gt;경비&lt;/b&gt; &amp; </text>"));
    }
}
