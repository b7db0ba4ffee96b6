// Hands the marks that the core has drawn to the game's pens.
import * as abi from "./abi.js";
import { borrowReport, check, core } from "./call.js";
import * as read from "./results.js";
import type { Pens, Vec } from "./types.js";
import * as given from "./values.js";

const TYPES: Record<keyof Pens, number> = {
  polygon: abi.C.DRAW_POLYGON,
  circle: abi.C.DRAW_CIRCLE,
  capsule: abi.C.DRAW_CAPSULE,
  edge: abi.C.DRAW_EDGE,
  contact: abi.C.DRAW_CONTACT,
};

export function draw(world: number, view: number, pens: Pens, filter: number): void {
  let types = 0;
  for (const [name, type] of Object.entries(TYPES)) {
    const pen = given.object(pens, "pens")[name];
    if (pen === undefined) continue;
    given.callback(pen, name);
    types |= type;
  }
  const report = borrowReport();
  core.abut_draw(world, view, types, filter, report);
  check();

  const all = read.points((at, most) => core.abut_report_points(report, at, most));
  const drawMark = (at: number): void => {
    const type = read.int(at + abi.mark.type);
    const body = read.double(at + abi.mark.body);
    const radius = read.double(at + abi.mark.radius);
    const oneWay = read.flag(at + abi.mark.one_way);
    const first = read.int(at + abi.mark.first);
    const points = all.slice(first, first + read.int(at + abi.mark.count)) as [Vec, Vec];
    if (type === TYPES.polygon) pens.polygon?.(body, points, oneWay);
    if (type === TYPES.circle) pens.circle?.(body, points[0], radius, oneWay);
    if (type === TYPES.capsule) pens.capsule?.(body, ...points, radius, oneWay);
    if (type === TYPES.edge) pens.edge?.(body, ...points, oneWay);
    if (type === TYPES.contact) pens.contact?.(body, read.double(at + abi.mark.other), ...points);
  };
  read.list(abi.mark.sizeof, (at, most) => core.abut_report_marks(report, at, most), drawMark);
}
