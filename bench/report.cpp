#include "report.hpp"

#include "peers/peers.hpp"

#include <array>
#include <cmath>
#include <iomanip>
#include <ostream>
#include <sstream>
#include <string_view>
#include <utility>

namespace bench {
namespace {

std::string decimal(double value, int places) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(places) << value;
    return text.str();
}

std::string nanoseconds(double ns) { return decimal(ns, ns < 10 ? 1 : 0); }

/// abut's time, the fastest peer, its time, and the ratio of the two.
std::vector<std::string> race_cells(const Result& result) {
    if (result.timings.empty()) return {"", "", "", ""};
    const double own = result.timings[0].ns;
    const Timing* peer = result.peer();
    if (peer == nullptr) return {nanoseconds(own), "", "", ""};
    return {nanoseconds(own), peer->name, nanoseconds(peer->ns), decimal(peer->ns / own, 2)};
}

void append(std::string& list, const std::string& item) { list += (list.empty() ? "" : "; ") + item; }

std::string figures_of(const Result& result) {
    std::string text;
    for (const Figure& f : result.figures) {
        const bool is_whole = f.value >= 100 || f.value == std::round(f.value);
        append(text, f.name + " " + decimal(f.value, is_whole ? 0 : 1) + " " + f.unit);
    }
    return text;
}

std::string notes(const Result& result) {
    std::string text = result.skipped.empty() ? figures_of(result) : "skipped: " + result.skipped;
    for (std::size_t i = 1; i < result.timings.size(); ++i) {
        const Timing& t = result.timings[i];
        if (&t != result.peer()) append(text, t.name + " " + nanoseconds(t.ns));
    }
    for (const Timing& t : result.timings) {
        if (t.differences == 0) continue;
        append(text, t.name + " differs on " + std::to_string(t.differences) + " of " +
                         std::to_string(result.answers));
    }
    if (!result.agreed) append(text, "THE ANSWERS DISAGREE");
    return text;
}

void write_cells(std::ostream& out, const std::vector<std::string>& cells) {
    constexpr std::array widths{26, 8, 24, 8, 6, 0};
    for (std::size_t i = 0; i < widths.size(); ++i) {
        out << "| " << (widths[i] < 12 ? std::right : std::left) << std::setw(widths[i]) << cells[i] << ' ';
    }
    out << '|' << std::endl;  // NOLINT(performance-avoid-endl): each row shows as it is measured
}

constexpr std::string_view versions_label = "Raced against ";

std::string row_start(const std::string& name) { return "\n| `" + name + "` |"; }

void replace_to_line_end(std::string& page, std::size_t from, const std::string& text) {
    if (from != std::string::npos) page.replace(from, page.find('\n', from) - from, text);
}

}  // namespace

std::string peer_versions() {
    return std::string(versions_label) + "Chipmunk " + chipmunk_version() + ", Box2D " + box2d_version() +
           ", Boost " + boost_version() + " and Embree " + embree_version() + ".";
}

void write_heading(std::ostream& out) {
    out << peer_versions() << "\n\n";
    write_cells(out, {"workload", "abut, ns", "against", "ns", "ratio", "also"});
    out << "|-|-:|-|-:|-:|-|\n";
}

void write_row(std::ostream& out, const Row& row) {
    std::vector<std::string> cells = race_cells(row.result);
    cells.insert(cells.begin(), row.name);
    cells.push_back(notes(row.result));
    write_cells(out, cells);
}

void write_json(std::ostream& out, const std::vector<Row>& rows) {
    const char* separator = "\n";
    out << '[';
    for (const auto& [name, result] : rows) {
        const Timing* peer = result.peer();
        if (peer == nullptr) continue;
        out << std::exchange(separator, ",\n") << "  {\"name\": " << std::quoted(name)
            << ", \"abut_ns\": " << decimal(result.timings[0].ns, 2)
            << ", \"peer\": " << std::quoted(peer->name) << ", \"peer_ns\": " << decimal(peer->ns, 2) << '}';
    }
    out << "\n]\n";
}

bool has_row(const std::string& page, const std::string& name) {
    return page.find(row_start(name)) != std::string::npos;
}

void refresh(std::string& page, const Row& row) {
    if (!has_row(page, row.name) || !row.result.skipped.empty()) return;
    std::string text = "|";
    for (const std::string& cell : race_cells(row.result)) text += " " + cell + " |";
    text += " " + figures_of(row.result) + " |";
    const std::string start = row_start(row.name);
    replace_to_line_end(page, page.find('|', page.find(start) + start.size()), text);
    replace_to_line_end(page, page.find(versions_label), peer_versions());
}

}  // namespace bench
