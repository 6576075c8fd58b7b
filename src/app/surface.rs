//! What a frame is drawn on: the window itself, or for a game with a `view`, one grid of large pixels.
//!
//! The grid is a picture of the whole window with a pixel for each of the map's, which is enlarged
//! once the frame is drawn. Coordinates stay logical pixels, so only what rounds to pixels asks
//! for the [`current`] surface.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;

use macroquad::miniquad::window::{dpi_scale, screen_size};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation, PassAction};
use macroquad::prelude::*;

/// A view whose shorter side is no longer than this is pixel art, in map pixels.
const COARSE_VIEW: f32 = 480.0;
/// Added before rounding, so that what lies half way between two pixels always goes the same way.
pub(crate) const NUDGE: f32 = 0.01;

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Model;
uniform mat4 Projection;
varying highp vec2 uv;
varying lowp vec4 tint;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    uv = texcoord;
    tint = color0 / 255.0;
}";

const FRAGMENT: &str = "#version 100
uniform sampler2D Texture;
varying highp vec2 uv;
varying lowp vec4 tint;
void main() {
    gl_FragColor = tint * texture2D(Texture, uv);
}";

/// Lengths are in its own pixels: the grid's, or else the screen's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surface {
    pub size: Vec2,
    /// Its pixels for each logical one.
    pub density: f32,
    /// The part that shows the map. The rest is bars.
    pub stage: Rect,
    /// Whether it is a grid of pixel art, on which shapes have hard edges.
    pub is_coarse: bool,
    grid: Option<Grid>,
}

/// Where the grid lies, in the screen's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Grid {
    /// Its first pixel's corner. The strip that is too narrow for a pixel repeats the nearest.
    corner: Vec2,
    zoom: f32,
}

impl Surface {
    const fn plain(size: Vec2, density: f32) -> Self {
        Self {
            size,
            density,
            stage: Rect::new(0.0, 0.0, size.x, size.y),
            is_coarse: false,
            grid: None,
        }
    }

    /// For a window of this many of the screen's pixels. One that is smaller than the view has no grid.
    fn new(window: Vec2, density: f32, view: Option<[u32; 2]>) -> Self {
        let plain = Self::plain(window.max(Vec2::ONE), density);
        let Some(view) = view.map(|it| UVec2::from(it).as_vec2()) else {
            return plain;
        };
        let fit = (plain.size / view).min_element();
        let zoom = if fit < 1.0 { fit } else { fit.floor() };
        let bars = ((plain.size - view * zoom) / 2.0).floor().max(Vec2::ZERO);
        if fit < 1.0 {
            let stage = rect(bars, view * zoom);
            return Self { stage, ..plain };
        }
        let corner = bars % zoom;
        Self {
            size: ((plain.size - corner) / zoom).floor(),
            density: density / zoom,
            stage: rect((bars - corner) / zoom, view),
            is_coarse: view.min_element() <= COARSE_VIEW,
            grid: Some(Grid { corner, zoom }),
        }
    }

    /// Needs the window to be open.
    pub fn of_window(view: Option<[u32; 2]>) -> Self {
        Self::new(screen_size().into(), dpi_scale(), view)
    }

    pub fn is_grid(self) -> bool {
        self.grid.is_some()
    }

    /// A place or a size in logical pixels, rounded to the grid's pixels if there is one.
    pub fn snap(self, at: Vec2) -> Vec2 {
        match self.is_grid() {
            true => (at * self.density + NUDGE).round() / self.density,
            false => at,
        }
    }
}

fn rect(corner: Vec2, size: Vec2) -> Rect {
    Rect::new(corner.x, corner.y, size.x, size.y)
}

/// What the graphics card holds for the grid.
struct Gear {
    picture: RenderTarget,
    /// Draws as macroquad does, but leaves the right alpha on a picture that is not opaque.
    plain: Material,
    /// Lays the picture on the window.
    enlarger: Material,
}

thread_local! {
    static CURRENT: Cell<Surface> = const { Cell::new(Surface::plain(Vec2::ONE, 1.0)) };
    /// Never dropped, since the window has closed by then.
    static GEAR: RefCell<ManuallyDrop<Option<Gear>>> = const { RefCell::new(ManuallyDrop::new(None)) };
}

pub(crate) fn current() -> Surface {
    CURRENT.get()
}

/// Does something with the grid's gear, if there is a grid.
fn on_grid<T>(act: impl FnOnce(&Gear) -> T) -> Option<T> {
    GEAR.with_borrow(|gear| gear.as_ref().filter(|_| current().is_grid()).map(act))
}

/// The settings of a material whose colours are multiplied by `source`, and laid over what is there.
pub(super) fn blending(source: BlendFactor) -> MaterialParams {
    let rest = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let mut params = MaterialParams::default();
    params.pipeline_params.color_blend = Some(BlendState::new(Equation::Add, source, rest));
    params.pipeline_params.alpha_blend =
        Some(BlendState::new(Equation::Add, BlendFactor::One, rest));
    params
}

