{
  "name": "spr_sheet",
  "resourceType": "GMSprite",
  "collisionKind": 0,
  "width": 11,
  "height": 11,
  "bbox_left": 0,
  "bbox_top": 0,
  "bbox_right": 10,
  "bbox_bottom": 10,
  "sequence": {"xorigin":0,"yorigin":0},
  "frames": [{"name":"sheet"}],
}
