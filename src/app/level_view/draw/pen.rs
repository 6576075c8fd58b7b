//! Draws smooth vector shapes in a figure's own coordinates.

use std::f64::consts::TAU;

use epaint::tessellator::{Path, PathType};
use epaint::{Color32, Mesh, PathStroke, Pos2};
use macroquad::color::Color;
use nalgebra::{Affine2, Matrix2, Rotation2};

use super::canvas::{Canvas, premultiplied};
use crate::app::paint::INK;
use crate::geometry::{Point, Rect, Vector};
use crate::map::Level;

/// The width of a soft edge, in the screen's own pixels.
const FEATHER: f32 = 1.0;
/// The width of a figure's outline, in its own units.
const OUTLINE: f64 = 1.6;

/// On a coarse grid no line is thinner than a pixel, and no disc's radius is less than this, in
/// pixels, so that it always covers one.
const LEAST_RADIUS: f64 = 0.71;

/// A circle's middle and radius.
pub(crate) type Disc = (Vector, f64);

pub(crate) const fn disc(x: f64, y: f64, radius: f64) -> Disc {
    (Vector::new(x, y), radius)
}

/// The unit vector at an angle from the x axis, clockwise on screen.
pub(crate) fn heading(angle: f64) -> Vector {
    Vector::new(angle.cos(), angle.sin())
}

/// The map's pixels for each pixel of a 64 px tile.
pub(super) fn unit(level: &Level) -> f64 {
    level.tile_size().y / 64.0
}

pub(crate) struct Pen<'a> {
    canvas: &'a mut Canvas,
    origin: Point,
    /// Takes the figure's units to the map's pixels.
    axes: Matrix2<f64>,
    /// Whether what is `inked` gets its outline.
    has_ink: bool,
}

impl<'a> Pen<'a> {
    /// A pen whose (0, 0) is `origin`, and whose unit is `scale` pixels of the map.
    pub fn new(canvas: &'a mut Canvas, origin: Point, scale: f64) -> Self {
        Self {
            origin: canvas.snap(origin),
            canvas,
            axes: Matrix2::identity() * scale,
            has_ink: true,
        }
    }

    /// A pen that draws in the map's own pixels.
    pub fn on_map(canvas: &'a mut Canvas) -> Self {
        Self::new(canvas, Point::origin(), 1.0)
    }

    /// A pen that draws in the map's pixels, on a thing that `place` has taken from where it was.
    pub fn carried(canvas: &'a mut Canvas, place: &Affine2<f64>) -> Self {
        Self {
            canvas,
            origin: place * Point::origin(),
            axes: place.matrix().fixed_view::<2, 2>(0, 0).into(),
            has_ink: true,
        }
    }

    /// The rectangle of the figure that holds all that is in view.
    pub fn in_view(&self) -> Rect {
        let corners = self.canvas.view.area.corners();
        Rect::around(corners.map(|corner| self.local(corner).into())).expect("it has corners")
    }

