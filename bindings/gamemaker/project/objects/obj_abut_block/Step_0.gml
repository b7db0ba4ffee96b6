// It creeps along at a tenth of a pixel a frame, and what it pushes stays flush. At a jam, it hurries back.
if (abut_move_pushed(hsp, 0, obj_abut_crate, obj_abut_wall).halted) hsp = -2;
if (x <= xstart) hsp = 0.1;
