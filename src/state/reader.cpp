// World::from_bytes. The bytes are untrusted, so the world is built by the public calls wherever there is
// one, and their checks are its checks.
#include "state/fields.hpp"
#include "state/shape_bytes.hpp"
#include "world/call.hpp"

namespace abut {

namespace detail {

namespace {

// Whether following `next`, which counts from 1 and has 0 for none, ever leads back.
bool has_cycle(std::span<const u32> next) {
    std::vector<u32> reached_from(next.size(), 0);
    for (u32 start = 1; start <= next.size(); ++start) {
        u32 at = start;
        for (; at != 0 && reached_from[at - 1] == 0; at = next[at - 1]) reached_from[at - 1] = start;
        if (at != 0 && reached_from[at - 1] == start) return true;
    }
    return false;
}

class StateReader {
public:
    /// For a new world and its data.
    StateReader(ByteReader& in, World& world, WorldData& data)
        : in_(in), shapes_(in), world_(world), data_(data) {
        world.on_error([this](const Error& error) {
            // Without the name of a call that the game did not make.
            const std::string_view message = error.message;
            if (in_.good()) refusal_ = message.substr(message.find(' ') + 1);
            in_.require(false, refusal_.c_str());
        });
    }

    void read() {
        read_settings();
        while (const u64 handle = in_.number(2 * last_generation, "a handle is out of range"))
            read_slot(handle);
        tie_bodies();
        read_free_slots();
        read_pairs(data_.sensed);
        read_pairs(data_.crossed);
        in_.require(in_.left() == 0, "there is more after the end of the world");
    }

private:
    /// That of a slot which has been retired.
    static constexpr u64 last_generation = u64{1} << generation_bits;
    static constexpr auto last_way = static_cast<u64>(Way::down);

    static Vec2 direction_of(u64 way) { return to_vec(axis_of(static_cast<Way>(way)) * one_pixel); }

    void read_settings() {
        const Vec2 up = direction_of(in_.number(last_way, "up is no direction"));
        world_.set_options({up, Fixed::from_raw(static_cast<i64>(in_.number()))});
        const std::size_t count = in_.count();
        std::vector<u32> parents;
        while (parents.size() < count && in_.good()) {
            parents.push_back(static_cast<u32>(in_.number(count, "a kind's parent is no kind")));
            std::string name(in_.count(), ' ');
            for (char& letter : name)
                letter = static_cast<char>(in_.number(255, "a kind's name is not bytes"));
            in_.require(world_.kind(name).id == parents.size(), "two kinds have one name");
        }
        if (count > 0 && in_.good() && in_.require(!has_cycle(parents), "a kind descends from itself"))
            data_.kinds->parents = std::move(parents);
    }

    void read_slot(u64 handle) {
        if (!in_.require(data_.cores.size() < World::max_bodies, "there are too many bodies")) return;
        const Slot slot = data_.cores.grow();
        data_.rests.grow();
        data_.cores[slot].generation = static_cast<u32>(handle / 2);
        leaders_.push_back(0);
        if (handle % 2 == 0) return;

        const u64 changes = in_.number((u64{2} << BodyFields::count) - 1, "a body has an unknown field");
        if ((changes & 1) != 0) def_.shape = shapes_.read();
        for (u64 rest = changes >> 1; rest != 0; rest &= rest - 1) {
            i64& value = values_[static_cast<std::size_t>(std::countr_zero(rest))];
            value = in_.change(value);
        }
        add_body(slot);
    }

    u64 value(BodyFields::Field field, u64 most = ~u64{0}) {
        const auto bits = static_cast<u64>(values_[field]);
        if (bits <= most) return bits;
        if (in_.good()) refusal_ = std::string("a body's ") + BodyFields::names[field] + " is out of range";
        in_.require(false, refusal_.c_str());
        return 0;
    }

