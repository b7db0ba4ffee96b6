{
  "name": "spr_beam",
  "resourceType": "GMSprite",
  "collisionKind": 5,
  "width": 20,
  "height": 4,
  "bbox_left": 0,
  "bbox_top": 0,
  "bbox_right": 19,
  "bbox_bottom": 3,
  "sequence": {"xorigin":0,"yorigin":2},
  "frames": [],
}
