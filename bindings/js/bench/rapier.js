import R from "@dimforge/rapier2d-compat";
import { HALF_CORE, METRE, RADIUS, shoot, walk } from "./scenes.js";

await R.init();

function worldOf(colliders) {
  const world = new R.World({ x: 0, y: 0 });
  for (const collider of colliders) world.createCollider(collider);
  world.step();
  return world;
}

function rays(boxes) {
  const world = worldOf(
    boxes.map(({ x, y, w, h }) =>
      R.ColliderDesc.cuboid(w / 2 / METRE, h / 2 / METRE).setTranslation(
        (x + w / 2) / METRE,
        (y + h / 2) / METRE,
      ),
    ),
  );
  return shoot((from, to) => {
    const way = { x: (to.x - from.x) / METRE, y: (to.y - from.y) / METRE };
    const hit = world.castRay(new R.Ray({ x: from.x / METRE, y: from.y / METRE }, way), 1, true);
    return hit && from.x + hit.timeOfImpact * (to.x - from.x);
  });
}

/** The world is not stepped again, so the characters stay out of its index and cost it nothing. */
function steps(hills, walkers) {
  const world = worldOf(
    hills.map((slab) =>
      R.ColliderDesc.convexHull(new Float32Array(slab.flatMap(({ x, y }) => [x / METRE, y / METRE]))),
    ),
  );
  const places = walkers.map(({ x, y }) => ({ x: x / METRE, y: y / METRE }));
  const colliders = places.map(({ x, y }) =>
    world.createCollider(R.ColliderDesc.capsule(HALF_CORE / METRE, RADIUS / METRE).setTranslation(x, y)),
  );
  const controller = world.createCharacterController(0.01);
  controller.setUp({ x: 0, y: -1 });
  const step = (i, dx, dy) => {
    controller.computeColliderMovement(colliders[i], { x: dx / METRE, y: dy / METRE });
    const { x, y } = controller.computedMovement();
    places[i].x += x;
    places[i].y += y;
    colliders[i].setTranslation(places[i]);
    return controller.computedGrounded();
  };
  return walk(step, (i) => places[i].x * METRE);
}

export const rapier = { name: "Rapier", rays: { castRay: rays }, steps: { "character controller": steps } };
