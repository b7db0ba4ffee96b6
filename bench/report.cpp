#include "report.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <ostream>
#include <sstream>
#include <utility>

namespace bench {
namespace {

std::string decimal(double value, int places) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(places) << value;
    return text.str();
}

std::string nanoseconds(double ns) { return decimal(ns, ns < 10 ? 1 : 0); }

double speedup(const Result& result) { return result.peer().ns / result.timings[0].ns; }

std::string notes(const Result& result) {
    std::string text = result.skipped.empty() ? "" : "skipped: " + result.skipped;
    const auto add = [&](const std::string& note) { text += (text.empty() ? "" : "; ") + note; };
    for (std::size_t i = 1; i < result.timings.size(); ++i) {
        const Timing& t = result.timings[i];
        if (&t != &result.peer()) add(t.name + " " + nanoseconds(t.ns));
    }
    for (const Timing& t : result.timings) {
        if (t.differences == 0) continue;
        add(t.name + " differs on " + std::to_string(t.differences) + " of " +
            std::to_string(result.answers));
    }
    for (const Figure& f : result.figures) add(f.name + " " + decimal(f.value, 2) + " " + f.unit);
    if (!result.agreed) add("THE ANSWERS DISAGREE");
    return text;
}

void write_cells(std::ostream& out, const std::vector<std::string>& cells) {
    constexpr std::array widths{20, 8, 24, 8, 6, 11, 0};
    for (std::size_t i = 0; i < widths.size(); ++i) {
        out << "| " << (widths[i] < 12 ? std::right : std::left) << std::setw(widths[i]) << cells[i] << ' ';
    }
    out << '|' << std::endl;  // NOLINT(performance-avoid-endl): each row shows as it is measured
}

}  // namespace

void write_heading(std::ostream& out) {
    write_cells(out, {"workload", "abut, ns", "against", "ns", "ratio", "target", "also"});
    out << "|-|-:|-|-:|-:|-:|-|\n";
}

void write_row(std::ostream& out, const Row& row) {
    const Result& result = row.result;
    std::vector<std::string> cells{row.workload.name, "", "", "", "", "", notes(result)};
    if (!result.timings.empty()) {
        cells[1] = nanoseconds(result.timings[0].ns);
        cells[2] = result.peer().name;
        cells[3] = nanoseconds(result.peer().ns);
        cells[4] = decimal(speedup(result), 2);
        const double target = row.workload.target;
        if (target > 0) cells[5] = decimal(target, 2) + (speedup(result) < target ? " missed" : " met");
    }
    write_cells(out, cells);
}

void write_json(std::ostream& out, const std::vector<Row>& rows) {
    const char* separator = "\n";
    out << '[';
    for (const auto& [workload, result] : rows) {
        if (result.timings.empty()) continue;
        out << std::exchange(separator, ",\n") << "  {\"name\": " << std::quoted(workload.name)
            << ", \"abut_ns\": " << decimal(result.timings[0].ns, 2)
            << ", \"peer\": " << std::quoted(result.peer().name)
            << ", \"peer_ns\": " << decimal(result.peer().ns, 2) << '}';
    }
    out << "\n]\n";
}

void write_chart(std::ostream& out, const std::vector<Row>& rows) {
    constexpr int left = 120;
    constexpr double longest_bar = 420;
    std::ostringstream body;
    int y = 52;
    const auto text = [&](double x, int baseline, const char* attributes, const std::string& words) {
        body << "<text x='" << x << "' y='" << baseline << "' " << attributes << '>' << words << "</text>\n";
    };
    text(left, 28, "font-size='15' font-weight='bold'",
         "Time for one operation; each workload has its own scale");
    for (const auto& [workload, result] : rows) {
        // Only the races against other libraries have more than one rival.
        if (result.timings.size() < 3) continue;
        std::vector<Timing> bars{result.timings[0], result.peer()};
        if (result.timings.back().aside) bars.push_back(result.timings.back());
        const double slowest = std::ranges::max(bars, {}, &Timing::ns).ns;
        text(left - 10, y + 11, "text-anchor='end' font-weight='bold'", workload.name);
        for (std::size_t i = 0; i < bars.size(); ++i, y += 15) {
            constexpr std::array colours{"#1f6feb", "#8c959f", "#d0d7de"};
            const double width = bars[i].ns / slowest * longest_bar;
            body << "<rect x='" << left << "' y='" << y << "' width='" << width << "' height='13' fill='"
                 << colours[i] << "'/>\n";
            text(left + width + 6, y + 11, "", bars[i].name + ", " + nanoseconds(bars[i].ns) + " ns");
        }
        y += 10;
    }
    out << "<svg xmlns='http://www.w3.org/2000/svg' width='740' height='" << y + 8
        << "' font-family='sans-serif' font-size='12' fill='#1f2328'>\n"
        << "<rect width='100%' height='100%' fill='white'/>\n"
        << body.str() << "</svg>\n";
}

}  // namespace bench
