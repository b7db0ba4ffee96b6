// replay.cpp, in C.
#include <abut/abut.h>

#include <stdio.h>
#include <stdlib.h>

static const int64_t prime = 2147483647;
static int64_t seed = 1;
static int64_t digest = 0;

static int roll(int sides) {
    seed = seed * 48271 % prime;
    return (int)(seed % sides);
}

static double number(int low, int high) { return low + roll((high - low) * 10) / 10.0; }

static void note(double answer) { digest = (digest * 31 + llabs((long long)(answer * 65536))) % prime; }

static abut_body add_solid(abut_world* world, abut_shape* shape, double y) {
    abut_body_def def;
    abut_body_def_init(&def);
    def.shape = shape;
    def.at.y = y;
    const abut_body body = abut_add(world, &def);
    abut_shape_destroy(shape);
    return body;
}

static void reload(abut_world* world) {
    const int32_t count = abut_to_bytes(world, NULL, 0);
    uint8_t* bytes = malloc((size_t)count);
    abut_to_bytes(world, bytes, count);
    abut_from_bytes(world, bytes, count);
    free(bytes);
}

int main(void) {
    abut_world* world = abut_world_create();
    add_solid(world, abut_shape_box(-16, -16, 352, 16), 0);
    add_solid(world, abut_shape_box(-16, 320, 352, 16), 0);
    add_solid(world, abut_shape_box(-16, 0, 16, 320), 0);
    add_solid(world, abut_shape_box(320, 0, 16, 320), 0);
    const abut_vec slope[] = {{0, 16}, {16, 16}, {16, 0}};
    abut_shape* shapes[] = {abut_shape_box(0, 0, 16, 16), abut_shape_polygon(slope, 3),
                            abut_shape_circle(8, 8, 7), abut_shape_capsule(6, 4, 6, 12, 4)};
    const abut_body tiles = add_solid(world, abut_shape_tiles(20, 2, 16, 16, shapes, 4, NULL, 0), 256);
    static uint8_t pixels[320 * 32];
    for (int i = 0; i < 320 * 32; ++i) pixels[i] = i / 320 >= i % 32;
    const abut_body hills = add_solid(world, abut_shape_mask(320, 32, pixels, 320 * 32, 0, 0), 288);

    abut_body bodies[48];
    for (int i = 0; i < 48; ++i) {
        const int row = i / 8;
        abut_body_def def;
        abut_body_def_init(&def);
        def.shape = shapes[roll(4)];
        def.at = (abut_vec){i % 8 * 36 + 24, row * 36 + 24};
        def.angle = i % 5 == 0 ? 30 : 0;
        def.role = i % 4;
        bodies[i] = abut_add(world, &def);
    }

    abut_walk_options walking;
    abut_walk_options_init(&walking);
    walking.step_up = 4;
    abut_move_options bouncing;
    abut_move_options_init(&bouncing);
    bouncing.response = ABUT_BOUNCE;
    abut_filter others;
    abut_filter_init(&others);
    others.ignore_count = 1;

    abut_world* saved = abut_world_create();
    abut_report* report = abut_report_create();
    for (int step = 0; step < 4000; ++step) {
        const int solid = roll(12) * 4;
        const double x = number(0, 320);
        const double y = number(0, 320);
        const double dx = number(-12, 12);
        const double dy = number(-12, 12);
        abut_placed probe;
        abut_placed_init(&probe, shapes[2], x, y);
        others.ignore[0] = bodies[solid];

        abut_push_result pushed;
        abut_walk_result walked;
        abut_move_result moved;
        abut_ray_hit ray;
        abut_sweep_hit swept;
        abut_cell_rect carved;
        switch (step % 8) {
            case 0:
                abut_push(world, bodies[solid], dx, dy, NULL, NULL, &pushed);
                note(pushed.pushed);
                break;
            case 1:
                abut_walk(world, bodies[solid + 1], dx, dy + 10, &walking, NULL, &walked);
                note(walked.at.y);
                break;
            case 2:
                abut_move(world, bodies[solid + 2], dx, dy, &bouncing, NULL, &moved);
                note(moved.velocity.x);
                break;
            case 3:
                abut_raycast(world, x, y, 160, 160, &others, &ray);
                note(ray.distance);
                break;
            case 4:
                abut_sweep(world, &probe, dx, dy, NULL, &swept);
                note(swept.at.x);
                break;
            case 5: note(abut_overlap_all(world, &probe, NULL, NULL, 0)); break;
            case 6:
                abut_carve(world, hills, &probe, NULL, &carved);
                note(carved.w);
                abut_set_tile(world, tiles, step % 20, 1, (abut_tile)roll(5));
                break;
            default: abut_sensor_events(world, report); note(abut_report_entered(report, NULL, 0));
        }
        if (step % 500 == 100) abut_world_assign(saved, world);
        if (step % 500 == 200) abut_world_assign(world, saved);
        if (step % 500 == 300) reload(world);
    }
    abut_set_user(world, hills, (uint64_t)digest);
    printf("%016llx\n", (unsigned long long)abut_hash(world));

    const int32_t error = abut_take_error(world, NULL);
    for (int i = 0; i < 4; ++i) abut_shape_destroy(shapes[i]);
    abut_report_destroy(report);
    abut_world_destroy(saved);
    abut_world_destroy(world);
    return error;
}
