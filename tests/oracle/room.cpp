#include "plays.hpp"

#include <algorithm>

namespace oracle {
namespace {

using abut::Role;
using Type = Form::Type;

Point px(i64 x, i64 y) { return Point{x, y} * pixel; }

// Two chambers side by side, with a wall one step thick between them: whatever tunnels is soon out of its
// own.
constexpr i64 room_width = 256;
constexpr i64 room_height = 128;
constexpr i64 divider = 160;
const Bounds whole_room{px(0, 0), px(room_width, room_height)};

class Room {
public:
    Room(Dice& dice, abut::Jam jam)
        : dice_(dice),
          jam_(jam),
          style_{.unit = 2 * pixel, .ragged = dice.one_in(2), .turned = dice.one_in(2)} {}

    Tally play(int frames) {
        build_room();
        for (int i = 0; i < 8; ++i) add_mover(Role::solid, solids_);
        for (int i = 0; i < 28; ++i) add_mover(i % 2 == 0 ? Role::crate : Role::actor, loose_);
        things_.push_back(
            {.posed = {{.type = Type::box, .size = px(20, 60)}, px(60, 50)}, .role = Role::sensor});
        things_.push_back({.posed = {{.type = Type::circle, .size = px(9, 9)}, things_[loose_[1]].posed.at},
                           .role = Role::sensor,
                           .leader = loose_[1]});
        if (dice_.one_in(4)) things_[loose_[3]].leader = solids_[0];
        up_ = dice_.pick<Point>({{0, -1}, {0, -1}, {0, -1}, {0, -1}, {0, 1}, {1, 0}, {-1, 0}, {0, 0}});
        const i64 far = 3'990'000 * pixel;
        Audit audit(up_, things_, any_twin(dice_, far));
        wishes_.resize(things_.size());
        for (int frame = 0; frame < frames; ++frame) {
            audit.run(push_solids(audit.stage()));
            for (int i = 0; i < 8; ++i) audit.run(any_call());
            if (frame % 8 == 0) audit.run({.op = Op::events});
        }
        return audit.stage().tally;
    }

private:
    void add_fixture(Form form, Point at, bool one_way = false) {
        things_.push_back({.posed = {std::move(form), at}, .one_way = one_way});
        figures_.push_back(definite(things_.back().posed));
    }

    // A rough hill of pixels, with steps of up to two.
    Form any_hill(int columns, int rows) {
        Form form{.type = Type::mask, .columns = columns, .rows = rows};
        std::vector<i64> heights{1};
        for (int x = 1; x < columns; ++x) {
            const i64 step = dice_.pick({0, 0, 1, 1, 1, 2, -1}) * (2 * x < columns ? 1 : -1);
            heights.push_back(std::clamp<i64>(heights.back() + step, 1, rows));
        }
        for (int y = 0; y < rows; ++y) {
            for (const i64 height : heights)
                form.pixels.push_back(static_cast<std::uint8_t>(rows - y <= height));
        }
        return form;
    }

    Form any_ground() {
        const Point cell = px(16, 16);
        Form form{.type = Type::tiles, .size = cell, .columns = room_width / 16, .rows = 2};
        form.parts = {{.type = Type::box, .size = cell},
                      {.type = Type::polygon, .points = {px(0, 16), cell, px(16, 0)}},
                      {.type = Type::polygon, .points = {px(0, 16), cell, px(16, 8)}},
                      {.type = Type::box, .size = px(16, 2)}};
        for (int x = 0; x < form.columns; ++x) {
            const auto id = dice_.pick<std::uint16_t>({0, 0, 0, 1, 2, 2, 3, 4});
            form.cells.push_back({.id = id, .flip_x = dice_.one_in(2), .one_way = id == 4});
        }
        form.cells.resize(2 * form.cells.size(), {1});
        return form;
    }

    void build_room() {
        add_fixture(any_ground(), px(0, room_height - 16));
        add_fixture({.type = Type::box, .size = {room_width * pixel, 1}}, {0, -1});
        add_fixture({.type = Type::box, .size = px(16, room_height)}, px(-16, 0));
        add_fixture({.type = Type::chain, .points = {{}, px(0, 50), px(0, room_height)}}, px(room_width, 0));
        add_fixture({.type = Type::box, .size = {1, room_height * pixel}}, px(divider, 0));
        add_fixture(any_hill(40, 16), px(dice_.between(30, 110), room_height - 16));
        add_fixture(any_hill(24, 8), px(dice_.between(170, 220), dice_.between(50, 120)));
        for (const i64 x : {i64{0}, room_width}) {
            const Point reach = dice_.between(Point{2, 2}, {6, 6}) * 8;
            add_fixture(
                {.type = Type::polygon, .points = {{}, px(x == 0 ? reach.x : -reach.x, 0), px(0, -reach.y)}},
                px(x, room_height));
        }
        add_fixture({.type = Type::polygon, .points = {{}, px(37, 0), px(0, 23)}}, {});
        add_fixture({.type = Type::circle, .size = px(14, 14)}, px(divider, dice_.between(20, 128)));
        add_fixture({.type = Type::box, .size = px(40, 2)}, px(dice_.between(10, 110), dice_.between(40, 90)),
                    true);
    }

