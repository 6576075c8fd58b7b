//! Heroes as people draw them: with margins, in one sheet or many pictures, and with gaps.

use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};

use super::*;

/// A picture with an opaque block at each `[x, y, width, height]`.
fn picture(width: u32, height: u32, blocks: &[[u32; 4]]) -> Vec<u8> {
    let image = RgbaImage::from_fn(width, height, |x, y| {
        let holds = |it: &[u32; 4]| {
            (it[0]..it[0] + it[2]).contains(&x) && (it[1]..it[1] + it[3]).contains(&y)
        };
        Rgba([9, 9, 9, if blocks.iter().any(holds) { 255 } else { 0 }])
    });
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn load(tileset: &str) -> Result<Sprites, String> {
    // Three tiles of a figure 8 by 14, left of the middle and 5 px above the bottom, and a blank
    // one. The third has its legs tucked up.
    let blocks = [[2, 13, 8, 14], [34, 13, 8, 14], [66, 13, 8, 10]];
    let storage = Storage::from_files([
        ("hero.tsx", tileset.into()),
        ("sheet.png", picture(128, 32, &blocks)),
        ("tall.png", picture(100, 200, &[[0, 20, 100, 160]])),
        ("wide.png", picture(200, 60, &[[0, 0, 200, 50]])),
    ]);
    let path = Path::new("hero.tsx");
    let tileset = HeroTileset::load(path, &storage).map_err(|error| error.to_string())?;
    Sprites::new(path, &tileset, &storage)
}

fn sheet(tiles: &str) -> Result<Sprites, String> {
    load(&format!(
        r#"<tileset name="hero" tilewidth="32" tileheight="32"><image source="Sheet.png"/>{tiles}</tileset>"#
    ))
}

/// The soles at the origin, with the body of a map of 16 px tiles.
fn doing(motion: Activity, seconds: f64) -> SpriteFrame {
    SpriteFrame {
        motion,
        seconds,
        state_seconds: seconds,
        soles: Point::origin(),
        is_still: [true; 2],
        faces_left: false,
        body_height: 14.0,
    }
}

fn tile_shown(sprites: &Sprites, motion: Activity, seconds: f64) -> f64 {
    sprites.quad(doing(motion, seconds)).source.min.x / 32.0
}

#[test]
fn the_figure_stands_on_its_soles_whatever_its_margins_and_turns_on_the_spot() {
    let sprites = sheet(r#"<tile id="0" class="Idle"/><tile id="2" type="jump"/>"#).unwrap();
    for motion in [Activity::Stand, Activity::Jump] {
        let mut at = doing(motion, 0.0);
        assert_eq!(
            sprites.quad(at).corners,
            Rect::new(-6.0, -27.0, 32.0, 32.0).corners()
        );
        at.faces_left = true;
        let [left, right, ..] = sprites.quad(at).corners;
        assert_eq!((left.x, right.x), (6.0, -26.0));
    }
}

#[test]
fn a_figure_drawn_facing_left_is_flipped_to_face_right() {
    let property =
        r#"<properties><property name="faces_left" type="bool" value="true"/></properties>"#;
    let sprites = sheet(&format!(r#"{property}<tile id="0" type="stand"/>"#)).unwrap();
    assert_eq!(sprites.quad(doing(Activity::Stand, 0.0)).corners[0].x, 6.0);
}

#[test]
fn pixel_art_is_scaled_by_whole_numbers_towards_the_body() {
    let sprites = sheet(r#"<tile id="0" type="stand"/>"#).unwrap();
    let scales = [7.0, 11.0, 14.0, 18.0, 28.0, 52.0].map(|body| sprites.scale(body));
    assert_eq!(scales, [0.5, 1.0, 1.0, 1.0, 2.0, 4.0]);
}

#[test]
fn large_pictures_of_different_sizes_are_fitted_to_the_body_each_on_its_own_soles() {
    let sprites = load(
        r#"{"type": "tileset", "name": "hero", "tilewidth": 200, "tileheight": 200, "tiles": [
            {"id": 0, "type": "stand", "image": "tall.png"},
            {"id": 7, "type": "dead", "image": "wide.png"}]}"#,
    )
    .unwrap();
    let covered = |motion| {
        let at = SpriteFrame {
            body_height: 40.0,
            ..doing(motion, 0.0)
        };
        Rect::around(sprites.quad(at).corners).unwrap()
    };
    assert_eq!(
        covered(Activity::Stand),
        Rect::new(-12.5, -45.0, 25.0, 50.0)
    );
    assert_eq!(covered(Activity::Dead), Rect::new(-25.0, -12.5, 50.0, 15.0));
}

#[test]
fn a_missing_motion_shows_the_nearest_that_is_there() {
    let three =
        r#"<tile id="0" type="stand"/><tile id="1" type="walk"/><tile id="2" type="jump"/>"#;
    let (three, one) = (
        sheet(three).unwrap(),
        sheet(r#"<tile id="1" type="climb"/>"#).unwrap(),
    );
    use Activity::*;
    for (motion, tile) in [
        (Win, 0.0),
        (Push, 1.0),
        (Climb, 1.0),
        (Fall, 2.0),
        (Dead, 2.0),
    ] {
        assert_eq!(tile_shown(&three, motion, 0.0), tile, "{motion:?}");
        assert_eq!(tile_shown(&one, motion, 0.0), 1.0, "{motion:?}");
    }
}

#[test]
fn still_tiles_of_one_class_loop_and_a_death_holds_its_last_frame() {
    let sprites = sheet(
        r#"<tile id="0" type="walk"/><tile id="1" type="walk"/><tile id="3" type="dead"><animation>
        <frame tileid="2" duration="120"/><frame tileid="3" duration="100"/></animation></tile>"#,
    )
    .unwrap();
    let shown = |motion| [0.0, 0.15, 0.25].map(|seconds| tile_shown(&sprites, motion, seconds));
    assert_eq!(shown(Activity::Walk), [0.0, 1.0, 0.0]);
    assert_eq!(shown(Activity::Dead), [2.0, 3.0, 3.0]);
}

#[test]
fn a_hero_that_cannot_be_shown_is_refused_and_a_slip_in_a_class_is_pointed_out() {
    let lost = r#"<tileset name="h" tilewidth="8" tileheight="8"><tile id="0" type="stand">
        <image source="lost.png"/></tile></tileset>"#;
    for (outcome, words) in [
        (sheet(""), "set its Class to one of: stand, walk"),
        (sheet(r#"<tile id="3" type="stand"/>"#), "is blank"),
        (
            sheet(r#"<tile id="9" type="stand"/>"#),
            "tile 9, which has no picture",
        ),
        (load(lost), "lost.png is not there"),
    ] {
        let refusal = outcome.err().unwrap();
        assert!(
            refusal.starts_with("hero.tsx: ") && refusal.contains(words),
            "{refusal}"
        );
    }
    let sprites =
        sheet(r#"<tile id="0" type="stand"/><tile id="1" type="wlak"/><tile id="2" type="hat"/>"#);
    let [warning] = &sprites.unwrap().warnings[..] else {
        panic!()
    };
    assert!(warning.contains(r#"did you mean "walk"?"#));
}

#[test]
fn a_shot_is_centred_and_turned_and_never_stands_in_for_the_hero() {
    let sprites = sheet(
        r#"<tile id="0" class="Shot"/><tile id="1" class="attack"/><tile id="2" class="jump"/>"#,
    )
    .unwrap();
    assert_eq!(sprites.warnings, [""; 0]);
    assert_eq!(tile_shown(&sprites, Activity::Stand, 0.0), 2.0);
    assert_eq!(
        [Activity::Attack, Activity::Hurt].map(|it| sprites.length(it)),
        [Some(0.1), None]
    );
    let at = SpriteFrame {
        faces_left: true,
        ..doing(Activity::Attack, 0.0)
    };
    assert_eq!(
        sprites.shot(at).unwrap().corners[0],
        Point::new(16.0, -16.0)
    );
    assert!(sheet(r#"<tile id="0" class="shot"/>"#).is_err());
}
