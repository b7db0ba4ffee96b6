// World::to_bytes.
#include "state/fields.hpp"
#include "state/shape_bytes.hpp"

namespace abut {

namespace detail {

namespace {

class StateWriter {
public:
    explicit StateWriter(ByteWriter& out) : out_(out), shapes_(out) {}

    void number(const char* /*field*/, u64 value, Body /*body*/) { out_.number(value); }

    void body(BodyFields fields, Body /*handle*/) {
        const u64 changes = fields.changes_from(last_);
        out_.number(changes);
        if ((changes & 1) != 0) shapes_.write(fields.shape);
        for (u64 rest = changes >> 1; rest != 0; rest &= rest - 1) {
            const auto i = static_cast<std::size_t>(std::countr_zero(rest));
            out_.change(last_.values[i], fields.values[i]);
        }
        last_ = std::move(fields);
    }

private:
    ByteWriter& out_;
    ShapeWriter shapes_;
    BodyFields last_;
};

}  // namespace

}  // namespace detail

void World::to_bytes(std::vector<std::uint8_t>& out) const {
    detail::ByteWriter bytes(out);
    detail::StateWriter writer(bytes);
    list_world(*data_, writer);
    bytes.finish();
}

}  // namespace abut