    Form any_body_form(Role role) {
        if (role == Role::solid && dice_.one_in(2)) {
            return {.type = Type::box, .size = dice_.between(Point{1, 1}, {5, 4}) * (8 * pixel)};
        }
        if (dice_.one_in(4)) return {.type = Type::box, .size = px(8, dice_.pick({8, 16}))};
        for (;;) {
            Form form = any_form(dice_, style_, 1);
            const Figure figure = ideal({form}).figure;
            if (!figure.parts.empty() && length(figure.bounds.hi - figure.bounds.lo) < 28 * pixel)
                return form;
        }
    }

    void add_mover(Role role, std::vector<std::size_t>& list) {
        for (;;) {
            Thing thing{.posed = {any_body_form(role)}, .role = role};
            if (style_.turned && dice_.one_in(4)) thing.posed.angle = fixed(dice_.between(0, 360 * pixel));
            thing.posed.at = dice_.between(Point{}, {room_width, room_height}) * pixel;
            thing.one_way = dice_.one_in(role == Role::solid ? 5 : 16);
            if (dice_.one_in(4)) thing.facing = any_axis(dice_);
            if (dice_.one_in(16)) thing.up = any_axis(dice_);
            Bounds room = whole_room;
            if (role != Role::solid) {
                (thing.posed.at.x < divider * pixel ? room.hi.x : room.lo.x) = divider * pixel;
                thing.room = room;
            }
            Figure figure = definite(thing.posed);
            const auto is_hit = [&](const Figure& other) { return overlap(figure, other); };
            if (!encloses(room, figure.bounds) || std::any_of(figures_.begin(), figures_.end(), is_hit))
                continue;
            list.push_back(things_.size());
            things_.push_back(std::move(thing));
            figures_.push_back(std::move(figure));
            return;
        }
    }

    i64 any_speed() {
        const i64 size = dice_.pick({dice_.any_size(400 * pixel), dice_.between(1, 16) * pixel,
                                     dice_.between(1, 8 * pixel), dice_.between(1, 60) * pixel});
        return dice_.one_in(2) ? size : -size;
    }

    Point any_velocity() {
        const i64 speed = any_speed();
        switch (dice_.between(0, 5)) {
            case 0:
            case 1: return {speed, 0};
            case 2: return {0, speed};
            case 3: return {speed, dice_.one_in(2) ? speed : -speed};
            default: return {speed, any_speed()};
        }
    }

    // Bodies keep a course for a while, so that they press into corners and stay there.
    Point wish(std::size_t who) {
        if (wishes_[who] == Point{} || dice_.one_in(6)) wishes_[who] = any_velocity();
        return wishes_[who];
    }

    Call push_solids(const Stage& stage) {
        Call call{.op = Op::push};
        const std::size_t chosen = solids_[dice_.index(solids_.size())];
        const bool alone = dice_.one_in(2);
        for (const std::size_t who : solids_) {
            if (who != chosen && (alone || dice_.one_in(2))) continue;
            // Nothing stops a solid at the walls.
            const Bounds& now = stage.entries[who].figure.bounds;
            const Point least = whole_room.lo - now.lo;
            const Point most = whole_room.hi - now.hi;
            const Point wanted = wish(who);
            const Point by{std::clamp(wanted.x, least.x, most.x), std::clamp(wanted.y, least.y, most.y)};
            if (by != wanted) wishes_[who] = -wanted;
            call.shoves.push_back({who, by, dice_.one_in(4) ? jam_ : abut::Jam::stop});
            if (style_.turned && dice_.one_in(8)) {
                // Long arcs are left to the smaller scenes, where they cost less.
                call.shoves.back().turn = clamp(any_turn(dice_), -15, 15);
            }
            if (dice_.one_in(8)) call.shoves.back().belt = Point{-up_.y, up_.x} * any_speed();
        }
        call.walk.step_up = dice_.pick({1, 1, 0, 4});
        if (!alone && dice_.one_in(4))
            call.shoves.push_back({loose_[dice_.index(loose_.size())], any_velocity()});
        return call;
    }

    Call any_call() {
        const std::size_t who = loose_[dice_.index(loose_.size())];
        const Point fall = -up_ * std::abs(any_speed());
        const Point by = wish(who);
        switch (dice_.between(0, 9)) {
            case 0:
            case 1: return {.op = Op::move, .who = who, .by = up_ == Point{} ? by : fall};
            case 2:
            case 3:
                return {.op = Op::move,
                        .who = who,
                        .by = by,
                        .response = static_cast<abut::Response>(dice_.index(3)),
                        .walk = any_walk(dice_)};
            case 4:
            case 5: return {.op = Op::push, .shoves = {{who, by}}};
            case 6: return {.op = Op::walk, .who = who, .by = by, .walk = any_walk(dice_)};
            default: break;
        }
        return {
            .op = Op::walk, .who = who, .by = Point{-up_.y, up_.x} * by.x + fall, .walk = any_walk(dice_)};
    }

    Dice& dice_;
    abut::Jam jam_;
    Style style_;
    Point up_;
    std::vector<Thing> things_;
    std::vector<Figure> figures_;
    std::vector<std::size_t> solids_;
    std::vector<std::size_t> loose_;
    std::vector<Point> wishes_;
};

}  // namespace

Tally play_room(Dice& dice, abut::Jam jam, int frames) { return Room(dice, jam).play(frames); }

}  // namespace oracle
