#include <fmt/format.h>

#include <exception>
#include <set>
#include <tuple>

#include "optype_collector/optype_collector.h"
#include "request.h"
#include "scan.h"
#include "util/containers.h"
#include "util/diagnostics.h"
#include "util/paths.h"
#include "util/write_file.h"

namespace optype_collector {
namespace internal {
namespace {

Report start_report(const Options& options) {
  Report report;
  report.mode = options.mode;
  report.scope = effective_scope(options);
  report.cann = tidy_path(options.cann.empty() ? options.environment.home_path : options.cann);
  report.custom_opp_path = options.environment.custom_opp_path;
  report.diff_against = tidy_path(options.diff_against);
  return report;
}

void finish_report(const Options& options, Report& report) {
  // Each requested SoC has its sections, even after an error that stopped the scan.
  if (report.socs.empty()) {
    for (const std::string& typed : requested_socs(options))
      report.socs.push_back(empty_soc_report(typed));
  }
  // What concerns several SoCs was noticed once for each.
  std::set<std::tuple<std::string, std::string, std::string>> seen;
  remove_where(report.diagnostics, [&](const Diagnostic& each) {
    return !seen.emplace(each.code, each.message, each.path).second;
  });
  if (is_strict(options)) {
    for (Diagnostic& each : report.diagnostics) make_strict(each);
  }
}

bool write_output(const std::string& path, std::string_view content, Diagnostics& failures) {
  const std::error_code failure = write_file(path, content);
  if (failure) {
    failures.push_back(
        error("write-failed",
              fmt::format("Failed to write: {}; reason: {}", path, failure.message()), path));
  }
  return !failure;
}

/// `stored` is the snapshot or allow file. It goes last, since any error must keep it unwritten.
void write_outputs(const Options& options, const std::string& stored, Report& report) {
  const bool is_snapshot = options.mode == Mode::snapshot;
  std::string& stored_path = is_snapshot ? report.written_snapshot : report.written_allow_file;
  if (!has_error(report.diagnostics)) {
    stored_path = is_snapshot ? options.snapshot_file : options.write_allow_file;
  }
  Diagnostics failures;
  std::vector<ReportFile> written;
  for (const ReportFile& file : options.report_files) {
    if (write_output(file.path, render(report, file.format), failures)) written.push_back(file);
  }
  if (failures.empty() && !stored_path.empty()) write_output(stored_path, stored, failures);
  if (failures.empty()) return;

  // The reports written so far claim a verdict that no longer holds.
  stored_path.clear();
  append(report.diagnostics, std::move(failures));
  for (const ReportFile& file : written) {
    write_output(file.path, render(report, file.format), report.diagnostics);
  }
}

}  // namespace
}  // namespace internal

Report run(const Options& options) {
  using internal::error;
  Report report = internal::start_report(options);
  if (const std::optional<std::string> problem = usage_error(options)) {
    report.diagnostics.push_back(error("usage", *problem));
    return report;
  }
  try {
    const std::string stored = internal::scan(options, report);
    internal::finish_report(options, report);
    internal::write_outputs(options, stored, report);
  } catch (const std::exception& failure) {
    report.written_allow_file.clear();
    report.written_snapshot.clear();
    report.diagnostics.push_back(
        error("internal", fmt::format("The run failed: {}", failure.what())));
  }
  return report;
}

}  // namespace optype_collector
