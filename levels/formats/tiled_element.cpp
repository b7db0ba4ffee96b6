#include "formats/tiled_element.hpp"

#include "formats/readers.hpp"
#include "io/text.hpp"

#include <algorithm>
#include <cmath>

namespace abut::levels {

struct XmlFile {
    std::string path;
    /// Empty if pugixml has converted it, for its offsets are then into a text of its own.
    std::string text;
    pugi::xml_document document;
};

namespace {

/// The first element that is nested too deeply, if any.
pugi::xml_node too_deep(pugi::xml_node node, std::size_t depth) {
    if (depth > limits::nesting) return node;
    for (const pugi::xml_node child : node.children()) {
        if (child.type() != pugi::node_element) continue;
        if (const pugi::xml_node found = too_deep(child, depth + 1)) return found;
    }
    return {};
}

/// pugixml converts UTF-16, UTF-32 and Latin-1, and takes any other encoding for UTF-8.
void check_encoding(const XmlFile& file) {
    const std::string& text = file.text;
    const auto plain =
        std::ranges::find_if(text, [](unsigned char byte) { return byte >= 0x80; }) - text.begin();
    if (plain == std::ssize(text)) return;
    const std::string declared = file.document.child("xml").attribute("encoding").as_string("UTF-8");
    if (!fold(declared).starts_with("utf") && !text.starts_with("\xEF\xBB\xBF")) {
        throw Failure(file.path + ": its encoding is " + quote(declared) + "; save the file as UTF-8");
    }
    if (!is_utf8(text)) refuse_encoding(file.path, text, utf8_length(text));
}

std::string position_in(const XmlFile& file, std::ptrdiff_t offset) {
    if (file.text.empty()) return file.path;
    return file_position(file.path, file.text, static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)));
}

/// Each item of a list is wrapped in an object that says its type. A class's members are bare.
void read_json_property(Properties& properties, const std::string& name, Json value, Draft& draft) {
    if (!value.is_array() && !value.is_object()) return set_property(properties, name, value, draft);
    draft.keep(name.size());
    std::size_t index = 0;
    for (const Json inner : value.is_array() ? value.items() : value.members()) {
        const bool wrapped =
            value.is_array() && inner.is_object() && inner["type"].is_string() && inner["value"].exists();
        const std::string key = value.is_array() ? std::to_string(index++) : std::string(inner.key());
        read_json_property(properties, std::string(name).append(".").append(key),
                           wrapped ? inner["value"] : inner, draft);
    }
}

}  // namespace

char first_mark(std::string_view bytes) {
    using namespace std::string_view_literals;
    const std::size_t at = bytes.find_first_not_of(" \t\r\n\0\xEF\xBB\xBF\xFE\xFF"sv);
    return at < bytes.size() ? bytes[at] : '\0';
}

Element Element::parse(Source source, Budget& budget) {
    if (first_mark(source.bytes) != '<') return Element(JsonFile(std::move(source)));
    const auto file = std::make_shared<XmlFile>();
    file->path = std::move(source.path);
    const auto marks = std::ranges::count_if(source.bytes, [](char c) { return c == '<' || c == '='; });
    budget.markup.spend(static_cast<std::uint64_t>(marks), file->path);
    const pugi::xml_parse_result result = file->document.load_buffer(
        source.bytes.data(), source.bytes.size(), pugi::parse_default | pugi::parse_declaration);
    if (result.encoding == pugi::encoding_utf8) file->text = std::move(source.bytes);
    check_encoding(*file);
    if (!result) {
        throw Failure(position_in(*file, result.offset) + ": not valid XML: " + result.description());
    }
    Element root;
    root.xml_file_ = file;
    root.xml_ = file->document.document_element();
    if (const pugi::xml_node node = too_deep(root.xml_, 1)) {
        root.with(node).fail("past the limit of " + std::to_string(limits::nesting) + " levels of nesting");
    }
    return root;
}

Element Element::with(pugi::xml_node node) const {
    Element other = *this;
    other.xml_ = node;
    return other;
}

Element Element::with(Json value) const {
    Element other = *this;
    other.json_ = value;
    return other;
}

const std::string& Element::file() const { return json_ ? json_->file() : xml_file_->path; }

void Element::fail(const std::string& cause) const {
    if (json_) json_->fail(cause);
    throw Failure(position_in(*xml_file_, xml_.offset_debug() - 1) + ": <" + type().substr(0, 40) +
                  ">: " + cause);
}

std::string Element::valid_text(const char* text) const {
    if (!is_utf8(text)) fail("a character reference names no character");
    return text;
}

std::string Element::type() const { return json_ ? text("type") : xml_.name(); }

bool Element::has(const char* key) const {
    return json_ ? static_cast<bool>((*json_)[key]) : !xml_.attribute(key).empty();
}

std::string Element::text(const char* key) const {
    return json_ ? std::string((*json_)[key].text_or()) : valid_text(xml_.attribute(key).value());
}

double Element::number(const char* key, double otherwise) const {
    if (json_) return (*json_)[key].number_or(otherwise);
    const pugi::xml_attribute attribute = xml_.attribute(key);
    if (attribute.empty()) return otherwise;
    const auto value = parse_number(trim(attribute.value()));
    if (!value) fail(std::string(key) + ": expected a number, found " + quote(attribute.value()));
    return *value;
}

