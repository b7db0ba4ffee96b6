<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="shapes" tilewidth="32" tileheight="32" tilecount="4" columns="4">
 <image source="shapes.png" width="128" height="32"/>
 <tile id="1" type="hook">
  <properties><property name="grip" type="float" value="0.5"/></properties>
  <objectgroup><object id="1" x="8" y="8"><polygon points="-8,-8 16,-8 16,0 0,0 0,24 -8,24"/></object></objectgroup>
 </tile>
 <tile id="2">
  <objectgroup><object id="1" x="2" y="12" width="24" height="16"><ellipse/></object></objectgroup>
 </tile>
 <tile id="3">
  <objectgroup>
   <object id="1" x="12" y="2" width="20" height="12" rotation="30"/>
   <object id="2" x="0" y="24" width="8" height="8"/>
  </objectgroup>
 </tile>
</tileset>
