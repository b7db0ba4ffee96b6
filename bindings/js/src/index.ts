import { core, textAt } from "./call.js";

export * as fixed from "./fixed.js";
export * from "./placed.js";
export { Shape, type ShapeType, Tile } from "./shape.js";
export * from "./types.js";
export { World } from "./world.js";

/** Such as "1.2.3". */
export const version = textAt(core.abut_version());
