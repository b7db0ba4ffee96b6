// Replays seeded storms through the public API and prints one hash of every answer, which must be the same on
// every platform. With --trace it prints the hash after each call as well.
#include "digest.hpp"

#include <abut/gml.hpp>

#include <bit>
#include <map>
#include <string>
#include <string_view>

namespace replay {
namespace {

/// What the storms must have met for their hash to mean anything.
class Coverage {
public:
    void note(const char* event, bool happened) { counts_[event] += happened ? 1 : 0; }

    [[nodiscard]] bool report() const {
        bool complete = true;
        for (const auto& [event, count] : counts_) {
            std::fprintf(stderr, "%7d %s%s\n", count, event.c_str(), count > 0 ? "" : ": never met");
            complete = complete && count > 0;
        }
        return complete;
    }

private:
    std::map<std::string, int> counts_;
};

void arithmetic(Digest& out) {
    Dice dice(1);
    for (int i = 0; i < 20'000; ++i) {
        const Vec2 a = dice.any_vector(i % 2 == 0 ? 62 : 30);
        const Vec2 b = dice.any_vector(40);
        out("product", a.x * b.x, a.x / b.x, a.y * Factor::ratio(b.x, b.y), sqrt(abs(a.x)), round(a.y));
        out("angle", sin(a.x), cos(a.x), atan2(a.y, a.x), rotate(b, a.y));
        out("vector", dot(a, b), length(a), direction(a, b.x), reflect(a, b));

        // Doubles of ordinary size, and now and then a subnormal, an infinity or a NaN.
        const int exponent = dice.one_in(50) ? 2047 * dice.whole(0, 1) : dice.whole(990, 1075);
        const std::uint64_t bits =
            (dice.bits() & 0x800F'FFFF'FFFF'FFFF) | (static_cast<std::uint64_t>(exponent) << 52);
        const auto real = std::bit_cast<double>(bits);
        out("convert", Fixed(real), Factor(real).raw(), b.x * real, b.x / real, a.x.to_int(),
            std::bit_cast<std::uint64_t>(b.x.to_double()));
    }
}

void pairs(Digest& out, Coverage& met) {
    Dice dice(2);
    for (int i = 0; i < 2000; ++i) {
        const Vec2 centre = dice.any_vector(37);
        const Placed a = dice.placed(centre + dice.point(-30, 30));
        const Placed b = dice.placed(centre);
        // Long rays and moves need the widest integers.
        const Vec2 reach = dice.one_in(3) ? dice.any_vector(36) : centre - a.at;
        const Vec2 aim = centre + dice.point(-8, 16);
        const SweepHit swept = sweep(a, reach, b);
        out("pair", overlaps(a, b), distance(a, b), distance(b, a.at), contains(b, aim), bounds(b));
        out("pair sweep", swept);
        out("pair ray", raycast(b, aim - reach, aim + reach));
        out("bisect", bisect(a.at, aim, [&](Vec2 from, Vec2 to) { return raycast(b, from, to).found; }));
        met.note("sweeps that hit", swept.found && !swept.inside);
    }
}

/// A closed room full of bodies, and every call that a game could make in it.
class Storm {
public:
    struct Plan {
        std::uint64_t seed = 0;
        Vec2 origin{};
        Vec2 up{0, -1};
        int side = 320;
        int bodies = 60;
        int frames = 150;
    };

    Storm(const Plan& plan, Digest& out, Coverage& met)
        : plan_(plan), dice_(plan.seed), world_({.up = plan.up}), out_(out), met_(met) {
        world_.on_error([this](const Error& error) { out_("refusal", static_cast<int>(error.code)); });
        const Kind thing = world_.kind("thing");
        kinds_ = {thing, world_.kind("enemy", thing), world_.kind("coin")};

        const int side = plan.side;
        for (const Rect& wall : {Rect{-16, -16, side + 32, 16}, Rect{-16, side, side + 32, 16},
                                 Rect{-16, 0, 16, side}, Rect{side, 0, 16, side}}) {
            world_.add({.shape = Shape::box(wall), .at = plan.origin});
        }
        hills_ = world_.add({.shape = dice_.hills(side, 64), .at = plan.origin + Vec2{0, side - 64}});
        tiles_ = world_.add({.shape = dice_.tiles(8), .at = plan.origin + Vec2{32, 32}});
        world_.add({.shape = dice_.chain(), .at = somewhere()});
        for (int i = 0; i < plan.bodies; ++i) bodies_.push_back(spawn());
    }

    /// Now and then it rolls back, and plays on differently from there.
    void run() {
        World saved = world_;
        std::vector<Body> saved_bodies = bodies_;
        for (int frame = 1; frame <= plan_.frames; ++frame) {
            push();
            for (int i = 0; i < 8; ++i) move(dice_.pick(bodies_));
            for (int i = 0; i < 6; ++i) look();
            feel();
            game_maker();
            edit();
            world_.sensor_events(events_);
            out_("frame", events_, world_.hash());
            met_.note("sensor events", !events_.entered.empty());
            if (frame % 10 == 0) survey();
            if (frame % 40 == 20) {
                saved = world_;
                saved_bodies = bodies_;
            } else if (frame % 40 == 30) {
                world_ = saved;
                bodies_ = saved_bodies;
            }
        }
    }

private:
    Vec2 somewhere() { return plan_.origin + dice_.point(0, plan_.side); }

    Filter filter() {
        if (!dice_.one_in(3)) return {};
        return {.kinds = dice_.pick(kinds_), .ignore = dice_.pick(bodies_), .bounds_only = dice_.one_in(4)};
    }

    Body spawn() {
        constexpr std::array roles = {Role::solid, Role::solid, Role::actor, Role::actor,
                                      Role::crate, Role::crate, Role::sensor};
        Placed placed = dice_.placed(somewhere());
        for (int tries = 0; tries < 8 && world_.overlap(placed); ++tries) placed.at = somewhere();
        const Role role = dice_.pick(roles);
        return world_.add({.shape = placed.shape,
                           .at = placed.at,
                           .scale = placed.scale,
                           .angle = placed.angle,
                           .role = role,
                           .kind = dice_.pick(kinds_),
                           .one_way = role == Role::solid && dice_.one_in(5)});
    }

    void push() {
        std::vector<Push> moves;
        const auto first = static_cast<std::size_t>(dice_.whole(0, plan_.bodies - 6));
        for (std::size_t i = first; i < first + 6; ++i) {
            if (world_.get(bodies_[i]).role == Role::sensor) continue;
            Push& move = moves.emplace_back(Push{bodies_[i], dice_.velocity()});
            if (dice_.one_in(12)) move.turn = dice_.velocity().x / 4;
            if (dice_.one_in(8)) move.belt = dice_.velocity();
        }
        const PushResult result =
            world_.push(moves, {.jam = dice_.one_in(5) ? Jam::crush : Jam::stop}, &report_);
        out_("push", result, report_);
        met_.note("pushes that push", result.pushed > 0);
        met_.note("pushes that carry", result.carried > 0);
        met_.note("pushes that jam", result.pinned > 0);
    }

    void move(Body body) {
        const Vec2 by = dice_.velocity();
        if (world_.get(body).role == Role::solid || dice_.one_in(3)) {
            const MoveOptions options{.response = static_cast<Response>(dice_.whole(0, 2)),
                                      .trial = dice_.one_in(8)};
            const MoveResult result = world_.move(body, by, options, &report_);
            out_("move", result, report_);
            met_.note("moves that hit", static_cast<bool>(result.hit));
            if (result.stuck) out_("separate", world_.separate(body, 24));
        } else {
            const WalkOptions options{.max_slope = dice_.one_in(2) ? 45 : dice_.number(20, 70),
                                      .step_up = dice_.whole(1, 4),
                                      .corner = dice_.whole(0, 3),
                                      .drop_through = dice_.one_in(8),
                                      .push_crates = dice_.one_in(2)};
            const WalkResult result = world_.walk(body, by - plan_.up * 24, options, &report_);
            out_("walk", result, report_);
            met_.note("walks that land", static_cast<bool>(result.floor));
        }
        out_("where", world_.position(body), world_.pixel_position(body), world_.bounds(body));
    }

    void look() {
        const Vec2 from = somewhere();
        Vec2 to = somewhere();
        if (dice_.one_in(4)) to.y = from.y;
        const Filter among = filter();
        const RayHit hit = world_.raycast(from, to, among);
        out_("raycast", hit, world_.raycast_any(from, to, among));
        met_.note("rays that hit", hit.found && !hit.inside);
        out_("ricochet", world_.raycast(hit.point, hit.point + reflect(to - from, hit.normal), among));
        world_.raycast_all(from, to, hits_, among);
        world_.raycast_spans(from, to, spans_, among);
        out_("raycast_all", hits_, spans_);
        world_.point_all(to, found_, among);
        out_("point", world_.point(to, among), found_);
        out_("nearest", world_.nearest(from, among), world_.smooth_normal(hit.point, 5, among));
    }

    void feel() {
        const Placed probe = dice_.placed(somewhere());
        const Filter among = filter();
        world_.overlap_all(probe, found_, among);
        out_("overlap", world_.overlap(probe, among), found_);
        out_("sweep", world_.sweep(probe, dice_.point(-100, 100), among));

        const Body body = dice_.pick(bodies_);
        world_.overlapping(body, found_);
        out_("overlapping", found_, world_.overlapping_any(body), world_.fits(body, probe.shape, probe.at));
        out_("distance", world_.distance(body, dice_.pick(bodies_)), world_.distance(body, probe.at));
    }

    void game_maker() {
        gml::Instance self(world_, dice_.pick(bodies_));
        const Kind obj = dice_.pick(kinds_);
        const bool prec = !dice_.one_in(3);
        const Vec2 a = somewhere();
        const Vec2 b = a + dice_.point(-40, 40);
        const gml::LinePoint line = self.collision_line_point(a.x, a.y, b.x, b.y, gml::all, prec, true);
        found_.clear();
        self.collision_ellipse_list(a.x, a.y, b.x, b.y, obj, prec, true, found_, true);
        out_("gml query", line.instance, line.x, line.y, found_, self.instance_nearest(a.x, a.y, obj),
             self.place_free(a.x, a.y), self.distance_to_object(obj));
        Vec2 speed = (b - a) / 16;
        self.move_bounce_solid(prec, speed.x, speed.y);
        out_("gml bounce", speed, self.instance_exists(obj), self.tilemap_get_at_pixel(self.id(), a.x, a.y));

        const Fixed angle = dice_.number(0, 360);
        const Vec2 by = dice_.point(-6, 6);
        switch (dice_.whole(0, 3)) {
            case 0: self.move_contact_solid(angle, 40); break;
            case 1: self.move_outside_solid(angle, 8); break;
            case 2: out_("move_and_collide", self.move_and_collide(by.x, by.y, gml::all)); break;
            default: out_("move_pushed", self.move_pushed(by.x, by.y, obj));
        }
    }

    /// The calls that look at many bodies at once.
    void survey() {
        const Vec2 eye = somewhere();
        const Rect view{eye.x - 60, eye.y - 40, 120, 80};
        std::vector<Vec2> seen;
        world_.visibility(eye, view, seen);
        std::vector<BodyPair> overlaps;
        world_.overlapping_pairs(kinds_[0], kinds_[2], overlaps);
        out_("survey", seen, overlaps);
        world_.draw(
            view,
            {.circle = [&](Body body, Vec2 at, Fixed radius, bool) { out_("circle", body, at, radius); },
             .edge = [&](Body body, Vec2 from, Vec2 to, bool) { out_("edge", body, from, to); }});
    }

    void edit() {
        Body& body = bodies_[static_cast<std::size_t>(dice_.whole(0, plan_.bodies - 1))];
        const Placed brush = dice_.placed(world_.position(hills_) + Vec2{dice_.number(0, plan_.side), 32});
        switch (dice_.whole(0, 8)) {
            case 0: out_("carve", world_.carve(hills_, brush)); break;
            case 1: out_("fill", world_.fill(hills_, brush)); break;
            case 2: {
                const Cell cell{dice_.whole(0, 7), dice_.whole(0, 7)};
                world_.set_tile(tiles_, cell, dice_.tile());
                break;
            }
            case 3: world_.set_angle(body, dice_.number(0, 360)); break;
            case 4: world_.set_active(body, !dice_.one_in(4)); break;
            case 5: world_.ride(body, dice_.one_in(2) ? dice_.pick(bodies_) : Body{}); break;
            case 6: world_.attach(body, dice_.pick(bodies_)); break;
            default: world_.remove(body); body = spawn();
        }
    }

    Plan plan_;
    Dice dice_;
    World world_;
    Digest& out_;
    Coverage& met_;
    std::array<Kind, 3> kinds_{};
    Body hills_;
    Body tiles_;
    std::vector<Body> bodies_;

    Report report_;
    SensorEvents events_;
    std::vector<Body> found_;
    std::vector<RayHit> hits_;
    std::vector<RaySpan> spans_;
};

}  // namespace
}  // namespace replay

int main(int argc, char** argv) {
    using namespace replay;
    Digest out(argc > 1 && std::string_view(argv[1]) == "--trace");
    Coverage met;
    arithmetic(out);
    pairs(out, met);
    const std::array<Storm::Plan, 6> plans = {{
        {.seed = 3, .frames = 300},
        {.seed = 4, .side = 200},
        {.seed = 5, .origin = {3'990'000.25, -3'990'000.75}},
        {.seed = 6, .origin = {-70'000, 12'345.5}, .up = {1, 0}},
        {.seed = 7, .up = {0, 0}},
        {.seed = 8, .side = 2400, .bodies = 3000},  // deep enough in the index to fill its vectors
    }};
    for (const Storm::Plan& plan : plans) Storm(plan, out, met).run();

    std::fprintf(stderr, "%7d answers\n", out.answers());
    std::printf("%016llx\n", out.value());
    return met.report() ? 0 : 1;
}
