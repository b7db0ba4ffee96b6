// The values that go in and come out. All are plain objects.
import type { Shape } from "./shape.js";

/** y points down. Numbers go in rounded to the nearest 1/65536, and come out exact. */
export interface Vec {
  x: number;
  y: number;
}

export interface Rect {
  x: number;
  y: number;
  w: number;
  h: number;
}

/** Names a body, and knows when that body is gone. It is a whole number, and never 0. */
export type Body = number;

/**
 * Solids block actors and crates, and push them. Crates block actors and each other. Actors pass through each
 * other. A sensor blocks nothing.
 */
export type Role = "solid" | "actor" | "crate" | "sensor";

/** 64 bits. A negative number has all its upper bits set, so `~4` is every layer but the third. */
export type Bits = number | bigint;

export type OneOrMore<T> = T | readonly T[];

/** A shape somewhere: scaled about its origin, turned, then moved. */
export interface Placed {
  shape: Shape;
  at?: Vec;
  /** Negative mirrors. */
  scale?: Vec;
  /** Degrees, +x toward +y. */
  angle?: number;
}

export interface BodyDef extends Partial<Placed> {
  /** By default "solid". */
  role?: Role;
  /** A name of your own for this type of body. */
  kind?: string | null;
  /** The layers that it is on; by default the first. */
  layers?: Bits;
  /** The layers that it collides with; by default all. */
  mask?: Bits;
  /** It blocks only what meets its facing side from outside. */
  oneWay?: boolean;
  /** An inactive body takes no part in anything. */
  active?: boolean;
  /** Yours, such as an index into your entities. */
  user?: Bits;
  /** A one-way body's facing side: a unit axis direction, or zero for the world's `up`. */
  facing?: Vec;
  /** Its own up, in the same way. */
  up?: Vec;
}

/** A body as it is now. `add` would make its twin. */
export interface BodyState extends Required<BodyDef> {
  layers: bigint;
  mask: bigint;
  user: bigint;
}

export interface WorldOptions {
  /** A unit axis direction, by default (0, -1); or zero for a top-down game, with no floors or riders. */
  up?: Vec;
  /** How far a body that starts a move in overlap may be shifted to free it; by default 2. */
  unstick?: number;
}

/**
 * Which bodies a call looks at: those that pass every field. One that names no kind, role or `only` body skips
 * sensors.
 */
export interface Filter {
  /** Of any of these kinds, or their descendants; up to 8. */
  kinds?: OneOrMore<string>;
  /** On any of these layers. */
  layers?: Bits;
  roles?: OneOrMore<Role>;
  /** This body alone. */
  only?: Body;
  /** Not these; up to 8. A stale handle or null is harmless. */
  ignore?: OneOrMore<Body | null | undefined>;
  /** In queries, take each body as its bounding box. */
  boundsOnly?: boolean;
  /** The last say on each body. It may be asked in any order and more than once, and cannot change the world. */
  where?: (body: Body) => boolean;
}

/** Where a ray meets one shape. */
export interface ShapeRayHit {
  /** On the surface and never strictly inside it, so a ricochet can start here. */
  point: Vec;
  /** The outward unit normal; zero when `inside`. */
  normal: Vec;
  distance: number;
  /** The tile map's cell or the mask's pixel. */
  cell: Vec | null;
  /** The ray started within it. */
  inside: boolean;
}

export interface RayHit extends ShapeRayHit {
  body: Body;
}

/** One stretch of a ray that lies within a body. If the ray ends there, `exit` is flagged `inside`. */
export interface RaySpan {
  enter: RayHit;
  exit: RayHit;
}

export interface Ricochet {
  /** Their distances run along the shot's path. */
  bounces: RayHit[];
  /** Where the shot ends. */
  end: Vec;
  /** What it ends on, if it ran out of bounces. */
  hit: RayHit | null;
}

/** Where a moving shape meets another. */
export interface ShapeSweepHit {
  /** The shape's position where it stops, flush. */
  at: Vec;
  /** The unit normal, toward the shape; zero when `inside`. */
  normal: Vec;
  /** The middle of where they touch. */
  point: Vec;
  distance: number;
  /** The shape started in overlap. */
  inside: boolean;
}

export interface SweepHit extends ShapeSweepHit {
  body: Body;
}

export interface Nearest {
  body: Body;
  /** Its closest point: the query's own if that is within it. */
  point: Vec;
  distance: number;
}

export interface Bisection {
  /** The end of the shortest line found blocked. */
  point: Vec;
  /** The end of the longest found clear. */
  clear: Vec;
}

/** A field of view. */
export interface Cone {
  /** The direction of its middle. */
  toward: Vec;
  /** From one edge to the other. */
  degrees: number;
}

export interface VisibilityOptions {
  /** With none, it sees all round. */
  cone?: Cone;
  filter?: Filter;
}

export type Pair = [Body, Body];

/** A touch between a mover and another body. */
export interface Contact {
  body: Body;
  /** The unit normal, toward the mover. */
  normal: Vec;
  /** The middle of where they touch. */
  point: Vec;
  /** The tile map's cell or the mask's pixel. */
  cell: Vec | null;
}

/** What a move does with the rest of its way when it meets a surface. */
export type Response = "slide" | "stop" | "bounce";

