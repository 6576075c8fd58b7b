//! Small maps in the styles of other engines, and what must be guessed for each.

use super::words::Sense;
use super::*;
use crate::geometry::Rect;
use crate::map::Storage;
use crate::map::tests::{object, objects, tileset};

/// A map of 20 by 12 cells. Its tiles are 16 px unless a test says otherwise.
struct Map {
    tile: u32,
    /// The `tile` elements of its tileset.
    tiles: String,
    layers: String,
}

const FLOOR: &str = "####################";

fn map() -> Map {
    Map {
        tile: 16,
        tiles: String::new(),
        layers: String::new(),
    }
}

impl Map {
    fn of_tiles(mut self, tiles: &str) -> Self {
        self.tiles = tiles.to_owned();
        self
    }

    /// A tile layer, from its lowest rows. `#` is tile 0, and a digit is the tile with that id.
    fn layer(self, name: &str, rows: &[&str]) -> Self {
        let gid = |cell: char| match cell {
            '#' => "1".to_owned(),
            digit => digit.to_digit(10).map_or(0, |id| id + 1).to_string(),
        };
        let row = |row: &str| Vec::from_iter(format!("{row:20}").chars().map(gid)).join(",");
        let all = std::iter::repeat_n("", 12 - rows.len()).chain(rows.iter().copied());
        let rows: Vec<_> = all.map(row).collect();
        self.with(&crate::map::tests::layer(name, &rows.join("/")))
    }

    fn floor(self) -> Self {
        self.layer("Solid", &[FLOOR])
    }

    /// An object layer, from each object's attributes.
    fn objects(self, name: &str, each: &[&str]) -> Self {
        let inside: String = each.iter().map(|it| object(it, "")).collect();
        self.with(&objects(name, &inside))
    }

    fn with(mut self, xml: &str) -> Self {
        self.layers += xml;
        self
    }

    fn options(&self) -> LoadOptions {
        let (tile, layers) = (self.tile, &self.layers);
        let tileset = tileset(&self.tiles).replace("\"16\"", &format!("\"{tile}\""));
        let tileset = tileset.replace("t.png\"", "t.png\" width=\"512\" height=\"512\"");
        let xml = format!(
            r#"<map orientation="orthogonal" width="20" height="12" tilewidth="{tile}" tileheight="{tile}">{tileset}{layers}</map>"#
        );
        LoadOptions::default().storage(Storage::from_files([("map.tmx", xml.into_bytes())]))
    }

    fn guess(&self) -> Guess {
        Guess::of("map.tmx".as_ref(), &self.options()).unwrap()
    }

    /// As it is with the guess.
    fn level(&self) -> Level {
        Level::load_with("map.tmx", &self.guess().added_to(self.options())).unwrap()
    }

    #[track_caller]
    fn gives(&self, wanted: &[&str]) {
        let roles = self.guess().roles.into_iter();
        let mut roles: Vec<_> = roles.map(|it| format!("{}={}", it.word, it.role)).collect();
        let mut wanted = wanted.to_vec();
        roles.sort();
        wanted.sort();
        assert_eq!(roles, wanted);
    }

    /// The offers, and then the role of each object.
    fn outcome(&self) -> String {
        let (guess, mut options) = (self.guess(), self.options());
        options.keeps_sightings = true;
        let level = Level::load_with("map.tmx", &guess.added_to(options)).unwrap();
        let offers = (guess.offers.iter()).map(|it| format!("{}={}? ", it.word, it.role));
        let objects = seen(&level).filter(|it| it.bounds.is_some());
        let roles = Vec::from_iter(objects.map(|it| it.role.map_or("-", Role::name)));
        String::from_iter(offers) + &roles.join(" ")
    }

    fn scale(&self) -> f64 {
        self.guess().scale.map_or(1.0, |it| it.0)
    }
}

