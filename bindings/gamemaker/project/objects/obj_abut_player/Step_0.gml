vsp += 0.3;
var _run = 2 * (keyboard_check(vk_right) - keyboard_check(vk_left));
var _walk = abut_walk(_run, vsp, obj_abut_wall, { step_up: 4, push: obj_abut_crate });
if (_walk.on_floor || _walk.on_ceiling) vsp = 0;
if (_walk.on_floor && keyboard_check(vk_space)) vsp = -6;
