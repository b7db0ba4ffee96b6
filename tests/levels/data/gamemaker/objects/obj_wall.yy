{
  "name": "obj_wall",
  "resourceType": "GMObject",
  "spriteId": {"name":"spr_wall","path":"sprites/spr_wall.yy"},
  "spriteMaskId": null,
  "parentObjectId": null,
  "properties": [{"name":"grip","varType":0,"value":"0.5"},{"name":"label","varType":2,"value":"\"12\""},{"name":"icy","varType":3,"value":"False"}],
}
