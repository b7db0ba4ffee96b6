// Results as a table, as JSON and as a chart.
#pragma once

#include "contest.hpp"

#include <iosfwd>

namespace bench {

struct Row {
    Workload workload;
    Result result;
};

void write_heading(std::ostream& out);
void write_row(std::ostream& out, const Row& row);
/// The rows that are races.
void write_json(std::ostream& out, const std::vector<Row>& rows);
/// An SVG of the races against other libraries.
void write_chart(std::ostream& out, const std::vector<Row>& rows);

}  // namespace bench
