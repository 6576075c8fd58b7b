//! How a game looks around its levels, and what it shows: `[look]` and `[show]`.

use std::fmt;

use super::Asset;

/// The contrast that text needs with what is behind it, and that large text needs: WCAG 2's level AA.
pub(crate) const READABLE: f32 = 4.5;
const READABLE_IF_LARGE: f32 = 3.0;

/// What `[look]` says. What it leaves out is as in the demo.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    pub title_picture: Option<Asset>,
    pub logo: Option<Asset>,
    pub icon: Option<Asset>,
    /// The width and height in view, in map pixels.
    pub view: Option<[u32; 2]>,
    pub text: Option<Rgb>,
    pub panel: Option<Rgb>,
    pub accent: Option<Rgb>,
    pub round: Option<bool>,
    /// The line of the last colour, for a warning.
    pub(super) line: usize,
}

impl Look {
    /// The three pictures, each with its key in `[look]`.
    pub fn pictures(&self) -> [(&'static str, Option<&Asset>); 3] {
        [
            ("title_picture", self.title_picture.as_ref()),
            ("logo", self.logo.as_ref()),
            ("icon", self.icon.as_ref()),
        ]
    }

    pub fn is_round(&self) -> bool {
        self.round.unwrap_or(true)
    }

    pub fn line(&self) -> usize {
        self.line
    }

    /// All the interface's colours, from the three that an author picks.
    pub fn palette(&self) -> Palette<Rgb> {
        let text = self.text.unwrap_or(Rgb(0xfff6e0));
        let panel = self.panel.unwrap_or(Rgb(0x3a3158));
        let accent = self.accent.unwrap_or(Rgb(0xffcb47));
        let [deep, button] = match self.panel {
            None => [Rgb(0x2b2340), Rgb(0x524270)],
            Some(_) if panel.luminance() < text.luminance() => {
                [panel.mixed(BLACK, 0.3), panel.mixed(text, 0.12)]
            }
            Some(_) => [panel.mixed(text, 0.1), panel.mixed(WHITE, 0.6)],
        };
        let or_text = |colour: Rgb, least: f32| {
            let is_read = [panel, deep].iter().all(|it| it.contrast(colour) >= least);
            if is_read { colour } else { text }
        };
        let faint = match self.text.or(self.panel) {
            None => Rgb(0xa48fc4),
            Some(_) => or_text(text.mixed(panel, 0.25), READABLE),
        };
        // One of black and white can be read on any colour.
        let mut inks = [deep, text, WHITE].into_iter();
        Palette {
            text,
            faint,
            highlight: or_text(accent, READABLE_IF_LARGE),
            panel,
            deep,
            button,
            accent,
            accent_edge: (self.accent).map_or(Rgb(0xf59e38), |it| it.mixed(BLACK, 0.25)),
            on_accent: (inks.find(|it| it.contrast(accent) >= READABLE)).unwrap_or(BLACK),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Palette<C> {
    pub text: C,
    /// For text that matters less, and for text that stands out.
    pub faint: C,
    pub highlight: C,
    pub panel: C,
    /// For shadows, outlines, the HUD and what is set into a panel.
    pub deep: C,
    pub button: C,
    /// The button that has the focus, its lower edge, and its text.
    pub accent: C,
    pub accent_edge: C,
    pub on_accent: C,
}

impl<C> Palette<C> {
    pub fn map<D>(self, convert: impl Fn(C) -> D) -> Palette<D> {
        Palette {
            text: convert(self.text),
            faint: convert(self.faint),
            highlight: convert(self.highlight),
            panel: convert(self.panel),
            deep: convert(self.deep),
            button: convert(self.button),
            accent: convert(self.accent),
            accent_edge: convert(self.accent_edge),
            on_accent: convert(self.on_accent),
        }
    }
}

/// An sRGB colour, as `0xrrggbb`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rgb(pub u32);

const BLACK: Rgb = Rgb(0);
const WHITE: Rgb = Rgb(0xffffff);

impl Rgb {
    /// Takes `#rrggbb`, `#rgb` and Tiled's `#ffrrggbb`, with or without the `#`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#').to_ascii_lowercase();
        let digits = match digits.len() {
            3 => digits.chars().flat_map(|it| [it, it]).collect(),
            6 => digits,
            8 => digits.strip_prefix("ff")?.to_owned(),
            _ => return None,
        };
        let push = |so_far: u32, digit: char| Some(so_far << 4 | digit.to_digit(16)?);
        digits.chars().try_fold(0, push).map(Self)
    }

    fn channels(self) -> [f32; 3] {
        [16, 8, 0].map(|shift| (self.0 >> shift & 0xff) as f32)
    }

    fn mixed(self, other: Self, share: f32) -> Self {
        let pairs = self.channels().into_iter().zip(other.channels());
        let mixed = pairs.map(|(own, other)| (own + (other - own) * share).round() as u32);
        Self(mixed.fold(0, |so_far, channel| so_far << 8 | channel))
    }

    fn luminance(self) -> f32 {
        let [red, green, blue] = self.channels().map(|it| match it / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// WCAG 2's ratio: 1 for one colour, and 21 for black and white.
    pub fn contrast(self, other: Self) -> f32 {
        let [a, b] = [self, other].map(|it| it.luminance() + 0.05);
        a.max(b) / a.min(b)
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}

/// What a game shows of the parts that `[show]` can turn off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Show {
    pub clock: bool,
    pub results: bool,
    pub level_select: bool,
    /// Whether the first level plays itself behind the title.
    pub autoplay: bool,
    pub ghost: bool,
    /// The dots along a path.
    pub paths: bool,
    pub lab: bool,
}

impl Show {
    pub(super) const KEYS: [&str; 7] = [
        "clock",
        "results",
        "level_select",
        "autoplay",
        "ghost",
        "paths",
        "lab",
    ];

    /// `written` has the keys that the game sets.
    pub(super) fn new(written: &[(&str, bool)], lab_unless_set: bool) -> Self {
        let [clock, results, level_select, autoplay, ghost, paths, lab] =
            Self::KEYS.map(|key| written.iter().find(|it| it.0 == key).map(|it| it.1));
        let is_on = |written| written != Some(false);
        Self {
            clock: is_on(clock),
            results: is_on(results),
            level_select: is_on(level_select),
            autoplay: is_on(autoplay),
            ghost: is_on(ghost),
            paths: is_on(paths),
            lab: lab.unwrap_or(lab_unless_set),
        }
    }
}

impl Default for Show {
    fn default() -> Self {
        Self::new(&[], true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_read_as_people_copy_it() {
        for text in ["#ff8800", "FF8800", " #F80 ", "#ffff8800"] {
            assert_eq!(Rgb::parse(text), Some(Rgb(0xff8800)), "{text}");
        }
        for text in [
            "",
            "orange",
            "#ff880",
            "#80ff8800",
            "+f8800",
            "#é0",
            "#ff88zz",
        ] {
            assert_eq!(Rgb::parse(text), None, "{text}");
        }
    }

    #[test]
    fn contrast_is_wcags() {
        assert!((BLACK.contrast(WHITE) - 21.0).abs() < 1e-3);
        assert!(Rgb(0x767676).contrast(WHITE) > READABLE);
        assert!(Rgb(0x777777).contrast(WHITE) < READABLE);
    }

    #[test]
    fn if_text_can_be_read_on_its_panel_then_all_that_is_made_from_them_can() {
        let mut random = fastrand::Rng::with_seed(27);
        for _ in 0..20_000 {
            let [text, panel, accent] = [(); 3].map(|()| Some(Rgb(random.u32(..1 << 24))));
            let look = Look {
                text,
                panel,
                accent,
                ..Look::default()
            };
            let it = look.palette();
            assert!(it.on_accent.contrast(it.accent) >= READABLE, "{it:?}");
            if it.text.contrast(it.panel) >= READABLE {
                let on_panels =
                    [it.faint, it.highlight].map(|ink| [(ink, it.panel), (ink, it.deep)]);
                for (ink, back) in on_panels.concat().into_iter().chain([(it.text, it.button)]) {
                    assert!(ink.contrast(back) >= READABLE_IF_LARGE, "{it:?}");
                }
            }
        }
    }
}
