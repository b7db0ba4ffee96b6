// Tiled's XML and JSON files hold the same things under nearly the same names. This reads either.
#pragma once

#include "io/json.hpp"
#include "level/draft.hpp"

#include <pugixml.hpp>

#include <memory>
#include <optional>

namespace abut::levels {

struct XmlFile;

/// An XML element or a JSON object. It keeps its file alive.
class Element {
public:
    /// The root of a file in either form.
    static Element parse(Source source, Budget& budget);
    explicit Element(const JsonFile& file) : json_file_(file), json_(file.root()) {}

    /// The XML tag, or the JSON "type".
    [[nodiscard]] std::string type() const;

    // Attributes, or members.
    [[nodiscard]] bool has(const char* key) const;
    [[nodiscard]] std::string text(const char* key) const;
    [[nodiscard]] double number(const char* key, double otherwise) const;
    /// False if it is not there.
    [[nodiscard]] bool flag(const char* key) const;
    /// With no `otherwise`, it must be there.
    [[nodiscard]] std::int64_t integer(const char* key, std::int64_t least, std::int64_t most,
                                       std::optional<std::int64_t> otherwise = {}) const;

    /// The element of this tag, or the object of this key. JSON's `true` counts as an empty one.
    [[nodiscard]] std::optional<Element> child(const char* key) const;
    /// Visits the elements of this tag (all, for null), or the items of the list of this key.
    void each(const char* tag, const char* key, Callback<void(const Element&)> visit) const;

    /// Visits the tiles that a tile set says something about, each with its id.
    void each_tile(Callback<void(std::uint32_t, const Element&)> visit) const;
    /// Visits the members of a JSON object whose keys are tiles' ids, as they were before Tiled 1.2.
    void each_by_id(const char* key, Callback<void(std::uint32_t, const Element&)> visit) const;

    /// Its class, under either of the names that Tiled has used.
    [[nodiscard]] std::string class_name() const;
    /// Sets its custom properties, over any that are there.
    void read_properties(Properties& properties, Draft& draft) const;
    /// The same from a JSON object of names and values.
    void read_members(Properties& properties, Draft& draft) const;
    /// Notes the picture of a tile set, a tile or an image layer as one of the level's files.
    void note_picture(Files& files) const;
    /// The points of its "polygon" or "polyline", if it has that.
    [[nodiscard]] std::optional<std::vector<Vec2>> points(const char* key) const;
    /// The tiles of a layer, with their flags: one chunk, or those of an infinite map.
    [[nodiscard]] std::vector<Chunk> chunks(Draft& draft, bool infinite) const;

    [[nodiscard]] bool is_json() const { return json_.has_value(); }
    [[nodiscard]] const std::string& file() const;
    [[noreturn]] void fail(const std::string& cause) const;

private:
    Element() = default;
    [[nodiscard]] Element with(pugi::xml_node node) const;
    [[nodiscard]] Element with(Json value) const;
    [[nodiscard]] std::string valid_text(const char* text) const;
    void read_xml_property(Properties& properties, const std::string& name, Draft& draft) const;
    void read_cells(const std::string& encoding, const std::string& compression,
                    std::vector<std::uint32_t>& cells) const;

    std::shared_ptr<const XmlFile> xml_file_;
    pugi::xml_node xml_;
    std::optional<JsonFile> json_file_;
    std::optional<Json> json_;
};

/// The character that tells XML from JSON: a file's first, past blanks and a byte-order mark. 0 if there is
/// none.
char first_mark(std::string_view bytes);

}  // namespace abut::levels