/// Starts a frame.
pub(crate) fn begin(view: Option<[u32; 2]>) {
    let surface = Surface::of_window(view);
    CURRENT.set(surface);
    if !surface.is_grid() {
        return;
    }
    let picture = || {
        let picture = render_target(surface.size.x as u32, surface.size.y as u32);
        picture.texture.set_filter(FilterMode::Nearest);
        picture
    };
    let material = |source| {
        let shader = ShaderSource::Glsl {
            vertex: VERTEX,
            fragment: FRAGMENT,
        };
        load_material(shader, blending(source)).expect("the shader is plain GLSL 100")
    };
    GEAR.with_borrow_mut(|gear| {
        let gear = gear.get_or_insert_with(|| Gear {
            picture: picture(),
            plain: material(BlendFactor::Value(BlendValue::SourceAlpha)),
            enlarger: material(BlendFactor::One),
        });
        if gear.picture.texture.size() != surface.size {
            gear.picture = picture();
        }
    });
    resume();
}

/// Goes back to drawing on the surface, after drawing on another picture.
pub(crate) fn resume() {
    let half = current().size / current().density / 2.0;
    let camera = on_grid(|gear| Camera2D {
        target: half,
        // Its rows run upward, as the screen's do.
        zoom: vec2(1.0, -1.0) / half,
        render_target: Some(gear.picture.clone()),
        ..Camera2D::default()
    });
    camera.map_or_else(set_default_camera, |it| set_camera(&it));
    use_plain_material();
}

/// Call it after drawing with any other material.
pub(crate) fn use_plain_material() {
    on_grid(|gear| gl_use_material(&gear.plain)).unwrap_or_else(gl_use_default_material);
}

/// Ends a frame.
pub(crate) fn present() {
    let Some(Grid { corner, zoom }) = current().grid else {
        return;
    };
    let (window, covered) = (Vec2::from(screen_size()), current().size * zoom);
    let vertex = |share: Vec2| {
        let (at, within) = (window * share / dpi_scale(), window * share - corner);
        let uv = within / covered;
        Vertex::new(at.x, at.y, 0.0, uv.x, 1.0 - uv.y, WHITE)
    };
    set_default_camera();
    on_grid(|gear| {
        gl_use_material(&gear.enlarger);
        draw_mesh(&Mesh {
            vertices: [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(vertex).into(),
            indices: vec![0, 1, 2, 0, 2, 3],
            texture: Some(gear.picture.texture.clone()),
        });
    });
    gl_use_default_material();
}

/// Draws something in the screen's own pixels, between what the grid has so far and what follows.
pub(crate) fn at_full_resolution<T>(draw: impl FnOnce() -> T) -> T {
    let surface = current();
    let Some(Grid { corner, zoom }) = surface.grid else {
        return draw();
    };
    present();
    let (near, size) = (surface.stage.point() * zoom, surface.stage.size() * zoom);
    CURRENT.set(Surface {
        stage: rect(corner + near, size),
        ..Surface::of_window(None)
    });
    let drawn = draw();
    CURRENT.set(surface);
    resume();
    clear_background(BLANK);
    drawn
}

/// Copies all that has been drawn so far, with its rows running upward. `last` is used again if it
/// has the right size.
pub(crate) fn copy(last: Option<Texture2D>) -> Texture2D {
    let size = current().size;
    let copy = last.filter(|it| it.size() == size).unwrap_or_else(|| {
        let blank = vec![0; 4 * size.x as usize * size.y as usize];
        Texture2D::from_rgba8(size.x as u16, size.y as u16, &blank)
    });
    let pass = on_grid(|gear| gear.picture.render_pass.raw_miniquad_id());
    // SAFETY: each borrow of macroquad's state ends with its statement, on the window's thread.
    let gl = || unsafe { get_internal_gl() };
    gl().flush();
    gl().quad_context.begin_pass(pass, PassAction::Nothing);
    copy.grab_screen();
    gl().quad_context.end_render_pass();
    // That bound a texture without miniquad knowing, so it is made to forget which are bound.
    gl().quad_context.commit_frame();
    copy
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_any_window_the_view_is_whole_centred_and_as_large_as_it_can_be() {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let view = [dice.u32(64..700), dice.u32(64..700)];
            let window = uvec2(dice.u32(1..4000), dice.u32(1..2200)).as_vec2();
            let surface = Surface::new(window, 1.5, Some(view));
            let (view, stage) = (UVec2::from(view).as_vec2(), surface.stage);
            let Some(Grid { corner, zoom }) = surface.grid else {
                assert!(window.cmplt(view).any());
                assert!((window - stage.size()).min_element().abs() < 0.01);
                assert!((stage.center() - window / 2.0).abs().max_element() <= 1.0);
                continue;
            };
            assert_eq!((stage.size(), stage.point().round()), (view, stage.point()));
            assert!(zoom.fract() == 0.0 && (view * (zoom + 1.0)).cmpgt(window).any());
            let off_centre = corner + stage.center() * zoom - window / 2.0;
            assert!(off_centre.abs().max_element() <= 0.5);
            assert!((stage.point() + view).cmple(surface.size).all());
            assert!((window - corner - surface.size * zoom).max_element() < zoom);
        }
    }
}
