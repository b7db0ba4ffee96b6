// The game that the manual's samples are cut from. They are compiled but not linked, so declarations will do.
#pragma once

#include <abut/abut.hpp>

#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

extern abut::World world;
extern abut::Body player;
extern abut::Vec2 gun;
extern abut::Vec2 mouse;
extern abut::Vec2 velocity;
extern bool jumping;

void draw_laser(abut::Vec2 from, abut::Vec2 to);
void damage(abut::Body body, abut::Vec2 normal);
