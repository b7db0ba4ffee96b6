// These programs use the public headers and nothing else, as a game would.
#pragma once

#include <cstdio>

inline int failures = 0;

inline void check(bool kept, const char* text, int line) {
    if (kept) return;
    std::printf("line %d no longer holds: %s\n", line, text);
    ++failures;
}

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)
