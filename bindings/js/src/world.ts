/// <reference lib="esnext.disposable" preserve="true" />
import * as abi from "./abi.js";
import {
  borrowReport,
  call,
  camelCase,
  check,
  core,
  type Owner,
  refuse,
  reserve,
  running,
  textAt,
} from "./call.js";
import { draw } from "./draw.js";
import { findKind, kindName, makeKind, nameOf } from "./kinds.js";
import * as write from "./options.js";
import * as read from "./results.js";
import { adopt, adoptAll, pointerOf, Shape } from "./shape.js";
import type {
  Bits,
  Body,
  BodyDef,
  BodyState,
  Difference,
  Filter,
  MoveOptions,
  MoveResult,
  Nearest,
} from "./types.js";
import type {
  Pair,
  Pens,
  Placed,
  Push,
  PushOptions,
  PushResult,
  RayHit,
  RaySpan,
  Rect,
  Report,
} from "./types.js";
import type { Ricochet, Role, SensorEvents, SweepHit, Vec, VisibilityOptions, WalkOptions } from "./types.js";
import type { WalkResult, WorldOptions } from "./types.js";
import * as given from "./values.js";
import { handle, vec } from "./values.js";

const collector = new FinalizationRegistry(core.abut_world_destroy);

/** @internal A world that keeps its refusals to itself. */
export function createWorld(): Owner {
  const pointer = core.abut_world_create();
  core.abut_print_errors(pointer, 0);
  return { pointer, kinds: new Map() };
}

/** Finishes a move, walk or push. */
function reported(lists: number, report: Report | undefined): void {
  check();
  if (report) read.report(lists, report);
}

/**
 * Bodies, and every query and move among them.
 *
 * Bad input throws an `AbutError`, and changes nothing. Lists come in handle order unless they are by distance.
 * Where a call takes `out`, it fills and returns that instead of making a new result: start with `{}` or `[]`.
 */
export class World {
  readonly #own = createWorld();
  /** How many bytes it last took, which saves writing them twice. */
  #byteCount = 0;

  constructor(options?: WorldOptions) {
    collector.register(this, this.#own.pointer, this);
    if (options !== undefined) this.setOptions(options);
  }

  /** Frees its memory now. A world that is forgotten is freed when it is collected. */
  dispose(): void {
    const { pointer } = this.#own;
    this.#own.pointer = 0;
    collector.unregister(this);
    const destroy = (): void => {
      core.abut_world_destroy(pointer);
    };
    // From a callback, the core may still be at work on it.
    if (running === "") destroy();
    else queueMicrotask(destroy);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  options(): Required<WorldOptions> {
    return call("options", this.#own, (world) => {
      const at = reserve(abi.world_options.sizeof);
      core.abut_get_options(world, at);
      return {
        up: read.vec(at + abi.world_options.up),
        unstick: read.double(at + abi.world_options.unstick),
      };
    });
  }

  /** Those that are left out stay as they are. */
  setOptions(options: WorldOptions): void {
    call("setOptions", this.#own, (world) => {
      const at = reserve(abi.world_options.sizeof);
      core.abut_get_options(world, at);
      write.world(at, options);
      core.abut_set_options(world, at);
    });
  }

  // ---- State ----

