<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="512" tileheight="448" tilecount="63" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="coin">
  <image width="40" height="40" source="things/coin-0.png"/>
  <animation>
   <frame tileid="0" duration="260"/>
   <frame tileid="1" duration="80"/>
   <frame tileid="2" duration="70"/>
   <frame tileid="3" duration="60"/>
   <frame tileid="4" duration="70"/>
   <frame tileid="5" duration="80"/>
  </animation>
 </tile>
 <tile id="1" type="coin">
  <image width="40" height="40" source="things/coin-1.png"/>
 </tile>
 <tile id="2" type="coin">
  <image width="40" height="40" source="things/coin-2.png"/>
 </tile>
 <tile id="3" type="coin">
  <image width="40" height="40" source="things/coin-3.png"/>
 </tile>
 <tile id="4" type="coin">
  <image width="40" height="40" source="things/coin-4.png"/>
 </tile>
 <tile id="5" type="coin">
  <image width="40" height="40" source="things/coin-5.png"/>
 </tile>
 <tile id="6" type="checkpoint">
  <image width="64" height="128" source="things/checkpoint.png"/>
 </tile>
 <tile id="7" type="exit">
  <image width="128" height="128" source="things/exit.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="34" y="36" width="60" height="92"/>
  </objectgroup>
 </tile>
 <tile id="8" type="sign">
  <image width="64" height="64" source="things/sign.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-48" y="0" width="160" height="64"/>
  </objectgroup>
 </tile>
 <tile id="9" type="mover">
  <properties>
   <property name="speed" type="float" value="120"/>
  </properties>
  <image width="128" height="32" source="things/mover.png"/>
 </tile>
 <tile id="10" type="mover">
  <properties>
   <property name="speed" type="float" value="120"/>
  </properties>
  <image width="192" height="32" source="things/mover-wide.png"/>
 </tile>
 <tile id="11" type="crate">
  <image width="60" height="60" source="things/crate.png"/>
 </tile>
 <tile id="12" type="seesaw">
  <image width="320" height="16" source="things/seesaw.png"/>
 </tile>
 <tile id="13" type="rope_bridge">
  <image width="32" height="12" source="things/bridge.png"/>
 </tile>
 <tile id="14" type="swinging_platform">
  <properties>
   <property name="angle" type="float" value="30"/>
   <property name="length" type="float" value="256"/>
  </properties>
  <image width="128" height="16" source="things/swing.png"/>
 </tile>
 <tile id="15" type="decor">
  <image width="304" height="352" source="things/oak.png"/>
 </tile>
 <tile id="16" type="decor">
  <image width="304" height="352" source="things/oak-autumn.png"/>
 </tile>
 <tile id="17" type="decor">
  <image width="304" height="352" source="things/oak-blossom.png"/>
 </tile>
 <tile id="18" type="decor">
  <image width="160" height="288" source="things/birch.png"/>
 </tile>
 <tile id="19" type="decor">
  <image width="160" height="288" source="things/birch-autumn.png"/>
 </tile>
 <tile id="20" type="decor">
  <image width="176" height="288" source="things/fir.png"/>
 </tile>
 <tile id="21" type="decor">
  <image width="176" height="288" source="things/fir-snowy.png"/>
 </tile>
 <tile id="22" type="decor">
  <image width="144" height="64" source="things/bush.png"/>
 </tile>
 <tile id="23" type="decor">
  <image width="144" height="64" source="things/bush-berry.png"/>
 </tile>
 <tile id="24" type="decor">
  <image width="144" height="64" source="things/bush-autumn.png"/>
 </tile>
 <tile id="25" type="decor">
  <image width="144" height="64" source="things/bush-snowy.png"/>
 </tile>
 <tile id="26" type="decor">
  <image width="96" height="56" source="things/boulder.png"/>
 </tile>
 <tile id="27" type="decor">
  <image width="96" height="56" source="things/boulder-snowy.png"/>
 </tile>
 <tile id="28" type="decor">
  <image width="128" height="56" source="things/fence.png"/>
 </tile>
 <tile id="29" type="decor">
  <image width="96" height="104" source="things/sunflowers.png"/>
 </tile>
 <tile id="30" type="decor">
  <image width="64" height="80" source="things/reeds.png"/>
 </tile>
 <tile id="31" type="decor">
  <image width="288" height="256" source="things/cottage.png"/>
 </tile>
 <tile id="32" type="decor">
  <image width="160" height="128" source="things/crystals.png"/>
 </tile>
 <tile id="33" type="decor">
  <image width="160" height="128" source="things/crystals-rose.png"/>
 </tile>
 <tile id="34" type="decor">
  <image width="192" height="176" source="things/glowcaps.png"/>
 </tile>
 <tile id="35" type="decor">
  <image width="160" height="192" source="things/lantern.png"/>
 </tile>
 <tile id="36" type="decor">
  <image width="128" height="128" source="things/brazier-0.png"/>
  <animation>
   <frame tileid="36" duration="120"/>
   <frame tileid="37" duration="120"/>
   <frame tileid="38" duration="120"/>
   <frame tileid="39" duration="120"/>
  </animation>
 </tile>
 <tile id="37" type="decor">
  <image width="128" height="128" source="things/brazier-1.png"/>
 </tile>
 <tile id="38" type="decor">
  <image width="128" height="128" source="things/brazier-2.png"/>
 </tile>
 <tile id="39" type="decor">
  <image width="128" height="128" source="things/brazier-3.png"/>
 </tile>
 <tile id="40" type="decor">
  <image width="96" height="256" source="things/column.png"/>
 </tile>
 <tile id="41" type="decor">
  <image width="96" height="144" source="things/column-broken.png"/>
 </tile>
 <tile id="42" type="decor">
  <image width="64" height="160" source="things/banner.png"/>
 </tile>
 <tile id="43" type="decor">
  <image width="96" height="112" source="things/snowman.png"/>
 </tile>
 <tile id="44" type="decor">
  <image width="32" height="32" source="things/butterfly-0.png"/>
  <animation>
   <frame tileid="44" duration="110"/>
   <frame tileid="45" duration="110"/>
   <frame tileid="46" duration="110"/>
   <frame tileid="47" duration="110"/>
  </animation>
 </tile>
 <tile id="45" type="decor">
  <image width="32" height="32" source="things/butterfly-1.png"/>
 </tile>
 <tile id="46" type="decor">
  <image width="32" height="32" source="things/butterfly-2.png"/>
 </tile>
 <tile id="47" type="decor">
  <image width="32" height="32" source="things/butterfly-3.png"/>
 </tile>
 <tile id="48" type="decor">
  <image width="128" height="256" source="things/trunk.png"/>
 </tile>
 <tile id="49" type="decor">
  <image width="192" height="96" source="things/trunk-foot.png"/>
 </tile>
 <tile id="50" type="decor">
  <image width="512" height="288" source="things/canopy.png"/>
 </tile>
 <tile id="51" type="decor">
  <image width="32" height="64" source="things/rope-post.png"/>
 </tile>
 <tile id="52" type="decor">
  <image width="256" height="64" source="things/bunting.png"/>
 </tile>
 <tile id="53" type="decor">
  <image width="64" height="64" source="things/arrow.png"/>
 </tile>
 <tile id="54" type="decor">
  <image width="128" height="24" source="things/beam.png"/>
 </tile>
 <tile id="55" type="decor">
  <image width="96" height="52" source="things/foam-0.png"/>
  <animation>
   <frame tileid="55" duration="110"/>
   <frame tileid="56" duration="110"/>
   <frame tileid="57" duration="110"/>
   <frame tileid="58" duration="110"/>
  </animation>
 </tile>
 <tile id="56" type="decor">
  <image width="96" height="52" source="things/foam-1.png"/>
 </tile>
 <tile id="57" type="decor">
  <image width="96" height="52" source="things/foam-2.png"/>
 </tile>
 <tile id="58" type="decor">
  <image width="96" height="52" source="things/foam-3.png"/>
 </tile>
 <tile id="59" type="decor">
  <image width="448" height="448" source="things/wheel.png"/>
 </tile>
 <tile id="60" type="decor">
  <image width="48" height="48" source="things/duck-0.png"/>
  <animation>
   <frame tileid="60" duration="520"/>
   <frame tileid="61" duration="520"/>
  </animation>
 </tile>
 <tile id="61" type="decor">
  <image width="48" height="48" source="things/duck-1.png"/>
 </tile>
 <tile id="62" type="decor">
  <image width="40" height="24" source="things/fish.png"/>
 </tile>
</tileset>
