// A laser sight over turning pixel masks: raycast, normals and ricochets.
#include "demo.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace abut::play {
namespace {

/// A square mask that turns about its middle. `holds` is asked about each pixel's centre, from that middle.
template <class Holds>
Shape round_mask(int radius, Holds holds) {
    const auto is_set = [&](int x, int y) {
        const Vec2 centre{x - radius + 0.5, y - radius + 0.5};
        return holds(centre, length(centre), atan2(centre.y, centre.x));
    };
    return Shape::mask(2 * radius, 2 * radius, is_set, {radius, radius});
}

Shape gear() {
    return round_mask(20, [](Vec2, Fixed reach, Fixed angle) {
        return reach > 6.5 && reach < (cos(angle * 8) > 0.15 ? 19.6 : 14.6);
    });
}

Shape moon() {
    return round_mask(10,
                      [](Vec2 at, Fixed reach, Fixed) { return reach < 10 && length(at - Vec2{5, 0}) > 8; });
}

Shape key() {
    static constexpr std::array<std::string_view, 7> rows = {
        ".#####............",  //
        "#######...........",  //
        "##...#############",  //
        "##...#############",  //
        "##...##.....##.##.",  //
        "#######.....##.##.",  //
        ".#####.........##.",
    };
    const auto is_set = [](int x, int y) {
        return rows[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] == '#';
    };
    return Shape::mask(18, 7, is_set, {9, 3.5});
}

Shape star() {
    std::array<Vec2, 10> points;
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = rotate({i % 2 == 0 ? 36 : 17, 0}, 36 * i);
    return Shape::polygon(points);
}

class Laser final : public Demo {
public:
    Laser() {
        caption = "Exact hits on turning pixel masks: the point, the normal and the very pixel.";
        hints = {{"Mouse", "aim"}, {"Click", "move the laser"}, {"Q E", "ricochets"}};
        world.set_options({.up = {0, 0}});
        add_walls(8);
        spin(add("gear", "mask", {.shape = gear(), .at = {330, 140}, .scale = {3, 3}}, &palette::mover), 0.2);
        spin(add("moon", "mask", {.shape = moon(), .at = {530, 76}, .scale = {4, 4}}), -0.3);
        spin(add("key", "mask", {.shape = key(), .at = {170, 66}, .scale = {4, 4}}), 0.25);
        spin(add("star", "polygon", {.shape = star(), .at = {500, 212}}, &palette::one_way), -0.15);
        add("ball", "circle", {.shape = Shape::circle(0, 0, 26), .at = {230, 228}}, &palette::crate);
        add("wedge", "wall", {.shape = Shape::polygon({{0, 0}, {0, -72}, {-48, 0}}), .at = {632, 280}});
    }

    void step(const Input& input) override {
        for (const auto& [body, speed] : spinners_) world.set_angle(body, world.angle(body) + speed);
        if (input.fire) source_ = input.aim;
        if (input.aim != source_) heading_ = input.aim - source_;
        trace();
    }

    void command(Command command, Vec2 /*aim*/) override {
        if (command == Command::less) ricochets_ = std::max(ricochets_ - 1, 0);
        if (command == Command::more) ricochets_ = std::min(ricochets_ + 1, 64);
        trace();
    }

    void draw(const View& view) const override {
        Vec2 from = source_;
        double strength = 1;
        for (const RayHit& hit : path_) {
            view.beam(from, hit.point, palette::red.faded(strength));
            if (hit && !hit.inside) view.arrow(hit.point, hit.normal, palette::green.faded(strength));
            if (hit) view.spark(hit.point, 1.5 + 2 * strength, palette::red.faded(strength));
            from = hit.point;
            strength = std::max(strength * 0.72, 0.2);
        }
        view.painter.circle(view.camera.to_screen(source_), 11, {palette::bar, palette::red});
        view.spark(source_, 4, palette::red);

        if (path_.empty() || !path_.front()) return;
        const RayHit& first = path_.front();
        std::string what = (first.inside ? "inside " : "") + name_of(first.body);
        if (first.cell.x >= 0)
            what += ", pixel " + std::to_string(first.cell.x) + ", " + std::to_string(first.cell.y);
        view.label(source_, what, coordinates(first.point), palette::text);
    }

    [[nodiscard]] std::string status() const override { return "ricochets: " + std::to_string(ricochets_); }

private:
    void spin(Body body, Fixed degrees_a_frame) { spinners_.emplace_back(body, degrees_a_frame); }

    // A hit's point is never inside what it hit, so the next leg starts right there, with no nudge.
    void trace() {
        path_.clear();
        Vec2 from = source_;
        Vec2 way = direction(heading_, 2000);
        for (int leg = 0; leg <= ricochets_; ++leg) {
            const RayHit hit = world.raycast(from, in_range(from + way));
            path_.push_back(hit);
            if (!hit || hit.inside) break;
            from = hit.point;
            way = reflect(way, hit.normal);
        }
    }

    std::vector<std::pair<Body, Fixed>> spinners_;
    std::vector<RayHit> path_;
    Vec2 source_{44, 186};
    Vec2 heading_{1, 0};
    int ricochets_ = 4;
};

}  // namespace

std::unique_ptr<Demo> make_laser() { return std::make_unique<Laser>(); }

}  // namespace abut::play
