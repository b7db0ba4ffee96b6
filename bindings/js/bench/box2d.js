import start from "box2d3-wasm";
import { HALF_CORE, METRE, RADIUS, shoot, walk } from "./scenes.js";

const b2 = await start();
const vec = ({ x, y }) => new b2.b2Vec2(x / METRE, y / METRE);
const filter = b2.b2DefaultQueryFilter();

function worldOf(polygons) {
  const def = b2.b2DefaultWorldDef();
  def.gravity.Set(0, 0);
  const world = b2.b2CreateWorld(def);
  const ground = b2.b2CreateBody(world, b2.b2DefaultBodyDef());
  for (const polygon of polygons) b2.b2CreatePolygonShape(ground, b2.b2DefaultShapeDef(), polygon);
  b2.b2World_RebuildStaticTree(world);
  return world;
}

function rays(boxes) {
  const world = worldOf(
    boxes.map(({ x, y, w, h }) =>
      b2.b2MakeOffsetBox(w / 2 / METRE, h / 2 / METRE, vec({ x: x + w / 2, y: y + h / 2 }), b2.b2MakeRot(0)),
    ),
  );
  const [origin, way] = [new b2.b2Vec2(0, 0), new b2.b2Vec2(0, 0)];
  return shoot((from, to) => {
    origin.Set(from.x / METRE, from.y / METRE);
    way.Set((to.x - from.x) / METRE, (to.y - from.y) / METRE);
    const result = b2.b2World_CastRayClosest(world, origin, way, filter);
    const x = result.hit ? result.point.x : null;
    result.delete();
    return x;
  });
}

/** Box2D's character mover: gather the planes that it touches, solve them, and cast. Once is the least it needs. */
function steps(hills, walkers) {
  const world = worldOf(hills.map((slab) => b2.b2MakePolygon(b2.b2ComputeHull(slab.map(vec)), 0)));
  const places = walkers.map(({ x, y }) => ({ x: x / METRE, y: y / METRE }));
  const mover = new b2.b2Capsule();
  mover.radius = RADIUS / METRE;
  const { center1, center2 } = mover;
  const way = new b2.b2Vec2(0, 0);
  const spare = Array.from({ length: 8 }, () => Object.assign(new b2.b2CollisionPlane(), { pushLimit: 1e9 }));
  const planes = [];
  const keep = (_shape, { plane }) => {
    const kept = spare[planes.length];
    kept.plane = plane;
    plane.delete();
    return planes.push(kept) < spare.length;
  };
  const step = (i, dx, dy) => {
    const at = places[i];
    center1.Set(at.x, at.y - HALF_CORE / METRE);
    center2.Set(at.x, at.y + HALF_CORE / METRE);
    planes.length = 0;
    b2.b2World_CollideMover(world, mover, filter, keep);
    way.Set(dx / METRE, dy / METRE);
    const solved = b2.b2SolvePlanes(way, planes);
    const { translation } = solved;
    const share = b2.b2World_CastMover(world, mover, translation, filter);
    at.x += share * translation.x;
    at.y += share * translation.y;
    solved.delete();
    return planes.length > 0;
  };
  return walk(step, (i) => places[i].x * METRE);
}

export const box2d = { name: "box2d3-wasm", rays: { CastRayClosest: rays }, steps: { mover: steps } };
