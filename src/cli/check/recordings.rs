//! The folder of `--replays`: a recording for each finding that has one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::anyhow;

use crate::check::{Playtest, Problem};
use crate::cli::outputs::{self, OutputKind, Outputs};

pub(super) struct Recordings {
    folder: PathBuf,
    /// How many recordings have been saved under each name. Names are in lower case, since some
    /// file systems ignore case.
    counts: BTreeMap<String, usize>,
}

impl Recordings {
    /// Makes the folder if it is not there.
    pub fn new(named: &Path) -> anyhow::Result<Self> {
        let folder = outputs::folder(named)?;
        std::fs::create_dir_all(&folder).map_err(|error| {
            anyhow!("--replays {}: cannot be written: {error}\n  help: name a folder that exists or can be made", named.display())
        })?;
        Ok(Self {
            folder,
            counts: BTreeMap::new(),
        })
    }

    /// Saves a finding's recording as `LEVEL-CODE-NUMBER.replay`, and names that in the finding.
    pub fn save(
        &mut self,
        playtest: &Playtest,
        finding: &mut Problem,
        others: &Outputs,
    ) -> anyhow::Result<()> {
        let Some(recording) = playtest.recording(finding) else {
            return Ok(());
        };
        let level = playtest
            .start
            .level()
            .entry()
            .file_stem()
            .unwrap_or_default();
        let name = format!("{}-{}", level.display(), finding.code);
        let count = self.counts.entry(name.to_lowercase()).or_default();
        *count += 1;
        let path = self.folder.join(format!("{name}-{count}.replay"));
        others.keep_off([&path])?;
        (finding.evidence.iter_mut()).for_each(|it| it.file = Some(path.display().to_string()));
        let output = Outputs::check(&[("--replays", &Some(path), OutputKind::Recording)], [])?;
        output.write(OutputKind::Recording, |out| write!(out, "{recording}"))
    }
}
