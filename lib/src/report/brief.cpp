#include "report/brief.h"

#include <fmt/format.h>

#include "model/verdict.h"
#include "optype_collector/names.h"
#include "report/entries.h"
#include "report/pair_summaries.h"
#include "report/short_answer.h"
#include "report/summary.h"
#include "report/text_writer.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// The numbers of a terminal's escape codes for these styles. Each colour is bold too.
constexpr const char* kBold = "1";
constexpr const char* kRed = "1;31";
constexpr const char* kGreen = "1;32";
constexpr const char* kMagenta = "1;35";

class BriefWriter {
 public:
  explicit BriefWriter(Colour colour) : colour_(colour) {}

  void entry(const Entry& entry) {
    const std::string place = entry.file.empty() ? "" : log_safe(place_text(entry)) + ": ";
    const std::string level = fmt::format("{}: ", name_of(entry.level));
    text_ +=
        painted(place, kBold) + painted(level, entry.level == Severity::error ? kRed : kMagenta);
    // The message always starts on the line of its place. After a long path too little room is
    // left, so the message gets a whole line's width, and that line runs over.
    constexpr std::size_t kLeastRoom = 56;
    const std::size_t taken = columns_of(place) + level.size();
    const bool has_room = taken + kLeastRoom <= kBriefWidth;
    const std::size_t room = has_room ? kBriefWidth - taken : kBriefWidth;
    paragraph({{}, entry.message}, room, kIndent);
    details(entry.details);
    text_ += '\n';
  }

  void pairs(const std::vector<PairSummary>& summaries) {
    for (const PairSummary& summary : summaries) {
      paragraph({{}, summary.heading + (summary.names.empty() ? "." : ":")}, kBriefWidth, kIndent);
      details(summary.names);
    }
    if (!summaries.empty()) text_ += '\n';
  }

  void details(const std::vector<EntryLine>& lines) {
    for (const EntryLine& detail : lines) {
      text_ += fmt::format("{:{}}{:<{}}", "", kIndent,
                           detail.label.empty() ? "" : detail.label + ":", kLabelWidth);
      // The lines of a list's item hang under its text.
      const std::string_view bullet = detail.is_item ? "- " : "";
      const std::size_t margin = kIndent + kLabelWidth + bullet.size();
      text_ += bullet;
      paragraph(detail, kBriefWidth - margin, margin);
    }
  }

  std::string finish(const Summary& summary, const char* verdict_style) {
    constexpr std::string_view kNote = "note: ";
    for (const EntryLine& note : summary.notes) {
      text_ += painted(std::string(kNote), kBold);
      paragraph(note, kBriefWidth - kNote.size(), kNote.size());
    }
    return text_ + painted(summary.word, verdict_style) + log_safe(summary.rest) + "\n";
  }

 private:
  static constexpr std::size_t kIndent = 4;
  static constexpr std::size_t kLabelWidth = 11;

  void paragraph(const EntryLine& content, std::size_t first_room, std::size_t indent) {
    const std::vector<std::string> lines = wrapped(content, first_room, kBriefWidth - indent);
    for (const std::string& line : lines) {
      if (&line != &lines.front()) text_.append(indent, ' ');
      (text_ += line) += '\n';
    }
  }

  [[nodiscard]] std::string painted(const std::string& text, const char* style) const {
    return colour_ == Colour::on && !text.empty() ? fmt::format("\x1b[{}m{}\x1b[0m", style, text)
                                                  : text;
  }

  Colour colour_;
  std::string text_;
};

}  // namespace

std::string brief_report(const Report& report, Colour colour) {
  if (is_about_the_machine(report.mode)) return short_answer(report, colour);
  BriefWriter out(colour);
  const std::vector<Entry> entries = entries_of(report);
  for (const Entry& entry : entries) out.entry(entry);
  out.pairs(pair_summaries(report, SIZE_MAX));
  return out.finish(summary_of(report, entries), exit_code(report) == 0 ? kGreen : kRed);
}

}  // namespace optype_collector::internal
