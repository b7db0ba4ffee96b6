vsp = 0;
