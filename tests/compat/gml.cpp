// abut::gml, used as the manual shows.
#include <abut/gml.hpp>

#include "check.hpp"

int main() {
    using namespace abut;
    using gml::all;
    using gml::noone;
    World world;
    const Shape box = Shape::box(0, 0, 8, 8);
    const Kind walls = world.kind("obj_wall");
    const Body wall = world.add({.shape = box, .at = {20, 0}, .kind = walls, .layers = 2});
    const Body player = world.add({.shape = box, .role = Role::actor});
    gml::Instance self(world, player);

    self.mask_index(self.mask_index());
    self.image_angle(360);
    CHECK(self.id() == player && self.x() == 0 && self.y() == 0 && self.image_angle() == 360);
    CHECK(self.bbox_left() == 0 && self.bbox_top() == 0 && self.bbox_right() == 8 && self.bbox_bottom() == 8);

    const std::vector<gml::Obj> mixed{walls, player, all};
    CHECK(gml::Instance(world).collision_point(21, 1, walls, true, false) == wall);
    CHECK(self.collision_line(0, 1, 99, 1, mixed, true, true) == wall);
    CHECK(self.collision_rectangle(0, 0, 99, 9, {walls, player}, true, true) == wall);
    CHECK(self.collision_circle(18, 4, 3, std::vector{walls}, true, true) == wall);
    CHECK(self.collision_ellipse(0, 0, 99, 9, std::vector{wall}, false, true) == wall);
    const auto hit = self.collision_line_point(0, 1, 99, 1, all, true, true);
    CHECK(hit && hit.instance == wall && hit.x == 20 && hit.y == 1);

    std::vector<Body> list;
    CHECK(self.collision_point_list(21, 1, all, true, true, list, false) == 1);
    CHECK(self.collision_line_list(0, 1, 99, 1, all, true, false, list, true) == 2);
    CHECK(self.collision_rectangle_list(0, 0, 99, 9, all, true, true, list, false) == 1);
    CHECK(self.collision_circle_list(18, 4, 3, all, true, true, list, false) == 1);
    CHECK(self.collision_ellipse_list(0, 0, 99, 9, all, true, true, list, false) == 1);
    CHECK(self.instance_position_list(21, 1, all, list, false) == 1);
    CHECK(self.instance_place_list(13, 0, all, list, false) == 1 && list.back() == wall);

    CHECK(self.position_meeting(21, 1, wall) && self.position_empty(15, 1) &&
          self.instance_position(15, 1, all) == noone);
    CHECK(self.place_meeting(13, 0, walls) && self.instance_place(13, 0, walls) == wall);
    CHECK(self.place_empty(12, 0) && !self.place_empty(13, 0, walls) && self.place_free(12, 0));
    CHECK(self.instance_nearest(0, 0, walls) == wall);
    CHECK(self.distance_to_point(11, 12) == 5 && self.distance_to_object(walls) == 12);

    self.instance_deactivate_all(true);
    CHECK(!world.active(wall) && world.active(player));
    self.instance_activate_object(walls);
    self.instance_deactivate_layer(1);
    CHECK(world.active(wall) && !world.active(player));
    self.instance_activate_region(0, 0, 9, 9, true);
    self.instance_deactivate_object(wall);
    CHECK(!world.active(wall) && world.active(player));
    self.instance_activate_layer(2);
    self.instance_deactivate_region(0, 0, 9, 9, true, false);
    CHECK(world.active(wall) && !world.active(player));
    self.instance_activate_all();

    self.move_contact_solid(0, 99);
    CHECK(self.x() == 12);
    world.place(player, {15, 0});
    self.move_outside_solid(180, 99);
    CHECK(self.x() == 12);
    CHECK(self.move_and_collide(-2, 0, walls).empty());
    CHECK(self.move_and_collide(9, 0, walls, 4, 0, 0, -1, -1) == std::vector{wall} && self.x() == 12);
    Report report;
    CHECK(gml::Instance(world, wall).move_pushed(-3, 0, all, &report).pushed == 1 && self.x() == 9);
    return failures;
}
