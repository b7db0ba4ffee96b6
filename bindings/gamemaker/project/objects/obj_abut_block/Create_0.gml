hsp = 0.1;
