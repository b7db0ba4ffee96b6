// A finding as a scene file, which `abut run` plays with no compiling.
#include "stage.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>

namespace oracle {
namespace {

using Type = Form::Type;

constexpr std::array role_words{"solid", "actor", "crate", "sensor"};

class SceneWriter {
public:
    std::string write(Point up, const std::vector<Thing>& things, const std::vector<Call>& calls) {
        out_ << R"({"abut": 1)";
        if (up == Point{}) key("up") << "null";
        if (up != Point{} && up != Point{0, -1}) pair("up", up * pixel);
        if (std::ranges::any_of(things, [](const Thing& t) { return t.kind != 0; }))
            key("kinds") << R"({"2": "1", "3": "other"})";
        key("bodies") << '[';
        for (std::size_t i = 0; i < things.size(); ++i) {
            if (things[i].present) body(i, things[i]);
        }
        out_ << ']';
        key("steps") << '[';
        for (std::size_t i = 0; i < things.size(); ++i) {
            if (things[i].present) ties(i, things);
        }
        for (const Call& call : calls) step(call, things);
        item() << R"({"op": "where"}]})";
        return sayable_ ? out_.str() : "";
    }

private:
    // Starts a list's next item.
    std::ostream& item() {
        const char last = out_.view().back();
        return out_ << (last == '[' || last == '{' ? "" : ", ");
    }
    std::ostream& key(std::string_view name) { return item() << '"' << name << "\": "; }
    static std::string name(std::size_t index) { return 'b' + std::to_string(index); }
    void word(std::string_view of, std::string_view value) { key(of) << '"' << value << '"'; }
    void flag(std::string_view of, bool value, bool usual = false) {
        if (value != usual) key(of) << (value ? "true" : "false");
    }
    void numbers(std::initializer_list<i64> values) {
        out_ << '[';
        for (const i64 value : values) item() << fixed(value);
        out_ << ']';
    }
    void pair(std::string_view of, Point p) {
        key(of);
        numbers({p.x, p.y});
    }

    void rows(const Form& form, const std::string& letters) {
        key("rows") << '[';
        const auto width = static_cast<std::size_t>(form.columns);
        for (std::size_t i = 0; i < letters.size(); i += width)
            item() << '"' << letters.substr(i, width) << '"';
        out_ << ']';
    }

    void tiles(const Form& form) {
        std::vector<abut::Tile> legend;
        std::string letters;
        pair("size", form.size);
        key("legend") << '{';
        for (const abut::Tile tile : form.cells) {
            const auto index = std::ranges::find(legend, tile) - legend.begin();
            letters += tile.id == 0 ? '.' : static_cast<char>('a' + index);
            if (tile.id == 0 || index < std::ssize(legend)) continue;
            legend.push_back(tile);
            key(letters.substr(letters.size() - 1)) << '{';
            key("shape");
            shape(form.parts[tile.id - 1U]);
            flag("flip_x", tile.flip_x);
            flag("flip_y", tile.flip_y);
            flag("transpose", tile.transpose);
            flag("one_way", tile.one_way);
            out_ << '}';
        }
        out_ << '}';
        rows(form, letters);
    }

    void shape(const Form& form) {
        out_ << '{';
        switch (form.type) {
            case Type::box:
            case Type::ellipse:
                key(form.type == Type::box ? "box" : "ellipse");
                numbers({form.origin.x, form.origin.y, form.size.x, form.size.y});
                break;
            case Type::circle:
                key("circle");
                numbers({form.origin.x, form.origin.y, form.size.x});
                break;
            case Type::capsule:
                key("capsule");
                numbers(
                    {form.points[0].x, form.points[0].y, form.points[1].x, form.points[1].y, form.size.x});
                break;
            case Type::polygon:
            case Type::chain:
                key(form.type == Type::chain ? "chain" : "polygon") << '[';
                for (const Point p : form.points) {
                    item();
                    numbers({p.x, p.y});
                }
                out_ << ']';
                break;
            case Type::mask: {
                std::string letters;
                for (const std::uint8_t set : form.pixels) letters += set != 0 ? '#' : '.';
                key("mask") << '{';
                rows(form, letters);
                pair("origin", form.origin);
                out_ << '}';
                break;
            }
            case Type::tiles:
                key("tiles") << '{';
                tiles(form);
                out_ << '}';
                break;
            case Type::empty:
            case Type::compound:
                key("compound") << '[';
                for (const Form& part : form.parts) {
                    item();
                    shape(part);
                }
                out_ << ']';
        }
        out_ << '}';
    }

    void placing(const Posed& posed) {
        key("shape");
        shape(posed.form);
        pair("at", posed.at);
        if (posed.scale_x != 1 || posed.scale_y != 1)
            key("scale") << std::setprecision(15) << '[' << posed.scale_x << ", " << posed.scale_y << ']';
        if (posed.angle != 0) key("angle") << posed.angle;
    }

