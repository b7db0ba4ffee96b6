// Draws as SVG.
#include "commands.hpp"
#include "surface.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <map>

namespace abut::command {
namespace {

constexpr double font_size = 14;

/// To two decimal places, with no zeros at the end.
std::string number(double value) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.12g", std::round(value * 100) / 100);
    return digits.data();
}

std::string pair(Point point) { return number(point.x) + " " + number(point.y); }

std::string attribute(const std::string& name, const std::string& value) {
    return " " + name + "=\"" + value + "\"";
}

std::string colour_attributes(const std::string& name, Colour colour) {
    std::array<char, 8> hex{};
    std::snprintf(hex.data(), hex.size(), "#%06x", colour.rgb & 0xFFFFFFU);
    return attribute(name, hex.data()) +
           (colour.alpha < 1 ? attribute(name + "-opacity", number(colour.alpha)) : "");
}

std::string escaped(std::string_view text) {
    std::string result;
    for (const char letter : printable(text)) {
        switch (letter) {
            case '&': result += "&amp;"; break;
            case '<': result += "&lt;"; break;
            case '>': result += "&gt;"; break;
            default: result += letter;
        }
    }
    return result;
}

class SvgSurface final : public Surface {
public:
    SvgSurface(int width, int height) : size_{1.0 * width, 1.0 * height} {}

    void polygon(std::span<const Point> points) override {
        for (std::size_t i = 0; i < points.size(); ++i) polygons_ += (i == 0 ? 'M' : 'L') + pair(points[i]);
        polygons_ += "Z";
    }

    void line(Point from, Point to, double width) override {
        lines_[width] += 'M' + pair(from) + 'L' + pair(to);
    }

    void paint(Colour colour) override {
        if (!polygons_.empty())
            body_ += "<path" + colour_attributes("fill", colour) + attribute("d", polygons_) + "/>\n";
        for (const auto& [width, path] : lines_) {
            body_ += "<path" + attribute("fill", "none") + colour_attributes("stroke", colour) +
                     attribute("stroke-width", number(width)) + attribute("d", path) + "/>\n";
        }
        polygons_.clear();
        lines_.clear();
    }

    void text(Point centre, std::string_view text, Colour colour) override {
        body_ += "<text" + attribute("x", number(centre.x)) +
                 attribute("y", number(centre.y + (font_size / 3))) + colour_attributes("fill", colour) +
                 ">" + escaped(text) + "</text>\n";
    }

    [[nodiscard]] double text_width(std::string_view text) const override {
        const auto letters =
            std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80; });
        return 0.6 * font_size * static_cast<double>(letters);
    }

    [[nodiscard]] std::string bytes() const override {
        return "<svg" + attribute("xmlns", "http://www.w3.org/2000/svg") +
               attribute("width", number(size_.x)) + attribute("height", number(size_.y)) +
               attribute("viewBox", "0 0 " + pair(size_)) + attribute("font-family", "monospace") +
               attribute("font-size", number(font_size)) + attribute("text-anchor", "middle") +
               attribute("stroke-linecap", "round") + ">\n" + body_ + "</svg>\n";
    }

private:
    Point size_;
    std::string body_;
    std::string polygons_;
    /// By their width.
    std::map<double, std::string> lines_;
};

}  // namespace

std::unique_ptr<Surface> make_svg_surface(int width, int height) {
    return std::make_unique<SvgSurface>(width, height);
}

}  // namespace abut::command