bool Element::flag(const char* key) const {
    if (!json_) return xml_.attribute(key).as_bool();
    const Json value = (*json_)[key];
    return value.is_number() ? value.number() != 0 : value.boolean_or(false);
}

std::int64_t Element::integer(const char* key, std::int64_t least, std::int64_t most,
                              std::optional<std::int64_t> otherwise) const {
    if (otherwise && !has(key)) return *otherwise;
    if (json_) return (*json_)[key].integer(least, most);
    if (!has(key)) fail("the attribute " + quote(key) + " is missing");
    const double value = number(key, 0);
    if (value != std::floor(value) || value < static_cast<double>(least) ||
        value > static_cast<double>(most)) {
        fail(std::string(key) + ": expected a whole number from " + std::to_string(least) + " to " +
             std::to_string(most) + ", found " + quote(text(key)));
    }
    return static_cast<std::int64_t>(value);
}

std::optional<Element> Element::child(const char* key) const {
    if (!json_) return xml_.child(key).empty() ? std::nullopt : std::optional(with(xml_.child(key)));
    const Json value = (*json_)[key];
    return !value || (value.is_bool() && !value.boolean()) ? std::nullopt : std::optional(with(value));
}

void Element::each(const char* tag, const char* key, Callback<void(const Element&)> visit) const {
    if (json_) {
        for (const Json item : (*json_)[key].items()) visit(with(item.expect(Json::Type::object)));
        return;
    }
    for (const pugi::xml_node node : xml_.children()) {
        if (node.type() == pugi::node_element && (tag == nullptr || std::string_view(tag) == node.name()))
            visit(with(node));
    }
}

void Element::each_tile(Callback<void(std::uint32_t, const Element&)> visit) const {
    if (!json_ || !(*json_)["tiles"].is_object()) {
        each("tile", "tiles", [&](const Element& tile) {
            visit(static_cast<std::uint32_t>(tile.integer("id", 0, INT_MAX)), tile);
        });
        return;
    }
    each_by_id("tiles", visit);
}

void Element::each_by_id(const char* key, Callback<void(std::uint32_t, const Element&)> visit) const {
    if (!json_) return;
    for (const Json tile : (*json_)[key].members()) {
        const double id = parse_number(tile.key()).value_or(-1);
        if (id < 0 || id > INT_MAX) tile.fail("the key is not a tile's id");
        visit(static_cast<std::uint32_t>(id), with(tile));
    }
}

void Element::note_picture(Files& files) const {
    files.note_picture(file(), json_ ? text("image") : xml_.child("image").attribute("source").value());
}

std::string Element::class_name() const {
    std::string name = text("class");
    return name.empty() ? text("type") : name;
}

void Element::read_properties(Properties& properties, Draft& draft) const {
    if (!json_) {
        for (const pugi::xml_node node : xml_.child("properties").children("property")) {
            with(node).read_xml_property(properties, with(node).text("name"), draft);
        }
    } else if (const Json list = (*json_)["properties"]; list.is_object()) {  // Before Tiled 1.2.
        with(list).read_members(properties, draft);
    } else {
        for (const Json entry : list.items())
            read_json_property(properties, std::string(entry["name"].text()), entry["value"], draft);
    }
}

void Element::read_members(Properties& properties, Draft& draft) const {
    if (!json_) return;
    for (const Json value : json_->members())
        set_property(properties, std::string(value.key()), value, draft);
}

void Element::read_xml_property(Properties& properties, const std::string& name, Draft& draft) const {
    draft.keep(name.size());
    const std::string kind = text("type");
    if (kind == "class") {
        for (const pugi::xml_node node : xml_.child("properties").children("property")) {
            with(node).read_xml_property(properties, name + "." + with(node).text("name"), draft);
        }
    } else if (kind == "list") {
        std::size_t index = 0;
        for (const pugi::xml_node node : xml_.children("item")) {
            with(node).read_xml_property(properties, name + "." + std::to_string(index++), draft);
        }
    } else {
        const std::string value = has("value") ? text("value") : valid_text(xml_.text().get());
        const auto number =
            kind == "int" || kind == "float" || kind == "object" ? parse_number(value) : std::nullopt;
        properties[name] = number ? Property(*number) : Property(value);
        if (kind == "bool") properties[name] = fold(value) == "true" || value == "1";
    }
}

std::optional<std::vector<Vec2>> Element::points(const char* key) const {
    const auto holder = child(key);
    if (!holder) return std::nullopt;
    std::vector<Vec2> points;
    const auto add = [&](double x, double y) {
        if (points.size() == Shape::max_points - 1) {
            holder->fail("past the limit of " + std::to_string(points.size()) + " vertices in one shape");
        }
        points.emplace_back(x, y);
    };
    if (json_) {
        for (const Json point : holder->json_->items()) add(point["x"].number(), point["y"].number());
        return points;
    }
    for (std::string_view rest = trim(holder->xml_.attribute("points").value()); !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find(' '));
        const std::size_t comma = pair.find(',');
        const auto x = parse_number(pair.substr(0, comma));
        const auto y = comma == std::string_view::npos ? std::nullopt : parse_number(pair.substr(comma + 1));
        if (!x || !y) holder->fail("points: expected x,y, found " + quote(pair));
        add(*x, *y);
        rest = trim(rest.substr(pair.size()));
    }
    return points;
}

}  // namespace abut::levels