    void body(std::size_t index, const Thing& thing) {
        item() << '{';
        word("name", name(index));
        placing(thing.posed);
        if (thing.role != abut::Role::solid) word("role", role_words[static_cast<std::size_t>(thing.role)]);
        if (thing.kind != 0) word("kind", std::to_string(thing.kind));
        if (thing.layers != 1) key("layers") << "\"0x" << std::hex << thing.layers << std::dec << '"';
        if (thing.mask != abut::all_layers) key("mask") << thing.mask;
        if (thing.one_way && thing.facing != Point{}) {
            pair("one_way", thing.facing * pixel);
        } else {
            flag("one_way", thing.one_way);
            if (thing.facing != Point{}) pair("facing", thing.facing * pixel);
        }
        if (thing.up != Point{}) pair("up", thing.up * pixel);
        flag("active", thing.active, true);
        out_ << '}';
    }

    void open_step(std::string_view op, std::optional<std::size_t> who = {}) {
        item() << '{';
        word("op", op);
        if (who) word("body", name(*who));
    }

    void gait(const abut::WalkOptions& options) {
        key("max_slope") << options.max_slope;
        key("step_up") << options.step_up;
        key("step_down") << options.step_down;
        key("corner") << options.corner;
        flag("drop_through", options.drop_through);
    }

    void ties(std::size_t index, const std::vector<Thing>& things) {
        const Thing& thing = things[index];
        if (thing.has_gait()) {
            open_step("walk", index);
            pair("by", {});
            gait(thing.gait);
            word("only", name(index));
            out_ << '}';
        }
        if (!thing.leader || !things[*thing.leader].present) return;
        open_step(thing.pushable() ? "ride" : "attach", index);
        word(thing.pushable() ? "carrier" : "parent", name(*thing.leader));
        out_ << '}';
    }

    void filter(const Selection& s, const std::vector<Thing>& things) {
        if (s.kind != 0) word("kind", std::to_string(s.kind));
        if (s.layers != abut::all_layers) key("layers") << "\"0x" << std::hex << s.layers << std::dec << '"';
        if (s.role) word("roles", role_words[static_cast<std::size_t>(*s.role)]);
        if (s.only) word("only", name(*s.only));
        flag("bounds_only", s.bounds_only);
        if (!s.ignore && !s.vetoed) return;
        key("ignore") << '[';
        for (const auto index : {s.ignore, s.vetoed}) {
            if (index && *index < things.size() && things[*index].present)
                item() << '"' << name(*index) << '"';
        }
        out_ << ']';
    }

    void push(const Call& call) {
        const auto each = [&](std::string_view of, const auto& applies, const auto& write) {
            if (std::ranges::none_of(call.shoves, applies)) return;
            key(of) << '{';
            for (const Shove& shove : call.shoves) {
                if (applies(shove)) write(name(shove.who), shove);
            }
            out_ << '}';
        };
        using Name = const std::string&;
        each("by", [](const Shove&) { return true; }, [&](Name who, const Shove& s) { pair(who, s.by); });
        each(
            "turn", [](const Shove& s) { return s.turn != 0; },
            [&](Name who, const Shove& s) { key(who) << s.turn; });
        each(
            "belt", [](const Shove& s) { return s.belt != Point{}; },
            [&](Name who, const Shove& s) { pair(who, s.belt); });
        each(
            "jam", [](const Shove& s) { return s.jam == abut::Jam::crush; },
            [&](Name who, const Shove&) { word(who, "crush"); });
    }

    void step(const Call& call, const std::vector<Thing>& things) {
        const abut::WalkOptions& options = call.walk;
        switch (call.op) {
            case Op::rays:
                open_step("raycast");
                pair("from", call.thing.posed.at);
                pair("to", call.thing.posed.at + call.by);
                break;
            case Op::sweeps:
                open_step("sweep");
                placing(call.thing.posed);
                pair("by", call.by);
                break;
            case Op::events: open_step("events"); break;
            case Op::push:
                open_step("push");
                push(call);
                break;
            case Op::move:
            case Op::walk:
                open_step(call.op == Op::move ? "move" : "walk", call.who);
                pair("by", call.by);
                flag("push_crates", options.push_crates);
                flag("carry", options.carry, true);
                break;
            default: sayable_ = false; return;
        }
        if (call.op == Op::move)
            word("response", std::array{"slide", "stop", "bounce"}[static_cast<std::size_t>(call.response)]);
        if (call.op == Op::push && options.step_up != 1) key("step_up") << options.step_up;
        if (call.op == Op::walk) gait(options);
        filter(call.selection, things);
        flag("detail", call.op != Op::events);
        out_ << '}';
    }

    std::ostringstream out_;
    bool sayable_ = true;
};

}  // namespace

std::string describe_as_scene(Point up, const std::vector<Thing>& things, const std::vector<Call>& calls) {
    return SceneWriter().write(up, things, calls);
}

}  // namespace oracle
