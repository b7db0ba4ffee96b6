{
  "name": "obj_ball",
  "resourceType": "GMObject",
  "spriteId": {"name":"spr_ball","path":"sprites/spr_ball.yy"},
  "spriteMaskId": null,
  "parentObjectId": null,
}
