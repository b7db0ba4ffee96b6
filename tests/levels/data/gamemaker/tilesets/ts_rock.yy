{
  "name": "ts_rock",
  "resourceType": "GMTileSet",
  "spriteId": {"name":"spr_sheet","path":"sprites/spr_sheet.yy"},
  "tileWidth": 4,
  "tileHeight": 4,
  "tilexoff": 1,
  "tileyoff": 1,
  "tilehsep": 1,
  "tilevsep": 1,
  "out_columns": 3,
}
