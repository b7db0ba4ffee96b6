#include "peers/engines.hpp"
#include "report.hpp"

#include <getopt.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>
#include <sstream>

namespace {

constexpr const char* usage = R"(Usage: scripts/bench [OPTION]... [NAME]...
Times abut against other libraries, and checks that their answers agree.
A NAME picks the workload of that name or, failing that, those whose names contain it.

  --json           print the races as JSON in place of the table
  --page FILE      refresh the figures in a page's table; with no NAME, run just its rows
  --levels FOLDER  where the real levels are
  --list           list the workloads
  --help           show this

Exit status: 0, or 1 if answers disagree, or 2 for bad arguments.
)";

int refuse(const std::string& why) {
    std::cerr << "error: " << why << '\n';
    return 2;
}

}  // namespace

int main(int argc, char** argv) {
    using namespace bench;
    constexpr std::array<option, 6> options{{{"json", no_argument, nullptr, 'j'},
                                             {"page", required_argument, nullptr, 'p'},
                                             {"levels", required_argument, nullptr, 'f'},
                                             {"list", no_argument, nullptr, 'l'},
                                             {"help", no_argument, nullptr, 'h'},
                                             {}}};
    bool json = false;
    bool list = false;
    std::string page_file;
    std::string levels = ABUT_LEVELS_FOLDER;
    for (int letter = 0; (letter = getopt_long(argc, argv, "h", options.data(), nullptr)) != -1;) {
        switch (letter) {
            case 'j': json = true; break;
            case 'p': page_file = optarg; break;
            case 'f': levels = optarg; break;
            case 'l': list = true; break;
            case 'h': std::cout << usage; return 0;
            default: std::cerr << usage; return 2;
        }
    }

    std::vector<Workload> all;
    for (const auto& group :
         {game_workloads(), peer_workloads(), pile_workloads(), shape_workloads(), room_workloads(levels),
          scaling_workloads(), state_workloads(), bytes_workloads(), chase_workloads()}) {
        all.insert(all.end(), group.begin(), group.end());
    }
    std::vector<Workload> chosen = optind == argc ? all : std::vector<Workload>();
    for (const std::string name : std::span(argv + optind, argv + argc)) {
        const bool exact = std::ranges::count(all, name, &Workload::name) != 0;
        const auto matches = [&](const Workload& w) {
            return exact ? w.name == name : w.name.find(name) != std::string::npos;
        };
        if (std::ranges::none_of(all, matches))
            return refuse("no workload is named \"" + name + "\"; see --list");
        std::ranges::copy_if(all, std::back_inserter(chosen), matches);
    }
    std::string page;
    if (!page_file.empty()) {
        std::ostringstream text;
        if (!(text << std::ifstream(page_file).rdbuf())) return refuse("cannot read " + page_file);
        page = text.str();
        std::erase_if(chosen, [&](const Workload& w) { return !has_row(page, w.name); });
    }
    if (list) {
        for (const Workload& workload : chosen) std::cout << workload.name << '\n';
        return 0;
    }

    std::ostream& table = json ? std::cerr : std::cout;
    std::vector<Row> rows;
    greet_chipmunk();
    write_heading(table);
    for (const Workload& workload : chosen) {
        write_row(table, rows.emplace_back(Row{workload.name, workload.measure()}));
        refresh(page, rows.back());
    }
    if (json) write_json(std::cout, rows);
    if (!page_file.empty() && !(std::ofstream(page_file) << page << std::flush))
        return refuse("cannot write " + page_file);
    return std::ranges::all_of(rows, [](const Row& row) { return row.result.agreed; }) ? 0 : 1;
}
