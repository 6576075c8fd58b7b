<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="7" columns="7">
 <image source="tiles.png" width="112" height="16"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="hazard"><objectgroup><object x="2" y="10" width="12" height="6"/></objectgroup></tile>
 <tile id="3" type="coin"/>
 <tile id="4" type="exit"/>
 <tile id="5" type="checkpoint"/>
 <tile id="6" type="sign"/>
</tileset>
