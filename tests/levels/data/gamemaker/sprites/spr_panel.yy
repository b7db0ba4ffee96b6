{
  "name": "spr_panel",
  "resourceType": "GMSprite",
  "collisionKind": 1,
  "width": 24,
  "height": 24,
  "bbox_left": 2,
  "bbox_top": 12,
  "bbox_right": 20,
  "bbox_bottom": 23,
  "sequence": {"xorigin":0,"yorigin":0},
  "frames": [],
  "nineSlice": {"enabled":true,"left":8,"top":8,"right":8,"bottom":8},
}
