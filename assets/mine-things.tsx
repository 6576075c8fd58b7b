<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="mine-things" tilewidth="384" tileheight="448" tilecount="17" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="npc">
  <image width="88" height="84" source="mine/marl-0.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-28" y="0" width="144" height="84"/>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="1900"/>
   <frame tileid="1" duration="180"/>
  </animation>
 </tile>
 <tile id="1" type="npc">
  <image width="88" height="84" source="mine/marl-1.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-28" y="0" width="144" height="84"/>
  </objectgroup>
 </tile>
 <tile id="2" type="enemy">
  <properties>
   <property name="spiky" type="bool" value="true"/>
  </properties>
  <image width="68" height="56" source="mine/grub-0.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="6" y="18" width="56" height="38"/>
  </objectgroup>
  <animation>
   <frame tileid="2" duration="220"/>
   <frame tileid="3" duration="220"/>
  </animation>
 </tile>
 <tile id="3" type="enemy">
  <properties>
   <property name="spiky" type="bool" value="true"/>
  </properties>
  <image width="68" height="56" source="mine/grub-1.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="6" y="18" width="56" height="38"/>
  </objectgroup>
 </tile>
 <tile id="4" type="enemy">
  <properties>
   <property name="spiky" type="bool" value="true"/>
  </properties>
  <image width="224" height="144" source="mine/moth-0.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="32" y="40" width="160" height="64"/>
  </objectgroup>
  <animation>
   <frame tileid="4" duration="110"/>
   <frame tileid="5" duration="70"/>
   <frame tileid="6" duration="110"/>
   <frame tileid="5" duration="70"/>
  </animation>
 </tile>
 <tile id="5" type="enemy">
  <properties>
   <property name="spiky" type="bool" value="true"/>
  </properties>
  <image width="224" height="144" source="mine/moth-1.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="32" y="40" width="160" height="64"/>
  </objectgroup>
 </tile>
 <tile id="6" type="enemy">
  <properties>
   <property name="spiky" type="bool" value="true"/>
  </properties>
  <image width="224" height="144" source="mine/moth-2.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="32" y="40" width="160" height="64"/>
  </objectgroup>
 </tile>
 <tile id="7" type="pickup">
  <image width="64" height="64" source="mine/helmet.png"/>
 </tile>
 <tile id="8" type="pickup">
  <image width="64" height="64" source="mine/irons.png"/>
 </tile>
 <tile id="9" type="pickup">
  <image width="56" height="56" source="mine/ice.png"/>
 </tile>
 <tile id="10" type="crate">
  <image width="96" height="96" source="mine/rock.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="96" height="96">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="11" type="decor">
  <image width="128" height="96" source="mine/cart.png"/>
 </tile>
 <tile id="12" type="decor">
  <image width="128" height="80" source="mine/anvil.png"/>
 </tile>
 <tile id="13" type="decor">
  <image width="80" height="88" source="mine/tools.png"/>
 </tile>
 <tile id="14" type="mover">
  <image width="128" height="320" source="mine/stamp.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="232" width="128" height="88"/>
  </objectgroup>
 </tile>
 <tile id="15" type="decor">
  <image width="64" height="64" source="mine/vent.png"/>
 </tile>
 <tile id="16" type="decor">
  <image width="384" height="448" source="mine/headframe.png"/>
 </tile>
</tileset>
