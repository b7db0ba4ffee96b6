// The game's filters, bodies and options, as the C API's structs. Each function gives an address.
import * as abi from "./abi.js";
import { bytesAt, context, core, refuse, reserve, view } from "./call.js";
import { findKind, kindName } from "./kinds.js";
import * as read from "./results.js";
import { pointerOf } from "./shape.js";
import type { BodyDef, Cone, Filter, MoveOptions, Push, PushOptions, WalkOptions } from "./types.js";
import type { VisibilityOptions, WorldOptions } from "./types.js";
import * as given from "./values.js";
import { putDouble, putInt, putVec } from "./values.js";

/** Checks one field, and writes it into the struct that is `at`. */
type Field = (at: number, value: unknown, name: string) => void;

const number =
  (offset: number): Field =>
  (at, value, name) => {
    putDouble(at + offset, given.number(value, name));
  };

const vec =
  (offset: number): Field =>
  (at, value, name) => {
    putVec(at + offset, value, name);
  };

const flag =
  (offset: number): Field =>
  (at, value, name) => {
    view.setUint8(at + offset, given.flag(value, name));
  };

const bits =
  (offset: number): Field =>
  (at, value, name) => {
    view.setBigUint64(at + offset, given.bits(value, name), true);
  };

/** For an enumerator or an address. */
const int =
  (offset: number, convert: (value: unknown, name: string) => number): Field =>
  (at, value, name) => {
    putInt(at + offset, convert(value, name));
  };

/** For a field that the caller reads itself. */
const elsewhere: Field = () => undefined;

/** Writes an object's fields over a struct's defaults. A field that it does not know is most likely a slip. */
function fields<T>(what: string, table: Record<keyof T, Field>): (at: number, value: unknown) => void {
  const byName = new Map<string, Field>(Object.entries(table));
  return (at, value) => {
    if (Array.isArray(value)) given.wrong(what, value, "an object");
    const object = given.object(value, what);
    for (const name in object) {
      const field =
        byName.get(name) ?? refuse(`${what} cannot have "${name}", only ${[...byName.keys()].join(", ")}`);
      if (object[name] !== undefined) field(at, object[name], name);
    }
  };
}

/** No object gives a null pointer, which is the defaults. */
function struct<T>(what: string, size: number, init: (at: number) => void, table: Record<keyof T, Field>) {
  const write = fields(what, table);
  return (value: unknown): number => {
    if (value === undefined || value === null) return 0;
    const at = reserve(size);
    init(at);
    write(at, value);
    return at;
  };
}

export const role = (value: unknown, name: string): number => given.choice(read.ROLES, value, name);
const response = (value: unknown, name: string): number =>
  given.choice(["slide", "stop", "bounce"], value, name);
const jam = (value: unknown, name: string): number =>
  abi.C.JAM_STOP + given.choice(["stop", "crush"], value, name);

const FEW: number = abi.C.FILTER_CAPACITY;

function few(value: unknown, name: string): readonly unknown[] {
  const list: readonly unknown[] = Array.isArray(value) ? value : [value];
  return list.length <= FEW ? list : refuse(`${name} has more than 8 values`, "limit");
}

const filterFields = fields<Filter>("a filter", {
  kinds(at, value, name) {
    const names = few(value, name);
    let count = 0;
    for (const each of names) {
      const kind = findKind(each);
      if (kind !== 0) putInt(at + abi.filter.kinds + 4 * count++, kind);
    }
    putInt(at + abi.filter.kind_count, count === 0 && names.length > 0 ? -1 : count);
  },
  layers: bits(abi.filter.layers),
  roles: int(abi.filter.roles, (value, name) =>
    few(value, name).reduce<number>((set, each) => set | (1 << role(each, "a role")), 0),
  ),
  only(at, value, name) {
    putDouble(at + abi.filter.only, given.handle(value, name));
  },
  ignore(at, value, name) {
    let count = 0;
    for (const body of few(value, name))
      putDouble(at + abi.filter.ignore + 8 * count++, given.handle(body ?? 0, name));
    putInt(at + abi.filter.ignore_count, count);
  },
  boundsOnly: flag(abi.filter.bounds_only),
  where(at, value, name) {
    const passes = given.callback(value, name);
    putInt(at + abi.filter.predicate, core.predicate());
    putInt(
      at + abi.filter.context,
      context((body) => (passes(body) ? 1 : 0)),
    );
  },
});

export function filter(value: unknown): number {
  if (value === undefined || value === null) return 0;
  const at = reserve(abi.filter.sizeof);
  core.abut_filter_init(at);
  filterFields(at, value);
  if (view.getInt32(at + abi.filter.kind_count, true) < 0) {
    // It names only kinds that no body has had yet, so nothing passes.
    putInt(at + abi.filter.kind_count, 0);
    view.setBigUint64(at + abi.filter.layers, 0n);
  }
  return at;
}

