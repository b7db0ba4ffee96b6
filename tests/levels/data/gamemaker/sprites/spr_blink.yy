{
  "name": "spr_blink",
  "resourceType": "GMSprite",
  "collisionKind": 4,
  "width": 4,
  "height": 4,
  "bbox_left": 0,
  "bbox_top": 0,
  "bbox_right": 3,
  "bbox_bottom": 3,
  "sequence": {"xorigin":2,"yorigin":2},
  "frames": [{"name":"slope"},{"name":"speck"}],
  "collisionTolerance": 100,
}
