// The public headers must compile after the ones that define `near`, `min`, `None`, `Status` and their like.
#ifdef _WIN32
#include <windows.h>
#else
#include <X11/X.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#endif

#include <abut/abut.hpp>
#include <abut/gml.hpp>
#include <abut/levels.hpp>
#include <abut/scene.hpp>
