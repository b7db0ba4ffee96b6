#include "hud.hpp"

#include <SDL.h>

#include <sstream>

namespace abut::play {
namespace {

constexpr double top_height = 68;
constexpr double bottom_height = 60;
constexpr double margin = 16;

Panel tab_panel(std::size_t index) { return {112 + 100 * static_cast<double>(index), 8, 96, 28}; }

/// Letter keys go by their place on the keyboard, so each is shown as the user's own layout has it.
std::string key_cap(const std::string& key) {
    if (key.size() != 1 || key[0] < 'A' || key[0] > 'Z') return key;
    const std::string local = SDL_GetKeyName(SDL_GetKeyFromScancode(SDL_GetScancodeFromName(key.c_str())));
    return local.empty() ? key : local;
}

void draw_hints(Painter& painter, double y, const std::vector<Hint>& hints, Colour colour) {
    constexpr double size = 12;
    double x = margin;
    for (const Hint& hint : hints) {
        std::istringstream keys(hint.keys);
        for (std::string key; keys >> key;) {
            const std::string cap = key_cap(key);
            const double letters = painter.text_width(cap, size);
            const double width = std::max(letters + 12, 20.0);
            painter.rounded_box({x, y - 10, width, 20}, palette::raised);
            painter.text({x + (width - letters) / 2, y}, cap, colour, size);
            x += width + 3;
        }
        x += painter.text({x + 3, y}, hint.action, colour, size) + 20;
    }
}

void draw_tabs(Painter& painter, const Hud& hud) {
    painter.box({margin, 13, 11, 18}, palette::violet);
    painter.box({margin + 11, 20, 11, 11}, palette::green);
    painter.text({margin + 30, 23}, "abut", palette::text, 20);
    for (std::size_t i = 0; i < hud.tabs.size(); ++i) {
        const Panel tab = tab_panel(i);
        const bool open = i == hud.open_tab;
        if (open) painter.rounded_box(tab, palette::raised);
        Point pen = tab.centre() - Point{painter.text_width(hud.tabs[i]) / 2 + 8, 0};
        painter.text(pen, std::to_string(i + 1), open ? palette::green : palette::quiet.faded(0.6));
        pen.x += 16;
        painter.text(pen, hud.tabs[i], open ? palette::text : palette::quiet);
    }
}

/// An error names a path and a cause, so it is broken into lines rather than cut off.
void draw_notice(Painter& painter, Panel room, const Notice& notice) {
    std::vector<std::string> lines(1);
    std::istringstream words(notice.text);
    for (std::string word; words >> word;) {
        if (!lines.back().empty() && painter.text_width(lines.back() + word) > room.w - 4 * margin)
            lines.emplace_back();
        lines.back() += word + " ";
    }
    double y = room.y + margin;
    for (const std::string& line : lines) {
        painter.box({margin, y, painter.text_width(line) + 20, 26},
                    notice.is_error ? palette::danger.fill : palette::bar);
        painter.text({margin + 12, y + 13}, line, palette::text);
        y += 26;
    }
}

}  // namespace

Panel world_panel(Point window) {
    return {0, top_height, window.x, std::max(window.y - top_height - bottom_height, 1.0)};
}

std::optional<std::size_t> tab_at(Point at, std::size_t tabs) {
    for (std::size_t i = 0; i < tabs; ++i) {
        if (tab_panel(i).holds(at)) return i;
    }
    return {};
}

void draw_hud(Painter& painter, Point window, const Hud& hud) {
    const auto on_the_right = [&](double y, const std::string& text, Colour colour) {
        painter.text({window.x - margin - painter.text_width(text), y}, text, colour);
    };
    painter.box({0, 0, window.x, top_height}, palette::bar);
    draw_tabs(painter, hud);
    on_the_right(22, hud.mode, palette::amber);
    painter.text({margin, 52}, hud.caption, palette::text);
    on_the_right(52, hud.status, palette::green);

    painter.box({0, window.y - bottom_height, window.x, bottom_height}, palette::bar);
    draw_hints(painter, window.y - 42, hud.demo_hints, palette::text);
    draw_hints(painter, window.y - 17, hud.common_hints, palette::quiet);
    if (!hud.notice.text.empty()) draw_notice(painter, world_panel(window), hud.notice);
}

}  // namespace abut::play