const PLAYER: &str = r#"name="player" x="16" y="160" width="16" height="16""#;
const FLOOR_BOX: &str = r#"x="0" y="176" width="320" height="16""#;

/// A square of one cell that stands on the floor, in this column.
fn standing(attributes: &str, column: u32) -> String {
    let x = column * 16;
    format!(r#"{attributes} x="{x}" y="160" width="16" height="16""#)
}

/// What becomes of the player and these objects, each with its attributes and its properties.
fn outcome(layer: &str, each: &[(&str, &str)]) -> String {
    let placed = (each.iter().zip(4..)).map(|(it, n)| object(&standing(it.0, 2 * n), it.1));
    let map = map().floor().objects("a", &[PLAYER]);
    (map.with(&objects(layer, &String::from_iter(placed)))).outcome()
}

fn tile(id: u32, properties: &str) -> String {
    let properties = crate::map::tests::properties(properties);
    format!(r#"<tile id="{id}">{properties}</tile>"#)
}

#[test]
fn names_are_read_by_their_words_in_several_languages() {
    for (name, sense) in [
        ("blockedLayer", Sense::Collision),
        ("Plateformes", Sense::Ground),
        ("chão", Sense::Ground),
        ("Ground Decoration", Sense::Scenery),
        ("backgroundLayer", Sense::Scenery),
        ("dead trees", Sense::Scenery),
        ("floor_spikes", Sense::Is(Role::Hazard)),
        ("Don't Touch", Sense::Is(Role::Hazard)),
        ("OneWayTopPlatform", Sense::Is(Role::OneWay)),
        ("Münzen", Sense::Is(Role::Coin)),
        ("enemySpawn", Sense::Is(Role::Enemy)),
        ("enemy_walls", Sense::Marker),
        ("bossRoom", Sense::Marker),
        ("Spawn Point 1", Sense::Is(Role::Spawn)),
    ] {
        assert_eq!(Sense::of(name), Some(sense), "{name}");
    }
    for name in ["Tile Layer 1", "fireflies", "battery", "", "#"] {
        assert_eq!(Sense::of(name), None, "{name}");
    }
}

#[test]
fn every_layer_that_is_named_like_ground_is_ground() {
    (map().layer("BG", &[FLOOR; 12]).layer("Terrain", &[FLOOR]))
        .layer("Platforms", &["     ###", "", ""])
        .gives(&["Terrain=solid", "Platforms=solid"]);
}

#[test]
fn rectangles_are_the_ground_and_the_tiles_under_them_only_its_picture() {
    let art = || map().layer("Ground tiles", &[FLOOR]);
    (art()
        .objects("floor", &[FLOOR_BOX])
        .objects("pipes", &[&standing("", 8)]))
    .gives(&["floor=solid", "pipes=solid"]);
    art()
        .objects("Object Layer 1", &[FLOOR_BOX, PLAYER])
        .gives(&["Object Layer 1=solid"]);
}

#[test]
fn the_player_starts_on_ground_that_is_a_loop_of_line_and_inside_a_room_that_is_one() {
    use crate::game::{Backend, Game};
    let start = |height: u32, more: &str| {
        let line = format!(r#"<polyline points="0,0 200,0 200,{height} 0,{height} 0,0"/>"#);
        let line = format!(r#"<object x="0" y="{}">{line}</object>"#, 192 - height);
        let level = map()
            .with(&objects("solid", &(line + &object(more, ""))))
            .level();
        let game = Game::new(level.into(), Tuning::default(), Backend::Engine);
        game.player().position.y.round()
    };
    let ledge = |x| format!(r#"x="{x}" y="128" width="32" height="16""#);
    assert_eq!(start(64, &ledge(240)), 128.0);
    assert_eq!(start(160, &ledge(100)), 192.0);
}

#[test]
fn among_nameless_layers_the_ground_is_the_one_that_the_rest_stands_on() {
    (map().layer("Tile Layer 1", &[FLOOR; 12]))
        .layer("Tile Layer 2", &["  #    #      #", "  #    #      #", ""])
        .layer("Tile Layer 3", &[FLOOR])
        .gives(&["Tile Layer 3=solid"]);
}

#[test]
fn a_second_nameless_layer_is_ground_if_things_stand_on_it() {
    let ledge = || map().floor().layer("Extra", &["     ####", "", "", "", ""]);
    let coins = [80, 112].map(|x| format!(r#"type="coin" x="{x}" y="96" width="16" height="16""#));
    ledge().gives(&[]);
    ledge()
        .objects("a", &[&coins[0], &coins[1]])
        .gives(&["Extra=solid"]);
}

#[test]
fn a_background_or_a_foreground_is_the_ground_if_nothing_else_is() {
    map()
        .layer("background", &[FLOOR])
        .gives(&["background=solid"]);
    (map()
        .layer("background", &[FLOOR; 5])
        .layer("foreground", &[FLOOR]))
    .gives(&["foreground=solid"]);
}

#[test]
fn in_a_layer_with_no_empty_cells_the_sky_is_air() {
    let mut rows = ["11111111111111111111"; 12];
    rows[11] = FLOOR;
    map()
        .layer("world", &rows)
        .gives(&["world=solid", "t#1=decor"]);
    rows[10] = "22222222222222222222";
    (map().layer("world", &rows).objects("a", &[PLAYER])).gives(&[
        "world=solid",
        "t#1=decor",
        "t#2=decor",
    ]);
}

#[test]
fn tiles_that_are_marked_in_any_way_are_solid_and_the_others_are_not() {
    for (property, word) in [
        ("hasCollider:bool=true", "hasCollider=solid"),
        ("blocked:string=", "blocked:=solid"),
        ("isSolid:int=1", "isSolid:1=solid"),
        ("type:string=wall", "type:wall=solid"),
    ] {
        let map = map()
            .of_tiles(&tile(0, property))
            .layer("Ground", &["   1  1", FLOOR]);
        map.gives(&[word]);
        assert_eq!(map.level().shapes().count(), 20, "{word}");
    }
}

#[test]
fn a_few_special_tiles_do_not_stand_for_all_the_ground() {
    let map = (map().of_tiles(r#"<tile id="1" type="Slope"/><tile id="2" type="OneWayTop"/>"#))
        .layer("Ground", &["  22", "", "      1111", FLOOR]);
    map.gives(&["Ground=solid", "OneWayTop=one_way"]);
    assert!(String::from_iter(map.guess().not_understood).starts_with("\"Slope\" is no slope"));
}

#[test]
fn a_solid_tile_may_be_marked_as_a_hazard_too() {
    let tiles = tile(0, "collides:bool=true") + &tile(1, "collides:bool=true isSpike:bool=true");
    let map = map()
        .of_tiles(&tiles)
        .layer("Ground", &["        1", FLOOR]);
    map.gives(&["isSpike=hazard"]);
    assert_eq!(
        map.level()
            .shapes()
            .filter(|it| it.role == Role::Hazard)
            .count(),
        1
    );
}

#[test]
fn scenery_that_is_painted_with_solid_tiles_does_not_block() {
    (map()
        .of_tiles(&tile(0, "collides:bool=true"))
        .layer("Back wall deco", &["    ##", ""]))
    .layer("Ground", &[FLOOR])
    .layer("Foreground", &["         #", ""])
    .gives(&["Back wall deco=decor", "Foreground=decor"]);
}

#[test]
fn a_layer_in_a_group_of_scenery_is_scenery_whatever_its_name() {
    let walls = map().layer("Walls", &["     ####", "     ####", ""]).layers;
    (map()
        .with(&format!(r#"<group name="Backdrop">{walls}</group>"#))
        .layer("Main", &[FLOOR]))
    .gives(&["Main=solid"]);
}

#[test]
fn platforms_are_one_way_among_plain_shapes_or_where_they_would_bar_the_way() {
    let ledge = r#"type="platform" x="64" y="144" width="64" height="4""#;
    map()
        .objects("collision", &[FLOOR_BOX, ledge])
        .gives(&["platform=one_way"]);
    let shaft = ["#########  #########", "", "", FLOOR];
    (map()
        .layer("Terrain", &shaft)
        .layer("Platforms", &["         ##", "", "", ""]))
    .objects("a", &[PLAYER])
    .gives(&["Terrain=solid", "Platforms=one_way"]);
}

#[test]
fn what_marks_the_limits_of_the_map_is_not_ground() {
    let whole = |name| format!(r#"name="{name}" x="0" y="0" width="320" height="192""#);
    map()
        .floor()
        .objects("a", &[&whole("bounds"), PLAYER])
        .gives(&[]);
    (map().objects("walls", &[FLOOR_BOX, &whole("camera")]))
        .gives(&["walls=solid", "camera=decor"]);
}

#[test]
fn things_are_known_by_class_name_property_or_layer() {
    let all = [
        ("", "type:string=goomba"),
        (r#"type="Fruit""#, ""),
        (r#"name="Saw""#, ""),
    ];
    assert_eq!(outcome("b", &all), "spawn enemy coin hazard");
    (map()
        .floor()
        .objects("a", &[&standing(r#"name="hero""#, 1)]))
    .objects("levelExit", &[&standing("", 18)])
    .layer("Leitern", &["       #", ""])
    .gives(&["hero=spawn", "levelExit=exit", "Leitern=ladder"]);
}

#[test]
fn what_is_only_scenery_or_means_nothing_is_left_alone() {
    let stranger = object(&standing(r#"name="Bob""#, 9), "age:int=3");
    let map = (map()
        .floor()
        .objects("BG details", &[&standing(r#"name="fire""#, 5)]))
    .with(&objects("Entities", &stranger));
    map.gives(&[]);
    assert_eq!(
        map.guess().left_alone,
        [
            r#"in layer "BG details": "fire""#,
            r#"in layer "Entities": "Bob""#
        ]
    );
}

#[test]
fn a_long_box_is_the_stretch_that_a_square_enemy_walks() {
    let range = r#"name="Worm" x="96" y="160" width="160" height="16""#;
    let level = map().floor().objects("Entities", &[range]).level();
    let enemy = &level.things()[0];
    assert_eq!(
        (enemy.role, enemy.bounds),
        (Role::Enemy, Rect::new(168.0, 160.0, 16.0, 16.0))
    );
}

#[test]
fn tiles_that_say_they_do_not_collide_are_still_what_their_layer_holds() {
    let map = (map().of_tiles(&tile(1, "collides:bool=false")).floor())
        .layer("Coins", &["     11", ""])
        .layer("Traps", &["         1", ""])
        .layer("Other", &["   1", ""]);
    map.gives(&["layer:Coins=coin", "layer:Traps=hazard"]);
    assert_eq!(
        (map.level().things().len(), map.level().shapes().count()),
        (2, 21)
    );
}

#[test]
fn an_object_that_is_marked_as_collidable_is_still_what_it_is_called() {
    let all = [r#"name="cash""#, r#"name="door""#].map(|it| (it, "collidable:bool=true"));
    assert_eq!(outcome("b", &all), "spawn coin exit");
}

#[test]
fn a_lone_polygon_over_the_tiles_is_a_slope() {
    let slope = r#"<object x="96" y="176"><polygon points="0,0 32,-32 32,0"/></object>"#;
    (map()
        .layer("Art", &["      ##", "      ##", FLOOR])
        .objects("Ground", &[FLOOR_BOX]))
    .with(&objects("Extra", slope))
    .gives(&["Ground=solid", "Extra=solid"]);
}

#[test]
fn a_few_shapes_in_a_layer_of_ground_make_it_solid_unless_it_pictures_other_collision() {
    let shaped =
        r#"<tile id="1"><objectgroup><object width="16" height="8"/></objectgroup></tile>"#;
    let ground = || {
        map()
            .of_tiles(shaped)
            .layer("Platforms", &["#######11###########"])
    };
    ground().gives(&["Platforms=solid"]);
    ground()
        .layer("Colliders", &[FLOOR])
        .gives(&["Colliders=solid"]);
}

#[test]
fn a_name_that_says_more_than_a_shared_class_wins() {
    let floor = format!(r#"type="Block" name="wall" {FLOOR_BOX}"#);
    (map().objects("a", &[&floor, &standing(r#"type="Block" name="death""#, 9)]))
        .gives(&["Block=solid", "name:death=hazard"]);

    let [slime, chest] = ["slime", "chest"].map(|it| format!(r#"type="spawn" name="{it}""#));
    let all = [
        (&*slime, ""),
        (&chest, ""),
        (r#"name="spawn" type="Grunt""#, ""),
    ];
    assert_eq!(outcome("b", &all), "spawn enemy decor decor");
}

#[test]
fn a_door_is_the_exit_unless_there_are_many_or_the_player_starts_at_it() {
    let door = (r#"type="Door""#, "");
    assert_eq!(outcome("b", &[door]), "spawn exit");
    assert_eq!(outcome("b", &[door; 3]), "spawn - - -");
    (map().floor().objects("a", &[PLAYER, &standing(door.0, 3)])).gives(&[]);
    (map().floor().layer("Flagpole", &["                  #"; 6])).gives(&["Flagpole=exit"]);
}

#[test]
fn a_key_that_opens_nothing_is_a_pickup_and_a_gate_that_nothing_opens_lets_the_player_by() {
    let all = [(r#"name="key""#, ""), (r#"name="gate""#, "")];
    assert_eq!(outcome("b", &all), "spawn coin decor");
}

#[test]
fn the_player_is_as_tall_as_the_spawn_or_the_enemies_if_that_fits() {
    let tall = |role, x| format!(r#"type="{role}" x="{x}" y="144" width="32" height="32""#);
    let scale = |rows: &[&str], it: &str| map().layer("Solid", rows).objects("a", &[it]).scale();
    assert_eq!(scale(&[FLOOR], PLAYER), 1.0);
    assert_eq!(scale(&[FLOOR], &tall("player", 16)), 2.0);
    assert_eq!(scale(&[FLOOR], &tall("enemy", 200)), 2.0);
    let mut tunnel = ["        ####"; 12];
    (tunnel[10], tunnel[11]) = ("", FLOOR);
    assert_eq!(scale(&tunnel, &tall("player", 16)), 1.0);
}

#[test]
fn with_nothing_to_go_by_the_player_is_taller_than_a_small_tile_only() {
    assert_eq!(map().floor().scale(), 1.5);
    assert_eq!(Map { tile: 64, ..map() }.floor().scale(), 1.0);
}

#[test]
fn the_jump_is_as_high_as_the_way_to_the_exit_needs() {
    let jump = |step: usize| {
        let mut rows = vec!["          ##########"; step];
        rows.push(FLOOR);
        let exit = format!(
            r#"type="exit" x="288" y="{}" width="16" height="16""#,
            160 - 16 * step
        );
        map()
            .layer("Solid", &rows)
            .objects("a", &[PLAYER, &exit])
            .guess()
            .jump
    };
    assert_eq!(
        [2, 3, 4, 6, 9].map(jump),
        [None, Some(1.5), Some(2.0), Some(3.0), None]
    );
}

#[test]
fn a_layer_is_told_from_objects_of_its_name_and_needs_no_name() {
    map().layer("", &[FLOOR]).gives(&["layer:=solid"]);
    let map = map()
        .layer("Main", &[FLOOR])
        .objects("a", &[&standing(r#"name="main""#, 5)]);
    map.gives(&["layer:Main=solid"]);
    assert_eq!(map.level().shapes().count(), 20);
}

#[test]
fn a_role_that_the_user_gave_is_kept() {
    let map = (map().layer("Terrain", &[FLOOR])).layer("Platforms", &["     ###", "", ""]);
    let options = map.options().role("Platforms", Role::Decor);
    let roles = Guess::of("map.tmx".as_ref(), &options).unwrap().roles;
    assert_eq!(Vec::from_iter(roles.iter().map(|it| &it.word)), ["Terrain"]);
}

#[test]
fn a_call_or_a_list_means_nothing_and_a_doubtful_name_is_only_offered() {
    for (name, wanted) in [
        ("killPlayer(2)", "spawn -"),
        ("torch,lava,3", "spawn -"),
        ("big spikes (2)", "spawn hazard"),
        ("hintOnWalls", "hintOnWalls=solid? spawn -"),
        ("chicken", "chicken=enemy? spawn -"),
    ] {
        assert_eq!(outcome("b", &[(&format!("name={name:?}"), "")]), wanted);
    }
    let named = (r#"type="Fruit" name="near the boss""#, "");
    assert_eq!(outcome("b", &[named]), "spawn coin");
}

#[test]
fn doors_and_friends_among_enemies_are_harmless() {
    for (layer, class) in [("b", r#"type="Monster""#), ("Enemies", ""), ("Mobs", "")] {
        let named = |name| format!(r#"{class} name="{name}""#);
        let [door, friend] = ["ironDoor", "old villager"].map(named);
        let (talks, leads) = ("dialogue:string=Hi", "to:string=cellar");
        let all = [
            (class, ""),
            (&door, ""),
            (&friend, ""),
            (class, talks),
            (class, leads),
        ];
        assert_eq!(outcome(layer, &all), "spawn enemy decor npc npc decor");
    }
}

#[test]
fn a_door_to_another_room_is_no_exit() {
    for link in ["to:string=cave", "file:file=b.tmx", "target:object=7"] {
        assert_eq!(outcome("b", &[(r#"type="Portal""#, link)]), "spawn decor");
    }
    assert_eq!(outcome("b", &[("", "nextLevel:string=b")]), "spawn exit");
}

#[test]
fn things_that_break_heal_or_set_something_off_are_known() {
    let all = [
        (r#"type="DestructibleWall" name="w""#, ""),
        (r#"type="Potion""#, "heals:int=1"),
        (r#"type="AmbushTrigger""#, "target:string=w"),
        ("", "actor:string=ring"),
    ];
    assert_eq!(outcome("b", &all), "spawn breakable pickup trigger coin");
}

#[test]
fn an_enemy_flies_by_other_engines_words_too() {
    let bat = object(&standing("", 9), "canFly:bool=true");
    let level = map().floor().with(&objects("Monsters", &bat)).level();
    assert!(level.thing(0).parts.habits.flies);
}

#[test]
fn a_collision_shape_has_words_of_its_own() {
    let shape = object(r#"width="16" height="4""#, "isJumpThrough:bool=true");
    let tiles = format!(r#"<tile id="1"><objectgroup>{shape}</objectgroup></tile>"#);
    let map = map()
        .of_tiles(&tiles)
        .floor()
        .layer("b", &["   11", "", ""]);
    map.gives(&["isJumpThrough=one_way"]);
}

#[test]
fn all_that_kills_or_wins_at_the_start_is_taken_back_and_nothing_else() {
    let [saw, acid, finish, gem] = [("saw", 1), ("acid", 1), ("finish", 1), ("gem", 9)]
        .map(|(name, column)| standing(&format!("name={name:?}"), column));
    let map = map()
        .floor()
        .objects("a", &[PLAYER, &saw, &acid, &finish, &gem]);
    let wanted = "saw=hazard? acid=hazard? finish=exit? spawn - - - coin";
    assert_eq!(map.outcome(), wanted);
}
