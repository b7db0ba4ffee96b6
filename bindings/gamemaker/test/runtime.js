// A small stand-in for GameMaker: the functions that abut's scripts and demo call, with the runner's rounding.

export const noone = -4;
export const all = -3;

class Handle {
  constructor(type, value) {
    Object.assign(this, { type, value });
  }
  valueOf() {
    return this.value;
  }
  toString() {
    return `ref ${this.type} ${this.value}`;
  }
}

const TILE = { index: 0x7ffff, mirror: 1 << 28, flip: 1 << 29, rotate: 1 << 30 };
let assets = 0; // not by the room, since the native library stays loaded
const maskOf = (instance) => (instance.mask_index === -1 ? instance.sprite_index : instance.mask_index);

/** Where a point of an instance's sprite is in the room. */
export function inRoom(instance, u, v) {
  const { origin } = maskOf(instance);
  const [x, y] = [(u - origin[0]) * instance.image_xscale, (v - origin[1]) * instance.image_yscale];
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((instance.image_angle * Math.PI) / 180));
  return [instance.x + cos * x + sin * y, instance.y - sin * x + cos * y];
}

function boxOf(instance) {
  const { box, width, height, borders } = maskOf(instance);
  let [left, top, right, bottom] = [box[0], box[1], box[2] + 1, box[3] + 1];
  if (borders) {
    // A nine-slice's borders keep their size.
    const [sx, sy] = [instance.image_xscale, instance.image_yscale];
    [left, top, right, bottom] = [left / sx, top / sy, width - (width - right) / sx, height - (height - bottom) / sy];
  }
  const corners = [left, right].flatMap((u) => [top, bottom].map((v) => inRoom(instance, u, v)));
  return [Math.min, Math.max].flatMap((f) => [0, 1].map((axis) => f(...corners.map((corner) => corner[axis]))));
}

function instanceHolds(instance, x, y) {
  const { kind, origin, box, frames, isSet } = maskOf(instance);
  const [left, top, right, bottom] = boxOf(instance);
  if (x < left || x >= right || y < top || y >= bottom) return false;
  if (kind === "rectangle") return true;
  const [dx, dy] = [Math.round(x) + 0.5 - Math.round(instance.x), Math.round(y) + 0.5 - Math.round(instance.y)];
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((instance.image_angle * Math.PI) / 180));
  const u = Math.floor((cos * dx - sin * dy) / instance.image_xscale + origin[0]);
  const v = Math.floor((sin * dx + cos * dy) / instance.image_yscale + origin[1]);
  const frame = ((Math.floor(instance.image_index) % frames) + frames) % frames;
  return u >= box[0] && u <= box[2] && v >= box[1] && v <= box[3] && (kind === "rotated" || isSet(u, v, frame));
}

function mapHolds(map, x, y) {
  const { side, isSet } = map.tileset;
  const [px, py] = [Math.floor(x - map.x - map.layer.x), Math.floor(y - map.y - map.layer.y)];
  const tile = map.rows[Math.floor(py / side)]?.[Math.floor(px / side)] ?? 0;
  let [u, v] = [px % side, py % side];
  if (tile & TILE.rotate) [u, v] = [v, side - 1 - u];
  if (tile & TILE.mirror) u = side - 1 - u;
  if (tile & TILE.flip) v = side - 1 - v;
  return (tile & TILE.index) > 0 && isSet(tile & TILE.index, u, v);
}

