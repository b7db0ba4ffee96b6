vsp += 0.3;
if (abut_walk(0, vsp, [obj_abut_wall, obj_abut_crate]).on_floor) vsp = 0;
