//! `surefoot bake`: a map's merged outlines, as a summary, JSON or a picture.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;

use super::options::MapFlags;
use super::outputs::{OutputKind, Outputs};
use super::subject::Subject;
use crate::check::Drawing;
use crate::game::ReplayHeader;
use crate::map::{Level, Role};
use crate::terrain::{Outline, Terrain};

#[derive(clap::Args)]
#[command(
    after_help = "Breakables are among the solid outlines, as they are before any is broken.

Examples:
  surefoot bake cave.tmx
  surefoot bake cave.tmx --json > outlines.json
  surefoot bake cave.tmx --role Ground=solid --svg outlines.svg"
)]
pub(super) struct Bake {
    /// A Tiled map, TMX or JSON
    map: PathBuf,
    /// Print every outline as JSON, in place of the summary
    #[arg(long)]
    json: bool,
    /// Draw the outlines over the map, into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    flags: MapFlags,
}

#[derive(Serialize)]
struct Baked {
    outlines: Vec<BakedOutline>,
}

#[derive(Serialize)]
struct BakedOutline {
    role: &'static str,
    closed: bool,
    points: Vec<[f64; 2]>,
    /// The edges that are not plain rock.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    materials: Vec<BakedMaterial>,
}

#[derive(Serialize)]
struct BakedMaterial {
    edge: usize,
    friction: f64,
    bounce: f64,
    /// In map pixels a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    conveyor: Option<f64>,
}

impl BakedOutline {
    fn new(outline: &Outline, scale: f64) -> Self {
        let materials = (0..outline.edges().count()).map(|edge| (edge, outline.material(edge)));
        let special = materials.filter(|(_, material)| *material != Default::default());
        Self {
            role: outline.role.name(),
            closed: outline.closed,
            points: outline.points.iter().map(|&point| point.into()).collect(),
            materials: special
                .map(|(edge, material)| BakedMaterial {
                    edge,
                    friction: material.friction,
                    bounce: material.bounce,
                    conveyor: Some(material.conveyor * scale).filter(|speed| *speed != 0.0),
                })
                .collect(),
        }
    }
}

impl Bake {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let outputs = Outputs::check(&[("--svg", &self.svg, OutputKind::Drawing)], [&self.map])?;
        let subject = Subject::find(&self.map)?;
        subject.note().into_iter().for_each(super::say);
        let level = self
            .flags
            .load(&subject, &ReplayHeader::default(), &outputs)?;
        let terrain = Terrain::merge(&level);
        outputs.write(OutputKind::Drawing, |out| {
            out.write_all(Drawing::new(&level, &terrain).finish().as_bytes())
        })?;
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            let outlines = terrain
                .outlines()
                .iter()
                .map(|it| BakedOutline::new(it, level.scale()))
                .collect();
            serde_json::to_writer(&mut out, &Baked { outlines }).map_err(io::Error::from)?;
            writeln!(out)?;
        } else {
            write!(out, "{}: ", self.map.display())?;
            summarise(&mut out, &level, &terrain)?;
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Shapes in and outlines and edges out: in all, then for each role that the map uses.
fn summarise(out: &mut impl Write, level: &Level, terrain: &Terrain) -> io::Result<()> {
    let mut roles = std::collections::BTreeMap::<Role, [usize; 3]>::new();
    for (shape, _) in level.placed_shapes() {
        roles.entry(shape.role).or_default()[0] += 1;
    }
    for outline in terrain.outlines() {
        let counts = roles.entry(outline.role).or_default();
        counts[1] += 1;
        counts[2] += outline.edges().count();
    }
    let phrase = |[shapes, outlines, edges]: [usize; 3]| {
        let [shapes, outlines, edges] = [(shapes, "shape"), (outlines, "outline"), (edges, "edge")]
            .map(|(count, noun)| crate::check::counted(count, noun));
        format!("{shapes} in, {outlines} and {edges} out")
    };
    let totals = [0, 1, 2].map(|i| roles.values().map(|counts| counts[i]).sum());
    writeln!(out, "{}", phrase(totals))?;
    for (role, counts) in roles {
        writeln!(out, "  {role:8} {}", phrase(counts))?;
    }
    Ok(())
}
