//! What `check` and `export` say of a game's hero, font and sounds.

use std::path::Path;

use super::*;
use crate::app::sound::tests::wav;
use crate::app::text::tests::FONT;
use crate::map::Storage;

const MAP: &str = r#"<map version="1.8" orientation="orthogonal" width="9" height="9" tilewidth="16"
    tileheight="16"><objectgroup><object id="1" type="sign" x="9" y="9" width="9" height="9">
    <properties><property name="text" value="山 ahead"/></properties></object></objectgroup></map>"#;

fn game(manifest: &str, beep: Vec<u8>) -> Project {
    let storage = Storage::from_files([
        (
            "game/surefoot.toml",
            format!("format = 1\n{manifest}").into_bytes(),
        ),
        ("game/one.tmx", MAP.into()),
        ("game/junk", "junk".into()),
        ("game/squares.ttf", FONT.into()),
        ("game/beep.wav", beep),
    ]);
    Project::in_storage(storage, Path::new("game")).unwrap()
}

fn problems(manifest: &str) -> Vec<Problem> {
    let project = game(manifest, wav(8000, 1, 0.01));
    check_media(&project, &[&project.load(&project.levels()[0]).unwrap()])
}

#[test]
fn a_file_that_cannot_be_used_is_an_error_with_its_line_and_a_remedy() {
    for (lines, code, line, words) in [
        (
            "hero = 'junk'",
            "bad_hero",
            2,
            "junk: the file is not a Tiled tileset",
        ),
        ("font = 'junk'", "bad_font", 2, "junk: cannot read the font"),
        (
            "music = 'junk'",
            "bad_sound",
            2,
            "junk: cannot read the sound",
        ),
        (
            "levels = [{ map = 'one.tmx', music = 'junk' }]",
            "bad_sound",
            2,
            "junk",
        ),
        ("[sounds]\ncoin = 'junk'", "bad_sound", 3, "junk"),
        (
            "[sounds]\njmup = 'beep.wav'",
            "unknown_sound",
            3,
            "did you mean \"jump\"?",
        ),
    ] {
        let mut errors = problems(lines);
        errors.retain(|problem| problem.severity == Severity::Error);
        let [error] = &errors[..] else {
            panic!("{lines}: {errors:?}")
        };
        assert_eq!(error.code, code);
        assert!(
            error
                .message
                .contains(&format!("surefoot.toml: line {line}: ")),
            "{error}"
        );
        assert!(
            message(error).contains(words) && !error.help.is_empty(),
            "{error}"
        );
    }
}

#[test]
fn a_sign_that_no_font_can_draw_is_a_warning_until_the_game_brings_one() {
    let [warning] = &problems("")[..] else {
        panic!()
    };
    assert!(
        warning
            .message
            .contains("one.tmx: layer \"\", object 1: the characters \"山\" are"),
        "{warning}"
    );
    assert!(problems("font = 'squares.ttf'\nmusic = 'beep.wav'").is_empty());
}

#[test]
fn what_an_npc_says_is_checked_as_a_sign_is() {
    let map = MAP.replace("sign", "npc").into_bytes();
    let files = [
        ("game/surefoot.toml", "format = 1".into()),
        ("game/one.tmx", map),
    ];
    let project = Project::in_storage(Storage::from_files(files), Path::new("game")).unwrap();
    let level = project.load(&project.levels()[0]).unwrap();
    assert_eq!(check_media(&project, &[&level])[0].code, "missing_glyph");
}

#[test]
fn a_long_list_of_missing_characters_says_how_many_it_leaves_out() {
    let message = &problems("ending = '一二三四五六七八九十'")[0].message;
    assert!(
        message.contains("surefoot.toml: ending: ") && message.contains("\" and 2 more are"),
        "{message}"
    );
}

#[test]
fn a_sound_saved_broken_keeps_its_last_good_samples_until_it_is_no_longer_named() {
    let named = "[sounds]\nCoins = 'beep.wav'";
    let mut media = Media::default();
    for (beep, errors) in [(wav(8000, 1, 0.01), 0), (b"RIFF".into(), 1)] {
        media.refresh(&game(named, beep));
        assert_eq!(media.effects[&Effect::Coin].len(), 480);
        assert_eq!(media.messages(Severity::Error).len(), errors);
    }
    media.refresh(&game("", Vec::new()));
    assert!(media.effects.is_empty() && media.problems.is_empty());
}

#[test]
fn a_view_that_is_too_small_for_a_jump_or_for_the_menus_is_a_warning() {
    for (scale, view, words) in [
        (1, "[320, 180]", None),
        (1, "[160, 144]", None),
        (1, "[128, 128]", Some("the menus' text")),
        (4, "[320, 180]", Some("2.8 tiles of game/one.tmx")),
    ] {
        let all = problems(&format!("player_scale = {scale}\n[look]\nview = {view}"));
        let found = all.iter().find(|it| it.code == "small_view");
        let is_right = found.map(|it| words.is_some_and(|words| it.message.contains(words)));
        assert_eq!(is_right, words.map(|_| true), "{found:?}");
    }
}

#[test]
fn colours_that_cannot_be_read_or_told_apart_are_a_warning_with_their_line() {
    let warnings = |lines: &str| {
        let all = problems(&format!("[look]\n{lines}")).into_iter();
        Vec::from_iter(
            all.filter(|it| it.code == "low_contrast")
                .map(|it| it.message),
        )
    };
    assert!(warnings("").is_empty());
    assert!(warnings("text = '#222'\npanel = '#eee'\naccent = '#06c'").is_empty());
    let [text] = &warnings("accent = '#00f'\npanel = '#fff'")[..] else {
        panic!()
    };
    assert!(
        text.contains("line 4: text #fff6e0 cannot be read on the panel, #ffffff"),
        "{text}"
    );
    let [accent] = &warnings("accent = '#524270'")[..] else {
        panic!()
    };
    assert!(
        accent.contains("line 3: accent #524270 cannot be told from"),
        "{accent}"
    );
}

#[test]
fn a_look_that_names_no_picture_is_an_error_and_a_word_that_the_font_lacks_a_warning() {
    let all = problems("[look]\nlogo = 'junk'\n[words]\nplay = '遊'\npage_reload = '再'");
    let has = |code, words| {
        all.iter()
            .any(|it| it.code == code && it.message.contains(words))
    };
    assert!(has("bad_picture", "line 3"), "{all:?}");
    assert!(has("missing_glyph", "the word play") && !has("missing_glyph", "page_reload"));
}
