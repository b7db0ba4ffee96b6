// Telling worlds apart: by a digest, or field by field.
#include "math/hash.hpp"
#include "state/fields.hpp"

namespace abut {

namespace detail {

namespace {

class StateDigest {
public:
    void number(const char* /*field*/, u64 value, Body /*body*/) { hash_.add(value); }

    // Most fields are as in the body before, and cost nothing.
    void body(BodyFields fields, Body /*handle*/) {
        const u64 changes = fields.changes_from(last_);
        if ((changes & 1) != 0) shape_ = hash_of(fields.shape);
        hash_.add(shape_ + (changes >> 1));
        for (u64 rest = changes >> 1; rest != 0; rest &= rest - 1)
            hash_.add(fields.values[static_cast<std::size_t>(std::countr_zero(rest))]);
        last_ = std::move(fields);
    }

    [[nodiscard]] u64 value() const { return hash_.value(); }

private:
    Hash hash_;
    BodyFields last_;
    u64 shape_ = hash_of({});
};

struct StateRecord {
    struct Entry {
        u64 value;
        Difference about;
    };
    std::vector<Entry> entries;

    void number(const char* field, u64 value, Body body) { entries.push_back({value, {body, field}}); }
    void body(const BodyFields& fields, Body handle) {
        number("shape", hash_of(fields.shape), handle);
        for (std::size_t i = 0; i < BodyFields::count; ++i)
            number(BodyFields::names[i], static_cast<u64>(fields.values[i]), handle);
    }
};

}  // namespace

}  // namespace detail

std::uint64_t World::hash() const {
    detail::StateDigest digest;
    list_world(*data_, digest);
    return digest.value();
}

Difference World::difference(const World& other) const {
    using detail::StateRecord;
    StateRecord mine;
    StateRecord theirs;
    Difference found;
    const auto compare = [&](const auto& list) {
        if (found) return;
        mine.entries.clear();
        theirs.entries.clear();
        list(*data_, mine);
        list(*other.data_, theirs);
        // Each list says how long it is, so one cannot be just the start of the other.
        const auto value = &StateRecord::Entry::value;
        const auto [a, b] = std::ranges::mismatch(mine.entries, theirs.entries, {}, value, value);
        if (a != mine.entries.end()) found = a->about.body ? a->about : b->about;
    };
    compare(detail::list_settings<StateRecord>);
    const detail::Slot slots = (std::max)(data_->cores.size(), other.data_->cores.size());
    for (detail::Slot slot = 0; slot < slots; ++slot)
        compare([&](const detail::WorldData& world, StateRecord& record) { list_slot(world, slot, record); });
    compare(detail::list_history<StateRecord>);
    return found;
}

}  // namespace abut
