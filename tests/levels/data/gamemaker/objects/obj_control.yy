{
  "name": "obj_control",
  "resourceType": "GMObject",
  "spriteId": null,
  "spriteMaskId": null,
  "parentObjectId": null,
}