export interface MotionOptions {
  /** For a move or walk, which bodies block it this time. For a push, which may be pushed; the rest block. */
  filter?: Filter;
  /** Answer and report, but leave the world as it was. */
  trial?: boolean;
  /** Receives the call's lists. */
  report?: Report;
}

export interface MoveOptions extends MotionOptions {
  /** By default "slide". A function chooses for each contact as it is met. */
  response?: Response | ((contact: Contact) => Response);
  pushCrates?: boolean;
  /** Take along what rests on it or rides it; by default true. */
  carry?: boolean;
  /** The share of its speed into a surface that a bounce gives back, from 0 to 1; by default 1. */
  restitution?: number;
  /** What a bounce takes off the speed along a surface, for each unit of change in the speed into it. */
  friction?: number;
}

export interface MoveResult {
  /** The body's position afterwards. */
  at: Vec;
  moved: Vec;
  /** The move as the surfaces met have turned it: the velocity for the next frame. */
  velocity: Vec;
  /** The first contact. */
  hit: Contact | null;
  /** It started in an overlap that could not be mended, and stayed put. */
  stuck: boolean;
}

export interface WalkOptions extends MotionOptions {
  /** The steepest floor, in degrees; by default 45. */
  maxSlope?: number;
  /** The highest ledge to walk up; by default 1. */
  stepUp?: number;
  /** The deepest ledge to follow down; by default 1. */
  stepDown?: number;
  /** How far to shift around a corner met head on. */
  corner?: number;
  /** Pass through one-way bodies and tiles. */
  dropThrough?: boolean;
  pushCrates?: boolean;
  /** Take along what rests on it or rides it; by default true. */
  carry?: boolean;
}

export interface WalkResult {
  /** The body's position afterwards. */
  at: Vec;
  moved: Vec;
  /** What it ends up touching. */
  floor: Contact | null;
  wall: Contact | null;
  ceiling: Contact | null;
  /** It started in an overlap that could not be mended, and stayed put. */
  stuck: boolean;
}

/** What a pusher does when what it pushes can go no further: halt, flush, or go on through. */
export type Jam = "stop" | "crush";

/** One of the moves of `pushAll`. */
export interface Push {
  body: Body;
  by?: Vec;
  /** Degrees to turn about its origin on the way. */
  turn?: number;
  /** A further shift for its riders alone, as on a conveyor. */
  belt?: Vec;
  /** Overrides the call's. */
  jam?: Jam;
}

export interface PushOptions extends MotionOptions {
  /** By default "stop". */
  jam?: Jam;
  /** The highest ledge that a pushed body goes over; by default 1. */
  stepUp?: number;
}

export interface PushResult {
  /** How many bodies; a report names them. */
  pushed: number;
  carried: number;
  pinned: number;
  /** A pusher stopped short, or was stuck from the start. */
  halted: boolean;
}

/** A body that a push moved. */
export interface Displacement {
  body: Body;
  /** The body that last pushed or carried it; null for a pusher that went its own way. */
  by: Body | null;
  moved: Vec;
  /** How far a pusher turned, in degrees. */
  turned: number;
  pushed: boolean;
  carried: boolean;
}

/** A body caught in a jam. */
export interface Pinned {
  body: Body;
  pusher: Body;
  /** What the chain was pressed against. */
  obstacle: Body | null;
  /** How much further into the chain the pusher's whole move reaches. */
  depth: number;
}

/** The lists that a move, walk or push makes. Each call that is given it writes over them all. */
export class Report {
  /** What a move or walk met, in order. */
  contacts: Contact[] = [];
  /** The sensors that a move or walk entered or passed through, in order. */
  sensors: Body[] = [];
  /** Every body that a push moved, and every pusher. */
  moved: Displacement[] = [];
  pinned: Pinned[] = [];
}

/** Each pair is a sensor and a body. What went right through is in both lists. */
export interface SensorEvents {
  entered: Pair[];
  exited: Pair[];
}

/** Where two worlds first differ. */
export interface Difference {
  body: Body | null;
  /** "at", "shape" and so on. */
  field: string;
}

/** What `draw` draws with. Leave out those that you do not need. */
export interface Pens {
  /** A convex piece to fill, clockwise on a screen. */
  polygon?(body: Body, points: Vec[], oneWay: boolean): void;
  circle?(body: Body, centre: Vec, radius: number, oneWay: boolean): void;
  /** Without this pen, a capsule comes as circles, a polygon and edges. */
  capsule?(body: Body, first: Vec, last: Vec, radius: number, oneWay: boolean): void;
  /** A stretch of outline. */
  edge?(body: Body, from: Vec, to: Vec, oneWay: boolean): void;
  contact?(body: Body, other: Body, point: Vec, normal: Vec): void;
}

export type ErrorCode =
  | "invalidNumber"
  | "outOfRange"
  | "staleHandle"
  | "invalidShape"
  | "invalidArgument"
  | "inCallback"
  | "limit"
  | "invalidBytes"
  | "invalidLevel";

/** What bad input throws. The message names the call and the cause. */
export class AbutError extends Error {
  override name = "AbutError";

  constructor(
    message: string,
    readonly code: ErrorCode,
  ) {
    super(message);
  }
}
