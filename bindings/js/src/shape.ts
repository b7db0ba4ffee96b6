import * as abi from "./abi.js";
import { call, core, defer, nobody, refuse, reserve, textAt } from "./call.js";
import * as read from "./results.js";
import type { Rect, Vec } from "./types.js";
import * as given from "./values.js";

const TYPES = {
  [abi.C.SHAPE_EMPTY]: "empty",
  [abi.C.SHAPE_BOX]: "box",
  [abi.C.SHAPE_CIRCLE]: "circle",
  [abi.C.SHAPE_CAPSULE]: "capsule",
  [abi.C.SHAPE_POLYGON]: "polygon",
  [abi.C.SHAPE_CHAIN]: "chain",
  [abi.C.SHAPE_MASK]: "mask",
  [abi.C.SHAPE_TILES]: "tiles",
  [abi.C.SHAPE_COMPOUND]: "compound",
} as Record<number, ShapeType>;

export type ShapeType =
  "empty" | "box" | "circle" | "capsule" | "polygon" | "chain" | "mask" | "tiles" | "compound";

/**
 * A cell of a tile map is 0 if it is empty, or n for the n-th shape of the palette, with any of these flags:
 * `3 | Tile.flipX`. `cell & Tile.id` takes them off. The transposition comes first, and swaps x and y.
 */
export const Tile: Readonly<Record<"id" | "flipX" | "flipY" | "transpose" | "oneWay", number>> = {
  id: abi.C.TILE_ID,
  flipX: abi.C.TILE_FLIP_X,
  flipY: abi.C.TILE_FLIP_Y,
  transpose: abi.C.TILE_TRANSPOSE,
  oneWay: abi.C.TILE_ONE_WAY,
};

/** Keeps a game from passing off a number as an address. */
const KEY = Symbol();
const ZERO = { x: 0, y: 0 };
const MOST_PIXELS = 2 ** 30;
const collector = new FinalizationRegistry(core.abut_shape_destroy);

/** @internal The C API's shape, until the call in progress ends. */
export let pointerOf: (value: unknown, name: string) => number;
/** @internal Takes over a shape of the C API's. */
export let adopt: (pointer: number) => Shape;

/** @internal Takes over those that `fill` writes. It is asked how many first, since each one is a new copy. */
export function adoptAll(fill: (at: number, capacity: number) => number): Shape[] {
  const count = fill(0, 0);
  const at = reserve(4 * count);
  fill(at, count);
  return Array.from({ length: count }, (_, i) => adopt(read.int(at + 4 * i)));
}

const pointSpan = (points: unknown): given.Span =>
  given.span(given.array(points, "points"), abi.vec.sizeof, (at, point) => {
    given.putVec(at, point, "a point");
  });

const shapeSpan = (shapes: unknown, name: string): given.Span =>
  given.span(given.array(shapes, name), 4, (at, shape) => {
    given.putInt(at, pointerOf(shape, `an item of ${name}`));
  });

function pixelsFrom(columns: number, rows: number, isSet: (x: number, y: number) => unknown): Uint8Array {
  if (columns < 0 || rows < 0) return new Uint8Array(); // The core says what is wrong.
  if (columns * rows > MOST_PIXELS) refuse("a mask has at most 32,768 squared pixels", "invalidShape");
  const pixels = new Uint8Array(columns * rows);
  for (let y = 0; y < rows; y++)
    for (let x = 0; x < columns; x++) pixels[y * columns + x] = isSet(x, y) ? 1 : 0;
  return pixels;
}

/** A shape in its own coordinates. It never changes, any number of bodies may share it, and it is collected. */
export class Shape {
  /**
   * Its address or, for the shapes that games make by the thousand, how to make it for each use. Those then
   * hold none of the core's memory while they wait for the collector.
   */
  readonly #source: number | (() => number);

  private constructor(key: symbol, source: number | (() => number)) {
    if (key !== KEY)
      call("Shape", nobody, () => refuse("use Shape.box, Shape.circle and so on, without new"));
    this.#source = source;
    if (typeof source === "number") collector.register(this, source);
  }

