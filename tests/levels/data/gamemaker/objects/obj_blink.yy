{
  "name": "obj_blink",
  "resourceType": "GMObject",
  "spriteId": {"name":"spr_blink","path":"sprites/spr_blink.yy"},
  "spriteMaskId": null,
  "parentObjectId": null,
}
