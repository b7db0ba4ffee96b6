import { Box, Circle, Polygon, World } from "planck";
import { GRAVITY, HALF_CORE, METRE, RADIUS, shoot, walk } from "./scenes.js";

const vec = ({ x, y }) => ({ x: x / METRE, y: y / METRE });

function rays(boxes) {
  const world = new World();
  const ground = world.createBody();
  for (const { x, y, w, h } of boxes) {
    ground.createFixture(new Box(w / 2 / METRE, h / 2 / METRE, vec({ x: x + w / 2, y: y + h / 2 }), 0));
  }
  let nearest;
  const keep = (_fixture, point, _normal, fraction) => {
    nearest = point.x;
    return fraction;
  };
  return shoot((from, to) => {
    nearest = null;
    world.rayCast(vec(from), vec(to), keep);
    return nearest;
  });
}

/** It has neither a character controller nor a capsule, so each is a dynamic body that is only a round foot. */
function steps(hills, walkers) {
  const world = new World({ gravity: { x: 0, y: (GRAVITY * 3600) / METRE } });
  for (const slab of hills) world.createBody().createFixture(new Polygon(slab.map(vec)));
  const bodies = walkers.map((at) => {
    const body = world.createDynamicBody({ position: vec(at), fixedRotation: true });
    body.createFixture(new Circle({ x: 0, y: HALF_CORE / METRE }, RADIUS / METRE), {
      friction: 0,
      filterGroupIndex: -1,
    });
    return body;
  });
  const step = (i, dx) => {
    bodies[i].setLinearVelocity({ x: (dx * 60) / METRE, y: bodies[i].getLinearVelocity().y });
    return true;
  };
  return walk(
    step,
    (i) => bodies[i].getPosition().x * METRE,
    () => world.step(1 / 60),
  );
}

export const planck = { name: "planck", rays: { rayCast: rays }, steps: { "dynamic body": steps } };
