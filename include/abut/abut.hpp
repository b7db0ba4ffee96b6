// abut: exact 2D collision and movement for pixel games. This header brings in the whole core.
#pragma once

#include <abut/body.hpp>
#include <abut/callback.hpp>
#include <abut/draw.hpp>
#include <abut/error.hpp>
#include <abut/fixed.hpp>
#include <abut/motion.hpp>
#include <abut/query.hpp>
#include <abut/shape.hpp>
#include <abut/vec.hpp>
#include <abut/version.hpp>
#include <abut/world.hpp>