/** `store` is how the runner keeps an instance's numbers. Gives GML's globals, and the means to set up a room. */
export function runtime(store) {
  const instances = [];
  const make = (type, fields) => Object.assign(new Handle(type, assets++), fields);

  const room = {
    sprite({ width, height, kind = "rectangle", origin = [0, 0], box = [0, 0, width - 1, height - 1], ...rest }) {
      return make("sprite", { width, height, kind, origin, box, name: `spr_${assets}`, frames: 1, ...rest });
    },
    edit: Object.assign,
    replace: (sprite, fields) => Object.assign(sprite, fields, { hasOwnPage: true }),
    object: (parent) => make("object", { parent }),
    create(object, variables) {
      const instance = Object.assign(new Handle("instance", 100000 + instances.length), {
        object_index: object, active: true, sprite_index: -1, mask_index: -1,
      });
      instance.id = instance;
      const numbers = { x: 0, y: 0, image_xscale: 1, image_yscale: 1, image_angle: 0, image_index: 0 };
      for (const name of Object.keys(numbers)) {
        Object.defineProperty(instance, name, { get: () => numbers[name], set(to) { numbers[name] = store(to); } });
      }
      ["bbox_left", "bbox_top", "bbox_right", "bbox_bottom"].forEach((name, i) => {
        Object.defineProperty(instance, name, { get: () => store(boxOf(instance)[i]) });
      });
      instances.push(Object.assign(instance, variables));
      return instance;
    },
    setActive: (instance, active) => (instance.active = active),
    tileset: (side, isSet) => make("tileset", { side, isSet }),
    tilemap: (tileset, x, y, rows) => make("tilemap", { tileset, x, y, rows, layer: make("layer", { x: 0, y: 0 }) }),
    setTile: (map, column, row, tile) => (map.rows[row][column] = tile),
    moveLayer: (map, x, y) => Object.assign(map.layer, { x, y }),
  };

  const descends = (object, from) => object !== undefined && (object === from || descends(object.parent, from));
  const matching = (obj) =>
    instances.filter((i) => i.active && maskOf(i) !== -1 && (obj === all || obj === i || descends(i.object_index, obj)));
  const coversACentre = (low, high) => Math.floor(low + 0.5) < Math.floor(high + 0.5);

  const gml = {
    global: {}, self: {}, noone, all, buffer_grow: 1, buffer_seek_start: 0, buffer_f64: 9, buffer_string: 11,
    abs: Math.abs, floor: Math.floor, min: Math.min, max: Math.max,
    real(value) {
      if (!gml.is_numeric(value) && !gml.is_handle(value)) throw new TypeError(`real(${value})`);
      return Number(value);
    },
    string: (value) => (Array.isArray(value) ? `[ ${value.join(",")} ]` : String(value)),
    string_pos: (part, text) => text.indexOf(part) + 1,
    string_lettersdigits: (text) => text.replace(/[^a-z0-9]/gi, ""),
    string_replace_all: (text, part, by) => text.replaceAll(part, by),
    is_array: Array.isArray,
    is_bool: (value) => typeof value === "boolean",
    is_handle: (value) => value instanceof Handle,
    is_nan: Number.isNaN,
    is_numeric: (value) => typeof value === "number" || typeof value === "boolean",
    is_string: (value) => typeof value === "string",
    is_struct: (value) => typeof value === "object" && !gml.is_handle(value) && !Array.isArray(value),
    is_undefined: (value) => value === undefined,
    array_contains: (array, value) => array.includes(value),
    array_create: (length, value) => Array(length).fill(value),
    array_get_index: (array, value) => array.indexOf(value),
    array_length: (array) => array.length,
    array_push: (array, value) => array.push(value),
    variable_instance_get: (scope, name) => scope[name],
    variable_instance_set: (scope, name, value) => (scope[name] = value),
    variable_struct_get: (struct, name) => struct[name],
    variable_struct_get_names: Object.keys,

    ds_list_create: () => [],
    ds_list_clear: (list) => (list.length = 0),
    ds_list_size: (list) => list.length,
    ds_list_find_value: (list, i) => list[i],
    ds_map_create: () => new Map(),
    ds_map_set: (map, key, value) => map.set(key, value),
    ds_map_delete: (map, key) => map.delete(key),
    ds_map_exists: (map, key) => map.has(key),
    ds_map_find_value: (map, key) => map.get(key),

    buffer_create: (size) => ({ bytes: Buffer.alloc(size), at: 0 }),
    buffer_seek: (buffer, _, at) => (buffer.at = at),
    buffer_tell: (buffer) => buffer.at,
    buffer_get_size: (buffer) => buffer.bytes.length,
    buffer_get_address: (buffer) => buffer.bytes.buffer,
    buffer_write(buffer, _, number) {
      if (buffer.at === buffer.bytes.length) {
        const old = buffer.bytes;
        old.copy((buffer.bytes = Buffer.alloc(old.length * 2)));
      }
      buffer.at = buffer.bytes.writeDoubleLE(number, buffer.at);
    },
    buffer_read(buffer, type) {
      if (type === gml.buffer_string) return buffer.bytes.toString("utf8", buffer.at, buffer.bytes.indexOf(0, buffer.at));
      return buffer.bytes.readDoubleLE((buffer.at += 8) - 8);
    },

    instance_exists: (instance) => instance.active,
    sprite_exists: (sprite) => sprite.type === "sprite",
    sprite_get_name: (sprite) => sprite.name,
    sprite_get_xoffset: (sprite) => sprite.origin[0],
    sprite_get_yoffset: (sprite) => sprite.origin[1],
    sprite_get_bbox_left: (sprite) => sprite.box[0],
    sprite_get_bbox_top: (sprite) => sprite.box[1],
    sprite_get_bbox_right: (sprite) => sprite.box[2],
    sprite_get_bbox_bottom: (sprite) => sprite.box[3],
    sprite_get_uvs: ({ hasOwnPage }) => (hasOwnPage ? [0, 0, 1, 1] : [2 / 8192, 2 / 8192, 0.5, 0.5]),
    sprite_get_nineslice: ({ borders }) => ({ enabled: borders > 0 }),
    sprite_get_info: ({ kind, frames }) => ({ type: 0, use_mask: kind === "precise", num_masks: kind === "precise" ? frames : 0 }),

    layer_get_element_layer: (map) => map.layer,
    layer_get_x: (layer) => layer.x,
    layer_get_y: (layer) => layer.y,
    layer_tilemap_get_colmask: () => -1,
    tile_get_index: (tile) => tile & TILE.index,
    tilemap_get: (map, column, row) => map.rows[row][column],
    tilemap_get_x: (map) => map.x,
    tilemap_get_y: (map) => map.y,
    tilemap_get_width: (map) => map.rows[0].length,
    tilemap_get_height: (map) => map.rows.length,
    tilemap_get_tile_width: (map) => map.tileset.side,
    tilemap_get_tile_height: (map) => map.tileset.side,
    tilemap_get_tileset: (map) => map.tileset,
    tilemap_get_frame: () => 0,
    tilemap_get_mask: () => -1,
    tilemap_get_global_mask: () => -1,

    collision_point(x, y, obj) {
      room.probes++;
      return (obj.type === "tilemap" ? mapHolds(obj, x, y) : obj.active && instanceHolds(obj, x, y)) ? obj : noone;
    },
    collision_rectangle_list(x1, y1, x2, y2, obj, _, notme, list) {
      if (obj.type === "tilemap") list.push(obj);
      for (const instance of matching(obj).reverse()) {
        const [left, top, right, bottom] = boxOf(instance);
        const meets =
          coversACentre(Math.max(left, x1), Math.min(right, x2)) && coversACentre(Math.max(top, y1), Math.min(bottom, y2));
        if (meets && !(notme && instance === gml.self)) list.push(instance);
      }
      return list.length;
    },
  };
  room.probes = 0;
  return { gml, room };
}
