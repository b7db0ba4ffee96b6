// The two jobs, from C: a slow block pushes the player, and a laser sight finds the wall.
#include <abut/abut.h>

#include <stdio.h>

static abut_body add(abut_world* world, const abut_shape* shape, double x, int32_t role) {
    abut_body_def def;
    abut_body_def_init(&def);
    def.shape = shape;
    def.at.x = x;
    def.role = role;
    return abut_add(world, &def);
}

int main(void) {
    abut_world* world = abut_world_create();
    abut_shape* tile = abut_shape_box(0, 0, 16, 16);
    const abut_body wall = add(world, tile, 96, ABUT_SOLID);
    const abut_body block = add(world, tile, 9.98, ABUT_SOLID);
    const abut_body player = add(world, tile, 25.98, ABUT_ACTOR);
    abut_shape_destroy(tile);

    abut_rect left, right;
    for (int frame = 1; frame <= 3; ++frame) {
        abut_push(world, block, 0.1, 0, NULL, NULL, NULL);
        abut_bounds(world, block, &left);
        abut_bounds(world, player, &right);
        printf("frame %d: the player is at %.2f, and the gap is %g\n", frame, right.x,
               right.x - (left.x + left.w));
    }

    abut_filter not_me;
    abut_filter_init(&not_me);
    not_me.ignore[not_me.ignore_count++] = player;
    abut_ray_hit hit;
    if (abut_raycast(world, right.x + 8, 8, 300, 8, &not_me, &hit) && hit.body == wall)
        printf("the laser meets the wall at (%g, %g)\n", hit.point.x, hit.point.y);

    abut_error error;
    abut_print_errors(world, false);
    abut_remove(world, wall);
    abut_place(world, wall, 0, 0);
    if (abut_take_error(world, &error) == ABUT_ERROR_STALE_HANDLE) puts("a removed wall cannot be placed");

    abut_world_destroy(world);
    return 0;
}
