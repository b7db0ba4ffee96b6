// Results as a table, as JSON, and in the manual's page.
#pragma once

#include "contest.hpp"

#include <iosfwd>

namespace bench {

struct Row {
    std::string name;
    Result result;
};

/// Which versions of the other libraries take part.
std::string peer_versions();

void write_heading(std::ostream& out);
void write_row(std::ostream& out, const Row& row);
/// The rows that are races.
void write_json(std::ostream& out, const std::vector<Row>& rows);

// A page has a Markdown table whose rows start with a workload's name in backticks and a description.

bool has_row(const std::string& page, const std::string& name);
/// Replaces the cells that follow the description, and the line that names the peers.
void refresh(std::string& page, const Row& row);

}  // namespace bench
