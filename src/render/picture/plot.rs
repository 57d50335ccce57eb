//! A plotters back end that draws into a [`Picture`].

use std::convert::Infallible;
use std::ops::Range;

use plotters::chart::{ChartContext, MeshStyle};
use plotters::coord::Shift;
use plotters::coord::cartesian::Cartesian2d;
use plotters::coord::ranged1d::{Ranged, ValueFormatter};
use plotters::drawing::{DrawingArea, DrawingAreaErrorKind, IntoDrawingArea};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontStyle,
};

use super::canvas::{Picture, PixelPoint};
use super::colour::Colour;
use super::font::{Align, Lettering};

pub type Area<'a> = DrawingArea<Recorder<'a>, Shift>;
pub type Plotted = Result<(), DrawingAreaErrorKind<Infallible>>;
type DrawResult<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

/// The picture of whatever `draw` plots.
pub fn plot(size: [f32; 2], draw: impl FnOnce(&Area) -> Plotted) -> Picture {
    let mut picture = Picture::new(size);
    draw(&Recorder(&mut picture).into_drawing_area()).expect("recording marks cannot fail");
    picture
}

/// An axis that holds every finite value, with `margin` of its length to spare at each end.
///
/// It is never empty or endless: plotters hangs or panics on such a range.
pub fn span(values: impl IntoIterator<Item = f64>, margin: f64) -> Range<f64> {
    let finite = values.into_iter().filter(|value| value.is_finite()).map(|value| value.clamp(-1e15, 1e15));
    let ends = finite.map(|value| (value, value)).reduce(|(low, high), (value, _)| (low.min(value), high.max(value)));
    let (low, high) = ends.unwrap_or((0.0, 1.0));
    let size = low.abs().max(high.abs());
    let spare = if high - low > 1e-9 * size.max(1.0) { (high - low) * margin } else { (0.1 * size).max(0.1) };
    low - spare..high + spare
}

/// Faint rules across a chart, and its axes, in the style that all charts share.
pub fn ruled<'a, 'b, 'c, X, Y>(
    chart: &'b mut ChartContext<'a, Recorder<'c>, Cartesian2d<X, Y>>,
) -> MeshStyle<'a, 'b, X, Y, Recorder<'c>>
where
    X: Ranged<ValueType = f64> + ValueFormatter<f64>,
    Y: Ranged<ValueType = f64> + ValueFormatter<f64>,
{
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(Colour::INK.faded(0.09).rgba())
        .axis_style(Colour::GREY.rgba())
        .set_all_tick_mark_size(3)
        .label_style(Lettering::SMALL.for_chart());
    mesh
}

pub struct Recorder<'a>(&'a mut Picture);

impl DrawingBackend for Recorder<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (self.0.size.x as u32, self.0.size.y as u32)
    }

    fn ensure_prepared(&mut self) -> DrawResult {
        Ok(())
    }

    fn present(&mut self) -> DrawResult {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, paint: BackendColor) -> DrawResult {
        self.draw_rect((x, y), (x + 1, y + 1), &paint, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> DrawResult {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> DrawResult {
        if style.color().alpha > 0.0 {
            self.0.line(path.into_iter().map(pixel_centre), style.stroke_width() as f32, colour(style.color()));
        }
        Ok(())
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        fill: bool,
    ) -> DrawResult {
        let outline = [from, (to.0, from.1), to, (from.0, to.1), from];
        if fill { self.fill_polygon(outline, style) } else { self.draw_path(outline, style) }
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        shape: I,
        style: &S,
    ) -> DrawResult {
        self.0.shape(shape.into_iter().map(pixel_centre), colour(style.color()));
        Ok(())
    }

    fn draw_circle<S: BackendStyle>(&mut self, centre: BackendCoord, radius: u32, style: &S, fill: bool) -> DrawResult {
        self.0.disc(pixel_centre(centre), radius as f32, colour(style.color()));
        if !fill {
            self.0.disc(pixel_centre(centre), radius.saturating_sub(style.stroke_width()) as f32, Colour::PAPER);
        }
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> DrawResult {
        let ems_down = match style.anchor().v_pos {
            VPos::Top => 0.5,
            VPos::Center => 0.0,
            VPos::Bottom => -0.5,
        };
        self.0.text(pixel_centre(at) + PixelPoint::Y * ems_down * style.size() as f32, text, lettering(style));
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> DrawResult<(u32, u32)> {
        Ok((lettering(style).width(text).ceil() as u32, style.size().ceil() as u32))
    }
}

/// The middle of a pixel, where a thin line is sharp.
pub fn pixel_centre((x, y): BackendCoord) -> PixelPoint {
    PixelPoint::new(x as f32, y as f32) + 0.5
}

fn colour(paint: BackendColor) -> Colour {
    Colour { rgb: paint.rgb.into(), opacity: paint.alpha }
}

fn lettering(style: &impl BackendTextStyle) -> Lettering {
    let align = match style.anchor().h_pos {
        HPos::Left => Align::Start,
        HPos::Center => Align::Middle,
        HPos::Right => Align::End,
    };
    let bold = matches!(style.style(), FontStyle::Bold);
    Lettering { size: style.size() as f32, bold, colour: colour(style.color()), align }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_has_a_length_whatever_its_data() {
        assert_eq!(span([], 0.0), 0.0..1.0);
        assert_eq!(span([f64::NAN, f64::INFINITY], 0.0), 0.0..1.0);
        assert_eq!(span([50.0, 50.0], 0.0), 45.0..55.0);
        assert_eq!(span([0.0], 0.0), -0.1..0.1);
        assert_eq!(span([6.0, f64::NAN, 2.0], 0.25), 1.0..7.0);
    }
}
