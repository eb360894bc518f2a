#include "output/outputs.h"

#include "archives/packing.h"
#include "files/files.h"
#include "formats/allow_file.h"
#include "model/workspace_state.h"
#include "optype_collector/optype_collector.h"
#include "output/write_file.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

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
  // A run that stopped early has not listed its archives as input, so the content is checked too.
  std::string start;
  try {
    InputFile(path, status.type).read_into(start, 0, kSniffBytes);
  } catch (const InputError&) {
    return std::nullopt;  // It may be writable all the same.
  }
  return sniff(start) ? std::optional<std::string>("it is an installer or an archive")
                      : std::nullopt;
}

bool is_allow_file(const std::string& path) {
  try {
    if (!is_file(path)) return false;
    // An earlier report or snapshot can be large, and says what it is in its first key.
    std::string start;
    InputFile(path, FileType::file).read_into(start, 0, kSniffBytes);
    if (starts_with(start, "{\n  \"format_version\"") || starts_with(start, "{\n\"format\""))
      return false;
    const std::string text = read_file(path);
    // One with a typo or a merge conflict still holds what people wrote.
    if (file_name(path) == kProjectFileName || text.find(R"("allow")") != std::string::npos)
      return true;
    // This throws if the text is no allow file.
    read_allow_file(text);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// Whether `--check` would find a new file at `path` before the project file that it found now.
bool would_hide(const std::string& path, const std::string& project_file) {
  return !project_file.empty() && file_name(path) == kProjectFileName && !is_there(path) &&
         is_within(real_path(absolute_path(path)), real_path(parent_path(project_file)));
}

/// Writes one run's files. Each failure becomes an error of the report, and stops no other report.
class OutputWriter {
 public:
  OutputWriter(Outputs& outputs, const Options& options)
      : outputs_(outputs),
        report_(outputs.report),
        found_project_file_(options.config == "auto" ? report_.project_file : "") {}

  bool write_report(const ReportFile& file) {
    return write(file.path, [&](std::ostream& out) { render_to(out, report_, file.format); });
  }

  /// The path of the stored file, which is the snapshot or the allow file. It is empty if there is
  /// none, or an error has ruled it out.
  [[nodiscard]] std::string stored_path() const {
    // At most one of the two is set, so the sum is that one.
    return report_.written_snapshot + report_.written_allow_file;
  }

  /// Adds the error that `write_stored` would run into, as far as that can be known without
  /// writing.
  void check_stored_is_writable() {
    const std::string path = stored_path();
    if (path.empty() || is_stream(path)) return;
    const bool is_refused = refuse_if_protected(path);
    if (is_refused || is_up_to_date()) return;
    if (const std::error_code failure = why_unwritable(path)) fail(path, failure.message());
  }

  void write_stored() {
    const std::string path = stored_path();
    if (path.empty() || is_up_to_date()) return;
    if (report_.written_allow_file.empty() || is_stream(path)) {
      write(path, [&](std::ostream& out) { out << outputs_.stored_text; });
      return;
    }
    const std::string failure = update_file(path, outputs_.replaced_text, outputs_.stored_text);
    if (!failure.empty()) fail(path, failure);
  }

 private:
  /// Whether the allow file needs no change. This is never so for a snapshot, whose `replaced_text`
  /// is empty.
  [[nodiscard]] bool is_up_to_date() const {
    return outputs_.stored_text == outputs_.replaced_text;
  }

  bool write(const std::string& path, const WriteContent& content) {
    if (refuse_if_protected(path)) return false;
    const std::error_code failure = write_file(path, content);
    if (failure) fail(path, failure.message());
    return !failure;
  }

  /// Adds an error and returns true if writing here would destroy or hide a file that matters.
  bool refuse_if_protected(const std::string& path) {
    // The project file is an input of the run too, but `--write-allow` is meant to change it.
    const bool updates_project =
        path == report_.written_allow_file && real_path(path) == real_path(report_.project_file);
    if (updates_project) return false;
    if (would_hide(path, found_project_file_)) {
      fail(path, "it would hide the settings of " + found_project_file_,
           {"Use", "--write-allow " + shell_word(found_project_file_)});
      return true;
    }
    std::optional<std::string> reason = why_protected(path, outputs_.input_files);
    if (!reason && path != report_.written_allow_file && is_allow_file(path))
      reason = "it is an allow or project file";
    if (reason) fail(path, *reason);
    return reason.has_value();
  }

  void fail(const std::string& path, const std::string& reason, const Fix& fix = {}) {
    // Any error keeps the stored file unwritten, and `write_stored` goes by these two paths.
    report_.written_snapshot.clear();
    report_.written_allow_file.clear();
    report_.diagnostics.push_back(diagnose(code::kWriteFailed, "Failed to write")
                                      .naming(path)
                                      .because({code::kWriteFailed, reason, fix}));
  }

  const Outputs& outputs_;
  Report& report_;
  std::string found_project_file_;
};

}  // namespace

bool writes_files(const Options& options) {
  return !options.report_files.empty() || !options.snapshot_file.empty() ||
         !options.write_allow_file.empty();
}

Report write_outputs(const Options& options, Outputs outputs) {
  Report& report = outputs.report;
  // The reports name the stored file but are written before it, so it is entered now. `fail` takes
  // it back.
  if (!has_error(report.diagnostics)) {
    report.written_snapshot = options.snapshot_file;
    report.written_allow_file = options.write_allow_file;
  }
  const std::size_t known = report.diagnostics.size();
  OutputWriter writer(outputs, options);
  std::vector<ReportFile> streams;
  std::vector<ReportFile> written;
  for (const ReportFile& file : options.report_files) {
    if (is_stream(file.path)) {
      streams.push_back(file);
    } else if (writer.write_report(file)) {
      written.push_back(file);
    }
  }
  // A stream cannot take back what it was given, so it waits for every failure that can be
  // foreseen.
  writer.check_stored_is_writable();
  for (const ReportFile& stream : streams) writer.write_report(stream);
  // The snapshot or allow file goes last, since any error must keep it unwritten.
  writer.write_stored();
  if (report.diagnostics.size() > known) {
    // A write failed, so the reports that were written before it must now show that error.
    for (const ReportFile& file : written) writer.write_report(file);
  }
  return std::move(report);
}

}  // namespace optype_collector::internal
