{
  "name": "spr_wall",
  "resourceType": "GMSprite",
  "collisionKind": 1,
  "width": 16,
  "height": 16,
  "bbox_left": 0,
  "bbox_top": 0,
  "bbox_right": 15,
  "bbox_bottom": 15,
  "sequence": {"xorigin":0,"yorigin":0},
  "frames": [{"name":"unused"}],
}
