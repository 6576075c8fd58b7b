<tileset version="1.10" name="hero" tilewidth="16" tileheight="16" tilecount="3" columns="3">
 <image source="hero.png" width="48" height="16"/>
 <tile id="0" type="stand"/>
 <tile id="1" type="walk"/>
 <tile id="2" type="jump"/>
</tileset>
