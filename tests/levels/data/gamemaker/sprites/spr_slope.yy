{
  "name": "spr_slope",
  "resourceType": "GMSprite",
  "collisionKind": 0,
  "width": 4,
  "height": 4,
  "bbox_left": 0,
  "bbox_top": 1,
  "bbox_right": 3,
  "bbox_bottom": 3,
  "sequence": {"xorigin":0,"yorigin":0},
  "frames": [{"name":"slope"},{"name":"speck"}],
  "collisionTolerance": 100,
}
