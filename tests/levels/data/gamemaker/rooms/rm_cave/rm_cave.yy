{
  "name": "rm_cave",
  "resourceType": "GMRoom",
  "roomSettings": {"Width":320,"Height":180},
  "layers": [
    {
      "name": "Things",
      "instances": [
        {"name":"floor","objectId":{"name":"obj_wall","path":"objects/obj_wall.yy"},"x":0,"y":160,"scaleX":20.0},
        {"name":"turned","objectId":{"name":"obj_wall","path":"objects/obj_wall.yy"},"x":100,"y":100,"rotation":45.0},
        {"name":"gone","objectId":{"name":"obj_wall","path":"objects/obj_wall.yy"},"x":0,"y":0,"ignore":true},
        {
          "name": "slope",
          "objectId": {"name":"obj_slope","path":"objects/obj_slope.yy"},
          "x": 10,
          "y": 10,
          "properties": [{"propertyId":{"name":"icy"},"value":"True"}],
        },
        {"name":"mirrored","objectId":{"name":"obj_slope","path":"objects/obj_slope.yy"},"x":30,"y":10,"scaleX":-1.0},
        {"name":"upended","objectId":{"name":"obj_slope","path":"objects/obj_slope.yy"},"x":40,"y":14,"rotation":90.0},
        {"name":"blink","objectId":{"name":"obj_blink","path":"objects/obj_blink.yy"},"x":52,"y":12,"imageIndex":3},
        {"name":"ball","objectId":{"name":"obj_ball","path":"objects/obj_ball.yy"},"x":60,"y":10},
        {"name":"player","objectId":{"name":"obj_player","path":"objects/obj_player.yy"},"x":80,"y":10},
        {"name":"beam","objectId":{"name":"obj_beam","path":"objects/obj_beam.yy"},"x":200,"y":100,"rotation":30.0},
      ],
    },
    {
      "name": "Folder",
      "layers": [
        {
          "name": "Inner",
          "layers": [
            {
              "name": "Planks",
              "instances": [
                {"name":"plank","objectId":{"name":"obj_plank","path":"objects/obj_plank.yy"},"x":200,"y":20,"scaleX":3.0,"scaleY":2.0},
                {"name":"plank2","objectId":{"name":"obj_plank","path":"objects/obj_plank.yy"},"x":200,"y":20,"scaleX":-3.0},
              ],
            },
          ],
        },
        {
          "name": "Rocks",
          "x": 8,
          "y": 40,
          "tilesetId": {"name":"ts_rock","path":"tilesets/ts_rock.yy"},
          "tiles": {
            "SerialiseWidth": 8,
            "SerialiseHeight": 2,
            "TileDataFormat": 1,
            "TileCompressedData": [8,1,268435457,536870913,805306369,1073741825,1342177281,1610612737,1879048193,-6,-2147483648,-2,2],
          },
        },
      ],
    },
    {
      "name": "Decor",
      "x": 0,
      "y": 0,
      "tilesetId": {"name":"ts_rock","path":"tilesets/ts_rock.yy"},
      "tiles": {"SerialiseWidth":2,"SerialiseHeight":1,"TileSerialiseData":[2147483650,2147483648]},
    },
  ],
}