    /// A pen for a figure whose (0, 0) is `origin`, and whose unit is `scale` of this pen's.
    pub fn at(&mut self, origin: Point, scale: f64) -> Pen<'_> {
        self.part(origin.coords, 0.0, Vector::repeat(scale))
    }

    /// A pen for a part of the figure: stretched, then turned, then moved to `at`.
    pub fn part(&mut self, at: Vector, angle: f64, stretch: Vector) -> Pen<'_> {
        Pen {
            origin: self.origin + self.axes * at,
            axes: self.axes * Rotation2::new(angle) * Matrix2::from_diagonal(&stretch),
            canvas: self.canvas,
            has_ink: self.has_ink,
        }
    }

    /// Where a point of the map lies in the figure.
    pub fn local(&self, point: Point) -> Vector {
        self.axes.try_inverse().unwrap_or_default() * (point - self.origin)
    }

    fn on_screen(&self, at: Vector) -> Vector {
        self.canvas.view.to_screen(self.origin + self.axes * at)
    }

    /// The screen's pixels for each unit.
    fn zoom(&self) -> f64 {
        self.axes.determinant().abs().sqrt() * self.canvas.view.zoom
    }

    /// The width of a soft edge, and the least that a line may have in the figure's units.
    fn edge(&self) -> (f32, f64) {
        match self.canvas.surface.is_coarse {
            true => (0.0, 1.0 / self.zoom().max(1e-3)),
            false => (FEATHER, 0.0),
        }
    }

    /// Directions round a circle, enough for it to look round.
    fn round(&self, radius: f64) -> impl Iterator<Item = Vector> + use<> {
        let quarter = (radius * self.zoom()).sqrt().mul_add(1.4, 2.0).min(32.0) as u32;
        (0..quarter * 4).map(move |i| heading(TAU * f64::from(i) / f64::from(quarter * 4)))
    }

    fn trace(&self, points: impl IntoIterator<Item = Vector>, closed: bool) -> Option<Path> {
        let place = |at| Pos2::from(<[f32; 2]>::from(self.on_screen(at).cast::<f32>()));
        let mut points: Vec<_> = points.into_iter().map(place).collect();
        points.dedup_by(|a, b| a.distance_sq(*b) < 1e-3);
        let mut path = Path::default();
        match (points.len(), closed) {
            (3.., true) => path.add_line_loop(&points),
            (2.., false) => path.add_open_points(&points),
            _ => return None,
        }
        Some(path)
    }

    fn emit(&mut self, mesh: &Mesh) {
        for corners in mesh.indices.as_chunks::<3>().0 {
            self.canvas.triangle(corners.map(|corner| {
                let vertex = mesh.vertices[corner as usize];
                let at = Vector::new(vertex.pos.x.into(), vertex.pos.y.into());
                (at, vertex.color.to_array())
            }));
        }
    }

    /// Fills a convex polygon.
    pub fn fill(&mut self, points: impl IntoIterator<Item = Vector>, colour: Color) {
        if let Some(mut path) = self.trace(points, true) {
            let mut mesh = Mesh::default();
            path.fill(self.edge().0, ink(colour), &mut mesh);
            self.emit(&mesh);
        }
    }

    /// Fills a triangle with hard edges, which leave no seam against its neighbours.
    pub fn facet(&mut self, corners: [Vector; 3], colour: Color) {
        let corners = corners.map(|at| (self.on_screen(at), premultiplied(colour)));
        self.canvas.triangle(corners);
    }

    /// Fills a rectangle with hard edges.
    pub fn block(&mut self, rect: Rect, colour: Color) {
        let [a, b, c, d] = rect.corners().map(|corner| corner.coords);
        self.facet([a, b, c], colour);
        self.facet([a, c, d], colour);
    }

    fn stroke(&mut self, path: Option<Path>, kind: PathType, width: f64, colour: Color) {
        if let Some(mut path) = path {
            let mut mesh = Mesh::default();
            let (feather, least) = self.edge();
            let stroke = PathStroke::new((width.max(least) * self.zoom()) as f32, ink(colour));
            path.stroke(feather, kind, &stroke, &mut mesh);
            self.emit(&mesh);
        }
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Vector>, width: f64, colour: Color) {
        self.stroke(self.trace(points, false), PathType::Open, width, colour);
    }

    /// A line that ends where it began.
    pub fn ring(&mut self, points: impl IntoIterator<Item = Vector>, width: f64, colour: Color) {
        self.stroke(self.trace(points, true), PathType::Closed, width, colour);
    }

    pub fn circle(&mut self, (centre, radius): Disc, width: f64, colour: Color) {
        let points = self.round(radius).map(|out| centre + out * radius);
        self.ring(points, width, colour);
    }

    pub fn oval(&mut self, centre: Vector, radii: Vector, colour: Color) {
        let radii = radii.map(|it| it.max(self.edge().1 * LEAST_RADIUS));
        let points = self.round(radii.max());
        self.fill(points.map(|out| centre + out.component_mul(&radii)), colour);
    }

    /// Fills the shape that a rubber band makes round some discs.
    pub fn blob(&mut self, discs: &[Disc], colour: Color) {
        self.grown_blob(discs, 0.0, colour);
    }

    fn grown_blob(&mut self, discs: &[Disc], margin: f64, colour: Color) {
        let largest = discs.iter().fold(0.0, |most, disc| disc.1.max(most));
        // Within a figure, a detail that is smaller than a pixel would hide more than it shows.
        let least = self.edge().1 * LEAST_RADIUS * f64::from(self.has_ink);
        let points = self.round(largest + margin).filter_map(|out| {
            let reach = |disc: &&Disc| disc.0.dot(&out) + disc.1;
            let (centre, radius) = discs.iter().max_by(|a, b| reach(a).total_cmp(&reach(b)))?;
            Some(centre + out * (radius.max(least) + margin))
        });
        self.fill(points, colour);
    }

    /// Fills some blobs, with one outline round them all.
    pub fn inked(&mut self, blobs: &[(&[Disc], Color)]) {
        if self.has_ink {
            let width = OUTLINE.max(self.edge().1 * 0.9);
            (blobs.iter()).for_each(|(discs, _)| self.grown_blob(discs, width, INK));
        }
        for &(discs, colour) in blobs {
            self.blob(discs, colour);
        }
    }

    /// Draws a figure of many inked parts. Where outlines of a pixel would crowd out its colours, it
    /// is drawn again without them, which leaves only the one round it all.
    pub fn figure(&mut self, draw: impl Fn(&mut Self)) {
        draw(self);
        if self.edge().1 > OUTLINE {
            self.has_ink = false;
            draw(self);
            self.has_ink = true;
        }
    }

    /// A light that adds to what is behind it, and fades to nothing at its rim.
    pub fn glow(&mut self, (centre, radius): Disc, colour: Color) {
        const BANDS: u8 = 5;
        let [red, green, blue, _] = premultiplied(colour);
        let outs: Vec<_> = self.round(radius).collect();
        for band in 0..BANDS {
            for (&a, &b) in outs.iter().zip(outs.iter().cycle().skip(1)) {
                let corner = |out: Vector, ring: u8| {
                    let share = f64::from(ring) / f64::from(BANDS);
                    let light = [red, green, blue, 0].map(|c| f64::from(c) * (1.0 - share).powi(2));
                    let at = self.on_screen(centre + out * radius * share);
                    (at, light.map(|channel| channel as u8))
                };
                let inner = [corner(a, band), corner(b, band)];
                let outer = [corner(a, band + 1), corner(b, band + 1)];
                self.canvas.triangle([inner[0], outer[0], outer[1]]);
                self.canvas.triangle([inner[0], outer[1], inner[1]]);
            }
        }
    }

    /// A four-pointed twinkle.
    pub fn star(&mut self, (centre, radius): Disc, angle: f64, colour: Color) {
        for turn in [0.0, TAU / 4.0] {
            let long = heading(angle + turn) * radius;
            let short = heading(angle + turn + TAU / 4.0) * radius * 0.3;
            self.fill([long, short, -long, -short].map(|to| centre + to), colour);
        }
    }
}

fn ink(colour: Color) -> Color32 {
    let [red, green, blue, alpha] = premultiplied(colour);
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}
