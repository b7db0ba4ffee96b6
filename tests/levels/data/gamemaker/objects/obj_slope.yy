{
  "name": "obj_slope",
  "resourceType": "GMObject",
  "spriteId": {"name":"spr_slope","path":"sprites/spr_slope.yy"},
  "spriteMaskId": null,
  "parentObjectId": {"name":"obj_wall","path":"objects/obj_wall.yy"},
  "overriddenProperties": [{"propertyId":{"name":"grip"},"value":"0.25"}],
}