  static #pointerOf(other: unknown): number {
    if (!(other instanceof World)) return given.wrong("the other world", other, "a World");
    return other.#own.pointer || refuse("the other world has been disposed of");
  }

  /** A snapshot, in which the same handles hold. Terrain is shared until it is edited. */
  clone(): World {
    return call("clone", this.#own, () => new World().assign(this));
  }

  /** Becomes a copy of `source`: a rollback, or a snapshot that reuses this world's storage. */
  assign(source: World): this {
    call("assign", this.#own, (world) => {
      core.abut_world_assign(world, World.#pointerOf(source));
      this.#own.kinds.clear();
    });
    return this;
  }

  /** 16 hexadecimal digits that cover all that decides later answers, equal on every platform. */
  hash(): string {
    return call("hash", this.#own, (world) =>
      BigInt.asUintN(64, core.abut_hash(world)).toString(16).padStart(16, "0"),
    );
  }

  /** The first body and field that make the hashes differ, or null. */
  difference(other: World): Difference | null {
    return call("difference", this.#own, (world) => {
      const at = reserve(abi.difference.sizeof);
      if (!core.abut_compare(world, World.#pointerOf(other), at)) return null;
      const field = camelCase(textAt(read.int(at + abi.difference.field)));
      return { body: read.bodyOrNull(read.double(at + abi.difference.body)), field };
    });
  }

  /** All that `hash` covers, to be saved or sent. abut reads it in every language and every later release. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return call("toBytes", this.#own, (world) => {
      const bytes = read.bytes((at, most) => core.abut_to_bytes(world, at, most), this.#byteCount + 32768);
      this.#byteCount = bytes.length;
      return bytes;
    });
  }

  /** Becomes the world that wrote the bytes, with the same handles. Damaged bytes are refused. */
  fromBytes(bytes: Uint8Array | ArrayBuffer): this {
    call("fromBytes", this.#own, (world) => {
      const array: unknown = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
      if (!(array instanceof Uint8Array)) given.wrong("bytes", bytes, "a Uint8Array or an ArrayBuffer");
      core.abut_from_bytes(world, ...given.bytes(array));
      this.#own.kinds.clear();
    });
    return this;
  }

  // ---- Kinds ----

  /**
   * Makes a kind, as giving it to a body does, and perhaps gives it a parent. Asking for a kind includes its
   * descendants.
   */
  defineKind(kind: string, parent?: string): void {
    call("defineKind", this.#own, () => {
      if (kindName(kind) === parent) refuse("a kind cannot be its own parent");
      makeKind(kind, parent === undefined ? 0 : makeKind(kindName(parent, "the parent")));
    });
  }

  hasKind(kind: string): boolean {
    return call("hasKind", this.#own, () => findKind(kind) !== 0);
  }

  parentOf(kind: string): string | null {
    return call("parentOf", this.#own, (world) => {
      const known = findKind(kind);
      return known === 0 ? null : nameOf(core.abut_kind_parent(world, known));
    });
  }

  /** Whether the body is of this kind or of one of its descendants. */
  isA(body: Body, kind: string): boolean {
    return call("isA", this.#own, (world) => {
      const known = findKind(kind);
      return (
        core.abut_kind_of(world, handle(body)) !== 0 &&
        known !== 0 &&
        core.abut_is_a(world, body, known) !== 0
      );
    });
  }

  // ---- Bodies ----

  add(def: BodyDef): Body {
    return call("add", this.#own, (world) => {
      if (given.object(def, "the body") instanceof Shape)
        refuse("the body is a Shape, but must be { shape }");
      const at = write.body(def);
      const body = core.abut_add(world, at);
      // A new kind is made last, so that a refused body leaves none behind.
      if (def.kind && read.int(at + abi.body_def.kind) === 0)
        core.abut_set_kind(world, body, makeKind(def.kind));
      return body;
    });
  }

  remove(body: Body): void {
    call("remove", this.#own, (world) => {
      core.abut_remove(world, handle(body));
    });
  }

  /** Whether the handle is still good. */
  contains(body: Body | null | undefined): boolean {
    return call("contains", this.#own, (world) => core.abut_contains(world, handle(body ?? 0)) !== 0);
  }

  /** How many bodies there are, active or not. */
  get size(): number {
    return call("size", this.#own, core.abut_size);
  }

  /** The active bodies that pass the filter or, with none, every body, active or not, sensors too. */
  bodies(filter?: Filter, out?: Body[]): Body[] {
    return call("bodies", this.#own, (world) => {
      given.outList(out);
      const which = write.filter(filter);
      return read.bodies((at, most) => core.abut_bodies(world, which, at, most), out);
    });
  }

  get(body: Body): BodyState {
    return call("get", this.#own, (world) => {
      const at = reserve(abi.body_def.sizeof);
      core.abut_get(world, handle(body), at);
      check();
      return {
        shape: this.shape(body),
        at: read.vec(at + abi.body_def.at),
        scale: read.vec(at + abi.body_def.scale),
        angle: read.double(at + abi.body_def.angle),
        role: this.role(body),
        kind: nameOf(read.int(at + abi.body_def.kind)),
        layers: read.bits(at + abi.body_def.layers),
        mask: read.bits(at + abi.body_def.mask),
        oneWay: read.flag(at + abi.body_def.one_way),
        active: read.flag(at + abi.body_def.active),
        user: read.bits(at + abi.body_def.user),
        facing: read.vec(at + abi.body_def.facing),
        up: read.vec(at + abi.body_def.up),
      };
    });
  }

  /** Its shape as it is now, edited terrain included. */
  shape(body: Body): Shape {
    return call("shape", this.#own, (world) => adopt(core.abut_get_shape(world, handle(body))));
  }

  position(body: Body, out?: Partial<Vec>): Vec {
    return call("position", this.#own, (world) => {
      given.out(out);
      const at = reserve(abi.vec.sizeof);
      core.abut_position(world, handle(body), at);
      return read.vec(at, out);
    });
  }

  /** Where to draw it at whole pixels, so that a rider never wobbles. */
  pixelPosition(body: Body, out?: Partial<Vec>): Vec {
    return call("pixelPosition", this.#own, (world) => {
      given.out(out);
      const at = reserve(abi.vec.sizeof);
      core.abut_pixel_position(world, handle(body), at);
      return read.vec(at, out);
    });
  }

  /** The smallest upright box around it. */
  bounds(body: Body, out?: Partial<Rect>): Rect {
    return call("bounds", this.#own, (world) => {
      given.out(out);
      const at = reserve(abi.rect.sizeof);
      core.abut_bounds(world, handle(body), at);
      return read.rect(at, out);
    });
  }

  angle(body: Body): number {
    return call("angle", this.#own, (world) => core.abut_angle(world, handle(body)));
  }

  role(body: Body): Role {
    return call("role", this.#own, (world) => read.ROLES[core.abut_role(world, handle(body))] ?? "solid");
  }

  kindOf(body: Body): string | null {
    return call("kindOf", this.#own, (world) => nameOf(core.abut_kind_of(world, handle(body))));
  }

  active(body: Body): boolean {
    return call("active", this.#own, (world) => core.abut_active(world, handle(body)) !== 0);
  }

  /** As a number. For one that needs more than 53 bits, use `get`. */
  user(body: Body): number {
    return call("user", this.#own, (world) => {
      const user = Number(core.abut_user(world, handle(body)));
      return Number.isSafeInteger(user)
        ? user
        : refuse("it needs a bigint: use get(body).user", "outOfRange");
    });
  }

  /** Teleports it, whatever is there. Like the changes of shape, this may leave it in overlap. */
  place(body: Body, at: Vec): void {
    call("place", this.#own, (world) => {
      core.abut_place(world, handle(body), vec(at, "at").x, at.y);
    });
  }

  /** Changes its shape, position, scale and angle at once. */
  setPlaced(body: Body, placed: Placed): void {
    call("setPlaced", this.#own, (world) => {
      core.abut_set_placed(world, handle(body), write.placed(placed, "the placed shape"));
    });
  }

  setShape(body: Body, shape: Shape): void {
    call("setShape", this.#own, (world) => {
      core.abut_set_shape(world, handle(body), pointerOf(shape, "the shape"));
    });
  }

  setScale(body: Body, scale: Vec): void {
    call("setScale", this.#own, (world) => {
      core.abut_set_scale(world, handle(body), vec(scale, "scale").x, scale.y);
    });
  }

  /** Any angle will do; there is no need to wrap it. To push what is in the way, use `pushAll`. */
  setAngle(body: Body, degrees: number): void {
    call("setAngle", this.#own, (world) => {
      core.abut_set_angle(world, handle(body), given.number(degrees, "degrees"));
    });
  }

  setRole(body: Body, role: Role): void {
    call("setRole", this.#own, (world) => {
      core.abut_set_role(world, handle(body), write.role(role, "the role"));
    });
  }

  setKind(body: Body, kind: string | null): void {
    call("setKind", this.#own, (world) => {
      core.abut_kind_of(world, handle(body)); // A stale handle is refused before a kind is made.
      core.abut_set_kind(world, body, kind === null ? 0 : findKind(kind) || makeKind(kind));
    });
  }

  /** The layers that it is on, and those that it collides with. */
  setLayers(body: Body, layers: Bits, mask: Bits): void {
    call("setLayers", this.#own, (world) => {
      core.abut_set_layers(world, handle(body), given.bits(layers, "layers"), given.bits(mask, "mask"));
    });
  }

  setOneWay(body: Body, oneWay: boolean): void {
    call("setOneWay", this.#own, (world) => {
      core.abut_set_one_way(world, handle(body), given.flag(oneWay, "oneWay"));
    });
  }

  /** A unit axis direction, or zero for the world's `up`. */
  setFacing(body: Body, facing: Vec): void {
    call("setFacing", this.#own, (world) => {
      core.abut_set_facing(world, handle(body), vec(facing, "facing").x, facing.y);
    });
  }

  /** A unit axis direction, or zero for the world's `up`. */
  setUp(body: Body, up: Vec): void {
    call("setUp", this.#own, (world) => {
      core.abut_set_up(world, handle(body), vec(up, "up").x, up.y);
    });
  }

  setUser(body: Body, user: Bits): void {
    call("setUser", this.#own, (world) => {
      core.abut_set_user(world, handle(body), given.bits(user, "user"));
    });
  }

  setActive(body: Body, active: boolean): void {
    call("setActive", this.#own, (world) => {
      core.abut_set_active(world, handle(body), given.flag(active, "active"));
    });
  }

  /** For every body of a kind and its descendants. */
  setKindActive(kind: string, active: boolean): void {
    call("setKindActive", this.#own, (world) => {
      const [known, flag] = [findKind(kind), given.flag(active, "active")];
      if (known !== 0) core.abut_set_kind_active(world, known, flag);
    });
  }

  /** For every body whose bounds overlap the rectangle, or do not. With no filter, sensors too. */
  setRegionActive(
    rect: Rect,
    region: "inside" | "outside",
    active: boolean,
    filter?: Omit<Filter, "where">,
  ): void {
    call("setRegionActive", this.#own, (world) => {
      const inside = given.choice(["outside", "inside"], region, "the region");
      const area = given.rect(rect, "the rectangle");
      core.abut_set_region_active(world, area, inside, given.flag(active, "active"), write.filter(filter));
    });
  }

  // ---- Rays and points ----

  /** The nearest hit. A ray that leaves a surface, or ends on one, does not hit it. */
  raycast(from: Vec, to: Vec, filter?: Filter, out?: Partial<RayHit>): RayHit | null {
    return call("raycast", this.#own, (world) => {
      given.out(out);
      const at = reserve(abi.ray_hit.sizeof);
      return core.abut_raycast(
        world,
        vec(from, "from").x,
        from.y,
        vec(to, "to").x,
        to.y,
        write.filter(filter),
        at,
      )
        ? read.rayHit(at, out)
        : null;
    });
  }

  /** Whether anything is in the way: the cheapest test of a line of sight. */
  raycastAny(from: Vec, to: Vec, filter?: Filter): boolean {
    return call("raycastAny", this.#own, (world) =>
      Boolean(
        core.abut_raycast_any(
          world,
          vec(from, "from").x,
          from.y,
          vec(to, "to").x,
          to.y,
          write.filter(filter),
        ),
      ),
    );
  }

  /** The first hit on each body, nearest first. */
  raycastAll(from: Vec, to: Vec, filter?: Filter, out?: RayHit[]): RayHit[] {
    return call("raycastAll", this.#own, (world) => {
      given.outList(out);
      const which = write.filter(filter);
      const fill = (at: number, most: number): number =>
        core.abut_raycast_all(world, vec(from, "from").x, from.y, vec(to, "to").x, to.y, which, at, most);
      return read.rayHits(fill, out);
    });
  }

  /** Every stretch of the ray within each body, nearest first: a tile map gives one for each wall pierced. */
  raycastSpans(from: Vec, to: Vec, filter?: Filter, out?: RaySpan[]): RaySpan[] {
    return call("raycastSpans", this.#own, (world) => {
      given.outList(out);
      const which = write.filter(filter);
      const fill = (at: number, most: number): number =>
        core.abut_raycast_spans(world, vec(from, "from").x, from.y, vec(to, "to").x, to.y, which, at, most);
      return read.list(abi.ray_span.sizeof, fill, read.raySpan, out);
    });
  }

  /** Follows a shot as long as the ray through up to `bounces` bounces. */
  ricochet(from: Vec, to: Vec, bounces: number, filter?: Filter, out: Partial<Ricochet> = {}): Ricochet {
    return call("ricochet", this.#own, (world) => {
      given.out(out);
      const ray = [
        vec(from, "from").x,
        from.y,
        vec(to, "to").x,
        to.y,
        given.whole(bounces, "bounces"),
      ] as const;
      const which = write.filter(filter);
      const last = reserve(abi.ray_hit.sizeof);
      out.bounces = read.rayHits(
        (at, most) => core.abut_ricochet(world, ...ray, which, last, at, most),
        out.bounces,
      );
      out.end = read.vec(last + abi.ray_hit.point, out.end);
      out.hit = read.flag(last + abi.ray_hit.found) ? read.rayHit(last, out.hit) : null;
      return out as Ricochet;
    });
  }

  /** The first body that holds the point. A box holds its top and left edges, as a pixel does. */
  point(at: Vec, filter?: Filter): Body | null {
    return call("point", this.#own, (world) =>
      read.bodyOrNull(core.abut_point(world, vec(at, "at").x, at.y, write.filter(filter))),
    );
  }

  pointAll(at: Vec, filter?: Filter, out?: Body[]): Body[] {
    return call("pointAll", this.#own, (world) => {
      given.outList(out);
      const which = write.filter(filter);
      return read.bodies(
        (to, most) => core.abut_point_all(world, vec(at, "at").x, at.y, which, to, most),
        out,
      );
    });
  }

  /** The polygon of all that `from` can see within `view`, clockwise. Empty if `from` is inside a body. */
  visibility(from: Vec, view: Rect, options: VisibilityOptions = {}, out?: Vec[]): Vec[] {
    return call("visibility", this.#own, (world) => {
      given.outList(out);
      write.visibility(0, options);
      const sight = [
        given.rect(view, "the view"),
        write.cone(options.cone),
        write.filter(options.filter),
      ] as const;
      return read.points(
        (at, most) => core.abut_visibility(world, vec(from, "from").x, from.y, ...sight, at, most),
        out,
      );
    });
  }

  /** The lie of the terrain within `radius` of a point. Use it to bounce off a mask. */
  smoothNormal(at: Vec, radius: number, filter?: Filter, out?: Partial<Vec>): Vec {
    return call("smoothNormal", this.#own, (world) => {
      given.out(out);
      const to = reserve(abi.vec.sizeof);
      core.abut_smooth_normal(
        world,
        vec(at, "at").x,
        at.y,
        given.number(radius, "radius"),
        write.filter(filter),
        to,
      );
      return read.vec(to, out);
    });
  }

  // ---- Shapes ----

  /** The first body that shares area with the shape. Touching is not overlap. */
  overlap(shape: Placed, filter?: Filter): Body | null {
    return call("overlap", this.#own, (world) =>
      read.bodyOrNull(
        core.abut_overlap(world, write.placed(shape, "the placed shape"), write.filter(filter)),
      ),
    );
  }

  overlapAll(shape: Placed, filter?: Filter, out?: Body[]): Body[] {
    return call("overlapAll", this.#own, (world) => {
      given.outList(out);
      const placed = write.placed(shape, "the placed shape");
      const which = write.filter(filter);
      return read.bodies((at, most) => core.abut_overlap_all(world, placed, which, at, most), out);
    });
  }

  /** The other bodies that this one overlaps now. */
  overlapping(body: Body, filter?: Filter, out?: Body[]): Body[] {
    return call("overlapping", this.#own, (world) => {
      given.outList(out);
      const which = write.filter(filter);
      return read.bodies((at, most) => core.abut_overlapping(world, handle(body), which, at, most), out);
    });
  }

  overlappingAny(body: Body, filter?: Filter): boolean {
    return call("overlappingAny", this.#own, (world) =>
      Boolean(core.abut_overlapping_any(world, handle(body), write.filter(filter))),
    );
  }

  /** Every overlapping pair of a body of one kind and a body of the other, each pair once. */
  overlappingPairs(first: string, second: string, out?: Pair[]): Pair[] {
    return call("overlappingPairs", this.#own, (world) => {
      given.outList(out);
      const [a, b] = [findKind(first), findKind(second)];
      return read.pairs((at, most) => a && b && core.abut_overlapping_pairs(world, a, b, at, most), out);
    });
  }

  /** Whether the body could be there by the rules of movement, perhaps with another shape: may I stand up? */
  fits(body: Body, at: Vec, shape?: Shape): boolean {
    return call("fits", this.#own, (world) => {
      const other = shape === undefined ? 0 : pointerOf(shape, "the shape");
      return core.abut_fits(world, handle(body), other, vec(at, "at").x, at.y) !== 0;
    });
  }

  /** What would stop the shape going in a straight line, and where. */
  sweep(shape: Placed, by: Vec, filter?: Filter, out?: Partial<SweepHit>): SweepHit | null {
    return call("sweep", this.#own, (world) => {
      given.out(out);
      const placed = write.placed(shape, "the placed shape");
      const at = reserve(abi.sweep_hit.sizeof);
      return core.abut_sweep(world, placed, vec(by, "by").x, by.y, write.filter(filter), at)
        ? read.sweepHit(at, out)
        : null;
    });
  }

  /** The body whose shape comes closest to the point. */
  nearest(at: Vec, filter?: Filter, out?: Partial<Nearest>): Nearest | null {
    return call("nearest", this.#own, (world) => {
      given.out(out);
      const to = reserve(abi.nearest_hit.sizeof);
      return core.abut_nearest(world, vec(at, "at").x, at.y, write.filter(filter), to)
        ? read.nearest(to, out)
        : null;
    });
  }

  /** The gap to a body or a point: 0 only if they touch or overlap, and NaN for an empty shape. */
  distance(body: Body, to: Body | Vec): number {
    return call("distance", this.#own, (world) =>
      typeof to === "number"
        ? core.abut_distance(world, handle(body), to)
        : core.abut_distance_to_point(world, handle(body), vec(to, "to").x, to.y),
    );
  }

  /** The least shift of `a` that parts it from `b`; zero if they do not overlap. */
  penetration(a: Body, b: Body, out?: Partial<Vec>): Vec {
    return call("penetration", this.#own, (world) => {
      given.out(out);
      const at = reserve(abi.vec.sizeof);
      core.abut_penetration(world, handle(a), handle(b), at);
      return read.vec(at, out);
    });
  }

  /** Draws the active bodies, as far as they are near `view`. With no filter, sensors too. */
  draw(view: Rect, pens: Pens, filter?: Omit<Filter, "where">): void {
    call("draw", this.#own, (world) => {
      draw(world, given.rect(view, "the view"), pens, write.filter(filter));
    });
  }

  // ---- Moving ----
  // No move makes two colliding bodies overlap or passes through anything, and a blocked one ends flush.

  /** Moves in a straight line, and responds to each contact. */
  move(body: Body, by: Vec, options?: MoveOptions, out?: Partial<MoveResult>): MoveResult {
    return call("move", this.#own, (world) => {
      given.out(out);
      const at = reserve(abi.move_result.sizeof);
      const lists = options?.report ? borrowReport() : 0;
      core.abut_move(world, handle(body), vec(by, "by").x, by.y, write.move(options), lists, at);
      reported(lists, options?.report);
      return read.moveResult(at, out);
    });
  }

  /** The platformer's move: sideways, following the floor over slopes and ledges, and then up or down. */
  walk(body: Body, by: Vec, options?: WalkOptions, out?: Partial<WalkResult>): WalkResult {
    return call("walk", this.#own, (world) => {
      given.out(out);
      const at = reserve(abi.walk_result.sizeof);
      const lists = options?.report ? borrowReport() : 0;
      core.abut_walk(world, handle(body), vec(by, "by").x, by.y, write.walk(options), lists, at);
      reported(lists, options?.report);
      return read.walkResult(at, out);
    });
  }

  /** Moves in a straight line, pushing the actors and crates in the way and carrying those on top. */
  push(body: Body, by: Vec, options?: PushOptions, out?: Partial<PushResult>): PushResult {
    return call("push", this.#own, (world) => {
      given.out(out);
      const at = reserve(abi.push_result.sizeof);
      const lists = options?.report ? borrowReport() : 0;
      core.abut_push(world, handle(body), vec(by, "by").x, by.y, write.push(options), lists, at);
      reported(lists, options?.report);
      return read.pushResult(at, out);
    });
  }

  /** Makes all the moves at the same time; they may also turn. A body may have only one. */
  pushAll(moves: readonly Push[], options?: PushOptions, out?: Partial<PushResult>): PushResult {
    return call("pushAll", this.#own, (world) => {
      given.out(out);
      const at = reserve(abi.push_result.sizeof);
      const lists = options?.report ? borrowReport() : 0;
      core.abut_push_all(world, ...write.pushes(moves), write.push(options), lists, at);
      reported(lists, options?.report);
      return read.pushResult(at, out);
    });
  }

  /** Frees a body from overlap by the shortest shift along one axis, up to `limit`. True if it is then free. */
  separate(body: Body, limit: number): boolean {
    return call("separate", this.#own, (world) =>
      Boolean(core.abut_separate(world, handle(body), given.number(limit, "limit"))),
    );
  }

  /** Eases overlapping actors apart by up to `distance`, and gives how many moved. */
  spread(distance: number, filter?: Filter): number {
    return call("spread", this.#own, (world) =>
      core.abut_spread(world, given.number(distance, "distance"), write.filter(filter)),
    );
  }

  /** Makes an actor or crate a rider of `carrier`, touching or not, until it is given another or null. */
  ride(body: Body, carrier: Body | null): void {
    call("ride", this.#own, (world) => {
      core.abut_ride(world, handle(body), carrier === null ? 0 : handle(carrier, "the carrier"));
    });
  }

  /** Makes a sensor follow `parent` however that moves or turns, until it is given another or null. */
  attach(sensor: Body, parent: Body | null): void {
    call("attach", this.#own, (world) => {
      core.abut_attach(world, handle(sensor), parent === null ? 0 : handle(parent, "the parent"));
    });
  }

  /** What the body was told to ride or is attached to. */
  leader(body: Body): Body | null {
    return call("leader", this.#own, (world) => read.bodyOrNull(core.abut_leader(world, handle(body))));
  }

  /** What has entered and left each sensor since the last call. */
  sensorEvents(out: Partial<SensorEvents> = {}): SensorEvents {
    return call("sensorEvents", this.#own, (world) => {
      given.out(out);
      const lists = borrowReport();
      core.abut_sensor_events(world, lists);
      check();
      out.entered = read.pairs((at, most) => core.abut_report_entered(lists, at, most), out.entered);
      out.exited = read.pairs((at, most) => core.abut_report_exited(lists, at, most), out.exited);
      return out as SensorEvents;
    });
  }

  // ---- Terrain ----
  // An edit changes this body alone, and gives the rectangle of the pixels that changed.

  /**
   * Clears the pixels of a mask whose centres the brush holds. Given `loose`, it also takes out the parts that
   * this cuts loose, and puts them in that list as masks.
   */
  carve(body: Body, brush: Placed, loose?: Shape[]): Rect {
    return call("carve", this.#own, (world) => {
      if (loose !== undefined) given.array(loose, "loose");
      const at = reserve(abi.cell_rect.sizeof);
      const lists = loose ? borrowReport() : 0;
      core.abut_carve(world, handle(body), write.placed(brush, "the brush"), lists, at);
      check();
      if (loose) {
        loose.length = 0;
        for (const part of adoptAll((to, most) => core.abut_report_loose(lists, to, most))) loose.push(part);
      }
      return read.cellRect(at);
    });
  }

  /** Sets the pixels of a mask whose centres the brush holds. */
  fill(body: Body, brush: Placed): Rect {
    return call("fill", this.#own, (world) => {
      const at = reserve(abi.cell_rect.sizeof);
      core.abut_fill(world, handle(body), write.placed(brush, "the brush"), at);
      return read.cellRect(at);
    });
  }

  /** A byte for each pixel in a rectangle of a mask, row by row: 255 if it is set, and otherwise 0. */
  pixels(body: Body, rect: Rect): Uint8Array<ArrayBuffer> {
    return call("pixels", this.#own, (world) => {
      const area = given.cellRect(rect, "the rectangle");
      return read.bytes((at, most) => core.abut_pixels(world, handle(body), area, at, most));
    });
  }

  /** The reverse: anything but 0 or false sets its pixel. */
  setPixels(body: Body, rect: Rect, pixels: ArrayLike<number | boolean>): Rect {
    return call("setPixels", this.#own, (world) => {
      const area = given.cellRect(rect, "the rectangle");
      const at = reserve(abi.cell_rect.sizeof);
      core.abut_set_pixels(world, handle(body), area, ...given.pixels(pixels, "pixels"), at);
      return read.cellRect(at);
    });
  }

  /** One cell of a tile map, as `Tile` describes; 0 outside it. */
  tile(body: Body, cell: Vec): number {
    return call("tile", this.#own, (world) => {
      const [x, y] = given.cell(cell);
      const shape = core.abut_get_shape(world, handle(body));
      const tile = core.abut_shape_tile(shape, x, y);
      core.abut_shape_destroy(shape);
      return tile;
    });
  }

  setTile(body: Body, cell: Vec, tile: number): void {
    call("setTile", this.#own, (world) => {
      core.abut_set_tile(world, handle(body), ...given.cell(cell), given.tile(tile));
    });
  }
}
