//! Sends quads and triangles to the graphics card, with colours multiplied by their alpha.

use macroquad::miniquad::BlendState;
use macroquad::prelude::{
    Camera2D, Color, Material, MaterialParams, Mesh, PipelineParams, RenderTarget, ShaderSource,
    Texture2D, UniformDesc, UniformType, Vec2, Vec4, Vertex, clear_background, draw_mesh,
    gl_use_material, load_material, render_target, set_camera, vec2, vec3, vec4,
};

use super::blend;
use crate::app::level_view::camera::{Viewport, whole};
use crate::app::level_view::pictures::Pictures;
use crate::app::level_view::scenery::Quad;
use crate::app::level_view::textures::Piece;
use crate::app::surface::{self, Surface};
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::Blend;

/// Vertices in one draw call: under macroquad's limit of 5000 indices, in whole triangles.
const BATCH: usize = 4800;
/// The side of the picture that a translucent figure is first drawn into, in pixels.
const VEIL: u32 = 384;
/// A picture shown at less than this share of its size is sampled four times a pixel.
const SHRUNK: f64 = 0.5;
/// The `detail` at which `canvas.frag` takes the nearest of a picture's pixels.
const NEAREST: f64 = 1000.0;
/// Two by two pixels of pink and plum, which stand in for a picture that cannot be read.
const PLACEHOLDER: [[u8; 4]; 4] = {
    let (pink, plum) = ([255, 157, 176, 255], [82, 66, 112, 255]);
    [pink, plum, plum, pink]
};

#[derive(Clone, Copy, PartialEq)]
enum Shader {
    Flat,
    Picture,
    Shrunk,
}

impl Shader {
    /// With no `blending`, the shader blends with a copy of the screen.
    fn compile(self, blending: Option<BlendState>) -> Material {
        let define = ["FLAT", "PICTURE", "SHRUNK"][self as usize];
        let mixed = if blending.is_none() {
            "#define MIXED"
        } else {
            ""
        };
        let fragment = format!(
            "#version 100\n#define {define}\n{mixed}\n{}",
            include_str!("canvas.frag")
        );
        let source = ShaderSource::Glsl {
            vertex: include_str!("canvas.vert"),
            fragment: &fragment,
        };
        let over = blend::state(Blend::Normal);
        let uniforms = [("Sheet", UniformType::Float4), ("Mix", UniformType::Float3)];
        let params = MaterialParams {
            pipeline_params: PipelineParams {
                color_blend: blending.or(over),
                // Whatever the mode, the screen stays opaque, or a web page would show through.
                alpha_blend: over,
                ..PipelineParams::default()
            },
            uniforms: uniforms
                .map(|(name, kind)| UniformDesc::new(name, kind))
                .into(),
            textures: Vec::from_iter(blending.is_none().then(|| "Behind".to_owned())),
        };
        load_material(source, params).expect("the shaders are plain GLSL 100")
    }
}

/// A batch of triangles that share a picture.
pub(crate) struct Canvas {
    pub view: Viewport,
    /// Whether enlarged pictures keep hard edges between their pixels.
    pub crisp: bool,
    /// Multiplies the opacity of all that is drawn.
    pub opacity: f32,
    pub surface: Surface,
    /// Each is compiled when it is first needed, since macroquad has room for few.
    materials: Vec<((Shader, Option<BlendState>), Material)>,
    /// The blend mode for pictures. Triangles are always drawn with normal blending.
    blend: Blend,
    /// The screen as it was before the last layer whose blend mode needs that.
    behind: Option<Texture2D>,
    placeholder: Texture2D,
    veil: RenderTarget,
    mesh: Mesh,
    shader: Shader,
    /// The picture's size, then whether it repeats along x and y.
    sheet: Vec4,
}

impl Canvas {
    pub fn new(view: Viewport) -> Self {
        Self {
            view,
            crisp: false,
            opacity: 1.0,
            surface: surface::current(),
            materials: Vec::new(),
            blend: Blend::Normal,
            behind: None,
            placeholder: Texture2D::from_rgba8(2, 2, PLACEHOLDER.as_flattened()),
            veil: render_target(VEIL, VEIL),
            mesh: Mesh {
                vertices: Vec::new(),
                indices: Vec::new(),
                texture: None,
            },
            shader: Shader::Flat,
            sheet: Vec4::ZERO,
        }
    }

    /// Starts to draw a view on the current surface.
    pub fn show(&mut self, view: Viewport) {
        (self.view, self.surface) = (view, surface::current());
    }

