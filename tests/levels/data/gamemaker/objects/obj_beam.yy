{
  "name": "obj_beam",
  "resourceType": "GMObject",
  "spriteId": {"name":"spr_beam","path":"sprites/spr_beam.yy"},
  "spriteMaskId": null,
  "parentObjectId": null,
  "solid": true,
}
