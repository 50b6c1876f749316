<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="tiles.png" width="128" height="48"/>
 <tile id="3"><objectgroup draworder="index"><object id="1" x="2" y="10" width="12" height="6"/></objectgroup></tile>
 <tile id="16"><objectgroup draworder="index"><object id="1" x="2" y="8" width="12" height="8"/></objectgroup></tile>
 <tile id="17"><objectgroup draworder="index"><object id="1" x="1" y="4" width="14" height="12"/></objectgroup></tile>
</tileset>