    /// The nearest point of the map that is on a corner of the grid's pixels, if there is a grid.
    pub fn snap(&self, point: Point) -> Point {
        let (at, zoom) = (self.view.to_screen(point), self.view.zoom);
        match self.surface.is_grid() {
            true => point + (at.map(whole) - at) / zoom,
            false => point,
        }
    }

    fn density(&self) -> f64 {
        self.surface.density.into()
    }

    /// Draws what has been batched. Call it before drawing by any other means.
    pub fn flush(&mut self) {
        if self.mesh.vertices.is_empty() {
            return;
        }
        let key = match (self.shader, self.blend) {
            (shader @ Shader::Flat, _) | (shader, Blend::Normal) => {
                (shader, blend::state(Blend::Normal))
            }
            (_, mode) => (Shader::Picture, blend::state(mode)),
        };
        let known = self.materials.iter().position(|(it, _)| *it == key);
        let place = known.unwrap_or_else(|| {
            self.materials.push((key, key.0.compile(key.1)));
            self.materials.len() - 1
        });
        let material = &self.materials[place].1;
        gl_use_material(material);
        if let (None, Some(behind)) = (key.1, &self.behind) {
            let mode = self.blend as u8 - Blend::Overlay as u8;
            material.set_uniform("Mix", behind.size().extend(mode.into()));
            material.set_texture("Behind", behind.clone());
        }
        material.set_uniform("Sheet", self.sheet);
        self.mesh.indices.extend(0..self.mesh.vertices.len() as u16);
        draw_mesh(&self.mesh);
        surface::use_plain_material();
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
    }

    /// Sets how the pictures that follow combine with what has been drawn.
    pub fn set_blend(&mut self, mode: Blend) {
        if mode != self.blend {
            self.flush();
            self.blend = mode;
            if blend::state(mode).is_none() {
                self.behind = Some(surface::copy(self.behind.take()));
            }
        }
    }

    /// Macroquad's own pixels for each pixel of the map.
    pub fn window_zoom(&self) -> f32 {
        (self.view.zoom / self.density()) as f32
    }

    /// Where a point of the map lies in macroquad's own coordinates.
    pub fn in_window(&self, point: Point) -> Vec2 {
        let at = self.view.to_screen(point) / self.density();
        vec2(at.x as f32, at.y as f32)
    }

    fn prepare(&mut self, shader: Shader, texture: Option<&Texture2D>, sheet: Vec4) {
        let same =
            (self.shader, self.mesh.texture.as_ref(), self.sheet) == (shader, texture, sheet);
        if !same || self.mesh.vertices.len() >= BATCH {
            self.flush();
            (self.shader, self.mesh.texture, self.sheet) = (shader, texture.cloned(), sheet);
        }
    }

    fn vertex(&self, on_screen: Vector, color: [u8; 4]) -> Vertex {
        let at = (on_screen / self.density()).cast::<f32>();
        Vertex {
            position: vec3(at.x, at.y, 0.0),
            uv: vec2(0.0, 0.0),
            color: color.map(|channel| (f32::from(channel) * self.opacity) as u8),
            normal: Vec4::ZERO,
        }
    }

    /// A triangle in the screen's own pixels, with a colour at each corner.
    pub fn triangle(&mut self, corners: [(Vector, [u8; 4]); 3]) {
        self.prepare(Shader::Flat, None, Vec4::ZERO);
        let vertices = corners.map(|(at, colour)| self.vertex(at, colour));
        self.mesh.vertices.extend(vertices);
    }

    pub fn quad(&mut self, pictures: &mut Pictures, quad: Quad) {
        self.cut_quad(pictures, quad, &[]);
    }

    /// Adds so much of a picture's light to what has been drawn.
    pub fn brighten(&mut self, pictures: &mut Pictures, quad: Quad, share: f32) {
        if share > 0.0 {
            let (mode, tint) = (self.blend, [1.0, 1.0, 1.0, share]);
            self.set_blend(Blend::Add);
            (0..2).for_each(|_| self.quad(pictures, Quad { tint, ..quad }));
            self.set_blend(mode);
        }
    }

    /// The part of a quad that lies in a convex outline, which runs clockwise. With none, all of it.
    pub fn cut_quad(&mut self, pictures: &mut Pictures, mut quad: Quad, outline: &[Point]) {
        let [first, second, ..] = quad.corners;
        let is_upright = (second - first).abs().min() < 1e-6;
        if self.surface.is_grid() && is_upright {
            let (shift, start) = (self.snap(first) - first, quad.source.min);
            quad = quad.mapped(|corner| corner + shift);
            quad.source = quad.source.moved(start.map(whole) - start);
        }
        if let Some(textures) = pictures.textures(quad.picture) {
            textures.draw(quad, |texture, piece| {
                self.textured(texture, piece, self.crisp, outline)
            });
        } else {
            let (texture, source) = (self.placeholder.clone(), Rect::new(0.0, 0.0, 2.0, 2.0));
            self.textured(
                &texture,
                Piece::whole(Quad { source, ..quad }, source.size()),
                true,
                outline,
            );
        }
    }