  static {
    adopt = (pointer) => new Shape(KEY, pointer);
    pointerOf = (value, name) => {
      if (!(value instanceof Shape)) return given.wrong(name, value, "a Shape");
      if (typeof value.#source === "number") return value.#source;
      const pointer = value.#source();
      defer(() => {
        core.abut_shape_destroy(pointer);
      });
      return pointer;
    };
  }

  static #make(name: string, make: () => number, isLight = false): Shape {
    return call(name, nobody, () => {
      const pointer = make();
      const error = core.abut_shape_error(pointer);
      const isValid = !read.flag(error);
      if (isLight || !isValid) core.abut_shape_destroy(pointer);
      return isValid ? new Shape(KEY, isLight ? make : pointer) : refuse(textAt(error), "invalidShape");
    });
  }

  /** It meets nothing. */
  static empty(): Shape {
    return new Shape(KEY, core.abut_shape_empty);
  }

  static box(x: number, y: number, w: number, h: number): Shape {
    const { number } = given;
    const make = (): number =>
      core.abut_shape_box(number(x, "x"), number(y, "y"), number(w, "w"), number(h, "h"));
    return Shape.#make("Shape.box", make, true);
  }

  static circle(x: number, y: number, radius: number): Shape {
    const { number } = given;
    const make = (): number =>
      core.abut_shape_circle(number(x, "x"), number(y, "y"), number(radius, "radius"));
    return Shape.#make("Shape.circle", make, true);
  }