/** Other fields are passed over, so that what `World.get` gives will do. */
export function placed(value: unknown, name: string): number {
  const { shape, at: position, scale, angle } = given.object(value, name);
  const at = reserve(abi.placed.sizeof);
  core.abut_placed_init(at, pointerOf(shape, `the "shape" of ${name}`), 0, 0);
  if (position !== undefined) putVec(at + abi.placed.at, position, "at");
  if (scale !== undefined) putVec(at + abi.placed.scale, scale, "scale");
  if (angle !== undefined) putDouble(at + abi.placed.angle, given.number(angle, "angle"));
  return at;
}

export const world = fields<WorldOptions>("the options", {
  up: vec(abi.world_options.up),
  unstick: number(abi.world_options.unstick),
});

/** A kind that is new is left out. */
export const body = struct<BodyDef>("a body", abi.body_def.sizeof, core.abut_body_def_init, {
  shape: int(abi.body_def.shape, pointerOf),
  at: vec(abi.body_def.at),
  scale: vec(abi.body_def.scale),
  angle: number(abi.body_def.angle),
  role: int(abi.body_def.role, role),
  kind: int(abi.body_def.kind, (value, name) => (value === null ? 0 : findKind(kindName(value, name)))),
  layers: bits(abi.body_def.layers),
  mask: bits(abi.body_def.mask),
  oneWay: flag(abi.body_def.one_way),
  active: flag(abi.body_def.active),
  user: bits(abi.body_def.user),
  facing: vec(abi.body_def.facing),
  up: vec(abi.body_def.up),
});

const report: Field = (_, value, name) => {
  const lists = given.object(value, name);
  for (const list of ["contacts", "sensors", "moved", "pinned"]) {
    if (!Array.isArray(lists[list])) given.wrong(name, value, "a Report");
  }
};

export const move = struct<MoveOptions>("the options", abi.move_options.sizeof, core.abut_move_options_init, {
  response(at, value, name) {
    if (typeof value !== "function") {
      putInt(at + abi.move_options.response, response(value, name));
      return;
    }
    const respond = given.callback(value, name);
    putInt(at + abi.move_options.responder, core.responder());
    putInt(
      at + abi.move_options.context,
      context((contact) => response(respond(read.contact(contact)), "the response")),
    );
  },
  filter: int(abi.move_options.filter, filter),
  trial: flag(abi.move_options.trial),
  pushCrates: flag(abi.move_options.push_crates),
  carry: flag(abi.move_options.carry),
  restitution: number(abi.move_options.restitution),
  friction: number(abi.move_options.friction),
  report,
});

export const walk = struct<WalkOptions>("the options", abi.walk_options.sizeof, core.abut_walk_options_init, {
  maxSlope: number(abi.walk_options.max_slope),
  stepUp: number(abi.walk_options.step_up),
  stepDown: number(abi.walk_options.step_down),
  corner: number(abi.walk_options.corner),
  dropThrough: flag(abi.walk_options.drop_through),
  pushCrates: flag(abi.walk_options.push_crates),
  filter: int(abi.walk_options.filter, filter),
  trial: flag(abi.walk_options.trial),
  carry: flag(abi.walk_options.carry),
  report,
});

export const push = struct<PushOptions>("the options", abi.push_options.sizeof, core.abut_push_options_init, {
  jam: int(abi.push_options.jam, jam),
  filter: int(abi.push_options.filter, filter),
  trial: flag(abi.push_options.trial),
  stepUp: number(abi.push_options.step_up),
  report,
});

const pushFields = fields<Push>("a move", {
  body(at, value) {
    putDouble(at + abi.push_move.body, given.handle(value));
  },
  by: vec(abi.push_move.by),
  turn: number(abi.push_move.turn),
  belt: vec(abi.push_move.belt),
  jam: int(abi.push_move.jam, jam),
});

export const pushes = (value: unknown): given.Span =>
  given.span(given.array(value, "the list of moves"), abi.push_move.sizeof, (at, each) => {
    bytesAt(at, abi.push_move.sizeof).fill(0);
    pushFields(at, each);
  });

export function cone(value: Cone | undefined): number {
  if (value === undefined) return 0;
  const { toward, degrees } = given.object(value, "cone");
  const at = reserve(abi.cone.sizeof);
  putVec(at + abi.cone.toward, toward, "the cone's toward");
  putDouble(at + abi.cone.degrees, given.number(degrees, "the cone's degrees"));
  return at;
}

/** Only checks the names. */
export const visibility = fields<VisibilityOptions>("the options", { cone: elsewhere, filter: elsewhere });