    void add_body(Slot slot) {
        using enum BodyFields::Field;
        const auto factor = [&](BodyFields::Field field) {
            return std::bit_cast<Factor>(checked_raw(values_[field]));
        };
        const auto size = [&](BodyFields::Field field, u64 most) {
            return Fixed::from_raw(static_cast<i64>(value(field, most)));
        };
        def_.at = to_vec({values_[x], values_[y]});
        def_.scale = {factor(scale_x), factor(scale_y)};
        def_.angle = Fixed::from_raw(values_[angle]);
        def_.role = static_cast<Role>(value(role, static_cast<u64>(Role::sensor)));
        def_.kind = {static_cast<u32>(value(kind, data_.kind_count()))};
        def_.layers = value(layers);
        def_.mask = value(mask);
        def_.one_way = value(one_way, 1) != 0;
        def_.active = value(active, 1) != 0;
        def_.user = value(user);
        def_.facing = direction_of(value(facing, last_way));
        def_.up = direction_of(value(up, last_way));
        walk_.max_slope = size(max_slope, 89 * one_pixel);
        walk_.step_up = walk_.step_down = size(step, 2 * position_limit);
        walk_.drop_through = value(drop_through, 1) != 0;
        leaders_[slot] = static_cast<u32>(value(leader, World::max_bodies));
        const bool has_carried = value(carries, 1) != 0;
        if (!in_.good()) return;

        data_.free_slots.push_back(slot);
        world_.add(def_);
        data_.cores[slot].carries = has_carried;
        data_.set_gait(slot, Gait(walk_));
    }

    void tie_bodies() {
        const auto is_body = [&](u32 leader) {
            return leader == 0 || (leader <= leaders_.size() && data_.cores[leader - 1].alive);
        };
        if (!in_.require(std::ranges::all_of(leaders_, is_body), "a body follows one that is not there") ||
            !in_.require(!has_cycle(leaders_), "a body follows itself")) {
            return;
        }
        for (Slot slot = 0; slot < leaders_.size(); ++slot) {
            if (leaders_[slot] != 0) data_.tether(slot, leaders_[slot] - 1);
        }
    }

    // Each vacant slot that is not retired, once.
    void read_free_slots() {
        std::vector<bool> waiting(data_.cores.size());
        for (Slot slot = 0; slot < waiting.size(); ++slot)
            waiting[slot] = !data_.cores[slot].alive && data_.cores[slot].generation < last_generation;
        for (auto left = std::count(waiting.begin(), waiting.end(), true); left > 0; --left) {
            constexpr const char* not_free = "a slot that is listed as free is not";
            const auto slot = static_cast<Slot>(in_.number(waiting.size() - 1, not_free));
            if (!in_.require(waiting[slot], not_free)) return;
            waiting[slot] = false;
            data_.free_slots.push_back(slot);
        }
    }

    // One that has been given out, though it may be stale.
    Body read_handle(u64 number) {
        constexpr const char* unknown = "a sensor has noticed a body that never was";
        const u64 generation = in_.number();
        if (!in_.require(number - 1 < data_.cores.size(), unknown)) return {};
        const BodyCore& core = data_.cores[static_cast<Slot>(number - 1)];
        if (!in_.require(generation < core.generation + static_cast<u64>(core.alive), unknown)) return {};
        return handle_of(static_cast<Slot>(number - 1), static_cast<u32>(generation));
    }

    void read_pairs(std::vector<BodyPair>& pairs) {
        while (const u64 first = in_.number()) {
            const Body sensor = read_handle(first);
            const u64 second = in_.number();
            const BodyPair pair{sensor, read_handle(second)};
            in_.require(first != second, "a sensor has noticed itself");
            in_.require(pairs.empty() || pairs.back() < pair, "the sensors' pairs are out of order");
            pairs.push_back(pair);
        }
    }

    ByteReader& in_;
    ShapeReader shapes_;
    World& world_;
    WorldData& data_;
    std::string refusal_;
    /// Those of the last body, from which the next is told.
    std::array<i64, BodyFields::count> values_{};
    BodyDef def_;
    WalkOptions walk_;
    /// By slot: the leader's plus 1, or 0.
    std::vector<u32> leaders_;
};

}  // namespace

}  // namespace detail

bool World::from_bytes(std::span<const std::uint8_t> bytes) {
    const detail::Call call(*data_, "from_bytes");
    if (!call.may_write()) return false;
    detail::ByteReader in(bytes);
    World fresh;
    detail::StateReader reader(in, fresh, *fresh.data_);
    reader.read();
    if (!in.good())
        return call.refuse(ErrorCode::invalid_bytes, "the {} bytes cannot be read, because {}", bytes.size(),
                           in.fault());
    fresh.data_->error_handler = data_->error_handler;
    data_.swap(fresh.data_);
    return true;
}

}  // namespace abut
