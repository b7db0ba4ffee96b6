{
  "name": "obj_plank",
  "resourceType": "GMObject",
  "spriteId": {"name":"spr_panel","path":"sprites/spr_panel.yy"},
  "spriteMaskId": null,
  "parentObjectId": null,
}
