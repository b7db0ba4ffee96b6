{
  "name": "obj_player",
  "resourceType": "GMObject",
  "spriteId": {"name":"spr_wall","path":"sprites/spr_wall.yy"},
  "spriteMaskId": {"name":"spr_gem","path":"sprites/spr_gem.yy"},
  "parentObjectId": null,
}