  /** All that is within `radius` of the line between the centres of its two ends. */
  static capsule(x1: number, y1: number, x2: number, y2: number, radius: number): Shape {
    const { number } = given;
    return Shape.#make("Shape.capsule", () =>
      core.abut_shape_capsule(
        number(x1, "x1"),
        number(y1, "y1"),
        number(x2, "x2"),
        number(y2, "y2"),
        number(radius, "radius"),
      ),
    );
  }

  /** A polygon within 1/64 px of the ellipse centred on (x, y). */
  static ellipse(x: number, y: number, radiusX: number, radiusY: number): Shape {
    const { number } = given;
    return Shape.#make("Shape.ellipse", () =>
      core.abut_shape_ellipse(
        number(x, "x"),
        number(y, "y"),
        number(radiusX, "radiusX"),
        number(radiusY, "radiusY"),
      ),
    );
  }

  /** Either winding, concave too. It must not cross or touch itself. */
  static polygon(points: readonly Vec[]): Shape {
    return Shape.#make("Shape.polygon", () => core.abut_shape_polygon(...pointSpan(points)));
  }

  /** Segments from each point to the next, with no inside. It is only ever an obstacle. */
  static chain(points: readonly Vec[]): Shape {
    return Shape.#make("Shape.chain", () => core.abut_shape_chain(...pointSpan(points)));
  }

  /**
   * A unit square for each pixel that is set. `pixels` goes row by row, or is asked about each one. `origin` is
   * the place in the picture that sits at the body's position.
   */
  static mask(
    columns: number,
    rows: number,
    pixels: ArrayLike<number | boolean> | ((x: number, y: number) => boolean),
    origin: Vec = ZERO,
  ): Shape {
    return Shape.#make("Shape.mask", () => {
      given.whole(columns, "columns");
      given.whole(rows, "rows");
      const { x, y } = given.vec(origin, "origin");
      const all = typeof pixels === "function" ? pixelsFrom(columns, rows, pixels) : pixels;
      return core.abut_shape_mask(columns, rows, ...given.pixels(all, "pixels"), x, y);
    });
  }

  /** A mask of the pixels that are not wholly transparent, from a canvas's `getImageData`. */
  static image(image: { width: number; height: number; data: ArrayLike<number> }, origin?: Vec): Shape {
    return call("Shape.image", nobody, () => {
      given.object(image, "the image");
      const { width, height, data } = image;
      if (given.arrayLike(data, "the image's data").length !== 4 * width * height) {
        refuse("the image's data must have four values for each pixel");
      }
      return Shape.mask(width, height, (x, y) => data[4 * (y * width + x) + 3] !== 0, origin);
    });
  }

  /**
   * A tile map whose top left corner is at the origin. The palette's shapes are measured from a cell's top left
   * corner. `cells` goes row by row, as `Tile` describes; with none, the map starts empty.
   */
  static tiles(
    columns: number,
    rows: number,
    cellSize: Vec,
    palette: readonly Shape[],
    cells: ArrayLike<number> = [],
  ): Shape {
    return Shape.#make("Shape.tiles", () => {
      const { x, y } = given.vec(cellSize, "cellSize");
      return core.abut_shape_tiles(
        given.whole(columns, "columns"),
        given.whole(rows, "rows"),
        x,
        y,
        ...shapeSpan(palette, "the palette"),
        ...given.span(given.arrayLike(cells, "cells"), 4, (at, cell) => {
          given.putInt(at, given.tile(cell));
        }),
      );
    });
  }

  /** The union of the parts, which may overlap. */
  static compound(parts: readonly Shape[]): Shape {
    return Shape.#make("Shape.compound", () => core.abut_shape_compound(...shapeSpan(parts, "the parts")));
  }

  /** A box or a mask that behaves as the mask of a GameMaker sprite: turned, the box stays upright. */
  static sprite(shape: Shape): Shape {
    return Shape.#make("Shape.sprite", () => core.abut_shape_sprite(pointerOf(shape, "the shape")));
  }

  #ask<T>(name: string, work: (shape: number) => T): T {
    return call(name, nobody, () => work(pointerOf(this, "the shape")));
  }

  #field<T>(offset: number, reader: (at: number) => T): T {
    return this.#ask("Shape", (shape) => {
      const at = reserve(abi.shape_info.sizeof);
      core.abut_shape_describe(shape, at);
      return reader(at + offset);
    });
  }

  // What it was made from. Each is zero or empty for a shape of another type.

  get type(): ShapeType {
    return TYPES[this.#field(abi.shape_info.type, read.int)] ?? "empty";
  }

  /** The smallest box around it. */
  get bounds(): Rect {
    return this.#field(abi.shape_info.bounds, read.rect);
  }

  /** A circle's centre, or a mask's origin. */
  get origin(): Vec {
    return this.#field(abi.shape_info.origin, read.vec);
  }

  get radius(): number {
    return this.#field(abi.shape_info.radius, read.double);
  }

  get columns(): number {
    return this.#field(abi.shape_info.columns, read.int);
  }

  get rows(): number {
    return this.#field(abi.shape_info.rows, read.int);
  }

  get cellSize(): Vec {
    return this.#field(abi.shape_info.cell_size, read.vec);
  }

  get isSprite(): boolean {
    return this.#field(abi.shape_info.is_sprite, read.flag);
  }

  /** A polygon's or chain's points, or the centres of a capsule's ends. */
  points(): Vec[] {
    return this.#ask("points", (shape) => read.points((at, most) => core.abut_shape_points(shape, at, most)));
  }

  /** A compound's parts, or a tile map's palette. */
  parts(): Shape[] {
    return this.#ask("parts", (shape) => adoptAll((at, most) => core.abut_shape_parts(shape, at, most)));
  }

  /** Whether a mask's pixel is set; false outside the picture. */
  pixel(x: number, y: number): boolean {
    return this.#ask(
      "pixel",
      (shape) => core.abut_shape_pixel(shape, given.whole(x, "x"), given.whole(y, "y")) !== 0,
    );
  }

  /** A tile map's cell; 0 outside the map. */
  tile(x: number, y: number): number {
    return this.#ask("tile", (shape) =>
      core.abut_shape_tile(shape, given.whole(x, "x"), given.whole(y, "y")),
    );
  }
}
