#include "output/outputs.h"

#include <fmt/format.h>

#include "optype_collector/optype_collector.h"
#include "output/write_file.h"
#include "sources/files.h"
#include "sources/packing.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// Why writing here would destroy something that is not an earlier output.
std::optional<std::string> why_protected(const std::string& path,
                                         const std::vector<std::string>& input_files) {
  const FileStatus status = file_status(path);
  if (status.type != FileType::file) return std::nullopt;
  if (any(input_files,
          [&](const std::string& input) { return file_status(input).id == status.id; })) {
    return "this run read it as input";
  }
  // A run that stops early has not come to its archives yet.
  std::string start;
  try {
    InputFile(path, status.type).read_into(start, 0, kSniffBytes);
  } catch (const InputError&) {
    return std::nullopt;  // It may be writable all the same.
  }
  return sniff(start) ? std::optional<std::string>("it is an installer or an archive")
                      : std::nullopt;
}

bool write_output(const std::string& path, std::string_view content, const Outputs& outputs,
                  Diagnostics& failures) {
  std::optional<std::string> reason = why_protected(path, outputs.input_files);
  if (!reason) {
    if (const std::error_code failure = write_file(path, content)) reason = failure.message();
  }
  if (reason)
    failures.push_back(diagnostic(
        code::kWriteFailed, fmt::format("Failed to write: {}; reason: {}", path, *reason), path));
  return !reason;
}

}  // namespace

bool writes_files(const Options& options) {
  return !options.report_files.empty() || !options.snapshot_file.empty() ||
         !options.write_allow_file.empty();
}

Report write_outputs(const Options& options, Outputs outputs) {
  Report& report = outputs.report;
  if (!has_error(report.diagnostics)) {
    report.written_snapshot = options.snapshot_file;
    report.written_allow_file = options.write_allow_file;
  }
  // A stream cannot take back what it was given, so it waits until the files have been written.
  std::vector<ReportFile> files = options.report_files;
  std::stable_partition(files.begin(), files.end(),
                        [](const ReportFile& file) { return !is_stream(file.path); });
  Diagnostics failures;
  std::vector<ReportFile> to_correct;
  for (const ReportFile& file : files) {
    const bool is_too_late = !failures.empty() && is_stream(file.path);
    if (is_too_late || write_output(file.path, render(report, file.format), outputs, failures))
      to_correct.push_back(file);
  }
  // The snapshot or allow file goes last, since any error must keep it unwritten.
  const std::string stored_path = report.written_snapshot + report.written_allow_file;
  if (failures.empty() && !stored_path.empty())
    write_output(stored_path, outputs.stored_text, outputs, failures);
  if (failures.empty()) return std::move(report);

  // The reports written so far claim a verdict that no longer holds.
  report.written_snapshot.clear();
  report.written_allow_file.clear();
  append(report.diagnostics, std::move(failures));
  for (const ReportFile& file : to_correct)
    write_output(file.path, render(report, file.format), outputs, report.diagnostics);
  return std::move(report);
}

}  // namespace optype_collector::internal
