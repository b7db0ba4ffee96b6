{
  "name": "spr_ball",
  "resourceType": "GMSprite",
  "collisionKind": 2,
  "width": 10,
  "height": 8,
  "bbox_left": 1,
  "bbox_top": 1,
  "bbox_right": 8,
  "bbox_bottom": 6,
  "sequence": {"xorigin":1,"yorigin":1},
  "frames": [],
}
