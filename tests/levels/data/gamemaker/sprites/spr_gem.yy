{
  "name": "spr_gem",
  "resourceType": "GMSprite",
  "collisionKind": 3,
  "width": 7,
  "height": 5,
  "bbox_left": 0,
  "bbox_top": 0,
  "bbox_right": 6,
  "bbox_bottom": 4,
  "sequence": {"xorigin":0,"yorigin":0},
  "frames": [],
}
