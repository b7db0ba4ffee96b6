#include "fault.hpp"
#include "plays.hpp"

#include <algorithm>
#include <limits>

namespace oracle {
namespace {

using namespace abut;

class Abuse {
public:
    explicit Abuse(Dice& dice) : dice_(dice) {
        world_.on_error([this](const Error& error) { refusal_ = error.message; });
        kinds_ = {{}, world_.kind("a"), world_.kind("b"), Kind{99}, Kind{~0U}};
    }

    Tally play(int calls) {
        Tally tally;
        for (; tally.calls < calls && !dice_.spent(); ++tally.calls) {
            const std::uint64_t hash = world_.hash();
            refusal_.clear();
            const i64 family = tally.calls < 6 ? 0 : dice_.between(0, 7);
            if (family == 0) add();
            if (family == 1 || family == 2) change();
            if (family == 3 || family == 4) move();
            if (family > 4) ask();
            tally.hits += i64{!refusal_.empty()};
            require((refusal_.empty() && family <= 4) || world_.hash() == hash,
                    "a refusal or a query changes the world", refusal_);
            world_.bodies(list_);
            for (const Body b : list_) {
                const Vec2 at = world_.position(b);
                const Rect rect = world_.bounds(b);
                require(at.valid() && std::max(abs(at.x), abs(at.y)) <= 4'000'000 &&
                            std::max({abs(rect.x), abs(rect.y), abs(rect.right()), abs(rect.bottom())}) <=
                                4'194'304,
                        "a body is out of range", at, rect, "after call", tally.calls);
            }
        }
        return tally;
    }

private:
    Fixed number() {
        const i64 most = (i64{1} << 62) - 1;
        if (!dice_.one_in(4)) return dice_.between(-12, 12);
        const Fixed size = dice_.pick<Fixed>(
            {0, fixed(1), fixed(dice_.any_size(most)), fixed(dice_.any_size(pixel << 23)), 4'000'000,
             3'999'990, 194'304, 4'194'304, 8'000'000, fixed(most), std::numeric_limits<double>::infinity()});
        return size * dice_.pick({1, -1}) + fixed(dice_.one_in(4) ? dice_.between(-1, 1) : 0);
    }
    Fixed size() { return dice_.one_in(16) ? number() : abs(number()); }
    Vec2 vector() { return {number(), number()}; }
    Rect rect() { return {number(), number(), size(), size()}; }
    Kind kind() { return kinds_[dice_.index(dice_.one_in(8) ? 5 : 3)]; }
    Body body() {
        if (dice_.one_in(24))
            return {static_cast<std::uint64_t>(dice_.any_size(i64{1} << 62)) * dice_.pick({0U, 1U, 4U})};
        return bodies_[dice_.index(bodies_.size())];
    }
    template <class Enum>
    Enum choice(i64 count) {
        return static_cast<Enum>(dice_.between(0, dice_.one_in(16) ? 255 : count - 1));
    }
    Factor factor() { return dice_.pick<Factor>({1, 1, -1, number(), Factor::ratio(1, number()), 0x1p-40}); }
    Scale scale() { return dice_.one_in(3) ? Scale{factor(), factor()} : Scale{}; }

    Shape shape(int depth = 0) {
        switch (dice_.between(0, depth < 2 ? 9 : 7)) {
            case 0:
            case 1: return Shape::box(rect());
            case 2: {
                const Vec2 centre = vector();
                return Shape::circle(centre.x, centre.y, size());
            }
            case 3: {
                const Rect r = rect();
                return dice_.one_in(4) ? Shape::ellipse(r.x, r.y, r.w, r.h)
                                       : Shape::polygon({vector(), vector(), vector()});
            }
            case 4:
                return dice_.one_in(2) ? Shape::chain({vector(), vector(), vector()})
                                       : Shape::polygon({{}, vector(), vector(), vector()});
            case 5: return Shape::mask(9, 3, [](int x, int y) { return (x + y) % 4 != 0; }, vector());
            case 6:
            case 7:
                return shape_of(any_form(dice_, {.unit = dice_.pick<i64>({1, 2, pixel}), .ragged = true}));
            case 8: return Shape::compound({shape(depth + 1), shape(depth + 1)});
            default: break;
        }
        const std::vector palette{shape(depth + 1)};
        const std::vector cells{any_tile(dice_, 1), any_tile(dice_, 1), any_tile(dice_, 1), Tile{1}};
        return Shape::tiles(2, 2, {size(), size()}, palette, cells);
    }
    Placed placed() { return {shape(), vector(), scale(), dice_.one_in(3) ? number() : 0}; }
    Filter filter() {
        if (!dice_.one_in(6)) return {};
        return {.kinds = kind(), .roles = choice<Role>(4), .ignore = body(), .bounds_only = dice_.one_in(2)};
    }

    void add() {
        const Placed p = placed();
        const Body added =
            world_.add({p.shape, p.at, p.scale, p.angle, choice<Role>(4), kind(), 1, 1, dice_.one_in(8)});
        require(static_cast<bool>(added) == refusal_.empty(), "a body is not added, and no reason is given");
        if (added) bodies_.push_back(added);
    }

    void change() {
        const Body b = body();
        switch (dice_.between(0, 13)) {
            case 0: return world_.place(b, vector());
            case 1: return world_.set_placed(b, placed());
            case 2: return world_.set_shape(b, shape());
            case 3: return world_.set_scale(b, scale());
            case 4: return world_.set_angle(b, number());
            case 5: return world_.set_role(b, choice<Role>(4));
            case 6: return world_.ride(b, body());
            case 7: return world_.attach(b, body());
            case 8: return dice_.one_in(4) ? world_.remove(b) : world_.set_active(b, !dice_.one_in(3));
            case 9:
                return world_.set_tile(b, {number().to_int() / 6, 0},
                                       {dice_.pick<std::uint16_t>({0, 1, 65'535})});
            case 10: world_.carve(b, placed()); return;
            case 11: world_.fill(b, placed()); return;
            case 12: return world_.sensor_events(events_);
            default: return world_.set_options({dice_.pick<Vec2>({{0, -1}, {1, 0}, {}, vector()}), size()});
        }
    }

    void move() {
        const Body b = body();
        const auto fits = [&](Body which) { return world_.fits(which, world_.position(which)); };
        Bodies free;
        for (const Body each : bodies_) {
            const Role role = world_.contains(each) && world_.active(each) ? world_.role(each) : Role::solid;
            if ((role == Role::actor || role == Role::crate) && fits(each)) free.push_back(each);
        }
        const Vec2 by = vector();
        const i64 how = dice_.between(0, 3);
        if (how == 0) world_.move(b, by, {choice<Response>(3)}, &report_);
        if (how == 1)
            world_.walk(b, by, {size(), size(), size(), size(), dice_.one_in(2), dice_.one_in(2)}, &report_);
        if (how == 2) world_.push({{b, by}, {body(), vector()}}, {.filter = filter()}, &report_);
        if (how == 3) world_.separate(b, size());
        require(std::all_of(free.begin(), free.end(), fits), "a move of this sort makes an overlap:", how,
                by);
    }

    void ask() {
        const Vec2 a = vector();
        const Vec2 b = vector();
        const Filter f = filter();
        bool valid = true;
        switch (dice_.between(0, 9)) {
            case 0: valid = world_.raycast(a, b, f).found == world_.raycast_any(a, b, f); break;
            case 1: world_.raycast_spans(a, b, spans_, f); break;
            case 2: valid = world_.nearest(a, f).point.valid() || !refusal_.empty(); break;
            case 3: valid = world_.smooth_normal(a, size(), f).valid(); break;
            case 4: world_.visibility(a, rect(), points_, f); break;
            case 5: valid = world_.sweep(placed(), b, f).normal.valid(); break;
            case 6: world_.overlap_all(placed(), list_, f); break;
            case 7: valid = world_.pixel_position(body()).valid(); break;
            case 8: {
                const auto check = [&](Body, Vec2 from, Vec2 to, bool) {
                    valid = valid && from.valid() && to.valid();
                };
                world_.draw(rect(), {.edge = check, .contact = [](Body, Body, Vec2, Vec2) {}}, f);
                break;
            }
            default: {
                const Placed p = placed();
                const Placed q = placed();
                valid = sweep(p, b, q).normal.valid() && raycast(p, a, b).normal.valid() &&
                        (!overlaps(p, q) || distance(q, p) <= 0) && (!contains(p, a) || distance(p, a) == 0);
            }
        }
        require(valid, "a query's answer makes no sense", a, b);
    }

    using Bodies = std::vector<Body>;

    Dice& dice_;
    World world_;
    std::string refusal_;
    std::vector<Kind> kinds_;
    Bodies bodies_{Body{}};
    Bodies list_;
    std::vector<RaySpan> spans_;
    std::vector<Vec2> points_;
    SensorEvents events_;
    Report report_;
};

}  // namespace

Tally play_abuse(Dice& dice, int calls) { return Abuse(dice).play(calls); }

}  // namespace oracle