    fn textured(&mut self, texture: &Texture2D, piece: Piece, crisp: bool, outline: &[Point]) {
        let Piece { quad, size, limits } = piece;
        let view = self.view;
        let corners = quad.corners.map(|corner| view.to_screen(corner));
        let enlarged = (corners[1] - corners[0]).norm() / quad.source.size().x;
        let (shader, detail) = match enlarged {
            ..SHRUNK if self.blend == Blend::Normal => (Shader::Shrunk, enlarged),
            _ if self.surface.is_grid() => (Shader::Picture, NEAREST),
            _ if crisp => (Shader::Picture, enlarged.max(1.0)),
            _ => (Shader::Picture, 1.0),
        };
        let [across, down] = quad.repeat.map(f32::from);
        let sheet = vec4(size.x as f32, size.y as f32, across, down);

        let (low, high) = (limits.min.cast::<f32>(), limits.max.cast::<f32>());
        let colour = premultiplied(quad.tint.into());
        // Each corner is a point of the screen and one of the picture.
        let mut fan = |corners: &[(Vector, Point)]| {
            for next in 2..corners.len() {
                self.prepare(shader, Some(texture), sheet);
                for (at, source) in [corners[0], corners[next - 1], corners[next]] {
                    let mut vertex = self.vertex(at, colour);
                    vertex.position.z = detail as f32;
                    vertex.uv = vec2(source.x as f32, source.y as f32);
                    vertex.normal = vec4(low.x, low.y, high.x, high.y);
                    self.mesh.vertices.push(vertex);
                }
            }
        };
        if outline.is_empty() {
            let source = quad.source.corners();
            return fan(&[0, 1, 2, 3].map(|it| (corners[it], source[it])));
        }
        let [origin, right, _, below] = quad.corners;
        let (across, down) = (right - origin, below - origin);
        let cut = geometry::clip_polygon(&quad.corners, outline)
            .into_iter()
            .map(|at| {
                let shares = Vector::new((at - origin).perp(&down), across.perp(&(at - origin)));
                let within = (shares / across.perp(&down)).component_mul(&quad.source.size());
                (view.to_screen(at), quad.source.min + within)
            });
        fan(&cut.collect::<Vec<_>>());
    }

    /// Draws a figure within `reach` of a point, then tints it as a whole, so that its parts
    /// do not show through each other.
    pub fn veiled(&mut self, centre: Point, reach: f64, tint: Color, draw: impl FnOnce(&mut Self)) {
        let min = self.snap(centre - Vector::repeat(reach));
        let area = Rect::new(min.x, min.y, 2.0 * reach, 2.0 * reach);
        if !area.touches(self.view.area) {
            return;
        }
        self.flush();
        let side = f64::from(VEIL);
        let zoom = self.view.zoom.min(side / area.size().x);
        let corner = Vector::zeros();
        let outer = std::mem::replace(&mut self.view, Viewport { area, zoom, corner });
        let half = (side / self.density() / 2.0) as f32;
        set_camera(&Camera2D {
            target: vec2(half, half),
            zoom: vec2(1.0, 1.0) / half,
            render_target: Some(self.veil.clone()),
            ..Camera2D::default()
        });
        clear_background(Color::new(0.0, 0.0, 0.0, 0.0));
        draw(self);
        self.flush();
        surface::resume();
        self.view = outer;
        let source = Rect::new(0.0, 0.0, area.size().x * zoom, area.size().y * zoom);
        let texture = self.veil.texture.clone();
        self.picture(&texture, source, area.corners(), tint.into());
    }

    /// Draws a rectangle of a texture that is none of the level's pictures.
    pub fn picture(&mut self, of: &Texture2D, source: Rect, corners: [Point; 4], tint: [f32; 4]) {
        let quad = Quad {
            picture: 0,
            source,
            repeat: [false; 2],
            corners,
            tint,
        };
        let size = Vector::new(of.width().into(), of.height().into());
        self.textured(of, Piece::whole(quad, size), false, &[]);
    }
}

pub(super) fn premultiplied(Color { r, g, b, a }: Color) -> [u8; 4] {
    [r * a, g * a, b * a, a].map(|channel| (channel * 255.0).round() as u8)
}
