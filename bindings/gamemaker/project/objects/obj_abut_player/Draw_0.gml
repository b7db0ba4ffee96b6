draw_self();
var _targets = [obj_abut_wall, obj_abut_crate, obj_abut_star];
var _hit = abut_collision_line_point(x + 8, y + 8, mouse_x, mouse_y, _targets, true, true);
draw_set_colour(c_red);
draw_line(x + 8, y + 8, _hit[1], _hit[2]);
draw_set_colour(c_yellow);
draw_line(_hit[1], _hit[2], _hit[1] + 12 * _hit[3], _hit[2] + 12 * _hit[4]);
draw_set_colour(c_white);
draw_text(24, 20, "Arrows run, space jumps, the mouse aims.");
