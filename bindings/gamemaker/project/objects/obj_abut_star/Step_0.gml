image_angle += 0.5;
