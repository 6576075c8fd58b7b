//! `surefoot run --pieces`: a row a tick for each thing that can move or vanish.

use crate::command::Folder;
use crate::route::start;

/// A floor at y = 256. The player runs through coin 3, and crate 6 falls on the seesaw's right end.
const MAP: &str = r#"<map orientation="orthogonal" width="30" height="5" tilewidth="64" tileheight="64">
 <tileset firstgid="1" name="t" tilewidth="64" tileheight="64" tilecount="1" columns="0"><tile id="0" type="coin"/></tileset>
 <layer name="Tiles" width="2" height="1"><data encoding="csv">0,1</data></layer>
 <objectgroup name="Things">
  <object id="1" type="solid" x="0" y="256" width="1920" height="64"/>
  <object id="2" type="spawn" x="96" y="256"><point/></object>
  <object id="3" type="coin" x="200" y="220" width="20" height="20"/>
  <object id="4" type="mover" x="600" y="0" width="100" height="20"><properties>
   <property name="path" type="object" value="5"/><property name="speed" value="60"/></properties></object>
  <object id="5" x="0" y="0"><polyline points="0,0 500,0"/></object>
  <object id="6" type="crate" x="1140" y="60" width="48" height="48"/>
  <object id="7" type="seesaw" x="900" y="150" width="300" height="16"/>
  <object id="8" type="rope_bridge" x="1400" y="100" width="320" height="16"/>
  <object id="9" type="checkpoint" x="150" y="192" width="20" height="64"/>
 </objectgroup>
</map>"#;

#[test]
fn each_thing_that_moves_or_vanishes_has_a_row_for_every_tick_that_it_is_there() {
    let folder = Folder::new();
    folder.write("map.tmx", MAP);
    folder.write("moves.txt", "30 right");
    let run = ["run", "map.tmx", "--inputs", "moves.txt"];
    let trace = folder
        .run(&[&run[..], &["--pieces", "p.csv"]].concat())
        .ok();
    assert_eq!(trace, folder.run(&run).ok());

    let table = folder.read("p.csv");
    let start = [
        "tick,id,x,y,angle",
        "0,0,96.0000,32.0000,0.0000",
        "0,3,210.0000,230.0000,0.0000",
        "0,4,650.0000,10.0000,0.0000",
        "0,6,1164.0000,84.0000,0.0000",
        "0,7,1050.0000,158.0000,0.0000",
        "0,8,1560.0000,108.0000,0.0000",
    ];
    assert_eq!(table.lines().take(7).collect::<Vec<_>>(), start);
    let rows_of = |id: f64| -> Vec<Vec<f64>> {
        let numbers = |row: &str| row.split(',').map(|it| it.parse().unwrap()).collect();
        let rows = table.lines().skip(1).map(numbers);
        rows.filter(|row: &Vec<f64>| row[1] == id).collect()
    };
    let without_coin = trace
        .lines()
        .filter(|row| row.ends_with(",0,0,1,map.tmx"))
        .count();
    assert!(without_coin < 31);
    assert_eq!(rows_of(3.0).len(), without_coin);
    assert_eq!(rows_of(4.0)[30], [30.0, 4.0, 680.0, 10.0, 0.0]);
    assert!(rows_of(7.0)[30][4] > 1.0, "the seesaw tips clockwise");
    let bridge = rows_of(8.0);
    assert_eq!(bridge.len(), 31);
    assert!(bridge[30][3] > 108.0, "the bridge sags");
}

#[test]
fn a_shot_and_a_pickup_have_rows_while_they_last_and_a_target_only_while_it_is_on() {
    let mut course = start();
    let target = course.put("exit", [200.0, -200.0, 64.0, 64.0], "").target();
    let gives = format!("gives=shot_speed=600+shot_time=0.1 {target}");
    course.put("pickup", [-100.0, -32.0, 32.0, 32.0], &gives);
    let folder = Folder::new();
    folder.write("map.tmx", course.ground(400.0).tmx());
    folder.write("moves.txt", "20 right\n1 attack\n20");
    let run = [
        "run",
        "map.tmx",
        "--inputs",
        "moves.txt",
        "--pieces",
        "p.csv",
    ];
    folder.run(&run).ok();
    let table = folder.read("p.csv");
    let ids = |tick: &str| -> Vec<&str> {
        let rows = table.lines().filter_map(|row| row.strip_prefix(tick));
        rows.map(|row| row.split(',').next().unwrap()).collect()
    };
    assert_eq!(
        ["0,", "22,", "40,"].map(ids),
        [&["4"][..], &["3", "1000000"], &["3"]]
    );
}
