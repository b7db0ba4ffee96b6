{
  "name": "rm_init",
  "resourceType": "GMRoom",
  "roomSettings": {"Width":64,"Height":64},
  "layers": [{"name":"Setup","instances":[{"name":"control","objectId":{"name":"obj_control","path":"objects/obj_control.yy"},"x":8,"y":8}]}],
}
